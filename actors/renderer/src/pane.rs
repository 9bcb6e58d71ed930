//! A window that egui can be shown in. The start screen and the game both draw through one.

use std::{sync::Arc, time::Instant};

use config::Settings;
use scene::{Gpu, GpuError, Target};
use ui::{Gamepad, PadPointer};
use winit::{
    event::WindowEvent,
    event_loop::OwnedDisplayHandle,
    window::{Fullscreen, Window},
};

use crate::{WindowError, gamepads::Gamepads, painter::Painter, surface::Surface};

/// The scale is held down where it would leave less room than this, in points, or a large one
/// could push the very slider that undoes it off the screen.
const MIN_ROOM: egui::Vec2 = egui::vec2(640.0, 360.0);

pub(crate) struct Pane {
    pub(crate) window: Arc<Window>,
    surface: Surface,
    painter: Painter,
    input: egui_winit::State,
    is_fullscreen: bool,
    gamepads: Gamepads,
    pointer: PadPointer,
    polled: Instant,
    /// Whether a gamepad has been touched since the mouse was.
    is_on_gamepad: bool,
}

impl Pane {
    pub(crate) fn new(
        window: Arc<Window>,
        display: OwnedDisplayHandle,
    ) -> Result<Self, WindowError> {
        let surface = Surface::new(Arc::clone(&window), display)?;
        let painter = Painter::new(&surface.gpu, surface.format())?;
        let (egui, scale) = (painter.egui.clone(), window.scale_factor() as f32);
        let largest = surface.gpu.device.limits().max_texture_dimension_2d as usize;
        let root = egui::ViewportId::ROOT;
        let mut input =
            egui_winit::State::new(egui, root, &window, Some(scale), None, Some(largest));
        input.egui_input_mut().focused = window.has_focus();
        Ok(Self {
            is_fullscreen: window.fullscreen().is_some(),
            window,
            surface,
            painter,
            input,
            gamepads: Gamepads::default(),
            pointer: PadPointer::default(),
            polled: Instant::now(),
            is_on_gamepad: false,
        })
    }

    pub(crate) fn egui(&self) -> &egui::Context {
        &self.painter.egui
    }

    pub(crate) fn gpu(&self) -> &Gpu {
        &self.surface.gpu
    }

    pub(crate) fn check(&self) -> Result<(), GpuError> {
        self.surface.check()
    }

    /// Keeps an event for the next pass.
    pub(crate) fn feed(&mut self, event: &WindowEvent) {
        self.is_on_gamepad &=
            !matches!(event, WindowEvent::CursorMoved { .. } | WindowEvent::KeyboardInput { .. });
        _ = self.input.on_window_event(&self.window, event);
    }

    /// Has a gamepad work the panels, if it `is_pointing`. Gives it, and the seconds since it was last asked for.
    pub(crate) fn poll_gamepad(
        &mut self,
        settings: &Settings,
        is_pointing: bool,
    ) -> (Gamepad, f32) {
        let seconds =
            std::mem::replace(&mut self.polled, Instant::now()).elapsed().as_secs_f32().min(0.1);
        let pad = settings
            .input
            .gamepad
            .then(|| self.gamepads.poll())
            .filter(|_| self.window.has_focus())
            .unwrap_or_default();
        self.is_on_gamepad |= !pad.is_idle();
        let events = self.pointer.advance(
            &self.painter.egui,
            &pad,
            is_pointing && self.is_on_gamepad,
            seconds,
        );
        self.input.egui_input_mut().events.extend(events);
        (pad, seconds)
    }

    /// Returns what is left of the output once the window has acted on it.
    pub(crate) fn pass(
        &mut self,
        settings: &Settings,
        mut show: impl FnMut(&egui::Context),
    ) -> egui::PlatformOutput {
        let points =
            egui_winit::screen_size_in_pixels(&self.window) / self.window.scale_factor() as f32;
        let most = (points / MIN_ROOM).min_elem().max(0.5);
        self.painter.egui.set_zoom_factor(settings.interface.scale.min(most));
        let mut output = self.painter.pass(self.input.take_egui_input(&self.window), |egui| {
            show(egui);
            self.pointer.paint(egui);
        });
        let accesskit_update = output.accesskit_update.take();
        self.input.handle_platform_output(&self.window, output);
        egui::PlatformOutput { accesskit_update, ..Default::default() }
    }

    /// Shows the last pass over whatever `behind` draws. [`Self::check`] tells of a failure.
    pub(crate) fn present(&mut self, settings: &Settings, behind: impl FnOnce(&Target)) {
        let fullscreen = settings.graphics.fullscreen;
        if std::mem::replace(&mut self.is_fullscreen, fullscreen) != fullscreen {
            self.window.set_fullscreen(fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        self.surface.present(settings.graphics.vsync, |target| {
            behind(target);
            self.painter.paint(target).ok();
        });
    }
}
