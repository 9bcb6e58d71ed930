//! Which landblocks are wanted, in how much detail, and how soon.

use std::collections::BTreeMap;

use client::streaming::Centre;
use config::Streaming;
use types::LandblockId;
use world::{Detail, Resident};

/// Nearby gates whose far sides are streamed. A host cannot make us load the whole map.
const MAX_FAR_SIDES: usize = 4;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Centres {
    pub(crate) player: Option<Centre>,
    pub(crate) destination: Option<Centre>,
    pub(crate) far_sides: Vec<LandblockId>,
}

impl Centres {
    /// The detail that a landblock deserves when both radii are widened by `margin`.
    pub(crate) fn detail(
        &self,
        id: LandblockId,
        radii: &Streaming,
        margin: u8,
        resident: &Resident,
    ) -> Option<Detail> {
        let reaches = |centre: &Centre| {
            centre.landblock == id || is_in_dungeon(*centre, resident) != Some(true)
        };
        let nearest =
            self.all().filter(reaches).map(|centre| centre.landblock.distance(id)).min()?;
        detail_at(nearest.saturating_sub(margin), radii)
    }

    /// Everything to load, most urgent first: by distance, and the destination before the rest.
    pub(crate) fn wanted(
        &self,
        radii: &Streaming,
        resident: &Resident,
    ) -> Vec<(LandblockId, Detail)> {
        // Once the player is leaving, what is around them is kept but not added to.
        let left_behind = self.destination.and(self.player);
        let mut urgency = BTreeMap::new();
        for (rank, centre) in self.all().enumerate() {
            if Some(centre) == left_behind && rank == 1 {
                continue;
            }
            let radius = match is_in_dungeon(centre, resident) {
                Some(false) => radii.far_radius.max(radii.near_radius),
                Some(true) | None => 0,
            };
            for id in centre.landblock.around(radius) {
                let offset = centre.landblock.offset_to(id).length_squared() as u32;
                let here = (centre.landblock.distance(id), rank, offset);
                urgency.entry(id).and_modify(|best| *best = here.min(*best)).or_insert(here);
            }
        }
        let mut wanted: Vec<_> = urgency.into_iter().collect();
        wanted.sort_by_key(|&(_, urgency)| urgency);
        wanted
            .iter()
            .filter_map(|&(id, (steps, ..))| Some((id, detail_at(steps, radii)?)))
            .collect()
    }

    pub(crate) fn contains(&self, id: LandblockId) -> bool {
        self.all().any(|centre| centre.landblock == id)
    }

    fn all(&self) -> impl Iterator<Item = Centre> {
        // Only a far side's landblock is known. If that is a dungeon, the gate is in its rooms.
        let far_side = |&landblock| Centre { landblock, indoors: true };
        let far_sides = self.far_sides.iter().take(MAX_FAR_SIDES).map(far_side);
        self.destination.into_iter().chain(self.player).chain(far_sides)
    }
}

/// A dungeon has no surroundings: its neighbours on the map are other dungeons. `None` until the
/// landblock has loaded, since only that tells a dungeon from a building or a cave.
fn is_in_dungeon(centre: Centre, resident: &Resident) -> Option<bool> {
    if !centre.indoors {
        return Some(false);
    }
    resident.get(centre.landblock).map(|landblock| landblock.is_dungeon())
}

fn detail_at(steps: u8, radii: &Streaming) -> Option<Detail> {
    if steps <= radii.near_radius {
        Some(Detail::Full)
    } else {
        (steps <= radii.far_radius).then_some(Detail::Terrain)
    }
}
