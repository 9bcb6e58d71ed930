//! A fellowship and its members.

use types::ObjectId;

use crate::codec::{Table, codes, layout};

layout! {
    #[derive(Default)]
    pub struct Fellowship {
        pub fellows: Table<ObjectId, Fellow>,
        pub name: String,
        pub leader: ObjectId,
        pub shares_xp: bool,
        pub shares_evenly: bool,
        /// Whether any member may recruit.
        pub open: bool,
        pub locked: bool,
        /// Those who left, and when.
        pub departed: Table<ObjectId, i32>,
        /// The quests that have locked it, by name.
        pub locks: Table<String, [u32; 5]>,
    }
}

layout! {
    /// The vitals are in the order of [`Vital::ALL`](types::stats::Vital::ALL).
    #[derive(Default)]
    pub struct Fellow {
        /// Experience and luminance not yet handed over. ACE sends 0.
        pub pending: [u32; 2],
        pub level: u32,
        pub max_vitals: [u32; 3],
        pub vitals: [u32; 3],
        /// ACE's value says nothing about the fellow.
        pub shares_loot: u32,
        pub name: String,
    }
}

codes! {
    pub struct FellowChange {
        ALL = 1,
        LEVEL = 2,
        VITALS = 3,
    }
}
