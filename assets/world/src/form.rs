//! One GfxObj as it is used: its levels of detail, and its hull.

use std::{collections::BTreeMap, sync::Arc};

use dat::{Degrade, DrawingNode, GfxObj, GfxObjDegradeInfo, Sphere};
use glam::Vec3;
use types::DataId;

use crate::{
    Hull, Mesh, Visual,
    cache::Cache,
    geometry::{enclosing, point_sphere},
    material::Materials,
    mesh::Vertices,
    records::{Damage, Records},
};

/// Levels of detail count their distances from this far out.
const FULL_DETAIL_DISTANCE: f32 = 50.0;

/// How a level turns towards the viewer. Collision takes no notice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Facing {
    AsModelled,
    Viewer,
    AboutX,
    AboutY,
    AboutZ,
}

impl Facing {
    fn of(degrade_mode: u32) -> Self {
        match degrade_mode {
            Degrade::FACES_VIEWER => Self::Viewer,
            Degrade::TURNS_ABOUT_X => Self::AboutX,
            Degrade::TURNS_ABOUT_Y => Self::AboutY,
            Degrade::TURNS_ABOUT_Z => Self::AboutZ,
            _ => Self::AsModelled,
        }
    }
}

#[derive(Clone, Debug)]
pub struct Level {
    pub visual: Visual,
    pub facing: Facing,
    /// Keeps the mesh shared with every other form that draws it.
    _geometry: Arc<Geometry>,
}

#[derive(Clone, Debug)]
pub struct Form {
    pub id: DataId,
    /// Nearest first, each with the viewing distance at which it gives way to the next.
    /// `None` draws nothing.
    pub levels: Vec<(f32, Option<Level>)>,
    /// Holds every level.
    pub bounds: Sphere,
    pub(crate) geometry: Arc<Geometry>,
}

impl Form {
    /// Stands in for one that cannot be loaded. It is neither drawn nor solid.
    pub(crate) fn empty(id: DataId) -> Self {
        let bounds = point_sphere(Vec3::ZERO);
        let mesh = Mesh { vertices: Vec::new(), indices: Vec::new(), batches: Vec::new(), bounds };
        let geometry = Geometry {
            mesh: Arc::new(mesh),
            surfaces: Vec::new(),
            degrades: DataId::NONE,
            hull: None,
            openings: BTreeMap::new(),
        };
        Self { id, levels: Vec::new(), bounds, geometry: Arc::new(geometry) }
    }

    pub fn level_at(&self, distance: f32) -> Option<&Level> {
        let distance = distance.max(FULL_DETAIL_DISTANCE);
        let within_reach = self.levels.iter().find(|(until, _)| distance < *until);
        within_reach.or(self.levels.last())?.1.as_ref()
    }

    pub fn hull(&self) -> Option<&Arc<Hull>> {
        self.geometry.hull.as_ref()
    }
}

/// The part of a GfxObj that no appearance changes.
#[derive(Debug)]
pub(crate) struct Geometry {
    mesh: Arc<Mesh>,
    surfaces: Vec<DataId>,
    degrades: DataId,
    hull: Option<Arc<Hull>>,
    /// The corners of a building shell's openings, by portal index.
    pub(crate) openings: BTreeMap<u16, Vec<Vec3>>,
}

impl Geometry {
    fn new(stored: GfxObj) -> Result<Self, Damage> {
        let vertices = Vertices::new(&stored.vertex_array)?;
        let hull = |tree| Hull::new(tree, &stored.physics_polygons, &vertices).map(Arc::new);
        Ok(Self {
            mesh: Arc::new(Mesh::new(&stored.polygons, &vertices)?),
            hull: stored.physics_bsp.as_ref().map(hull).transpose()?,
            openings: openings(&stored, &vertices)?,
            degrades: stored.degrade_id,
            surfaces: stored.surfaces,
        })
    }
}

fn openings(stored: &GfxObj, vertices: &Vertices) -> Result<BTreeMap<u16, Vec<Vec3>>, Damage> {
    let mut openings = BTreeMap::new();
    let mut unvisited: Vec<&DrawingNode> = stored.drawing_bsp.iter().collect();
    while let Some(node) = unvisited.pop() {
        for portal in &node.portals {
            let polygon = stored.polygons.iter().find(|polygon| polygon.id == portal.poly_id);
            let polygon = polygon.ok_or(Damage::NoSuchPolygon(portal.poly_id))?;
            openings.insert(portal.portal_index, vertices.corners(polygon)?);
        }
        unvisited.extend(node.pos.as_deref().into_iter().chain(node.neg.as_deref()));
    }
    Ok(openings)
}

impl Level {
    /// Holds the mesh whichever way it has turned.
    fn bounds(&self) -> Sphere {
        let still = self.visual.mesh.bounds;
        match self.facing {
            Facing::AsModelled => still,
            _ => Sphere { origin: Vec3::ZERO, radius: still.origin.length() + still.radius },
        }
    }
}

pub(crate) struct Forms {
    records: Arc<Records>,
    pub(crate) materials: Arc<Materials>,
    geometries: Cache<DataId, Geometry>,
    cache: Cache<DataId, Form>,
}

impl Forms {
    pub(crate) fn new(records: Arc<Records>, materials: Arc<Materials>) -> Self {
        Self { records, materials, geometries: Cache::default(), cache: Cache::default() }
    }

    /// A GfxObj. One that has a list of degrades is drawn from that list, even up close.
    pub(crate) fn get(&self, id: DataId) -> Option<Arc<Form>> {
        self.cache.get_or_load(id, || {
            let geometry = self.geometry(id)?;
            let degrades = self.records.read::<GfxObjDegradeInfo>(geometry.degrades);
            let mut levels: Vec<_> = (degrades.iter().flat_map(|info| &info.degrades))
                .map(|degrade| {
                    let level = self.level(degrade.id, Facing::of(degrade.degrade_mode));
                    (FULL_DETAIL_DISTANCE + degrade.ideal_dist, level)
                })
                .collect();
            if levels.is_empty() {
                levels.push((f32::INFINITY, self.level(id, Facing::AsModelled)));
            }
            let drawn = levels.iter().filter_map(|(_, level)| level.as_ref());
            let bounds = enclosing(drawn.map(Level::bounds).chain([geometry.mesh.bounds]));
            Some(Form { id, levels, bounds, geometry })
        })
    }

    fn level(&self, id: DataId, facing: Facing) -> Option<Level> {
        let geometry = self.geometry(id)?;
        let materials =
            geometry.surfaces.iter().map(|&surface| self.materials.get(surface)).collect();
        let visual = Visual { mesh: geometry.mesh.clone(), materials };
        Some(Level { visual, facing, _geometry: geometry })
    }

    fn geometry(&self, id: DataId) -> Option<Arc<Geometry>> {
        self.geometries
            .get_or_load(id, || self.records.or_warn(id, Geometry::new(self.records.read(id)?)))
    }
}
