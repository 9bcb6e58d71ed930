//! `waygate world`: starting and compiling a world's source.

use anyhow::Result;
use serde_json::json;

use super::print;
use crate::{
    cli::{Options, WorldCommand},
    worlds,
};

pub(super) fn world(options: &Options, command: WorldCommand) -> Result<()> {
    let (dir, text) = match command {
        WorldCommand::Build { source, out } => {
            let source = source
                .map_or_else(|| Ok(sample::Source::sample()), |path| sample::Source::load(&path))?;
            let sample::Summary { landblocks, buildings, cells, objects, .. } =
                worlds::build(&source, &out)?;
            let text = format!(
                "Built {landblocks} landblocks, {buildings} buildings, {cells} cells and {objects} objects.\n\
                 Play it with: waygate --dat-dir {}",
                out.display()
            );
            (out, text)
        }
        WorldCommand::New { dir } => {
            sample::scaffold(&dir)?;
            let text =
                format!("Edit it, then: waygate world build {0} --out {0}/built", dir.display());
            (dir, text)
        }
    };
    if options.json {
        print(json!({ "ok": true, "dir": dir.to_string_lossy() }))
    } else {
        print(text)
    }
    Ok(())
}
