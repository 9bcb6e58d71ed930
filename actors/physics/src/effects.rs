//! What hooks set going: timed scripts, particle emitters and changes of tint.

mod emitter;
mod scripts;
mod sprays;
#[cfg(test)]
mod tests;
mod tint;

pub(crate) use scripts::Scripts;
pub(crate) use sprays::{Nozzle, Sprays};
pub(crate) use tint::{Ramp, Tint};
