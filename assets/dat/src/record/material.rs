//! From a polygon to its pixels: `Surface`, `SurfaceTexture` and `Palette`.

use types::DataId;

use super::Argb;
use crate::codec::{If, Plain, layout};

layout! {
    /// The one record that does not begin with its id.
    pub struct Surface {
        pub surface_type: u32,
        pub texture_id: DataId => If(surface_type & Surface::TEXTURED != 0, Plain),
        /// Unused: an indexed image brings its own palette.
        pub palette_id: DataId => If(surface_type & Surface::TEXTURED != 0, Plain),
        pub color: Argb => If(surface_type & Surface::TEXTURED == 0, Plain),
        /// 0 is opaque.
        pub translucency: f32,
        pub luminosity: f32,
        pub diffuse: f32,
    }

    pub struct SurfaceTexture {
        pub id: DataId,
        pub data_category: u32,
        pub texture_type: u8 = 2,
        /// One picture at falling quality. The first may be only in the high-resolution file.
        pub textures: Vec<DataId>,
    }

    pub struct Palette {
        pub id: DataId,
        pub colors: Vec<Argb>,
    }

    pub struct PaletteSet {
        pub id: DataId,
        pub palettes: Vec<DataId>,
    }
}

impl PaletteSet {
    /// The palette for a shade from 0 to 1.
    pub fn at(&self, shade: f32) -> Option<DataId> {
        Self::pick(&self.palettes, shade)
    }

    /// The same, from a set's list.
    pub fn pick(palettes: &[DataId], shade: f32) -> Option<DataId> {
        let index = (palettes.len() as f64 - 0.000_001) * f64::from(shade.clamp(0.0, 1.0));
        palettes.get(index as usize).copied()
    }
}

impl Surface {
    pub const SOLID_COLOR: u32 = 0x1;
    pub const IMAGE: u32 = 0x2;
    pub const CUT_OUT: u32 = 0x4;
    pub const TEXTURED: u32 = Self::IMAGE | Self::CUT_OUT;
    pub const TRANSLUCENT: u32 = 0x10;
    pub const ALPHA: u32 = 0x100;
    pub const INVERSE_ALPHA: u32 = 0x200;
    pub const ADDITIVE: u32 = 0x1_0000;
}
