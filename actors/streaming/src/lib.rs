//! Decides which landblocks are resident.
//!
//! Landblocks are decoded whole in jobs, nearest first, so one becomes resident all at once. Only
//! a few jobs run at a time and each is chosen as it starts, so what is no longer wanted is never
//! begun, and is thrown away if it was.

mod wanted;

use std::{collections::BTreeSet, sync::Arc};

use mail::{Peers, audio, physics, renderer, streaming::Message, teleport};
use runtime::{Actor, Context};
use types::LandblockId;
use world::{Assets, Detail, Landblock, Resident};

use crate::wanted::Centres;

pub struct Streaming {
    peers: Peers,
    assets: Arc<Assets>,
    settings: config::Streaming,
    centres: Centres,
    resident: Resident,
    /// The most urgent is last.
    queue: Vec<(LandblockId, Detail)>,
    decoding: BTreeSet<LandblockId>,
}

impl Streaming {
    pub fn new(peers: Peers, assets: Arc<Assets>, settings: &config::Settings) -> Self {
        Self {
            peers,
            assets,
            settings: settings.streaming.clone(),
            centres: Centres::default(),
            resident: Resident::default(),
            queue: Vec::new(),
            decoding: BTreeSet::new(),
        }
    }

    /// What a landblock is worth keeping at, which reaches further than what is worth loading.
    fn kept(&self, id: LandblockId) -> Option<Detail> {
        self.centres.detail(id, &self.settings, self.settings.unload_margin)
    }

    fn replan(&mut self, ctx: &mut Context<Message>) {
        let held: Vec<_> = self.resident.iter().map(|held| (held.id, held.detail)).collect();
        self.queue.clear();
        let mut unloaded = false;
        for (id, detail) in held {
            match self.kept(id) {
                None => {
                    self.resident.remove(id);
                    unloaded = true;
                }
                // Its terrain is decoded afresh and takes its place, so no hole opens meanwhile.
                Some(kept) if kept < detail => self.queue.push((id, kept)),
                Some(_) => {}
            }
        }
        self.queue.extend(self.centres.wanted(&self.settings).into_iter().rev().filter(
            |&(id, detail)| {
                let held = self.resident.get(id).map(|held| held.detail);
                held < Some(detail) && !self.resident.is_absent(id)
            },
        ));
        if unloaded {
            self.publish(ctx);
        }
        self.start_jobs(ctx);
    }

    fn start_jobs(&mut self, ctx: &mut Context<Message>) {
        while self.decoding.len() < self.settings.max_jobs
            && let Some(next) = self.queue.iter().rposition(|(id, _)| !self.decoding.contains(id))
        {
            let (id, detail) = self.queue.remove(next);
            if self.resident.get(id).is_some_and(|held| held.detail == detail) {
                continue;
            }
            self.decoding.insert(id);
            let assets = Arc::clone(&self.assets);
            ctx.spawn(move || {
                let landblock = assets.load_landblock(id, detail).unwrap_or_else(|error| {
                    tracing::warn!("landblock {id} is left out: {error}");
                    None
                });
                Message::Decoded { id, landblock: landblock.map(Arc::new) }
            });
        }
    }

    fn admit(&mut self, id: LandblockId, landblock: Option<Arc<Landblock>>) -> bool {
        let held = self.resident.get(id).map(|held| held.detail);
        match (landblock, self.kept(id)) {
            (None, _) => self.resident.mark_absent(id),
            (Some(_), None) => return false,
            // The player came back while this was being decoded to replace a fuller one.
            (Some(decoded), kept) if Some(decoded.detail) < held.min(kept) => return false,
            (Some(decoded), _) => self.resident.insert(decoded),
        }
        true
    }

    fn publish(&self, ctx: &mut Context<Message>) {
        let resident = Arc::new(self.resident.clone());
        // Physics first, so that it has the ground before teleport tells it to stand there.
        ctx.send(&self.peers.physics, physics::Message::Resident(Arc::clone(&resident)));
        ctx.send(&self.peers.renderer, renderer::Message::Resident(Arc::clone(&resident)));
        ctx.send(&self.peers.audio, audio::Message::Resident(Arc::clone(&resident)));
        ctx.send(&self.peers.teleport, teleport::Message::Resident(resident));
    }
}

impl Actor for Streaming {
    type Message = Message;

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        let before = self.centres.clone();
        let mut reconfigured = false;
        match message {
            Message::PlayerAt(player) => self.centres.player = player,
            Message::Destination(destination) => self.centres.destination = destination,
            Message::FarSides(far_sides) => self.centres.far_sides = far_sides,
            Message::Configure(setting) => reconfigured = setting.apply(&mut self.settings),
            Message::Decoded { id, landblock } => {
                self.decoding.remove(&id);
                if self.admit(id, landblock) {
                    self.publish(ctx);
                }
                self.start_jobs(ctx);
            }
        }
        if reconfigured || self.centres != before {
            self.replan(ctx);
        }
    }

    fn peer_restarted(&mut self, _: &str, ctx: &mut Context<Message>) {
        self.publish(ctx);
    }
}

#[cfg(test)]
mod tests;
