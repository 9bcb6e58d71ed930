//! The fixture world's house and dungeon, which another implementation wrote.

use glam::Vec3;
use types::{CellId, Heading, Position};
use world::snapshot::Overlays;

use super::{
    markers::{Marker, mark},
    test_scene::{FIXTURES, TestScene, WALKER, brightness, by_house, difference},
};

const DOOR: f32 = -2.7;

fn marked() -> TestScene {
    TestScene::fixture(|landblock| mark(landblock, |_| Marker::Room)).under_marker_sky()
}

#[test]
fn walls_are_solid_from_inside() {
    let mut test_scene = marked();
    let picture = test_scene.aim(by_house(DOOR, 0.0, 1.5), by_house(-9.0, 2.0, 1.5)).shoot();
    assert_eq!(Marker::Room.count(&picture), picture.pixels().len());
    assert!(!test_scene.scene.sees(CellId(0xA9B4_001D)), "the outdoors is not even drawn");
}

#[test]
fn the_window_shows_land_and_sky() {
    let picture = marked().aim(by_house(2.8, 1.5, 1.6), by_house(2.8, 9.0, 1.6)).shoot_and_check();
    for marker in [Marker::Sky, Marker::Ground, Marker::Room] {
        assert!(marker.count(&picture) > 200, "{marker:?}");
    }
    assert_eq!(Marker::Nothing.count(&picture), 0);
}

#[test]
fn the_outdoors_shows_again_through_the_door_and_the_far_window() {
    let mut test_scene = marked();
    test_scene.size = [320, 240];
    let window = by_house(2.8, 3.3, 1.6);
    test_scene.aim(by_house(-4.05, -4.8, 1.5), window).shoot_and_check();
    assert!(test_scene.scene.sees(CellId(0xA9B4_0104)));
}

#[test]
fn no_frame_jumps_on_the_way_in_or_out() {
    let (outside, inside) = (by_house(DOOR, -3.6, 1.5), by_house(DOOR, -2.7, 1.5));
    let inwards = Heading::from_degrees(-30.0);
    let mut test_scene = marked();
    test_scene.size = [96, 72];
    let cells = [0xA9B4_001D, 0xA9B4_0102, 0xA9B4_0100].map(CellId);
    for turn in [20.0, 90.0] {
        assert_eq!(test_scene.inch(outside, inside, inwards.turned(turn)), cells);
        let leaving = test_scene.inch(inside, outside, inwards.turned(turn + 180.0));
        assert!(leaving.iter().rev().eq(&cells));
    }
}

#[test]
fn someone_in_the_doorway_is_whole_from_both_sides() {
    for (eye, stands_at) in [(-6.0, -3.2), (-6.0, -3.4), (-0.5, -3.2), (-0.5, -3.4)] {
        let (mut test_scene, mut alone) = (marked(), TestScene::empty().under_marker_sky());
        test_scene.add_figure(
            Marker::ModelInstance.model(&FIXTURES.model(WALKER).unwrap()),
            by_house(DOOR, stands_at, 0.01),
        );
        let picture = test_scene.aim(by_house(DOOR, eye, 1.2), by_house(DOOR, -3.3, 1.0)).shoot();
        alone.snapshot = test_scene.snapshot.clone();
        let whole = Marker::ModelInstance.count(&alone.shoot());
        assert!(whole > 500);
        assert_eq!(
            Marker::ModelInstance.count(&picture),
            whole,
            "from {eye}, standing at {stands_at}"
        );
    }
}

#[test]
fn someone_outside_does_not_show_through_the_wall() {
    let mut test_scene = marked();
    test_scene.add_figure(
        Marker::ModelInstance.model(&FIXTURES.model(WALKER).unwrap()),
        by_house(-0.5, -4.5, 0.0),
    );
    let picture = test_scene.aim(by_house(-1.0, 0.0, 1.5), by_house(-1.5, -4.5, 1.0)).shoot();
    assert!(Marker::Ground.count(&picture) > 0, "the door is in view");
    assert_eq!(Marker::ModelInstance.count(&picture), 0);
}

fn in_dungeon(x: f32, y: f32, z: f32) -> Position {
    Position::new(CellId(0x0123_0100), Vec3::new(x, y, z), Heading::NORTH)
}

#[test]
fn the_dungeon_is_closed_all_the_way_down_the_ramp() {
    let mut test_scene = TestScene::empty().under_marker_sky();
    test_scene.load(&FIXTURES, [CellId(0x0123_0100).landblock()], |landblock| {
        mark(landblock, |cell| [Marker::Room, Marker::Cellar][usize::from(cell.id.index() % 2)]);
    });
    let (hall, ramp) = (in_dungeon(33.6, -37.2, -4.7), in_dungeon(34.5, -36.8, -4.7));
    let cells = test_scene.inch(hall, ramp, Heading::from_degrees(65.0));
    assert_eq!(cells, [0x0123_0100, 0x0123_0101].map(CellId));
    assert_eq!(Marker::Nothing.count(&test_scene.shoot()), 0);
}

#[test]
fn torches_light_rooms_at_night_but_not_the_land() {
    let night = |keeps_lights: bool, eye: Position, at: Position| {
        let mut test_scene = TestScene::fixture(|landblock| {
            for id in landblock.cells().map(|cell| cell.id).collect::<Vec<_>>() {
                landblock.cell_mut(id).unwrap().lights.retain(|_| keeps_lights);
            }
        });
        (test_scene.skies.overworld.sun, test_scene.skies.overworld.ambient_level) =
            (Vec3::ZERO, 0.0);
        brightness(&test_scene.aim(eye, at).shoot())
    };
    let (outside, away) = (by_house(DOOR, -4.0, 1.5), by_house(DOOR, -9.0, 0.0));
    assert_eq!(night(true, outside, away), night(false, outside, away));
    let (inside, corner) = (by_house(-0.5, -2.5, 1.5), by_house(-5.0, 3.0, 1.0));
    assert!(night(true, inside, corner) > 1.3 * night(false, inside, corner));
}

#[test]
fn rain_and_snow_show_through_the_window_but_never_fall_indoors() {
    for (rain, snow) in [(1.0, 0.0), (0.0, 1.0)] {
        let mut test_scene = marked();
        test_scene.size = [320, 240];
        let dry = test_scene.aim(by_house(2.8, 1.0, 1.6), by_house(2.8, 9.0, 1.6)).shoot();
        (test_scene.skies.overworld.raindrops, test_scene.skies.overworld.snow) = (rain, snow);
        let wet = test_scene.shoot();
        let changed = dry.pixels().zip(wet.pixels()).filter(|(dry, wet)| dry != wet);
        let over: Vec<_> = changed.map(|(dry, _)| Marker::of(dry.0)).collect();
        assert!(over.len() > 10, "{} pixels", over.len());
        assert!(!over.contains(&Marker::Room));
    }
}

#[test]
fn each_debug_overlay_draws_something_of_its_own() {
    let mut test_scene = TestScene::fixture(|_| ());
    test_scene.aim(by_house(-5.0, -9.0, 2.0), by_house(DOOR, 0.0, 1.0));
    let off = Overlays::default();
    let each = [
        Overlays { cells: true, ..off },
        Overlays { portals: true, ..off },
        Overlays { collision: true, ..off },
    ];
    let mut pictures = vec![test_scene.shoot()];
    for overlays in each {
        test_scene.overlays = overlays;
        let picture = test_scene.shoot();
        assert!(
            pictures.iter().all(|other| difference(other, &picture, 32) > 0.004),
            "{overlays:?}"
        );
        pictures.push(picture);
    }
}
