//! Ways in, ways out and the way back: doors, portals and lifestones.

use std::f32::consts::TAU;

use dat::Frame;
use glam::Vec3;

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
    mesh::mesh,
};

pub(super) const ALL: &[(&str, Maker)] =
    &[("door", door), ("portal", portal), ("lifestone", lifestone)];

/// Fills an opening 1.6 m wide and 2.5 m high, and swings towards -Y.
fn door(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    const HINGE: [Joint; 1] = [(None, [-0.8, 0.0, 0.0])];
    const SWING: f32 = -1.6;
    // As with retail's doors, only the motion table shuts it: the Setup's own pose is ajar.
    const AJAR: f32 = -0.9;
    let (foot, size) = ([0.8, 0.0, 0.0], [1.6, 0.08, 2.5]);
    let mut leaf = mesh();
    leaf.block(stock.planks, foot, size)
        .block(stock.iron, [0.6, 0.0, 0.45], [1.19, 0.11, 0.1])
        .block(stock.iron, [0.6, 0.0, 1.95], [1.19, 0.11, 0.1])
        .block(stock.brass, [1.4, 0.0, 1.08], [0.07, 0.2, 0.16])
        .bar(foot, size);
    let swung = |angle| Pose::rest(&HINGE).turn(0, [0.0, 0.0, angle]);
    let ajar = swung(AJAR).frames(&HINGE)[0];
    let mut model = Model::default().part(leaf.store(builder.records), &leaf, ajar);
    model.setup.default_motion_table = opening(builder, &HINGE, 0.7, &|share| swung(SWING * share));
    model.setup.default_sound_table = sound::door(builder);
    model
}

fn portal(builder: &mut AssetBuilder<'_>, _: Stock) -> Model {
    const HEART: [f32; 3] = [0.0, 0.0, 1.45];
    const JOINTS: [Joint; 3] = [(None, HEART), (None, HEART), (None, [0.0; 3])];
    const VIOLET: u32 = 0xA060FF;
    let swirl = builder.luminous(Blend::Over, 128, &|uv| {
        let radius = effects::from_middle(uv);
        let arm = 0.5 + 0.5 * (3.0 * (uv - 0.5).to_angle() + 13.0 * radius).sin();
        let colour =
            rgb(0x4418A8).lerp(rgb(0xD890FF), arm * arm).lerp(Vec3::ONE, ramp(0.35, 0.0, radius));
        colour.extend(0.92 * ramp(0.98, 0.7, radius + 0.2 * (1.0 - arm)))
    });
    let (mut disc, mut stones) = (mesh(), mesh());
    disc.card(swirl, Vec3::ZERO, Vec3::X * 1.35, Vec3::Z * 1.35);
    stones.around(
        mesh().lump(builder.flat(0x787088), [1.25, 0.0, 0.02], [0.16, 0.24, 0.16], 4),
        Vec3::Z,
        8,
    );
    let (glow, specks) = (effects::halo(builder, VIOLET), effects::whirl(builder, VIOLET, 1.1));

    // The halo always faces the viewer, so the portal shows even from the side.
    let mut model = Model::default()
        .part(disc.store(builder.records), &disc, Frame::at(HEART.into()))
        .part(builder.sprite(glow, 3.4), &mesh(), Frame::at(HEART.into()))
        .part(stones.store(builder.records), &stones, Frame::IDENTITY);
    let turning = |phase: f32| Pose::rest(&JOINTS).turn(0, [0.0, -TAU * phase, 0.0]);
    model.setup.default_animation = animate(builder, &JOINTS, 3.0, &[], &turning).anim_id;
    model.cylinder(0.7, 2.6).light(HEART, (VIOLET, 20.0, 8.0)).emitting(specks, [0.0, 0.0, 0.1])
}

fn lifestone(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    const HEART: [f32; 3] = [0.0, 0.0, 1.85];
    const JOINTS: [Joint; 2] = [(None, [0.0; 3]), (None, HEART)];
    const AZURE: u32 = 0x58B4FF;
    let mut cradle = mesh();
    cradle
        .turned(
            stock.stone,
            [0.0; 3],
            6,
            &[(1.05, -0.4), (1.0, 0.25), (0.7, 0.25), (0.55, 0.6), (0.0, 0.6)],
        )
        .around(
            mesh().pole(stock.marble, [[0.55, 0.0, 0.2], [0.9, 0.0, 1.6]], [0.22, 0.0], 4),
            Vec3::Z,
            3,
        );
    // It gives its own light, so its facets are told apart by colour rather than by shading.
    let (top, bottom) = (Vec3::Z * 1.05, Vec3::Z * -1.05);
    let waist = |corner: f32| glam::Vec2::from_angle(TAU * corner / 6.0).extend(0.2) * 0.48;
    let mut facets = mesh();
    for (corner, upper, lower) in [(0.0, 0x8CD4FF, 0x2C70DC), (1.0, 0x4C9CF4, 0x58B4FF)] {
        facets.face(builder.glowing(upper), &[waist(corner), waist(corner + 1.0), top]);
        facets.face(builder.glowing(lower), &[waist(corner + 1.0), waist(corner), bottom]);
    }
    let mut crystal = mesh();
    crystal.around(&facets, Vec3::Z, 3);

    let mut model = Model::of(builder, &cradle).part(
        crystal.store(builder.records),
        &crystal,
        Frame::at(HEART.into()),
    );
    let turning = |phase: f32| Pose::rest(&JOINTS).turn(1, [0.0, 0.0, TAU * phase]);
    model.setup.default_animation = animate(builder, &JOINTS, 10.0, &[], &turning).anim_id;
    model.setup.default_sound_table = sound::lifestone(builder);
    let specks = effects::motes(builder, AZURE, 0.9);
    model.cylinder(0.9, 2.8).light(HEART, (AZURE, 20.0, 8.0)).emitting(specks, [0.0, 0.0, 0.5])
}
