//! The main-thread actor, in three parts: the window and its input, the panels, and the 3D scene,
//! which is the `scene` crate.
//!
//! The world reaches it only as snapshots, and it never waits for another actor. It also runs with
//! no window, and then opens a graphics device only to take a screenshot.

mod actor;
mod input;
mod interface;
mod order;
mod painter;
mod panels;
mod screenshot;
mod snapshots;
#[cfg(test)]
mod tests;
mod window;

pub use actor::Renderer;
pub use order::Exit;
pub use panels::start::Choice;
pub use window::{Desktop, WindowError};

/// Names the graphics device that would draw, or says what to install.
pub fn probe_graphics() -> Result<String, String> {
    scene::Gpu::headless().map(|gpu| gpu.describe()).map_err(|error| error.to_string())
}
