//! Every object in the world, and who knows of it.
//!
//! The cost of a change depends only on how many watch the object.

pub(crate) mod announce;
pub(crate) mod feed;
pub(crate) mod hands;
pub(crate) mod sight;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use content::Held;
use types::{CellId, LandblockId, Moment, ObjectId, Position};
use wire::{
    Attachment, ChatType, Counters, Event, MotionCommand, ObjectDesc, PhysicsState, Queue,
    ServerMessage,
};
use world::{Sight, Visibility};

use self::feed::{Feed, Line, Shared};
use crate::{allowance::Allowance, describe};

const FIRST_SPAWNED: u32 = 0x8000_0000;
/// Keeps the ids of passing objects below those of entities.
const SPAWNED_MASK: u32 = 0x3FFF_FFFF;
/// What a player is charged for each thing that the host looks over on its behalf. One that darts
/// in and out of a crowded place gets its surroundings late, and does not hold up the host.
const REVIEW_COST: Duration = Duration::from_micros(20);
const MAX_REVIEW_DEBT: Duration = Duration::from_secs(5);

/// An encoded message for one player. A broadcast shares its bytes.
pub struct Outgoing {
    pub to: ObjectId,
    pub queue: Queue,
    pub bytes: Arc<[u8]>,
}

#[derive(Default)]
pub(crate) struct Objects {
    pub(crate) now: Moment,
    pub(crate) outgoing: Vec<Outgoing>,
    /// Landblocks whose creatures must wake: they had no viewer or ticket until this turn.
    pub(crate) waking: Vec<LandblockId>,
    all: BTreeMap<ObjectId, WorldObject>,
    by_player: BTreeMap<ObjectId, Viewer>,
    occupants: BTreeSet<(CellId, ObjectId)>,
    /// Players, under each landblock of which they see any part.
    viewers: BTreeSet<(LandblockId, ObjectId)>,
    visibility: Visibility,
    /// Players who may know of something that they no longer see.
    fading: BTreeSet<ObjectId>,
    spawned: u32,
}

pub(crate) struct WorldObject {
    pub(crate) description: ObjectDesc,
    /// After changing it, call [`Objects::refile`].
    pub(crate) position: Position,
    /// Waygate clients draw this their own way, and need it only for its sounds and scripts.
    pub(crate) is_stand_in: bool,
    pub(crate) stance: MotionCommand,
    held: Vec<ObjectDesc>,
    /// How many times it has begun to walk from standing.
    pub(crate) walks_begun: u32,
    filed_under: CellId,
    watchers: BTreeMap<ObjectId, Watch>,
    actions_played: u16,
}

/// What one player has of one object.
#[derive(Default)]
pub(crate) struct Watch {
    was_created: bool,
    /// Its place in the player's [`Feed`], while it waits to be sent whole.
    turn: Option<i64>,
    /// Set while it is out of sight.
    lost_at: Option<Moment>,
}

#[derive(Default)]
struct Viewer {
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

pub(crate) fn filed_under(
    index: &BTreeSet<(LandblockId, ObjectId)>,
    landblock: LandblockId,
) -> impl Iterator<Item = ObjectId> {
    index.range((landblock, ObjectId(0))..=(landblock, ObjectId(u32::MAX))).map(|&(_, id)| id)
}

impl Objects {
    pub(crate) fn new_id(&mut self) -> ObjectId {
        self.spawned = self.spawned.wrapping_add(1);
        ObjectId(FIRST_SPAWNED | self.spawned & SPAWNED_MASK)
    }

    pub(crate) fn get(&self, id: ObjectId) -> Option<&WorldObject> {
        self.all.get(&id)
    }

    pub(crate) fn in_landblock(&self, landblock: LandblockId) -> impl Iterator<Item = ObjectId> {
        self.in_cells(landblock.cell(0), landblock.cell(u16::MAX))
    }

    pub(crate) fn viewers_of(&self, landblock: LandblockId) -> impl Iterator<Item = ObjectId> {
        filed_under(&self.viewers, landblock)
    }

    pub(crate) fn knows(&self, player: ObjectId, id: ObjectId) -> bool {
        self.get(id).is_some_and(|object| object.watchers.contains_key(&player))
    }

    /// Whether a player's client surely has an object, with all its news.
    pub(crate) fn is_up_to_date(&self, player: ObjectId, id: ObjectId) -> bool {
        let watch = self.get(id).and_then(|object| object.watchers.get(&player));
        watch.is_some_and(|it| it.was_created && it.turn.is_none())
    }

    pub(crate) fn is_waygate(&self, player: ObjectId) -> bool {
        self.by_player.get(&player).is_some_and(|view| view.is_waygate)
    }

    /// Makes a player able to be told things. It sees nothing until it has a view.
    pub(crate) fn add_viewer(&mut self, player: ObjectId) {
        self.by_player.insert(player, Viewer::default());
    }

    pub(crate) fn mark_waygate(&mut self, player: ObjectId) {
        let Some(view) = self.by_player.get_mut(&player) else { return };
        view.is_waygate = true;
        let stand_ins = view.known.iter().copied().filter(|id| self.all[id].is_stand_in);
        for id in stand_ins.collect::<Vec<_>>() {
            feed::refresh(self, player, id);
        }
    }

    pub(crate) fn add(&mut self, description: ObjectDesc, position: Position, held: &[Held]) {
        let id = description.guid;
        self.insert(description, position, held);
        sight::review_viewers(self, id, position.cell);
    }

    /// Adds a body with the items that it wields in its hands.
    pub(crate) fn add_wielder(
        &mut self,
        description: ObjectDesc,
        position: Position,
        held: &[Held],
        wielded: Vec<ObjectDesc>,
    ) {
        let id = description.guid;
        self.insert(description, position, held);
        let child = |it: &ObjectDesc| Some(Attachment { guid: it.guid, ..it.physics.parent? });
        self[id].description.physics.children.extend(wielded.iter().filter_map(child));
        self[id].held.extend(wielded);
        sight::review_viewers(self, id, position.cell);
    }

    pub(crate) fn add_stand_in(&mut self, description: ObjectDesc, position: Position) {
        let id = description.guid;
        self.insert(description, position, &[]);
        self[id].is_stand_in = true;
        sight::review_viewers(self, id, position.cell);
    }

    /// Everyone but a player itself is told.
    pub(crate) fn remove(&mut self, id: ObjectId) {
        if let Some(view) = self.by_player.remove(&id) {
            sight::refile_viewer(self, id, &view.sight.landblocks(), &BTreeSet::new());
            for known in view.known {
                self[known].watchers.remove(&id);
            }
        }
        let Some(object) = self.all.get(&id) else { return };
        let deletion = |gone: &ObjectDesc| ServerMessage::DeleteObject {
            guid: gone.guid,
            instance: gone.physics.counters.instance,
        };
        let deletions: Vec<_> =
            object.held.iter().chain([&object.description]).map(deletion).collect();
        self.withdraw(id, &deletions);
    }

    /// Takes an object out of the world, and tells that to all who have it with these messages.
    pub(crate) fn withdraw(&mut self, id: ObjectId, news: &[ServerMessage]) {
        let Some(object) = self.all.remove(&id) else { return };
        self.occupants.remove(&(object.filed_under, id));
        for (watcher, mut watch) in object.watchers {
            let Some(view) = self.by_player.get_mut(&watcher) else { continue };
            view.known.remove(&id);
            view.feed.cancel(&mut watch);
            // This needs no pacing of its own: it follows a creation, which had it.
            for message in news.iter().filter(|_| watch.was_created) {
                self.send(watcher, message);
            }
        }
    }

    /// Notes that an object has moved. Returns whether it is now in another landblock, in which
    /// case a player must be given its far sides anew.
    pub(crate) fn refile(&mut self, id: ObjectId) -> bool {
        let to = index_cell(&self[id].position);
        let from = std::mem::replace(&mut self[id].filed_under, to);
        if from == to {
            return false;
        }
        self.occupants.remove(&(from, id));
        self.occupants.insert((to, id));
        self.visibility.want(to);
        sight::review_viewers(self, id, from);
        let is_same_landblock = from.landblock() == to.landblock();
        if is_same_landblock {
            sight::update_sight(self, id);
        }
        !is_same_landblock
    }

    /// This is not paced, so it is only for what a player has brought on itself.
    pub(crate) fn send(&mut self, player: ObjectId, message: &ServerMessage) {
        if let Some(view) = self.by_player.get_mut(&player) {
            self.outgoing.push(view.feed.post(player, &mut message.into()));
        }
    }

    pub(crate) fn event(&mut self, player: ObjectId, event: Event) {
        let Some(view) = self.by_player.get_mut(&player) else { return };
        view.events_sent += 1;
        let counter = view.events_sent;
        self.send(player, &ServerMessage::Event { player, counter, event });
    }

    pub(crate) fn text(&mut self, player: ObjectId, chat_type: ChatType, text: impl Into<String>) {
        let message = ServerMessage::Text { text: text.into(), chat_type };
        match chat_type {
            // An admin's words to everyone.
            ChatType::WORLD => self.say_to([player], Line::Message(message)),
            _ => self.send(player, &message),
        }
    }

    /// To all who know of an object, itself included.
    pub(crate) fn broadcast(&mut self, id: ObjectId, message: &ServerMessage) {
        let mut message = Shared::from(message);
        let watchers = self.all.get_mut(&id).into_iter().flat_map(|it| &mut it.watchers);
        for (&player, watch) in watchers {
            if let Some(view) = self.by_player.get_mut(&player)
                && (player == id || view.feed.admits(id, watch))
            {
                self.outgoing.push(view.feed.post(player, &mut message));
            }
        }
    }

    /// A line for every player in range of an object, whether or not they can see it.
    pub(crate) fn broadcast_within(&mut self, id: ObjectId, metres: f32, message: &ServerMessage) {
        let from = self[id].position;
        let is_near = |player: &ObjectId| {
            self.get(*player).is_some_and(|hearer| hearer.position.distance_to(&from) <= metres)
        };
        let hearers: Vec<_> = self.by_player.keys().copied().filter(is_near).collect();
        self.say_to(hearers, Line::Message(message.clone()));
    }

    pub(crate) fn sound(&mut self, guid: ObjectId, sound_type: u32) {
        if sound_type != 0 {
            self.broadcast(guid, &ServerMessage::Sound { guid, sound_type, volume: 1.0 });
        }
    }

    /// Plays a script from an object's effect table.
    pub(crate) fn effect(&mut self, guid: ObjectId, script_type: u32, intensity: f32) {
        if script_type != 0 {
            self.broadcast(guid, &ServerMessage::PlayEffect { guid, script_type, intensity });
        }
    }

    pub(crate) fn say_to(&mut self, players: impl IntoIterator<Item = ObjectId>, line: Line) {
        let line = Arc::new(line);
        for player in players {
            if self.by_player.get_mut(&player).is_some_and(|view| view.feed.admits_line(&line)) {
                self.send_line(player, &line);
            }
        }
    }

    fn send_line(&mut self, player: ObjectId, line: &Line) {
        match line {
            Line::Message(message) => self.send(player, message),
            Line::Event(event) => self.event(player, event.clone()),
        }
    }

    pub(crate) fn has_room(&self, player: ObjectId) -> bool {
        self.by_player.get(&player).is_some_and(|view| view.feed.has_room())
    }

    pub(crate) fn has_fading(&self) -> bool {
        !self.fading.is_empty()
    }

    pub(crate) fn may_review(&self, player: ObjectId) -> bool {
        self.by_player
            .get(&player)
            .is_some_and(|view| view.reviews.debt(self.now) <= MAX_REVIEW_DEBT)
    }

    pub(crate) fn charge_review(&mut self, player: ObjectId, things: usize) {
        if let Some(view) = self.by_player.get_mut(&player) {
            view.reviews.charge(REVIEW_COST * things as u32, self.now);
        }
    }

    pub(crate) fn read_sightlines_again(&mut self) {
        self.visibility.read_again();
    }

    /// The landblocks whose sightlines must be read.
    pub(crate) fn take_wanted_sightlines(&mut self) -> Vec<LandblockId> {
        self.visibility.take_wanted()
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
        let object = WorldObject {
            description,
            position,
            is_stand_in: false,
            walks_begun: 0,
            stance: MotionCommand::NON_COMBAT,
            held,
            filed_under,
            watchers: BTreeMap::new(),
            actions_played: 0,
        };
        self.all.insert(id, object);
    }
}

impl WorldObject {
    pub(crate) fn name(&self) -> &str {
        &self.description.weenie.name
    }

    /// The motion that it holds.
    pub(crate) fn posture(&self) -> MotionCommand {
        match self.description.physics.movement.as_ref().map(|it| &it.kind) {
            Some(wire::MovementKind::State(state)) => {
                state.forward.command.unwrap_or(MotionCommand::READY)
            }
            _ => MotionCommand::READY,
        }
    }

    pub(crate) fn audience(&self) -> usize {
        self.watchers.len()
    }

    pub(crate) fn counters(&mut self) -> &mut Counters {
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
    type Output = WorldObject;

    fn index(&self, id: ObjectId) -> &WorldObject {
        &self.all[&id]
    }
}

impl std::ops::IndexMut<ObjectId> for Objects {
    fn index_mut(&mut self, id: ObjectId) -> &mut WorldObject {
        self.all.get_mut(&id).expect("the object is in the world")
    }
}
