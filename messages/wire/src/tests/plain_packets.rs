//! What a packet with no key, which needs only a forged address, can and cannot do.

use types::Moment;

use super::links::{OFFER, Pair, talk, text};
use crate::{
    packet::{self, Draft, Fragment, Header, Keystream, Packet, Sections},
    *,
};

fn header(sequence: u32) -> Header {
    Header::new(sequence, OFFER.client_id, 0)
}

fn refusal(gone: &[u32]) -> Sections {
    Sections { refuse_resend: Some(gone.to_vec()), ..Sections::default() }
}

/// Hands both ends a forgery under each number that they could be expecting.
fn forge(pair: &mut Pair, forgery: impl Fn(Header) -> Vec<u8>) {
    for bytes in (0..20).map(|sequence| forgery(header(sequence))) {
        assert_eq!(pair.client.receive(&bytes, pair.now), []);
        assert_eq!(pair.server.receive(&bytes, pair.now), []);
    }
}

#[track_caller]
fn assert_undisturbed(mut pair: Pair) {
    pair.server.send(&text(5));
    pair.client.send(&talk(5));
    pair.run(1.0);
    assert_eq!([pair.client.state(), pair.server.state()], [LinkState::Connected; 2]);
    assert_eq!((pair.client_heard, pair.server_heard), (vec![text(5)], vec![talk(5)]));
}

#[test]
fn a_message_is_not_heard_and_displaces_none() {
    let mut pair = Pair::connected(0);
    let ack = Sections { ack: Some(1), ..Sections::default() };
    for (message, data) in [(0, text(9).encode()), (1, talk(9).encode())] {
        for (sections, count) in [(&Sections::default(), 1), (&ack, 1), (&ack, u16::MAX)] {
            forge(&mut pair, |header| {
                let mut draft = Draft::new(sections);
                draft.push(Fragment { message, count, index: 0, queue: 9, data: &data });
                draft.seal(header, None)
            });
        }
    }
    assert_undisturbed(pair);
}

#[test]
fn nothing_sets_the_clock_takes_a_number_or_breaks_the_link() {
    for sections in [
        Sections::default(),
        Sections { time_sync: Some(1e9), ..Sections::default() },
        Sections { echo_request: Some(1.0), ..Sections::default() },
        Sections { ack: Some(1), ..Sections::default() },
        refusal(&Vec::from_iter(0..20)),
    ] {
        let mut pair = Pair::connected(0);
        forge(&mut pair, |header| packet::plain(header, &sections));
        forge(&mut pair, |header| packet::resent(&packet::plain(header, &sections)));
        assert_undisturbed(pair);
    }
}

#[test]
fn requests_to_resend_keep_no_dead_link_alive() {
    let mut pair = Pair::connected(0);
    pair.loss = 1.0;
    let request = Sections { request_resend: Some(vec![2]), ..Sections::default() };
    for _ in 0..7 {
        forge(&mut pair, |header| packet::plain(header, &request));
        pair.run(10.0);
    }
    assert_eq!([pair.client.state(), pair.server.state()], [LinkState::Ended(LinkEnd::Silence); 2]);
}

/// A client that has had packet 2, then a refusal as ACE sends it numbered 4, and then packet 5.
fn client_refused(gone: u32, has_third: bool) -> (ClientLink, Vec<u8>) {
    let now = Moment::START;
    let mut client = ClientLink::new("ada".into(), Password::new("secret"), now);
    client.receive(&ServerLink::new(OFFER, now).transmit(now, 0.0)[0].bytes, now);
    let mut keys = Keystream::new(OFFER.server_seed);
    let sync = Sections { time_sync: Some(0.0), ..Sections::default() };
    let [second, third, fifth] =
        [2, 3, 5].map(|number| Draft::new(&sync).seal(header(number), Some(keys.next_key())));
    let refusal = packet::plain(header(4), &refusal(&[gone]));
    for bytes in [Some(&second), has_third.then_some(&third), Some(&refusal), Some(&fifth)] {
        client.receive(bytes.map_or(&[], Vec::as_slice), now);
    }
    (client, packet::resent(&refusal))
}

#[test]
fn aces_refusal_counts_once_it_has_been_passed_and_sent_again() {
    let after = |seconds| Moment::START + std::time::Duration::from_secs(seconds);
    let sent = |client: &mut ClientLink, at| -> Vec<_> {
        let datagrams = client.transmit(at);
        datagrams.iter().map(|it| Packet::read(&it.bytes).unwrap().sections).collect()
    };

    let (mut client, again) = client_refused(999, true);
    assert_eq!(sent(&mut client, after(1))[0].request_resend, Some(vec![4]));
    client.receive(&again, after(1));
    assert_eq!(sent(&mut client, after(3))[0].ack, Some(5));

    let (mut client, again) = client_refused(3, false);
    assert_eq!(client.state(), LinkState::Connected);
    client.receive(&again, after(1));
    assert_eq!(client.state(), LinkState::Ended(LinkEnd::PacketGone));
}
