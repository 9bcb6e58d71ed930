//! What a transaction was for: all that its feature needs in order to tell of it afterwards.

use records::Character;
use types::{ObjectId, stats::Vital};
use wire::SalvageResult;

use crate::errand::ItemMove;

pub(crate) enum Purpose {
    /// Nobody is waiting for it.
    Supply,
    /// `requester` is the host's name for whoever asked.
    CreateCharacter {
        requester: u64,
        character: Box<Character>,
    },
    DeleteCharacter {
        requester: u64,
        character: Box<Character>,
    },
    Move {
        player: ObjectId,
        request: ItemMove,
        gesture: Gesture,
    },
    Give(Handover),
    Use(ItemUse),
    Scene(Played),
    Deal(Deal),
    Trade([ObjectId; 2]),
    /// A death, or the corpse's decay.
    Corpse(ObjectId),
    /// Sworn or broken.
    Oath {
        vassal: ObjectId,
        patron: ObjectId,
    },
    Salvage {
        player: ObjectId,
        result: SalvageResult,
    },
    /// A change to a player's sheet, which is told by comparing it with the one before.
    Sheet(ObjectId),
}

pub(crate) struct Played {
    pub(crate) player: ObjectId,
    /// The townsperson whom it was played with.
    pub(crate) speaker: Option<ObjectId>,
    pub(crate) outcome: Box<content::story::Outcome>,
    /// The scene's flag and its question, while that is still to be put.
    pub(crate) asks: Option<(String, String)>,
}

pub(crate) struct ItemUse {
    pub(crate) player: ObjectId,
    pub(crate) words: String,
    /// Whose vital is restored, which, and by how much.
    pub(crate) restores: Option<(ObjectId, Vital, u32)>,
    pub(crate) stamina_cost: u32,
    /// What makes it, and its type.
    pub(crate) sound: Option<(ObjectId, u32)>,
}

pub(crate) struct Deal {
    pub(crate) player: ObjectId,
    pub(crate) vendor: ObjectId,
    pub(crate) is_sale: bool,
}

/// How a move of an item looks to onlookers.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Gesture {
    /// It stays among the player's possessions.
    None,
    PickUp,
    PutDown,
}

/// The names are kept, since either party may have left by the time that it is told.
pub(crate) struct Handover {
    pub(crate) giver: ObjectId,
    pub(crate) giver_name: String,
    pub(crate) recipient: ObjectId,
    pub(crate) recipient_name: String,
    pub(crate) item: ObjectId,
    /// What a townsperson does in return.
    pub(crate) gift: Option<content::Gift>,
    pub(crate) scene: Option<Played>,
}
