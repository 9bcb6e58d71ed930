//! How the human figure stands and strikes with each kind of weapon.

use super::{
    body::*,
    moves::{arm, arms, grounded, leg, standing},
};
use crate::art::rig::{
    Pose,
    command::{CAST_AT, PUNCHES, UNARMED},
};

/// The joints that keep their guard while the legs walk.
pub(super) const WEAPON_ARMS: [usize; 4] =
    [ARMS[LEFT], ARMS[RIGHT], FOREARMS[LEFT], FOREARMS[RIGHT]];

pub(super) struct Stance {
    pub commands: &'static [u32],
    pub guard: Pose,
    pub attacks: Vec<Attack>,
}

/// One that is an action returns to the guard. Any other stays as it has struck.
pub(super) struct Attack {
    pub command: u32,
    pub seconds: f32,
    pub wound: Pose,
    pub struck: Pose,
}

pub(super) fn stances() -> [Stance; 4] {
    let blades = &[0x8000_003E, 0x8000_0040, 0x8000_0044, 0x8000_0046];
    [
        Stance { commands: &[UNARMED], guard: fists(braced(0.0, 0.0, 0.0)), attacks: unarmed() },
        Stance {
            commands: blades,
            guard: armed(braced(0.0, 0.0, 0.0), [0.2, 0.25, 0.0], 0.7),
            attacks: swings(),
        },
        Stance { commands: &[0x8000_003F], guard: bow(0.0, 0.0), attacks: shots() },
        Stance {
            commands: &[0x8000_0049],
            guard: armed(braced(0.0, 0.0, 0.0), [0.5, 0.15, 0.0], 0.5),
            attacks: gestures(),
        },
    ]
}

/// The left foot forward. `lunge` is from 0 to 1, and `twist` turns the chest to the left.
fn braced(lunge: f32, lean: f32, twist: f32) -> Pose {
    let pose = Pose::rest(&JOINTS)
        .turn(CHEST, [-0.08 - lean, 0.0, twist])
        .turn(HEAD, [0.7 * lean, 0.0, -0.8 * twist]);
    let pose = leg(pose, LEFT, 0.45 + 0.5 * lunge, 0.5 + 0.5 * lunge, 0.0);
    grounded(leg(pose, RIGHT, -0.15 - 0.4 * lunge, 0.3, 0.2 * lunge)).moved([0.0, 0.3 * lunge, 0.0])
}

fn fists(pose: Pose) -> Pose {
    arms(pose, [0.55, 0.1, -0.25], 1.9)
}

/// The left arm covers the chest, as with a shield.
fn armed(pose: Pose, swing: [f32; 3], elbow: f32) -> Pose {
    arm(arm(pose, LEFT, [0.35, 0.15, -0.75], 1.3), RIGHT, swing, elbow)
}

fn unarmed() -> Vec<Attack> {
    let heights = PUNCHES.into_iter().zip([0.0, 0.2, 0.6]);
    let blows = heights.flat_map(|(command, lean)| {
        let guarded = |pose| arm(pose, LEFT, [0.55, 0.1, -0.25], 1.9);
        let wound = arm(guarded(braced(0.0, -0.1, -0.6)), RIGHT, [-0.5, 0.3, 0.0], 2.1);
        let punched = arm(guarded(braced(0.8, lean, 0.6)), RIGHT, [1.7, 0.0, 0.5], 0.0);
        let raised = |hip, knee| leg(fists(standing()).pitch(CHEST, 0.25), RIGHT, hip, knee, 0.8);
        [
            Attack { command, seconds: 0.8, wound, struck: punched },
            Attack {
                command: command + 3,
                seconds: 1.0,
                wound: raised(0.9, 2.0),
                struck: raised(1.9 - 1.5 * lean, 0.0),
            },
        ]
    });
    blows.collect()
}

fn swings() -> Vec<Attack> {
    let swing = |command, wound, struck| Attack { command, seconds: 1.0, wound, struck };
    let thrust = |command, lean: f32| {
        let wound = armed(braced(0.0, -0.1, -0.6), [-0.9, 0.3, -0.4], 0.9);
        swing(command, wound, armed(braced(1.0, 0.45 + lean, 0.5), [0.75, 0.0, 0.45], -0.15))
    };
    let slash = |command, lean: f32| {
        let wound = armed(braced(0.0, lean - 0.1, -0.9), [0.0, 1.5, 0.5], 0.9);
        swing(command, wound, armed(braced(0.7, lean, 0.6), [0.0, 1.15, -0.55], 0.0))
    };
    let overhead = armed(braced(0.0, -0.25, -0.3), [2.6, 0.2, 0.0], 0.7);
    vec![
        thrust(0x1000_005A, -0.15),
        thrust(0x1000_0058, 0.0),
        thrust(0x1000_0059, 0.3),
        swing(0x1000_005B, overhead, armed(braced(0.9, 0.45, 0.3), [0.7, 0.0, 0.1], 0.0)),
        slash(0x1000_005C, 0.15),
        slash(0x1000_005D, 0.6),
    ]
}

/// `raised` and `drawn` are from 0 to 1.
fn bow(raised: f32, drawn: f32) -> Pose {
    let twist = 0.3 + 0.7 * raised;
    let pose = arm(
        braced(0.0, -0.08, -twist),
        LEFT,
        [0.6 + 0.95 * raised, 0.0, twist - 0.15],
        0.3 - 0.3 * raised,
    );
    arm(
        pose,
        RIGHT,
        [0.3 - 0.3 * raised, 0.2 + 1.3 * raised, -1.7 * raised + 1.3 * drawn],
        1.2 + 1.3 * drawn,
    )
}

fn shots() -> Vec<Attack> {
    let at_the_quiver = arm(bow(0.0, 0.0), RIGHT, [2.2, 0.0, 0.0], 1.2);
    vec![
        Attack { command: 0x4000_001E, seconds: 0.7, wound: bow(1.0, 0.0), struck: bow(1.0, 1.0) },
        Attack { command: 0x4000_0016, seconds: 0.6, wound: at_the_quiver, struck: bow(0.0, 0.0) },
    ]
}

fn gestures() -> Vec<Attack> {
    let gathered = arms(braced(0.0, -0.25, -0.4), [0.1, 0.2, -0.5], 2.1);
    let spread = |out| arms(standing(), [0.3, out, 0.0], 0.3).pitch(HEAD, 0.15 * out);
    vec![
        Attack { command: 0x1000_0070, seconds: 1.6, wound: spread(1.4), struck: gathered.clone() },
        Attack {
            command: CAST_AT,
            seconds: 1.6,
            wound: gathered.clone(),
            struck: arms(braced(0.8, 0.3, 0.0), [1.7, 0.0, -0.15], 0.0),
        },
        Attack { command: 0x4000_002D, seconds: 1.6, wound: gathered, struck: spread(2.5) },
    ]
}
