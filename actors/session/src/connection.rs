//! Getting a link to the server, keeping it, and trying again when it is lost.

use std::{net::SocketAddr, time::Duration};

use client::session::{Channel, Message};
use shared::link::{self, Datagram};
use types::Moment;
use wire::{Action, ClientLink, ClientMessage, LinkEnd, LinkEvent, LinkState, Password};

use crate::{Ctx, Session, chat::plain};

/// A link that has lasted this long earns a fresh set of retries.
const PROVEN_AFTER: Duration = Duration::from_secs(60);

pub(crate) enum Connection {
    /// Reading the data files, or looking up the server's name.
    Preparing,
    Open {
        server: SocketAddr,
        link: Box<ClientLink>,
        since: Moment,
    },
    Lost {
        reason: String,
        retry_at: Option<Moment>,
    },
}

/// Whether trying again, unasked, could help.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Retry {
    Never,
    Later,
    AtOnce,
}

impl Connection {
    pub(crate) fn is_established(&self) -> bool {
        matches!(self, Self::Open { link, .. } if link.state() == LinkState::Connected)
    }

    pub(crate) fn send(&mut self, message: &ClientMessage) {
        if let Self::Open { link, .. } = self {
            link.send(message);
        }
    }

    pub(crate) fn act(&mut self, action: Action) {
        if let Self::Open { link, .. } = self {
            link.act(action);
        }
    }

    pub(crate) fn deadline(&self) -> Option<Moment> {
        match self {
            Self::Preparing => None,
            Self::Open { link, .. } => link.deadline(),
            Self::Lost { retry_at, .. } => *retry_at,
        }
    }
}

impl Session {
    pub(crate) fn connect(&mut self, ctx: &mut Ctx) {
        self.connection = Connection::Preparing;
        let server = self.login.server.clone();
        if self.login.password.reveal().len() > Password::MAX_BYTES {
            let reason = format!("A password can be {} bytes at most.", Password::MAX_BYTES);
            self.lose(reason, Retry::Never, ctx);
        } else if let Ok(address) = server.parse() {
            self.open(Ok(address), ctx);
        } else {
            ctx.spawn(move || Message::Resolved(crate::resolve(&server)));
        }
    }

    pub(crate) fn open(&mut self, server: Result<SocketAddr, String>, ctx: &mut Ctx) {
        let server = match server {
            Ok(server) => server,
            // A name that resolved before may do so again.
            Err(why) if self.retries > 0 => return self.lose(why, Retry::Later, ctx),
            Err(why) => return self.lose(why, Retry::Never, ctx),
        };
        self.say_goodbye(ctx);
        let (account, password) = (self.login.account.clone(), self.login.password.clone());
        let link = Box::new(ClientLink::new(account, password, ctx.now()));
        self.connection = Connection::Open { server, link, since: ctx.now() };
        self.apply_patience();
        tracing::info!(%server, "logging in");
    }

    pub(crate) fn reconnect(&mut self, ctx: &mut Ctx) {
        if matches!(self.connection, Connection::Lost { .. }) {
            self.retries = 0;
            self.connect(ctx);
        }
    }

    pub(crate) fn apply_patience(&mut self) {
        if let Connection::Open { link, .. } = &mut self.connection {
            link.set_patience(
                Duration::from_secs_f64(self.settings.connect_timeout_seconds),
                Duration::from_secs_f64(self.settings.silence_timeout_seconds),
            );
        }
    }

    pub(crate) fn received(&mut self, datagram: &Datagram, ctx: &mut Ctx) {
        let Connection::Open { server, link, .. } = &mut self.connection else { return };
        let port_offset = datagram.peer.port().wrapping_sub(server.port());
        if datagram.peer.ip().to_canonical() != server.ip().to_canonical() || port_offset > 1 {
            return;
        }
        let was_handshaking = link.state() == LinkState::Handshaking;
        let events = link.receive(&datagram.bytes, ctx.now());
        if was_handshaking && let Some(goodbye) = link.goodbye() {
            self.login.set_goodbye(Some(addressed(goodbye, *server)));
        }
        for event in events {
            match event {
                _ if !matches!(self.connection, Connection::Open { .. }) => break,
                LinkEvent::Connected => self.problem = None,
                LinkEvent::TimeSync(ticks) => self.time_synced(ticks, ctx),
                LinkEvent::Message(message) => self.hear(message, ctx),
                LinkEvent::Malformed(error) => {
                    self.skipped_messages += 1;
                    tracing::debug!("skipped a message that {error}");
                }
            }
        }
    }

    /// Sends what is due, and notices a link that has ended or a retry whose time has come.
    pub(crate) fn poll_connection(&mut self, ctx: &mut Ctx) {
        if matches!(self.connection, Connection::Lost { retry_at: Some(at), .. } if at <= ctx.now())
        {
            self.connect(ctx);
        }
        let Connection::Open { server, link, .. } = &mut self.connection else { return };
        for datagram in link.transmit(ctx.now()) {
            ctx.send(&self.peers.link, link::Message::Send(addressed(datagram, *server)));
        }
        if let LinkState::Ended(end) = link.state() {
            let retry = if end == LinkEnd::PeerLeft { Retry::AtOnce } else { Retry::Later };
            let reason = explain(end, *server);
            self.lose(reason, retry, ctx);
        }
    }

    pub(crate) fn lose(&mut self, reason: String, retry: Retry, ctx: &mut Ctx) {
        if let Connection::Open { since, .. } = self.connection {
            if ctx.now() - since > PROVEN_AFTER && self.lobby.is_listed() {
                self.retries = 0;
            }
            self.say_goodbye(ctx);
        }
        let reason = plain(&reason);
        let retry_at = self.spend_retry(retry, ctx.now());
        tracing::warn!(retrying = retry_at.is_some(), "{reason}");
        self.chat.add(Channel::Problem, &reason);
        self.abandon_world(&reason, ctx);
        self.lobby = Default::default();
        self.problem = Some(reason.clone());
        self.connection = Connection::Lost { reason, retry_at };
    }

    /// When to try again, unless the retries are used up.
    pub(crate) fn spend_retry(&mut self, retry: Retry, now: Moment) -> Option<Moment> {
        let delay = match retry {
            _ if self.retries >= self.settings.reconnect_attempts => return None,
            Retry::Never => return None,
            Retry::Later => Duration::from_secs_f64(self.settings.reconnect_delay_seconds),
            Retry::AtOnce => Duration::ZERO,
        };
        self.retries += 1;
        Some(now + delay)
    }

    pub(crate) fn say_goodbye(&self, ctx: &mut Ctx) {
        if let Some(goodbye) = self.login.goodbye() {
            ctx.send(&self.peers.link, link::Message::Send(goodbye));
        }
    }
}

fn addressed(datagram: wire::Datagram, mut peer: SocketAddr) -> Datagram {
    peer.set_port(peer.port().wrapping_add(datagram.port as u16));
    Datagram { peer, local_port: 0, bytes: datagram.bytes }
}

fn explain(end: LinkEnd, server: SocketAddr) -> String {
    match end {
        LinkEnd::NoAnswer => {
            format!("No answer from {server}. Check the address, and that the server is running.")
        }
        LinkEnd::HandshakeStalled => format!(
            "{server} answered, but did not finish the login. UDP port {} must be open too.",
            server.port().wrapping_add(1)
        ),
        LinkEnd::Silence => "The server has stopped answering.".to_owned(),
        LinkEnd::PeerLeft => "The server has dropped the connection.".to_owned(),
        other => format!("The connection broke: {other}."),
    }
}
