//! The session alone, with mocks for its peers and a bare link for its server.

mod ace;
mod connecting;
mod naming;
mod playing;
mod typing;
mod using;

use std::{net::SocketAddr, path::Path, sync::Arc, time::Duration};

use api::{ClientState, Phase, chat, lobby};
use client::{Mocks, physics, session::Message, teleport};
use glam::Vec3;
use runtime::TestActor;
use shared::link;
use types::{CellId, Heading, ObjectId, Position};
use wire::*;
use world::Assets;

use crate::{Entry, Login, Session};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures");
const SERVER: &str = "127.0.0.1:9000";
const PLAYER: ObjectId = ObjectId(0x5000_0001);
const STEP: Duration = Duration::from_millis(50);

struct Rig {
    session: TestActor<Session>,
    mocks: Mocks,
    login: Login,
    /// Decodes what the session sends and, if `answering`, keeps up its end of the link.
    server: Option<ServerLink>,
    answering: bool,
    logins: u16,
    sent: Vec<ClientMessage>,
    to_physics: Vec<physics::Message>,
    to_teleport: Vec<teleport::Message>,
    /// Whether physics says at once that it has caught up.
    physics_is_prompt: bool,
}

impl Rig {
    fn new(entry: Entry) -> Self {
        Self::from(Login::new(
            SERVER.into(),
            "fixture".into(),
            Password::new("fixture-pass"),
            entry,
        ))
    }

    fn from(login: Login) -> Self {
        let assets = Arc::new(Assets::open(&Path::new(FIXTURES).join("dat")).unwrap());
        let mocks = Mocks::default();
        let session = Session::new(mocks.peers(), assets, &Default::default(), login.clone());
        let session = TestActor::start(session);
        mocks.teleport.take();
        Self {
            session,
            mocks,
            login,
            server: None,
            answering: true,
            logins: 0,
            sent: Vec::new(),
            to_physics: Vec::new(),
            to_teleport: Vec::new(),
            physics_is_prompt: true,
        }
    }

    /// At the list of characters, or on its way into the world as Ada.
    fn in_lobby(entry: Entry) -> Self {
        let mut rig = Self::new(entry);
        rig.greet();
        rig
    }

    fn greet(&mut self) {
        self.wait(0.2);
        let ada = CharacterSummary { guid: PLAYER, name: "Ada".into(), deleting: 0 };
        self.hear(ServerMessage::DddInterrogation(DddInterrogation::default()));
        self.hear(ServerMessage::CharacterList(CharacterList::new(
            "Fixture".into(),
            vec![ada],
            11,
        )));
        self.hear(ServerMessage::DddEnd);
    }

    /// With nothing recorded yet.
    fn in_world() -> Self {
        let mut rig = Self::in_lobby(Entry::Named("ada".into()));
        rig.hear(ServerMessage::EnterWorldServerReady);
        rig.hear(ServerMessage::PlayerCreate { guid: PLAYER });
        rig.hear(ServerMessage::CreateObject(object(PLAYER, "Ada", place(10.0))));
        rig.send(Message::LoginComplete { sequence: 0 });
        assert_eq!(rig.phase(), Phase::InWorld);
        rig.forget();
        rig
    }

    fn forget(&mut self) {
        self.sent.clear();
        self.to_physics.clear();
        self.to_teleport.clear();
    }

    fn send(&mut self, message: Message) {
        self.session.send(message);
        self.exchange();
    }

    fn hear(&mut self, message: ServerMessage) {
        self.server.as_mut().unwrap().send(&message);
        self.exchange();
    }

    fn hear_event(&mut self, event: Event) {
        self.hear(ServerMessage::Event { player: PLAYER, counter: 0, event });
    }

    fn receive(&mut self, port: u16, bytes: Vec<u8>) {
        let mut peer: SocketAddr = SERVER.parse().unwrap();
        peer.set_port(peer.port() + port);
        self.session.send(Message::Received(link::Datagram { peer, local_port: 0, bytes }));
    }

    fn wait(&mut self, seconds: f64) {
        let end = self.session.now() + Duration::from_secs_f64(seconds.max(0.0));
        while self.session.now() < end {
            self.session.advance(STEP.min(end - self.session.now()));
            self.exchange();
        }
    }

    fn exchange(&mut self) {
        let now = self.session.now();
        let server = self.server.as_mut().filter(|_| self.answering);
        for datagram in server.map(|server| server.transmit(now, 0.0)).unwrap_or_default() {
            self.receive(datagram.port as u16, datagram.bytes);
        }
        for message in self.mocks.physics.take() {
            if let (physics::Message::CatchUp(jump), true) = (&message, self.physics_is_prompt) {
                self.session.send(Message::CaughtUp { jump: *jump, location: None });
            }
            self.to_physics.push(message);
        }
        for message in self.mocks.navigation.take() {
            // The way is open, and so it is left to the server.
            if let client::navigation::Message::Command(_, reply) = message {
                reply.send(Ok(api::Answer::Done));
                self.session.advance(Duration::ZERO);
            }
        }
        self.to_teleport.extend(self.mocks.teleport.take());
        for message in self.mocks.link.take() {
            let link::Message::Send(datagram) = message else { panic!("{message:?}") };
            self.serve(&datagram.bytes);
        }
    }

    fn serve(&mut self, bytes: &[u8]) {
        let now = self.session.now();
        if matches!(classify(bytes), Some(Arrival::Login(_))) {
            self.logins += 1;
            if self.answering {
                let offer =
                    Offer { client_id: self.logins, cookie: 1, server_seed: 2, client_seed: 3 };
                self.server.insert(ServerLink::new(offer, now)).admit();
            }
        } else if let Some(server) = &mut self.server {
            self.sent.extend(server.receive(bytes, now).into_iter().map(Result::unwrap));
        }
    }

    fn restart(&mut self, peers: &[runtime::ActorId]) {
        self.forget();
        peers.iter().for_each(|&peer| self.session.order(runtime::Control::Restarted(peer)));
        self.exchange();
    }

    fn state(&mut self) -> Arc<ClientState> {
        self.session.ask(Message::State)
    }

    fn command(&mut self, command: impl Into<api::Command>) -> runtime::Answer<api::Outcome> {
        let (reply, answer) = runtime::Answer::awaited();
        self.send(Message::Command(command.into(), reply));
        answer
    }

    fn say(&mut self, line: &str) -> runtime::Answer<api::Outcome> {
        self.command(chat::Command::Say(line.into()))
    }

    fn create(&mut self, name: &str) {
        self.command(lobby::Command::Create { name: name.into(), choices: Vec::new() });
    }

    fn phase(&mut self) -> Phase {
        self.state().phase.clone()
    }

    /// Why the link is down, and whether the session will try again.
    #[track_caller]
    fn disconnected(&mut self) -> (String, bool) {
        match self.phase() {
            Phase::Disconnected { reason, retrying } => (reason, retrying),
            phase => panic!("{phase:?}"),
        }
    }

    fn chat(&mut self) -> Vec<String> {
        self.state().chat.since(0).map(|(_, line)| line.text.clone()).collect()
    }

    fn sees(&mut self, name: &str) -> Option<Position> {
        self.state().objects.values().find(|known| &*known.name == name)?.position
    }

    fn sent_names(&self) -> Vec<&'static str> {
        self.sent.iter().map(ClientMessage::name).collect()
    }

    fn actions(&self) -> Vec<Action> {
        actions_in(&self.sent)
    }

    fn news_of(&self, guid: ObjectId) -> Vec<&physics::ObjectNews> {
        let news = self.to_physics.iter().filter_map(|message| match message {
            physics::Message::Object(of, news) if *of == guid => Some(news),
            _ => None,
        });
        news.collect()
    }

    /// What teleport has been told, in a few words each.
    fn journey(&self) -> Vec<String> {
        let words = |message: &teleport::Message| match message {
            teleport::Message::Announced { cause: teleport::Cause::Gate(_), sequence } => {
                format!("Gate {sequence}")
            }
            teleport::Message::Announced { cause, sequence } => format!("{cause:?} {sequence}"),
            teleport::Message::Destination { sequence, position } => {
                format!("{sequence} to {}", position.cell)
            }
            other => format!("{other:?}"),
        };
        self.to_teleport.iter().map(words).collect()
    }
}

fn actions_in(messages: &[ClientMessage]) -> Vec<Action> {
    let actions = messages.iter().filter_map(|message| match message {
        ClientMessage::Action { action, .. } => Some(action.clone()),
        _ => None,
    });
    actions.collect()
}

fn place(x: f32) -> Position {
    Position::new(CellId(0xA9B4_0001), Vec3::new(x, 10.0, 20.0), Heading::NORTH)
}

fn object(guid: ObjectId, name: &str, position: Position) -> Box<ObjectDesc> {
    let mut object = Box::new(ObjectDesc { guid, ..ObjectDesc::default() });
    (object.weenie.name, object.physics.position) = (name.to_owned(), Some(position));
    object
}
