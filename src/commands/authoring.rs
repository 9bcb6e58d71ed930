//! `waygate world`: starting and compiling a world's source.

use std::path::Path;

use anyhow::Result;
use compiler::{Source, Summary, Warning};
use serde_json::{Value, json};

use super::{complain, print};
use crate::{
    cli::{Options, WorldCommand},
    live, worlds,
};

pub(super) fn world(options: &Options, command: WorldCommand) -> Result<()> {
    let (text, fields) = match command {
        WorldCommand::Build { source, out } => build(source.as_deref(), &out)?,
        WorldCommand::New { dir } => {
            compiler::scaffold(&dir, live::entropy()?)?;
            let text =
                format!("Edit it, then: waygate world build {0} --out {0}/built", dir.display());
            (text, json!({ "ok": true, "dir": dir.to_string_lossy() }))
        }
    };
    if options.json {
        print(fields)
    } else {
        print(text)
    }
    Ok(())
}

fn build(source: Option<&Path>, out: &Path) -> Result<(String, Value)> {
    let source = source.map_or_else(|| Ok(Source::sample()), Source::load)?;
    let built = worlds::build(&source, out).inspect_err(|error| {
        if let Some(compiler::Error::Unplayable { warnings, .. }) = error.downcast_ref() {
            warn_of(warnings);
        }
    });
    let Summary { landblocks, buildings, cells, objects, warnings, .. } = built?;
    warn_of(&warnings);
    let text = format!(
        "Built {landblocks} landblocks, {buildings} buildings, {cells} cells and {objects} objects.\n\
         Play it with: waygate --dat-dir {}",
        out.display()
    );
    let warnings: Vec<_> = warnings.iter().map(Warning::to_string).collect();
    Ok((text, json!({ "ok": true, "dir": out.to_string_lossy(), "warnings": warnings })))
}

fn warn_of(warnings: &[Warning]) {
    warnings.iter().for_each(|warning| complain(format_args!("warning: {warning}")));
}
