//! The landblocks in memory. Cheap to clone, so each change can be published as a new snapshot.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
};

use glam::Vec3;
use types::{CellId, LandblockId, Position};

use crate::{Cell, Detail, Landblock, occupancy::Occupants};

#[derive(Clone, Debug, Default)]
pub struct Resident {
    landblocks: BTreeMap<LandblockId, Arc<Landblock>>,
    absent: BTreeSet<LandblockId>,
    unreadable: BTreeSet<LandblockId>,
    /// Land cells, each with another landblock whose buildings or solids reach into it.
    overhangs: BTreeSet<(CellId, LandblockId)>,
}

impl Resident {
    /// Replaces whatever was known of that landblock.
    pub fn insert(&mut self, landblock: Arc<Landblock>) {
        self.remove(landblock.id);
        self.overhangs.extend(overhangs(&landblock));
        self.landblocks.insert(landblock.id, landblock);
    }

    /// Notes that the files have no such landblock, so that nobody waits for it.
    pub fn mark_absent(&mut self, id: LandblockId) {
        self.remove(id);
        self.absent.insert(id);
    }

    pub fn forget_absences(&mut self) {
        self.absent.clear();
    }

    /// Notes that a read of the landblock failed. Whatever is held of it stays.
    pub fn mark_unreadable(&mut self, id: LandblockId) {
        self.unreadable.insert(id);
    }

    pub fn remove(&mut self, id: LandblockId) {
        self.absent.remove(&id);
        self.unreadable.remove(&id);
        for overhang in self.landblocks.remove(&id).iter().flat_map(|gone| overhangs(gone)) {
            self.overhangs.remove(&overhang);
        }
    }

    pub fn get(&self, id: LandblockId) -> Option<&Arc<Landblock>> {
        self.landblocks.get(&id)
    }

    pub fn is_absent(&self, id: LandblockId) -> bool {
        self.absent.contains(&id)
    }

    /// Whether what is missing of a landblock may yet come, when it is read again.
    pub fn is_unreadable(&self, id: LandblockId) -> bool {
        self.unreadable.contains(&id) || self.get(id).is_some_and(|held| held.has_failed_reads())
    }

    /// In the order of [`Self::iter`], and quicker, since no landblock is touched.
    pub fn ids(&self) -> impl Iterator<Item = LandblockId> {
        self.landblocks.keys().copied()
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Arc<Landblock>> {
        self.landblocks.values()
    }

    /// Whether a body could collide there: with that very cell indoors, else with its landblock.
    pub fn has_cell(&self, id: CellId) -> bool {
        let landblock = self.in_full(id.landblock());
        landblock.is_some_and(|landblock| !id.is_indoors() || landblock.cell(id).is_some())
    }

    pub fn cell(&self, id: CellId) -> Option<&Cell> {
        self.get(id.landblock())?.cell(id)
    }

    /// The height of the terrain above or below a position, indoors too.
    pub fn ground_height(&self, position: &Position) -> Option<f32> {
        let Position { cell, point, .. } = position.on_land_cell()?;
        Some(self.get(cell.landblock())?.terrain.height_at(point.x, point.y))
    }

    /// The same place, named by the cell that holds it and measured from that cell's landblock.
    ///
    /// `near.cell` is only where the search through the portal graph starts. A point that no room
    /// holds is outdoors, unless the search began in a dungeon or the point is off the map.
    pub fn locate(&self, near: &Position) -> Option<Position> {
        let in_room = |landblock: &Landblock, from: &[CellId]| {
            let point = near.point_from(landblock.id);
            Some(Position { cell: room_holding(landblock, from, point)?, point, ..*near })
        };
        if let Some(landblock) = self.get(near.landblock())
            && let Some(hint) = landblock.cell(near.cell)
        {
            if hint.contains(near.point) {
                return Some(*near);
            }
            let found =
                in_room(landblock, &[hint.id]).or_else(|| in_room(landblock, &hint.visible));
            if found.is_some() || landblock.is_dungeon() {
                return found;
            }
        }
        let outdoors = near.on_land_cell()?;
        let occupants = Site::find(self, outdoors.cell).occupants(self);
        let mut buildings = occupants.flat_map(|(owner, occupants)| {
            occupants.buildings.iter().map(move |listed| (owner, &owner.buildings[listed.index]))
        });
        let indoors = buildings.find_map(|(owner, building)| in_room(owner, &building.entrances));
        Some(indoors.unwrap_or(outdoors))
    }

    pub fn in_full(&self, id: LandblockId) -> Option<&Landblock> {
        self.get(id).map(Arc::as_ref).filter(|landblock| landblock.detail == Detail::Full)
    }

    /// What reaches into a land cell from other landblocks, and which those are.
    fn overhanging(&self, square: CellId) -> impl Iterator<Item = (&Landblock, &Occupants)> {
        let from_here = self.overhangs.range((square, LandblockId::new(0, 0))..);
        from_here.take_while(move |(cell, _)| *cell == square).filter_map(move |&(_, owner)| {
            let owner = self.get(owner)?.as_ref();
            Some((owner, owner.occupants.get(&square)?))
        })
    }
}

/// A cell, with whatever of it is resident.
#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub id: CellId,
    pub landblock: Option<&'a Landblock>,
    pub room: Option<&'a Cell>,
    /// What a land cell's own landblock has in it, and whether any other has something.
    own_occupants: Option<&'a Occupants>,
    is_overhung: bool,
}

impl<'a> Site<'a> {
    pub fn find(resident: &'a Resident, id: CellId) -> Self {
        let landblock = resident.in_full(id.landblock());
        if id.is_indoors() {
            return Self::indoors(landblock, id);
        }
        let own_occupants = landblock.and_then(|landblock| landblock.occupants.get(&id));
        let is_overhung = resident.overhanging(id).next().is_some();
        Self { id, landblock, room: None, own_occupants, is_overhung }
    }

    pub(crate) fn indoors(landblock: Option<&'a Landblock>, id: CellId) -> Self {
        let room = landblock.and_then(|landblock| landblock.cell(id));
        Self { id, landblock, room, own_occupants: None, is_overhung: false }
    }

    pub(crate) fn may_have_buildings(self) -> bool {
        self.is_overhung || self.own_occupants.is_some_and(|own| !own.buildings.is_empty())
    }

    /// What stands in a land cell, and the landblock that each lot belongs to.
    pub fn occupants(
        self,
        resident: &'a Resident,
    ) -> impl Iterator<Item = (&'a Landblock, &'a Occupants)> {
        let overhanging = self.is_overhung.then(|| resident.overhanging(self.id));
        self.landblock.zip(self.own_occupants).into_iter().chain(overhanging.into_iter().flatten())
    }
}

fn overhangs(landblock: &Landblock) -> impl Iterator<Item = (CellId, LandblockId)> {
    let foreign = landblock.occupants.keys().filter(|square| square.landblock() != landblock.id);
    foreign.map(|&square| (square, landblock.id))
}

/// The room fewest portals from `from` that holds the point. A dungeon's rooms may overlap.
fn room_holding(landblock: &Landblock, from: &[CellId], point: Vec3) -> Option<CellId> {
    let mut unvisited: VecDeque<_> = from.iter().copied().collect();
    let mut seen: BTreeSet<_> = from.iter().copied().collect();
    while let Some(id) = unvisited.pop_front() {
        let Some(cell) = landblock.cell(id) else { continue };
        if cell.contains(point) {
            return Some(id);
        }
        unvisited.extend(cell.neighbours().filter(|&next| seen.insert(next)));
    }
    None
}
