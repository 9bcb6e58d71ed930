//! What a character may not be called.

use types::DataId;

use crate::codec::{List, PACKED_LIST, Packed, Plain, Wide, layout};

layout! {
    pub struct Taboo {
        pub id: DataId,
        pub bucket_index: u8,
        pub audiences: Vec<Audience> => PACKED_LIST,
    }

    pub struct Audience {
        pub key: u32,
        pub unknown: u32,
        pub unknown_too: u16,
        /// In lower case, with `*` for any run of characters.
        pub patterns: Vec<String> => List(Plain, Packed),
    }

    pub struct NameRules {
        pub id: DataId,
        pub bucket_index: u8,
        pub languages: Vec<NameRule> => PACKED_LIST,
    }

    pub struct NameRule {
        pub key: u32,
        pub max_repeats: u32,
        pub max_vowel_run: u32,
        pub vowel_within_first: u32,
        pub vowel_within_any: u32,
        pub extra_characters: String => Wide,
        pub letter_groups: Vec<String> => List(Plain, Wide),
    }
}

impl Taboo {
    pub const ID: DataId = DataId(0x0E00_001E);
}

impl NameRules {
    pub const ID: DataId = DataId(0x0E00_0020);
}
