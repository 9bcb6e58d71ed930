//! The running world that every feature works on: its time, its objects and its players.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use content::{Content, Look, Role};
use records::{BodyType, Entity, GameClock, SavedGame, Sheet, WorldInfo};
use types::{LandblockId, Moment, ObjectId, Position, stats::Vital};
use wire::{Event, FellowChange, MotionCommand, ObjectDesc, names};

use crate::{
    effect::Effect, entities::Entities, errand::ItemMove, fellows::Fellowships,
    item_counters::ItemCounters, item_desc, monster::Monsters, objects::Objects, player::Player,
    proposal::Proposals, scheduler::Scheduler, trades::Trades, transactions::Transactions,
};

pub const FIRST_CHARACTER: ObjectId = ObjectId(0x5000_0001);
/// How long a motion is given when the data files have no animation for it.
const UNKNOWN_MOTION: Duration = Duration::from_secs(1);
const WHEREABOUTS_PACE: Duration = Duration::from_millis(100);

pub(crate) struct Shard {
    pub(crate) content: Arc<Content>,
    /// Counts the edits of the content.
    pub(crate) edition: u32,
    pub(crate) start: Position,
    pub(crate) info: WorldInfo,
    pub(crate) clock: GameClock,
    pub(crate) now: Moment,
    pub(crate) scheduler: Scheduler<Task>,
    pub(crate) effects: Vec<Effect>,
    pub(crate) objects: Objects,
    pub(crate) players: BTreeMap<ObjectId, Player>,
    pub(crate) transactions: Transactions,
    pub(crate) item_counters: ItemCounters,
    /// Of every character, in the world or not.
    pub(crate) names: BTreeMap<ObjectId, String>,
    pub(crate) monsters: Monsters,
    pub(crate) corpses: BTreeMap<ObjectId, Corpse>,
    pub(crate) fellowships: Fellowships,
    pub(crate) proposals: Proposals,
    pub(crate) trades: Trades,
    /// Each creature, with each player who has selected it.
    pub(crate) selections: BTreeSet<(ObjectId, ObjectId)>,
    /// The game's dice.
    pub(crate) random: fastrand::Rng,
    /// The containers in the world that are open, each with the player who is looking in it.
    pub(crate) open: BTreeMap<ObjectId, ObjectId>,
    /// Where in the content's objects each of them is.
    pub(crate) inhabitants: BTreeMap<ObjectId, usize>,
    /// Those of them that are barriers, by landblock, since every blow is checked against these.
    pub(crate) barriers: BTreeMap<types::LandblockId, Vec<ObjectId>>,
    /// Set by `@setlbenviron`. It covers the realm's own.
    pub(crate) fog: BTreeMap<LandblockId, u32>,
    /// Players whose surroundings must be looked at again before the turn ends.
    pub(crate) moved: Vec<(ObjectId, Crossed)>,
    pub(crate) are_whereabouts_due: bool,
    pub(crate) whereabouts_sent_at: Moment,
}

/// What is not saved of a corpse.
pub(crate) struct Corpse {
    pub(crate) description: ObjectDesc,
    /// Who did most to kill the monster, while it is that player's.
    pub(crate) looter: Option<ObjectId>,
    pub(crate) appears_at: Moment,
    pub(crate) decays_at: Option<Moment>,
}

/// The largest boundary that a move took a player over.
pub(crate) enum Crossed {
    Cell,
    Landblock,
}

/// A task whose subject has gone, or has been given a later one, does nothing.
pub(crate) enum Task {
    FinishActivity(ObjectId),
    Drop(ObjectId, ItemMove),
    Heartbeat(ObjectId),
    Relay(ObjectId),
    Revive(ObjectId),
    ShutDoor(ObjectId),
    /// A lever or rings.
    Reset(ObjectId),
    Transport(ObjectId),
    Blast {
        mark: ObjectId,
        monster: ObjectId,
    },
    Think(ObjectId),
    Fly(ObjectId),
    Projectile(ObjectId),
    Hunt(ObjectId),
    /// A place in the spawns of this edition of the content.
    Spawn {
        edition: u32,
        index: usize,
    },
    /// Has monsters look for a player who has not moved.
    Notice(ObjectId),
    Remove(ObjectId),
    ShowCorpse(ObjectId),
    Decay(ObjectId),
    Recover(ObjectId),
    Burn(ObjectId),
    Recall(ObjectId),
    Enchantments(ObjectId),
    Tidy,
    Supply,
    /// A question that a player has left unanswered.
    WithdrawQuestion(ObjectId, u32),
    ReportWhereabouts,
}

impl Shard {
    pub(crate) fn new(
        content: Arc<Content>,
        start: Position,
        info: WorldInfo,
        clock: GameClock,
        mut saved: SavedGame,
        seed: u64,
    ) -> Self {
        Self {
            names: std::mem::take(&mut saved.names),
            monsters: Monsters::default(),
            corpses: BTreeMap::new(),
            fellowships: Fellowships::default(),
            proposals: Proposals::default(),
            trades: Trades::default(),
            selections: BTreeSet::new(),
            random: fastrand::Rng::with_seed(seed),
            transactions: Transactions::new(Arc::clone(&content), Arc::clone(&info.tables), saved),
            item_counters: ItemCounters::default(),
            open: BTreeMap::new(),
            inhabitants: BTreeMap::new(),
            barriers: BTreeMap::new(),
            content,
            edition: 0,
            start,
            info,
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

    /// As last committed, which is all that anyone may be told.
    pub(crate) fn entities(&self) -> &Entities {
        &self.transactions.committed().entities
    }

    pub(crate) fn describe_item(&mut self, item: &Entity) -> ObjectDesc {
        let mut description = item_desc::object(self.entities(), &self.info.wardrobe, item);
        description.physics.counters = *self.item_counters.physics(item.id);
        description
    }

    pub(crate) fn role(&self, id: ObjectId) -> Option<&Role> {
        Some(&self.content.objects[*self.inhabitants.get(&id)?].role)
    }

    /// Brings a player's own copies up to date with a transaction.
    /// Returns its sheet as it was.
    pub(crate) fn refresh_player(&mut self, id: ObjectId) -> Option<Arc<Sheet>> {
        let (state, player) = (self.transactions.committed(), self.players.get_mut(&id)?);
        player.encumbrance = state.entities.burden(id);
        Some(std::mem::replace(&mut player.sheet, Arc::clone(state.sheets.get(&id)?)))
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
        let update = self.player_mut(id).set_vital(vital, value);
        self.objects.send(id, &update);
        self.tell_fellows(id, FellowChange::VITALS);
        if vital == Vital::Health {
            self.tell_health(id);
        }
    }

    pub(crate) fn tell_fellows(&mut self, guid: ObjectId, change: FellowChange) {
        let is_told =
            |it: &ObjectId| change != FellowChange::VITALS || self.players[it].watches_fellows;
        for other in self.fellowships.members_with(guid).into_iter().filter(is_told) {
            self.objects.event(
                other,
                Event::FellowUpdate { guid, fellow: self.players[&guid].as_fellow(), change },
            );
        }
    }

    /// As a share of its most.
    pub(crate) fn health_of(&self, id: ObjectId) -> Option<f32> {
        let of_player =
            || self.players.get(&id).map(|it| (it.vital(Vital::Health), it.full(Vital::Health)));
        let (health, full) =
            self.monsters.get(id).map(|it| (it.health, it.kind.health)).or_else(of_player)?;
        Some(health as f32 / full.max(1) as f32)
    }

    /// To those who have selected it.
    pub(crate) fn tell_health(&mut self, guid: ObjectId) {
        for &(_, player) in self.selections.range((guid, ObjectId(0))..=(guid, ObjectId(u32::MAX)))
        {
            self.objects.event(
                player,
                Event::UpdateHealth { guid, fraction: self.health_of(guid).unwrap_or(0.0) },
            );
        }
    }

    /// Whether it is a player whom monsters may attack just now.
    pub(crate) fn is_prey(&self, id: ObjectId) -> bool {
        let is_exposed = |it: &Player| {
            !it.is_dead
                && it.in_portal_space_since.is_none()
                && it.protected_until <= self.now
                && !matches!(it.doing(), Some(crate::player::Activity::LoggingOff { .. }))
        };
        self.players.get(&id).is_some_and(is_exposed)
            && !self.content.is_haven(&self.objects[id].position)
    }

    pub(crate) fn name_of(&self, character: ObjectId) -> &str {
        self.names.get(&character).map_or("Someone", String::as_str)
    }

    pub(crate) fn body_type(&self, look: &Look) -> Option<&BodyType> {
        self.info.body_types.get(&(look.setup, look.motion_table))
    }

    /// With no clothes, unless it is one of the content's own looks.
    pub(crate) fn look_of(&self, player: ObjectId) -> Look {
        let chosen =
            self.transactions.committed().sheets.get(&player).and_then(|sheet| sheet.looks);
        let physique = chosen.zip(self.info.tables.char_gen.as_ref());
        if let Some(body) =
            physique.and_then(|(looks, table)| self.info.complexions.physique(table, &looks))
        {
            let world::Appearance { palette, palette_ranges, textures, parts } = body.appearance;
            return Look {
                motion_table: body.motion_table,
                sound_table: body.sound_table,
                effect_table: body.effect_table,
                scale: body.scale,
                base_palette: palette,
                palettes: palette_ranges,
                textures,
                parts,
                ..Look::of(body.setup)
            };
        }
        let looks = &self.content.player_looks;
        let index = (player.0 as usize).wrapping_sub(FIRST_CHARACTER.0 as usize);
        let look = index.checked_rem(looks.len()).map(|index| looks[index].clone());
        look.unwrap_or_else(|| Look::of(Content::PLAYER_SETUP))
    }

    pub(crate) fn motion_time(&self, player: ObjectId, motion: MotionCommand) -> Duration {
        self.motion_time_of(&self.look_of(player), motion)
    }

    pub(crate) fn motion_time_of(&self, look: &Look, motion: MotionCommand) -> Duration {
        let time = self.body_type(look).and_then(|body_type| body_type.motions.get(&motion.0));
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
