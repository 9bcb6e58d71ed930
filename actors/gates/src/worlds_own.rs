//! The world's own gates, which come, move and go with its source.

use std::{collections::BTreeSet, sync::Arc};

use records::gates::Asker;
use server::gates::{GateRecord, Key, Record};
use types::gate::{Address, Facing, Site};

use crate::{
    addresses::realm_at,
    assembly::disassemble,
    building::build,
    grid::{base_of, snap, spot_of},
    network::Network,
};

/// A gate of the source, and the stored one that it has been found to be.
struct Wanted<'a> {
    name: &'a str,
    site: Site,
    address: Option<Address>,
}

type Likeness<'a> = &'a dyn Fn(&GateRecord, &Wanted) -> bool;

/// Changes nothing if the network is as the source has it. What players built is never touched.
pub(crate) fn follow_source(network: &mut Network) {
    let content = Arc::clone(&network.content);
    let wanted = content.gates.iter().filter_map(|gate| {
        let origin = snap(&gate.position)
            .inspect_err(|why| tracing::warn!("gate {:?} is left out: {why}", gate.name));
        Some(Wanted {
            name: &gate.name,
            site: Site::new(origin.ok()?, Facing::nearest(gate.facing)),
            address: None,
        })
    });
    let mut wanted: Vec<_> = wanted.collect();
    let gone = recognise(network, &mut wanted);

    // All are taken down before any is put up, since one may move to where another stood.
    let bases: BTreeSet<_> = wanted.iter().map(|it| base_of(&it.site)).collect();
    for address in gone {
        take_down(network, address);
        if bases.contains(&network.state.gates[&address].base) {
            network.delete(Key::Gate(address));
        }
    }
    let mut moved = Vec::new();
    for &Wanted { site, address, .. } in &wanted {
        let Some(address) = address.filter(|it| !is_at(&network.state.gates[it], &site)) else {
            continue;
        };
        take_down(network, address);
        let old = network.state.gates[&address].clone();
        network.delete(Key::Gate(address));
        // An address ends in its realm's glyph.
        let stays = realm_at(network, &site).eq_ignore_ascii_case(&old.realm);
        moved.extend(stays.then(|| GateRecord { base: base_of(&site), site, ..old }));
    }
    for gate in moved {
        if !network.state.addresses.contains_key(&gate.base) {
            network.put(Record::Gate(gate));
        }
    }

    for it in &wanted {
        put_up(network, it)
            .unwrap_or_else(|why| tracing::warn!("gate {:?} is left out: {why}", it.name));
    }
}

/// Gives each its address, by the best likeness. Returns the stored ones that the source has lost.
fn recognise(network: &Network, wanted: &mut [Wanted]) -> Vec<Address> {
    let is_own = |it: &&GateRecord| it.source_name.is_some() || it.owner == Asker::host().account;
    let mut stored: Vec<_> = network.state.gates.values().filter(is_own).collect();
    let is_named = |gate: &GateRecord, it: &Wanted| gate.source_name.as_deref() == Some(it.name);
    // One with no name was built at the host's console, or is the only gate of a store of version 1.
    let is_above_or_below = |gate: &GateRecord, it: &Wanted| {
        (gate.base.x, gate.base.y) == (base_of(&it.site).x, base_of(&it.site).y)
    };
    let likenesses: [Likeness; 4] = [
        &|gate, it| is_at(gate, &it.site) && is_named(gate, it),
        &is_named,
        &|gate, it| gate.base == base_of(&it.site),
        &is_above_or_below,
    ];
    for is_like in likenesses {
        for it in wanted.iter_mut().filter(|it| it.address.is_none()) {
            it.address = stored
                .iter()
                .position(|gate| is_like(gate, it))
                .map(|index| stored.remove(index).address);
        }
    }
    stored.iter().filter(|gate| gate.source_name.is_some()).map(|gate| gate.address).collect()
}

fn is_at(gate: &GateRecord, site: &Site) -> bool {
    gate.base == base_of(site) && gate.site.facing == site.facing
}

/// Its record stays, so that it has its old address if it comes back.
fn take_down(network: &mut Network, address: Address) {
    if network.assembled(address).is_some() {
        disassemble(network, address);
    }
    let site = network.state.gates[&address].site;
    for spot in site.blocks().chain([site.dhd()]).map(|block| spot_of(&block.at)) {
        let is_ours =
            network.state.blocks.at(spot).is_some_and(|it| it.owner == Asker::host().account);
        let link = network.state.links.get(&spot).copied();
        let is_anothers =
            network.state.frames.contains_key(&spot) || link.is_some_and(|it| it != address);
        if is_ours && !is_anothers {
            link.into_iter().for_each(|_| network.delete(Key::Link(spot)));
            network.delete(Key::Block(spot));
        }
    }
}

/// One that an admin has broken stays so, while any block of it is left.
fn put_up(network: &mut Network, Wanted { name, site, address }: &Wanted) -> Result<(), String> {
    let is_ours =
        |spot| network.state.blocks.at(spot).is_some_and(|it| it.owner == Asker::host().account);
    let has_blocks = site.blocks().any(|block| is_ours(spot_of(&block.at)));
    let known = address
        .and_then(|it| network.state.gates.get(&it))
        .filter(|gate| has_blocks && is_at(gate, site));
    let address = match known {
        Some(gate) => gate.address,
        None => build(network, &Asker::host(), &site.origin, site.facing)?,
    };
    let gate = &network.state.gates[&address];
    if gate.source_name.as_deref() != Some(name) {
        network.put(Record::Gate(GateRecord {
            source_name: Some((*name).to_owned()),
            ..gate.clone()
        }));
    }
    Ok(())
}
