//! What has happened. The state says only how things are.

use serde::{Deserialize, Serialize};
use types::{CellId, ObjectId};

use crate::{chat::Channel, combat::Blow};

/// In JSON, `kind` is the variant's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    Chat {
        channel: Channel,
        text: String,
    },

    EnteredWorld {
        guid: ObjectId,
    },
    /// The player has left portal space.
    Arrived {
        cell: Option<CellId>,
    },
    LeftWorld,
    Disconnected {
        reason: String,
        retrying: bool,
    },
    Died,
    /// By the player. A killing blow is a `Killed` instead.
    Struck(Blow),
    WasStruck(Blow),
    Killed {
        text: String,
    },
    SpellLearned {
        spell: u32,
        name: String,
    },
    EnchantmentEnded {
        spell: u32,
        name: String,
    },
    ItemGained {
        guid: ObjectId,
        name: String,
        count: u32,
    },
    ItemLost {
        guid: ObjectId,
        name: String,
        count: u32,
    },
    Wielded {
        guid: ObjectId,
        name: String,
    },
    ContainerOpened {
        guid: ObjectId,
        name: String,
    },
    ShopOpened {
        guid: ObjectId,
        name: String,
    },
    TradeOpened {
        guid: ObjectId,
        name: String,
    },
    TradeCompleted,
    TradeClosed,
    Question {
        text: String,
    },
    Notice {
        text: String,
    },
    LevelGained {
        level: u32,
    },
    TitleGained {
        name: String,
    },
    ContractChanged {
        name: String,
        stage: u32,
    },
}
