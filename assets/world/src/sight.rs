//! Which objects a server keeps a player told of, by ACE's rule.
//!
//! From outdoors, a player sees its landblock and the neighbours, less the rooms that are not
//! marked as seen from outside. From a room it sees that room and those on its visible list, and
//! the outdoors too if the room has the mark.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use dat::{EnvCell, LandBlockInfo};
use types::{CellId, DataId, LandblockId};

use crate::Assets;

/// The visible lists of one landblock's rooms.
#[derive(Clone, Debug)]
pub struct Sightlines {
    pub landblock: LandblockId,
    rooms: Arc<BTreeMap<CellId, Room>>,
}

#[derive(Clone, Debug)]
struct Room {
    visible: Vec<CellId>,
    is_seen_outside: bool,
}

impl Sightlines {
    /// Reads the disk. A room that is missing or damaged counts as outdoors, where a body that is
    /// sent to it ends up.
    pub fn read(assets: &Assets, landblock: LandblockId) -> Self {
        let indices = CellId::FIRST_INDOOR_INDEX..u16::MAX;
        let room = |index| {
            let id = landblock.cell(index);
            let stored = assets
                .records
                .or_warn(DataId(id.0), assets.files().find::<EnvCell>(DataId(id.0)))??;
            let visible = stored.visible_cells.iter().map(|&index| landblock.cell(index)).collect();
            Some((id, Room { visible, is_seen_outside: stored.flags & EnvCell::SEEN_OUTSIDE != 0 }))
        };
        let rooms = assets.derived_from(landblock.info_record(), || {
            let info = assets.files().find::<LandBlockInfo>(landblock.info_record());
            let info = assets.records.or_warn(landblock.info_record(), info)??;
            Some(indices.take(info.num_cells as usize).filter_map(room).collect())
        });
        Self { landblock, rooms: rooms.unwrap_or_default() }
    }
}

/// All that is seen from some cells.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sight {
    /// Each with its rooms that are seen from outside.
    pub outdoors: BTreeSet<LandblockId>,
    pub rooms: BTreeSet<CellId>,
}

impl Sight {
    /// The landblocks of which any part is seen.
    pub fn landblocks(&self) -> BTreeSet<LandblockId> {
        self.rooms.iter().map(|room| room.landblock()).chain(self.outdoors.clone()).collect()
    }
}

/// The sightlines that have been read. Until its landblock's are, a room is seen only from itself.
#[derive(Default)]
pub struct Visibility {
    /// `None` while it is being read.
    landblocks: BTreeMap<LandblockId, Option<Sightlines>>,
    unstarted: Vec<LandblockId>,
}

impl Visibility {
    /// Notes that there is a viewer, or something to be seen, in this cell.
    pub fn want(&mut self, cell: CellId) {
        if cell.is_indoors() {
            self.landblocks.entry(cell.landblock()).or_insert_with(|| {
                self.unstarted.push(cell.landblock());
                None
            });
        }
    }

    /// The landblocks that the caller must now read, and then [`insert`](Self::insert).
    pub fn take_wanted(&mut self) -> Vec<LandblockId> {
        std::mem::take(&mut self.unstarted)
    }

    pub fn insert(&mut self, sightlines: Sightlines) {
        self.landblocks.insert(sightlines.landblock, Some(sightlines));
    }

    pub fn is_reading(&self) -> bool {
        self.landblocks.values().any(Option::is_none)
    }

    /// Has everything read again. Until then, what was read before stands.
    pub fn read_again(&mut self) {
        self.unstarted = self.landblocks.keys().copied().collect();
    }

    /// Forgets what has been read of any other landblock.
    pub fn keep_only(&mut self, landblocks: &BTreeSet<LandblockId>) {
        self.landblocks.retain(|id, read| read.is_none() || landblocks.contains(id));
    }

    pub fn sight_from(&self, cells: impl IntoIterator<Item = CellId>) -> Sight {
        let mut sight = Sight::default();
        for cell in cells {
            if self.is_seen_outside(cell) {
                sight.outdoors.extend(cell.landblock().around(1));
            }
            if cell.is_indoors() {
                let room = self.rooms_beside(cell).and_then(|rooms| rooms.get(&cell));
                sight.rooms.insert(cell);
                sight.rooms.extend(room.into_iter().flat_map(|room| &room.visible));
            }
        }
        sight
    }

    pub fn is_in(&self, sight: &Sight, cell: CellId) -> bool {
        sight.rooms.contains(&cell)
            || sight.outdoors.contains(&cell.landblock()) && self.is_seen_outside(cell)
    }

    fn is_seen_outside(&self, cell: CellId) -> bool {
        let is_open =
            |rooms: &BTreeMap<_, Room>| rooms.get(&cell).is_none_or(|room| room.is_seen_outside);
        !cell.is_indoors() || self.rooms_beside(cell).is_some_and(is_open)
    }

    fn rooms_beside(&self, cell: CellId) -> Option<&BTreeMap<CellId, Room>> {
        Some(&self.landblocks.get(&cell.landblock())?.as_ref()?.rooms)
    }
}
