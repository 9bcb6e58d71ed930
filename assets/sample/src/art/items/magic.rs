//! Scrolls, and the components of spells.

use super::shapes::{Design, ORIGIN, Shape, bevelled, hoop, tipped};
use crate::{
    art::{dye::Dye, finishes::Finishes},
    mesh::{Mesh, mesh},
};

pub(super) const ALL: &[Design] = &[
    Design("scroll", Dye::Red, Shape::Flat, scroll),
    Design("scarab", Dye::Brown, Shape::Flat, scarab),
    Design("herb", Dye::Green, Shape::Flat, herb),
    Design("powder", Dye::Grey, Shape::Standing, powder),
    Design("talisman", Dye::Tan, Shape::Flat, talisman),
];

fn scroll(with: Finishes) -> Mesh {
    let mut roll = mesh();
    roll.turned(with.linen, ORIGIN, 7, &[(0.0, -0.17), (0.05, -0.17), (0.05, 0.17), (0.0, 0.17)])
        .pole(with.wood, [[0.0, 0.0, -0.21], [0.0, 0.0, 0.21]], [0.018; 2], 5)
        .pole(with.main, [[0.0, 0.0, -0.04], [0.0, 0.0, 0.04]], [0.056; 2], 7);
    tipped(&roll, 0.7, ORIGIN)
}

fn scarab(with: Finishes) -> Mesh {
    let (mut beetle, mut side) = (mesh(), mesh());
    side.lump(with.main, [0.032, 0.0, 0.0], [0.04, 0.035, 0.08], 5);
    for z in [-0.04, 0.0, 0.04] {
        side.pole(with.dark, [[0.05, 0.0, z], [0.11, 0.0, 2.0 * z]], [0.01, 0.005], 3);
    }
    beetle.pair(&side).lump(with.dark, [0.0, 0.0, 0.085], [0.04, 0.03, 0.035], 5);
    beetle
}

fn herb(with: Finishes) -> Mesh {
    let (leaf, mut sprig) = (
        bevelled(with.main, &[[0.0, 0.0], [0.035, 0.06], [0.0, 0.14], [-0.035, 0.06]], 0.015),
        mesh(),
    );
    sprig
        .pole(with.dark, [[0.0, 0.0, -0.1], [0.0, 0.0, 0.1]], [0.008; 2], 3)
        .put(&leaf, [0.0, 0.0, 0.08]);
    sprig.pair(&tipped(&leaf, 0.8, [0.0, 0.0, 0.04])).pair(&tipped(&leaf, 1.0, [0.0, 0.0, -0.03]));
    sprig
}

fn powder(with: Finishes) -> Mesh {
    let mut dish = mesh();
    dish.turned(with.wood, ORIGIN, 8, &[(0.0, 0.0), (0.07, 0.0), (0.12, 0.05), (0.0, 0.05)])
        .turned(with.main, ORIGIN, 8, &[(0.1, 0.05), (0.0, 0.14)]);
    dish
}

fn talisman(with: Finishes) -> Mesh {
    let mut charm =
        bevelled(with.main, &[[0.0, -0.14], [0.08, -0.03], [0.0, 0.07], [-0.08, -0.03]], 0.04);
    charm.put(&hoop(with.leather, 0.05, [0.012, 0.012]), [0.0, 0.0, 0.1]);
    charm
}
