//! How an object is dressed: changes to its palette, textures and parts.

use types::{DataId, PaletteRange, PartSwap, TextureSwap};

use crate::codec::{Reader, Result, Wire, Writer};

const VERSION: u8 = 0x11;
const MODELS: u32 = 0x0100_0000;
const PALETTES: u32 = 0x0400_0000;
const TEXTURES: u32 = 0x0500_0000;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct ModelData {
    /// The base palette. It is sent only along with `palette_ranges`.
    pub palette: DataId,
    pub palette_ranges: Vec<PaletteRange>,
    pub textures: Vec<TextureSwap>,
    pub parts: Vec<PartSwap>,
}

impl Wire for ModelData {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let [_version, ranges, textures, parts] = from.get::<[u8; 4]>()?;
        let model = Self {
            palette: if ranges > 0 { from.packed_id(PALETTES)? } else { DataId::NONE },
            palette_ranges: from.repeat(ranges)?,
            textures: from.repeat(textures)?,
            parts: from.repeat(parts)?,
        };
        from.align();
        Ok(model)
    }

    fn write(&self, to: &mut Writer) {
        fn countable<T>(items: &[T]) -> &[T] {
            &items[..items.len().min(u8::MAX.into())]
        }
        let ranges = countable(&self.palette_ranges);
        let (textures, parts) = (countable(&self.textures), countable(&self.parts));
        to.put(&[VERSION, ranges.len() as u8, textures.len() as u8, parts.len() as u8]);
        if !ranges.is_empty() {
            to.packed_id(self.palette, PALETTES);
        }
        to.each(ranges).each(textures).each(parts).align();
    }
}

impl Wire for PaletteRange {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        Ok(Self { palette: from.packed_id(PALETTES)?, offset: from.get()?, length: from.get()? })
    }

    fn write(&self, to: &mut Writer) {
        to.packed_id(self.palette, PALETTES).put(&self.offset).put(&self.length);
    }
}

impl Wire for TextureSwap {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let part = from.get()?;
        Ok(Self { part, old: from.packed_id(TEXTURES)?, new: from.packed_id(TEXTURES)? })
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.part).packed_id(self.old, TEXTURES).packed_id(self.new, TEXTURES);
    }
}

impl Wire for PartSwap {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        Ok(Self { part: from.get()?, model: from.packed_id(MODELS)? })
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.part).packed_id(self.model, MODELS);
    }
}
