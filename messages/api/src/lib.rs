//! All that a person or a script can do or see.
//!
//! Panels, keys, chat, the console and recordings act through [`Command`], which ends in an
//! [`Answer`] or a [`Refusal`]. They learn through [`ClientState`] and [`Event`]. Each feature is a
//! module with its own part of each, and with its rows of the [`table`] of typed commands.

pub mod actors;
pub mod allegiance;
pub mod appraisal;
mod args;
pub mod books;
pub mod character;
pub mod chat;
pub mod combat;
mod command;
pub mod console;
mod event;
pub mod fellowship;
pub mod friends;
mod gates;
pub mod inventory;
pub mod lobby;
mod log;
pub mod loot;
pub mod magic;
pub mod movement;
pub mod navigation;
pub mod objects;
pub mod options;
pub mod panels;
pub mod party;
mod permission;
pub mod plugins;
pub mod questions;
pub mod quests;
mod refusal;
pub mod report;
mod state;
pub mod table;
mod target;
#[cfg(test)]
mod tests;
pub mod trade;
pub mod travel;
pub mod vendors;
pub mod views;

pub use crate::{
    args::split_word,
    command::{Answer, Command, Outcome},
    event::Event,
    log::Log,
    refusal::Refusal,
    state::{ClientState, Phase},
    target::Target,
};

/// An ordered map whose copies share every entry that has not changed.
pub type SharedMap<K, V> = rpds::RedBlackTreeMapSync<K, V>;
