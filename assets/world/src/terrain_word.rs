//! What a terrain vertex stores, from which its textures and scenery are derived by hashing.

/// A vertex's road bits, terrain type and scene type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TerrainWord(pub u16);

impl TerrainWord {
    pub(crate) const WATER: std::ops::RangeInclusive<u32> = 16..=20;

    /// Anything but zero is road.
    pub const fn road(self) -> u8 {
        self.0 as u8 & 0b11
    }

    pub const fn kind(self) -> u8 {
        (self.0 >> 2) as u8 & 0b1_1111
    }

    pub const fn scene(self) -> u8 {
        (self.0 >> 11) as u8
    }

    pub fn is_water(self) -> bool {
        Self::WATER.contains(&self.kind().into())
    }
}

/// A hash as a fraction below 1, by retail's slightly low constant for 2^-32.
pub(crate) fn unit(hash: u32) -> f64 {
    f64::from(hash) * 2.328_306_4e-10
}
