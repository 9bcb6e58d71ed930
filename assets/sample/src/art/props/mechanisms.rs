//! What a story works with: barriers, levers, rings, tablets, and the mark of a blast.

use content::Blast;
use content::cue;
use dat::{Frame, HookAction, PhysicsScriptTable};
use glam::Vec3;
use types::DataId;

use super::{Maker, Stock};
use crate::{
    art::{
        builder::{AssetBuilder, Blend},
        effects,
        model::Model,
        paint::{ramp, rgb},
        rig::{Joint, Pose, animate, opening},
        sound,
    },
    mesh::{Mesh, Point, mesh},
};

pub(super) const ALL: &[(&str, Maker)] = &[
    ("portcullis", portcullis),
    ("secret_wall", secret_wall),
    ("lever", lever),
    ("rings", rings),
    ("tablet", tablet),
    ("blast_mark", blast_mark),
];

const ORIGIN: Point = [0.0; 3];
/// A barrier fills a dungeon's passage of the usual size.
const BARRIER: Point = [5.0, 0.3, 4.5];
const GLYPH_LIGHT: u32 = 0x70D8FF;

/// A part for each joint, posed by how far it has opened.
fn moving(
    builder: &mut AssetBuilder<'_>,
    parts: &[(Joint, &Mesh)],
    seconds: f32,
    pose: &dyn Fn(Pose, f32) -> Pose,
) -> Model {
    let joints: Vec<_> = parts.iter().map(|part| part.0).collect();
    let shut = pose(Pose::rest(&joints), 0.0).frames(&joints);
    let mut model = parts.iter().zip(shut).fold(Model::default(), |model, ((_, mesh), frame)| {
        model.part(mesh.store(builder.records), mesh, frame)
    });
    model.setup.default_motion_table =
        opening(builder, &joints, seconds, &|share| pose(Pose::rest(&joints), share));
    model.setup.default_sound_table = sound::door(builder);
    model
}

fn portcullis(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut bars = mesh();
    for x in (0..10_u8).map(|bar| f32::from(bar) * 0.5 - 2.25) {
        bars.turned(stock.iron, [x, 0.0, 0.0], 4, &[(0.0, 0.0), (0.07, 0.3), (0.07, 4.5)]);
    }
    for z in [0.7, 1.6, 2.5, 3.4] {
        bars.block(stock.iron, [0.0, 0.0, z], [5.0, 0.08, 0.14]);
    }
    bars.block(stock.brass, [0.0, 0.0, 1.15], [0.5, 0.2, 0.6]).bar(ORIGIN, BARRIER);
    moving(builder, &[((None, ORIGIN), &bars)], 1.0, &|pose, share| {
        pose.slid(0, [0.0, 0.0, 3.6 * share])
    })
}

/// Only a glimmering crack tells it from the walls around it.
fn secret_wall(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let (mut wall, glimmer) = (mesh(), builder.glowing(0x5C8CA0));
    wall.block(stock.dungeon_wall, ORIGIN, BARRIER).bar(ORIGIN, BARRIER);
    let crack = [[0.5, 0.0], [0.25, 0.6], [0.55, 1.1], [0.1, 1.9], [0.3, 2.4]];
    for (ends, y) in crack.windows(2).flat_map(|ends| [(ends, 0.15), (ends, -0.15)]) {
        wall.pole(glimmer, [0, 1].map(|end| [ends[end][0], y, ends[end][1]]), [0.02; 2], 3);
    }
    moving(builder, &[((None, ORIGIN), &wall)], 1.2, &|pose, share| {
        pose.slid(0, [0.0, 0.0, -4.45 * share])
    })
}

fn lever(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let (mut plinth, mut arm) = (mesh(), mesh());
    plinth.block(stock.stone, ORIGIN, [0.6, 0.7, 0.6]).block(
        stock.iron,
        [0.0, 0.0, 0.6],
        [0.24, 0.5, 0.12],
    );
    arm.pole(stock.iron, [ORIGIN, [0.0, 0.0, 0.95]], [0.045, 0.035], 5).lump(
        builder.glowing(0xE8B040),
        [0.0, 0.0, 1.0],
        [0.1; 3],
        5,
    );
    let parts = [((None, ORIGIN), &plinth), ((None, [0.0, 0.0, 0.6]), &arm)];
    moving(builder, &parts, 0.4, &|pose, share| pose.pitch(1, 0.6 - 1.3 * share)).cylinder(0.4, 1.2)
}

/// At rest they lie in their platform, one within another.
fn rings(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let (light, mut platform) = (builder.glowing(GLYPH_LIGHT), mesh());
    platform.turned(stock.marble, ORIGIN, 20, &[(1.95, -0.3), (1.9, 0.03), (0.0, 0.03)]).turned(
        light,
        ORIGIN,
        20,
        &[(0.5, 0.04), (0.42, 0.04)],
    );
    let rings = [1.75, 1.62, 1.49, 1.36].map(|radius| {
        let mut ring = mesh();
        ring.turned(
            stock.iron,
            ORIGIN,
            20,
            &[(radius - 0.1, -0.12), (radius, -0.12), (radius, 0.09), (radius - 0.06, 0.09)],
        )
        .turned(
            light,
            ORIGIN,
            20,
            &[(radius - 0.06, 0.09), (radius - 0.1, 0.09), (radius - 0.1, -0.12)],
        );
        ring
    });
    let parts: Vec<_> =
        [&platform].into_iter().chain(&rings).map(|part| ((None, ORIGIN), part)).collect();
    let rise = |pose: Pose, share: f32| {
        (1..=4_u8).fold(pose, |pose, ring| {
            pose.slid(ring.into(), [0.0, 0.0, 0.55 * f32::from(ring) * share])
        })
    };
    let specks = effects::motes(builder, GLYPH_LIGHT, 1.2);
    let mut model = moving(builder, &parts, 1.0, &rise)
        .light([0.0, 0.0, 1.2], (0x4890B0, 8.0, 6.0))
        .emitting(specks, [0.0, 0.0, 0.1]);
    model.setup.height = 1.6;
    model
}

fn tablet(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let (light, mut tablet) = (builder.glowing(GLYPH_LIGHT), mesh());
    tablet.block(stock.stone, ORIGIN, [1.3, 0.6, 0.25]).block(
        builder.flat(0x34364A),
        [0.0, 0.0, 0.25],
        [1.0, 0.22, 1.6],
    );
    for mark in 0..12_u8 {
        let (x, z, slant) = (
            f32::from(mark % 3) * 0.26 - 0.26,
            0.6 + f32::from(mark / 3) * 0.3,
            f32::from(mark * 7 % 5) * 0.04 - 0.08,
        );
        let corners = [
            [x - 0.07, 0.115, z],
            [x + slant, 0.115, z + 0.17],
            [x + 0.07, 0.115, z + slant.abs()],
        ];
        for ends in corners.windows(2) {
            tablet.pole(light, [ends[0], ends[1]], [0.014; 2], 3);
        }
    }
    Model::of(builder, &tablet).cylinder(0.6, 1.85).light([0.0, 0.7, 1.2], (0x306888, 4.0, 4.0))
}

fn blast_mark(builder: &mut AssetBuilder<'_>, _: Stock) -> Model {
    const FIRE: u32 = 0xFF5020;
    const MIDDLE: [Joint; 1] = [(None, [0.0, 0.0, 0.12])];
    let circle = builder.luminous(Blend::Over, 128, &|uv| {
        let radius = effects::from_middle(uv);
        let rim = ramp(0.86, 0.9, radius).max(
            0.8 * ramp(0.75, 0.95, (9.0 * (uv - 0.5).to_angle()).sin()) * ramp(0.45, 0.5, radius),
        );
        rgb(FIRE).lerp(rgb(0xFFE080), rim).extend((0.35 + 0.6 * rim) * ramp(1.0, 0.97, radius))
    });
    let mut disc = mesh();
    disc.card(circle, Vec3::ZERO, Vec3::X * Blast::RADIUS, Vec3::Y * Blast::RADIUS);
    let mut model =
        Model::default().part(disc.store(builder.records), &disc, Frame::at(MIDDLE[0].1.into()));
    let turning =
        |phase: f32| Pose::rest(&MIDDLE).turn(0, [0.0, 0.0, std::f32::consts::TAU * phase]);
    model.setup.default_animation = animate(builder, &MIDDLE, 4.0, &[], &turning).anim_id;
    let (sparks, [_, wave_id]): (_, [DataId; 2]) =
        (effects::burst(builder, FIRE, Blast::RADIUS), sound::bolt(builder));
    let script_table = vec![effects::choice(
        builder,
        cue::EXPLODE_EFFECT,
        &[effects::emit(sparks, [0.0, 0.0, 0.6]), HookAction::Sound { wave_id }],
    )];
    model.setup.default_script_table =
        builder.records.add(|id| PhysicsScriptTable { id, script_table });
    model.light([0.0, 0.0, 1.0], (FIRE, 10.0, 6.0))
}
