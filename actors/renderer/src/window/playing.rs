//! The event loop of the game: it polls the renderers' mailboxes, and paces the frames of the one
//! that is shown. The window and all that is on the graphics device pass from one to another.
//!
//! Everything that the renderer does happens under its supervision. One that has been rebuilt, or
//! has lost its graphics device, is given the same window again.

use std::{
    sync::Arc,
    time::{Duration, Instant},
};

use client::renderer::Message;
use config::Graphics;
use runtime::{Context, Directory, Supervised};
use scene::GpuError;
use winit::{
    application::ApplicationHandler,
    event::{DeviceEvent, DeviceId, WindowEvent},
    event_loop::{ActiveEventLoop, ControlFlow},
    window::{Window, WindowId},
};

use super::{Clients, Placement};
use crate::{Exit, Renderer, WindowError, screen::Screen};

/// The time between frames that nobody can see.
const HIDDEN_FRAME_TIME: Duration = Duration::from_millis(250);
/// A driver that is being reset or replaced may refuse for a while.
const DRIVER_RETRY: Duration = Duration::from_secs(2);

pub(super) struct Playing<'a> {
    placement: &'a mut Placement,
    clients: &'a mut dyn Clients,
    shown: Option<Directory>,
    graphics: &'a Graphics,
    window: Option<Arc<Window>>,
    is_occluded: bool,
    /// `None` once a frame has been drawn.
    waiting_since: Option<Instant>,
    next_frame: Instant,
    pub(super) outcome: Result<Exit, WindowError>,
}

impl<'a> Playing<'a> {
    pub(super) fn new(
        placement: &'a mut Placement,
        clients: &'a mut dyn Clients,
        graphics: &'a Graphics,
        since: Instant,
    ) -> Self {
        Self {
            shown: clients.party().shown(),
            placement,
            clients,
            graphics,
            window: None,
            is_occluded: false,
            waiting_since: Some(since),
            next_frame: Instant::now(),
            outcome: Ok(Exit::Quit),
        }
    }

    fn renderer(&mut self) -> Option<&mut Supervised<Renderer>> {
        self.clients.renderers().iter_mut().find(|it| Some(it.directory()) == self.shown.as_ref())
    }

    fn call<R>(
        &mut self,
        kind: &str,
        call: impl FnOnce(&mut Renderer, &mut Context<Message>) -> R,
    ) -> Option<R> {
        self.renderer()?.call(kind, call)
    }

    /// Returns false once the program is to end.
    fn serve(&mut self) -> bool {
        let party = self.clients.party().clone();
        // It is taken away first, since its client may be about to leave.
        let may_change = party.has_requests() || party.shown() != self.shown;
        let screen = may_change.then(|| self.call("Detach", Renderer::detach)).flatten().flatten();
        let goes_on = self.clients.serve();
        let screen = screen.or_else(|| {
            (party.shown() != self.shown)
                .then(|| self.call("Detach", Renderer::detach))
                .flatten()
                .flatten()
        });
        self.shown = party.shown();
        screen.and_then(|screen| self.call("Attach", |renderer, ctx| renderer.attach(screen, ctx)));
        goes_on
    }

    fn finish(&mut self, event_loop: &ActiveEventLoop, outcome: Result<Exit, WindowError>) {
        self.call("Close", |renderer, _| renderer.screen = None);
        self.window.iter().for_each(|window| self.placement.note(window));
        (self.outcome, self.window) = (outcome, None);
        event_loop.exit();
    }

    fn draw(&mut self, event_loop: &ActiveEventLoop, window: &Arc<Window>) {
        let size = window.inner_size();
        let is_hidden = self.is_occluded || size.width == 0 || size.height == 0;
        let most = self
            .renderer()
            .and_then(|it| it.actor())
            .map(|it| it.view.interface.known.settings.graphics.max_fps);
        let frame_time = most
            .filter(|_| !is_hidden)
            .map_or(HIDDEN_FRAME_TIME, |most| Duration::from_secs(1) / most);
        self.next_frame = Instant::now() + frame_time;

        let drawn = self.call("Draw", |renderer, ctx| {
            if renderer.screen.is_none() {
                renderer.attach(
                    Screen::new(Arc::clone(window), event_loop.owned_display_handle())?,
                    ctx,
                );
            }
            renderer.draw(ctx).map_err(WindowError::Gpu)
        });
        match drawn {
            Some(Err(error @ WindowError::Gpu(GpuError::OutOfMemory))) => {
                self.finish(event_loop, Err(error))
            }
            Some(Err(error)) if self.waiting_since.is_none() => {
                tracing::warn!("{error}");
                self.next_frame += DRIVER_RETRY;
            }
            Some(Err(error)) => self.finish(event_loop, Err(error)),
            Some(Ok(())) => {
                if let Some(since) = self.waiting_since.take() {
                    tracing::info!("first frame after {:.0?}", since.elapsed());
                }
            }
            None => {}
        }
    }
}

impl ApplicationHandler for Playing<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.placement.open_window(event_loop, self.graphics) {
            Ok(window) => self.window = Some(window),
            Err(error) => self.finish(event_loop, Err(error)),
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, id: WindowId, event: WindowEvent) {
        let Some(window) = self.window.clone().filter(|window| window.id() == id) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => {
                self.finish(event_loop, Ok(Exit::Quit))
            }
            WindowEvent::Occluded(is_occluded) => self.is_occluded = is_occluded,
            WindowEvent::RedrawRequested => self.draw(event_loop, &window),
            event => {
                let kind = match event {
                    WindowEvent::KeyboardInput { .. } => "Key",
                    WindowEvent::MouseInput { .. } => "Click",
                    _ => "WindowEvent",
                };
                self.call(kind, |renderer, ctx| {
                    if let Some(screen) = &mut renderer.screen {
                        screen.take(&event, &mut renderer.view, ctx.now());
                    }
                    renderer.send_orders(ctx);
                });
            }
        }
    }

    fn device_event(&mut self, _: &ActiveEventLoop, _: DeviceId, event: DeviceEvent) {
        if let DeviceEvent::MouseMotion { delta: (right, down) } = event {
            let pixels = glam::vec2(right as f32, down as f32);
            self.call("MouseMotion", |renderer, _| renderer.view.interface.move_mouse(pixels));
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let stop = (!self.serve()).then_some(Exit::Quit);
        let next_poll = self.clients.renderers().iter_mut().filter_map(Supervised::poll).min();
        let Some(window) = self.window.clone() else { return };
        if let Some(exit) = stop.or_else(|| self.renderer()?.actor()?.exit) {
            return self.finish(event_loop, Ok(exit));
        }
        let now = Instant::now();
        if now >= self.next_frame {
            window.request_redraw();
            // A hidden window may never be asked to draw.
            self.next_frame = now + HIDDEN_FRAME_TIME;
        }
        let wake = next_poll.map_or(self.next_frame, |delay| self.next_frame.min(now + delay));
        event_loop.set_control_flow(ControlFlow::WaitUntil(wake));
    }
}
