//! The edge: winit's event loop, and the window that outlives any renderer drawing in it.

mod clients;
mod playing;
mod starting;
mod watching;

use std::{path::Path, sync::Arc, time::Instant};

use config::{Graphics, Settings};
use winit::{
    dpi::{LogicalSize, PhysicalPosition, PhysicalSize},
    error::EventLoopError,
    event_loop::{ActiveEventLoop, EventLoop},
    platform::run_on_demand::EventLoopExtRunOnDemand,
    window::{Icon, Window},
};

pub use self::{clients::Clients, watching::Playback};
use self::{playing::Playing, starting::Starting, watching::Watching};
use crate::{Choice, Exit, Listing, WindowError};

/// The connection to the display. A process can open it once, on its main thread.
pub struct Desktop {
    event_loop: EventLoop<()>,
    /// Kept for the first window, which logs how long its first frame took to come.
    opened: Option<Instant>,
    placement: Placement,
}

/// Where the last window was, so that the next one takes its place.
#[derive(Default)]
struct Placement(Option<(PhysicalSize<u32>, Option<PhysicalPosition<i32>>, bool)>);

impl Placement {
    fn note(&mut self, window: &Window) {
        if window.fullscreen().is_none() {
            self.0 =
                Some((window.inner_size(), window.outer_position().ok(), window.is_maximized()));
        }
    }

    fn open_window(
        &self,
        event_loop: &ActiveEventLoop,
        graphics: &Graphics,
    ) -> Result<Arc<Window>, WindowError> {
        let size = LogicalSize::new(graphics.window_width, graphics.window_height);
        let icon = image::load_from_memory(include_bytes!("../icon.png"))
            .expect("it is a PNG")
            .into_rgba8();
        let icon = Icon::from_rgba(icon.to_vec(), icon.width(), icon.height()).ok();
        let mut attributes = Window::default_attributes()
            .with_title("waygate")
            .with_window_icon(icon)
            .with_inner_size(size);
        // The desktop finds the window's entry and icon by this name.
        #[cfg(target_os = "linux")]
        {
            attributes = winit::platform::x11::WindowAttributesExtX11::with_name(
                attributes, "waygate", "waygate",
            );
        }
        if let Some((size, position, is_maximized)) = self.0 {
            attributes = attributes.with_inner_size(size).with_maximized(is_maximized);
            attributes.position = position.map(Into::into);
        }
        Ok(Arc::new(event_loop.create_window(attributes)?))
    }
}

impl Desktop {
    pub fn open() -> Result<Self, WindowError> {
        let began = Instant::now();
        // winit panics, where it might have failed, if it cannot load the keyboard library.
        let opened = std::panic::catch_unwind(|| {
            let builder = &mut EventLoop::builder();
            // That menu's Quit ends the process with no chance to log off and save.
            #[cfg(target_os = "macos")]
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
            builder.build()
        });
        let opened = opened.map_err(|_| WindowError::NoDisplay("a library is missing".into()))?;
        // Its errors begin with the place in its own source that raised them.
        let cause = |error: EventLoopError| {
            error.to_string().rsplit(": ").next().unwrap_or_default().to_owned()
        };
        let event_loop = opened.map_err(|error| WindowError::NoDisplay(cause(error)))?;
        Ok(Self { event_loop, opened: Some(began), placement: Placement::default() })
    }

    /// Asks where to play, saying first what `trouble` there was. `None` means quit.
    pub fn start_screen(
        &mut self,
        config_file: &Path,
        settings: &Settings,
        listing: Listing,
        trouble: Option<&str>,
    ) -> Result<Option<Choice>, WindowError> {
        self.opened = None;
        let mut starting =
            Starting::new(&mut self.placement, config_file, settings, listing, trouble);
        self.event_loop.run_app_on_demand(&mut starting)?;
        starting.outcome
    }

    /// Shows a replay until its window is closed.
    pub fn watch(
        &mut self,
        playback: &mut dyn Playback,
        timeline: ui::Timeline,
        settings: Settings,
    ) -> Result<(), WindowError> {
        let mut watching = Watching::new(&self.placement, playback, timeline, settings);
        self.event_loop.run_app_on_demand(&mut watching)?;
        watching.outcome
    }

    /// Runs the renderers, one of them in a window, until the player leaves or the program is told to stop.
    pub fn run(
        &mut self,
        clients: &mut dyn Clients,
        graphics: &Graphics,
    ) -> Result<Exit, WindowError> {
        let proxy = self.event_loop.create_proxy();
        clients.wake_with(Box::new(move || _ = proxy.send_event(())));
        let mut playing = Playing::new(
            &mut self.placement,
            clients,
            graphics,
            self.opened.take().unwrap_or_else(Instant::now),
        );
        self.event_loop.run_app_on_demand(&mut playing)?;
        playing.outcome
    }
}
