//! The running world that every feature works on: its time, its objects and its players.

use std::{collections::BTreeMap, sync::Arc, time::Duration};

use content::{Content, Look};
use records::{BodyType, GameClock, WorldInfo};
use types::{DataId, LandblockId, Moment, ObjectId, Position};
use wire::{MotionCommand, names};

use crate::{
    effect::Effect,
    objects::Objects,
    player::{Player, Vital},
    scheduler::Scheduler,
};

pub const FIRST_CHARACTER: ObjectId = ObjectId(0x5000_0001);
/// How long a motion is given when the data files have no animation for it.
const UNKNOWN_MOTION: Duration = Duration::from_secs(1);
const WHEREABOUTS_PACE: Duration = Duration::from_millis(100);

pub(crate) struct Shard {
    pub(crate) content: Arc<Content>,
    pub(crate) start: Position,
    body_types: BTreeMap<(DataId, DataId), BodyType>,
    pub(crate) clock: GameClock,
    pub(crate) now: Moment,
    pub(crate) scheduler: Scheduler<Task>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) objects: Objects,
    pub(crate) players: BTreeMap<ObjectId, Player>,
    /// Set by `@setlbenviron`. It covers the realm's own.
    pub(crate) fog: BTreeMap<LandblockId, u32>,
    /// Players whose surroundings must be looked at again before the turn ends.
    pub(crate) moved: Vec<(ObjectId, Crossed)>,
    pub(crate) are_whereabouts_due: bool,
    pub(crate) whereabouts_sent_at: Moment,
}

/// The largest boundary that a move took a player over.
pub(crate) enum Crossed {
    Cell,
    Landblock,
}

/// A task whose subject has gone, or has been given a later one, does nothing.
pub(crate) enum Task {
    FinishActivity(ObjectId),
    Heartbeat(ObjectId),
    Relay(ObjectId),
    Revive(ObjectId),
    ShutDoor(ObjectId),
    Think(ObjectId),
    Fly(ObjectId),
    Decay(ObjectId),
    Tidy,
    ReportWhereabouts,
}

impl Shard {
    pub(crate) fn new(
        content: Arc<Content>,
        start: Position,
        info: WorldInfo,
        clock: GameClock,
    ) -> Self {
        Self {
            content,
            start,
            body_types: info.body_types,
            clock,
            now: clock.at,
            scheduler: Scheduler::default(),
            effects: Vec::new(),
            objects: Objects::default(),
            players: BTreeMap::new(),
            fog: BTreeMap::new(),
            moved: Vec::new(),
            are_whereabouts_due: false,
            whereabouts_sent_at: Moment::START,
        }
    }

    pub(crate) fn after(&mut self, delay: Duration, task: Task) {
        self.scheduler.add(self.now + delay, task);
    }

    pub(crate) fn player_mut(&mut self, id: ObjectId) -> &mut Player {
        self.players.get_mut(&id).expect("each entry point checks that the player is in the world")
    }

    pub(crate) fn player_named(&self, name: &str) -> Option<ObjectId> {
        let characters = self.players.values().map(|player| &player.character);
        names::find(characters.map(|it| (it.name.as_str(), it.id)), name)
    }

    pub(crate) fn home_of(&self, id: ObjectId) -> Position {
        self.players[&id].character.lifestone.unwrap_or(self.start)
    }

    pub(crate) fn set_vital(&mut self, id: ObjectId, vital: Vital, value: u32) {
        let now = self.now;
        let update = self.player_mut(id).set_vital(vital, value, now);
        self.objects.send(id, &update);
    }

    pub(crate) fn body_type(&self, look: &Look) -> Option<&BodyType> {
        self.body_types.get(&(look.setup, look.motion_table))
    }

    pub(crate) fn look_of(&self, player: ObjectId) -> Look {
        let looks = &self.content.player_looks;
        let index = (player.0 as usize).wrapping_sub(FIRST_CHARACTER.0 as usize);
        let look = index.checked_rem(looks.len()).map(|index| looks[index].clone());
        look.unwrap_or_else(|| Look::of(Content::PLAYER_SETUP))
    }

    pub(crate) fn motion_time(&self, player: ObjectId, motion: MotionCommand) -> Duration {
        let time = self
            .body_type(&self.look_of(player))
            .and_then(|body_type| body_type.motions.get(&motion.0));
        time.copied().unwrap_or(UNKNOWN_MOTION)
    }

    /// Has the store told soon where everyone is, so that a crash of the host moves nobody.
    pub(crate) fn note_whereabouts(&mut self) {
        if !std::mem::replace(&mut self.are_whereabouts_due, true) {
            self.scheduler
                .add(self.whereabouts_sent_at + WHEREABOUTS_PACE, Task::ReportWhereabouts);
        }
    }

    /// Keeps views, and the store, in step with an object that has moved.
    pub(crate) fn note_move(&mut self, id: ObjectId, from: Position) {
        let changed_landblock = self.objects.refile(id);
        if self.players.contains_key(&id) {
            self.note_whereabouts();
            if changed_landblock {
                self.moved.push((id, Crossed::Landblock));
            } else if from.cell != self.objects[id].position.cell {
                self.moved.push((id, Crossed::Cell));
            }
        }
    }
}
