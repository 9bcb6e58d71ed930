//! What both ends of a keyed connection do alike: check packets, acknowledge them, recover loss.

use std::{sync::Arc, time::Duration};

use types::Moment;

use super::{
    LinkEnd,
    assembly::{Assembly, Room},
    inbound::Inbound,
    outbound::Outbound,
};
use crate::{
    Offer, Queue,
    packet::{self, Draft, Header, KeyWindow, Packet, Sections},
};

const ACK_EVERY: Duration = Duration::from_secs(2);
/// An ack goes out early after this many packets, to keep the peer's window open.
const ACK_AFTER_PACKETS: u32 = 32;
/// A lost last packet shows only when something follows it, and to ACE only when two things do.
const CHASERS: u8 = 2;
const CHASE_AFTER: Duration = Duration::from_millis(150);

/// The header id of everything that ACE sends.
pub(super) const SERVER_ID: u16 = 0x0B;

const ROOM_FOR_A_CLIENT: Room = Room { one_message: 64, unfinished: 1024 };
const ROOM_FOR_A_SERVER: Room = Room { one_message: 8192, unfinished: 32_768 };

/// How an ack travels when there is nothing else to send.
#[derive(Clone, Copy, PartialEq)]
enum LoneAck {
    /// Repeating the last number, as ACE's do.
    Bare,
    /// As a packet of its own. A bare ack that overtakes a packet during a gap takes its place
    /// in ACE's queue, and that packet's key is then spent for good.
    Numbered,
}

pub(super) struct Channel {
    id: u16,
    lone_ack: LoneAck,
    keys: KeyWindow,
    inbound: Inbound,
    assembly: Assembly,
    outbound: Outbound,
    acked: u32,
    ack_at: Moment,
    chasers_left: u8,
    /// Goes out with the next numbered packet.
    pub(super) pending: Sections,
}

impl Channel {
    pub(super) fn for_client(offer: &Offer, now: Moment) -> Self {
        let assembly = Assembly::new(0, ROOM_FOR_A_SERVER);
        let outbound = Outbound::new(offer.client_seed, 1);
        Self::new(offer.client_id, LoneAck::Numbered, offer.server_seed, assembly, outbound, now)
    }

    pub(super) fn for_server(offer: &Offer, now: Moment) -> Self {
        let assembly = Assembly::new(1, ROOM_FOR_A_CLIENT);
        let outbound = Outbound::new(offer.server_seed, 0);
        Self::new(SERVER_ID, LoneAck::Bare, offer.client_seed, assembly, outbound, now)
    }

    fn new(
        id: u16,
        lone_ack: LoneAck,
        peer_seed: u32,
        assembly: Assembly,
        outbound: Outbound,
        now: Moment,
    ) -> Self {
        Self {
            id,
            lone_ack,
            keys: KeyWindow::new(peer_seed),
            inbound: Inbound::new(),
            assembly,
            outbound,
            acked: 1,
            ack_at: now + ACK_EVERY,
            chasers_left: 0,
            pending: Sections::default(),
        }
    }

    pub(super) fn queue(&mut self, queue: Queue, message: Arc<[u8]>) -> Result<(), LinkEnd> {
        self.outbound.queue(queue, message)
    }

    pub(super) fn backlog(&self) -> usize {
        self.outbound.backlog()
    }

    /// Whether the packet is new, and keyed if it must be. Accepting it spends its key.
    pub(super) fn accepts(&mut self, packet: &Packet<'_>) -> bool {
        if !packet.header.is_keyed() {
            return packet.is_sound_and_plain() && packet.needs_no_key();
        }
        let is_new = !packet.takes_a_number()
            || packet.sections.is_goodbye()
            || self.inbound.awaits(packet.header.sequence);
        is_new && self.keys.accept(packet.key)
    }

    /// Takes in an accepted packet, and returns the messages that are now whole and in turn.
    pub(super) fn absorb(
        &mut self,
        packet: &Packet<'_>,
        now: Moment,
    ) -> Result<Vec<Vec<u8>>, LinkEnd> {
        let (sequence, sections) = (packet.header.sequence, &packet.sections);
        // Only an earlier connection's peer could acknowledge what we have not sent.
        let ack = sections.ack.filter(|&ack| ack <= self.outbound.last());
        // ACE numbers its refusals but does not key them, so a forged one could take a real packet's
        // place. One counts only once a keyed packet has passed it, and it has been asked for again.
        let is_trusted = packet.header.is_keyed() || self.inbound.is_overtaken(sequence);
        if packet.takes_a_number() && is_trusted {
            self.inbound.arrived(sequence, now);
        } else if ack == sections.ack {
            self.inbound.announce(sequence, now);
        }
        if let Some(ack) = ack {
            self.outbound.acknowledge(ack);
        }
        if let Some(sequences) = &sections.request_resend {
            self.outbound.request(sequences);
        }
        if let Some(gone) = &sections.refuse_resend {
            let is_lacking = |&number: &u32| number < sequence && self.inbound.awaits(number);
            if is_trusted && gone.iter().any(is_lacking) {
                return Err(LinkEnd::PacketGone);
            }
            self.inbound.retract_after(sequence);
        }
        let mut whole = Vec::new();
        for &fragment in &packet.fragments {
            self.assembly.add(fragment, &mut whole)?;
        }
        Ok(whole)
    }

    /// `time` goes in the headers.
    pub(super) fn transmit(&mut self, now: Moment, time: u16) -> Vec<Vec<u8>> {
        let header = Header::new(self.outbound.last(), self.id, time);
        let mut out = Vec::new();
        let gone = self.outbound.resend(now, &mut out);
        if !gone.is_empty() && self.outbound.has_room() {
            let refusal = Sections { refuse_resend: Some(gone), ..Sections::default() };
            out.push(self.outbound.seal(Draft::new(&refusal), header, now));
        }
        if let Some(missing) = self.inbound.request(now) {
            let request = Sections { request_resend: Some(missing), ..Sections::default() };
            out.push(packet::plain(header, &request));
        }
        self.transmit_numbered(header, now, &mut out);
        if self.lone_ack_at().is_some_and(|at| at <= now) {
            out.push(self.lone_ack(header, now));
        }
        out
    }

    fn transmit_numbered(&mut self, header: Header, now: Moment, out: &mut Vec<Vec<u8>>) {
        while self.outbound.has_room() && (self.outbound.has_waiting() || !self.pending.is_empty())
        {
            let mut sections = std::mem::take(&mut self.pending);
            if self.acked != self.inbound.in_order() || !sections.is_empty() {
                sections.ack = Some(self.take_ack(now));
            }
            if self.outbound.has_waiting() {
                self.chasers_left = CHASERS;
                self.ack_at = now + CHASE_AFTER;
            }
            let mut draft = Draft::new(&sections);
            self.outbound.fill(&mut draft);
            out.push(self.outbound.seal(draft, header, now));
        }
    }

    fn lone_ack(&mut self, mut header: Header, now: Moment) -> Vec<u8> {
        let sections = Sections { ack: Some(self.take_ack(now)), ..Sections::default() };
        match self.lone_ack {
            LoneAck::Numbered => self.outbound.seal(Draft::new(&sections), header, now),
            LoneAck::Bare => {
                header.sequence = self.outbound.last();
                packet::plain(header, &sections)
            }
        }
    }

    fn take_ack(&mut self, now: Moment) -> u32 {
        self.chasers_left = self.chasers_left.saturating_sub(1);
        let chasing = self.chasers_left > 0 && !self.outbound.is_all_acked();
        self.ack_at = now + if chasing { CHASE_AFTER } else { ACK_EVERY };
        self.acked = self.inbound.in_order();
        self.acked
    }

    fn lone_ack_at(&self) -> Option<Moment> {
        let is_urgent = self.inbound.in_order() - self.acked >= ACK_AFTER_PACKETS;
        (self.lone_ack == LoneAck::Bare || self.outbound.has_room()).then_some(if is_urgent {
            Moment::START
        } else {
            self.ack_at
        })
    }

    pub(super) fn deadline(&self) -> Option<Moment> {
        let pending =
            (!self.pending.is_empty() && self.outbound.has_room()).then_some(Moment::START);
        [pending, self.lone_ack_at(), self.inbound.deadline(), self.outbound.deadline()]
            .into_iter()
            .flatten()
            .min()
    }
}
