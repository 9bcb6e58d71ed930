//! Gates, and the realms that they join.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use types::{Heading, LandblockId, Position};

use crate::{goods::Lot, look::Look};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Realm {
    /// `nether` and `end` have glyphs of their own.
    pub name: String,
    pub landblocks: BTreeSet<LandblockId>,
    /// The AdminEnvirons fog that players get there: 1 to 6 are red, blue, white, green and two
    /// blacks; 0 is none. A waygate client gets it only if there is no `day_group`.
    #[serde(default)]
    pub fog: u32,
    /// The name of the Region's day group that waygate clients show there, if not the day's own.
    #[serde(default)]
    pub day_group: Option<String>,
    /// What players who come into it are told that it is called.
    #[serde(default)]
    pub title: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gate {
    /// What address books call it.
    pub name: String,
    /// The middle of the base's top face. Its rotation is ignored.
    pub position: Position,
    /// North, east, south or west: the way a traveller walks out.
    pub facing: Heading,
    #[serde(flatten)]
    pub terms: GateTerms,
}

/// What a gate asks of those who would use it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GateTerms {
    /// It is in no address book until a character finds its address.
    pub is_hidden: bool,
    /// The kind of item that whoever dials to it or from it must have.
    pub crystal: Option<String>,
    /// Used up by each connection between it and another realm.
    pub charge: Option<Lot>,
    /// With one, its iris is shut to every traveller who has not sent this.
    pub iris_code: Option<String>,
}

/// The objects by which the host shows gates. A gate's front is +Y and its right +X.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GateArt {
    /// Loose 1 m blocks and the dial device, each with its origin in the middle of its underside.
    pub base: Look,
    pub ring: Look,
    pub chevron: Look,
    pub dhd: Look,
    /// An assembled gate, with its origin in the middle of the base's top face. Its motion table's
    /// On turns the ring and Off stops it; its sound table has the [`GateSounds`].
    pub frame: Look,
    /// The glow of the top chevron, with its origin at the centre of the opening. The host turns
    /// it about Y in steps of 40° to light the others.
    pub lit_chevron: Look,
    /// The glow of each glyph's key on the dial device, with that device's origin.
    pub lit_glyphs: Vec<Look>,
    /// The open surface, with its origin at its centre. Its default script is the opening burst.
    pub surface: Look,
    /// The shut iris, with its origin at its centre.
    pub iris: Look,
    /// Solid 1 m blocks, by name, that can camouflage a gate's bottom row.
    pub materials: BTreeMap<String, Look>,
    pub sounds: GateSounds,
}

/// Sound types, looked up in the sound table of the frame, DHD or block that makes them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct GateSounds {
    pub spin: u32,
    pub chevron_lock: u32,
    pub open: u32,
    pub close: u32,
    pub fail: u32,
    pub iris: u32,
    pub cross: u32,
    pub place_block: u32,
    pub break_block: u32,
}
