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
