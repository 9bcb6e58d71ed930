//! Keys, the console's commands, and what the server and the ear get from them.

use client::{audio, physics::Action};
use rules::Athletics;
use wire::{Keys, MotionCommand, MotionState};

use super::*;
use crate::controller::{Gait, PlayerController};

fn keys_told(game: &Game) -> Vec<Keys> {
    let keys = |message| match message {
        session::Message::KeysChanged { keys, .. } => Some(keys),
        _ => None,
    };
    game.mocks.session.take().into_iter().filter_map(keys).collect()
}

#[test]
fn keys_give_the_speeds_and_launches_that_ace_gives() {
    let fixture = fixtures::json("physics/movement.json");
    let controller_and_gait = |row: &serde_json::Value, keys: [&str; 2]| {
        let mut controller = PlayerController::default();
        let run_skill = row["run_skill"].as_u64().unwrap() as u32;
        controller.abilities.run_rate = Athletics { run_skill, ..Athletics::default() }.run_rate();
        let is_held = |name: &str| i8::from(keys.iter().any(|&key| row[key] == name));
        let gait = Gait {
            forward: is_held("WalkForward") - is_held("WalkBackwards"),
            sidestep: is_held("SideStepRight") - is_held("SideStepLeft"),
            turn: is_held("TurnRight") - is_held("TurnLeft"),
            walking: row["run_held"] == false,
        };
        (controller, gait)
    };
    for row in fixture["commands"].as_array().unwrap() {
        let (controller, gait) = controller_and_gait(row, ["command"; 2]);
        let intent = controller.intent(gait);
        let (becomes, speed) = match intent.forward {
            Some((MotionCommand::RUN_FORWARD, speed)) => ("RunForward", speed),
            Some((_, speed)) => ("WalkForward", speed),
            None if intent.turn == 0.0 => ("SideStepRight", intent.sidestep),
            None => ("TurnRight", intent.turn),
        };
        assert_eq!(row["becomes"], becomes);
        assert_near(speed, row["speed"].as_f64().unwrap() as f32, 0.001);
    }
    for row in fixture["launch"].as_array().unwrap() {
        let (controller, gait) = controller_and_gait(row, ["forward", "sidestep"]);
        let expected: Vec3 = serde_json::from_value(row["local_velocity"].clone()).unwrap();
        assert!(controller.launch(gait).abs_diff_eq(expected, 0.001), "{row}");
    }
}

#[test]
fn each_key_moves_the_player_its_own_way() {
    let keys =
        |forward, sidestep, walk| Controls { forward, sidestep, walk, ..Controls::default() };
    let a_second_of = [
        (keys(1, 0, false), [0.0, 6.0]),
        (keys(1, 0, true), [0.0, 3.0]),
        (keys(-1, 0, true), [0.0, -1.95]),
        (keys(0, -1, true), [-1.56, 0.0]),
    ];
    for (controls, [right, onward]) in a_second_of {
        let mut game = Game::new();
        game.hold(controls, 1.0);
        game.wait(0.5);
        let moved = start().rotation.inverse() * start().offset_to(&game.position());
        assert_near(moved.x, right, 0.05);
        assert_near(moved.y, onward, 0.25);
        assert!(game.location().on_ground);
    }
}

#[test]
fn turning_keys_turn_on_the_spot() {
    let mut game = Game::new();
    game.hold(Controls { turn: -1, ..Controls::default() }, 1.0);
    assert_near(start().heading().turn_to(game.position().heading()), -2.25_f32.to_degrees(), 0.1);
    assert_eq!(apart(start(), game.position()), 0.0);
}

#[test]
fn a_tap_between_two_ticks_still_takes_a_step() {
    let mut game = Game::new();
    game.hold(forward(), 0.0);
    game.wait(0.2);
    assert!(apart(start(), game.position()) > 0.15);
}

#[test]
fn the_server_hears_the_keys_and_then_exactly_where_the_player_stopped() {
    let mut game = Game::new();
    game.hold(forward(), 1.0);
    game.wait(0.1);
    assert_eq!(keys_told(&game), [Keys::held(1, 0, 0, true), Keys::held(0, 0, 0, true)]);

    game.hold(forward(), 1.0);
    game.wait(5.0);
    let reports = game.reports();
    assert!((5..10).contains(&reports.len()), "{reports:?}");
    assert_eq!(reports.last(), Some(&game.position()));
}

#[test]
fn a_resumed_player_is_known_to_be_standing_still() {
    let mut game = Game::new();
    game.send(Message::Correct(ahead(5.0)));
    game.wait(0.1);
    assert_eq!(keys_told(&game), [Keys::held(0, 0, 0, true)]);
}

#[test]
fn a_player_standing_still_says_nothing_and_seldom_wakes_the_actor() {
    let mut game = Game::new();
    game.wait(1.0);
    game.mocks.renderer.take();
    let handled = |game: &Game| game.physics.directory().report()[0].handled;
    let before = handled(&game);
    game.wait(60.0);
    assert!(handled(&game) - before < 300);
    assert!(game.mocks.session.take().is_empty() && game.mocks.renderer.take().is_empty());
}

#[test]
fn autorun_lasts_until_the_player_takes_over() {
    let mut game = Game::new();
    game.send(Message::Act(Action::ToggleAutorun));
    game.wait(1.0);
    assert_near(apart(start(), game.position()), 6.0, 0.25);

    game.hold(Controls { forward: -1, ..Controls::default() }, 0.1);
    game.wait(0.1);
    let stopped = game.position();
    game.wait(1.0);
    assert_eq!(game.position(), stopped);
}

#[test]
fn a_longer_charge_jumps_higher() {
    for (seconds, power) in [(0.0, 0.0), (0.5, 0.5), (3.0, 1.0)] {
        let mut game = Game::new();
        game.hold(Controls { jump: true, ..Controls::default() }, seconds);
        let heights = game.film(120).into_iter().map(|snapshot| snapshot.player.unwrap().point.z);
        let expected = Athletics { jump_skill: 200, ..Athletics::default() }.jump_height(power);
        assert_near(heights.fold(0.0, f32::max) - start().point.z, expected, 0.02);
        assert!(game.location().on_ground);
        let told = game.mocks.session.take();
        assert!(matches!(told[0], session::Message::Jumped { power: told, .. } if told == power));
    }
}

#[test]
fn keys_only_aim_a_jump_charged_from_a_stand_and_it_lands_without_sliding() {
    let mut game = Game::new();
    game.send(Message::Controls(Controls { jump: true, ..Controls::default() }));
    game.send(Message::Controls(Controls { jump: true, ..forward() }));
    game.wait(0.5);
    assert_eq!(apart(start(), game.position()), 0.0);
    assert_eq!(game.snapshot().jump_charge, Some(0.5));

    game.hold(forward(), 0.1);
    while !game.location().on_ground {
        game.wait(0.02);
    }
    let landed = game.position();
    assert_near(apart(start(), landed), 6.6, 0.6);
    game.wait(1.0);
    assert_eq!(game.position(), landed);
}

#[test]
fn a_jump_needs_ground_and_a_standing_player() {
    let mut game = Game::new();
    let jump = |game: &mut Game, power| game.physics.ask(|reply| Message::Jump(power, reply));
    assert!(jump(&mut game, f32::NAN).unwrap_err().contains("from 0 to 1"));
    game.send(Message::Act(Action::Motion(MotionCommand::SITTING)));
    assert!(jump(&mut game, 1.0).unwrap_err().contains("stand up"));
    game.send(Message::Act(Action::Motion(MotionCommand::READY)));
    assert!(!jump(&mut game, 1.0).unwrap().on_ground);
    assert!(jump(&mut game, 1.0).unwrap_err().contains("not on the ground"));
}

#[test]
fn an_emote_is_played_and_passed_on() {
    let (mut game, mut twin) = (Game::new(), Game::new());
    game.send(Message::Act(Action::Motion(MotionCommand::WAVE)));
    assert_eq!(keys_told(&game)[0].actions[0].command, MotionCommand::WAVE);
    game.wait(0.4);
    twin.wait(0.4);
    assert_ne!(game.instance(PLAYER).unwrap().parts, twin.instance(PLAYER).unwrap().parts);
}

#[test]
fn the_dead_do_not_move_until_the_server_raises_them() {
    let mut game = Game::new();
    let motion = |command| ObjectNews::Motion(Box::new(MotionState::holding(command).into()));
    game.tell(PLAYER, motion(MotionCommand::DEAD));
    game.hold(forward(), 1.0);
    assert_eq!(apart(start(), game.position()), 0.0);
    assert_eq!(keys_told(&game), []);

    game.tell(PLAYER, motion(MotionCommand::READY));
    game.hold(forward(), 1.0);
    assert!(apart(start(), game.position()) > 5.0);
}

#[test]
fn running_is_heard_as_footsteps() {
    let mut game = Game::new();
    game.hold(forward(), 2.0);
    let footstep =
        audio::Sound::Table { table: DataId(0x2000_0001), sound_type: 0x37, volume: None };
    let is_footstep =
        |message: &_| matches!(message, audio::Message::Play { sound, .. } if *sound == footstep);
    assert_eq!(game.mocks.audio.take().into_iter().filter(is_footstep).count(), 10);
}

#[test]
fn a_walk_covers_speed_times_time_and_lists_its_cells() {
    let mut game = Game::new();
    let walked = game.walk(TO_THE_DOOR, 2.0, 3.27);
    assert_near(apart(start(), walked.end.position), 6.54, 0.03);
    assert_eq!(walked.cells, [0xA9B4_001D, 0xA9B4_0102, 0xA9B4_0100].map(CellId));
    assert_eq!(game.reports().last(), Some(&walked.end.position));
    game.wait(1.0);
    assert_eq!(game.location(), walked.end);
}

#[test]
fn a_walk_that_makes_no_sense_is_refused_and_an_empty_one_only_turns() {
    let mut game = Game::new();
    for (speed, seconds) in [(-1.0, 1.0), (f32::NAN, 1.0), (1e9, 1.0), (1.0, -1.0), (1.0, 1e300)] {
        assert!(game.begin_walk(0.0, speed, seconds).take().unwrap().is_err());
    }
    assert_near(game.walk(90.0, 4.0, 0.0).end.position.heading().degrees(), 90.0, 0.001);
    assert!(Game::empty().begin_walk(0.0, 1.0, 1.0).take().unwrap().is_err());
}

#[test]
fn a_player_whose_setup_is_missing_still_runs() {
    let mut nobody = person(start());
    nobody.physics.setup = Some(DataId(0x0200_0BAD));
    let mut game = Game::with_player(nobody);
    game.hold(forward(), 1.0);
    assert_near(apart(start(), game.position()), 6.0, 0.25);
    assert!(game.instance(PLAYER).is_none());
}
