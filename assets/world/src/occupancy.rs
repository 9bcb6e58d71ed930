//! The buildings and solids that reach into a cell, and the squares of the map under a sphere.

use dat::Sphere;
use types::{CELL_SIZE, CellId, LANDBLOCK_SIZE, LandblockId};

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

pub(crate) fn land_cells_under(
    from: LandblockId,
    sphere: &Sphere,
) -> impl Iterator<Item = CellId> + use<> {
    squares_under(from, sphere).filter_map(|(column, row)| CellId::from_global(column, row))
}
