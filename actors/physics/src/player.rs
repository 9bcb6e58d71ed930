//! Moves the player's body by keys, console commands and teleports, and reports it to session.

use std::time::Duration;

use client::{
    physics::{Controls, Ending, Followed, Location, Message, ObjectNews, Walked},
    session,
};
use runtime::{Context, Port, Reply};
use types::{Heading, ObjectId, Position, gate::Passage};
use wire::{Keys, MotionCommand};

use crate::{
    controller::{Gait, PlayerController},
    entities::Entities,
    entity::{Cue, Drive, Entity},
    following::Following,
    reports::Reports,
    walk::Walk,
};

/// The game's own: collision rules are tuned to steps of about this length.
pub(crate) const TICK: Duration = Duration::from_nanos(1_000_000_000 / 30);
const NOT_IN_THE_WORLD: &str = "the player is not in the world";

type Ctx = Context<Message>;

pub(crate) struct Player {
    session: Port<session::Message>,
    pub controller: PlayerController,
    reports: Reports,
    pub walk: Option<Walk>,
    following: Option<Following>,
    pub locked: bool,
    /// Where the player goes once the server has described them.
    pub early_placement: Option<Position>,
}

impl Player {
    pub(crate) fn new(session: Port<session::Message>) -> Self {
        Self {
            session,
            controller: PlayerController::default(),
            reports: Reports::default(),
            walk: None,
            following: None,
            locked: false,
            early_placement: None,
        }
    }

    pub(crate) fn leave(&mut self, entities: &mut Entities) {
        self.end_following(Ending::Removed);
        self.end_walk(entities);
        entities.clear();
        self.controller.start_afresh();
        self.reports = Reports::default();
    }

    /// Returns whether this is the first that is known of the player's own body.
    pub(crate) fn on_news(
        &mut self,
        entities: &mut Entities,
        id: ObjectId,
        news: ObjectNews,
    ) -> bool {
        let is_player = Some(id) == entities.player_id;
        let directs =
            is_player && (matches!(news, ObjectNews::Motion(_)) || entities.player().is_none());
        let appears = is_player && entities.player().is_none();
        entities.on_news(id, news);
        if directs && let Some(player) = entities.player() {
            self.controller.follow_server(player.intent, player.steering.is_some());
        }
        if directs && self.controller.is_dead() {
            self.end_following(Ending::Removed);
        } else if directs && entities.player().is_some_and(|player| player.steering.is_some()) {
            self.end_following(Ending::Replaced);
        }
        if appears && let Some(position) = self.early_placement.take() {
            self.put(entities, position);
        }
        appears
    }

    pub(crate) fn lock(&mut self, entities: &mut Entities, locked: bool, ctx: &mut Ctx) {
        if std::mem::replace(&mut self.locked, locked) == locked {
            return;
        }
        entities.player_is_frozen = locked;
        self.reports = Reports::default();
        if locked {
            self.end_walk(entities);
            self.end_following(Ending::Removed);
            self.controller.interrupt();
            if let Some((player, _)) = entities.player_mut() {
                player.steering = None;
            }
        }
        self.steer(entities, ctx);
    }

    pub(crate) fn place(&mut self, entities: &mut Entities, position: Position) {
        self.put(entities, position);
        if let Some((player, _)) = entities.player_mut() {
            player.reappear();
        }
        self.controller.stop(None);
    }

    /// This is also how a rebuilt actor resumes, when the server may believe that keys are held.
    pub(crate) fn correct(&mut self, entities: &mut Entities, position: Position) {
        self.put(entities, position);
        self.controller.forget_keys_told();
    }

    pub(crate) fn retrace(&mut self, entities: &mut Entities, was: Position) {
        /// More than a tick's running, by which a replay's clock may be out.
        const METRES: f32 = 0.75;
        const DEGREES: f32 = 10.0;
        let Some(is) = entities.player().map(|it| it.mover.position()) else { return };
        if !self.locked
            && (is.distance_to(&was) > METRES
                || is.heading().turn_to(was.heading()).abs() > DEGREES)
        {
            self.put(entities, was);
        }
    }

    fn put(&mut self, entities: &mut Entities, position: Position) {
        let Some(position) = position.usable() else { return };
        match entities.player() {
            Some(_) => entities.put_player(position),
            None => self.early_placement = Some(position),
        }
    }

    pub(crate) fn carry(&mut self, entities: &mut Entities, passage: &Passage, ctx: &mut Ctx) {
        entities.carry_player(passage);
        self.end_following(Ending::Removed);
        self.reports = Reports::default();
        self.end_walk(entities);
        self.steer(entities, ctx);
    }

    pub(crate) fn hold(&mut self, entities: &mut Entities, controls: Controls, ctx: &mut Ctx) {
        let released = self.controller.hold(controls, self.locked, ctx.now());
        if let Some(power) = released {
            // A jump that cannot be made now, as in the air, is simply not made.
            _ = self.jump(entities, power, ctx);
        }
    }

    pub(crate) fn stop(&mut self, entities: &mut Entities, posture: Option<MotionCommand>) {
        self.end_following(Ending::TakenOver);
        self.controller.stop(posture);
        if let Some((player, _)) = entities.player_mut() {
            player.steering = None;
        }
    }

    pub(crate) fn emote(&mut self, entities: &mut Entities, emote: MotionCommand, ctx: &mut Ctx) {
        let Some((player, context)) = entities.player_mut() else { return };
        if player.mover.on_ground() && !player.intent.travels() {
            player.cue(Cue::Action(emote, 1.0), context);
            let (here, keys) = (location(player), self.controller.keys_with(emote));
            self.report_keys(keys, here, ctx);
        }
    }

    fn report_keys(&mut self, keys: Keys, here: Location, ctx: &mut Ctx) {
        let Location { position, on_ground } = here;
        self.reports.note_keys_told();
        ctx.send(&self.session, session::Message::KeysChanged { keys, position, on_ground });
    }

    /// The player, if they are free to move.
    fn movable_body<'a>(&self, entities: &'a mut Entities) -> Result<&'a mut Entity, String> {
        let (player, _) = entities.player_mut().ok_or(NOT_IN_THE_WORLD)?;
        if self.locked {
            return Err("the player is in portal space; `wait ready` first".to_owned());
        }
        if self.controller.is_dead() {
            return Err("the player is dead".to_owned());
        }
        Ok(player)
    }

    pub(crate) fn face(
        &mut self,
        entities: &mut Entities,
        heading: Heading,
        ctx: &mut Ctx,
    ) -> Result<Location, String> {
        if !heading.degrees().is_finite() {
            return Err("the heading must be a number of degrees".to_owned());
        }
        self.end_following(Ending::TakenOver);
        let player = self.movable_body(entities)?;
        player.steering = None;
        player.mover.face(heading);
        self.report(entities, ctx);
        locate(entities)
    }

    pub(crate) fn jump(
        &mut self,
        entities: &mut Entities,
        power: f32,
        ctx: &mut Ctx,
    ) -> Result<Location, String> {
        if !(0.0..=1.0).contains(&power) {
            return Err("the power must be from 0 to 1".to_owned());
        }
        let velocity = self.controller.jump_velocity(power);
        let player = self.movable_body(entities)?;
        let velocity = velocity.ok_or("the player must stand up to jump")?;
        if !player.mover.on_ground() {
            return Err("the player is not on the ground".to_owned());
        }
        let position = player.mover.position();
        player.steering = None;
        player.mover.leap(position.rotation * velocity);
        ctx.send(&self.session, session::Message::Jumped { power, velocity, position });
        locate(entities)
    }

    pub(crate) fn begin_walk(
        &mut self,
        entities: &mut Entities,
        heading: Heading,
        speed: f32,
        seconds: f64,
        reply: Reply<Result<Walked, String>>,
        ctx: &mut Ctx,
    ) {
        self.end_walk(entities);
        let from = match self.face(entities, heading, ctx) {
            Ok(location) => location.position.cell,
            Err(refusal) => return reply.send(Err(refusal)),
        };
        self.controller.stop(None);
        self.walk = Walk::begin(from, speed, seconds, reply);
        entities.clock = ctx.now();
    }

    pub(crate) fn follow(
        &mut self,
        entities: &mut Entities,
        corners: Vec<Position>,
        early: f32,
        reply: Reply<Followed>,
        ctx: &mut Ctx,
    ) {
        self.end_following(Ending::Replaced);
        self.end_walk(entities);
        let Ok(player) = self.movable_body(entities) else {
            return reply.send(Followed { ending: Ending::Removed, metres: 0.0 });
        };
        player.steering = None;
        self.following = Some(Following::new(player.mover.position(), corners, early, reply));
        self.controller.stop(None);
        self.steer(entities, ctx);
    }

    fn end_following(&mut self, ending: Ending) {
        self.following.take().into_iter().for_each(|mut following| following.answer(ending));
    }

    /// Turns the body along its path, and gives its speed. `Err` is how the path has ended.
    fn steer_along_path(&mut self, player: &mut Entity, keys: Gait) -> Option<Result<f32, Ending>> {
        let following = self.following.as_mut()?;
        if keys.travels() {
            return Some(Err(Ending::TakenOver));
        }
        let top_speed = player.animated.animator.pace(MotionCommand::RUN_FORWARD)
            * self.controller.abilities.run_rate;
        Some(following.steer(player.mover.position(), top_speed, TICK.as_secs_f32()).map(
            |(heading, speed)| {
                player.mover.face(heading);
                speed
            },
        ))
    }

    /// Whether something other than its keys is moving it.
    pub(crate) fn is_driven(&self) -> bool {
        self.walk.is_some() || self.following.is_some()
    }

    fn end_walk(&mut self, entities: &mut Entities) {
        if let Some((walk, (player, _))) = self.walk.take().zip(entities.player_mut()) {
            player.mover.show_as_is();
            walk.finish(location(player));
        }
    }

    /// Turns the keys into the player's intent, and tells the server of a change.
    ///
    /// This comes before each tick, and straight after whatever ends a walk: news of keys cancels
    /// a use, so it must not trail behind the player's next command.
    pub(crate) fn steer(&mut self, entities: &mut Entities, ctx: &mut Ctx) {
        let Some((player, _)) = entities.player_mut() else { return };
        let gait = self
            .walk
            .as_ref()
            .map_or_else(|| self.controller.gait_for_a_tick(self.locked), Walk::gait);
        let along_path = self.steer_along_path(player, gait);
        let speed = along_path.and_then(Result::ok);
        let gait = speed.map_or(gait, |_| Gait { forward: 1, ..Gait::default() });
        player.intent = self.controller.intent(gait);
        player.drive = Drive::Animation { launch: self.controller.launch(gait) };
        player.drive = speed.map_or(player.drive, Drive::Speed);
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
        // Only now, so that session has heard of the stop before navigation's next command.
        if let Some(Err(ending)) = along_path {
            self.end_following(ending);
        }
    }

    pub(crate) fn after_tick(&mut self, entities: &mut Entities, ctx: &mut Ctx) {
        let Ok(here) = locate(entities) else { return };
        let is_due = self.reports.is_due(here, entities.clock);
        let walk_is_over = self.walk.as_mut().is_some_and(|walk| {
            walk.ticked(here.position.cell);
            walk.is_over()
        });
        if walk_is_over {
            self.end_walk(entities);
            self.steer(entities, ctx);
        }
        let is_triggered = |told| entities.player_crossed_trigger_since(&told);
        if is_due || walk_is_over || self.reports.last_told().is_some_and(is_triggered) {
            self.report(entities, ctx);
        }
    }

    /// Tells the server where the player is, unless it knows or is not listening.
    pub(crate) fn report(&mut self, entities: &mut Entities, ctx: &mut Ctx) {
        if let Some(here @ Location { position, on_ground }) = self.unreported(entities) {
            self.reports.note_told(here, entities.clock);
            ctx.send(&self.session, session::Message::Moved { position, on_ground });
        }
    }

    /// Session has been dropping reports since the server moved the player, and may stop now.
    pub(crate) fn confirm(&mut self, entities: &mut Entities, jump: u32, ctx: &mut Ctx) {
        let location = self.reportable(entities);
        self.reports = Reports::default();
        location.into_iter().for_each(|here| self.reports.note_told(here, entities.clock));
        ctx.send(&self.session, session::Message::CaughtUp { jump, location });
    }

    fn reportable(&self, entities: &Entities) -> Option<Location> {
        entities.player().filter(|player| !self.locked && player.mover.has_arrived()).map(location)
    }

    fn unreported(&self, entities: &Entities) -> Option<Location> {
        self.reportable(entities).filter(|here| self.reports.has_changed(here))
    }

    /// Whether a report to the server will be due within a tick.
    pub(crate) fn is_busy(&self, entities: &Entities) -> bool {
        let moves = entities.player().is_some_and(|player| !player.is_calm());
        self.is_driven()
            || (!self.locked
                && (moves || self.controller.has_news() || self.unreported(entities).is_some()))
    }
}

pub(crate) fn locate(entities: &Entities) -> Result<Location, String> {
    entities.player().map(location).ok_or_else(|| NOT_IN_THE_WORLD.to_owned())
}

fn location(player: &Entity) -> Location {
    Location { position: player.mover.position(), on_ground: player.mover.on_ground() }
}
