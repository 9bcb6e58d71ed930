//! What a plugin may do only if the player says so.

use std::{fmt, str::FromStr};

use serde::Serialize;

types::keywords! {
    /// Each lets a plugin part with something of the player's.
    pub enum Permission {
        Drop,
        Give,
        Sell,
        Trade,
        Destroy,
    }
}

impl fmt::Display for Permission {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

impl FromStr for Permission {
    type Err = serde_json::Error;

    fn from_str(word: &str) -> Result<Self, Self::Err> {
        serde_json::from_value(word.into())
    }
}
