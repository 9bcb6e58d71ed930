//! Animations, and the tables that choose among them.

use glam::Vec3;
use types::DataId;

use super::{Frame, Hook, Pair, setup::Parts};
use crate::codec::{If, Padded, Plain, Run, layout};

layout! {
    pub struct Animation {
        pub id: DataId,
        pub flags: u32,
        pub num_parts: u32,
        pub num_frames: u32,
        /// The object's own movement during each frame: a step, not a running total.
        pub pos_frames: Vec<Frame> =>
            If(flags & Animation::HAS_POS_FRAMES != 0, Run(num_frames, Plain)),
        pub part_frames: Vec<AnimFrame> => Run(num_frames, Parts(*num_parts)),
    }

    pub struct AnimFrame in Parts(num_parts) {
        pub frames: Vec<Frame> => Run(num_parts, Plain),
        pub hooks: Vec<Hook>,
    }

    pub struct MotionTable {
        pub id: DataId,
        pub default_style: u32,
        /// From a stance to its idle command.
        pub style_defaults: Vec<Pair>,
        pub cycles: Vec<Motion>,
        pub modifiers: Vec<Motion>,
        pub links: Vec<LinkGroup>,
    }

    /// The ways out of one motion, each keyed by the full command to change to.
    pub struct LinkGroup {
        pub key: u32,
        pub motions: Vec<Motion>,
    }

    pub struct Motion {
        pub key: u32,
        let n_anims: u8 = anims.len();
        pub bitfield: u8,
        pub flags: u8 => Padded(Plain),
        pub anims: Vec<AnimRef> => Run(n_anims, Plain),
        pub velocity: Vec3 => If(flags & Motion::HAS_VELOCITY != 0, Plain),
        pub omega: Vec3 => If(flags & Motion::HAS_OMEGA != 0, Plain),
    }

    #[derive(Copy)]
    pub struct AnimRef {
        pub anim_id: DataId,
        pub low_frame: i32,
        /// -1 is the last frame.
        pub high_frame: i32,
        /// Negative plays backwards.
        pub framerate: f32,
    }
}

impl Animation {
    pub const HAS_POS_FRAMES: u32 = 1;
}

impl MotionTable {
    /// The key of a command's cycle, modifier or link group.
    pub const fn key(stance: u32, command: u32) -> u32 {
        stance << 16 | command & 0xFF_FFFF
    }
}

impl Motion {
    /// In `bitfield`.
    pub const CLEARS_MODIFIERS: u8 = 1;
    pub const ONLY_FROM_IDLE: u8 = 2;

    /// In `flags`.
    pub const HAS_VELOCITY: u8 = 1;
    pub const HAS_OMEGA: u8 = 2;
}
