//! Moving bodies through the world, by the retail client's rules.
//!
//! A [`Body`] steps through a [`Space`]: the landblocks in memory, and the live [`Obstacles`].

mod body;
mod collider;
mod obstacle;
mod shape;
mod sweep;
#[cfg(test)]
mod tests;

pub use body::{Body, GRAVITY, GroundContact, PlaceError, SPEED_LIMIT, Space, Step};
pub use obstacle::{Obstacle, Obstacles};
pub use shape::Shape;
pub use sweep::camera::sweep_camera;
