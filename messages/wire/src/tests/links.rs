//! Both ends joined in memory, over a network that can be made as bad as we like.

use std::{collections::BTreeMap, time::Duration};

use types::Moment;

use crate::{packet::Packet, *};

pub(super) const OFFER: Offer = Offer { client_id: 4, cookie: 99, server_seed: 1, client_seed: 2 };

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum To {
    Client,
    Server,
}

pub(super) struct Pair {
    pub(super) client: ClientLink,
    pub(super) server: ServerLink,
    pub(super) now: Moment,
    pub(super) client_heard: Vec<ServerMessage>,
    pub(super) server_heard: Vec<ClientMessage>,
    in_flight: BTreeMap<(Moment, u64), (To, Vec<u8>)>,
    rng: fastrand::Rng,
    pub(super) loss: f32,
    jitter: Duration,
    lose_next: Option<To>,
    sent: Vec<(To, Datagram)>,
}

impl Pair {
    pub(super) fn connected(seed: u64) -> Self {
        let now = Moment::START;
        let mut pair = Self {
            client: ClientLink::new("ada".into(), Password::new("secret"), now),
            server: ServerLink::new(OFFER, now),
            now,
            client_heard: Vec::new(),
            server_heard: Vec::new(),
            in_flight: BTreeMap::new(),
            rng: fastrand::Rng::with_seed(seed),
            loss: 0.0,
            jitter: Duration::ZERO,
            lose_next: None,
            sent: Vec::new(),
        };
        pair.server.admit();
        pair.run(0.1);
        assert_eq!([pair.client.state(), pair.server.state()], [LinkState::Connected; 2]);
        pair
    }

    fn post(&mut self, to: To, datagrams: Vec<Datagram>) {
        for datagram in datagrams {
            assert!(datagram.bytes.len() <= 484);
            let lost =
                self.lose_next.take_if(|it| *it == to).is_some() || self.rng.f32() < self.loss;
            let copies = if lost { 0 } else { 1 + usize::from(self.rng.f32() < self.loss) };
            for _ in 0..copies {
                let due = self.now + Duration::from_millis(5) + self.jitter.mul_f32(self.rng.f32());
                self.in_flight.insert((due, self.rng.u64(..)), (to, datagram.bytes.clone()));
            }
            self.sent.push((to, datagram));
        }
    }

    /// Each end is woken only by a datagram or by its own deadline.
    pub(super) fn run(&mut self, seconds: f64) {
        let end = self.now + Duration::from_secs_f64(seconds);
        loop {
            let arrival = self.in_flight.first_key_value().map(|(key, _)| key.0);
            let [client, server] = [self.client.deadline(), self.server.deadline()];
            let next = [arrival, client, server].into_iter().flatten().min().unwrap_or(end);
            self.now = next.clamp(self.now, end);
            if self.now == end {
                return;
            }
            if arrival == Some(next) {
                self.deliver();
            } else if client == Some(next) {
                let datagrams = self.client.transmit(self.now);
                self.post(To::Server, datagrams);
            } else {
                let datagrams = self.server.transmit(self.now, self.now.seconds());
                self.post(To::Client, datagrams);
            }
        }
    }

    fn deliver(&mut self) {
        match self.in_flight.pop_first().unwrap().1 {
            (To::Server, bytes) => {
                let heard = self.server.receive(&bytes, self.now);
                self.server_heard.extend(heard.into_iter().map(Result::unwrap));
            }
            (To::Client, bytes) => {
                for event in self.client.receive(&bytes, self.now) {
                    if let LinkEvent::Message(message) = event {
                        self.client_heard.push(message);
                    }
                }
            }
        }
    }
}

pub(super) fn text(length: usize) -> ServerMessage {
    ServerMessage::Text { text: "x".repeat(length), chat_type: ChatType::SYSTEM }
}

pub(super) fn talk(length: usize) -> ClientMessage {
    ClientMessage::Action { counter: 0, action: Action::Talk("x".repeat(length)) }
}

#[test]
fn a_bad_network_delays_messages_but_never_loses_repeats_or_reorders_them() {
    for seed in 0..20 {
        let mut pair = Pair::connected(seed);
        (pair.loss, pair.jitter) = (0.2, Duration::from_millis(600));
        let (mut texts, mut talks) = (Vec::new(), Vec::new());
        for _ in 0..100 {
            // 884 and 882 make messages that fill their last fragment exactly.
            let length = pair.rng.choice([0, 30, 30, 882, 884, 2000]).unwrap();
            pair.server.send(texts.push_mut(text(length)));
            pair.client.send(talks.push_mut(talk(length)));
            pair.run(0.05);
        }
        pair.run(15.0);
        assert!(pair.client_heard == texts && pair.server_heard == talks, "seed {seed}");
    }
}

#[test]
fn a_lost_last_packet_is_recovered_while_both_are_idle() {
    let mut pair = Pair::connected(0);
    pair.lose_next = Some(To::Client);
    pair.server.send(&text(5));
    pair.run(0.1);
    assert_eq!(pair.client_heard, []);
    pair.run(0.2);
    assert_eq!(pair.client_heard, [text(5)]);

    pair.run(1.0);
    pair.lose_next = Some(To::Server);
    pair.client.send(&talk(5));
    pair.run(0.3);
    assert_eq!(pair.server_heard, [talk(5)]);
}

#[test]
fn two_numbered_packets_follow_the_clients_last_because_ace_needs_two() {
    let mut pair = Pair::connected(0);
    pair.run(0.5);
    pair.sent.clear();
    pair.client.send(&talk(5));
    pair.client.transmit(pair.now);
    pair.loss = 1.0;
    pair.run(0.5);
    let sent = pair.sent.iter().filter(|(to, _)| *to == To::Server);
    assert_eq!(sent.filter(|(_, it)| Packet::read(&it.bytes).unwrap().takes_a_number()).count(), 2);
}

#[test]
fn a_flood_gets_through_even_if_its_whole_first_window_is_lost() {
    let mut pair = Pair::connected(0);
    (0..1000).for_each(|_| pair.server.send(&text(400)));
    pair.loss = 1.0;
    pair.run(3.0);
    pair.loss = 0.0;
    pair.run(5.0);
    assert_eq!(pair.client_heard.len(), 1000);
}

#[test]
fn an_idle_link_lasts_and_keeps_the_way_from_the_second_port_open() {
    let mut pair = Pair::connected(0);
    pair.sent.clear();
    pair.run(300.0);
    assert_eq!([pair.client.state(), pair.server.state()], [LinkState::Connected; 2]);
    let to_second =
        pair.sent.iter().filter(|it| it.0 == To::Server && it.1.port == ServerPort::Second);
    assert_eq!(to_second.map(|(_, it)| classify(&it.bytes)).collect::<Vec<_>>(), [None, None]);
    assert!(pair.sent.len() < 700, "{} datagrams in five idle minutes", pair.sent.len());
}

#[test]
fn silence_ends_each_end_in_its_own_time() {
    let mut pair = Pair::connected(0);
    pair.run(2.5);
    pair.loss = 1.0;
    pair.run(16.0);
    assert_eq!(pair.client.state(), LinkState::Ended(LinkEnd::Silence));
    assert_eq!(pair.server.state(), LinkState::Connected);
    pair.run(45.0);
    assert_eq!(pair.server.state(), LinkState::Ended(LinkEnd::Silence));
}

#[test]
fn a_client_that_takes_nothing_costs_a_bounded_backlog() {
    let mut pair = Pair::connected(0);
    let message = text(30_000).encode();
    (0..110).for_each(|_| pair.server.send_encoded(Queue::Interface, message[..].into()));
    assert_eq!(pair.server.state(), LinkState::Ended(LinkEnd::Backlog { limit: 3 << 20 }));
}

#[test]
fn a_message_past_the_limit_ends_the_link_at_its_first_fragment() {
    let mut pair = Pair::connected(0);
    pair.client.send(&talk(30_000));
    for datagram in &pair.client.transmit(pair.now)[..2] {
        pair.server.receive(&datagram.bytes, pair.now);
    }
    assert_eq!(pair.server.state(), LinkState::Ended(LinkEnd::MessageTooLong { limit: 28_672 }));
}

#[test]
fn a_closing_server_still_resends_its_last_words() {
    let mut pair = Pair::connected(0);
    let boot = ServerMessage::AccountBoot { reason: None };
    pair.lose_next = Some(To::Client);
    pair.server.send(&boot);
    pair.server.close(pair.now);
    pair.client.send(&talk(5));
    pair.run(3.0);
    assert_eq!((pair.client_heard, pair.server_heard), (vec![boot], vec![]));
    assert_eq!(pair.server.state(), LinkState::Ended(LinkEnd::Closed));
}

#[test]
fn nothing_is_heard_from_a_client_whose_password_is_unchecked() {
    let mut pair = Pair::connected(0);
    pair.client = ClientLink::new("ada".into(), Password::new("guess"), pair.now);
    pair.server = ServerLink::new(OFFER, pair.now);
    pair.run(0.5);
    pair.client.send(&talk(5));
    pair.run(1.0);
    assert_eq!((pair.server.state(), pair.server_heard), (LinkState::Handshaking, vec![]));
}

#[test]
fn a_disconnect_for_another_connection_is_ignored() {
    let mut pair = Pair::connected(0);
    pair.client.receive(&disconnect_datagram(OFFER.client_id + 1), pair.now);
    assert_eq!(pair.client.state(), LinkState::Connected);
    pair.client.receive(&disconnect_datagram(OFFER.client_id), pair.now);
    assert_eq!(pair.client.state(), LinkState::Ended(LinkEnd::PeerLeft));
}
