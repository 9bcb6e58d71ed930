//! Monsters on four legs, and on eight.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3};

use super::{Doing, Monster};
use crate::{
    art::{
        builder::AssetBuilder,
        rig::{Joint, Pose},
    },
    mesh::{Material, Mesh, Point, mesh},
};

const BODY: usize = 0;
const HEAD: usize = 1;
const TAIL: usize = 2;
const FIRST_LEG: usize = 3;

/// `hips` are the right-hand ones, from the front.
fn four_legged(trunk: [(Point, Mesh); 3], hips: [Point; 2], leg: &Mesh) -> Vec<(Joint, Mesh)> {
    let trunk = [None, Some(BODY), Some(BODY)]
        .into_iter()
        .zip(trunk)
        .map(|(parent, (at, mesh))| ((parent, at), mesh));
    let legs = hips.into_iter().flat_map(|[x, y, z]| [[x, y, z], [-x, y, z]]);
    trunk.chain(legs.map(|hip| ((Some(BODY), hip), leg.clone()))).collect()
}

/// It rears, springs and bites. `beats` say how far ahead each leg is, and `drop` how far it has to fall.
fn prowl(pose: Pose, it: Doing, beats: [f32; 4], drop: f32) -> Pose {
    let rearing = (0.5 - 0.4 * it.low) * it.wound - 0.15 * it.struck;
    let legs = beats.into_iter().enumerate().fold(pose, |pose, (leg, ahead)| {
        let reach =
            if leg < 2 { 0.9 * it.struck + 0.5 * it.wound } else { -0.7 * it.struck - rearing };
        pose.pitch(FIRST_LEG + leg, 0.8 * it.swing(ahead) + reach)
    });
    legs.turn(BODY, [rearing + 0.1 * it.swing(1.0), 1.5 * it.fallen, 0.0])
        .turn(
            HEAD,
            [
                0.06 * it.breath.sin() + 0.3 * it.wound - 0.25 * it.struck,
                0.0,
                0.4 * it.low * (it.wound - it.struck),
            ],
        )
        .turn(TAIL, [0.0, 0.0, 0.35 * it.breath.sin()])
        .moved([
            0.0,
            0.6 * it.struck - 0.2 * it.wound,
            0.2 * drop * it.swing(0.0).abs() + 0.25 * rearing.max(0.0) - drop * it.fallen,
        ])
}

fn leg(colour: Material, length: f32, thickness: f32) -> Mesh {
    let (knee, mut leg) = ([0.0, -0.12 * length, -0.5 * length], mesh());
    leg.pole(colour, [[0.0, 0.0, 0.05], knee], [thickness, 0.5 * thickness], 5)
        .pole(colour, [knee, [0.0, 0.0, -length]], [0.5 * thickness, 0.4 * thickness], 5)
        .block(colour, [0.0, 0.03, -length], [thickness, 1.7 * thickness, 0.04]);
    leg
}

pub(super) fn rat(builder: &mut AssetBuilder<'_>) -> Monster {
    let [fur, skin, tooth] = [0x6E6058, 0xD89C90, 0xF4F0D8].map(|colour| builder.flat(colour));
    let (mut body, mut head, mut side, mut tail) = (mesh(), mesh(), mesh(), mesh());
    let barrel = [
        [-0.42, 0.08, 0.08, 0.03],
        [-0.22, 0.23, 0.23, -0.03],
        [0.1, 0.19, 0.18, 0.0],
        [0.32, 0.11, 0.11, 0.02],
    ];
    body.lying(mesh().loft(fur, 7, &barrel), [0.0; 3]);
    side.lump(skin, [0.11, 0.02, 0.14], [0.07, 0.02, 0.08], 5)
        .block(builder.glowing(0xFF4030), [0.075, 0.17, 0.035], [0.03, 0.04, 0.035])
        .block(tooth, [0.014, 0.31, -0.11], [0.022, 0.012, 0.07]);
    head.lying(
        mesh().loft(
            fur,
            6,
            &[[-0.05, 0.1, 0.1, 0.0], [0.08, 0.13, 0.12, 0.0], [0.34, 0.03, 0.03, 0.03]],
        ),
        [0.0; 3],
    )
    .lump(skin, [0.0, 0.35, -0.025], [0.03; 3], 4)
    .pair(&side);
    tail.pole(skin, [[0.0; 3], [0.0, -0.35, -0.12]], [0.04, 0.025], 4).pole(
        skin,
        [[0.0, -0.35, -0.12], [0.1, -0.8, 0.0]],
        [0.025, 0.005],
        4,
    );
    let trunk = [([0.0, 0.0, 0.33], body), ([0.0, 0.3, 0.02], head), ([0.0, -0.4, -0.03], tail)];
    Monster {
        parts: four_legged(
            trunk,
            [[0.12, 0.18, -0.1], [0.17, -0.22, -0.1]],
            &leg(skin, 0.23, 0.06),
        ),
        radius: 0.35,
        height: 0.6,
        speed: 3.2,
        stride_seconds: 0.3,
        attack_seconds: 0.9,
        blood: 0xE03020,
        voice: 900.0,
        aura: None,
        pose: |pose, it| prowl(pose, it, [0.0, PI, PI, 0.0], 0.12),
    }
}

pub(super) fn wolf(builder: &mut AssetBuilder<'_>) -> Monster {
    let [coat, dark, pale] = [0x84888E, 0x484C56, 0xDCDAD0].map(|colour| builder.flat(colour));
    let (mut body, mut head, mut side, mut tail) = (mesh(), mesh(), mesh(), mesh());
    let barrel = [
        [-0.6, 0.12, 0.13, 0.0],
        [-0.4, 0.18, 0.18, 0.0],
        [-0.1, 0.16, 0.16, -0.02],
        [0.3, 0.22, 0.27, 0.02],
        [0.5, 0.15, 0.18, -0.03],
    ];
    body.lying(mesh().loft(coat, 6, &barrel), [0.0; 3]).lump(
        dark,
        [0.0, 0.32, 0.12],
        [0.25, 0.33, 0.24],
        6,
    );
    side.pole(dark, [[0.08, 0.12, 0.12], [0.12, 0.09, 0.32]], [0.06, 0.0], 3)
        .block(builder.glowing(0xFFD040), [0.08, 0.27, 0.06], [0.04, 0.04, 0.025])
        .pole(pale, [[0.035, 0.46, -0.03], [0.035, 0.47, -0.11]], [0.014, 0.0], 3);
    let skull = [
        [-0.05, 0.12, 0.13, 0.0],
        [0.18, 0.15, 0.14, -0.02],
        [0.3, 0.075, 0.06, 0.0],
        [0.5, 0.05, 0.04, 0.01],
    ];
    head.lying(mesh().loft(coat, 6, &skull), [0.0; 3])
        .pole(pale, [[0.0, 0.15, -0.07], [0.0, 0.45, -0.15]], [0.075, 0.025], 4)
        .lump(dark, [0.0, 0.5, 0.01], [0.035; 3], 4)
        .pair(&side);
    tail.pole(coat, [[0.0; 3], [0.0, -0.3, -0.14]], [0.04, 0.09], 5).pole(
        dark,
        [[0.0, -0.3, -0.14], [0.0, -0.58, -0.3]],
        [0.09, 0.0],
        5,
    );
    let trunk = [([0.0, 0.0, 0.76], body), ([0.0, 0.52, 0.08], head), ([0.0, -0.56, 0.06], tail)];
    Monster {
        parts: four_legged(
            trunk,
            [[0.14, 0.32, -0.12], [0.13, -0.42, -0.12]],
            &leg(coat, 0.64, 0.1),
        ),
        radius: 0.5,
        height: 1.1,
        speed: 5.5,
        stride_seconds: 0.5,
        attack_seconds: 1.0,
        blood: 0xE03020,
        voice: 230.0,
        aura: None,
        pose: |pose, it| prowl(pose, it, [0.0, 0.5, PI, PI + 0.5], 0.55),
    }
}

pub(super) fn spider(builder: &mut AssetBuilder<'_>) -> Monster {
    let [shell, band] = [0x3A3040, 0xC8502C].map(|colour| builder.flat(colour));
    let (mut body, mut head, mut side, mut belly, mut leg) =
        (mesh(), mesh(), mesh(), mesh(), mesh());
    body.lump(shell, [0.0; 3], [0.24, 0.3, 0.17], 6);
    let eye = builder.glowing(0x90FF50);
    side.lump(eye, [0.05, 0.2, 0.05], [0.035; 3], 4)
        .lump(eye, [0.11, 0.14, 0.08], [0.025; 3], 4)
        .pole(band, [[0.07, 0.17, -0.03], [0.03, 0.3, -0.24]], [0.045, 0.0], 4);
    head.lump(shell, [0.0, 0.07, 0.0], [0.16, 0.15, 0.13], 5).pair(&side);
    belly.lump(shell, [0.0, -0.35, 0.12], [0.36, 0.44, 0.32], 7).lump(
        band,
        [0.0, -0.35, 0.33],
        [0.12, 0.3, 0.13],
        4,
    );
    leg.pole(shell, [[0.0; 3], [0.45, 0.0, 0.36]], [0.05, 0.04], 4)
        .lump(band, [0.45, 0.0, 0.36], [0.055; 3], 4)
        .pole(shell, [[0.45, 0.0, 0.36], [0.95, 0.0, -0.45]], [0.04, 0.01], 4);
    let mut parts = vec![
        ((None, [0.0, 0.0, 0.45]), body),
        ((Some(BODY), [0.0, 0.26, 0.0]), head),
        ((Some(BODY), [0.0, -0.2, 0.0]), belly),
    ];
    for (pair, side) in (0..4_u8).flat_map(|pair| [(f32::from(pair), 1.0), (f32::from(pair), -1.0)])
    {
        let (mut placed, mirror) = (mesh(), Affine3A::from_scale(Vec3::new(side, 1.0, 1.0)));
        placed.append(&leg, mirror * Affine3A::from_rotation_z(0.9 - 0.55 * pair));
        parts.push(((Some(BODY), [0.15 * side, 0.15 - 0.1 * pair, 0.0]), placed));
    }
    let pose = |pose: Pose, it: Doing| {
        let step = |pose: Pose, leg: usize| {
            let (side, ahead) =
                (if leg.is_multiple_of(2) { 1.0 } else { -1.0 }, PI * (leg / 2 + leg % 2) as f32);
            let lift = 0.3 * it.swing(ahead + PI / 2.0).max(0.0)
                + if leg < 2 { 0.9 * it.wound } else { 0.0 };
            pose.turn(
                FIRST_LEG + leg,
                [0.0, side * (0.7 * it.fallen - lift), 0.3 * side * it.swing(ahead)],
            )
        };
        (0..8)
            .fold(pose, step)
            .turn(BODY, [0.5 * it.wound - 0.25 * it.struck, PI * it.fallen, 0.0])
            .pitch(TAIL, 0.06 * it.breath.sin() - 1.1 * it.ranged * it.struck)
            .moved([
                0.0,
                0.5 * it.struck * (1.0 - it.ranged),
                0.2 * it.wound - 0.1 * it.fallen + 0.02 * it.breath.sin(),
            ])
    };
    Monster {
        parts,
        radius: 0.55,
        height: 0.9,
        speed: 4.2,
        stride_seconds: 0.35,
        attack_seconds: 1.0,
        blood: 0x70F040,
        voice: 620.0,
        aura: None,
        pose,
    }
}
