//! From a polygon to its pixels: `Surface`, `SurfaceTexture`, `RenderSurface`, `Palette`.

use types::DataId;

use super::Argb;
use crate::codec::{Bytes, If, Plain, layout};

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

    /// An image, top row first, with no padding and no mip levels.
    pub struct RenderSurface {
        pub id: DataId,
        pub data_category: u32,
        pub width: u32,
        pub height: u32,
        pub format: u32,
        let n_data: u32 = data.len();
        pub data: Vec<u8> => Bytes(n_data),
        pub default_palette_id: DataId =>
            If(matches!(*format, RenderSurface::P8 | RenderSurface::INDEX16), Plain),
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

/// Values of `format`.
impl RenderSurface {
    pub const R8G8B8: u32 = 20;
    pub const A8R8G8B8: u32 = 21;
    pub const R5G6B5: u32 = 23;
    pub const A4R4G4B4: u32 = 26;
    pub const A8: u32 = 28;
    pub const P8: u32 = 41;
    pub const INDEX16: u32 = 101;
    pub const LSCAPE_R8G8B8: u32 = 243;
    pub const LSCAPE_ALPHA: u32 = 244;
    pub const RAW_JPEG: u32 = 500;
    pub const DXT1: u32 = u32::from_le_bytes(*b"DXT1");
    pub const DXT3: u32 = u32::from_le_bytes(*b"DXT3");
    pub const DXT5: u32 = u32::from_le_bytes(*b"DXT5");
}
