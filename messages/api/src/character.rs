//! The player's own figures.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Character {
    /// In the order of [`types::stats::Vital::ALL`].
    pub vitals: [Vital; 3],
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vital {
    pub current: u32,
    pub maximum: u32,
}
