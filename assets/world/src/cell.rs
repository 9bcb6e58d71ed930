//! Indoor cells: convex rooms, joined to each other and to the outdoors by portals.

use std::{
    collections::{BTreeMap, btree_map::Entry},
    iter,
    sync::Arc,
};

use dat::{CellPortal, CellStruct, EnvCell, Environment, Frame, Plane, Sphere};
use glam::{Affine3A, Vec3, Vec4};
use types::{CellId, DataId, EPSILON};

use crate::{
    Hull, Light, Mesh, Prop, Visual,
    cache::Cache,
    geometry::{Planes, inverse, placed, plane_of, usable_frame},
    material::Materials,
    mesh::Vertices,
    model::Models,
    occupancy::Listed,
    records::{Damage, Records},
};

/// In place of a portal's index: there is no way back.
pub(crate) const NO_INDEX: u16 = 0xFFFF;
/// A sphere counts as touching a cell from this much farther away than its radius.
const TOUCH_PADDING: f32 = 0.01;

/// A portal's polygon, in landblock space.
#[derive(Clone, Debug)]
pub struct Opening {
    pub corners: Vec<Vec3>,
    /// Its front is the side of whoever lists the portal.
    pub plane: Plane,
}

impl Opening {
    /// `None` if the corners enclose nothing.
    pub(crate) fn new(local: &[Vec3], frame: &Frame, portal_flags: u16) -> Option<Self> {
        let Plane { normal, d } = plane_of(local)?;
        let side = if portal_flags & CellPortal::FACES_OWNER == 0 { -1.0 } else { 1.0 };
        let normal = frame.orientation * normal;
        let plane = Plane { normal: side * normal, d: side * (d - normal.dot(frame.origin)) };
        Some(Self { corners: local.iter().map(|&corner| frame.apply(corner)).collect(), plane })
    }
}

pub(crate) fn is_exact_match(portal_flags: u16) -> bool {
    portal_flags & CellPortal::EXACT_MATCH != 0
}

#[derive(Clone, Debug)]
pub struct Portal {
    /// `None` leads outdoors.
    pub to: Option<CellId>,
    /// The index of the way back, among that cell's portals.
    pub partner: Option<u16>,
    pub opening: Opening,
    /// Whether the partner has the same outline.
    pub exact_match: bool,
}

impl Portal {
    /// Tests against the portal's whole plane, not just its polygon.
    pub(crate) fn is_straddled_by(&self, sphere: &Sphere) -> bool {
        self.opening.plane.distance(sphere.origin).abs() < sphere.radius + EPSILON
    }
}

/// The space inside a chain of inward-facing planes.
#[derive(Debug)]
pub(crate) struct Volume(Planes);
impl Volume {
    pub(crate) fn new(planes: &[Plane]) -> Self {
        Self(Planes::new(planes))
    }

    pub(crate) fn holds(&self, point: Vec3) -> bool {
        self.0.distances(point).all(|four| four.cmpge(Vec4::splat(-EPSILON)).all())
    }

    /// Over-reports near corners, which only adds a cell to test against.
    pub(crate) fn touches(&self, centre: Vec3, radius: f32) -> bool {
        self.0
            .distances(centre)
            .all(|four| four.cmpgt(Vec4::splat(-(radius + TOUCH_PADDING))).all())
    }
}

/// The shape that many cells may share.
#[derive(Debug)]
struct Structure {
    mesh: Arc<Mesh>,
    volume: Volume,
    hull: Hull,
    /// The corners of each drawing polygon, which is where portals find theirs.
    polygons: BTreeMap<u16, Vec<Vec3>>,
}

impl Structure {
    fn new(stored: &CellStruct) -> Result<Self, Damage> {
        let vertices = Vertices::new(&stored.vertex_array)?;
        let chain = iter::successors(Some(&stored.cell_bsp), |node| node.pos.as_deref());
        let planes = chain.filter(|node| !node.tag.is_leaf()).map(|node| node.plane);
        Ok(Self {
            mesh: Arc::new(Mesh::new(&stored.polygons, &vertices)?),
            volume: Volume::new(&planes.collect::<Vec<_>>()),
            hull: Hull::new(&stored.physics_bsp, &stored.physics_polygons, &vertices)?,
            polygons: (stored.polygons.iter())
                .map(|polygon| Ok((polygon.id, vertices.corners(polygon)?)))
                .collect::<Result<_, Damage>>()?,
        })
    }
}

/// Points and spheres given to a cell, like all that it holds but `visual` and its hull, are in
/// landblock space.
#[derive(Debug)]
pub struct Cell {
    pub id: CellId,
    pub frame: Frame,
    /// The inverse of `frame`. Every step of every body wants it, and a quaternion is slow to apply.
    pub to_local: Affine3A,
    pub visual: Visual,
    pub bounds: Sphere,
    pub portals: Vec<Portal>,
    pub statics: Vec<Prop>,
    /// The lights of its statics.
    pub lights: Vec<Light>,
    /// The other cells that may be seen from here.
    pub visible: Vec<CellId>,
    pub sees_outside: bool,
    structure: Arc<Structure>,
    /// Which of the landblock's solids reach into this cell.
    pub solids: Vec<Listed>,
}

impl Cell {
    pub fn contains(&self, point: Vec3) -> bool {
        self.structure.volume.holds(self.to_local.transform_point3(point))
    }

    pub fn touches(&self, sphere: &Sphere) -> bool {
        self.structure.volume.touches(self.to_local.transform_point3(sphere.origin), sphere.radius)
    }

    /// The walls, floor and ceiling, in the cell's own frame.
    pub fn hull(&self) -> &Hull {
        &self.structure.hull
    }

    pub(crate) fn lets_out(&self, sphere: &Sphere) -> bool {
        self.portals.iter().any(|portal| portal.to.is_none() && portal.is_straddled_by(sphere))
    }

    pub(crate) fn neighbours(&self) -> impl Iterator<Item = CellId> {
        self.portals.iter().filter_map(|portal| portal.to)
    }
}

pub(crate) type Environments = BTreeMap<DataId, Environment>;

pub(crate) struct Cells {
    records: Arc<Records>,
    materials: Arc<Materials>,
    models: Arc<Models>,
    structures: Cache<(DataId, u16), Structure>,
}

impl Cells {
    pub(crate) fn new(
        records: Arc<Records>,
        materials: Arc<Materials>,
        models: Arc<Models>,
    ) -> Self {
        Self { records, materials, models, structures: Cache::default() }
    }

    /// One environment may have the shapes of a whole dungeon, so the caller keeps those read so far.
    pub(crate) fn load(
        &self,
        id: CellId,
        stored: &EnvCell,
        read: &mut Environments,
    ) -> Option<Cell> {
        let record = DataId(id.0);
        let structure = self.structure(stored.environment(), stored.cell_structure, read)?;
        let frame = self
            .records
            .or_warn(record, usable_frame(&stored.position).ok_or(Damage::BadNumber))?;
        let portals =
            stored.cell_portals.iter().map(|stored| portal(id, &frame, &structure, stored));
        let portals = self.records.or_warn(record, portals.collect())?;
        let materials = stored.surface_ids().map(|surface| self.materials.get(surface)).collect();
        let statics: Vec<_> = (stored.static_objects.iter())
            .filter_map(|stab| self.models.prop(record, stab.id, &stab.frame))
            .collect();
        Some(Cell {
            id,
            to_local: inverse(&frame),
            visual: Visual { mesh: structure.mesh.clone(), materials },
            bounds: placed(&structure.mesh.bounds, &frame, 1.0),
            lights: statics.iter().flat_map(Prop::lights).collect(),
            visible: stored.visible_cells.iter().map(|&index| id.landblock().cell(index)).collect(),
            sees_outside: stored.flags & EnvCell::SEEN_OUTSIDE != 0,
            solids: Vec::new(),
            frame,
            portals,
            statics,
            structure,
        })
    }

    fn structure(
        &self,
        environment: DataId,
        number: u16,
        read: &mut Environments,
    ) -> Option<Arc<Structure>> {
        self.structures.get_or_load((environment, number), || {
            let stored = match read.entry(environment) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unread) => unread.insert(self.records.read(environment)?),
            };
            let stored = stored.cells.iter().find(|stored| stored.id == u32::from(number));
            let stored = stored.ok_or(Damage::NoSuchStructure(number));
            self.records.or_warn(environment, stored.and_then(Structure::new))
        })
    }
}

fn portal(
    owner: CellId,
    frame: &Frame,
    structure: &Structure,
    stored: &CellPortal,
) -> Result<Portal, Damage> {
    let corners = structure.polygons.get(&stored.polygon_id);
    let opening = corners.and_then(|corners| Opening::new(corners, frame, stored.flags));
    let stays_indoors = stored.other_cell_id != CellPortal::OUTDOORS
        && stored.flags & CellPortal::LEADS_OUTDOORS == 0;
    Ok(Portal {
        to: stays_indoors.then(|| owner.landblock().cell(stored.other_cell_id)),
        partner: Some(stored.other_portal_id).filter(|&index| stays_indoors && index != NO_INDEX),
        opening: opening.ok_or(Damage::NoSuchPolygon(stored.polygon_id))?,
        exact_match: is_exact_match(stored.flags),
    })
}
