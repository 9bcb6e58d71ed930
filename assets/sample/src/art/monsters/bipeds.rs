//! Monsters on two legs.

use std::f32::consts::PI;

use glam::{Affine3A, Vec3};

use super::{Doing, Monster};
use crate::{
    art::{
        builder::AssetBuilder,
        effects,
        rig::{Joint, Pose},
    },
    mesh::{Material, Mesh, Point, mesh},
};

const HIPS: usize = 0;
const CHEST: usize = 1;
const HEAD: usize = 2;
/// Of each pair the right comes first.
const ARMS: usize = 3;
const FOREARMS: usize = 5;
const THIGHS: usize = 7;
const SHINS: usize = 9;
const WINGS: usize = 11;

/// `trunk` is the hips, chest and head. `limbs` are the right arm, forearm, thigh and shin.
fn biped(trunk: [(Point, Mesh); 3], limbs: [(Point, Mesh); 4]) -> Vec<(Joint, Mesh)> {
    let trunk = [None, Some(HIPS), Some(CHEST)]
        .into_iter()
        .zip(trunk)
        .map(|(parent, (at, mesh))| ((parent, at), mesh));
    let parents = [[CHEST; 2], [ARMS, ARMS + 1], [HIPS; 2], [THIGHS, THIGHS + 1]];
    trunk
        .chain(parents.into_iter().zip(limbs).flat_map(|(parents, limb)| mirrored(parents, limb)))
        .collect()
}

fn mirrored(parents: [usize; 2], ([x, y, z], right): (Point, Mesh)) -> [(Joint, Mesh); 2] {
    let mut left = mesh();
    left.append(&right, Affine3A::from_scale(Vec3::new(-1.0, 1.0, 1.0)));
    [((Some(parents[0]), [x, y, z]), right), ((Some(parents[1]), [-x, y, z]), left)]
}

/// The legs and arms swing by `reach` radians, and it falls on its back from `drop` metres.
fn stride(pose: Pose, it: Doing, reach: f32, drop: f32) -> Pose {
    let side = |pose: Pose, (side, ahead): (usize, f32)| {
        pose.pitch(THIGHS + side, reach * it.swing(ahead) + 0.1)
            .pitch(SHINS + side, -0.2 - 1.6 * reach * it.swing(ahead + PI / 2.0).max(0.0))
            .turn(ARMS + side, [-reach * it.swing(ahead), -ahead.cos() * (0.15 + it.fallen), 0.0])
            .pitch(FOREARMS + side, 0.4 * (1.0 - it.fallen))
    };
    [(0, 0.0), (1, PI)]
        .into_iter()
        .fold(pose, side)
        .pitch(HIPS, 1.5 * it.fallen)
        .pitch(CHEST, 0.03 * it.breath.sin())
        .moved([0.0, 0.0, -drop * it.fallen])
}

fn bone(colour: Material, length: f32, radii: [f32; 2]) -> Mesh {
    let mut bone = mesh();
    bone.pole(colour, [[0.0; 3], [0.0, 0.0, -length]], radii, 5).lump(
        colour,
        [0.0; 3],
        [1.6 * radii[0]; 3],
        4,
    );
    bone
}

/// It limps, and carries a bow.
pub(super) fn skeleton(builder: &mut AssetBuilder<'_>) -> Monster {
    let [ivory, hollow, wood] = [0xE0D8BC, 0x201A18, 0x6A4428].map(|colour| builder.flat(colour));
    let (mut hips, mut chest, mut skull) = (mesh(), mesh(), mesh());
    hips.loft(ivory, 6, &[[-0.08, 0.08, 0.05, 0.0], [0.06, 0.17, 0.09, 0.0]]);
    chest.pole(ivory, [[0.0, -0.05, -0.05], [0.0, -0.03, 0.56]], [0.03; 2], 4).block(
        ivory,
        [0.0, -0.02, 0.43],
        [0.42, 0.05, 0.035],
    );
    for (z, width) in [(0.16, 0.13), (0.23, 0.16), (0.3, 0.175), (0.37, 0.16)] {
        chest.loft(ivory, 7, &[[z, width, 0.11, 0.02], [z + 0.03, width, 0.11, 0.02]]);
    }
    skull
        .lump(ivory, [0.0, 0.01, 0.15], [0.115, 0.13, 0.125], 7)
        .block(ivory, [0.0, 0.06, -0.01], [0.12, 0.1, 0.07])
        .pair(mesh().block(hollow, [0.048, 0.11, 0.11], [0.06, 0.04, 0.06]).block(
            builder.glowing(0x70E0FF),
            [0.048, 0.13, 0.13],
            [0.025, 0.01, 0.025],
        ));
    let mut shin = bone(ivory, 0.44, [0.028, 0.02]);
    shin.block(ivory, [0.0, 0.06, -0.46], [0.08, 0.22, 0.04]);
    let mut forearm = bone(ivory, 0.28, [0.022, 0.018]);
    forearm.lump(ivory, [0.0, 0.0, -0.31], [0.03, 0.045, 0.06], 4);
    let mut parts = biped(
        [([0.0, 0.0, 0.94], hips), ([0.0, 0.0, 0.08], chest), ([0.0, 0.0, 0.55], skull)],
        [
            ([0.22, 0.0, 0.44], bone(ivory, 0.3, [0.026, 0.02])),
            ([0.0, 0.0, -0.3], forearm),
            ([0.11, 0.0, -0.04], bone(ivory, 0.44, [0.034, 0.024])),
            ([0.0, 0.0, -0.44], shin),
        ],
    );
    for end in [-0.6, 0.6] {
        let (grip, bend, tip) = ([0.0, 0.0, -0.32], [0.0, 0.6 * end, -0.27], [0.0, end, -0.1]);
        parts[FOREARMS + 1]
            .1
            .pole(wood, [grip, bend], [0.025, 0.02], 4)
            .pole(wood, [bend, tip], [0.02, 0.01], 4)
            .pole(ivory, [tip, [0.0, 0.0, -0.1]], [0.005; 2], 3);
    }
    let pose = |pose: Pose, it: Doing| {
        let (aiming, clawing) = (it.ranged * (it.wound + it.struck), 1.0 - it.ranged);
        stride(pose, it, 0.55, 0.82)
            .turn(
                CHEST,
                [
                    -0.15 * it.running - 0.4 * clawing * it.struck,
                    0.12 * it.swing(0.0),
                    -0.7 * aiming,
                ],
            )
            .turn(HEAD, [0.0, 0.2 + 0.1 * it.breath.sin(), 0.7 * aiming])
            .turn(ARMS + 1, [1.2 * aiming, 0.0, 0.7 * aiming])
            .turn(ARMS, [clawing * ((2.6 - it.low) * it.wound + it.struck), -1.3 * aiming, 0.0])
            .pitch(FOREARMS, it.ranged * (2.0 * it.wound + 0.6 * it.struck))
            .moved([0.0, 0.3 * clawing * it.struck, 0.0])
    };
    Monster {
        parts,
        radius: 0.42,
        height: 1.85,
        speed: 3.2,
        stride_seconds: 0.9,
        attack_seconds: 1.1,
        blood: 0xE0D8BC,
        voice: 330.0,
        aura: None,
        pose,
    }
}

/// It rocks from foot to foot, and brings both fists down.
pub(super) fn golem(builder: &mut AssetBuilder<'_>) -> Monster {
    let ([stone, dark, moss], rune) = (
        [0x98948A, 0x6C6A66, 0x5C7C44].map(|colour| builder.flat(colour)),
        builder.glowing(0xFFB040),
    );
    let rock = |colour, centre: Point, radii: Point| {
        let mut rock = mesh();
        rock.lump(colour, centre, radii, 6);
        rock
    };
    let (mut chest, mut head) = (
        rock(stone, [0.0, 0.0, 0.45], [0.68, 0.46, 0.58]),
        rock(dark, [0.0, 0.1, 0.1], [0.23, 0.25, 0.24]),
    );
    chest.lump(moss, [0.15, -0.1, 0.85], [0.4, 0.3, 0.18], 5).lump(
        rune,
        [0.0, 0.4, 0.5],
        [0.11, 0.08, 0.15],
        4,
    );
    head.pair(mesh().block(rune, [0.09, 0.31, 0.1], [0.08, 0.06, 0.04]));
    let parts = biped(
        [
            ([0.0, 0.0, 1.0], rock(dark, [0.0; 3], [0.4, 0.3, 0.26])),
            ([0.0, 0.0, 0.12], chest),
            ([0.0, 0.15, 0.95], head),
        ],
        [
            ([0.72, 0.0, 0.72], rock(dark, [0.0, 0.0, -0.2], [0.26, 0.26, 0.42])),
            ([0.0, 0.0, -0.55], rock(stone, [0.0, 0.0, -0.38], [0.3, 0.3, 0.48])),
            ([0.28, 0.0, -0.1], rock(stone, [0.0, 0.0, -0.2], [0.22, 0.24, 0.3])),
            ([0.0, 0.0, -0.42], rock(dark, [0.0, 0.04, -0.24], [0.26, 0.32, 0.3])),
        ],
    );
    let pose = |pose: Pose, it: Doing| {
        let (fists, twist) = (
            (2.9 - 1.6 * it.low) * it.wound + 1.3 * it.struck,
            0.9 * it.low * (it.struck - it.wound),
        );
        stride(pose, it, 0.4, 0.6)
            .turn(CHEST, [0.3 * it.wound - 0.8 * it.struck - 0.1, 0.16 * it.swing(PI / 2.0), twist])
            .pitch(ARMS, fists)
            .pitch(ARMS + 1, fists)
    };
    Monster {
        parts,
        radius: 0.75,
        height: 2.4,
        speed: 2.4,
        stride_seconds: 1.4,
        attack_seconds: 1.7,
        blood: 0xFFB040,
        voice: 70.0,
        aura: None,
        pose,
    }
}

/// It flies, with its legs tucked up.
pub(super) fn imp(builder: &mut AssetBuilder<'_>) -> Monster {
    let [skin, wing, horn] = [0xC84830, 0x702838, 0xE8D8B0].map(|colour| builder.flat(colour));
    let (mut hips, mut chest, mut head, mut membrane) = (mesh(), mesh(), mesh(), mesh());
    hips.lump(skin, [0.0; 3], [0.15, 0.14, 0.14], 6)
        .pole(skin, [[0.0, -0.1, 0.0], [0.0, -0.42, -0.25]], [0.035, 0.015], 4)
        .pole(wing, [[0.0, -0.42, -0.25], [0.0, -0.6, -0.2]], [0.06, 0.0], 3);
    chest.lump(skin, [0.0, 0.0, 0.14], [0.17, 0.13, 0.18], 6);
    head.lump(skin, [0.0, 0.03, 0.13], [0.17, 0.16, 0.16], 6).pair(
        mesh()
            .pole(horn, [[0.08, 0.04, 0.23], [0.15, 0.0, 0.44]], [0.04, 0.0], 4)
            .pole(skin, [[0.13, 0.0, 0.13], [0.33, -0.04, 0.2]], [0.05, 0.0], 3)
            .block(builder.glowing(0xFFF060), [0.065, 0.165, 0.13], [0.06, 0.03, 0.035]),
    );
    membrane.sheet(wing, &[[0.0; 3], [0.3, -0.05, -0.25], [0.75, -0.1, 0.05], [0.35, -0.05, 0.35]]);
    let limb = |at: Point, length| (at, bone(skin, length, [0.04, 0.025]));
    let mut parts = biped(
        [([0.0, 0.0, 0.85], hips), ([0.0, 0.0, 0.06], chest), ([0.0, 0.02, 0.28], head)],
        [
            limb([0.18, 0.0, 0.22], 0.2),
            limb([0.0, 0.0, -0.2], 0.24),
            limb([0.09, 0.0, -0.06], 0.22),
            limb([0.0, 0.0, -0.22], 0.24),
        ],
    );
    parts.extend(mirrored([CHEST; 2], ([0.06, -0.1, 0.2], membrane)));
    let pose = |pose: Pose, it: Doing| {
        let (flap, alive) = ((4.0 * it.breath).sin(), 1.0 - it.fallen);
        let side = |pose: Pose, (side, sign): (usize, f32)| {
            pose.pitch(THIGHS + side, 0.9 * alive)
                .pitch(SHINS + side, -1.3 * alive)
                .pitch(ARMS + side, 2.7 * it.wound + 1.6 * it.struck)
                .turn(WINGS + side, [0.0, 0.0, sign * alive * (0.6 * flap - 0.5)])
        };
        [(0, 1.0), (1, -1.0)]
            .into_iter()
            .fold(stride(pose, it, 0.1, 0.7), side)
            .pitch(HIPS, 0.3 * it.wound - 0.5 * it.running - 0.5 * it.struck)
            .moved([0.0, 0.4 * it.struck, 0.04 * flap + 0.25 * it.wound])
    };
    let aura = Some(effects::motes(builder, 0xFF7A1E, 0.25));
    Monster {
        parts,
        radius: 0.38,
        height: 1.55,
        speed: 4.6,
        stride_seconds: 0.9,
        attack_seconds: 0.9,
        blood: 0xFF7A1E,
        voice: 520.0,
        aura,
        pose,
    }
}
