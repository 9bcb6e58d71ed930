//! `waygate backup`: a consistent copy of a world's store, whether or not its host is running.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use serde_json::json;

use super::print;
use crate::{cli::Options, paths::Paths, worlds};

pub(super) fn backup(options: &Options, file: &Path) -> Result<()> {
    let store = store_meant(options, &Paths::find(options)?)?;
    store::back_up(&store, file)?;
    if options.json {
        print(
            json!({ "ok": true, "store": store.to_string_lossy(), "file": file.to_string_lossy() }),
        );
    } else {
        print(format_args!("Copied {} to {}.", store.display(), file.display()));
    }
    Ok(())
}

/// That of the world that the options name, or else the one in use, or else the only one.
fn store_meant(options: &Options, paths: &Paths) -> Result<PathBuf> {
    if options.sample || options.dat_dir.is_some() || options.world.is_some() {
        return worlds::store_path(&worlds::own(options, paths)?, paths);
    }
    let files = paths.saves().read_dir().into_iter().flatten().flatten().map(|file| file.path());
    let stores: Vec<_> = files.filter(|file| file.extension() == Some("sqlite".as_ref())).collect();
    let in_use: Vec<_> = stores.iter().filter(|store| store::is_in_use(store)).collect();
    match (&in_use[..], &stores[..]) {
        (&[store], _) | (_, [store]) => Ok(store.clone()),
        (_, []) => bail!("there is no store in {}", paths.saves().display()),
        _ => bail!(
            "{} has several stores; name the world with --world, --dat-dir or --sample",
            paths.saves().display()
        ),
    }
}
