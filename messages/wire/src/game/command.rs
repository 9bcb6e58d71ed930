//! The ids of stances, gaits, postures and gestures.

use crate::codec::codes;

codes! {
    /// A full 32-bit id, as motion tables use them: an index below, and bits for its kind on top.
    pub struct MotionCommand {
        NONE = 0,
        NON_COMBAT = 0x8000_003D,
        UNARMED_STANCE = 0x8000_003C,
        ONE_HANDED_STANCE = 0x8000_003E,
        BOW_STANCE = 0x8000_003F,
        SHIELD_STANCE = 0x8000_0040,
        TWO_HANDED_STANCE = 0x8000_0044,
        DUAL_WIELD_STANCE = 0x8000_0046,
        MAGIC_STANCE = 0x8000_0049,
        RELOAD = 0x4000_0016,
        AIM_LEVEL = 0x4000_001E,
        PUNCH_HIGH = 0x1000_0062,
        PUNCH_MIDDLE = 0x1000_0063,
        PUNCH_LOW = 0x1000_0064,
        READY = 0x4100_0003,
        WALK_FORWARD = 0x4500_0005,
        WALK_BACKWARDS = 0x4500_0006,
        RUN_FORWARD = 0x4400_0007,
        FALLEN = 0x4000_0008,
        ON = 0x4000_000B,
        OFF = 0x4000_000C,
        TURN_RIGHT = 0x6500_000D,
        TURN_LEFT = 0x6500_000E,
        SIDESTEP_RIGHT = 0x6500_000F,
        SIDESTEP_LEFT = 0x6500_0010,
        DEAD = 0x4000_0011,
        CROUCH = 0x4100_0012,
        SITTING = 0x4100_0013,
        SLEEPING = 0x4100_0014,
        FALLING = 0x4000_0015,
        JUMP_CHARGING = 0x4000_001D,
        JUMP = 0x2500_003B,
        CHEER = 0x1300_004C,
        SANCTUARY = 0x1000_0057,
        BOW_DEEP = 0x1300_007D,
        CRY = 0x1300_007F,
        LAUGH = 0x1300_0080,
        NOD = 0x1300_0083,
        POINT = 0x1300_0084,
        WAVE = 0x1300_0087,
        LOG_OUT = 0x1000_011E,
        LIFESTONE_RECALL = 0x1000_0153,
    }
}

/// The first index of each run that shares a top byte, in ACE's numbering.
#[rustfmt::skip]
const KINDS: [(u16, u8); 66] = [
    (0x000, 0x00), (0x001, 0x85), (0x003, 0x41), (0x004, 0x40), (0x005, 0x45), (0x007, 0x44),
    (0x008, 0x40), (0x00D, 0x65), (0x011, 0x40), (0x012, 0x41), (0x015, 0x40), (0x03A, 0x20),
    (0x03B, 0x25), (0x03C, 0x80), (0x04A, 0x10), (0x04C, 0x13), (0x04D, 0x10), (0x079, 0x13),
    (0x09B, 0x12), (0x09C, 0x10), (0x0A2, 0x08), (0x0A3, 0x09), (0x0A9, 0x08), (0x0AA, 0x09),
    (0x0B2, 0x0D), (0x0B5, 0x08), (0x0B8, 0x09), (0x0BA, 0x0D), (0x0C0, 0x09), (0x0C1, 0x0C),
    (0x0C2, 0x09), (0x0C5, 0x0D), (0x0C6, 0x09), (0x0CA, 0x13), (0x0CD, 0x10), (0x0D3, 0x40),
    (0x0D4, 0x12), (0x0D5, 0x09), (0x0DF, 0x12), (0x0E0, 0x40), (0x0E2, 0x10), (0x0E4, 0x40),
    (0x0E7, 0x09), (0x0E8, 0x80), (0x0EA, 0x43), (0x0F9, 0x42), (0x0FA, 0x43), (0x0FE, 0x09),
    (0x10E, 0x10), (0x110, 0x09), (0x118, 0x43), (0x119, 0x13), (0x11A, 0x43), (0x11D, 0x09),
    (0x11E, 0x10), (0x135, 0x13), (0x136, 0x40), (0x13A, 0x10), (0x13B, 0x80), (0x13D, 0x43),
    (0x14A, 0x13), (0x153, 0x10), (0x154, 0x09), (0x165, 0x10), (0x168, 0x09), (0x171, 0x10),
];

impl MotionCommand {
    /// The full id of a command that the wire gave as its low 16 bits.
    pub fn widen(index: u16) -> Self {
        let (_, kind) = KINDS[KINDS.partition_point(|&(first, _)| first <= index) - 1];
        Self(u32::from(kind) << 24 | u32::from(index))
    }

    pub const fn index(self) -> u16 {
        self.0 as u16
    }

    /// A stance, which selects a family of motions.
    pub const fn is_style(self) -> bool {
        self.0 & 0x8000_0000 != 0
    }

    /// A motion that lasts until another replaces it.
    pub const fn is_substate(self) -> bool {
        self.0 & 0x4000_0000 != 0
    }

    /// A motion that adds to the current one, as turning does.
    pub const fn is_modifier(self) -> bool {
        self.0 & 0x2000_0000 != 0
    }

    /// A motion that plays once.
    pub const fn is_action(self) -> bool {
        self.0 & 0x1000_0000 != 0
    }

    pub const fn is_emote(self) -> bool {
        self.0 & 0x0200_0000 != 0
    }
}
