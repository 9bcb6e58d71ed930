//! The named places of a world, and where its portals lead.

use serde::{Deserialize, Serialize};

use crate::Position;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Places {
    pub named: Vec<Place>,
    pub portals: Vec<Portal>,
    /// Those that the character has found.
    pub landmarks: Vec<Landmark>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub name: String,
    pub at: Position,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Portal {
    pub name: String,
    pub at: Position,
    pub leads_to: Position,
}

/// Something that a map shows once it has been found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Landmark {
    pub name: String,
    pub kind: LandmarkKind,
    pub at: Position,
    /// It is found from this near, in metres.
    pub radius: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum LandmarkKind {
    Site,
    /// It is all of its landblock.
    Dungeon,
    Portal,
    Lifestone,
    Gate,
}

/// A site, a dungeon or a realm that a player has come into.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Region {
    pub name: String,
    /// The realm that it is in, if that is new to this visit too.
    pub realm: Option<String>,
}
