//! The protocol's types of sound and effect that the host plays, and that the stock art has entries for.

pub const WOUND_SOUND: u32 = 0x0C;
pub const LIFESTONE_SOUND: u32 = 0x51;
pub const RECEIVE_SOUND: u32 = 0x8E;

pub const EXPLODE_EFFECT: u32 = 0x05;
pub const FIZZLE_EFFECT: u32 = 0x51;
pub const SPLATTER_EFFECT: u32 = 0x5F;
pub const LEVEL_UP_EFFECT: u32 = 0x8A;
