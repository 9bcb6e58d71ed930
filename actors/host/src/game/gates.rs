//! The host's side of the gate network. The gate actor decides everything; the host shows its
//! picture as ordinary objects, passes questions to it, and moves whom it says has crossed.

mod crossing;
mod questions;
mod show;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use mail::gates::{Picture, Spot};
use types::{
    DataId, LandblockId, ObjectId, Position,
    gate::{Address, Block, GateNews, GateView, Nearby},
};
use wire::ServerMessage;

use self::{questions::Question, show::ShownGate};
use super::Game;

/// A waygate client is told of this many loose blocks, the nearest, for its build mode.
const MOST_NEARBY_BLOCKS: usize = 256;

#[derive(Default)]
pub(super) struct GateShow {
    gates: BTreeMap<LandblockId, BTreeMap<Address, ShownGate>>,
    blocks: BTreeMap<LandblockId, BTreeMap<Spot, (Block, ObjectId)>>,
    /// What `gates` and `blocks` show.
    picture: Option<Arc<Picture>>,
    tickets: BTreeSet<LandblockId>,
    /// What each waygate client was last told.
    told: BTreeMap<ObjectId, Nearby>,
    questions: BTreeMap<u64, Question>,
    questions_asked: u64,
}

impl GateShow {
    pub(super) fn has_ticket(&self, landblock: LandblockId) -> bool {
        self.tickets.contains(&landblock)
    }

    pub(super) fn forget_player(&mut self, player: ObjectId) {
        self.told.remove(&player);
        self.questions.retain(|_, question| question.player != player);
    }

    /// The centres of the blocks within `range` that stand in a body's way.
    pub(super) fn solid_blocks_near(
        &self,
        centre: &Position,
        range: f32,
    ) -> impl Iterator<Item = Position> {
        let around = centre.landblock().around(1);
        let frames = self.gates_in(around).flat_map(|gate| {
            // An assembled gate can be walked into over its bottom row.
            let floor = gate.site.origin.point.z;
            gate.site.blocks().filter(move |block| block.at.point.z > floor)
        });
        let blocks = frames.chain(self.blocks_around(centre.landblock())).map(|block| block.at);
        blocks.filter(move |at| at.distance_to(centre) <= range)
    }

    /// The centre of the base block of the nearest gate.
    pub(super) fn nearest_base(&self, to: &Position) -> Option<Position> {
        let bases = self.gates_in(to.landblock().around(1)).map(|gate| gate.site.base_centre());
        bases.min_by(|a, b| a.distance_to(to).total_cmp(&b.distance_to(to)))
    }

    fn gates_in(
        &self,
        landblocks: impl Iterator<Item = LandblockId>,
    ) -> impl Iterator<Item = &GateView> {
        landblocks
            .filter_map(|id| self.gates.get(&id))
            .flat_map(BTreeMap::values)
            .map(|shown| &shown.view)
    }

    fn blocks_around(&self, landblock: LandblockId) -> impl Iterator<Item = Block> {
        let near = landblock.around(1).filter_map(|id| self.blocks.get(&id));
        near.flat_map(BTreeMap::values).map(|&(block, _)| block)
    }
}

impl Game {
    /// Shows a player its landblock and the neighbours; a waygate client also gets the far side of
    /// each gate there.
    pub(super) fn look_around(&mut self, id: ObjectId) {
        let here = self.objects[id].position.landblock();
        let mut view: BTreeSet<_> = here.around(1).collect();
        if self.objects.is_waygate(id) {
            let far_sides = self.gates.gates_in(here.around(1)).filter_map(|gate| gate.destination);
            view.extend(far_sides.flat_map(|site| site.origin.landblock().around(1)));
        }
        self.objects.set_view(id, view);
        self.tell_nearby(id);
    }

    /// Which blocks are nearest matters only to a player who could not be told of them all.
    pub(super) fn refresh_nearest_blocks(&mut self, id: ObjectId) {
        if self.gates.told.get(&id).is_some_and(|told| told.blocks.len() == MOST_NEARBY_BLOCKS) {
            self.tell_nearby(id);
        }
    }

    fn tell_nearby(&mut self, id: ObjectId) {
        if !self.objects.is_waygate(id) {
            return;
        }
        let here = self.objects[id].position;
        let mut blocks: Vec<_> = self.gates.blocks_around(here.landblock()).collect();
        if blocks.len() > MOST_NEARBY_BLOCKS {
            blocks.sort_by(|a, b| a.at.distance_to(&here).total_cmp(&b.at.distance_to(&here)));
            blocks.truncate(MOST_NEARBY_BLOCKS);
        }
        let nearby = Nearby {
            gates: self.gates.gates_in(self.objects.view_of(id)).cloned().collect(),
            blocks,
            has_no_models: self.content.gate_art.frame.setup == DataId::NONE,
        };
        let told = self.gates.told.entry(id).or_default();
        if *told != nearby {
            told.clone_from(&nearby);
            self.objects.send(id, &ServerMessage::Gate(GateNews::Nearby(nearby)));
        }
    }
}
