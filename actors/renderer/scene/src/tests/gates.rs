//! Open gates, and what shows through them.

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use config::GraphicsPreset;
use glam::Vec3;
use image::{RgbaImage, imageops};
use mail::renderer::Sky;
use types::{
    Heading, LandblockId, Position,
    gate::{Facing, GateState, GateView, Nearby, Passage, Site},
};

use super::{
    markers::{Marker, mark},
    studio::{FIXTURES, MEADOW, Studio, WALKER, by_house, difference},
};

/// The source stands in a realm of its own, under a red sky.
const RED_REALM: LandblockId = LandblockId::new(0xAA, 0xB4);

fn passage(from: Facing, to: Facing) -> Passage {
    let source = Position::outdoors(RED_REALM, Vec3::new(183.0, 59.0, 62.0), Heading::NORTH);
    let before_the_house = by_house(0.0, 0.0, 0.0).moved_by(to.forward() * -24.0 + Vec3::Z);
    Passage { from: Site::new(source.unwrap(), from), to: Site::new(before_the_house, to) }
}

fn set_gates(studio: &mut Studio, passage: Passage, [source, destination]: [GateState; 2]) {
    let gate = |address: &str, site, state, destination| GateView {
        address: address.parse().unwrap(),
        realm: String::new(),
        site,
        state,
        chevrons_locked: 7,
        iris_shut: false,
        camouflage: None,
        peer: None,
        destination,
    };
    let gates = vec![
        gate("SOURCEN", passage.from, source, Some(passage.to)),
        gate("ARRIVEA", passage.to, destination, None),
    ];
    studio.gates.update(&Nearby { gates, ..Nearby::default() }, studio.now);
}

fn connected(mut studio: Studio, passage: Passage) -> Studio {
    let red = Sky { fog_colour: Vec3::X, fog: Some((0.0, 40.0)), ..studio.skies.overworld.clone() };
    studio.skies.realms = vec![(Arc::new(BTreeSet::from([RED_REALM])), red)];
    set_gates(&mut studio, passage, [GateState::Outgoing, GateState::Incoming]);
    studio
}

fn approach(studio: &mut Studio, site: Site, metres: f32) {
    studio.aim(site.at(Vec3::new(0.1 * metres, metres, 2.2)), site.opening_centre());
}

fn step_through(studio: &mut Studio, passage: Passage) {
    studio.stage.eye = passage.carry(&studio.stage.eye);
    studio.stage.player = Some(studio.stage.eye);
}

fn middle(picture: &RgbaImage) -> RgbaImage {
    imageops::crop_imm(picture, 58, 38, 44, 44).to_image()
}

#[test]
fn the_view_through_a_gate_matches_the_view_after_the_step() {
    let mut studio = Studio::fixture(|_| ());
    for (from, to) in Facing::ALL.into_iter().flat_map(|from| Facing::ALL.map(|to| (from, to))) {
        let passage = passage(from, to);
        studio = connected(studio, passage);
        studio.graphics.preset =
            if from == Facing::West { GraphicsPreset::High } else { GraphicsPreset::Low };
        let site = passage.from;
        studio.aim(site.at(Vec3::new(0.4, 0.002, 1.8)), site.at(Vec3::new(1.5, -9.0, 1.0)));
        let before = studio.shoot();
        studio.stage.eye = studio.stage.eye.moved_by(from.forward() * -0.004);
        step_through(&mut studio, passage);
        let changed = difference(&before, &studio.shoot(), 12);
        assert!(changed < 0.005, "{from} to {to}: {changed}");
    }
}

#[test]
fn from_a_distance_the_far_side_is_in_perspective_under_its_own_sky() {
    let passage = passage(Facing::East, Facing::North);
    let marked = Studio::fixture(|landblock| mark(landblock, |_| Marker::Room)).under_marker_sky();
    let mut studio = connected(marked, passage);
    // Whatever stands behind the destination must not get in the way.
    let walker = Marker::Figure.model(&FIXTURES.model(WALKER).unwrap());
    studio.add_figure(walker, passage.to.at(Vec3::new(-0.3, -3.0, 1.5)));
    approach(&mut studio, passage.from, 7.0);
    let through = studio.shoot();
    assert_eq!(through.get_pixel(0, 0).0, [255, 0, 0, 255], "around it is this realm's sky");

    step_through(&mut studio, passage);
    studio.stage.figures.clear();
    studio.gates = Default::default();
    let (through, there) = (middle(&through), middle(&studio.shoot()));
    assert!([Marker::Sky, Marker::Shell, Marker::Ground].iter().all(|m| m.count(&through) > 0));
    assert!(difference(&through, &there, 100) < 0.01);
}

#[test]
fn a_gate_may_lead_into_a_room() {
    let mut passage = passage(Facing::South, Facing::North);
    let marked =
        Studio::fixture(|landblock| mark(landblock, |_| Marker::Cellar)).under_marker_sky();
    passage.to = Site::new(by_house(-2.7, -1.0, -1.0), Facing::North);
    let mut studio = connected(marked, passage);
    approach(&mut studio, passage.from, 7.0);
    assert_eq!(studio.marker_at(passage.from.opening_centre()), Marker::Cellar);
}

#[test]
fn a_traveller_in_front_hides_the_surface_and_one_behind_is_hidden() {
    let passage = passage(Facing::North, Facing::North);
    for (metres, shows) in [(1.0, true), (-1.0, false)] {
        let mut studio = connected(Studio::empty().under_marker_sky(), passage);
        studio.load(&FIXTURES, [MEADOW], |landblock| mark(landblock, |_| Marker::Room));
        let walker = Marker::Figure.model(&FIXTURES.model(WALKER).unwrap());
        studio.add_figure(walker, passage.from.at(Vec3::new(0.0, metres, 1.4)));
        approach(&mut studio, passage.from, 5.0);
        assert_eq!(Marker::Figure.count(&middle(&studio.shoot())) > 50, shows);
    }
}

#[test]
fn a_gate_is_murky_until_its_far_side_has_loaded() {
    let passage = passage(Facing::North, Facing::North);
    let mut studio = connected(Studio::empty(), passage);
    approach(&mut studio, passage.from, 7.0);
    assert!(
        middle(&studio.shoot()).pixels().all(|pixel| pixel[2] > pixel[0]),
        "blue, not the red sky"
    );
}

#[test]
fn the_camera_sees_an_arriving_player_through_the_back_of_the_gate() {
    let passage = passage(Facing::North, Facing::East);
    let mut studio = connected(Studio::fixture(|_| ()), passage);
    approach(&mut studio, passage.to, -3.0);
    let behind_an_open_gate = studio.shoot();
    studio.gates = Default::default();
    assert!(difference(&middle(&behind_an_open_gate), &middle(&studio.shoot()), 32) < 0.01);
}

#[test]
fn an_opening_gate_bursts_outwards_and_settles() {
    let passage = passage(Facing::North, Facing::North);
    let mut studio = Studio::empty();
    let (beside, in_front) = (Vec3::new(9.0, 4.0, 2.5), Vec3::new(0.0, 3.0, 2.5));
    studio.aim(passage.from.at(beside), passage.from.at(in_front));
    set_gates(&mut studio, passage, [GateState::Dialling; 2]);
    let sky = studio.color_at(passage.from.at(in_front));
    set_gates(&mut studio, passage, [GateState::Outgoing, GateState::Incoming]);
    studio.now += Duration::from_millis(400);
    assert_ne!(studio.color_at(passage.from.at(in_front)), sky);
    studio.now += Duration::from_secs(1);
    assert_eq!(studio.color_at(passage.from.at(in_front)), sky);
}

#[test]
fn with_no_models_for_them_blocks_are_drawn_as_cubes() {
    let site = passage(Facing::East, Facing::North).to;
    let ring = site.blocks().next().unwrap();
    let mut studio = Studio::fixture(|_| ());
    studio.aim(site.at(Vec3::new(-3.0, 4.0, -0.5)), ring.at);
    let mut colour_when = |has_no_models| {
        let nearby = Nearby { blocks: vec![ring], has_no_models, ..Nearby::default() };
        studio.gates.update(&nearby, studio.now);
        studio.color_at(ring.at)
    };

    let (behind, cube) = (colour_when(false), colour_when(true));
    let is_near = |(seen, wanted): (u8, u8)| seen.abs_diff(wanted) <= 1;
    assert!(cube != behind && cube.into_iter().zip([80, 90, 109]).all(is_near), "{cube:?}");
}
