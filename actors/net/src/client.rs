//! A client's link to a server on the network.

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr},
    sync::{Arc, mpsc},
    time::Duration,
};

use parking_lot::Mutex;
use quinn::{Connection, ConnectionError, Endpoint};
use runtime::{Actor, Context, Directory, Port, Thread, Tree, tree};
use shared::link::{Datagram, Message, News, NotOpened, Opened};
use tokio::task::JoinSet;

use crate::{
    Closing,
    jobs::blocking,
    opening::{self, ClientSetup, Tunnel},
    probe::Kind,
    quic,
    socket::Socket,
};

/// How the server is talked to. Until that is known, nothing is sent.
#[derive(Clone, Default)]
enum Route {
    #[default]
    Unknown,
    Plain,
    Tunnel(Connection),
}

/// Outlives an actor that crashes.
struct Shared {
    setup: ClientSetup,
    /// For IPv4, and for IPv6 if the machine has it. The host knows a client by its socket, so every
    /// tunnel leaves from the same one.
    sockets: Vec<(Arc<Socket>, Mutex<Option<Endpoint>>)>,
    route: Arc<Mutex<Route>>,
    readers: Mutex<JoinSet<()>>,
    /// Opens the route and then reads its tunnel.
    opener: Mutex<JoinSet<()>>,
    closing: Mutex<Option<mpsc::Sender<()>>>,
}

#[derive(Clone)]
struct Link(Arc<Shared>);

pub fn start_client(
    setup: ClientSetup,
    thread: &Thread,
    directory: &Directory,
    port: &Port<Message>,
) -> io::Result<Closing> {
    let (v4, v6) =
        (Socket::bind((Ipv4Addr::UNSPECIFIED, 0))?, Socket::bind((Ipv6Addr::UNSPECIFIED, 0)));
    let sockets = std::iter::once(v4).chain(v6).map(|socket| (socket, Mutex::default())).collect();
    let ((route, readers, opener), (closing, closed)) = (Default::default(), mpsc::channel());
    let link = Link(Arc::new(Shared {
        setup,
        sockets,
        route,
        readers,
        opener,
        closing: Some(closing).into(),
    }));
    thread.start(directory, port, move || link.clone());
    Ok(Closing(closed))
}

impl Shared {
    fn socket_for(&self, peer: SocketAddr) -> io::Result<&(Arc<Socket>, Mutex<Option<Endpoint>>)> {
        let fitting =
            self.sockets.iter().find(|(socket, _)| socket.address.is_ipv4() == peer.is_ipv4());
        fitting.ok_or(io::ErrorKind::NetworkUnreachable.into())
    }

    fn endpoint_for(&self, server: SocketAddr) -> io::Result<Endpoint> {
        let (socket, endpoint) = self.socket_for(server)?;
        let mut endpoint = endpoint.lock();
        let made = endpoint.take().map_or_else(|| quic::caller(Arc::clone(socket)), Ok)?;
        Ok(endpoint.insert(made).clone())
    }

    async fn open(&self, address: String, patience: Duration) -> Result<(), NotOpened> {
        let (setup, was_found) =
            (self.setup.clone(), !matches!(*self.route.lock(), Route::Unknown));
        let found = blocking(move || opening::find(&address, patience, was_found, &setup)).await?;
        let (server, ClientSetup { inbox, news, profile, .. }) = (found.server, &self.setup);
        if found.kind == Kind::Plain {
            *self.route.lock() = Route::Plain;
            news(News::Opened(Ok(Opened { server, guest_password: None })));
            return Ok(());
        }

        self.route.lock().forget_if_plain();
        let unreachable =
            |error| NotOpened { why: format!("Cannot reach {server}: {error}."), may_pass: false };
        let tunnel = Tunnel::open(
            found,
            &self.endpoint_for(server).map_err(unreachable)?,
            patience,
            &self.setup,
        )
        .await?;
        let connection = tunnel.connection.clone();
        *self.route.lock() = Route::Tunnel(connection.clone());
        news(News::Opened(Ok(Opened {
            server,
            guest_password: Some(profile.identity.guest_password(tunnel.key)),
        })));

        let deliver = |port: u8, bytes| {
            inbox(Datagram {
                peer: SocketAddr::new(server.ip(), server.port().wrapping_add(port.into())),
                local_port: 0,
                bytes,
            });
        };
        tokio::select! {
            biased;
            end = quic::receive(&connection, deliver) => {
                news(News::Closed { why: opening::explain(&end), restarted: end == ConnectionError::Reset });
            }
            // Logging in again takes up the fetch where it stopped, or says why it cannot.
            Err(NotOpened { why, .. }) = tunnel.follow_edits(&self.setup) => news(News::Closed { why, restarted: false }),
        }
        Ok(())
    }
}

impl Route {
    fn forget_if_plain(&mut self) {
        if let Self::Plain = self {
            *self = Self::Unknown;
        }
    }
}

impl Actor for Link {
    type Message = Message;

    fn started(&mut self, _: &mut Context<Message>) {
        let mut readers = JoinSet::new();
        for (socket, _) in &self.0.sockets {
            let (route, inbox) = (Arc::clone(&self.0.route), Arc::clone(&self.0.setup.inbox));
            readers.spawn(Arc::clone(socket).read(move |peer, bytes| {
                let is_plain = matches!(*route.lock(), Route::Plain);
                is_plain
                    .then(|| inbox(Datagram { peer, local_port: 0, bytes: bytes.to_vec() }))
                    .is_some()
            }));
        }
        *self.0.readers.lock() = readers;
    }

    fn handle(&mut self, message: Message, _: &mut Context<Message>) {
        match message {
            Message::Send(Datagram { peer, bytes, .. }) => match &*self.0.route.lock() {
                Route::Unknown => {}
                Route::Plain => self
                    .0
                    .socket_for(peer)
                    .into_iter()
                    .for_each(|(socket, _)| socket.send(&bytes, peer)),
                Route::Tunnel(it) => quic::send(
                    it,
                    peer.port().wrapping_sub(it.remote_address().port()) as u8,
                    &bytes,
                ),
            },
            Message::Open { server, patience } => {
                let (shared, mut opener) = (Arc::clone(&self.0), JoinSet::new());
                opener.spawn(async move {
                    if let Err(refusal) = shared.open(server, patience).await {
                        (shared.setup.news)(News::Opened(Err(refusal)));
                    }
                });
                *self.0.opener.lock() = opener;
            }
            Message::SendAll(_)
            | Message::Arrive(_)
            | Message::Invite(..)
            | Message::Uninvite(_) => {}
        }
    }

    fn stopping(&mut self, _: &mut Context<Message>) {
        self.0.opener.lock().abort_all();
        let (readers, closing) =
            (std::mem::take(&mut *self.0.readers.lock()), self.0.closing.lock().take());
        if let Route::Tunnel(connection) = std::mem::take(&mut *self.0.route.lock()) {
            tokio::spawn(async move {
                quic::close(vec![connection], "").await;
                drop((readers, closing));
            });
        }
    }

    fn inspect(&self) -> Tree {
        match &*self.0.route.lock() {
            Route::Unknown => tree!({ "route": "unknown" }),
            Route::Plain => tree!({ "route": "plain" }),
            Route::Tunnel(it) => tree!({
                "route": "tunnel",
                "server": it.remote_address(),
                "round_trip_us": it.rtt().as_micros() as u64,
                "packets_lost": it.stats().path.lost_packets,
            }),
        }
    }
}
