//! Placing, breaking and dressing blocks, and who may.

use records::gates::Asker;
use server::gates::{GateRecord, Key, Record};
use types::{
    Position,
    gate::{Address, Block, BlockKind, Facing, GateOutcome, Site},
};

use crate::{
    addresses::name_for,
    assembly::{assemble, best_frame_for, disassemble, site_of},
    dialling::dhd_screen,
    grid::{Placed, snap, spot_of},
    names::find,
    network::{Network, Outcome, check_owner},
};

/// How far from a block its builder may stand. Admins may be anywhere.
const BUILDING_REACH: f32 = 16.0;

pub(crate) fn place(network: &mut Network, asker: &Asker, block: Block) -> Outcome {
    let at = snap(&block.at)?;
    let at = Position::new(at.cell, at.point, Facing::nearest(at.heading()).heading());
    let block = Block { at, ..block };
    check_reach(asker, &at)?;
    check_room(network, asker, &[block])?;

    let frame = (block.kind != BlockKind::Dhd).then(|| best_frame_for(network, &block)).flatten();
    let completed = frame.as_ref().filter(|(_, flaws)| flaws.is_empty());
    let completed =
        completed.map(|&(site, _)| name_for(network, &site).map(|naming| (site, naming)));
    let completed = completed.transpose()?;
    lay(network, asker, block);

    if let Some((site, naming)) = completed {
        let address = naming.address;
        assemble(network, site, naming);
        return Ok(GateOutcome::Gate(address));
    }
    Ok(GateOutcome::Done(match (frame, block.kind) {
        (Some((_, flaws)), _) => format!("{} to go: {}.", flaws.len(), flaws[0]),
        (None, BlockKind::Dhd) => match network.linked_gate(spot_of(&at)) {
            Some(gate) => format!("This DHD dials from gate {gate}."),
            None => "This DHD has no gate near it yet.".to_owned(),
        },
        (None, kind) => {
            format!("That {kind} is part of no frame. A gate starts from its base.")
        }
    }))
}

/// Places whatever a gate and its DHD still lack there, all or nothing.
pub(crate) fn build(
    network: &mut Network,
    asker: &Asker,
    origin: &Position,
    facing: Facing,
) -> Result<Address, String> {
    let site = Site::new(snap(origin)?, facing);
    let dhd = site.dhd();
    let mut lacking = Vec::new();
    for block in site.blocks().chain([dhd]) {
        let spot = spot_of(&snap(&block.at)?);
        if let Some(gate) = network.state.frames.get(&spot) {
            return Err(format!("Gate {gate} is in the way."));
        }
        let is_as_wanted = |there: &Block| {
            there.kind == block.kind && (block.kind != BlockKind::Base || site_of(there) == site)
        };
        if !network.state.blocks.at(spot).is_some_and(|there| is_as_wanted(&there.block)) {
            lacking.push(block);
        }
    }
    check_room(network, asker, &lacking)?;
    let naming = name_for(network, &site)?;
    let address = naming.address;

    lacking.into_iter().for_each(|block| lay(network, asker, block));
    assemble(network, site, naming);
    network.put(Record::Link { dhd: spot_of(&dhd.at), gate: address });
    Ok(address)
}

pub(crate) fn break_block(network: &mut Network, asker: &Asker, at: &Position) -> Outcome {
    let Placed { spot, block, owner } = block_in_reach(network, asker, at)?.clone();
    let gate = network.state.frames.get(&spot).copied();
    check_owner(asker, gate.map_or(&owner, |gate| &network.state.gates[&gate].owner), "break")?;

    if let Some(gate) = gate {
        disassemble(network, gate);
    }
    if network.state.links.contains_key(&spot) {
        network.delete(Key::Link(spot));
    }
    network.delete(Key::Block(spot));
    Ok(GateOutcome::Done(match gate {
        Some(gate) => format!("Gate {gate} comes apart."),
        None => format!("The {} is broken.", block.kind),
    }))
}

pub(crate) fn demolish(network: &mut Network, asker: &Asker, gate: &str) -> Outcome {
    let base = find(network, asker, gate)?.site.base_centre();
    break_block(network, asker, &base)
}

pub(crate) fn use_block(network: &Network, asker: &Asker, at: &Position) -> Outcome {
    let Placed { spot, block, .. } = block_in_reach(network, asker, at)?;
    if block.kind == BlockKind::Dhd {
        return Ok(GateOutcome::Dhd(dhd_screen(network, asker, *spot, block)));
    }
    if let Some(&gate) = network.state.frames.get(spot) {
        return Ok(GateOutcome::Gate(gate));
    }
    let flaw = best_frame_for(network, block).and_then(|(_, flaws)| flaws.into_iter().next());
    Err(flaw.map_or("That is part of no gate.".to_owned(), |flaw| {
        format!("This gate is unfinished: {flaw}.")
    }))
}

pub(crate) fn camouflage(
    network: &mut Network,
    asker: &Asker,
    at: &Position,
    material: Option<String>,
) -> Outcome {
    let Placed { spot, .. } = block_in_reach(network, asker, at)?;
    let gate = network.state.frames.get(spot).map(|gate| &network.state.gates[gate]);
    let gate = gate.filter(|gate| gate.base.z == spot.z);
    let gate = gate.ok_or("Only the bottom row of an assembled gate takes a material.")?;
    check_owner(asker, &gate.owner, "dress")?;

    let materials = &network.content.gate_art.materials;
    if let Some(unknown) = material.as_ref().filter(|name| !materials.contains_key(*name)) {
        let known = materials.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
        return Err(format!(
            "\"{unknown:.40}\" is not one of this world's solid materials: {known}."
        ));
    }
    let done =
        format!("The bottom row now looks like {}.", material.as_deref().unwrap_or("itself"));
    network.put(Record::Gate(GateRecord { camouflage: material, ..gate.clone() }));
    Ok(GateOutcome::Done(done))
}

fn lay(network: &mut Network, asker: &Asker, Block { kind, at }: Block) {
    network.put(Record::Block { spot: spot_of(&at), kind, at, owner: asker.account.clone() });
}

fn block_in_reach<'a>(
    network: &'a Network,
    asker: &Asker,
    at: &Position,
) -> Result<&'a Placed, String> {
    let placed =
        network.state.blocks.containing(spot_of(&snap(at)?)).ok_or("There is no block there.")?;
    check_reach(asker, &placed.block.at).map(|()| placed)
}

fn check_room(network: &Network, asker: &Asker, blocks: &[Block]) -> Result<(), String> {
    if let Some(placed) =
        blocks.iter().find_map(|it| network.state.blocks.in_the_way(spot_of(&it.at)))
    {
        return Err(format!("A {} is in the way.", placed.block.kind));
    }
    let most = network.settings.max_blocks_per_account;
    let owned = network.state.blocks_owned.get(&asker.account).copied().unwrap_or(0);
    if owned + blocks.len() > most && *asker != Asker::host() {
        return Err(format!(
            "An account may place {most} blocks, and yours has {owned}. Break some first."
        ));
    }
    Ok(())
}

fn check_reach(asker: &Asker, at: &Position) -> Result<(), String> {
    let is_near = asker.position.is_some_and(|here| here.distance_to(at) <= BUILDING_REACH);
    if is_near || asker.is_admin { Ok(()) } else { Err("That is too far away.".to_owned()) }
}
