//! Randomness that is the same in every build.

/// A factor around 1 that a value from 0 to 1 swings by `amount` either way.
#[inline]
pub(crate) fn vary(amount: f32, value: f32) -> f32 {
    1.0 + amount * (2.0 * value - 1.0)
}

/// A number from 0 to 1 that depends only on the arguments.
#[inline]
pub(crate) fn chance(x: i32, y: i32, seed: u32) -> f32 {
    let mut hash = (x as u32).wrapping_mul(0x9E37_79B1)
        ^ (y as u32).wrapping_mul(0x85EB_CA77)
        ^ seed.wrapping_add(1).wrapping_mul(0xC2B2_AE3D);
    hash = (hash ^ hash >> 15).wrapping_mul(0x2C1B_3C6D);
    hash = (hash ^ hash >> 13).wrapping_mul(0x297A_2D39);
    (hash >> 8) as f32 / (1 << 24) as f32
}
