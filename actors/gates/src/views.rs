//! What gates show, and which landblocks they hold. Both are derived, so neither can drift.

use std::collections::BTreeSet;

use glam::Vec3;
use records::gates::{Asker, Spot};
use server::gates::{Connection, GateRecord};
use types::{
    LandblockId,
    gate::{Address, Block, FarEnd, GateListing, GateState, GateView},
};

use crate::{
    crossing::CLEARANCE,
    dialling::MAX_LINK,
    grid, iris, names,
    network::{Network, check_owner},
};

pub(crate) fn listing(network: &Network, asker: &Asker) -> GateListing {
    let realms = network.state.realms.iter().map(|(name, &glyph)| (name.clone(), glyph));
    let materials = network.content.gate_art.materials.keys().cloned().collect();
    GateListing {
        gates: names::known(network, asker).map(|gate| view(network, gate)).collect(),
        own: names::known(network, asker)
            .filter(|it| check_owner(asker, &it.owner, "work").is_ok())
            .map(|it| it.address)
            .collect(),
        fragments: names::fragments(network, asker),
        realms: realms.collect(),
        tickets: tickets(network),
        materials,
    }
}

pub(crate) fn views(network: &Network) -> Vec<GateView> {
    network
        .state
        .gates
        .values()
        .filter(|gate| gate.assembled)
        .map(|gate| view(network, gate))
        .collect()
}

pub(crate) fn loose_blocks(network: &Network) -> Vec<(Spot, Block)> {
    let loose =
        network.state.blocks.iter().filter(|it| !network.state.frames.contains_key(&it.spot));
    loose.map(|placed| (placed.spot, placed.block)).collect()
}

pub(crate) fn tickets(network: &Network) -> Vec<(Address, LandblockId)> {
    let held = |it: &Connection| {
        landblocks_held(network, it).into_iter().zip(std::iter::repeat(it.source))
    };
    network.connections().flat_map(held).map(|(landblock, source)| (source, landblock)).collect()
}

fn view(network: &Network, gate: &GateRecord) -> GateView {
    let connection = network.state.connections.get(&gate.address);
    let outgoing = connection.filter(|it| it.source == gate.address);
    let state = match connection {
        None => GateState::Idle,
        Some(it) if !network.is_open(it) => GateState::Dialling,
        Some(_) if outgoing.is_some() => GateState::Outgoing,
        Some(_) => GateState::Incoming,
    };
    let peer = outgoing.map(|it| it.destination).or(connection.map(|it| it.source));
    let far_end = connection.zip(peer).map(|(connection, peer)| FarEnd {
        name: names::name_of(&network.state.gates[&peer]).cloned().unwrap_or(peer.to_string()),
        iris_shut: iris::is_shut(network, &network.state.gates[&peer]),
        closes_at: network.end_of(connection),
    });
    GateView {
        address: gate.address,
        realm: gate.realm.clone(),
        site: gate.site,
        state,
        chevrons_locked: connection.map_or(0, |it| network.chevrons_locked(it)),
        iris_shut: iris::is_shut(network, gate),
        camouflage: gate.camouflage.clone(),
        peer,
        name: names::name_of(gate).cloned(),
        is_sealed: iris::is_sealed(network, gate),
        far_end,
        destination: outgoing.map(|it| network.state.gates[&it.destination].site),
    }
}

/// Those of both gates, of their DHDs, and of the spot where travellers arrive.
fn landblocks_held(network: &Network, connection: &Connection) -> BTreeSet<LandblockId> {
    let ends = [connection.source, connection.destination].map(|end| &network.state.gates[&end]);
    let arrival = ends[1].site.at(Vec3::Y * CLEARANCE);
    let reach = MAX_LINK.max(network.settings.dhd_radius);
    let dhds = ends.into_iter().flat_map(|gate| {
        let nearby = grid::near(&network.state.dhds, gate.base, reach).into_iter();
        nearby
            .filter(|&(spot, _)| network.linked_gate(spot) == Some(gate.address))
            .map(|(_, dhd)| dhd.at)
    });
    let places = ends.into_iter().map(|gate| gate.site.origin).chain([arrival]).chain(dhds);
    places.map(|place| place.landblock()).collect()
}
