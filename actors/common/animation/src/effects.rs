//! What hooks set going: timed scripts, particle emitters and changes of tint.

mod emitter;
mod emitters;
mod scripts;
#[cfg(test)]
mod tests;
mod tint;

pub use emitters::{EmitterMount, Emitters};
pub use scripts::Scripts;
pub use tint::{Ramp, Tint};
