//! Animals: a body, a head that dips to feed, and legs that swing.

use std::f32::consts::{PI, TAU};

use glam::Vec3;
use types::DataId;

use crate::{
    art::{
        Named,
        builder::AssetBuilder,
        model::Model,
        paint::ramp,
        rig::{Joint, Motions, Pose, animate, command::*},
    },
    mesh::{Mesh, Point, mesh},
};

const BODY: usize = 0;
const HEAD: usize = 1;
const FIRST_LEG: usize = 2;
const EYE: u32 = 0x201A18;

struct Animal {
    /// Around its own middle, which is `height` above the ground.
    body: Mesh,
    height: f32,
    head: Mesh,
    neck: Point,
    /// How far the head dips to feed, in radians.
    graze: f32,
    leg: Mesh,
    /// The right-hand hips; the left mirror them.
    hips: Vec<Point>,
    speed: f32,
    stride_seconds: f32,
    /// How high it leaves the ground. One that hops moves its left and right legs together.
    hop: f32,
}

pub(in crate::art) fn all(builder: &mut AssetBuilder<'_>) -> Named<DataId> {
    let animals = [
        ("deer", deer(builder)),
        ("sheep", sheep(builder)),
        ("rabbit", rabbit(builder)),
        ("chicken", chicken(builder)),
    ];
    animals.into_iter().map(|(name, animal)| (name, animal.store(builder))).collect()
}

impl Animal {
    fn joints(&self) -> Vec<Joint> {
        let hips = self.hips.iter().flat_map(|&[x, y, z]| [[x, y, z], [-x, y, z]]);
        let trunk = [(None, [0.0, 0.0, self.height]), (Some(BODY), self.neck)];
        trunk.into_iter().chain(hips.map(|hip| (Some(BODY), hip))).collect()
    }

    fn feeding(&self, joints: &[Joint], phase: f32) -> Pose {
        let down = ramp(0.3, 0.42, phase) * ramp(0.95, 0.83, phase);
        let (nibble, glance) = ((TAU * 14.0 * phase).sin(), (TAU * 2.0 * phase).sin());
        let turn = [down * (0.05 * nibble - self.graze), 0.0, 0.35 * glance * (1.0 - down)];
        Pose::rest(joints).turn(HEAD, turn)
    }

    fn walking(&self, joints: &[Joint], phase: f32) -> Pose {
        let swing = |pose: Pose, leg: usize| {
            let beat = if self.hop > 0.0 { leg / 2 } else { leg / 2 + leg % 2 };
            pose.pitch(FIRST_LEG + leg, 0.5 * (TAU * phase + PI * beat as f32).sin())
        };
        (0..2 * self.hips.len())
            .fold(Pose::rest(joints), swing)
            .pitch(HEAD, 0.06 * (2.0 * TAU * phase).sin())
            .moved([0.0, 0.0, self.hop * (PI * phase).sin()])
    }

    fn store(&self, builder: &mut AssetBuilder<'_>) -> DataId {
        let joints = &self.joints();
        let radius = (0.5 * self.height).max(0.2);
        let mut model = Model::default().walking(radius, &[radius]);
        let parts = [&self.body, &self.head, &self.leg]
            .map(|mesh| (mesh.rounded().store(builder.records), mesh));
        for (index, frame) in Pose::rest(joints).frames(joints).into_iter().enumerate() {
            let (id, mesh) = parts[index.min(FIRST_LEG)];
            model = model.part(id, mesh, frame);
        }
        let feed = animate(builder, joints, 7.0, &[], &|phase| self.feeding(joints, phase));
        let walk = animate(builder, joints, self.stride_seconds, &[], &|phase| {
            self.walking(joints, phase)
        });
        let run = dat::AnimRef { framerate: 2.0 * walk.framerate, ..walk };
        model.setup.default_motion_table = Motions::resting_in(READY, feed)
            .gait(WALK, walk, self.speed)
            .gait(RUN, run, 3.0 * self.speed)
            .turning(walk, 2.0)
            .store(builder);
        model.store(builder)
    }
}

fn leg(builder: &mut AssetBuilder<'_>, colour: u32, length: f32, radii: [f32; 2]) -> Mesh {
    let mut leg = mesh();
    leg.pole(builder.flat(colour), [[0.0, 0.0, 0.03], [0.0, 0.0, -length]], radii, 4);
    leg
}

fn deer(builder: &mut AssetBuilder<'_>) -> Animal {
    let [coat, pale, eye] = [0xB07A46, 0xEEE2CA, EYE].map(|colour| builder.flat(colour));
    let barrel = [
        [-0.6, 0.12, 0.14, -0.04],
        [-0.35, 0.2, 0.22, 0.0],
        [0.3, 0.2, 0.25, 0.02],
        [0.55, 0.12, 0.16, -0.03],
    ];
    let (mut body, mut head, mut side) = (mesh(), mesh(), mesh());
    body.lying(mesh().loft(coat, 6, &barrel), [0.0; 3]).lump(
        pale,
        [0.0, -0.62, 0.12],
        [0.06, 0.07, 0.11],
        4,
    );
    side.pole(coat, [[0.05, 0.2, 0.5], [0.21, 0.16, 0.6]], [0.045, 0.0], 3)
        .pole(pale, [[0.04, 0.24, 0.52], [0.2, 0.12, 0.95]], [0.022, 0.0], 3)
        .pole(pale, [[0.1, 0.2, 0.68], [0.1, 0.36, 0.86]], [0.016, 0.0], 3)
        .block(eye, [0.066, 0.33, 0.47], [0.02, 0.03, 0.025]);
    let skull = [[-0.06, 0.06, 0.06, 0.0], [0.06, 0.09, 0.09, 0.0], [0.3, 0.035, 0.04, 0.04]];
    head.pole(coat, [[0.0, -0.05, -0.08], [0.0, 0.24, 0.46]], [0.14, 0.075], 5)
        .lying(mesh().loft(coat, 6, &skull), [0.0, 0.22, 0.46])
        .pair(&side);
    let (leg, hips) = (
        leg(builder, 0x96663C, 0.8, [0.085, 0.028]),
        vec![[0.12, 0.36, -0.12], [0.12, -0.4, -0.12]],
    );
    let neck = [0.0, 0.45, 0.05];
    Animal {
        body,
        height: 0.92,
        head,
        neck,
        graze: 1.75,
        leg,
        hips,
        speed: 1.5,
        stride_seconds: 1.0,
        hop: 0.0,
    }
}

fn sheep(builder: &mut AssetBuilder<'_>) -> Animal {
    let [wool, face] = [0xF0EADC, 0x463C38].map(|colour| builder.flat(colour));
    let (mut body, mut head) = (mesh(), mesh());
    body.lying(mesh().lump(wool, [0.0; 3], [0.36, 0.34, 0.6], 7), [0.0; 3]);
    let skull = [[0.0, 0.09, 0.1, 0.0], [0.14, 0.105, 0.11, 0.0], [0.32, 0.05, 0.055, 0.05]];
    head.lying(mesh().loft(face, 6, &skull), [0.0, 0.06, 0.08])
        .lump(wool, [0.0, 0.1, 0.16], [0.12, 0.13, 0.09], 5)
        .pair(mesh().pole(face, [[0.07, 0.14, 0.13], [0.24, 0.12, 0.08]], [0.045, 0.0], 3));
    let (leg, hips) = (
        leg(builder, 0x463C38, 0.42, [0.055, 0.035]),
        vec![[0.16, 0.26, -0.2], [0.16, -0.26, -0.2]],
    );
    let neck = [0.0, 0.42, 0.04];
    Animal {
        body,
        height: 0.62,
        head,
        neck,
        graze: 1.2,
        leg,
        hips,
        speed: 0.9,
        stride_seconds: 0.8,
        hop: 0.0,
    }
}

fn rabbit(builder: &mut AssetBuilder<'_>) -> Animal {
    let [fur, pale, eye] = [0xA89078, 0xF4F0E8, EYE].map(|colour| builder.flat(colour));
    let (mut body, mut head, mut side) = (mesh(), mesh(), mesh());
    body.lump(fur, [0.0; 3], [0.12, 0.19, 0.13], 6).lump(pale, [0.0, -0.19, 0.02], [0.05; 3], 4);
    side.put(
        mesh().loft(
            fur,
            4,
            &[[0.0, 0.015, 0.012, 0.0], [0.1, 0.032, 0.014, -0.02], [0.19, 0.008, 0.006, -0.04]],
        ),
        [0.035, 0.02, 0.08],
    )
    .block(eye, [0.055, 0.09, 0.05], [0.015, 0.02, 0.02]);
    head.lump(fur, [0.0, 0.05, 0.04], [0.07, 0.095, 0.07], 5).pair(&side);
    let (leg, hips) = (
        leg(builder, 0xA89078, 0.11, [0.04, 0.025]),
        vec![[0.06, 0.1, -0.06], [0.08, -0.08, -0.06]],
    );
    let neck = [0.0, 0.13, 0.06];
    Animal {
        body,
        height: 0.17,
        head,
        neck,
        graze: 0.7,
        leg,
        hips,
        speed: 1.4,
        stride_seconds: 0.45,
        hop: 0.14,
    }
}

fn chicken(builder: &mut AssetBuilder<'_>) -> Animal {
    let [down, comb, beak] = [0xF4EEE0, 0xD83C30, 0xE8A830].map(|colour| builder.flat(colour));
    let (mut body, mut head) = (mesh(), mesh());
    body.lump(down, [0.0; 3], [0.13, 0.18, 0.13], 6).pole(
        down,
        [[0.0, -0.08, 0.0], [0.0, -0.27, 0.2]],
        [0.1, 0.0],
        4,
    );
    let crown = Vec3::new(0.0, 0.06, 0.16);
    head.pole(down, [[0.0, -0.02, -0.03], crown.into()], [0.075, 0.04], 5)
        .lump(down, crown.into(), [0.05, 0.055, 0.05], 4)
        .lump(comb, [0.0, 0.06, 0.22], [0.012, 0.045, 0.035], 4)
        .pole(beak, [[0.0, 0.1, 0.16], [0.0, 0.16, 0.15]], [0.02, 0.0], 3);
    let (leg, hips) = (leg(builder, 0xE8A830, 0.18, [0.018, 0.012]), vec![[0.05, 0.0, -0.1]]);
    let neck = [0.0, 0.11, 0.04];
    Animal {
        body,
        height: 0.28,
        head,
        neck,
        graze: 1.6,
        leg,
        hips,
        speed: 0.7,
        stride_seconds: 0.45,
        hop: 0.0,
    }
}
