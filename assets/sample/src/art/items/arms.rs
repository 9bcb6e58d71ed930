//! Weapons and shields.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::shapes::{Design, ORIGIN, Shape, bent, bevelled, hoop, jewel};
use crate::{
    art::{dye::Dye, finishes::Finishes},
    mesh::{Mesh, mesh},
};

const AT_THE_READY: Shape = Shape::Long { lean: 1.15 };

pub(super) const ALL: &[Design] = &[
    Design("dagger", Dye::Iron, AT_THE_READY, dagger),
    Design("sword", Dye::Steel, AT_THE_READY, sword),
    Design("axe", Dye::Iron, AT_THE_READY, axe),
    Design("spear", Dye::Bronze, Shape::Long { lean: 0.12 }, spear),
    Design("bow", Dye::Tan, Shape::Long { lean: 1.25 }, bow),
    Design("arrows", Dye::Red, AT_THE_READY, arrows),
    Design("wand", Dye::Purple, AT_THE_READY, wand),
    Design("round_shield", Dye::Red, Shape::Shield, round_shield),
    Design("kite_shield", Dye::Blue, Shape::Shield, kite_shield),
];

fn hilted(with: Finishes, length: f32, width: f32, guard: f32) -> Mesh {
    let (base, shoulder, tip) = (0.08, length - 1.4 * width, length);
    let half = width / 2.0;
    let edge = [[half, base], [half, shoulder], [0.0, tip], [-half, shoulder], [-half, base]];
    let mut weapon = bevelled(with.main, &edge, 0.03);
    weapon
        .block(with.brass, [0.0, 0.0, 0.055], [guard, 0.04, 0.032])
        .pole(with.leather, [[0.0, 0.0, -0.08], [0.0, 0.0, 0.06]], [0.02; 2], 5)
        .turned(with.brass, [0.0, 0.0, -0.125], 5, &[(0.0, 0.0), (0.036, 0.03), (0.0, 0.065)]);
    weapon
}

fn dagger(with: Finishes) -> Mesh {
    hilted(with, 0.38, 0.07, 0.13)
}

fn sword(with: Finishes) -> Mesh {
    hilted(with, 0.86, 0.085, 0.25)
}

fn haft(with: Finishes, from: f32, to: f32) -> Mesh {
    let mut haft = mesh();
    haft.turned(with.wood, ORIGIN, 5, &[(0.0, from), (0.022, from), (0.022, to), (0.0, to)]).pole(
        with.leather,
        [[0.0, 0.0, -0.08], [0.0, 0.0, 0.1]],
        [0.027; 2],
        5,
    );
    haft
}

fn axe(with: Finishes) -> Mesh {
    let bit = [[0.02, 0.47], [0.19, 0.36], [0.245, 0.51], [0.2, 0.66], [0.02, 0.57]];
    let mut axe = haft(with, -0.14, 0.62);
    axe.put(&bevelled(with.main, &bit, 0.04), ORIGIN).block(
        with.dark,
        [-0.005, 0.0, 0.465],
        [0.11, 0.055, 0.11],
    );
    axe
}

fn spear(with: Finishes) -> Mesh {
    let head = [[0.0, 0.9], [0.075, 1.02], [0.0, 1.32], [-0.075, 1.02]];
    let mut spear = haft(with, -0.72, 0.95);
    spear.put(&bevelled(with.main, &head, 0.05), ORIGIN).turned(
        with.red,
        ORIGIN,
        5,
        &[(0.0, 0.8), (0.055, 0.76), (0.026, 0.9)],
    );
    spear
}

fn bow(with: Finishes) -> Mesh {
    let limb = [
        ([0.0, 0.0], 0.026),
        ([-0.015, 0.2], 0.024),
        ([-0.09, 0.42], 0.019),
        ([-0.21, 0.6], 0.012),
    ];
    let mut half = bent(with.main, &limb);
    half.pole(with.linen, [[-0.21, 0.0, 0.6], [-0.21, 0.0, 0.0]], [0.006; 2], 3).pole(
        with.leather,
        [ORIGIN, [-0.005, 0.0, 0.08]],
        [0.033; 2],
        5,
    );
    let mut bow = mesh();
    bow.around(&half, Vec3::X, 2);
    bow
}

fn arrows(with: Finishes) -> Mesh {
    let head = [[0.035, 0.33], [0.0, 0.44], [-0.035, 0.33]];
    let flight =
        [[0.0, -0.27], [0.04, -0.31], [0.04, -0.2], [0.0, -0.14], [-0.04, -0.2], [-0.04, -0.31]];
    let mut arrow = bevelled(with.steel, &head, 0.02);
    arrow.put(&bevelled(with.main, &flight, 0.03), ORIGIN).pole(
        with.wood,
        [[0.0, 0.0, -0.3], [0.0, 0.0, 0.35]],
        [0.013; 2],
        4,
    );
    arrow
}

fn wand(with: Finishes) -> Mesh {
    let mut wand = jewel(with.glow, [0.0, 0.0, 0.33], 0.11);
    wand.turned(with.main, ORIGIN, 6, &[(0.0, -0.11), (0.022, -0.09), (0.015, 0.32)])
        .turned(with.brass, ORIGIN, 6, &[(0.015, 0.29), (0.04, 0.37)])
        .turned(with.brass, ORIGIN, 6, &[(0.018, 0.06), (0.03, 0.075), (0.018, 0.09)]);
    wand
}

fn round_shield(with: Finishes) -> Mesh {
    const SECTORS: u8 = 10;
    let rim = |step: u8| {
        let at = Vec2::from_angle(TAU * f32::from(step) / f32::from(SECTORS)) * 0.29;
        Vec3::new(at.x, 0.0, at.y)
    };
    let mut shield = hoop(with.steel, 0.31, [0.03, 0.035]);
    for sector in 0..SECTORS {
        let paint = if sector % 2 == 0 { with.main } else { with.linen };
        let (a, b) = (rim(sector), rim(sector + 1));
        shield.face(paint, &[b, a, Vec3::Y * 0.05]).face(with.wood, &[a, b, Vec3::ZERO]);
    }
    let boss = [(0.085, 0.0), (0.065, 0.045), (0.0, 0.07)];
    shield.lying(mesh().turned(with.steel, ORIGIN, 8, &boss), [0.0, 0.03, 0.0]);
    shield
}

fn kite_shield(with: Finishes) -> Mesh {
    let edge = [[0.0, -0.46], [0.2, -0.2], [0.26, 0.24], [0.0, 0.31], [-0.26, 0.24], [-0.2, -0.2]];
    let star = [
        [0.0, -0.22],
        [0.04, -0.03],
        [0.15, 0.03],
        [0.04, 0.08],
        [0.0, 0.2],
        [-0.04, 0.08],
        [-0.15, 0.03],
        [-0.04, -0.03],
    ];
    let rim: Vec<_> = edge.iter().chain(&edge[..1]).map(|&corner| (corner, 0.018)).collect();
    let mut shield = bevelled(with.main, &edge, 0.05);
    shield
        .put(&bent(with.steel, &rim), ORIGIN)
        .put(&bevelled(with.brass, &star, 0.04), [0.0, 0.026, 0.0]);
    shield
}
