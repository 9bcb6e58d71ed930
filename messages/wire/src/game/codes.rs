//! Numbers with a meaning: kinds of chat, and refusals in the lobby.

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
        ADVANCEMENT = 0x0D,
        APPRAISAL = 0x10,
        SPELL_WORDS = 0x11,
        ALLEGIANCE = 0x12,
        FELLOWSHIP = 0x13,
        WORLD = 0x14,
        BLOW_TAKEN = 0x15,
        BLOW_DEALT = 0x16,
        RECALL = 0x17,
        CRAFTING = 0x18,
        SALVAGE = 0x19,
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
