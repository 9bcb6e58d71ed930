//! The folder that a source lives in. Every read goes through it, so that nothing outside is read,
//! and so that it knows which files to watch.

use std::{
    collections::BTreeMap,
    io,
    path::{Path, PathBuf},
    sync::Arc,
    time::SystemTime,
};

use parking_lot::Mutex;

pub(super) const MAIN_FILE: &str = "world.toml";

/// Each file's size and age, or `None` if it is not there.
pub type Stamps = BTreeMap<PathBuf, Option<(u64, SystemTime)>>;

/// Clones share what has been read.
#[derive(Clone, Debug, Default)]
pub struct Folder {
    main_file: PathBuf,
    /// As each was just before it was read.
    read: Arc<Mutex<Stamps>>,
}

impl Folder {
    /// `source` is a main file, or the folder that holds a `world.toml`.
    pub fn new(source: &Path) -> Self {
        let main_file = if source.is_dir() { source.join(MAIN_FILE) } else { source.to_owned() };
        Self { main_file, read: Arc::default() }
    }

    pub fn main_file(&self) -> &Path {
        &self.main_file
    }

    /// How the files that have been read stand now, unless that is as they were.
    pub fn changes(&self) -> Option<Stamps> {
        changes(&self.read.lock())
    }

    /// Notes a file that is about to be read, and refuses one that may not be.
    pub(crate) fn admit(&self, path: &Path) -> io::Result<()> {
        self.read.lock().entry(path.to_owned()).or_insert_with(|| stamp(path));
        if path == self.main_file {
            return Ok(());
        }
        let root = std::path::absolute(&self.main_file)?.with_file_name("").canonicalize()?;
        if !path.canonicalize()?.starts_with(root) {
            return Err(io::Error::other(
                "a source reads nothing outside its own folder; copy the file into it",
            ));
        }
        path.is_file().then_some(()).ok_or_else(|| io::Error::other("it is not a plain file"))
    }

    pub(crate) fn read(&self, path: &Path, max_bytes: u64) -> io::Result<Vec<u8>> {
        self.admit(path)?;
        if path.metadata()?.len() > max_bytes {
            return Err(io::Error::other(format!(
                "the file is over the limit of {} MiB",
                max_bytes >> 20
            )));
        }
        types::text::read_bytes(path, max_bytes)
    }

    /// Runs `work`, and gives the files that it alone has read.
    pub(crate) fn noting<T>(&self, work: impl FnOnce() -> T) -> (T, Stamps) {
        let earlier = std::mem::take(&mut *self.read.lock());
        let done = work();
        let own = self.read.lock().clone();
        self.read.lock().extend(earlier);
        (done, own)
    }

    /// Counts files as read, if none has changed.
    pub(crate) fn reuse(&self, files: &Stamps) -> bool {
        let is_unchanged = changes(files).is_none();
        self.read.lock().extend(files.clone().into_iter().filter(|_| is_unchanged));
        is_unchanged
    }
}

fn changes(known: &Stamps) -> Option<Stamps> {
    Some(known.keys().map(|path| (path.clone(), stamp(path))).collect()).filter(|now| now != known)
}

fn stamp(path: &Path) -> Option<(u64, SystemTime)> {
    let metadata = path.metadata().ok()?;
    Some((metadata.len(), metadata.modified().ok()?))
}
