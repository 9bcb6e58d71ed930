//! Placing, breaking and dressing blocks, and who may.

use std::sync::Arc;

use records::gates::Asker;
use server::gates::{GateRecord, Key, Record};
use types::{
    Position,
    gate::{Address, Block, BlockKind, BookEntry, Facing, GateOutcome, Site},
};

use crate::{
    assembly::site_of,
    grid::{Placed, snap, spot_of},
    network::{Network, Outcome},
};

/// How far from a block its builder may stand. Admins may be anywhere.
const BUILDING_REACH: f32 = 16.0;

impl Network {
    pub(crate) fn place(&mut self, asker: &Asker, block: Block) -> Outcome {
        let at = snap(&block.at)?;
        let at = Position::new(at.cell, at.point, Facing::nearest(at.heading()).heading());
        let block = Block { at, ..block };
        check_reach(asker, &at)?;
        self.check_room(asker, &[block])?;

        let frame = (block.kind != BlockKind::Dhd).then(|| self.best_frame_for(&block)).flatten();
        let completed = frame.as_ref().filter(|(_, flaws)| flaws.is_empty());
        let completed =
            completed.map(|&(site, _)| self.name_for(&site).map(|naming| (site, naming)));
        let completed = completed.transpose()?;
        self.lay(asker, block);

        if let Some((site, naming)) = completed {
            let address = naming.address;
            self.assemble(site, naming);
            return Ok(GateOutcome::Gate(address));
        }
        Ok(GateOutcome::Done(match (frame, block.kind) {
            (Some((_, flaws)), _) => format!("{} to go: {}.", flaws.len(), flaws[0]),
            (None, BlockKind::Dhd) => match self.linked_gate(spot_of(&at)) {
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
        &mut self,
        asker: &Asker,
        origin: &Position,
        facing: Facing,
    ) -> Result<Address, String> {
        let site = Site::new(snap(origin)?, facing);
        let dhd = site.dhd();
        let mut lacking = Vec::new();
        for block in site.blocks().chain([dhd]) {
            let spot = spot_of(&snap(&block.at)?);
            if let Some(gate) = self.state.frames.get(&spot) {
                return Err(format!("Gate {gate} is in the way."));
            }
            let is_as_wanted = |there: &Block| {
                there.kind == block.kind
                    && (block.kind != BlockKind::Base || site_of(there) == site)
            };
            if !self.state.blocks.at(spot).is_some_and(|there| is_as_wanted(&there.block)) {
                lacking.push(block);
            }
        }
        self.check_room(asker, &lacking)?;
        let naming = self.name_for(&site)?;
        let address = naming.address;

        lacking.into_iter().for_each(|block| self.lay(asker, block));
        self.assemble(site, naming);
        self.put(Record::Link { dhd: spot_of(&dhd.at), gate: address });
        Ok(address)
    }

    pub(crate) fn break_block(&mut self, asker: &Asker, at: &Position) -> Outcome {
        let Placed { spot, block, owner } = self.block_in_reach(asker, at)?.clone();
        let gate = self.state.frames.get(&spot).copied();
        check_owner(asker, gate.map_or(&owner, |gate| &self.state.gates[&gate].owner), "break")?;

        if let Some(gate) = gate {
            self.disassemble(gate);
        }
        if self.state.links.contains_key(&spot) {
            self.delete(Key::Link(spot));
        }
        self.delete(Key::Block(spot));
        Ok(GateOutcome::Done(match gate {
            Some(gate) => format!("Gate {gate} comes apart."),
            None => format!("The {} is broken.", block.kind),
        }))
    }

    pub(crate) fn demolish(&mut self, asker: &Asker, gate: &str) -> Outcome {
        let base = self.find(gate)?.site.base_centre();
        self.break_block(asker, &base)
    }

    pub(crate) fn use_block(&self, asker: &Asker, at: &Position) -> Outcome {
        let Placed { spot, block, .. } = self.block_in_reach(asker, at)?;
        if block.kind == BlockKind::Dhd {
            return Ok(GateOutcome::Dhd(self.dhd_screen(*spot, block)));
        }
        if let Some(&gate) = self.state.frames.get(spot) {
            return Ok(GateOutcome::Gate(gate));
        }
        let flaw = self.best_frame_for(block).and_then(|(_, flaws)| flaws.into_iter().next());
        Err(flaw.map_or("That is part of no gate.".to_owned(), |flaw| {
            format!("This gate is unfinished: {flaw}.")
        }))
    }

    pub(crate) fn camouflage(
        &mut self,
        asker: &Asker,
        at: &Position,
        material: Option<String>,
    ) -> Outcome {
        let Placed { spot, .. } = self.block_in_reach(asker, at)?;
        let gate = self.state.frames.get(spot).map(|gate| &self.state.gates[gate]);
        let gate = gate.filter(|gate| gate.base.z == spot.z);
        let gate = gate.ok_or("Only the bottom row of an assembled gate takes a material.")?;
        check_owner(asker, &gate.owner, "dress")?;

        let materials = &self.content.gate_art.materials;
        if let Some(unknown) = material.as_ref().filter(|name| !materials.contains_key(*name)) {
            let known = materials.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            return Err(format!(
                "\"{unknown:.40}\" is not one of this world's solid materials: {known}."
            ));
        }
        let done =
            format!("The bottom row now looks like {}.", material.as_deref().unwrap_or("itself"));
        self.put(Record::Gate(GateRecord { camouflage: material, ..gate.clone() }));
        Ok(GateOutcome::Done(done))
    }

    pub(crate) fn set_iris(&mut self, asker: &Asker, gate: &str, shut: bool) -> Outcome {
        let gate = self.find(gate)?.clone();
        check_owner(asker, &gate.owner, "work")?;
        let done =
            format!("The iris of {} is {}.", gate.address, if shut { "shut" } else { "open" });
        self.put(Record::Gate(GateRecord { iris_shut: shut, ..gate }));
        Ok(GateOutcome::Done(done))
    }

    /// Each one's address book lists the others.
    pub(crate) fn build_the_worlds_gates(&mut self) {
        let content = Arc::clone(&self.content);
        let built = content.gates.iter().filter_map(|gate| {
            let address = self.build(&Asker::host(), &gate.position, Facing::nearest(gate.facing));
            let address = address
                .inspect_err(|why| tracing::warn!("gate {:?} is left out: {why}", gate.name));
            Some(BookEntry { address: address.ok()?, name: gate.name.clone() })
        });
        let built: Vec<_> = built.collect();
        for gate in &built {
            built.iter().for_each(|entry| self.remember(gate.address, entry.clone()));
        }
    }

    fn lay(&mut self, asker: &Asker, Block { kind, at }: Block) {
        self.put(Record::Block { spot: spot_of(&at), kind, at, owner: asker.account.clone() });
    }

    fn block_in_reach(&self, asker: &Asker, at: &Position) -> Result<&Placed, String> {
        let placed =
            self.state.blocks.containing(spot_of(&snap(at)?)).ok_or("There is no block there.")?;
        check_reach(asker, &placed.block.at).map(|()| placed)
    }

    fn check_room(&self, asker: &Asker, blocks: &[Block]) -> Result<(), String> {
        if let Some(placed) =
            blocks.iter().find_map(|it| self.state.blocks.in_the_way(spot_of(&it.at)))
        {
            return Err(format!("A {} is in the way.", placed.block.kind));
        }
        let most = self.settings.max_blocks_per_account;
        let owned = self.state.blocks_owned.get(&asker.account).copied().unwrap_or(0);
        if owned + blocks.len() > most && *asker != Asker::host() {
            return Err(format!(
                "An account may place {most} blocks, and yours has {owned}. Break some first."
            ));
        }
        Ok(())
    }
}

fn check_reach(asker: &Asker, at: &Position) -> Result<(), String> {
    let is_near = asker.position.is_some_and(|here| here.distance_to(at) <= BUILDING_REACH);
    if is_near || asker.is_admin { Ok(()) } else { Err("That is too far away.".to_owned()) }
}

pub(crate) fn check_owner(asker: &Asker, owner: &str, verb: &str) -> Result<(), String> {
    if asker.is_admin || asker.account == owner {
        return Ok(());
    }
    Err(format!("Only its builder or an admin may {verb} that."))
}
