//! Every object in the world, and who knows of it.
//!
//! The cost of a change depends only on how many watch the object.

mod feed;
mod news;
mod sight;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use content::Held;
use types::{CellId, LandblockId, Moment, ObjectId, Position};
use wire::{Counters, ObjectDesc, PhysicsState, Queue, ServerMessage};
use world::{Sight, Sightlines, Visibility};

use self::feed::Feed;
pub(super) use self::feed::Line;
use super::{Game, describe};
use crate::allowance::Allowance;

const FIRST_SPAWNED: u32 = 0x8000_0000;

/// An encoded message for one player. A broadcast shares its bytes.
pub(crate) struct Outgoing {
    pub(crate) to: ObjectId,
    pub(crate) queue: Queue,
    pub(crate) bytes: Arc<[u8]>,
}

#[derive(Default)]
pub(super) struct Objects {
    pub(super) now: Moment,
    pub(super) outgoing: Vec<Outgoing>,
    /// Landblocks that had no viewer until this turn.
    pub(super) newly_viewed: Vec<LandblockId>,
    entities: BTreeMap<ObjectId, Entity>,
    eyes: BTreeMap<ObjectId, Eye>,
    occupants: BTreeSet<(CellId, ObjectId)>,
    /// Players, under each landblock of which they see any part.
    viewers: BTreeSet<(LandblockId, ObjectId)>,
    visibility: Visibility,
    /// Players who may know of something that they no longer see.
    fading: BTreeSet<ObjectId>,
    spawned: u32,
}

pub(super) struct Entity {
    pub(super) description: ObjectDesc,
    /// After changing it, call [`Objects::refile`].
    pub(super) position: Position,
    /// Waygate clients draw this their own way, and need it only for its sounds and scripts.
    pub(super) is_stand_in: bool,
    held: Vec<ObjectDesc>,
    /// How many times it has begun to walk from standing.
    pub(super) walks_begun: u32,
    filed_under: CellId,
    watchers: BTreeMap<ObjectId, Watch>,
    actions_played: u16,
}

/// What one player has of one object.
#[derive(Default)]
struct Watch {
    was_created: bool,
    /// Its place in the player's [`Feed`], while it waits to be sent whole.
    turn: Option<i64>,
    /// Set while it is out of sight.
    lost_at: Option<Moment>,
}

#[derive(Default)]
struct Eye {
    sight: Sight,
    far_sides: Vec<CellId>,
    is_sight_stale: bool,
    reviews: Allowance,
    known: BTreeSet<ObjectId>,
    feed: Feed,
    events_sent: u32,
    is_waygate: bool,
}

/// Each room has its own place in the index. A landblock's land cells, seen together, share one.
fn index_cell(position: &Position) -> CellId {
    if position.cell.is_indoors() { position.cell } else { position.landblock().cell(0) }
}

pub(super) fn filed_under(
    index: &BTreeSet<(LandblockId, ObjectId)>,
    landblock: LandblockId,
) -> impl Iterator<Item = ObjectId> {
    index.range((landblock, ObjectId(0))..=(landblock, ObjectId(u32::MAX))).map(|&(_, id)| id)
}

impl Objects {
    pub(super) fn new_id(&mut self) -> ObjectId {
        self.spawned = self.spawned.wrapping_add(1);
        ObjectId(FIRST_SPAWNED | self.spawned)
    }

    pub(super) fn get(&self, id: ObjectId) -> Option<&Entity> {
        self.entities.get(&id)
    }

    pub(super) fn in_landblock(&self, landblock: LandblockId) -> impl Iterator<Item = ObjectId> {
        self.in_cells(landblock.cell(0), landblock.cell(u16::MAX))
    }

    pub(super) fn viewers_of(&self, landblock: LandblockId) -> impl Iterator<Item = ObjectId> {
        filed_under(&self.viewers, landblock)
    }

    pub(super) fn knows(&self, player: ObjectId, object: ObjectId) -> bool {
        self.get(object).is_some_and(|entity| entity.watchers.contains_key(&player))
    }

    pub(super) fn is_waygate(&self, player: ObjectId) -> bool {
        self.eyes.get(&player).is_some_and(|eye| eye.is_waygate)
    }

    /// Makes a player able to be told things. It sees nothing until it has a view.
    pub(super) fn open_eye(&mut self, player: ObjectId) {
        self.eyes.insert(player, Eye::default());
    }

    pub(super) fn mark_waygate(&mut self, player: ObjectId) {
        let Some(eye) = self.eyes.get_mut(&player) else { return };
        eye.is_waygate = true;
        let stand_ins = eye.known.iter().copied().filter(|id| self.entities[id].is_stand_in);
        for id in stand_ins.collect::<Vec<_>>() {
            self.refresh(player, id);
        }
    }

    pub(super) fn add(&mut self, description: ObjectDesc, position: Position, held: &[Held]) {
        let id = description.guid;
        self.insert(description, position, held);
        self.review_viewers(id, position.cell);
    }

    pub(super) fn add_stand_in(&mut self, description: ObjectDesc, position: Position) {
        let id = description.guid;
        self.insert(description, position, &[]);
        self[id].is_stand_in = true;
        self.review_viewers(id, position.cell);
    }

    /// Everyone but a player itself is told.
    pub(super) fn remove(&mut self, id: ObjectId) {
        if let Some(eye) = self.eyes.remove(&id) {
            self.refile_viewer(id, &eye.sight.landblocks(), &BTreeSet::new());
            for known in eye.known {
                self[known].watchers.remove(&id);
            }
        }
        let Some(entity) = self.entities.remove(&id) else { return };
        self.occupants.remove(&(entity.filed_under, id));
        for (watcher, mut watch) in entity.watchers {
            let Some(eye) = self.eyes.get_mut(&watcher) else { continue };
            eye.known.remove(&id);
            eye.feed.cancel(&mut watch);
            // Deletions need no pacing of their own: each follows a creation, which had it.
            let parts = entity.held.iter().chain([&entity.description]);
            for gone in parts.filter(|_| watch.was_created) {
                let (guid, instance) = (gone.guid, gone.physics.counters.instance);
                self.send(watcher, &ServerMessage::DeleteObject { guid, instance });
            }
        }
    }

    /// Notes that an object has moved. Returns whether it is now in another landblock, in which
    /// case a player must be given its far sides anew.
    pub(super) fn refile(&mut self, id: ObjectId) -> bool {
        let to = index_cell(&self[id].position);
        let from = std::mem::replace(&mut self[id].filed_under, to);
        if from == to {
            return false;
        }
        self.occupants.remove(&(from, id));
        self.occupants.insert((to, id));
        self.visibility.want(to);
        self.review_viewers(id, from);
        let is_same_landblock = from.landblock() == to.landblock();
        if is_same_landblock {
            self.update_sight(id);
        }
        !is_same_landblock
    }

    fn in_cells(&self, first: CellId, last: CellId) -> impl Iterator<Item = ObjectId> {
        self.occupants.range((first, ObjectId(0))..=(last, ObjectId(u32::MAX))).map(|&(_, id)| id)
    }

    fn insert(&mut self, mut description: ObjectDesc, position: Position, held: &[Held]) {
        let hand_over = |item| describe::held(self.new_id(), item, &mut description);
        let held = held.iter().map(hand_over).collect();
        let (id, filed_under) = (description.guid, index_cell(&position));
        self.visibility.want(filed_under);
        self.occupants.insert((filed_under, id));
        let entity = Entity {
            description,
            position,
            is_stand_in: false,
            walks_begun: 0,
            held,
            filed_under,
            watchers: BTreeMap::new(),
            actions_played: 0,
        };
        self.entities.insert(id, entity);
    }
}

/// What the server tells the game for its objects' sake.
impl Game {
    /// A player's link has transmitted, and has `backlog` bytes left to send.
    pub(crate) fn on_transmitted(&mut self, player: ObjectId, backlog: usize) {
        self.objects.set_backlog(player, backlog);
        self.tell_nearby(player);
        self.objects.send_owed(player);
    }

    /// The landblocks whose [`Sightlines`] must be read.
    pub(crate) fn take_wanted_sightlines(&mut self) -> Vec<LandblockId> {
        self.objects.visibility.take_wanted()
    }

    pub(crate) fn on_sightlines(&mut self, sightlines: Sightlines) {
        self.objects.add_sightlines(sightlines);
    }
}

impl Entity {
    pub(super) fn name(&self) -> &str {
        &self.description.weenie.name
    }

    pub(super) fn audience(&self) -> usize {
        self.watchers.len()
    }

    pub(super) fn counters(&mut self) -> &mut Counters {
        &mut self.description.physics.counters
    }

    fn creation(&self, for_waygate: bool) -> Vec<ServerMessage> {
        let mut own = self.description.clone();
        own.physics.position = Some(self.position);
        if self.is_stand_in && for_waygate {
            own.physics.state |= PhysicsState::NO_DRAW;
        }
        let all = [own].into_iter().chain(self.held.iter().cloned());
        all.map(|description| ServerMessage::CreateObject(description.into())).collect()
    }
}

impl std::ops::Index<ObjectId> for Objects {
    type Output = Entity;

    fn index(&self, id: ObjectId) -> &Entity {
        &self.entities[&id]
    }
}

impl std::ops::IndexMut<ObjectId> for Objects {
    fn index_mut(&mut self, id: ObjectId) -> &mut Entity {
        self.entities.get_mut(&id).expect("the object is in the world")
    }
}
