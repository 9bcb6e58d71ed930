//! A host's link, and the links of the clients in its own program.

use std::{
    io,
    net::{Ipv4Addr, SocketAddr},
    sync::{Arc, mpsc},
};

use parking_lot::Mutex;
use runtime::{Actor, Context, Directory, Port, Thread, Tree, tree};
use shared::link::{Datagram, Message};
use tokio::task::JoinSet;
use wire::ServerAddress;

use crate::{
    Closing, Inbox,
    door::{Doors, HostSetup},
    invitations::name_for_others,
    quic,
    routes::Route,
    socket::Socket,
};

/// An invitation takes the first free port of this many, from the usual one up.
const INVITATION_PORTS: u16 = 20;

/// Outlives an actor that crashes.
#[derive(Clone)]
pub struct HostLink(Arc<Shared>);

struct Shared {
    doors: Arc<Doors>,
    sockets: [Arc<Socket>; 2],
    tasks: Mutex<JoinSet<()>>,
    /// The door that an invitation has opened.
    friends_door: Mutex<Option<(SocketAddr, JoinSet<()>)>>,
    closing: Mutex<Option<mpsc::Sender<()>>>,
}

impl HostLink {
    pub fn start(
        setup: HostSetup,
        thread: &Thread,
        directory: &Directory,
        port: &Port<Message>,
    ) -> io::Result<(Self, Closing)> {
        let listen = setup.listen;
        let unbound = |error| {
            io::Error::other(format!("cannot listen on {listen} and the next port up: {error}"))
        };
        let (sockets, doors) =
            (Socket::bind_pair(listen).map_err(unbound)?, Arc::new(Doors::new(setup)));
        if doors.setup.needs_invitation {
            doors.invitations.begin()?;
        }
        let ((tasks, friends_door), (closing, closed)) = (Default::default(), mpsc::channel());
        let link = Self(Arc::new(Shared {
            doors,
            sockets,
            tasks,
            friends_door,
            closing: Some(closing).into(),
        }));
        let actor = link.clone();
        thread.start(directory, port, move || actor.clone());
        Ok((link, Closing(closed)))
    }

    pub fn address(&self) -> SocketAddr {
        self.0.sockets[0].address
    }

    /// What to give to players: with the key, and with the invitation if one is needed.
    pub fn public_address(&self) -> io::Result<ServerAddress> {
        self.address_of(self.address(), self.0.doors.setup.needs_invitation)
    }

    /// Starts the link of a client in this program. Its datagrams touch no socket.
    pub fn start_own_client(
        &self,
        inbox: Inbox,
        thread: &Thread,
        directory: &Directory,
        port: &Port<Message>,
    ) {
        let link = OwnClient {
            address: self.0.doors.routes.lock().add_in_memory(inbox),
            host: self.clone(),
        };
        thread.start(directory, port, move || link.clone());
    }

    fn address_of(&self, door: SocketAddr, needs_invitation: bool) -> io::Result<ServerAddress> {
        let Doors { setup, invitations, .. } = &*self.0.doors;
        let invitation = needs_invitation.then(|| invitations.begin()).transpose()?;
        Ok(ServerAddress {
            host: name_for_others(door),
            port: door.port(),
            key: Some(setup.profile.identity.host_key()),
            invitation,
        })
    }

    /// All are for one peer.
    fn send(&self, datagrams: Vec<Datagram>) {
        let Some(&Datagram { peer, .. }) = datagrams.first() else { return };
        let route = self.0.doors.routes.lock().get(peer);
        let socket = |local_port: u8| &self.0.sockets[usize::from(local_port != 0)];
        match route {
            Some(Route::Memory(inbox)) => {
                for Datagram { local_port, bytes, .. } in datagrams {
                    inbox(Datagram { peer: socket(local_port).address, local_port: 0, bytes });
                }
            }
            Some(Route::Tunnel { connection, .. }) => {
                datagrams.iter().for_each(|it| quic::send(&connection, it.local_port, &it.bytes));
            }
            None if peer.port() != 0 => {
                for run in datagrams.chunk_by(|a, b| a.local_port == b.local_port) {
                    socket(run[0].local_port).send_all(run, peer);
                }
            }
            Some(Route::Closed(_)) | None => {}
        }
    }

    /// This waits for the disk.
    fn invite(&self, listen: Option<SocketAddr>) -> io::Result<ServerAddress> {
        let mut door = self.0.friends_door.lock();
        let is_public = !self.address().ip().is_loopback() || self.0.doors.setup.needs_invitation;
        match (&*door, listen) {
            (Some((open, _)), Some(other)) if *open != other => Err(io::Error::other(format!(
                "friends come in at {open} already; end that with `invite off`"
            ))),
            (Some((open, _)), _) => self.address_of(*open, true),
            (None, None) if is_public => self.public_address(),
            (None, _) => {
                let mut usual = (0..INVITATION_PORTS)
                    .map(|step| (Ipv4Addr::UNSPECIFIED, ServerAddress::USUAL_PORT + step));
                let any = || {
                    usual
                        .find_map(|it| Socket::bind(it).ok())
                        .ok_or(io::ErrorKind::AddrInUse.into())
                };
                let socket = listen.map_or_else(any, Socket::bind)?;
                let (address, mut task) = (self.address_of(socket.address, true)?, JoinSet::new());
                task.spawn(Arc::clone(&self.0.doors).serve(Arc::clone(&socket), true));
                *door = Some((socket.address, task));
                Ok(address)
            }
        }
    }

    async fn uninvite(self) -> io::Result<()> {
        let doors = Arc::clone(&self.0.doors);
        let ended = crate::jobs::blocking(move || doors.invitations.end()).await;
        let (door, guests) =
            (self.0.friends_door.lock().take(), self.0.doors.routes.lock().tunnels(true));
        quic::close(guests, "The world's owner has ended the invitation.").await;
        drop(door);
        ended
    }
}

impl Actor for HostLink {
    type Message = Message;

    fn started(&mut self, _: &mut Context<Message>) {
        let (Shared { doors, sockets: [first, second], .. }, mut tasks) =
            (&*self.0, self.0.tasks.lock());
        if tasks.is_empty() {
            let (doors, needs_invitation) = (Arc::clone(doors), doors.setup.needs_invitation);
            tasks.spawn(Arc::clone(&doors).serve(Arc::clone(first), needs_invitation));
            tasks.spawn(Arc::clone(second).read(move |peer, bytes| {
                if !needs_invitation {
                    doors.on_plain(peer, 1, bytes);
                }
                true
            }));
        }
    }

    fn handle(&mut self, message: Message, _: &mut Context<Message>) {
        match message {
            Message::Send(_) | Message::SendAll(_) => self.send(message.into_datagrams()),
            Message::Invite(listen, reply) => {
                let link = self.clone();
                let explained = |error| format!("the world cannot be opened: {error}");
                tokio::task::spawn_blocking(move || {
                    reply.send(link.invite(listen).map_err(explained))
                });
            }
            Message::Uninvite(reply) => {
                let ending = self.clone().uninvite();
                tokio::spawn(async {
                    reply.send(
                        ending
                            .await
                            .map_err(|error| format!("the invitation was not deleted: {error}")),
                    )
                });
            }
            Message::Arrive(_) | Message::Open { .. } => {}
        }
    }

    fn stopping(&mut self, _: &mut Context<Message>) {
        let Shared { doors, tasks, friends_door, closing, .. } = &*self.0;
        let held =
            (std::mem::take(&mut *tasks.lock()), friends_door.lock().take(), closing.lock().take());
        let tunnels = doors.routes.lock().tunnels(false);
        tokio::spawn(async move {
            quic::close(tunnels, "The host has stopped.").await;
            drop(held);
        });
    }

    fn inspect(&self) -> Tree {
        let friends_door = self.0.friends_door.lock().as_ref().map(|(address, _)| *address);
        tree!({ "listens_on": self.address(), "friends_door": friends_door })
    }
}

#[derive(Clone)]
struct OwnClient {
    address: SocketAddr,
    host: HostLink,
}

impl Actor for OwnClient {
    type Message = Message;

    fn handle(&mut self, message: Message, _: &mut Context<Message>) {
        if let Message::Send(Datagram { peer, bytes, .. }) = message {
            let local_port = u8::from(peer != self.host.address());
            (self.host.0.doors.setup.inbox)(Datagram { peer: self.address, local_port, bytes });
        }
    }

    fn stopping(&mut self, _: &mut Context<Message>) {
        self.host.0.doors.routes.lock().remove(self.address);
    }

    fn inspect(&self) -> Tree {
        tree!({ "route": "memory", "known_to_the_host_as": self.address })
    }
}
