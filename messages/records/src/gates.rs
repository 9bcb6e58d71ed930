//! What the game and the gate network tell each other.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Weak,
};

use glam::Vec3;
use rpds::RedBlackTreeMapSync as SharedMap;
use types::{
    LandblockId, ObjectId, Position,
    gate::{Address, Block, GateView, Passage},
};

#[derive(Clone, Debug, PartialEq)]
pub struct Asker {
    pub account: String,
    pub is_admin: bool,
    /// `None` at the host's own console.
    pub position: Option<Position>,
    pub book: AddressBook,
    /// How many it has of each kind of item.
    pub carries: BTreeMap<String, u32>,
}

/// The addresses that one character has learned.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AddressBook {
    /// Of the world's hidden gates, by their names in lower case: a bit for each glyph, the first lowest.
    pub glyphs: BTreeMap<String, u8>,
    pub dialled: BTreeSet<Address>,
}

impl AddressBook {
    pub fn glyphs_of(&self, gate: &str) -> u8 {
        self.glyphs.get(&gate.to_lowercase()).copied().unwrap_or(0)
    }

    pub fn reveal(&mut self, gate: &str, glyphs: u8) {
        *self.glyphs.entry(gate.to_lowercase()).or_default() |= glyphs;
    }
}

impl Asker {
    /// The host itself. No account can have its name.
    pub fn host() -> Self {
        let (account, book, carries) = Default::default();
        Self { account, is_admin: true, position: None, book, carries }
    }
}

/// The segment between two position reports. It never spans a teleport.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path {
    pub traveller: ObjectId,
    pub from: Position,
    pub to: Position,
    pub seconds: f32,
    /// From the feet up to the centre of the body.
    pub centre_height: f32,
    /// Set for other makers' clients, whose reports are so far apart that being close counts.
    pub sparse: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Verdict {
    /// Teleport the traveller.
    Through { passage: Passage, arrival: Position, velocity: Vec3 },
    /// Force the traveller's position and velocity, and tell them why, if there is a why.
    Pushed { to: Position, velocity: Vec3, reason: Option<String> },
}

/// The network as it should look. The host shows the difference between one and the next.
#[derive(Clone, Debug, Default)]
pub struct Picture {
    pub gates: SharedMap<Address, GateView>,
    /// DHDs and every block that is part of no gate.
    pub loose: SharedMap<Spot, Block>,
    /// The landblocks that each connection, by its source, keeps loaded and ticking.
    pub tickets: SharedMap<Address, BTreeSet<LandblockId>>,
    /// The DHDs of each connection's source.
    pub dialling_dhds: SharedMap<Address, Vec<Block>>,
    /// The picture before. Whoever has seen that one need look only at what is `changed`.
    pub follows: Weak<Self>,
    pub changed: Entries,
}

/// Some of a picture's keys.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Entries {
    pub gates: BTreeSet<Address>,
    pub spots: BTreeSet<Spot>,
}

impl Entries {
    /// Adds every key of a picture.
    pub fn cover(&mut self, picture: &Picture) {
        self.gates.extend(picture.gates.keys());
        self.spots.extend(picture.loose.keys());
    }
}

/// The centre of a block, in 1024ths of a metre from the corner of the map. It is the block's identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}
