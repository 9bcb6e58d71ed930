//! What keys and panels ask for. They send nothing themselves, so they can be tested bare.

use client::{physics, session};
use config::Edit;
use types::{LandblockId, gate::GateAction};

/// Why the window closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    /// The player wants to choose another world.
    StartScreen,
}

#[derive(Debug)]
pub(crate) enum Order {
    Physics(physics::Message),
    Session(session::Message),
    Gate(GateAction),
    LogOut,
    /// Run a console command.
    Run(String),
    Complete(String),
    Save(Vec<Edit>),
    Blip {
        hertz: f32,
    },
    /// Draw the world map of the land that this landblock is part of.
    Chart(LandblockId),
    Screenshot,
    Leave(Exit),
}
