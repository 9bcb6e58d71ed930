//! Which motion each kind of attack plays.

use types::DataId;

use crate::codec::layout;

layout! {
    pub struct CombatTable {
        pub id: DataId,
        pub manoeuvres: Vec<Manoeuvre>,
    }

    pub struct Manoeuvre {
        pub stance: u32,
        /// 1 high, 2 middle, 3 low.
        pub height: u32,
        pub attack_type: u32,
        pub min_skill: u32,
        pub motion: u32,
    }
}

impl CombatTable {
    pub const HUMAN: DataId = DataId(0x3000_0000);
}
