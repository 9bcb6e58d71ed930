//! What moves on a model: its motions, the scripts that their hooks start, and particles.
//!
//! This is plain code. The records that it needs come through an [`AssetCache`], which never waits.

mod cache;
mod effects;
mod motion;
#[cfg(test)]
mod tests;

pub use cache::{AssetCache, Fetched, LoadJob, LoadResult};
pub use effects::{EmitterMount, Emitters, Ramp, Scripts, Tint};
pub use motion::{Animator, Intent, MotionSet, Travel};
