//! What salvaging yielded.

use types::{ObjectId, stats::SkillId};

use crate::codec::layout;

layout! {
    /// One comes for each skill that was used.
    pub struct SalvageResult {
        pub skill: SkillId,
        /// ACE leaves it empty, and skips unsuitable items in silence.
        pub not_salvaged: Vec<ObjectId>,
        pub yields: Vec<SalvageYield>,
        pub bonus_percent: u32,
    }
}

layout! {
    #[derive(Copy)]
    pub struct SalvageYield {
        pub material: u32,
        pub workmanship: f64,
        pub units: u32,
    }
}
