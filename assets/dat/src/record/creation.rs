//! The choices for a new character.

use serde_json::Value;
use types::{DataId, creation::Garb};

use super::Frame;
use crate::{
    Fault,
    codec::{Codec, If, Input, Output, PACKED_LIST, Packed, Padded, Plain, Run, ShortId, layout},
};

const MODEL: ShortId = ShortId(0x0100_0000);
const PALETTE: ShortId = ShortId(0x0400_0000);
const TEXTURE: ShortId = ShortId(0x0500_0000);

layout! {
    pub struct CharGen {
        pub id: DataId,
        pub unused: u32,
        pub areas: Vec<Area> => PACKED_LIST,
        pub bucket_index: u8,
        pub heritages: Vec<Heritage> => PACKED_LIST,
    }

    /// Somewhere a new character may start.
    pub struct Area {
        pub name: String => Packed,
        pub locations: Vec<Place> => PACKED_LIST,
    }

    pub struct Place {
        pub cell: u32,
        pub frame: Frame,
    }

    pub struct Heritage {
        pub key: u32,
        pub name: String => Packed,
        /// An icon, a Setup, and the backdrop's Setup.
        pub ids: [DataId; 3],
        pub attribute_credits: u32,
        pub skill_credits: u32,
        pub areas: Vec<u32> => PACKED_LIST,
        pub other_areas: Vec<u32> => PACKED_LIST,
        pub costs: Vec<Cost> => PACKED_LIST,
        pub templates: Vec<Template> => PACKED_LIST,
        pub bucket_index: u8,
        pub genders: Vec<Gender> => PACKED_LIST,
    }

    pub struct Cost {
        pub skill: u32,
        pub train: i32,
        pub specialise: i32,
    }

    pub struct Template {
        pub name: String => Packed,
        pub icon: DataId,
        pub title: u32,
        /// Strength, endurance, coordination, quickness, focus, self: not the protocol's order.
        pub attributes: [u32; 6],
        pub trained: Vec<u32> => PACKED_LIST,
        pub specialised: Vec<u32> => PACKED_LIST,
    }

    pub struct Gender {
        pub key: u32,
        pub name: String => Packed,
        pub scale_percent: u32,
        /// Setup, SoundTable, icon, base Palette, skin PaletteSet, PhysicsScriptTable, MotionTable
        /// and CombatTable.
        pub ids: [DataId; 8],
        pub base: Look => Aligned,
        pub hair_colours: Vec<u32> => PACKED_LIST,
        pub hair: Vec<Hair> => PACKED_LIST,
        pub eye_colours: Vec<u32> => PACKED_LIST,
        pub eyes: Vec<Eyes> => PACKED_LIST,
        pub noses: Vec<Face> => PACKED_LIST,
        pub mouths: Vec<Face> => PACKED_LIST,
        pub hats: Vec<Gear> => PACKED_LIST,
        pub shirts: Vec<Gear> => PACKED_LIST,
        pub trousers: Vec<Gear> => PACKED_LIST,
        pub shoes: Vec<Gear> => PACKED_LIST,
        pub dyes: Vec<u32> => PACKED_LIST,
    }

    pub struct Hair {
        pub icon: DataId,
        pub bald: u8,
        pub other_setup: DataId,
        pub look: Look => Aligned,
    }

    pub struct Eyes {
        pub icons: [DataId; 2],
        pub look: Look => Aligned,
        pub bald_look: Look => Aligned,
    }

    pub struct Face {
        pub icon: DataId,
        pub look: Look => Aligned,
    }

    pub struct Gear {
        pub name: String => Packed,
        pub clothing_table: DataId,
        pub class_id: u32,
    }

    /// Changes to a body's colours, textures and parts.
    pub struct Look {
        pub version: u8 = 0x11,
        let n_palettes: u8 = palettes.len();
        let n_textures: u8 = textures.len();
        let n_parts: u8 = parts.len();
        pub base_palette: DataId => If(*n_palettes > 0, PALETTE),
        pub palettes: Vec<LookPalette> => Run(n_palettes, Plain),
        pub textures: Vec<LookTexture> => Run(n_textures, Plain),
        pub parts: Vec<LookPart> => Padded(Run(n_parts, Plain)),
    }

    /// A range of colours, in eights. Length 0 means 256.
    pub struct LookPalette {
        pub palette: DataId => PALETTE,
        pub offset: u8,
        pub length: u8,
    }

    pub struct LookTexture {
        pub part: u8,
        pub old: DataId => TEXTURE,
        pub new: DataId => TEXTURE,
    }

    pub struct LookPart {
        pub part: u8,
        pub model: DataId => MODEL,
    }
}

/// A look begins at a multiple of four bytes.
struct Aligned;

impl Codec<Look> for Aligned {
    fn read(&self, input: &mut Input<'_>) -> Result<Look, Fault> {
        input.align()?;
        input.read::<Look>()
    }

    fn write(&self, look: &Look, output: &mut Output) -> Result<(), Fault> {
        output.align();
        output.write::<Look>(look)
    }

    fn json(&self, look: &Look) -> Value {
        Codec::<Look>::json(&Plain, look)
    }
}

impl CharGen {
    pub const ID: DataId = DataId(0x0E00_0002);

    pub fn heritage(&self, key: u32) -> Option<&Heritage> {
        self.heritages.iter().find(|heritage| heritage.key == key)
    }

    /// Of every heritage.
    pub fn genders(&self) -> impl Iterator<Item = &Gender> {
        self.heritages.iter().flat_map(|heritage| &heritage.genders)
    }
}

impl Heritage {
    pub fn gender(&self, key: u32) -> Option<&Gender> {
        self.genders.iter().find(|gender| gender.key == key)
    }
}

impl Gender {
    // Places in `ids`.
    pub const SOUND_TABLE: usize = 1;
    pub const SKIN: usize = 4;
    pub const EFFECT_TABLE: usize = 5;
    pub const MOTION_TABLE: usize = 6;
    pub const COMBAT_TABLE: usize = 7;

    pub fn setup(&self) -> DataId {
        self.ids[0]
    }

    pub fn palette(&self) -> DataId {
        self.ids[3]
    }

    /// A PaletteSet.
    pub fn skin(&self) -> DataId {
        self.ids[Self::SKIN]
    }

    pub fn gear(&self, garb: Garb) -> &[Gear] {
        [&self.hats, &self.shirts, &self.trousers, &self.shoes][garb as usize]
    }
}
