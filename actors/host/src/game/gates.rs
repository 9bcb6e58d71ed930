//! The host's side of the gate network. The gate actor decides everything; the host shows its
//! picture as ordinary objects, passes questions to it, and moves whom it says has crossed.

mod crossing;
mod nearby;
mod questions;
mod show;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use server::gates::{Picture, Spot};
use types::{
    LandblockId, ObjectId, Position,
    gate::{Address, Block, GateView},
};

use self::{crossing::Attempt, nearby::Told, questions::Question, show::ShownGate};
use crate::allowance::Allowances;

#[derive(Default)]
pub(super) struct GateShow {
    gates: BTreeMap<LandblockId, BTreeMap<Address, ShownGate>>,
    blocks: BTreeMap<LandblockId, BTreeMap<Spot, (Block, ObjectId)>>,
    /// What `gates` and `blocks` show.
    picture: Option<Arc<Picture>>,
    tickets: BTreeSet<LandblockId>,
    /// For each waygate client.
    told: BTreeMap<ObjectId, Told>,
    /// What each player who is pressing against a gate has been told.
    refused: BTreeMap<ObjectId, Attempt>,
    questions: BTreeMap<u64, Question>,
    questions_asked: u64,
    changes_asked: Allowances,
}

impl GateShow {
    pub(super) fn has_ticket(&self, landblock: LandblockId) -> bool {
        self.tickets.contains(&landblock)
    }

    pub(super) fn forget_player(&mut self, player: ObjectId) {
        self.told.remove(&player);
        self.refused.remove(&player);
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
