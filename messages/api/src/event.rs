//! What has happened. The state says only how things are.

use serde::{Deserialize, Serialize};
use types::{CellId, ObjectId};

use crate::{chat::Channel, combat::Blow, navigation::Spot};

/// In JSON, `kind` is the variant's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    Chat {
        channel: Channel,
        text: String,
    },

    /// It comes beside the line of chat that shows it.
    Tell {
        from: String,
        guid: ObjectId,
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
    /// It has begun, reached a new stage, or ended.
    QuestChanged {
        name: String,
        stage: String,
        done: bool,
    },
    /// What a scene shows, as opposed to what someone says.
    Narrated {
        text: String,
    },
    /// The player has come into a site, a dungeon or a realm.
    Reached {
        name: String,
        realm: Option<String>,
    },
    /// `loot` has taken or left an item.
    Looted {
        name: String,
        count: u32,
        rule: Option<String>,
        action: String,
    },
    Sold {
        name: String,
        count: u32,
    },
    /// Navigation was stopped by something that it had not planned for.
    Stuck(Spot),
}

impl Event {
    /// Each kind, with its fields as Lua's annotations write them.
    pub const KINDS: [(&str, &str); 31] = [
        ("chat", "channel: string, text: string"),
        ("tell", "from: string, guid: string, text: string"),
        ("entered_world", "guid: string"),
        ("arrived", "cell: string?"),
        ("left_world", ""),
        ("disconnected", "reason: string, retrying: boolean"),
        ("died", ""),
        ("struck", BLOW),
        ("was_struck", BLOW),
        ("killed", "text: string"),
        ("spell_learned", "spell: integer, name: string"),
        ("enchantment_ended", "spell: integer, name: string"),
        ("item_gained", "guid: string, name: string, count: integer"),
        ("item_lost", "guid: string, name: string, count: integer"),
        ("wielded", "guid: string, name: string"),
        ("container_opened", "guid: string, name: string"),
        ("shop_opened", "guid: string, name: string"),
        ("trade_opened", "guid: string, name: string"),
        ("trade_completed", ""),
        ("trade_closed", ""),
        ("question", "text: string"),
        ("notice", "text: string"),
        ("level_gained", "level: integer"),
        ("title_gained", "name: string"),
        ("contract_changed", "name: string, stage: integer"),
        ("quest_changed", "name: string, stage: string, done: boolean"),
        ("narrated", "text: string"),
        ("reached", "name: string, realm: string?"),
        ("looted", "name: string, count: integer, rule: string?, action: string"),
        ("sold", "name: string, count: integer"),
        ("stuck", "cell: string, position: number[]"),
    ];
}

const BLOW: &str = "guid: string?, name: string, damage: integer?, critical: boolean";
