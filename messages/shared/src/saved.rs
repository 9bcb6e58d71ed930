//! A small JSON file that the client keeps for the player, such as a plugin's settings.

use std::{
    fs,
    io::{self, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const VERSION: u32 = 1;
const MAX_BYTES: u64 = 64 << 20;

/// Copies share the value, so it outlives an actor that crashes. The default has no file.
#[derive(Clone, Default)]
pub struct Saved<T> {
    /// With whether it has changed since it was written.
    value: Arc<Mutex<(T, bool)>>,
    /// Locked while it is being written.
    path: Arc<Mutex<Option<PathBuf>>>,
}

#[derive(Serialize, Deserialize)]
struct File<T> {
    version: u32,
    #[serde(flatten)]
    value: T,
}

impl<T: Clone + Default + Serialize + DeserializeOwned> Saved<T> {
    /// A file that cannot be read costs a warning, and is never written over.
    pub fn open(path: Option<PathBuf>) -> Self {
        let Some(path) = path else { return Self::default() };
        Self::read(path.clone()).unwrap_or_else(|error| {
            tracing::warn!(
                "{}: {error}. It is left alone, and changes will not be kept",
                path.display()
            );
            Self::default()
        })
    }

    /// A file that is not there yet holds the default.
    pub fn read(path: PathBuf) -> io::Result<Self> {
        Ok(Self {
            value: Arc::new((read(&path)?, false).into()),
            path: Arc::new(Some(path).into()),
        })
    }

    pub fn look<R>(&self, look: impl FnOnce(&T) -> R) -> R {
        look(&self.value.lock().0)
    }

    pub fn change<R>(&self, change: impl FnOnce(&mut T) -> R) -> R {
        let (value, has_changed) = &mut *self.value.lock();
        *has_changed = true;
        change(value)
    }

    /// Replaces the file in one step, if anything has changed. It waits for the disk.
    pub fn write(&self) -> Result<(), String> {
        let path = self.path.lock();
        let changed = {
            let (value, has_changed) = &mut *self.value.lock();
            std::mem::take(has_changed).then(|| value.clone())
        };
        let Some((path, value)) = path.as_ref().zip(changed) else { return Ok(()) };
        write(path, &File { version: VERSION, value }).map_err(|error| {
            self.value.lock().1 = true;
            format!("{} was not saved: {error}", path.display())
        })
    }
}

fn read<T: Default + DeserializeOwned>(path: &Path) -> io::Result<T> {
    let text = match types::text::read(path, MAX_BYTES) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(T::default()),
        text => text?,
    };
    if serde_json::from_str::<File<()>>(&text)?.version > VERSION {
        return Err(io::Error::other("it was saved by a newer waygate"));
    }
    Ok(serde_json::from_str::<File<T>>(&text)?.value)
}

fn write(path: &Path, file: &impl Serialize) -> io::Result<()> {
    let folder = path.parent().unwrap_or(path);
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(&serde_json::to_vec_pretty(file)?)?;
    draft.as_file().sync_all()?;
    Ok(draft.persist(path).map(drop)?)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    type Counts = Saved<BTreeMap<String, u32>>;

    #[test]
    fn what_is_written_is_read_again_and_a_damaged_or_newer_file_is_left_alone() {
        let dir = tempfile::tempdir().unwrap();
        let path = dir.path().join("new/counts.json");
        let count = || {
            let saved = Counts::open(Some(path.clone()));
            saved.change(|it| *it.entry("runs".into()).or_default() += 1);
            saved.write().unwrap();
            saved.look(|it| it["runs"])
        };
        assert_eq!([count(), count()], [1, 2]);
        for text in ["{ \"version\": 1, \"runs\": 7", "{ \"version\": 2, \"runs\": 7 }"] {
            fs::write(&path, text).unwrap();
            assert_eq!(count(), 1);
            assert_eq!(fs::read_to_string(&path).unwrap(), text);
        }
    }
}
