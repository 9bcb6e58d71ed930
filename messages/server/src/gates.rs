//! To gates, which owns the network. It knows nothing of connections to clients or of objects.

use records::gates::{Asker, Path, Spot};
use runtime::Reply;
use shared::Setting;
use types::{
    Position,
    gate::{Address, BlockKind, BookEntry, GateAction, GateOutcome, Site},
};

#[derive(Debug)]
pub enum Message {
    /// Answered once the store has committed whatever it changed.
    Request {
        asker: Box<Asker>,
        action: GateAction,
        reply: Reply<Result<GateOutcome, String>>,
    },
    /// From host: what moved near an open gate. The verdicts go back as its `Crossing`.
    Paths(Vec<Path>),
    Configure(Setting<config::Gates>),
    /// From the editor.
    Edited(std::sync::Arc<content::Content>),

    // From the store.
    Loaded(Result<Saved, String>),
    Committed(Result<(), String>),
    /// From its own timer.
    Tick,
}

impl runtime::Message for Message {}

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
    Connection(Connection),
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
    /// Set if it is one of the world's own, which follow the world's source.
    pub source_name: Option<String>,
    /// These two are its owner's choice.
    pub name: Option<String>,
    pub iris_code: Option<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Connection {
    pub source: Address,
    pub destination: Address,
    /// On the game clock.
    pub started: f64,
    /// The account that dialled.
    pub dialler: String,
    /// Whether the destination's iris has been sent its code.
    pub has_code: bool,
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
            Self::Connection(it) => Key::Connection { source: it.source },
            Self::BookEntry { gate, entry } => {
                Key::BookEntry { gate: *gate, address: entry.address }
            }
        }
    }
}
