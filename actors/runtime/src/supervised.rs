//! An actor with its mailbox and timers, rebuilt behind the same port when it panics.
//!
//! Only the message that caused the panic is lost. Every driver runs this one type, so an actor
//! behaves alike on threads, in the simulation and alone in a test.

mod debugger;
pub(crate) mod repeat;

use std::{
    collections::VecDeque,
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    sync::atomic::Ordering::Relaxed,
    time::Duration,
};

use types::Moment;

use self::debugger::Breakpoint;
use crate::{
    Actor, Context, Control, Delivery, Directory, HopId, Job, Message, Port, Route, Shutdown,
    accounts::Accounts,
    actor::Turn,
    current::as_actor,
    mailbox::{Envelope, Happening, Mailbox, Panic, Stamp},
};

/// More panics than this within [`RESTART_WINDOW`] end the program.
const RESTART_BUDGET: usize = 6;
const RESTART_WINDOW: Duration = Duration::from_secs(60);
/// The wait before a rebuild. It doubles with each recent panic.
const FIRST_BACK_OFF: Duration = Duration::from_millis(50);
/// Messages handled before the other actors of the thread get a turn.
const BATCH: usize = 256;
const OUTBOX_RETRY: Duration = Duration::from_millis(10);

pub struct Supervised<A: Actor> {
    life: Life<A>,
    build: Box<dyn FnMut() -> A>,
    ctx: Context<A::Message>,
    /// Taken from the mailbox but not yet handled; it outlives a panic.
    in_hand: VecDeque<Envelope<A::Message>>,
    /// Behind those in hand.
    commands: VecDeque<Envelope<A::Message>>,
    accounts: Accounts<A::Message>,
    breakpoint: Option<Breakpoint>,
    recent_panics: VecDeque<Moment>,
    /// In a test of one actor, a panic should fail the test.
    pub(crate) survives_panics: bool,
}

enum Life<A> {
    Unborn { due: Moment },
    Running(A),
    Stopped,
}

impl<A: Actor> Supervised<A> {
    pub(crate) fn new(
        directory: &Directory,
        port: &Port<A::Message>,
        thread: &'static str,
        start_job: impl Fn(Job) + 'static,
        build: impl FnMut() -> A + 'static,
    ) -> Self {
        port.mailbox.metrics.set_thread(thread);
        Self {
            life: Life::Unborn { due: Moment::START },
            build: Box::new(build),
            ctx: Context::new(directory, port, Box::new(start_job)),
            in_hand: VecDeque::new(),
            commands: VecDeque::new(),
            accounts: Accounts::new(port.id()),
            breakpoint: None,
            recent_panics: VecDeque::new(),
            survives_panics: true,
        }
    }

    /// Has `wake` called, from any thread, whenever there is a new reason to [`Self::poll`].
    pub fn wake_with(&self, wake: impl Fn() + Send + Sync + 'static) {
        self.mailbox().set_waker(wake);
    }

    pub fn directory(&self) -> &Directory {
        &self.ctx.directory
    }

    /// `None` while it is being rebuilt, and once it has stopped.
    pub fn actor(&self) -> Option<&A> {
        match &self.life {
            Life::Running(actor) => Some(actor),
            _ => None,
        }
    }

    pub fn is_stopped(&self) -> bool {
        matches!(self.life, Life::Stopped)
    }

    /// It has stopped, and all that it sent has left. Its driver can drop it.
    pub(crate) fn is_finished(&self) -> bool {
        self.is_stopped() && self.ctx.outbox.is_empty()
    }

    pub(crate) fn is_paused(&self) -> bool {
        self.mailbox().metrics.paused.load(Relaxed)
    }

    /// Handles a batch of what is waiting. Returns how soon to poll again if nothing wakes it.
    pub fn poll(&mut self) -> Option<Duration> {
        self.mailbox().reset_bell();
        self.read_clock();
        self.ctx.outbox.flush();
        self.build_if_due(Some(self.ctx.now));
        self.handle_orders();
        if !self.is_paused() {
            self.catch_up();
            if (0..BATCH).all(|_| self.handle_next()) {
                self.mailbox().ring();
            }
        }
        self.accounts.flush(&self.ctx.directory);
        self.next_deadline().map(|due| due - self.ctx.now)
    }

    /// Lets a driver with events of its own, such as a window, call the actor under supervision.
    /// If the call sends anything, it goes into the history as a message of that `kind`.
    pub fn call<R>(
        &mut self,
        kind: &str,
        f: impl FnOnce(&mut A, &mut Context<A::Message>) -> R,
    ) -> Option<R> {
        self.read_clock();
        let (hop, began) = (self.accounts.next_id(), self.ctx.now);
        self.ctx.turn = Turn { hop, cause_of_timers: hop, route: None, sent: 0 };
        let result = self.guarded(f);
        if std::mem::take(&mut self.ctx.turn).sent > 0 {
            self.read_clock();
            let route =
                Route { from: Stamp::EDGE.from, to: self.name(), kind: kind.into() }.interned();
            self.accounts.book(
                [hop, HopId::default()],
                route,
                false,
                [began, began, self.ctx.now],
                self.ctx.directory.history_book(),
            );
            self.accounts.flush(&self.ctx.directory);
        }
        result
    }

    pub(crate) fn mailbox(&self) -> &Mailbox<A::Message> {
        &self.ctx.port.mailbox
    }

    pub(crate) fn next_deadline(&self) -> Option<Moment> {
        let own = match self.life {
            Life::Unborn { due } => Some(due),
            Life::Running(_) if !self.is_paused() => self.ctx.timers.next(),
            _ => None,
        };
        let retry = (!self.ctx.outbox.is_empty()).then(|| self.ctx.now + OUTBOX_RETRY);
        own.into_iter().chain(retry).min()
    }

    fn name(&self) -> &'static str {
        self.ctx.port.name()
    }

    fn read_clock(&mut self) {
        self.ctx.now = self.ctx.directory.clock().now();
    }

    /// With no time given, any back-off is cut short.
    fn build_if_due(&mut self, now: Option<Moment>) {
        if !matches!(self.life, Life::Unborn { due } if now.is_none_or(|now| due <= now)) {
            return;
        }
        match catch_unwind(AssertUnwindSafe(&mut self.build)) {
            Ok(actor) => self.life = Life::Running(actor),
            Err(panic) => return self.recover_from(panic),
        }
        self.mailbox().record(self.ctx.now, Happening::Built);
        if self.guarded(A::started).is_some() && self.ctx.epoch > 0 {
            self.mailbox().metrics.count_restart();
            self.ctx.directory.announce_restart(self.ctx.port.id());
        }
    }

    fn handle_orders(&mut self) {
        for order in self.mailbox().control.take_all() {
            self.mailbox().record(self.ctx.now, Happening::Obeying(order));
            match order {
                Control::Pause => self.mailbox().metrics.paused.store(true, Relaxed),
                Control::Resume => self.mailbox().metrics.paused.store(false, Relaxed),
                Control::Stop => self.stop(),
                Control::Crash => self.crash(),
                Control::Restarted(peer) => {
                    self.guarded(|actor, ctx| actor.peer_restarted(peer, ctx));
                }
            }
        }
        self.mailbox()
            .probes
            .take_all()
            .into_iter()
            .for_each(|probe| debugger::answer(self, probe));
    }

    /// An actor that has missed commands is rebuilt, so that its peers send their whole state again.
    /// What those senders said before the gap would only mislead it.
    fn catch_up(&mut self) {
        let senders = self.mailbox().gaps_from.take_all();
        let Some(&sender) = senders.front() else { return };
        let mailbox = &self.ctx.port.mailbox;
        self.in_hand.extend(self.commands.drain(..).chain(mailbox.commands.take_all()));
        mailbox.commands_taken.store(0, Relaxed);
        self.in_hand.retain(|envelope| {
            let is_stale =
                senders.contains(&envelope.stamp.from) && !envelope.message.is_snapshot();
            is_stale.then(|| mailbox.metrics.count_drop()).is_none()
        });
        if self.actor().is_some() {
            self.mailbox().record(self.ctx.now, Happening::Obeying(Control::Crash));
            self.recover_from(Box::new(format!("it missed commands from {sender}")));
        }
    }

    fn crash(&mut self) {
        self.guarded(|_, _| resume_unwind(Box::new("told to crash")));
    }

    fn stop(&mut self) {
        // An actor that is waiting out its back-off, or panics now, may still have something to save.
        self.build_if_due(None);
        self.ctx.cancel_timers();
        self.breakpoint = None;
        // Bounded, since peers that are still running may never let the mailbox empty.
        for _ in 0..self.mailbox().capacity() + BATCH {
            let was_busy = self.handle_next();
            self.build_if_due(None);
            if !was_busy {
                break;
            }
        }
        self.guarded(A::stopping);
        self.ctx.outbox.flush();
        self.end();
    }

    fn end(&mut self) {
        self.life = Life::Stopped;
        let unhandled = self.in_hand.drain(..).chain(self.commands.drain(..));
        unhandled.for_each(|_| self.ctx.port.mailbox.metrics.count_drop());
        self.mailbox().commands_taken.store(0, Relaxed);
        self.mailbox().close();
    }

    /// Returns whether there was anything to handle.
    fn handle_next(&mut self) -> bool {
        if self.in_hand.is_empty() && self.actor().is_some() {
            // Taken before the snapshots and handled after them, so that it overtakes none.
            let command = self.take_command();
            if self.other_lanes_are_empty() && self.breakpoint.is_none() {
                return command.map(|envelope| self.deliver(envelope)).is_some();
            }
            self.collect(command);
        }
        let Some(next) = self.in_hand.front().filter(|_| self.actor().is_some()) else {
            return false;
        };
        if self.breakpoint.as_mut().is_some_and(|it| it.stops(&next.message)) {
            self.mailbox().metrics.paused.store(true, Relaxed);
            return false;
        }
        self.in_hand.pop_front().map(|envelope| self.deliver(envelope)).is_some()
    }

    #[inline(always)]
    fn take_command(&mut self) -> Option<Envelope<A::Message>> {
        let mailbox = &self.ctx.port.mailbox;
        if self.commands.is_empty() && !mailbox.commands.is_empty() {
            mailbox.take_commands(&mut self.commands);
        }
        let command = self.commands.pop_front()?;
        mailbox.commands_taken.store(self.commands.len(), Relaxed);
        Some(command)
    }

    fn other_lanes_are_empty(&self) -> bool {
        let timer_is_due = self.ctx.timers.next().is_some_and(|due| due <= self.ctx.now);
        self.mailbox().snapshots.is_empty() && self.mailbox().answers.is_empty() && !timer_is_due
    }

    /// Takes a turn from each lane, so that a flood on one starves no other.
    fn collect(&mut self, command: Option<Envelope<A::Message>>) {
        // Like the command, these are taken first so that they overtake no snapshot.
        let answers = self.mailbox().answers.take_all();
        self.in_hand.extend(self.ctx.port.mailbox.snapshots.take_all());
        self.in_hand.extend(command);

        for answer in answers {
            match answer.outcome {
                _ if answer.epoch != self.ctx.epoch => {}
                Ok(envelope) => self.in_hand.push_back(envelope),
                Err(panic) => {
                    self.mailbox().record(self.ctx.now, Happening::Obeying(Control::Crash));
                    self.recover_from(panic);
                }
            }
        }
        self.in_hand.extend(self.ctx.take_due_timer());
    }

    #[inline(always)]
    fn deliver(&mut self, envelope: Envelope<A::Message>) {
        let Envelope { message, stamp, sent, cause, is_timer } = envelope;
        let (from, to, at) = (stamp.from, self.name(), self.ctx.now);
        if is_timer && !self.ctx.timers.ring(stamp.serial) {
            return;
        }
        if !self.ctx.jobs.is_empty() && from == to {
            self.ctx.jobs.retain(|job| job.serial != stamp.serial);
        }
        let mailbox = &self.ctx.port.mailbox;
        mailbox.record(at, Happening::Handling(stamp, &message));
        let text = mailbox.metrics.describe(&message);
        let (line, id) =
            (self.accounts.line(from, &message, &mailbox.metrics), self.accounts.next_id());

        let cause_of_timers = if is_timer { cause } else { id };
        self.ctx.turn = Turn { hop: id, cause_of_timers, route: Some(line.route), sent: 0 };
        self.guarded(|actor, ctx| actor.handle(message, ctx));
        let count = self.ctx.turn.sent;
        self.ctx.turn = Turn::default();
        self.read_clock();

        let (times, history) = ([sent, at, self.ctx.now], self.ctx.directory.history_book());
        let hop = self.accounts.book([id, cause], line.route, is_timer, times, history);
        let metrics = &self.ctx.port.mailbox.metrics;
        metrics.count_handled(line.sender, hop);
        if let Some(text) = text {
            metrics.show_watchers(&Delivery { hop: *hop, sent: count, text });
        }
    }

    fn guarded<R>(&mut self, f: impl FnOnce(&mut A, &mut Context<A::Message>) -> R) -> Option<R> {
        let Life::Running(actor) = &mut self.life else { return None };
        self.ctx.port.mailbox.metrics.set_busy_since(Some(self.ctx.now));
        let name = self.ctx.port.name();
        let outcome = as_actor(name, self.ctx.turn.hop, || {
            catch_unwind(AssertUnwindSafe(|| f(actor, &mut self.ctx)))
        });
        self.mailbox().metrics.set_busy_since(None);
        outcome.map_err(|panic| self.recover_from(panic)).ok()
    }

    fn recover_from(&mut self, panic: Panic) {
        if !self.survives_panics {
            resume_unwind(panic);
        }
        let (name, now, cause) = (self.name(), self.ctx.now, cause_of(&panic));
        self.ctx.epoch += 1;
        self.ctx.jobs.clear();
        self.ctx.cancel_timers();
        self.in_hand.retain(|envelope| envelope.stamp.from != name);
        self.recent_panics.retain(|&then| now - then < RESTART_WINDOW);
        self.recent_panics.push_back(now);

        let panics = self.recent_panics.len();
        if panics > RESTART_BUDGET {
            self.end();
            self.ctx.directory.shut_down(Shutdown::Failed(format!(
                "the {name} actor crashed {panics} times within a minute, last with: {cause}"
            )));
        } else {
            let back_off = FIRST_BACK_OFF * (1 << (panics - 1));
            tracing::warn!("the {name} actor crashed ({cause}); rebuilding it in {back_off:?}");
            self.life = Life::Unborn { due: now + back_off };
        }
    }
}

fn cause_of(panic: &Panic) -> &str {
    let formatted = panic.downcast_ref::<String>().map(String::as_str);
    formatted.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("no message")
}
