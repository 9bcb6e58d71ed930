//! Teleports, gates, corrections and restarts.

use client::streaming;
use runtime::Control;
use types::gate::{Facing, GateState, GateView, Nearby, Passage, Site};

use super::*;

fn dungeon_hall() -> Position {
    Position::new(DUNGEON.cell(0x100), Vec3::new(30.0, -40.0, -5.5), Heading::NORTH)
}

fn centres(game: &Game) -> Vec<Option<LandblockId>> {
    let centre = |message| match message {
        streaming::Message::PlayerAt(centre) => centre.map(|centre| centre.landblock),
        other => panic!("{other:?}"),
    };
    game.mocks.streaming.take().into_iter().map(centre).collect()
}

#[test]
fn a_lock_stops_a_jump_in_the_air_and_shuts_out_keys_mouse_and_reports() {
    let mut game = Game::new();
    game.physics.ask(|reply| Message::Jump(1.0, reply)).unwrap();
    game.wait(0.3);
    game.send(Message::Lock(true));
    let (held, view) = (game.position(), game.snapshot().eye.rotation);
    game.mocks.session.take();

    game.send(Message::Look { yaw: 90.0, pitch: 10.0, steer: true });
    game.hold(Controls { swing: 1, jump: true, ..forward() }, 1.0);

    assert_eq!((game.position(), game.snapshot().eye.rotation), (held, view));
    assert!(game.mocks.session.take().is_empty());
    assert!(game.begin_walk(0.0, 1.0, 1.0).take().unwrap().unwrap_err().contains("portal space"));
}

#[test]
fn after_a_teleport_only_the_new_place_is_reported_and_held_keys_count_again() {
    let mut game = Game::new();
    game.send(Message::Controls(forward()));
    game.wait(0.5);
    game.send(Message::Lock(true));
    game.mocks.session.take();
    game.send(Message::Place(dungeon_hall()));
    game.wait(2.0);
    let placed = game.location();
    assert!(placed.on_ground && apart(placed.position, dungeon_hall()) == 0.0);
    assert_eq!(game.snapshot().eye.cell, dungeon_hall().cell);
    assert_eq!(centres(&game), [Some(start().landblock()), Some(DUNGEON)]);

    game.send(Message::Lock(false));
    game.wait(0.2);
    let reports = game.reports();
    assert!(!reports.is_empty() && reports.iter().all(|report| report.landblock() == DUNGEON));
    assert!(apart(game.position(), dungeon_hall()) > 0.5);
}

#[test]
fn a_drop_after_a_teleport_is_reported_whole_however_long_the_tunnel_lasts() {
    let aloft = ahead(5.0).moved_by(Vec3::Z * 20.0);
    let [swift, fade, warp] = [0.5, 4.0, 6.5].map(|tunnel_seconds| {
        let mut game = Game::new();
        game.send(Message::Lock(true));
        game.send(Message::Place(aloft));
        game.wait(tunnel_seconds);
        assert_eq!(game.location(), Location { position: aloft, on_ground: false });

        game.send(Message::Lock(false));
        game.wait(4.0);
        assert!(game.location().on_ground);
        game.reports()
    });
    assert_eq!(swift[0], aloft);
    assert_near(swift.last().unwrap().distance_to(&ahead(5.0)), 0.0, 0.05);
    assert_eq!((&fade, &warp), (&swift, &swift));
}

#[test]
fn catching_up_gives_a_place_only_when_the_player_is_free_in_it() {
    let mut game = Game::new();
    let here = game.location();
    for (locked, expected) in [(true, None), (false, Some(here))] {
        game.send(Message::Lock(locked));
        game.send(Message::CatchUp(7));
        let told = game.mocks.session.take();
        assert!(
            matches!(told[..], [session::Message::CaughtUp { jump: 7, location }] if location == expected)
        );
    }
}

#[test]
fn a_teleport_ends_a_walk_early() {
    let mut game = Game::new();
    let answer = game.begin_walk(INTO_THE_OPEN, 2.0, 60.0);
    game.wait(1.0);
    game.send(Message::Lock(true));
    assert_near(apart(start(), answer.take().unwrap().unwrap().end.position), 2.0, 0.05);
}

#[test]
fn a_body_with_no_resident_ground_waits_for_it_without_falling() {
    let mut game = Game::new();
    game.send(Message::Resident(Arc::default()));
    game.send(Message::Place(dungeon_hall()));
    game.hold(forward(), 5.0);
    assert_eq!(game.location(), Location { position: dungeon_hall(), on_ground: false });
    assert_eq!(game.reports(), []);

    game.send(Message::Resident(whole_world()));
    assert!(game.location().on_ground);
}

#[test]
fn a_room_that_the_files_lack_falls_back_to_the_terrain() {
    let mut game = Game::new();
    let point = ahead(10.0).point.with_z(400.0);
    game.send(Message::Place(Position { cell: CellId(0xA9B4_0777), point, ..start() }));
    assert!(game.location().on_ground);
    assert_near(game.position().distance_to(&ahead(10.0)), 0.0, 0.02);
}

#[test]
fn a_rebuilt_actor_resumes_from_what_its_peers_send_in_any_order() {
    let mut game = Game::empty();
    game.physics.hold_jobs(true);
    game.send(Message::Enter(PLAYER));
    game.send(Message::Correct(ahead(10.0)));
    game.create(PLAYER, person(start()));
    game.send(Message::Resident(whole_world()));
    assert!(game.walk(INTO_THE_OPEN, 1.0, 1.0).end.on_ground);

    game.physics.hold_jobs(false);
    assert_near(apart(start(), game.instance(PLAYER).unwrap().position), 11.0, 0.05);
}

#[test]
fn a_long_stall_is_skipped() {
    let mut game = Game::new();
    game.send(Message::Controls(forward()));
    game.physics.order(Control::Pause);
    game.wait(120.0);
    game.physics.order(Control::Resume);
    assert!(apart(start(), game.position()) < 0.5);
}

#[test]
fn a_push_is_a_forced_position_and_a_velocity_that_dies_away() {
    let mut game = Game::new();
    game.send(Message::Correct(ahead(5.0)));
    let velocity = start().heading().forward() * 3.0;
    game.tell(PLAYER, ObjectNews::Velocity { velocity, spin: Vec3::ZERO });
    game.wait(2.0);
    assert_near(apart(start(), game.position()), 5.9, 0.1);
    assert_eq!(game.reports().last(), Some(&game.position()));
}

/// An open gate due south of the start. Its blocks stand on the ground, so its sill is a metre up.
fn gate_to(destination: Site) -> (Site, Message) {
    let mut origin = start().moved_by(Vec3::NEG_Y * 6.0);
    origin.point.z = whole_world().ground_height(&origin).unwrap() + 1.0;
    let site = Site::new(origin, Facing::North);
    let gate = GateView {
        address: "ABCDEFA".parse().unwrap(),
        realm: "overworld".to_owned(),
        site,
        state: GateState::Outgoing,
        chevrons_locked: 7,
        iris_shut: false,
        camouflage: None,
        peer: None,
        name: None,
        is_sealed: false,
        far_end: None,
        destination: Some(destination),
    };
    (site, Message::Gates(Arc::new(Nearby { gates: vec![gate], ..Nearby::default() })))
}

fn far_site() -> Site {
    Site::new(ahead(40.0).moved_by(Vec3::Z), Facing::East)
}

#[test]
fn a_gate_is_walked_into_without_jumping() {
    let mut game = Game::new();
    let (site, gates) = gate_to(far_site());
    game.send(gates);
    let on_the_sill = game.walk(180.0, 3.0, 2.0).end;
    assert!(on_the_sill.on_ground);
    assert!(site.local(&on_the_sill.position).length() < 0.3, "{on_the_sill:?}");

    let against_a_post = game.walk(90.0, 3.0, 2.0).end.position;
    assert_near(site.local(&against_a_post).x, 2.0, 0.15);

    game.send(Message::Gates(Arc::default()));
    assert_near(site.local(&game.position()).z, -1.0, 0.2);
}

#[test]
fn a_gate_costs_one_report_as_its_plane_is_passed_and_none_before() {
    for speed in [2.9, 3.0, 3.1] {
        let mut game = Game::new();
        let (site, gates) = gate_to(far_site());
        game.send(gates);
        game.walk(180.0, speed, 2.6);

        let depths: Vec<_> = game.reports().iter().map(|at| site.local(at).y).collect();
        assert!(depths.len() <= 17, "{depths:?}");
        assert!(depths.iter().any(|depth| (-0.125..0.0).contains(depth)), "{depths:?}");
    }
}

#[test]
fn someone_who_walks_into_a_gate_comes_out_on_their_feet() {
    let mut game = Game::new();
    let (from, gates) = gate_to(far_site());
    game.send(gates);
    let answer = game.begin_walk(180.0, 3.0, 10.0);
    game.wait(2.1);
    game.send(Message::Carry(Passage { from, to: far_site() }));
    let end = answer.take().unwrap().unwrap().end;
    assert!(end.on_ground && far_site().local(&end.position).length() < 0.4, "{end:?}");
}

#[test]
fn a_crossing_carries_body_velocity_and_camera_through_one_transform() {
    let mut game = Game::new();
    let (from, gates) = gate_to(far_site());
    let passage = Passage { from, to: far_site() };
    game.send(gates);
    game.walk(180.0, 3.0, 1.8);
    game.send(Message::Look { yaw: 15.0, pitch: 5.0, steer: false });
    game.send(Message::Controls(forward()));
    game.physics.ask(|reply| Message::Jump(0.0, reply)).unwrap();
    game.wait(0.15);
    let (body, eye) = (game.position(), game.snapshot().eye);

    game.send(Message::Carry(passage));

    let carried = game.position();
    assert_near(carried.distance_to(&passage.carry(&body)), 0.0, 0.001);
    assert_near(game.snapshot().eye.distance_to(&passage.carry(&eye)), 0.0, 0.01);
    assert!(game.snapshot().eye.rotation.angle_between(passage.carry(&eye).rotation) < 0.002);
    game.wait(0.2);
    let flown = carried.offset_to(&game.position());
    assert_near(flown.x, 1.2, 0.01);
    assert_near(flown.y, 0.0, 0.01);
}
