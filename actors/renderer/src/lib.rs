//! The main-thread actor, with the window, its input and the frame loop. The panels are the `ui`
//! crate, and the 3D picture is `scene`.
//!
//! The world reaches it only as snapshots, and it never waits for another actor. It also runs with
//! no window, and then opens a graphics device only to take a screenshot.

mod actor;
mod chat_log;
mod error;
mod gamepads;
mod painter;
mod pane;
mod screen;
mod screenshot;
mod surface;
#[cfg(test)]
mod tests;
mod view;
mod window;

pub use actor::Renderer;
pub use error::WindowError;
pub use ui::{Choice, Exit, Listing, Timeline};
pub use window::{Clients, Desktop, Playback};

/// Names the graphics device that would draw, or says what to install.
pub fn probe_graphics() -> Result<String, String> {
    scene::Gpu::headless().map(|gpu| gpu.describe()).map_err(|error| error.to_string())
}
