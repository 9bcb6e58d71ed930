//! Which objects each player knows of: those in sight by ACE's rule, and those lately in sight.
//!
//! As with ACE, nothing is deleted for being left behind. The client forgets it after 25 s, hears
//! of its changes until then, and is sent it again when it comes back into sight.

use std::{collections::BTreeSet, time::Duration};

use types::{CellId, LandblockId, ObjectId};
use world::Sightlines;

use super::{Objects, Watch};

/// Well within a client's 25 s, whatever its link's delay, a thing need not be created again.
const SURELY_KEPT: Duration = Duration::from_secs(10);
/// Well beyond them, the client need not be told of it.
const SURELY_EXPIRED: Duration = Duration::from_secs(40);
/// What a player is charged for each thing that the host looks over on its behalf. One that darts
/// in and out of a crowded place gets its surroundings late, and does not hold up the host.
const REVIEW_COST: Duration = Duration::from_micros(20);
const MAX_REVIEW_DEBT: Duration = Duration::from_secs(5);

impl Objects {
    /// Has a player see from where it is, and from these cells too.
    pub(crate) fn set_far_sides(&mut self, player: ObjectId, far_sides: Vec<CellId>) {
        let Some(eye) = self.eyes.get_mut(&player) else { return };
        far_sides.iter().for_each(|&cell| self.visibility.want(cell));
        eye.far_sides = far_sides;
        self.update_sight(player);
    }

    /// Creates an object for a player, unless its client surely has it.
    pub(crate) fn show(&mut self, player: ObjectId, id: ObjectId) {
        if self.gain_sight(player, id) {
            self.refresh(player, id);
        }
    }

    pub(crate) fn may_review(&self, player: ObjectId) -> bool {
        self.eyes.get(&player).is_some_and(|eye| eye.reviews.debt(self.now) <= MAX_REVIEW_DEBT)
    }

    pub(crate) fn charge_review(&mut self, player: ObjectId, things: usize) {
        if let Some(eye) = self.eyes.get_mut(&player) {
            eye.reviews.charge(REVIEW_COST * things as u32, self.now);
        }
    }

    pub(crate) fn has_fading(&self) -> bool {
        !self.fading.is_empty()
    }

    pub(crate) fn forget_faded(&mut self) {
        for player in std::mem::take(&mut self.fading) {
            let Some(eye) = self.eyes.get_mut(&player) else { continue };
            eye.known.retain(|id| {
                let Some(entity) = self.entities.get_mut(id) else { return false };
                let Some(&Watch { lost_at: Some(lost_at), turn, .. }) =
                    entity.watchers.get(&player)
                else {
                    return true;
                };
                // A client that has yet to hear that a thing has left would keep it for ever.
                let is_kept = turn.is_some() || self.now - lost_at <= SURELY_EXPIRED;
                if is_kept {
                    self.fading.insert(player);
                } else {
                    entity.watchers.remove(&player);
                }
                is_kept
            });
        }
    }

    pub(super) fn add_sightlines(&mut self, sightlines: Sightlines) {
        let landblock = sightlines.landblock;
        self.visibility.insert(sightlines);
        let is_indoors = |id: &ObjectId| self[*id].filed_under.is_indoors();
        let indoors: Vec<_> = self.in_landblock(landblock).filter(is_indoors).collect();
        for player in self.viewers_of(landblock).collect::<Vec<_>>() {
            self.update_sight(player);
            self.review(player, &indoors);
        }
    }

    pub(super) fn update_sight(&mut self, player: ObjectId) {
        let (may_review, here) = (self.may_review(player), self[player].position.cell);
        let Some(eye) = self.eyes.get_mut(&player) else { return };
        eye.is_sight_stale = !may_review;
        if !may_review {
            return;
        }
        let new = self.visibility.sight_from(eye.far_sides.iter().copied().chain([here]));
        let old = std::mem::replace(&mut eye.sight, new.clone());
        self.refile_viewer(player, &old.landblocks(), &new.landblocks());

        let outdoors = old.outdoors.symmetric_difference(&new.outdoors);
        let rooms = old.rooms.symmetric_difference(&new.rooms);
        let affected: Vec<_> = (outdoors.flat_map(|&landblock| self.in_landblock(landblock)))
            .chain(rooms.flat_map(|&room| self.in_cells(room, room)))
            .collect();
        self.review(player, &affected);
    }

    pub(super) fn refile_viewer(
        &mut self,
        player: ObjectId,
        old: &BTreeSet<LandblockId>,
        new: &BTreeSet<LandblockId>,
    ) {
        for &landblock in old.difference(new) {
            self.viewers.remove(&(landblock, player));
        }
        for &landblock in new.difference(old) {
            if self.viewers_of(landblock).next().is_none() {
                self.newly_viewed.push(landblock);
            }
            self.viewers.insert((landblock, player));
        }
    }

    /// An object has appeared, or has come from another room or landblock.
    pub(super) fn review_viewers(&mut self, id: ObjectId, from: CellId) {
        let landblocks = [from, self[id].filed_under].map(CellId::landblock);
        let viewers: BTreeSet<_> = landblocks.iter().flat_map(|&it| self.viewers_of(it)).collect();
        for viewer in viewers {
            if !self.sees(viewer, id) {
                self.lose_sight(viewer, id);
                continue;
            }
            // Clients are not told each step of a creature's, so they still think it out of sight.
            let has_strolled_back = !self.eyes.contains_key(&id)
                && self[id].watchers.get(&viewer).is_some_and(|watch| watch.lost_at.is_some());
            if self.gain_sight(viewer, id) || has_strolled_back {
                self.refresh(viewer, id);
            }
        }
    }

    fn review(&mut self, player: ObjectId, ids: &[ObjectId]) {
        self.charge_review(player, ids.len());
        let here = self[player].position;
        let mut fresh = Vec::new();
        for &id in ids {
            if !self.sees(player, id) {
                self.lose_sight(player, id);
            } else if self.gain_sight(player, id) {
                fresh.push((self[id].position.distance_to(&here), id));
            }
        }
        fresh.sort_by(|a, b| a.0.total_cmp(&b.0));
        self.refresh_first(player, fresh.into_iter().map(|(_, id)| id));
    }

    fn sees(&self, player: ObjectId, id: ObjectId) -> bool {
        player == id || self.visibility.is_in(&self.eyes[&player].sight, self[id].filed_under)
    }

    /// Returns whether the player must be sent the object.
    fn gain_sight(&mut self, player: ObjectId, id: ObjectId) -> bool {
        let (Some(eye), Some(entity)) = (self.eyes.get_mut(&player), self.entities.get_mut(&id))
        else {
            return false;
        };
        let is_new = eye.known.insert(id);
        let lost_at = entity.watchers.entry(player).or_default().lost_at.take();
        is_new || lost_at.is_some_and(|at| self.now - at > SURELY_KEPT)
    }

    fn lose_sight(&mut self, player: ObjectId, id: ObjectId) {
        let (Some(eye), Some(entity)) = (self.eyes.get_mut(&player), self.entities.get_mut(&id))
        else {
            return;
        };
        match entity.watchers.get_mut(&player) {
            Some(watch) if watch.was_created => {
                watch.lost_at.get_or_insert(self.now);
                self.fading.insert(player);
            }
            Some(watch) => {
                eye.feed.cancel(watch);
                eye.known.remove(&id);
                entity.watchers.remove(&player);
            }
            None => {}
        }
    }
}
