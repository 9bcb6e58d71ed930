use std::sync::Arc;

use dat::{AnimFrame, AnimRef, Animation, Frame, Hook, HookAction, LinkGroup, MotionTable, Pair};
use fixtures::{float, list};
use glam::Vec3;
use serde_json::Value;
use types::{DataId, Heading};
use wire::MotionCommand;

use super::{
    Animator, Intent, MotionSet,
    sequence::{Clip, Sequence},
    state::{MotionState, Paced},
};
use crate::tests::assets;

fn hex(text: &str) -> u32 {
    text.parse::<DataId>().unwrap().0
}

fn id(value: &Value) -> u32 {
    hex(value.as_str().unwrap())
}

fn entries(value: &Value) -> impl Iterator<Item = (u32, &Value)> {
    value.as_object().unwrap().iter().map(|(key, value)| (hex(key), value))
}

fn vector(value: &Value) -> Vec3 {
    Vec3::from_array([0, 1, 2].map(|axis| float(&value[axis])))
}

fn motions(table: &Value) -> Vec<dat::Motion> {
    let clip = |clip: &Value| AnimRef {
        anim_id: DataId(id(&clip[0])),
        low_frame: 0,
        high_frame: -1,
        framerate: float(&clip[1]),
    };
    let motion = |(key, motion): (u32, &Value)| dat::Motion {
        key,
        bitfield: float(&motion["bits"]) as u8,
        flags: 0,
        anims: list(&motion["anims"]).iter().map(clip).collect(),
        velocity: vector(&motion["velocity"]),
        omega: vector(&motion["omega"]),
    };
    entries(table).map(motion).collect()
}

/// One part that stands at x = n in frame n, and plays sound n there in one direction or the other.
fn counting_animation(id: DataId) -> Arc<Animation> {
    let frame = |n: u32| AnimFrame {
        frames: vec![Frame::at(Vec3::X * n as f32)],
        hooks: vec![Hook {
            direction: [0, 1, -1, 0][n as usize],
            action: HookAction::SoundTable { sound_type: n },
        }],
    };
    Arc::new(Animation { id, part_frames: (0..4).map(frame).collect(), ..Animation::default() })
}

#[test]
fn commands_queue_what_ace_queues() {
    let fixture = fixtures::json("physics/motion_table.json");
    let rests = entries(&fixture["style_defaults"]);
    let links = entries(&fixture["links"]);
    let table = MotionTable {
        default_style: id(&fixture["default_style"]),
        style_defaults: rests.map(|(key, rest)| Pair { key, value: id(rest) }).collect(),
        cycles: motions(&fixture["cycles"]),
        modifiers: motions(&fixture["modifiers"]),
        links: links.map(|(key, group)| LinkGroup { key, motions: motions(group) }).collect(),
        ..MotionTable::default()
    };
    let table = Arc::new(MotionSet::new(&table, |id| Some(counting_animation(id))));

    for script in list(&fixture["scripts"]) {
        let mut state = MotionState::new(Arc::clone(&table));
        for step in list(script) {
            state.sequence.drop_links();
            let command = MotionCommand(id(&step["motion"]));
            if step["op"] == "do" {
                let accepted = state.perform(Paced { command, speed: float(&step["speed"]) });
                assert_eq!(step["accepted"], accepted, "{step}");
            } else {
                state.stop(command);
            }
            assert_eq!(state.style.0, id(&step["style"]), "{step}");
            assert_eq!(state.substate.command.0, id(&step["substate"]), "{step}");
            let modifiers = state.modifiers.iter().map(|modifier| modifier.command.0);
            assert!(modifiers.eq(list(&step["modifiers"]).iter().map(id)), "{step}");
            assert_eq!(state.sequence.clips().count(), list(&step["queue"]).len(), "{step}");
            for (clip, expected) in state.sequence.clips().zip(list(&step["queue"])) {
                assert_eq!(clip.animation.id.0, id(&expected[0]), "{step}");
                assert!((clip.rate - float(&expected[1])).abs() < 0.001, "{step}");
            }
            assert!(
                state.sequence.velocity.abs_diff_eq(vector(&step["velocity"]), 0.001),
                "{step}"
            );
            assert!(state.sequence.omega.abs_diff_eq(vector(&step["omega"]), 0.001), "{step}");
        }
    }
}

fn looping(rate: f32) -> Sequence {
    let mut sequence = Sequence::default();
    sequence.push_cycle(&[Clip::new(counting_animation(DataId(1)), 0, -1, rate).unwrap()], 1.0);
    sequence
}

fn sounds(sequence: &mut Sequence, seconds: f32) -> Vec<u32> {
    let mut heard = Vec::new();
    sequence.advance(seconds, |hook| {
        if let HookAction::SoundTable { sound_type } = hook.action {
            heard.push(sound_type);
        }
    });
    heard
}

fn x(sequence: &Sequence, ahead: f32) -> f32 {
    sequence.sample(ahead).unwrap().part(0).unwrap().origin.x
}

#[test]
fn hooks_fire_as_frames_pass_and_only_in_their_own_direction() {
    assert_eq!(sounds(&mut looping(4.0), 1.3), [0, 1, 3, 0]);
    assert_eq!(sounds(&mut looping(-4.0), 1.3), [3, 2, 0, 3]);
    assert_eq!(sounds(&mut looping(0.0), 1.3), [0; 0]);
}

#[test]
fn poses_blend_between_frames_and_round_the_loop() {
    let mut sequence = looping(4.0);
    assert_eq!(x(&sequence, 0.375), 1.5);
    sounds(&mut sequence, 0.75);
    assert_eq!([0.0, 0.125, 0.25].map(|ahead| x(&sequence, ahead)), [3.0, 1.5, 0.0]);
}

#[test]
fn a_link_plays_once_and_then_the_cycle_loops() {
    let clip = |low, high| Clip::new(counting_animation(DataId(1)), low, high, 4.0).unwrap();
    let mut sequence = Sequence::default();
    sequence.push_link(&[clip(3, 99)], 1.0);
    sequence.push_cycle(&[clip(0, 1)], 1.0);
    assert_eq!(x(&sequence, 0.5), 1.0);
    assert_eq!(sounds(&mut sequence, 1.3), [3, 0, 1, 0, 1]);
    assert!(!sequence.has_links());
}

#[test]
fn an_absurd_frame_rate_costs_bounded_work() {
    assert!(sounds(&mut looping(1e30), 1.0).len() <= 512);
}

fn humanoid() -> Animator {
    let assets = assets();
    let table = assets.record::<MotionTable>(DataId(0x0900_0001)).unwrap();
    let table = Arc::new(MotionSet::new(&table, |id| assets.record(id)));
    Animator::new(table, vec![Frame::IDENTITY; 6], Intent::default())
}

fn going(gait: MotionCommand, speed: f32) -> Intent {
    Intent { forward: Some((gait, speed)), ..Intent::default() }
}

#[test]
fn ground_speed_is_what_the_table_authors_however_time_is_sliced() {
    let gaits = [
        (going(MotionCommand::RUN_FORWARD, 1.5), 6.0),
        (going(MotionCommand::WALK_FORWARD, 1.0), 3.0),
        (going(MotionCommand::WALK_FORWARD, -0.65), -1.95),
    ];
    for ((intent, expected), slices) in gaits.into_iter().zip([144, 30, 1]) {
        let mut animator = humanoid();
        animator.intend(intent);
        animator.advance(1.0, |_| {});
        let slice = |_| animator.advance(1.0 / slices as f32, |_| {}).offset.y;
        let covered: f32 = (0..slices).map(slice).sum();
        assert!((covered - expected).abs() < 0.001, "{intent:?} covered {covered}");
    }
}

#[test]
fn a_body_with_no_motion_table_still_runs_and_turns() {
    let intent = Intent { turn: 1.0, ..going(MotionCommand::RUN_FORWARD, 2.0) };
    let travel = Animator::new(MotionSet::plain(), Vec::new(), intent).advance(0.1, |_| {});
    assert!(travel.offset.abs_diff_eq(Vec3::Y * 0.8, 1e-5));
    assert!((Heading::of(travel.turn).degrees() - 0.15_f32.to_degrees()).abs() < 0.01);
}

#[test]
fn a_falling_body_can_turn() {
    let mut animator = humanoid();
    animator.intend(Intent { turn: -1.0, ..going(MotionCommand::FALLING, 1.0) });
    let turn = Heading::NORTH.turn_to(Heading::of(animator.advance(0.1, |_| {}).turn));
    assert!((turn + 0.15_f32.to_degrees()).abs() < 0.01, "{turn}");
}

#[test]
fn running_off_cuts_a_wave_short_without_a_jerk() {
    let mut animator = humanoid();
    assert!(animator.act(MotionCommand(0x1300_0087), 1.0));
    animator.advance(0.45, |_| {});
    let waving: Vec<_> = animator.pose(0.0).collect();

    animator.intend(going(MotionCommand::RUN_FORWARD, 1.0));

    for (after, before) in animator.pose(0.0).zip(waving) {
        assert!(after.orientation.angle_between(before.orientation) < 0.01);
    }
    assert!(animator.advance(0.1, |_| {}).offset.y > 0.39);
}
