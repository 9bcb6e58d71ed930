//! Looks for an installed copy of the game, in Windows' usual places and in Wine's.

use std::{
    env,
    path::{Path, PathBuf},
};

const INSTALL: &str = "Turbine/Asheron's Call";

/// Every folder worth a look, most likely first.
pub(crate) fn usual_places() -> Vec<PathBuf> {
    let named = |variable| env::var_os(variable).filter(|dir| !dir.is_empty()).map(PathBuf::from);
    let home = directories::BaseDirs::new().map(|dirs| dirs.home_dir().to_owned());
    let in_home = |path| home.as_ref().map(|home| home.join(path));

    let wine_prefixes = [
        named("WINEPREFIX"),
        in_home(".wine"),
        in_home("Library/Application Support/betterac/prefix"),
    ];
    let drives = wine_prefixes.into_iter().flatten().map(|prefix| prefix.join("drive_c"));
    let drives = drives.chain(cfg!(windows).then(|| PathBuf::from("C:/")));
    let installs = drives.flat_map(|drive| [drive.join(INSTALL), drive.join("ACE/Dats")]);

    // A launcher starts us in the game's own folder.
    let chosen = [named("AC_DATA_DIR"), env::current_dir().ok()];
    chosen
        .into_iter()
        .flatten()
        .chain(installs)
        .chain(in_home("Documents/Asheron's Call"))
        .collect()
}

/// The first folder with either required file, so that opening it can name the one it lacks.
pub(crate) fn find() -> Option<PathBuf> {
    usual_places().into_iter().find(|dir| holds_game_files(dir))
}

fn holds_game_files(dir: &Path) -> bool {
    dir.read_dir().into_iter().flatten().flatten().any(|file| {
        [dat::PORTAL_FILE, dat::CELL_FILE]
            .iter()
            .any(|name| file.file_name().eq_ignore_ascii_case(name))
    })
}
