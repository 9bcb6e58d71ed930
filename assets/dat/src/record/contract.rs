//! The quests that a server can put on a character's list.

use types::DataId;

use super::Place;
use crate::codec::{Plain, Run, layout};

layout! {
    pub struct Contracts {
        pub id: DataId,
        let n_contracts: u16 = contracts.len();
        pub buckets: u16,
        pub contracts: Vec<Contract> => Run(n_contracts, Plain),
    }

    pub struct Contract {
        pub key: u32,
        pub version: u32,
        pub key_again: u32,
        pub name: String,
        pub description: String,
        /// With `%d` where the count goes.
        pub progress: String,
        pub start_npc: String,
        pub end_npc: String,
        /// For the server: stamped, started, finished, progress, timer and repeat.
        pub quest_flags: Vec<String> = vec![String::new(); 6] => Run(&6_u32, Plain),
        pub start: Place,
        pub end: Place,
        pub area: Place,
    }
}

impl Contracts {
    pub const ID: DataId = DataId(0x0E00_001D);
}
