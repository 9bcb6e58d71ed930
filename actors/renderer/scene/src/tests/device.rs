//! What the graphics device holds, and what happens when it goes or is fed nonsense.

use glam::{Quat, Vec3};
use types::Position;

use super::test_scene::{
    FIXTURES, GPU, MEADOW, SIZE, TestScene, WALKER, brightness, by_house, fixtures, in_meadow,
};
use crate::{Canvas, Gpu, GpuError, Scene};

fn before_the_house() -> TestScene {
    let mut test_scene = TestScene::fixture(|_| ());
    test_scene.aim(by_house(-4.0, -9.0, 2.0), by_house(0.0, 0.0, 1.0));
    test_scene
}

#[test]
fn a_scene_on_a_new_device_draws_what_the_lost_one_did() {
    let mut test_scene = before_the_house();
    let doomed = Gpu::headless().unwrap();
    test_scene.scene = Scene::new(&doomed);
    let before = test_scene.shoot();

    doomed.device.destroy();
    assert!(matches!(doomed.finish(), Err(GpuError::Lost)));
    // Everything has yet to be copied to it.
    test_scene.scene = Scene::new(&doomed);
    let outcome = test_scene.with_frame(|scene, frame| scene.capture(frame, SIZE)?.read());
    assert!(matches!(outcome, Err(GpuError::Lost)));

    test_scene.scene = Scene::new(&GPU);
    assert!(test_scene.shoot() == before);
}

#[test]
fn running_out_of_memory_is_an_error_and_no_panic() {
    let mut test_scene = before_the_house();
    let gpu = Gpu::headless().unwrap();
    test_scene.scene = Scene::new(&gpu);
    let limits = gpu.device.limits();
    // A terabyte or so.
    _ = gpu.device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d {
            width: limits.max_texture_dimension_2d,
            height: limits.max_texture_dimension_2d,
            depth_or_array_layers: limits.max_texture_array_layers,
        },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: wgpu::TextureFormat::Rgba32Float,
        usage: wgpu::TextureUsages::TEXTURE_BINDING,
        view_formats: &[],
    });
    let outcome = test_scene.with_frame(|scene, frame| scene.capture(frame, SIZE)?.read());
    assert!(matches!(outcome, Err(GpuError::OutOfMemory)), "{:?}", outcome.err());
}

#[test]
fn a_panic_is_put_down_to_the_device_only_if_that_has_failed() {
    let gpu = Gpu::headless().unwrap();
    let ours = std::panic::AssertUnwindSafe(|| gpu.attempt(|| panic!("a fault of ours")));
    assert!(std::panic::catch_unwind(ours).is_err());
    let outcome = gpu.attempt(|| {
        gpu.device.destroy();
        gpu.device.poll(wgpu::PollType::wait_indefinitely()).ok();
        panic!("as egui does");
    });
    assert!(matches!(outcome, Err(GpuError::Lost)));
}

#[test]
fn an_error_gives_its_cause_once() {
    let descriptor = wgpu::InstanceDescriptor {
        backends: wgpu::Backends::empty(),
        ..wgpu::InstanceDescriptor::new_without_display_handle()
    };
    let error = Gpu::new(wgpu::Instance::new(descriptor), None).unwrap_err();
    let GpuError::NoDriver(cause) = &error else { panic!("{error}") };
    assert!(error.to_string().contains(&cause.to_string()));
    assert!(std::error::Error::source(&error).is_none());
}

#[test]
fn unloading_the_world_frees_every_copy_of_it() {
    let mut test_scene = TestScene::empty();
    test_scene.load(&fixtures(), MEADOW.around(1), |_| ());
    assert!(test_scene.aim(by_house(-4.0, -9.0, 2.0), by_house(0.0, 0.0, 1.0)).stats().copies > 10);
    test_scene.resident = Default::default();
    assert_eq!(test_scene.stats().copies, 0);
}

#[test]
fn frames_on_a_budget_end_with_the_whole_picture() {
    let mut test_scene = before_the_house();
    let canvas = Canvas::new(&GPU, SIZE[0], SIZE[1]).unwrap();
    let mut copies = None;
    // Every frame makes at least one copy, however slow the machine.
    loop {
        let stats = test_scene.with_frame(|scene, frame| scene.draw(frame, &canvas.target()));
        if copies.replace(stats.copies) == Some(stats.copies) {
            break;
        }
    }
    assert!(canvas.read().unwrap() == before_the_house().shoot());
}

#[test]
fn a_screenshot_keeps_what_a_window_has_on_the_device_and_has_the_same_colours() {
    let mut test_scene = TestScene::fixture(|_| ());
    let plain = test_scene.aim(by_house(-12.0, -14.0, 7.0), by_house(0.0, 0.0, 1.0)).shoot();
    let window = Canvas::like(&GPU, SIZE, Some(wgpu::TextureFormat::Bgra8Unorm)).unwrap();
    let draw = |scene: &mut Scene, frame: &crate::Frame| scene.draw_fully(frame, &window.target());
    assert!(!test_scene.with_frame(draw).upload.is_zero());
    assert_eq!(super::test_scene::difference(&test_scene.shoot(), &plain, 1), 0.0);
    assert!(test_scene.with_frame(draw).upload.is_zero());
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
    let mut test_scene = before_the_house();
    let sound = test_scene.shoot();
    for wild in [f32::NAN, f32::INFINITY, 1e30] {
        test_scene.add_figure(FIXTURES.model(WALKER).unwrap(), in_meadow(1.0, 1.0, 1.0));
        test_scene.snapshot.figures.last_mut().unwrap().position.point = Vec3::splat(wild);
    }
    assert!(test_scene.shoot() == sound);

    let eye = test_scene.snapshot.eye;
    test_scene.snapshot.eye = Position { rotation: Quat::from_xyzw(0.0, 0.0, 0.0, 0.0), ..eye };
    test_scene.shoot();
    test_scene.snapshot.eye = Position { point: Vec3::NAN, ..eye };
    assert_eq!(brightness(&test_scene.shoot()), 0.0);
}
