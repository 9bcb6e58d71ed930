//! Skeletons, and the animations and motion tables made by posing them.

use dat::{AnimFrame, AnimRef, Animation, Frame, HookAction, LinkGroup, Motion, MotionTable, Pair};
use glam::{EulerRot, Quat, Vec3};
use types::DataId;

use super::{builder::AssetBuilder, paint::ramp};
use crate::mesh::Point;

/// The protocol's numbers for what a body is doing.
pub(super) mod command {
    pub(in crate::art) const READY: u32 = 0x4100_0003;
    pub(in crate::art) const WALK: u32 = 0x4500_0005;
    pub(in crate::art) const RUN: u32 = 0x4400_0007;
    pub(in crate::art) const ON: u32 = 0x4000_000B;
    pub(in crate::art) const OFF: u32 = 0x4000_000C;
    pub(in crate::art) const TURN_RIGHT: u32 = 0x6500_000D;
    pub(in crate::art) const SIDESTEP_RIGHT: u32 = 0x6500_000F;
    pub(in crate::art) const DEAD: u32 = 0x4000_0011;
    pub(in crate::art) const FALLING: u32 = 0x4000_0015;
    pub(in crate::art) const UNARMED: u32 = 0x8000_003C;
    /// High, middle and low.
    pub(in crate::art) const PUNCHES: [u32; 3] = [0x1000_0062, 0x1000_0063, 0x1000_0064];
    pub(in crate::art) const CAST_AT: u32 = 0x4000_002B;
}

const AT_EASE: u32 = 0x8000_003D;
/// The rate at which clients play a Setup's default animation.
pub(super) const FRAME_RATE: f32 = 30.0;

/// One part's pivot: the part it hangs from, which must come earlier, and where on that part.
pub(super) type Joint = (Option<usize>, Point);

/// Each joint's turn, and how far the whole body has moved.
#[derive(Clone)]
pub(super) struct Pose {
    pub shift: Vec3,
    turns: Vec<Quat>,
    slides: Vec<Vec3>,
}

impl Pose {
    pub(super) fn rest(joints: &[Joint]) -> Self {
        Self {
            shift: Vec3::ZERO,
            turns: vec![Quat::IDENTITY; joints.len()],
            slides: vec![Vec3::ZERO; joints.len()],
        }
    }

    /// Turns a joint further, in radians about X, Y and Z. For a hanging limb, the first swings
    /// it forward and the second to the left.
    pub(super) fn turn(mut self, joint: usize, [pitch, roll, yaw]: Point) -> Self {
        self.turns[joint] *= Quat::from_euler(EulerRot::ZXY, yaw, pitch, roll);
        self
    }

    pub(super) fn pitch(self, joint: usize, angle: f32) -> Self {
        self.turn(joint, [angle, 0.0, 0.0])
    }

    pub(super) fn moved(mut self, by: Point) -> Self {
        self.shift += Vec3::from(by);
        self
    }

    /// Moves one joint from its pivot.
    pub(super) fn slid(mut self, joint: usize, by: Point) -> Self {
        self.slides[joint] += Vec3::from(by);
        self
    }

    pub(super) fn towards(mut self, other: &Self, share: f32) -> Self {
        self.shift = self.shift.lerp(other.shift, share);
        self.slides.iter_mut().zip(&other.slides).for_each(|(own, to)| *own = own.lerp(*to, share));
        self.turns.iter_mut().zip(&other.turns).for_each(|(own, to)| *own = own.slerp(*to, share));
        self
    }

    /// With these joints turned as they are in another pose.
    pub(super) fn with_joints(mut self, other: &Self, joints: &[usize]) -> Self {
        joints.iter().for_each(|&joint| self.turns[joint] = other.turns[joint]);
        self
    }

    /// Where each part is, relative to the object.
    pub(super) fn frames(&self, joints: &[Joint]) -> Vec<Frame> {
        let mut frames: Vec<Frame> = Vec::new();
        for ((&(parent, offset), &orientation), slide) in
            joints.iter().zip(&self.turns).zip(&self.slides)
        {
            let parent = parent.map_or(Frame::at(self.shift), |parent| frames[parent]);
            frames.push(parent.then(Frame { origin: Vec3::from(offset) + slide, orientation }));
        }
        frames
    }
}

/// Samples a pose as its phase goes from 0 to 1, with hooks at some phases.
pub(super) fn animate(
    builder: &mut AssetBuilder<'_>,
    joints: &[Joint],
    seconds: f32,
    hooks: &[(f32, HookAction)],
    pose: &dyn Fn(f32) -> Pose,
) -> AnimRef {
    sample(builder, seconds, hooks, &|phase| pose(phase).frames(joints))
}

/// The same, given where each part is.
pub(super) fn sample(
    builder: &mut AssetBuilder<'_>,
    seconds: f32,
    hooks: &[(f32, HookAction)],
    frames: &dyn Fn(f32) -> Vec<Frame>,
) -> AnimRef {
    let num_frames = (seconds * FRAME_RATE).round().max(1.0) as u32;
    let frame = |index: u32| {
        let due = hooks.iter().filter(|(phase, _)| (phase * num_frames as f32) as u32 == index);
        AnimFrame {
            frames: frames(index as f32 / num_frames as f32),
            hooks: due.map(|&(_, action)| action.into()).collect(),
        }
    };
    let anim_id = builder.records.add(|id| Animation {
        id,
        num_parts: frames(0.0).len() as u32,
        num_frames,
        part_frames: (0..num_frames).map(frame).collect(),
        ..Animation::default()
    });
    AnimRef { anim_id, low_frame: 0, high_frame: -1, framerate: FRAME_RATE }
}

/// The motion table of something that opens by On and shuts by Off. `pose` is told how far open.
pub(super) fn opening(
    builder: &mut AssetBuilder<'_>,
    joints: &[Joint],
    seconds: f32,
    pose: &dyn Fn(f32) -> Pose,
) -> DataId {
    use command::{OFF, ON};
    let mut swing = |seconds, from: f32, to: f32| {
        animate(builder, joints, seconds, &[], &|phase| {
            pose(from + (to - from) * ramp(0.0, 0.95, phase))
        })
    };
    let motions = Motions::resting_in(OFF, swing(0.0, 0.0, 0.0))
        .cycle(ON, swing(0.0, 1.0, 1.0))
        .link(OFF, ON, swing(seconds, 0.0, 1.0))
        .link(ON, OFF, swing(seconds, 1.0, 0.0));
    motions.store(builder)
}

/// How far an attack is wound up, and how far it has struck. Hosts land the blow half way through.
pub(super) fn attack_at(phase: f32) -> [f32; 2] {
    let struck = ramp(0.36, 0.5, phase);
    [ramp(0.0, 0.32, phase) * (1.0 - struck), struck * ramp(1.0, 0.64, phase)]
}

/// A motion table, and the stance that motions are being added to.
pub(super) struct Motions(MotionTable, u32);

impl Motions {
    pub(super) fn resting_in(command: u32, anim: AnimRef) -> Self {
        let style_defaults = vec![Pair { key: AT_EASE, value: command }];
        let table = MotionTable { default_style: AT_EASE, style_defaults, ..Default::default() };
        Self(table, AT_EASE).cycle(command, anim)
    }

    /// What follows is in this stance. Clients take a cycle that it lacks from the first.
    pub(super) fn stance(mut self, stance: u32, ready: AnimRef) -> Self {
        self.0.style_defaults.push(Pair { key: stance, value: command::READY });
        Self(self.0, stance).cycle(command::READY, ready)
    }

    pub(super) fn cycle(mut self, command: u32, anim: AnimRef) -> Self {
        self.0.cycles.push(Motion { anims: vec![anim], ..keyed(self.1, command) });
        self
    }

    /// A cycle that carries the body forward.
    pub(super) fn gait(mut self, command: u32, anim: AnimRef, speed: f32) -> Self {
        let (flags, velocity) = (Motion::HAS_VELOCITY, Vec3::Y * speed);
        self.0.cycles.push(Motion { anims: vec![anim], flags, velocity, ..keyed(self.1, command) });
        self
    }

    pub(super) fn sidestep(self, anim: AnimRef, speed: f32) -> Self {
        let (flags, velocity) = (Motion::HAS_VELOCITY, Vec3::X * speed);
        let motion = Motion { flags, velocity, ..keyed(self.1, command::SIDESTEP_RIGHT) };
        self.modifier(anim, motion)
    }

    pub(super) fn turning(self, anim: AnimRef, radians_a_second: f32) -> Self {
        let (flags, omega) = (Motion::HAS_OMEGA, Vec3::NEG_Z * radians_a_second);
        let motion = Motion { flags, omega, ..keyed(self.1, command::TURN_RIGHT) };
        self.modifier(anim, motion)
    }

    /// A cycle when the body is at rest, and an addition to whatever else it is doing otherwise.
    fn modifier(mut self, anim: AnimRef, motion: Motion) -> Self {
        let bitfield = Motion::ONLY_FROM_IDLE;
        self.0.cycles.push(Motion { anims: vec![anim], bitfield, ..motion.clone() });
        self.0.modifiers.push(motion);
        self
    }

    /// Played once on the way from one motion to another, or as the action `to`.
    pub(super) fn link(mut self, from: u32, to: u32, anim: AnimRef) -> Self {
        let (key, links) = (keyed(self.1, from).key, &mut self.0.links);
        let motion = Motion { key: to, anims: vec![anim], ..Motion::default() };
        match links.iter_mut().find(|group| group.key == key) {
            Some(group) => group.motions.push(motion),
            None => links.push(LinkGroup { key, motions: vec![motion] }),
        }
        self
    }

    pub(super) fn store(self, builder: &mut AssetBuilder<'_>) -> DataId {
        builder.records.add(|id| MotionTable { id, ..self.0 })
    }
}

fn keyed(stance: u32, command: u32) -> Motion {
    Motion { key: MotionTable::key(stance, command), ..Motion::default() }
}
