//! The graphics device's copies of meshes, materials and terrain.
//!
//! A copy is made when it is first wanted, or ahead of time if the frame has time to spare, and
//! is freed once nobody holds the original. Each frame spends only so long on making them.

use std::{
    collections::BTreeMap,
    sync::{Arc, Weak},
    time::{Duration, Instant},
};

use foldhash::HashMap;
use types::LandblockId;
use wgpu::BindingResource;
use world::{Image, Landblock, Material, Mesh, Resident, TerrainTextures, Visual};

use crate::{
    Gpu,
    bindings::{Layouts, Samplers, bind},
    grass::{self, Patch, PatchId},
    land::{self, Cut, LandCopy},
    pool::{Geometry, Pool},
    texture,
};

const MAX_TILE: u32 = 512;
/// A patch of grass is freed once it has been out of view for so many frames.
const GRASS_KEPT_FOR: u64 = 300;

/// What a batch is painted with.
#[derive(Clone)]
pub(crate) enum Paint {
    Image(wgpu::BindGroup),
    /// An image of one opaque colour needs no texture.
    Plain(Option<[u8; 3]>),
}

struct GrassCopy {
    geometry: Geometry,
    corners: u32,
    landblock: Weak<Landblock>,
    last_drawn: u64,
}

/// GPU copies of shared assets, by address. The weak pointer stops an address from being reused.
struct GpuCopies<T, V>(HashMap<(usize, bool), (Weak<T>, V)>);

impl<T, V> Default for GpuCopies<T, V> {
    fn default() -> Self {
        Self(HashMap::default())
    }
}

impl<T, V: Clone> GpuCopies<T, V> {
    /// An original may have two copies, told apart by `variant`.
    fn get_or_make(
        &mut self,
        original: &Arc<T>,
        variant: bool,
        make: impl FnOnce() -> Option<V>,
    ) -> Option<V> {
        let key = (Arc::as_ptr(original).addr(), variant);
        if let Some((_, copy)) = self.0.get(&key) {
            return Some(copy.clone());
        }
        let copy = make()?;
        self.0.insert(key, (Arc::downgrade(original), copy.clone()));
        Some(copy)
    }

    /// Takes out the copies whose originals have gone.
    fn sweep(&mut self) -> Vec<V> {
        let orphans = self.0.extract_if(|_, (original, _)| original.strong_count() == 0);
        orphans.map(|(_, (_, copy))| copy).collect()
    }
}

/// The time that a frame has for making copies.
#[derive(Default)]
struct Budget {
    allowed: Duration,
    spent: Duration,
    is_urgent: bool,
}

impl Budget {
    fn spend<T>(&mut self, work: impl FnOnce() -> T) -> Option<T> {
        let started = (self.is_urgent || self.spent < self.allowed).then(Instant::now)?;
        let made = work();
        self.spent += started.elapsed();
        Some(made)
    }
}

pub(crate) struct Store {
    gpu: Gpu,
    layouts: Layouts,
    samplers: Samplers,
    /// Bound where a material has no image.
    pub(crate) blank: wgpu::BindGroup,
    frames: u64,
    grass_pool: Pool<grass::Corner>,
    grass: HashMap<PatchId, GrassCopy>,
    budget: Budget,
    mesh_pool: Pool<world::Vertex>,
    land_pool: Pool<land::Corner>,
    meshes: GpuCopies<Mesh, Geometry>,
    images: GpuCopies<Image, wgpu::TextureView>,
    paints: GpuCopies<Image, Paint>,
    tiles: GpuCopies<TerrainTextures, wgpu::BindGroup>,
    /// A landblock's terrain is the same at every level of detail, so one copy outlives a reload.
    lands: BTreeMap<LandblockId, LandCopy>,
    /// The squares that are cut up.
    pieces: BTreeMap<(LandblockId, usize, Cut), LandCopy>,
    /// Landblocks with everything in them copied.
    stocked: GpuCopies<Landblock, ()>,
}

impl Store {
    pub(crate) fn new(gpu: &Gpu, layouts: &Layouts, samplers: &Samplers) -> Self {
        let white = texture::upload(gpu, &Image::new(1, 1, vec![0xFF; 4]));
        Self {
            gpu: gpu.clone(),
            layouts: layouts.clone(),
            samplers: samplers.clone(),
            blank: bind(
                gpu,
                &layouts.material,
                [BindingResource::TextureView(&white), BindingResource::Sampler(&samplers.clamped)],
            ),
            frames: 0,
            grass_pool: Pool::new(gpu),
            grass: HashMap::default(),
            budget: Budget::default(),
            mesh_pool: Pool::new(gpu),
            land_pool: Pool::new(gpu),
            meshes: GpuCopies::default(),
            images: GpuCopies::default(),
            paints: GpuCopies::default(),
            tiles: GpuCopies::default(),
            lands: BTreeMap::new(),
            pieces: BTreeMap::new(),
            stocked: GpuCopies::default(),
        }
    }

    /// Frees what has been unloaded, and sets how long this frame may spend on new copies.
    pub(crate) fn begin_frame(&mut self, resident: &Resident, budget: Duration) {
        self.budget = Budget { allowed: budget, ..Budget::default() };
        self.meshes.sweep().iter().for_each(|geometry| self.mesh_pool.remove(geometry));
        self.images.sweep();
        self.paints.sweep();
        self.frames += 1;
        let is_stale = |_: &PatchId, it: &mut GrassCopy| {
            it.landblock.strong_count() == 0 || it.last_drawn + GRASS_KEPT_FOR < self.frames
        };
        self.grass
            .extract_if(is_stale)
            .for_each(|(_, copy)| self.grass_pool.remove(&copy.geometry));
        self.tiles.sweep();
        self.stocked.sweep();
        if !self.lands.keys().copied().eq(resident.ids()) {
            for (_, copy) in self.lands.extract_if(.., |&id, _| resident.get(id).is_none()) {
                self.land_pool.remove(&copy.geometry);
            }
        }
        let is_whole = |id| resident.in_full(id).is_some();
        self.pieces
            .extract_if(.., |key, _| !is_whole(key.0))
            .for_each(|(_, copy)| self.land_pool.remove(&copy.geometry));
    }

    /// While set, copies are made even if the frame's time has gone.
    pub(crate) fn set_urgent(&mut self, is_urgent: bool) {
        self.budget.is_urgent = is_urgent;
    }

    pub(crate) fn time_spent(&self) -> Duration {
        self.budget.spent
    }

    pub(crate) fn copies(&self) -> usize {
        let shared =
            self.meshes.0.len() + self.images.0.len() + self.paints.0.len() + self.grass.len();
        shared + self.tiles.0.len() + self.lands.len()
    }

    pub(crate) fn mesh(&mut self, mesh: &Arc<Mesh>) -> Option<Geometry> {
        self.meshes.get_or_make(mesh, false, || {
            self.budget.spend(|| self.mesh_pool.add(&mesh.vertices, &mesh.indices))
        })
    }

    pub(crate) fn paint(&mut self, material: &Material, repeats: bool) -> Option<Paint> {
        let Some(image) = &material.image else { return Some(Paint::Plain(None)) };
        self.paints.get_or_make(image, repeats, || {
            if let [red, green, blue, 0xFF] = image.mean_colour()
                && image.is_one_colour()
            {
                return Some(Paint::Plain(Some([red, green, blue])));
            }
            let copy = self.images.get_or_make(image, false, || {
                self.budget.spend(|| texture::upload(&self.gpu, image))
            })?;
            let sampler = if repeats { &self.samplers.repeating } else { &self.samplers.clamped };
            let resources =
                [BindingResource::TextureView(&copy), BindingResource::Sampler(sampler)];
            self.budget.spend(|| Paint::Image(bind(&self.gpu, &self.layouts.material, resources)))
        })
    }

    /// A patch, and how many corners it has.
    pub(crate) fn grass(&mut self, patch: &Patch, density: f32) -> Option<(&Geometry, u32)> {
        if self
            .grass
            .get(&patch.id)
            .is_none_or(|it| it.landblock.as_ptr() != Arc::as_ptr(patch.landblock))
        {
            let copy = self.budget.spend(|| {
                let corners = grass::grow(patch, density);
                let count = corners.len() as u32;
                let geometry = self.grass_pool.add(&corners, &Vec::from_iter(0..count));
                GrassCopy {
                    geometry,
                    corners: count,
                    landblock: Arc::downgrade(patch.landblock),
                    last_drawn: 0,
                }
            })?;
            self.grass
                .insert(patch.id, copy)
                .into_iter()
                .for_each(|stale| self.grass_pool.remove(&stale.geometry));
        }
        let copy = self.grass.get_mut(&patch.id)?;
        copy.last_drawn = self.frames;
        Some((&copy.geometry, copy.corners))
    }

    pub(crate) fn land(&mut self, landblock: &Landblock) -> Option<&LandCopy> {
        if !self.lands.get(&landblock.id).is_some_and(|copy| copy.is_of(landblock)) {
            let copy =
                self.budget.spend(|| land::whole(&mut self.land_pool, &landblock.terrain))?;
            if let Some(stale) = self.lands.insert(landblock.id, copy) {
                self.land_pool.remove(&stale.geometry);
            }
        }
        self.lands.get(&landblock.id)
    }

    pub(crate) fn pieces(
        &mut self,
        landblock: &Landblock,
        square: usize,
        cut: Cut,
    ) -> Option<&LandCopy> {
        let key = (landblock.id, square, cut);
        if !self.pieces.get(&key).is_some_and(|copy| copy.is_of(landblock)) {
            let copy = self
                .budget
                .spend(|| land::cut_up(&mut self.land_pool, &landblock.terrain, square, cut))?;
            self.pieces
                .insert(key, copy)
                .into_iter()
                .for_each(|stale| self.land_pool.remove(&stale.geometry));
        }
        self.pieces.get(&key)
    }

    pub(crate) fn tiles(&mut self, textures: &Arc<TerrainTextures>) -> Option<wgpu::BindGroup> {
        self.tiles.get_or_make(textures, false, || {
            self.budget.spend(|| {
                let tiles: Vec<_> = textures.tiles.iter().map(|tile| &*tile.image).collect();
                let masks: Vec<_> = textures.masks.iter().map(|mask| &**mask).collect();
                let [tiles, masks] = [tiles, masks]
                    .map(|images| texture::upload_array(&self.gpu, &images, MAX_TILE));
                let resources = [
                    BindingResource::TextureView(&tiles),
                    BindingResource::Sampler(&self.samplers.repeating),
                    BindingResource::TextureView(&masks),
                    BindingResource::Sampler(&self.samplers.mask),
                ];
                bind(&self.gpu, &self.layouts.land, resources)
            })
        })
    }

    /// Spends the rest of the upload budget on nearby landblocks, in view or not.
    pub(crate) fn upload_nearby(&mut self, resident: &Resident, around: LandblockId) -> Option<()> {
        for landblock in around.around(1).filter_map(|id| resident.get(id)) {
            let mut stocked = std::mem::take(&mut self.stocked);
            let done = stocked.get_or_make(landblock, false, || {
                visuals(landblock).try_for_each(|visual| self.stock(visual))
            });
            self.stocked = stocked;
            done?;
        }
        if self.lands.len() == resident.iter().len() {
            return Some(());
        }
        for (id, landblock) in resident.ids().zip(resident.iter()) {
            if !self.lands.contains_key(&id) {
                self.land(landblock)?;
            }
        }
        Some(())
    }

    fn stock(&mut self, visual: &Visual) -> Option<()> {
        visual.batches().try_for_each(|(batch, material)| {
            self.mesh(&visual.mesh)?;
            self.paint(material, batch.repeats).map(drop)
        })
    }
}

/// Every visual in a landblock, some of them many times.
fn visuals(landblock: &Landblock) -> impl Iterator<Item = &Visual> {
    let shells = landblock.buildings.iter().map(|building| &building.shell);
    let furniture = landblock.cells().flat_map(|cell| &cell.statics);
    let parts =
        shells.chain(furniture).chain(&landblock.outdoor).flat_map(|prop| &prop.model.parts);
    let levels = parts.flat_map(|part| &part.form.levels).filter_map(|(_, level)| level.as_ref());
    landblock.cells().map(|cell| &cell.visual).chain(levels.map(|level| &level.visual))
}
