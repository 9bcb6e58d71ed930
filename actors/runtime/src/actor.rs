//! What an actor is, and all that it may know of the world around it.

use std::{
    cell::Cell,
    panic::{AssertUnwindSafe, catch_unwind},
    time::Duration,
};

use types::Moment;

use crate::{
    ActorId, Directory, HopId, Message, Port, Reply, Route, Tree,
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

    /// What `inspect` shows of its state. It names each thing shown, so that no secret is by accident.
    fn inspect(&self) -> Tree {
        Tree::Null
    }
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
    pub(crate) jobs: Vec<RunningJob>,
    pub(crate) turn: Turn,
    messages_made: Cell<u64>,
    start_job: Box<dyn Fn(Job)>,
    seeds: fastrand::Rng,
}

/// The message in hand, as the cause of whatever is sent now.
#[derive(Clone, Copy, Default)]
pub(crate) struct Turn {
    pub(crate) hop: HopId,
    pub(crate) cause_of_timers: HopId,
    pub(crate) route: Option<&'static Route>,
    pub(crate) sent: u32,
}

pub(crate) struct RunningJob {
    pub(crate) serial: u64,
    pub(crate) started_by: Option<&'static Route>,
    pub(crate) since: Moment,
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
            jobs: Vec::new(),
            turn: Turn::default(),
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
        let (stamp, cause) = (self.stamp(), self.turn.hop);
        self.outbox.send(to, Envelope { message, stamp, sent: self.now, cause, is_timer: false });
        self.turn.sent += 1;
    }

    /// Has `message` handled after `delay`. Timers die with the actor.
    pub fn after(&mut self, delay: Duration, message: M) {
        self.add_timer(self.now + delay, message);
    }

    pub(crate) fn add_timer(&mut self, due: Moment, message: M) -> Key {
        let key = (due, self.stamp().serial);
        self.timers.add(key, message, self.turn.cause_of_timers);
        key
    }

    /// Sets, moves or cancels the one timer for this variant of message.
    pub fn set_alarm(&mut self, due: Option<Moment>, message: M) {
        if self.timers.alarm(&message) != due {
            self.timers.replace_alarm(
                // One that was due before it was set has not waited for so long.
                due.map(|due| (due.max(self.now), self.stamp().serial)),
                message,
                self.turn.cause_of_timers,
            );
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
        let Turn { hop, route, .. } = self.turn;
        self.jobs.push(RunningJob { serial: stamp.serial, started_by: route, since: self.now });
        (self.start_job)(Box::new(move || {
            as_actor(port.name(), hop, || {
                port.mailbox.answer(epoch, stamp, catch_unwind(AssertUnwindSafe(work)))
            })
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

    /// For an actor that puts work off by some means of its own: what `why` should blame for it.
    pub fn cause(&self) -> HopId {
        self.turn.cause_of_timers
    }

    /// What is sent from now on, until the next message, is work that was put off by that `cause`.
    pub fn set_cause(&mut self, cause: HopId) {
        (self.turn.hop, self.turn.cause_of_timers) = (cause, cause);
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
        let ((sent, serial), (message, cause)) = self.timers.take_due(self.now)?;
        Some(Envelope {
            message,
            stamp: Stamp { from: self.port.name(), serial },
            sent,
            cause,
            is_timer: true,
        })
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
