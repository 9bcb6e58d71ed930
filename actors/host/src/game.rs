//! The world and the players in it. It knows nothing of connections or of other actors: what it
//! has to say piles up as [`Outgoing`] messages and [`Effect`]s, for the host to carry out.

mod chat;
mod commands;
mod creatures;
mod death;
mod describe;
mod entering;
mod fog;
mod gates;
mod movement;
mod objects;
mod player;
mod presence;
mod teleport;
mod thrown;
mod using;

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use content::{Content, Look, Role};
use server::{
    gates::{Asker, Path},
    host::{Build, Found, Survey},
    store::{Character, GameClock, Sighting},
};
use types::{DataId, LandblockId, Moment, ObjectId, Position, gate::GateAction};
use wire::{Action, ChatType, Event, MotionCommand, WeenieError};

use self::{
    creatures::Creature,
    entering::Entering,
    gates::GateShow,
    objects::Objects,
    player::{Activity, Player},
    using::Usable,
};
pub(crate) use self::{objects::Outgoing, player::full_vitals};
use crate::{agenda::Agenda, ground::Ground};

/// How long a motion is given when the data files have no animation for it.
const UNKNOWN_MOTION: Duration = Duration::from_secs(1);
const TIDY_INTERVAL: Duration = Duration::from_secs(5);

pub(crate) struct Game {
    content: Arc<Content>,
    pub(crate) start: Position,
    builds: BTreeMap<(DataId, DataId), Build>,
    pub(crate) clock: GameClock,
    now: Moment,
    rng: fastrand::Rng,
    pub(crate) agenda: Agenda<Task>,
    pub(crate) ground: Ground,
    objects: Objects,
    players: BTreeMap<ObjectId, Player>,
    entering: Entering,
    usables: BTreeMap<ObjectId, Usable>,
    /// What reacts to a player who comes near: portals and townsfolk.
    triggers: BTreeSet<(LandblockId, ObjectId)>,
    creatures: BTreeMap<ObjectId, Creature>,
    /// Set by `@setlbenviron`. It covers the realm's own.
    fog: BTreeMap<LandblockId, u32>,
    gates: GateShow,
    thrown: BTreeMap<ObjectId, thrown::Stone>,
    is_tidy_due: bool,
    is_report_due: bool,
    reported_at: Moment,
    effects: Vec<Effect>,
}

/// What the game needs done outside itself.
pub(crate) enum Effect {
    Save(Box<Character>, Option<Awaited>),
    Whereabouts(Vec<(ObjectId, Sighting)>),
    /// The character is saved and gone, and its client belongs in the lobby.
    LoggedOff(ObjectId),
    Boot {
        player: ObjectId,
        reason: String,
    },
    FindGround(ObjectId, Position),
    AskGates {
        question: u64,
        asker: Asker,
        action: GateAction,
    },
    Travelled(Path),
}

/// What a player may be told only once the store has it.
#[derive(Clone, Copy)]
pub(crate) enum Awaited {
    Lifestone,
    LogOff,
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

impl Game {
    pub(crate) fn new(
        content: Arc<Content>,
        start: Position,
        survey: Survey,
        clock: GameClock,
        seed: u64,
    ) -> Self {
        let mut game = Self {
            content,
            start,
            builds: survey.builds,
            clock,
            now: clock.at,
            rng: fastrand::Rng::with_seed(seed),
            agenda: Agenda::default(),
            ground: Ground::default(),
            objects: Objects::default(),
            players: BTreeMap::new(),
            entering: Entering::default(),
            usables: BTreeMap::new(),
            triggers: BTreeSet::new(),
            creatures: BTreeMap::new(),
            fog: BTreeMap::new(),
            gates: GateShow::default(),
            thrown: BTreeMap::new(),
            is_tidy_due: false,
            is_report_due: false,
            reported_at: Moment::START,
            effects: Vec::new(),
        };
        game.populate();
        game
    }

    /// Does all that has fallen due. Everything else happens at the last time given here.
    pub(crate) fn advance_to(&mut self, now: Moment) {
        self.now = now;
        self.objects.now = now;
        while let Some(task) = self.agenda.take_due(now) {
            match task {
                Task::FinishActivity(player) => self.finish_activity(player),
                Task::Heartbeat(player) => self.heartbeat(player),
                Task::Relay(player) => self.relay_if_withheld(player),
                Task::Revive(player) => self.revive(player),
                Task::ShutDoor(door) => self.shut_door_if_due(door),
                Task::Think(creature) => self.think(creature),
                Task::Fly(stone) => self.fly(stone),
                Task::Decay(corpse) => self.objects.remove(corpse),
                Task::Tidy => self.tidy(),
                Task::ReportWhereabouts => self.report_whereabouts(),
            }
        }
    }

    /// Whoever the connection plays is the only one who acts: no message names its actor.
    pub(crate) fn act(&mut self, player: ObjectId, action: Action) {
        if !self.players.contains_key(&player) {
            return;
        }
        match action {
            Action::LoginComplete => self.arrive(player),
            Action::MoveToState(state) => self.change_keys(player, &state),
            Action::AutonomousPosition(report) => self.report_position(player, &report),
            Action::Jump(jump) => self.jump(player, &jump),
            Action::Use(target) => self.begin_use(player, target),
            Action::Talk(text) => self.talk(player, &text),
            Action::Tell { text, target } => self.tell(player, &target, &text),
            Action::Emote(text) => self.emote(player, &text),
            Action::TeleToLifestone => self.begin_recall(player),
            Action::Suicide => {
                if !self.die(player, "gave up on life") {
                    self.objects.event(player, Event::WeenieError(WeenieError::BUSY));
                }
            }
            Action::PingRequest => self.objects.event(player, Event::PingResponse),
            Action::QueryAge(_) => self.tell_age(player),
            Action::SetAfkMode(_) | Action::Unknown { .. } => {}
            _ => self.objects.text(player, ChatType::BROADCAST, "This host does not offer that."),
        }
    }

    /// Ends a turn, and hands over what it has produced.
    pub(crate) fn take_output(&mut self) -> (Vec<Outgoing>, Vec<Effect>) {
        while let Some(landblock) = self.objects.newly_viewed.pop() {
            self.wake_creatures(landblock);
        }
        if !self.is_tidy_due && (self.objects.has_fading() || !self.ground.is_empty()) {
            self.is_tidy_due = true;
            self.after(TIDY_INTERVAL, Task::Tidy);
        }
        (std::mem::take(&mut self.objects.outgoing), std::mem::take(&mut self.effects))
    }

    /// The store has answered for something that a player is waiting on.
    pub(crate) fn saved(&mut self, player: ObjectId, awaited: Awaited, is_saved: bool) {
        match awaited {
            Awaited::Lifestone => self.confirm_lifestone(player, is_saved),
            Awaited::LogOff => self.confirm_log_off(player, is_saved),
        }
    }

    pub(crate) fn ground_found(&mut self, player: ObjectId, found: Found) {
        match found {
            Found::Terrain(place) => self.finish_tele(player, place),
            Found::SavedPlaces { serial, position, lifestone } => {
                if let Some(mut newcomer) = self.entering.take(player, serial) {
                    let notices = entering::relocate(
                        &mut newcomer.character,
                        position,
                        lifestone,
                        self.start,
                    );
                    self.admit(newcomer, &notices);
                }
            }
        }
    }

    fn populate(&mut self) {
        let content = Arc::clone(&self.content);
        let named: BTreeSet<_> = content.objects.iter().filter_map(|object| object.id).collect();
        let mut numbered = BTreeMap::new();
        for object in &content.objects {
            let landblock = object.position.landblock();
            let free = numbered.entry(landblock).or_insert_with(|| describe::fixed_ids(landblock));
            let id = object.id.or_else(|| free.find(|id| !named.contains(id)));
            let id = id.unwrap_or_else(|| self.objects.new_id());
            let description = describe::inhabitant(id, object);
            self.objects.add(description, object.position, &object.look.held);
            self.usables.insert(id, Usable::of(&object.role));
            if let Role::Portal { .. } | Role::Townsperson { .. } = object.role {
                self.triggers.insert((landblock, id));
            }
            let creature = Creature::of(object, self.build(&object.look));
            self.creatures.extend(creature.map(|creature| (id, creature)));
        }
    }

    fn finish_activity(&mut self, id: ObjectId) {
        let now = self.now;
        let Some(player) = self.players.get_mut(&id) else { return };
        let Some((activity, _)) =
            player.activity.take_if(|(_, ends)| ends.is_some_and(|ends| ends <= now))
        else {
            return;
        };
        match activity {
            Activity::Approaching(_) => self.give_up_approach(id),
            Activity::Turning(target) => self.finish_use(id, target),
            Activity::Kneeling => self.attune(id),
            Activity::Recalling { from } => self.finish_recall(id, from),
            Activity::Dying => self.respawn(id),
            Activity::Departing(to) => self.depart(id, to),
            Activity::LoggingOff { bound_for } => self.finish_log_off(id, bound_for),
            Activity::Attuning { .. } => {}
        }
    }

    /// Starts something that ends by itself, in place of whatever the player was doing.
    fn busy_for(&mut self, id: ObjectId, activity: Activity, time: Duration) {
        self.cancel_use(id);
        let ends = self.now + time;
        self.player_mut(id).activity = Some((activity, Some(ends)));
        self.agenda.add(ends, Task::FinishActivity(id));
    }

    fn tidy(&mut self) {
        self.is_tidy_due = false;
        self.objects.forget_faded();
        self.ground.unload_unused(self.now, |landblock| self.gates.has_ticket(landblock));
    }

    fn after(&mut self, delay: Duration, task: Task) {
        self.agenda.add(self.now + delay, task);
    }

    fn player_mut(&mut self, id: ObjectId) -> &mut Player {
        self.players.get_mut(&id).expect("each entry point checks that the player is in the world")
    }

    fn build(&self, look: &Look) -> Option<&Build> {
        self.builds.get(&(look.setup, look.motion_table))
    }

    fn look_of(&self, player: ObjectId) -> Look {
        let looks = &self.content.player_looks;
        let index = (player.0 as usize).wrapping_sub(crate::roster::FIRST_CHARACTER.0 as usize);
        let look = index.checked_rem(looks.len()).map(|index| looks[index].clone());
        look.unwrap_or_else(|| Look::of(Content::PLAYER_SETUP))
    }

    fn motion_time(&self, player: ObjectId, motion: MotionCommand) -> Duration {
        let time = self.build(&self.look_of(player)).and_then(|build| build.motions.get(&motion.0));
        time.copied().unwrap_or(UNKNOWN_MOTION)
    }

    /// Portals and townsfolk in and around a landblock.
    fn triggers_near(&self, landblock: LandblockId) -> impl Iterator<Item = ObjectId> {
        landblock.around(1).flat_map(|near| objects::filed_under(&self.triggers, near))
    }
}
