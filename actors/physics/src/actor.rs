//! The actor: it keeps time, sorts its mail, and tells its peers what they need to know.
//!
//! Bodies move in fixed ticks, and every message first catches them up to the present. So the
//! timer can be slow whenever nobody is waiting for a report, and a stage is built only when the
//! renderer asks for one.

mod player;

use std::{sync::Arc, time::Duration};

use animation::{AssetCache, LoadResult};
use client::{Peers, audio, physics::Message, renderer, streaming};
use collision::Shape;
use runtime::{Actor, ActorId, Context};
use types::{Moment, Position};
use world::{Assets, snapshot::RenderSnapshot};

use crate::{
    animated::AnimationContext, camera::Camera, controller::PlayerController, entities::Entities,
    reports::Reports, statics::Statics, walk::Walk,
};

/// The game's own: collision rules are tuned to steps of about this length.
const TICK: Duration = Duration::from_nanos(1_000_000_000 / 30);
/// How long the timer sleeps while the player stands still.
const DOZE: Duration = Duration::from_millis(250);
/// A longer stall is skipped, not caught up with.
const MAX_GAP: Duration = Duration::from_secs(2);
const LISTENER_INTERVAL: Duration = Duration::from_millis(100);
const TIDY_INTERVAL: Duration = Duration::from_secs(60);
/// How often records whose reads failed are read again.
const RETRY_INTERVAL: Duration = Duration::from_secs(10);
/// Nothing is heard from further off than this many metres.
const EARSHOT: f32 = 95.0;

type Ctx = Context<Message>;

pub struct Physics {
    peers: Peers,
    assets: Arc<Assets>,
    entities: Entities,
    statics: Statics,
    camera: Camera,
    controller: PlayerController,
    reports: Reports,
    walk: Option<Walk>,
    locked: bool,
    /// Where the player goes once the server has described them.
    early_placement: Option<Position>,
    /// The end of the last tick.
    clock: Moment,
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
        };
        Self {
            peers,
            assets,
            entities: Entities::new(context),
            statics: Statics::default(),
            camera: Camera::new(settings.camera.clone()),
            controller: PlayerController::default(),
            reports: Reports::default(),
            walk: None,
            locked: false,
            early_placement: None,
            clock: Moment::START,
            tidied: Moment::START,
            retried: Moment::START,
            centre: None,
            listener: (None, Moment::START),
        }
    }

    fn dispatch(&mut self, message: Message, ctx: &mut Ctx) {
        match message {
            Message::Resident(resident) => {
                self.statics.follow(&resident);
                self.entities.set_resident(resident);
            }
            Message::Enter(player) => {
                self.leave(ctx);
                self.entities.player_id = Some(player);
            }
            Message::Leave => {
                self.leave(ctx);
                self.early_placement = None;
            }
            Message::Object(id, news) => self.on_news(id, news, ctx),
            Message::Abilities(abilities) => self.controller.abilities = abilities,
            Message::Correct(position) => self.correct(position),
            Message::CatchUp(jump) => self.confirm(jump, ctx),
            Message::Gates(nearby) => self.entities.set_gates(&nearby),
            Message::Lock(locked) => self.lock(locked, ctx),
            Message::Place(position) => self.place(position, ctx),
            Message::Carry(passage) => self.carry(&passage, ctx),
            Message::Frame => self.publish_stage(ctx),
            Message::RenderSnapshot(reply) => reply.send(self.stage(ctx.now())),
            Message::Controls(controls) => self.hold(controls, ctx),
            Message::Look { yaw, pitch, steer } => self.look(yaw, pitch, steer),
            Message::Zoom(notches) => self.zoom(notches),
            Message::Act(action) => self.act(action, ctx),
            Message::HoldStill(hold) => self.entities.context.hold_still = hold,
            Message::Locate(reply) => reply.send(self.locate()),
            Message::Walk { heading, speed, seconds, reply } => {
                self.begin_walk(heading, speed, seconds, reply, ctx);
            }
            Message::Face(heading, reply) => reply.send(self.face(heading, ctx)),
            Message::Jump(power, reply) => reply.send(self.jump(power, ctx)),
            Message::Configure(setting) => {
                if setting.apply(&mut self.camera.settings) {
                    self.camera.reset();
                }
            }
            Message::Loaded(delivery) => {
                if let Ok(delivery) = delivery.downcast::<LoadResult>() {
                    if self.entities.context.cache.receive(*delivery) {
                        self.entities.reload();
                        self.statics.reload();
                    }
                    self.entities.dress();
                }
            }
            Message::Tick => {}
        }
    }

    fn tick_length(&self) -> Duration {
        self.walk.as_ref().map_or(TICK, Walk::next_tick)
    }

    fn catch_up(&mut self, ctx: &mut Ctx) {
        let now = ctx.now();
        if now - self.clock > MAX_GAP {
            self.clock = now;
        }
        let start = self.clock;
        while self.clock + self.tick_length() <= now {
            self.steer_player(ctx);
            let mut length = self.tick_length();
            if self.walk.is_none() && self.entities.is_calm() {
                length *= ((now - self.clock).as_nanos() / TICK.as_nanos()) as u32;
            }
            self.clock += length;
            self.entities.tick(length.as_secs_f32());
            self.after_player_moved(ctx);
        }
        if self.clock > start {
            self.advance_statics((self.clock - start).as_secs_f32());
        }
    }

    fn advance_statics(&mut self, seconds: f32) {
        let Some(player) = self.entities.player() else { return };
        let viewpoints: Vec<_> =
            self.entities.far_sides().chain([player.mover.position()]).collect();
        self.statics.advance(seconds, &viewpoints, &mut self.entities.context);
    }

    /// How far the present is through the next tick, from 0 to 1.
    fn share(&self, now: Moment) -> f32 {
        (now - self.clock).div_duration_f32(self.tick_length()).min(1.0)
    }

    /// The player as shown now, and the eye that follows them.
    fn view(&mut self, now: Moment) -> Option<(Position, Position)> {
        let player = self.entities.player()?;
        let shown = player.mover.shown(self.share(now));
        let height = player.animated.height().unwrap_or(Shape::HUMAN.height());
        let keys = if self.locked { Default::default() } else { self.controller.controls() };
        Some((shown, self.camera.follow(now, &shown, height, &keys, self.entities.walls())))
    }

    fn stage(&mut self, now: Moment) -> Arc<RenderSnapshot> {
        let mut stage = RenderSnapshot {
            jump_charge: self.controller.jump_charge(now),
            ..RenderSnapshot::default()
        };
        if let Some((player, eye)) = self.view(now) {
            (stage.player, stage.eye) = (Some(player), eye);
            let ahead = if self.entities.context.hold_still {
                0.0
            } else {
                (now - self.clock).as_secs_f32()
            };
            self.entities.stage(self.share(now), ahead, self.camera.player_opacity(), &mut stage);
            self.statics.stage(ahead, &mut stage);
        }
        Arc::new(stage)
    }

    fn publish_stage(&mut self, ctx: &mut Ctx) {
        let stage = self.stage(ctx.now());
        ctx.send(&self.peers.renderer, renderer::Message::RenderSnapshot(stage));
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
            if self.listener.0.is_some_and(|eye| eye.distance_to(&at) < EARSHOT) {
                ctx.send(&self.peers.audio, audio::Message::Play { sound, at: Some(at) });
            }
        }
    }

    fn run_errands(&mut self, ctx: &mut Ctx) {
        let cache = &mut self.entities.context.cache;
        if ctx.now() - self.retried >= RETRY_INTERVAL {
            self.retried = ctx.now();
            cache.retry_failed();
        }
        for job in cache.jobs() {
            let assets = Arc::clone(&self.assets);
            ctx.spawn(move || Message::Loaded(Box::new(job.run(&assets))));
        }
        if ctx.now() - self.tidied >= TIDY_INTERVAL {
            self.tidied = ctx.now();
            cache.tidy();
        }
    }

    fn set_alarm(&self, ctx: &mut Ctx) {
        if self.entities.player().is_none() {
            return;
        }
        let due = self.clock + if self.player_is_busy() { self.tick_length() } else { DOZE };
        ctx.set_alarm_by(due, Message::Tick);
    }
}

impl Actor for Physics {
    type Message = Message;

    fn started(&mut self, ctx: &mut Ctx) {
        self.entities.context.rng.seed(ctx.seed());
        [self.clock, self.tidied, self.retried] = [ctx.now(); 3];
    }

    fn handle(&mut self, message: Message, ctx: &mut Ctx) {
        self.catch_up(ctx);
        self.dispatch(message, ctx);
        self.tell_streaming(ctx);
        self.tell_audio(ctx);
        self.run_errands(ctx);
        self.set_alarm(ctx);
    }

    fn peer_restarted(&mut self, peer: ActorId, ctx: &mut Ctx) {
        match peer {
            _ if peer == self.peers.streaming.id() => {
                ctx.send(&self.peers.streaming, streaming::Message::PlayerAt(self.centre))
            }
            _ if peer == self.peers.audio.id() => {
                ctx.send(&self.peers.audio, audio::Message::Listener(self.listener.0))
            }
            _ if peer == self.peers.renderer.id() => {
                // The new renderer will never tell of the release of a key that the old one saw.
                self.controller.release_keys();
                self.publish_stage(ctx);
            }
            _ => {}
        }
    }

    fn stopping(&mut self, ctx: &mut Ctx) {
        self.report(ctx);
    }
}
