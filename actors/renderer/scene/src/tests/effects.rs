//! What `graphics.classic` leaves out: lamplight, water, lava and grass.

use std::{f32::consts::TAU, sync::Arc, time::Duration};

use glam::Vec3;
use world::{
    GroundKind, Image, Light, Merge, Model, Prop, TerrainTextures, Tile,
    snapshot::{Phase, Sky},
};

use super::test_scene::{FIXTURES, MEADOW, TREE, TestScene, brightness, difference, in_meadow};

/// Level ground of one colour, with unseen lamps 2 m above these points.
fn level(kind: GroundKind, [red, green, blue]: [u8; 3], lamps: &[(f32, f32)]) -> TestScene {
    let image = Arc::new(Image::new(1, 1, vec![red, green, blue, 0xFF]));
    let tiles = vec![Tile { image, tiling: 1.0, kind, terrain_type: 0 }];
    let textures = Arc::new(TerrainTextures { tiles, masks: Vec::new() });
    let light = Light { position: Vec3::Z * 2.0, color: Vec3::X, intensity: 2.0, falloff: 4.0 };
    let tree = Model::clone(&FIXTURES.model(TREE).unwrap());
    let lamp = Arc::new(Model { parts: Vec::new(), lights: vec![light], ..tree });
    let mut test_scene = TestScene::empty();
    test_scene.load(&FIXTURES, [MEADOW], |landblock| {
        let terrain = &mut landblock.terrain;
        terrain.merges.fill(Merge { base: 0, layers: Default::default() });
        (terrain.heights, terrain.extremes) = ([0.0; 81], [0.0; 2]);
        (terrain.normals, terrain.textures) = ([Vec3::Z; 81], textures.clone());
        let place = |&(x, y)| Prop::new(lamp.clone(), dat::Frame::at(Vec3::new(x, y, 0.0)), 1.0);
        landblock.outdoor = lamps.iter().map(place).collect();
    });
    test_scene
}

fn at_night(mut test_scene: TestScene) -> TestScene {
    test_scene.skies.overworld = Sky { ambient_colour: Vec3::ONE, ..Sky::default() };
    test_scene
}

/// How much redder than green the ground is at a point.
fn redness(test_scene: &mut TestScene, (x, y): (f32, f32)) -> u8 {
    let [red, green, ..] = test_scene.color_at(in_meadow(x, y, 0.0));
    red.saturating_sub(green)
}

#[test]
fn each_of_eight_lamps_leaves_a_pool_whether_its_square_is_cut_up_or_whole() {
    let round = |n: u8| (f32::from(n) * TAU / 8.0).sin_cos();
    let lamps: Vec<_> = (0..8).map(round).map(|(x, y)| (96.0 + 9.0 * x, 96.0 + 9.0 * y)).collect();
    let mut test_scene = at_night(level(GroundKind::Paving, [200; 3], &lamps));
    test_scene.graphics.field_of_view = 90.0;
    for height in [15.0, 25.0] {
        test_scene.aim(in_meadow(96.0, 95.0, height), in_meadow(96.0, 96.0, 0.0));
        for &lamp in &lamps {
            assert!(redness(&mut test_scene, lamp) > 60, "{lamp:?} from {height} m");
        }
        assert_eq!(redness(&mut test_scene, (96.0, 96.0)), 0);
    }
    test_scene.graphics.classic = true;
    assert_eq!(redness(&mut test_scene, lamps[0]), 0);
}

#[test]
fn a_lamp_behind_the_eye_lights_the_ground_ahead_by_night_only() {
    let mut day = level(GroundKind::Paving, [200; 3], &[(96.0, 95.0)]);
    day.aim(in_meadow(96.0, 96.0, 1.0), in_meadow(96.0, 98.0, 0.0)).skies.overworld.sun = Vec3::Z;
    assert_eq!(redness(&mut day, (96.0, 97.5)), 0);
    assert!(redness(&mut at_night(day), (96.0, 97.5)) > 10);
}

#[test]
fn no_sky_shows_between_the_pieces_of_lamplit_ground() {
    let mut test_scene = at_night(level(GroundKind::Paving, [200; 3], &[(96.0, 96.0)]));
    (test_scene.skies.overworld.fog_colour, test_scene.size) = (Vec3::Z, [640, 480]);
    for (x, y) in [(20.0, 3.0), (-7.0, 19.0), (-15.0, -15.0), (2.0, -20.0)] {
        test_scene.aim(in_meadow(99.0, 93.0, 15.0), in_meadow(99.0 + x, 93.0 + y, -5.0));
        assert_eq!(test_scene.shoot().pixels().filter(|it| it[2] > 128).count(), 0);
    }
}

#[test]
fn water_moves_and_takes_the_colour_of_the_sky() {
    for is_classic in [false, true] {
        let mut test_scene = level(GroundKind::Liquid, [40, 110, 170], &[]);
        test_scene.aim(in_meadow(96.0, 20.0, 2.0), in_meadow(96.0, 26.0, 0.0));
        (test_scene.graphics.classic, test_scene.skies.phase) = (is_classic, Phase::Running);
        let before = test_scene.shoot();
        test_scene.now += Duration::from_secs(1);
        assert_eq!(difference(&test_scene.shoot(), &before, 4) > 0.05, !is_classic);

        let mut red_under = |sky| {
            test_scene.skies.overworld.fog_colour = sky;
            test_scene.color_at(in_meadow(96.0, 60.0, 0.0))[0]
        };
        assert_eq!(red_under(Vec3::X) > red_under(Vec3::Z) + 20, !is_classic);
    }
}

#[test]
fn lava_needs_no_light() {
    let mut test_scene = at_night(level(GroundKind::Liquid, [250, 150, 30], &[]));
    let glowing =
        brightness(&test_scene.aim(in_meadow(96.0, 95.0, 9.0), in_meadow(96.0, 96.0, 0.0)).shoot());
    test_scene.graphics.classic = true;
    assert!(glowing > 2.5 * brightness(&test_scene.shoot()));
}

#[test]
fn grass_grows_on_turf_and_moves_in_the_wind() {
    let moves = |kind| {
        let mut test_scene = level(kind, [70, 140, 50], &[]);
        test_scene.aim(in_meadow(96.0, 93.0, 1.0), in_meadow(96.0, 96.0, 0.0));
        test_scene.skies.phase = Phase::Running;
        let before = test_scene.shoot();
        test_scene.now += Duration::from_secs(1);
        difference(&test_scene.shoot(), &before, 4)
    };
    assert!(moves(GroundKind::Turf) > 0.002);
    assert_eq!(moves(GroundKind::Paving), 0.0);
}
