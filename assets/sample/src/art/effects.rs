//! Particles, and the scripts that start them.

use dat::{
    Frame, Hook, HookAction, ParticleEmitter, PhysicsScript, ScriptChoice, ScriptMod, ScriptStep,
    Surface,
};
use glam::{Vec2, Vec3, vec3};
use types::DataId;

use super::{
    builder::{AssetBuilder, Blend},
    paint::{billows, ramp, rgb},
};
use crate::mesh::{Material, Point};

/// Values of `particle_type`.
const ACCELERATING: u32 = 3;
const ORBITING: u32 = 5;
const EXPLODING: u32 = 6;

/// Does all of these at once.
pub(super) fn script(builder: &mut AssetBuilder<'_>, actions: &[HookAction]) -> DataId {
    let step = |&action: &HookAction| ScriptStep { start_time: 0.0, hook: action.into() };
    builder.records.add(|id| PhysicsScript { id, script_data: actions.iter().map(step).collect() })
}

/// An entry of an effect table, for any intensity.
pub(super) fn choice(
    builder: &mut AssetBuilder<'_>,
    key: u32,
    actions: &[HookAction],
) -> ScriptChoice {
    ScriptChoice {
        key,
        scripts: vec![ScriptMod { r#mod: 1.0, script_id: script(builder, actions) }],
    }
}

pub(super) fn emit(emitter_info_id: DataId, at: Point) -> HookAction {
    let (part_index, offset) = (Hook::WHOLE_OBJECT, Frame::at(at.into()));
    HookAction::CreateParticle { emitter_info_id, part_index, offset, emitter_id: 0 }
}

/// 0 in the middle of a picture and 1 in the middle of each edge.
pub(super) fn from_middle(uv: Vec2) -> f32 {
    (uv * 2.0 - 1.0).length()
}

/// A soft ball of coloured light, paler at its heart.
pub(super) fn halo(builder: &mut AssetBuilder<'_>, colour: u32) -> Material {
    builder.luminous(Blend::Add, 32, &|uv| {
        let strength = ramp(1.0, 0.0, from_middle(uv));
        rgb(colour).lerp(Vec3::ONE, 0.5 * strength.powi(6)).extend(strength * strength)
    })
}

/// An endless stream of about `count` particles that fade as they age.
fn stream(sprite: DataId, count: u32, lifespan: f64) -> ParticleEmitter {
    ParticleEmitter {
        emitter_type: ParticleEmitter::BY_TIME,
        particle_type: ACCELERATING,
        gfx_obj_id: sprite,
        hw_gfx_obj_id: sprite,
        birthrate: lifespan / f64::from(count),
        max_particles: count + count / 4 + 1,
        initial_particles: 1,
        lifespan,
        lifespan_rand: lifespan / 5.0,
        offset_dir: Vec3::Z,
        min_a: 0.8,
        max_a: 1.2,
        min_b: 0.7,
        max_b: 1.3,
        min_c: 1.0,
        max_c: 1.0,
        start_scale: 1.0,
        final_scale: 0.3,
        scale_rand: 0.15,
        final_trans: 1.0,
        ..ParticleEmitter::default()
    }
}

fn store(builder: &mut AssetBuilder<'_>, emitter: ParticleEmitter) -> DataId {
    builder.records.add(|id| ParticleEmitter { id, ..emitter })
}

/// A fire about this many metres across.
pub(super) fn flames(builder: &mut AssetBuilder<'_>, size: f32) -> DataId {
    let glow = halo(builder, 0xFF7A1E);
    let sprite = builder.sprite(glow, size * 1.7);
    let (a, b) = (Vec3::Z * size * 1.2, Vec3::Z * size * 3.0);
    store(builder, ParticleEmitter { a, b, max_offset: size * 0.3, ..stream(sprite, 9, 0.7) })
}

pub(super) fn smoke(builder: &mut AssetBuilder<'_>) -> DataId {
    let texture_id = builder.clear_picture(32, &|uv| {
        let density = ramp(1.0, 0.2, from_middle(uv) + 0.35 * billows(uv, 3, 5));
        rgb(0xD9D6D2).extend(0.55 * density)
    });
    // Half lit, so that it is pale from every side by day and dim by night.
    let surface = builder.records.add(|_| Surface {
        surface_type: Surface::IMAGE | Surface::ALPHA,
        texture_id,
        luminosity: 0.15,
        diffuse: 1.0,
        ..Surface::default()
    });
    let sprite = builder.sprite(Material { surface, tile: 1.0 }, 1.0);
    let (a, b) = (vec3(0.1, 0.0, 0.9), vec3(0.16, 0.05, -0.04));
    let puffs = ParticleEmitter { a, b, max_offset: 0.15, ..stream(sprite, 10, 6.0) };
    store(builder, ParticleEmitter { start_scale: 0.8, final_scale: 3.6, ..puffs })
}

/// Specks of light that drift up from a circle.
pub(super) fn motes(builder: &mut AssetBuilder<'_>, colour: u32, radius: f32) -> DataId {
    let glow = halo(builder, colour);
    let sprite = builder.sprite(glow, 0.28);
    let ring =
        ParticleEmitter { min_offset: radius / 2.0, max_offset: radius, ..stream(sprite, 14, 2.8) };
    store(builder, ParticleEmitter { a: Vec3::Z * 0.5, b: Vec3::Z * 0.25, ..ring })
}

/// Specks of light that wander over the ground, all round whoever watches.
pub(super) fn fireflies(builder: &mut AssetBuilder<'_>, colour: u32) -> DataId {
    let glow = halo(builder, colour);
    let sprite = builder.sprite(glow, 0.22);
    let swarm = ParticleEmitter {
        particle_type: ORBITING,
        min_offset: 3.0,
        max_offset: 20.0,
        ..stream(sprite, 60, 5.0)
    };
    store(
        builder,
        ParticleEmitter {
            a: Vec3::Z * 0.25,
            b: vec3(1.1, 1.7, 2.3),
            c: vec3(0.6, 0.6, 0.25),
            ..swarm
        },
    )
}

/// Specks of light that spiral upwards.
pub(super) fn whirl(builder: &mut AssetBuilder<'_>, colour: u32, radius: f32) -> DataId {
    let glow = halo(builder, colour);
    let sprite = builder.sprite(glow, 0.4);
    let (a, b, c) = (Vec3::Z * 0.9, vec3(4.0, 4.0, 0.0), vec3(radius, radius, 0.0));
    store(builder, ParticleEmitter { particle_type: ORBITING, a, b, c, ..stream(sprite, 20, 3.0) })
}

/// Sparks thrown out once, about `reach` metres in every direction.
pub(super) fn burst(builder: &mut AssetBuilder<'_>, colour: u32, reach: f32) -> DataId {
    const SPARKS: u32 = 36;
    let glow = halo(builder, colour);
    let sprite = builder.sprite(glow, 0.3 * reach);
    let sparks = ParticleEmitter { particle_type: EXPLODING, ..stream(sprite, SPARKS, 1.0) };
    let (a, c) = (vec3(reach, 0.0, 0.2), Vec3::ONE);
    let once = ParticleEmitter { initial_particles: SPARKS, total_particles: SPARKS, ..sparks };
    store(builder, ParticleEmitter { a, c, min_a: 0.4, ..once })
}

/// Specks that wind once round a body, rising or sinking so many metres a second.
pub(super) fn spiral(builder: &mut AssetBuilder<'_>, colour: u32, rise: f32) -> DataId {
    const SPECKS: u32 = 40;
    let glow = halo(builder, colour);
    let sprite = builder.sprite(glow, 0.4);
    let (a, b, c) = (Vec3::Z * rise, vec3(9.0, 9.0, 0.0), vec3(0.55, 0.55, 0.0));
    store(
        builder,
        ParticleEmitter {
            particle_type: ORBITING,
            a,
            b,
            c,
            total_particles: SPECKS,
            ..stream(sprite, SPECKS, 1.1)
        },
    )
}

/// What a thing in flight leaves hanging in the air behind it.
pub(super) fn trail(builder: &mut AssetBuilder<'_>, colour: u32, size: f32) -> DataId {
    let glow = halo(builder, colour);
    let sprite = builder.sprite(glow, size);
    store(builder, ParticleEmitter { max_offset: size / 8.0, ..stream(sprite, 24, 0.4) })
}
