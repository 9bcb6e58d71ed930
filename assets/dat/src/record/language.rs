//! Names for numbers, and the language file's texts for those names.

use encoding_rs::WINDOWS_1252;
use types::DataId;

use super::NamePair;
use crate::codec::{List, PACKED_LIST, Plain, Wide, layout};

layout! {
    pub struct EnumNames {
        pub id: DataId,
        pub base: DataId,
        pub bucket_index: u8,
        pub names: Vec<NamePair> => PACKED_LIST,
    }

    pub struct StringTable {
        pub id: DataId,
        pub version: u32 = 1,
        pub bucket_index: u8,
        pub entries: Vec<StringEntry> => PACKED_LIST,
    }

    pub struct StringEntry {
        /// The [`name_hash`] of its identifier.
        pub key: u32,
        pub table: u32,
        /// Plain text is one piece. The variables' values go between pieces.
        pub pieces: Vec<String> => List(Plain, Wide),
        pub variables: Vec<u32>,
        pub has_names: u8,
    }
}

impl EnumNames {
    pub const TITLES: DataId = DataId(0x2200_0041);
}

impl StringTable {
    pub const TITLES: DataId = DataId(0x2300_000E);
}

/// The hash that keys string tables and spell formulas.
pub fn name_hash(text: &str) -> u32 {
    WINDOWS_1252.encode(text).0.iter().fold(0, |hash: u32, byte| {
        let sum = (hash << 4).wrapping_add_signed(byte.cast_signed().into());
        (sum ^ (sum >> 28 << 4)) & 0x0FFF_FFFF
    })
}
