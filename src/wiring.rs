//! Which actors make a client and a host, and the order in which they stop.
//!
//! Real threads and the simulation start the same actors from here. They differ only in their
//! links, and in who polls the renderer.

use std::{path::PathBuf, sync::Arc};

use client::Peers;
use config::Settings;
use content::Content;
use net::Inbox;
use runtime::{Actor, Directory, Port};
use server::HostPeers;
use world::Assets;

/// Each stops once those before it have, so that its last messages still find a reader: physics
/// reports, session disconnects, the host hears of it and saves, and the store commits.
pub(crate) const CLIENT_STOP_ORDER: [&str; 9] = [
    "settings",
    "console",
    "teleport",
    "physics",
    "session",
    "link",
    "streaming",
    "environment",
    "audio",
];
pub(crate) const HOST_STOP_ORDER: [&str; 3] = ["host", "gates", "store"];

/// What to run: a client, a host, or a client with its embedded host.
pub struct LaunchOptions {
    pub assets: Arc<Assets>,
    pub settings: Settings,
    /// Watched for changes.
    pub config_file: Option<PathBuf>,
    pub client: Option<ClientOptions>,
    pub host: Option<HostOptions>,
}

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
}

pub struct HostOptions {
    pub content: Arc<Content>,
    pub database: store::Database,
    /// The account and password of the embedded client, whose player is an admin.
    pub owner: Option<(String, String)>,
    pub admins: Vec<String>,
    pub one_time_passwords: host::OneTimePasswords,
}

/// The ports of one running program.
#[derive(Clone)]
pub struct Program {
    pub directory: Directory,
    pub client: Option<Peers>,
    pub host: Option<HostPeers>,
    pub console: Port<shared::console::Message>,
    pub(crate) settings: Port<shared::settings::Message>,
}

/// Where an actor runs when threads are real. Those that may block have one to themselves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum ThreadGroup {
    Client,
    Network,
    Audio,
    Host,
    Disk,
}

pub(crate) trait Runner {
    fn start<A: Actor>(
        &mut self,
        group: ThreadGroup,
        port: &Port<A::Message>,
        build: impl FnMut() -> A + Send + 'static,
    );
}

impl Program {
    pub(crate) fn new(directory: Directory, plan: &LaunchOptions) -> Self {
        let client = plan.client.as_ref().map(|_| Peers::new(&directory));
        let host = plan.host.as_ref().map(|_| HostPeers::new(&directory));
        let (console, settings) = match (&client, &host) {
            (Some(Peers { console, settings, .. }), _)
            | (_, Some(HostPeers { console, settings, .. })) => (console.clone(), settings.clone()),
            (None, None) => unreachable!("a plan has a client or a host"),
        };
        Self { directory, client, host, console, settings }
    }

    /// Starts every actor but the links and the renderer. `own_host` is where the plan's listens.
    pub(crate) fn start(&self, plan: &LaunchOptions, own_host: &str, runner: &mut impl Runner) {
        if let Some((peers, host)) = self.host.as_ref().zip(plan.host.as_ref()) {
            start_host(peers, plan, host, runner);
        }
        if let Some((peers, client)) = self.client.as_ref().zip(plan.client.as_ref()) {
            let server = client.server.as_deref().unwrap_or(own_host).to_owned();
            let password = wire::Password::new(client.password.clone());
            let login =
                session::Login::new(server, client.account.clone(), password, client.entry.clone());
            start_client(peers, plan, login, client.sound.clone(), runner);
        }

        let Self { directory, client, host, .. } = self.clone();
        let (file, settings) = (plan.config_file.clone(), plan.settings.clone());
        let settings = settings::SettingsActor::new(file, settings, client.clone(), host.clone());
        runner.start(ThreadGroup::Client, &self.settings, move || settings.clone());
        runner.start(ThreadGroup::Client, &self.console, move || {
            console::Console::new(directory.clone(), client.clone(), host.clone())
        });
    }

    /// A file that cannot be watched costs a warning, and the game goes on.
    pub(crate) fn watch_config(&self, plan: &LaunchOptions) -> Option<settings::Watcher> {
        let watcher = settings::watch(plan.config_file.as_ref()?, self.settings.clone());
        watcher.inspect_err(|error| tracing::warn!("the config is not watched: {error}")).ok()
    }

    /// Everything but the renderer, which stops with whoever polls it.
    pub(crate) fn stop_order(&self) -> Vec<&'static str> {
        let mut order = CLIENT_STOP_ORDER.to_vec();
        // An embedded host must hear its client's last words before it stops. One that stands
        // alone needs its link a little longer, to say goodbye.
        order.extend(self.client.is_some().then_some("host-link"));
        order.extend(HOST_STOP_ORDER);
        order.extend(self.client.is_none().then_some("host-link"));
        let present = self.directory.names();
        order.retain(|actor| present.contains(actor));
        order
    }
}

pub(crate) fn session_inbox(peers: &Peers) -> Inbox {
    let session = peers.session.clone();
    Arc::new(move |datagram| session.send_or_drop(client::session::Message::Received(datagram)))
}

pub(crate) fn host_inbox(peers: &HostPeers) -> Inbox {
    let host = peers.host.clone();
    Arc::new(move |datagram| host.send_or_drop(server::host::Message::Received(datagram)))
}

pub(crate) fn renderer(
    peers: &Peers,
    plan: &LaunchOptions,
    client: &ClientOptions,
) -> impl FnMut() -> renderer::Renderer + use<> {
    let screenshots = client.screenshots.clone();
    rebuilder(peers, plan, move |peers, assets, settings| {
        renderer::Renderer::new(peers, assets, settings.clone(), screenshots.clone())
    })
}

fn start_client(
    peers: &Peers,
    plan: &LaunchOptions,
    login: session::Login,
    sound: audio::Output,
    runner: &mut impl Runner,
) {
    let session = move |peers, assets, settings: &_| {
        session::Session::new(peers, assets, settings, login.clone())
    };
    let audio = move |_, assets, settings: &_| audio::Audio::new(assets, settings, sound.clone());
    runner.start(ThreadGroup::Network, &peers.session, rebuilder(peers, plan, session));
    runner.start(ThreadGroup::Audio, &peers.audio, rebuilder(peers, plan, audio));
    runner.start(
        ThreadGroup::Client,
        &peers.streaming,
        rebuilder(peers, plan, streaming::Streaming::new),
    );
    runner.start(
        ThreadGroup::Client,
        &peers.physics,
        rebuilder(peers, plan, physics::Physics::new),
    );
    runner.start(
        ThreadGroup::Client,
        &peers.teleport,
        rebuilder(peers, plan, teleport::Teleport::new),
    );
    runner.start(
        ThreadGroup::Client,
        &peers.environment,
        rebuilder(peers, plan, environment::Environment::new),
    );
}

fn start_host(
    peers: &HostPeers,
    plan: &LaunchOptions,
    host: &HostOptions,
    runner: &mut impl Runner,
) {
    let (database, first_clock) =
        (host.database.clone(), host::first_clock(&plan.assets, &host.content));
    runner.start(ThreadGroup::Disk, &peers.store, move || {
        store::Store::new(database.clone(), first_clock)
    });

    let content = Arc::clone(&host.content);
    let gates =
        move |peers, _, settings: &_| gates::Gates::new(peers, Arc::clone(&content), settings);
    runner.start(ThreadGroup::Host, &peers.gates, rebuilder(peers, plan, gates));

    let owner =
        host.owner.clone().map(|(account, password)| (account, wire::Password::new(password)));
    let HostOptions { content, admins, one_time_passwords, .. } = host;
    let (assets, settings) = (Arc::clone(&plan.assets), plan.settings.host.clone());
    let setup = host::Setup {
        assets,
        content: Arc::clone(content),
        owner,
        admins: admins.clone(),
        one_time_passwords: one_time_passwords.clone(),
        settings,
    };
    let host = move |peers, _, _: &_| host::Host::new(setup.clone(), peers);
    runner.start(ThreadGroup::Host, &peers.host, rebuilder(peers, plan, host));
}

/// Keeps what it takes to build an actor, since after a panic it is built again.
fn rebuilder<P: Clone, A, F: Fn(P, Arc<Assets>, &Settings) -> A>(
    peers: &P,
    plan: &LaunchOptions,
    new: F,
) -> impl FnMut() -> A + use<P, A, F> {
    let (peers, assets, settings) =
        (peers.clone(), Arc::clone(&plan.assets), plan.settings.clone());
    move || new(peers.clone(), Arc::clone(&assets), &settings)
}
