//! Getting a link to the server, keeping it, and trying again when it is lost.

use std::{net::SocketAddr, time::Duration};

use api::Refusal;
use runtime::Port;
use shared::{
    Setting,
    link::{self, Datagram, NotOpened, Opened},
};
use state::{Client, Retry};
use types::Moment;
use wire::{Action, ClientLink, ClientMessage, LinkEnd, LinkEvent, LinkState, Password};

use crate::{Ctx, Login};

/// A link that has lasted this long earns a fresh set of retries.
const PROVEN_AFTER: Duration = Duration::from_secs(60);

pub(crate) struct Connection {
    login: Login,
    settings: config::Network,
    socket: Port<link::Message>,
    stage: Stage,
    /// Since the player was last in the world.
    retries: u32,
}

enum Stage {
    /// Reading the data files, or waiting for the link to reach the server.
    Preparing,
    Open {
        server: SocketAddr,
        link: Box<ClientLink>,
        since: Moment,
    },
    Lost {
        retry_at: Option<Moment>,
    },
}

impl Connection {
    pub(crate) fn new(
        login: Login,
        settings: config::Network,
        socket: Port<link::Message>,
    ) -> Self {
        Self { login, settings, socket, stage: Stage::Preparing, retries: 0 }
    }

    pub(crate) fn is_preparing(&self) -> bool {
        matches!(self.stage, Stage::Preparing)
    }

    pub(crate) fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Open { .. })
    }

    pub(crate) fn send(&mut self, message: &ClientMessage) {
        if let Stage::Open { link, .. } = &mut self.stage {
            link.send(message);
        }
    }

    pub(crate) fn act(&mut self, action: Action) {
        if let Stage::Open { link, .. } = &mut self.stage {
            link.act(action);
        }
    }

    pub(crate) fn deadline(&self) -> Option<Moment> {
        match &self.stage {
            Stage::Preparing => None,
            Stage::Open { link, .. } => link.deadline(),
            Stage::Lost { retry_at } => *retry_at,
        }
    }

    pub(crate) fn configure(&mut self, setting: Setting<config::Network>) {
        setting.apply(&mut self.settings);
        self.apply_timeouts();
    }

    pub(crate) fn connect(&mut self, client: &mut Client, ctx: &mut Ctx) {
        self.stage = Stage::Preparing;
        client.on_connecting();
        let server = self.login.server.clone();
        if self.login.password.reveal().len() > Password::MAX_BYTES {
            let reason = format!("A password can be {} bytes at most.", Password::MAX_BYTES);
            self.lose(&reason, Retry::Never, client, ctx);
        } else if self.login.asks_link {
            let patience = Duration::from_secs_f64(self.settings.connect_timeout_seconds);
            ctx.send(&self.socket, link::Message::Open { server, patience });
        } else {
            let unreadable =
                |_| NotOpened { why: format!("Cannot find {server}."), may_pass: false };
            let opened = server.parse().map(|server| Opened { server, guest_password: None });
            self.open(opened.map_err(unreadable), client, ctx);
        }
    }

    pub(crate) fn open(
        &mut self,
        opened: Result<Opened, NotOpened>,
        client: &mut Client,
        ctx: &mut Ctx,
    ) {
        let Opened { server, guest_password } = match opened {
            Ok(opened) => opened,
            Err(NotOpened { why, may_pass }) => {
                return self.lose(
                    &why,
                    if may_pass { Retry::Later } else { Retry::Never },
                    client,
                    ctx,
                );
            }
        };
        let own = Some(self.login.password.clone()).filter(|it| !it.reveal().is_empty());
        let Some(password) = own.or(guest_password) else {
            let why = "This server needs an account and its password. Name one with --account.";
            return self.lose(why, Retry::Never, client, ctx);
        };
        self.say_goodbye(ctx);
        let link = Box::new(ClientLink::new(self.login.account.clone(), password, ctx.now()));
        self.stage = Stage::Open { server, link, since: ctx.now() };
        self.apply_timeouts();
        tracing::info!(%server, "logging in");
    }

    pub(crate) fn reconnect(&mut self, client: &mut Client, ctx: &mut Ctx) -> Result<(), Refusal> {
        let Stage::Lost { .. } = self.stage else { return Err(Refusal::AlreadyConnected) };
        self.forget_retries();
        self.connect(client, ctx);
        Ok(())
    }

    pub(crate) fn forget_retries(&mut self) {
        self.retries = 0;
    }

    /// A datagram from anyone but the server is ignored.
    pub(crate) fn receive(&mut self, datagram: &Datagram, now: Moment) -> Vec<LinkEvent> {
        let Stage::Open { server, link, .. } = &mut self.stage else { return Vec::new() };
        let port_offset = datagram.peer.port().wrapping_sub(server.port());
        if datagram.peer.ip().to_canonical() != server.ip().to_canonical() || port_offset > 1 {
            return Vec::new();
        }
        let was_handshaking = link.state() == LinkState::Handshaking;
        let events = link.receive(&datagram.bytes, now);
        if was_handshaking && let Some(goodbye) = link.goodbye() {
            self.login.set_goodbye(Some(addressed(goodbye, *server)));
        }
        events
    }

    /// Sends what is due, and notices a link that has ended or a retry whose time has come.
    pub(crate) fn poll(&mut self, client: &mut Client, ctx: &mut Ctx) {
        if matches!(self.stage, Stage::Lost { retry_at: Some(at) } if at <= ctx.now()) {
            self.connect(client, ctx);
        }
        let Stage::Open { server, link, .. } = &mut self.stage else { return };
        for datagram in link.transmit(ctx.now()) {
            ctx.send(&self.socket, link::Message::Send(addressed(datagram, *server)));
        }
        if let LinkState::Ended(end) = link.state() {
            let retry = if end == LinkEnd::PeerLeft { Retry::AtOnce } else { Retry::Later };
            let reason = explain(end, *server);
            self.lose(&reason, retry, client, ctx);
        }
    }

    pub(crate) fn lose(&mut self, reason: &str, retry: Retry, client: &mut Client, ctx: &mut Ctx) {
        if let Stage::Open { since, .. } = self.stage {
            if ctx.now() - since > PROVEN_AFTER && client.state().is_logged_in() {
                self.forget_retries();
            }
            self.say_goodbye(ctx);
        }
        let retry_at = self.spend_retry(retry, ctx.now());
        self.stage = Stage::Lost { retry_at };
        client.on_disconnected(reason, retry_at.is_some());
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
            ctx.send(&self.socket, link::Message::Send(goodbye));
        }
    }

    fn apply_timeouts(&mut self) {
        if let Stage::Open { link, .. } = &mut self.stage {
            link.set_patience(
                Duration::from_secs_f64(self.settings.connect_timeout_seconds),
                Duration::from_secs_f64(self.settings.silence_timeout_seconds),
            );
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
