//! Every object in the world, and who knows of it.
//!
//! A player is shown what is in the landblocks that it views. As with ACE, nothing is deleted for
//! being left behind: the client expires it, and hears of its changes until then. The cost of a
//! change depends only on how many watch the object.

mod news;

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    sync::Arc,
    time::Duration,
};

use types::{LandblockId, Moment, ObjectId, Position};
use wire::{Counters, ObjectDesc, PhysicsState, Queue, ServerMessage};
use world::content::Held;

use self::news::post;
use super::describe;

/// Clients keep what they leave behind for 25 s. Well within that, it need not be created again.
const SURELY_KEPT: Duration = Duration::from_secs(10);
/// Well beyond it, they need not be told of it.
const SURELY_EXPIRED: Duration = Duration::from_secs(40);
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
    occupants: BTreeSet<(LandblockId, ObjectId)>,
    viewers: BTreeSet<(LandblockId, ObjectId)>,
    /// When a player lost sight of an object, oldest first.
    fading: VecDeque<(Moment, ObjectId, ObjectId)>,
    spawned: u32,
}

pub(super) struct Entity {
    pub(super) description: ObjectDesc,
    /// After changing it, call [`Objects::refile`].
    pub(super) position: Position,
    /// Waygate clients draw this their own way, and need it only for its sounds and scripts.
    pub(super) is_stand_in: bool,
    held: Vec<ObjectDesc>,
    filed_under: LandblockId,
    /// Each with when it lost sight of this, if it has.
    watchers: BTreeMap<ObjectId, Option<Moment>>,
    actions_played: u16,
}

#[derive(Default)]
struct Eye {
    view: BTreeSet<LandblockId>,
    known: BTreeSet<ObjectId>,
    events_sent: u32,
    is_waygate: bool,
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
        filed_under(&self.occupants, landblock)
    }

    pub(super) fn viewers_of(&self, landblock: LandblockId) -> impl Iterator<Item = ObjectId> {
        filed_under(&self.viewers, landblock)
    }

    pub(super) fn view_of(&self, player: ObjectId) -> impl Iterator<Item = LandblockId> {
        self.eyes.get(&player).into_iter().flat_map(|eye| eye.view.iter().copied())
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
        let stand_ins =
            eye.known.iter().map(|id| &self.entities[id]).filter(|entity| entity.is_stand_in);
        for message in stand_ins.flat_map(|entity| entity.creation(true)).collect::<Vec<_>>() {
            self.send(player, &message);
        }
    }

    pub(super) fn add(&mut self, description: ObjectDesc, position: Position, held: &[Held]) {
        let id = description.guid;
        self.insert(description, position, held);
        self.show_to_viewers(id);
    }

    pub(super) fn add_stand_in(&mut self, description: ObjectDesc, position: Position) {
        let id = description.guid;
        self.insert(description, position, &[]);
        self[id].is_stand_in = true;
        self.show_to_viewers(id);
    }

    /// Everyone but a player itself is told.
    pub(super) fn remove(&mut self, id: ObjectId) {
        self.set_view(id, BTreeSet::new());
        for known in self.eyes.remove(&id).into_iter().flat_map(|eye| eye.known) {
            self[known].watchers.remove(&id);
        }
        let Some(entity) = self.entities.remove(&id) else { return };
        self.occupants.remove(&(entity.filed_under, id));
        for watcher in entity.watchers.keys() {
            self.eyes.get_mut(watcher).map(|eye| eye.known.remove(&id));
        }
        for gone in entity.held.iter().chain([&entity.description]) {
            let deletion = ServerMessage::DeleteObject {
                guid: gone.guid,
                instance: gone.physics.counters.instance,
            };
            post(&mut self.outgoing, entity.watchers.keys().copied(), &deletion);
        }
    }

    /// Notes that an object has moved. Returns whether it is now in another landblock.
    pub(super) fn refile(&mut self, id: ObjectId) -> bool {
        let to = self[id].position.landblock();
        let from = std::mem::replace(&mut self[id].filed_under, to);
        if from == to {
            return false;
        }
        self.occupants.remove(&(from, id));
        self.occupants.insert((to, id));
        let left_behind = |viewer: &ObjectId| !self.viewers.contains(&(to, *viewer));
        for viewer in self.viewers_of(from).filter(left_behind).collect::<Vec<_>>() {
            self.lose_sight(viewer, id);
        }
        self.show_to_viewers(id);
        true
    }

    pub(super) fn set_view(&mut self, player: ObjectId, view: BTreeSet<LandblockId>) {
        let Some(eye) = self.eyes.get_mut(&player) else { return };
        let old = std::mem::replace(&mut eye.view, view.clone());
        for &landblock in old.difference(&view) {
            self.viewers.remove(&(landblock, player));
            for id in self.in_landblock(landblock).collect::<Vec<_>>() {
                self.lose_sight(player, id);
            }
        }
        for &landblock in view.difference(&old) {
            if self.viewers_of(landblock).next().is_none() {
                self.newly_viewed.push(landblock);
            }
            self.viewers.insert((landblock, player));
            for id in self.in_landblock(landblock).collect::<Vec<_>>() {
                self.show(player, id);
            }
        }
    }

    /// Creates an object for a player, unless its client surely has it.
    pub(super) fn show(&mut self, player: ObjectId, id: ObjectId) {
        let (Some(eye), Some(entity)) = (self.eyes.get_mut(&player), self.entities.get_mut(&id))
        else {
            return;
        };
        eye.known.insert(id);
        let known = entity.watchers.insert(player, None);
        if known.is_none_or(|lost| lost.is_some_and(|lost| self.now - lost > SURELY_KEPT)) {
            for message in entity.creation(eye.is_waygate) {
                post(&mut self.outgoing, [player], &message);
            }
        }
    }

    pub(super) fn has_fading(&self) -> bool {
        !self.fading.is_empty()
    }

    pub(super) fn forget_faded(&mut self) {
        let now = self.now;
        while let Some((lost, player, id)) =
            self.fading.pop_front_if(|(lost, ..)| now - *lost > SURELY_EXPIRED)
        {
            if let (Some(eye), Some(entity)) =
                (self.eyes.get_mut(&player), self.entities.get_mut(&id))
                && entity.watchers.get(&player) == Some(&Some(lost))
            {
                entity.watchers.remove(&player);
                eye.known.remove(&id);
            }
        }
    }

    fn insert(&mut self, mut description: ObjectDesc, position: Position, held: &[Held]) {
        let hand_over = |item| describe::held(self.new_id(), item, &mut description);
        let held = held.iter().map(hand_over).collect();
        let (id, filed_under) = (description.guid, position.landblock());
        self.occupants.insert((filed_under, id));
        let entity = Entity {
            description,
            position,
            is_stand_in: false,
            held,
            filed_under,
            watchers: BTreeMap::new(),
            actions_played: 0,
        };
        self.entities.insert(id, entity);
    }

    fn show_to_viewers(&mut self, id: ObjectId) {
        for viewer in self.viewers_of(self[id].filed_under).collect::<Vec<_>>() {
            self.show(viewer, id);
        }
    }

    fn lose_sight(&mut self, player: ObjectId, id: ObjectId) {
        let now = self.now;
        if let Some(lost @ None) = self[id].watchers.get_mut(&player).filter(|_| player != id) {
            *lost = Some(now);
            self.fading.push_back((now, player, id));
        }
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

    fn creation(&self, for_waygate: bool) -> impl Iterator<Item = ServerMessage> {
        let mut own = self.description.clone();
        own.physics.position = Some(self.position);
        if self.is_stand_in && for_waygate {
            own.physics.state |= PhysicsState::NO_DRAW;
        }
        let all = [own].into_iter().chain(self.held.iter().cloned());
        all.map(|description| ServerMessage::CreateObject(description.into()))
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
