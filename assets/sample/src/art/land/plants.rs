//! Trees, rocks and undergrowth. There are thousands in view, so each has few triangles, fewer
//! still at a distance, and roots that reach below the ground for when it slopes.

use std::f32::consts::TAU;

use dat::{Degrade, Frame};
use glam::{Vec2, Vec3, vec3};
use types::DataId;

use crate::{
    art::{Named, builder::AssetBuilder, model::Model},
    mesh::{Material, Mesh, mesh},
    random::chance,
};

const BARK: u32 = 0x6E4F38;
const STONE: u32 = 0x96938C;

/// How many metres away each level of a tree gives way to the next.
const NEAR: f32 = 75.0;
const MIDDLE: f32 = 190.0;
const FAR: f32 = 900.0;
const UNDERGROWTH: f32 = 70.0;

pub(in crate::art) fn all(builder: &mut AssetBuilder<'_>) -> Named<DataId> {
    let models = [
        ("oak", broadleaf(builder, BARK, [0x4F8C3C, 0x68A446], 1.0)),
        ("maple", broadleaf(builder, BARK, [0xCC7432, 0xE09C3C], 0.9)),
        ("birch", broadleaf(builder, 0xE4E0D4, [0x86B44C, 0xA2C45A], 0.62)),
        ("pine", pine(builder, 0x326E48, 0x3F8050)),
        ("snowy_pine", pine(builder, 0x3A6C58, 0xEAF2F8)),
        ("palm", palm(builder)),
        ("dead_tree", dead_tree(builder)),
        ("mushroom", mushroom(builder)),
        ("toadstools", toadstools(builder)),
        ("bush", bush(builder)),
        ("flowers", flowers(builder)),
        ("grass_tuft", tufts(builder, 0x8CB852, 0.5)),
        ("reeds", tufts(builder, 0x9AA858, 1.6)),
        ("boulder", stone(builder, 1.5).cylinder(1.4, 1.7)),
        ("rock", stone(builder, 0.45)),
        (
            "crystal",
            shards(builder, [0x8C5CE0, 0xC8A6FF], 3.2)
                .light([0.0, 0.0, 2.0], (0xB08CFF, 20.0, 8.0)),
        ),
        ("ember", shards(builder, [0x8C2E1E, 0xFF8A2E], 1.1)),
        ("spire", spire(builder)),
    ];
    models.into_iter().map(|(name, model)| (name, model.store(builder))).collect()
}

fn graded(builder: &mut AssetBuilder<'_>, levels: &[(&Mesh, f32)]) -> Model {
    Model::default().part(
        builder.levels(Degrade::AS_MODELLED, levels),
        levels[0].0,
        Frame::IDENTITY,
    )
}

fn broadleaf(builder: &mut AssetBuilder<'_>, bark: u32, leaves: [u32; 2], spread: f32) -> Model {
    let (bark, [dark, light]) = (builder.flat(bark), leaves.map(|colour| builder.flat(colour)));
    let (s, girth) = (spread, 0.42 * spread);
    let (mut near, mut middle, mut far) = (mesh(), mesh(), mesh());
    near.turned(bark, [0.0; 3], 5, &[(girth * 1.7, -0.6), (girth, 0.7), (girth * 0.7, 5.0)])
        .pole(bark, [[0.0, 0.0, 2.4], [1.9 * s, 0.5 * s, 4.4]], [girth * 0.5, 0.1], 3)
        .pole(bark, [[0.0, 0.0, 2.9], [-1.4 * s, -1.3 * s, 4.8]], [girth * 0.5, 0.1], 3)
        .lump(light, [0.0, 0.0, 6.5], [2.8 * s, 2.8 * s, 2.4], 6)
        .lump(dark, [2.1 * s, 0.6 * s, 4.9], [1.9 * s, 1.9 * s, 1.5], 5)
        .lump(dark, [-1.5 * s, -1.5 * s, 5.2], [2.0 * s, 2.0 * s, 1.6], 5)
        .lump(dark, [-1.1 * s, 1.8 * s, 5.0], [1.7 * s, 1.7 * s, 1.4], 5);
    middle.turned(bark, [0.0; 3], 3, &[(girth * 1.5, -0.6), (0.0, 8.0)]).lump(
        light,
        [0.0, 0.0, 6.0],
        [3.4 * s, 3.4 * s, 2.9],
        5,
    );
    far.turned(bark, [0.0; 3], 3, &[(girth * 1.8, -0.6), (0.0, 8.0)]).turned(
        light,
        [0.0; 3],
        4,
        &[(3.9 * s, 3.6), (3.0 * s, 7.3), (0.0, 8.8)],
    );
    graded(builder, &[(&near, NEAR), (&middle, MIDDLE), (&far, FAR)]).cylinder(girth + 0.05, 4.0)
}

fn pine(builder: &mut AssetBuilder<'_>, low: u32, high: u32) -> Model {
    let [bark, low, high] = [BARK, low, high].map(|colour| builder.flat(colour));
    let (mut near, mut middle, mut far) = (mesh(), mesh(), mesh());
    near.turned(bark, [0.0; 3], 5, &[(0.45, -0.6), (0.25, 2.6)]);
    for (z, radius, sides) in [(2.0, 2.7, 7), (4.1, 2.2, 6), (6.1, 1.65, 7), (8.0, 1.1, 5)] {
        near.turned(low, [0.0, 0.0, z], sides, &[(0.0, 0.5), (radius, 0.0)]);
        let top = if z < 3.0 { low } else { high };
        near.turned(top, [0.0, 0.0, z], sides, &[(radius, 0.0), (0.0, 2.2 + radius * 0.7)]);
    }
    middle
        .turned(bark, [0.0; 3], 3, &[(0.5, -0.6), (0.0, 6.0)])
        .turned(low, [0.0; 3], 5, &[(2.8, 2.0), (0.0, 7.5)])
        .turned(high, [0.0; 3], 5, &[(2.1, 4.8), (0.0, 11.0)]);
    far.turned(high, [0.0; 3], 4, &[(2.9, 1.0), (0.0, 11.0)]);
    graded(builder, &[(&near, NEAR), (&middle, MIDDLE), (&far, FAR)]).cylinder(0.4, 5.0)
}

fn palm(builder: &mut AssetBuilder<'_>) -> Model {
    let [bark, green] = [0x9C7C54, 0x58A048].map(|colour| builder.flat(colour));
    let (rise, tip) = ([1.6, 0.0, 0.7], [3.4, 0.0, -0.7]);
    let mut frond = mesh();
    frond
        .sheet(green, &[[0.0; 3], [1.5, -0.6, 0.5], rise, [1.5, 0.6, 0.5]])
        .sheet(green, &[[1.5, -0.6, 0.5], tip, [1.5, 0.6, 0.5]]);
    let mut tree = mesh();
    tree.pole(bark, [[0.0, 0.0, -0.5], [0.25, 0.0, 3.2]], [0.32, 0.22], 4)
        .pole(bark, [[0.24, 0.0, 3.1], [1.1, 0.0, 6.6]], [0.22, 0.15], 4)
        .put(mesh().around(&frond, Vec3::Z, 7), [1.1, 0.0, 6.5]);
    graded(builder, &[(&tree, 2.0 * MIDDLE)]).cylinder(0.35, 3.0)
}

fn dead_tree(builder: &mut AssetBuilder<'_>) -> Model {
    let wood = builder.flat(0x3A2E2C);
    let mut tree = mesh();
    tree.pole(wood, [[0.0, 0.0, -0.6], [0.2, 0.1, 3.0]], [0.5, 0.26], 5);
    for (from, to, thick) in [
        ([0.2, 0.1, 2.9], [-0.4, 0.3, 6.4], 0.27),
        ([0.1, 0.1, 2.2], [2.3, 0.4, 4.6], 0.2),
        ([0.1, 0.1, 2.8], [-1.9, -1.1, 4.8], 0.17),
        ([1.2, 0.25, 3.4], [1.3, -0.5, 5.3], 0.1),
        ([0.0, 0.2, 4.0], [0.4, 1.7, 5.4], 0.11),
    ] {
        tree.pole(wood, [from, to], [thick, 0.0], 3);
    }
    graded(builder, &[(&tree, 2.0 * MIDDLE)]).cylinder(0.45, 3.0)
}

fn mushroom(builder: &mut AssetBuilder<'_>) -> Model {
    let (stem, cap, gills) =
        (builder.flat(0xDCD6EA), builder.flat(0xD060B4), builder.glowing(0x74F0DC));
    let (mut near, mut far) = (mesh(), mesh());
    near.turned(stem, [0.0; 3], 6, &[(0.85, -0.6), (0.45, 1.6), (0.4, 5.2)])
        .turned(gills, [0.0; 3], 9, &[(0.0, 5.3), (2.9, 4.7)])
        .turned(cap, [0.0; 3], 9, &[(2.9, 4.7), (2.3, 5.9), (0.0, 6.8)]);
    far.turned(stem, [0.0; 3], 3, &[(0.8, -0.6), (0.0, 6.5)])
        .turned(gills, [0.0; 3], 5, &[(0.0, 4.4), (3.0, 4.8)])
        .turned(cap, [0.0; 3], 5, &[(3.0, 4.8), (0.0, 6.9)]);
    graded(builder, &[(&near, 1.5 * NEAR), (&far, FAR)]).cylinder(0.65, 5.0)
}

/// A few spots within `radius` of the origin, each with a number from 0 to 1.
fn scatter(count: i32, radius: f32) -> impl Iterator<Item = (Vec3, f32)> {
    (0..count).map(move |index| {
        let reach = radius * ((index as f32 + 0.3) / count as f32).sqrt();
        ((Vec2::from_angle(2.4 * index as f32) * reach).extend(0.0), chance(index, count, 1))
    })
}

fn toadstools(builder: &mut AssetBuilder<'_>) -> Model {
    let (stem, cap) = (builder.flat(0xDCD6EA), builder.glowing(0x74F0DC));
    let mut patch = mesh();
    for (spot, roll) in scatter(3, 0.8) {
        let height = 0.25 + 0.4 * roll;
        patch.turned(stem, spot.into(), 3, &[(0.08, -0.3), (0.0, height * 1.3)]);
        patch.turned(cap, spot.into(), 5, &[(height * 0.5, height), (0.0, height * 1.35)]);
    }
    graded(builder, &[(&patch, UNDERGROWTH)])
}

fn bush(builder: &mut AssetBuilder<'_>) -> Model {
    let [dark, light] = [0x4A8640, 0x62A04A].map(|colour| builder.flat(colour));
    let mut bush = mesh();
    bush.lump(dark, [0.0, 0.0, 0.4], [1.0, 1.0, 0.85], 5);
    bush.lump(light, [0.8, 0.3, 0.25], [0.7, 0.7, 0.6], 4);
    graded(builder, &[(&bush, 1.6 * UNDERGROWTH)])
}

fn blade(patch: &mut Mesh, material: Material, foot: Vec3, turn: f32, height: f32) -> Vec3 {
    let lean = Vec2::from_angle(TAU * turn).extend(0.0);
    let (half, tip) = (lean.cross(Vec3::Z) * 0.1, foot + lean * 0.3 * height + Vec3::Z * height);
    let root = foot - Vec3::Z * 0.4;
    patch.leaf(material, &[root - half, root + half, tip]);
    tip
}

fn tufts(builder: &mut AssetBuilder<'_>, colour: u32, height: f32) -> Model {
    let (green, mut patch) = (builder.flat(colour), mesh());
    for (clump, _) in scatter(4, 2.2) {
        for (spot, roll) in scatter(5, 0.1 + 0.2 * height) {
            let turn = spot.y.atan2(spot.x) / TAU;
            blade(&mut patch, green, clump + spot, turn, height * (0.6 + 0.4 * roll));
        }
    }
    graded(builder, &[(&patch, UNDERGROWTH)])
}

fn flowers(builder: &mut AssetBuilder<'_>) -> Model {
    let green = builder.flat(0x5E9C44);
    let petals = [0xFFF6E0, 0xF6D048, 0xE8606C, 0x9C8CE8].map(|colour| builder.flat(colour));
    let mut patch = mesh();
    for ((spot, roll), &petal) in scatter(9, 1.5).zip(petals.iter().cycle()) {
        let head = blade(&mut patch, green, spot, roll, 0.25 + 0.2 * roll);
        patch.turned(petal, (head - vec3(0.0, 0.0, 0.04)).into(), 4, &[(0.09, 0.0), (0.0, 0.07)]);
    }
    graded(builder, &[(&patch, UNDERGROWTH)])
}

fn stone(builder: &mut AssetBuilder<'_>, size: f32) -> Model {
    let (grey, mut stone) = (builder.flat(STONE), mesh());
    stone.lump(grey, [0.0, 0.0, 0.25 * size], [1.1 * size, 0.9 * size, 0.9 * size], 5);
    graded(builder, &[(&stone, 60.0 + 120.0 * size)])
}

/// A cluster whose tallest shard glows.
fn shards(builder: &mut AssetBuilder<'_>, [dull, bright]: [u32; 2], height: f32) -> Model {
    let (dull, bright, mut cluster) = (builder.flat(dull), builder.glowing(bright), mesh());
    for (index, (spot, roll)) in scatter(4, 0.3 * height).enumerate() {
        let (material, length) =
            if index == 0 { (bright, height) } else { (dull, height * (0.4 + 0.3 * roll)) };
        let (foot, girth) = (spot * 0.5 - Vec3::Z * 0.3, 0.14 * length);
        let (shoulder, tip) = (spot + Vec3::Z * length * 0.75, spot * 1.15 + Vec3::Z * length);
        cluster.pole(material, [foot.into(), shoulder.into()], [girth * 0.7, girth], 4);
        cluster.pole(material, [shoulder.into(), tip.into()], [girth, 0.0], 4);
    }
    graded(builder, &[(&cluster, 100.0 * height)]).cylinder(0.25 * height, 0.8 * height)
}

fn spire(builder: &mut AssetBuilder<'_>) -> Model {
    let (glass, mut spire) = (builder.flat(0x3A2E50), mesh());
    spire.turned(glass, [0.0; 3], 5, &[(1.7, -1.0), (0.9, 4.5), (0.0, 11.0)]).pole(
        glass,
        [[0.9, 0.3, -1.0], [2.2, 0.8, 4.2]],
        [1.0, 0.0],
        4,
    );
    graded(builder, &[(&spire, FAR)]).cylinder(1.45, 6.0)
}
