//! The player's half of the actor: input, the console's commands, the teleport flow and reports.

use client::{
    physics::{Action, Controls, Location, ObjectNews, Walked},
    session,
};
use runtime::Reply;
use types::{Heading, ObjectId, Position, gate::Passage};
use wire::{Keys, MotionCommand};

use super::{Ctx, Physics};
use crate::{
    entity::{Cue, Drive, Entity},
    reports::Reports,
    walk::Walk,
};

const NOT_IN_THE_WORLD: &str = "the player is not in the world";

impl Physics {
    pub(super) fn leave(&mut self, ctx: &mut Ctx) {
        self.end_walk();
        self.entities.clear();
        self.controller.start_afresh();
        self.reports = Reports::default();
        self.camera.restart();
        self.publish_stage(ctx);
    }

    pub(super) fn on_news(&mut self, id: ObjectId, news: ObjectNews, ctx: &mut Ctx) {
        let is_player = Some(id) == self.entities.player_id;
        let directs = is_player
            && (matches!(news, ObjectNews::Motion(_)) || self.entities.player().is_none());
        let appears = is_player && self.entities.player().is_none();
        self.entities.on_news(id, news);
        if directs && let Some(player) = self.entities.player() {
            self.controller.follow_server(player.intent, player.steering.is_some());
        }
        if appears {
            if let Some(position) = self.early_placement.take() {
                self.put_player(position);
            }
            self.publish_stage(ctx);
        }
    }

    pub(super) fn lock(&mut self, locked: bool, ctx: &mut Ctx) {
        if std::mem::replace(&mut self.locked, locked) == locked {
            return;
        }
        self.entities.player_is_frozen = locked;
        self.reports = Reports::default();
        if locked {
            self.end_walk();
            self.controller.interrupt();
            if let Some((player, _)) = self.entities.player_mut() {
                player.steering = None;
            }
        }
        self.steer_player(ctx);
    }

    pub(super) fn place(&mut self, position: Position, ctx: &mut Ctx) {
        self.put_player(position);
        if let Some((player, _)) = self.entities.player_mut() {
            player.reappear();
        }
        self.controller.stop(None);
        self.camera.restart();
        self.publish_stage(ctx);
    }

    /// This is also how a rebuilt actor resumes, when the server may believe that keys are held.
    pub(super) fn correct(&mut self, position: Position) {
        self.put_player(position);
        self.controller.forget_keys_told();
    }

    fn put_player(&mut self, position: Position) {
        let Some(position) = position.usable() else { return };
        match self.entities.player() {
            Some(_) => self.entities.put_player(position),
            None => self.early_placement = Some(position),
        }
    }

    pub(super) fn carry(&mut self, passage: &Passage, ctx: &mut Ctx) {
        self.entities.carry_player(passage);
        self.camera.carry(passage.to.origin.point.z - passage.from.origin.point.z);
        self.reports = Reports::default();
        self.end_walk();
        self.steer_player(ctx);
    }

    pub(super) fn hold(&mut self, controls: Controls, ctx: &mut Ctx) {
        let released = self.controller.hold(controls, self.locked, ctx.now());
        if let Some(power) = released {
            // A jump that cannot be made now, as in the air, is simply not made.
            _ = self.jump(power, ctx);
        }
    }

    pub(super) fn look(&mut self, yaw: f32, pitch: f32, steer: bool) {
        if self.locked || !(yaw + pitch).is_finite() {
            return;
        }
        self.camera.orbit(yaw, pitch);
        if steer
            && !self.controller.is_dead()
            && let Some((player, _)) = self.entities.player_mut()
        {
            player.mover.face(player.mover.position().heading().turned(self.camera.take_swing()));
        }
    }

    pub(super) fn zoom(&mut self, notches: f32) {
        if !self.locked && notches.is_finite() {
            self.camera.zoom(notches.clamp(-100.0, 100.0));
        }
    }

    pub(super) fn act(&mut self, action: Action, ctx: &mut Ctx) {
        match action {
            _ if self.locked => {}
            Action::CameraDefault => self.camera.reset(),
            Action::FirstPerson => self.camera.toggle_first_person(),
            Action::LookDown => self.camera.toggle_look_down(),
            Action::MapView => self.camera.toggle_map_view(),
            _ if self.controller.is_dead() => {}
            Action::ToggleAutorun => self.controller.toggle_autorun(),
            Action::Stop => self.stop(None),
            Action::Motion(emote) if emote.is_action() => self.emote(emote, ctx),
            Action::Motion(posture) => self.stop(Some(posture)),
        }
    }

    fn stop(&mut self, posture: Option<MotionCommand>) {
        self.controller.stop(posture);
        if let Some((player, _)) = self.entities.player_mut() {
            player.steering = None;
        }
    }

    fn emote(&mut self, emote: MotionCommand, ctx: &mut Ctx) {
        let Some((player, context)) = self.entities.player_mut() else { return };
        if player.mover.on_ground() && !player.intent.travels() {
            player.cue(Cue::Action(emote, 1.0), context);
            let (here, keys) = (location(player), self.controller.keys_with(emote));
            self.report_keys(keys, here, ctx);
        }
    }

    fn report_keys(&mut self, keys: Keys, here: Location, ctx: &mut Ctx) {
        let Location { position, on_ground } = here;
        self.reports.note_keys_told();
        ctx.send(&self.peers.session, session::Message::KeysChanged { keys, position, on_ground });
    }

    pub(super) fn locate(&self) -> Result<Location, String> {
        self.entities.player().map(location).ok_or_else(|| NOT_IN_THE_WORLD.to_owned())
    }

    /// The player, if they are free to move.
    fn able_player(&mut self) -> Result<&mut Entity, String> {
        let (player, _) = self.entities.player_mut().ok_or(NOT_IN_THE_WORLD)?;
        if self.locked {
            return Err("the player is in portal space; `wait ready` first".to_owned());
        }
        if self.controller.is_dead() {
            return Err("the player is dead".to_owned());
        }
        Ok(player)
    }

    pub(super) fn face(&mut self, heading: Heading, ctx: &mut Ctx) -> Result<Location, String> {
        if !heading.degrees().is_finite() {
            return Err("the heading must be a number of degrees".to_owned());
        }
        let player = self.able_player()?;
        player.steering = None;
        player.mover.face(heading);
        self.report(ctx);
        self.locate()
    }

    pub(super) fn jump(&mut self, power: f32, ctx: &mut Ctx) -> Result<Location, String> {
        if !(0.0..=1.0).contains(&power) {
            return Err("the power must be from 0 to 1".to_owned());
        }
        let velocity = self.controller.jump_velocity(power);
        let player = self.able_player()?;
        let velocity = velocity.ok_or("the player must stand up to jump")?;
        if !player.mover.on_ground() {
            return Err("the player is not on the ground".to_owned());
        }
        let position = player.mover.position();
        player.steering = None;
        player.mover.leap(position.rotation * velocity);
        ctx.send(&self.peers.session, session::Message::Jumped { power, velocity, position });
        self.locate()
    }

    pub(super) fn begin_walk(
        &mut self,
        heading: Heading,
        speed: f32,
        seconds: f64,
        reply: Reply<Result<Walked, String>>,
        ctx: &mut Ctx,
    ) {
        self.end_walk();
        let from = match self.face(heading, ctx) {
            Ok(location) => location.position.cell,
            Err(refusal) => return reply.send(Err(refusal)),
        };
        self.controller.stop(None);
        self.walk = Walk::begin(from, speed, seconds, reply);
        self.clock = ctx.now();
    }

    fn end_walk(&mut self) {
        if let Some((walk, (player, _))) = self.walk.take().zip(self.entities.player_mut()) {
            player.mover.show_as_is();
            walk.finish(location(player));
        }
    }

    /// Turns the keys into the player's intent, and tells the server of a change.
    ///
    /// This comes before each tick, and straight after whatever ends a walk: news of keys cancels
    /// a use, so it must not trail behind the player's next command.
    pub(super) fn steer_player(&mut self, ctx: &mut Ctx) {
        let Some((player, _)) = self.entities.player_mut() else { return };
        let gait = self
            .walk
            .as_ref()
            .map_or_else(|| self.controller.gait_for_a_tick(self.locked), Walk::gait);
        player.intent = self.controller.intent(gait);
        player.drive = Drive::Animation { launch: self.controller.launch(gait) };
        if let Some(walk) = &self.walk {
            player.intent.forward = walk.stride(&player.animated.animator);
            player.drive = Drive::Speed(walk.speed);
        }
        if gait.travels() {
            player.steering = None;
        }
        if !self.locked
            && let Some(keys) = self.controller.keys_if_changed(gait)
        {
            let here = location(player);
            self.report_keys(keys, here, ctx);
        }
    }

    pub(super) fn after_player_moved(&mut self, ctx: &mut Ctx) {
        let Ok(here) = self.locate() else { return };
        let is_due = self.reports.is_due(here, self.clock);
        let walk_is_over = self.walk.as_mut().is_some_and(|walk| {
            walk.ticked(here.position.cell);
            walk.is_over()
        });
        if walk_is_over {
            self.end_walk();
            self.steer_player(ctx);
        }
        let is_triggered = |told| self.entities.player_crossed_trigger_since(&told);
        if is_due || walk_is_over || self.reports.last_told().is_some_and(is_triggered) {
            self.report(ctx);
        }
    }

    /// Tells the server where the player is, unless it knows or is not listening.
    pub(super) fn report(&mut self, ctx: &mut Ctx) {
        if let Some(here @ Location { position, on_ground }) = self.unreported() {
            self.reports.note_told(here, self.clock);
            ctx.send(&self.peers.session, session::Message::Moved { position, on_ground });
        }
    }

    /// Session has been dropping reports since the server moved the player, and may stop now.
    pub(super) fn confirm(&mut self, jump: u32, ctx: &mut Ctx) {
        let location = self.reportable();
        self.reports = Reports::default();
        location.into_iter().for_each(|here| self.reports.note_told(here, self.clock));
        ctx.send(&self.peers.session, session::Message::CaughtUp { jump, location });
    }

    fn reportable(&self) -> Option<Location> {
        self.entities
            .player()
            .filter(|player| !self.locked && player.mover.has_arrived())
            .map(location)
    }

    fn unreported(&self) -> Option<Location> {
        self.reportable().filter(|here| self.reports.is_news(here))
    }

    /// Whether something will need telling within a tick.
    pub(super) fn player_is_busy(&self) -> bool {
        let moves = self.entities.player().is_some_and(|player| !player.is_calm());
        self.walk.is_some()
            || (!self.locked
                && (moves || self.controller.has_news() || self.unreported().is_some()))
    }
}

fn location(player: &Entity) -> Location {
    Location { position: player.mover.position(), on_ground: player.mover.on_ground() }
}
