//! Things that burn. Rooms have no light but theirs.

use glam::Vec3;

use super::{Maker, Stock};
use crate::{
    art::{
        builder::AssetBuilder,
        effects,
        model::{Glow, Model},
    },
    mesh::{Mesh, Point, mesh},
};

pub(super) const ALL: &[(&str, Maker)] = &[
    ("candle", candle),
    ("chandelier", chandelier),
    ("torch", torch),
    ("brazier", brazier),
    ("hearth", hearth),
    ("cauldron", cauldron),
    ("campfire", campfire),
    ("lamp_post", lamp_post),
    ("smoke", smoke),
];

// Dim colours, since light is added to the ambient and clamped: bright ones would bleach to white.
const CANDLELIGHT: Glow = (0x886030, 3.0, 4.0);
const LAMPLIGHT: Glow = (0x8C6C40, 10.0, 9.0);
const FIRELIGHT: Glow = (0xC07C38, 20.0, 9.0);

const ORIGIN: Point = [0.0; 3];

/// A still flame, for the particles to dance around.
fn flame(builder: &mut AssetBuilder<'_>, height: f32) -> Mesh {
    let profile = [(0.0, 0.0), (0.26 * height, 0.28 * height), (0.0, height)];
    let mut flame = mesh();
    flame.turned(builder.glowing(0xFFC850), ORIGIN, 5, &profile);
    flame
}

/// A mesh with a fire of this size in it.
fn burning(builder: &mut AssetBuilder<'_>, holder: &mut Mesh, at: Point, size: f32) -> Model {
    let flames = effects::flames(builder, size);
    let core = flame(builder, 1.1 * size);
    Model::of(builder, holder.put(&core, at)).emitting(flames, [at[0], at[1], at[2] + 0.4 * size])
}

fn taper(builder: &mut AssetBuilder<'_>, stock: Stock) -> Mesh {
    let mut taper = mesh();
    taper
        .turned(stock.brass, ORIGIN, 5, &[(0.0, 0.0), (0.075, 0.0), (0.0, 0.04)])
        .turned(builder.glowing(0xF0E0B8), ORIGIN, 5, &[(0.024, 0.0), (0.022, 0.18), (0.0, 0.18)])
        .put(&flame(builder, 0.08), [0.0, 0.0, 0.185]);
    taper
}

fn candle(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let candle = taper(builder, stock);
    Model::of(builder, &candle).light([0.0, 0.0, 0.5], CANDLELIGHT)
}

/// Hangs from its origin.
fn chandelier(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let hoop = [(0.46, -0.7), (0.54, -0.7), (0.54, -0.65), (0.46, -0.65), (0.46, -0.7)];
    let mut wheel = mesh();
    wheel
        .turned(stock.iron, ORIGIN, 6, &hoop)
        .around(mesh().pole(stock.iron, [[0.42, 0.24, -0.66], ORIGIN], [0.012; 2], 3), Vec3::Z, 3)
        .around(mesh().put(&taper(builder, stock), [0.5, 0.0, -0.65]), Vec3::Z, 6);
    Model::of(builder, &wheel).light([0.0, 0.0, -0.9], LAMPLIGHT)
}

/// Its origin is on the wall.
fn torch(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let head = [0.0, 0.24, 0.3];
    let mut torch = mesh();
    torch
        .block(stock.iron, [0.0, 0.02, -0.2], [0.1, 0.04, 0.3])
        .pole(stock.dark_wood, [[0.0, 0.03, -0.22], head], [0.025, 0.04], 4)
        .turned(stock.iron, head, 5, &[(0.03, -0.08), (0.085, 0.05), (0.0, 0.03)]);
    burning(builder, &mut torch, head, 0.22).light([0.0, 0.6, 0.4], FIRELIGHT)
}

fn brazier(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut brazier = mesh();
    brazier
        .around(
            mesh().pole(stock.iron, [[0.36, 0.0, 0.0], [0.12, 0.0, 0.8]], [0.03; 2], 4),
            Vec3::Z,
            3,
        )
        .turned(stock.iron, ORIGIN, 8, &[(0.0, 0.72), (0.3, 0.8), (0.44, 1.04), (0.38, 1.0)])
        .turned(builder.glowing(0xE85820), ORIGIN, 8, &[(0.38, 1.0), (0.0, 1.06)]);
    burning(builder, &mut brazier, [0.0, 0.0, 1.0], 0.42)
        .cylinder(0.42, 1.05)
        .light([0.0, 0.0, 1.7], FIRELIGHT)
}

fn firewood(stock: Stock) -> Mesh {
    let mut logs = mesh();
    logs.around(
        mesh().pole(stock.dark_wood, [[0.36, 0.05, 0.0], [0.02, 0.0, 0.26]], [0.06, 0.045], 4),
        Vec3::Z,
        5,
    );
    logs
}

/// Its back is at y = -0.4.
fn hearth(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut hearth = mesh();
    hearth
        .pair(mesh().block(stock.stone, [0.72, 0.0, 0.0], [0.36, 0.8, 1.15]))
        .block(builder.flat(0x241E1C), [0.0, -0.36, 0.0], [1.08, 0.08, 1.15])
        .block(stock.stone, [0.0, 0.1, 0.0], [1.08, 0.8, 0.05])
        .block(stock.dark_wood, [0.0, 0.04, 1.15], [1.96, 0.88, 0.16])
        .block(stock.stone, [0.0, -0.1, 1.31], [1.4, 0.6, 1.88])
        .put(&firewood(stock), [0.0, 0.0, 0.07])
        .bar(ORIGIN, [1.8, 0.8, 3.0]);
    burning(builder, &mut hearth, [0.0, 0.02, 0.12], 0.42).light([0.0, 0.9, 0.8], FIRELIGHT)
}

fn cauldron(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut pot = mesh();
    pot.turned(
        stock.iron,
        ORIGIN,
        8,
        &[(0.25, 0.0), (0.5, 0.35), (0.4, 0.7), (0.46, 0.76), (0.38, 0.66)],
    )
    .turned(builder.glowing(0x7CE070), ORIGIN, 8, &[(0.39, 0.67), (0.0, 0.67)]);
    let bubbles = effects::motes(builder, 0x7CE070, 0.25);
    let model = Model::of(builder, &pot).cylinder(0.48, 0.76).emitting(bubbles, [0.0, 0.0, 0.7]);
    model.light([0.0, 0.0, 1.2], (0x488840, 4.0, 4.0))
}

fn campfire(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut fire = firewood(stock);
    fire.around(
        mesh().lump(builder.flat(0x8C8A84), [0.6, 0.0, 0.04], [0.17, 0.22, 0.15], 4),
        Vec3::Z,
        8,
    );
    let smoke = effects::smoke(builder);
    let model = burning(builder, &mut fire, [0.0, 0.0, 0.08], 0.55).cylinder(0.55, 0.7);
    model.emitting(smoke, [0.0, 0.0, 1.2]).light([0.0, 0.0, 0.9], FIRELIGHT)
}

fn lamp_post(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let lantern = [0.0, 0.0, 2.92];
    let mut lamp = mesh();
    lamp.turned(
        stock.iron,
        ORIGIN,
        5,
        &[(0.18, -0.4), (0.14, 0.4), (0.06, 0.6), (0.045, 2.6), (0.13, 2.72)],
    )
    .turned(builder.glowing(0xFFDC8C), ORIGIN, 4, &[(0.13, 2.72), (0.21, 3.1)])
    .turned(stock.iron, ORIGIN, 4, &[(0.0, 3.1), (0.28, 3.1), (0.0, 3.36)]);
    let halo = effects::halo(builder, 0xB07830);
    let model = Model::of(builder, &lamp).cylinder(0.15, 3.0).light(lantern, LAMPLIGHT);
    model.part(builder.sprite(halo, 1.5), &mesh(), dat::Frame::at(lantern.into()))
}

/// For the top of a chimney: a sooty flue, and what comes out of it.
fn smoke(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let smoke = effects::smoke(builder);
    Model::of(
        builder,
        mesh().turned(stock.iron, ORIGIN, 6, &[(0.2, -0.1), (0.17, 0.22), (0.0, 0.15)]),
    )
    .emitting(smoke, [0.0, 0.0, 0.4])
}
