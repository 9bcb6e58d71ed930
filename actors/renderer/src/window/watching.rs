//! The event loop of a replay. Its actors are simulated, so their time is the timeline's to give.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use client::renderer::Message;
use config::Settings;
use scene::Scene;
use types::Moment;
use ui::Timeline;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, ControlFlow},
    window::WindowId,
};

use super::Placement;
use crate::{WindowError, pane::Pane, view::View};

/// A seek goes on in steps of this much of the replay, for so long in each frame.
const SEEK_STEP: Duration = Duration::from_secs(1);
const SEEK_TIME: Duration = Duration::from_millis(100);

/// A recorded client, being run again.
pub trait Playback {
    fn now(&self) -> Moment;

    fn restart(&mut self) -> Result<(), String>;

    /// Gives what the renderer was sent on the way, which ends with the bodies as they are then.
    fn run_to(&mut self, moment: Moment) -> Result<Vec<(Moment, Message)>, String>;
}

pub(super) struct Watching<'a> {
    placement: &'a Placement,
    playback: &'a mut dyn Playback,
    timeline: Timeline,
    view: View,
    /// The recorded player's, which the free camera's replaces in the view.
    eye: Option<types::Position>,
    shown: Option<(Pane, Scene)>,
    last_frame: Instant,
    pub(super) outcome: Result<(), WindowError>,
}

impl<'a> Watching<'a> {
    pub(super) fn new(
        placement: &'a Placement,
        playback: &'a mut dyn Playback,
        timeline: Timeline,
        settings: Settings,
    ) -> Self {
        let view = empty_view(Arc::new(settings));
        Self {
            placement,
            playback,
            timeline,
            view,
            eye: None,
            shown: None,
            last_frame: Instant::now(),
            outcome: Ok(()),
        }
    }

    fn finish(&mut self, event_loop: &ActiveEventLoop, outcome: Result<(), WindowError>) {
        (self.outcome, self.shown) = (outcome, None);
        event_loop.exit();
    }

    /// Brings the replay nearer to the playhead.
    fn follow_playhead(&mut self) -> Result<(), String> {
        let (goal, began) = (self.timeline.playhead(), Instant::now());
        if goal < self.playback.now() {
            self.playback.restart()?;
            self.view = empty_view(Arc::clone(&self.view.interface.known.settings));
        }
        while self.playback.now() < goal && began.elapsed() < SEEK_TIME {
            for (at, message) in self.playback.run_to(goal.min(self.playback.now() + SEEK_STEP))? {
                if let Message::RenderSnapshot(bodies) = &message {
                    self.eye = Some(bodies.eye);
                }
                self.view.take(message, at);
            }
        }
        Ok(())
    }

    fn draw(&mut self) {
        let elapsed = std::mem::replace(&mut self.last_frame, Instant::now()).elapsed();
        if self.playback.now() == self.timeline.playhead() {
            self.timeline.advance(elapsed.min(SEEK_STEP));
        }
        if let Err(problem) = self.follow_playhead() {
            self.timeline.problem = Some(problem);
        }

        self.lay_out();
        let Some((pane, scene)) = &mut self.shown else { return };
        let (view, now) = (&self.view, self.playback.now());
        pane.present(&view.interface.known.settings, |target| {
            _ = scene.draw(&view.frame(now), target)
        });
    }

    fn lay_out(&mut self) {
        let (view, timeline, now) = (&mut self.view, &mut self.timeline, self.playback.now());
        let Some((pane, scene)) = &mut self.shown else { return };
        let (known, is_seeking) = (&mut view.interface.known, now < timeline.playhead());
        if let Some(eye) = timeline.eye.or(self.eye).filter(|&it| it != known.bodies.eye) {
            Arc::make_mut(&mut known.bodies).eye = eye;
        }
        let settings = Arc::clone(&known.settings);
        pane.poll_gamepad(&settings, true);
        pane.pass(&settings, |egui| {
            if !is_seeking {
                view.show(egui, now, &|cell| scene.sees(cell));
            }
            timeline.show(egui, &view.interface.known, is_seeking);
        });
        view.interface.orders.clear();
    }
}

fn empty_view(settings: Arc<Settings>) -> View {
    let mut view = View::default();
    view.interface.configure(settings);
    view.interface.known.is_replay = true;
    view
}

impl ApplicationHandler for Watching<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        let window =
            self.placement.open_window(event_loop, &self.view.interface.known.settings.graphics);
        match window.and_then(|window| Pane::new(window, event_loop.owned_display_handle())) {
            Ok(pane) => {
                pane.window.set_title("waygate: replay");
                let scene = Scene::new(pane.gpu());
                self.shown = Some((pane, scene));
            }
            Err(error) => self.finish(event_loop, Err(error)),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.finish(event_loop, Ok(())),
            WindowEvent::RedrawRequested => self.draw(),
            event => {
                self.shown.iter_mut().for_each(|(pane, _)| pane.feed(&event));
                // However slow frames are, the slider must see a press apart from its release.
                if matches!(event, WindowEvent::MouseInput { .. }) {
                    self.lay_out();
                }
            }
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some((pane, _)) = &self.shown else { return };
        if let Err(error) = pane.check() {
            return self.finish(event_loop, Err(error.into()));
        }
        let next_frame = self.last_frame
            + Duration::from_secs(1) / self.view.interface.known.settings.graphics.max_fps;
        if Instant::now() >= next_frame {
            pane.window.request_redraw();
            event_loop.set_control_flow(ControlFlow::Wait);
        } else {
            event_loop.set_control_flow(ControlFlow::WaitUntil(next_frame));
        }
    }
}
