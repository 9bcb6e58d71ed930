//! The account's characters, and getting into the world and out of it.

use serde::{Deserialize, Serialize};
use types::ObjectId;

use crate::Target;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Command {
    Create {
        name: String,
    },
    Delete(Target),
    /// With no character, the one last played.
    Enter(Option<Target>),
    LogOut,
    Reconnect,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Lobby {
    pub server_name: String,
    pub characters: Vec<CharacterSummary>,
    /// The last refusal, in plain words.
    pub problem: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CharacterSummary {
    pub id: ObjectId,
    pub name: String,
}
