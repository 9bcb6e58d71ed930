//! The open data files, and one shared copy of each thing decoded from them.
//!
//! Every method here may read the disk, so call them from jobs. A record that is missing or
//! damaged costs one warning and yields `None`; whatever wanted it goes on without. To learn whether
//! it is worth asking again, load within an [`attempt`](crate::attempt()).

use std::{
    any::{Any, TypeId},
    fmt,
    path::Path,
    sync::{Arc, Mutex},
};

use dashmap::DashSet;
use dat::{DatSet, Record, Region};
use types::DataId;

use crate::{
    Appearance, Attempt, Form, Image, Material, Model, TerrainTextures,
    attempt::count_if_failed_read,
    cache::Cache,
    cell::Structure,
    form::Geometry,
    material::{ImageKey, MaterialKey},
};

/// A server can name any number of ids that do not exist, and a failing disk can lose them all.
const MAX_WARNINGS: usize = 4096;

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct OpenError(#[from] dat::Error);

pub struct Assets {
    pub(crate) files: Arc<DatSet>,
    pub(crate) keeps_pictures: bool,
    region: Arc<Region>,
    pub(crate) warned_of: DashSet<DataId>,
    records: Cache<(TypeId, DataId), dyn Any + Send + Sync>,
    pub(crate) images: Cache<ImageKey, Image>,
    pub(crate) materials: Cache<MaterialKey, Material>,
    pub(crate) geometries: Cache<DataId, Geometry>,
    pub(crate) forms: Cache<DataId, Form>,
    pub(crate) models: Cache<(DataId, Appearance), Model>,
    pub(crate) structures: Cache<(DataId, u16), Structure>,
    /// The best set so far, since a renderer keeps a copy of each set that it meets.
    pub(crate) terrain_textures: Mutex<Option<Attempt<Arc<TerrainTextures>>>>,
}

impl Assets {
    pub fn open(directory: &Path) -> Result<Self, OpenError> {
        Self::new(DatSet::open(directory)?)
    }

    /// Fails without a Region, which gives terrain its heights.
    pub fn new(files: DatSet) -> Result<Self, OpenError> {
        Ok(Self {
            region: Arc::new(files.get(Region::ID)?),
            files: Arc::new(files),
            keeps_pictures: true,
            warned_of: DashSet::new(),
            records: Cache::default(),
            images: Cache::default(),
            materials: Cache::default(),
            geometries: Cache::default(),
            forms: Cache::default(),
            models: Cache::default(),
            structures: Cache::default(),
            terrain_textures: Mutex::default(),
        })
    }

    /// For a program with no window. Pictures take no memory until something draws them, and that
    /// then waits for the disk.
    pub fn with_pictures_on_demand(self) -> Self {
        Self { keeps_pictures: false, ..self }
    }

    pub fn files(&self) -> &DatSet {
        &self.files
    }

    pub fn region(&self) -> &Arc<Region> {
        &self.region
    }

    /// Follows the master id map to a record.
    pub fn mapped_id(&self, group: u32, key: u32) -> Result<DataId, dat::Error> {
        self.files.mapped_id(group, key).inspect_err(count_if_failed_read)
    }

    /// Any record, shared for as long as someone holds it.
    pub fn record<T: Record + Send + Sync + 'static>(&self, id: DataId) -> Option<Arc<T>> {
        let key = (TypeId::of::<T>(), id);
        let shared = match self.records.get(&key) {
            Some(shared) => shared,
            None => self.records.share(key, Arc::new(self.read::<T>(id)?)),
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

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assets").field("region", &self.region.region_name).finish_non_exhaustive()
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
