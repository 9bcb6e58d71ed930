//! How things are, as far as the server has said.

use std::{collections::BTreeSet, sync::Arc};

use serde::{Deserialize, Serialize};
use types::{ObjectId, Position, places::Places};

use crate::{
    Event, Log, SharedMap, allegiance::Allegiance, appraisal::Examined, books::Book,
    character::Character, chat::ChatLine, combat::Combat, fellowship::Fellowship, friends::Friends,
    inventory::Inventory, lobby::Lobby, objects::Object, options::Options, panels::Panel,
    questions::Questions, trade::Trade, vendors::Vendor,
};

/// A snapshot shares what has not changed with the one before it. So a copy costs a few pointers,
/// and a reader can tell by [`Arc::ptr_eq`] that a part is as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ClientState {
    pub phase: Phase,
    pub lobby: Arc<Lobby>,
    pub player: Option<ObjectId>,
    pub character: Arc<Character>,
    pub inventory: Arc<Inventory>,
    /// All that the server has told us of, as last reported.
    pub objects: SharedMap<ObjectId, Object>,
    pub selection: Option<ObjectId>,
    pub combat: Combat,
    pub options: Arc<Options>,
    pub panels: BTreeSet<Panel>,
    /// Each of these four is shown for as long as it is there.
    pub examined: Option<Arc<Examined>>,
    pub book: Option<Arc<Book>>,
    pub vendor: Option<Arc<Vendor>>,
    pub trade: Option<Arc<Trade>>,
    pub questions: Arc<Questions>,
    pub fellowship: Option<Arc<Fellowship>>,
    pub allegiance: Option<Arc<Allegiance>>,
    pub friends: Arc<Friends>,
    /// Only a waygate host tells of these.
    pub places: Arc<Places>,
    pub chat: Log<ChatLine>,
    pub events: Log<Event>,
    /// Whether this is a waygate host.
    pub has_gates: bool,
    /// Messages from the server that were of an unknown kind, or malformed.
    pub skipped_messages: u64,
}

impl ClientState {
    /// What is in a quick slot, if the character still has it.
    pub fn shortcut(&self, slot: u32) -> Option<ObjectId> {
        self.options.shortcuts.get(&slot).copied().filter(|&it| self.inventory.owns(it))
    }

    /// The player's own body.
    pub fn me(&self) -> Option<&Object> {
        self.objects.get(&self.player?)
    }

    /// As last reported.
    pub fn position(&self) -> Option<Position> {
        self.me()?.position
    }

    pub fn is_dead(&self) -> bool {
        self.character.vitals[0].current == 0 && self.character.vitals[0].maximum > 0
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    #[default]
    Connecting,
    Lobby,
    /// From the request to enter until LoginComplete, and again during each teleport.
    InPortalSpace,
    InWorld,
    /// `retrying` is false once session has given up; `Reconnect` starts it again.
    Disconnected {
        reason: String,
        retrying: bool,
    },
}

impl Phase {
    pub fn name(&self) -> &'static str {
        match self {
            Self::Connecting => "connecting",
            Self::Lobby => "in the lobby",
            Self::InPortalSpace => "in portal space",
            Self::InWorld => "in the world",
            Self::Disconnected { .. } => "disconnected",
        }
    }
}
