//! Loads a landblock whole, so that drawing it and colliding with it need nothing more from disk.

use std::{cmp::Reverse, collections::BTreeMap, fmt};

use dat::{EnvCell, LandBlock, LandBlockInfo};
use types::{CellId, DataId, LandblockId};

use crate::{
    Assets, Attempt, Building, Cell, Prop, Solid, Terrain,
    attempt::{attempt, count_if_failed_read},
    occupancy::Occupants,
};

/// Indoor cells are numbered from 0x100 up to just below the landblock's own two records.
const INDOOR_INDICES: std::ops::Range<u16> = CellId::FIRST_INDOOR_INDEX..0xFFFE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Detail {
    /// Enough to draw distant hills.
    Terrain,
    /// Scenery, buildings and cells too, and so collision.
    Full,
}

#[derive(Debug, thiserror::Error)]
#[error("landblock {id} cannot be loaded: {cause}")]
pub struct LoadError {
    id: LandblockId,
    cause: dat::Error,
}

pub struct Landblock {
    pub id: LandblockId,
    pub detail: Detail,
    pub terrain: Terrain,
    pub buildings: Vec<Building>,
    /// The statics that stand outdoors, and then the scenery.
    pub outdoor: Vec<Prop>,
    /// By index, from the first indoor one. `None` where a cell could not be loaded.
    cells: Vec<Option<Cell>>,
    is_dungeon: bool,
    failed_reads: u64,
    pub solids: Vec<Solid>,
    /// What reaches into each land cell, those of neighbouring landblocks included.
    pub(crate) occupants: BTreeMap<CellId, Occupants>,
}

impl Landblock {
    pub fn cells(&self) -> impl Iterator<Item = &Cell> + Clone {
        self.cells.iter().flatten()
    }

    pub fn cell(&self, id: CellId) -> Option<&Cell> {
        self.cells.get(self.slot(id)?)?.as_ref()
    }

    /// Rooms with no outdoors to speak of. Known at either level of detail.
    pub fn is_dungeon(&self) -> bool {
        self.is_dungeon
    }

    /// Whether something is left out because its read failed, and not because the files lack it.
    pub fn has_failed_reads(&self) -> bool {
        self.failed_reads > 0
    }

    /// Whether this load got more out of the files than an earlier one at the same detail.
    pub fn improves_on(&self, earlier: &Self) -> bool {
        let contents = |it: &Self| it.cells().count() + it.buildings.len() + it.outdoor.len();
        let rank = |it: &Self| (contents(it), Reverse(it.failed_reads));
        !self.has_failed_reads() || rank(self) > rank(earlier)
    }

    /// Everything that blocks a body but terrain, rooms and building shells.
    pub fn solids(&self) -> &[Solid] {
        &self.solids
    }

    pub fn cell_mut(&mut self, id: CellId) -> Option<&mut Cell> {
        let slot = self.slot(id)?;
        self.cells.get_mut(slot)?.as_mut()
    }

    fn slot(&self, id: CellId) -> Option<usize> {
        let slot = id.index().checked_sub(INDOOR_INDICES.start)?;
        (id.landblock() == self.id).then_some(usize::from(slot))
    }
}

impl fmt::Debug for Landblock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Landblock({}, {:?})", self.id, self.detail)
    }
}

impl Assets {
    /// `None` if the files have no such landblock. Only unreadable terrain is an error: any other
    /// damaged record costs its object and one warning.
    pub fn load_landblock(
        &self,
        id: LandblockId,
        detail: Detail,
    ) -> Result<Option<Landblock>, LoadError> {
        let stored = self.files().find::<LandBlock>(id.terrain_record());
        let stored = stored.inspect_err(count_if_failed_read);
        let Some(stored) = stored.map_err(|cause| LoadError { id, cause })? else {
            return Ok(None);
        };
        let Attempt { value, failed_reads } = attempt(|| self.landblock(id, &stored, detail));
        Ok(Some(Landblock { failed_reads, ..value }))
    }

    fn landblock(&self, id: LandblockId, stored: &LandBlock, detail: Detail) -> Landblock {
        let is_flat = stored.height.iter().all(|&height| height == 0);
        let info = (stored.has_objects != 0 && (detail == Detail::Full || is_flat))
            .then(|| self.read::<LandBlockInfo>(id.info_record()))
            .flatten();
        let only_rooms = |info: &LandBlockInfo| info.num_cells > 0 && info.buildings.is_empty();
        // Islands in the far north-west are flat and have cells, and ACE exempts them.
        let is_exempt = id.x < 8 && id.y > 247;
        let mut landblock = Landblock {
            id,
            detail,
            terrain: self.terrain(id, stored),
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
            let building = |stored| self.building(id, stored);
            let prop = |stab: &dat::Stab| self.prop(id.info_record(), stab.id, &stab.frame);
            landblock.buildings = info.buildings.iter().filter_map(building).collect();
            landblock.outdoor = info.objects.iter().filter_map(prop).collect();
            landblock.cells = self.cells(id, info.num_cells);
        }
        if !landblock.is_dungeon {
            landblock.outdoor.extend(self.scenery(id, &landblock.terrain, &landblock.buildings));
        }
        landblock.register_occupants();
        landblock.outdoor.shrink_to_fit();
        landblock.solids.shrink_to_fit();
    }

    fn cells(&self, landblock: LandblockId, count: u32) -> Vec<Option<Cell>> {
        let load = |id: CellId| {
            let record = DataId(id.0);
            let stored = self.or_warn(record, self.files().find::<EnvCell>(record))?;
            if stored.is_none() {
                // Said of the landblock, so that a wild count is one warning and not thousands.
                self.warn(landblock.info_record(), format_args!("it counts a missing cell, {id}"));
            }
            self.cell(id, &stored?)
        };
        let ids = INDOOR_INDICES.take(count as usize).map(|index| landblock.cell(index));
        let mut cells: Vec<_> = ids.map(load).collect();
        cells.truncate(cells.iter().rposition(Option::is_some).map_or(0, |last| last + 1));
        cells.shrink_to_fit();
        cells
    }
}
