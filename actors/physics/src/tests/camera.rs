//! What the renderer is shown.

use client::physics::Action;

use super::*;

fn arm(snapshot: &RenderSnapshot) -> f32 {
    snapshot.eye.distance_to(&snapshot.player.unwrap().moved_by(Vec3::Z * 1.8 * 0.88))
}

#[test]
fn running_is_smooth_at_sixty_frames_a_second() {
    let mut game = Game::new();
    game.send(Message::Place(ahead(6.0)));
    game.send(Message::Controls(forward()));
    game.wait(0.3);
    for frames in game.film(90).windows(2) {
        assert_near(apart(frames[0].player.unwrap(), frames[1].player.unwrap()), 0.1, 0.004);
        assert_near(apart(frames[0].eye, frames[1].eye), 0.1, 0.004);
        assert_ne!(frames[0].figures[0].parts, frames[1].figures[0].parts);
    }
}

#[test]
fn the_mouse_orbits_the_camera_or_steers_the_body() {
    let mut game = Game::new();
    game.send(Message::Look { yaw: 20.0, pitch: 0.0, steer: false });
    assert_near(game.snapshot().eye.heading().degrees(), INTO_THE_OPEN + 20.0, 0.01);
    assert_near(game.position().heading().degrees(), INTO_THE_OPEN, 0.01);

    game.send(Message::Look { yaw: 10.0, pitch: 0.0, steer: true });
    assert_near(game.snapshot().eye.heading().degrees(), INTO_THE_OPEN + 30.0, 0.01);
    assert_near(game.position().heading().degrees(), INTO_THE_OPEN + 30.0, 0.01);
}

#[test]
fn zooming_in_ends_in_first_person_and_zooming_out_has_a_limit() {
    let mut game = Game::new();
    game.send(Message::Look { yaw: 180.0, pitch: 40.0, steer: false });
    game.send(Message::Zoom(50.0));
    game.wait(3.0);
    assert_near(arm(&game.snapshot()), 0.0, 0.001);
    assert!(game.instance(PLAYER).is_none());

    game.send(Message::Zoom(-1.0));
    game.send(Message::Zoom(-50.0));
    game.wait(3.0);
    assert_near(arm(&game.snapshot()), 30.0, 0.001);
    assert!(game.instance(PLAYER).is_some());

    game.send(Message::Act(Action::FirstPerson));
    game.wait(3.0);
    assert_near(arm(&game.snapshot()), 0.0, 0.001);
}

#[test]
fn a_wall_shortens_the_arm_at_once_and_it_grows_back_gently() {
    let mut game = Game::new();
    game.walk(TO_THE_DOOR, 2.0, 3.5);
    game.send(Message::Look { yaw: 180.0, pitch: 0.0, steer: false });
    let indoors = game.snapshot();
    assert!(arm(&indoors) < 3.5);
    assert!(whole_world().cell(indoors.eye.cell).unwrap().contains(indoors.eye.point));

    game.send(Message::Correct(ahead(10.0)));
    let arms: Vec<_> = game.film(120).iter().map(|snapshot| arm(snapshot)).collect();
    assert!(arms.windows(2).all(|pair| (-0.01..0.35).contains(&(pair[1] - pair[0]))), "{arms:?}");
    assert_near(arms[119], 4.5, 0.001);
}

#[test]
fn a_shut_door_stops_the_camera_but_an_open_one_and_a_crate_do_not() {
    let states = [
        (ObjectFlags::DOOR, PhysicsState::empty(), true),
        (ObjectFlags::DOOR, PhysicsState::ETHEREAL, false),
        (ObjectFlags::empty(), PhysicsState::empty(), false),
    ];
    for (flags, state, stops) in states {
        let mut game = Game::with_player(person(ahead(10.0)));
        let mut door = thing(DataId(0x0200_0004), ahead(6.5));
        (door.weenie.flags, door.physics.state, door.physics.scale) = (flags, state, Some(3.0));
        game.create(ObjectId(0x7000_0001), door);
        game.wait(0.1);
        assert_eq!(arm(&game.snapshot()) < 4.0, stops, "{flags:?} {state:?}");
    }
}

#[test]
fn the_camera_has_a_cell_of_its_own() {
    let mut game = Game::new();
    game.send(Message::Look { yaw: 0.0, pitch: -12.0, steer: false });
    game.walk(TO_THE_DOOR, 2.0, 2.6);
    let snapshot = game.snapshot();
    assert!(snapshot.player.unwrap().cell.is_indoors() && !snapshot.eye.cell.is_indoors());
}

#[test]
fn torches_burn_and_hold_still_for_a_capture() {
    let mut game = Game::new();
    game.wait(2.0);
    let capture = |game: &mut Game| {
        let snapshot = game.snapshot();
        let flames: Vec<_> =
            snapshot.particles.iter().map(|cloud| cloud.particles.clone()).collect();
        (snapshot.eye, snapshot.figures[0].parts.clone(), flames)
    };
    let burning = capture(&mut game);
    assert!(burning.2.iter().any(|flame| flame.len() > 8));
    game.wait(0.51);
    assert_ne!(capture(&mut game).2, burning.2);

    game.send(Message::HoldStill(true));
    let held = capture(&mut game);
    game.wait(45.01);
    assert_eq!(capture(&mut game), held);

    game.send(Message::Resident(Arc::default()));
    assert!(game.snapshot().particles.is_empty());
}

#[test]
fn the_eye_moves_aside_for_someone_who_stands_just_in_front() {
    let mut game = Game::new();
    let aside = |game: &mut Game| {
        let last = game.film(240).pop().unwrap();
        let player = last.player.unwrap();
        (player.rotation.inverse() * player.offset_to(&last.eye)).x
    };
    let alone = aside(&mut game);
    game.create(ObjectId(0x8000_0001), person(ahead(1.2)));
    let in_company = aside(&mut game);
    assert!((0.5..0.7).contains(&alone) && in_company > 1.6, "{alone} m, then {in_company} m");
}

#[test]
fn a_person_turns_their_head_to_a_player_who_is_near() {
    let mut game = Game::new();
    game.wait(1.0);
    let mut figure = game.instance(PLAYER).unwrap();
    // The fixture's body has too few parts for a person's.
    let head = figure
        .model
        .parts
        .iter()
        .map(|it| it.rest.origin.z)
        .enumerate()
        .max_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap()
        .0;
    figure.parts.resize(17, figure.parts[head]);
    figure.height = 1.8;
    let turned_towards = |east: f32, north: f32| {
        let mut figure = figure.clone();
        let (before, at) = (figure.parts[head].frame.matrix3, figure.position);
        crate::gaze::turn_head(
            &mut figure,
            &at.moved_by(at.rotation * Vec3::new(east, north, 0.0)),
        );
        let turn = figure.parts[head].frame.matrix3 * before.inverse();
        Heading::NORTH.turn_to(Heading::towards(turn * Vec3::Y)).round()
    };
    assert_eq!(
        [turned_towards(2.0, 2.0), turned_towards(8.0, 8.0), turned_towards(0.0, -2.0)],
        [45.0, 0.0, 0.0]
    );
}
