//! The world that a host serves, and the players in it.
//!
//! It knows nothing of connections, actors or the disk. [`Game`] takes what happens and the time,
//! and hands back [`Outgoing`] messages and [`Effect`]s for the host to carry out. Each feature is a
//! module whose functions take the parts of the game that they need.

mod activity;
mod advancement;
mod allowance;
mod appearance;
mod appraisal;
mod approach;
mod chat;
mod chests;
mod commands;
mod contracts;
mod creation;
mod creatures;
mod death;
mod describe;
mod effect;
mod entering;
mod entities;
mod equipment;
mod errand;
mod failure;
mod fog;
mod game;
mod game_state;
mod gates;
mod giving;
mod ground;
mod inventory;
mod item_counters;
mod item_desc;
mod item_news;
mod item_use;
mod movement;
mod objects;
mod options;
mod placement;
mod player;
mod presence;
mod purpose;
mod relocation;
mod salvage;
mod saving;
mod scheduler;
mod shard;
mod sheet_news;
mod step;
mod supplies;
mod surroundings;
mod teleport;
mod thrown;
mod trade;
mod transaction;
mod transactions;
mod usables;
mod using;
mod vendors;
pub mod world_info;

pub use crate::{
    allowance::Allowances,
    creation::Applicant,
    effect::{Awaited, Effect},
    game::Game,
    objects::Outgoing,
    relocation::SavedPlaces,
    scheduler::Scheduler,
    shard::FIRST_CHARACTER,
};
