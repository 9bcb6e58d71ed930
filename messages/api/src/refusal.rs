//! Why a command did not happen, and the one place that words it.

use std::fmt;

use serde::{Deserialize, Serialize};

/// In JSON, `code` is the variant's name. Scripts depend on it, so a released one is never renamed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "code", rename_all = "snake_case")]
pub enum Refusal {
    NotInWorld,
    InPortalSpace,
    NotFound {
        name: String,
    },
    NoAnswer,
    /// `error` is the protocol's code, or 0. `reason` is what the server said, if anything.
    ServerRefused {
        error: u32,
        reason: Option<String>,
    },
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NotInWorld => f.write_str("You are not in the world."),
            Self::InPortalSpace => f.write_str("You cannot do that from portal space."),
            Self::NotFound { name } => write!(f, "Nothing here is called {name:?}."),
            Self::NoAnswer => f.write_str("The server did not answer."),
            Self::ServerRefused { reason: Some(reason), .. } => f.write_str(reason),
            Self::ServerRefused { .. } => f.write_str("The server refused, and gave no reason."),
        }
    }
}

impl std::error::Error for Refusal {}
