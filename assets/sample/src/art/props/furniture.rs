//! Furniture. Table tops are 0.8 m high, and backs are towards -Y.

use std::f32::consts::{FRAC_1_SQRT_2, SQRT_2};

use crate::art::{
    rig::{Joint, Pose, opening},
    sound,
};
use dat::Frame;
use glam::{Vec3, vec3};

use super::{Maker, Stock};
use crate::{
    art::{
        builder::AssetBuilder,
        model::Model,
        paint::{ramp, rgb},
    },
    mesh::{Material, Mesh, Point, mesh},
    random::chance,
};

pub(super) const ALL: &[(&str, Maker)] = &[
    ("table", table),
    ("round_table", round_table),
    ("chair", chair),
    ("stool", stool),
    ("bench", bench),
    ("bed", bed),
    ("barrel", barrel),
    ("crate", packing_crate),
    ("chest", chest),
    ("sacks", sacks),
    ("shelf", shelf),
    ("bookcase", bookcase),
    ("counter", counter),
    ("rug", rug),
    ("anvil", anvil),
    ("altar", altar),
];

const FLOOR: Point = [0.0; 3];

/// A top of this size, whose upper face is at its height, on four legs.
pub(super) fn trestle(stock: Stock, [width, depth, height]: Point, leg: f32) -> Mesh {
    let mut legs = mesh();
    for y in [-0.5, 0.5] {
        let foot = [width / 2.0 - leg, y * (depth - 2.0 * leg), 0.0];
        legs.block(stock.dark_wood, foot, [leg, leg, height - 0.06]);
    }
    let mut trestle = mesh();
    trestle.block(stock.planks, [0.0, 0.0, height - 0.06], [width, depth, 0.06]).pair(&legs);
    trestle
}

fn jug(material: Material, height: f32) -> Mesh {
    let profile = [(0.22, 0.0), (0.36, 0.4), (0.16, 0.8), (0.22, 1.0), (0.0, 0.95)];
    let mut jug = mesh();
    jug.turned(material, FLOOR, 6, &profile.map(|(radius, z)| (radius * height, z * height)));
    jug
}

fn table(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let size = [1.8, 0.95, 0.8];
    let mut table = trestle(stock, size, 0.09);
    table
        .turned(stock.linen, [-0.5, 0.15, 0.8], 8, &[(0.1, 0.0), (0.15, 0.03), (0.0, 0.01)])
        .put(&jug(stock.blue, 0.24), [0.55, -0.15, 0.8]);
    Model::of(builder, table.bar(FLOOR, size))
}

fn round_table(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut table = mesh();
    table
        .turned(stock.dark_wood, FLOOR, 6, &[(0.36, 0.0), (0.09, 0.14), (0.09, 0.74)])
        .turned(stock.wood, FLOOR, 10, &[(0.0, 0.74), (0.65, 0.74), (0.65, 0.8), (0.0, 0.8)])
        .put(&jug(stock.brass, 0.15), [0.32, 0.2, 0.8]);
    Model::of(builder, &table).cylinder(0.62, 0.8)
}

fn chair(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut chair = trestle(stock, [0.46, 0.46, 0.47], 0.05);
    chair
        .pair(mesh().block(stock.dark_wood, [0.18, -0.2, 0.47], [0.05, 0.05, 0.55]))
        .block(stock.wood, [0.0, -0.2, 0.84], [0.31, 0.03, 0.14])
        .block(stock.wood, [0.0, -0.2, 0.64], [0.31, 0.03, 0.07]);
    Model::of(builder, &chair).cylinder(0.24, 1.0)
}

fn stool(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut stool = mesh();
    stool
        .turned(stock.wood, FLOOR, 8, &[(0.0, 0.44), (0.21, 0.44), (0.21, 0.5), (0.0, 0.5)])
        .around(
            mesh().pole(stock.dark_wood, [[0.2, 0.0, 0.0], [0.1, 0.0, 0.45]], [0.03; 2], 4),
            Vec3::Z,
            3,
        );
    Model::of(builder, &stool).cylinder(0.2, 0.5)
}

fn bench(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let size = [1.7, 0.38, 0.46];
    Model::of(builder, trestle(stock, size, 0.08).bar(FLOOR, size))
}

fn bed(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut bed = mesh();
    bed.block(stock.dark_wood, [0.0, -1.0, 0.0], [1.15, 0.08, 1.0])
        .block(stock.dark_wood, [0.0, 1.0, 0.0], [1.15, 0.08, 0.65])
        .block(stock.wood, [0.0, 0.0, 0.18], [1.1, 1.92, 0.14])
        .block(stock.linen, [0.0, -0.65, 0.32], [1.02, 0.62, 0.16])
        .block(stock.red, [0.0, 0.3, 0.26], [1.13, 1.3, 0.25])
        .lump(stock.linen, [0.0, -0.72, 0.52], [0.36, 0.22, 0.09], 6);
    Model::of(builder, bed.bar(FLOOR, [1.15, 2.08, 0.55]))
}

fn barrel(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let staves = [(0.33, 0.0), (0.41, 0.3), (0.41, 0.7), (0.33, 1.0), (0.29, 0.96), (0.0, 0.96)];
    let mut barrel = mesh();
    barrel
        .turned(stock.planks, FLOOR, 9, &staves)
        .turned(stock.iron, FLOOR, 9, &[(0.39, 0.18), (0.41, 0.25)])
        .turned(stock.iron, FLOOR, 9, &[(0.41, 0.75), (0.39, 0.82)]);
    Model::of(builder, &barrel).cylinder(0.4, 1.0)
}

fn packing_crate(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut side = mesh();
    side.block(stock.dark_wood, [0.38, 0.38, 0.0], [0.1, 0.1, 0.86]).beam(
        stock.wood,
        vec3(-0.36, 0.4, 0.06),
        vec3(0.36, 0.4, 0.78),
        0.03,
        0.1,
    );
    let mut packing_crate = mesh();
    packing_crate.block(stock.planks, FLOOR, [0.8, 0.8, 0.84]).around(&side, Vec3::Z, 4);
    Model::of(builder, packing_crate.bar(FLOOR, [0.86; 3]))
}

/// Its lid opens by the motion On.
fn chest(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    const RIM: f32 = 0.44;
    const JOINTS: [Joint; 2] = [(None, FLOOR), (None, [0.0, -0.3, RIM])];
    // A box, or with a `top` less than 0.3 a lid, with two iron bands round it.
    let banded = |height: f32, top: f32, forward: f32| {
        let slices = |width: f32, grown: f32| {
            let slice = |z, half: f32| [z, width * FRAC_1_SQRT_2, (half + grown) * SQRT_2, forward];
            [slice(0.0, 0.3), slice(height + grown * (0.3 - top) / 0.14, top)]
        };
        let band =
            mesh().put(mesh().loft(stock.iron, 4, &slices(0.08, 0.012)), [0.33, 0.0, 0.0]).clone();
        mesh().loft(stock.planks, 4, &slices(1.0, 0.0)).pair(&band).clone()
    };
    let (mut body, mut lid) = (banded(RIM, 0.3, 0.0), banded(0.2, 0.16, 0.3));
    body.block(builder.flat(0x1E1610), [0.0, 0.0, RIM], [0.9, 0.5, 0.004])
        .bar(FLOOR, [1.0, 0.6, 0.65]);
    lid.block(stock.brass, [0.0, 0.6, -0.08], [0.11, 0.04, 0.14]);
    let mut model = Model::of(builder, &body).part(
        lid.store(builder.records),
        &lid,
        Frame::at(JOINTS[1].1.into()),
    );
    let lifted = |share: f32| Pose::rest(&JOINTS).pitch(1, 1.7 * share);
    model.setup.default_motion_table = opening(builder, &JOINTS, 0.4, &lifted);
    model.setup.default_sound_table = sound::door(builder);
    model
}

fn sacks(builder: &mut AssetBuilder<'_>, _: Stock) -> Model {
    let (hessian, mut pile) = (builder.flat(0xC8B080), mesh());
    for (x, y, size) in [(-0.27, -0.1, 1.0), (0.3, -0.12, 0.85), (0.03, 0.3, 0.7)] {
        let profile =
            [(0.24, 0.0), (0.33, 0.2), (0.27, 0.55), (0.07, 0.72), (0.14, 0.82), (0.0, 0.8)];
        pile.turned(hessian, [x, y, 0.0], 6, &profile.map(|(radius, z)| (radius * size, z * size)));
    }
    Model::of(builder, &pile).cylinder(0.52, 0.7)
}

const SHELVES: [f32; 4] = [0.1, 0.58, 1.06, 1.54];

fn shelving(stock: Stock) -> Mesh {
    let mut case = mesh();
    case.block(stock.dark_wood, [0.0, -0.19, 0.0], [1.4, 0.02, 2.0])
        .pair(mesh().block(stock.wood, [0.725, 0.0, 0.0], [0.05, 0.4, 2.0]))
        .block(stock.wood, [0.0, 0.0, 2.0], [1.58, 0.44, 0.06])
        .bar(FLOOR, [1.5, 0.4, 2.06]);
    for z in SHELVES {
        case.block(stock.wood, [0.0, 0.0, z - 0.04], [1.4, 0.36, 0.04]);
    }
    case
}

fn shelf(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let glazes = [stock.linen, stock.blue, stock.red, stock.brass, stock.green];
    let mut shelf = shelving(stock);
    for (index, &glaze) in (0..10).zip(glazes.iter().cycle()) {
        let x = (index / 4) as f32 * 0.42 - 0.52 + 0.2 * chance(index, 0, 1);
        shelf.put(
            &jug(glaze, 0.2 + 0.16 * chance(index, 1, 1)),
            [x, 0.02, SHELVES[index as usize % 4]],
        );
    }
    Model::of(builder, &shelf)
}

fn bookcase(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let bindings = [stock.red, stock.blue, stock.green, stock.linen, stock.brass];
    let mut case = shelving(stock);
    for (row, z) in (0..).zip(SHELVES) {
        for book in (0..9).filter(|&book| chance(row, book, 1) > 0.15) {
            let binding = bindings[(chance(row, book, 2) * 5.0) as usize];
            let foot = [0.145 * (book - 4) as f32, 0.0, z];
            case.block(binding, foot, [0.125, 0.26, 0.26 + 0.12 * chance(row, book, 3)]);
        }
    }
    Model::of(builder, &case)
}

fn counter(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut counter = mesh();
    counter
        .block(stock.planks, FLOOR, [2.8, 0.55, 0.98])
        .block(stock.dark_wood, [0.0, 0.0, 0.98], [3.0, 0.75, 0.08])
        .put(&jug(stock.green, 0.3), [-1.0, 0.0, 1.06])
        .put(&jug(stock.brass, 0.15), [0.8, 0.15, 1.06]);
    Model::of(builder, counter.bar(FLOOR, [3.0, 0.7, 1.06]))
}

fn rug(builder: &mut AssetBuilder<'_>, _: Stock) -> Model {
    let picture = builder.picture(128, &|uv| {
        let out = (uv * 2.0 - 1.0).abs();
        let line = |at: f32, distance: f32| ramp(0.035, 0.02, (distance - at).abs());
        let (diamond, border) = (out.element_sum(), out.max_element());
        let field = if border > 0.78 || diamond < 0.45 { 0x34507C } else { 0xA03C38 };
        let thread =
            [line(0.78, border), line(0.95, border), line(0.45, diamond), line(0.15, diamond)];
        rgb(field).lerp(rgb(0xE0C488), thread.into_iter().fold(0.0, f32::max))
    });
    let wool = builder.textured(picture, 1.0);
    Model::of(builder, mesh().card(wool, Vec3::Z * 0.015, Vec3::X * 1.3, Vec3::Y * 0.9))
}

fn anvil(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let body = [
        [0.45, 0.3, 0.2, 0.0],
        [0.58, 0.14, 0.09, 0.0],
        [0.7, 0.36, 0.14, 0.0],
        [0.8, 0.38, 0.14, 0.0],
    ];
    let mut anvil = mesh();
    anvil
        .turned(stock.dark_wood, FLOOR, 7, &[(0.38, 0.0), (0.33, 0.45), (0.0, 0.45)])
        .loft(stock.iron, 4, &body)
        .pole(stock.iron, [[0.25, 0.0, 0.73], [0.58, 0.0, 0.78]], [0.075, 0.0], 5);
    Model::of(builder, &anvil).cylinder(0.4, 0.8)
}

fn altar(builder: &mut AssetBuilder<'_>, stock: Stock) -> Model {
    let mut altar = mesh();
    altar
        .block(stock.stone, FLOOR, [2.0, 1.1, 0.16])
        .block(stock.marble, [0.0, 0.0, 0.16], [1.5, 0.7, 0.7])
        .block(stock.marble, [0.0, 0.0, 0.86], [1.9, 1.0, 0.14])
        .block(stock.red, [0.0, 0.0, 0.55], [0.6, 1.02, 0.46])
        .turned(
            stock.brass,
            [0.0, 0.0, 1.01],
            6,
            &[(0.1, 0.0), (0.025, 0.1), (0.14, 0.26), (0.0, 0.2)],
        );
    Model::of(builder, altar.bar(FLOOR, [1.9, 1.0, 1.0]))
}
