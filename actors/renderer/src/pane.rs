//! A window that egui can be shown in. The start screen and the game both draw through one.

use std::sync::Arc;

use config::Settings;
use scene::{Gpu, GpuError, Target};
use winit::{
    event::WindowEvent,
    event_loop::OwnedDisplayHandle,
    window::{Fullscreen, Window},
};

use crate::{WindowError, painter::Painter, surface::Surface};

/// The scale is held down where it would leave less room than this, in points, or a large one
/// could push the very slider that undoes it off the screen.
const MIN_ROOM: egui::Vec2 = egui::vec2(640.0, 360.0);

pub(crate) struct Pane {
    pub(crate) window: Arc<Window>,
    surface: Surface,
    painter: Painter,
    input: egui_winit::State,
    is_fullscreen: bool,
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
        Ok(Self { is_fullscreen: window.fullscreen().is_some(), window, surface, painter, input })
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
        _ = self.input.on_window_event(&self.window, event);
    }

    /// Returns what is left of the output once the window has acted on it.
    pub(crate) fn pass(
        &mut self,
        settings: &Settings,
        show: impl FnMut(&egui::Context),
    ) -> egui::PlatformOutput {
        let points =
            egui_winit::screen_size_in_pixels(&self.window) / self.window.scale_factor() as f32;
        let most = (points / MIN_ROOM).min_elem().max(0.5);
        self.painter.egui.set_zoom_factor(settings.interface.scale.min(most));
        let mut output = self.painter.pass(self.input.take_egui_input(&self.window), show);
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
