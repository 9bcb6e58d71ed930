//! Decides which landblocks are resident.
//!
//! Landblocks are decoded whole in jobs, nearest first, so one becomes resident all at once. Only
//! a few jobs run at a time and each is chosen as it starts, so what is no longer wanted is never
//! begun, and is thrown away if it was.

mod failures;
mod wanted;

use std::{collections::BTreeSet, sync::Arc};

use client::{Peers, audio, physics, renderer, streaming::Message, teleport};
use runtime::{Actor, ActorId, Context, Tree, tree};
use types::LandblockId;
use world::{Assets, Detail, Landblock, LoadError, Resident};

use crate::{failures::Failures, wanted::Centres};

pub struct Streaming {
    peers: Peers,
    assets: Arc<Assets>,
    settings: config::Streaming,
    centres: Centres,
    resident: Resident,
    /// The most urgent is last.
    queue: Vec<(LandblockId, Detail)>,
    decoding: BTreeSet<LandblockId>,
    failures: Failures,
    /// Those that are resident, or being decoded, from files that have since been replaced.
    outdated: BTreeSet<LandblockId>,
    abandoned: BTreeSet<LandblockId>,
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
            failures: Failures::default(),
            outdated: BTreeSet::new(),
            abandoned: BTreeSet::new(),
        }
    }

    /// The detail at which a landblock is kept. Its radii are wider than those for loading.
    fn kept(&self, id: LandblockId) -> Option<Detail> {
        self.centres.detail(id, &self.settings, self.settings.unload_margin, &self.resident)
    }

    fn held(&self, id: LandblockId) -> Option<Detail> {
        self.resident.get(id).filter(|_| !self.outdated.contains(&id)).map(|held| held.detail)
    }

    fn replan(&mut self, ctx: &mut Context<Message>) {
        let known: BTreeSet<_> = self.resident.ids().chain(self.failures.ids()).collect();
        self.queue.clear();
        let mut unloaded = false;
        for id in known {
            match (self.kept(id), self.held(id)) {
                (None, _) => {
                    self.resident.remove(id);
                    self.failures.forget(id);
                    self.outdated.remove(&id);
                    unloaded = true;
                }
                (Some(kept), None) if self.outdated.contains(&id) => self.queue.push((id, kept)),
                // Its terrain is decoded afresh and takes its place, so no hole opens meanwhile.
                (Some(kept), Some(held)) if kept < held => self.queue.push((id, kept)),
                (Some(_), Some(held)) if self.failures.contains(id) => self.queue.push((id, held)),
                (Some(_), _) => {}
            }
        }
        let mut wanted = self.centres.wanted(&self.settings, &self.resident);
        wanted.retain(|&(id, detail)| self.held(id) < Some(detail) && !self.resident.is_absent(id));
        self.queue.extend(wanted.into_iter().rev());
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
            let is_lacking = self.held(id) != Some(detail) && !self.resident.is_absent(id);
            if !self.failures.is_due(id, detail, ctx.now()).unwrap_or(is_lacking) {
                continue;
            }
            self.decoding.insert(id);
            let assets = Arc::clone(&self.assets);
            ctx.spawn(move || {
                let landblock = assets.load_landblock(id, detail);
                Message::Decoded { id, detail, landblock }
            });
        }
    }

    fn on_decoded(
        &mut self,
        id: LandblockId,
        detail: Detail,
        landblock: Result<Option<Arc<Landblock>>, LoadError>,
        ctx: &mut Context<Message>,
    ) {
        let kept = self.kept(id);
        // The player left, or came back while this was being decoded to replace a fuller one.
        if kept.is_none() || Some(detail) < self.held(id).min(kept) {
            return;
        }
        let was_outdated = landblock.is_ok() && self.outdated.remove(&id);
        match landblock {
            Ok(None) => self.resident.mark_absent(id),
            Ok(Some(decoded)) => {
                let earlier =
                    self.resident.get(id).filter(|held| held.detail == detail && !was_outdated);
                if earlier.is_none_or(|earlier| decoded.improves_on(earlier)) {
                    self.resident.insert(decoded);
                }
            }
            Err(error) => {
                if !self.failures.contains(id) {
                    tracing::warn!("{error}. It will be tried again");
                }
                self.resident.mark_unreadable(id);
            }
        }
        if self.resident.is_unreadable(id) {
            let wait = self.failures.record(id, detail, ctx.now());
            ctx.after(wait, Message::Retry);
        } else {
            self.failures.forget(id);
        }
        self.publish(ctx);
    }

    fn publish(&self, ctx: &mut Context<Message>) {
        // After an edit the ground round the player changes all at once, or a body at a border would
        // stand on the old and the new together.
        let mut near = self.centres.player.iter().flat_map(|centre| centre.landblock.around(1));
        if near.any(|id| self.outdated.contains(&id) && !self.failures.contains(id)) {
            return;
        }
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
        let mut plan_is_stale = false;
        match message {
            Message::PlayerAt(player) => self.centres.player = player,
            Message::Destination(destination) => {
                self.centres.destination = destination;
                if let Some(centre) = destination {
                    self.failures.retry_now(centre.landblock, ctx.now());
                }
            }
            Message::FarSides(far_sides) => self.centres.far_sides = far_sides,
            Message::Files(assets) => {
                (self.assets, plan_is_stale) = (assets, true);
                self.resident.forget_absences();
                (self.outdated, self.abandoned) =
                    (self.resident.ids().collect(), self.decoding.clone());
            }
            Message::Decoded { id, .. } if self.abandoned.remove(&id) => {
                plan_is_stale = self.decoding.remove(&id)
            }
            Message::Configure(setting) => plan_is_stale = setting.apply(&mut self.settings),
            Message::Decoded { id, detail, landblock } => {
                self.decoding.remove(&id);
                self.on_decoded(id, detail, landblock, ctx);
                // A centre's own landblock says whether it has surroundings.
                plan_is_stale = self.centres.contains(id);
            }
            Message::Retry => plan_is_stale = true,
        }
        if plan_is_stale || self.centres != before {
            self.replan(ctx);
        } else {
            self.start_jobs(ctx);
        }
    }

    fn peer_restarted(&mut self, _: ActorId, ctx: &mut Context<Message>) {
        self.publish(ctx);
    }

    fn inspect(&self) -> Tree {
        let names =
            |ids: Vec<LandblockId>| -> Vec<_> { ids.iter().map(ToString::to_string).collect() };
        let whole = self.resident.iter().filter(|it| it.detail == Detail::Full).map(|it| it.id);
        tree!({
            "resident": { "all": self.resident.iter().len(), "whole": names(whole.collect()) },
            "queued": self.queue.len(),
            "decoding": names(self.decoding.iter().copied().collect()),
            "failed": names(self.failures.ids().collect()),
            "outdated": self.outdated.len(),
            "settings": self.settings,
        })
    }
}

#[cfg(test)]
mod tests;
