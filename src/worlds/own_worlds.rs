//! The worlds that the player has made or played from a source, for the start screen.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use shared::Saved;

use crate::paths::Paths;

const MAX_LISTED: usize = 20;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct OwnWorlds {
    /// The last played comes first.
    worlds: Vec<OwnWorld>,
}

#[derive(Clone, Serialize, Deserialize)]
struct OwnWorld {
    name: String,
    /// Its main file.
    source: PathBuf,
}

impl OwnWorlds {
    /// Those that are still there, each with its name.
    pub(crate) fn list(paths: &Paths) -> Vec<(String, PathBuf)> {
        let all = Self::open(paths).look(|it| it.worlds.clone());
        all.into_iter().filter(|it| it.source.exists()).map(|it| (it.name, it.source)).collect()
    }

    pub(crate) fn note(paths: &Paths, name: &str, source: &Path) {
        let Ok(source) = compiler::Folder::new(source).main_file().canonicalize() else { return };
        let file = Self::open(paths);
        file.change(|Self { worlds }| {
            worlds.retain(|it| it.source != source);
            worlds.insert(0, OwnWorld { name: name.to_owned(), source });
            worlds.truncate(MAX_LISTED);
        });
        file.write().unwrap_or_else(|error| tracing::warn!("{error}"));
    }

    fn open(paths: &Paths) -> Saved<Self> {
        Saved::open(Some(paths.data.join("worlds.json")))
    }
}
