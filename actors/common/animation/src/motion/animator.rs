//! Keeps one body's animation in step with what the body means to do.
//!
//! A change of mind takes effect at once: whatever was playing is cut, and a short cross-fade
//! hides the cut.

use std::sync::Arc;

use dat::{Animation, Frame, Hook};
use glam::Quat;
use wire::MotionCommand;

use super::{
    motion_set::MotionSet,
    sequence::{Clip, Sample, Travel, blend},
    state::{MotionState, Paced},
};

const CROSS_FADE_SECONDS: f32 = 0.18;
/// The rate at which the game plays a Setup's default animation.
const DEFAULT_ANIMATION_RATE: f32 = 30.0;
/// Far above any speed in the game. It keeps a server's numbers from overflowing ours.
const MAX_SPEED: f32 = 50.0;

/// What a body is doing. Speeds are multipliers: negative is backwards or left, zero is not at all.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Intent {
    /// `None` keeps the current stance.
    pub style: Option<MotionCommand>,
    /// A gait, a posture or a door's state; `None` is at rest.
    pub forward: Option<(MotionCommand, f32)>,
    pub sidestep: f32,
    pub turn: f32,
}

impl Intent {
    /// Whether it means to move or turn, as opposed to holding some posture.
    pub fn travels(&self) -> bool {
        let gaits = [MotionCommand::WALK_FORWARD, MotionCommand::RUN_FORWARD];
        let has_gait = self.forward.is_some_and(|(gait, _)| gaits.contains(&gait));
        has_gait || self.sidestep != 0.0 || self.turn != 0.0
    }
}

fn paced(command: MotionCommand, speed: f32) -> Paced {
    Paced { command, speed: if speed.is_nan() { 1.0 } else { speed.clamp(-MAX_SPEED, MAX_SPEED) } }
}

#[derive(Debug)]
pub struct Animator {
    state: MotionState,
    intent: Intent,
    /// The pose at the last cut. Parts that no animation moves stay in it.
    held: Vec<Frame>,
    fade_left: f32,
}

impl Animator {
    /// Starts in the midst of `intent`: a door first seen open does not swing.
    pub fn new(table: Arc<MotionSet>, pose: Vec<Frame>, intent: Intent) -> Self {
        let state = MotionState::new(table);
        let mut animator = Self { state, intent, held: pose, fade_left: 0.0 };
        animator.set_intent();
        animator.skip_transition();
        animator
    }

    /// Goes straight to the cycle of the present intent.
    pub fn skip_transition(&mut self) {
        self.state.sequence.drop_links();
        self.fade_left = 0.0;
    }

    /// Loops a Setup's default animation until some motion replaces it.
    pub fn play_default(&mut self, animation: Arc<Animation>) {
        if let Some(clip) = Clip::new(animation, 0, -1, DEFAULT_ANIMATION_RATE) {
            self.state.sequence.drop_cycle();
            self.state.sequence.push_cycle(&[clip], 1.0);
        }
    }

    /// Sets the pose of the parts that are not animated.
    pub fn hold(&mut self, pose: Vec<Frame>) {
        self.held = pose;
    }

    pub fn intend(&mut self, intent: Intent) {
        if intent == self.intent {
            return;
        }
        let gait = |intent: Intent| (intent.forward.map(|(gait, _)| gait), intent.sidestep != 0.0);
        let changes_gait = gait(intent) != gait(self.intent);
        let (before, pose) = ((self.state.style, self.state.substate), self.pose(0.0).collect());
        self.intent = intent;
        if changes_gait {
            self.state.sequence.drop_links();
        }
        self.set_intent();
        let after = (self.state.style, self.state.substate);
        let cycle = |(style, on): (MotionCommand, Paced)| (style, on.command, on.speed < 0.0);
        if changes_gait || cycle(after) != cycle(before) {
            self.fade_from(pose);
        }
    }

    /// Plays an emote or an attack once. False if the table has no such action.
    pub fn act(&mut self, action: MotionCommand, speed: f32) -> bool {
        let pose = self.pose(0.0).collect();
        let accepted = self.state.perform(paced(action, speed));
        if accepted {
            self.fade_from(pose);
        }
        accepted
    }

    fn fade_from(&mut self, pose: Vec<Frame>) {
        self.held = pose;
        self.fade_left = CROSS_FADE_SECONDS;
    }

    fn set_intent(&mut self) {
        let Intent { style, forward, sidestep, turn } = self.intent;
        let state = &mut self.state;
        let riders = [(MotionCommand::SIDESTEP_RIGHT, sidestep), (MotionCommand::TURN_RIGHT, turn)];
        for (rider, _) in riders.into_iter().filter(|&(_, speed)| speed == 0.0) {
            state.stop(rider);
        }
        if let Some(style) = style {
            state.perform(Paced::plain(style));
        }
        let forward = forward.filter(|&(gait, _)| gait != state.rest().command);
        let moving = forward.is_some_and(|(gait, speed)| state.perform(paced(gait, speed)));
        if !moving && !state.substate.command.is_modifier() {
            state.perform(state.rest());
        }
        for (rider, speed) in riders.into_iter().filter(|&(_, speed)| speed != 0.0) {
            state.perform(paced(rider, speed));
        }
    }

    /// Whether nothing is queued, and the body is not moving.
    pub fn is_idle(&self) -> bool {
        !self.intent.travels() && !self.state.sequence.has_links() && self.fade_left == 0.0
    }

    /// Metres a second that a gait covers at speed 1.
    pub fn pace(&self, gait: MotionCommand) -> f32 {
        self.state.table.cycle(self.state.style, gait).map_or(0.0, |cycle| cycle.pace())
    }

    /// Degrees a second that a turn covers at speed 1.
    pub fn turn_rate(&self) -> f32 {
        let turn = self.state.table.modifier(self.state.style, MotionCommand::TURN_RIGHT);
        turn.map_or(0.0, |turn| -turn.omega.z.to_degrees())
    }

    pub fn advance(&mut self, seconds: f32, fire: impl FnMut(&Hook)) -> Travel {
        self.fade_left = (self.fade_left - seconds).max(0.0);
        let mut travel = self.state.sequence.advance(seconds, fire);
        if self.state.substate.command == MotionCommand::FALLING && !self.state.accepts_modifiers()
        {
            // A body can turn in the air, though its falling cycle takes no modifiers.
            let speed = paced(MotionCommand::TURN_RIGHT, self.intent.turn).speed;
            travel.turn *=
                Quat::from_rotation_z(-(self.turn_rate() * speed * seconds).to_radians());
        }
        let sound = travel.offset.is_finite() && travel.turn.is_finite();
        if sound { travel } else { Travel::default() }
    }

    /// Every part's frame as it will be in `ahead` seconds.
    pub fn pose(&self, ahead: f32) -> impl Iterator<Item = Frame> {
        let sample = self.state.sequence.sample(ahead);
        (0..self.held.len()).map(move |index| self.mix(sample.as_ref(), index, ahead))
    }

    pub fn part(&self, index: usize, ahead: f32) -> Option<Frame> {
        let exists = index < self.held.len();
        exists.then(|| self.mix(self.state.sequence.sample(ahead).as_ref(), index, ahead))
    }

    fn mix(&self, sample: Option<&Sample<'_>>, index: usize, ahead: f32) -> Frame {
        let held = &self.held[index];
        let faded = 1.0 - (self.fade_left - ahead) / CROSS_FADE_SECONDS;
        match sample.and_then(|sample| sample.part(index)) {
            Some(moving) if faded < 1.0 => blend(held, &moving, faded),
            Some(moving) => moving,
            None => *held,
        }
    }
}
