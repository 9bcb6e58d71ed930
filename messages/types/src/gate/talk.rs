//! What waygate clients and hosts say about gates, inside a message that other programs ignore.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Address, Block, Facing, GateView, Nearby, NearbyChange, Passage};
use crate::{
    LandblockId, Position,
    places::{Landmark, Places, Region},
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GateRequest {
    /// Chosen by the client, and repeated in the [`GateNews::Answer`].
    pub id: u32,
    pub action: GateAction,
}

/// A block is named by any point inside it. A gate is named by its address or its name, as typed, so
/// that the host can say what is wrong.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GateAction {
    /// Answered by [`GateNews::Realms`]. This client shows far sides, and reports often near a gate.
    Hello,
    Place(Block),
    Break {
        at: Position,
    },
    /// A frame block tells its gate's address; a DHD opens its screen.
    Use {
        at: Position,
    },
    /// Dresses a gate's bottom row in a material, or with `None` undresses it.
    Camouflage {
        at: Position,
        material: Option<String>,
    },
    /// With no `dhd`, these two mean the nearest one in reach.
    Link {
        dhd: Option<Position>,
        gate: String,
    },
    /// A blank address closes the connection.
    Dial {
        dhd: Option<Position>,
        address: String,
    },
    Iris {
        gate: String,
        shut: bool,
    },
    /// A blank name or code takes the gate's away.
    Name {
        gate: String,
        name: String,
    },
    SetCode {
        gate: String,
        code: String,
    },
    /// To the far iris, through the connection that the DHD in reach has dialled.
    SendCode {
        code: String,
    },
    List,

    // The rest are for admins, and need no DHD in reach.
    Build {
        origin: Position,
        facing: Facing,
    },
    DialFrom {
        from: String,
        to: String,
    },
    Close {
        from: String,
    },
    /// Breaks the gate's base.
    Demolish {
        gate: String,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GateOutcome {
    /// What happened, or what a frame still lacks, in words for the player.
    Done(String),
    Dialled {
        to: Address,
        message: String,
        /// The kinds of item that it uses up, with how many of each.
        charges: Vec<(String, u32)>,
    },
    /// The address of the gate that was just assembled, or asked about.
    Gate(Address),
    Dhd(DhdScreen),
    Listing(GateListing),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum GateNews {
    /// The answer to a hello, and so how a client learns that this host has gates.
    Realms(Vec<RealmSky>),
    /// Follows `Realms`, in as many parts as it takes.
    Places(Places),
    /// More of those that the character has found.
    Found(Vec<Landmark>),
    Reached(Region),
    /// An id of 0 answers something done by ordinary means, such as using a DHD.
    Answer {
        id: u32,
        outcome: Result<GateOutcome, String>,
    },
    /// Replaces all that the client has.
    Nearby(Nearby),
    NearbyChanged(NearbyChange),
    /// The teleport that follows is this gate crossing.
    Crossed(Passage),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RealmSky {
    pub landblocks: std::sync::Arc<BTreeSet<LandblockId>>,
    /// The name of one of the Region's day groups.
    pub day_group: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DhdScreen {
    pub dhd: Position,
    /// The assembled gate that it is linked to.
    pub gate: Option<Address>,
    pub book: Vec<BookEntry>,
    #[serde(default)]
    pub fragments: Vec<Fragment>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct BookEntry {
    pub address: Address,
    pub name: String,
}

/// An address of which a character has found only part.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Fragment {
    pub name: String,
    /// With `?` for each that is missing.
    pub glyphs: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GateListing {
    pub gates: Vec<GateView>,
    /// Those of them that the asker may name, and whose irises they may work.
    #[serde(default)]
    pub own: Vec<Address>,
    /// Each realm's name and glyph.
    pub realms: Vec<(String, char)>,
    /// The source of a connection, and a landblock that the connection keeps loaded.
    pub tickets: Vec<(Address, LandblockId)>,
    /// What a gate can be camouflaged as.
    pub materials: Vec<String>,
    #[serde(default)]
    pub fragments: Vec<Fragment>,
}
