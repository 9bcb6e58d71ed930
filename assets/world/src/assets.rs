//! The open data files, and one shared copy of each thing decoded from them.
//!
//! Every method here may read the disk, so call them from jobs. A record that is missing or
//! damaged costs one warning and yields `None`; whatever wanted it goes on without. To learn whether
//! it is worth asking again, load within an [`attempt`](crate::attempt()).

use std::{
    any::{Any, TypeId},
    fmt,
    path::Path,
    sync::Arc,
};

use dat::{DatSet, Palette, Record, Region};
use types::{DataId, LandblockId, PaletteRange};

use crate::{
    Appearance, Detail, Form, Image, Landblock, LoadError, Material, Model,
    attempt::count_if_failed_read, cache::Cache, dye::COLORS_IN_A_RUN, form::Forms,
    landblock::Landblocks, material::Materials, model::Models, records::Records,
};

#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct OpenError(#[from] dat::Error);

/// Each of these loaders keeps its own cache, and builds on those before it.
pub struct Assets {
    pub(crate) records: Arc<Records>,
    materials: Arc<Materials>,
    forms: Arc<Forms>,
    models: Arc<Models>,
    landblocks: Landblocks,
    derived: Cache<(TypeId, DataId), dyn Any + Send + Sync>,
    keeps_pictures: bool,
}

impl Assets {
    pub fn open(directory: &Path) -> Result<Self, OpenError> {
        Self::new(DatSet::open(directory)?)
    }

    /// Fails without a Region, which gives terrain its heights.
    pub fn new(files: DatSet) -> Result<Self, OpenError> {
        Ok(Self::over(Arc::new(Records::new(files)?), true))
    }

    /// For a program with no window. Pictures take no memory until something draws them, and that
    /// then waits for the disk.
    pub fn with_pictures_on_demand(self) -> Self {
        Self::over(self.records, false)
    }

    /// For files that take the place of these, in the same program.
    pub fn succeeded_by(&self, files: DatSet) -> Result<Self, OpenError> {
        Ok(Self::over(Arc::new(Records::new(files)?), self.keeps_pictures))
    }

    fn over(records: Arc<Records>, keeps_pictures: bool) -> Self {
        let materials = Arc::new(Materials::new(records.clone(), keeps_pictures));
        let forms = Arc::new(Forms::new(records.clone(), materials.clone()));
        let models = Arc::new(Models::new(records.clone(), forms.clone()));
        let landblocks = Landblocks::new(records.clone(), materials.clone(), models.clone());
        Self {
            records,
            materials,
            forms,
            models,
            landblocks,
            derived: Cache::default(),
            keeps_pictures,
        }
    }

    pub fn files(&self) -> &DatSet {
        &self.records.files
    }

    pub fn region(&self) -> &Arc<Region> {
        &self.records.region
    }

    /// Follows the master id map to a record.
    pub fn mapped_id(&self, group: u32, key: u32) -> Result<DataId, dat::Error> {
        self.files().mapped_id(group, key).inspect_err(count_if_failed_read)
    }

    /// Any record, shared for as long as someone holds it.
    pub fn record<T: Record + Send + Sync + 'static>(&self, id: DataId) -> Option<Arc<T>> {
        self.records.shared(id)
    }

    /// The one value of its type that is made from the files, shared for as long as someone holds it.
    pub fn derived<T: Any + Send + Sync>(&self, make: impl FnOnce(&DatSet) -> T) -> Arc<T> {
        self.derived_from(DataId::NONE, || Some(make(self.files()))).expect("it is always made")
    }

    /// The same, for a type that has a value for each of some records.
    pub fn derived_from<T: Any + Send + Sync>(
        &self,
        id: DataId,
        make: impl FnOnce() -> Option<T>,
    ) -> Option<Arc<T>> {
        let make = || make().map(|it| Arc::new(it) as Arc<dyn Any + Send + Sync>);
        self.derived.get_or_make((TypeId::of::<T>(), id), make)?.downcast().ok()
    }

    /// The colour in the middle of a range, as red, green and blue.
    pub fn colour_of(&self, range: PaletteRange) -> Option<[u8; 3]> {
        let runs = if range.length == 0 { 256 } else { usize::from(range.length) };
        let index = COLORS_IN_A_RUN * (2 * usize::from(range.offset) + runs) / 2;
        let [_, rgb @ ..] =
            self.record::<Palette>(range.palette)?.colors.get(index)?.0.to_be_bytes();
        Some(rgb)
    }

    /// The best picture that the files hold for a SurfaceTexture.
    pub fn picture(&self, texture: DataId) -> Option<Arc<Image>> {
        self.materials.picture(texture)
    }

    pub fn material(&self, surface: DataId) -> Option<Arc<Material>> {
        self.materials.get(surface)
    }

    /// A GfxObj.
    pub fn form(&self, id: DataId) -> Option<Arc<Form>> {
        self.forms.get(id)
    }

    /// A Setup or a GfxObj, as its files have it.
    pub fn model(&self, id: DataId) -> Option<Arc<Model>> {
        self.models.get(id)
    }

    pub fn dressed(&self, id: DataId, appearance: &Appearance) -> Option<Arc<Model>> {
        self.models.dressed(id, appearance)
    }

    /// `None` if the files have no such landblock. Only unreadable terrain is an error: any other
    /// damaged record costs its object and one warning.
    pub fn load_landblock(
        &self,
        id: LandblockId,
        detail: Detail,
    ) -> Result<Option<Arc<Landblock>>, LoadError> {
        self.landblocks.load(id, detail)
    }
}

impl fmt::Debug for Assets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Assets").field("region", &self.region().region_name).finish_non_exhaustive()
    }
}
