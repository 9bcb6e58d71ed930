//! The landblocks that the host collides things with. Players do their own colliding, so it loads
//! only those where a creature moves, and those that a gate connection holds a ticket for.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use types::{LandblockId, Moment};
use world::{Landblock, Resident};

const KEPT_UNUSED: Duration = Duration::from_secs(60);
/// A landblock that did not load may only have met a failing disk.
const RELOAD_AFTER: Duration = Duration::from_secs(30);

#[derive(Default)]
pub(crate) struct Ground {
    pub(crate) resident: Resident,
    last_used: BTreeMap<LandblockId, Moment>,
    unstarted: BTreeSet<LandblockId>,
    missing_since: BTreeMap<LandblockId, Moment>,
}

impl Ground {
    /// Keeps a landblock loaded for a while longer, or has it loaded.
    pub(crate) fn want(&mut self, id: LandblockId, now: Moment) {
        let is_due_again = self.missing_since.get(&id).is_some_and(|&at| now - at >= RELOAD_AFTER);
        if self.last_used.insert(id, now).is_none() || is_due_again {
            self.missing_since.remove(&id);
            self.unstarted.insert(id);
        }
    }

    /// Until each has come, the old one stands.
    pub(crate) fn load_again(&mut self) {
        self.unstarted.extend(self.last_used.keys());
    }

    /// The landblocks whose loading must now begin.
    pub(crate) fn take_unstarted(&mut self) -> BTreeSet<LandblockId> {
        std::mem::take(&mut self.unstarted)
    }

    pub(crate) fn loaded(&mut self, id: LandblockId, landblock: Option<Arc<Landblock>>) {
        let Some(&used) = self.last_used.get(&id) else { return };
        match landblock {
            Some(landblock) => self.resident.insert(landblock),
            None => {
                self.resident.remove(id);
                self.missing_since.insert(id, used);
            }
        }
    }

    pub(crate) fn unload_unused(&mut self, now: Moment, is_held: impl Fn(LandblockId) -> bool) {
        let is_unused =
            |id: &LandblockId, used: &mut Moment| now - *used > KEPT_UNUSED && !is_held(*id);
        for (id, _) in self.last_used.extract_if(.., is_unused) {
            self.resident.remove(id);
            self.missing_since.remove(&id);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.last_used.is_empty()
    }
}
