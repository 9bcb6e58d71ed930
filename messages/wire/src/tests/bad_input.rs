//! Seeded damage to real bytes. `WAYGATE_FUZZ_ROUNDS` makes the runs longer.

use fastrand::Rng;
use fixtures::{Conversation, Step};

use super::{
    links::{OFFER, Pair, talk, text},
    *,
};
use crate::{
    packet::{Draft, Fragment, Header, Keystream, Sections},
    *,
};

fn seeds() -> impl Iterator<Item = Rng> {
    let rounds = std::env::var("WAYGATE_FUZZ_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    (0..rounds * 20).map(Rng::with_seed)
}

fn awkward_number(rng: &mut Rng) -> u32 {
    let (small, any) = (rng.u32(..12), rng.u32(..));
    rng.choice([small, small, any, u32::MAX, 0x8000_0000, 0x7FFF_FFFF, f32::NAN.to_bits()]).unwrap()
}

fn damaged(mut bytes: Vec<u8>, rng: &mut Rng) -> Vec<u8> {
    for _ in 0..rng.usize(1..4) {
        let at = rng.usize(..=bytes.len());
        match rng.u8(..4) {
            0 => bytes.truncate(at),
            1 => bytes.insert(at, rng.u8(..)),
            _ => {
                let word = awkward_number(rng).to_le_bytes();
                bytes.iter_mut().skip(at & !1).zip(word).for_each(|(old, new)| *old = new);
            }
        }
    }
    bytes
}

#[test]
fn a_damaged_message_is_refused_or_read_as_something_that_can_be_written() {
    let mut server: Vec<_> = server_messages().iter().map(bytes).collect();
    let mut client: Vec<_> = conversation_messages("c2s").iter().map(bytes).collect();
    for step in Conversation::all().into_iter().flat_map(|it| it.steps) {
        match step {
            Step::Server(message) => server.push(message.bytes),
            Step::Client(message) => client.push(message.bytes),
            Step::Expect(_) => {}
        }
    }
    for mut rng in seeds() {
        for bytes in &server {
            if let Ok(message) = ServerMessage::decode(&damaged(bytes.clone(), &mut rng)) {
                assert_eq!(
                    ServerMessage::decode(&message.encode()).unwrap().name(),
                    message.name()
                );
            }
        }
        for bytes in &client {
            if let Ok(message) = ClientMessage::decode(&damaged(bytes.clone(), &mut rng)) {
                assert_eq!(
                    ClientMessage::decode(&message.encode()).unwrap().name(),
                    message.name()
                );
            }
        }
    }
}

#[test]
fn a_huge_count_or_a_nan_is_refused_at_once() {
    let list = [0xF658, 0, u32::MAX].map(u32::to_le_bytes).concat();
    let short = DecodeError::Short { at: 12, wanted: 4, left: 0 };
    assert_eq!(ServerMessage::decode(&list), Err(short));
    let sound = [0xF750, 1, 1, f32::NAN.to_bits()].map(u32::to_le_bytes).concat();
    assert_eq!(ServerMessage::decode(&sound), Err(DecodeError::Invalid { at: 16, what: "number" }));
}

#[test]
fn damaged_datagrams_from_another_conversation_do_not_disturb_a_link() {
    let recorded: Vec<_> =
        items(&fixture("net/session.json")["datagrams"]).iter().map(bytes).collect();
    for mut rng in seeds() {
        let mut pair = Pair::connected(0);
        for original in &recorded {
            let bytes = damaged(original.clone(), &mut rng);
            if !bytes.starts_with(original) {
                classify(&bytes);
                assert_eq!(pair.client.receive(&bytes, pair.now), []);
                assert_eq!(pair.server.receive(&bytes, pair.now), []);
            }
        }
        pair.server.send(&text(5));
        pair.client.send(&talk(5));
        pair.run(1.0);
        assert_eq!((pair.client_heard, pair.server_heard), (vec![text(5)], vec![talk(5)]));
    }
}

fn nonsense_under_a_good_checksum(rng: &mut Rng, keys: &mut Keystream) -> Vec<u8> {
    let mut list =
        || (rng.u8(..8) == 0).then(|| (0..rng.u8(..40)).map(|_| awkward_number(rng)).collect());
    let (request_resend, refuse_resend) = (list(), list());
    let ack = rng.bool().then(|| awkward_number(rng));
    let mut draft =
        Draft::new(&Sections { request_resend, refuse_resend, ack, ..Sections::default() });
    let data: Vec<u8> = (0..rng.u8(..40)).map(|_| rng.u8(..)).collect();
    for _ in 0..rng.u8(..3) {
        let (message, count, index) = (awkward_number(rng), rng.u16(..4), rng.u16(..4));
        draft.push(Fragment { message, count, index, queue: 9, data: &data });
    }
    draft.seal(
        Header::new(awkward_number(rng), OFFER.client_id, 0),
        rng.bool().then(|| keys.next_key()),
    )
}

#[test]
fn a_peer_that_talks_nonsense_cannot_make_a_link_panic_spin_or_shout() {
    for mut rng in seeds() {
        let mut pair = Pair::connected(0);
        let mut keys = [OFFER.server_seed, OFFER.client_seed].map(Keystream::new);
        for _ in 0..300 {
            pair.now += std::time::Duration::from_millis(50);
            let now = pair.now;
            pair.client.receive(&nonsense_under_a_good_checksum(&mut rng, &mut keys[0]), now);
            pair.server.receive(&nonsense_under_a_good_checksum(&mut rng, &mut keys[1]), now);
            assert!(pair.client.transmit(now).len() + pair.server.transmit(now, 0.0).len() < 60);
            let deadlines = [pair.client.deadline(), pair.server.deadline()];
            assert!(deadlines.into_iter().flatten().all(|deadline| deadline > now));
        }
    }
}

#[test]
fn messages_that_are_never_finished_end_the_link() {
    let mut pair = Pair::connected(0);
    let mut keys = Keystream::new(OFFER.client_seed);
    for message in 1..1100 {
        let mut draft = Draft::new(&Sections::default());
        draft.push(Fragment { message, count: 2, index: 0, queue: 3, data: &[0; 448] });
        let bytes = draft.seal(Header::new(message + 1, 0, 0), Some(keys.next_key()));
        pair.server.receive(&bytes, pair.now);
    }
    let end = LinkEnd::TooMuchUnfinished { limit: 458_752 };
    assert_eq!(pair.server.state(), LinkState::Ended(end));
}
