//! The actor alone, with no window, against mock mailboxes.

use std::{
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use client::{Mocks, physics, renderer::Message};
use config::Settings;
use runtime::{Answer, Control, TestActor};
use world::Assets;

use crate::Renderer;

fn assets() -> Assets {
    Assets::open(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/dat")).unwrap()
}

fn start() -> (TestActor<Renderer>, Mocks) {
    let mocks = Mocks::default();
    let renderer = Renderer::new(
        mocks.peers(),
        Default::default(),
        Arc::new(assets()),
        Settings::default(),
        PathBuf::new(),
    );
    (TestActor::start(renderer), mocks)
}

#[test]
fn it_tells_physics_the_keys_when_either_starts_and_is_otherwise_idle() {
    let (mut renderer, mocks) = start();
    renderer.advance(Duration::from_secs(60));
    renderer.order(Control::Restarted(mocks.physics.port().id()));
    let sent = mocks.physics.take();
    assert!(
        matches!(sent[..], [physics::Message::Controls(_), physics::Message::Controls(_)]),
        "{sent:?}"
    );
}

#[test]
fn it_answers_with_the_settings_that_it_was_last_sent() {
    let (mut renderer, _) = start();
    let mut settings = Settings::default();
    settings.graphics.field_of_view = 75.0;
    renderer.send(Message::Settings(Arc::new(settings)));
    assert_eq!(renderer.ask(Message::AskSettings).graphics.field_of_view, 75.0);
    assert_eq!(renderer.ask(Message::Inspect), Err("there is no window".into()));
}

#[test]
fn a_screenshot_waits_for_a_fresh_stage_and_works_after_a_lost_device() {
    let (mut renderer, mocks) = start();
    let folder = tempfile::tempdir().unwrap();
    for name in ["before.png", "after.png"] {
        let (path, (reply, answer)) = (folder.path().join(name), Answer::awaited());
        renderer.send(Message::Screenshot(path.clone(), reply));
        assert_eq!(answer.take(), None);
        let Some(physics::Message::RenderSnapshot(reply)) = mocks.physics.take().pop() else {
            panic!("no question")
        };
        reply.send(Arc::default());
        renderer.advance(Duration::ZERO);
        assert_eq!(answer.take(), Some(Ok(())));
        assert_eq!(image::image_dimensions(path).unwrap(), (1280, 720));
        renderer.send(Message::LoseDevice);
    }
}

#[test]
fn the_world_map_has_eight_pixels_to_a_landblock() {
    let (assets, home) = (assets(), types::LandblockId::new(0xA9, 0xB4));
    let atlas = world::chart(&assets, home).unwrap();
    let across = usize::from(atlas.north_east.x - atlas.south_west.x) + 1;
    assert!(across > 1 && atlas.size[0] == 8 * across);
    assert!(atlas.buildings.iter().any(|building| building.landblock() == home));
}
