//! What keys and panels ask for. They send nothing themselves, so they can be tested bare.

use api::{
    Command,
    movement::{Action, Controls},
};
use config::Edit;

use crate::files::Load;

/// Why the window closed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Quit,
    /// The player wants to choose another world.
    StartScreen,
}

#[derive(Debug)]
pub enum Order {
    /// Its outcome goes to [`Interface::on_outcome`](crate::Interface::on_outcome).
    Command(Command),
    Controls(Controls),
    /// Degrees of mouse movement. `steer` turns the body too; otherwise the camera only orbits.
    Look {
        yaw: f32,
        pitch: f32,
        steer: bool,
    },
    /// Wheel notches, towards the player.
    Zoom(f32),
    Act(Action),
    /// Run a console command.
    Run(String),
    /// One of the console's commands for the party, with a password that must stay out of its line.
    Party {
        line: String,
        password: Option<(String, wire::Password)>,
    },
    /// Whether to let friends in. The answer goes to [`Interface::on_invited`](crate::Interface::on_invited).
    Invite(bool),
    Complete(String),
    Save(Vec<Edit>),
    Blip {
        hertz: f32,
    },
    /// A job, whose result goes to [`Interface::on_loaded`](crate::Interface::on_loaded).
    Load(Load),
    Screenshot,
    SaveRewind,
    Leave(Exit),
}

impl Order {
    pub(crate) fn command(command: impl Into<Command>) -> Self {
        Self::Command(command.into())
    }
}
