//! A character's progress with a contract.

use crate::codec::layout;

layout! {
    #[derive(Copy, Default)]
    pub struct ContractTracker {
        pub version: u32,
        pub contract: u32,
        /// 1 available, 2 under way, 3 done, and 4 + n once n steps are made.
        pub stage: u32,
        pub seconds_until_done: f64,
        pub seconds_until_repeat: f64,
    }
}
