//! Objects made of several meshes.

use glam::Vec3;
use types::DataId;

use super::{Argb, Frame, Hook, Sphere};
use crate::codec::{If, List, Plain, Run, layout};

/// Stores a pose that has a frame for each of so many parts.
pub(super) struct Parts(pub u32);

layout! {
    /// Part frames are relative to the object, not to the parent part.
    pub struct Setup {
        pub id: DataId,
        pub flags: u32,
        pub num_parts: u32,
        pub parts: Vec<DataId> => Run(num_parts, Plain),
        pub parent_index: Vec<u32> => If(flags & Setup::HAS_PARENTS != 0, Run(num_parts, Plain)),
        pub default_scale: Vec<Vec3> => If(flags & Setup::HAS_SCALES != 0, Run(num_parts, Plain)),
        pub holding_locations: Vec<Location>,
        pub connection_points: Vec<Location>,
        pub placement_frames: Vec<Placement> => List(Plain, Parts(*num_parts)),
        pub cyl_spheres: Vec<CylSphere>,
        pub spheres: Vec<Sphere>,
        pub height: f32,
        pub radius: f32,
        pub step_up_height: f32,
        pub step_down_height: f32,
        pub sorting_sphere: Sphere,
        pub selection_sphere: Sphere,
        pub lights: Vec<Light>,
        pub default_animation: DataId,
        pub default_script: DataId,
        pub default_motion_table: DataId,
        pub default_sound_table: DataId,
        pub default_script_table: DataId,
    }

    #[derive(Copy)]
    pub struct Location {
        pub key: u32,
        pub part_id: i32,
        pub frame: Frame,
    }

    /// A still pose.
    pub struct Placement in Parts(num_parts) {
        pub key: u32,
        pub frames: Vec<Frame> => Run(num_parts, Plain),
        pub hooks: Vec<Hook>,
    }

    /// An upright cylinder, standing on `origin`.
    #[derive(Copy)]
    pub struct CylSphere {
        pub origin: Vec3,
        pub radius: f32,
        pub height: f32,
    }

    #[derive(Copy)]
    pub struct Light {
        pub key: u32,
        pub frame: Frame,
        pub color: Argb,
        pub intensity: f32,
        pub falloff: f32,
        /// Unused, and often uninitialised memory.
        pub cone_angle: f32,
    }
}

impl Setup {
    pub const HAS_PARENTS: u32 = 1;
    pub const HAS_SCALES: u32 = 2;
    /// Only a hint; the parts themselves decide.
    pub const HAS_PHYSICS_BSP: u32 = 8;
}

impl Placement {
    pub const DEFAULT: u32 = 0;
    /// A missile's, which points it along +Y.
    pub const IN_FLIGHT: u32 = 52;
    pub const RESTING: u32 = 101;
}
