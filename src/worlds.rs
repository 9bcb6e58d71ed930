//! Which DAT files to use, and which store goes with them.

mod sample_cache;

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use content::Content;
use indicatif::{ProgressBar, ProgressStyle};
use world::Assets;

pub(crate) use self::sample_cache::{cached_sample, is_whole_sample};
use crate::{
    cli::Options,
    game_files,
    live::ANY_LOOPBACK_PORT,
    paths::{PLAYERS, Paths},
    wiring::HostOptions,
};

/// The folder for an embedded host, or for any command that does not involve a server.
pub(crate) fn own(options: &Options, paths: &Paths) -> Result<PathBuf> {
    options.dat_dir.clone().map_or_else(|| sample_cache::sample(paths), named)
}

/// A server is taken to be the game's if the game is installed, and else the sample world's.
pub(crate) fn for_server(options: &Options, paths: &Paths) -> Result<PathBuf> {
    let is_chosen = options.sample || options.dat_dir.is_some();
    let installed = || paths.settings().game.dat_dir.or_else(game_files::find);
    (!is_chosen).then(installed).flatten().map_or_else(|| own(options, paths), named)
}

/// Where the store of the world in `dir` is, or would be. The store is not opened.
pub(crate) fn store_path(dir: &Path, paths: &Paths) -> Result<PathBuf> {
    Ok(store_of(&Content::load(dir)?, paths))
}

/// The same paths, but with a copy in `scratch` of the own world's store and of its players' files.
pub(crate) fn copy_of_own(options: &Options, paths: Paths, scratch: &Path) -> Result<Paths> {
    let (dir, copy) = (own(options, &paths)?, paths.with_data(scratch));
    let store = store_path(&dir, &paths)?;
    if store.exists() {
        fs::create_dir(copy.saves())?;
        store::back_up(&store, &store_path(&dir, &copy)?)?;
    }
    let mut folders = vec![PathBuf::from(PLAYERS)];
    while let Some(folder) = folders.pop() {
        fs::create_dir(copy.data.join(&folder))?;
        for entry in paths.data.join(&folder).read_dir().into_iter().flatten() {
            let (entry, name) = entry.map(|it| (it.path(), folder.join(it.file_name())))?;
            if entry.is_dir() {
                folders.push(name)
            } else {
                _ = fs::copy(entry, copy.data.join(name))?
            }
        }
    }
    Ok(copy)
}

/// Opens what a host needs besides the DAT files. A bad store is refused before anything runs.
pub(crate) fn host_options(dir: &Path, paths: &Paths) -> Result<HostOptions> {
    let content = Content::load(dir)?;
    types::private::create_dir(&paths.saves())
        .with_context(|| paths.saves().display().to_string())?;
    let database = store::Database::open(&store_of(&content, paths))?;
    Ok(HostOptions {
        listen: ANY_LOOPBACK_PORT,
        content: Arc::new(content),
        database,
        owner: None,
        admins: Vec::new(),
        one_time_passwords: Default::default(),
    })
}

pub(crate) fn open_for_window(dir: &Path) -> Result<Arc<Assets>> {
    Ok(Arc::new(Assets::open(dir)?))
}

pub(crate) fn open_windowless(dir: &Path) -> Result<Arc<Assets>> {
    Ok(Arc::new(Assets::open(dir)?.with_pictures_on_demand()))
}

pub(crate) fn build(source: &compiler::Source, out: &Path) -> Result<compiler::Summary> {
    let style = ProgressStyle::with_template("Building the world [{bar:30}] {msg}")?;
    let bar = ProgressBar::new(100).with_style(style.progress_chars("=> "));
    let built = compiler::build(source, out, &mut |done, step| {
        bar.set_position((done * 100.0) as u64);
        bar.set_message(step.to_owned());
    });
    bar.finish_and_clear();
    Ok(built?)
}

/// A folder that someone named, in which a build may have been stopped at its very end.
fn named(dir: PathBuf) -> Result<PathBuf> {
    compiler::finish_build(&dir)?;
    Ok(dir)
}

fn store_of(content: &Content, paths: &Paths) -> PathBuf {
    paths.saves().join(format!("{}.sqlite", content.identity().as_str()))
}
