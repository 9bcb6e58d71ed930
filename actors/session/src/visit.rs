//! One stay in the world, from the server naming our character until it leaves.

mod feed;

use std::{sync::Arc, time::Duration};

use client::{
    physics::{self, ObjectNews},
    session::Message,
    teleport,
};
use types::{Moment, ObjectId, Position};
use wire::{Attachment, ClientMessage, MotionCommand, MovementKind, ObjectDesc, ServerMessage};
use world::Sightlines;

use self::feed::Feed;
use crate::{
    Ctx, Entry, Session,
    gates::Gates,
    objects::Objects,
    requests::{NOT_IN_WORLD, Uses},
    travel::Travel,
};

const SWEEP_EVERY: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct InWorld {
    pub(crate) player: ObjectId,
    pub(crate) objects: Objects,
    pub(crate) travel: Travel,
    pub(crate) gates: Gates,
    pub(crate) uses: Uses,
    pub(crate) sweep_at: Moment,
    is_leaving: bool,
    feed: Feed,
}

impl InWorld {
    /// As last reported, or as the server last set it.
    pub(crate) fn position(&self) -> Option<Position> {
        self.objects.get(self.player)?.physics.position
    }

    pub(crate) fn has_arrived(&self) -> bool {
        self.objects.get(self.player).is_some() && !self.travel.is_in_portal_space()
    }

    /// Applies a message about an object, and gives what physics should hear of it.
    fn apply(&mut self, message: ServerMessage) -> Option<(ObjectId, ObjectNews)> {
        use ServerMessage as M;
        let objects = &mut self.objects;
        let (guid, news) = match message {
            M::CreateObject(desc) | M::UpdateObject(desc) => (desc.guid, self.create(*desc)),
            M::DeleteObject { guid, instance } if guid != self.player => {
                (guid, objects.delete(guid, instance))
            }
            M::ObjDescEvent { guid, model, instance, counter } => {
                (guid, objects.dress(guid, [instance, counter], model))
            }
            M::PickupEvent { guid, instance, counter } if guid != self.player => {
                (guid, objects.pick_up(guid, [instance, counter]))
            }
            M::ParentEvent { parent, child, location, placement, counter, .. }
                if child != self.player =>
            {
                let parent = Attachment { guid: parent, location };
                (child, objects.attach(child, counter, parent, placement))
            }
            M::SetState { guid, state, instance, counter } => {
                (guid, objects.set_state(guid, [instance, counter], state))
            }
            M::UpdatePosition(update) => (update.guid, objects.set_position(&update)),
            M::UpdateMotion(update) if update.guid == self.player => {
                (update.guid, self.own_motion(update))
            }
            M::UpdateMotion(update) => (update.guid, objects.set_motion(update)),
            M::VectorUpdate { guid, velocity, spin, instance, counter } => {
                let news = objects.set_vector(guid, [instance, counter], velocity, spin);
                let is_echo =
                    guid == self.player && !std::mem::take(&mut self.travel.just_corrected);
                (guid, news.filter(|_| !is_echo))
            }
            M::Sound { guid, sound_type, volume } => {
                (guid, objects.get(guid).map(|_| ObjectNews::Sound { sound_type, volume }))
            }
            M::PlayEffect { guid, script_type, intensity } => {
                (guid, objects.get(guid).map(|_| ObjectNews::Effect { script_type, intensity }))
            }
            _ => return None,
        };
        Some((guid, news?))
    }

    fn create(&mut self, mut desc: ObjectDesc) -> Option<ObjectNews> {
        // Only a teleport or a correction moves the player.
        if let Some(known) = self.objects.get(desc.guid).filter(|_| desc.guid == self.player) {
            let (new, old) = (&mut desc.physics, &known.physics);
            new.position = old.position;
            new.counters.teleport = old.counters.teleport;
            new.counters.force_position = old.counters.force_position;
        }
        self.objects.create(desc)
    }

    fn own_motion(&mut self, update: wire::MotionUpdate) -> Option<ObjectNews> {
        if update.autonomous {
            return None;
        }
        if matches!(&update.movement.kind, MovementKind::State(state)
            if state.forward.command == Some(MotionCommand::DEAD))
        {
            self.travel.expect_death();
        }
        self.objects.set_motion(update)
    }
}

impl Session {
    pub(crate) fn begin_visit(&mut self, player: ObjectId, ctx: &mut Ctx) {
        self.lobby.entered();
        if let Some(earlier) = self.visit.replace(InWorld { player, ..InWorld::default() }) {
            fail_questions(earlier, NOT_IN_WORLD);
        }
        self.shown.abilities = None;
        ctx.send(&self.peers.physics, physics::Message::Enter(player));
        self.ask_for_gates();
    }

    /// Takes in a message about an object, and ignores any other.
    pub(crate) fn object_news(&mut self, message: ServerMessage, ctx: &mut Ctx) {
        let Some(visit) = &mut self.visit else { return };
        let was_described = visit.objects.get(visit.player).is_some();
        let known = visit.objects.len();
        let Some((guid, news)) = visit.apply(message) else { return };
        self.shown.roster_is_stale = true;
        if guid == visit.player {
            visit.feed.send(guid, news, &self.peers.physics, ctx);
        } else {
            visit.feed.offer(guid, news, visit.objects.len() > known, &self.peers.physics, ctx);
        }
        if let Some(player) = visit.objects.get(visit.player).filter(|_| !was_described) {
            let sequence = player.physics.counters.teleport;
            self.begin_login(sequence, ctx);
        }
    }

    pub(crate) fn poll_world(&mut self, ctx: &mut Ctx) {
        let now = ctx.now();
        let Some(visit) = &mut self.visit else { return };
        if let Some(here) = visit.position() {
            visit.objects.look_from(here.cell);
        }
        if visit.sweep_at > now {
            return;
        }
        visit.sweep_at = now + SWEEP_EVERY;
        visit.uses.expire(now);
        visit.gates.requests.expire(now);
        let Some(here) = visit.position() else { return };
        visit.gates.cells_seen_from(here.landblock()).for_each(|it| visit.objects.look_from(it));
        for guid in visit.objects.expire(now) {
            self.shown.roster_is_stale = true;
            visit.feed.offer(guid, ObjectNews::Removed, false, &self.peers.physics, ctx);
        }
        for landblock in visit.objects.visibility.take_wanted() {
            let assets = Arc::clone(&self.assets);
            ctx.spawn(move || Message::Sightlines(Sightlines::read(&assets, landblock)));
        }
        if visit.travel.is_settled() && visit.gates.settle_in(here.landblock()) {
            self.send_nearby(ctx);
        }
    }

    pub(crate) fn on_sightlines(&mut self, sightlines: Sightlines) {
        if let Some(visit) = &mut self.visit {
            visit.objects.visibility.insert(sightlines);
        }
    }

    pub(crate) fn on_news_handled(&mut self, count: u64, ctx: &mut Ctx) {
        if let Some(visit) = &mut self.visit {
            visit.feed.note_receipt(count);
            visit.feed.send_owed(&visit.objects, &self.peers.physics, ctx);
        }
    }

    pub(crate) fn log_off(&mut self, ctx: &mut Ctx) {
        match &mut self.visit {
            Some(InWorld { is_leaving: true, .. }) => {}
            Some(visit) => {
                visit.is_leaving = true;
                self.login.set_entry(Entry::Choose);
                self.connection.send(&ClientMessage::CharacterLogOff);
            }
            None => ctx.send(&self.peers.teleport, teleport::Message::LoggedOff),
        }
    }

    pub(crate) fn logged_off(&mut self, ctx: &mut Ctx) {
        self.login.set_entry(Entry::Choose);
        self.lobby.entered();
        ctx.send(&self.peers.teleport, teleport::Message::LoggedOff);
        self.end_visit(NOT_IN_WORLD, ctx);
    }

    pub(crate) fn abandon_world(&mut self, why: &str, ctx: &mut Ctx) {
        ctx.send(&self.peers.teleport, teleport::Message::Abandon);
        self.end_visit(why, ctx);
    }

    fn end_visit(&mut self, why: &str, ctx: &mut Ctx) {
        if let Some(visit) = self.visit.take() {
            fail_questions(visit, why);
        }
        self.sheet = None;
        self.shown.roster_is_stale = true;
        ctx.send(&self.peers.physics, physics::Message::Leave);
        self.send_nearby(ctx);
        self.clear_fog(ctx);
    }

    pub(crate) fn physics_restarted(&mut self, ctx: &mut Ctx) {
        let (Some(visit), physics) = (&mut self.visit, &self.peers.physics) else { return };
        ctx.send(physics, physics::Message::Enter(visit.player));
        let others = visit.objects.iter().map(|desc| desc.guid).filter(|&it| it != visit.player);
        visit.feed.start_again(others);
        if let Some(body) = visit.objects.get(visit.player) {
            visit.feed.send(visit.player, ObjectNews::Created(Arc::clone(body)), physics, ctx);
        }
        visit.feed.send_owed(&visit.objects, physics, ctx);
        if let Some(position) = visit.position() {
            ctx.send(&self.peers.physics, physics::Message::Correct(position));
        }
        self.shown.abilities = None;
        self.await_physics(ctx);
    }
}

fn fail_questions(visit: InWorld, why: &str) {
    visit.uses.awaited.fail(why);
    visit.gates.requests.fail(why);
}
