//! The client's end of a connection.

use std::time::Duration;

use types::Moment;

use super::{Datagram, LinkEnd, LinkState, ServerPort, channel::Channel};
use crate::{
    Action, ClientMessage, DecodeError, LoginRequest, Offer, Password, ServerMessage,
    packet::{self, Header, Packet, Sections},
};

/// Slow, because a repeat that crosses ACE's offer destroys the half-open connection.
const REPEAT_LOGIN_AFTER: Duration = Duration::from_secs(2);
/// Quick, because ACE drops a cookie that arrives while it is still checking the password.
const REPEAT_COOKIE_AFTER: Duration = Duration::from_millis(200);
const USUAL_HANDSHAKE_LIMIT: Duration = Duration::from_secs(10);
const USUAL_SILENCE_LIMIT: Duration = Duration::from_secs(15);
const ECHO_EVERY: Duration = Duration::from_secs(2);
/// We never send to the second port otherwise, and a NAT would forget the way back from it.
const KEEP_ALIVE_EVERY: Duration = Duration::from_secs(110);

#[derive(Clone, Debug, PartialEq)]
pub enum LinkEvent {
    Connected,
    /// The server's game time, in seconds.
    TimeSync(f64),
    Message(ServerMessage),
    Malformed(DecodeError),
}

pub struct ClientLink {
    login: LoginRequest,
    state: LinkState,
    offered: Option<(Offer, Channel)>,
    started: Moment,
    /// When the handshake last advanced or, after it, when the server was last heard.
    heard_at: Moment,
    handshake_limit: Duration,
    silence_limit: Duration,
    /// When to repeat the handshake's current step or, after it, to ask for an echo.
    prompt_at: Moment,
    keep_alive_at: Moment,
    /// The packet that brought the newest time sync.
    synced_by: u32,
    actions_sent: u32,
}

impl ClientLink {
    pub fn new(account: String, password: Password, now: Moment) -> Self {
        Self {
            login: LoginRequest::new(account, password),
            state: LinkState::Handshaking,
            offered: None,
            started: now,
            heard_at: now,
            handshake_limit: USUAL_HANDSHAKE_LIMIT,
            silence_limit: USUAL_SILENCE_LIMIT,
            prompt_at: now,
            keep_alive_at: now + KEEP_ALIVE_EVERY,
            synced_by: 0,
            actions_sent: 0,
        }
    }

    /// How long to wait for each step of the handshake, and how much silence then ends the link.
    pub fn set_patience(&mut self, handshake: Duration, silence: Duration) {
        (self.handshake_limit, self.silence_limit) = (handshake, silence);
    }

    pub fn state(&self) -> LinkState {
        self.state
    }

    /// Does nothing until the server has made its offer, or once the link has ended.
    pub fn send(&mut self, message: &ClientMessage) {
        if let Some((_, channel)) = &mut self.offered
            && let Err(end) = channel.queue(message.queue(), message.encode().into())
        {
            self.end(end);
        }
    }

    pub fn act(&mut self, action: Action) {
        self.actions_sent = self.actions_sent.wrapping_add(1);
        self.send(&ClientMessage::Action { counter: self.actions_sent, action });
    }

    /// Takes a datagram from either of the server's ports. A bad one changes nothing.
    pub fn receive(&mut self, bytes: &[u8], now: Moment) -> Vec<LinkEvent> {
        let (Ok(packet), false) = (Packet::read(bytes), self.has_ended()) else {
            return Vec::new();
        };
        if let Some((_, offer)) = packet.sections.offer {
            if packet.is_sound_and_plain() {
                self.take_offer(offer, now);
            }
            return Vec::new();
        }
        self.absorb(&packet, now).unwrap_or_else(|end| {
            self.end(end);
            Vec::new()
        })
    }

    fn take_offer(&mut self, offer: Offer, now: Moment) {
        let is_new = self.offered.as_ref().is_none_or(|(taken, _)| *taken != offer);
        if is_new && self.state == LinkState::Handshaking {
            self.offered = Some((offer, Channel::for_client(&offer, now)));
            (self.heard_at, self.prompt_at) = (now, now);
        }
    }

    fn absorb(&mut self, packet: &Packet<'_>, now: Moment) -> Result<Vec<LinkEvent>, LinkEnd> {
        let Some((offer, channel)) = &mut self.offered else {
            return Ok(refusal_without_offer(packet).into_iter().collect());
        };
        if !channel.accepts(packet) {
            return Ok(Vec::new());
        }
        if packet.sections.is_goodbye() {
            let is_for_us = packet.header.id == offer.client_id || packet.header.is_keyed();
            let is_over = is_for_us && self.state == LinkState::Connected;
            return if is_over { Err(LinkEnd::PeerLeft) } else { Ok(Vec::new()) };
        }
        let messages = channel.absorb(packet, now)?;
        let mut events = Vec::new();
        let sequence = packet.header.sequence;
        if let Some(time) = packet.sections.time_sync.filter(|_| sequence > self.synced_by) {
            self.synced_by = sequence;
            // The first time sync is the server's answer to the cookie.
            if self.state == LinkState::Handshaking {
                (self.state, self.prompt_at) = (LinkState::Connected, now + ECHO_EVERY);
                events.push(LinkEvent::Connected);
            }
            events.push(LinkEvent::TimeSync(time));
        }
        if self.state == LinkState::Connected && packet.is_sign_of_life() {
            self.heard_at = now;
        }
        let decoded = messages.iter().map(|bytes| ServerMessage::decode(bytes));
        events.extend(decoded.map(|m| m.map_or_else(LinkEvent::Malformed, LinkEvent::Message)));
        Ok(events)
    }

    pub fn transmit(&mut self, now: Moment) -> Vec<Datagram> {
        if self.gives_up_at() <= now {
            self.end(match (self.state, &self.offered) {
                (LinkState::Handshaking, None) => LinkEnd::NoAnswer,
                (LinkState::Handshaking, Some(_)) => LinkEnd::HandshakeStalled,
                _ => LinkEnd::Silence,
            });
        }
        if self.has_ended() {
            return Vec::new();
        }
        let mut out = Vec::from_iter((self.prompt_at <= now).then(|| self.prompt(now)).flatten());
        if self.keep_alive_at <= now {
            self.keep_alive_at = now + KEEP_ALIVE_EVERY;
            let sections = Sections { keep_alive: Some([1, 0]), ..Sections::default() };
            out.push(plain(ServerPort::Second, Header::default(), &sections));
        }
        if let Some((_, channel)) = &mut self.offered {
            let packets = channel.transmit(now, (now - self.started).as_secs() as u16);
            out.extend(
                packets.into_iter().map(|bytes| Datagram { port: ServerPort::First, bytes }),
            );
        }
        out
    }

    fn prompt(&mut self, now: Moment) -> Option<Datagram> {
        match (&mut self.offered, self.state) {
            (None, _) => {
                self.prompt_at = now + REPEAT_LOGIN_AFTER;
                let sections = Sections { login: Some(self.login.clone()), ..Sections::default() };
                Some(plain(ServerPort::First, Header::default(), &sections))
            }
            (Some((offer, _)), LinkState::Handshaking) => {
                self.prompt_at = now + REPEAT_COOKIE_AFTER;
                let sections = Sections { cookie: Some(offer.cookie), ..Sections::default() };
                Some(plain(ServerPort::Second, Header::new(1, offer.client_id, 0), &sections))
            }
            (Some((_, channel)), _) => {
                self.prompt_at = now + ECHO_EVERY;
                // ACE takes a clock that drifts from its own for a speed cheat.
                channel.pending.echo_request = Some((now - self.started).as_secs_f32());
                None
            }
        }
    }

    /// When `transmit` is next due. A moment in the past means now; `None`, that the link is over.
    pub fn deadline(&self) -> Option<Moment> {
        let channel = self.offered.as_ref().and_then(|(_, channel)| channel.deadline());
        let own = self.gives_up_at().min(self.prompt_at).min(self.keep_alive_at);
        (!self.has_ended()).then_some(channel.map_or(own, |at| at.min(own)))
    }

    /// What tells the server that this connection is over, once the server knows of it.
    pub fn goodbye(&self) -> Option<Datagram> {
        let bytes = super::disconnect_datagram(self.offered.as_ref()?.0.client_id);
        Some(Datagram { port: ServerPort::First, bytes })
    }

    fn gives_up_at(&self) -> Moment {
        let handshaking = self.state == LinkState::Handshaking;
        self.heard_at + if handshaking { self.handshake_limit } else { self.silence_limit }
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

fn plain(port: ServerPort, header: Header, sections: &Sections) -> Datagram {
    Datagram { port, bytes: packet::plain(header, sections) }
}

/// ACE refuses a wrong version under a key from an offer that it never sends, so this one
/// message has to be taken unchecked.
fn refusal_without_offer(packet: &Packet<'_>) -> Option<LinkEvent> {
    let fragment = packet.fragments.first().filter(|_| packet.header.sequence == 0)?;
    let message = ServerMessage::decode(fragment.data).ok()?;
    matches!(message, ServerMessage::AccountBoot { .. }).then_some(LinkEvent::Message(message))
}
