//! The latest messages that a process has handled, each with the one that caused it.

use std::{
    collections::{BTreeSet, VecDeque},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use parking_lot::Mutex;
use types::Moment;

use crate::ActorId;

/// 0.8 MB, and about 40 s of play in a window.
const CAPACITY: usize = 16_384;

/// Names one handling of one message. The default names none, and is the cause of what comes from a
/// socket, a file or a person.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct HopId(pub u64);

impl HopId {
    /// The start of a range for one actor alone, so that numbering takes no shared counter.
    pub(crate) fn new_range() -> Self {
        static RANGES: AtomicU64 = AtomicU64::new(1);
        Self(RANGES.fetch_add(1, Relaxed) << 40)
    }
}

/// Who sends which variant of message to whom.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Route {
    pub from: &'static str,
    pub to: &'static str,
    pub kind: Box<str>,
}

impl Route {
    /// Each is kept for good, since the code has only so many.
    pub(crate) fn interned(self) -> &'static Self {
        static ROUTES: Mutex<BTreeSet<&Route>> = Mutex::new(BTreeSet::new());
        let mut routes = ROUTES.lock();
        routes.get(&self).copied().unwrap_or_else(|| {
            let route = Box::leak(Box::new(self));
            routes.insert(route);
            route
        })
    }
}

/// A message that has been handled.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hop {
    pub id: HopId,
    /// A timer that sets another passes its own cause on, so a run of ticks has one cause.
    pub cause: HopId,
    pub route: &'static Route,
    pub is_timer: bool,
    pub(crate) directory: u32,
    pub(crate) began_nanos: u64,
    pub(crate) waited_micros: u32,
    pub(crate) took_nanos: u32,
}

impl Hop {
    pub fn actor(&self) -> ActorId {
        ActorId { directory: self.directory, name: self.route.to }
    }

    pub fn began(&self) -> Moment {
        Moment::START + Duration::from_nanos(self.began_nanos)
    }

    pub fn waited(&self) -> Duration {
        Duration::from_micros(self.waited_micros.into())
    }

    pub fn took(&self) -> Duration {
        Duration::from_nanos(self.took_nanos.into())
    }
}

#[derive(Default)]
pub(crate) struct History(Mutex<VecDeque<Hop>>);

impl History {
    pub(crate) fn add(&self, hops: &[Hop]) {
        let mut kept = self.0.lock();
        let excess = (kept.len() + hops.len()).saturating_sub(CAPACITY);
        kept.drain(..excess);
        kept.extend(hops);
    }

    /// Oldest first.
    pub(crate) fn hops(&self) -> Vec<Hop> {
        let mut hops = Vec::from(self.0.lock().clone());
        hops.sort_by_key(|hop| hop.began_nanos);
        hops
    }
}
