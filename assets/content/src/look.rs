//! The models and colours by which an object is shown.

use serde::{Deserialize, Serialize};
use types::{DataId, PaletteRange, PartSwap, TextureSwap};

/// How a client draws and hears an object. A table left as zero is taken from the Setup.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Look {
    pub setup: DataId,
    pub motion_table: DataId,
    pub sound_table: DataId,
    pub effect_table: DataId,
    pub scale: f32,
    pub base_palette: DataId,
    pub palettes: Vec<PaletteRange>,
    pub textures: Vec<TextureSwap>,
    pub parts: Vec<PartSwap>,
    pub held: Vec<Held>,
}

/// An item at one of the holder's holding locations, posed by one of its own placements.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Held {
    pub name: String,
    pub setup: DataId,
    pub location: u32,
    pub placement: u32,
}

impl Look {
    /// A Setup just as the files have it.
    pub fn of(setup: DataId) -> Self {
        Self { setup, ..Self::default() }
    }
}

impl Default for Look {
    fn default() -> Self {
        Self {
            setup: DataId::NONE,
            motion_table: DataId::NONE,
            sound_table: DataId::NONE,
            effect_table: DataId::NONE,
            scale: 1.0,
            base_palette: DataId::NONE,
            palettes: Vec::new(),
            textures: Vec::new(),
            parts: Vec::new(),
            held: Vec::new(),
        }
    }
}
