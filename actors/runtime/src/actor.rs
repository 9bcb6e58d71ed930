//! What an actor is, and all that it may know of the world around it.

use std::{
    cell::Cell,
    collections::BTreeMap,
    fmt::Debug,
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use types::Moment;

use crate::{
    Directory, Job, Port, Reply,
    mailbox::{Letter, Stamp},
    outbox::Outbox,
};

/// What an actor receives: an enum with a variant for each thing that it can be told.
pub trait Message: Debug + Send + 'static {
    /// A snapshot replaces an unread one of the same variant, and is never refused.
    ///
    /// It may overtake commands, but a command never overtakes a snapshot sent before it.
    fn is_snapshot(&self) -> bool {
        false
    }
}

/// A state machine that never blocks, reads a clock or draws unseeded randomness.
#[allow(unused_variables)]
pub trait Actor: 'static {
    type Message: Message;

    /// Runs first, and again on the new actor that replaces one that panicked.
    fn started(&mut self, ctx: &mut Context<Self::Message>) {}

    fn handle(&mut self, message: Self::Message, ctx: &mut Context<Self::Message>);

    /// The `Restarted` notice: `peer` has lost its state, so send it your snapshots again.
    fn peer_restarted(&mut self, peer: &str, ctx: &mut Context<Self::Message>) {}

    /// Runs last in an orderly stop, once the mailbox has been emptied.
    fn stopping(&mut self, ctx: &mut Context<Self::Message>) {}
}

/// An actor's time, timers, jobs and way of sending.
pub struct Context<M> {
    pub(crate) now: Moment,
    pub(crate) port: Port<M>,
    pub(crate) directory: Directory,
    pub(crate) outbox: Outbox,
    /// Counts restarts, so that answers to a dead actor do not reach its successor.
    pub(crate) epoch: u32,
    timers: BTreeMap<(Moment, u64), M>,
    messages_made: Cell<u64>,
    start_job: Box<dyn Fn(Job)>,
    seeds: fastrand::Rng,
}

impl<M: Message> Context<M> {
    pub(crate) fn new(directory: &Directory, port: &Port<M>, start_job: Box<dyn Fn(Job)>) -> Self {
        Self {
            now: directory.clock().now(),
            port: port.clone(),
            directory: directory.clone(),
            outbox: Outbox::default(),
            epoch: 0,
            timers: BTreeMap::new(),
            messages_made: Cell::new(0),
            start_job,
            seeds: fastrand::Rng::with_seed(directory.seed_for(port.name())),
        }
    }

    /// When the message being handled was taken from the mailbox.
    pub fn now(&self) -> Moment {
        self.now
    }

    /// Sends without blocking. If the mailbox is full, the message waits in this actor's outbox.
    pub fn send<N: Message>(&mut self, to: &Port<N>, message: N) {
        // Reading the clock again would cost a quarter of the whole send.
        self.outbox.send(to, Letter { message, stamp: self.stamp(), sent: self.now });
    }

    /// Has `message` handled after `delay`. Timers cannot be cancelled, and die with the actor.
    pub fn after(&mut self, delay: Duration, message: M) {
        self.timers.insert((self.now + delay, self.stamp().serial), message);
    }

    /// Runs `work` off the actor threads and has its result handled as a message.
    ///
    /// A panic in the job counts as a panic of this actor.
    pub fn spawn(&mut self, work: impl FnOnce() -> M + Send + 'static) {
        let (port, epoch, stamp) = (self.port.clone(), self.epoch, self.stamp());
        (self.start_job)(Box::new(move || {
            port.mailbox.answer(epoch, stamp, catch_unwind(AssertUnwindSafe(work)));
        }));
    }

    /// Makes the return address for a question. The answer is never refused.
    pub fn reply<T>(&self, into_message: impl FnOnce(T) -> M + Send + 'static) -> Reply<T> {
        let (port, epoch, stamp) = (self.port.clone(), self.epoch, self.stamp());
        Reply::new(move |answer| port.mailbox.answer(epoch, stamp, Ok(into_message(answer))))
    }

    /// A fresh seed for a random generator. They repeat when the run's seed does; not for secrets.
    pub fn seed(&mut self) -> u64 {
        self.seeds.u64(..)
    }

    /// The mailboxes of this program, and its off switch.
    pub fn directory(&self) -> &Directory {
        &self.directory
    }

    pub(crate) fn next_timer(&self) -> Option<Moment> {
        self.timers.first_key_value().map(|(&(due, _), _)| due)
    }

    pub(crate) fn take_due_timer(&mut self) -> Option<Letter<M>> {
        let first = self.timers.first_entry().filter(|timer| timer.key().0 <= self.now)?;
        let ((sent, serial), message) = first.remove_entry();
        Some(Letter { message, stamp: Stamp { from: self.port.name(), serial }, sent })
    }

    fn stamp(&self) -> Stamp {
        self.messages_made.update(|made| made + 1);
        Stamp { from: self.port.name(), serial: self.messages_made.get() }
    }

    pub(crate) fn cancel_timers(&mut self) {
        self.timers.clear();
    }
}
