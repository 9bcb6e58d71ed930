//! The set of patches that a file holds, which the client reports at login.

use serde_json::{Value, json};
use types::DataId;

use crate::{
    codec::{Codec, Input, Output, Plain},
    error::{Fault, Problem},
};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Iteration {
    /// How many patches the runs hold between them.
    pub total: u32,
    pub runs: Vec<IterationRun>,
}

/// Consecutive patch numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct IterationRun {
    pub first: u32,
    pub count: u32,
}

impl Iteration {
    /// The same in every file.
    pub const ID: DataId = DataId(0xFFFF_0001);

    /// Every patch from the first to this one.
    pub fn complete(total: u32) -> Self {
        Self { total, runs: vec![IterationRun { first: 1, count: total }] }
    }
}

const MISCOUNTED: Problem = Problem::Invalid("its runs do not add up to its total");

/// A run is its negated length and then its first number; a lone number stands for itself.
impl Codec<Iteration> for Plain {
    fn read(&self, input: &mut Input<'_>) -> Result<Iteration, Fault> {
        let total = input.read::<u32>()?;
        let (mut runs, mut uncovered) = (Vec::new(), total);
        while uncovered > 0 {
            let run = match input.read::<i32>()? {
                length @ ..0 => {
                    IterationRun { first: input.read::<u32>()?, count: length.unsigned_abs() }
                }
                number => IterationRun { first: number.unsigned_abs(), count: 1 },
            };
            uncovered = uncovered.checked_sub(run.count).ok_or(MISCOUNTED)?;
            runs.push(run);
        }
        Ok(Iteration { total, runs })
    }

    /// Always writes runs, since ACE cannot read a lone number.
    fn write(&self, iteration: &Iteration, output: &mut Output) -> Result<(), Fault> {
        let covered: u64 = iteration.runs.iter().map(|run| u64::from(run.count)).sum();
        if covered != u64::from(iteration.total) {
            return Err(MISCOUNTED.into());
        }
        output.write(&iteration.total)?;
        let mut runs = iteration.runs.iter().filter(|run| run.count > 0);
        runs.try_for_each(|run| output.write(&[run.count.wrapping_neg(), run.first]))
    }

    fn json(&self, Iteration { total, runs }: &Iteration) -> Value {
        let length = |run: &IterationRun| -i64::from(run.count);
        if let [run] = runs.as_slice() {
            return json!({ "total": total, "run_length": length(run), "first": run.first });
        }
        let runs = runs.iter().map(|run| json!({ "run_length": length(run), "first": run.first }));
        json!({ "total": total, "runs": runs.collect::<Value>() })
    }
}
