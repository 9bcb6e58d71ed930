//! The edge: tells the actor whenever the config file may have changed.

use std::{
    io,
    path::{Path, PathBuf},
    thread,
    time::{Duration, SystemTime},
};

use crossbeam_channel::{RecvTimeoutError::Timeout, Sender};
use runtime::Port;
use shared::settings::Message;

const INTERVAL: Duration = Duration::from_millis(250);

/// Watches until it is dropped.
pub struct Watcher {
    _alive: Sender<()>,
}

/// Polls the path. The system's own watches follow a file or a folder rather than its name, so
/// they miss changes once a link on the way changes or a folder is replaced.
pub fn watch(file: &Path, settings: Port<Message>) -> io::Result<Watcher> {
    let (_alive, dropped) = crossbeam_channel::bounded(0);
    let (file, mut known) = (file.to_owned(), version(file));
    thread::Builder::new().name("config".to_owned()).spawn(move || {
        while dropped.recv_timeout(INTERVAL) == Err(Timeout) {
            let latest = version(&file);
            if latest != known {
                known = latest;
                settings.send_or_drop(Message::FileTouched);
            }
        }
    })?;
    Ok(Watcher { _alive })
}

/// Where the path leads now, and that file's size and age.
fn version(file: &Path) -> Option<(PathBuf, u64, SystemTime)> {
    let metadata = file.metadata().ok()?;
    Some((file.canonicalize().ok()?, metadata.len(), metadata.modified().ok()?))
}
