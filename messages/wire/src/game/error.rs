//! The codes by which a server refuses something in the world, or gives news of it.

mod words;

use std::fmt;

use crate::codec::codes;

codes! {
    /// A refusal in the world or, despite the name, a mere notice.
    pub struct WeenieError {
        NONE = 0,
        BUSY = 0x1D,
        RECIPIENT_BUSY = 0x1E,
        STUCK = 0x29,
        OVERBURDENED = 0x2A,
        RECIPIENT_FULL = 0x2B,
        CANCELLED = 0x36,
        GONE = 0x37,
        NO_SUCH_OBJECT = 0x38,
        CANNOT_GET_THERE = 0x39,
        DEAD = 0x3A,
        TELEPORTED = 0x3C,
        KILLED_YOURSELF = 0x4A,
        CONTAINER_SHUT = 0x3EE,
        NOT_TAKING_GIFTS = 0x3EF,
        WRONG_LOCATION = 0x3F0,
        LOCATION_CONFLICT = 0x3F3,
        UNKNOWN_SPELL = 0x3FC,
        LACKS_COMPONENTS = 0x400,
        LACKS_MANA = 0x401,
        FIZZLED = 0x402,
        ALREADY_SWORN = 0x40B,
        NOT_TAKING_INVITATIONS = 0x417,
        NOT_THE_LEADER = 0x41D,
        FELLOWSHIP_FULL = 0x41E,
        FELLOWSHIP_OPENED = 0x50B,
        FELLOWSHIP_CLOSED = 0x50C,
        NEW_LEADER = 0x50D,
        LEVEL_TOO_LOW = 0x420,
        ATTUNED = 0x426,
        STACKS_DIFFER = 0x427,
        TARGET_NOT_FOUND = 0x42C,
        NOT_TAKING_TRADES = 0x44C,
        TOO_FAR_TO_TRADE = 0x44E,
        ALREADY_TRADING = 0x44F,
        TRADE_CLOSED = 0x451,
        ON_OFFER = 0x453,
        TRADE_NEEDS_PEACE = 0x455,
        SKILL_TOO_LOW = 0x468,
        GIFT_UNWANTED = 0x46A,
        MOVED_TOO_FAR = 0x498,
        TELEPORTED_TOO_RECENTLY = 0x4A7,
        NOT_LOCKED = 0x4AF,
        NOT_LOCKABLE = 0x4B0,
        LOCK_IS_OPEN = 0x4B1,
        WRONG_KEY = 0x4B2,
        LOCKPICK_UNTRAINED = 0x4B4,
        NOT_YOUR_ITEM = 0x4BE,
        /// A townsperson looked at a gift and handed it back, and may still react.
        GIFT_RETURNED = 0x4CD,
        RECIPIENT_OCCUPIED = 0x4CE,
        IN_THE_AIR = 0x4EB,
        HEALING_UNTRAINED = 0x4FC,
        CANNOT_HEAL_THAT = 0x4FE,
        UNHURT = 0x4FF,
        NOT_WHILE_TRADING = 0x506,
        JOINED_CHANNEL = 0x51B,
        LEFT_CHANNEL = 0x51C,
        GLOBAL_CHAT_ON = 0x51D,
        TRADE_COMPLETE = 0x529,
        NOT_A_SALVAGE_TOOL = 0x52A,
        NO_SUCH_PLAYER = 0x52B,
        IN_USE = 0x54D,
        OUT_OF_RANGE = 0x550,
        LEAVE_ACADEMY_FIRST = 0x55D,
        CANNOT_USE_THAT = 0x58D,
    }
}

impl WeenieError {
    pub fn is_refusal(self) -> bool {
        words::notice(self.0).is_none()
    }

    /// The sentence for a code that came with some text, which is usually a name.
    pub fn with_text(self, text: &str) -> String {
        match self.words().and_then(|words| words.split_once("{}")) {
            Some((before, after)) if !text.is_empty() => format!("{before}{text}{after}"),
            _ if text.is_empty() => self.to_string(),
            _ => format!("{text}: {self}"),
        }
    }

    fn words(self) -> Option<&'static str> {
        words::notice(self.0).or_else(|| words::refusal(self.0))
    }
}

impl fmt::Display for WeenieError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(words) = self.words() else {
            return write!(f, "The server refused, with code {:#X}.", self.0);
        };
        match words.split_once("{}") {
            None => f.write_str(words),
            Some(("", after)) => write!(f, "Someone{after}"),
            Some((before, after)) => write!(f, "{before}(unnamed){after}"),
        }
    }
}
