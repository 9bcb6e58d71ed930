//! The actor: it keeps time, handles its messages, and tells its peers what they need to know.
//!
//! Bodies move in fixed ticks, and every message first catches them up to the present. So the
//! timer can be slow whenever nobody is waiting for a report, and a snapshot is built only when the
//! renderer asks for one.

use std::{sync::Arc, time::Duration};

use animation::{AssetCache, LoadResult};
use client::{
    Peers, audio,
    physics::{Action, Message},
    renderer, session, streaming,
};
use collision::Shape;
use runtime::{Actor, ActorId, Context, Tree, tree};
use types::{Moment, Position};
use world::{Assets, snapshot::RenderSnapshot};

use crate::{
    animated::AnimationContext,
    camera::Camera,
    entities::Entities,
    player::{self, Player, TICK},
    sky_effects::SkyEffects,
    statics::Statics,
    walk::Walk,
};

/// How long the timer sleeps while only others are moving.
const IDLE_TICK: Duration = Duration::from_secs(1);
/// While nothing moves, ticks are run together up to this long, which particles still survive.
const MAX_STRIDE: Duration = Duration::from_millis(250);
/// A longer stall is skipped. Of a longer sleep, this much is caught up with.
const MAX_GAP: Duration = Duration::from_secs(2);
const LISTENER_INTERVAL: Duration = Duration::from_millis(100);
const TIDY_INTERVAL: Duration = Duration::from_secs(60);
/// How often records whose reads failed are read again.
const RETRY_INTERVAL: Duration = Duration::from_secs(10);
/// Nothing is heard from further off than this many metres.
const HEARING_RANGE: f32 = 95.0;

type Ctx = Context<Message>;

pub struct Physics {
    peers: Peers,
    assets: Arc<Assets>,
    /// How often the files have been replaced, so that what was loaded from earlier ones is ignored.
    edition: u32,
    entities: Entities,
    /// None until somebody looks through this character's eyes.
    statics: Option<Statics>,
    /// Whether environment has been told that frames are being drawn.
    is_shown: bool,
    /// Since the last tick. Their scripts ask for more records only once they are run.
    has_new_models: bool,
    sky_effects: SkyEffects,
    camera: Camera,
    player: Player,
    tidied: Moment,
    retried: Moment,
    centre: Option<streaming::Centre>,
    listener: (Option<Position>, Moment),
}

impl Physics {
    pub fn new(peers: Peers, assets: Arc<Assets>, settings: &config::Settings) -> Self {
        let context = AnimationContext {
            cache: AssetCache::default(),
            rng: fastrand::Rng::with_seed(0),
            sounds: Vec::new(),
            hold_still: false,
            is_watched: true,
        };
        Self {
            player: Player::new(peers.session.clone()),
            peers,
            assets,
            edition: 0,
            entities: Entities::new(context),
            statics: Some(Statics::default()),
            is_shown: false,
            has_new_models: false,
            sky_effects: SkyEffects::default(),
            camera: Camera::new(settings.camera.clone()),
            tidied: Moment::START,
            retried: Moment::START,
            centre: None,
            listener: (None, Moment::START),
        }
    }

    /// For a further character. Until it is first shown its torches need not burn, nor other players have bodies.
    pub fn unwatched(mut self) -> Self {
        self.entities.unwatch();
        Self { statics: None, ..self }
    }

    fn watch(&mut self, ctx: &mut Ctx) {
        if self.statics.is_none() {
            self.statics.insert(Statics::default()).follow(&self.entities.resident);
            ctx.send(&self.peers.session, session::Message::Describe(self.entities.watch()));
        }
    }

    fn dispatch(&mut self, message: Message, ctx: &mut Ctx) {
        if matches!(message, Message::Frame | Message::RenderSnapshot(_)) {
            self.watch(ctx);
        }
        match message {
            Message::Resident(resident) => {
                self.statics.iter_mut().for_each(|it| it.follow(&resident));
                self.entities.set_resident(resident);
            }
            Message::Files(assets) => {
                (self.assets, self.edition) = (assets, self.edition + 1);
                self.entities.context.cache = AssetCache::default();
                self.entities.reload();
                self.entities.dress();
            }
            Message::Enter(player) => {
                self.leave(ctx);
                self.entities.player_id = Some(player);
            }
            Message::Leave => {
                self.leave(ctx);
                self.player.early_placement = None;
            }
            Message::Object(id, news) => {
                if self.player.on_news(&mut self.entities, id, news) {
                    self.publish_snapshot(ctx);
                }
                if let Some(target) = self.entities.take_missing_target() {
                    ctx.send(&self.peers.session, session::Message::Describe(vec![target]));
                }
            }
            Message::Abilities(abilities) => self.player.controller.abilities = abilities,
            Message::Correct(position) => self.player.correct(&mut self.entities, position),
            Message::Retrace(position) => self.player.retrace(&mut self.entities, position),
            Message::CatchUp(jump) => self.player.confirm(&mut self.entities, jump, ctx),
            Message::Gates(nearby) => self.entities.set_gates(&nearby),
            Message::Lock(locked) => self.player.lock(&mut self.entities, locked, ctx),
            Message::Place(position) => {
                self.player.place(&mut self.entities, position);
                self.camera.restart();
                self.publish_snapshot(ctx);
            }
            Message::Carry(passage) => {
                self.camera.carry(passage.to.origin.point.z - passage.from.origin.point.z);
                self.player.carry(&mut self.entities, &passage, ctx);
            }
            Message::Frame => {
                if !std::mem::replace(&mut self.is_shown, true) {
                    ctx.send(&self.peers.environment, client::environment::Message::Watched);
                }
                self.publish_snapshot(ctx);
            }
            Message::RenderSnapshot(reply) => reply.send(self.snapshot(ctx.now())),
            Message::Controls(controls) => {
                let left_over = self.camera.take_keys(controls);
                self.player.hold(&mut self.entities, left_over, ctx)
            }
            Message::Look { yaw, pitch, steer } => self.look(yaw, pitch, steer),
            Message::Zoom(notches) => self.zoom(notches),
            Message::Act(action) => self.act(action, ctx),
            Message::Skies(skies) => self.sky_effects.skies = Some(skies),
            Message::HoldStill(hold) => self.entities.context.hold_still = hold,
            Message::Locate(reply) => reply.send(player::locate(&self.entities)),
            Message::Walk { heading, speed, seconds, reply } => {
                self.player.begin_walk(&mut self.entities, heading, speed, seconds, reply, ctx);
            }
            Message::Face(heading, reply) => {
                reply.send(self.player.face(&mut self.entities, heading, ctx))
            }
            Message::Jump(power, reply) => {
                reply.send(self.player.jump(&mut self.entities, power, ctx))
            }
            Message::Follow { corners, early, reply } => {
                self.player.follow(&mut self.entities, corners, early, reply, ctx)
            }
            Message::Surroundings(reply) => reply.send(self.entities.surroundings()),
            Message::Configure(setting) => {
                if setting.apply(&mut self.camera.settings) {
                    self.camera.reset();
                }
            }
            Message::Loaded(delivery) => {
                if let Ok((edition, delivery)) =
                    delivery.downcast::<(u32, LoadResult)>().map(|it| *it)
                    && edition == self.edition
                {
                    if self.entities.context.cache.receive(delivery) {
                        self.entities.reload();
                        self.statics.iter_mut().for_each(Statics::reload);
                    }
                    self.entities.dress();
                }
            }
            Message::Tick => {}
        }
    }

    fn look(&mut self, yaw: f32, pitch: f32, steer: bool) {
        if self.player.locked || !(yaw + pitch).is_finite() {
            return;
        }
        self.camera.orbit(yaw, pitch);
        if steer
            && !self.camera.is_free()
            && !self.player.controller.is_dead()
            && let Some((player, _)) = self.entities.player_mut()
        {
            player.mover.face(player.mover.position().heading().turned(self.camera.take_yaw()));
        }
    }

    fn zoom(&mut self, notches: f32) {
        if !self.player.locked && notches.is_finite() {
            self.camera.zoom(notches.clamp(-100.0, 100.0));
        }
    }

    fn act(&mut self, action: Action, ctx: &mut Ctx) {
        match action {
            _ if self.player.locked => {}
            Action::CameraDefault => self.camera.reset(),
            Action::FirstPerson => self.camera.toggle_first_person(),
            Action::LookDown => self.camera.toggle_look_down(),
            Action::MapView => self.camera.toggle_map_view(),
            Action::FreeCamera => self.camera.toggle_free(),
            _ if self.player.controller.is_dead() => {}
            Action::ToggleAutorun => self.player.controller.toggle_autorun(),
            Action::Stop => self.player.stop(&mut self.entities, None),
            Action::Motion(emote) if emote.is_action() => {
                self.player.emote(&mut self.entities, emote, ctx)
            }
            Action::Motion(posture) => self.player.stop(&mut self.entities, Some(posture)),
        }
    }

    fn leave(&mut self, ctx: &mut Ctx) {
        self.player.leave(&mut self.entities);
        self.camera.restart();
        self.publish_snapshot(ctx);
    }

    fn tick_length(&self) -> Duration {
        self.player.walk.as_ref().map_or(TICK, Walk::next_tick)
    }

    fn catch_up(&mut self, ctx: &mut Ctx) {
        let now = ctx.now();
        if now - self.entities.clock > MAX_GAP {
            let kept = if self.player.is_busy(&self.entities) { Duration::ZERO } else { MAX_GAP };
            self.entities.clock += now - self.entities.clock - kept;
        }
        let mut start = self.entities.clock;
        while self.entities.clock + self.tick_length() <= now {
            self.player.steer(&mut self.entities, ctx);
            let mut length = self.tick_length();
            if !self.player.is_driven() && self.entities.is_calm() {
                length *= ((now - self.entities.clock).min(MAX_STRIDE).as_nanos() / TICK.as_nanos())
                    as u32;
            }
            self.entities.clock += length;
            self.entities.tick(length.as_secs_f32());
            self.player.after_tick(&mut self.entities, ctx);
            let behind = self.entities.clock - start;
            if behind + TICK >= MAX_STRIDE || self.entities.clock + self.tick_length() > now {
                self.advance_statics(behind.as_secs_f32());
                start = self.entities.clock;
            }
        }
    }

    fn advance_statics(&mut self, seconds: f32) {
        let (Some(player), Some(statics)) = (self.entities.player(), &mut self.statics) else {
            return;
        };
        let here = player.mover.position();
        let viewpoints: Vec<_> = self.entities.far_sides().chain([here]).collect();
        self.sky_effects.advance(seconds, here, &mut self.entities.context);
        statics.advance(seconds, &viewpoints, &mut self.entities.context);
    }

    /// How far the present is through the next tick, from 0 to 1.
    fn share(&self, now: Moment) -> f32 {
        (now - self.entities.clock).div_duration_f32(self.tick_length()).min(1.0)
    }

    /// The player as shown now, and the eye that follows them.
    fn view(&mut self, now: Moment) -> Option<(Position, Position)> {
        let player = self.entities.player()?;
        let shown = player.mover.shown(self.share(now));
        self.camera.has_company = player.is_calm() && self.entities.is_anyone_in_front(&shown);
        let height = player.animated.height().unwrap_or(Shape::HUMAN.height());
        let keys =
            if self.player.locked { Default::default() } else { self.player.controller.controls() };
        Some((shown, self.camera.follow(now, &shown, height, &keys, self.entities.walls())))
    }

    fn snapshot(&mut self, now: Moment) -> Arc<RenderSnapshot> {
        let mut snapshot = RenderSnapshot {
            jump_charge: self.player.controller.jump_charge(now),
            ..RenderSnapshot::default()
        };
        if let Some((player, eye)) = self.view(now) {
            (snapshot.player, snapshot.eye) = (Some(player), eye);
            let ahead = if self.entities.context.hold_still {
                0.0
            } else {
                (now - self.entities.clock).as_secs_f32()
            };
            let (share, opacity) = (self.share(now), self.camera.player_opacity());
            if let Some(statics) = &self.statics {
                self.entities.add_to(&mut snapshot, share, ahead, opacity);
                statics.add_to(&mut snapshot, ahead);
                self.sky_effects.add_to(&mut snapshot, ahead);
            }
        }
        Arc::new(snapshot)
    }

    fn publish_snapshot(&mut self, ctx: &mut Ctx) {
        let snapshot = self.snapshot(ctx.now());
        ctx.send(&self.peers.renderer, renderer::Message::RenderSnapshot(snapshot));
    }

    fn tell_streaming(&mut self, ctx: &mut Ctx) {
        let centre = self.entities.player().map(|player| player.mover.position().cell.into());
        if std::mem::replace(&mut self.centre, centre) != centre {
            ctx.send(&self.peers.streaming, streaming::Message::PlayerAt(centre));
        }
    }

    fn tell_audio(&mut self, ctx: &mut Ctx) {
        let now = ctx.now();
        let is_stale = self.listener.0.is_some() != self.entities.player().is_some();
        if is_stale || now - self.listener.1 >= LISTENER_INTERVAL {
            let eye = self.view(now).map(|(_, eye)| eye);
            if std::mem::replace(&mut self.listener, (eye, now)).0 != eye {
                ctx.send(&self.peers.audio, audio::Message::Listener(eye));
            }
        }
        for (at, sound) in self.entities.context.sounds.drain(..) {
            if self.listener.0.is_some_and(|eye| eye.distance_to(&at) < HEARING_RANGE) {
                ctx.send(&self.peers.audio, audio::Message::Play { sound, at: Some(at) });
            }
        }
    }

    fn start_jobs(&mut self, ctx: &mut Ctx) {
        let cache = &mut self.entities.context.cache;
        if ctx.now() - self.retried >= RETRY_INTERVAL {
            self.retried = ctx.now();
            cache.retry_failed();
        }
        for job in cache.jobs() {
            let (assets, edition) = (Arc::clone(&self.assets), self.edition);
            ctx.spawn(move || Message::Loaded(Box::new((edition, job.run(&assets)))));
        }
        if ctx.now() - self.tidied >= TIDY_INTERVAL {
            self.tidied = ctx.now();
            cache.evict_unused();
        }
    }

    fn set_alarm(&self, ctx: &mut Ctx) {
        if self.entities.player().is_none() {
            return;
        }
        let due = match () {
            () if self.player.is_busy(&self.entities) => self.entities.clock + self.tick_length(),
            () if self.has_new_models => self.entities.clock + MAX_STRIDE,
            () if self.entities.is_calm() => self.retried + RETRY_INTERVAL,
            () => self.entities.clock + IDLE_TICK,
        };
        ctx.set_alarm_by(due, Message::Tick);
    }
}

impl Actor for Physics {
    type Message = Message;

    fn started(&mut self, ctx: &mut Ctx) {
        self.entities.context.rng.seed(ctx.seed());
        [self.entities.clock, self.tidied, self.retried] = [ctx.now(); 3];
    }

    fn handle(&mut self, message: Message, ctx: &mut Ctx) {
        match message {
            Message::Resident(_) | Message::Loaded(_) | Message::Place(_) => {
                self.has_new_models = true
            }
            Message::Tick => self.has_new_models = false,
            _ => {}
        }
        self.catch_up(ctx);
        self.dispatch(message, ctx);
        self.tell_streaming(ctx);
        self.tell_audio(ctx);
        self.start_jobs(ctx);
        self.set_alarm(ctx);
    }

    fn peer_restarted(&mut self, peer: ActorId, ctx: &mut Ctx) {
        match peer {
            _ if peer == self.peers.streaming.id() => {
                ctx.send(&self.peers.streaming, streaming::Message::PlayerAt(self.centre))
            }
            _ if peer == self.peers.environment.id() => self.is_shown = false,
            _ if peer == self.peers.audio.id() => {
                ctx.send(&self.peers.audio, audio::Message::Listener(self.listener.0))
            }
            _ if peer == self.peers.renderer.id() => {
                // A restarted renderer never sends the release of a key that was held before.
                self.player.controller.release_keys();
                self.publish_snapshot(ctx);
            }
            _ => {}
        }
    }

    fn stopping(&mut self, ctx: &mut Ctx) {
        self.player.report(&mut self.entities, ctx);
    }

    fn inspect(&self) -> Tree {
        let player = |it: client::physics::Location| tree!({ "at": it.position.to_string(), "on_ground": it.on_ground });
        tree!({
            "player": player::locate(&self.entities).ok().map(player),
            "keys": format!("{:?}", self.player.controller.controls()),
            "is_locked": self.player.locked,
            "is_driven": self.player.is_driven(),
            "is_watched": self.statics.is_some(),
            "entities": self.entities.count(),
            "all_at_rest": self.entities.is_calm(),
            "camera": { "is_free": self.camera.is_free(), "settings": self.camera.settings },
        })
    }
}
