//! The human figure's motion table.

use dat::{AnimRef, HookAction};
use rules::athletics::{RUN_SPEED, SIDESTEP_SPEED, WALK_SPEED};
use types::DataId;

use super::{
    body::JOINTS,
    fighting::{self, Attack, WEAPON_ARMS},
    moves::*,
};
use crate::art::{
    builder::AssetBuilder,
    paint::ramp,
    rig::{Motions, Pose, animate, attack_at, command::*},
    sound,
};

const TURN_RATE: f32 = 1.5;
const IS_ACTION: u32 = 0x1000_0000;

/// The motion that it leaves, the one that it leads to or the action that it is, and its animation.
type Link = (u32, u32, AnimRef);

pub(super) fn table(builder: &mut AssetBuilder<'_>) -> DataId {
    let mut motions = Motions::resting_in(READY, clip(builder, IDLE_SECONDS, &idle))
        .cycle(FALLING, clip(builder, 1.2, &airborne))
        .cycle(DEAD, clip(builder, 0.1, &|_| collapse(1.0)));
    let mut common = vec![(READY, DEAD, clip(builder, 1.3, &collapse))];
    for (command, seconds, pose) in ACTIONS {
        let ease = 0.35 / seconds;
        let eased = |phase| {
            standing().towards(&pose(phase), ramp(0.0, ease, phase) * ramp(1.0, 1.0 - ease, phase))
        };
        common.push((READY, command, clip(builder, seconds, &eased)));
    }
    for (command, seconds, pose) in HELD_POSES {
        common.push((READY, command, between(builder, seconds, &standing(), &pose())));
        common.push((command, READY, between(builder, seconds, &pose(), &standing())));
        motions = motions.cycle(command, clip(builder, 0.1, &|_| pose()));
    }
    for (command, seconds, pose) in POSTURES {
        common.push((READY, command, clip(builder, seconds, &|phase| settling(&pose(), phase))));
        common.push((
            command,
            READY,
            clip(builder, 0.6 * seconds, &|phase| settling(&pose(), 1.0 - phase)),
        ));
        let breathing = |phase| pose().pitch(super::body::CHEST, 0.02 * wave(phase, 1.0));
        motions = motions.cycle(command, clip(builder, 3.0, &breathing));
    }
    motions = with_links(with_gaits(motions, gaits(builder, &|pose| pose)), &common);

    for fighting::Stance { commands, guard, attacks } in fighting::stances() {
        let ready = clip(builder, 2.0, &|phase| {
            guard.clone().pitch(super::body::CHEST, 0.03 * wave(phase, 1.0))
        });
        let gaits = gaits(builder, &|pose| pose.with_joints(&guard, &WEAPON_ARMS));
        let (mut links, mut held) = (common.clone(), Vec::new());
        for attack in &attacks {
            if attack.command & IS_ACTION != 0 {
                links.push((READY, attack.command, swing(builder, &guard, attack)));
                continue;
            }
            let Attack { command, seconds, wound, struck } = attack;
            let taken = |phase| {
                guard
                    .clone()
                    .towards(wound, ramp(0.0, 0.45, phase))
                    .towards(struck, ramp(0.55, 0.95, phase))
            };
            links.push((READY, *command, clip(builder, *seconds, &taken)));
            links.push((*command, READY, between(builder, 0.5, struck, &guard)));
            held.push((*command, clip(builder, 0.1, &|_| struck.clone())));
        }
        for &stance in commands {
            motions = with_links(with_gaits(motions.stance(stance, ready), gaits), &links);
            motions =
                held.iter().fold(motions, |motions, &(command, anim)| motions.cycle(command, anim));
        }
    }
    motions.store(builder)
}

fn clip(builder: &mut AssetBuilder<'_>, seconds: f32, pose: &dyn Fn(f32) -> Pose) -> AnimRef {
    animate(builder, &JOINTS, seconds, &[], pose)
}

fn between(builder: &mut AssetBuilder<'_>, seconds: f32, from: &Pose, to: &Pose) -> AnimRef {
    clip(builder, seconds, &|phase| from.clone().towards(to, ramp(0.0, 1.0, phase)))
}

fn swing(builder: &mut AssetBuilder<'_>, guard: &Pose, attack: &Attack) -> AnimRef {
    let hooks = [(0.34, HookAction::SoundTable { sound_type: sound::SWING })];
    animate(builder, &JOINTS, attack.seconds, &hooks, &|phase| {
        let [wound, struck] = attack_at(phase);
        // The blow goes straight from the wind-up, not by way of the guard.
        let wound = if (0.32..0.5).contains(&phase) { 1.0 } else { wound };
        guard.clone().towards(&attack.wound, wound).towards(&attack.struck, struck)
    })
}

/// Walking, running, sidestepping and turning.
fn gaits(builder: &mut AssetBuilder<'_>, hold: &dyn Fn(Pose) -> Pose) -> [AnimRef; 4] {
    let step = HookAction::SoundTable { sound_type: sound::FOOTSTEP };
    let steps = [(0.25, step), (0.75, step)];
    let mut gait = |seconds, hooks: &[_], pose: fn(f32) -> Pose| {
        animate(builder, &JOINTS, seconds, hooks, &|phase| hold(pose(phase)))
    };
    [
        gait(0.8, &steps, walk),
        gait(0.93, &steps, run),
        gait(0.8, &steps, sidestep),
        gait(0.9, &[], shuffle),
    ]
}

fn with_gaits(motions: Motions, [walk, run, sidestep, turn]: [AnimRef; 4]) -> Motions {
    motions
        .gait(WALK, walk, WALK_SPEED)
        .gait(RUN, run, RUN_SPEED)
        .sidestep(sidestep, SIDESTEP_SPEED)
        .turning(turn, TURN_RATE)
}

fn with_links(motions: Motions, links: &[Link]) -> Motions {
    links.iter().fold(motions, |motions, &(from, to, anim)| motions.link(from, to, anim))
}
