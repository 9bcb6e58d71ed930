//! How a command names what it acts on.

use std::fmt;

use serde::{Deserialize, Serialize};
use types::ObjectId;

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

impl From<&str> for Target {
    fn from(name: &str) -> Self {
        Self::Name(name.to_owned())
    }
}

impl fmt::Display for Target {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Id(id) => id.fmt(f),
            Self::Name(name) => f.write_str(name),
        }
    }
}
