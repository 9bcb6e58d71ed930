use std::time::Duration;

use types::Moment;

use super::*;
use crate::{
    packet::{self, Packet},
    *,
};

fn offer_in(conversation: &Value) -> Offer {
    let offers = items(&conversation["datagrams"]).iter().map(bytes);
    offers.filter_map(|bytes| Packet::read(&bytes).unwrap().sections.offer).next().unwrap().1
}

fn at(datagram: &Value) -> Moment {
    Moment::START + Duration::from_secs_f64(datagram["t"].as_f64().unwrap())
}

fn going<'a>(conversation: &'a Value, direction: &'a str) -> impl Iterator<Item = &'a Value> {
    items(&conversation["datagrams"]).iter().filter(move |it| it["dir"] == direction)
}

/// The messages that went one way, in the order in which they must be delivered.
fn in_order(conversation: &Value, direction: &str) -> Vec<Vec<u8>> {
    let mut messages: Vec<_> =
        going(conversation, direction).flat_map(|it| items(&it["messages"])).collect();
    messages.sort_by_key(|message| number(&message["fragment_sequence"]));
    messages.into_iter().map(bytes).collect()
}

fn assert_each_datagram_gives_its_key(conversation: &Value) {
    for vector in items(&conversation["datagrams"]) {
        let (bytes, theirs) = (bytes(vector), &vector["packet"]);
        let packet = Packet::read(&bytes).unwrap_or_else(|error| panic!("{error}: {vector}"));
        assert_eq!(packet.key, theirs["key"], "{vector}");
        assert_eq!(packet.fragments.len(), items(&theirs["fragments"]).len());
        assert_eq!(packet.sections.ack.map_or(Value::Null, Value::from), theirs["ack"]);
    }
}

#[test]
fn every_recorded_datagram_gives_its_key() {
    conversations().iter().for_each(|(_, it)| assert_each_datagram_gives_its_key(it));
}

#[test]
#[ignore = "needs other people's traffic: name its file in WAYGATE_CAPTURED"]
fn every_captured_datagram_gives_its_key() {
    assert_each_datagram_gives_its_key(&captured());
}

#[test]
fn a_resent_packet_is_marked_as_ace_marks_it() {
    let conversation = fixture("net/scenarios/retransmit.json");
    let [first, again] = [4, 7].map(|index| bytes(&conversation["datagrams"][index]));
    assert_eq!(packet::resent(&first), again);
}

#[test]
fn our_handshake_and_goodbye_are_those_that_ace_accepted() {
    let session = fixture("net/session.json");
    let recorded: Vec<_> = items(&session["datagrams"]).iter().map(bytes).collect();
    let now = Moment::START;
    let mut client = ClientLink::new("fixture".into(), Password::new("fixture-pass"), now);
    let login = client.transmit(now).remove(0);
    assert_eq!((login.port, login.bytes.len()), (ServerPort::First, recorded[0].len()));
    assert_eq!(classify(&login.bytes), classify(&recorded[0]));

    let mut server = ServerLink::new(offer_in(&session), now);
    let time = session["datagrams"][1]["packet"]["connect"]["time"].as_f64().unwrap();
    assert_eq!(server.transmit(now, time)[0].bytes, recorded[1]);

    client.receive(&recorded[1], now);
    let cookie = Datagram { port: ServerPort::Second, bytes: recorded[2].clone() };
    assert_eq!(client.transmit(now), [cookie]);
    // Past the checksum and the time, which the recorded client filled in.
    let goodbye = client.goodbye().unwrap().bytes;
    assert_eq!((&goodbye[..8], &goodbye[16..]), (&recorded[142][..8], &recorded[142][16..]));
    assert_eq!(classify(&goodbye), classify(&recorded[142]));
}

fn hear(datagrams: &[Vec<u8>]) -> Vec<Vec<u8>> {
    let mut client = ClientLink::new("fixture".into(), Password::default(), Moment::START);
    let events = datagrams.iter().flat_map(|bytes| client.receive(bytes, Moment::START));
    let messages = events.filter_map(|event| match event {
        LinkEvent::Message(message) => Some(message.encode()),
        _ => None,
    });
    messages.collect()
}

#[test]
fn the_client_hears_aces_session_in_order_however_it_is_shuffled_and_repeated() {
    let session = fixture("net/session.json");
    let (expected, sent) =
        (in_order(&session, "s2c"), Vec::from_iter(going(&session, "s2c").map(bytes)));
    assert_eq!((hear(&sent), expected.len()), (expected.clone(), 130));
    for seed in 0..20 {
        let mut jumbled = [&sent[..], &sent[..]].concat();
        fastrand::Rng::with_seed(seed).shuffle(&mut jumbled[1..]);
        assert_eq!(hear(&jumbled), expected, "seed {seed}");
    }
}

#[test]
fn the_server_hears_every_recorded_client() {
    for (name, conversation) in
        conversations().into_iter().filter(|it| !it.1["server_seed"].is_null())
    {
        let mut server = ServerLink::new(offer_in(&conversation), Moment::START);
        server.admit();
        let sent = going(&conversation, "c2s");
        let heard: Vec<_> = sent.flat_map(|it| server.receive(&bytes(it), at(it))).collect();
        let mut expected = in_order(&conversation, "c2s");
        if name == "scenarios/retransmit.json" {
            // Its last message has a plain checksum, which ACE lets pass and we do not.
            expected.pop();
        }
        assert!(expected.iter().map(|bytes| ClientMessage::decode(bytes)).eq(heard), "{name}");
        if !name.starts_with("scenarios") {
            assert_eq!(server.state(), LinkState::Ended(LinkEnd::PeerLeft), "{name}");
        }
    }
}
