//! The crate against vectors that ACE produced, and against worlds altered to be awkward.

mod cells;
#[expect(dead_code, reason = "the collision tests use the rest")]
mod fixture;
mod ground;
mod items;
mod loading;
mod scenery;

// `fixture` is compiled into the collision tests too, which know this crate by this name.
use crate as world;
