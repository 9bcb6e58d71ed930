//! Maps by which the client finds records that no other record points to.

use types::DataId;

use super::Pair;
use crate::codec::{PACKED_LIST, Packed, layout};

/// The master map's group of interface assets, and the keys within it.
pub mod ui_assets {
    pub const GROUP: u32 = 7;
    pub const TUNNEL_SETUP: u32 = 0x1000_0001;
    pub const TUNNEL_ANIMATION: u32 = 0x1000_0002;
    pub const SOUND_TABLE: u32 = 0x1000_0003;
    pub const MAIN_PACK_ICON: u32 = 0x1000_0004;
}

/// The master map's groups of the pictures that go behind and round an item's icon.
pub mod item_icons {
    /// By item type.
    pub const BACKGROUNDS: u32 = 0x1000_0004;
    /// By icon effect.
    pub const OUTLINES: u32 = 0x1000_0005;
    pub const SIDE: u32 = 32;

    /// The key in either group for a set of bits, of which the lowest counts. No bits give 33.
    pub const fn key(bits: u32) -> u32 {
        bits.trailing_zeros() + 1
    }
}

layout! {
    pub struct EnumIDMap {
        pub id: DataId,
        pub client_enum_to_id: IdTable,
        pub client_enum_to_name: NameTable,
        pub server_enum_to_id: IdTable,
        pub server_enum_to_name: NameTable,
    }

    pub struct IdTable {
        pub bucket_index: u8,
        pub entries: Vec<Pair> => PACKED_LIST,
    }

    pub struct NameTable {
        pub bucket_index: u8,
        pub entries: Vec<NamePair> => PACKED_LIST,
    }

    pub struct NamePair {
        pub key: u32,
        pub value: String => Packed,
    }
}

impl EnumIDMap {
    /// The id of the map from group numbers to other maps, in the files that we write.
    pub const MASTER: DataId = DataId(0x2500_0000);

    /// Its first table of names has the materials', with `_` for a space.
    pub const MATERIALS: DataId = DataId(0x2700_0000);

    /// Looks in the client's table and then in the server's.
    pub fn get(&self, key: u32) -> Option<DataId> {
        let mut pairs =
            self.client_enum_to_id.entries.iter().chain(&self.server_enum_to_id.entries);
        pairs.find(|pair| pair.key == key).and_then(|pair| DataId(pair.value).some())
    }
}
