//! Open gates, and what shows through them.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use config::GraphicsPreset;
use glam::Vec3;
use image::{RgbaImage, imageops};
use types::{
    Heading, LandblockId, Position,
    gate::{Facing, GateState, GateView, Nearby, Passage, Site},
};
use world::snapshot::Sky;

use super::{
    markers::{Marker, mark},
    test_scene::{FIXTURES, MEADOW, TestScene, WALKER, by_house, difference},
};

/// The source stands in a realm of its own, under a red sky.
const RED_REALM: LandblockId = LandblockId::new(0xAA, 0xB4);

fn passage(from: Facing, to: Facing) -> Passage {
    let source = Position::outdoors(RED_REALM, Vec3::new(183.0, 59.0, 62.0), Heading::NORTH);
    let before_the_house = by_house(0.0, 0.0, 0.0).moved_by(to.forward() * -24.0 + Vec3::Z);
    Passage { from: Site::new(source.unwrap(), from), to: Site::new(before_the_house, to) }
}

fn set_gates(test_scene: &mut TestScene, passage: Passage, [source, destination]: [GateState; 2]) {
    let gate = |address: &str, site, state, destination| GateView {
        address: address.parse().unwrap(),
        realm: String::new(),
        site,
        state,
        chevrons_locked: 7,
        iris_shut: false,
        camouflage: None,
        peer: None,
        name: None,
        is_sealed: false,
        far_end: None,
        destination,
    };
    let gates = vec![
        gate("SOURCEN", passage.from, source, Some(passage.to)),
        gate("ARRIVEA", passage.to, destination, None),
    ];
    test_scene.gates.update(&Nearby { gates, ..Nearby::default() }, test_scene.now);
}

fn connected(mut test_scene: TestScene, passage: Passage) -> TestScene {
    let red =
        Sky { fog_colour: Vec3::X, fog: Some((0.0, 40.0)), ..test_scene.skies.overworld.clone() };
    test_scene.skies.realms = vec![(Arc::new(BTreeSet::from([RED_REALM])), red)];
    set_gates(&mut test_scene, passage, [GateState::Outgoing, GateState::Incoming]);
    test_scene
}

fn approach(test_scene: &mut TestScene, site: Site, metres: f32) {
    test_scene.aim(site.at(Vec3::new(0.1 * metres, metres, 2.2)), site.opening_centre());
}

fn step_through(test_scene: &mut TestScene, passage: Passage) {
    test_scene.snapshot.eye = passage.carry(&test_scene.snapshot.eye);
    test_scene.snapshot.player = Some(test_scene.snapshot.eye);
}

fn middle(picture: &RgbaImage) -> RgbaImage {
    imageops::crop_imm(picture, 58, 38, 44, 44).to_image()
}

#[test]
fn the_view_through_a_gate_matches_the_view_after_the_step() {
    let mut test_scene = TestScene::fixture(|_| ());
    for (from, to) in Facing::ALL.into_iter().flat_map(|from| Facing::ALL.map(|to| (from, to))) {
        let passage = passage(from, to);
        test_scene = connected(test_scene, passage);
        test_scene.graphics.preset =
            if from == Facing::West { GraphicsPreset::High } else { GraphicsPreset::Low };
        let site = passage.from;
        test_scene.aim(site.at(Vec3::new(0.4, 0.001, 1.8)), site.at(Vec3::new(1.5, -9.0, 1.0)));
        let before = test_scene.shoot();
        test_scene.snapshot.eye = test_scene.snapshot.eye.moved_by(from.forward() * -0.002);
        step_through(&mut test_scene, passage);
        let changed = difference(&before, &test_scene.shoot(), 12);
        assert!(changed < 0.005, "{from} to {to}: {changed}");
    }
}

#[test]
fn from_a_distance_the_far_side_is_in_perspective_under_its_own_sky() {
    let passage = passage(Facing::East, Facing::North);
    let marked =
        TestScene::fixture(|landblock| mark(landblock, |_| Marker::Room)).under_marker_sky();
    let mut test_scene = connected(marked, passage);
    // Whatever stands behind the destination must not get in the way.
    let walker = Marker::ModelInstance.model(&FIXTURES.model(WALKER).unwrap());
    test_scene.add_figure(walker, passage.to.at(Vec3::new(-0.3, -3.0, 1.5)));
    approach(&mut test_scene, passage.from, 7.0);
    let through = test_scene.shoot();
    assert_eq!(through.get_pixel(0, 0).0, [255, 0, 0, 255], "around it is this realm's sky");

    step_through(&mut test_scene, passage);
    test_scene.snapshot.figures.clear();
    test_scene.gates = Default::default();
    let (through, there) = (middle(&through), middle(&test_scene.shoot()));
    assert!([Marker::Sky, Marker::Shell, Marker::Ground].iter().all(|m| m.count(&through) > 0));
    assert!(difference(&through, &there, 100) < 0.01);
}

#[test]
fn a_gate_may_lead_into_a_room() {
    let mut passage = passage(Facing::South, Facing::North);
    let marked =
        TestScene::fixture(|landblock| mark(landblock, |_| Marker::Cellar)).under_marker_sky();
    passage.to = Site::new(by_house(-2.7, -1.0, -1.0), Facing::North);
    let mut test_scene = connected(marked, passage);
    approach(&mut test_scene, passage.from, 7.0);
    assert_eq!(test_scene.marker_at(passage.from.opening_centre()), Marker::Cellar);
}

#[test]
fn a_traveller_in_front_hides_the_surface_and_one_behind_is_hidden() {
    let passage = passage(Facing::North, Facing::North);
    for (metres, shows) in [(1.0, true), (-1.0, false)] {
        let mut test_scene = connected(TestScene::empty().under_marker_sky(), passage);
        test_scene.load(&FIXTURES, [MEADOW], |landblock| mark(landblock, |_| Marker::Room));
        let walker = Marker::ModelInstance.model(&FIXTURES.model(WALKER).unwrap());
        test_scene.add_figure(walker, passage.from.at(Vec3::new(0.0, metres, 1.4)));
        approach(&mut test_scene, passage.from, 5.0);
        assert_eq!(Marker::ModelInstance.count(&middle(&test_scene.shoot())) > 50, shows);
    }
}

#[test]
fn a_gate_is_murky_until_its_far_side_has_loaded() {
    let passage = passage(Facing::North, Facing::North);
    let mut test_scene = connected(TestScene::empty(), passage);
    approach(&mut test_scene, passage.from, 7.0);
    assert!(
        middle(&test_scene.shoot()).pixels().all(|pixel| pixel[2] > pixel[0]),
        "blue, not the red sky"
    );
}

#[test]
fn the_camera_sees_an_arriving_player_through_the_back_of_the_gate() {
    let passage = passage(Facing::North, Facing::East);
    let mut test_scene = connected(TestScene::fixture(|_| ()), passage);
    approach(&mut test_scene, passage.to, -3.0);
    let behind_an_open_gate = test_scene.shoot();
    test_scene.gates = Default::default();
    assert!(difference(&middle(&behind_an_open_gate), &middle(&test_scene.shoot()), 32) < 0.01);
}

#[test]
fn an_opening_gate_bursts_outwards_and_settles() {
    let passage = passage(Facing::North, Facing::North);
    let mut test_scene = TestScene::empty();
    let (beside, in_front) = (Vec3::new(9.0, 4.0, 2.5), Vec3::new(0.0, 3.0, 2.5));
    test_scene.aim(passage.from.at(beside), passage.from.at(in_front));
    set_gates(&mut test_scene, passage, [GateState::Dialling; 2]);
    let sky = test_scene.color_at(passage.from.at(in_front));
    set_gates(&mut test_scene, passage, [GateState::Outgoing, GateState::Incoming]);
    test_scene.now += Duration::from_millis(400);
    assert_ne!(test_scene.color_at(passage.from.at(in_front)), sky);
    test_scene.now += Duration::from_secs(1);
    assert_eq!(test_scene.color_at(passage.from.at(in_front)), sky);
}

#[test]
fn with_no_models_for_them_blocks_are_drawn_as_cubes() {
    let site = passage(Facing::East, Facing::North).to;
    let ring = site.blocks().next().unwrap();
    let mut test_scene = TestScene::fixture(|_| ());
    test_scene.aim(site.at(Vec3::new(-3.0, 4.0, -0.5)), ring.at);
    let mut colour_when = |has_no_models| {
        let nearby = Nearby { blocks: vec![ring], has_no_models, ..Nearby::default() };
        test_scene.gates.update(&nearby, test_scene.now);
        test_scene.color_at(ring.at)
    };

    let (behind, cube) = (colour_when(false), colour_when(true));
    let is_near = |(seen, wanted): (u8, u8)| seen.abs_diff(wanted) <= 1;
    assert!(cube != behind && cube.into_iter().zip([80, 90, 109]).all(is_near), "{cube:?}");
}
