//! What a program's links keep on disk.

use std::{io, path::Path, sync::Arc};

use crate::{cache::Cache, identity::Identity, known_hosts::KnownHosts};

/// Clones share it.
#[derive(Clone)]
pub struct Profile {
    pub(crate) identity: Arc<Identity>,
    pub(crate) known_hosts: Arc<KnownHosts>,
    /// Locked for a whole fetch, so that a party's clients fetch a world once.
    pub(crate) cache: Arc<tokio::sync::Mutex<Cache>>,
}

impl Profile {
    pub fn open(data: &Path, cache: &Path) -> io::Result<Self> {
        Ok(Self {
            identity: Identity::open(&data.join("identity.key"))?.into(),
            known_hosts: KnownHosts::new(data.join("hosts.json")).into(),
            cache: Arc::new(Cache::new(cache.join("worlds")).into()),
        })
    }

    /// For a player who names none. It is the same in every run.
    pub fn guest_account(&self) -> String {
        self.identity.guest_account()
    }
}
