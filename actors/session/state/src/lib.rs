//! Folds a server's messages into [`api::ClientState`] and events, and runs commands.
//!
//! It has no socket, clock or mailbox. A [`Client`] takes messages, commands and the time, and
//! gives [`Effect`]s. A feature is a fold in this folder, with its lines in `state.rs`, and the
//! steps of its commands in `commands/`.

mod allegiance;
mod appraisal;
mod books;
mod character;
mod chat;
mod client;
mod combat;
mod commands;
mod data;
mod delegation;
mod fellowship;
mod friends;
mod gates;
mod inventory;
mod lobby;
mod magic;
mod names;
mod object_pool;
mod objects;
mod options;
mod output;
mod portals;
mod questions;
mod state;
mod task;
mod trade;
mod travel;
mod uses;
mod vendors;

pub use crate::{
    client::{Client, Memory},
    data::GameData,
    delegation::Returned,
    gates::Gates,
    lobby::Entry,
    object_pool::ObjectPool,
    objects::{Objects, place_of},
    output::{CommandId, Effect, Retry},
    state::State,
    travel::Report,
};

#[cfg(test)]
mod tests;
