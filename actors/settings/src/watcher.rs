//! The edge: tells the actor whenever the config file may have changed.

use std::path::{Path, PathBuf};

use mail::settings::Message;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use runtime::Port;

/// Watches until it is dropped.
pub struct Watcher {
    _watcher: RecommendedWatcher,
}

#[derive(Debug, thiserror::Error)]
#[error("changes to {} will need a restart, since it cannot be watched: {cause}", file.display())]
pub struct WatchError {
    file: PathBuf,
    cause: notify::Error,
}

/// Watches the file's folder, since a watch on the file itself dies with a save by rename.
pub fn watch(file: &Path, settings: Port<Message>) -> Result<Watcher, WatchError> {
    let start = || {
        // A symbolic link changes both where it is and where it leads.
        let mut places = vec![std::path::absolute(file)?];
        places.extend(file.canonicalize());
        let names: Vec<_> =
            places.iter().filter_map(|at| Some(at.file_name()?.to_owned())).collect();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let Ok(event) = event else { return };
            let is_ours = |path: &PathBuf| names.iter().any(|name| path.ends_with(name));
            // Our own reading is an event too.
            if event.need_rescan() || (!event.kind.is_access() && event.paths.iter().any(is_ours)) {
                settings.send_or_drop(Message::FileTouched);
            }
        })?;
        for folder in places.iter().filter_map(|place| place.parent()) {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
        }
        Ok(Watcher { _watcher: watcher })
    };
    start().map_err(|cause| WatchError { file: file.to_owned(), cause })
}
