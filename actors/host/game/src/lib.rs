//! The world that a host serves, and the players in it.
//!
//! It knows nothing of connections, actors or the disk. [`Game`] takes what happens and the time,
//! and hands back [`Outgoing`] messages and [`Effect`]s for the host to carry out. Each feature is a
//! module whose functions take the parts of the game that they need.

mod actions;
mod activity;
mod advancement;
mod allegiance;
mod allowance;
mod appearance;
mod appraisal;
mod approach;
mod attacks;
mod blows;
mod bosses;
mod casting;
mod chat;
mod chests;
mod commands;
mod contracts;
mod corpses;
mod creation;
mod creatures;
mod death;
mod describe;
mod detour;
mod discovery;
mod displacement;
mod doors;
mod editing;
mod effect;
mod enchanting;
mod entering;
mod entities;
mod equipment;
mod errand;
mod experience;
mod failure;
mod fellows;
mod fellowship;
mod fog;
mod friends;
mod game;
mod game_state;
mod gates;
mod giving;
mod ground;
mod hunting;
mod inhabitants;
mod inventory;
mod item_counters;
mod item_desc;
mod item_news;
mod item_use;
mod journal;
mod locks;
mod loot;
mod mechanisms;
mod monster;
mod movement;
mod objects;
mod options;
mod placement;
mod places;
mod player;
mod plots;
mod presence;
mod projectiles;
mod proposal;
mod purpose;
mod questions;
mod recovery;
mod relocation;
mod salvage;
mod saving;
mod scheduler;
mod settlement;
mod shard;
mod sheet_news;
mod spawning;
mod spellbook;
mod spells;
mod stances;
mod step;
mod story;
mod story_news;
mod supplies;
mod surroundings;
mod teleport;
mod thrown;
mod trade;
mod trades;
mod transaction;
mod transactions;
mod usables;
mod using;
mod vendors;
pub mod world_info;

pub use crate::{
    allowance::Allowances,
    creation::Applicant,
    effect::{Awaited, Effect, Moderation},
    game::Game,
    objects::Outgoing,
    relocation::SavedPlaces,
    scheduler::Scheduler,
    shard::FIRST_CHARACTER,
};
