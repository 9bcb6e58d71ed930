//! What can be seen of an actor from outside: its counters, and the messages it handles.

use std::{
    collections::BTreeMap,
    fmt,
    sync::{
        OnceLock,
        atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    },
    time::Duration,
};

use parking_lot::{Condvar, Mutex};
use types::{MailboxReport, Moment};

use crate::{Hop, message::text_of};

/// A handled message, as a watcher sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    pub hop: Hop,
    /// How many messages its handling sent.
    pub sent: u32,
    /// The start of the message's `Debug` form.
    pub text: String,
}

pub(crate) type Watcher = Box<dyn Fn(&Delivery) + Send>;

const STUCK_AFTER: Duration = Duration::from_secs(3);

/// More than any program has actors.
const MAX_SENDERS: usize = 24;

#[derive(Default)]
pub(crate) struct Metrics {
    pub(crate) name: &'static str,
    pub(crate) paused: AtomicBool,
    thread: OnceLock<&'static str>,
    high_water: AtomicUsize,
    refused: AtomicU64,
    dropped: AtomicU64,
    superseded: AtomicU64,

    restarts: Tally,
    busy_nanos: Tally,
    /// Nanoseconds into the run, plus one; zero while idle.
    busy_since: AtomicU64,
    waiting: Histogram,
    handling: Histogram,
    senders: [(OnceLock<&'static str>, Tally); MAX_SENDERS],

    has_stopped: Mutex<bool>,
    stopped: Condvar,
    watched: AtomicBool,
    watchers: Mutex<BTreeMap<&'static str, Watcher>>,
}

impl Metrics {
    pub(crate) fn new(name: &'static str) -> Self {
        Self { name, ..Self::default() }
    }

    pub(crate) fn set_thread(&self, thread: &'static str) {
        self.thread.get_or_init(|| thread);
    }

    #[inline]
    pub(crate) fn note_depth(&self, depth: usize) {
        if depth > self.high_water.load(Relaxed) {
            self.high_water.fetch_max(depth, Relaxed);
        }
    }

    pub(crate) fn count_refusal(&self) {
        self.refused.fetch_add(1, Relaxed);
    }

    pub(crate) fn count_drop(&self) {
        self.dropped.fetch_add(1, Relaxed);
    }

    pub(crate) fn count_superseded(&self) {
        self.superseded.fetch_add(1, Relaxed);
    }

    pub(crate) fn count_restart(&self) {
        self.restarts.add(1);
    }

    #[inline]
    pub(crate) fn set_busy_since(&self, since: Option<Moment>) {
        self.busy_since.store(since.map_or(0, |since| nanos(since) + 1), Relaxed);
    }

    pub(crate) fn sender_slot(&self, from: &'static str) -> usize {
        self.senders
            .iter()
            .position(|(name, _)| *name.get_or_init(|| from) == from)
            .unwrap_or(MAX_SENDERS)
    }

    #[inline]
    pub(crate) fn count_handled(&self, sender_slot: usize, hop: &Hop) {
        self.busy_nanos.add(hop.took_nanos.into());
        self.handling.add(hop.took_nanos / 1000);
        self.waiting.add(hop.waited_micros);
        self.senders.get(sender_slot).into_iter().for_each(|(_, count)| count.add(1));
    }

    pub(crate) fn report(&self, depth: usize, capacity: usize, now: Moment) -> MailboxReport {
        self.note_depth(depth);
        let busy_since = self.busy_since.load(Relaxed).checked_sub(1).map(Duration::from_nanos);
        let senders =
            self.senders.iter().filter_map(|(name, count)| Some((*name.get()?, count.get())));
        MailboxReport {
            name: self.name,
            thread: self.thread.get().copied().unwrap_or_default(),
            depth,
            capacity,
            high_water: self.high_water.load(Relaxed),
            handled: self.handling.total(),
            refused: self.refused.load(Relaxed),
            dropped: self.dropped.load(Relaxed),
            superseded: self.superseded.load(Relaxed),
            restarts: self.restarts.get(),
            wait_p99_us: self.waiting.p99_micros(),
            handle_p99_us: self.handling.p99_micros(),
            busy_us: self.busy_nanos.get() / 1000,
            paused: self.paused.load(Relaxed),
            stuck: busy_since.is_some_and(|since| now.since_start() > since + STUCK_AFTER),
            senders: senders.collect(),
        }
    }

    pub(crate) fn announce_stop(&self) {
        *self.has_stopped.lock() = true;
        self.stopped.notify_all();
    }

    /// Returns whether the actor stopped in time.
    pub(crate) fn wait_for_stop(&self, patience: Duration) -> bool {
        let mut has_stopped = self.has_stopped.lock();
        self.stopped.wait_while_for(&mut has_stopped, |has_stopped| !*has_stopped, patience);
        *has_stopped
    }

    pub(crate) fn set_watcher(&self, purpose: &'static str, watcher: Option<Watcher>) {
        let mut watchers = self.watchers.lock();
        match watcher {
            Some(watcher) => watchers.insert(purpose, watcher),
            None => watchers.remove(purpose),
        };
        self.watched.store(!watchers.is_empty(), Relaxed);
    }

    /// Formats the message only if somebody is watching, and only as far as they will read.
    pub(crate) fn describe(&self, message: &impl fmt::Debug) -> Option<String> {
        self.watched.load(Relaxed).then(|| text_of(message))
    }

    pub(crate) fn show_watchers(&self, delivery: &Delivery) {
        self.watchers.lock().values().for_each(|watcher| watcher(delivery));
    }
}

#[inline]
pub(crate) fn nanos(moment: Moment) -> u64 {
    moment.since_start().as_nanos() as u64
}

/// A count that only the actor's own thread adds to, which saves a locked instruction.
#[derive(Default)]
struct Tally(AtomicU64);

impl Tally {
    #[inline]
    fn add(&self, more: u64) {
        self.0.store(self.get().wrapping_add(more), Relaxed);
    }

    #[inline]
    fn get(&self) -> u64 {
        self.0.load(Relaxed)
    }
}

/// Bucket `n` counts times below 2ⁿ microseconds.
#[derive(Default)]
struct Histogram([Tally; 32]);

impl Histogram {
    #[inline]
    fn add(&self, micros: u32) {
        let bits = u32::BITS - micros.leading_zeros();
        self.0[bits.min(31) as usize].add(1);
    }

    fn total(&self) -> u64 {
        self.0.iter().map(Tally::get).sum()
    }

    /// The top of the bucket that holds the 99th percentile.
    fn p99_micros(&self) -> u64 {
        let (total, mut seen) = (self.total(), 0);
        let bucket = self.0.iter().position(|count| {
            seen += count.get();
            seen * 100 >= total * 99
        });
        (1 << bucket.unwrap_or(0)) - 1
    }
}
