//! A password, which no log, tap or recording can print.

use std::fmt;

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Password(String);

impl Password {
    /// The most that a login request can carry.
    pub const MAX_BYTES: usize = 127;

    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }

    pub fn reveal(&self) -> &str {
        &self.0
    }
}

impl fmt::Debug for Password {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Password(..)")
    }
}
