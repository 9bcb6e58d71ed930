//! From a server's address to a way of talking to it, and then keeping up with its world.

use std::{io, net::SocketAddr, sync::Arc, time::Duration};

use quinn::{Connection, ConnectionError, Endpoint};
use shared::{
    Latest,
    link::{News, NotOpened},
};
use tokio::time::timeout;
use wire::{HostKey, ServerAddress};
use world::Assets;

use crate::{
    Inbox, NewsInbox, Profile,
    cache::WorldFolder,
    control::{Control, Hello, Offer, Request},
    fetch::Fetch,
    jobs::blocking,
    known_hosts::KnownHost,
    manifest::{self, Hash},
    probe::{self, Kind},
    quic,
};

const MAX_REASON_BYTES: usize = 200;

#[derive(Clone)]
pub struct ClientSetup {
    pub profile: Profile,
    /// Replaced by the host's, if those differ.
    pub files: Latest<Assets>,
    pub inbox: Inbox,
    pub news: NewsInbox,
}

/// A server that has answered, and is of a kind that it may be.
pub(crate) struct Found {
    pub(crate) server: SocketAddr,
    pub(crate) kind: Kind,
    /// With what is remembered of it filled in.
    address: ServerAddress,
    known: Option<KnownHost>,
}

/// A host that has shown the right key and let the client in.
pub(crate) struct Tunnel {
    pub(crate) connection: Connection,
    pub(crate) key: HostKey,
    control: Control,
    patience: Duration,
    /// Chosen once, so that a host cannot fill the cache.
    folder: Option<WorldFolder>,
    games_files: Option<Hash>,
}

fn refused(why: impl Into<String>) -> NotOpened {
    NotOpened { why: why.into(), may_pass: false }
}

fn failed(why: impl Into<String>) -> NotOpened {
    NotOpened { why: why.into(), may_pass: true }
}

/// This waits for the disk and the network. `was_found` says that its name has resolved before.
pub(crate) fn find(
    text: &str,
    patience: Duration,
    was_found: bool,
    setup: &ClientSetup,
) -> Result<Found, NotOpened> {
    let mut address: ServerAddress =
        text.parse().map_err(|why| refused(format!("That is no server's address: {why}.")))?;
    let (place, hosts) = (address.place(), &setup.profile.known_hosts);
    let known = hosts.get(&place).map_err(refused)?;
    let is_pasted = address.key.is_some();
    address.key = address.key.or(known.map(|it| it.key));
    address.invitation = address
        .invitation
        .or(known.filter(|it| address.key == Some(it.key)).and_then(|it| it.invitation));

    let server = crate::resolve(&place).map_err(|why| NotOpened { why, may_pass: was_found })?;
    let kind = probe::ask(server, patience)
        .map_err(|error| failed(format!("Cannot reach {server}: {error}.")))?;
    match kind.ok_or_else(|| {
        failed(format!(
            "No answer from {server}. Check the address, and that the server is running."
        ))
    })? {
        Kind::Plain if address.key.is_some() => {
            let remedy = match is_pasted {
                true => "Ask its owner for the address again.".to_owned(),
                false => format!(
                    "If another kind of server is there now, remove it from {}.",
                    hosts.path.display()
                ),
            };
            Err(refused(format!(
                "{place} should be a waygate host, but asks for your password in the clear. It was not sent. {remedy}"
            )))
        }
        kind => Ok(Found { server, kind, address, known }),
    }
}

impl Tunnel {
    /// Returns once the client has the host's world.
    pub(crate) async fn open(
        found: Found,
        endpoint: &Endpoint,
        patience: Duration,
        setup: &ClientSetup,
    ) -> Result<Self, NotOpened> {
        let Found { server, address, known, .. } = found;
        let place = address.place();
        let unfinished = |cause: &dyn std::fmt::Display| {
            failed(format!("{place} is a waygate host, but the link to it failed: {cause}."))
        };
        let connecting = endpoint.connect(server, "waygate").map_err(|it| unfinished(&it))?;
        let connection =
            timeout(patience, connecting).await.map_err(|_| unfinished(&"it stopped answering"))?;
        let connection = connection.map_err(|it| failed(explain(&it)))?;
        let key = quic::host_key(&connection).ok_or_else(|| unfinished(&"it has no key"))?;
        if address.key.is_some_and(|expected| expected != key) {
            return Err(refused(format!(
                "{place} has another key than it should, so someone may be posing as it. Your password was not sent. \
                 If its owner has changed the key, ask them for its new address."
            )));
        }

        let greeting = async {
            let mut control = Control::new(connection.open_bi().await?);
            control.send(&Hello { invitation: address.invitation }).await?;
            io::Result::Ok((control.receive().await?, control))
        };
        let greeted =
            timeout(patience, greeting).await.map_err(|_| unfinished(&"it stopped answering"))?;
        let (offer, control) = greeted.map_err(|it| unfinished(&it))?;
        let mut tunnel =
            Self { connection, key, control, patience, folder: None, games_files: None };
        let host = KnownHost { key, invitation: address.invitation };
        if known != Some(host) && !matches!(offer, Offer::NotInvited) {
            let hosts = Arc::clone(&setup.profile.known_hosts);
            if let Err(why) = blocking(move || hosts.put(&place, host)).await {
                (setup.news)(News::Notice(format!(
                    "This host's key will not be remembered: {why}"
                )));
            }
        }
        tunnel
            .take_up(offer, setup, &|done, total| (setup.news)(News::Fetching(done, total)))
            .await?;
        Ok(tunnel)
    }

    /// Takes up each later offer. It returns when the stream ends, or with why the world is stale.
    pub(crate) async fn follow_edits(mut self, setup: &ClientSetup) -> Result<(), NotOpened> {
        if let Some(theirs) = self.games_files {
            let own = setup.files.get();
            if blocking(move || manifest::outline(own.files())).await != theirs {
                let notice = "This host plays on other data files than yours, and they are not its to send, so things \
                              may look wrong. Start waygate with --dat-dir and the same files as the host.";
                (setup.news)(News::Notice(notice.to_owned()));
            }
        }
        while let Ok(offer) = self.control.receive().await {
            self.take_up(offer, setup, &|_, _| ()).await?;
        }
        Ok(())
    }

    async fn take_up(
        &mut self,
        offer: Offer,
        setup: &ClientSetup,
        progress: &(dyn Fn(u64, u64) + Sync),
    ) -> Result<(), NotOpened> {
        let (id, root) = match offer {
            Offer::NotInvited => {
                return Err(refused(
                    "This world is open only by invitation. Ask its owner for an address that has one.",
                ));
            }
            Offer::GameFiles(outline) => {
                self.games_files = Some(outline);
                return Ok(());
            }
            Offer::World { id, root } => (id, root),
        };
        let mut cache = setup.profile.cache.lock().await;
        let folder = self.folder.get_or_insert_with(|| cache.folder(self.key, &id));
        let current = setup.files.get();
        let mut fetch = Fetch { control: &mut self.control, patience: self.patience, progress };
        let fetched = fetch.world(root, Arc::clone(&current), folder, &mut cache).await;
        let files = fetched.map_err(|error| match error.kind() {
            io::ErrorKind::TimedOut
            | io::ErrorKind::ConnectionAborted
            | io::ErrorKind::NotConnected => failed("The host stopped sending its world."),
            _ => refused(format!("The host's world cannot be fetched: {error}.")),
        })?;
        if !Arc::ptr_eq(&files, &current) {
            setup.files.set(files);
        }
        self.control
            .send(&Request::Done)
            .await
            .map_err(|_| failed("The server has dropped the connection."))
    }
}

pub(crate) fn explain(end: &ConnectionError) -> String {
    match end {
        ConnectionError::ApplicationClosed(closed) if !closed.reason.is_empty() => {
            String::from_utf8_lossy(&closed.reason[..closed.reason.len().min(MAX_REASON_BYTES)])
                .replace(char::is_control, " ")
        }
        ConnectionError::TimedOut => "The server has stopped answering.".to_owned(),
        ConnectionError::ConnectionClosed(_)
        | ConnectionError::TransportError(_)
        | ConnectionError::VersionMismatch => {
            "The host turned the link down. It may be full, or run another version of waygate."
                .to_owned()
        }
        _ => "The server has dropped the connection.".to_owned(),
    }
}
