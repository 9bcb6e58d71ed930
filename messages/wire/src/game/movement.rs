//! What the server says an object is doing: a state of motion, or an order to go or turn somewhere.

use glam::Vec3;
use types::{CellId, ObjectId};

use super::{Counter, MotionCommand};
use crate::codec::{Reader, Result, Wire, Writer, flag, layout};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Movement {
    /// [`MotionCommand::NONE`] leaves the stance as it was.
    pub stance: MotionCommand,
    pub standing_long_jump: bool,
    pub kind: MovementKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum MovementKind {
    State(MotionState),
    MoveToObject {
        target: ObjectId,
        to: MoveTo,
    },
    MoveToPosition(MoveTo),
    /// `target_heading` is for when the target is unknown.
    TurnToObject {
        target: ObjectId,
        target_heading: f32,
        turn: TurnTo,
    },
    TurnToHeading(TurnTo),
}

impl Default for MovementKind {
    fn default() -> Self {
        Self::State(MotionState::default())
    }
}

impl From<MotionState> for Movement {
    fn from(state: MotionState) -> Self {
        let stance = state.style.unwrap_or(MotionCommand::NON_COMBAT);
        Self { stance, standing_long_jump: false, kind: MovementKind::State(state) }
    }
}

/// The default stands still.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MotionState {
    pub style: Option<MotionCommand>,
    pub forward: Axis,
    pub sidestep: Axis,
    pub turn: Axis,
    pub actions: Vec<MotionAction>,
    pub sticky_to: Option<ObjectId>,
}

impl MotionState {
    /// Out of combat, holding one command: ready, dead, or a door's on and off.
    pub fn holding(command: MotionCommand) -> Self {
        let style = Some(MotionCommand::NON_COMBAT);
        Self { style, forward: Axis::new(command, 1.0), ..Self::default() }
    }
}

/// Left and backwards are right and forwards at a negative speed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axis {
    pub command: Option<MotionCommand>,
    pub speed: f32,
}

impl Axis {
    pub const STILL: Self = Self { command: None, speed: 1.0 };

    pub const fn new(command: MotionCommand, speed: f32) -> Self {
        Self { command: Some(command), speed }
    }

    fn stated_speed(&self) -> Option<&f32> {
        (self.speed != 1.0).then_some(&self.speed)
    }
}

impl Default for Axis {
    fn default() -> Self {
        Self::STILL
    }
}

/// A motion to play once.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MotionAction {
    pub command: MotionCommand,
    /// 15 bits, which tell a repeated message from a repeated action.
    pub counter: u16,
    pub autonomous: bool,
    pub speed: f32,
}

impl MotionAction {
    const AUTONOMOUS: u16 = 0x8000;
}

impl Wire for MotionAction {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let [index, stamp] = from.get::<[u16; 2]>()?;
        Ok(Self {
            command: MotionCommand::widen(index),
            counter: stamp & !Self::AUTONOMOUS,
            autonomous: stamp & Self::AUTONOMOUS != 0,
            speed: from.get()?,
        })
    }

    fn write(&self, to: &mut Writer) {
        let autonomous = if self.autonomous { Self::AUTONOMOUS } else { 0 };
        to.put(&[self.command.index(), self.counter & !Self::AUTONOMOUS | autonomous]);
        to.put(&self.speed);
    }
}

bitflags::bitflags! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct MoveOptions: u32 {
        const CAN_WALK = 0x1;
        const CAN_RUN = 0x2;
        const CAN_SIDESTEP = 0x4;
        const CAN_WALK_BACKWARDS = 0x8;
        const CAN_CHARGE = 0x10;
        const FAIL_WALK = 0x20;
        const USE_FINAL_HEADING = 0x40;
        const STICKY = 0x80;
        const MOVE_AWAY = 0x100;
        const MOVE_TOWARDS = 0x200;
        /// Distances are between the bodies' edges, not their centres.
        const USE_SPHERES = 0x400;
    }
}

/// What ACE sends when it has no reason to choose.
impl Default for MoveOptions {
    fn default() -> Self {
        Self::from_bits_retain(0x1_EE0F)
    }
}

impl Wire for MoveOptions {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        from.get().map(Self::from_bits_retain)
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.bits());
    }
}

layout! {
    #[derive(Copy)]
    pub struct MoveTo {
        pub cell: CellId,
        pub point: Vec3,
        pub options: MoveOptions,
        pub stop_distance: f32,
        pub min_distance: f32,
        pub fail_distance: f32,
        pub speed: f32,
        /// Run while farther than this, and walk the rest.
        pub run_threshold: f32,
        pub heading: f32,
        pub run_rate: f32,
    }
}

layout! {
    #[derive(Copy)]
    pub struct TurnTo {
        pub options: MoveOptions,
        pub speed: f32,
        pub heading: f32,
    }
}

const STICKY: u32 = 0x1;
const STANDING_LONG_JUMP: u32 = 0x2;

impl Wire for Movement {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let [kind, flags] = from.get::<[u8; 2]>()?.map(u32::from);
        let stance = MotionCommand::widen(from.get()?);
        let kind = match kind {
            0 => MovementKind::State(MotionState::read(from, flags & STICKY != 0)?),
            6 => MovementKind::MoveToObject { target: from.get()?, to: from.get()? },
            7 => MovementKind::MoveToPosition(from.get()?),
            8 => MovementKind::TurnToObject {
                target: from.get()?,
                target_heading: from.get()?,
                turn: from.get()?,
            },
            9 => MovementKind::TurnToHeading(from.get()?),
            _ => return Err(from.invalid("movement type")),
        };
        Ok(Self { stance, standing_long_jump: flags & STANDING_LONG_JUMP != 0, kind })
    }

    fn write(&self, out: &mut Writer) {
        let mut header = |kind: u8, sticky: bool| {
            let flags = flag(sticky, STICKY) | flag(self.standing_long_jump, STANDING_LONG_JUMP);
            out.put(&[kind, flags as u8]).put(&self.stance.index());
        };
        match &self.kind {
            MovementKind::State(state) => {
                header(0, state.sticky_to.is_some());
                state.write(out);
            }
            MovementKind::MoveToObject { target, to } => {
                header(6, false);
                out.put(target).put(to);
            }
            MovementKind::MoveToPosition(to) => {
                header(7, false);
                out.put(to);
            }
            MovementKind::TurnToObject { target, target_heading, turn } => {
                header(8, false);
                out.put(target).put(target_heading).put(turn);
            }
            MovementKind::TurnToHeading(turn) => {
                header(9, false);
                out.put(turn);
            }
        }
    }
}

impl MotionState {
    const STYLE: u32 = 0x1;
    /// For forward, sidestep and turn. All the commands come first, then all the speeds.
    const COMMANDS: [u32; 3] = [0x2, 0x8, 0x20];
    const SPEEDS: [u32; 3] = [0x4, 0x10, 0x40];
    const ACTION_COUNT_SHIFT: u32 = 7;

    fn read(from: &mut Reader<'_>, sticky: bool) -> Result<Self> {
        let flags: u32 = from.get()?;
        let style = from.get_if(flags & Self::STYLE != 0)?.map(MotionCommand::widen);
        let mut axes = [Axis::STILL; 3];
        for (axis, bit) in axes.iter_mut().zip(Self::COMMANDS) {
            axis.command = from.get_if(flags & bit != 0)?.map(MotionCommand::widen);
        }
        for (axis, bit) in axes.iter_mut().zip(Self::SPEEDS) {
            axis.speed = from.get_if(flags & bit != 0)?.unwrap_or(1.0);
        }
        let actions = from.repeat(flags >> Self::ACTION_COUNT_SHIFT)?;
        from.align();
        let [forward, sidestep, turn] = axes;
        Ok(Self { style, forward, sidestep, turn, actions, sticky_to: from.get_if(sticky)? })
    }

    fn write(&self, to: &mut Writer) {
        let axes = [self.forward, self.sidestep, self.turn];
        let mut flags = flag(self.style.is_some(), Self::STYLE);
        for (index, axis) in axes.iter().enumerate() {
            flags |= flag(axis.command.is_some(), Self::COMMANDS[index]);
            flags |= flag(axis.stated_speed().is_some(), Self::SPEEDS[index]);
        }
        to.put(&(flags | (self.actions.len() as u32) << Self::ACTION_COUNT_SHIFT));
        for command in self.style.into_iter().chain(axes.iter().filter_map(|axis| axis.command)) {
            to.put(&command.index());
        }
        to.each(axes.iter().filter_map(Axis::stated_speed)).each(&self.actions).align();
        to.each(&self.sticky_to);
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MotionUpdate {
    pub guid: ObjectId,
    pub instance: Counter,
    pub counter: Counter,
    pub server_control: Counter,
    /// The object's own doing, relayed; otherwise an order from the server.
    pub autonomous: bool,
    pub movement: Movement,
}

impl Wire for MotionUpdate {
    fn read(from: &mut Reader<'_>) -> Result<Self> {
        let (guid, [instance, counter, server_control]) = from.get()?;
        let autonomous = from.get::<u8>()? != 0;
        from.align();
        Ok(Self { guid, instance, counter, server_control, autonomous, movement: from.get()? })
    }

    fn write(&self, to: &mut Writer) {
        to.put(&self.guid).put(&[self.instance, self.counter, self.server_control]);
        to.put(&u8::from(self.autonomous)).align();
        to.put(&self.movement);
    }
}
