//! Which DAT files to use, and building the sample world into the cache when they are its own.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use world::{Assets, content::Content};

use crate::{cli::Options, game_files, home::Home, wiring::HostPlan};

const SAMPLE_PREFIX: &str = "sample-";

/// The folder for an embedded host, or for any command that does not involve a server.
pub(crate) fn own(options: &Options, home: &Home) -> Result<PathBuf> {
    options.dat_dir.clone().map_or_else(|| sample(home), Ok)
}

/// A server is taken to be the game's if the game is installed, and else the sample world's.
pub(crate) fn for_server(options: &Options, home: &Home) -> Result<PathBuf> {
    let is_chosen = options.sample || options.dat_dir.is_some();
    let installed = || home.settings().game.dat_dir.or_else(game_files::find);
    (!is_chosen).then(installed).flatten().map_or_else(|| own(options, home), Ok)
}

/// Opens what a host needs besides the DAT files. A bad store is refused before anything runs.
pub(crate) fn host_plan(dir: &Path, home: &Home) -> Result<HostPlan> {
    let content = Content::load(dir)?;
    types::private::create_dir(&home.saves())
        .with_context(|| home.saves().display().to_string())?;
    let database = store::Database::open(&home.store_of(&content.name))?;
    Ok(HostPlan {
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

pub(crate) fn cached_sample(home: &Home) -> PathBuf {
    home.cache.join(format!("{SAMPLE_PREFIX}{:016x}", sample::fingerprint()))
}

pub(crate) fn build(source: &sample::Source, out: &Path) -> Result<sample::Summary> {
    let style = ProgressStyle::with_template("Building the world [{bar:30}] {msg}")?;
    let bar = ProgressBar::new(100).with_style(style.progress_chars("=> "));
    let built = sample::build(source, out, &mut |done, step| {
        bar.set_position((done * 100.0) as u64);
        bar.set_message(step.to_owned());
    });
    bar.finish_and_clear();
    Ok(built?)
}

fn sample(home: &Home) -> Result<PathBuf> {
    let dir = cached_sample(home);
    if !dir.is_dir() {
        build_sample(&home.cache, &dir).context("building the sample world")?;
    }
    Ok(dir)
}

/// Builds beside `dir` and renames, so that an interrupted build is never taken for a whole one.
fn build_sample(cache: &Path, dir: &Path) -> Result<()> {
    fs::create_dir_all(cache).with_context(|| cache.display().to_string())?;
    let scratch = tempfile::tempdir_in(cache)?;
    build(&sample::Source::sample(), scratch.path())?;
    // If another waygate got there first, its copy has the same bytes.
    fs::rename(scratch.path(), dir)
        .or_else(|error| if dir.is_dir() { Ok(()) } else { Err(error) })?;

    for outdated in cache.read_dir()?.flatten().filter(|other| other.path() != dir) {
        if outdated.file_name().to_string_lossy().starts_with(SAMPLE_PREFIX) {
            fs::remove_dir_all(outdated.path()).ok();
        }
    }
    Ok(())
}

pub(crate) fn store_path(dir: &Path, home: &Home) -> Result<PathBuf> {
    Ok(home.store_of(&Content::load(dir)?.name))
}
