//! The key of each waygate host that has been played on, so that no other server can pass for it.

use std::{collections::BTreeMap, path::PathBuf};

use parking_lot::Mutex;
use serde::{Deserialize, Serialize};
use shared::Saved;
use wire::{HostKey, Invitation};

pub(crate) struct KnownHosts {
    pub(crate) path: PathBuf,
    writing: Mutex<()>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) struct KnownHost {
    pub(crate) key: HostKey,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) invitation: Option<Invitation>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct File {
    /// By `HOST:PORT`, in lower case.
    hosts: BTreeMap<String, KnownHost>,
}

impl KnownHosts {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self { path, writing: Mutex::default() }
    }

    pub(crate) fn get(&self, place: &str) -> Result<Option<KnownHost>, String> {
        Ok(self.read()?.look(|file| file.hosts.get(&place.to_lowercase()).copied()))
    }

    pub(crate) fn put(&self, place: &str, host: KnownHost) -> Result<(), String> {
        let _writing = self.writing.lock();
        let file = self.read()?;
        file.change(|file| file.hosts.insert(place.to_lowercase(), host));
        file.write()
    }

    /// Afresh each time, since other waygates and the player may change it. A damaged file is an
    /// error, since without it any server would be believed.
    fn read(&self) -> Result<Saved<File>, String> {
        Saved::read(self.path.clone())
            .map_err(|error| format!("{} cannot be read: {error}.", self.path.display()))
    }
}
