//! The fade, the warp and the tunnel.

use std::sync::Arc;

use glam::Vec3;
use mail::renderer::{Tunnel, TunnelScene};

use super::{
    markers::{Marker, mark},
    studio::{FIXTURES, Studio, WALKER, brightness, by_house, difference},
};

fn facing_the_house() -> Studio {
    let mut studio =
        Studio::fixture(|landblock| mark(landblock, |_| Marker::Room)).under_marker_sky();
    studio.aim(by_house(0.0, -10.0, 1.5), by_house(0.0, 0.0, 1.5));
    studio
}

#[test]
fn a_fade_darkens_in_proportion() {
    let mut studio = facing_the_house();
    let full = brightness(&studio.shoot());
    for black in [1.0, 0.25] {
        studio.veil.black = black;
        assert!((brightness(&studio.shoot()) - full * (1.0 - black)).abs() < 1.0);
    }
}

#[test]
fn a_warp_shrinks_the_house_to_a_point_and_darkens_nothing() {
    let mut studio = facing_the_house();
    let sizes = [0.0, 0.5, 1.0].map(|warp| {
        studio.veil.warp = warp;
        let picture = studio.shoot();
        assert_eq!(Marker::Nothing.count(&picture), 0);
        Marker::Shell.count(&picture) as f32
    });
    assert!((sizes[1] / sizes[0] - 0.25).abs() < 0.05 && sizes[2] == 0.0, "{sizes:?}");
}

#[test]
fn the_tunnel_takes_the_place_of_the_world_and_rolls() {
    let mut studio = facing_the_house();
    let model = Marker::Figure.model(&FIXTURES.model(WALKER).unwrap());
    let scene = Some(Arc::new(TunnelScene { model, animation: None }));
    let mut shoot = |scene, parts, roll| {
        studio.veil.tunnel = Some(Tunnel { scene, parts, roll });
        studio.shoot()
    };
    let upright = shoot(scene.clone(), Vec::new(), 0.0);
    let (shown, black) = (Marker::Figure.count(&upright), Marker::Nothing.count(&upright));
    assert!(shown > 500 && shown + black == upright.pixels().len());
    assert!(difference(&upright, &shoot(scene.clone(), Vec::new(), 1.5), 64) > 0.03);
    let behind = vec![dat::Frame::at(Vec3::NEG_Y * 9.0); 6];
    assert_eq!(brightness(&shoot(scene, behind, 0.0)), 0.0, "its parts follow the animation");
    assert_eq!(brightness(&shoot(None, Vec::new(), 0.0)), 0.0, "files with no tunnel show black");
}
