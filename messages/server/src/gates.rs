//! To gates, which owns the network. It knows nothing of connections to clients or of objects.

use std::sync::Arc;

use glam::Vec3;
use runtime::Reply;
use shared::Setting;
use types::{
    LandblockId, ObjectId, Position,
    gate::{
        Address, Block, BlockKind, BookEntry, GateAction, GateOutcome, GateView, Passage, Site,
    },
};

#[derive(Debug)]
pub enum Message {
    /// Answered once the store has committed whatever it changed.
    Request {
        asker: Asker,
        action: GateAction,
        reply: Reply<Result<GateOutcome, String>>,
    },
    /// From host: what moved near an open gate. The verdicts go back as its `Crossing`.
    Paths(Vec<Path>),
    Configure(Setting<config::Gates>),

    // From the store.
    Loaded(Result<Saved, String>),
    Committed(Result<(), String>),
    /// From its own timer, with the moment that it was set for.
    Tick,
}

impl runtime::Message for Message {}

#[derive(Clone, Debug, PartialEq)]
pub struct Asker {
    pub account: String,
    pub is_admin: bool,
    /// `None` at the host's own console.
    pub position: Option<Position>,
}

impl Asker {
    /// The host itself. No account can have its name.
    pub fn host() -> Self {
        Self { account: String::new(), is_admin: true, position: None }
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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Picture {
    /// In order of address.
    pub gates: Vec<GateView>,
    /// DHDs and every block that is part of no gate. Unchanged, it is the same `Arc` as before.
    pub loose: Arc<Vec<(Spot, Block)>>,
    /// The source of a connection, and a landblock that it keeps loaded and ticking.
    pub tickets: Vec<(Address, LandblockId)>,
}

/// The centre of a block, in 1024ths of a metre from the corner of the map. It is the block's identity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
    pub z: i32,
}

/// All that the store keeps for gates.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Saved {
    /// The host's game clock now, in seconds.
    pub clock: f64,
    pub records: Vec<Record>,
}

/// One row. Writing it replaces the row with the same [`Key`].
#[derive(Clone, Debug, PartialEq)]
pub enum Record {
    Block {
        spot: Spot,
        kind: BlockKind,
        at: Position,
        owner: String,
    },
    /// It outlives the gate's frame, so that a gate rebuilt in place has its old address.
    Gate(GateRecord),
    /// A DHD's gate, when it was chosen explicitly.
    Link {
        dhd: Spot,
        gate: Address,
    },
    Realm {
        name: String,
        glyph: char,
    },
    /// `started` is on the game clock.
    Connection {
        source: Address,
        destination: Address,
        started: f64,
    },
    BookEntry {
        gate: Address,
        entry: BookEntry,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct GateRecord {
    pub address: Address,
    pub base: Spot,
    pub site: Site,
    pub realm: String,
    pub owner: String,
    pub assembled: bool,
    pub iris_shut: bool,
    pub camouflage: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Key {
    Block(Spot),
    Gate(Address),
    Link(Spot),
    Realm(String),
    Connection { source: Address },
    BookEntry { gate: Address, address: Address },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Put(Record),
    Delete(Key),
}

impl Record {
    pub fn key(&self) -> Key {
        match self {
            Self::Block { spot, .. } => Key::Block(*spot),
            Self::Gate(gate) => Key::Gate(gate.address),
            Self::Link { dhd, .. } => Key::Link(*dhd),
            Self::Realm { name, .. } => Key::Realm(name.clone()),
            Self::Connection { source, .. } => Key::Connection { source: *source },
            Self::BookEntry { gate, entry } => {
                Key::BookEntry { gate: *gate, address: entry.address }
            }
        }
    }
}
