//! Mailboxes by name: for wiring, watching and giving orders.
//!
//! A process has a directory, and each of its clients has a child of that. So every client has a
//! `physics`, and hears only of its own one's restarts.

use std::{
    any::Any,
    sync::{Arc, OnceLock, Weak},
    time::Duration,
};

use dashmap::DashMap;
use parking_lot::Mutex;

use crate::{
    ActorId, Clock, Control, Delivery, Hop, MailboxReport, Message, Port, Probe,
    history::History,
    mailbox::{Listed, Mailbox},
};

/// Why the program should end.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shutdown {
    Asked,
    Failed(String),
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("there is no actor named {name:?}; there are {}", known.join(", "))]
pub struct UnknownActor {
    name: String,
    known: Vec<&'static str>,
}

/// Clones share everything. All ports are made before any actor, so cycles wire up simply.
#[derive(Clone)]
pub struct Directory(Arc<Shared>);

impl PartialEq for Directory {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

struct Shared {
    number: u32,
    parent: Option<Directory>,
    children: Mutex<Children>,
    clock: Clock,
    seed: u64,
    /// The whole process's.
    history: Arc<History>,
    mailboxes: DashMap<&'static str, Arc<dyn Listed>>,
    shutdown: OnceLock<Shutdown>,
    on_shutdown: Mutex<Vec<Box<dyn FnOnce() + Send>>>,
    losses: Mutex<Vec<String>>,
}

#[derive(Default)]
struct Children {
    made: u32,
    living: Vec<Weak<Shared>>,
}

impl Directory {
    pub fn new(clock: Clock, seed: u64) -> Self {
        Self::numbered(0, None, clock, seed)
    }

    /// A directory for one client, which also lists those of this one's actors that are `shared`.
    /// The first child has this one's seed.
    pub fn child(&self, shared: &[ActorId]) -> Self {
        let mut children = self.0.children.lock();
        let seed = self.seed().wrapping_add(children.made.into());
        children.made += 1;
        let child = Self::numbered(children.made, Some(self.clone()), self.clock().clone(), seed);
        for mailbox in self.mailboxes().filter(|mailbox| shared.contains(&mailbox.id())) {
            child.0.mailboxes.insert(mailbox.id().name, mailbox);
        }
        if self.shutdown().is_some() {
            child.end_with(&Shutdown::Asked);
        }
        children.living.retain(|child| child.strong_count() > 0);
        children.living.push(Arc::downgrade(&child.0));
        child
    }

    /// Those that anything still uses.
    pub fn children(&self) -> Vec<Self> {
        self.0.children.lock().living.iter().filter_map(Weak::upgrade).map(Self).collect()
    }

    fn numbered(number: u32, parent: Option<Self>, clock: Clock, seed: u64) -> Self {
        Self(Arc::new(Shared {
            number,
            history: parent.as_ref().map(|it| Arc::clone(&it.0.history)).unwrap_or_default(),
            parent,
            children: Mutex::default(),
            clock,
            seed,
            mailboxes: DashMap::new(),
            shutdown: OnceLock::new(),
            on_shutdown: Mutex::default(),
            losses: Mutex::default(),
        }))
    }

    /// Every actor's randomness follows from this.
    pub fn seed(&self) -> u64 {
        self.0.seed
    }

    pub fn clock(&self) -> &Clock {
        &self.0.clock
    }

    /// Makes a mailbox that holds `capacity` commands, unless there is one of that name already.
    pub fn port<M: Message>(&self, name: &'static str, capacity: usize) -> Port<M> {
        let id = ActorId { directory: self.0.number, name };
        let make = || Arc::new(Mailbox::<M>::new(id, Some(capacity), self.clock().clone())) as _;
        let listed: Arc<dyn Listed> = self.0.mailboxes.entry(name).or_insert_with(make).clone();
        let mailbox = (listed as Arc<dyn Any + Send + Sync>).downcast();
        Port { mailbox: mailbox.expect("a mailbox has one message type") }
    }

    /// In alphabetical order, as is everything that lists actors.
    pub fn names(&self) -> Vec<&'static str> {
        let mut names: Vec<_> = self.0.mailboxes.iter().map(|entry| *entry.key()).collect();
        names.sort_unstable();
        names
    }

    /// Whether that actor is its own, and not one that it shares.
    pub fn owns(&self, actor: &str) -> bool {
        self.id_of(actor).is_ok_and(|id| id.directory == self.0.number)
    }

    pub fn report(&self) -> Vec<MailboxReport> {
        self.mailboxes().map(|mailbox| mailbox.report()).collect()
    }

    pub fn order(&self, actor: &str, order: Control) -> Result<(), UnknownActor> {
        self.find(actor).map(|mailbox| mailbox.order(order))
    }

    pub fn probe(&self, actor: &str, probe: Probe) -> Result<(), UnknownActor> {
        self.find(actor).map(|mailbox| mailbox.probe(probe))
    }

    /// The latest messages that the process's actors have handled, oldest first.
    pub fn history(&self) -> Vec<Hop> {
        self.0.history.hops()
    }

    pub(crate) fn history_book(&self) -> &History {
        &self.0.history
    }

    /// Blocks until the actor has stopped, and returns whether it did. Not for actors to call.
    pub fn wait_for_stop(&self, actor: &str, patience: Duration) -> bool {
        self.find(actor).map_or(true, |mailbox| mailbox.metrics().wait_for_stop(patience))
    }

    /// Shows `watcher` each message that the actor handles, on the actor's own thread.
    pub fn watch(
        &self,
        actor: &str,
        purpose: &'static str,
        watcher: impl Fn(&Delivery) + Send + 'static,
    ) -> Result<(), UnknownActor> {
        let mailbox = self.find(actor)?;
        mailbox.metrics().set_watcher(purpose, Some(Box::new(watcher)));
        Ok(())
    }

    pub fn unwatch(&self, actor: &str, purpose: &'static str) -> Result<(), UnknownActor> {
        self.find(actor).map(|mailbox| mailbox.metrics().set_watcher(purpose, None))
    }

    /// Asks whoever runs the program to stop it in order. The first reason given stands.
    ///
    /// Asking stops the whole process. A failure ends only this directory and its children.
    pub fn shut_down(&self, reason: Shutdown) {
        match &self.0.parent {
            Some(parent) if reason == Shutdown::Asked => parent.shut_down(reason),
            _ => self.end_with(&reason),
        }
    }

    fn end_with(&self, reason: &Shutdown) {
        self.0.shutdown.get_or_init(|| reason.clone());
        let listeners = std::mem::take(&mut *self.0.on_shutdown.lock());
        listeners.into_iter().for_each(|listener| listener());
        self.children().iter().for_each(|child| child.end_with(&Shutdown::Asked));
    }

    pub fn shutdown(&self) -> Option<&Shutdown> {
        self.0.shutdown.get()
    }

    /// Notes something that could not be saved before the end, and why.
    pub fn note_loss(&self, what: String) {
        self.0.losses.lock().push(what);
    }

    /// How a program that has stopped fared: why it failed, if it did, and all that it lost.
    pub fn outcome(&self) -> Result<(), String> {
        let mut faults = self.0.losses.lock().clone();
        if let Some(Shutdown::Failed(reason)) = self.shutdown() {
            faults.insert(0, reason.clone());
        }
        if faults.is_empty() { Ok(()) } else { Err(faults.join("\n")) }
    }

    /// Calls `listener` once a shutdown is asked for, which may be at once.
    pub fn on_shutdown(&self, listener: impl FnOnce() + Send + 'static) {
        self.0.on_shutdown.lock().push(Box::new(listener));
        if let Some(reason) = self.shutdown() {
            self.end_with(reason);
        }
    }

    pub(crate) fn announce_restart(&self, actor: ActorId) {
        self.mailboxes()
            .filter(|peer| peer.id() != actor)
            .for_each(|peer| peer.order(Control::Restarted(actor)));
    }

    pub fn id_of(&self, actor: &str) -> Result<ActorId, UnknownActor> {
        self.find(actor).map(|mailbox| mailbox.id())
    }

    /// Each actor has its own stream, so that one's draws do not shift another's.
    pub(crate) fn seed_for(&self, actor: &str) -> u64 {
        actor.bytes().fold(self.0.seed, |seed, byte| {
            fastrand::Rng::with_seed(seed ^ u64::from(byte)).u64(..)
        })
    }

    fn mailboxes(&self) -> impl Iterator<Item = Arc<dyn Listed>> {
        self.names().into_iter().filter_map(|name| self.find(name).ok())
    }

    fn find(&self, name: &str) -> Result<Arc<dyn Listed>, UnknownActor> {
        let found = self.0.mailboxes.get(name).map(|entry| Arc::clone(entry.value()));
        found.ok_or_else(|| UnknownActor { name: name.to_owned(), known: self.names() })
    }
}
