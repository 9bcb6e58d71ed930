//! A character between visits, and the clock that dates it.

use types::{Moment, ObjectId, Position};

/// Who it is, and what changes as it goes about. The rest is its [`Sheet`](crate::Sheet).
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Character {
    pub id: ObjectId,
    pub account: String,
    pub name: String,
    pub seen: Sighting,
    pub lifestone: Option<Position>,
    /// Health, stamina, mana.
    pub vitals: [u32; 3],
    pub logins: u32,
    pub deaths: u32,
    pub seconds_played: u32,
}

/// A position and its game time. The store keeps the latest, whatever order they come in.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sighting {
    pub position: Position,
    /// In mid-air, the height that the character is falling from.
    pub fall_from: Option<f32>,
    pub clock: f64,
}

/// Game time, which passes only while a host runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct GameClock {
    pub seconds: f64,
    pub at: Moment,
}

impl GameClock {
    pub fn read(self, now: Moment) -> f64 {
        self.seconds + (now - self.at).as_secs_f64()
    }
}
