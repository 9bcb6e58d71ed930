//! Turns "run at this speed, while turning" into poses, travel and hooks.
//!
//! [`Repertoire`] is a motion table with its animations, `state` applies the table's rules,
//! `sequence` plays what they queue, and [`Animator`] is the face that the rest of the crate sees.

mod animator;
mod repertoire;
mod sequence;
mod state;
#[cfg(test)]
mod tests;

pub(crate) use animator::{Animator, Intent};
pub(crate) use repertoire::Repertoire;
pub(crate) use sequence::Travel;
