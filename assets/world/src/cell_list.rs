//! Which cells a body touches and which one it is in, found by walking the portal graph.
//!
//! Bounding boxes play no part, the search crosses landblock borders, and it allocates nothing.

use arrayvec::ArrayVec;
use dat::Sphere;
use glam::Vec3;
use types::{CELL_SIZE, CellId, EPSILON, LandblockId};

use crate::{
    Cell, Resident, Site,
    geometry::{shifted, spheres_meet},
    occupancy::Listed,
};

/// Far more than a giant can touch among retail's thinnest cells. Any beyond it are left out.
const MAX_CELLS: usize = 64;

/// Cells in the order they were reached, without repeats.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CellList {
    pub cells: ArrayVec<CellId, MAX_CELLS>,
    /// The one that holds the centre of the first sphere.
    pub containing: Option<CellId>,
}

impl CellList {
    /// The cells that spheres touch, starting from the cell they were last known to be in.
    /// The spheres are measured from that cell's landblock.
    pub fn touched(resident: &Resident, start: CellId, spheres: &[Sphere]) -> Self {
        let mut search = CellSearch::new(resident, start.landblock());
        search.run(Site::find(resident, start), spheres);
        Self {
            cells: search.sites.iter().map(|site| site.id).collect(),
            containing: search.containing.map(|site| site.id),
        }
    }
}

/// The working form of a [`CellList`]. Spheres are measured from the corner of `origin`.
pub struct CellSearch<'a> {
    resident: &'a Resident,
    origin: LandblockId,
    pub sites: ArrayVec<Site<'a>, MAX_CELLS>,
    pub containing: Option<Site<'a>>,
    /// The land cell under the first sphere, once the search has reached the outdoors.
    underfoot: Option<CellId>,
}

impl<'a> CellSearch<'a> {
    pub fn new(resident: &'a Resident, origin: LandblockId) -> Self {
        Self { resident, origin, sites: ArrayVec::new(), containing: None, underfoot: None }
    }

    pub fn run(&mut self, start: Site<'a>, spheres: &[Sphere]) {
        self.sites.clear();
        self.underfoot = None;
        if start.id.is_indoors() {
            self.sites.push(start);
        } else {
            self.add_land_cells(start, spheres);
        }
        let mut expanded = 0;
        while let Some(&site) = self.sites.get(expanded) {
            match site.room {
                Some(room) => self.add_beyond_portals(site, room, spheres),
                None if site.may_have_buildings() => self.add_entrances(site, spheres),
                None => {}
            }
            expanded += 1;
        }
        self.containing = spheres.first().and_then(|foot| self.site_holding(foot.origin));
    }

    pub fn reaches_indoors(&self) -> bool {
        self.sites.iter().any(|site| site.room.is_some())
    }

    fn add_land_cells(&mut self, from: Site<'a>, spheres: &[Sphere]) {
        let footprint = |sphere: &Sphere| (sphere.origin.truncate(), sphere.radius);
        for sphere in spheres.chunk_by(|a, b| footprint(a) == footprint(b)).map(|stack| &stack[0]) {
            let Some(squares) = land_cells_touched(self.origin, sphere) else { return };
            self.underfoot.get_or_insert(squares[0]);
            for id in squares {
                if !self.has(id) {
                    self.add(if id == from.id { from } else { Site::find(self.resident, id) });
                }
            }
        }
    }

    fn add_beyond_portals(&mut self, site: Site<'a>, room: &Cell, spheres: &[Sphere]) {
        let to_local = site.id.landblock().offset_to(self.origin);
        for portal in &room.portals {
            match portal.to {
                Some(next) => self.add_if_touched(Site::indoors(site.landblock, next), spheres),
                None if self.underfoot.is_some() => {}
                None => {
                    if spheres
                        .iter()
                        .any(|sphere| portal.is_straddled_by(&shifted(sphere, to_local)))
                    {
                        self.add_land_cells(site, spheres);
                    }
                }
            }
        }
    }

    fn add_entrances(&mut self, square: Site<'a>, spheres: &[Sphere]) {
        for (owner, occupants) in square.occupants(self.resident) {
            let to_local = owner.id.offset_to(self.origin);
            // Doubled, because a cell reports touches from a little beyond its corners.
            let reach =
                |it: &Sphere| Sphere { origin: it.origin + to_local, radius: 2.0 * it.radius };
            let is_near = |building: &&Listed| {
                spheres.iter().any(|it| spheres_meet(&building.bounds, &reach(it)))
            };
            for building in occupants.buildings.iter().filter(is_near) {
                for &entrance in &owner.buildings[building.index].entrances {
                    self.add_if_touched(Site::indoors(Some(owner), entrance), spheres);
                }
            }
        }
    }

    fn add_if_touched(&mut self, site: Site<'a>, spheres: &[Sphere]) {
        let Some(room) = site.room.filter(|_| !self.has(site.id)) else { return };
        let to_local = site.id.landblock().offset_to(self.origin);
        if spheres.iter().any(|sphere| room.touches(&shifted(sphere, to_local))) {
            self.add(site);
        }
    }

    fn has(&self, id: CellId) -> bool {
        self.sites.iter().any(|site| site.id == id)
    }

    fn add(&mut self, site: Site<'a>) {
        if !self.sites.is_full() {
            self.sites.push(site);
        }
    }

    /// The first room that holds the point, or else the land cell under it.
    fn site_holding(&self, point: Vec3) -> Option<Site<'a>> {
        let holds = |room: &Cell| room.contains(point + room.id.landblock().offset_to(self.origin));
        let indoors = self.sites.iter().find(|site| site.room.is_some_and(holds));
        indoors.or_else(|| self.sites.iter().find(|site| Some(site.id) == self.underfoot)).copied()
    }
}

/// The land cell under a sphere's centre, and then each neighbour that its square reaches.
/// `None` if the centre is off the map.
pub fn land_cells_touched(origin: LandblockId, sphere: &Sphere) -> Option<ArrayVec<CellId, 9>> {
    // Each axis gives a column or row, and which of the steps 1 and -1 reach another.
    let axis = |block: u8, metres: f32| {
        let metres = if metres.abs() < EPSILON { 0.0 } else { metres };
        let square = (metres / CELL_SIZE).floor();
        let within = metres - square * CELL_SIZE;
        let steps = [
            (within > CELL_SIZE - sphere.radius).then_some(1),
            (within < sphere.radius).then_some(-1),
        ];
        ((8 * i32::from(block)).saturating_add(square as i32), steps.into_iter().flatten())
    };
    let (column, sideways) = axis(origin.x, sphere.origin.x);
    let (row, lengthways) = axis(origin.y, sphere.origin.y);
    let mut cells = ArrayVec::new();
    cells.push(CellId::from_global(column, row)?);
    let mut add =
        |east: i32, north: i32| cells.extend(CellId::from_global(column + east, row + north));
    for east in sideways {
        add(east, 0);
        lengthways.clone().for_each(|north| add(east, north));
    }
    lengthways.for_each(|north| add(0, north));
    Some(cells)
}
