//! What the player's keys amount to: a gait, a posture, a jump being charged.

use std::time::Duration;

use animation::Intent;
use client::physics::{Abilities, Controls};
use glam::Vec3;
use rules::athletics::{Athletics, RUN_SPEED, SIDESTEP_SPEED, WALK_SPEED, motion_rates};
use types::Moment;
use wire::{Keys, MotionAction, MotionCommand};

use crate::motion_order::MotionOrder;

const FULL_CHARGE: Duration = Duration::from_secs(1);

/// Axes are -1, 0 or 1; forward and right are positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Gait {
    pub forward: i8,
    pub sidestep: i8,
    pub turn: i8,
    pub walking: bool,
}

impl Gait {
    fn of(controls: &Controls) -> Self {
        let &Controls { forward, sidestep, turn, walk, .. } = controls;
        Self { forward, sidestep, turn, walking: walk }
    }

    /// Takes from `other` each axis that is at rest here.
    fn or(self, other: Self) -> Self {
        let either = |own, other| if own == 0 { other } else { own };
        Self {
            forward: either(self.forward, other.forward),
            sidestep: either(self.sidestep, other.sidestep),
            turn: either(self.turn, other.turn),
            ..self
        }
    }

    pub(crate) fn travels(self) -> bool {
        (self.forward, self.sidestep, self.turn) != (0, 0, 0)
    }
}

#[derive(Clone, Copy)]
struct Charge {
    since: Moment,
    /// A jump begun from a stand holds the body in place; keys then only aim it.
    standing: bool,
}

pub(crate) struct PlayerController {
    pub abilities: Abilities,
    controls: Controls,
    /// Keys that went down since the last tick, so that the briefest tap moves the body.
    pressed: Gait,
    autorun: bool,
    charge: Option<Charge>,
    style: Option<MotionCommand>,
    /// Sitting, say, or dead.
    posture: Option<MotionCommand>,
    /// The keys that the server believes are held.
    told: Keys,
    emotes: u16,
}

impl Default for PlayerController {
    fn default() -> Self {
        Self {
            abilities: Abilities { run_rate: 1.0, jump_skill: 0, burden: 0.0 },
            controls: Controls::default(),
            pressed: Gait::default(),
            autorun: false,
            charge: None,
            style: None,
            posture: None,
            told: Keys::held(0, 0, 0, true),
            emotes: 0,
        }
    }
}

impl PlayerController {
    /// For another character, or none. The same keys are still down.
    pub(crate) fn start_afresh(&mut self) {
        *self = Self { abilities: self.abilities, controls: self.controls, ..Self::default() };
    }

    pub(crate) fn controls(&self) -> Controls {
        self.controls
    }

    /// Returns the power of the jump, if this is the jump key's release.
    pub(crate) fn hold(&mut self, controls: Controls, locked: bool, now: Moment) -> Option<f32> {
        let before = std::mem::replace(&mut self.controls, controls);
        if locked {
            return None;
        }
        self.pressed = Gait::of(&controls).or(self.pressed);
        self.autorun &= controls.forward == 0 || controls.forward == before.forward;
        if controls.jump && !before.jump {
            let Gait { forward, sidestep, .. } = self.held_gait();
            self.charge = Some(Charge { since: now, standing: forward == 0 && sidestep == 0 });
        }
        let power = self.jump_charge(now).filter(|_| !controls.jump)?;
        self.charge = None;
        Some(power)
    }

    pub(crate) fn release_keys(&mut self) {
        self.controls = Controls::default();
        self.charge = None;
    }

    /// Forgets everything that was under way.
    pub(crate) fn interrupt(&mut self) {
        (self.pressed, self.autorun, self.charge) = (Gait::default(), false, None);
    }

    pub(crate) fn toggle_autorun(&mut self) {
        self.autorun = !self.autorun;
    }

    /// Ends autorun, and stands or takes up a posture.
    pub(crate) fn stop(&mut self, posture: Option<MotionCommand>) {
        self.autorun = false;
        self.posture = posture.filter(|&posture| posture != MotionCommand::READY);
    }

    /// The server has set the player's motion, or with `is_order` has sent them somewhere.
    pub(crate) fn follow_server(&mut self, intent: Intent, is_order: bool) {
        self.style = intent.style;
        self.posture = intent.forward.filter(|_| !intent.travels()).map(|(posture, _)| posture);
        self.autorun &= !is_order && self.posture.is_none();
        // The server knows this already, and to tell it would cancel what it has begun.
        if !self.held_gait().travels() {
            self.told = self.keys(self.held_gait());
        }
    }

    pub(crate) fn is_dead(&self) -> bool {
        self.posture == Some(MotionCommand::DEAD)
    }

    fn held_gait(&self) -> Gait {
        Gait::of(&self.controls).or(Gait { forward: self.autorun.into(), ..Gait::default() })
    }

    pub(crate) fn gait_for_a_tick(&mut self, locked: bool) -> Gait {
        let mut gait = self.held_gait().or(std::mem::take(&mut self.pressed));
        if locked || self.is_dead() {
            return Gait::default();
        }
        if self.charge.is_some_and(|charge| charge.standing) {
            (gait.forward, gait.sidestep) = (0, 0);
        }
        self.posture.take_if(|_| gait.travels());
        gait
    }

    fn keys(&self, Gait { forward, sidestep, turn, walking }: Gait) -> Keys {
        let running = !(walking && (forward, sidestep, turn) != (0, 0, 0));
        let mut keys = Keys::held(forward, sidestep, turn, running);
        keys.stance = self.style.or(keys.stance);
        keys.forward.command = keys.forward.command.or(self.posture);
        keys
    }

    pub(crate) fn intent(&self, gait: Gait) -> Intent {
        let keys = self.keys(gait);
        let rates = motion_rates(self.abilities.run_rate, keys.is_running());
        MotionOrder::of_state(&keys.motion(rates)).intent
    }

    /// Whether the next tick has keys to act on or to tell of.
    pub(crate) fn has_news(&self) -> bool {
        !self.is_dead() && self.keys(self.held_gait().or(self.pressed)) != self.told
    }

    pub(crate) fn forget_keys_told(&mut self) {
        self.told = Keys::default();
    }

    pub(crate) fn keys_if_changed(&mut self, gait: Gait) -> Option<Keys> {
        let keys = self.keys(gait);
        (std::mem::replace(&mut self.told, keys.clone()) != keys).then_some(keys)
    }

    pub(crate) fn keys_with(&mut self, command: MotionCommand) -> Keys {
        self.emotes = self.emotes.wrapping_add(1);
        let emote = MotionAction { command, counter: self.emotes, autonomous: true, speed: 1.0 };
        Keys { actions: vec![emote], ..self.told.clone() }
    }

    /// From 0 to 1, while the jump key is held.
    pub(crate) fn jump_charge(&self, now: Moment) -> Option<f32> {
        self.charge.map(|charge| (now - charge.since).div_duration_f32(FULL_CHARGE).min(1.0))
    }

    /// In the body's frame. `None` while it is not standing.
    pub(crate) fn jump_velocity(&self, power: f32) -> Option<Vec3> {
        let Abilities { jump_skill, burden, .. } = self.abilities;
        let upward = Athletics { jump_skill, burden, ..Athletics::default() }.jump_speed(power);
        self.posture.is_none().then(|| self.launch(self.held_gait()).with_z(upward))
    }

    /// The level velocity with which this gait leaves the ground. The game takes it from
    /// constants, not from the animation.
    pub(crate) fn launch(&self, gait: Gait) -> Vec3 {
        let Intent { forward, sidestep, .. } = self.intent(gait);
        let ahead = match forward {
            Some((MotionCommand::RUN_FORWARD, speed)) => RUN_SPEED * speed,
            Some((MotionCommand::WALK_FORWARD, speed)) => WALK_SPEED * speed,
            _ => 0.0,
        };
        let limit = (RUN_SPEED * self.abilities.run_rate).max(0.0);
        Vec3::new(SIDESTEP_SPEED * sidestep, ahead, 0.0).clamp_length_max(limit)
    }
}
