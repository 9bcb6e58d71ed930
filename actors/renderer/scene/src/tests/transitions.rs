//! The fade, the warp and the tunnel.

use std::sync::Arc;

use glam::Vec3;
use world::snapshot::{Tunnel, TunnelScene};

use super::{
    markers::{Marker, mark},
    test_scene::{FIXTURES, TestScene, WALKER, brightness, by_house, difference},
};

fn facing_the_house() -> TestScene {
    let mut test_scene =
        TestScene::fixture(|landblock| mark(landblock, |_| Marker::Room)).under_marker_sky();
    test_scene.aim(by_house(0.0, -10.0, 1.5), by_house(0.0, 0.0, 1.5));
    test_scene
}

#[test]
fn a_fade_darkens_in_proportion() {
    let mut test_scene = facing_the_house();
    let full = brightness(&test_scene.shoot());
    for black in [1.0, 0.25] {
        test_scene.transition.black = black;
        assert!((brightness(&test_scene.shoot()) - full * (1.0 - black)).abs() < 1.0);
    }
}

#[test]
fn a_warp_shrinks_the_house_to_a_point_and_darkens_nothing() {
    let mut test_scene = facing_the_house();
    let sizes = [0.0, 0.5, 1.0].map(|warp| {
        test_scene.transition.warp = warp;
        let picture = test_scene.shoot();
        assert_eq!(Marker::Nothing.count(&picture), 0);
        Marker::Shell.count(&picture) as f32
    });
    assert!((sizes[1] / sizes[0] - 0.25).abs() < 0.05 && sizes[2] == 0.0, "{sizes:?}");
}

#[test]
fn the_tunnel_takes_the_place_of_the_world_and_rolls() {
    let mut test_scene = facing_the_house();
    let model = Marker::ModelInstance.model(&FIXTURES.model(WALKER).unwrap());
    let scene = Some(Arc::new(TunnelScene { model, animation: None }));
    let mut shoot = |scene, parts, roll| {
        test_scene.transition.tunnel = Some(Tunnel { scene, parts, roll });
        test_scene.shoot()
    };
    let upright = shoot(scene.clone(), Vec::new(), 0.0);
    let (shown, black) = (Marker::ModelInstance.count(&upright), Marker::Nothing.count(&upright));
    assert!(shown > 500 && shown + black == upright.pixels().len());
    assert!(difference(&upright, &shoot(scene.clone(), Vec::new(), 1.5), 64) > 0.03);
    let behind = vec![dat::Frame::at(Vec3::NEG_Y * 9.0); 6];
    assert_eq!(brightness(&shoot(scene, behind, 0.0)), 0.0, "its parts follow the animation");
    assert_eq!(brightness(&shoot(None, Vec::new(), 0.0)), 0.0, "files with no tunnel show black");
}
