//! A landblock in memory: its terrain, buildings, cells and solids.

mod loader;
mod occupants;

use std::{cmp::Reverse, collections::BTreeMap, fmt};

use types::{CellId, LandblockId};

pub(crate) use self::loader::Landblocks;
pub use self::loader::LoadError;
use crate::{Building, Cell, Prop, Solid, Terrain, occupancy::Occupants};

/// Indoor cells are numbered from 0x100 up to just below the landblock's own two records.
const INDOOR_INDICES: std::ops::Range<u16> = CellId::FIRST_INDOOR_INDEX..0xFFFE;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Detail {
    /// Enough to draw distant hills.
    Terrain,
    /// Scenery, buildings and cells too, and so collision.
    Full,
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
    /// Everything that blocks a body but terrain, rooms and building shells.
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

    pub fn is_from_the_files_of(&self, other: &Self) -> bool {
        std::sync::Arc::ptr_eq(&self.terrain.textures, &other.terrain.textures)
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
