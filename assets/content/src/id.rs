//! A world's identity.

use serde::{Deserialize, Serialize};

/// What a host knows a world by: lower-case letters, digits and hyphens, fit for a file's name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct WorldId(String);

impl WorldId {
    const MAX_CHARS: usize = 48;

    pub(crate) fn of_name(name: &str) -> Self {
        let safe = |c: char| if c.is_alphanumeric() { c } else { '-' };
        Self(name.to_lowercase().chars().map(safe).take(Self::MAX_CHARS).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl TryFrom<String> for WorldId {
    type Error = String;

    fn try_from(written: String) -> Result<Self, String> {
        let id = Self::of_name(&written);
        if written.is_empty() || id.0 != written.to_lowercase() {
            return Err(format!(
                "a world's id is 1 to {} letters, digits and hyphens",
                Self::MAX_CHARS
            ));
        }
        Ok(id)
    }
}
