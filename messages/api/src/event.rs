//! What has happened. The state says only how things are.

use serde::{Deserialize, Serialize};
use types::ObjectId;

use crate::chat::Channel;

/// In JSON, `kind` is the variant's name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Event {
    Chat { channel: Channel, text: String },

    // Inventory.
    ItemGained { guid: ObjectId, name: String, count: u32 },
    ItemLost { guid: ObjectId, name: String, count: u32 },
}
