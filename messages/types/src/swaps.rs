//! The changes that dress a model, as both the protocol and the world have them.

use serde::{Deserialize, Serialize};

use crate::DataId;

/// Colours taken from the same indices of another palette. Both numbers count runs of eight,
/// and a length of 0 means 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PaletteRange {
    pub palette: DataId,
    pub offset: u8,
    pub length: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TextureSwap {
    pub part: u8,
    pub old: DataId,
    pub new: DataId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PartSwap {
    pub part: u8,
    pub model: DataId,
}
