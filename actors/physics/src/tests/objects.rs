//! Everything that is not the player.

use client::audio;
use glam::Affine3A;
use rules::athletics::motion_rates;
use types::PartSwap;
use wire::{Attachment, Keys, MoveOptions, MoveTo, Movement, MovementKind, TurnTo};

use super::*;

const OTHER: ObjectId = ObjectId(0x8000_0001);
const TORCH: DataId = DataId(0x0200_0003);
const CRATE: DataId = DataId(0x0200_0004);

fn moved(position: Position, snap: bool) -> ObjectNews {
    ObjectNews::Moved { position, velocity: None, on_ground: true, snap }
}

fn ordered(kind: MovementKind) -> ObjectNews {
    ObjectNews::Motion(Box::new(Movement { kind, ..Movement::default() }))
}

fn to(place: Position) -> MoveTo {
    MoveTo {
        cell: place.cell,
        point: place.point,
        options: MoveOptions::default(),
        stop_distance: 0.6,
        min_distance: 0.0,
        fail_distance: f32::MAX,
        speed: 1.0,
        run_threshold: 15.0,
        heading: 0.0,
        run_rate: 1.5,
    }
}

fn shown(game: &mut Game, id: ObjectId) -> Position {
    game.instance(id).unwrap().position
}

#[test]
fn another_player_keeps_running_between_updates_and_glides_to_a_correction() {
    let mut game = Game::new();
    game.create(OTHER, person(ahead(2.0)));
    game.tell(
        OTHER,
        ordered(MovementKind::State(Keys::held(1, 0, 0, true).motion(motion_rates(1.0, true)))),
    );
    game.wait(1.0);
    assert_near(apart(start(), shown(&mut game, OTHER)), 6.0, 0.3);

    let mut film = game.film(1);
    game.tell(OTHER, moved(ahead(7.0), false));
    film.extend(game.film(60));
    let path: Vec<_> = film.iter().map(|snapshot| snapshot.figures[1].position).collect();
    for pair in path.windows(2) {
        assert!((0.06..0.18).contains(&apart(pair[0], pair[1])), "{path:?}");
    }
    assert_near(apart(start(), path[60]), 11.0, 0.3);

    game.tell(OTHER, moved(ahead(3.0), true));
    assert_near(apart(start(), shown(&mut game, OTHER)), 3.0, 0.001);
}

#[test]
fn a_creature_sent_indoors_walks_there_through_the_cells() {
    let mut game = Game::new();
    let room =
        Position::new(CellId(0xA9B4_0100), Vec3::new(81.662, 106.65, 50.172), Heading::NORTH);
    game.create(OTHER, person(start()));
    let facing_east = MoveTo {
        options: MoveOptions::CAN_WALK | MoveOptions::USE_FINAL_HEADING,
        heading: 90.0,
        ..to(room)
    };
    game.tell(OTHER, ordered(MovementKind::MoveToPosition(facing_east)));
    game.wait(6.0);

    let figure = game.instance(OTHER).unwrap();
    assert_eq!((figure.position.cell, &figure.cells[..]), (room.cell, &[room.cell][..]));
    assert_near(apart(figure.position, room), 0.57, 0.03);
    assert_near(figure.position.heading().degrees(), 90.0, 0.1);
}

#[test]
fn the_player_walks_to_what_they_use_without_telling_of_any_key() {
    let mut game = Game::new();
    game.create(OTHER, thing(CRATE, ahead(8.0)));
    game.tell(PLAYER, ordered(MovementKind::MoveToObject { target: OTHER, to: to(ahead(8.0)) }));
    game.wait(4.0);

    assert_near(apart(game.position(), ahead(8.0)), 0.6 + 0.45 + 0.71 - 0.03, 0.03);
    let told = game.mocks.session.take();
    assert!(told.iter().all(|message| matches!(message, session::Message::Moved { .. })));
    let here = game.position();
    assert!(
        matches!(told.last(), Some(session::Message::Moved { position, .. }) if *position == here)
    );
}

#[test]
fn a_key_cancels_an_order_and_a_wall_ends_one() {
    let mut game = Game::new();
    game.tell(PLAYER, ordered(MovementKind::MoveToPosition(to(ahead(12.0)))));
    game.wait(1.0);
    game.hold(Controls { turn: 1, ..Controls::default() }, 0.1);
    game.wait(3.0);
    assert_near(apart(start(), game.position()), 3.0, 0.3);

    game.send(Message::Correct(start()));
    let behind_the_house = start().moved_by(Heading::from_degrees(TO_THE_DOOR).forward() * 30.0);
    game.tell(PLAYER, ordered(MovementKind::MoveToPosition(to(behind_the_house))));
    game.wait(20.0);
    game.mocks.audio.take();
    game.wait(2.0);
    assert!(game.mocks.audio.take().is_empty(), "the player is still running at the wall");
}

#[test]
fn a_turn_faces_the_object_or_else_the_heading_given_for_it() {
    let mut game = Game::new();
    let turn = TurnTo { options: MoveOptions::default(), speed: 1.0, heading: 0.0 };
    let order =
        || ordered(MovementKind::TurnToObject { target: OTHER, target_heading: 200.0, turn });
    game.tell(PLAYER, order());
    game.wait(2.0);
    assert_near(game.position().heading().degrees(), 200.0, 0.1);

    game.create(OTHER, thing(CRATE, start().moved_by(Vec3::X * 3.0)));
    game.tell(PLAYER, order());
    game.wait(2.0);
    assert_near(game.position().heading().degrees(), 90.0, 0.1);
}

#[test]
fn a_door_blocks_until_it_is_ethereal_and_never_closes_on_the_player() {
    let mut game = Game::new();
    let tall_crate = || {
        let mut door = thing(CRATE, ahead(4.0));
        door.physics.scale = Some(2.0);
        door
    };
    let stride = |game: &mut Game, seconds| {
        apart(start(), game.walk(INTO_THE_OPEN, 2.0, seconds).end.position)
    };
    game.create(OTHER, tall_crate());
    assert_near(stride(&mut game, 3.0), 2.5, 0.1);

    game.tell(OTHER, ObjectNews::State(PhysicsState::ETHEREAL.bits()));
    assert_near(stride(&mut game, 0.75), 4.0, 0.1);

    game.tell(OTHER, ObjectNews::State(0));
    assert_near(stride(&mut game, 1.5), 7.0, 0.15);
    assert_near(apart(start(), game.walk(TO_THE_DOOR, 2.0, 3.0).end.position), 5.5, 0.1);

    game.tell(OTHER, ObjectNews::Removed);
    assert!(apart(start(), game.walk(TO_THE_DOOR, 2.0, 2.0).end.position) < 2.0);
}

#[test]
fn players_pass_through_each_other_unless_both_are_killers() {
    let killer = |position| {
        let mut killer = person(position);
        killer.weenie.flags |= ObjectFlags::PLAYER_KILLER;
        killer
    };
    for (player, metres) in [(person(start()), 6.0), (killer(start()), 2.1)] {
        let mut game = Game::with_player(player);
        game.create(OTHER, killer(ahead(3.0)));
        let end = game.walk(INTO_THE_OPEN, 2.0, 3.0).end.position;
        assert_near(apart(start(), end), metres, 0.1);
    }
}

#[test]
fn a_held_torch_burns_in_its_holders_swinging_hand() {
    let mut game = Game::new();
    let mut torch = thing(TORCH, start());
    torch.physics.parent = Some(Attachment { guid: PLAYER, location: 1 });
    game.create(OTHER, torch.clone());
    game.send(Message::Controls(forward()));
    game.wait(1.0);
    for snapshot in game.film(10) {
        let [holder, item] = &snapshot.figures[..] else { panic!("{:?}", snapshot.figures.len()) };
        let body =
            Affine3A::from_rotation_translation(holder.position.rotation, holder.position.point);
        let hand = (body * holder.parts[5].frame).transform_point3(Vec3::NEG_Z * 0.6);
        assert_near(item.position.point.distance(hand), 0.0, 0.001);
        let mut flames = snapshot.particles.iter().flat_map(|cloud| &cloud.particles);
        assert!(flames.any(|flame| flame.point.distance(hand) < 2.5));
    }

    torch.physics.parent = Some(Attachment { guid: PLAYER, location: 7 });
    game.create(OTHER, torch);
    assert!(game.instance(OTHER).is_none(), "the figure has no mouth to hold it in");
}

#[test]
fn a_change_of_clothes_keeps_the_old_ones_until_the_new_have_loaded() {
    let mut game = Game::new();
    let walked = game.walk(INTO_THE_OPEN, 2.0, 1.0).end;
    let head = |game: &mut Game| game.instance(PLAYER).unwrap().model.parts[1].form.id;
    let mut masked = person(start());
    masked.model.parts.push(PartSwap { part: 1, model: DataId(0x0100_0006) });
    game.physics.hold_jobs(true);
    game.create(PLAYER, masked);
    assert_eq!(head(&mut game), DataId(0x0100_0002));
    game.physics.hold_jobs(false);
    assert_eq!(head(&mut game), DataId(0x0100_0006));
    assert_eq!(game.location(), walked);
}

#[test]
fn effects_and_sounds_that_come_before_the_tables_are_not_lost() {
    let mut game = Game::new();
    game.wait(1.0);
    let torches = game.snapshot().particles.len();
    game.physics.hold_jobs(true);
    let mut other = person(ahead(3.0));
    other.model.parts.push(PartSwap { part: 1, model: DataId(0x0100_0006) });
    game.create(OTHER, other);
    game.tell(OTHER, ObjectNews::Effect { script_type: 24, intensity: 1.0 });
    game.tell(OTHER, ObjectNews::Sound { sound_type: 0x0F, volume: 0.5 });
    game.physics.hold_jobs(false);
    game.wait(1.0);

    assert_eq!(game.snapshot().particles.len(), torches + 1);
    let cry =
        audio::Sound::Table { table: DataId(0x2000_0001), sound_type: 0x0F, volume: Some(0.5) };
    let heard = game.mocks.audio.take();
    assert!(
        heard
            .iter()
            .any(|message| matches!(message, audio::Message::Play { sound, .. } if *sound == cry))
    );
}

#[test]
fn every_kind_of_hook_takes_effect() {
    let mut game = Game::new();
    game.create(OTHER, person(ahead(3.0)));
    game.tell(OTHER, ObjectNews::Effect { script_type: 4, intensity: 1.0 });
    let film = game.film(600);
    let figures: Vec<_> = film.iter().filter_map(|snapshot| snapshot.figures.get(1)).collect();
    let parts = || figures.iter().flat_map(|figure| &figure.parts);
    assert!(parts().any(|part| part.opacity < 1.0));
    assert!(parts().any(|part| part.luminosity.is_some() && part.diffuse.is_some()));
    assert!(figures.iter().any(|figure| figure.height != 1.8));
    assert!(figures.len() < film.len(), "NoDraw should have hidden it");
}

#[test]
fn a_wandering_animal_holds_still_for_a_capture_but_only_in_the_picture() {
    let mut game = Game::new();
    let mut sheep = person(ahead(3.0));
    sheep.weenie.flags = ObjectFlags::empty();
    game.create(OTHER, sheep);
    game.send(Message::HoldStill(true));
    let before = game.instance(OTHER).unwrap();
    game.tell(OTHER, ordered(MovementKind::MoveToPosition(to(ahead(9.0)))));
    game.wait(5.0);
    let after = game.instance(OTHER).unwrap();
    assert_eq!((after.position, after.parts), (before.position, before.parts));

    game.send(Message::HoldStill(false));
    assert_near(apart(start(), shown(&mut game, OTHER)), 8.4, 0.1);
}

#[test]
fn someone_else_in_portal_space_is_not_seen() {
    let mut game = Game::new();
    game.create(OTHER, person(ahead(3.0)));
    game.tell(OTHER, ObjectNews::State(PhysicsState::PLAYER_IN_PORTAL_SPACE.bits()));
    game.tell(PLAYER, ObjectNews::State(PhysicsState::PLAYER_IN_PORTAL_SPACE.bits()));
    assert!(game.instance(OTHER).is_none() && game.instance(PLAYER).is_some());
    game.tell(OTHER, ObjectNews::State(PhysicsState::PLAYER.bits()));
    assert!(game.instance(OTHER).is_some());
}

#[test]
fn nonsense_from_a_server_reaches_neither_the_player_nor_the_stage() {
    let mut game = Game::new();
    let mut rng = fastrand::Rng::with_seed(7);
    let mut wild =
        || [f32::NAN, f32::INFINITY, -f32::MAX, 1e18, -1e9, 0.0, 1e-30, 3.0][rng.usize(..8)];
    for round in 0..200 {
        let id = [OTHER, PLAYER][round % 2];
        let mut place = ahead(3.0);
        (place.point.x, place.rotation.w) = (if round % 3 == 0 { 90.0 } else { wild() }, wild());
        let mut desc = person(place);
        (desc.physics.scale, desc.physics.friction) = (Some(wild()), Some(wild()));
        desc.physics.parent = (round % 14 == 0).then_some(Attachment { guid: id, location: 1 });
        let mut state = Keys::held(1, 1, 1, true).motion(motion_rates(1.0, true));
        (state.forward.speed, state.sidestep.speed, state.turn.speed) = (wild(), wild(), wild());
        let to = MoveTo { speed: wild(), stop_distance: wild(), heading: wild(), ..to(place) };
        for news in [
            ObjectNews::Created(Arc::new(desc)),
            moved(place, false),
            ordered(MovementKind::State(state)),
            ordered(MovementKind::MoveToObject { target: id, to }),
            ObjectNews::Velocity { velocity: Vec3::splat(wild()), spin: Vec3::Z * wild() },
        ] {
            game.tell(id, news);
            game.wait(0.04);
            let snapshot = game.snapshot();
            assert!(snapshot.eye.is_finite() && game.position().is_finite(), "round {round}");
            assert!(
                snapshot.figures.iter().all(|figure| figure.position.is_finite()),
                "round {round}"
            );
        }
    }
}

#[test]
fn an_unwatched_character_asks_for_other_players_only_when_it_needs_them() {
    let (friend, stranger, post) =
        (ObjectId(0x5000_0002), ObjectId(0x5000_0003), ObjectId(0x8000_0001));
    let mocks = client::Mocks::default();
    let physics =
        Physics::new(mocks.peers(), fixture_assets(), &config::Settings::default()).unwatched();
    let mut game = Game { physics: TestActor::start(physics), mocks }.entered_as(person(start()));
    let asked_for = |game: &Game| -> Vec<ObjectId> {
        let wanted = |message| match message {
            session::Message::Describe(ids) => ids,
            _ => Vec::new(),
        };
        game.mocks.session.take().into_iter().flat_map(wanted).collect()
    };
    game.create(friend, person(ahead(6.0)));
    game.create(stranger, person(ahead(9.0)));
    game.create(post, thing(FIGURE, ahead(12.0)));
    assert_eq!(asked_for(&game), []);

    let kind = wire::MovementKind::State(wire::MotionState {
        sticky_to: Some(friend),
        ..Default::default()
    });
    game.tell(PLAYER, ObjectNews::Motion(Box::new(wire::Movement { kind, ..Default::default() })));
    assert_eq!(asked_for(&game), [friend]);
    game.create(friend, person(ahead(6.0)));

    assert!(game.instance(friend).is_some() && game.instance(post).is_some());
    assert_eq!(asked_for(&game), [stranger]);
}
