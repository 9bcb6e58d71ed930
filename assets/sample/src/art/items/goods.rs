//! Money, bags, food, jewellery, tools and things to read.

use glam::Vec3;

use super::shapes::{Design, ORIGIN, Shape, bent, bevelled, hoop, jewel, tipped};
use crate::{
    art::{dye::Dye, finishes::Finishes},
    mesh::{Mesh, mesh},
};

const TOOL: Shape = Shape::Long { lean: 1.15 };

pub(super) const ALL: &[Design] = &[
    Design("coins", Dye::Gold, Shape::Standing, coins),
    Design("pack", Dye::Brown, Shape::Standing, pack),
    Design("sack", Dye::Tan, Shape::Standing, sack),
    Design("bread", Dye::Orange, Shape::Standing, bread),
    Design("apple", Dye::Red, Shape::Standing, apple),
    Design("cheese", Dye::Yellow, Shape::Standing, cheese),
    Design("potion", Dye::Red, Shape::Standing, potion),
    Design("ring", Dye::Copper, Shape::Flat, ring),
    Design("amulet", Dye::Teal, Shape::Flat, amulet),
    Design("bracelet", Dye::Silver, Shape::Standing, bracelet),
    Design("gem", Dye::Red, Shape::Flat, gem),
    Design("goblet", Dye::Gold, Shape::Standing, goblet),
    Design("key", Dye::Bronze, TOOL, key),
    Design("healing_kit", Dye::Tan, Shape::Standing, healing_kit),
    Design("mana_stone", Dye::Blue, Shape::Standing, mana_stone),
    Design("tongs", Dye::Iron, TOOL, tongs),
    Design("salvage", Dye::Iron, Shape::Standing, salvage),
    Design("ingot", Dye::Iron, Shape::Standing, ingot),
    Design("book", Dye::Green, Shape::Flat, book),
    Design("letter", Dye::Red, Shape::Flat, letter),
];

fn coins(with: Finishes) -> Mesh {
    const THICKNESS: f32 = 0.018;
    let mut coin = mesh();
    coin.turned(with.dark, ORIGIN, 8, &[(0.0, 0.0), (0.052, 0.0), (0.055, THICKNESS)]).turned(
        with.main,
        ORIGIN,
        8,
        &[(0.055, THICKNESS), (0.0, THICKNESS)],
    );
    let mut heap = tipped(&coin, -0.25, [-0.05, 0.1, 0.014]);
    for ([x, y], height) in [([0.0, -0.05], 6_u8), ([0.085, 0.04], 3), ([-0.1, -0.01], 2)] {
        for layer in (0..height).map(f32::from) {
            heap.put(&coin, [x + 0.008 * (2.4 * layer).sin(), y, THICKNESS * layer]);
        }
    }
    heap
}

fn pack(with: Finishes) -> Mesh {
    let bag = [[0.0, 0.16, 0.1, 0.0], [0.12, 0.2, 0.135, 0.0], [0.36, 0.18, 0.115, 0.0]];
    let flap = [[0.25, 0.2, 0.138, 0.004], [0.37, 0.192, 0.128, 0.0], [0.42, 0.13, 0.08, 0.0]];
    let mut side = mesh();
    side.block(with.leather, [0.048, 0.13, 0.1], [0.034, 0.02, 0.26])
        .block(with.brass, [0.048, 0.14, 0.2], [0.05, 0.016, 0.045])
        .block(with.dark, [0.2, 0.0, 0.04], [0.06, 0.12, 0.15]);
    let mut pack = mesh();
    pack.loft(with.main, 8, &bag)
        .loft(with.dark, 8, &flap)
        .pair(&side)
        .put(&hoop(with.leather, 0.06, [0.018, 0.025]), [0.0, 0.0, 0.42]);
    pack
}

fn sack(with: Finishes) -> Mesh {
    let profile = [
        (0.0, 0.0),
        (0.13, 0.0),
        (0.18, 0.1),
        (0.14, 0.24),
        (0.045, 0.31),
        (0.1, 0.39),
        (0.0, 0.36),
    ];
    let mut sack = mesh();
    sack.turned(with.main, ORIGIN, 7, &profile)
        .turned(with.leather, ORIGIN, 7, &[(0.07, 0.29), (0.065, 0.325)])
        .pole(with.leather, [[0.02, 0.06, 0.3], [0.06, 0.16, 0.19]], [0.01; 2], 3);
    sack
}

fn bread(with: Finishes) -> Mesh {
    let crust = [
        [0.0, 0.17, 0.085, 0.0],
        [0.05, 0.19, 0.1, 0.0],
        [0.1, 0.165, 0.08, 0.0],
        [0.125, 0.11, 0.04, 0.0],
    ];
    let mut loaf = mesh();
    loaf.loft(with.main, 10, &crust);
    for x in [-0.075, 0.0, 0.075] {
        let ends = [[x - 0.02, 0.06, 0.108], [x, 0.0, 0.124], [x + 0.02, -0.06, 0.108]];
        loaf.pole(with.linen, [ends[1], ends[0]], [0.016, 0.008], 4).pole(
            with.linen,
            [ends[1], ends[2]],
            [0.016, 0.008],
            4,
        );
    }
    loaf
}

fn apple(with: Finishes) -> Mesh {
    let profile =
        [(0.0, 0.0), (0.04, 0.0), (0.075, 0.05), (0.08, 0.1), (0.05, 0.138), (0.0, 0.125)];
    let leaf =
        [[-0.005, 0.0, 0.15], [-0.04, 0.01, 0.145], [-0.075, 0.0, 0.18], [-0.03, -0.01, 0.185]];
    let mut apple = mesh();
    apple
        .turned(with.main, ORIGIN, 8, &profile)
        .pole(with.leather, [[0.0, 0.0, 0.12], [0.01, 0.0, 0.18]], [0.007; 2], 3)
        .sheet(with.green, &leaf);
    apple
}

fn cheese(with: Finishes) -> Mesh {
    const HEIGHT: f32 = 0.11;
    let wedge = [[0.15, 0.06], [-0.12, 0.07], [-0.12, -0.03], [-0.07, -0.12]];
    let at = |z: f32| wedge.map(|[x, y]| Vec3::new(x, y, z));
    let (low, high) = (at(0.0), at(HEIGHT));
    let mut cheese = mesh();
    cheese.face(with.main, &high);
    for (side, cut) in [with.main, with.red, with.red, with.main].into_iter().enumerate() {
        let next = (side + 1) % wedge.len();
        cheese.face(cut, &[low[side], low[next], high[next], high[side]]);
    }
    for (x, z, radius) in [(-0.06, 0.04, 0.02), (0.01, 0.075, 0.014), (0.07, 0.035, 0.016)] {
        cheese
            .lying(mesh().turned(with.dark, ORIGIN, 6, &[(radius, 0.0), (0.0, 0.0)]), [x, 0.07, z]);
    }
    cheese
}

fn potion(with: Finishes) -> Mesh {
    let mut flask = mesh();
    flask
        .turned(with.main, ORIGIN, 8, &[(0.0, 0.0), (0.05, 0.0), (0.088, 0.06), (0.075, 0.125)])
        .turned(
            with.steel,
            ORIGIN,
            8,
            &[(0.075, 0.125), (0.027, 0.165), (0.027, 0.21), (0.038, 0.225), (0.0, 0.225)],
        )
        .turned(with.wood, ORIGIN, 6, &[(0.02, 0.225), (0.026, 0.26), (0.0, 0.26)]);
    flask
}

fn ring(with: Finishes) -> Mesh {
    let mut ring = hoop(with.main, 0.065, [0.017, 0.028]);
    ring.put(&jewel(with.green, [0.0, 0.0, 0.05], 0.055), ORIGIN);
    ring
}

fn amulet(with: Finishes) -> Mesh {
    let chain = [[0.0, 0.0], [0.075, 0.09], [0.085, 0.16], [0.045, 0.205], [0.0, 0.21]];
    let diamond = |size: f32| [[0.0, -1.2 * size], [size, 0.0], [0.0, 1.2 * size], [-size, 0.0]];
    let mut amulet = mesh();
    amulet
        .pair(&bent(with.brass, &chain.map(|link| (link, 0.007))))
        .put(&bevelled(with.brass, &diamond(0.07), 0.02), [0.0, 0.0, -0.06])
        .put(&bevelled(with.main, &diamond(0.048), 0.04), [0.0, 0.008, -0.06]);
    amulet
}

fn bracelet(with: Finishes) -> Mesh {
    let mut band = mesh();
    band.turned(with.main, ORIGIN, 10, &[(0.09, 0.0), (0.098, 0.025), (0.09, 0.05), (0.076, 0.05)])
        .turned(with.dark, ORIGIN, 10, &[(0.076, 0.05), (0.076, 0.0)])
        .around(mesh().lump(with.red, [0.0, 0.094, 0.025], [0.017; 3], 4), Vec3::Z, 6);
    band
}

fn gem(with: Finishes) -> Mesh {
    jewel(with.main, ORIGIN, 0.13)
}

fn goblet(with: Finishes) -> Mesh {
    let outside = [
        (0.0, 0.0),
        (0.065, 0.0),
        (0.016, 0.03),
        (0.016, 0.1),
        (0.066, 0.145),
        (0.08, 0.24),
        (0.07, 0.24),
    ];
    let mut goblet = mesh();
    goblet
        .turned(with.main, ORIGIN, 8, &outside)
        .turned(with.dark, ORIGIN, 8, &[(0.07, 0.24), (0.0, 0.15)])
        .around(mesh().lump(with.red, [0.0, 0.07, 0.19], [0.016; 3], 4), Vec3::Z, 4);
    goblet
}

fn key(with: Finishes) -> Mesh {
    let mut key = hoop(with.main, 0.058, [0.022, 0.022]);
    key.turned(with.main, ORIGIN, 5, &[(0.014, 0.045), (0.014, 0.26), (0.0, 0.265)])
        .block(with.main, [-0.035, 0.0, 0.225], [0.06, 0.016, 0.026])
        .block(with.main, [-0.03, 0.0, 0.175], [0.05, 0.016, 0.026]);
    key
}

fn healing_kit(with: Finishes) -> Mesh {
    let leaf = [[-0.05, -0.04], [0.015, -0.035], [0.05, 0.04], [-0.02, 0.03]];
    let roll = [(0.0, -0.09), (0.04, -0.09), (0.04, 0.09), (0.0, 0.09)];
    let mut kit = tipped(mesh().turned(with.linen, ORIGIN, 6, &roll), 1.57, [0.0, 0.0, 0.21]);
    kit.block(with.main, ORIGIN, [0.27, 0.15, 0.14])
        .block(with.dark, [0.0, 0.0, 0.14], [0.285, 0.165, 0.035])
        .block(with.linen, [0.0, 0.075, 0.018], [0.15, 0.008, 0.108])
        .put(&bevelled(with.green, &leaf, 0.012), [0.0, 0.082, 0.07]);
    kit
}

fn mana_stone(with: Finishes) -> Mesh {
    let crystal = |material, size: f32| {
        let profile = [(0.2, 0.0), (0.28, 0.7), (0.0, 1.0)].map(|(r, z)| (r * size, z * size));
        mesh().turned(material, ORIGIN, 5, &profile).clone()
    };
    let mut stone = crystal(with.main, 0.24);
    stone
        .put(&tipped(&crystal(with.glow, 0.15), 0.6, [0.03, 0.03, 0.015]), ORIGIN)
        .put(&tipped(&crystal(with.dark, 0.17), -0.55, [-0.03, 0.01, 0.015]), ORIGIN);
    stone
}

fn tongs(with: Finishes) -> Mesh {
    let arm = [
        ([0.05, 0.04], 0.012),
        ([0.0, 0.17], 0.014),
        ([-0.06, 0.24], 0.016),
        ([-0.02, 0.33], 0.01),
    ];
    let mut half = bent(with.main, &arm);
    half.pole(with.red, [[0.075, 0.0, -0.12], [0.05, 0.0, 0.045]], [0.018; 2], 5);
    let mut tongs = mesh();
    tongs.pair(&half).lump(with.brass, [0.0, 0.0, 0.17], [0.024; 3], 4);
    tongs
}

fn salvage(with: Finishes) -> Mesh {
    let open = [(0.0, 0.0), (0.12, 0.0), (0.155, 0.07), (0.125, 0.15), (0.155, 0.18), (0.0, 0.16)];
    let mut bag = mesh();
    bag.turned(with.leather, ORIGIN, 7, &open)
        .lump(with.main, [0.0, -0.01, 0.245], [0.08; 3], 4)
        .around(mesh().lump(with.main, [0.02, 0.08, 0.195], [0.065; 3], 4), Vec3::Z, 4);
    bag
}

fn ingot(with: Finishes) -> Mesh {
    let mut ingot = mesh();
    ingot.loft(with.main, 4, &[[0.0, 0.2, 0.1, 0.0], [0.08, 0.165, 0.065, 0.0]]).block(
        with.dark,
        [0.0, 0.0, 0.08],
        [0.1, 0.04, 0.003],
    );
    ingot
}

fn book(with: Finishes) -> Mesh {
    let device = [[0.0, -0.075], [0.055, 0.0], [0.0, 0.075], [-0.055, 0.0]];
    let mut book = mesh();
    book.block(with.linen, [0.0, 0.0, 0.01], [0.22, 0.05, 0.29])
        .block(with.main, [0.0, 0.031, 0.0], [0.24, 0.012, 0.31])
        .block(with.main, [0.0, -0.031, 0.0], [0.24, 0.012, 0.31])
        .block(with.dark, [0.11, 0.0, -0.002], [0.04, 0.08, 0.314])
        .put(&bevelled(with.brass, &device, 0.012), [-0.012, 0.039, 0.165]);
    book
}

fn letter(with: Finishes) -> Mesh {
    let fold = [([-0.135, 0.178], 0.005), ([0.0, 0.08], 0.005), ([0.135, 0.178], 0.005)];
    let seal = [(0.036, 0.0), (0.03, 0.012), (0.0, 0.012)];
    let mut letter = mesh();
    letter
        .block(with.linen, ORIGIN, [0.28, 0.016, 0.185])
        .put(&bent(with.wood, &fold), [0.0, 0.007, 0.0])
        .lying(mesh().turned(with.main, ORIGIN, 7, &seal), [0.0, 0.008, 0.08]);
    letter
}
