//! Keeps each waygate client told of the gates and loose blocks around it, by sending changes.

use std::collections::BTreeSet;

use types::{
    DataId, LandblockId, ObjectId,
    gate::{GateNews, Nearby},
};
use wire::ServerMessage;

use crate::game::Game;

/// A client is told of this many loose blocks, the nearest, for its build mode.
const MAX_NEARBY_BLOCKS: usize = 256;
/// Any more follow as the client's link has room.
const MAX_GATES_IN_A_MESSAGE: usize = 64;

#[derive(Default)]
pub(super) struct Told {
    /// What the client has, once it has been told anything.
    nearby: Option<Nearby>,
    /// The landblocks whose gates it is told of.
    pub(super) area: BTreeSet<LandblockId>,
    is_stale: bool,
}

impl Game {
    /// Shows a player what is in sight; a waygate client also gets the far side of each gate near.
    pub(crate) fn look_around(&mut self, id: ObjectId) {
        if !self.objects.is_waygate(id) {
            return self.objects.set_far_sides(id, Vec::new());
        }
        let here = self.objects[id].position.cell;
        let gates = self.gates.gates_in(here.landblock().around(1));
        let far_sides: Vec<_> = gates.filter_map(|it| Some(it.destination?.origin.cell)).collect();
        let told = self.gates.told.entry(id).or_default();
        told.area =
            far_sides.iter().chain([&here]).flat_map(|it| it.landblock().around(1)).collect();
        told.is_stale = true;
        self.objects.set_far_sides(id, far_sides);
        self.tell_nearby(id);
    }

    /// Which blocks are nearest matters only to a player who could not be told of them all.
    pub(crate) fn refresh_nearest_blocks(&mut self, id: ObjectId) {
        if let Some(Told { nearby: Some(nearby), is_stale, .. }) = self.gates.told.get_mut(&id) {
            *is_stale |= nearby.blocks.len() == MAX_NEARBY_BLOCKS;
            self.tell_nearby(id);
        }
    }

    /// Brings a client up to date, as far as its link has room.
    pub(crate) fn tell_nearby(&mut self, id: ObjectId) {
        let may_tell = |told: &&Told| {
            told.is_stale && self.objects.has_room(id) && self.objects.may_review(id)
        };
        let Some(told) = self.gates.told.get(&id).filter(may_tell) else { return };
        let here = self.objects[id].position;
        let mut gates: Vec<_> = self.gates.gates_in(told.area.iter().copied()).cloned().collect();
        let mut blocks: Vec<_> = self.gates.blocks_around(here.landblock()).collect();
        self.objects.charge_review(id, gates.len() + blocks.len());
        // Distances are never negative, so their bits are in order.
        gates.sort_by_cached_key(|gate| gate.site.origin.distance_to(&here).to_bits());
        if blocks.len() > MAX_NEARBY_BLOCKS {
            blocks.sort_by_cached_key(|block| block.at.distance_to(&here).to_bits());
            blocks.truncate(MAX_NEARBY_BLOCKS);
        }

        let has_no_models = self.content.gate_art.frame.setup == DataId::NONE;
        let told = self.gates.told.entry(id).or_default();
        let is_first = told.nearby.is_none();
        let nearby = told.nearby.get_or_insert(Nearby { has_no_models, ..Nearby::default() });
        let mut change = nearby.change_to(&gates, &blocks);
        told.is_stale = change.gates.len() > MAX_GATES_IN_A_MESSAGE;
        change.gates.truncate(MAX_GATES_IN_A_MESSAGE);
        nearby.apply(&change);
        let news = match is_first {
            true => GateNews::Nearby(nearby.clone()),
            false if change == Default::default() => return,
            false => GateNews::NearbyChanged(change),
        };
        self.objects.send(id, &ServerMessage::Gate(news));
    }
}
