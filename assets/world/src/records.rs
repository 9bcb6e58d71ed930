//! Reads records for the loaders, and warns once of each that is missing or damaged.

use std::{
    any::{Any, TypeId},
    fmt,
    sync::Arc,
};

use dashmap::DashSet;
use dat::{DatSet, Record, Region};
use types::DataId;

use crate::{attempt::count_if_failed_read, cache::Cache};

/// A server can name any number of ids that do not exist, and a failing disk can lose them all.
const MAX_WARNINGS: usize = 4096;

pub(crate) struct Records {
    pub(crate) files: DatSet,
    pub(crate) region: Arc<Region>,
    pub(crate) warned_of: DashSet<DataId>,
    cache: Cache<(TypeId, DataId), dyn Any + Send + Sync>,
}

impl Records {
    pub(crate) fn new(files: DatSet) -> Result<Self, dat::Error> {
        let region = Arc::new(files.get(Region::ID)?);
        Ok(Self { files, region, warned_of: DashSet::new(), cache: Cache::default() })
    }

    /// Any record, shared for as long as someone holds it.
    pub(crate) fn shared<T: Record + Send + Sync + 'static>(&self, id: DataId) -> Option<Arc<T>> {
        let key = (TypeId::of::<T>(), id);
        let shared = match self.cache.get(&key) {
            Some(shared) => shared,
            None => self.cache.share(key, Arc::new(self.read::<T>(id)?)),
        };
        shared.downcast().ok()
    }

    /// A record that is only wanted to build something else from.
    pub(crate) fn read<T: Record>(&self, id: DataId) -> Option<T> {
        self.or_warn(id, self.files.get(id.some()?))
    }

    pub(crate) fn or_warn<T>(
        &self,
        id: DataId,
        result: Result<T, impl fmt::Display + Any>,
    ) -> Option<T> {
        let give_up = |cause| {
            if let Some(error) = (&cause as &dyn Any).downcast_ref() {
                count_if_failed_read(error);
            }
            self.warn(id, cause);
        };
        result.map_err(give_up).ok()
    }

    pub(crate) fn warn(&self, id: DataId, cause: impl fmt::Display) {
        if self.warned_of.len() < MAX_WARNINGS && self.warned_of.insert(id) {
            tracing::warn!("leaving out {id}: {cause}");
            if self.warned_of.len() >= MAX_WARNINGS {
                tracing::warn!("{MAX_WARNINGS} records have been left out; no more will be named");
            }
        }
    }
}

/// What can be wrong with a record that decoded.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Damage {
    #[error("a polygon uses vertex {0}, which does not exist")]
    NoSuchVertex(u16),
    #[error("it refers to polygon {0}, which does not exist")]
    NoSuchPolygon(u16),
    #[error("it has no cell structure {0}")]
    NoSuchStructure(u16),
    #[error("a position or rotation in it is not a usable number")]
    BadNumber,
}
