//! What stands in squares, fields and ruins. Feet reach below the origin, for uneven ground.

use glam::{Affine3A, Vec3, vec3};

use super::{Maker, Stock, furniture::trestle};
use crate::{
    art::{builder::AssetBuilder, model::Model},
    mesh::{Point, mesh},
};

pub(super) const ALL: &[(&str, Maker)] = &[
    ("well", well),
    ("fence", fence),
    ("signpost", signpost),
    ("stall", stall),
    ("cart", cart),
    ("haystack", haystack),
    ("tent", tent),
    ("boat", boat),
    ("pillar", pillar),
    ("statue", statue),
    ("standing_stone", standing_stone),
];

const ORIGIN: Point = [0.0; 3];

fn well(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut half = mesh();
    half.block(stock.dark_wood, [0.92, 0.0, 0.8], [0.14, 0.14, 1.85]).sheet(
        stock.shingles,
        &[[1.3, 1.0, 2.15], [-1.3, 1.0, 2.15], [-1.3, 0.0, 2.85], [1.3, 0.0, 2.85]],
    );
    let mut well = mesh();
    well.turned(stock.stone, ORIGIN, 10, &[(1.1, -0.4), (1.08, 0.85), (0.78, 0.85), (0.78, 0.4)])
        .turned(stock.blue, ORIGIN, 10, &[(0.78, 0.42), (0.0, 0.42)])
        .around(&half, Vec3::Z, 2)
        .pole(stock.wood, [[-0.9, 0.0, 1.85], [0.9, 0.0, 1.85]], [0.07; 2], 5)
        .pole(stock.linen, [[0.0, 0.0, 1.3], [0.0, 0.0, 1.85]], [0.012; 2], 3)
        .turned(
            stock.planks,
            [0.0, 0.0, 1.08],
            6,
            &[(0.0, 0.0), (0.12, 0.0), (0.16, 0.26), (0.0, 0.2)],
        );
    Model::of(builder, &well).cylinder(1.1, 2.2)
}

/// Three metres along X.
fn fence(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut fence = mesh();
    for x in [-0.75, 0.75] {
        fence.turned(
            stock.dark_wood,
            [x, 0.0, 0.0],
            4,
            &[(0.08, -0.5), (0.075, 1.05), (0.0, 1.15)],
        );
    }
    for z in [0.42, 0.85] {
        fence.pole(stock.wood, [[-1.5, 0.0, z], [1.5, 0.0, z]], [0.055; 2], 4);
    }
    Model::of(builder, fence.bar([0.0, 0.0, -0.5], [3.0, 0.16, 1.6]))
}

fn signpost(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let board = [
        [-0.25, 0.075, 0.0],
        [0.65, 0.075, 0.0],
        [0.82, 0.075, 0.13],
        [0.65, 0.075, 0.26],
        [-0.25, 0.075, 0.26],
    ];
    let mut post = mesh();
    post.block(stock.dark_wood, [0.0, 0.0, -0.4], [0.13, 0.13, 2.7]);
    for (z, turn) in [(1.9, 0.0), (1.55, 2.7)] {
        let place = Affine3A::from_translation(Vec3::Z * z) * Affine3A::from_rotation_z(turn);
        post.append(mesh().sheet(stock.wood, &board), place);
    }
    Model::of(builder, &post).cylinder(0.12, 2.3)
}

fn stall(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut posts = mesh();
    posts.block(stock.dark_wood, [1.3, 0.7, -0.3], [0.09, 0.09, 2.55]);
    posts.block(stock.dark_wood, [1.3, -0.8, -0.3], [0.09, 0.09, 2.95]);
    let mut stall = mesh();
    stall.put(&trestle(stock, [2.5, 0.9, 0.85], 0.08), [0.0, 0.25, 0.0]).pair(&posts);
    for stripe in 0..7_u8 {
        let canvas = if stripe % 2 == 0 { stock.red } else { stock.linen };
        let (left, right) = (0.42 * f32::from(stripe) - 1.47, 0.42 * f32::from(stripe) - 1.05);
        stall.sheet(
            canvas,
            &[[left, -0.95, 2.72], [right, -0.95, 2.72], [right, 1.05, 2.18], [left, 1.05, 2.18]],
        );
        stall.sheet(canvas, &[[left, 1.05, 2.18], [right, 1.05, 2.18], [left + 0.21, 1.07, 1.93]]);
    }
    for (x, produce) in [(-0.8, stock.red), (0.0, stock.green), (0.8, stock.brass)] {
        stall.block(stock.wood, [x, 0.3, 0.85], [0.62, 0.55, 0.12]);
        stall.lump(produce, [x, 0.3, 0.99], [0.27, 0.24, 0.15], 5);
    }
    Model::of(builder, stall.bar([0.0, 0.25, 0.0], [2.7, 1.0, 1.0]))
}

fn cart(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut wheel = mesh();
    wheel
        .turned(
            stock.dark_wood,
            ORIGIN,
            10,
            &[(0.45, -0.04), (0.55, -0.04), (0.55, 0.04), (0.45, 0.04), (0.45, -0.04)],
        )
        .around(
            mesh().pole(stock.wood, [[-0.46, 0.0, 0.0], [0.46, 0.0, 0.0]], [0.03; 2], 3),
            Vec3::Z,
            3,
        );
    let axle = Affine3A::from_translation(vec3(0.76, -0.1, 0.53))
        * Affine3A::from_rotation_y(std::f32::consts::FRAC_PI_2);
    let mut side = mesh();
    side.append(&wheel, axle).block(stock.planks, [0.65, 0.0, 0.68], [0.06, 2.0, 0.4]).pole(
        stock.wood,
        [[0.5, 0.8, 0.62], [0.42, 2.3, 0.05]],
        [0.05; 2],
        4,
    );
    let mut cart = mesh();
    cart.pair(&side).block(stock.planks, [0.0, 0.0, 0.6], [1.36, 2.0, 0.08]).lump(
        stock.thatch,
        [0.0, 0.0, 0.95],
        [0.62, 0.95, 0.42],
        6,
    );
    Model::of(builder, cart.bar(ORIGIN, [1.6, 2.0, 1.2]))
}

fn haystack(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let profile = [(1.25, -0.4), (1.35, 0.7), (1.0, 1.6), (0.45, 2.2), (0.0, 2.4)];
    Model::of(builder, mesh().turned(stock.thatch, ORIGIN, 8, &profile)).cylinder(1.3, 2.0)
}

fn tent(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let (front, back) = ([0.0, 1.5, 1.9], [0.0, -1.5, 1.9]);
    let mut side = mesh();
    side.sheet(stock.linen, &[[1.6, 1.5, -0.2], [1.6, -1.5, -0.2], back, front])
        .sheet(stock.linen, &[[1.6, -1.5, -0.2], [0.0, -1.5, -0.2], back])
        .sheet(stock.red, &[[1.6, 1.5, -0.2], front, [0.75, 1.6, -0.2]]);
    let mut tent = mesh();
    tent.pair(&side).pole(stock.dark_wood, [[0.0, 1.5, -0.2], [0.0, 1.5, 2.15]], [0.035; 2], 4);
    Model::of(builder, tent.bar(ORIGIN, [2.3, 3.0, 1.6]))
}

fn boat(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let gunwale = [
        [0.0, -1.8, 0.6],
        [0.55, -1.8, 0.6],
        [0.78, -0.3, 0.55],
        [0.6, 1.1, 0.62],
        [0.0, 2.2, 0.8],
    ];
    let chine = |[x, y, _]: Point| [0.6 * x, 0.85 * y, 0.06];
    let mut side = mesh();
    for pair in gunwale.windows(2) {
        let (a, b) = (pair[0], pair[1]);
        side.sheet(stock.blue, &[a, b, chine(b)]).sheet(stock.blue, &[a, chine(b), chine(a)]);
        side.pole(stock.wood, [a, b], [0.045; 2], 4);
    }
    side.sheet(stock.planks, &gunwale.map(chine));
    let mut boat = mesh();
    boat.pair(&side).block(stock.planks, [0.0, -0.9, 0.36], [1.15, 0.3, 0.05]).block(
        stock.planks,
        [0.0, 0.4, 0.36],
        [1.15, 0.3, 0.05],
    );
    Model::of(builder, boat.bar(ORIGIN, [1.3, 3.6, 0.55]))
}

/// As tall as a room.
fn pillar(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut pillar = mesh();
    pillar
        .block(stock.stone, [0.0, 0.0, -0.3], [0.9, 0.9, 0.6])
        .turned(stock.marble, ORIGIN, 8, &[(0.42, 0.3), (0.33, 0.45), (0.28, 2.8), (0.4, 2.98)])
        .block(stock.stone, [0.0, 0.0, 2.98], [0.86, 0.86, 0.21]);
    Model::of(builder, &pillar).cylinder(0.42, 3.2)
}

/// A hooded wayfarer, holding up a light.
fn statue(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let bronze = builder.flat(0xA88850);
    let robe = [
        [1.1, 0.55, 0.48, 0.0],
        [2.3, 0.33, 0.27, 0.0],
        [2.95, 0.46, 0.28, 0.0],
        [3.15, 0.15, 0.15, 0.0],
    ];
    let hood = [[3.08, 0.16, 0.18, 0.03], [3.35, 0.22, 0.25, 0.03], [3.62, 0.05, 0.07, -0.08]];
    let mut statue = mesh();
    statue
        .block(stock.stone, [0.0, 0.0, -0.4], [1.8, 1.8, 0.7])
        .block(stock.marble, [0.0, 0.0, 0.3], [1.3, 1.3, 0.8])
        .loft(bronze, 7, &robe)
        .loft(bronze, 6, &hood)
        .pole(bronze, [[0.33, 0.0, 2.9], [0.6, 0.4, 3.6]], [0.16, 0.08], 5)
        .pole(bronze, [[-0.36, 0.0, 2.95], [-0.55, 0.35, 2.3]], [0.15, 0.09], 5)
        .pole(bronze, [[-0.55, 0.38, 1.1], [-0.55, 0.38, 3.4]], [0.04; 2], 4)
        .lump(builder.glowing(0xFFE49C), [0.63, 0.44, 3.72], [0.16; 3], 5);
    Model::of(builder, statue.bar(ORIGIN, [1.8, 1.8, 3.0]))
}

fn standing_stone(builder: &mut AssetBuilder<'_>, _: Stock) -> Model {
    let slab = [
        [-0.6, 0.8, 0.5, 0.0],
        [1.6, 0.85, 0.46, 0.03],
        [3.1, 0.6, 0.36, -0.04],
        [3.6, 0.25, 0.2, -0.1],
    ];
    let (granite, rune) = (builder.flat(0x8A8E92), builder.glowing(0x7CD8F0));
    let mut stone = mesh();
    stone.loft(granite, 6, &slab).sheet(
        rune,
        &[[0.0, 0.45, 1.4], [0.16, 0.44, 1.75], [0.0, 0.41, 2.1], [-0.16, 0.44, 1.75]],
    );
    Model::of(builder, &stone).cylinder(0.7, 3.4)
}
