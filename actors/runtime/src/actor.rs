//! What an actor is, and all that it may know of the world around it.

use std::{
    cell::Cell,
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use types::Moment;

use crate::{
    ActorId, Directory, Message, Port, Reply,
    current::as_actor,
    mailbox::{Envelope, Stamp},
    outbox::Outbox,
    timers::{Key, Timers},
};

/// A state machine that never blocks, reads a clock or draws unseeded randomness.
#[allow(unused_variables)]
pub trait Actor: 'static {
    type Message: Message;

    /// Runs first, and again on the new actor that replaces one that panicked.
    fn started(&mut self, ctx: &mut Context<Self::Message>) {}

    fn handle(&mut self, message: Self::Message, ctx: &mut Context<Self::Message>);

    /// The `Restarted` notice: `peer` has lost its state, so send it your snapshots again.
    fn peer_restarted(&mut self, peer: ActorId, ctx: &mut Context<Self::Message>) {}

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
    pub(crate) timers: Timers<M>,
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
            timers: Timers::default(),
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
        self.outbox.send(to, Envelope { message, stamp: self.stamp(), sent: self.now });
    }

    /// Has `message` handled after `delay`. Timers die with the actor.
    pub fn after(&mut self, delay: Duration, message: M) {
        self.add_timer(self.now + delay, message);
    }

    pub(crate) fn add_timer(&mut self, due: Moment, message: M) -> Key {
        let key = (due, self.stamp().serial);
        self.timers.add(key, message);
        key
    }

    /// Sets, moves or cancels the one timer for this variant of message.
    pub fn set_alarm(&mut self, due: Option<Moment>, message: M) {
        if self.timers.alarm(&message) != due {
            self.timers.replace_alarm(due.map(|due| (due, self.stamp().serial)), message);
        }
    }

    /// Brings that timer forward to `due`, unless it is set for sooner.
    pub fn set_alarm_by(&mut self, due: Moment, message: M) {
        self.set_alarm(Some(self.timers.alarm(&message).map_or(due, |set| set.min(due))), message);
    }

    /// Runs `work` off the actor threads and has its result handled as a message.
    ///
    /// A panic in the job counts as a panic of this actor.
    pub fn spawn(&mut self, work: impl FnOnce() -> M + Send + 'static) {
        let (port, epoch, stamp) = (self.port.clone(), self.epoch, self.stamp());
        (self.start_job)(Box::new(move || {
            let outcome = as_actor(port.name(), || catch_unwind(AssertUnwindSafe(work)));
            port.mailbox.answer(epoch, stamp, outcome);
        }));
    }

    /// Makes the return address for a question. The answer is never refused.
    pub fn reply<T>(&self, into_message: impl FnOnce(T) -> M + Send + 'static) -> Reply<T> {
        let (port, epoch, stamp) = (self.port.clone(), self.epoch, self.stamp());
        Reply::new(move |answer| port.mailbox.answer(epoch, stamp, Ok(into_message(answer))))
    }

    /// The same, but `into_message` gets `None` if the question is dropped without an answer.
    pub fn reply_or_none<T>(
        &self,
        into_message: impl FnOnce(Option<T>) -> M + Send + 'static,
    ) -> Reply<T> {
        let (port, epoch, stamp) = (self.port.clone(), self.epoch, self.stamp());
        Reply::or_none(move |answer| port.mailbox.answer(epoch, stamp, Ok(into_message(answer))))
    }

    /// A fresh seed for a random generator. They repeat when the run's seed does; not for secrets.
    pub fn seed(&mut self) -> u64 {
        self.seeds.u64(..)
    }

    /// The mailboxes of this program, and its off switch.
    pub fn directory(&self) -> &Directory {
        &self.directory
    }

    pub(crate) fn take_due_timer(&mut self) -> Option<Envelope<M>> {
        let ((sent, serial), message) = self.timers.take_due(self.now)?;
        Some(Envelope { message, stamp: Stamp { from: self.port.name(), serial }, sent })
    }

    fn stamp(&self) -> Stamp {
        self.messages_made.update(|made| made + 1);
        Stamp { from: self.port.name(), serial: self.messages_made.get() }
    }

    pub(crate) fn cancel_timers(&mut self) {
        self.timers = Timers::default();
    }
}

/// Work to be done off the actor threads.
pub(crate) type Job = Box<dyn FnOnce() + Send>;
