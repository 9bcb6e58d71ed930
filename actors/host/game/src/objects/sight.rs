//! Which objects each player knows of: those in sight by ACE's rule, and those lately in sight.
//!
//! As with ACE, nothing is deleted for being left behind. The client forgets it after 25 s, hears
//! of its changes until then, and is sent it again when it comes back into sight.

use std::{collections::BTreeSet, time::Duration};

use types::{CellId, LandblockId, ObjectId};
use world::Sightlines;

use super::{Objects, Watch, feed};

/// Well within a client's 25 s, whatever its link's delay, a thing need not be created again.
const SURELY_KEPT: Duration = Duration::from_secs(10);
/// Well beyond them, the client need not be told of it.
const SURELY_EXPIRED: Duration = Duration::from_secs(40);

/// Has a player see from where it is, and from these cells too.
pub(crate) fn set_far_sides(objects: &mut Objects, player: ObjectId, far_sides: Vec<CellId>) {
    let Some(view) = objects.by_player.get_mut(&player) else { return };
    far_sides.iter().for_each(|&cell| objects.visibility.want(cell));
    view.far_sides = far_sides;
    update_sight(objects, player);
}

/// Creates an object for a player, unless its client surely has it.
pub(crate) fn show(objects: &mut Objects, player: ObjectId, id: ObjectId) {
    if gain_sight(objects, player, id) {
        feed::refresh(objects, player, id);
    }
}

pub(crate) fn forget_faded(objects: &mut Objects) {
    for player in std::mem::take(&mut objects.fading) {
        let Some(view) = objects.by_player.get_mut(&player) else { continue };
        view.known.retain(|id| {
            let Some(object) = objects.all.get_mut(id) else { return false };
            let Some(&Watch { lost_at: Some(lost_at), turn, .. }) = object.watchers.get(&player)
            else {
                return true;
            };
            // A client that has yet to hear that a thing has left would keep it for ever.
            let is_kept = turn.is_some() || objects.now - lost_at <= SURELY_EXPIRED;
            if is_kept {
                objects.fading.insert(player);
            } else {
                object.watchers.remove(&player);
            }
            is_kept
        });
    }
}

pub(crate) fn add_sightlines(objects: &mut Objects, sightlines: Sightlines) {
    let landblock = sightlines.landblock;
    objects.visibility.insert(sightlines);
    let is_indoors = |id: &ObjectId| objects[*id].filed_under.is_indoors();
    let indoors: Vec<_> = objects.in_landblock(landblock).filter(is_indoors).collect();
    for player in objects.viewers_of(landblock).collect::<Vec<_>>() {
        update_sight(objects, player);
        review(objects, player, &indoors);
    }
}

/// Looks again for a player whose review was put off.
pub(crate) fn update_if_stale(objects: &mut Objects, player: ObjectId) {
    if objects.by_player.get(&player).is_some_and(|view| view.is_sight_stale) {
        update_sight(objects, player);
    }
}

pub(crate) fn update_sight(objects: &mut Objects, player: ObjectId) {
    let (may_review, here) = (objects.may_review(player), objects[player].position.cell);
    let Some(view) = objects.by_player.get_mut(&player) else { return };
    view.is_sight_stale = !may_review;
    if !may_review {
        return;
    }
    let new = objects.visibility.sight_from(view.far_sides.iter().copied().chain([here]));
    let old = std::mem::replace(&mut view.sight, new.clone());
    refile_viewer(objects, player, &old.landblocks(), &new.landblocks());

    let outdoors = old.outdoors.symmetric_difference(&new.outdoors);
    let rooms = old.rooms.symmetric_difference(&new.rooms);
    let affected: Vec<_> = (outdoors.flat_map(|&landblock| objects.in_landblock(landblock)))
        .chain(rooms.flat_map(|&room| objects.in_cells(room, room)))
        .collect();
    review(objects, player, &affected);
}

pub(crate) fn refile_viewer(
    objects: &mut Objects,
    player: ObjectId,
    old: &BTreeSet<LandblockId>,
    new: &BTreeSet<LandblockId>,
) {
    for &landblock in old.difference(new) {
        objects.viewers.remove(&(landblock, player));
    }
    for &landblock in new.difference(old) {
        if objects.viewers_of(landblock).next().is_none() {
            objects.waking.push(landblock);
        }
        objects.viewers.insert((landblock, player));
    }
}

/// An object has appeared, or has come from another room or landblock.
pub(crate) fn review_viewers(objects: &mut Objects, id: ObjectId, from: CellId) {
    let landblocks = [from, objects[id].filed_under].map(CellId::landblock);
    let viewers: BTreeSet<_> = landblocks.iter().flat_map(|&it| objects.viewers_of(it)).collect();
    for viewer in viewers {
        if !sees(objects, viewer, id) {
            lose_sight(objects, viewer, id);
            continue;
        }
        // Clients are not told each step of a creature's, so they still think it out of sight.
        let has_strolled_back = !objects.by_player.contains_key(&id)
            && objects[id].watchers.get(&viewer).is_some_and(|watch| watch.lost_at.is_some());
        if gain_sight(objects, viewer, id) || has_strolled_back {
            feed::refresh(objects, viewer, id);
        }
    }
}

fn review(objects: &mut Objects, player: ObjectId, ids: &[ObjectId]) {
    objects.charge_review(player, ids.len());
    let here = objects[player].position;
    let mut fresh = Vec::new();
    for &id in ids {
        if !sees(objects, player, id) {
            lose_sight(objects, player, id);
        } else if gain_sight(objects, player, id) {
            fresh.push((objects[id].position.distance_to(&here), id));
        }
    }
    fresh.sort_by(|a, b| a.0.total_cmp(&b.0));
    feed::refresh_first(objects, player, fresh.into_iter().map(|(_, id)| id));
}

fn sees(objects: &Objects, player: ObjectId, id: ObjectId) -> bool {
    player == id
        || objects.visibility.is_in(&objects.by_player[&player].sight, objects[id].filed_under)
}

/// Returns whether the player must be sent the object.
fn gain_sight(objects: &mut Objects, player: ObjectId, id: ObjectId) -> bool {
    let (Some(view), Some(object)) = (objects.by_player.get_mut(&player), objects.all.get_mut(&id))
    else {
        return false;
    };
    let is_new = view.known.insert(id);
    let lost_at = object.watchers.entry(player).or_default().lost_at.take();
    is_new || lost_at.is_some_and(|at| objects.now - at > SURELY_KEPT)
}

fn lose_sight(objects: &mut Objects, player: ObjectId, id: ObjectId) {
    let (Some(view), Some(object)) = (objects.by_player.get_mut(&player), objects.all.get_mut(&id))
    else {
        return;
    };
    match object.watchers.get_mut(&player) {
        Some(watch) if watch.was_created => {
            watch.lost_at.get_or_insert(objects.now);
            objects.fading.insert(player);
        }
        Some(watch) => {
            view.feed.cancel(watch);
            view.known.remove(&id);
            object.watchers.remove(&player);
        }
        None => {}
    }
}
