//! The movement keys that a player holds, and the motion that they amount to.

use types::stats::MotionRates;

use super::{Axis, MotionAction, MotionCommand, MotionState};
use crate::codec::{Reader, Result, Wire, Writer, codes, flag};

codes! {
    pub struct HoldKey {
        WALK = 1,
        RUN = 2,
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys {
    pub hold_key: Option<HoldKey>,
    pub stance: Option<MotionCommand>,
    /// Walking, or a posture such as sitting.
    pub forward: KeyAxis,
    pub sidestep: KeyAxis,
    pub turn: KeyAxis,
    /// ACE passes on only emotes at speed 1.
    pub actions: Vec<MotionAction>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KeyAxis {
    pub command: Option<MotionCommand>,
    pub hold_key: Option<HoldKey>,
    pub speed: Option<f32>,
}

impl Keys {
    /// Each direction is positive for forwards or right, negative for the opposite, or zero.
    pub fn held(forward: i8, sidestep: i8, turn: i8, running: bool) -> Self {
        use MotionCommand as C;
        let hold_key = Some(if running { HoldKey::RUN } else { HoldKey::WALK });
        let axis = |direction: i8, positive, negative| match direction {
            0 => KeyAxis::default(),
            1.. => KeyAxis { command: Some(positive), hold_key, speed: None },
            _ => KeyAxis { command: Some(negative), hold_key, speed: None },
        };
        Self {
            hold_key,
            stance: Some(C::NON_COMBAT),
            forward: axis(forward, C::WALK_FORWARD, C::WALK_BACKWARDS),
            sidestep: axis(sidestep, C::SIDESTEP_RIGHT, C::SIDESTEP_LEFT),
            turn: axis(turn, C::TURN_RIGHT, C::TURN_LEFT),
            actions: Vec::new(),
        }
    }

    pub fn is_running(&self) -> bool {
        self.hold_key == Some(HoldKey::RUN)
    }

    /// What a body with these rates does, and what a server tells onlookers.
    pub fn motion(&self, rates: MotionRates) -> MotionState {
        use MotionCommand as C;
        let forward = match self.forward.command {
            None => Axis::STILL,
            Some(C::WALK_FORWARD) if self.is_running() => Axis::new(C::RUN_FORWARD, rates.forward),
            Some(C::WALK_BACKWARDS) => Axis::new(C::WALK_FORWARD, rates.backwards),
            Some(command) => Axis::new(command, 1.0),
        };
        let either_way = |keys: KeyAxis, right, left, speed: f32| match keys.command {
            Some(command) if command == right => Axis::new(right, speed),
            Some(command) if command == left => Axis::new(right, -speed),
            _ => Axis::STILL,
        };
        let MotionRates { sidestep, turn, .. } = rates;
        MotionState {
            style: self.stance,
            forward,
            sidestep: either_way(self.sidestep, C::SIDESTEP_RIGHT, C::SIDESTEP_LEFT, sidestep),
            turn: either_way(self.turn, C::TURN_RIGHT, C::TURN_LEFT, turn),
            actions: self.actions.clone(),
            sticky_to: None,
        }
    }

    /// Where each axis's three bits start in the flags word.
    const AXIS_SHIFTS: [u32; 3] = [2, 5, 8];
    const ACTION_COUNT_SHIFT: u32 = 11;
}

impl Wire for Keys {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let flags: u32 = from.get()?;
        let (hold_key, stance) = (from.get_if(flags & 1 != 0)?, from.get_if(flags & 2 != 0)?);
        let mut axes = [KeyAxis::default(); 3];
        for (axis, bits) in axes.iter_mut().zip(Self::AXIS_SHIFTS.map(|shift| flags >> shift)) {
            axis.command = from.get_if(bits & 1 != 0)?;
            axis.hold_key = from.get_if(bits & 2 != 0)?;
            axis.speed = from.get_if(bits & 4 != 0)?;
        }
        let [forward, sidestep, turn] = axes;
        let actions = from.repeat(flags >> Self::ACTION_COUNT_SHIFT)?;
        Ok(Self { hold_key, stance, forward, sidestep, turn, actions })
    }

    fn write(&self, to: &mut Writer) {
        let axes = [self.forward, self.sidestep, self.turn];
        let mut flags = flag(self.hold_key.is_some(), 1) | flag(self.stance.is_some(), 2);
        for (axis, shift) in axes.iter().zip(Self::AXIS_SHIFTS) {
            let KeyAxis { command, hold_key, speed } = axis;
            let bits =
                flag(command.is_some(), 1) | flag(hold_key.is_some(), 2) | flag(speed.is_some(), 4);
            flags |= bits << shift;
        }
        to.put(&(flags | (self.actions.len() as u32) << Self::ACTION_COUNT_SHIFT));
        to.each(&self.hold_key).each(&self.stance);
        for axis in &axes {
            to.each(&axis.command).each(&axis.hold_key).each(&axis.speed);
        }
        to.each(&self.actions);
    }
}
