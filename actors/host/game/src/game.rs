//! Holds the parts of the game, and hands each thing that happens to the feature that it is for.

use std::{sync::Arc, time::Duration};

use content::{Content, Role};
use records::{
    Character, Displacement, Found, GameClock, SavedGame, WorldInfo, WriteSet,
    gates::{Picture, Verdict},
};
use types::{
    LandblockId, Moment, ObjectId, Position,
    creation::Design,
    gate::{GateAction, GateOutcome, GateRequest},
};
use wire::{Action, ChatType, ClientMessage, CreateResult, PositionReport, RoomChat, WeenieError};
use world::{Landblock, Resident, Sightlines};

use crate::{
    actions, activity, allegiance, appraisal, approach, attacks, bosses, casting, chat, chests,
    commands::{self, Commands},
    contracts, corpses,
    creation::{self, Applicant},
    creatures::Creatures,
    death, discovery, displacement, doors, editing,
    effect::{Awaited, Effect},
    enchanting,
    entering::{self, Entering, Newcomer},
    errand::{Errand, ItemMove},
    fellowship, fog, friends,
    gates::{
        crossing::{self, Attempts},
        nearby::Onlookers,
        requests::Requests,
        show::ShownGates,
    },
    giving,
    ground::Ground,
    hunting::{self, Hunting},
    inhabitants, inventory, item_news, item_use, mechanisms, movement,
    objects::{Outgoing, feed, sight},
    player::Activity,
    presence,
    projectiles::Projectiles,
    questions, recovery,
    relocation::{SAME_PLACE, SavedPlaces},
    saving, settlement,
    shard::{Crossed, Shard, Task},
    spawning,
    story::{self},
    supplies::Supplies,
    surroundings::Surroundings,
    teleport,
    thrown::Stones,
    trade,
    usables::{Usable, Usables},
    using,
    vendors::Vendors,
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
    gate_requests: Requests,
    attempts: Attempts,
    supplies: Supplies,
    vendors: Vendors,
    hunting: Hunting,
    projectiles: Projectiles,
    is_tidy_due: bool,
}

impl Game {
    pub fn new(
        content: Arc<Content>,
        start: Position,
        info: WorldInfo,
        clock: GameClock,
        saved: SavedGame,
        seed: u64,
    ) -> Self {
        let shard = Shard::new(content, start, info, clock, saved, seed);
        let mut game = Self {
            supplies: Supplies::new(&shard.content, &shard.transactions.committed().generators),
            shard,
            vendors: Vendors::default(),
            hunting: Hunting::default(),
            projectiles: Projectiles::default(),
            ground: Ground::default(),
            usables: Usables::default(),
            creatures: Creatures::new(seed),
            stones: Stones::default(),
            entering: Entering::default(),
            gates: ShownGates::default(),
            onlookers: Onlookers::default(),
            gate_requests: Requests::default(),
            attempts: Attempts::default(),
            is_tidy_due: false,
        };
        inhabitants::populate(&mut game.shard, &mut game.usables, &mut game.creatures);
        item_news::show_ground(&mut game.shard);
        for id in game.shard.transactions.committed().generators.keys().copied().collect::<Vec<_>>()
        {
            chests::show(&mut game.shard, &mut game.usables, &game.supplies, id);
        }
        game.supplies.poll(&mut game.shard);
        corpses::restore(&mut game.shard);
        (0..game.shard.content.spawns.len())
            .for_each(|index| spawning::spawn(&mut game.shard, index));
        game
    }

    /// The world's source has been edited. `has_new_files` says that its data files have changed too.
    pub fn follow_edit(&mut self, content: Arc<Content>, info: WorldInfo, has_new_files: bool) {
        let Self { shard, usables, creatures, supplies, .. } = self;
        let old = editing::begin_edition(shard, content, info);
        inhabitants::follow_edit(shard, usables, creatures, &old);
        spawning::follow_edit(shard, &old);
        for chest in supplies.follow_edit(shard, &old) {
            activity::withdraw_container(shard, chest);
            usables.remove(chest);
            chests::show(shard, usables, supplies, chest);
        }
        supplies.poll(shard);
        self.vendors.forget_those_gone(shard);
        self.hunting = Hunting::default();
        if has_new_files {
            self.ground.load_again();
            self.shard.objects.read_sightlines_again();
            displacement::look_for(&mut self.shard, &self.gates);
        }
    }

    pub fn on_displaced(&mut self, all: Vec<Displacement>) {
        all.into_iter().for_each(|it| displacement::carry_out(&mut self.shard, it));
    }

    /// A line of chat for one player, or with `None` for every admin.
    pub fn tell(&mut self, player: Option<ObjectId>, line: &str) {
        let told = self
            .shard
            .players
            .iter()
            .filter(|&(&id, it)| player.map_or(it.is_admin, |player| player == id));
        told.for_each(|(&id, _)| self.shard.objects.text(id, ChatType::BROADCAST, line));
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

    /// A number, greater for later causes, that is given back with what is put off from now on.
    pub fn set_cause(&mut self, cause: u64) {
        self.shard.scheduler.cause = cause;
    }

    /// Does all that has fallen due, and gives the latest of its causes. Everything else happens at the
    /// last time given here.
    pub fn advance_to(&mut self, now: Moment) -> Option<u64> {
        (self.shard.now, self.shard.objects.now) = (now, now);
        let mut cause = None;
        while let Some(task) = self.shard.scheduler.take_due(now) {
            cause = cause.max(Some(self.shard.scheduler.cause));
            let Self { shard, ground, usables, gates, .. } = self;
            let around = &mut Surroundings { ground, usables, gates };
            match task {
                Task::FinishActivity(player) => self.finish_activity(player),
                Task::Drop(player, request) => inventory::finish(shard, ground, player, request),
                Task::Heartbeat(player) => presence::heartbeat(shard, player),
                Task::Relay(player) => movement::relay_if_withheld(shard, player),
                Task::Revive(player) => death::revive(shard, player),
                Task::ShutDoor(door) => doors::shut_if_due(shard, usables, door),
                Task::Reset(mechanism) => mechanisms::reset(shard, mechanism),
                Task::Transport(rings) => mechanisms::transport(shard, rings),
                Task::Blast { mark, monster } => bosses::blast(shard, mark, monster),
                Task::Think(creature) => self.creatures.think(shard, around, creature),
                Task::Fly(stone) => self.stones.fly(shard, around, stone),
                Task::Projectile(id) => self.projectiles.fly(shard, around, id),
                Task::Hunt(monster) => {
                    self.hunting.think(shard, around, &mut self.projectiles, monster)
                }
                Task::Spawn { edition, index } if edition == shard.edition => {
                    spawning::spawn(shard, index)
                }
                Task::Spawn { .. } => {}
                Task::Notice(player) => spawning::notice(shard, player),
                Task::Remove(id) => shard.objects.remove(id),
                Task::ShowCorpse(corpse) => corpses::show(shard, corpse),
                Task::Decay(corpse) => corpses::decay_if_due(shard, corpse),
                Task::Recover(player) => recovery::recover(shard, player),
                Task::Burn(player) => recovery::burn(shard, player),
                Task::Recall(player) => death::recall_by_spell(shard, player),
                Task::Enchantments(player) => enchanting::update(shard, player),
                Task::Tidy => self.tidy(),
                Task::Supply => self.supplies.on_poll_due(shard),
                Task::WithdrawQuestion(player, context) => {
                    questions::withdraw(shard, player, Some(context))
                }
                Task::ReportWhereabouts => saving::report_whereabouts(shard),
            }
        }
        cause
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
        self.supplies.wake_for_players(shard);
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

    /// Whether there are transactions that the store has yet to answer for.
    pub fn has_unsaved(&self) -> bool {
        self.shard.transactions.has_unanswered()
    }

    /// All of those, to be written whole or not at all. Any earlier batch is superseded.
    pub fn next_batch(&mut self) -> WriteSet {
        self.shard.transactions.next_batch()
    }

    /// The store has answered for the latest batch.
    pub fn on_written(&mut self, is_saved: bool) {
        self.shard.transactions.on_written(is_saved);
        while let Some(settled) = self.shard.transactions.next_settled() {
            let Self { shard, usables, supplies, vendors, .. } = self;
            settlement::settle(shard, usables, supplies, vendors, settled);
        }
    }

    /// Whether a design is legal. Only the host knows whether its name is free.
    pub fn examine_design(&self, design: Design) -> Result<Applicant, CreateResult> {
        creation::examine(&self.shard, design)
    }

    /// Answered by an [`Effect::Created`] with the same requester.
    pub fn create_character(
        &mut self,
        requester: u64,
        id: ObjectId,
        account: String,
        applicant: Applicant,
    ) {
        creation::create(&mut self.shard, requester, id, account, applicant);
    }

    /// Answered by an [`Effect::Deleted`] with the same requester.
    pub fn delete_character(&mut self, requester: u64, character: Character) {
        creation::delete(&mut self.shard, requester, character);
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
            ClientMessage::Gate(request) => self.gate_requests.on_request(shard, player, request),
            ClientMessage::RoomChat(RoomChat::Say { room, text, .. }) => {
                chat::say_in_room(shard, player, room, &text)
            }
            ClientMessage::CharacterLogOff => presence::begin_log_off(shard, player),
            _ => {}
        }
    }

    /// Runs an `@` command. `caller` is `None` at the host's own console.
    pub fn command(&mut self, caller: Option<ObjectId>, line: &str) -> Result<String, String> {
        let Self { shard, ground, usables, gates, creatures, stones, gate_requests, .. } = self;
        let around = Surroundings { ground, usables, gates };
        Commands { shard, around, creatures, stones, gate_requests }.run(caller, line)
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
        let is_first = !gates.has_been_shown();
        let changed = gates.show(shard, usables, ground, picture);
        // The source may have been edited since the last run. Things may lie on gates, so this waits for them.
        if is_first {
            displacement::look_for(shard, gates);
        }
        self.onlookers.on_gates_changed(shard, gates, &changed);
    }

    pub fn on_gate_answer(&mut self, question: u64, outcome: Result<GateOutcome, String>) {
        self.gate_requests.on_answer(&mut self.shard, question, outcome);
    }

    pub fn on_gates_restarted(&mut self) {
        self.gate_requests.on_gates_restarted(&mut self.shard);
    }

    pub fn on_crossing(&mut self, traveller: ObjectId, verdict: Verdict) {
        let Self { shard, ground, usables, gates, attempts, .. } = self;
        if let Some(velocity) = crossing::carry_out(shard, gates, attempts, traveller, verdict) {
            self.stones.redirect(traveller, shard.objects[traveller].position, velocity);
            self.projectiles.redirect(shard, traveller, velocity);
            hunting::on_carried(shard, traveller);
            if self.creatures.contains(traveller) {
                self.creatures.resettle(shard, usables, ground, traveller);
            }
        }
    }

    fn act(&mut self, player: ObjectId, action: Action) {
        let shard = &mut self.shard;
        if let Some(request) = ItemMove::of(&action) {
            return inventory::begin(shard, &mut self.ground, player, request);
        }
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
            Action::Use(seed) if self.gate_requests.plant(shard, player, seed) => {}
            // A key is never used up by a door or by rings, so this is the same as using those.
            Action::UseOn { target, .. }
                if matches!(
                    shard.role(target),
                    Some(Role::Barrier { .. } | Role::Rings { .. })
                ) =>
            {
                using::begin(shard, &self.usables, player, target)
            }
            Action::Use(target) => using::begin(shard, &self.usables, player, target),
            Action::UseOn { item, target } => {
                if item_use::begin_on(shard, player, item, target) {
                    item_use::arrive(shard, &self.supplies, player, item, target);
                }
            }
            Action::Appraise(guid) => {
                appraisal::answer(shard, &self.supplies, &self.vendors, player, guid)
            }
            Action::Buy { vendor, lots, .. } => self.vendors.buy(shard, player, vendor, &lots),
            Action::Sell { vendor, lots, .. } => Vendors::sell(shard, player, vendor, &lots),
            Action::OpenTrade(partner) => trade::begin(shard, player, partner),
            Action::AddToTrade { item, .. } => trade::add(shard, player, item),
            Action::AcceptTrade(_) => trade::answer(shard, player, true),
            Action::DeclineTrade => trade::answer(shard, player, false),
            Action::ResetTrade => trade::reset(shard, player),
            Action::CloseTrade => trade::close(shard, player),
            Action::Talk(text) => self.talk(player, &text),
            other => actions::handle(shard, player, other),
        }
    }

    /// Does what a player has turned to something for, or walked to it for.
    fn run_errand(&mut self, id: ObjectId, errand: Errand) {
        let Self { shard, usables, creatures, gate_requests, .. } = self;
        match errand {
            Errand::Use(target) => {
                if let Some(Usable::Chest) = usables.get(target) {
                    chests::open(shard, &self.supplies, id, target);
                } else if shard.corpses.contains_key(&target) {
                    let was_open = shard.open.get(&target) == Some(&id);
                    chests::close(shard, id);
                    if !was_open {
                        corpses::open(shard, id, target);
                    }
                } else if let Some(Role::Townsperson { .. }) = shard.role(target) {
                    contracts::offer(shard, id, target);
                    self.vendors.show(shard, id, target);
                }
                using::finish(shard, usables, creatures, gate_requests, id, target)
            }
            Errand::UseOn { item, target } => {
                item_use::arrive(shard, &self.supplies, id, item, target)
            }
            Errand::Swear(patron) => allegiance::ask_patron(shard, id, patron),
            Errand::Trade(partner) => trade::open(shard, id, partner),
            Errand::Move { request, .. } => inventory::stoop(shard, id, request),
            Errand::Give { item, amount, recipient } => {
                giving::finish(shard, id, item, amount, recipient)
            }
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
        let arrived = approach::arrive(&mut self.shard, id, |objects, target| {
            using::passes_into(objects, &self.usables, target, &from, id)
        });
        if let Some(errand) = arrived {
            self.run_errand(id, errand);
        }
        chests::close_if_far(&mut self.shard, id);
        spawning::notice(&mut self.shard, id);
        recovery::burn(&mut self.shard, id);
        discovery::on_moved(&mut self.shard, id);
        story::on_moved(&mut self.shard, id);
        using::notice_surroundings(&mut self.shard, &self.usables, &mut self.creatures, id, from);
    }

    fn finish_activity(&mut self, id: ObjectId) {
        let shard = &mut self.shard;
        let Some(player) = shard.players.get_mut(&id) else { return };
        let Some((activity, _)) =
            player.activity.take_if(|(_, ends)| ends.is_some_and(|ends| ends <= shard.now))
        else {
            return;
        };
        match activity {
            Activity::Approaching { errand, .. } => {
                approach::give_up(shard, id, errand, WeenieError::CANNOT_GET_THERE)
            }
            Activity::Turning(errand) => self.run_errand(id, errand),
            Activity::Stooping(request) => inventory::finish(shard, &self.ground, id, request),
            Activity::Applying { item, target } => {
                let luck = shard.random.u64(..);
                item_use::finish(shard, &self.supplies, id, item, target, luck)
            }
            Activity::Attacking(attack) => {
                attacks::advance(shard, &mut self.projectiles, id, attack)
            }
            Activity::Casting(cast) => casting::advance(shard, &mut self.projectiles, id, cast),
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
        chests::close(&mut self.shard, id);
        trade::close(&mut self.shard, id);
        questions::withdraw(&mut self.shard, id, None);
        fellowship::quit(&mut self.shard, id, false);
        appraisal::select(&mut self.shard, id, ObjectId::default());
        if self.shard.players.remove(&id).is_some_and(|it| !friends::is_hiding(&it.sheet)) {
            friends::announce(&mut self.shard, id);
        }
        self.shard.transactions.forget_enchantments(id);
        self.shard.moved.retain(|&(moved, _)| moved != id);
        self.shard.objects.remove(id);
        self.onlookers.forget(id);
        self.gate_requests.forget(id);
        self.attempts.forget(id);
    }

    fn tidy(&mut self) {
        self.is_tidy_due = false;
        self.hunting.forget_stale(self.shard.now);
        sight::forget_faded(&mut self.shard.objects);
        self.ground.unload_unused(self.shard.now, |landblock| self.gates.has_ticket(landblock));
    }
}
