//! A host that is ready: it routes mail among connections, the game, the store and the gates.

mod chat_limit;
mod log;

use std::{collections::BTreeSet, sync::Arc, time::Duration};

use runtime::{ActorId, Context, Reply};
use server::{
    HostPeers, gates,
    host::Message,
    store::{self, Change, Character, Saved},
};
use shared::link::{self, Datagram};
use types::Moment;
use wire::{
    Arrival, CharacterError, ChatType, ClientMessage, LinkState, Password, RoomChat, ServerMessage,
};
use world::{Assets, Sightlines};

use self::{chat_limit::ChatLimit, log::RefusalLog};
use crate::{
    Setup,
    connections::{Connection, ConnectionId, Connections, Stage, Transmitted},
    game::{Awaited, Effect, Game},
    ledger::Ledger,
    login::{self, Doorkeeper},
    roster::Roster,
    survey,
};

/// With this many changes waiting for the store, the host lets nobody else in.
pub(crate) const MAX_UNSAVED: usize = 1024;

pub(crate) struct Server {
    assets: Arc<Assets>,
    peers: HostPeers,
    pub(crate) name: String,
    pub(crate) settings: config::Host,
    /// Accounts, in lower case.
    pub(crate) owner: Option<(String, Password)>,
    pub(crate) admins: BTreeSet<String>,
    pub(crate) connections: Connections,
    pub(crate) doorkeeper: Doorkeeper,
    pub(crate) roster: Roster,
    pub(crate) ledger: Ledger<Then>,
    pub(crate) game: Game,
    chat_limit: ChatLimit,
    refusals: RefusalLog,
}

/// What follows once the store has answered for a change.
pub(crate) enum Then {
    Nothing,
    Admit(ConnectionId),
    ConfirmPassword(Reply<Result<(), String>>),
    ConfirmCreation(ConnectionId),
    ConfirmDeletion(ConnectionId, Box<Character>),
    Tell(types::ObjectId, Awaited),
}

impl Server {
    pub(crate) fn new(
        setup: &Setup,
        peers: HostPeers,
        saved: Saved,
        game: Game,
        seed: u64,
    ) -> Self {
        let owner =
            setup.owner.clone().map(|(account, password)| (account.to_lowercase(), password));
        let admins = setup.admins.iter().chain(owner.iter().map(|(account, _)| account));
        Self {
            assets: Arc::clone(&setup.assets),
            peers,
            name: setup.content.name.clone(),
            settings: setup.settings.clone(),
            admins: admins.map(|account| account.to_lowercase()).collect(),
            owner,
            connections: Connections::new(seed),
            doorkeeper: Doorkeeper::new(setup.one_time_passwords.clone()),
            roster: Roster::new(saved),
            ledger: Ledger::default(),
            game,
            chat_limit: ChatLimit::default(),
            refusals: RefusalLog::default(),
        }
    }

    pub(crate) fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        self.begin_turn(ctx.now());
        match message {
            Message::Received(datagram) => self.receive(datagram, ctx),
            Message::Operate { line, reply } => reply.send(self.game.command(None, &line)),
            Message::Configure(setting) => drop(setting.apply(&mut self.settings)),
            Message::Gates(picture) => self.game.show_gates(&picture),
            Message::Crossing(traveller, verdict) => {
                self.game.carry_out(traveller, verdict);
                if let Some(id) = self.connections.playing(traveller) {
                    self.connections.hurry(id);
                }
            }
            Message::GateAnswer { question, outcome } => self.game.gate_answer(question, outcome),
            Message::Committed { serial, outcome } => self.committed(serial, outcome),
            Message::PasswordChecked { login, account } => {
                self.password_checked(ConnectionId(login), account)
            }
            Message::SetPassword { account, password, reply } => {
                login::set_password(&account, password, reply, ctx)
            }
            Message::PasswordHashed(account, reply) => {
                self.roster.put_account(account.clone(), false);
                self.ledger.add(Change::Account(account), Then::ConfirmPassword(reply));
            }
            Message::Loaded(id, landblock) => self.game.ground.loaded(id, landblock),
            Message::Sightlines(sightlines) => self.game.on_sightlines(sightlines),
            Message::GroundFound(player, place) => self.game.ground_found(player, place),
            Message::Alarm | Message::Restored(_) | Message::Surveyed(_) => {}
        }
        self.end_turn(ctx);
    }

    pub(crate) fn peer_restarted(&mut self, peer: ActorId, ctx: &mut Context<Message>) {
        self.begin_turn(ctx.now());
        if peer == self.peers.store.id() {
            self.ledger.store_restarted();
            self.game.note_whereabouts();
        } else if peer == self.peers.gates.id() {
            self.game.gates_restarted();
        }
        self.end_turn(ctx);
    }

    /// Saves everyone, and tells them why they are going.
    pub(crate) fn shut_down(&mut self, ctx: &mut Context<Message>) {
        self.begin_turn(ctx.now());
        for id in self.connections.iter().map(|(id, _)| id).collect::<Vec<_>>() {
            self.dismiss(id, &ServerMessage::CharacterError(CharacterError::SHUTTING_DOWN));
            self.connections.hurry(id);
        }
        self.refusals.summarise();
        self.end_turn(ctx);
        self.ledger.send_all(&self.peers.store, ctx);
    }

    /// Ends a connection with a last word. Its player, if any, is saved and leaves at once.
    pub(crate) fn dismiss(&mut self, id: ConnectionId, last_word: &ServerMessage) {
        let now = self.connections.now;
        match self.connections.get(id) {
            Some(Connection { stage: Stage::LoggingIn(_), peer, account, .. }) => {
                self.refusals.add(*peer, account, log::why_dismissed(last_word), now)
            }
            _ => self.log_leaving(id, "left", &log::why_dismissed(last_word)),
        }
        let Some(connection) =
            self.connections.get_mut(id).filter(|it| it.stage != Stage::Dismissed)
        else {
            return;
        };
        connection.link.send(last_word);
        connection.link.close(now);
        if let Some(Stage::Playing(player)) = self.connections.set_stage(id, Stage::Dismissed) {
            self.game.drop_player(player);
        }
    }

    pub(crate) fn boot(&mut self, id: ConnectionId, reason: &str) {
        self.dismiss(
            id,
            &ServerMessage::AccountBoot { reason: Some(format!(" because {reason}")) },
        );
    }

    /// Forgets a connection without a word.
    pub(crate) fn hang_up(&mut self, id: ConnectionId) {
        let Some(connection) = self.connections.get(id) else { return };
        self.log_leaving(id, "left", &log::why_hung_up(connection.link.state()));
        if let Stage::Playing(player) = connection.stage {
            self.game.drop_player(player);
        }
        self.connections.remove(id);
    }

    /// Says nothing of a client that never joined, or has left already.
    fn log_leaving(&self, id: ConnectionId, what: &str, why: &str) {
        let Some(Connection { peer, account, stage, .. }) = self.connections.get(id) else {
            return;
        };
        if let Stage::LoggingIn(_) | Stage::Dismissed = stage {
            return;
        }
        let characters = self.roster.characters(account);
        let played = characters.into_iter().find(|it| *stage == Stage::Playing(it.id));
        let character = played.map(|it| it.name.as_str());
        tracing::info!(account, character, %peer, "{what}: {why}");
    }

    fn begin_turn(&mut self, now: Moment) {
        self.connections.now = now;
        self.refusals.advance_to(now);
        self.game.advance_to(now);
    }

    fn end_turn(&mut self, ctx: &mut Context<Message>) {
        let (now, link) = (ctx.now(), self.peers.link.clone());
        loop {
            self.settle_game(ctx);
            let send = |datagram| ctx.send(&link, link::Message::Send(datagram));
            let Transmitted { backlogs, ended } =
                self.connections.transmit(self.game.clock.read(now), send);
            if backlogs.is_empty() && ended.is_empty() {
                break;
            }
            for (player, backlog) in backlogs {
                self.game.on_transmitted(player, backlog);
            }
            ended.into_iter().for_each(|id| self.hang_up(id));
        }
        self.ledger.send_next(&self.peers.store, ctx);
        self.start_password_checks(ctx);
        self.game.ground.start_loads(&self.assets, ctx);
        for landblock in self.game.take_wanted_sightlines() {
            let assets = Arc::clone(&self.assets);
            ctx.spawn(move || Message::Sightlines(Sightlines::read(&assets, landblock)));
        }
        let alarms = [
            self.connections.agenda.next_due(),
            self.game.agenda.next_due(),
            self.refusals.agenda.next_due(),
        ];
        ctx.set_alarm(alarms.into_iter().flatten().min(), Message::Alarm);
    }

    /// Passes on all that the game has produced, and all that follows from doing so.
    fn settle_game(&mut self, ctx: &mut Context<Message>) {
        loop {
            let (outgoing, effects) = self.game.take_output();
            outgoing.into_iter().for_each(|message| self.connections.deliver(message));
            if effects.is_empty() {
                return;
            }
            effects.into_iter().for_each(|effect| self.carry_out(effect, ctx));
        }
    }

    fn carry_out(&mut self, effect: Effect, ctx: &mut Context<Message>) {
        match effect {
            Effect::Save(character, awaited) => {
                self.roster.put(Character::clone(&character));
                let then =
                    awaited.map_or(Then::Nothing, |awaited| Then::Tell(character.id, awaited));
                self.ledger.add(Change::Character(character), then);
            }
            Effect::Whereabouts(sightings) => {
                ctx.send(&self.peers.store, store::Message::Whereabouts(sightings))
            }
            Effect::LoggedOff(player) => {
                if let Some(id) = self.connections.playing(player) {
                    self.log_leaving(id, "left the world", "the character logged off");
                    self.return_to_lobby(id);
                }
            }
            Effect::Boot { player, reason } => {
                if let Some(id) = self.connections.playing(player) {
                    self.boot(id, &reason);
                }
            }
            Effect::FindGround(player, place) => {
                let assets = Arc::clone(&self.assets);
                ctx.spawn(move || Message::GroundFound(player, survey::on_terrain(&assets, place)));
            }
            Effect::AskGates { question, asker, action } => {
                let reply = ctx.reply(move |outcome| Message::GateAnswer { question, outcome });
                ctx.send(&self.peers.gates, gates::Message::Request { asker, action, reply });
            }
            Effect::Travelled(path) => {
                ctx.send(&self.peers.gates, gates::Message::Paths(vec![path]))
            }
        }
    }

    fn committed(&mut self, serial: u64, outcome: Result<(), String>) {
        let is_saved = outcome.as_ref().inspect_err(|cause| tracing::warn!("{cause}")).is_ok();
        for (change, then) in self.ledger.answered(serial, is_saved) {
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
            self.ledger.save_later(character.clone());
        }
        match (then, change) {
            (Then::ConfirmPassword(reply), Change::Account(account)) => {
                self.roster.put_account(account, is_saved);
                reply
                    .send(outcome.map_err(|cause| format!("{cause}; it is set for this run only")));
            }
            (Then::Admit(id), Change::Account(account)) => {
                self.account_stored(id, account, is_saved)
            }
            (Then::ConfirmCreation(id), Change::Character(character)) => {
                self.confirm_creation(id, *character, is_saved)
            }
            (Then::ConfirmDeletion(id, character), _) => {
                self.confirm_deletion(id, *character, is_saved)
            }
            (Then::Tell(player, awaited), _) => self.game.saved(player, awaited, is_saved),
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
            Some(Arrival::Login(request)) => return self.begin_login(peer, request),
            Some(Arrival::Cookie(cookie)) => self.cookie_returned(peer, cookie),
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
            .set_silence_limit(Duration::from_secs_f64(self.settings.idle_timeout_seconds));
        let messages = connection.link.receive(&bytes, ctx.now());
        let limit = self.settings.max_messages_per_second;
        if !connection.count(messages.len(), limit, ctx.now()) {
            return self.boot(id, &format!("you sent more than {limit} messages a second"));
        }
        if let LinkState::Ended(_) = connection.link.state() {
            return self.hang_up(id);
        }
        self.greet_if_connected(id);
        self.settle_game(ctx);
        for message in messages {
            match message {
                Ok(message) => self.obey(id, message),
                Err(error) => tracing::debug!(%peer, "skipped a message: {error}"),
            }
            self.settle_game(ctx);
        }
    }

    /// A message for another stage is dropped without an answer, as ACE drops it.
    fn obey(&mut self, id: ConnectionId, message: ClientMessage) {
        let Some(connection) = self.connections.get(id) else { return };
        if let Stage::Playing(_) = connection.stage
            && let Err(text) =
                self.chat_limit.check(&connection.account, &message, self.connections.now)
        {
            let chat_type = ChatType::BROADCAST;
            return self.connections.send(id, &ServerMessage::Text { text, chat_type });
        }
        match (&connection.stage, message) {
            (&Stage::Playing(player), ClientMessage::Action { action, .. }) => {
                self.game.act(player, action)
            }
            (&Stage::Playing(player), ClientMessage::Gate(request)) => {
                self.game.gate_request(player, request)
            }
            (
                &Stage::Playing(player),
                ClientMessage::RoomChat(RoomChat::Say { room, text, .. }),
            ) => self.game.say_in_room(player, room, &text),
            (&Stage::Playing(player), ClientMessage::CharacterLogOff) => {
                self.game.begin_log_off(player)
            }
            (Stage::Lobby | Stage::Waiting, message) => self.obey_in_lobby(id, message),
            _ => {}
        }
    }
}
