//! A host that is ready: it routes mail among connections, the game, the store and the gates.

use std::{sync::Arc, time::Duration};

use game::{Awaited, Effect, Game, Moderation, world_info};
use records::Character;
use runtime::{ActorId, Context, HopId, Reply};
use server::{
    HostPeers, gates,
    host::{Edition, Message},
    store::{self, Change, Saved},
};
use shared::link::{self, Datagram};
use types::{Moment, Position};
use wire::{Arrival, CharacterError, ChatType, ClientMessage, LinkState, ServerMessage};
use world::{Assets, Detail, Sightlines};

use crate::{
    Setup,
    bans::{self, Bans},
    chat_limit::ChatLimit,
    connections::{ConnectionId, Connections, Stage, Transmitted},
    lobby::{self, Lobby},
    login::{self, Authenticator, Login},
    policy::Policy,
    roster::Roster,
    write_queue::{Admin, Then, WriteQueue},
};

pub(crate) struct Server {
    assets: Arc<Assets>,
    /// The number of the edition that those are.
    edition: u32,
    peers: HostPeers,
    policy: Policy,
    pub(crate) connections: Connections,
    authenticator: Authenticator,
    roster: Roster,
    writes: WriteQueue,
    bans: Bans,
    pub(crate) game: Game,
    chat_limit: ChatLimit,
    /// The console, while its command is being carried out.
    operator: Option<Reply<Result<String, String>>>,
    /// What the store was last told of whether anybody is connected.
    told_attended: Option<bool>,
}

impl Server {
    pub(crate) fn inspect(&self) -> runtime::Tree {
        let playing = self
            .connections
            .iter()
            .filter(|(_, it)| matches!(it.stage, Stage::Playing(_)))
            .map(|(_, it)| &it.character);
        runtime::tree!({
            "connections": self.connections.len(),
            "playing": playing.collect::<Vec<_>>(),
            "settings": self.policy.settings,
            "writes_waiting": self.writes.len(),
            "has_unsaved": self.game.has_unsaved(),
            "game_time": self.game.time(),
            "landblocks": self.game.resident().iter().len(),
        })
    }

    pub(crate) fn new(
        setup: &Setup,
        peers: HostPeers,
        mut saved: Saved,
        edition: Edition,
        start: Position,
        ctx: &mut Context<Message>,
    ) -> Self {
        let Edition { number, assets, content, info } = edition;
        let game = Game::new(
            content,
            start,
            info,
            saved.clock,
            std::mem::take(&mut saved.game),
            ctx.seed(),
        );
        Self {
            assets,
            edition: number,
            bans: Bans::new(std::mem::take(&mut saved.bans)),
            peers,
            policy: Policy::new(setup),
            connections: Connections::new(ctx.seed()),
            authenticator: Authenticator::new(setup.one_time_passwords.clone()),
            roster: Roster::new(saved),
            writes: WriteQueue::default(),
            game,
            chat_limit: ChatLimit::default(),
            operator: None,
            told_attended: None,
        }
    }

    pub(crate) fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        let cause = self.begin_turn(ctx.now());
        if let (Message::Alarm, Some(cause)) = (&message, cause) {
            ctx.set_cause(HopId(cause));
        }
        self.game.set_cause(ctx.cause().0);
        self.connections.cause = ctx.cause();
        match message {
            Message::Received(datagram) => self.receive(datagram, ctx),
            Message::Operate { line, reply } => self.operate(&line, reply, ctx),
            Message::WorldRead(edition) => {
                let Edition { number, assets, content, info } = *edition;
                self.policy.name.clone_from(&content.name);
                let has_new_files = !Arc::ptr_eq(&self.assets, &assets);
                if has_new_files {
                    (self.assets, self.edition) = (assets, number);
                }
                self.game.follow_edit(content, info, has_new_files);
            }
            Message::EditorNews(lines) => lines.iter().for_each(|line| self.game.tell(None, line)),
            Message::Loaded(edition, ..)
            | Message::Sightlines(edition, _)
            | Message::Displaced(edition, _)
                if edition != self.edition => {}
            Message::Displaced(_, all) => self.game.on_displaced(all),
            Message::Configure(setting) => drop(setting.apply(&mut self.policy.settings)),
            Message::Gates(picture) => self.game.on_gates(&picture),
            Message::Crossing(traveller, verdict) => {
                self.game.on_crossing(traveller, verdict);
                if let Some(id) = self.connections.playing(traveller) {
                    self.connections.hurry(id);
                }
            }
            Message::GateAnswer { question, outcome } => {
                self.game.on_gate_answer(question, outcome)
            }
            Message::Committed { serial, outcome } => self.committed(serial, outcome),
            Message::PasswordChecked { login, account } => {
                self.login().password_checked(ConnectionId(login), account)
            }
            Message::SetPassword { account, password, reply } => {
                login::set_password(&account, password, reply, ctx)
            }
            Message::PasswordHashed(account, reply) => {
                self.roster.put_account(account.clone(), false);
                self.writes.add(Change::Account(account), Then::ConfirmPassword(reply));
            }
            Message::Loaded(_, id, landblock) => self.game.on_landblock(id, landblock),
            Message::Sightlines(_, sightlines) => self.game.on_sightlines(sightlines),
            Message::GroundFound(player, place) => self.game.on_found(player, place),
            Message::Alarm | Message::Restored(_) | Message::Edited => {}
        }
        self.end_turn(ctx);
    }

    pub(crate) fn peer_restarted(&mut self, peer: ActorId, ctx: &mut Context<Message>) {
        self.begin_turn(ctx.now());
        if peer == self.peers.store.id() {
            self.writes.store_restarted();
            self.told_attended = None;
            self.game.on_store_restarted();
        } else if peer == self.peers.gates.id() {
            self.game.on_gates_restarted();
        }
        self.end_turn(ctx);
    }

    /// Saves everyone, and tells them why they are going.
    pub(crate) fn shut_down(&mut self, ctx: &mut Context<Message>) {
        self.begin_turn(ctx.now());
        for id in self.connections.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            self.connections
                .dismiss(id, &ServerMessage::CharacterError(CharacterError::SHUTTING_DOWN));
            self.connections.hurry(id);
        }
        self.connections.refusals.summarise();
        self.end_turn(ctx);
        self.writes.send_all(&mut self.game, &self.peers.store, ctx);
    }

    /// The answer to a ban waits for the store.
    fn operate(
        &mut self,
        line: &str,
        reply: Reply<Result<String, String>>,
        ctx: &mut Context<Message>,
    ) {
        let answer = self.game.command(None, line);
        self.operator = Some(reply);
        self.settle_game(ctx);
        self.operator.take().into_iter().for_each(|reply| reply.send(answer.clone()));
    }

    fn moderate(&mut self, admin: Admin, order: Moderation) {
        let change = match order {
            Moderation::ListBans => return self.answer(admin, Ok(self.bans.list())),
            Moderation::Ban { name, reason } => {
                bans::plan_ban(&name, reason, &self.roster, &self.connections, &self.policy)
            }
            Moderation::Unban(name) => self.bans.plan_unban(&name, &self.roster),
        };
        match change {
            Ok(change) => self.writes.add(change, Then::ConfirmBan(admin)),
            Err(refusal) => self.answer(admin, Err(refusal)),
        }
    }

    fn answer(&mut self, admin: Admin, answer: Result<String, String>) {
        match (admin, answer) {
            (Admin::Console(reply), answer) => reply.send(answer),
            (Admin::Player(id), Ok(text) | Err(text)) => {
                text.lines().for_each(|line| self.game.tell(Some(id), line))
            }
        }
    }

    /// Gives the cause of what had fallen due.
    fn begin_turn(&mut self, now: Moment) -> Option<u64> {
        self.connections.now = now;
        self.connections.refusals.advance_to(now);
        self.game.advance_to(now)
    }

    fn end_turn(&mut self, ctx: &mut Context<Message>) {
        let link = self.peers.link.clone();

        loop {
            self.settle_game(ctx);
            let send = |datagrams, cause| {
                let own = ctx.cause();
                ctx.set_cause(cause);
                ctx.send(&link, link::Message::SendAll(datagrams));
                ctx.set_cause(own);
            };
            let Transmitted { backlogs, ended } = self.connections.transmit(self.game.time(), send);
            if backlogs.is_empty() && ended.is_empty() {
                break;
            }
            for (player, backlog) in backlogs {
                self.game.on_transmitted(player, backlog);
            }
            ended.into_iter().for_each(|id| self.connections.hang_up(id));
        }
        let is_attended = self.connections.len() > 0;
        if self.told_attended.replace(is_attended) != Some(is_attended) {
            ctx.send(&self.peers.store, store::Message::Attended(is_attended));
        }
        self.writes.send_next(&mut self.game, &self.peers.store, ctx);
        self.login().start_password_checks(ctx);
        let alarms = [
            self.connections.scheduler.next_due(),
            self.game.next_due(),
            self.connections.refusals.scheduler.next_due(),
        ];
        ctx.set_alarm(alarms.into_iter().flatten().min(), Message::Alarm);
    }

    /// Passes on all that the game has produced, and all that follows from doing so.
    fn settle_game(&mut self, ctx: &mut Context<Message>) {
        loop {
            for player in std::mem::take(&mut self.connections.dropped) {
                self.game.drop_player(player);
            }
            let (outgoing, effects) = self.game.take_output();
            outgoing.into_iter().for_each(|message| self.connections.deliver(message));
            if effects.is_empty() {
                return;
            }
            effects.into_iter().for_each(|effect| self.carry_out(effect, ctx));
        }
    }

    fn carry_out(&mut self, effect: Effect, ctx: &mut Context<Message>) {
        let edition = self.edition;
        match effect {
            Effect::Save(character, awaited) => {
                self.roster.put(Character::clone(&character));
                let then =
                    awaited.map_or(Then::Nothing, |awaited| Then::Tell(character.id, awaited));
                self.writes.add(Change::Character(character), then);
            }
            Effect::Created { requester, character, is_saved } => {
                self.lobby().confirm_creation(ConnectionId(requester), *character, is_saved)
            }
            Effect::Deleted { requester, character, is_saved } => {
                self.lobby().confirm_deletion(ConnectionId(requester), *character, is_saved)
            }
            Effect::Whereabouts(sightings) => {
                ctx.send(&self.peers.store, store::Message::Whereabouts(sightings))
            }
            Effect::LoggedOff(player) => {
                if let Some(id) = self.connections.playing(player) {
                    self.connections.log_leaving(id, "left the world", "the character logged off");
                    lobby::return_to(&mut self.connections, &self.roster, &self.policy, id);
                }
            }
            Effect::Boot { player, reason } => {
                if let Some(id) = self.connections.playing(player) {
                    self.connections.boot(id, &reason);
                }
            }
            Effect::Moderate(caller, order) => {
                if let Some(admin) =
                    caller.map(Admin::Player).or_else(|| self.operator.take().map(Admin::Console))
                {
                    self.moderate(admin, order);
                }
            }
            Effect::CheckAfterEdit(places) => {
                self.read(ctx, move |assets| Message::Displaced(edition, places.check(assets)))
            }
            Effect::LoadLandblock(id) => self.read(ctx, move |assets| {
                Message::Loaded(edition, id, world_info::load(assets, id, Detail::Full))
            }),
            Effect::ReadSightlines(id) => self.read(ctx, move |assets| {
                Message::Sightlines(edition, Sightlines::read(assets, id))
            }),
            Effect::FindGround(player, place) => self.read(ctx, move |assets| {
                Message::GroundFound(player, world_info::on_terrain(assets, place))
            }),
            Effect::CheckPlaces(places) => self
                .read(ctx, move |assets| Message::GroundFound(places.player, places.check(assets))),
            Effect::AskGates { question, asker, action } => {
                let reply = ctx.reply(move |outcome| Message::GateAnswer { question, outcome });
                ctx.send(
                    &self.peers.gates,
                    gates::Message::Request { asker: asker.into(), action, reply },
                );
            }
            Effect::Travelled(path) => {
                ctx.send(&self.peers.gates, gates::Message::Paths(vec![path]))
            }
        }
    }

    /// Reads the data files in a job.
    fn read(
        &self,
        ctx: &mut Context<Message>,
        job: impl FnOnce(&Assets) -> Message + Send + 'static,
    ) {
        let assets = Arc::clone(&self.assets);
        ctx.spawn(move || job(&assets));
    }

    fn committed(&mut self, serial: u64, outcome: Result<(), String>) {
        let is_saved = outcome.as_ref().inspect_err(|cause| tracing::warn!("{cause}")).is_ok();
        let Some(answered) = self.writes.answered(serial, is_saved) else { return };
        self.game.on_written(is_saved);
        for (change, then) in answered {
            self.confirm(change, then, outcome.clone());
        }
    }

    fn confirm(&mut self, change: Change, then: Then, outcome: Result<(), String>) {
        let is_saved = outcome.is_ok();
        if let (
            Then::Nothing | Then::Tell(_, Awaited::LogOff),
            Change::Character(character),
            false,
        ) = (&then, &change, is_saved)
        {
            self.writes.save_later(character.clone());
        }
        match (then, change) {
            (Then::ConfirmPassword(reply), Change::Account(account)) => {
                self.roster.put_account(account, is_saved);
                reply
                    .send(outcome.map_err(|cause| format!("{cause}; it is set for this run only")));
            }
            (Then::Admit(id), Change::Account(account)) => {
                self.login().account_stored(id, account, is_saved)
            }
            (Then::ConfirmBan(admin), change) => {
                let answer = outcome.map(|()| self.bans.apply(change, &mut self.connections));
                self.answer(admin, answer);
            }
            (Then::Tell(player, awaited), _) => self.game.on_saved(player, awaited, is_saved),
            _ => {}
        }
    }

    fn receive(
        &mut self,
        Datagram { peer, local_port, bytes }: Datagram,
        ctx: &mut Context<Message>,
    ) {
        let id = match wire::classify(&bytes) {
            None => return,
            Some(Arrival::Login(request)) => return self.login().begin_login(peer, request),
            Some(Arrival::Cookie(cookie)) => self.login().cookie_returned(peer, cookie),
            Some(Arrival::Client(client_id)) => {
                self.connections.find(client_id, peer).or_else(|| {
                    // It may be from before a crash. The answer is shorter than what it answers, so
                    // two hosts cannot keep each other talking.
                    let goodbye = wire::disconnect_datagram(client_id);
                    if goodbye.len() < bytes.len() {
                        ctx.send(
                            &self.peers.link,
                            link::Message::Send(Datagram { peer, local_port, bytes: goodbye }),
                        );
                    }
                    None
                })
            }
        };
        let Some((id, connection)) = id.and_then(|id| Some((id, self.connections.get_mut(id)?)))
        else {
            return;
        };
        connection
            .link
            .set_silence_limit(Duration::from_secs_f64(self.policy.settings.idle_timeout_seconds));
        let messages = connection.link.receive(&bytes, ctx.now());
        let limit = self.policy.settings.max_messages_per_second;
        if !connection.count(messages.len(), limit, ctx.now()) {
            return self
                .connections
                .boot(id, &format!("you sent more than {limit} messages a second"));
        }
        if let LinkState::Ended(_) = connection.link.state() {
            return self.connections.hang_up(id);
        }
        self.login().greet_if_connected(id);
        self.settle_game(ctx);
        for message in messages {
            match message {
                Ok(message) => self.on_message(id, message),
                Err(error) => tracing::debug!(%peer, "skipped a message: {error}"),
            }
            self.settle_game(ctx);
        }
    }

    /// A message for another stage is dropped without an answer, as ACE drops it.
    fn on_message(&mut self, id: ConnectionId, message: ClientMessage) {
        let Some(connection) = self.connections.get(id) else { return };
        if let Stage::Playing(_) = connection.stage
            && let Err(text) =
                self.chat_limit.check(&connection.account, &message, self.connections.now)
        {
            let chat_type = ChatType::BROADCAST;
            return self.connections.send(id, &ServerMessage::Text { text, chat_type });
        }
        match connection.stage {
            Stage::Playing(player) => self.game.handle(player, message),
            Stage::Lobby | Stage::Waiting => self.lobby().handle(id, message),
            _ => {}
        }
    }

    fn login(&mut self) -> Login<'_> {
        let Self { policy, connections, authenticator, roster, bans, writes, .. } = self;
        Login { policy, connections, authenticator, roster, bans, writes }
    }

    fn lobby(&mut self) -> Lobby<'_> {
        let Self { policy, connections, roster, game, .. } = self;
        Lobby { policy, connections, roster, game }
    }
}
