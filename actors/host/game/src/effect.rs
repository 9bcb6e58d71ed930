//! What the game asks of the host.

use records::{
    Character, Sighting,
    gates::{Asker, Path},
};
use types::{LandblockId, ObjectId, Position, gate::GateAction};

use crate::relocation::{Places, SavedPlaces};

/// What the game needs done outside itself.
pub enum Effect {
    Save(Box<Character>, Option<Awaited>),
    Whereabouts(Vec<(ObjectId, Sighting)>),
    /// Answers [`Game::create_character`](crate::Game::create_character).
    Created {
        requester: u64,
        character: Box<Character>,
        is_saved: bool,
    },
    Deleted {
        requester: u64,
        character: Box<Character>,
        is_saved: bool,
    },
    /// The character is saved and gone, and its client belongs in the lobby.
    LoggedOff(ObjectId),
    Boot {
        player: ObjectId,
        reason: String,
    },
    /// The host tells the admin how it went. `None` is its own console.
    Moderate(Option<ObjectId>, Moderation),
    // Reads of the data files, each answered to the game's `on_` method of the same subject.
    LoadLandblock(LandblockId),
    ReadSightlines(LandblockId),
    FindGround(ObjectId, Position),
    CheckPlaces(Box<SavedPlaces>),
    CheckAfterEdit(Places),
    AskGates {
        question: u64,
        asker: Asker,
        action: GateAction,
    },
    Travelled(Path),
}

/// Each name is a character's, or else an account's.
pub enum Moderation {
    Ban { name: String, reason: String },
    Unban(String),
    ListBans,
}

/// What a player may be told only once the store has it.
#[derive(Clone, Copy)]
pub enum Awaited {
    Lifestone,
    LogOff,
}
