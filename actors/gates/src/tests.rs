//! The rules are tested on a bare network; only [`actor`] needs mailboxes.

mod actor;
mod building;
mod crossing;
mod dialling;
mod model;
mod terms;
mod worlds_own;

use glam::Vec3;
use types::{
    Heading, LandblockId, Position,
    gate::{Address, Facing, GateOutcome, GateState, GateView, Site},
};

use super::*;
use crate::{
    actions::act,
    building::{build, demolish},
    crossing::check_crossing,
    dialling::{dhd_screen, dial_from, remember},
    iris::set_iris,
    views::tickets,
};
use server::gates::{Key, Record};

const HOME: LandblockId = LandblockId::new(0xA9, 0xB4);
const AWAY: LandblockId = LandblockId::new(0x20, 0x30);

fn whole_picture(network: &Network) -> Picture {
    crate::views::next_picture(network, &Arc::default(), crate::views::everything(network))
}

fn views(network: &Network) -> Vec<GateView> {
    whole_picture(network).gates.values().cloned().collect()
}

fn loose_blocks(network: &Network) -> Vec<(records::gates::Spot, types::gate::Block)> {
    whole_picture(network).loose.iter().map(|(&spot, &block)| (spot, block)).collect()
}

fn point(landblock: LandblockId, x: f32, y: f32) -> Position {
    Position::outdoors(landblock, Vec3::new(x, y, 20.0), Heading::NORTH).unwrap()
}

fn player(account: &str, position: Position) -> Asker {
    Asker {
        account: account.to_owned(),
        is_admin: false,
        position: Some(position),
        ..Asker::host()
    }
}

fn network_of(content: Content) -> Network {
    actions::open(Arc::new(content), config::Gates::default(), 1000.0, Vec::new())
}

/// A gate at home and one far away, not connected.
fn two_gates(here: Facing, there: Facing) -> (Network, Address, Address) {
    let mut network = network_of(Content::default());
    let source = raise(&mut network, point(HOME, 80.3, 100.7), here);
    let destination = raise(&mut network, point(AWAY, 40.0, 50.0), there);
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

fn raise(network: &mut Network, origin: Position, facing: Facing) -> Address {
    build(network, &Asker { account: "admin".to_owned(), ..Asker::host() }, &origin, facing)
        .unwrap()
}

fn wait(network: &mut Network, seconds: f64) {
    network.advance_to(network.now + seconds);
}

fn connect(network: &mut Network, source: Address, destination: Address) {
    dial_from(network, &Asker::host(), &source.to_string(), &destination.to_string()).unwrap();
}

fn shown(network: &Network, gate: Address) -> Option<GateView> {
    views(network).into_iter().find(|view| view.address == gate)
}

fn state_of(network: &Network, gate: Address) -> Option<GateState> {
    shown(network, gate).map(|view| view.state)
}

fn site_of(network: &Network, gate: Address) -> Site {
    network.state.gates[&gate].site
}

/// What the player is told, whether it worked or not.
fn says(network: &mut Network, asker: &Asker, action: GateAction) -> String {
    match act(network, asker, action) {
        Ok(GateOutcome::Done(text) | GateOutcome::Dialled { message: text, .. }) | Err(text) => {
            text
        }
        Ok(GateOutcome::Gate(address)) => address.to_string(),
        Ok(other) => panic!("{other:?} is not words"),
    }
}
