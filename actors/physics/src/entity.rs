//! One live object: an animated model on a body, doing what the server or the player last told it.

use std::task::{Poll, ready};

use animation::{Intent, Ramp};
use client::audio::Sound;
use collision::{Obstacle, Obstacles, Shape, Space};
use dat::Frame;
use glam::{Quat, Vec3};
use types::ObjectId;
use wire::{MotionCommand, ObjectFlags, PhysicsState};

use crate::{
    animated::{self, AnimatedModel, AnimationContext},
    description::{Description, Kind, Place},
    motion_order::MotionOrder,
    mover::{Arrival, Mover},
    steering::{Mark, Steering, Sticking},
};

/// The effect types that the game plays as an object vanishes and comes back.
const HIDE_EFFECT: u32 = 0x76;
const REAPPEAR_EFFECT: u32 = 0x75;
/// A body that merely steps off something is not shown falling until it has been this long.
const SECONDS_BEFORE_FALLING: f32 = 0.2;
const MAX_WAITING_CUES: usize = 16;

/// Something to do once, which needs the object's tables to have loaded.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Cue {
    Action(MotionCommand, f32),
    Effect { script_type: u32, intensity: f32 },
    Sound { sound_type: u32, volume: f32 },
}

/// What moves a body along the ground.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Drive {
    /// Its animation. If it leaves the ground, it does so at this velocity, in its own frame.
    Animation { launch: Vec3 },
    /// Exactly so many metres a second, straight ahead.
    Speed(f32),
}

pub(crate) struct Entity {
    pub description: Description,
    pub animated: AnimatedModel,
    pub mover: Mover,
    pub intent: Intent,
    pub drive: Drive,
    pub steering: Option<Steering>,
    pub sticking: Option<Sticking>,
    /// Set when it has moved or changed in a way that other bodies must learn of.
    pub obstacle_is_stale: bool,
    obstacle_pose: Vec<Frame>,
    /// The parts of the description that have not yet been applied to the model.
    awaiting: Option<Awaiting>,
    cues: Vec<Cue>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Awaiting {
    Clothes,
    Everything,
}

impl Entity {
    pub(crate) fn new(id: ObjectId, description: Description) -> Self {
        Self {
            description,
            animated: AnimatedModel::unseen(),
            mover: Mover::new(id),
            intent: Intent::default(),
            drive: Drive::Animation { launch: Vec3::ZERO },
            steering: None,
            sticking: None,
            obstacle_is_stale: true,
            obstacle_pose: Vec::new(),
            awaiting: Some(Awaiting::Everything),
            cues: Vec::new(),
        }
    }

    /// It keeps its old look until the new one has loaded.
    pub(crate) fn redescribe(&mut self, description: Description) {
        let (old, new) = (&self.description.spec, &description.spec);
        let same_tables =
            *new == animated::ModelSpec { appearance: new.appearance.clone(), ..*old };
        let lacks = if same_tables { Awaiting::Clothes } else { Awaiting::Everything };
        self.awaiting = self.awaiting.max(Some(lacks));
        let state = description.state;
        self.description = Description { state: self.description.state, ..description };
        self.set_state(state);
    }

    pub(crate) fn reload(&mut self) {
        self.awaiting = Some(Awaiting::Everything);
    }

    /// Takes from the cache whatever has arrived for it.
    pub(crate) fn dress(&mut self, space: Space<'_>, context: &mut AnimationContext) {
        if let Some(awaiting) = self.awaiting
            && self.fetch(awaiting, context).is_ready()
        {
            self.awaiting = None;
            self.fit(space);
            std::mem::take(&mut self.cues).into_iter().for_each(|cue| self.cue(cue, context));
        }
    }

    fn fetch(&mut self, awaiting: Awaiting, context: &mut AnimationContext) -> Poll<()> {
        let (spec, cache) = (&self.description.spec, &mut context.cache);
        let model = ready!(cache.model(spec.setup, &spec.appearance));
        if awaiting == Awaiting::Clothes {
            self.animated.model = model;
        } else {
            self.animated = ready!(AnimatedModel::assemble(model, spec, self.intent, cache));
            self.animated.ethereal = self.description.state.contains(PhysicsState::ETHEREAL);
            self.animated.no_draw = self.description.state.contains(PhysicsState::NO_DRAW);
            self.animated.lit = self.description.state.contains(PhysicsState::LIT);
            if self.is_hidden() {
                self.animated.scripts.play_effect(HIDE_EFFECT, 1.0);
            }
            if let (Kind::Creature, Some(id), true) =
                (self.description.kind, self.mover.body.id, self.animated.animator.is_idle())
            {
                // A crowd would otherwise breathe and fidget in step.
                self.animated.animator.advance((id.0.wrapping_mul(7) % 16) as f32, |_| ());
            }
        }
        Poll::Ready(())
    }

    fn fit(&mut self, space: Space<'_>) {
        let Description { scale, translucency, placement, spin, kind, .. } = self.description;
        self.animated.scale = Ramp::level(scale);
        self.animated.translucency = translucency;
        self.animated.spin = spin;
        if let Some(placement) = placement {
            self.animated.take_placement(placement);
        }
        let shape =
            self.animated.model.as_ref().map_or(Shape::HUMAN, |model| Shape::of(model, scale));
        let resized = std::mem::replace(&mut self.mover.body.shape, shape) != shape;
        if resized && kind != Kind::Thing {
            self.mover.find_ground(space);
        }
        self.mover.find_cells(space.resident);
        self.let_fall();
        self.obstacle_is_stale = true;
    }

    pub(crate) fn set_state(&mut self, state: PhysicsState) {
        let before = std::mem::replace(&mut self.description.state, state);
        if (state ^ before).contains(PhysicsState::HIDDEN) {
            let effect = if self.is_hidden() { HIDE_EFFECT } else { REAPPEAR_EFFECT };
            self.animated.scripts.play_effect(effect, 1.0);
        }
        // A SetLight hook holds until the server sends a different state.
        if (state ^ before).contains(PhysicsState::LIT) {
            self.animated.lit = state.contains(PhysicsState::LIT);
        }
        self.animated.ethereal = state.contains(PhysicsState::ETHEREAL);
        self.animated.no_draw = state.contains(PhysicsState::NO_DRAW);
        let Description { kind, friction, elasticity, .. } = self.description;
        let body = &mut self.mover.body;
        (body.gravity, body.edge_slide) =
            (state.contains(PhysicsState::GRAVITY), state.contains(PhysicsState::EDGE_SLIDE));
        body.is_player = kind == Kind::Player;
        body.friction = friction.unwrap_or(body.friction);
        body.elasticity = elasticity.unwrap_or(body.elasticity);
        self.let_fall();
        self.obstacle_is_stale = true;
    }

    /// A server leaves it to clients to bring a dropped thing to the ground. That waits for the
    /// thing's model, since a body of another shape would come to rest at another height.
    fn is_loose_thing(&self) -> bool {
        let Description { kind, state, .. } = self.description;
        kind == Kind::Thing
            && state.contains(PhysicsState::GRAVITY)
            && !state.intersects(PhysicsState::STATIC | PhysicsState::FROZEN)
            && self.animated.model.is_some()
    }

    fn let_fall(&mut self) {
        if self.is_loose_thing() {
            self.mover.release();
        }
    }

    /// How a position from the server is to be taken.
    pub(crate) fn arrival(&self, on_ground: bool) -> Arrival {
        match self.description.kind {
            _ if !on_ground => Arrival::Fly,
            Kind::Player | Kind::Creature if self.mover.body.gravity => Arrival::Stand,
            _ if self.is_loose_thing() => Arrival::Drop,
            _ => Arrival::Stay,
        }
    }

    pub(crate) fn direct(&mut self, direction: MotionOrder, context: &mut AnimationContext) {
        self.steering = direction.order.map(Steering::new);
        self.sticking = direction.sticky_to.map(Sticking::to);
        self.intent =
            Intent { style: direction.intent.style.or(self.intent.style), ..direction.intent };
        self.animated.animator.intend(self.shown_intent(self.intent));
        for (action, speed) in direction.actions {
            self.cue(Cue::Action(action, speed), context);
        }
    }

    /// Whether it is already in the motion that a description gives.
    pub(crate) fn is_doing(&self, intent: Intent) -> bool {
        self.intent == Intent { style: intent.style.or(self.intent.style), ..intent }
    }

    pub(crate) fn cue(&mut self, cue: Cue, context: &mut AnimationContext) {
        if self.awaiting == Some(Awaiting::Everything) {
            self.cues.extend((self.cues.len() < MAX_WAITING_CUES).then_some(cue));
            return;
        }
        match cue {
            Cue::Action(action, speed) => _ = self.animated.animator.act(action, speed),
            Cue::Effect { script_type, intensity } => {
                self.animated.scripts.play_effect(script_type, intensity);
            }
            Cue::Sound { sound_type, volume } => {
                let table = self.animated.sound_table;
                let sound = Sound::Table { table, sound_type, volume: Some(volume) };
                context.sounds.push((self.mover.position(), sound));
            }
        }
    }

    pub(crate) fn stands_alone(&self) -> bool {
        matches!(self.description.place, Place::At(_))
    }

    pub(crate) fn mark(&self) -> Mark {
        let radius = self.animated.model.as_deref().map_or(0.0, animated::radius);
        Mark { position: self.mover.position(), radius: radius * self.description.scale }
    }

    /// Whether it is going nowhere, so that time may pass for it in slices of any length.
    pub(crate) fn is_calm(&self) -> bool {
        let may_move = !self.mover.is_at_rest()
            || self.steering.is_some()
            || self.sticking.is_some()
            || self.intent.travels();
        !(self.stands_alone() && self.mover.has_arrived() && may_move)
    }

    fn shown_intent(&self, intent: Intent) -> Intent {
        let falls = self.description.kind != Kind::Thing
            && self.mover.body.gravity
            && (self.mover.is_leaping() || self.mover.seconds_airborne > SECONDS_BEFORE_FALLING);
        let falling =
            Intent { forward: Some((MotionCommand::FALLING, 1.0)), sidestep: 0.0, ..intent };
        if falls { falling } else { intent }
    }

    /// The object that it has been ordered towards, or is sticking to.
    pub(crate) fn target(&self) -> Option<ObjectId> {
        self.steering.as_ref().and_then(|it| it.order.object).or(self.sticking.map(|it| it.target))
    }

    /// `target` is where that object is, if that is known.
    pub(crate) fn tick(
        &mut self,
        seconds: f32,
        target: Option<Mark>,
        space: Space<'_>,
        context: &mut AnimationContext,
    ) {
        let (body, was_ethereal) = (self.mark(), self.animated.ethereal);
        let steer = |steering: &mut Steering| {
            steering.stride(body, target, &self.animated.animator, seconds)
        };
        let stride = self.steering.as_mut().and_then(steer);
        self.steering.take_if(|_| stride.is_none());
        let intent = stride.as_ref().map_or(self.intent, |stride| stride.intent);
        let intent = Intent { style: self.intent.style, ..intent };
        self.animated.animator.intend(self.shown_intent(intent));

        let travel = self.animated.advance(seconds, &body.position, context);
        let (walk, turn) = match (stride, self.drive) {
            (_, Drive::Speed(speed)) => (Vec3::Y * speed * seconds, Quat::IDENTITY),
            (Some(stride), _) => (
                travel.offset.clamp_length_max(stride.metres_left),
                Quat::from_rotation_z(-stride.turn.to_radians()),
            ),
            (None, _) if intent.travels() => (travel.offset, travel.turn),
            (None, _) => target.filter(|_| self.sticking.is_some()).map_or(
                (Vec3::ZERO, travel.turn),
                |target| {
                    let (walk, turn) = Sticking::pull(body, target, seconds);
                    (walk, Quat::from_rotation_z(-turn.to_radians()))
                },
            ),
        };
        self.sticking.take_if(|it| {
            it.seconds_left -= seconds;
            it.seconds_left <= 0.0 || intent.travels()
        });
        let was_on_ground = self.mover.on_ground();
        self.mover.begin_tick(seconds);
        // The server says what a missile has struck, so only the world itself stops one.
        let space = if self.is_missile() {
            Space { obstacles: &Obstacles::default(), ..space }
        } else {
            space
        };
        let moved = self.mover.step(space, walk, turn, seconds);
        if self.description.state.contains(PhysicsState::ALIGN_TO_PATH)
            && let Some(way) = self.mover.body.velocity.try_normalize()
        {
            self.mover.body.position.rotation = Quat::from_rotation_arc(Vec3::Y, way);
        }
        if let Drive::Animation { launch } = self.drive
            && launch != Vec3::ZERO
            && was_on_ground
            && !self.mover.on_ground()
        {
            self.mover.leap(body.position.rotation * launch);
        }
        self.obstacle_is_stale |= moved || self.animated.ethereal != was_ethereal;
    }

    /// Time passes for something that is carried, or whose body is held where it is.
    pub(crate) fn tick_in_place(&mut self, seconds: f32, context: &mut AnimationContext) {
        self.animated.animator.intend(self.shown_intent(self.intent));
        self.animated.advance(seconds, &self.mover.position(), context);
        self.mover.show_as_is();
    }

    /// What it puts in the way of other bodies, for a player with these flags.
    pub(crate) fn obstacle(&self, player: ObjectFlags) -> Option<Obstacle> {
        if !self.stands_alone() || self.animated.ethereal || self.is_hidden() || self.is_missile() {
            return None;
        }
        let volume = self.volume()?;
        Some(match self.description.kind {
            Kind::Thing => volume,
            _ => volume.alive(self.description.lets_through(player)),
        })
    }

    /// The space that it takes up in its present pose, whether or not it is solid.
    pub(crate) fn volume(&self) -> Option<Obstacle> {
        let (model, pose) = (self.animated.model.as_ref()?, self.animated.animator.pose(0.0));
        Some(Obstacle::of_model(model, self.mover.position(), self.description.scale, pose))
    }

    /// Whether its animation has moved a solid part since its obstacle was made.
    pub(crate) fn obstacle_pose_is_stale(&self) -> bool {
        !self.animated.hull_frames().eq(self.obstacle_pose.iter().copied())
    }

    pub(crate) fn note_obstacle_pose(&mut self) {
        self.obstacle_pose.clear();
        self.obstacle_pose.extend(self.animated.hull_frames());
    }

    /// Undoes whatever a recall's animation did to fade it out.
    pub(crate) fn reappear(&mut self) {
        self.animated.scripts.play_effect(REAPPEAR_EFFECT, 1.0);
    }

    fn is_missile(&self) -> bool {
        self.description.state.contains(PhysicsState::MISSILE)
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.description.state.contains(PhysicsState::HIDDEN)
    }

    /// A hidden object whose table has no effect for vanishing is simply not drawn.
    pub(crate) fn has_vanished(&self) -> bool {
        self.is_hidden() && self.animated.scripts.effect(HIDE_EFFECT, 1.0).is_none()
    }
}
