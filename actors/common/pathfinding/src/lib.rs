//! Finds ways through the world from its collision data alone, so any files will do.
//!
//! There is no navigation mesh to build or to go stale: [`search`] walks a real body from node to
//! node, so a path holds just where physics would let it. A [`Planner`] joins such searches along
//! a way over the bare terrain, and chooses among portals and gates.

mod frontier;
mod goal;
mod links;
mod overland;
mod planner;
mod rooms;
mod search;
#[cfg(test)]
mod tests;
mod walking;

pub use goal::{Goal, NoWay};
pub use links::{Link, first_link};
pub use planner::{Path, Planner};
pub use search::search;
