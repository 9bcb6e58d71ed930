//! Which landblocks are wanted, in how much detail, and how soon.

use std::collections::BTreeMap;

use config::Streaming;
use types::LandblockId;
use world::Detail;

/// Nearby gates whose far sides are streamed. A host cannot make us load the whole map.
const MOST_FAR_SIDES: usize = 4;

#[derive(Clone, Default, PartialEq)]
pub(crate) struct Centres {
    pub(crate) player: Option<LandblockId>,
    pub(crate) destination: Option<LandblockId>,
    pub(crate) far_sides: Vec<LandblockId>,
}

impl Centres {
    /// The detail that a landblock deserves when both radii are widened by `margin`.
    pub(crate) fn detail(&self, id: LandblockId, radii: &Streaming, margin: u8) -> Option<Detail> {
        let nearest = self.all().map(|centre| centre.distance(id)).min()?;
        detail_at(nearest.saturating_sub(margin), radii)
    }

    /// Everything to load, most urgent first: by distance, and the destination before the rest.
    pub(crate) fn wanted(&self, radii: &Streaming) -> Vec<(LandblockId, Detail)> {
        // Once the player is leaving, what is around them is kept but not added to.
        let left_behind = self.destination.and(self.player);
        let mut urgency = BTreeMap::new();
        for (rank, centre) in self.all().enumerate() {
            if Some(centre) == left_behind && rank == 1 {
                continue;
            }
            for id in centre.around(radii.far_radius.max(radii.near_radius)) {
                let offset = centre.offset_to(id).length_squared() as u32;
                let here = (centre.distance(id), rank, offset);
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

    fn all(&self) -> impl Iterator<Item = LandblockId> {
        let far_sides = self.far_sides.iter().copied().take(MOST_FAR_SIDES);
        self.destination.into_iter().chain(self.player).chain(far_sides)
    }
}

fn detail_at(steps: u8, radii: &Streaming) -> Option<Detail> {
    if steps <= radii.near_radius {
        Some(Detail::Full)
    } else {
        (steps <= radii.far_radius).then_some(Detail::Terrain)
    }
}
