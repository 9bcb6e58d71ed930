//! Where waygate clients come in: it accepts their tunnels, checks invitations, and serves the world.

use std::{
    io,
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    sync::{Arc, Weak},
    time::Duration,
};

use parking_lot::Mutex;
use quinn::{Connection, Incoming};
use shared::{Latest, link::Datagram};
use tokio::{
    sync::{OnceCell, watch},
    task::JoinSet,
    time::timeout,
};
use wire::probe;
use world::Assets;

use crate::{
    Inbox, Profile,
    control::{Control, Hello, Offer, Request},
    invitations::Invitations,
    jobs::blocking,
    manifest::{self, Hash, Manifest, Manifests},
    quic,
    routes::Routes,
    socket::Socket,
};

const MAX_TUNNELS: usize = 2048;
/// Room for two full parties.
const MAX_TUNNELS_FROM_ONE_ADDRESS: usize = 200;
const GREETING_LIMIT: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub struct HostSetup {
    /// It listens on the next port up too. Port 0 means any such pair.
    pub listen: SocketAddr,
    /// Whether only waygate clients that have the invitation may come in there.
    pub needs_invitation: bool,
    /// Without it nobody can be invited.
    pub invitation_file: Option<PathBuf>,
    pub profile: Profile,
    pub files: Latest<Assets>,
    /// `None` if the files were not built from a source, and so are not the host's to send.
    pub world_id: Option<String>,
    pub inbox: Inbox,
}

/// What all of a host's doors share.
pub(crate) struct Doors {
    pub(crate) setup: HostSetup,
    pub(crate) routes: Mutex<Routes>,
    pub(crate) invitations: Invitations,
    files: watch::Receiver<Arc<Assets>>,
    manifests: tokio::sync::Mutex<Manifests>,
    outline: OnceCell<Hash>,
}

impl Doors {
    pub(crate) fn new(setup: HostSetup) -> Self {
        let (announce, files) = watch::channel(setup.files.get());
        setup.files.watch(move |files| _ = announce.send(Arc::clone(files)));
        let invitations = Invitations::new(setup.invitation_file.clone());
        Self {
            setup,
            routes: Mutex::default(),
            invitations,
            files,
            manifests: Default::default(),
            outline: OnceCell::new(),
        }
    }

    /// Serves a socket until the future is dropped. A door that needs an invitation takes nothing in the clear.
    pub(crate) async fn serve(self: Arc<Self>, socket: Arc<Socket>, needs_invitation: bool) {
        let endpoint = match quic::listen(Arc::clone(&socket), &self.setup.profile.identity) {
            Ok(endpoint) => endpoint,
            Err(error) => {
                return tracing::error!("{} cannot be listened on: {error}", socket.address);
            }
        };
        let question = probe::question();
        let reading = Arc::clone(&socket).read(|peer, bytes| {
            if bytes == question {
                socket.send(probe::WAYGATE_ANSWER, peer);
            } else if probe::is_of_the_game(bytes) && !needs_invitation {
                self.on_plain(peer, 0, bytes);
            }
            probe::is_of_the_game(bytes)
        });
        let accepting = async {
            let (mut visits, mut visitors) = (JoinSet::new(), Vec::<Weak<IpAddr>>::new());
            while let Some(incoming) = endpoint.accept().await {
                while visits.try_join_next().is_some() {}
                visitors.retain(|it| it.strong_count() > 0);
                let from = Arc::new(incoming.remote_address().ip());
                let neighbours =
                    visitors.iter().filter_map(Weak::upgrade).filter(|it| *it == from).count();
                if !incoming.remote_address_validated() {
                    incoming.retry().ok();
                } else if visitors.len() >= MAX_TUNNELS
                    || neighbours >= MAX_TUNNELS_FROM_ONE_ADDRESS
                {
                    incoming.refuse();
                } else {
                    visitors.push(Arc::downgrade(&from));
                    let doors = Arc::clone(&self);
                    visits.spawn(async move {
                        if let Err(error) = doors.receive(incoming, needs_invitation).await {
                            tracing::debug!("a tunnel from {from} ended: {error}");
                        }
                    });
                }
            }
        };
        tokio::join!(reading, accepting);
    }

    /// Nobody can speak in the clear for a client that has another route.
    pub(crate) fn on_plain(&self, peer: SocketAddr, local_port: u8, bytes: &[u8]) {
        if peer.port() != 0 && self.routes.lock().get(peer).is_none() {
            (self.setup.inbox)(Datagram { peer, local_port, bytes: bytes.to_vec() });
        }
    }

    async fn receive(&self, incoming: Incoming, needs_invitation: bool) -> io::Result<()> {
        let greeting = async {
            let connection = incoming.await?;
            let mut control = Control::new(connection.accept_bi().await?);
            io::Result::Ok((control.receive().await?, connection, control))
        };
        let (Hello { invitation }, connection, mut control) =
            timeout(GREETING_LIMIT, greeting).await??;
        if needs_invitation && !self.invitations.admits(invitation) {
            control.send(&Offer::NotInvited).await?;
            timeout(GREETING_LIMIT, connection.closed()).await?;
            return Ok(());
        }

        self.routes.lock().add_tunnel(connection.clone(), needs_invitation);
        let (_routed, peer) = (Routed(self, &connection), connection.remote_address());
        let deliver = |local_port, bytes| (self.setup.inbox)(Datagram { peer, local_port, bytes });
        tokio::select! {
            biased;
            end = quic::receive(&connection, deliver) => Err(end.into()),
            Err(error) = self.offer_world(&mut control) => Err(error),
        }
    }

    async fn offer_world(&self, control: &mut Control) -> io::Result<()> {
        let mut files = self.files.clone();
        loop {
            let assets = Arc::clone(&files.borrow_and_update());
            let manifest = match &self.setup.world_id {
                Some(id) => self
                    .manifests
                    .lock()
                    .await
                    .of(Arc::clone(&assets))
                    .await
                    .ok()
                    .map(|it| (id.clone(), it)),
                None => None,
            };
            if let Some((id, manifest)) = manifest {
                control.send(&Offer::World { id, root: manifest.root }).await?;
                send_blobs(control, &manifest).await?;
            } else {
                let outline = self
                    .outline
                    .get_or_init(|| blocking(move || manifest::outline(assets.files())));
                control.send(&Offer::GameFiles(*outline.await)).await?;
            }
            files.changed().await.map_err(io::Error::other)?;
        }
    }
}

async fn send_blobs(control: &mut Control, manifest: &Arc<Manifest>) -> io::Result<()> {
    while let Request::Blobs(hashes) = control.receive().await? {
        for hash in hashes {
            let manifest = Arc::clone(manifest);
            let bytes = blocking(move || manifest.read(&hash)).await;
            control
                .out
                .write_all(
                    &bytes.ok_or_else(|| io::Error::other("it asked for what is not there"))?,
                )
                .await?;
        }
    }
    Ok(())
}

/// Closes a tunnel's route however its task ends.
struct Routed<'a>(&'a Doors, &'a Connection);

impl Drop for Routed<'_> {
    fn drop(&mut self) {
        self.0.routes.lock().on_closed(self.1);
    }
}
