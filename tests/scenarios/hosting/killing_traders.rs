//! A real host process, killed at random moments while two players buy, drop, split and trade.

use std::{
    net::{SocketAddr, UdpSocket},
    time::{Duration, Instant},
};

use api::Answer;
use state::{Client, Effect, Entry, Memory, Report};
use types::Moment;
use wire::{ClientLink, ClientMessage, LinkEvent, Password};

use crate::harness::{Waygate, market};

const KILLS: usize = 100;
const NAMES: [&str; 2] = ["Ada", "Bram"];
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

/// The client's logic on a socket, with no body.
struct Trader {
    socket: UdpSocket,
    host: SocketAddr,
    link: ClientLink,
    client: Client,
    began: Instant,
    running: usize,
    /// That the host has acknowledged.
    apples_bought: i64,
    trades: u32,
}

impl Trader {
    fn log_in(host: &str, name: &str) -> Self {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_micros(200))).unwrap();
        let mut link =
            ClientLink::new(name.to_lowercase(), Password::new("open sesame"), Moment::START);
        link.set_patience(PATIENCE, PATIENCE);
        let mut client = Client::new(
            name.to_lowercase(),
            Memory { entry: Entry::Named(name.to_owned()), ..Memory::default() },
        );
        client.on_connecting();
        Self {
            socket,
            host: host.parse().unwrap(),
            link,
            client,
            began: Instant::now(),
            running: 0,
            apples_bought: 0,
            trades: 0,
        }
    }

    fn start(&mut self, line: &str) {
        self.running += 1;
        self.client.start(api::table::read(line).unwrap());
    }

    fn poll(&mut self) {
        let (now, mut buffer) = (Moment::START + self.began.elapsed(), [0; 1024]);
        self.client.advance(now);
        while let Ok(length) = self.socket.recv(&mut buffer) {
            for event in self.link.receive(&buffer[..length], now) {
                match event {
                    LinkEvent::Connected => self.client.on_connected(),
                    LinkEvent::Message(message) => self.client.receive(message),
                    _ => {}
                }
            }
        }
        self.client.take_effects().into_iter().for_each(|effect| self.carry_out(effect));
        for datagram in self.link.transmit(now) {
            self.socket
                .send_to(&datagram.bytes, (self.host.ip(), self.host.port() + datagram.port as u16))
                .unwrap();
        }
    }

    fn carry_out(&mut self, effect: Effect) {
        match effect {
            Effect::Send(message) => self.link.send(&message),
            Effect::Act(action) => self.link.send(&ClientMessage::Action { counter: 0, action }),
            Effect::Finished(_, outcome) => {
                self.running -= 1;
                self.apples_bought +=
                    i64::from(matches!(outcome, Ok(Answer::Deal { price: 10, .. })));
                self.trades +=
                    u32::from(matches!(outcome, Ok(Answer::Accepted { complete: true })));
            }
            _ => {}
        }
    }

    fn sees_everyone(&mut self) -> bool {
        let objects = self.client.snapshot().objects;
        NAMES.iter().chain(&["Grocer"]).all(|name| objects.values().any(|it| *it.name == **name))
    }
}

fn poll_until(traders: &mut [Trader; 2], mut is_done: impl FnMut(&mut [Trader; 2]) -> bool) {
    let deadline = Instant::now() + PATIENCE;
    while !is_done(traders) {
        assert!(Instant::now() < deadline, "the host has stopped answering");
        traders.iter_mut().for_each(Trader::poll);
    }
}

fn stacks(waygate: &Waygate) -> Vec<(String, u32)> {
    let db = rusqlite::Connection::open(waygate.data_dir().join("saves/market.sqlite")).unwrap();
    let mut query = db.prepare("SELECT kind, count FROM entities").unwrap();
    query.query_map([], |row| row.try_into()).unwrap().map(Result::unwrap).collect()
}

#[test]
fn over_a_hundred_kills_every_item_and_coin_is_accounted_for() {
    let (waygate, mut rng) = (Waygate::on(&market::world()), fastrand::Rng::with_seed(14));
    let (mut acknowledged, mut trades) = (0, 0);
    for round in 0..=KILLS {
        let (host, address) = waygate.host("");
        let mut traders = NAMES.map(|name| Trader::log_in(&address, name));
        poll_until(&mut traders, |all| all.iter_mut().all(Trader::sees_everyone));
        let bought = market::assert_accounted_for(2, stacks(&waygate));
        assert!(bought >= acknowledged, "round {round} lost a purchase");
        traders.iter_mut().for_each(|it| it.client.report(Report::LoginComplete { sequence: 0 }));

        // The kill comes close to the last step of a trade, a purchase or a drop.
        let (one, other) = (round % 2, 1 - round % 2);
        let barter = format!("barter {}", NAMES[other]);
        let (steps, gesture): (&[(usize, &str)], _) = match round % 10 {
            0 => (&[(one, "drop Apple 1")], 990),
            5 => (&[(one, "get Apple")], 990),
            1 | 2 | 6 | 7 => (
                &[
                    (one, &barter),
                    (one, "offer Apple"),
                    (other, "offer Sack"),
                    (one, "accept"),
                    (other, "accept"),
                ],
                0,
            ),
            _ => (&[(one, "shop"), (one, "buy Apple")], 0),
        };
        for &(who, line) in steps {
            poll_until(&mut traders, |all| all.iter().all(|it| it.running == 0));
            traders.iter_mut().for_each(Trader::poll);
            traders[who].start(line);
        }
        let end = Instant::now()
            + Duration::from_millis(gesture)
            + Duration::from_micros(rng.u64(..70_000));
        poll_until(&mut traders, |all| {
            let is_idle = all.iter().all(|it| it.running == 0);
            for trader in all.iter_mut().filter(|_| is_idle) {
                trader.start(rng.choice(&market::ERRANDS[..9]).unwrap());
            }
            Instant::now() > end
        });
        drop(host);
        acknowledged = bought + traders.iter().map(|it| it.apples_bought).sum::<i64>();
        trades += traders.iter().map(|it| it.trades).sum::<u32>();
    }
    assert!(acknowledged > 0 && trades > 0, "{acknowledged} purchases and {trades} trades");
}
