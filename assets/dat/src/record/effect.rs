//! Particle emitters, and the timed scripts that start them.

use glam::Vec3;
use types::DataId;

use super::Hook;
use crate::codec::layout;

layout! {
    pub struct ParticleEmitter {
        pub id: DataId,
        pub unknown: u32,
        pub emitter_type: u32,
        /// Chooses the formula by which `a`, `b` and `c` move a particle.
        pub particle_type: u32,
        pub gfx_obj_id: DataId,
        /// The mesh that is drawn.
        pub hw_gfx_obj_id: DataId,
        /// Seconds, or metres, between births.
        pub birthrate: f64,
        pub max_particles: u32,
        pub initial_particles: u32,
        /// 0 is unlimited, here and in `total_seconds`.
        pub total_particles: u32,
        pub total_seconds: f64,
        pub lifespan: f64,
        pub lifespan_rand: f64,
        /// Particles are born off to the side of this direction.
        pub offset_dir: Vec3,
        pub min_offset: f32,
        pub max_offset: f32,
        pub a: Vec3,
        pub min_a: f32,
        pub max_a: f32,
        pub b: Vec3,
        pub min_b: f32,
        pub max_b: f32,
        pub c: Vec3,
        pub min_c: f32,
        pub max_c: f32,
        pub start_scale: f32,
        pub final_scale: f32,
        pub scale_rand: f32,
        pub start_trans: f32,
        pub final_trans: f32,
        pub trans_rand: f32,
        pub is_parent_local: u32,
    }

    pub struct PhysicsScript {
        pub id: DataId,
        pub script_data: Vec<ScriptStep>,
    }

    #[derive(Copy)]
    pub struct ScriptStep {
        pub start_time: f64,
        pub hook: Hook,
    }

    pub struct PhysicsScriptTable {
        pub id: DataId,
        pub script_table: Vec<ScriptChoice>,
    }

    /// The scripts for one type of effect.
    pub struct ScriptChoice {
        pub key: u32,
        pub scripts: Vec<ScriptMod>,
    }

    #[derive(Copy)]
    pub struct ScriptMod {
        /// The greatest intensity that this script serves.
        pub r#mod: f32,
        pub script_id: DataId,
    }
}

impl ParticleEmitter {
    /// Values of `emitter_type`.
    pub const BY_TIME: u32 = 1;
    pub const BY_DISTANCE: u32 = 2;
}
