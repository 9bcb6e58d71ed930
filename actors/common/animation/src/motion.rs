//! Turns "run at this speed, while turning" into poses, travel and hooks.
//!
//! [`MotionSet`] is a motion table with its animations, `state` applies the table's rules,
//! `sequence` plays what they queue, and [`Animator`] is the face that the rest of the crate sees.

mod animator;
mod motion_set;
mod sequence;
mod state;
#[cfg(test)]
mod tests;

pub use animator::{Animator, Intent};
pub use motion_set::MotionSet;
pub use sequence::Travel;
