//! The actor that owns every live body, its animation and effects, and the camera.
//!
//! It turns the player's keys and the server's news into reports for session, sounds for audio and
//! a snapshot for the renderer. The arithmetic is in `collision` and `animation`.

mod actor;
mod animated;
mod camera;
mod controller;
mod description;
mod entities;
mod entity;
mod flight;
mod following;
mod gates;
mod gaze;
mod motion_order;
mod mover;
mod player;
mod portal;
mod reports;
mod sky_effects;
mod statics;
mod steering;
#[cfg(test)]
mod tests;
mod walk;

pub use actor::Physics;
