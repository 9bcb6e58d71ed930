//! A real host process, killed at random moments while a client keeps it writing.

use std::{
    collections::BTreeSet,
    net::{SocketAddr, UdpSocket},
    thread,
    time::{Duration, Instant},
};

use glam::Vec3;
use types::{
    Moment, ObjectId, Position,
    creation::Design,
    gate::{Address, Facing, GateAction, GateNews, GateOutcome, GateRequest},
};
use wire::{
    CharacterCreate, ClientLink, ClientMessage, CreateResponse, LinkEvent, LinkState, Password,
    ServerMessage,
};

use crate::harness::{Waygate, fixture_world};

const KILLS: usize = 100;
const MAX_LIFE_MICROSECONDS: u64 = 40_000;

/// All that the host has ever acknowledged.
#[derive(Default)]
struct Told {
    characters: BTreeSet<ObjectId>,
    deleted: BTreeSet<ObjectId>,
    gates: BTreeSet<Address>,
    clock: f64,
    attempts: u16,
}

struct Client {
    socket: UdpSocket,
    host: SocketAddr,
    link: ClientLink,
    began: Instant,
    clock: f64,
}

impl Client {
    fn log_in(host: &str) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(2))).unwrap();
        let mut link =
            ClientLink::new("ada".to_owned(), Password::new("open sesame"), Moment::START);
        link.set_patience(Duration::from_secs(60), Duration::from_secs(60));
        Self { socket, host: host.parse().unwrap(), link, began: Instant::now(), clock: 0.0 }
    }

    /// Waits for the message that `pick` wants. `None` once the host is dead and has no more.
    fn hear<T>(
        &mut self,
        is_dead: &dyn Fn() -> bool,
        pick: impl Fn(ServerMessage) -> Option<T>,
    ) -> Option<T> {
        let mut buffer = [0; 1024];
        loop {
            let (now, was_dead) = (Moment::START + self.began.elapsed(), is_dead());
            for datagram in self.link.transmit(now).into_iter().filter(|_| !was_dead) {
                self.socket
                    .send_to(
                        &datagram.bytes,
                        (self.host.ip(), self.host.port() + datagram.port as u16),
                    )
                    .unwrap();
            }
            assert!(!matches!(self.link.state(), LinkState::Ended(_)), "{:?}", self.link.state());
            let length = match self.socket.recv(&mut buffer) {
                Err(_) if was_dead => return None,
                received => received.unwrap_or(0),
            };
            let mut picked = None;
            for event in self.link.receive(&buffer[..length], now) {
                match event {
                    LinkEvent::TimeSync(clock) => self.clock = clock,
                    LinkEvent::Message(message) => picked = picked.or(pick(message)),
                    _ => {}
                }
            }
            if picked.is_some() {
                return picked;
            }
        }
    }

    fn characters(&mut self, is_dead: &dyn Fn() -> bool) -> Option<Vec<ObjectId>> {
        self.hear(is_dead, |message| match message {
            ServerMessage::CharacterList(list) => {
                Some(list.characters.iter().map(|it| it.guid).collect())
            }
            _ => None,
        })
    }

    fn enter(&mut self, guid: ObjectId) -> Position {
        self.link.send(&ClientMessage::EnterWorld { guid, account: "ada".to_owned() });
        let own_place = |message| match message {
            ServerMessage::CreateObject(object) if object.guid == guid => object.physics.position,
            _ => None,
        };
        self.hear(&|| false, own_place).unwrap()
    }

    fn ask_gates(&mut self, is_dead: &dyn Fn() -> bool, action: GateAction) -> Option<GateOutcome> {
        self.link.send(&ClientMessage::Gate(GateRequest { id: 1, action }));
        self.hear(is_dead, |message| match message {
            ServerMessage::Gate(GateNews::Answer { outcome, .. }) => Some(outcome.unwrap()),
            _ => None,
        })
    }

    /// Creates a character, or with enough of them deletes one.
    fn change_characters(
        &mut self,
        is_dead: &dyn Fn() -> bool,
        listed: &mut Vec<ObjectId>,
        told: &mut Told,
    ) -> Option<()> {
        if listed.len() > 5 {
            // Until the answer comes, it may or may not have been deleted.
            let doomed = listed[0];
            told.characters.remove(&doomed);
            self.link.send(&ClientMessage::CharacterDelete { account: "ada".to_owned(), slot: 0 });
            *listed = self.characters(is_dead)?;
            told.deleted.insert(doomed);
            return Some(());
        }
        told.attempts += 1;
        let wish =
            CharacterCreate::new("ada".to_owned(), &Design::plain(&name_numbered(told.attempts)));
        self.link.send(&ClientMessage::CharacterCreate(wish.into()));
        let created = self.hear(is_dead, |message| match message {
            ServerMessage::CharacterCreateResponse(CreateResponse::Created(character)) => {
                Some(character.guid)
            }
            _ => None,
        })?;
        told.characters.insert(created);
        listed.push(created);
        Some(())
    }

    fn build_gate(
        &mut self,
        is_dead: &dyn Fn() -> bool,
        near: Position,
        told: &mut Told,
    ) -> Option<()> {
        told.attempts += 1;
        let origin = near.moved_by(
            Vec3::new(2000.0, 0.0, 0.0)
                + Vec3::new((told.attempts % 50).into(), (told.attempts / 50).into(), 0.0) * 20.0,
        );
        match self.ask_gates(is_dead, GateAction::Build { origin, facing: Facing::North })? {
            GateOutcome::Gate(address) => told.gates.insert(address).then_some(()),
            other => panic!("{other:?}"),
        }
    }
}

#[test]
fn a_hundred_kills_lose_nothing_that_was_acknowledged() {
    let waygate = Waygate::on(&fixture_world());
    std::fs::write(waygate.data_dir().join("config.toml"), "gates.max_blocks_per_account = 100000")
        .unwrap();
    let (mut told, mut rng) = (Told::default(), fastrand::Rng::with_seed(8));
    for round in 0..=KILLS {
        let (host, address) = waygate.host("--admin ada");
        let mut client = Client::log_in(&address);
        let mut listed = client.characters(&|| false).unwrap();
        assert!(
            told.characters.iter().all(|id| listed.contains(id)),
            "round {round} lost a character"
        );
        assert!(
            !told.deleted.iter().any(|id| listed.contains(id)),
            "round {round} brought one back"
        );
        assert!(client.clock > told.clock, "round {round} turned the clock back");
        told.clock = client.clock;

        if listed.is_empty() {
            client.change_characters(&|| false, &mut listed, &mut told);
        }
        let place = (round % 2 == 0).then(|| client.enter(listed[0]));
        if place.is_some() {
            let Some(GateOutcome::Listing(listing)) = client.ask_gates(&|| false, GateAction::List)
            else {
                panic!("no listing")
            };
            let standing: BTreeSet<_> = listing.gates.iter().map(|gate| gate.address).collect();
            assert!(standing.is_superset(&told.gates), "round {round} lost a gate");
        }

        let life = Duration::from_micros(rng.u64(..MAX_LIFE_MICROSECONDS));
        let killer = thread::spawn(move || {
            thread::sleep(life);
            drop(host);
        });
        let is_dead = || killer.is_finished();
        let mut write = || match place {
            Some(place) => client.build_gate(&is_dead, place, &mut told),
            None => client.change_characters(&is_dead, &mut listed, &mut told),
        };
        while write().is_some() {}
    }
    assert!(!told.characters.is_empty() || !told.deleted.is_empty());
}

/// A name has no digits.
fn name_numbered(number: u16) -> String {
    let letters =
        number.to_string().into_bytes().into_iter().map(|digit| char::from(digit - b'0' + b'a'));
    "Ada".chars().chain(letters).collect()
}
