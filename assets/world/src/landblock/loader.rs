//! Loads a landblock whole, so that drawing it and colliding with it need nothing more from disk.

use std::{collections::BTreeMap, sync::Arc};

use dat::{EnvCell, LandBlock, LandBlockInfo};
use types::{CellId, DataId, LandblockId};

use super::{Detail, INDOOR_INDICES, Landblock, occupants::register_occupants};
use crate::{
    Attempt, Building, Cell,
    attempt::{attempt, count_if_failed_read},
    cache::Cache,
    cell::{Cells, Environments},
    material::Materials,
    model::Models,
    records::Records,
    scenery::scenery,
    terrain::Terrains,
};

#[derive(Debug, thiserror::Error)]
#[error("landblock {id} cannot be loaded: {cause}")]
pub struct LoadError {
    id: LandblockId,
    cause: dat::Error,
}

pub(crate) struct Landblocks {
    records: Arc<Records>,
    models: Arc<Models>,
    terrains: Terrains,
    cells: Cells,
    loaded: Cache<(LandblockId, Detail), Landblock>,
}

impl Landblocks {
    pub(crate) fn new(
        records: Arc<Records>,
        materials: Arc<Materials>,
        models: Arc<Models>,
    ) -> Self {
        let terrains = Terrains::new(records.clone(), materials.clone());
        Self {
            cells: Cells::new(records.clone(), materials, models.clone()),
            records,
            models,
            terrains,
            loaded: Cache::default(),
        }
    }

    pub(crate) fn load(
        &self,
        id: LandblockId,
        detail: Detail,
    ) -> Result<Option<Arc<Landblock>>, LoadError> {
        if let Some(held) = self.loaded.get(&(id, detail)) {
            return Ok(Some(held));
        }
        let stored = self.records.files.find::<LandBlock>(id.terrain_record());
        let stored = stored.inspect_err(count_if_failed_read);
        let Some(stored) = stored.map_err(|cause| LoadError { id, cause })? else {
            return Ok(None);
        };
        let Attempt { value, failed_reads } = attempt(|| self.landblock(id, &stored, detail));
        let fresh = Arc::new(Landblock { failed_reads, ..value });
        Ok(Some(if failed_reads == 0 { self.loaded.share((id, detail), fresh) } else { fresh }))
    }

    fn landblock(&self, id: LandblockId, stored: &LandBlock, detail: Detail) -> Landblock {
        let is_flat = stored.height.iter().all(|&height| height == 0);
        let info = (stored.has_objects != 0 && (detail == Detail::Full || is_flat))
            .then(|| self.records.read::<LandBlockInfo>(id.info_record()))
            .flatten();
        let only_rooms = |info: &LandBlockInfo| info.num_cells > 0 && info.buildings.is_empty();
        // Islands in the far north-west are flat and have cells, and ACE exempts them.
        let is_exempt = id.x < 8 && id.y > 247;
        let mut landblock = Landblock {
            id,
            detail,
            terrain: self.terrains.load(id, stored),
            buildings: Vec::new(),
            outdoor: Vec::new(),
            cells: Vec::new(),
            is_dungeon: is_flat && !is_exempt && info.as_ref().is_some_and(only_rooms),
            failed_reads: 0,
            solids: Vec::new(),
            occupants: BTreeMap::new(),
        };
        if detail == Detail::Full {
            self.furnish(&mut landblock, info.as_ref());
        }
        landblock
    }

    fn furnish(&self, landblock: &mut Landblock, info: Option<&LandBlockInfo>) {
        let id = landblock.id;
        if let Some(info) = info {
            let building = |stored| Building::load(&self.models, id, stored);
            let prop = |stab: &dat::Stab| self.models.prop(id.info_record(), stab.id, &stab.frame);
            landblock.buildings = info.buildings.iter().filter_map(building).collect();
            landblock.outdoor = info.objects.iter().filter_map(prop).collect();
            landblock.cells = self.cells(id, info.num_cells);
        }
        if !landblock.is_dungeon {
            let Landblock { terrain, buildings, outdoor, .. } = landblock;
            outdoor.extend(scenery(&self.records, &self.models, id, terrain, buildings));
        }
        register_occupants(landblock);
        landblock.outdoor.shrink_to_fit();
        landblock.solids.shrink_to_fit();
    }

    fn cells(&self, landblock: LandblockId, count: u32) -> Vec<Option<Cell>> {
        let mut environments = Environments::new();
        let load = |id: CellId| {
            let record = DataId(id.0);
            let stored =
                self.records.or_warn(record, self.records.files.find::<EnvCell>(record))?;
            if stored.is_none() {
                // Said of the landblock, so that a wild count is one warning and not thousands.
                self.records
                    .warn(landblock.info_record(), format_args!("it counts a missing cell, {id}"));
            }
            self.cells.load(id, &stored?, &mut environments)
        };
        let ids = INDOOR_INDICES.take(count as usize).map(|index| landblock.cell(index));
        let mut cells: Vec<_> = ids.map(load).collect();
        cells.truncate(cells.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        cells.shrink_to_fit();
        cells
    }
}
