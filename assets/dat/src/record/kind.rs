//! Which layout goes with which id.

use serde_json::Value;
use types::DataId;

use super::*;
use crate::{
    Header,
    codec::{Codec, Input, Output, Plain},
    container::Budget,
    error::{Fault, Problem},
};

/// A struct that is stored under an id of its own.
pub trait Record: Sized {
    const KIND: Kind;

    /// Reads a whole record; bytes left over are a fault.
    fn from_bytes(bytes: &[u8]) -> Result<Self, Fault>;

    /// The record's bytes, unless its flags and counts disagree with its contents.
    fn to_bytes(&self) -> Result<Vec<u8>, Fault>;

    /// The stored fields, without the counts.
    fn to_json(&self) -> Value;
}

macro_rules! records {
    ($($record:ident),*) => {
        /// The layouts that can be decoded.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Kind {
            $($record),*
        }

        impl Kind {
            fn parse(self, bytes: &[u8]) -> Result<(), Fault> {
                match self {
                    $(Self::$record => $record::from_bytes(bytes).map(drop)),*
                }
            }

            pub(crate) fn json(self, bytes: &[u8]) -> Result<Value, Fault> {
                match self {
                    $(Self::$record => Ok($record::from_bytes(bytes)?.to_json())),*
                }
            }

            #[cfg(test)]
            pub(crate) fn recode(self, bytes: &[u8]) -> Result<Vec<u8>, Fault> {
                match self {
                    $(Self::$record => $record::from_bytes(bytes)?.to_bytes()),*
                }
            }
        }

        $(impl Record for $record {
            const KIND: Kind = Kind::$record;

            fn from_bytes(bytes: &[u8]) -> Result<Self, Fault> {
                let mut input = Input::new(bytes);
                let record = input.read::<Self>()?;
                match input.left() {
                    0 => Ok(record),
                    left => Err(Problem::LeftOver(left).into()),
                }
            }

            fn to_bytes(&self) -> Result<Vec<u8>, Fault> {
                let mut output = Output::default();
                output.write::<Self>(self).map(|()| output.bytes)
            }

            fn to_json(&self) -> Value {
                Codec::<Self>::json(&Plain, self)
            }
        })*
    };
}

records! {
    Iteration, LandBlock, LandBlockInfo, EnvCell, GfxObj, Setup, Animation, Palette, SurfaceTexture,
    RenderSurface, Surface, MotionTable, Wave, Environment, CharGen, Vitals, Skills, PaletteSet,
    GfxObjDegradeInfo, Scene, Region, SoundTable, EnumIDMap, ParticleEmitter, PhysicsScript,
    PhysicsScriptTable, ChatPoses, SpellTable, Components, Experience, Contracts, Taboo, NameRules,
    Clothing, EnumNames, CombatTable, StringTable
}

impl Kind {
    /// What this id holds in a file of this data set.
    pub(crate) fn of(id: DataId, data_set: u32) -> Option<Self> {
        match data_set {
            Header::CELL => Self::in_cell_file(id),
            Header::LANGUAGE => Self::in_language_file(id),
            _ => Self::in_portal_file(id),
        }
    }

    fn in_language_file(id: DataId) -> Option<Self> {
        match id.0 {
            0x2300_0000..=0x23FF_FFFF => Some(Self::StringTable),
            _ => (id == Iteration::ID).then_some(Self::Iteration),
        }
    }

    fn in_cell_file(id: DataId) -> Option<Self> {
        match id.0 as u16 {
            _ if id == Iteration::ID => Some(Self::Iteration),
            0xFFFF => Some(Self::LandBlock),
            0xFFFE => Some(Self::LandBlockInfo),
            0x0100.. => Some(Self::EnvCell),
            _ => None,
        }
    }

    /// What this id holds in the portal and high-resolution files.
    pub fn in_portal_file(id: DataId) -> Option<Self> {
        Some(match id.0 {
            0x0100_0000..=0x0100_FFFF => Self::GfxObj,
            0x0200_0000..=0x0200_FFFF => Self::Setup,
            0x0300_0000..=0x0300_FFFF => Self::Animation,
            0x0400_0000..=0x0400_FFFF => Self::Palette,
            0x0500_0000..=0x05FF_FFFF => Self::SurfaceTexture,
            0x0600_0000..=0x0700_FFFF => Self::RenderSurface,
            0x0800_0000..=0x0800_FFFF => Self::Surface,
            0x0900_0000..=0x0900_FFFF => Self::MotionTable,
            0x0A00_0000..=0x0A00_FFFF => Self::Wave,
            0x0D00_0000..=0x0D00_FFFF => Self::Environment,
            0x0E00_0002 => Self::CharGen,
            0x0E00_0003 => Self::Vitals,
            0x0E00_0004 => Self::Skills,
            0x0E00_0007 => Self::ChatPoses,
            0x0E00_000E => Self::SpellTable,
            0x0E00_000F => Self::Components,
            0x0E00_0018 => Self::Experience,
            0x0E00_001D => Self::Contracts,
            0x0E00_001E => Self::Taboo,
            0x0E00_0020 => Self::NameRules,
            0x0F00_0000..=0x0F00_FFFF => Self::PaletteSet,
            0x1000_0000..=0x1000_FFFF => Self::Clothing,
            0x1100_0000..=0x1100_FFFF => Self::GfxObjDegradeInfo,
            0x1200_0000..=0x1200_FFFF => Self::Scene,
            0x1300_0000..=0x1300_FFFF => Self::Region,
            0x2000_0000..=0x2000_FFFF => Self::SoundTable,
            0x2200_0000..=0x22FF_FFFF => Self::EnumNames,
            0x2500_0000..=0x25FF_FFFF | 0x2700_0000..=0x27FF_FFFF => Self::EnumIDMap,
            0x3000_0000..=0x3000_FFFF => Self::CombatTable,
            0x3200_0000..=0x3200_FFFF => Self::ParticleEmitter,
            0x3300_0000..=0x3300_FFFF => Self::PhysicsScript,
            0x3400_0000..=0x3400_FFFF => Self::PhysicsScriptTable,
            0xFFFF_0001 => Self::Iteration,
            _ => return None,
        })
    }

    /// Decodes these bytes as far as they can be without other records.
    pub(crate) fn check(self, bytes: &[u8], budget: &mut Budget) -> Result<(), Fault> {
        match self {
            Self::RenderSurface => {
                let image = RenderSurface::from_bytes(bytes)?;
                budget.spend_bytes(image.decoded_bytes()?)?;
                image.pixels(&[], false).map(drop)
            }
            _ => self.parse(bytes),
        }
    }
}
