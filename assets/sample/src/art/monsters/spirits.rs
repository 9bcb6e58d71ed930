//! Monsters with no limbs.

use std::f32::consts::TAU;

use super::{Doing, Monster};
use crate::{
    art::{builder::AssetBuilder, effects, rig::Pose},
    mesh::mesh,
};

/// Three heaps, one on another, that slop about.
pub(super) fn slime(builder: &mut AssetBuilder<'_>) -> Monster {
    let [deep, jelly, white, pupil] =
        [0x3C9848, 0x62C85C, 0xF4F0E8, 0x201A18].map(|colour| builder.flat(colour));
    let heap = |colour, radius: f32, height: f32| {
        let profile = [(0.0, -0.3), (0.85, -0.3), (1.0, 0.1), (0.8, 0.6), (0.45, 0.9), (0.0, 1.0)];
        let mut heap = mesh();
        heap.turned(colour, [0.0; 3], 9, &profile.map(|(x, z)| (x * radius, z * height)));
        heap
    };
    let mut top = heap(jelly, 0.36, 0.42);
    top.pair(mesh().lump(white, [0.13, 0.27, 0.16], [0.09; 3], 5).lump(
        pupil,
        [0.13, 0.345, 0.16],
        [0.04; 3],
        4,
    ));
    let parts = vec![
        ((None, [0.0, 0.0, 0.08]), heap(deep, 0.62, 0.3)),
        ((Some(0), [0.0, 0.0, 0.16]), heap(jelly, 0.5, 0.4)),
        ((Some(1), [0.0, 0.0, 0.24]), top),
    ];
    let pose = |pose: Pose, it: Doing| {
        let slop = |lag: f32| {
            [
                0.5 * it.wound - 0.6 * it.struck + 0.3 * it.swing(lag),
                0.1 * (it.breath + lag).sin() + 0.6 * it.fallen,
                0.0,
            ]
        };
        let hop = 0.4 * it.swing(0.0).max(0.0) + 0.3 * it.struck * (1.0 - it.low);
        pose.turn(1, slop(-1.0)).turn(2, slop(-2.0)).moved([
            0.0,
            0.6 * it.struck,
            hop - 0.24 * it.fallen,
        ])
    };
    Monster {
        parts,
        radius: 0.5,
        height: 0.9,
        speed: 2.2,
        stride_seconds: 0.8,
        attack_seconds: 1.3,
        blood: 0x70F040,
        voice: 110.0,
        aura: None,
        pose,
    }
}

/// A light that floats in two rings of shards.
pub(super) fn wisp(builder: &mut AssetBuilder<'_>) -> Monster {
    let (light, glass) = (builder.glowing(0xE8F8FF), builder.glowing(0x68A8F0));
    let (mut core, mut shard) = (mesh(), mesh());
    core.lump(light, [0.0; 3], [0.17, 0.17, 0.2], 6);
    shard.turned(glass, [0.42, 0.0, 0.0], 4, &[(0.0, -0.22), (0.06, 0.0), (0.0, 0.22)]);
    let ring = |count| {
        let mut ring = mesh();
        ring.around(&shard, glam::Vec3::Z, count);
        ((Some(0), [0.0; 3]), ring)
    };
    let pose = |pose: Pose, it: Doing| {
        let (spin, tilt) = (it.breath + TAU * it.wound, (0.6 + it.wound) * (1.0 - it.fallen));
        pose.pitch(0, -0.5 * it.running - 1.2 * it.struck)
            .pitch(1, tilt)
            .turn(1, [0.0, 0.0, spin])
            .pitch(2, -tilt)
            .turn(2, [0.0, 0.0, -spin])
            .moved([
                0.0,
                0.5 * it.struck,
                0.1 * it.breath.sin() + 0.35 * it.wound - 1.05 * it.fallen,
            ])
    };
    let (parts, aura) = (
        vec![((None, [0.0, 0.0, 1.2]), core), ring(3), ring(4)],
        Some(effects::motes(builder, 0x80C0FF, 0.4)),
    );
    Monster {
        parts,
        radius: 0.4,
        height: 1.6,
        speed: 4.0,
        stride_seconds: 0.8,
        attack_seconds: 1.1,
        blood: 0x80C0FF,
        voice: 1000.0,
        aura,
        pose,
    }
}
