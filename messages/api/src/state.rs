//! How things are, as far as the server has said.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use types::ObjectId;

use crate::{
    character::Character, chat::ChatLine, inventory::Inventory, lobby::Lobby, objects::Object,
};

/// An ordered map whose copies share every entry that has not changed.
pub type SharedMap<K, V> = rpds::RedBlackTreeMapSync<K, V>;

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
    pub chat: Arc<Vec<ChatLine>>,
    /// Whether this is a waygate host.
    pub has_gates: bool,
    /// Messages from the server that were of an unknown kind, or malformed.
    pub skipped_messages: u64,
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
