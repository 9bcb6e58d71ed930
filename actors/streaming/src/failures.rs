//! Landblocks that could not be read, wholly or in part, and when to try each again.
//!
//! A failed read says nothing about what the files hold: a disk or a network share may come back.

use std::{collections::BTreeMap, time::Duration};

use types::{LandblockId, Moment};
use world::Detail;

const FIRST_WAIT: Duration = Duration::from_secs(1);
const MAX_WAIT: Duration = Duration::from_secs(60);

struct Failure {
    detail: Detail,
    wait: Duration,
    due: Moment,
}

#[derive(Default)]
pub(crate) struct Failures(BTreeMap<LandblockId, Failure>);

impl Failures {
    /// Returns how long to wait before the next try, which doubles with each failure.
    pub(crate) fn record(&mut self, id: LandblockId, detail: Detail, now: Moment) -> Duration {
        let wait = self.0.get(&id).map_or(FIRST_WAIT, |last| (last.wait * 2).min(MAX_WAIT));
        self.0.insert(id, Failure { detail, wait, due: now + wait });
        wait
    }

    pub(crate) fn contains(&self, id: LandblockId) -> bool {
        self.0.contains_key(&id)
    }

    pub(crate) fn ids(&self) -> impl Iterator<Item = LandblockId> {
        self.0.keys().copied()
    }

    /// `None` unless the last try was at this detail, and failed.
    pub(crate) fn is_due(&self, id: LandblockId, detail: Detail, now: Moment) -> Option<bool> {
        self.0.get(&id).filter(|last| last.detail == detail).map(|last| last.due <= now)
    }

    /// Resets the retry delay, for a landblock that the player is now waiting on.
    pub(crate) fn retry_now(&mut self, id: LandblockId, now: Moment) {
        if let Some(last) = self.0.get_mut(&id) {
            (last.wait, last.due) = (FIRST_WAIT / 2, now);
        }
    }

    pub(crate) fn forget(&mut self, id: LandblockId) {
        self.0.remove(&id);
    }
}
