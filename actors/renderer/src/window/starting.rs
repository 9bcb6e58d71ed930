//! The event loop of the start screen.

use std::{
    path::Path,
    time::{Duration, Instant},
};

use config::Settings;
use scene::GpuError;
use ui::{Choice, Listing, StartScreen};
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
    window::WindowId,
};

use super::Placement;
use crate::{WindowError, pane::Pane};

/// Enough for the backdrop's slow drift.
const FRAME_TIME: Duration = Duration::from_millis(33);

pub(super) struct Starting<'a> {
    placement: &'a mut Placement,
    screen: StartScreen,
    pane: Option<Pane>,
    next_frame: Instant,
    pub(super) outcome: Result<Option<Choice>, WindowError>,
}

impl<'a> Starting<'a> {
    pub(super) fn new(
        placement: &'a mut Placement,
        config_file: &Path,
        settings: &Settings,
        listing: Listing,
        trouble: Option<&str>,
    ) -> Self {
        let screen = StartScreen::new(config_file, settings.clone(), listing, trouble);
        Self { placement, screen, pane: None, next_frame: Instant::now(), outcome: Ok(None) }
    }

    fn finish(
        &mut self,
        event_loop: &ActiveEventLoop,
        outcome: Result<Option<Choice>, WindowError>,
    ) {
        self.pane.iter().for_each(|pane| self.placement.note(&pane.window));
        (self.outcome, self.pane) = (outcome, None);
        event_loop.exit();
    }
}

impl ApplicationHandler for Starting<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let window = self.placement.open_window(event_loop, &self.screen.settings.graphics);
        match window.and_then(|window| Pane::new(window, event_loop.owned_display_handle())) {
            Ok(pane) => self.pane = Some(pane),
            Err(error) => self.finish(event_loop, Err(error)),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(pane) = self.pane.as_mut().filter(|pane| pane.window.id() == id) else { return };
        let settings = &self.screen.settings.clone();
        match event {
            WindowEvent::CloseRequested => self.finish(event_loop, Ok(None)),
            WindowEvent::DroppedFile(path) => self.screen.import(&path),
            WindowEvent::RedrawRequested => {
                self.next_frame = Instant::now() + FRAME_TIME;
                pane.poll_gamepad(settings, true);
                pane.pass(settings, |egui| self.screen.show(egui));
                pane.present(settings, |_| {});
            }
            event => {
                pane.feed(&event);
                if matches!(
                    event,
                    WindowEvent::KeyboardInput { .. } | WindowEvent::MouseInput { .. }
                ) {
                    pane.pass(settings, |egui| self.screen.show(egui));
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.has_quit || self.screen.choice.is_some() {
            let choice = self.screen.choice.take();
            self.finish(event_loop, Ok(choice));
        }
        match self.pane.as_ref().map_or(Ok(()), Pane::check) {
            Ok(()) => {}
            // It has nothing that it could do without.
            Err(error @ GpuError::OutOfMemory) => self.finish(event_loop, Err(error.into())),
            Err(_) => {
                self.pane = None;
                self.resumed(event_loop);
            }
        }
        let now = Instant::now();
        if let Some(pane) = self.pane.as_ref().filter(|_| now >= self.next_frame) {
            pane.window.request_redraw();
            self.next_frame = now + FRAME_TIME;
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(self.next_frame));
    }
}
