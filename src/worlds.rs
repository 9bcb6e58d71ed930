//! Which DAT files to use, and which store goes with them.

mod own_worlds;
mod sample_cache;

use std::{
    fs,
    hash::{BuildHasher, BuildHasherDefault, DefaultHasher},
    path::{Path, PathBuf},
    sync::Arc,
};

use anyhow::{Context, Result};
use content::Content;
use editor::Draft;
use indicatif::{ProgressBar, ProgressStyle};
use world::Assets;

pub(crate) use self::{
    own_worlds::OwnWorlds,
    sample_cache::{cached_sample, is_whole_sample},
};
use crate::{
    cli::Options,
    game_files,
    paths::{PLAYERS, Paths},
    wiring::HostOptions,
};

/// The folder for any command that does not involve a server.
pub(crate) fn own(options: &Options, paths: &Paths) -> Result<PathBuf> {
    Ok(own_to_host(options, paths)?.0)
}

/// The same, with its source if that is to be followed.
pub(crate) fn own_to_host(options: &Options, paths: &Paths) -> Result<(PathBuf, Option<Draft>)> {
    let Some(source) = &options.world else {
        return Ok((
            options.dat_dir.clone().map_or_else(|| sample_cache::sample(paths), named)?,
            None,
        ));
    };
    let name = BuildHasherDefault::<DefaultHasher>::new()
        .hash_one(std::path::absolute(compiler::Folder::new(source).main_file())?);
    let dir = paths.cache.join(format!("source-{name:016x}"));
    let draft = with_progress(|progress| Draft::open(source, &dir, progress))?;
    Ok((dir, Some(draft)))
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
pub(crate) fn host_options(dir: &Path, draft: Option<Draft>, paths: &Paths) -> Result<HostOptions> {
    let content = Content::load(dir)?;
    types::private::create_dir(&paths.saves())
        .with_context(|| paths.saves().display().to_string())?;
    let store = store_of(&content, paths);
    let (invitation_file, shares_files) =
        (Some(store.with_extension("invitation")), dir.join(Content::FILE_NAME).exists());
    Ok(HostOptions {
        invitation_file,
        shares_files,
        draft,
        ..HostOptions::new(content, store::Database::open(&store)?)
    })
}

pub(crate) fn open_for_window(dir: &Path) -> Result<Arc<Assets>> {
    Ok(Arc::new(Assets::open(dir)?))
}

pub(crate) fn open_windowless(dir: &Path) -> Result<Arc<Assets>> {
    Ok(Arc::new(Assets::open(dir)?.with_pictures_on_demand()))
}

pub(crate) fn with_progress<T>(
    build: impl FnOnce(&mut dyn FnMut(f32, &str)) -> Result<T, compiler::Error>,
) -> Result<T> {
    let style = ProgressStyle::with_template("Building the world [{bar:30}] {msg}")?;
    let bar = ProgressBar::new(100).with_style(style.progress_chars("=> "));
    let built = build(&mut |done, step| {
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
