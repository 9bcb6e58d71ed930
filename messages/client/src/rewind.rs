//! The last few minutes of a client's play. They are kept at the edge, so they outlive a crash.

use std::{fmt::Debug, path::PathBuf, time::Duration};

use types::{Moment, Position};

/// What session has learnt, in a form that needs no link to make sense.
#[derive(Clone, Debug, PartialEq)]
pub enum Note {
    /// One of the server's messages, encoded.
    Message(Vec<u8>),
    /// The server's clock.
    Clock(f64),
    /// Where the player has reported being.
    Player(Position),
}

/// A place from which a replay can start.
pub struct Keyframe {
    /// These bring the player into the world, which takes a few seconds.
    pub entry: Vec<Note>,
    /// These must wait until then, or what is walking would have walked on.
    pub surroundings: Vec<Note>,
}

pub trait Rewind: Debug + Send + Sync {
    /// Forgets everything, since a replay cannot go on into another stay in the world.
    fn clear(&self);

    fn wants_keyframe(&self, now: Moment) -> bool;

    fn add_keyframe(&self, now: Moment, keyframe: Keyframe);

    fn add(&self, now: Moment, note: Note);

    /// Writes a recording, and gives its file and length. With no file it takes a new one in the data folder.
    fn save(&self, now: Moment, file: Option<PathBuf>) -> Result<(PathBuf, Duration), String>;
}
