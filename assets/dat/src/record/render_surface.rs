//! A stored image, and the turning of its thirteen pixel formats into RGBA.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, codecs::jpeg::JpegDecoder};
use types::DataId;

use super::Argb;
use crate::{
    codec::{Bytes, If, Plain, layout},
    error::{Error, Fault, Problem, at_most},
};

/// The widest and tallest image that is decoded.
const MAX_IMAGE_SIDE: u32 = 4096;

/// On a cut-out surface, palette indices below this are holes.
const FIRST_OPAQUE_INDEX: usize = 8;

/// Red, green, blue and alpha bytes, top row first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Pixels {
    pub width: u32,
    pub height: u32,
    pub rgba: Vec<u8>,
}

layout! {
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

impl RenderSurface {
    pub fn is_indexed(&self) -> bool {
        matches!(self.format, Self::P8 | Self::INDEX16)
    }

    /// `palette` and `cut_out` matter only to indexed images. An index past the palette's end is
    /// transparent, and the one-byte formats come out as opaque grey.
    pub fn decode(&self, palette: &[Argb], cut_out: bool) -> Result<Pixels, Error> {
        self.pixels(palette, cut_out).map_err(|fault| Error::Content { id: self.id, fault })
    }

    /// The most that decoding it will produce.
    pub(crate) fn decoded_bytes(&self) -> Result<u64, Fault> {
        if self.format == Self::RAW_JPEG {
            let (width, height) = jpeg_decoder(&self.data)?.dimensions();
            return Ok(4 * u64::from(width * height));
        }
        // The densest of the other formats is DXT1.
        Ok(8 * self.data.len() as u64)
    }

    pub(crate) fn pixels(&self, palette: &[Argb], cut_out: bool) -> Result<Pixels, Fault> {
        if self.format == Self::RAW_JPEG {
            return jpeg(&self.data);
        }
        check_size(self.width, self.height)?;
        let look_up = |index: usize| match palette.get(index) {
            Some(color) if !cut_out || index >= FIRST_OPAQUE_INDEX => color.rgba(),
            _ => [0; 4],
        };
        let rgba = match self.format {
            Self::R8G8B8 => self.each(|[b, g, r]| [r, g, b, 255]),
            Self::A8R8G8B8 => self.each(|[b, g, r, a]| [r, g, b, a]),
            Self::LSCAPE_R8G8B8 => self.each(|[r, g, b]| [r, g, b, 255]),
            Self::A8 | Self::LSCAPE_ALPHA => self.each(|[grey]| [grey, grey, grey, 255]),
            Self::R5G6B5 => self.each(|p| [bits(p, 11, 5), bits(p, 5, 6), bits(p, 0, 5), 255]),
            Self::A4R4G4B4 => self.each(|p| [8, 4, 0, 12].map(|lowest| bits(p, lowest, 4))),
            Self::P8 => self.each(|[index]| look_up(index.into())),
            Self::INDEX16 => self.each(|index| look_up(u16::from_le_bytes(index).into())),
            Self::DXT1 => self.blocks(8, bcdec_rs::bc1),
            Self::DXT3 => self.blocks(16, bcdec_rs::bc2),
            Self::DXT5 => self.blocks(16, bcdec_rs::bc3),
            value => Err(Problem::Unknown { what: "pixel format", value }.into()),
        }?;
        Ok(Pixels { width: self.width, height: self.height, rgba })
    }

    fn stored(&self, wanted: usize) -> Result<&[u8], Fault> {
        let short = Problem::Truncated { at: 0, wanted, left: self.data.len() };
        self.data.get(..wanted).ok_or_else(|| Fault::from(short).within("data"))
    }

    fn each<const N: usize>(&self, convert: impl Fn([u8; N]) -> [u8; 4]) -> Result<Vec<u8>, Fault> {
        let (stored, _) = self.stored((self.width * self.height) as usize * N)?.as_chunks();
        Ok(stored.iter().map(|&pixel| convert(pixel)).collect::<Vec<_>>().into_flattened())
    }

    /// Blocks are four pixels square, and those at the edges may overhang.
    fn blocks(&self, size: usize, decode: fn(&[u8], &mut [u8], usize)) -> Result<Vec<u8>, Fault> {
        let (width, height) = (self.width as usize, self.height as usize);
        let (across, down) = (width.div_ceil(4), height.div_ceil(4));
        let stored = self.stored(across * down * size)?;
        let pitch = across * 16;
        let mut padded = vec![0; pitch * down * 4];
        for (index, block) in stored.chunks(size).enumerate() {
            decode(block, &mut padded[index / across * 4 * pitch + index % across * 16..], pitch);
        }
        let rows: Vec<_> = (0..height).map(|row| &padded[row * pitch..][..width * 4]).collect();
        Ok(rows.concat())
    }
}

/// A bit field of a 16-bit pixel, stretched to the range of a byte.
fn bits(pixel: [u8; 2], lowest: u32, count: u32) -> u8 {
    let full = (1 << count) - 1;
    (((u16::from_le_bytes(pixel) >> lowest & full) * 255 + full / 2) / full) as u8
}

fn check_size(width: u32, height: u32) -> Result<(), Fault> {
    at_most("its width", width.into(), MAX_IMAGE_SIDE.into())?;
    at_most("its height", height.into(), MAX_IMAGE_SIDE.into())
}

/// A JPEG's record gives its size as zero; the real size is in the stream.
fn jpeg_decoder(data: &[u8]) -> Result<impl ImageDecoder, Fault> {
    let decoder = JpegDecoder::new(Cursor::new(data)).map_err(Problem::reported)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height).map(|()| decoder)
}

fn jpeg(data: &[u8]) -> Result<Pixels, Fault> {
    let decoder = jpeg_decoder(data)?;
    let (width, height) = decoder.dimensions();
    let image = DynamicImage::from_decoder(decoder).map_err(Problem::reported)?;
    Ok(Pixels { width, height, rgba: image.into_rgba8().into_raw() })
}
