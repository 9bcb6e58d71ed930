//! A process on real threads, sockets and time.

use std::{
    collections::{BTreeMap, BTreeSet},
    net::SocketAddr,
    sync::{Arc, OnceLock},
    time::Duration,
};

use anyhow::{Context, Result};
use client::party::Party;
use console::ControlSocket;

use net::{Closing, HostLink, Inbox, Profile};
use renderer::{Clients, Renderer};
use runtime::{Actor, Clock, Control, Directory, Port, Supervised, Thread, Threads};

use crate::{
    paths::Paths,
    process::Process,
    signals::StopOnSignal,
    wiring::{LaunchOptions, LinkRole, Runner, ThreadGroup},
};

/// How long one actor gets to stop before it is left behind.
const STOP_PATIENCE: Duration = Duration::from_secs(10);
const STUCK_CHECK: Duration = Duration::from_secs(5);

/// A process that signals and the control socket can reach.
pub(crate) struct Live {
    pub(crate) process: Process<Threaded>,
    _control: Option<ControlSocket>,
    _signals: StopOnSignal,
}

impl Live {
    pub(crate) fn start(options: &LaunchOptions, paths: &Paths) -> Result<Self> {
        let runner = Threaded::new(options, paths.profile()?)?;
        let _signals = StopOnSignal::new(&runner.directory);
        let process = Process::start(runner, options)?;
        let (party, of_host) =
            (process.party.clone(), process.host.as_ref().map(|host| host.peers.console.clone()));
        let console =
            move || party.members().first().map(|it| it.peers.console.clone()).or(of_host.clone());
        let _control = ControlSocket::open(&paths.data, console)
            .inspect_err(|error| tracing::warn!("there will be no control socket: {error}"))
            .ok();
        process.party.wake_with(process.runner.waker());
        Ok(Self { process, _control, _signals })
    }

    /// Gives the main thread to the renderers, with no window, until a shutdown is asked for.
    pub(crate) fn run_windowless(&mut self) {
        let (wake, woken) = crossbeam_channel::bounded(1);
        self.wake_with(Box::new(move || _ = wake.try_send(())));
        while self.serve() {
            let next_timer = self.renderers().iter_mut().filter_map(Supervised::poll).min();
            woken.recv_timeout(next_timer.unwrap_or(Duration::MAX)).ok();
        }
    }

    pub(crate) fn stop(mut self) -> Result<()> {
        self.process.stop()
    }
}

impl Clients for Live {
    fn party(&self) -> &Party {
        &self.process.party
    }

    fn renderers(&mut self) -> &mut [Supervised<Renderer>] {
        &mut self.process.runner.renderers
    }

    fn serve(&mut self) -> bool {
        self.process.serve();
        self.process.directory.shutdown().is_none()
    }

    fn wake_with(&mut self, wake: Box<dyn Fn() + Send + Sync>) {
        self.process.runner.wake.get_or_init(|| wake);
    }
}

/// Renderers run on the thread that owns this.
pub struct Threaded {
    directory: Directory,
    threads: Threads,
    groups: BTreeMap<ThreadGroup, Thread>,
    renderers: Vec<Supervised<Renderer>>,
    profile: Profile,
    pub(crate) host_link: Option<HostLink>,
    /// Of each link that has sockets, by its directory and name.
    closings: Vec<(Directory, &'static str, Closing)>,
    /// Set by whichever loop has the main thread, which polls everything before it first sleeps.
    wake: Arc<OnceLock<Box<dyn Fn() + Send + Sync>>>,
}

impl Threaded {
    pub fn new(options: &LaunchOptions, profile: Profile) -> Result<Self> {
        let (directory, threads) = (Directory::new(Clock::real(), entropy()?), Threads::new()?);
        let has_host = options.host.is_some();
        let groups = [
            (ThreadGroup::Client, "actors", true),
            (ThreadGroup::Network, "network", true),
            (ThreadGroup::Audio, "audio", true),
            (ThreadGroup::Scripts, "scripts", true),
            (ThreadGroup::Host, "host", has_host),
            (ThreadGroup::Disk, "disk", has_host),
        ];
        let needed = groups.into_iter().filter(|&(.., is_needed)| is_needed);
        let groups: BTreeMap<_, _> = needed
            .map(|(group, name, _)| {
                let start = if group == ThreadGroup::Network {
                    Threads::network_thread
                } else {
                    Threads::thread
                };
                Ok((group, start(&threads, name)?))
            })
            .collect::<Result<_>>()?;
        groups[&ThreadGroup::Network].spawn(warn_of_stuck_actors(directory.clone()));

        let threaded = Self {
            directory,
            threads,
            groups,
            renderers: Vec::new(),
            profile,
            host_link: None,
            closings: Vec::new(),
            wake: Arc::default(),
        };
        threaded.directory.on_shutdown(threaded.waker());
        Ok(threaded)
    }

    fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        let wake = Arc::clone(&self.wake);
        move || wake.get().into_iter().for_each(|wake| wake())
    }
}

impl Runner for Threaded {
    fn directory(&self) -> Directory {
        self.directory.clone()
    }

    fn start<A: Actor>(
        &mut self,
        group: ThreadGroup,
        directory: &Directory,
        port: &Port<A::Message>,
        build: impl FnMut() -> A + Send + 'static,
    ) {
        self.groups[&group].start(directory, port, build);
    }

    fn asks_link(&self) -> bool {
        true
    }

    fn start_link(
        &mut self,
        role: LinkRole,
        directory: &Directory,
        port: &Port<shared::link::Message>,
        inbox: Inbox,
    ) -> Result<Option<SocketAddr>> {
        let (thread, profile) = (&self.groups[&ThreadGroup::Network], self.profile.clone());
        let closing = match role {
            LinkRole::Host(options, files) => {
                let setup = net::HostSetup {
                    listen: options.listen,
                    needs_invitation: options.needs_invitation,
                    invitation_file: options.invitation_file.clone(),
                    world_id: options
                        .shares_files
                        .then(|| options.content.identity().as_str().to_owned()),
                    profile,
                    files,
                    inbox,
                };
                let (link, closing) = HostLink::start(setup, thread, directory, port)?;
                self.host_link = Some(link);
                Some(closing)
            }
            LinkRole::OwnClient => {
                self.host_link
                    .as_ref()
                    .context("there is no host")?
                    .start_own_client(inbox, thread, directory, port);
                None
            }
            LinkRole::Client(news, files) => {
                let setup = net::ClientSetup { profile, files, inbox, news };
                Some(
                    net::start_client(setup, thread, directory, port)
                        .context("cannot open a socket")?,
                )
            }
        };
        self.closings.extend(closing.map(|it| (directory.clone(), port.name(), it)));
        Ok(self.host_link.as_ref().map(HostLink::address))
    }

    fn start_renderer(
        &mut self,
        directory: &Directory,
        port: &Port<client::renderer::Message>,
        build: impl FnMut() -> Renderer + 'static,
    ) {
        let renderer = self.threads.on_main(directory, port, build);
        renderer.wake_with(self.waker());
        directory.on_shutdown(self.waker());
        self.renderers.push(renderer);
    }

    fn stop(&mut self, directory: &Directory, actor: &'static str) {
        // A renderer has nothing to save, and runs on this very thread.
        if actor == "renderer" {
            return self.renderers.retain(|renderer| renderer.directory() != directory);
        }
        directory.order(actor, Control::Stop).ok();
        if !directory.wait_for_stop(actor, STOP_PATIENCE) {
            directory.note_loss(format!("the {actor} actor is stuck; what it held is lost"));
        }
        self.closings
            .extract_if(.., |(of, link, _)| of == directory && *link == actor)
            .for_each(|(.., it)| it.wait());
    }
}

/// Warns once each time that an actor becomes stuck.
async fn warn_of_stuck_actors(process: Directory) {
    let mut were_stuck = BTreeSet::new();
    loop {
        tokio::time::sleep(STUCK_CHECK).await;
        let directories = process.children().into_iter().chain([process.clone()]);
        let rows = directories.flat_map(|directory| directory.report());
        let stuck: BTreeSet<_> = rows.filter(|row| row.stuck).map(|row| row.name).collect();
        for actor in stuck.difference(&were_stuck) {
            tracing::warn!("the {actor} actor has been handling one message for seconds");
        }
        were_stuck = stuck;
    }
}

pub(crate) fn entropy() -> Result<u64> {
    getrandom::u64().map_err(anyhow::Error::msg).context("the system gave no random numbers")
}
