//! What gates show, and which landblocks they hold. Both are derived, so neither can drift.

use std::collections::BTreeSet;

use glam::Vec3;
use records::gates::Spot;
use server::gates::GateRecord;
use types::{
    LandblockId,
    gate::{Address, Block, GateListing, GateState, GateView},
};

use crate::{
    crossing::CLEARANCE,
    dialling::MAX_LINK,
    grid,
    network::{Connection, Network},
};

impl Network {
    pub(crate) fn listing(&self) -> GateListing {
        let realms = self.state.realms.iter().map(|(name, &glyph)| (name.clone(), glyph));
        let materials = self.content.gate_art.materials.keys().cloned().collect();
        GateListing {
            gates: self.views(),
            realms: realms.collect(),
            tickets: self.tickets(),
            materials,
        }
    }

    pub(crate) fn views(&self) -> Vec<GateView> {
        self.state
            .gates
            .values()
            .filter(|gate| gate.assembled)
            .map(|gate| self.view(gate))
            .collect()
    }

    pub(crate) fn loose_blocks(&self) -> Vec<(Spot, Block)> {
        let loose = self.state.blocks.iter().filter(|it| !self.state.frames.contains_key(&it.spot));
        loose.map(|placed| (placed.spot, placed.block)).collect()
    }

    pub(crate) fn tickets(&self) -> Vec<(Address, LandblockId)> {
        let held = |it: &Connection| {
            self.landblocks_held(it).into_iter().zip(std::iter::repeat(it.source))
        };
        self.connections().flat_map(held).map(|(landblock, source)| (source, landblock)).collect()
    }

    fn view(&self, gate: &GateRecord) -> GateView {
        let connection = self.state.connections.get(&gate.address);
        let outgoing = connection.filter(|it| it.source == gate.address);
        let state = match connection {
            None => GateState::Idle,
            Some(it) if !self.is_open(it) => GateState::Dialling,
            Some(_) if outgoing.is_some() => GateState::Outgoing,
            Some(_) => GateState::Incoming,
        };
        GateView {
            address: gate.address,
            realm: gate.realm.clone(),
            site: gate.site,
            state,
            chevrons_locked: connection.map_or(0, |it| self.chevrons_locked(it)),
            iris_shut: gate.iris_shut,
            camouflage: gate.camouflage.clone(),
            peer: outgoing.map(|it| it.destination).or(connection.map(|it| it.source)),
            destination: outgoing.map(|it| self.state.gates[&it.destination].site),
        }
    }

    /// Those of both gates, of their DHDs, and of the spot where travellers arrive.
    fn landblocks_held(&self, connection: &Connection) -> BTreeSet<LandblockId> {
        let ends = [connection.source, connection.destination].map(|end| &self.state.gates[&end]);
        let arrival = ends[1].site.at(Vec3::Y * CLEARANCE);
        let reach = MAX_LINK.max(self.settings.dhd_radius);
        let dhds = ends.into_iter().flat_map(|gate| {
            let nearby = grid::near(&self.state.dhds, gate.base, reach).into_iter();
            nearby
                .filter(|&(spot, _)| self.linked_gate(spot) == Some(gate.address))
                .map(|(_, dhd)| dhd.at)
        });
        let places = ends.into_iter().map(|gate| gate.site.origin).chain([arrival]).chain(dhds);
        places.map(|place| place.landblock()).collect()
    }
}
