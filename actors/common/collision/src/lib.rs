//! Moving bodies through the world, by the retail client's rules.
//!
//! A [`Body`] steps through a [`Space`]: the landblocks in memory, and the live [`Obstacles`].

mod body;
mod collider;
mod contact;
mod obstacle;
mod shape;
mod sweep;
#[cfg(test)]
mod tests;

pub use body::{Body, PlaceError, SPEED_LIMIT, Step};
pub use contact::GroundContact;
pub use obstacle::{Obstacle, Obstacles, Space};
pub use shape::Shape;
pub use sweep::camera::sweep_camera;
