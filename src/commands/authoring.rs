//! `waygate world`: starting and compiling a world's source.

use std::path::Path;

use anyhow::Result;
use compiler::{Source, Summary, Warning};
use serde_json::{Value, json};

use super::{complain, map, print};
use crate::{
    cli::{Options, WorldCommand},
    live,
    paths::Paths,
    worlds::{self, OwnWorlds},
};

pub(super) fn world(options: &Options, command: WorldCommand) -> Result<()> {
    let (text, fields) = match command {
        WorldCommand::Build { source, out } => build(source.as_deref(), &out)?,
        WorldCommand::Map { source, out, of } => {
            let options = &Options { world: source.or(options.world.clone()), ..options.clone() };
            map::draw(&worlds::own(options, &Paths::find(options)?)?, of.as_deref(), &out)?;
            (
                format!("Drew {}.", out.display()),
                json!({ "ok": true, "file": out.to_string_lossy() }),
            )
        }
        WorldCommand::Schema => {
            print(compiler::json_schema().trim_end());
            return Ok(());
        }
        WorldCommand::New { dir, like_sample } => {
            let source = compiler::scaffold(&dir, live::entropy()?, like_sample)?;
            OwnWorlds::note(
                &Paths::find(options)?,
                &dir.file_name().unwrap_or_default().to_string_lossy(),
                &source,
            );
            let text = format!(
                "Play it, and see each edit as you save it: waygate --world {}",
                dir.display()
            );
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
    let built = worlds::with_progress(|progress| compiler::build(&source, out, progress));
    let Summary { landblocks, buildings, cells, objects, warnings, .. } = built?;
    warnings.iter().for_each(|warning| complain(format_args!("warning: {warning}")));
    let text = format!(
        "Built {landblocks} landblocks, {buildings} buildings, {cells} cells and {objects} objects.\n\
         Play it with: waygate --dat-dir {}",
        out.display()
    );
    let warnings: Vec<_> = warnings.iter().map(Warning::to_string).collect();
    Ok((text, json!({ "ok": true, "dir": out.to_string_lossy(), "warnings": warnings })))
}
