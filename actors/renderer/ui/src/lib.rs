//! Everything drawn over the world, and who gets each key and click.
//!
//! An [`Interface`] takes snapshots and input, and gives [`Order`]s. It has no window, graphics
//! device or mailbox. The game's panels show [`api::ClientState`] and give [`api::Command`]s.

mod appraisal;
mod backdrop;
mod banner;
mod bindings;
mod books;
mod build;
mod captions;
mod character;
mod chat;
mod combat;
mod company;
mod console;
mod containers;
mod creation;
mod damage_numbers;
mod dhd;
mod dialog;
mod dialogue;
mod dungeon_map;
mod enchantments;
mod files;
mod framing;
mod free_camera;
mod game_panels;
mod gamepad;
mod gates;
mod hand;
mod help;
mod hints;
mod hud;
mod input;
pub mod inspect;
mod interface;
mod inventory;
mod invitation;
mod journal;
mod key_names;
mod keymap;
mod layout;
mod lobby;
mod mailboxes;
mod map;
mod menu;
mod order;
mod panels;
mod party;
mod pass;
pub mod plan;
mod plugins;
mod portrait;
mod prompt;
mod questions;
mod quick_bar;
mod radar;
mod raster;
mod salvage;
mod selection;
mod server_list;
mod settings;
mod sight;
mod slots;
mod snapshots;
mod spell_bar;
mod spellbook;
mod spells;
mod start;
mod story;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;
mod trade;
mod vendors;
mod widgets;

pub use crate::{
    dialog::Dialog,
    files::{Load, Loaded},
    gamepad::{Gamepad, PadPointer},
    hud::please_wait,
    interface::Interface,
    mailboxes::SAMPLE_EVERY,
    order::{Exit, Order},
    snapshots::{Companion, Snapshots},
    start::{Choice, Listing, StartScreen},
    theme::context,
    timeline::Timeline,
};
