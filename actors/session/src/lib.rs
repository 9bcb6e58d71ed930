//! The actor that owns the connection, the login, and all that the server has told us.
//!
//! It talks to every server the same way, ACE or waygate's own. Whatever its peers are doing it
//! keeps the link alive, and when one of them is rebuilt it tells it everything again. Rebuilt
//! itself, it logs in afresh from its [`Login`].

mod address;
mod chat;
mod connection;
mod friends;
mod gates;
mod hearing;
mod lobby;
mod login;
mod objects;
mod requests;
mod sheet;
mod slash;
mod snapshots;
mod travel;
mod typed;
mod uses;
mod visit;

use std::sync::Arc;

use client::{
    Peers,
    session::{Channel, GameData, Message},
};
use runtime::{Actor, ActorId, Context};
use types::Moment;
use wire::{Counter, DatVersion};
use world::Assets;

pub use crate::{
    address::resolve,
    login::{Entry, Login},
};
use crate::{
    chat::Chat, connection::Connection, friends::Friends, lobby::Lobby, sheet::CharacterStats,
    snapshots::Shown, visit::InWorld,
};

type Ctx = Context<Message>;

pub struct Session {
    peers: Peers,
    assets: Arc<Assets>,
    settings: config::Network,
    login: Login,
    data: GameData,

    connection: Connection,
    /// Since the player was last in the world.
    retries: u32,
    problem: Option<String>,
    skipped_messages: u64,
    /// The server's clock, and ours at the time.
    last_sync: Option<(f64, Moment)>,
    fog: Option<u32>,

    lobby: Lobby,
    visit: Option<InWorld>,
    /// These two come on another queue than the visit's start, so perhaps before it.
    sheet: Option<CharacterStats>,
    friends: Friends,
    chat: Chat,

    shown: Shown,
}

impl Session {
    pub fn new(
        peers: Peers,
        assets: Arc<Assets>,
        settings: &config::Settings,
        login: Login,
    ) -> Self {
        Self {
            peers,
            assets,
            settings: settings.network.clone(),
            chat: Chat::new(login.chat()),
            login,
            data: GameData::default(),
            connection: Connection::Preparing,
            retries: 0,
            problem: None,
            skipped_messages: 0,
            last_sync: None,
            fog: None,
            lobby: Lobby::default(),
            visit: None,
            sheet: None,
            friends: Friends::default(),
            shown: Shown::default(),
        }
    }

    /// Does whatever has fallen due, and sets a timer for what will next.
    fn settle(&mut self, ctx: &mut Ctx) {
        self.poll_lobby(ctx);
        self.poll_world(ctx);
        self.poll_connection(ctx);
        self.send_changes(ctx);

        let sweep = self.visit.as_ref().map(|visit| visit.sweep_at);
        let due = [self.connection.deadline(), self.lobby.deadline(), self.shown.deadline(), sweep];
        ctx.set_alarm(due.into_iter().flatten().min(), Message::Tick);
    }
}

impl Actor for Session {
    type Message = Message;

    fn started(&mut self, ctx: &mut Ctx) {
        let assets = Arc::clone(&self.assets);
        ctx.spawn(move || Message::Loaded(Box::new(read_game_data(&assets))));
        // A predecessor may have died in the world.
        self.abandon_world("", ctx);
        self.settle(ctx);
    }

    fn handle(&mut self, message: Message, ctx: &mut Ctx) {
        match message {
            Message::Received(datagram) => self.received(&datagram, ctx),
            Message::KeysChanged { keys, position, on_ground } => {
                self.keys_changed(keys, position, on_ground);
            }
            Message::Moved { position, on_ground } => self.moved(position, on_ground),
            Message::Jumped { power, velocity, position } => self.jumped(power, velocity, position),
            Message::LoginComplete { sequence } => self.login_complete(Counter(sequence), ctx),
            Message::LogOff => self.log_off(ctx),
            Message::Notice(text) => self.chat.add(Channel::System, &text),
            Message::Say(line) => _ = self.say(&line),
            Message::TrySay(line, reply) => reply.send(self.say(&line)),
            Message::Use(target, reply) => self.use_object(target, reply, ctx.now()),
            Message::Die => self.die(),
            Message::CreateCharacter { name } => self.create_character(&name),
            Message::DeleteCharacter(guid) => self.delete_character(guid),
            Message::EnterWorld(guid) => self.enter_world(guid),
            Message::Reconnect => self.reconnect(ctx),
            Message::Gate(action, reply) => self.request_gate(action, reply, ctx.now()),
            Message::Survey(reply) => reply.send(self.survey()),
            Message::Configure(setting) => {
                setting.apply(&mut self.settings);
                self.apply_patience();
            }
            Message::Loaded(data) => {
                self.data = *data;
                self.connect(ctx);
            }
            Message::CaughtUp { jump, location } => self.physics_caught_up(jump, location),
            Message::Sightlines(sightlines) => self.on_sightlines(sightlines),
            Message::NewsHandled(count) => self.on_news_handled(count, ctx),
            Message::Resolved(server) => self.open(server, ctx),
            Message::Tick => {}
        }
        self.settle(ctx);
    }

    fn peer_restarted(&mut self, peer: ActorId, ctx: &mut Ctx) {
        if peer == self.peers.physics.id() {
            self.physics_restarted(ctx);
        }
        if peer == self.peers.teleport.id() {
            self.teleport_restarted(ctx);
        }
        if peer == self.peers.environment.id() {
            self.environment_restarted(ctx);
        }
        if peer == self.peers.renderer.id() {
            self.shown.renderer_restarted();
        }
        self.send_nearby(ctx);
        self.settle(ctx);
    }

    fn stopping(&mut self, ctx: &mut Ctx) {
        if matches!(self.connection, Connection::Open { .. }) {
            self.say_goodbye(ctx);
        }
    }
}

fn read_game_data(assets: &Assets) -> GameData {
    let files = assets.files();
    let total = |file: &dat::DatFile| file.iteration().ok().map(|it| it.total.cast_signed());
    let portal = total(files.portal()).map(DatVersion::portal);
    let cell = total(files.cell()).map(DatVersion::cell);
    GameData {
        versions: portal.into_iter().chain(cell).collect(),
        skills: files.get(dat::Skills::ID).ok(),
        vitals: files.get(dat::Vitals::ID).ok(),
    }
}

#[cfg(test)]
mod tests;
