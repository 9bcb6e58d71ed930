//! What is wrong with a setting, and where.

use std::{fmt, io};

use types::plain_text;

/// Something wrong with a setting, located as closely as its cause allows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub line: Option<usize>,
    pub key: Option<String>,
    pub cause: String,
}

impl Problem {
    pub(crate) fn with(key: &str, cause: impl Into<String>) -> Self {
        Self { line: None, key: Some(key.to_owned()), cause: cause.into() }
    }

    pub(crate) fn unknown(key: &str) -> Self {
        Self::with(key, "unknown key")
    }
}

impl From<io::Error> for Problem {
    fn from(error: io::Error) -> Self {
        Self { line: None, key: None, cause: error.to_string() }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        if let Some(key) = &self.key {
            write!(f, "{}: ", plain_text(key))?;
        }
        f.write_str(&plain_text(&self.cause))
    }
}

impl std::error::Error for Problem {}
