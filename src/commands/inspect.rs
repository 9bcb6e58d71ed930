//! `waygate dat` and `waygate net`: looking inside files and messages. They always print JSON.

use std::io;

use anyhow::Result;
use dat::DatSet;
use serde_json::json;
use types::{
    DataId,
    text::{LineError, Lines},
};

use super::{complain, print};
use crate::{cli::Options, paths::Paths, worlds};

/// Room for the longest message that a link takes, with a space after each byte.
pub(super) const MAX_HEX_LINE_BYTES: usize = 12 << 20;

pub(super) fn verify(options: &Options) -> Result<bool> {
    let checked = files(options)?.verify();
    checked.failures.iter().for_each(complain);
    print(
        json!({ "records": checked.records, "failed": checked.failed, "skipped": checked.skipped }),
    );
    Ok(checked.failed == 0)
}

pub(super) fn dump(options: &Options, id: DataId) -> Result<()> {
    let record = files(options)?.dump(id)?;
    if options.json {
        print(record)
    } else {
        print(format_args!("{record:#}"))
    }
    Ok(())
}

/// Returns whether every line was a message.
pub(super) fn decode() -> Result<bool> {
    let mut succeeded = true;
    for line in Lines::new(io::stdin(), MAX_HEX_LINE_BYTES) {
        let message = match line {
            Ok(line) if line.trim().is_empty() => continue,
            Ok(line) => bytes_of(&line),
            Err(LineError::Unreadable(error)) => return Err(error.into()),
            Err(refusal) => Err(refusal.to_string()),
        };
        let summary = match message {
            Ok(message) => wire::describe(&message),
            Err(error) => json!({ "known": false, "error": error }),
        };
        succeeded &= summary.get("error").is_none();
        print(summary);
    }
    Ok(succeeded)
}

pub(super) fn bytes_of(hex: &str) -> Result<Vec<u8>, String> {
    hex::decode(hex.split_whitespace().collect::<String>())
        .map_err(|error| format!("this is not hex: {error}"))
}

fn files(options: &Options) -> Result<DatSet> {
    Ok(DatSet::open(worlds::own(options, &Paths::find(options)?)?)?)
}
