//! A server's end of one connection, and the sorting of datagrams among many.

use std::time::Duration;

use types::Moment;

use super::{
    Datagram, LinkEnd, LinkState, ServerPort,
    channel::{Channel, SERVER_ID},
};
use crate::{
    ClientMessage, DecodeError, LoginRequest, Offer, Queue, ServerMessage,
    packet::{self, Header, Packet, Sections},
};

const HANDSHAKE_LIMIT: Duration = Duration::from_secs(15);
const USUAL_SILENCE_LIMIT: Duration = Duration::from_secs(60);
const LINGER: Duration = Duration::from_secs(2);
const SYNC_EVERY: Duration = Duration::from_secs(20);

/// What a datagram is, before the server knows whose it is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Arrival {
    Login(LoginRequest),
    /// For the link that offered this cookie.
    Cookie(u64),
    /// For the link with this client id, provided that it comes from that client's address.
    Client(u16),
}

/// `None` for junk, and for the keep-alives that need no answer.
pub fn classify(bytes: &[u8]) -> Option<Arrival> {
    let packet = Packet::read(bytes).ok()?;
    if packet.header.is_keyed() {
        return Some(Arrival::Client(packet.header.id));
    }
    match packet.sections {
        _ if packet.key != 0 => None,
        Sections { keep_alive: Some(_), .. } => None,
        Sections { login: Some(request), .. } => Some(Arrival::Login(request)),
        Sections { cookie: Some(cookie), .. } => Some(Arrival::Cookie(cookie)),
        _ => Some(Arrival::Client(packet.header.id)),
    }
}

/// A client's goodbye, or a server's answer to a connection that it does not know.
pub fn disconnect_datagram(client_id: u16) -> Vec<u8> {
    let sections = Sections { disconnect: Some(()), ..Sections::default() };
    packet::plain(Header::new(0, client_id, 0), &sections)
}

pub struct ServerLink {
    offer: Offer,
    channel: Channel,
    state: LinkState,
    /// The first until the handshake is over.
    port: ServerPort,
    offer_due: bool,
    admitted: bool,
    cookie_seen: bool,
    ends_at: Moment,
    sync_at: Option<Moment>,
    echo_due: Option<f32>,
    silence_limit: Duration,
}

impl ServerLink {
    /// Answers a login request with this offer.
    pub fn new(offer: Offer, now: Moment) -> Self {
        Self {
            offer,
            channel: Channel::for_server(&offer, now),
            state: LinkState::Handshaking,
            port: ServerPort::First,
            offer_due: true,
            admitted: false,
            cookie_seen: false,
            ends_at: now + HANDSHAKE_LIMIT,
            sync_at: None,
            echo_due: None,
            silence_limit: USUAL_SILENCE_LIMIT,
        }
    }

    pub fn offer(&self) -> Offer {
        self.offer
    }

    pub fn state(&self) -> LinkState {
        self.state
    }

    /// Answers a repeated login request, unless the handshake is over.
    pub fn offer_again(&mut self) {
        self.offer_due = self.port == ServerPort::First;
    }

    /// The password is good. The link connects once the cookie has come too, before or after.
    pub fn admit(&mut self) {
        self.admitted = true;
        self.connect_if_ready();
    }

    fn connect_if_ready(&mut self) {
        if self.state == LinkState::Handshaking && self.admitted && self.cookie_seen {
            (self.state, self.port) = (LinkState::Connected, ServerPort::Second);
            self.sync_at = Some(Moment::START);
        }
    }

    /// How much silence from a connected client ends the link.
    pub fn set_silence_limit(&mut self, limit: Duration) {
        self.silence_limit = limit;
    }

    /// Bytes of messages that have yet to be sent. They go only as fast as the client acknowledges.
    pub fn backlog(&self) -> usize {
        self.channel.backlog()
    }

    pub fn send(&mut self, message: &ServerMessage) {
        self.send_encoded(message.queue(), message.encode().into());
    }

    /// For a message to many, which need be encoded only once.
    pub fn send_encoded(&mut self, queue: Queue, message: std::sync::Arc<[u8]>) {
        if let Err(end) = self.channel.queue(queue, message) {
            self.end(end);
        }
    }

    /// Takes a datagram from either port. A bad one changes nothing. Messages come out only
    /// while the link is connected.
    pub fn receive(
        &mut self,
        bytes: &[u8],
        now: Moment,
    ) -> Vec<Result<ClientMessage, DecodeError>> {
        let (Ok(packet), false) = (Packet::read(bytes), self.has_ended()) else {
            return Vec::new();
        };
        let messages = self.absorb(&packet, now).unwrap_or_else(|end| {
            self.end(end);
            Vec::new()
        });
        let wanted = messages.iter().filter(|_| self.state == LinkState::Connected);
        wanted.map(|bytes| ClientMessage::decode(bytes)).collect()
    }

    fn absorb(&mut self, packet: &Packet<'_>, now: Moment) -> Result<Vec<Vec<u8>>, LinkEnd> {
        if let Some(cookie) = packet.sections.cookie {
            self.cookie_seen |= cookie == self.offer.cookie && packet.is_sound_and_plain();
            self.connect_if_ready();
            return Ok(Vec::new());
        }
        let too_soon = self.state == LinkState::Handshaking && !packet.fragments.is_empty();
        if too_soon || !self.channel.accepts(packet) {
            return Ok(Vec::new());
        }
        if packet.sections.is_goodbye() {
            return Err(LinkEnd::PeerLeft);
        }
        if self.state == LinkState::Connected && packet.is_sign_of_life() {
            self.ends_at = now + self.silence_limit;
            self.echo_due = packet.sections.echo_request.or(self.echo_due);
        }
        self.channel.absorb(packet, now)
    }

    pub fn transmit(&mut self, now: Moment, game_time: f64) -> Vec<Datagram> {
        if self.ends_at <= now {
            self.end(match self.state {
                LinkState::Handshaking => LinkEnd::HandshakeStalled,
                LinkState::Closing => LinkEnd::Closed,
                _ => LinkEnd::Silence,
            });
        }
        if self.has_ended() {
            return Vec::new();
        }
        let header_time = game_time as u64 as u16;
        let mut out = Vec::new();
        if std::mem::take(&mut self.offer_due) {
            let offer = Sections { offer: Some((game_time, self.offer)), ..Sections::default() };
            let bytes = packet::plain(Header::new(0, SERVER_ID, header_time), &offer);
            out.push(Datagram { port: ServerPort::First, bytes });
        }
        if self.sync_at.is_some_and(|at| at <= now) {
            self.sync_at = Some(now + SYNC_EVERY);
            self.channel.pending.time_sync = Some(game_time);
        }
        if let Some(asked) = self.echo_due.take() {
            self.channel.pending.echo_response = Some([asked, game_time as f32 - asked]);
        }
        let packets = self.channel.transmit(now, header_time);
        out.extend(packets.into_iter().map(|bytes| Datagram { port: self.port, bytes }));
        out
    }

    /// When `transmit` is next due. A moment in the past means now; `None`, that the link is over.
    pub fn deadline(&self) -> Option<Moment> {
        let answer = (self.offer_due || self.echo_due.is_some()).then_some(Moment::START);
        let due = [answer, self.sync_at, self.channel.deadline(), Some(self.ends_at)];
        due.into_iter().flatten().min().filter(|_| !self.has_ended())
    }

    /// Ends the link, after long enough for a refusal or a boot to get across.
    pub fn close(&mut self, now: Moment) {
        if matches!(self.state, LinkState::Handshaking | LinkState::Connected) {
            (self.state, self.ends_at) = (LinkState::Closing, now + LINGER);
        }
    }

    fn has_ended(&self) -> bool {
        matches!(self.state, LinkState::Ended(_))
    }

    fn end(&mut self, why: LinkEnd) {
        if !self.has_ended() {
            self.state = LinkState::Ended(why);
        }
    }
}
