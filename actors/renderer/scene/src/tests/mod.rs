//! Image tests. They draw with the real device, which on a machine with no GPU is lavapipe.
//!
//! Set `WAYGATE_PICTURES` to a folder to keep the last picture that each test drew.

mod device;
mod effects;
mod gates;
mod house;
mod markers;
mod oracle;
mod outdoors;
mod test_scene;
mod town;
mod transitions;

pub(crate) use test_scene::GPU;
