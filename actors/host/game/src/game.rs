//! Holds the parts of the game, and hands each thing that happens to the feature that it is for.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
    time::Duration,
};

use content::{Content, Role};
use records::{
    Character, Found, GameClock, WorldInfo,
    gates::{Picture, Verdict},
};
use types::{
    LandblockId, Moment, ObjectId, Position,
    gate::{GateAction, GateOutcome, GateRequest},
};
use wire::{Action, ChatType, ClientMessage, Event, PositionReport, RoomChat, WeenieError};
use world::{Landblock, Resident, Sightlines};

use crate::{
    approach, chat,
    commands::{self, Commands},
    creatures::Creatures,
    death, describe,
    effect::{Awaited, Effect},
    entering::{self, Entering, Newcomer},
    fog,
    gates::{
        crossing::{self, Attempts},
        nearby::Onlookers,
        questions::Questions,
        show::ShownGates,
    },
    ground::Ground,
    movement,
    objects::{Outgoing, feed, sight},
    player::Activity,
    presence,
    relocation::{SAME_PLACE, SavedPlaces},
    saving,
    shard::{Crossed, Shard, Task},
    surroundings::Surroundings,
    teleport,
    thrown::Stones,
    usables::{Usable, Usables},
    using,
};

const TIDY_INTERVAL: Duration = Duration::from_secs(5);

pub struct Game {
    shard: Shard,
    ground: Ground,
    usables: Usables,
    creatures: Creatures,
    stones: Stones,
    entering: Entering,
    gates: ShownGates,
    onlookers: Onlookers,
    questions: Questions,
    attempts: Attempts,
    is_tidy_due: bool,
}

impl Game {
    pub fn new(
        content: Arc<Content>,
        start: Position,
        info: WorldInfo,
        clock: GameClock,
        seed: u64,
    ) -> Self {
        let mut game = Self {
            shard: Shard::new(content, start, info, clock),
            ground: Ground::default(),
            usables: Usables::default(),
            creatures: Creatures::new(seed),
            stones: Stones::default(),
            entering: Entering::default(),
            gates: ShownGates::default(),
            onlookers: Onlookers::default(),
            questions: Questions::default(),
            attempts: Attempts::default(),
            is_tidy_due: false,
        };
        populate(&mut game.shard, &mut game.usables, &mut game.creatures);
        game
    }

    /// Where new characters appear.
    pub fn start(&self) -> Position {
        self.shard.start
    }

    /// The game clock, in seconds.
    pub fn time(&self) -> f64 {
        self.shard.clock.read(self.shard.now)
    }

    /// The landblocks that the host collides things with.
    pub fn resident(&self) -> &Resident {
        &self.ground.resident
    }

    /// When [`Self::advance_to`] next has something to do.
    pub fn next_due(&self) -> Option<Moment> {
        self.shard.scheduler.next_due()
    }

    /// Does all that has fallen due. Everything else happens at the last time given here.
    pub fn advance_to(&mut self, now: Moment) {
        (self.shard.now, self.shard.objects.now) = (now, now);
        while let Some(task) = self.shard.scheduler.take_due(now) {
            let Self { shard, ground, usables, gates, .. } = self;
            let around = &mut Surroundings { ground, usables, gates };
            match task {
                Task::FinishActivity(player) => self.finish_activity(player),
                Task::Heartbeat(player) => presence::heartbeat(shard, player),
                Task::Relay(player) => movement::relay_if_withheld(shard, player),
                Task::Revive(player) => death::revive(shard, player),
                Task::ShutDoor(door) => using::shut_door_if_due(shard, usables, door),
                Task::Think(creature) => self.creatures.think(shard, around, creature),
                Task::Fly(stone) => self.stones.fly(shard, around, stone),
                Task::Decay(corpse) => shard.objects.remove(corpse),
                Task::Tidy => self.tidy(),
                Task::ReportWhereabouts => saving::report_whereabouts(shard),
            }
        }
    }

    /// Ends a turn, and hands over what it has produced.
    pub fn take_output(&mut self) -> (Vec<Outgoing>, Vec<Effect>) {
        let Self { shard, ground, gates, onlookers, .. } = self;
        for (id, crossed) in std::mem::take(&mut shard.moved) {
            match crossed {
                Crossed::Cell => onlookers.refresh_nearest_blocks(shard, gates, id),
                Crossed::Landblock => {
                    onlookers.look_around(shard, gates, id);
                    fog::update(shard, id);
                }
            }
        }
        while let Some(landblock) = shard.objects.waking.pop() {
            self.creatures.wake(shard, ground, landblock);
        }
        if !self.is_tidy_due && (shard.objects.has_fading() || !ground.is_empty()) {
            self.is_tidy_due = true;
            shard.after(TIDY_INTERVAL, Task::Tidy);
        }
        let mut effects = std::mem::take(&mut shard.effects);
        effects.extend(ground.take_unstarted().into_iter().map(Effect::LoadLandblock));
        effects
            .extend(shard.objects.take_wanted_sightlines().into_iter().map(Effect::ReadSightlines));
        (std::mem::take(&mut shard.objects.outgoing), effects)
    }

    /// The character appears once its saved places have been checked against the data files.
    pub fn enter(&mut self, character: Character, is_admin: bool) {
        let Character { id: player, seen, lifestone, .. } = character;
        let newcomer = Newcomer { character, is_admin };
        if seen.position == self.shard.start && lifestone.is_none() {
            return self.admit(newcomer, &[]);
        }
        let Self { shard, ground, usables, gates, .. } = self;
        let around = Surroundings { ground, usables, gates };
        let obstacles = around.obstacles_near(&shard.objects, &seen.position, 2.0 * SAME_PLACE);
        let serial = self.entering.add(newcomer);
        let places = SavedPlaces { player, serial, seen, lifestone, obstacles };
        shard.effects.push(Effect::CheckPlaces(places.into()));
    }

    /// Takes out at once a player whose connection has ended.
    pub fn drop_player(&mut self, id: ObjectId) {
        self.entering.cancel(id);
        if self.shard.players.contains_key(&id) {
            saving::save(&mut self.shard, id, None);
            self.remove_player(id);
        }
    }

    /// Whoever the connection plays is the only one who acts: no message names its actor.
    pub fn handle(&mut self, player: ObjectId, message: ClientMessage) {
        let Self { shard, gates, .. } = self;
        match message {
            _ if !shard.players.contains_key(&player) => {}
            ClientMessage::Action { action, .. } => self.act(player, action),
            ClientMessage::Gate(GateRequest { action: GateAction::Hello, .. }) => {
                self.onlookers.welcome(shard, gates, player)
            }
            ClientMessage::Gate(request) => self.questions.on_request(shard, player, request),
            ClientMessage::RoomChat(RoomChat::Say { room, text, .. }) => {
                chat::say_in_room(shard, player, room, &text)
            }
            ClientMessage::CharacterLogOff => presence::begin_log_off(shard, player),
            _ => {}
        }
    }

    /// Runs an `@` command. `caller` is `None` at the host's own console.
    pub fn command(&mut self, caller: Option<ObjectId>, line: &str) -> Result<String, String> {
        let Self { shard, ground, usables, gates, creatures, stones, questions, .. } = self;
        let around = Surroundings { ground, usables, gates };
        Commands { shard, around, creatures, stones, questions }.run(caller, line)
    }

    /// A player's link has transmitted, and has `backlog` bytes left to send.
    pub fn on_transmitted(&mut self, player: ObjectId, backlog: usize) {
        feed::set_backlog(&mut self.shard.objects, player, backlog);
        sight::update_if_stale(&mut self.shard.objects, player);
        self.onlookers.tell(&mut self.shard, &self.gates, player);
        feed::send_owed(&mut self.shard.objects, player);
    }

    /// The store has answered for something that a player is waiting on.
    pub fn on_saved(&mut self, player: ObjectId, awaited: Awaited, is_saved: bool) {
        match awaited {
            Awaited::Lifestone => using::confirm_lifestone(&mut self.shard, player, is_saved),
            Awaited::LogOff if presence::is_logging_off(&self.shard, player) => {
                self.remove_player(player);
                let reason = "the host could not save your character".to_owned();
                self.shard.effects.push(match is_saved {
                    true => Effect::LoggedOff(player),
                    false => Effect::Boot { player, reason },
                });
            }
            Awaited::LogOff => {}
        }
    }

    pub fn on_store_restarted(&mut self) {
        self.shard.note_whereabouts();
    }

    pub fn on_landblock(&mut self, id: LandblockId, landblock: Option<Arc<Landblock>>) {
        self.ground.loaded(id, landblock);
    }

    pub fn on_sightlines(&mut self, sightlines: Sightlines) {
        sight::add_sightlines(&mut self.shard.objects, sightlines);
    }

    /// Answers [`Effect::FindGround`] and [`Effect::CheckPlaces`].
    pub fn on_found(&mut self, player: ObjectId, found: Found) {
        match found {
            Found::Terrain(place) => commands::finish_tele(&mut self.shard, player, place),
            Found::SavedPlaces { serial, position, lifestone } => {
                if let Some(mut newcomer) = self.entering.take(player, serial) {
                    let (character, start) = (&mut newcomer.character, self.shard.start);
                    let notices = entering::relocate(character, position, lifestone, start);
                    self.admit(newcomer, &notices);
                }
            }
        }
    }

    pub fn on_gates(&mut self, picture: &Arc<Picture>) {
        let Self { shard, ground, usables, gates, .. } = self;
        let changed = gates.show(shard, usables, ground, picture);
        self.onlookers.on_gates_changed(shard, gates, &changed);
    }

    pub fn on_gate_answer(&mut self, question: u64, outcome: Result<GateOutcome, String>) {
        self.questions.on_answer(&mut self.shard, question, outcome);
    }

    pub fn on_gates_restarted(&mut self) {
        self.questions.on_gates_restarted(&mut self.shard);
    }

    pub fn on_crossing(&mut self, traveller: ObjectId, verdict: Verdict) {
        let Self { shard, ground, usables, gates, attempts, .. } = self;
        if let Some(velocity) = crossing::carry_out(shard, gates, attempts, traveller, verdict) {
            self.stones.redirect(traveller, shard.objects[traveller].position, velocity);
            if self.creatures.contains(traveller) {
                self.creatures.resettle(shard, usables, ground, traveller);
            }
        }
    }

    fn act(&mut self, player: ObjectId, action: Action) {
        let shard = &mut self.shard;
        match action {
            Action::LoginComplete => {
                if presence::arrive(shard, player) {
                    self.on_moved(player, self.shard.objects[player].position);
                }
            }
            Action::MoveToState(state) => {
                if movement::change_keys(shard, player, &state) {
                    self.report_position(player, &state.report);
                }
            }
            Action::AutonomousPosition(report) => self.report_position(player, &report),
            Action::Jump(jump) => movement::jump(shard, player, &jump),
            Action::Use(target) => using::begin(shard, &self.usables, player, target),
            Action::Talk(text) => self.talk(player, &text),
            Action::Tell { text, target } => chat::tell(shard, player, &target, &text),
            Action::Emote(text) => chat::emote(shard, player, &text),
            Action::TeleToLifestone => death::begin_recall(shard, player),
            Action::Suicide => {
                if !death::die(shard, player, "gave up on life") {
                    shard.objects.event(player, Event::WeenieError(WeenieError::BUSY));
                }
            }
            Action::PingRequest => shard.objects.event(player, Event::PingResponse),
            Action::QueryAge(_) => chat::tell_age(shard, player),
            Action::SetAfkMode(_) | Action::Unknown { .. } => {}
            _ => shard.objects.text(player, ChatType::BROADCAST, "This host does not offer that."),
        }
    }

    fn talk(&mut self, player: ObjectId, text: &str) {
        let Some(text) = chat::plain_line(text) else { return };
        if !text.starts_with('@') {
            return chat::say(&mut self.shard, player, &text);
        }
        let (Ok(answer) | Err(answer)) = self.command(Some(player), &text);
        for line in answer.lines() {
            self.shard.objects.text(player, ChatType::BROADCAST, line);
        }
    }

    fn report_position(&mut self, id: ObjectId, report: &PositionReport) {
        let Self { shard, gates, attempts, .. } = self;
        if let Some(from) = movement::report_position(shard, gates, attempts, id, report) {
            self.on_moved(id, from);
        }
    }

    fn on_moved(&mut self, id: ObjectId, from: Position) {
        let Self { shard, usables, creatures, questions, .. } = self;
        using::notice_surroundings(shard, usables, creatures, questions, id, from);
    }

    fn finish_activity(&mut self, id: ObjectId) {
        let Self { shard, usables, creatures, questions, .. } = self;
        let Some(player) = shard.players.get_mut(&id) else { return };
        let Some((activity, _)) =
            player.activity.take_if(|(_, ends)| ends.is_some_and(|ends| ends <= shard.now))
        else {
            return;
        };
        match activity {
            Activity::Approaching(_) => approach::give_up(shard, id),
            Activity::Turning(target) => {
                using::finish(shard, usables, creatures, questions, id, target)
            }
            Activity::Kneeling => using::attune(shard, id),
            Activity::Recalling { from } => death::finish_recall(shard, id, from),
            Activity::Dying => death::respawn(shard, id),
            Activity::Departing(to) => teleport::depart(shard, id, to),
            Activity::LoggingOff { bound_for } => presence::finish_log_off(shard, id, bound_for),
            Activity::Attuning { .. } => {}
        }
    }

    fn admit(&mut self, newcomer: Newcomer, notices: &[String]) {
        let id = newcomer.character.id;
        presence::admit(&mut self.shard, newcomer, notices);
        self.onlookers.look_around(&mut self.shard, &self.gates, id);
    }

    fn remove_player(&mut self, id: ObjectId) {
        self.shard.players.remove(&id);
        self.shard.moved.retain(|&(moved, _)| moved != id);
        self.shard.objects.remove(id);
        self.onlookers.forget(id);
        self.questions.forget(id);
        self.attempts.forget(id);
    }

    fn tidy(&mut self) {
        self.is_tidy_due = false;
        sight::forget_faded(&mut self.shard.objects);
        self.ground.unload_unused(self.shard.now, |landblock| self.gates.has_ticket(landblock));
    }
}

/// Puts the content's objects in the world.
fn populate(shard: &mut Shard, usables: &mut Usables, creatures: &mut Creatures) {
    let content = Arc::clone(&shard.content);
    let named: BTreeSet<_> = content.objects.iter().filter_map(|object| object.id).collect();
    let mut numbered = BTreeMap::new();
    for object in &content.objects {
        let landblock = object.position.landblock();
        let free = numbered.entry(landblock).or_insert_with(|| describe::fixed_ids(landblock));
        let id = object.id.or_else(|| free.find(|id| !named.contains(id)));
        let id = id.unwrap_or_else(|| shard.objects.new_id());
        shard.objects.add(describe::inhabitant(id, object), object.position, &object.look.held);
        usables.insert(id, Usable::of(&object.role));
        if let Role::Portal { .. } | Role::Townsperson { .. } = object.role {
            usables.add_trigger(id, landblock);
        }
        creatures.add(id, object, shard.body_type(&object.look));
    }
}
