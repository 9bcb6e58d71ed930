//! How the human figure moves at peace. Each pose is a function of a phase that runs from 0 to 1.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use glam::vec3;

use super::body::*;
use crate::art::{paint::ramp, rig::Pose};

/// A command, its seconds, and the pose that the figure eases into and out of.
type Action = (u32, f32, fn(f32) -> Pose);

pub(super) const ACTIONS: [Action; 13] = [
    (0x1300_007F, 2.6, cry),
    (0x1300_0080, 2.2, laugh),
    (0x1300_004C, 1.6, cheer),
    (0x1300_007D, 2.0, |_| bow()),
    (0x1300_007E, 1.8, clap),
    (0x1300_0083, 1.2, |phase| standing().pitch(HEAD, 0.22 * wave(phase, 2.0) - 0.15)),
    (0x1300_0084, 1.6, |_| standing().pitch(ARMS[RIGHT], 1.45).pitch(FOREARMS[RIGHT], -0.2)),
    (0x1300_0085, 1.2, |phase| standing().turn(HEAD, [0.0, 0.0, 0.5 * wave(phase, 2.5)])),
    (0x1300_0086, 1.4, |_| arms(standing(), [0.0, 0.3, 0.8], 1.3).turn(HEAD, [0.0, 0.2, 0.0])),
    (0x1300_0087, 1.8, greet),
    // Binding to a lifestone, logging out and recalling to the lifestone.
    (0x1000_0057, 2.6, |_| kneel()),
    (0x1000_011E, 3.0, |_| arms(standing(), [0.2, 1.0, 0.0], 0.1).pitch(HEAD, 0.35)),
    (0x1000_0153, 4.0, recall),
];

/// A command, its seconds, and the pose that lasts until the next command.
type HeldPose = (u32, f32, fn() -> Pose);

/// Picking up, eating, drinking and reading.
pub(super) const HELD_POSES: [HeldPose; 4] = [
    (0x4000_001C, 0.5, || arms(standing(), [0.5, 0.0, -0.35], 1.3).pitch(HEAD, -0.4)),
    (0x4000_0018, 0.35, stoop),
    (0x4000_001A, 0.5, || hand_to_mouth(-0.1)),
    (0x4000_001B, 0.5, || hand_to_mouth(0.4)),
];

/// Crouching, sitting and sleeping.
pub(super) const POSTURES: [HeldPose; 3] =
    [(0x4100_0012, 0.5, crouch), (0x4100_0013, 1.1, sit), (0x4100_0014, 1.6, sleep)];

pub(super) const IDLE_SECONDS: f32 = 16.0;

pub(super) fn wave(phase: f32, cycles: f32) -> f32 {
    (TAU * cycles * phase).sin()
}

/// -1 for the left limbs and 1 for the right.
fn outward(side: usize) -> f32 {
    if side == LEFT { -1.0 } else { 1.0 }
}

/// Swings an arm forward, out from the body and open, and bends its elbow.
pub(super) fn arm(pose: Pose, side: usize, [forward, out, open]: [f32; 3], elbow: f32) -> Pose {
    let sign = -outward(side);
    pose.turn(ARMS[side], [forward, sign * out, sign * open]).pitch(FOREARMS[side], elbow)
}

pub(super) fn arms(pose: Pose, swing: [f32; 3], elbow: f32) -> Pose {
    arm(arm(pose, LEFT, swing, elbow), RIGHT, swing, elbow)
}

/// Swings a leg forward, bends its knee, and points its toe down from level.
pub(super) fn leg(pose: Pose, side: usize, hip: f32, knee: f32, toe: f32) -> Pose {
    pose.pitch(THIGHS[side], hip).pitch(SHINS[side], -knee).pitch(FEET[side], knee - hip - toe)
}

/// Lowers or lifts the body until its lowest heel or toe is on the ground.
pub(super) fn grounded(pose: Pose) -> Pose {
    let frames = pose.frames(&JOINTS);
    let sole =
        |foot: usize| [-0.07, 0.17].map(|y| frames[foot].apply(vec3(0.0, y, -ANKLE_HEIGHT)).z);
    let lowest = FEET.into_iter().flat_map(sole).fold(f32::MAX, f32::min);
    pose.moved([0.0, 0.0, -lowest])
}

pub(super) fn standing() -> Pose {
    let mut pose = arms(Pose::rest(&JOINTS), [0.0, 0.11, 0.0], 0.25);
    for side in [LEFT, RIGHT] {
        let sign = -outward(side);
        pose = pose.turn(THIGHS[side], [0.0, 0.04 * sign, 0.1 * sign]);
        pose = pose.turn(FEET[side], [0.0, -0.04 * sign, 0.0]);
    }
    pose
}

/// Breathing, and by turns shifting from foot to foot, looking about and rubbing the neck.
pub(super) fn idle(phase: f32) -> Pose {
    let during = |from: f32, to: f32| ramp(from, from + 0.05, phase) * ramp(to, to - 0.05, phase);
    let (breath, shift) = (wave(phase, 4.0), during(0.08, 0.42) - during(0.58, 0.92));
    let glance = 0.55 * during(0.2, 0.33) - 0.45 * during(0.36, 0.48);
    let pose = arms(standing(), [0.02 * breath, 0.015 * breath, 0.0], 0.03 * breath)
        .moved([0.035 * shift, 0.0, 0.0])
        .turn(HIPS, [0.0, -0.04 * shift, 0.0])
        .turn(CHEST, [0.018 * breath, 0.06 * shift, 0.15 * glance])
        .turn(HEAD, [-0.015 * breath, 0.0, glance]);
    let pose =
        THIGHS.into_iter().fold(pose, |pose, thigh| pose.turn(thigh, [0.0, 0.08 * shift, 0.0]));
    let rubbing = arm(pose.clone(), RIGHT, [1.9, 0.5, -0.5], 2.0 + 0.12 * wave(phase, 30.0))
        .pitch(HEAD, -0.2);
    pose.towards(&rubbing, during(0.68, 0.83))
}

fn crouch() -> Pose {
    let pose = arms(standing(), [0.75, 0.05, -0.3], 0.7).pitch(CHEST, -0.55).pitch(HEAD, 0.4);
    grounded(leg(leg(pose, LEFT, 1.75, 2.3, 0.0), RIGHT, 1.45, 2.35, 0.4)).moved([0.0, -0.15, 0.0])
}

fn sit() -> Pose {
    let pose = arms(standing(), [0.85, 0.0, -0.35], 0.45).pitch(CHEST, -0.2).pitch(HEAD, 0.15);
    leg(leg(pose, LEFT, 2.15, 1.45, 0.0), RIGHT, 1.95, 1.05, 0.0).moved([0.0, -0.15, -0.8])
}

/// On the back, with the hands on the chest.
fn sleep() -> Pose {
    let pose = arms(standing(), [0.1, 0.1, -1.1], 1.5)
        .pitch(HIPS, FRAC_PI_2)
        .turn(HEAD, [-0.1, 0.0, -0.4]);
    leg(pose, RIGHT, 0.55, 1.1, 0.9).moved([0.0, -0.15, -0.8])
}

/// From standing to a posture, by way of a crouch, so that the feet stay on the ground.
pub(super) fn settling(posture: &Pose, phase: f32) -> Pose {
    standing().towards(&crouch(), ramp(0.0, 0.55, phase)).towards(posture, ramp(0.4, 1.0, phase))
}

fn cry(phase: f32) -> Pose {
    let sob = 0.05 * wave(phase, 7.0).abs();
    arms(standing(), [0.85, 0.0, -0.5], 2.05).pitch(CHEST, -0.22 - sob).pitch(HEAD, -0.4)
}

fn laugh(phase: f32) -> Pose {
    let shake = 0.07 * wave(phase, 9.0);
    arms(standing(), [0.1, 0.35, -1.1], 1.35)
        .pitch(CHEST, 0.22 * wave(phase, 0.9) + shake)
        .pitch(HEAD, 0.35 + shake)
}

/// The measures of a stride, in radians.
struct Gait {
    reach: f32,
    lift: f32,
    arm_swing: f32,
    elbow: f32,
    lean: f32,
}

/// The left heel strikes a quarter of the way through and the right at three quarters.
fn stride(phase: f32, gait: &Gait) -> Pose {
    let twist = 0.2 * gait.arm_swing * wave(phase, 1.0);
    let mut pose = Pose::rest(&JOINTS)
        .turn(HIPS, [0.0, 0.0, -0.5 * twist])
        .turn(CHEST, [-gait.lean, 0.0, 1.5 * twist])
        .turn(HEAD, [0.7 * gait.lean, 0.0, -twist]);
    for (side, angle) in [(LEFT, TAU * phase), (RIGHT, TAU * phase + PI)] {
        let swing = angle.sin();
        let folded = (0.5 + 0.5 * (angle + 0.45).cos()).powi(2);
        let hip = gait.reach * swing + 0.22 * gait.lift * folded + 0.4 * gait.lean;
        let toe =
            gait.lift * 0.6 * (0.5 + 0.5 * (angle + 1.1).cos()).powi(2) - 0.2 * swing.max(0.0);
        pose = leg(pose, side, hip, 0.1 + gait.lean + gait.lift * folded, toe);
        let elbow = gait.elbow * (1.0 - 0.25 * swing);
        pose = arm(pose, side, [-gait.arm_swing * swing - 0.1, 0.14, 0.0], elbow);
    }
    pose
}

pub(super) fn walk(phase: f32) -> Pose {
    grounded(stride(
        phase,
        &Gait { reach: 0.52, lift: 1.0, arm_swing: 0.5, elbow: 0.5, lean: 0.05 },
    ))
}

pub(super) fn run(phase: f32) -> Pose {
    let gait = Gait { reach: 0.72, lift: 1.7, arm_swing: 0.8, elbow: 1.4, lean: 0.22 };
    // A runner is highest with the legs apart, where a walker is lowest.
    stride(phase, &gait).moved([0.0, 0.0, -0.02 - 0.035 * (2.0 * TAU * phase).cos()])
}

pub(super) fn sidestep(phase: f32) -> Pose {
    let apart = 0.16 - 0.16 * (TAU * phase).cos();
    let mut pose = arms(standing(), [0.0, 0.4 * apart, 0.0], 0.3);
    for side in [LEFT, RIGHT] {
        let (sign, lift) = (outward(side), (outward(side) * wave(phase, 1.0)).max(0.0));
        pose = pose.turn(THIGHS[side], [0.0, -sign * apart, 0.0]);
        pose = leg(pose, side, 0.1 + 0.3 * lift, 0.2 + 0.6 * lift, 0.0);
    }
    grounded(pose)
}

pub(super) fn shuffle(phase: f32) -> Pose {
    let step = |pose, side| {
        let lift = (outward(side) * wave(phase, 1.0)).max(0.0);
        leg(pose, side, 0.3 * lift, 0.6 * lift, 0.15 * lift)
    };
    [LEFT, RIGHT].into_iter().fold(standing(), step)
}

pub(super) fn airborne(phase: f32) -> Pose {
    let flail = 0.08 * wave(phase, 1.0);
    let pose = arms(standing(), [0.25, 0.75 + flail, 0.0], 0.5).pitch(CHEST, -0.1);
    leg(leg(pose, LEFT, 0.8 + flail, 1.2, 0.4), RIGHT, -0.1 - flail, 0.7, 0.8)
}

/// The knees give, and then the body tips on to its back.
pub(super) fn collapse(phase: f32) -> Pose {
    let sag = arms(standing(), [0.3, 0.2, 0.0], 0.4).pitch(CHEST, -0.4).pitch(HEAD, -0.4);
    let sag = grounded(leg(leg(sag, LEFT, 0.8, 1.5, 0.0), RIGHT, 0.6, 1.3, 0.0));
    let flat = arms(standing(), [-0.1, 0.7, 0.0], 0.0)
        .pitch(HIPS, FRAC_PI_2)
        .turn(HEAD, [0.0, 0.0, 0.6])
        .moved([0.0, -0.2, -0.8]);
    let flat = leg(flat, LEFT, 0.3, 0.65, 0.7);
    standing().towards(&sag, ramp(0.0, 0.4, phase)).towards(&flat, ramp(0.3, 0.85, phase))
}

fn greet(phase: f32) -> Pose {
    arm(standing(), RIGHT, [0.3, 1.7, 0.0], 0.0)
        .turn(FOREARMS[RIGHT], [0.0, -1.0 + 0.45 * wave(phase, 4.0), 0.0])
        .turn(HEAD, [0.0, -0.08, 0.0])
}

fn cheer(phase: f32) -> Pose {
    let bounce = wave(phase, 1.5).abs();
    arms(standing(), [0.3, 2.3 + 0.3 * bounce, 0.0], 0.2).pitch(HEAD, 0.25).moved([
        0.0,
        0.0,
        0.07 * bounce,
    ])
}

fn bow() -> Pose {
    let pose = arm(standing(), RIGHT, [0.4, 0.0, -1.2], 1.3).pitch(CHEST, -0.85).pitch(HEAD, -0.25);
    arm(pose, LEFT, [-0.3, 0.3, 0.0], 0.0).moved([0.0, -0.05, 0.0])
}

fn clap(phase: f32) -> Pose {
    arms(standing(), [0.6, 0.0, -0.42 - 0.2 * wave(phase, 5.0)], 1.0)
}

fn stoop() -> Pose {
    let pose = arm(standing(), RIGHT, [1.1, 0.0, 0.0], 0.1).pitch(CHEST, -1.0);
    grounded(leg(leg(pose, LEFT, 1.3, 1.8, 0.0), RIGHT, 0.9, 1.8, 0.3))
}

fn hand_to_mouth(head_back: f32) -> Pose {
    arm(standing(), RIGHT, [0.9, 0.0, -0.55], 2.0).pitch(HEAD, head_back)
}

fn kneel() -> Pose {
    let pose = arm(standing(), RIGHT, [1.4, 0.0, 0.0], 0.1).pitch(CHEST, -0.15).pitch(HEAD, -0.35);
    leg(leg(pose, LEFT, 1.5, 1.5, 0.0), RIGHT, 0.0, 1.7, 1.5).moved([0.0, 0.0, -0.42])
}

fn recall(phase: f32) -> Pose {
    let rise = ramp(0.1, 0.8, phase);
    let pose = arms(standing(), [0.4, 0.6 + 1.8 * rise, 0.0], 0.2).pitch(HEAD, 0.4 * rise);
    leg(leg(pose, LEFT, 0.0, 0.1, 0.6 * rise), RIGHT, 0.2, 0.4, 0.7 * rise).moved([
        0.0,
        0.0,
        0.3 * rise,
    ])
}
