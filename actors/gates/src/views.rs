//! What gates show, and which landblocks they hold. Both are derived, so neither can drift.

use std::{collections::BTreeSet, sync::Arc};

use glam::Vec3;
use records::gates::{Asker, Entries, Picture};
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

/// Every gate and block of the network.
pub(crate) fn everything(network: &Network) -> Entries {
    let spots = network.state.blocks.iter().map(|it| it.spot).collect();
    Entries { gates: network.state.gates.keys().copied().collect(), spots }
}

/// The picture after `old`, in which only `touched` can differ. It costs as much as those do.
pub(crate) fn next_picture(network: &Network, old: &Arc<Picture>, mut touched: Entries) -> Picture {
    let state = &network.state;
    // A connection holds the landblocks of its DHDs, and a DHD belongs to whichever gate is nearest.
    let reach = 2.0 * MAX_LINK.max(network.settings.dhd_radius);
    let bases = touched.gates.iter().filter_map(|it| Some(state.gates.get(it)?.base));
    let is_dhd = |spot: &_| state.dhds.contains_key(spot) || old.loose.contains_key(spot);
    let places = bases.chain(touched.spots.iter().copied().filter(is_dhd));
    let neighbours = places.flat_map(|it| grid::near(&state.addresses, it, reach));
    let sources: Vec<_> =
        neighbours.filter_map(|(_, gate)| Some(state.connections.get(gate)?.source)).collect();
    touched.gates.extend(sources);

    let (mut gates, mut loose, mut tickets) =
        (old.gates.clone(), old.loose.clone(), old.tickets.clone());
    let mut dialling_dhds = old.dialling_dhds.clone();
    touched.gates.retain(|&address| {
        let outgoing = state.connections.get(&address).filter(|it| it.source == address);
        amend(&mut gates, address, network.assembled(address).map(|it| view(network, it)))
            | amend(&mut tickets, address, outgoing.map(|it| landblocks_held(network, it)))
            | amend(&mut dialling_dhds, address, outgoing.map(|_| dhds_of(network, address)))
    });
    touched.spots.retain(|&spot| {
        let placed = state.blocks.at(spot).filter(|_| !state.frames.contains_key(&spot));
        amend(&mut loose, spot, placed.map(|it| it.block))
    });
    Picture { gates, loose, tickets, dialling_dhds, follows: Arc::downgrade(old), changed: touched }
}

/// Returns whether that was a change.
fn amend<K: Ord, V: PartialEq>(
    map: &mut rpds::RedBlackTreeMapSync<K, V>,
    key: K,
    value: Option<V>,
) -> bool {
    match value {
        _ if map.get(&key) == value.as_ref() => return false,
        Some(value) => map.insert_mut(key, value),
        None => _ = map.remove_mut(&key),
    }
    true
}

pub(crate) fn tickets(network: &Network) -> Vec<(Address, LandblockId)> {
    let held = |it: &Connection| {
        landblocks_held(network, it).into_iter().zip(std::iter::repeat(it.source))
    };
    let by_source = network.state.connections.iter().filter(|(end, it)| **end == it.source);
    by_source.flat_map(|(_, it)| held(it)).map(|(landblock, source)| (source, landblock)).collect()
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

fn dhds_of(network: &Network, gate: Address) -> Vec<Block> {
    let reach = MAX_LINK.max(network.settings.dhd_radius);
    let nearby = grid::near(&network.state.dhds, network.state.gates[&gate].base, reach);
    let linked = nearby.into_iter().filter(|&(spot, _)| network.linked_gate(spot) == Some(gate));
    linked.map(|(_, dhd)| *dhd).collect()
}

/// Those of both gates, of their DHDs, and of the spot where travellers arrive.
fn landblocks_held(network: &Network, connection: &Connection) -> BTreeSet<LandblockId> {
    let ends = [connection.source, connection.destination].map(|end| &network.state.gates[&end]);
    let arrival = ends[1].site.at(Vec3::Y * CLEARANCE);
    let dhds = ends.into_iter().flat_map(|gate| dhds_of(network, gate.address)).map(|it| it.at);
    let places = ends.into_iter().map(|gate| gate.site.origin).chain([arrival]).chain(dhds);
    places.map(|place| place.landblock()).collect()
}
