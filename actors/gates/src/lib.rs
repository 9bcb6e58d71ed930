//! Runs the gate network, beside the host.
//!
//! The rules are plain functions over a [`network::Network`], one module for each subject. This actor
//! gives them the time, takes one request at a time, and neither answers nor shows a change before
//! the store has committed it.

mod actions;
mod addresses;
mod assembly;
mod building;
mod crossing;
mod dialling;
mod grid;
mod iris;
mod names;
mod network;
mod power;
mod state;
mod views;
mod worlds_own;

use std::{
    collections::{BTreeMap, VecDeque},
    sync::Arc,
    time::Duration,
};

use content::Content;
use records::gates::{Asker, Path, Picture, Verdict};
use runtime::{Actor, ActorId, Context, Reply, Tree, tree};
use server::{
    HostPeers,
    gates::{Change, Message, Saved},
    host, store,
};
use types::{Moment, ObjectId, gate::GateAction};

use crate::network::{Network, Outcome};

/// Requests that may wait for the store.
const MAX_WAITING: usize = 256;

type Ctx = Context<Message>;

pub struct Gates {
    peers: HostPeers,
    content: Arc<Content>,
    settings: config::Gates,
    /// With the game clock's lead over ours. `None` until the store has been read.
    network: Option<(Network, f64)>,
    disk: Disk,
    waiting: VecDeque<(Asker, GateAction, Reply<Outcome>)>,
    shown: Arc<Picture>,
    /// Whether anything at all may differ from what is shown, as after a load or an edit.
    is_outdated: bool,
    /// The host waits for a first picture, even an empty one.
    has_shown: bool,
    cooling_until: BTreeMap<ObjectId, Moment>,
}

enum Disk {
    Idle,
    Loading,
    /// A request, and its answer if the commit succeeds.
    Committing(Reply<Outcome>, Outcome),
    /// Timeouts and repairs, which nobody waits for. If this fails they go with the next commit.
    Tidying(Vec<Change>),
    /// The last load or tidying failed. The next request tries again.
    Failing,
}

impl Gates {
    pub fn new(peers: HostPeers, content: Arc<Content>, settings: &config::Settings) -> Self {
        Self {
            peers,
            content,
            settings: settings.gates.clone(),
            network: None,
            disk: Disk::Idle,
            waiting: VecDeque::new(),
            shown: Arc::default(),
            is_outdated: true,
            has_shown: false,
            cooling_until: BTreeMap::new(),
        }
    }

    /// Forgets whatever was not committed.
    fn load(&mut self, ctx: &mut Ctx) {
        (self.network, self.disk) = (None, Disk::Loading);
        let reply = ctx.reply(Message::Loaded);
        ctx.send(&self.peers.store, store::Message::LoadGates(reply));
    }

    fn loaded(&mut self, saved: Result<Saved, String>, ctx: &mut Ctx) {
        match saved {
            _ if !matches!(self.disk, Disk::Loading) => {}
            Ok(Saved { clock, records }) => {
                let network =
                    actions::open(Arc::clone(&self.content), self.settings.clone(), clock, records);
                self.network = Some((network, clock - ctx.now().seconds()));
                (self.disk, self.is_outdated) = (Disk::Idle, true);
            }
            Err(cause) => {
                tracing::error!("the gates cannot be read: {cause}");
                for (.., reply) in self.waiting.drain(..) {
                    reply.send(Err(format!("The gates cannot be read: {cause}")));
                }
                self.disk = Disk::Failing;
            }
        }
    }

    fn committed(&mut self, result: Result<(), String>, ctx: &mut Ctx) {
        match (std::mem::replace(&mut self.disk, Disk::Idle), result) {
            (Disk::Committing(reply, outcome), Ok(())) => {
                self.show(ctx);
                reply.send(outcome);
            }
            (Disk::Committing(reply, _), Err(cause)) => {
                reply.send(Err(format!("That could not be saved: {cause}")));
                self.load(ctx);
            }
            (Disk::Tidying(_), Ok(())) => {}
            (Disk::Tidying(changes), Err(cause)) => {
                tracing::warn!("the gates could not be saved: {cause}");
                if let Some((network, _)) = &mut self.network {
                    network.journal().splice(..0, changes);
                }
                self.disk = Disk::Failing;
            }
            (other, _) => self.disk = other,
        }
    }

    /// Serves waiting requests until one has to wait for the store.
    fn work(&mut self, ctx: &mut Ctx) {
        while let Disk::Idle | Disk::Failing = self.disk {
            let Some((network, _)) = &mut self.network else {
                if !self.waiting.is_empty() {
                    self.load(ctx);
                }
                return;
            };
            let untidy = network.journal().len();
            let disk = match self.waiting.pop_front() {
                Some((asker, action, reply)) => match actions::act(network, &asker, action) {
                    outcome if network.journal().len() > untidy => Disk::Committing(reply, outcome),
                    outcome => {
                        reply.send(outcome);
                        continue;
                    }
                },
                None if untidy > 0 && matches!(self.disk, Disk::Idle) => {
                    Disk::Tidying(network.journal().clone())
                }
                None => return,
            };
            let (changes, clock) = (std::mem::take(network.journal()), network.now);

            let reply = ctx.reply(Message::Committed);
            ctx.send(&self.peers.store, store::Message::ChangeGates { changes, clock, reply });
            self.disk = disk;
        }
    }

    fn check_crossing(&mut self, paths: &[Path], ctx: &mut Ctx) {
        let Some((network, _)) = &self.network else { return };
        let now = ctx.now();
        self.cooling_until.retain(|_, until| now < *until);
        for path in paths {
            if !self.cooling_until.contains_key(&path.traveller)
                && let Some(verdict) = crossing::check_crossing(network, path)
            {
                if let Verdict::Through { .. } = verdict {
                    let cooldown = Duration::from_secs_f64(self.settings.cooldown_seconds);
                    self.cooling_until.insert(path.traveller, now + cooldown);
                }
                ctx.send(&self.peers.host, host::Message::Crossing(path.traveller, verdict));
            }
        }
    }

    fn show(&mut self, ctx: &mut Ctx) {
        let (Some((network, _)), false) =
            (&mut self.network, matches!(self.disk, Disk::Committing(..)))
        else {
            return;
        };
        let mut touched = std::mem::take(&mut network.touched);
        if std::mem::take(&mut self.is_outdated) {
            touched = views::everything(network);
            touched.cover(&self.shown);
        }
        let picture = views::next_picture(network, &self.shown, touched);
        if !std::mem::replace(&mut self.has_shown, true) || picture.changed != Default::default() {
            self.shown = Arc::new(picture);
            ctx.send(&self.peers.host, host::Message::Gates(Arc::clone(&self.shown)));
        }
    }

    fn set_alarm(&self, ctx: &mut Ctx) {
        let due = self.network.as_ref().and_then(|(network, _)| {
            // A microsecond late, so that rounding cannot wake it before the change.
            let delay = Duration::try_from_secs_f64(network.next_change()? - network.now + 1e-6);
            Some(ctx.now() + delay.unwrap_or(Duration::MAX))
        });
        ctx.set_alarm(due, Message::Tick);
    }
}

impl Actor for Gates {
    type Message = Message;

    fn started(&mut self, ctx: &mut Ctx) {
        self.load(ctx);
    }

    fn handle(&mut self, message: Message, ctx: &mut Ctx) {
        if let Some((network, lead)) = &mut self.network {
            network.advance_to(*lead + ctx.now().seconds());
        }
        match message {
            // These come many times a second and change nothing.
            Message::Paths(paths) => return self.check_crossing(&paths, ctx),
            Message::Request { reply, .. } if self.waiting.len() == MAX_WAITING => {
                reply.send(Err("The gate network is busy. Try again in a moment.".to_owned()));
            }
            Message::Request { asker, action, reply } => {
                self.waiting.push_back((*asker, action, reply))
            }
            Message::Configure(setting) => {
                if let (true, Some((network, _))) =
                    (setting.apply(&mut self.settings), &mut self.network)
                {
                    network.settings = self.settings.clone();
                    network.advance_to(network.now);
                    self.is_outdated = true;
                }
            }
            Message::Edited(content) => {
                if let Some((network, _)) = &mut self.network {
                    network.content = Arc::clone(&content);
                    worlds_own::follow_source(network);
                }
                (self.content, self.is_outdated) = (content, true);
            }
            Message::Loaded(saved) => self.loaded(saved, ctx),
            Message::Committed(result) => self.committed(result, ctx),
            Message::Tick => {}
        }
        self.work(ctx);
        self.show(ctx);
        self.set_alarm(ctx);
    }

    fn peer_restarted(&mut self, peer: ActorId, ctx: &mut Ctx) {
        if peer == self.peers.host.id() {
            ctx.send(&self.peers.host, host::Message::Gates(Arc::clone(&self.shown)));
        }
        // The store may have crashed before or after our commit, so the network is reloaded.
        if peer == self.peers.store.id() {
            if let Disk::Committing(reply, _) = std::mem::replace(&mut self.disk, Disk::Idle) {
                reply.send(Err("The store restarted, so that may not have been saved.".to_owned()));
            }
            self.load(ctx);
        }
    }

    fn inspect(&self) -> Tree {
        let network = |(network, _): &(Network, f64)| {
            let open = network.connections().map(|it| it.source.to_string());
            tree!({ "gates": network.state.gates.len(), "dialled_from": open.collect::<Vec<_>>() })
        };
        let disk = match self.disk {
            Disk::Idle => "idle",
            Disk::Loading => "loading",
            Disk::Committing(..) | Disk::Tidying(_) => "committing",
            Disk::Failing => "failing",
        };
        tree!({
            "network": self.network.as_ref().map(network),
            "store": disk,
            "requests_waiting": self.waiting.len(),
            "travellers_cooling": self.cooling_until.len(),
            "settings": self.settings,
        })
    }
}

#[cfg(test)]
mod tests;
