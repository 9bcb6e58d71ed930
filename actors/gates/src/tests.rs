//! The rules are tested on a bare network; only [`actor`] needs mailboxes.

mod actor;
mod building;
mod crossing;
mod dialling;
mod model;

use glam::Vec3;
use types::{
    Heading, LandblockId, Position,
    gate::{Address, Facing, GateOutcome, GateState, GateView, Site},
};

use super::*;

const HOME: LandblockId = LandblockId::new(0xA9, 0xB4);
const AWAY: LandblockId = LandblockId::new(0x20, 0x30);

fn point(landblock: LandblockId, x: f32, y: f32) -> Position {
    Position::outdoors(landblock, Vec3::new(x, y, 20.0), Heading::NORTH).unwrap()
}

fn player(account: &str, position: Position) -> Asker {
    Asker { account: account.to_owned(), is_admin: false, position: Some(position) }
}

fn network_of(content: Content) -> Network {
    Network::open(Arc::new(content), config::Gates::default(), 1000.0, Vec::new())
}

/// A gate at home and one far away, not connected.
fn two_gates(here: Facing, there: Facing) -> (Network, Address, Address) {
    let mut network = network_of(Content::default());
    let source = network.raise(point(HOME, 80.3, 100.7), here);
    let destination = network.raise(point(AWAY, 40.0, 50.0), there);
    (network, source, destination)
}

/// Applies the journal to `rows`, as the store would.
fn commit(changes: Vec<Change>, rows: &mut BTreeMap<Key, Record>) {
    for change in changes {
        match change {
            Change::Put(record) => rows.insert(record.key(), record),
            Change::Delete(key) => rows.remove(&key),
        };
    }
}

impl Network {
    fn raise(&mut self, origin: Position, facing: Facing) -> Address {
        self.build(&Asker::host(), &origin, facing).unwrap()
    }

    fn wait(&mut self, seconds: f64) {
        self.advance_to(self.now + seconds);
    }

    fn connect(&mut self, source: Address, destination: Address) {
        self.dial(source, &destination.to_string()).unwrap();
    }

    fn shown(&self, gate: Address) -> Option<GateView> {
        self.views().into_iter().find(|view| view.address == gate)
    }

    fn state_of(&self, gate: Address) -> Option<GateState> {
        self.shown(gate).map(|view| view.state)
    }

    fn site(&self, gate: Address) -> Site {
        self.state.gates[&gate].site
    }

    /// What the player is told, whether it worked or not.
    fn says(&mut self, asker: &Asker, action: GateAction) -> String {
        match self.act(asker, action) {
            Ok(GateOutcome::Done(text)) | Err(text) => text,
            Ok(GateOutcome::Gate(address)) => address.to_string(),
            Ok(other) => panic!("{other:?} is not words"),
        }
    }
}
