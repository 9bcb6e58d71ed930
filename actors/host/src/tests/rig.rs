use std::{
    collections::{BTreeMap, VecDeque},
    net::SocketAddr,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use content::{Content, Look, Object, Role};
use glam::Vec3;
use runtime::{Actor, ActorId, Context, Reply, TestActor};
use server::{
    HostMocks,
    host::Message,
    store::{self, Change, Saved},
};
use shared::link;
use types::{Heading, LandblockId, ObjectId, Position, creation::Design};
use wire::{
    Action, CharacterCreate, ClientLink, ClientMessage, CreateResponse, Event, LinkEvent, Offer,
    Password, PositionReport, ServerMessage, Stamps,
};
use world::Assets;

use crate::{Host, OneTimePasswords, Setup};
use game::Game;

pub(super) const PASSWORD: &str = "open sesame";
pub(super) const OWNERS_SECRET: &str = "for this run only";
const TICK: Duration = Duration::from_millis(50);

pub(super) fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures")
}

/// On the level ground south of the fixture world's house.
pub(super) fn at(x: f32, y: f32) -> Position {
    Position::outdoors(LandblockId::new(0xA9, 0xB4), Vec3::new(x, y, 50.05), Heading::NORTH)
        .unwrap()
}

pub(super) fn far_away() -> Position {
    Position::outdoors(LandblockId::new(0x7D, 0x64), Vec3::new(31.9, 104.6, 20.0), Heading::NORTH)
        .unwrap()
}

pub(super) fn object(name: &str, position: Position, role: Role) -> Object {
    Object {
        id: None,
        name: name.to_owned(),
        position,
        look: Look::of(Content::PLAYER_SETUP),
        role,
    }
}

pub(super) fn content(objects: impl Into<Vec<Object>>) -> Content {
    Content { start: Some(at(85.0, 98.0)), objects: objects.into(), ..Content::default() }
}

/// Everyone starts with a kit, within reach of a grocer, a beggar and a locked chest.
pub(super) fn market() -> Content {
    Content::load(&fixtures().join("market")).unwrap()
}

/// A host that can be made to offer recorded keys.
pub(super) struct Rigged(Host, Option<Offer>);

impl Actor for Rigged {
    type Message = Message;

    fn started(&mut self, ctx: &mut Context<Message>) {
        self.0.started(ctx);
    }

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        self.0.handle(message, ctx);
        if let (Some(server), Some(offer)) = (&mut self.0.server, self.1) {
            server.connections.offers = Box::new(move |_| offer);
        }
    }

    fn peer_restarted(&mut self, peer: ActorId, ctx: &mut Context<Message>) {
        self.0.peer_restarted(peer, ctx);
    }

    fn stopping(&mut self, ctx: &mut Context<Message>) {
        self.0.stopping(ctx);
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Disk {
    Working,
    Stalled,
    Failing,
}

pub(super) struct Bot {
    pub(super) address: SocketAddr,
    pub(super) link: ClientLink,
    pub(super) id: ObjectId,
    pub(super) stamps: Stamps,
    pub(super) heard: Vec<ServerMessage>,
    /// The latest object of each name that it has been told of.
    pub(super) named: BTreeMap<String, ObjectId>,
    /// It listens, but sends nothing.
    pub(super) is_mute: bool,
}

type Commit = Reply<Result<(), String>>;

pub(super) struct Rig {
    pub(super) host: TestActor<Rigged>,
    pub(super) mocks: HostMocks,
    pub(super) bots: Vec<Bot>,
    pub(super) disk: Disk,
    pub(super) committed: Vec<Change>,
    pub(super) unanswered: VecDeque<(Vec<Change>, Commit)>,
    saved: Saved,
}

impl Rig {
    pub(super) fn new(content: Content) -> Self {
        Self::restored(content, Saved::default(), None)
    }

    /// Ada owns it, and is its one admin.
    pub(super) fn restored(content: Content, saved: Saved, offer: Option<Offer>) -> Self {
        Self::start(content, saved, offer, OneTimePasswords::default())
    }

    pub(super) fn with_one_time_passwords(passwords: OneTimePasswords) -> Self {
        Self::start(content([]), Saved::default(), None, passwords)
    }

    fn start(
        content: Content,
        saved: Saved,
        offer: Option<Offer>,
        one_time_passwords: OneTimePasswords,
    ) -> Self {
        let setup = Setup {
            assets: shared::Latest::new(Arc::new(Assets::open(&fixtures().join("dat")).unwrap())),
            content: shared::Latest::new(Arc::new(content)),
            owner: Some(("Ada".to_owned(), Password::new(OWNERS_SECRET))),
            admins: Vec::new(),
            one_time_passwords,
            settings: config::Host::default(),
        };
        let mocks = HostMocks::default();
        let host = TestActor::start(Rigged(Host::new(setup, mocks.peers()), offer));
        let (bots, committed, unanswered) = Default::default();
        let mut rig = Self { host, mocks, bots, disk: Disk::Working, committed, unanswered, saved };
        rig.exchange();
        rig
    }

    pub(super) fn game(&self) -> &Game {
        &self.host.actor().0.server.as_ref().unwrap().game
    }

    pub(super) fn configure(&mut self, settings: config::Host) {
        self.host.send(Message::Configure(shared::Setting::Change(settings)));
    }

    pub(super) fn operate(&mut self, line: &str) -> String {
        self.host.ask(|reply| Message::Operate { line: line.to_owned(), reply }).unwrap()
    }

    /// Adds a bot that has not sent anything yet.
    pub(super) fn add_bot(&mut self, account: &str, password: &str) -> usize {
        self.bots.push(Bot {
            address: SocketAddr::from(([127, 0, 0, 1], 40_000 + self.bots.len() as u16)),
            link: ClientLink::new(account.to_owned(), Password::new(password), self.host.now()),
            id: ObjectId::default(),
            stamps: Stamps::default(),
            heard: Vec::new(),
            named: BTreeMap::new(),
            is_mute: false,
        });
        self.bots.len() - 1
    }

    pub(super) fn log_in(&mut self, account: &str, password: &str) -> usize {
        let bot = self.add_bot(account, password);
        self.wait(0.3);
        bot
    }

    /// A bot with a new character, in the world, that has heard nothing since it got there.
    pub(super) fn join(&mut self, name: &str) -> usize {
        let bot = self.log_in(name, if name == "Ada" { OWNERS_SECRET } else { PASSWORD });
        self.create(bot, name);
        self.send(
            bot,
            ClientMessage::EnterWorld { guid: self.bots[bot].id, account: name.to_owned() },
        );
        self.act(bot, Action::LoginComplete);
        self.heard(bot);
        bot
    }

    pub(super) fn create(&mut self, bot: usize, name: &str) {
        self.send(
            bot,
            ClientMessage::CharacterCreate(
                CharacterCreate::new(String::new(), &Design::plain(name)).into(),
            ),
        );
    }

    pub(super) fn send(&mut self, bot: usize, message: ClientMessage) {
        self.bots[bot].link.send(&message);
        self.wait(0.1);
    }

    pub(super) fn act(&mut self, bot: usize, action: Action) {
        self.send(bot, ClientMessage::Action { counter: 0, action });
    }

    /// Acts, and waits for any gesture to end.
    pub(super) fn perform(&mut self, bot: usize, action: Action) {
        self.act(bot, action);
        self.wait(3.0);
    }

    pub(super) fn named(&self, bot: usize, name: &str) -> ObjectId {
        self.bots[bot].named[name]
    }

    /// What the store holds, as it would be read after a crash.
    pub(super) fn stored(&self) -> BTreeMap<ObjectId, records::Entity> {
        let mut entities = BTreeMap::new();
        for change in &self.committed {
            if let Change::Game(writes) = change {
                entities.extend(writes.entities.clone());
            }
        }
        entities
            .into_iter()
            .filter_map(|(id, entity)| Some((id, records::Entity::clone(&*entity?))))
            .collect()
    }

    /// The last character that was saved.
    pub(super) fn saved_character(&self) -> &records::Character {
        let saved = self.committed.iter().rev().find_map(|change| match change {
            Change::Character(character) => Some(&**character),
            _ => None,
        });
        saved.unwrap()
    }

    pub(super) fn say(&mut self, bot: usize, text: &str) {
        self.act(bot, Action::Talk(text.to_owned()));
    }

    pub(super) fn report(&mut self, bot: usize, position: Position, on_ground: bool) {
        let stamps = self.bots[bot].stamps;
        self.act(bot, Action::AutonomousPosition(PositionReport { position, stamps, on_ground }));
    }

    /// Takes what a bot has heard, less the age that comes every few seconds.
    pub(super) fn heard(&mut self, bot: usize) -> Vec<ServerMessage> {
        let mut heard = std::mem::take(&mut self.bots[bot].heard);
        heard.retain(|message| {
            !matches!(message, ServerMessage::PrivateInt { key: wire::IntKey::AGE, .. })
        });
        heard
    }

    pub(super) fn kinds(&mut self, bot: usize) -> Vec<&'static str> {
        self.heard(bot).iter().map(ServerMessage::name).collect()
    }

    pub(super) fn lines(&mut self, bot: usize) -> Vec<String> {
        let line = |message| match message {
            ServerMessage::Text { text, .. }
            | ServerMessage::AccountBoot { reason: Some(text) } => Some(text),
            ServerMessage::HearSpeech { text, sender, .. }
            | ServerMessage::Event { event: Event::Tell { text, sender, .. }, .. } => {
                Some(format!("{sender}: {text}"))
            }
            _ => None,
        };
        self.heard(bot).into_iter().filter_map(line).collect()
    }

    /// The places that a bot has been told an object is at, in order.
    pub(super) fn places_of(&mut self, bot: usize, object: ObjectId) -> Vec<Position> {
        let place = |message| match message {
            ServerMessage::UpdatePosition(update) if update.guid == object => Some(update.position),
            ServerMessage::CreateObject(created) if created.guid == object => {
                created.physics.position
            }
            _ => None,
        };
        self.heard(bot).into_iter().filter_map(place).collect()
    }

    pub(super) fn wait(&mut self, seconds: f64) {
        let end = self.host.now() + Duration::from_secs_f64(seconds);
        self.exchange();
        while self.host.now() < end {
            self.host.advance(TICK.min(end - self.host.now()));
            self.exchange();
        }
    }

    fn exchange(&mut self) {
        let now = self.host.now();
        for bot in self.bots.iter_mut().filter(|bot| !bot.is_mute) {
            for wire::Datagram { port, bytes } in bot.link.transmit(now) {
                self.host.send(Message::Received(link::Datagram {
                    peer: bot.address,
                    local_port: port as u8,
                    bytes,
                }));
            }
        }
        while self.serve_store() {
            self.host.advance(Duration::ZERO);
        }
        for datagram in self.mocks.link.take().into_iter().flat_map(link::Message::into_datagrams) {
            if let Some(bot) = self.bots.iter_mut().rfind(|bot| bot.address == datagram.peer) {
                bot.link
                    .receive(&datagram.bytes, now)
                    .into_iter()
                    .for_each(|event| bot.note(event));
            }
        }
    }

    /// Returns whether it answered anything.
    fn serve_store(&mut self) -> bool {
        let mut has_answered = false;
        for message in self.mocks.store.take() {
            match message {
                store::Message::LoadPlayers(reply) => {
                    reply.send(Ok(self.saved.clone()));
                    has_answered = true;
                }
                store::Message::ChangePlayers { changes, reply } => {
                    self.unanswered.push_back((changes, reply))
                }
                _ => {}
            }
        }
        while let Some((changes, reply)) =
            self.unanswered.pop_front_if(|_| self.disk != Disk::Stalled)
        {
            self.committed.extend(changes.into_iter().filter(|_| self.disk == Disk::Working));
            reply.send(if self.disk == Disk::Working {
                Ok(())
            } else {
                Err("the disk is full".to_owned())
            });
            has_answered = true;
        }
        has_answered
    }
}

impl Bot {
    fn note(&mut self, event: LinkEvent) {
        let message = match event {
            LinkEvent::Message(message) => message,
            LinkEvent::Malformed(error) => panic!("the host sent a malformed message: {error}"),
            _ => return,
        };
        match &message {
            ServerMessage::CharacterCreateResponse(CreateResponse::Created(character)) => {
                self.id = character.guid
            }
            ServerMessage::CreateObject(object) => {
                _ = self.named.insert(object.weenie.name.clone(), object.guid)
            }
            ServerMessage::UpdatePosition(update) if update.guid == self.id => {
                (self.stamps.teleport, self.stamps.force_position) =
                    (update.teleport, update.force_position);
            }
            _ => {}
        }
        self.heard.push(message);
    }
}
