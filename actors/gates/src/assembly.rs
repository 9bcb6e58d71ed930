//! When 24 blocks make a gate, and what to tell the builder until they do.

use std::fmt;

use glam::Vec3;
use server::gates::{GateRecord, Key, Record};
use types::gate::{Address, Block, BlockKind, FRAME, Facing, Site};

use crate::{
    addresses::{Naming, keep_realm},
    grid::{self, base_of, spot_of},
    network::Network,
};

/// From a base to the far corners of its frame.
const FRAME_REACH: f32 = 6.8;

/// A place in a frame that does not hold the block it should.
pub(crate) struct Flaw {
    right: i8,
    up: i8,
    wanted: BlockKind,
    found: Found,
}

enum Found {
    Nothing,
    Wrong(BlockKind),
    PartOf(Address),
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { right, up, wanted, found } = self;
        let side = if *right < 0 { "left" } else { "right" };
        let place = format!("{} to the base's {side} and {up} up", right.abs());
        match found {
            Found::Nothing => write!(f, "a {wanted} is missing {place}"),
            Found::Wrong(kind) => write!(f, "the {kind} {place} should be a {wanted}"),
            Found::PartOf(gate) => write!(f, "the {wanted} {place} is part of gate {gate}"),
        }
    }
}

pub(crate) fn site_of(base: &Block) -> Site {
    Site::new(base.at.moved_by(Vec3::Z * 0.5), Facing::nearest(base.at.heading()))
}

/// Of the unfinished frames that have a place for `added`, the one that it leaves with the
/// fewest flaws.
pub(crate) fn best_frame_for(network: &Network, added: &Block) -> Option<(Site, Vec<Flaw>)> {
    let spot = spot_of(&added.at);
    let bases = grid::near(&network.state.bases, spot, FRAME_REACH).into_iter();
    let unfinished = bases.filter(|(base, _)| !network.state.frames.contains_key(base));
    let own = (added.kind == BlockKind::Base).then_some(added);
    let sites = own.into_iter().chain(unfinished.map(|(_, base)| base)).map(site_of);
    sites
        .filter(|site| site.blocks().any(|block| spot_of(&block.at) == spot))
        .map(|site| (site, flaws(network, &site, Some(added), None)))
        .min_by_key(|(_, flaws)| flaws.len())
}

/// Whoever laid the base owns the gate, whoever may lay the last block.
pub(crate) fn assemble(network: &mut Network, site: Site, naming: Naming) {
    let base = base_of(&site);
    let owner = network.state.blocks.at(base).map(|base| base.owner.clone()).unwrap_or_default();
    keep_realm(network, &naming);
    let Naming { address, realm } = naming;
    let (assembled, iris_shut, camouflage) = (true, false, None);
    let before = network.state.gates.get(&address);
    let source_name = before.and_then(|it| it.source_name.clone());
    let own = before.filter(|it| it.owner == owner);
    let is_free = |name: &String| {
        network.state.gates.values().all(|it| !it.assembled || it.name.as_ref() != Some(name))
    };
    let (name, iris_code) = (
        own.and_then(|it| it.name.clone()).filter(is_free),
        own.and_then(|it| it.iris_code.clone()),
    );
    network.put(Record::Gate(GateRecord {
        address,
        base,
        site,
        realm,
        owner,
        assembled,
        iris_shut,
        camouflage,
        source_name,
        name,
        iris_code,
    }));
}

/// Closes its connection, from either end, which releases the tickets.
pub(crate) fn disassemble(network: &mut Network, address: Address) {
    if let Some(connection) = network.state.connections.get(&address) {
        network.delete(Key::Connection { source: connection.source });
    }
    let gate = network.state.gates[&address].clone();
    network.put(Record::Gate(GateRecord {
        assembled: false,
        iris_shut: false,
        camouflage: None,
        ..gate
    }));
}

pub(crate) fn disassemble_damaged_gates(network: &mut Network) {
    let gates = network.state.gates.values().filter(|gate| gate.assembled);
    let damaged =
        gates.filter(|gate| !flaws(network, &gate.site, None, Some(gate.address)).is_empty());
    for address in damaged.map(|gate| gate.address).collect::<Vec<_>>() {
        tracing::warn!("gate {address} has lost a block, and is disassembled");
        disassemble(network, address);
    }
}

/// `own` is the gate that this frame is already, if any.
fn flaws(network: &Network, site: &Site, added: Option<&Block>, own: Option<Address>) -> Vec<Flaw> {
    let places = FRAME.into_iter().zip(site.blocks());
    let flaws = places.filter_map(|((right, up, wanted), block)| {
        let spot = spot_of(&block.at);
        let there = added.filter(|added| spot_of(&added.at) == spot);
        let there = there.or(network.state.blocks.at(spot).map(|placed| &placed.block));
        let found = match (there, network.state.frames.get(&spot)) {
            (None, _) => Found::Nothing,
            (Some(block), _) if block.kind != wanted => Found::Wrong(block.kind),
            (_, Some(&gate)) if Some(gate) != own => Found::PartOf(gate),
            _ => return None,
        };
        Some(Flaw { right, up, wanted, found })
    });
    // Wrong blocks come first, since the builder can see the gaps.
    let mut flaws: Vec<_> = flaws.collect();
    flaws.sort_by_key(|flaw| matches!(flaw.found, Found::Nothing));
    flaws
}
