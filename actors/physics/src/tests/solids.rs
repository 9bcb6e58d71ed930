//! What doors, walls, missiles and dropped things put in the player's way, and where they rest.

use std::fs;

use dat::{
    AnimFrame, AnimRef, Animation, CELL_FILE, CylSphere, DatFile, DatSet, DatWriter, Frame,
    LinkGroup, Motion, MotionTable, PORTAL_FILE, Pair, Placement, Setup,
};
use wire::{MotionCommand, MotionState};

use super::*;

const OTHER: ObjectId = ObjectId(0x8000_0001);
const CRATE: DataId = DataId(0x0200_0004);
const DOOR: DataId = DataId(0x0200_0100);
const POST: DataId = DataId(0x0200_0101);
const DOOR_MOTIONS: DataId = DataId(0x0900_0100);
/// Where the door's leaf, a crate, is in each pose.
const SHUT: Vec3 = Vec3::ZERO;
const AJAR: Vec3 = Vec3::new(2.0, 0.0, 0.0);
const OPEN: Vec3 = Vec3::new(4.0, 0.0, 0.0);
const SWAY: Vec3 = Vec3::new(0.0, -0.1, 0.0);

/// The fixture files, with a post and with a sliding door that is stored ajar.
fn assets_with_a_door() -> Arc<Assets> {
    static ASSETS: LazyLock<Arc<Assets>> = LazyLock::new(|| {
        let (fixture, mut portal) = (fixture_assets(), DatWriter::portal());
        let original = fixture.files().portal();
        for entry in original.entries().map(Result::unwrap) {
            portal.insert_bytes(entry.id, original.bytes(&entry).unwrap()).unwrap();
        }
        let style = MotionCommand::NON_COMBAT.0;
        let mut ids = (0x0300_0100..).map(DataId);
        let mut motion = |key, stops: &[Vec3]| {
            let frame = |&at| AnimFrame { frames: vec![Frame::at(at)], hooks: Vec::new() };
            let animation = Animation {
                id: ids.next().unwrap(),
                num_parts: 1,
                num_frames: stops.len() as u32,
                part_frames: stops.iter().map(frame).collect(),
                ..Animation::default()
            };
            portal.insert(animation.id, &animation).unwrap();
            let all =
                AnimRef { anim_id: animation.id, low_frame: 0, high_frame: -1, framerate: 2.0 };
            Motion { key, anims: vec![all], ..Motion::default() }
        };
        let key = |command: MotionCommand| MotionTable::key(style, command.0);
        let (on, off) = (MotionCommand::ON, MotionCommand::OFF);
        let table = MotionTable {
            id: DOOR_MOTIONS,
            default_style: style,
            style_defaults: vec![Pair { key: style, value: off.0 }],
            cycles: vec![
                motion(key(off), &[SHUT]),
                motion(key(on), &[OPEN]),
                motion(key(MotionCommand::SITTING), &[SHUT, SWAY]),
            ],
            modifiers: Vec::new(),
            links: vec![
                LinkGroup { key: key(off), motions: vec![motion(on.0, &[SHUT, AJAR])] },
                LinkGroup { key: key(on), motions: vec![motion(off.0, &[OPEN, AJAR])] },
            ],
        };
        let ajar = Placement { key: 0, frames: vec![Frame::at(AJAR)], hooks: Vec::new() };
        let door = Setup {
            id: DOOR,
            placement_frames: vec![ajar],
            default_motion_table: DOOR_MOTIONS,
            ..fixture.files().get(CRATE).unwrap()
        };
        let cylinder = CylSphere { origin: Vec3::ZERO, radius: 0.5, height: 2.0 };
        let post = Setup { id: POST, cyl_spheres: vec![cylinder], ..Setup::default() };
        portal.insert(DOOR_MOTIONS, &table).unwrap();
        portal.insert(DOOR, &door).unwrap();
        portal.insert(POST, &post).unwrap();
        let cell = DatFile::open(fixtures::path("dat").join(CELL_FILE)).unwrap();
        Arc::new(Assets::new(DatSet::new(portal.into_file().unwrap(), cell, None)).unwrap())
    });
    Arc::clone(&ASSETS)
}

fn game() -> Game {
    Game::on(assets_with_a_door()).entered_as(person(start()))
}

/// Two metres thick, four metres ahead of the player.
fn door(pose: MotionCommand) -> ObjectDesc {
    let mut door = thing(DOOR, ahead(4.0));
    door.physics.scale = Some(2.0);
    door.physics.movement = Some(MotionState::holding(pose).into());
    door
}

fn creature(mut object: ObjectDesc) -> ObjectDesc {
    object.weenie.item_type = ItemType::CREATURE;
    object
}

/// How far the player gets of six metres, from the start.
fn reach(game: &mut Game) -> f32 {
    game.send(Message::Correct(start()));
    apart(start(), game.walk(INTO_THE_OPEN, 2.0, 3.0).end.position)
}

fn leaf(game: &mut Game) -> Vec3 {
    Vec3::from(game.instance(OTHER).unwrap().parts[0].frame.translation) / 2.0
}

#[test]
fn a_door_blocks_where_its_animation_puts_it_and_not_where_it_is_stored() {
    let mut game = game();
    let swing = |game: &mut Game, pose| {
        game.tell(OTHER, ObjectNews::Motion(Box::new(MotionState::holding(pose).into())));
        game.wait(1.5);
    };
    game.create(OTHER, door(MotionCommand::OFF));
    assert_near(reach(&mut game), 2.5, 0.1);
    swing(&mut game, MotionCommand::ON);
    assert_near(reach(&mut game), 6.0, 0.1);
    swing(&mut game, MotionCommand::OFF);
    assert_near(reach(&mut game), 2.5, 0.1);
}

#[test]
fn a_door_that_is_described_again_takes_the_new_pose_at_once() {
    let mut game = game();
    for (pose, at, metres) in
        [(MotionCommand::ON, OPEN, 6.0), (MotionCommand::OFF, SHUT, 2.5)].repeat(2)
    {
        game.create(OTHER, door(pose));
        assert_eq!(leaf(&mut game), at);
        assert_near(reach(&mut game), metres, 0.1);
    }
}

#[test]
fn a_description_that_repeats_a_doors_motion_does_not_cut_its_swing_short() {
    let mut game = game();
    game.create(OTHER, door(MotionCommand::OFF));
    let opening = MotionState::holding(MotionCommand::ON).into();
    game.tell(OTHER, ObjectNews::Motion(Box::new(opening)));
    game.wait(0.5);
    game.create(OTHER, door(MotionCommand::ON));
    assert!(leaf(&mut game).abs_diff_eq(AJAR, 0.01));
}

#[test]
fn a_creature_blocks_with_its_hulls_or_its_cylinders() {
    let (shut, open) = (door(MotionCommand::OFF), door(MotionCommand::ON));
    for (object, metres) in [(shut, 2.5), (open, 6.0), (thing(POST, ahead(4.0)), 3.0)] {
        let mut game = game();
        game.create(OTHER, creature(object));
        assert_near(reach(&mut game), metres, 0.1);
    }
}

#[test]
fn a_wall_that_sways_does_not_give_way_to_someone_who_leans_on_it() {
    let mut game = game();
    game.create(OTHER, creature(door(MotionCommand::SITTING)));
    let end = game.walk(INTO_THE_OPEN, 2.0, 8.0).end.position;
    assert_near(apart(start(), end), 2.45, 0.15);
}

#[test]
fn a_missile_blocks_nobody() {
    let mut game = game();
    let mut missile = thing(POST, ahead(4.0));
    missile.physics.state = PhysicsState::MISSILE;
    game.create(OTHER, missile);
    assert_near(reach(&mut game), 6.0, 0.1);

    game.tell(OTHER, ObjectNews::State(0));
    assert_near(reach(&mut game), 3.0, 0.1);
}

#[test]
fn a_thing_falls_to_the_ground_if_gravity_acts_on_it() {
    let (gravity, aloft) = (PhysicsState::GRAVITY, ahead(3.0).moved_by(Vec3::Z * 1.2));
    let height = |game: &mut Game| {
        game.wait(2.0);
        ahead(3.0).offset_to(&game.instance(OTHER).unwrap().position).z
    };
    for (state, rests_at) in [
        (gravity | PhysicsState::ETHEREAL, 0.0),
        (gravity, 0.0),
        (gravity | PhysicsState::STATIC, 1.2),
        (PhysicsState::empty(), 1.2),
    ] {
        let (mut game, mut item) = (game(), thing(POST, aloft));
        item.physics.state = state;
        game.physics.hold_jobs(true);
        game.create(OTHER, item);
        game.wait(1.0);
        game.physics.hold_jobs(false);
        assert_near(height(&mut game), rests_at, 0.01);

        let position = aloft;
        game.tell(
            OTHER,
            ObjectNews::Moved { position, velocity: None, on_ground: true, snap: true },
        );
        assert_near(height(&mut game), rests_at, 0.01);

        game.tell(OTHER, ObjectNews::State(gravity.bits()));
        assert_near(height(&mut game), 0.0, 0.01);
    }
}

#[test]
fn an_objects_lights_follow_its_lit_bit() {
    let mut game = game();
    game.create(OTHER, thing(CRATE, ahead(3.0)));
    assert!(!game.instance(OTHER).unwrap().lit);
    for (state, lit) in [(PhysicsState::LIT, true), (PhysicsState::empty(), false)] {
        game.tell(OTHER, ObjectNews::State(state.bits()));
        assert_eq!(game.instance(OTHER).unwrap().lit, lit);
    }
}

#[test]
fn an_object_whose_model_could_not_be_read_appears_once_it_can_be() {
    let folder = tempfile::tempdir().unwrap();
    let [_, portal] = [CELL_FILE, PORTAL_FILE].map(|name| {
        let bytes = fs::read(fixtures::path("dat").join(name)).unwrap();
        fs::write(folder.path().join(name), &bytes).unwrap();
        bytes
    });
    let assets = Arc::new(Assets::open(folder.path()).unwrap());
    let mut game = Game::on(assets).entered_as(person(start()));
    fs::write(folder.path().join(PORTAL_FILE), []).unwrap();
    game.create(OTHER, thing(CRATE, ahead(3.0)));
    game.wait(15.0);
    assert!(game.instance(OTHER).is_none());

    fs::write(folder.path().join(PORTAL_FILE), portal).unwrap();
    game.wait(11.0);
    assert!(game.instance(OTHER).is_some() && game.instance(PLAYER).is_some());
}
