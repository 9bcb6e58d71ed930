//! The landblocks that the host collides things with. Players do their own colliding, so it loads
//! only those where a creature moves, and those that a gate connection holds a ticket for.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use mail::host::Message;
use runtime::Context;
use types::{LandblockId, Moment};
use world::{Assets, Detail, Landblock, Resident};

use crate::survey;

const KEPT_UNUSED: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(crate) struct Ground {
    pub(crate) resident: Resident,
    last_used: BTreeMap<LandblockId, Moment>,
    unstarted: BTreeSet<LandblockId>,
}

impl Ground {
    /// Keeps a landblock loaded for a while longer, or has it loaded.
    pub(crate) fn want(&mut self, id: LandblockId, now: Moment) {
        if self.last_used.insert(id, now).is_none() {
            self.unstarted.insert(id);
        }
    }

    pub(crate) fn start_loads(&mut self, assets: &Arc<Assets>, ctx: &mut Context<Message>) {
        while let Some(id) = self.unstarted.pop_first() {
            let assets = Arc::clone(assets);
            ctx.spawn(move || Message::Loaded(id, survey::load(&assets, id, Detail::Full)));
        }
    }

    pub(crate) fn loaded(&mut self, id: LandblockId, landblock: Option<Arc<Landblock>>) {
        match landblock {
            _ if !self.last_used.contains_key(&id) => {}
            Some(landblock) => self.resident.insert(landblock),
            None => self.resident.mark_absent(id),
        }
    }

    pub(crate) fn unload_unused(&mut self, now: Moment, is_held: impl Fn(LandblockId) -> bool) {
        let is_unused =
            |id: &LandblockId, used: &mut Moment| now - *used > KEPT_UNUSED && !is_held(*id);
        for (id, _) in self.last_used.extract_if(.., is_unused) {
            self.resident.remove(id);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.last_used.is_empty()
    }
}
