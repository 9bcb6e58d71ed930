//! To the store, which owns the host's SQLite file and the game clock, and acknowledges each commit.
//!
//! An error is a sentence that names the file.

use std::fmt;

use records::{Character, GameClock, SavedGame, Sighting, WriteSet};
use runtime::Reply;
use types::ObjectId;

use crate::gates;

#[derive(Debug)]
pub enum Message {
    // From host.
    LoadPlayers(Reply<Result<Saved, String>>),
    /// One transaction, answered once it is on disk or has been rolled back.
    ChangePlayers {
        changes: Vec<Change>,
        reply: Reply<Result<(), String>>,
    },
    /// Where the players are. It is never answered, and is written within a second.
    Whereabouts(Vec<(ObjectId, Sighting)>),

    /// Whether anybody is connected, and so is being told the time.
    Attended(bool),

    // From gates.
    LoadGates(Reply<Result<gates::Saved, String>>),
    /// One transaction. The saved game clock is brought up to `clock`, if it is behind.
    ChangeGates {
        changes: Vec<gates::Change>,
        clock: f64,
        reply: Reply<Result<(), String>>,
    },

    /// From its own timer.
    Tick,
}

impl runtime::Message for Message {
    fn is_snapshot(&self) -> bool {
        matches!(self, Self::Whereabouts(_) | Self::Attended(_))
    }
}

/// Making a change twice is the same as making it once.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Account(Account),
    Character(Box<Character>),
    Ban(Ban),
    /// Of an account.
    Unban(String),
    /// What the game's transactions have done.
    Game(WriteSet),
}

/// All that the store keeps for the host.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Saved {
    pub clock: GameClock,
    pub accounts: Vec<Account>,
    pub bans: Vec<Ban>,
    pub characters: Vec<Character>,
    /// The highest id ever given to a character, deleted ones included.
    pub last_character: Option<ObjectId>,
    pub game: SavedGame,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Account {
    /// In lower case.
    pub name: String,
    /// An argon2 PHC string. The player of an embedded host has none.
    pub password_hash: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ban {
    pub account: String,
    pub reason: String,
    /// Where it was playing from. No new account is made from there.
    pub address: Option<std::net::IpAddr>,
}

impl fmt::Debug for Account {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Account").field("name", &self.name).finish_non_exhaustive()
    }
}
