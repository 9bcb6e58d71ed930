//! Which actors make a client and a host, and the order in which they stop.
//!
//! Real threads and the simulation start the same actors from here. They differ only in their
//! [`Runner`].

use std::{
    net::{Ipv4Addr, SocketAddr},
    path::PathBuf,
    sync::Arc,
};

use anyhow::Result;
use client::{Peers, party::Party};
use config::Settings;
use content::Content;
use net::{Inbox, NewsInbox};
use parking_lot::Mutex;
use runtime::{Actor, ActorId, Directory, Port};
use server::HostPeers;
use shared::{Latest, Saved};
use world::Assets;

/// Each stops once those before it have, so that its last messages still find a reader: physics
/// reports, session disconnects, the host hears of it and saves, and the store commits.
pub(crate) const CLIENT_STOP_ORDER: [&str; 11] = [
    "console",
    "scripting",
    "navigation",
    "teleport",
    "physics",
    "session",
    "link",
    "streaming",
    "environment",
    "audio",
    "renderer",
];
/// The link outlasts the host, to carry its goodbyes.
pub(crate) const HOST_STOP_ORDER: [&str; 6] =
    ["console", "editor", "host", "gates", "store", "host-link"];

/// What a process starts with.
pub struct LaunchOptions {
    pub assets: Arc<Assets>,
    pub settings: Settings,
    /// Watched for changes.
    pub config_file: Option<PathBuf>,
    /// Where the clients keep what is the player's on this server, such as plugins' settings.
    /// Without it they keep nothing.
    pub folder: Option<PathBuf>,
    pub clients: Vec<ClientOptions>,
    pub host: Option<HostOptions>,
}

#[derive(Clone)]
pub struct ClientOptions {
    /// `None` is the embedded host, wherever it comes to listen.
    pub server: Option<String>,
    pub account: String,
    pub password: String,
    pub entry: session::Entry,
    pub sound: audio::Output,
    pub screenshots: PathBuf,
    /// Where to save a recording.
    pub record: Option<PathBuf>,
    /// Where rewinds are saved. Without it none is kept.
    pub rewinds: Option<PathBuf>,
}

pub struct HostOptions {
    /// It listens on the next port up too. Port 0 means any such pair.
    pub listen: SocketAddr,
    /// Whether only those who have the invitation may come in there.
    pub needs_invitation: bool,
    /// Without it nobody can be invited.
    pub invitation_file: Option<PathBuf>,
    /// Whether the files were built from a source, and so may be sent to clients.
    pub shares_files: bool,
    /// The source to follow.
    pub draft: Option<editor::Draft>,
    pub content: Arc<Content>,
    pub database: store::Database,
    /// The account and password of the embedded client, whose player is an admin.
    pub owner: Option<(String, String)>,
    pub admins: Vec<String>,
    pub one_time_passwords: host::OneTimePasswords,
}

impl HostOptions {
    /// On loopback, with no admin.
    pub fn new(content: Content, database: store::Database) -> Self {
        Self {
            listen: (Ipv4Addr::LOCALHOST, 0).into(),
            needs_invitation: false,
            invitation_file: None,
            shares_files: false,
            draft: None,
            content: content.into(),
            database,
            owner: None,
            admins: Vec::new(),
            one_time_passwords: Default::default(),
        }
    }
}

/// Where an actor runs when threads are real. Those that may block have one to themselves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ThreadGroup {
    Client,
    Network,
    Audio,
    Scripts,
    Host,
    Disk,
}

pub enum LinkRole<'a> {
    Host(&'a HostOptions, Latest<Assets>),
    /// Of this process's host.
    OwnClient,
    Client(NewsInbox, Latest<Assets>),
}

/// What runs a process's actors: real threads and sockets, or a simulation.
pub trait Runner {
    /// What the process's own directory is to be.
    fn directory(&self) -> Directory;

    fn start<A: Actor>(
        &mut self,
        group: ThreadGroup,
        directory: &Directory,
        port: &Port<A::Message>,
        build: impl FnMut() -> A + Send + 'static,
    );

    /// Whether a link to a server must find out what kind it is before session logs in.
    fn asks_link(&self) -> bool;

    /// Returns the address that a host's link listens on.
    fn start_link(
        &mut self,
        role: LinkRole,
        directory: &Directory,
        port: &Port<shared::link::Message>,
        inbox: Inbox,
    ) -> Result<Option<SocketAddr>>;

    fn start_renderer(
        &mut self,
        directory: &Directory,
        port: &Port<client::renderer::Message>,
        build: impl FnMut() -> renderer::Renderer + 'static,
    );

    /// Returns once the actor has stopped, or has been given up on.
    fn stop(&mut self, directory: &Directory, actor: &'static str);
}

/// What the actors of one client, or of the host, are built from.
#[derive(Clone)]
pub(crate) struct Parts<P> {
    pub(crate) directory: Directory,
    pub(crate) peers: P,
    pub(crate) assets: Latest<Assets>,
    pub(crate) settings: Arc<Settings>,
    pub(crate) party: Party,
    pub(crate) objects: Arc<Mutex<state::ObjectPool>>,
}

impl<P: Clone + Send + 'static> Parts<P> {
    /// Keeps what it takes to build an actor, since after a panic it is built again.
    fn rebuilder<A, F: Fn(P, Arc<Assets>, &Settings) -> A>(
        &self,
        new: F,
    ) -> impl FnMut() -> A + use<P, A, F> {
        let Self { peers, assets, settings, .. } = self.clone();
        move || new(peers.clone(), assets.get(), &settings)
    }

    fn start<A: Actor>(
        &self,
        runner: &mut impl Runner,
        group: ThreadGroup,
        port: &Port<A::Message>,
        new: impl Fn(P, Arc<Assets>, &Settings) -> A + Send + 'static,
    ) {
        runner.start(group, &self.directory, port, self.rebuilder(new));
    }
}

pub(crate) fn start_renderer(
    runner: &mut impl Runner,
    parts: &Parts<Peers>,
    client: &ClientOptions,
) {
    let (screenshots, party) = (client.screenshots.clone(), parts.party.clone());
    let build = parts.rebuilder(move |peers, assets, settings| {
        renderer::Renderer::new(peers, party.clone(), assets, settings.clone(), screenshots.clone())
    });
    runner.start_renderer(&parts.directory, &parts.peers.renderer, build);
}

/// Starts every actor of a client but its renderer. On an error it has started none.
pub(crate) fn start_client(
    runner: &mut impl Runner,
    parts: &Parts<Peers>,
    client: &ClientOptions,
    server: String,
    host: Option<&HostPeers>,
    folder: Option<PathBuf>,
    rewind: Option<Arc<dyn client::rewind::Rewind>>,
) -> Result<()> {
    use ThreadGroup::{Audio, Client, Network, Scripts};
    let Parts { directory, peers, .. } = parts;

    let session = peers.session.clone();
    let inbox = move |datagram| session.send_or_drop(client::session::Message::Received(datagram));
    let session = peers.session.clone();
    let news = Arc::new(move |news| session.send_or_drop(client::session::Message::Link(news)));
    let role = if client.server.is_some() {
        LinkRole::Client(news, parts.assets.clone())
    } else {
        LinkRole::OwnClient
    };
    runner.start_link(role, directory, &peers.link, Arc::new(inbox))?;

    let password = wire::Password::new(client.password.clone());
    let login = session::Login::new(server, client.account.clone(), password, client.entry.clone());
    let login = login.asking_link(client.server.is_some() && runner.asks_link());
    let login = login.sharing(Arc::clone(&parts.objects)).noting_in(rewind);
    parts.start(runner, Network, &peers.session, move |peers, assets, settings| {
        session::Session::new(peers, assets, settings, login.clone())
    });
    let sound = client.sound.clone();
    parts.start(runner, Audio, &peers.audio, move |peers, assets, settings| {
        audio::Audio::new(peers.renderer, assets, settings, sound.clone())
    });
    parts.start(runner, Client, &peers.streaming, streaming::Streaming::new);
    let is_first = parts.party.members().is_empty();
    parts.start(runner, Client, &peers.physics, move |peers, assets, settings| {
        let physics = physics::Physics::new(peers, assets, settings);
        if is_first { physics } else { physics.unwatched() }
    });
    parts.start(runner, Client, &peers.teleport, teleport::Teleport::new);
    parts.start(runner, Client, &peers.environment, environment::Environment::new);

    let file = |name| folder.as_ref().map(|folder| folder.join(name));
    let (party, memory) = (parts.party.clone(), Saved::open(file("navigation.json")));
    parts.start(runner, Client, &peers.navigation, move |peers, assets, _| {
        navigation::Navigation::new(peers, assets, party.clone(), memory.clone())
    });
    let (party, memory) = (parts.party.clone(), Saved::open(file("plugins.json")));
    parts.start(runner, Scripts, &peers.scripting, move |peers, _, _| {
        scripting::Scripting::new(peers, party.clone(), memory.clone())
    });

    let host = host.map(|host| HostPeers { console: peers.console.clone(), ..host.clone() });
    let (directory, party) = (directory.clone(), parts.party.clone());
    parts.start(runner, Client, &peers.console, move |peers, _, _| {
        console::Console::new(directory.clone(), Some(peers), host.clone(), party.clone())
    });
    Ok(())
}

/// Returns where the host listens, and its actors that clients have no port to.
pub(crate) fn start_host(
    runner: &mut impl Runner,
    parts: &Parts<HostPeers>,
    options: &HostOptions,
) -> Result<(SocketAddr, Option<ActorId>)> {
    use ThreadGroup::{Client, Disk, Host};
    let Parts { directory, peers, assets, settings, .. } = parts;
    let HostOptions { content, database, owner, admins, one_time_passwords, draft, .. } = options;

    let host = peers.host.clone();
    let inbox = move |datagram| host.send_or_drop(server::host::Message::Received(datagram));
    let address = runner.start_link(
        LinkRole::Host(options, assets.clone()),
        directory,
        &peers.link,
        Arc::new(inbox),
    )?;

    let (database, first_clock) = (database.clone(), host::first_clock(&assets.get(), content));
    runner.start(Disk, directory, &peers.store, move || {
        store::Store::new(database.clone(), first_clock)
    });

    let content = Latest::new(Arc::clone(content));
    let realms = content.clone();
    parts.start(runner, Host, &peers.gates, move |peers, _, settings| {
        gates::Gates::new(peers, realms.get(), settings)
    });

    let setup = host::Setup {
        assets: assets.clone(),
        content: content.clone(),
        owner: owner.clone().map(|(account, password)| (account, wire::Password::new(password))),
        admins: admins.clone(),
        one_time_passwords: one_time_passwords.clone(),
        settings: settings.host.clone(),
    };
    parts
        .start(runner, Host, &peers.host, move |peers, _, _| host::Host::new(setup.clone(), peers));

    let editor = draft.clone().map(|draft| {
        let (port, files) = (directory.port("editor", 16), assets.clone());
        parts.start(runner, Host, &port, move |peers, _, _| {
            editor::Editor::new(peers, draft.clone(), files.clone(), content.clone())
        });
        port.id()
    });
    let directory = directory.clone();
    parts.start(runner, Client, &peers.console, move |peers, _, _| {
        console::Console::new(directory.clone(), None, Some(peers), Party::default())
    });
    Ok((address.unwrap_or(options.listen), editor))
}
