//! What can be seen of an actor from outside: its counters, and the messages it handles.

use std::{
    collections::BTreeMap,
    fmt::{self, Write},
    sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed},
    time::Duration,
};

use parking_lot::{Condvar, Mutex};
use serde::Serialize;
use types::Moment;

/// One row of the mailbox table.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct MailboxReport {
    pub name: &'static str,
    pub thread: &'static str,
    /// Commands waiting. Snapshots and answers take no place in the queue.
    pub depth: usize,
    pub capacity: usize,
    pub high_water: usize,
    pub handled: u64,
    /// Commands that found the mailbox full. Most of them wait in their sender's outbox.
    pub refused: u64,
    /// Commands that were never delivered.
    pub dropped: u64,
    /// Snapshots replaced by a newer one before they were read.
    pub superseded: u64,
    pub restarts: u64,
    pub wait_p99_us: u64,
    pub handle_p99_us: u64,
    /// Time spent handling messages, in all.
    pub busy_us: u64,
    pub paused: bool,
    /// Whether one message has been in hand for seconds.
    pub stuck: bool,
    /// Messages handled, by who sent them. Timers and answers count as the actor's own.
    pub senders: BTreeMap<&'static str, u64>,
}

/// A handled message, as a watcher sees it.
#[derive(Clone, Debug, PartialEq)]
pub struct Delivery {
    pub from: &'static str,
    pub to: &'static str,
    pub at: Moment,
    pub waited: Duration,
    pub took: Duration,
    /// The start of the message's `Debug` form.
    pub text: String,
}

pub(crate) type Watcher = Box<dyn Fn(&Delivery) + Send>;

const STUCK_AFTER: Duration = Duration::from_secs(3);
const DESCRIPTION_BYTES: usize = 240;

#[derive(Default)]
pub(crate) struct Gauges {
    pub(crate) name: &'static str,
    pub(crate) paused: AtomicBool,
    high_water: AtomicUsize,
    refused: AtomicU64,
    dropped: AtomicU64,
    superseded: AtomicU64,
    /// Microseconds into the run, plus one; zero while idle.
    busy_since: AtomicU64,
    ledger: Mutex<Ledger>,
    stopped: Condvar,
    watched: AtomicBool,
    watchers: Mutex<BTreeMap<&'static str, Watcher>>,
}

/// The counters that only the actor's own thread changes.
#[derive(Default)]
struct Ledger {
    thread: &'static str,
    has_stopped: bool,
    restarts: u64,
    busy: Duration,
    waiting: Histogram,
    handling: Histogram,
    senders: Vec<(&'static str, u64)>,
}

impl Gauges {
    pub(crate) fn new(name: &'static str) -> Self {
        Self { name, ..Self::default() }
    }

    pub(crate) fn set_thread(&self, thread: &'static str) {
        self.ledger.lock().thread = thread;
    }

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
        self.ledger.lock().restarts += 1;
    }

    pub(crate) fn set_busy_since(&self, since: Option<Moment>) {
        self.busy_since.store(since.map_or(0, |since| micros(since.since_start()) + 1), Relaxed);
    }

    pub(crate) fn count_handled(&self, from: &'static str, waited: Duration, took: Duration) {
        let mut ledger = self.ledger.lock();
        ledger.busy += took;
        ledger.waiting.add(waited);
        ledger.handling.add(took);
        match ledger.senders.iter_mut().find(|(sender, _)| *sender == from) {
            Some((_, count)) => *count += 1,
            None => ledger.senders.push((from, 1)),
        }
    }

    pub(crate) fn report(&self, depth: usize, capacity: usize, now: Moment) -> MailboxReport {
        self.note_depth(depth);
        let ledger = self.ledger.lock();
        let busy_since = self.busy_since.load(Relaxed).checked_sub(1).map(Duration::from_micros);
        MailboxReport {
            name: self.name,
            thread: ledger.thread,
            depth,
            capacity,
            high_water: self.high_water.load(Relaxed),
            handled: ledger.senders.iter().map(|(_, count)| count).sum(),
            refused: self.refused.load(Relaxed),
            dropped: self.dropped.load(Relaxed),
            superseded: self.superseded.load(Relaxed),
            restarts: ledger.restarts,
            wait_p99_us: ledger.waiting.p99_micros(),
            handle_p99_us: ledger.handling.p99_micros(),
            busy_us: micros(ledger.busy),
            paused: self.paused.load(Relaxed),
            stuck: busy_since.is_some_and(|since| now.since_start() > since + STUCK_AFTER),
            senders: ledger.senders.iter().copied().collect(),
        }
    }

    pub(crate) fn announce_stop(&self) {
        self.ledger.lock().has_stopped = true;
        self.stopped.notify_all();
    }

    /// Returns whether the actor stopped in time.
    pub(crate) fn wait_for_stop(&self, patience: Duration) -> bool {
        let mut ledger = self.ledger.lock();
        self.stopped.wait_while_for(&mut ledger, |ledger| !ledger.has_stopped, patience);
        ledger.has_stopped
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
        self.watched.load(Relaxed).then(|| {
            let mut text = Clipped(String::new());
            if write!(text, "{message:?}").is_err() {
                text.0.push('…');
            }
            text.0
        })
    }

    pub(crate) fn show_watchers(&self, delivery: &Delivery) {
        self.watchers.lock().values().for_each(|watcher| watcher(delivery));
    }
}

fn micros(duration: Duration) -> u64 {
    duration.as_secs().saturating_mul(1_000_000).saturating_add(duration.subsec_micros().into())
}

/// Fails once full, which ends the formatting of a large snapshot early.
struct Clipped(String);

impl Write for Clipped {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let room = text.floor_char_boundary(DESCRIPTION_BYTES - self.0.len());
        self.0.push_str(&text[..room]);
        if room == text.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

/// Bucket `n` counts times below 2ⁿ microseconds.
#[derive(Default)]
struct Histogram([u64; 32]);

impl Histogram {
    fn add(&mut self, time: Duration) {
        let bits = u64::BITS - micros(time).leading_zeros();
        self.0[bits.min(31) as usize] += 1;
    }

    /// The top of the bucket that holds the 99th percentile.
    fn p99_micros(&self) -> u64 {
        let total: u64 = self.0.iter().sum();
        let mut seen = 0;
        let bucket = self.0.iter().position(|count| {
            seen += count;
            seen * 100 >= total * 99
        });
        (1 << bucket.unwrap_or(0)) - 1
    }
}
