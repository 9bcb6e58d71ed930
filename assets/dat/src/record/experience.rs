//! What ranks and levels cost.

use serde_json::Value;
use types::DataId;

use crate::{
    codec::{Codec, Input, Output, Plain, Run, layout},
    error::{Fault, Problem},
};

layout! {
    /// Entry `n` of a list is the total experience for `n` ranks, or for level `n`.
    pub struct Experience {
        pub id: DataId,
        let n_attribute: u32 = attribute.len() => HighestIndex;
        let n_vital: u32 = vital.len() => HighestIndex;
        let n_trained: u32 = trained.len() => HighestIndex;
        let n_specialised: u32 = specialised.len() => HighestIndex;
        let n_level: u32 = level.len() => HighestIndex;
        pub attribute: Vec<u32> => Run(n_attribute, Plain),
        pub vital: Vec<u32> => Run(n_vital, Plain),
        pub trained: Vec<u32> => Run(n_trained, Plain),
        pub specialised: Vec<u32> => Run(n_specialised, Plain),
        pub level: Vec<u64> => Run(n_level, Plain),
        /// Granted on reaching each level.
        pub skill_credits: Vec<u32> => Run(n_level, Plain),
    }
}

impl Experience {
    pub const ID: DataId = DataId(0x0E00_0018);
}

/// A length, stored as one less.
struct HighestIndex;

impl Codec<u32> for HighestIndex {
    fn read(&self, input: &mut Input<'_>) -> Result<u32, Fault> {
        Ok(input.read::<u32>()?.saturating_add(1))
    }

    fn write(&self, length: &u32, output: &mut Output) -> Result<(), Fault> {
        output.write::<u32>(&length.checked_sub(1).ok_or(Problem::Invalid("it is empty"))?)
    }

    fn json(&self, length: &u32) -> Value {
        Value::from(length.saturating_sub(1))
    }
}
