//! What the graphics device holds, and what happens when it goes or is fed nonsense.

use glam::{Quat, Vec3};
use types::Position;

use super::studio::{
    FIXTURES, GPU, MEADOW, SIZE, Studio, WALKER, brightness, by_house, fixtures, in_meadow,
};
use crate::{Canvas, Gpu, Scene};

fn before_the_house() -> Studio {
    let mut studio = Studio::fixture(|_| ());
    studio.aim(by_house(-4.0, -9.0, 2.0), by_house(0.0, 0.0, 1.0));
    studio
}

#[test]
fn a_scene_on_a_new_device_draws_what_the_lost_one_did() {
    let mut studio = before_the_house();
    let doomed = Gpu::headless().unwrap();
    studio.scene = Scene::new(&doomed);
    let before = studio.shoot();

    doomed.device.destroy();
    doomed.finish().unwrap();
    let outcome = studio.with_frame(|scene, frame| scene.capture(frame, SIZE[0], SIZE[1]));
    assert!(outcome.is_err() && doomed.is_lost());

    studio.scene = Scene::new(&GPU);
    assert!(studio.shoot() == before);
}

#[test]
fn unloading_the_world_frees_every_copy_of_it() {
    let mut studio = Studio::empty();
    studio.load(&fixtures(), MEADOW.around(1), |_| ());
    assert!(studio.aim(by_house(-4.0, -9.0, 2.0), by_house(0.0, 0.0, 1.0)).stats().copies > 10);
    studio.resident = Default::default();
    assert_eq!(studio.stats().copies, 0);
}

#[test]
fn frames_on_a_budget_end_with_the_whole_picture() {
    let mut studio = before_the_house();
    let canvas = Canvas::new(&GPU, SIZE[0], SIZE[1]).unwrap();
    let mut copies = None;
    // Every frame makes at least one copy, however slow the machine.
    loop {
        let stats = studio.with_frame(|scene, frame| scene.draw(frame, &canvas.target()));
        if copies.replace(stats.copies) == Some(stats.copies) {
            break;
        }
    }
    assert!(canvas.read().unwrap() == before_the_house().shoot());
}

#[test]
fn a_picture_of_an_impossible_size_is_refused() {
    for (width, height) in [(0, 10), (10, u32::MAX)] {
        let refusal = Canvas::new(&GPU, width, height).err().unwrap().to_string();
        assert!(refusal.contains(&format!("{width} x {height}")), "{refusal}");
    }
}

#[test]
fn nonsense_on_the_stage_costs_only_itself() {
    let mut studio = before_the_house();
    let sound = studio.shoot();
    for wild in [f32::NAN, f32::INFINITY, 1e30] {
        studio.add_figure(FIXTURES.model(WALKER).unwrap(), in_meadow(1.0, 1.0, 1.0));
        studio.stage.figures.last_mut().unwrap().position.point = Vec3::splat(wild);
    }
    assert!(studio.shoot() == sound);

    let eye = studio.stage.eye;
    studio.stage.eye = Position { rotation: Quat::from_xyzw(0.0, 0.0, 0.0, 0.0), ..eye };
    studio.shoot();
    studio.stage.eye = Position { point: Vec3::NAN, ..eye };
    assert_eq!(brightness(&studio.shoot()), 0.0);
}
