//! Seven glyphs: six for the place, then one for the realm.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

pub const GLYPHS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ1234567890-+";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Address([u8; Self::LENGTH]);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum AddressError {
    #[error("An address has exactly 7 glyphs, and that has {0}.")]
    Length(usize),
    #[error("{0:?} is not a glyph. Glyphs are A to Z, 0 to 9, - and +.")]
    NotAGlyph(char),
}

impl Address {
    /// Of a set of its glyphs, as one bit for each.
    pub const ALL_GLYPHS: u8 = (1 << Self::LENGTH) - 1;

    pub const LENGTH: usize = 7;

    pub fn glyphs(self) -> [char; Self::LENGTH] {
        self.0.map(char::from)
    }

    pub fn realm_glyph(self) -> char {
        char::from(self.0[Self::LENGTH - 1])
    }
}

/// Takes an address as people paste it: in any case, with spaces anywhere.
impl FromStr for Address {
    type Err = AddressError;

    fn from_str(text: &str) -> Result<Self, AddressError> {
        let glyph = |typed: char| match typed.to_ascii_uppercase() {
            glyph if GLYPHS.contains(glyph) => Ok(glyph as u8),
            _ => Err(AddressError::NotAGlyph(typed)),
        };
        let glyphs = text.chars().filter(|c| !c.is_whitespace()).map(glyph);
        let glyphs = glyphs.collect::<Result<Vec<u8>, _>>()?;
        glyphs.try_into().map(Self).map_err(|glyphs: Vec<u8>| AddressError::Length(glyphs.len()))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from(*self))
    }
}

impl fmt::Debug for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<Address> for String {
    fn from(address: Address) -> Self {
        address.glyphs().iter().collect()
    }
}

impl TryFrom<String> for Address {
    type Error = AddressError;

    fn try_from(text: String) -> Result<Self, AddressError> {
        text.parse()
    }
}
