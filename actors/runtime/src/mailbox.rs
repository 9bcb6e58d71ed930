//! An actor's four lanes: control, snapshots, answers and commands.
//!
//! Each is bounded: control by its few distinct orders, snapshots by their variants, answers by
//! the questions that the actor itself has asked, and commands by a stated capacity.

use std::{
    any::Any,
    collections::VecDeque,
    mem::discriminant,
    sync::{
        OnceLock,
        atomic::{
            AtomicBool, AtomicUsize,
            Ordering::{Relaxed, SeqCst},
        },
    },
};

use parking_lot::{Mutex, MutexGuard};
use types::Moment;

use crate::{
    ActorId, Clock, Control, HopId, MailboxReport, Message, Probe, current::current_hop,
    metrics::Metrics,
};

pub(crate) type Panic = Box<dyn Any + Send>;

pub(crate) struct Envelope<M> {
    pub(crate) message: M,
    pub(crate) stamp: Stamp,
    pub(crate) sent: Moment,
    pub(crate) cause: HopId,
    pub(crate) is_timer: bool,
}

/// Names a message for good: who made it, and how many they had made by then.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Stamp {
    pub(crate) from: &'static str,
    pub(crate) serial: u64,
}

impl Stamp {
    /// On whatever comes from a socket, a file or a person.
    pub(crate) const EDGE: Self = Self { from: "edge", serial: 0 };
}

pub(crate) struct Answer<M> {
    pub(crate) epoch: u32,
    pub(crate) outcome: Result<Envelope<M>, Panic>,
}

pub(crate) struct Mailbox<M> {
    pub(crate) id: ActorId,
    pub(crate) metrics: Metrics,
    pub(crate) control: Lane<Control>,
    pub(crate) snapshots: Lane<Envelope<M>>,
    pub(crate) answers: Lane<Answer<M>>,
    /// The actors that have had to drop commands for this one.
    pub(crate) gaps_from: Lane<&'static str>,
    pub(crate) probes: Lane<Probe>,
    pub(crate) commands: Lane<Envelope<M>>,
    /// The actor takes commands by the batch, and these still count against the capacity until handled.
    pub(crate) commands_taken: AtomicUsize,
    capacity: Option<usize>,

    /// In a replay every message is set aside, until the recording says that its time has come.
    pub(crate) set_aside: Lane<Envelope<M>>,
    replaying: AtomicBool,
    /// A recording and a rewind.
    journals: [OnceLock<Journal<M>>; 2],
    pub(crate) clock: Clock,
    closed: AtomicBool,
    /// Set from the first message of a batch until the actor looks, so a batch wakes it once.
    rung: AtomicBool,
    waker: OnceLock<Box<dyn Fn() + Send + Sync>>,
}

impl<M: Message> Mailbox<M> {
    /// With no capacity, this is a mock, which keeps every snapshot, in order among the commands.
    pub(crate) fn new(id: ActorId, capacity: Option<usize>, clock: Clock) -> Self {
        Self {
            id,
            metrics: Metrics::new(id.name),
            control: Lane::default(),
            snapshots: Lane::default(),
            answers: Lane::default(),
            gaps_from: Lane::default(),
            probes: Lane::default(),
            commands: Lane::default(),
            commands_taken: AtomicUsize::new(0),
            capacity,
            set_aside: Lane::default(),
            replaying: AtomicBool::new(false),
            journals: Default::default(),
            clock,
            closed: AtomicBool::new(false),
            rung: AtomicBool::new(true),
            waker: OnceLock::new(),
        }
    }

    pub(crate) fn offer(&self, envelope: Envelope<M>) -> Result<(), Refused<Envelope<M>>> {
        if self.is_closed() {
            return Err(Refused::Closed(envelope));
        }
        if self.replaying.load(SeqCst) {
            self.set_aside.push(envelope);
        } else if envelope.message.is_snapshot() && self.capacity.is_some() {
            let kind = discriminant(&envelope.message);
            if self.snapshots.push_or_replace(envelope, |old| discriminant(&old.message) == kind) {
                self.metrics.count_superseded();
            }
        } else {
            let mut commands = self.commands.fill();
            let depth = commands.len() + self.commands_taken.load(Relaxed);
            if self.capacity.is_some_and(|capacity| depth >= capacity) {
                return Err(Refused::Full(envelope));
            }
            commands.push_back(envelope);
            self.metrics.note_depth(depth + 1);
        }
        self.ring();
        Ok(())
    }

    /// For a message that no actor's context sends.
    pub(crate) fn envelope(&self, message: M, stamp: Stamp) -> Envelope<M> {
        Envelope { message, stamp, sent: self.clock.now(), cause: current_hop(), is_timer: false }
    }

    pub(crate) fn answer(&self, epoch: u32, stamp: Stamp, outcome: Result<M, Panic>) {
        if self.is_closed() {
            return;
        }
        let outcome = outcome.map(|message| self.envelope(message, stamp));
        self.answers.push(Answer { epoch, outcome });
        self.ring();
    }

    pub(crate) fn note_gap_from(&self, sender: &'static str) {
        self.gaps_from.push_last(sender);
        self.ring();
    }

    /// Swaps the waiting commands for `empty`, whose room is used again unless a burst has left it far too large.
    pub(crate) fn take_commands(&self, empty: &mut VecDeque<Envelope<M>>) {
        let mut commands = self.commands.items.lock();
        if empty.capacity() > 8 * commands.len().max(1) {
            *empty = VecDeque::new();
        }
        std::mem::swap(&mut *commands, empty);
        self.commands.occupied.store(false, SeqCst);
        self.commands_taken.store(empty.len(), Relaxed);
    }

    pub(crate) fn capacity(&self) -> usize {
        self.capacity.unwrap_or(0)
    }

    pub(crate) fn set_replaying(&self, replaying: bool) {
        self.replaying.store(replaying, SeqCst);
    }

    pub(crate) fn add_journal(&self, journal: Journal<M>) {
        let free = self.journals.iter().find(|it| it.get().is_none());
        assert!(
            free.is_some_and(|it| it.set(journal).is_ok()),
            "{} has no room for a journal",
            self.metrics.name
        );
    }

    pub(crate) fn record(&self, at: Moment, happening: Happening<'_, M>) {
        for journal in self.journals.iter().map_while(OnceLock::get) {
            journal(at, &happening);
        }
    }

    pub(crate) fn set_waker(&self, wake: impl Fn() + Send + Sync + 'static) {
        let name = self.metrics.name;
        assert!(self.waker.set(Box::new(wake)).is_ok(), "two drivers run the {name} actor");
    }

    pub(crate) fn ring(&self) {
        if !self.rung.load(SeqCst)
            && !self.rung.swap(true, SeqCst)
            && let Some(wake) = self.waker.get()
        {
            wake();
        }
    }

    pub(crate) fn is_rung(&self) -> bool {
        self.rung.load(SeqCst)
    }

    pub(crate) fn reset_bell(&self) {
        self.rung.store(false, SeqCst);
    }

    /// What was waiting is dropped, so that askers hear of it and nothing is kept alive.
    pub(crate) fn close(&self) {
        self.closed.store(true, SeqCst);
        self.commands.take_all().iter().for_each(|_| self.metrics.count_drop());
        drop((self.probes.take_all(), self.snapshots.take_all(), self.answers.take_all()));
        self.metrics.announce_stop();
    }

    pub(crate) fn is_closed(&self) -> bool {
        self.closed.load(SeqCst)
    }
}

impl<M: Message> Listed for Mailbox<M> {
    fn id(&self) -> ActorId {
        self.id
    }

    fn metrics(&self) -> &Metrics {
        &self.metrics
    }

    fn order(&self, order: Control) {
        self.control.push_last(order);
        self.ring();
    }

    fn probe(&self, probe: Probe) {
        if !self.is_closed() {
            self.probes.push(probe);
            self.ring();
        }
    }

    fn report(&self) -> MailboxReport {
        let depth = self.commands.items.lock().len() + self.commands_taken.load(Relaxed);
        self.metrics.report(depth, self.capacity(), self.clock.now())
    }
}

/// A short queue that costs one atomic load to find empty.
pub(crate) struct Lane<T> {
    items: Mutex<VecDeque<T>>,
    occupied: AtomicBool,
}

impl<T> Default for Lane<T> {
    fn default() -> Self {
        Self { items: Mutex::default(), occupied: AtomicBool::new(false) }
    }
}

impl<T> Lane<T> {
    fn push(&self, item: T) {
        self.fill().push_back(item);
    }

    /// Returns whether an older item made way.
    fn push_or_replace(&self, item: T, is_outdated: impl Fn(&T) -> bool) -> bool {
        let mut items = self.fill();
        let Some(outdated) = items.iter_mut().find(|old| is_outdated(old)) else {
            items.push_back(item);
            return false;
        };
        *outdated = item;
        true
    }

    fn push_last(&self, item: T)
    where
        T: PartialEq,
    {
        let mut items = self.fill();
        items.retain(|old| *old != item);
        items.push_back(item);
    }

    fn fill(&self) -> MutexGuard<'_, VecDeque<T>> {
        let items = self.items.lock();
        if self.is_empty() {
            self.occupied.store(true, SeqCst);
        }
        items
    }

    pub(crate) fn for_each(&self, look: impl FnMut(&T)) {
        self.items.lock().iter().for_each(look);
    }

    pub(crate) fn is_empty(&self) -> bool {
        !self.occupied.load(SeqCst)
    }

    pub(crate) fn take_all(&self) -> VecDeque<T> {
        if self.is_empty() {
            return VecDeque::new();
        }
        let mut items = self.items.lock();
        self.occupied.store(false, SeqCst);
        std::mem::take(&mut items)
    }
}

#[derive(Debug, PartialEq, Eq)]
pub enum Refused<M> {
    Full(M),
    /// The actor has stopped for good.
    Closed(M),
}

/// A mailbox with its message type forgotten.
pub(crate) trait Listed: Any + Send + Sync {
    fn id(&self) -> ActorId;
    fn metrics(&self) -> &Metrics;
    fn order(&self, order: Control);
    fn probe(&self, probe: Probe);
    fn report(&self) -> MailboxReport;
}

/// A [`crate::Step`] as the actor's supervisor sees it.
pub(crate) enum Happening<'a, M> {
    Built,
    Obeying(Control),
    Handling(Stamp, &'a M),
}

pub(crate) type Journal<M> = Box<dyn Fn(Moment, &Happening<'_, M>) + Send + Sync>;
