//! All that a person or a script can do or see.
//!
//! Panels, keys, chat, the console and recordings act through [`Command`], which ends in an
//! [`Answer`] or a [`Refusal`]. They learn through [`ClientState`] and [`Event`]. Each feature is a
//! module with its own part of each.

pub mod character;
pub mod chat;
mod command;
mod event;
pub mod inventory;
pub mod lobby;
pub mod objects;
mod refusal;
mod state;

pub use crate::{
    command::{Answer, Command, Outcome, Target},
    event::Event,
    refusal::Refusal,
    state::{ClientState, Phase, SharedMap},
};
