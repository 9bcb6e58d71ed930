//! What the messages about an object come to, once stale ones have been left out.

use std::sync::Arc;

use glam::Vec3;
use types::Position;

use super::{Movement, ObjectDesc};

#[derive(Clone, Debug)]
pub enum ObjectNews {
    /// Also replaces an object that is known, as when it changes clothes or is picked up.
    Created(Arc<ObjectDesc>),
    Removed,
    /// `snap` is set when the server put it there, so that it should not glide.
    Moved {
        position: Position,
        velocity: Option<Vec3>,
        on_ground: bool,
        snap: bool,
    },
    Motion(Box<Movement>),
    Velocity {
        velocity: Vec3,
        spin: Vec3,
    },
    /// The physics state bits.
    State(u32),
    Sound {
        sound_type: u32,
        volume: f32,
    },
    Effect {
        script_type: u32,
        intensity: f32,
    },
}
