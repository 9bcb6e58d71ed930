//! Draws waygate's world with wgpu. It knows nothing of windows, panels or actors.
//!
//! A [`Scene`] turns a [`Frame`] of snapshots into a picture in four steps:
//!
//! 1. `walk` follows portals from the eye's cell, to find what is seen and where on the screen.
//! 2. `gather` culls what stands there, and `queue` groups it for instancing.
//! 3. `view` puts it in order as a `plan` of draw calls, with `store`'s copies on the device.
//! 4. `passes` records that plan.

mod bare;
mod bindings;
mod blob_shadow;
mod camera;
mod canvas;
mod driver_output;
mod frame;
mod gate;
mod gather;
mod gpu;
mod grading;
mod grass;
mod instance;
mod known_gates;
mod lamps;
mod land;
mod lights;
mod outline;
mod overlay;
mod passes;
mod pipelines;
mod plan;
mod pool;
mod quality;
mod queue;
mod ripples;
mod scene;
mod shadow;
mod shadow_map;
mod sketch;
mod store;
mod sunbeams;
#[cfg(test)]
mod tests;
mod texture;
mod tunnel;
mod uniforms;
mod view;
mod walk;
mod weather;

pub use camera::Camera;
pub use canvas::{Canvas, Target};
pub use frame::Frame;
pub use gpu::{Gpu, GpuError};
pub use known_gates::Gates;
pub use quality::PresetLimit;
pub use scene::{Scene, Stats};
