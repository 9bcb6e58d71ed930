//! `waygate dat` and `waygate net`: looking inside files and messages. They always print JSON.

use std::io;

use anyhow::Result;
use dat::DatSet;
use serde_json::json;
use types::DataId;

use super::{complain, print};
use crate::{cli::Options, home::Home, worlds};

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
    for line in io::stdin().lines() {
        let digits: String = line?.split_whitespace().collect();
        if digits.is_empty() {
            continue;
        }
        let summary = match hex::decode(digits.trim_start_matches('\u{FEFF}')) {
            Ok(message) => wire::describe(&message),
            Err(error) => json!({ "known": false, "error": format!("this is not hex: {error}") }),
        };
        succeeded &= summary.get("error").is_none();
        print(summary);
    }
    Ok(succeeded)
}

fn files(options: &Options) -> Result<DatSet> {
    Ok(DatSet::open(worlds::own(options, &Home::find(options)?)?)?)
}
