//! What happens to a player in the places that the vectors leave out.

use dat::{LandBlock, LandBlockInfo};
use glam::Vec3;
use types::{CellId, Heading, LandblockId, ObjectId, Position};
use world::{Detail, Resident};

use super::{
    fixture::{self, DUNGEON, Draft, TOWN, at},
    roaming::{fault, roam},
    walker::{TICK, Walker},
};
use crate::{Body, Obstacle, Obstacles, PlaceError, Shape, Space};

/// The way in through the fixture house's front door, and a spot on that line 4 m outside.
const INWARDS: f32 = 330.0;
const BEFORE_THE_DOOR: Vec3 = Vec3::new(85.312, 100.328, 50.05);
const IN_THE_DOORWAY: Vec3 = Vec3::new(83.237, 103.922, 50.172);
const DOOR: ObjectId = ObjectId(7);

fn outdoors(point: Vec3) -> Position {
    Position::outdoors(TOWN, point, Heading::NORTH).unwrap()
}

/// The fixture world made level at the house's own height, with the house shifted.
fn level_town(shift: Vec3) -> Resident {
    let mut draft = Draft::bare();
    draft.region.land_defs.land_height_table[1] = 50.046_9;
    for id in TOWN.around(1) {
        draft.put_land(
            id,
            LandBlock { height: [1; 81], ..Default::default() },
            LandBlockInfo::default(),
        );
    }
    draft.shift_interiors(TOWN, shift);
    fixture::load_all(&draft.finish())
}

fn field() -> Walker {
    Walker::new(level_town(Vec3::ZERO), outdoors(Vec3::new(30.0, 30.0, 50.1)))
}

fn ahead(walker: &Walker, north: f32, up: f32) -> Position {
    Position {
        point: walker.body.position.point + Vec3::new(0.0, north, up),
        ..walker.body.position
    }
}

#[test]
fn a_building_across_a_border_lets_a_body_in_and_out_and_is_solid() {
    // Its origin stays in the town's landblock; its front door is in the one to the south.
    let shift = Vec3::new(0.0, -106.0, 0.0);
    let mut walker = Walker::new(level_town(shift), outdoors(BEFORE_THE_DOOR + shift));
    let outside = walker.body.position.cell;
    assert_eq!(outside.landblock(), LandblockId::new(0xA9, 0xB3));

    assert_eq!(walker.walk(INWARDS, 4.0, 1.6), [TOWN.cell(0x102), TOWN.cell(0x100)]);
    assert!(walker.body.position.point.y < 1.0, "it is measured from the building's landblock");
    assert_eq!(walker.walk(INWARDS - 180.0, 4.0, 1.6), [TOWN.cell(0x102), outside]);
    walker.walk(INWARDS + 90.0, 4.0, 0.4);
    assert_eq!(walker.walk(INWARDS, 4.0, 3.0), []);
    let to_wall = (IN_THE_DOORWAY + shift - walker.body.position.point_from(TOWN))
        .dot(Heading::from(INWARDS).forward());
    assert!((0.6..0.85).contains(&to_wall), "stopped {to_wall} m from the middle of the wall");
    assert!(roam(&walker.resident, 10_000, 2).borders > 20);
}

#[test]
fn rooms_a_kilometre_from_their_landblock_are_solid() {
    let shift = Vec3::new(1000.0, -1000.0, 0.0);
    let mut draft = Draft::new();
    draft.shift_interiors(DUNGEON, shift);
    let hall = at(0x0123_0100, 30.031, -39.953, -5.95);
    let mut near = Walker::new(fixture::resident(), hall);
    let mut far = Walker::new(
        fixture::load(&draft.finish(), [DUNGEON]),
        Position { point: hall.point + shift, ..hall },
    );

    for (heading, seconds) in [(54.0, 1.3), (77.0, 2.0), (35.0, 6.0), (200.0, 4.0)] {
        assert_eq!(far.walk(heading, 4.0, seconds), near.walk(heading, 4.0, seconds));
        assert!((far.body.position.point - shift).distance(near.body.position.point) < 0.2);
        assert!(far.body.on_ground());
    }
    assert!(roam(&far.resident, 10_000, 3).thresholds > 50);
}

#[test]
fn a_body_with_no_resident_ground_stays_still() {
    let mut distant_hills = Resident::default();
    distant_hills.insert(fixture::assets().load_landblock(TOWN, Detail::Terrain).unwrap().unwrap());
    for resident in [Resident::default(), distant_hills] {
        let space = Space { resident: &resident, obstacles: &Obstacles::default() };
        let aloft = outdoors(Vec3::new(30.0, 30.0, 90.0));
        let mut body = Body::new(Shape::HUMAN, aloft);
        assert_eq!(body.place(space, aloft), Err(PlaceError::NotResident));
        (0..100).for_each(|_| _ = body.step(space, Vec3::X, TICK));
        assert_eq!((body.position, body.velocity), (aloft, Vec3::ZERO));
    }
}

#[test]
fn a_runner_waits_at_the_edge_of_what_is_resident_and_goes_on_when_more_arrives() {
    let mut walker = Walker::new(level_town(Vec3::ZERO), outdoors(Vec3::new(188.0, 30.0, 50.1)));
    let east = walker.resident.get(TOWN.offset(1, 0).unwrap()).unwrap().clone();
    walker.resident.remove(east.id);
    assert_eq!(walker.walk(90.0, 8.0, 2.0), []);
    assert!(walker.body.on_ground());

    walker.resident.insert(east.clone());
    assert_eq!(walker.walk(90.0, 8.0, 1.0), [east.id.cell(2)]);
}

#[test]
fn a_jump_at_the_edge_of_the_world_comes_down_again() {
    let mut walker = Walker::new(level_town(Vec3::ZERO), outdoors(Vec3::new(381.0, 30.0, 50.1)));
    walker.body.launch(Vec3::new(8.0, 0.0, 6.0));
    walker.walk(90.0, 0.0, 3.0);
    assert!(walker.body.on_ground() && walker.body.position.point.z < 50.1, "{:?}", walker.body);
}

#[test]
fn a_shut_door_keeps_a_body_out_and_an_open_one_does_not() {
    let mut walker = Walker::new(fixture::resident(), outdoors(BEFORE_THE_DOOR));
    let middle = Position::new(TOWN.cell(0x102), IN_THE_DOORWAY + Vec3::Z * 1.2, INWARDS.into());
    let door = Obstacle::block(middle, Vec3::new(1.0, 0.05, 1.2));
    walker.obstacles.set(DOOR, door.clone());
    assert_eq!(walker.walk(INWARDS, 4.0, 2.0), []);
    assert!(!walker.body.overlaps(&door));

    walker.obstacles.remove(DOOR);
    assert_eq!(walker.walk(INWARDS, 1.0, 0.64), [TOWN.cell(0x102)]);
    assert!(walker.body.overlaps(&door));

    walker.obstacles.set(DOOR, door);
    assert_eq!(walker.walk(INWARDS, 4.0, 0.4), [TOWN.cell(0x100)], "shut on it, the door lets go");
    assert_eq!(walker.walk(INWARDS - 180.0, 4.0, 2.0), []);
}

#[test]
fn creatures_block_but_players_pass_through_each_other() {
    for (is_player, is_stopped) in [(false, true), (true, false)] {
        let mut walker = field();
        walker.body.is_player = true;
        walker.body.id = Some(ObjectId(1));
        walker
            .obstacles
            .set(ObjectId(1), Obstacle::creature(&Shape::HUMAN, ahead(&walker, 1.0, 0.0), false));
        walker.obstacles.set(
            ObjectId(2),
            Obstacle::creature(&Shape::HUMAN, ahead(&walker, 3.0, 0.0), is_player),
        );
        walker.walk(0.0, 4.0, 2.0);
        let gone = walker.body.position.point.y - 30.0;
        assert!(if is_stopped { (1.8..2.05).contains(&gone) } else { gone > 7.9 }, "{gone}");
    }
}

#[test]
fn a_body_steps_onto_a_low_block_and_is_stopped_by_a_high_one() {
    for (height, rise) in [(0.5, 0.5), (1.0, 0.0)] {
        let mut walker = field();
        let before = walker.body.position.point;
        walker.obstacles.set(
            DOOR,
            Obstacle::block(ahead(&walker, 4.0, height - 1.005), Vec3::new(2.0, 2.0, 1.0)),
        );
        walker.walk(0.0, 4.0, 1.0);
        assert!(
            (walker.body.position.point.z - before.z - rise).abs() < 0.001,
            "{:?}",
            walker.body
        );
        assert!(walker.body.on_ground());
    }
}

#[test]
fn a_body_placed_ankle_deep_in_a_block_stands_on_it() {
    let mut walker = field();
    let spot = walker.body.position;
    walker.obstacles.set(DOOR, Obstacle::block(ahead(&walker, 0.0, -0.455), Vec3::splat(0.5)));
    walker
        .body
        .place(Space { resident: &walker.resident, obstacles: &walker.obstacles }, spot)
        .unwrap();
    assert!(
        spot.offset_to(&walker.body.position).abs_diff_eq(Vec3::Z * 0.05, 0.001),
        "{:?}",
        walker.body
    );
}

#[test]
fn only_a_jump_takes_a_player_off_a_high_platform() {
    let mut walker = field();
    walker.obstacles.set(DOOR, Obstacle::block(ahead(&walker, 0.0, 2.0), Vec3::new(6.0, 2.0, 2.0)));
    let (on_top, space) = (
        ahead(&walker, 0.0, 4.1),
        Space { resident: &walker.resident, obstacles: &walker.obstacles },
    );
    walker.body.place(space, on_top).unwrap();

    walker.walk(45.0, 4.0, 1.6);
    let slid = walker.body.position.point - on_top.point;
    assert!((slid.x - 6.4 * 0.5f32.sqrt()).abs() < 0.01 && (1.9..2.25).contains(&slid.y), "{slid}");
    assert!(walker.body.on_ground() && slid.z > -0.11);

    walker.body.launch(Vec3::new(0.0, 4.0, 3.0));
    walker.walk(0.0, 0.0, 3.0);
    assert!(walker.body.on_ground() && walker.body.position.point.z < 50.1);
}

#[test]
fn a_landing_reports_its_speed() {
    let mut walker = field();
    walker.body.carry_to(ahead(&walker, 0.0, 20.0));
    let space = Space { resident: &walker.resident, obstacles: &walker.obstacles };
    let speed =
        (0..100).find_map(|_| walker.body.step(space, Vec3::ZERO, TICK).landing_speed).unwrap();
    assert!((speed - (2.0f32 * 9.8 * 20.0).sqrt()).abs() < 0.5, "{speed}");
}

#[test]
fn a_teleport_that_names_the_wrong_kind_of_cell_is_put_right() {
    let named_outdoors = Walker::new(fixture::resident(), at(0xA9B4_001D, 81.662, 106.65, 50.2));
    assert_eq!(named_outdoors.body.position.cell, TOWN.cell(0x100));
    let no_such_room = Walker::new(named_outdoors.resident, at(0xA9B4_0777, 30.0, 30.0, 0.0));
    assert_eq!(no_such_room.body.position.cell, CellId(0xA9B4_000A));
    assert!(no_such_room.body.on_ground());

    let Walker { resident, obstacles, mut body } = no_such_room;
    let in_the_rock = at(0x0123_0100, 34.654, -33.416, -6.0);
    assert_eq!(
        body.place(Space { resident: &resident, obstacles: &obstacles }, in_the_rock),
        Err(PlaceError::NoCell)
    );
}

#[test]
fn a_teleport_into_a_wall_or_a_window_ends_in_the_cell_that_holds_the_body() {
    let Walker { resident, obstacles, mut body } = field();
    let space = Space { resident: &resident, obstacles: &obstacles };
    for along in -20..20 {
        let in_the_wall =
            Vec3::new(84.85, 112.128, 51.3) + Heading::from(60.0).forward() * 0.1 * along as f32;
        body.place(space, Position::new(TOWN.cell(0x104), in_the_wall, Heading::NORTH)).unwrap();
        assert_eq!(fault(&resident, &body), None, "{in_the_wall}");
    }
}

#[test]
fn wild_numbers_move_nothing() {
    let Walker { resident, obstacles, body } = field();
    let space = Space { resident: &resident, obstacles: &obstacles };
    for wild in [f32::NAN, f32::INFINITY, f32::MAX, -1e20] {
        let mut moved = body.clone();
        moved.step(space, Vec3::splat(wild), TICK);
        moved.step(space, Vec3::ZERO, wild);
        moved.launch(Vec3::splat(wild));
        moved.step(space, Vec3::ZERO, TICK);
        assert!(
            moved.position.distance_to(&body.position) < 0.1 && moved.velocity.is_finite(),
            "{wild}: {moved:?}"
        );
        assert!(
            moved.place(space, Position { point: Vec3::splat(wild), ..body.position }).is_err()
        );
        assert!(sweep_camera(&resident, &body.position, Vec3::splat(wild), wild).is_finite());
    }
}

#[test]
fn the_camera_stops_at_walls_and_ground_and_follows_through_a_door() {
    const RADIUS: f32 = 0.3;
    let resident = fixture::resident();
    let inwards = Heading::from(INWARDS).forward();
    let head = Position::new(
        TOWN.cell(0x100),
        IN_THE_DOORWAY + inwards * 2.0 + Vec3::Z * 1.5,
        Heading::NORTH,
    );

    let through_the_door = sweep_camera(&resident, &head, inwards * -5.0, RADIUS);
    assert_eq!(through_the_door.cell, CellId(0xA9B4_001D));
    assert!((head.distance_to(&through_the_door) - 5.0).abs() < 0.001);
    assert_eq!(sweep_camera(&resident, &head, inwards * -2.0, RADIUS).cell, TOWN.cell(0x102));

    let on_the_floor = sweep_camera(&resident, &head, Vec3::NEG_Z * 5.0, RADIUS);
    assert_eq!(on_the_floor.cell, TOWN.cell(0x100));
    assert!((on_the_floor.point.z - IN_THE_DOORWAY.z - RADIUS).abs() < 0.002);

    let on_the_ground =
        sweep_camera(&resident, &through_the_door, Vec3::new(1.0, -1.0, -5.0), RADIUS);
    assert!(
        (on_the_ground.point.z - resident.ground_height(&on_the_ground).unwrap() - RADIUS).abs()
            < 0.002
    );

    for degrees in (0..360).step_by(5) {
        let eye = sweep_camera(
            &resident,
            &head,
            Heading::from(degrees as f32).forward() * 9.0 + Vec3::Z * 6.0,
            RADIUS,
        );
        assert!(resident.cell(eye.cell).is_some_and(|room| room.contains(eye.point)), "{eye}");
    }
}

/// With no live objects in the way.
fn sweep_camera(
    resident: &world::Resident,
    pivot: &Position,
    offset: Vec3,
    radius: f32,
) -> Position {
    let space = crate::Space { resident, obstacles: &crate::Obstacles::default() };
    crate::sweep_camera(space, pivot, offset, radius)
}
