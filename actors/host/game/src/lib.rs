//! The world that a host serves, and the players in it.
//!
//! It knows nothing of connections, actors or the disk. [`Game`] takes what happens and the time,
//! and hands back [`Outgoing`] messages and [`Effect`]s for the host to carry out. Each feature is a
//! module whose functions take the parts of the game that they need.

mod activity;
mod allowance;
mod approach;
mod chat;
mod commands;
mod creatures;
mod death;
mod describe;
mod effect;
mod entering;
mod fog;
mod game;
mod gates;
mod ground;
mod movement;
mod objects;
mod player;
mod presence;
mod relocation;
mod saving;
mod scheduler;
mod shard;
mod surroundings;
pub mod survey;
mod teleport;
mod thrown;
mod usables;
mod using;

pub use crate::{
    allowance::Allowances,
    effect::{Awaited, Effect},
    game::Game,
    objects::Outgoing,
    player::full_vitals,
    relocation::SavedPlaces,
    scheduler::Scheduler,
    shard::FIRST_CHARACTER,
};
