//! Lists each building and solid in every cell that it reaches into, across landblock borders too.
//!
//! A body is tested only against what its own cells list. Listing too much costs a little time;
//! listing too little would let it walk through things, so bounding spheres decide.

use std::collections::BTreeSet;

use dat::Sphere;
use types::CellId;

use super::Landblock;
use crate::{
    Solid,
    geometry::enclosing,
    occupancy::{Listed, land_cells_under},
};

pub(super) fn register_occupants(landblock: &mut Landblock) {
    for (index, building) in landblock.buildings.iter().enumerate() {
        let entrances = building.entrances.iter().filter_map(|&id| landblock.cell(id));
        let parts = entrances.map(|cell| cell.bounds).chain([building.shell.bounds]);
        let listed = Listed { index, bounds: enclosing(parts.clone()) };
        let squares: BTreeSet<_> =
            parts.flat_map(|bounds| land_cells_under(landblock.id, &bounds)).collect();
        for square in squares {
            landblock.occupants.entry(square).or_default().buildings.push(listed);
        }
    }
    let outdoor = landblock.outdoor.iter().map(|prop| (None, prop));
    let indoor =
        (landblock.cells()).flat_map(|cell| cell.statics.iter().map(|prop| (Some(cell.id), prop)));
    let solids: Vec<_> = (outdoor.chain(indoor))
        .flat_map(|(home, prop)| {
            prop.model.solids(&prop.frame, prop.scale).into_iter().map(move |solid| (home, solid))
        })
        .collect();
    for (home, solid) in solids {
        register(landblock, solid, home);
    }
}

fn register(landblock: &mut Landblock, solid: Solid, home: Option<CellId>) {
    let listed = Listed { index: landblock.solids.len(), bounds: solid.bounds() };
    for id in cells_reached(landblock, &listed.bounds, home) {
        match landblock.cell_mut(id) {
            Some(cell) => cell.solids.push(listed),
            None => landblock.occupants.entry(id).or_default().solids.push(listed),
        }
    }
    landblock.solids.push(solid);
}

/// Spreads through the portal graph from `home`, or from outdoors, as far as `bounds` goes.
fn cells_reached(landblock: &Landblock, bounds: &Sphere, home: Option<CellId>) -> BTreeSet<CellId> {
    let squares = || land_cells_under(landblock.id, bounds);
    let is_touched = |id: &CellId| landblock.cell(*id).is_some_and(|cell| cell.touches(bounds));
    let mut unvisited: Vec<_> = home.map_or_else(|| squares().collect(), |home| vec![home]);
    let mut reached = BTreeSet::new();
    while let Some(id) = unvisited.pop() {
        if !reached.insert(id) {
            continue;
        }
        if let Some(cell) = landblock.cell(id) {
            unvisited.extend(cell.neighbours().filter(is_touched));
            if cell.lets_out(bounds) {
                unvisited.extend(squares());
            }
        } else if let Some(occupants) = landblock.occupants.get(&id) {
            let buildings = occupants.buildings.iter().map(|it| &landblock.buildings[it.index]);
            let entrances = buildings.flat_map(|building| building.entrances.iter().copied());
            unvisited.extend(entrances.filter(is_touched));
        }
    }
    reached
}
