//! The JSON that columns hold. These types are the file's format, so the program's own can change.
//!
//! A name here never changes, and a new field needs a default.

mod sheet;

use serde::{Deserialize, Serialize};
use types::{CellId, ObjectId, gate};

pub(crate) use self::sheet::Sheet;

#[derive(Serialize, Deserialize)]
pub(crate) struct Position {
    /// In hex, as `0xA9B40019`.
    cell: CellId,
    point: [f32; 3],
    /// As x, y, z, w.
    rotation: [f32; 4],
}

impl From<types::Position> for Position {
    fn from(types::Position { cell, point, rotation }: types::Position) -> Self {
        Self { cell, point: point.into(), rotation: rotation.into() }
    }
}

impl From<Position> for types::Position {
    fn from(Position { cell, point, rotation }: Position) -> Self {
        Self { cell, point: point.into(), rotation: glam::Quat::from_array(rotation) }
    }
}

/// A character's `position`.
#[derive(Serialize, Deserialize)]
pub(crate) struct Whereabouts {
    #[serde(flatten)]
    pub(crate) position: Position,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) fall_from: Option<f32>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Properties {
    #[serde(skip_serializing_if = "Option::is_none")]
    workmanship: Option<f32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    uses: Option<u16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mana: Option<u32>,
    /// The text, and its author's id and name.
    #[serde(skip_serializing_if = "Option::is_none")]
    inscription: Option<(String, u32, String)>,
    /// The dye and its shade.
    #[serde(skip_serializing_if = "Option::is_none")]
    colour: Option<(u32, f32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    quality: Option<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spell: Option<u32>,
}

impl From<&records::Properties> for Properties {
    fn from(own: &records::Properties) -> Self {
        Self {
            uses: own.uses,
            workmanship: own.workmanship,
            mana: own.mana,
            quality: own.quality,
            spell: own.spell,
            inscription: own.inscription.clone().map(|it| (it.text, it.author.0, it.author_name)),
            colour: own.colour.map(|it| (it.dye, it.shade)),
        }
    }
}

impl From<Properties> for records::Properties {
    fn from(own: Properties) -> Self {
        Self {
            uses: own.uses,
            workmanship: own.workmanship,
            mana: own.mana,
            quality: own.quality,
            spell: own.spell,
            inscription: own.inscription.map(|(text, author, author_name)| records::Inscription {
                text,
                author: ObjectId(author),
                author_name,
            }),
            colour: own.colour.map(|(dye, shade)| records::Colour { dye, shade }),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Site {
    origin: Position,
    facing: Facing,
}

impl From<gate::Site> for Site {
    fn from(site: gate::Site) -> Self {
        Self { origin: site.origin.into(), facing: site.facing.into() }
    }
}

impl From<Site> for gate::Site {
    fn from(site: Site) -> Self {
        Self { origin: site.origin.into(), facing: site.facing.into() }
    }
}

/// An enum that is stored as a lower-case word, and has the variants of one of the program's.
macro_rules! stored_as_word {
    ($name:ident: $($variant:ident),*) => {
        #[derive(Serialize, Deserialize)]
        #[serde(rename_all = "lowercase")]
        pub(crate) enum $name { $($variant),* }

        impl From<gate::$name> for $name {
            fn from(value: gate::$name) -> Self {
                match value { $(gate::$name::$variant => Self::$variant),* }
            }
        }

        impl From<$name> for gate::$name {
            fn from(value: $name) -> Self {
                match value { $($name::$variant => Self::$variant),* }
            }
        }
    };
}

stored_as_word!(BlockKind: Base, Ring, Chevron, Dhd);
stored_as_word!(Facing: North, East, South, West);
