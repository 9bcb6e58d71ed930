//! Numbers with a meaning: refusals, kinds of chat, and the keys of a character's figures.

use std::fmt;

use crate::codec::codes;

codes! {
    pub struct ChatType {
        BROADCAST = 0,
        /// Every kind, in a squelch.
        ALL = 1,
        SPEECH = 2,
        TELL = 3,
        OWN_TELL = 4,
        SYSTEM = 5,
        COMBAT = 6,
        MAGIC = 7,
        EMOTE = 0x0C,
        WORLD = 0x14,
        RECALL = 0x17,
    }
}

codes! {
    /// The chat channels that depend on whom a character is tied to.
    pub struct Channel {
        FELLOWSHIP = 0x800,
        VASSALS = 0x1000,
        PATRON = 0x2000,
        MONARCH = 0x4000,
        CO_VASSALS = 0x100_0000,
        ALLEGIANCE = 0x200_0000,
    }
}

codes! {
    /// Why the server refuses a login, or entry to the world.
    pub struct CharacterError {
        ACCOUNT_IN_USE = 1,
        SAVE_FAILED = 3,
        SHUTTING_DOWN = 4,
        DELETE_FAILED = 6,
        ACCOUNT_INVALID = 9,
        NO_SUCH_ACCOUNT = 0x0A,
        CANNOT_ENTER = 0x0B,
        STILL_IN_WORLD = 0x0D,
        NOT_YOUR_CHARACTER = 0x0F,
        CANNOT_BE_PLACED = 0x14,
        FULL_OR_CLOSED = 0x15,
    }
}

impl fmt::Display for CharacterError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::ACCOUNT_IN_USE => "This account is in use by another connection.",
            Self::SAVE_FAILED => "The server could not save your character.",
            Self::SHUTTING_DOWN => "The server is shutting down.",
            Self::DELETE_FAILED => "The server could not delete that character.",
            Self::ACCOUNT_INVALID => "The server does not accept that account name or password.",
            Self::NO_SUCH_ACCOUNT => "The server has no account of that name.",
            Self::CANNOT_ENTER => "That character cannot enter the world.",
            Self::STILL_IN_WORLD => "That character is still in the world. Try again shortly.",
            Self::NOT_YOUR_CHARACTER => "That character does not belong to this account.",
            Self::CANNOT_BE_PLACED => "The server could not place that character in the world.",
            Self::FULL_OR_CLOSED => "The server is full, or its world is closed.",
            Self(code) => return write!(f, "The server refused, with code {code:#X}."),
        })
    }
}

codes! {
    pub struct CreateResult {
        DONE = 1,
        PENDING = 2,
        NAME_IN_USE = 3,
        NAME_BANNED = 4,
        INVALID = 5,
        DATABASE_DOWN = 6,
    }
}

impl fmt::Display for CreateResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::DONE => "The character was created.",
            Self::PENDING => "The server is still creating a character.",
            Self::NAME_IN_USE => "That name is taken.",
            Self::NAME_BANNED => "That name is not allowed.",
            Self::INVALID => "The server does not accept that character.",
            Self::DATABASE_DOWN => "The server cannot save characters just now.",
            Self(code) => return write!(f, "The server refused the character, with code {code}."),
        })
    }
}

codes! {
    /// A refusal in the world or, despite the name, a mere notice.
    pub struct WeenieError {
        NONE = 0,
        BUSY = 0x1D,
        CANCELLED = 0x36,
        GONE = 0x37,
        CANNOT_GET_THERE = 0x39,
        TELEPORTED = 0x3C,
        KILLED_YOURSELF = 0x4A,
        MOVED_TOO_FAR = 0x498,
        TELEPORTED_TOO_RECENTLY = 0x4A7,
        JOINED_CHANNEL = 0x51B,
        LEFT_CHANNEL = 0x51C,
        GLOBAL_CHAT_ON = 0x51D,
        NO_SUCH_PLAYER = 0x52B,
        LEAVE_ACADEMY_FIRST = 0x55D,
    }
}

impl WeenieError {
    pub fn is_refusal(self) -> bool {
        !matches!(
            self,
            Self::NONE
                | Self::TELEPORTED
                | Self::KILLED_YOURSELF
                | Self::JOINED_CHANNEL
                | Self::LEFT_CHANNEL
                | Self::GLOBAL_CHAT_ON
        )
    }
}

impl fmt::Display for WeenieError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match *self {
            Self::NONE => "Done.",
            Self::BUSY => "You are too busy.",
            Self::TELEPORTED => "You have been teleported.",
            Self::MOVED_TOO_FAR => "You have moved too far.",
            Self::TELEPORTED_TOO_RECENTLY => "You have been teleported too recently.",
            Self::JOINED_CHANNEL => "You have joined a channel.",
            Self::LEFT_CHANNEL => "You have left a channel.",
            Self::GLOBAL_CHAT_ON => "Global chat is on.",
            Self::NO_SUCH_PLAYER => "That person is not available now.",
            Self::LEAVE_ACADEMY_FIRST => "You must leave the training academy first.",
            Self::KILLED_YOURSELF => "You have killed yourself.",
            Self(0x24 | 0x4EB) => "You cannot do that in the air.",
            Self::CANCELLED => "That was cancelled.",
            Self::GONE | Self(0x38) => "That is no longer there.",
            Self::CANNOT_GET_THERE => "You cannot get there.",
            Self(0x3A) => "You cannot do that while dead.",
            Self(0x3E) => "You are too tired.",
            Self(0x414) => "You are not in an allegiance.",
            Self(0x45C | 0x45D | 0x4F3) => "Your player-killer status bars you from that portal.",
            Self(0x474) => "That portal opens only after a quest.",
            Self(0x47F) => "You have no house.",
            Self(0x480..=0x482) => "Your allegiance has no mansion open to you.",
            Self(0x49E) => "Use a lifestone first.",
            Self(0x4A8..=0x4AA | 0x4C4 | 0x58F..=0x592) => "That portal is not open to you.",
            Self(0x4AB) => "Your level is too low for that portal.",
            Self(0x4AC) => "Your level is too high for that portal.",
            Self(0x4CC) => "You have fought another player too recently.",
            Self(0x51F) => "Your message was blocked.",
            Self(0x54C) => "Your allegiance has no home town.",
            Self(0x55E) => "That person is away.",
            Self(code) => return write!(f, "The server refused, with code {code:#X}."),
        })
    }
}

codes! {
    pub struct AttributeId {
        STRENGTH = 1,
        ENDURANCE = 2,
        QUICKNESS = 3,
        COORDINATION = 4,
        FOCUS = 5,
        SELF = 6,
    }
}

codes! {
    pub struct VitalId {
        MAX_HEALTH = 1,
        HEALTH = 2,
        MAX_STAMINA = 3,
        STAMINA = 4,
        MAX_MANA = 5,
        MANA = 6,
    }
}

codes! {
    /// The key of a whole-number property.
    pub struct IntKey {
        ENCUMBRANCE = 5,
        LEVEL = 25,
        AGE = 125,
        CARRYING_AUGMENTATIONS = 230,
        JACK_OF_ALL_TRADES = 326,
        SPECIALISED_SKILL_BONUS = 344,
        ALL_SKILLS_BONUS = 365,
        ENLIGHTENMENT = 390,
    }
}
