//! What can be asked for, and how it ends.

use serde::{Deserialize, Serialize};
use types::{
    ObjectId,
    gate::{GateAction, GateOutcome},
};

use crate::{Refusal, chat, inventory, lobby, objects};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Lobby(lobby::Command),
    Chat(chat::Command),
    Objects(objects::Command),
    Inventory(inventory::Command),
    Gate(GateAction),
}

/// Comes only once the thing has happened, or cannot.
pub type Outcome = Result<Answer, Refusal>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Answer {
    Done,
    /// What was acted on. For a split, it is the new stack.
    Object {
        guid: ObjectId,
        name: String,
    },
    Gate(GateOutcome),
}

/// Something that a command acts on.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Target {
    Id(ObjectId),
    /// A whole name beats part of one, and then the nearest wins.
    Name(String),
}

impl From<ObjectId> for Target {
    fn from(id: ObjectId) -> Self {
        Self::Id(id)
    }
}
