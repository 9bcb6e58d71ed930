//! Lists each building and solid in every cell that it reaches into, across landblock borders too.
//!
//! A body is tested only against what its own cells list. Listing too much costs a little time;
//! listing too little would let it walk through things, so bounding spheres decide.

use std::collections::BTreeSet;

use dat::Sphere;
use types::{CELL_SIZE, CellId, LANDBLOCK_SIZE, LandblockId};

use crate::{Landblock, Solid, geometry::enclosing};

/// An index into a landblock's buildings or solids, with bounds that spare most tests of it.
#[derive(Clone, Copy, Debug)]
pub struct Listed {
    pub index: usize,
    pub bounds: Sphere,
}

#[derive(Debug, Default)]
pub struct Occupants {
    pub buildings: Vec<Listed>,
    pub solids: Vec<Listed>,
}

/// A column and row of the map's 24 m grid. Dungeons may lie beyond the map's edge.
pub type Square = (i32, i32);

/// The squares under a sphere, out to a landblock's width from its centre.
pub fn squares_under(from: LandblockId, sphere: &Sphere) -> impl Iterator<Item = Square> + use<> {
    let radius = sphere.radius.min(LANDBLOCK_SIZE);
    let span = |block: u8, centre: f32| {
        let square =
            |metres: f32| 8 * i32::from(block) + i32::from((metres / CELL_SIZE).floor() as i16);
        square(centre - radius)..=square(centre + radius)
    };
    let rows = span(from.y, sphere.origin.y);
    span(from.x, sphere.origin.x).flat_map(move |column| rows.clone().map(move |row| (column, row)))
}

fn land_cells_under(from: LandblockId, sphere: &Sphere) -> impl Iterator<Item = CellId> + use<> {
    squares_under(from, sphere).filter_map(|(column, row)| CellId::from_global(column, row))
}

impl Landblock {
    pub fn register_occupants(&mut self) {
        for (index, building) in self.buildings.iter().enumerate() {
            let entrances = building.entrances.iter().filter_map(|&id| self.cell(id));
            let parts = entrances.map(|cell| cell.bounds).chain([building.shell.bounds]);
            let listed = Listed { index, bounds: enclosing(parts.clone()) };
            let squares: BTreeSet<_> =
                parts.flat_map(|bounds| land_cells_under(self.id, &bounds)).collect();
            for square in squares {
                self.occupants.entry(square).or_default().buildings.push(listed);
            }
        }
        let outdoor = self.outdoor.iter().map(|prop| (None, prop));
        let indoor =
            (self.cells()).flat_map(|cell| cell.statics.iter().map(|prop| (Some(cell.id), prop)));
        let solids: Vec<_> = (outdoor.chain(indoor))
            .flat_map(|(home, prop)| {
                prop.model
                    .solids(&prop.frame, prop.scale)
                    .into_iter()
                    .map(move |solid| (home, solid))
            })
            .collect();
        for (home, solid) in solids {
            self.register(solid, home);
        }
    }

    fn register(&mut self, solid: Solid, home: Option<CellId>) {
        let listed = Listed { index: self.solids.len(), bounds: solid.bounds() };
        for id in self.cells_reached(&listed.bounds, home) {
            match self.cell_mut(id) {
                Some(cell) => cell.solids.push(listed),
                None => self.occupants.entry(id).or_default().solids.push(listed),
            }
        }
        self.solids.push(solid);
    }

    /// Spreads through the portal graph from `home`, or from outdoors, as far as `bounds` goes.
    fn cells_reached(&self, bounds: &Sphere, home: Option<CellId>) -> BTreeSet<CellId> {
        let squares = || land_cells_under(self.id, bounds);
        let is_touched = |id: &CellId| self.cell(*id).is_some_and(|cell| cell.touches(bounds));
        let mut unvisited: Vec<_> = home.map_or_else(|| squares().collect(), |home| vec![home]);
        let mut reached = BTreeSet::new();
        while let Some(id) = unvisited.pop() {
            if !reached.insert(id) {
                continue;
            }
            if let Some(cell) = self.cell(id) {
                unvisited.extend(cell.neighbours().filter(is_touched));
                if cell.lets_out(bounds) {
                    unvisited.extend(squares());
                }
            } else if let Some(occupants) = self.occupants.get(&id) {
                let buildings = occupants.buildings.iter().map(|it| &self.buildings[it.index]);
                let entrances = buildings.flat_map(|building| building.entrances.iter().copied());
                unvisited.extend(entrances.filter(is_touched));
            }
        }
        reached
    }
}
