//! The actor that owns every live body, its animation and effects, and the camera.
//!
//! It turns the player's keys and the server's news into reports for session, sounds for audio and
//! a stage for the renderer. Collision itself belongs to `world`.

mod actor;
mod camera;
mod cast;
mod description;
mod direction;
mod effects;
mod entity;
mod gates;
mod library;
mod motion;
mod mover;
mod pilot;
mod portal;
mod puppet;
mod reports;
mod statics;
mod steering;
#[cfg(test)]
mod tests;
mod walk;

pub use actor::Physics;
