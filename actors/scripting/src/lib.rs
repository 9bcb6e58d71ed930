//! Runs Lua plugins, each in a Lua state of its own.
//!
//! `prelude.lua` gives a plugin its `wg` and runs its tasks, and `sandbox.lua` takes the rest of Lua
//! away. What a plugin may do is decided in Rust alone, so nothing is lost if it subverts those.

mod actor;
mod commands;
pub mod definitions;
mod limits;
mod memory;
mod natives;
mod patterns;
mod permissions;
mod plugin;
mod source;
#[cfg(test)]
mod tests;
mod values;

pub use actor::Scripting;
pub use memory::Memory;
pub use plugins::SHIPPED;
