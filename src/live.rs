//! A program on real threads, sockets and time.

use std::{
    collections::BTreeMap,
    net::{Ipv4Addr, SocketAddr},
    path::Path,
    time::Duration,
};

use anyhow::{Context, Error, Result};
use console::ControlSocket;
use net::Sockets;
use renderer::Renderer;
use runtime::{Actor, Clock, Control, Directory, Port, Supervised, Thread, Threads};

use crate::{
    recording::Recorder,
    signals::StopOnSignal,
    wiring::{self, LaunchOptions, Program, Runner, ThreadGroup},
};

/// How long one actor gets to stop before it is left behind.
const STOP_PATIENCE: Duration = Duration::from_secs(10);
const STUCK_CHECK: Duration = Duration::from_secs(5);
pub(crate) const ANY_LOOPBACK_PORT: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

pub(crate) struct Live {
    pub(crate) program: Program,
    pub(crate) host_address: Option<SocketAddr>,
    /// For the caller to poll, on the main thread.
    pub(crate) renderer: Option<Supervised<Renderer>>,
    _groups: ThreadGroups,
    _control: Option<ControlSocket>,
    _watcher: Option<settings::Watcher>,
    _recorder: Option<Recorder>,
    _signals: StopOnSignal,
}

struct ThreadGroups(BTreeMap<ThreadGroup, Thread>);

impl Runner for ThreadGroups {
    fn start<A: Actor>(
        &mut self,
        group: ThreadGroup,
        port: &Port<A::Message>,
        build: impl FnMut() -> A + Send + 'static,
    ) {
        self.0[&group].start(port, build);
    }
}

impl ThreadGroups {
    fn new(threads: &Threads, plan: &LaunchOptions) -> Result<Self> {
        let (client, host) = (plan.client.is_some(), plan.host.is_some());
        let groups = [
            (ThreadGroup::Client, "actors", true),
            (ThreadGroup::Network, "network", true),
            (ThreadGroup::Audio, "audio", client),
            (ThreadGroup::Host, "host", host),
            (ThreadGroup::Disk, "disk", host),
        ];
        let needed = groups.into_iter().filter(|&(.., is_needed)| is_needed);
        needed
            .map(|(group, name, _)| Ok((group, threads.thread(name)?)))
            .collect::<Result<_>>()
            .map(Self)
    }
}

impl Live {
    /// If the plan has a host, it listens on `listen`.
    pub(crate) fn start(plan: &LaunchOptions, listen: SocketAddr, data_dir: &Path) -> Result<Self> {
        let directory = Directory::new(Clock::real(), entropy()?);
        let program = Program::new(directory.clone(), plan);
        let threads = Threads::new(&directory)?;
        let mut groups = ThreadGroups::new(&threads, plan)?;
        let network = &groups.0[&ThreadGroup::Network];

        network.spawn(warn_of_stuck_actors(directory.clone()));

        let mut host_address = None;
        if let Some(peers) = &program.host {
            let sockets = Sockets::for_host(listen)
                .with_context(|| format!("cannot listen on {listen} and the next port up"))?;
            host_address = Some(sockets.address()?);
            sockets.start(network, &peers.link, wiring::host_inbox(peers))?;
        }
        let mut renderer = None;
        if let Some((peers, client)) = program.client.as_ref().zip(plan.client.as_ref()) {
            let sockets =
                Sockets::for_client(client.server.is_none()).context("cannot open a socket")?;
            sockets.start(network, &peers.link, wiring::session_inbox(peers))?;
            renderer =
                Some(threads.on_main(&peers.renderer, wiring::renderer(peers, plan, client)));
        }
        let own_host = host_address.unwrap_or(listen);
        let _recorder = Recorder::start(plan, &program, own_host)?;
        let (_signals, _watcher) = (StopOnSignal::new(&directory), program.watch_config(plan));
        program.start(plan, &own_host.to_string(), &mut groups);

        let _control = ControlSocket::open(data_dir, program.console.clone())
            .inspect_err(|error| tracing::warn!("there will be no control socket: {error}"))
            .ok();
        Ok(Self {
            program,
            host_address,
            renderer,
            _groups: groups,
            _control,
            _watcher,
            _recorder,
            _signals,
        })
    }

    /// Gives the main thread to the renderer, with no window, until a shutdown is asked for.
    pub(crate) fn run_windowless(&mut self) {
        let (wake, woken) = crossbeam_channel::bounded(1);
        let wake = move || _ = wake.try_send(());
        if let Some(renderer) = &self.renderer {
            renderer.wake_with(wake.clone());
        }
        self.program.directory.on_shutdown(wake);
        while self.program.directory.shutdown().is_none() {
            let next_timer = self.renderer.as_mut().and_then(Supervised::poll);
            woken.recv_timeout(next_timer.unwrap_or(Duration::MAX)).ok();
        }
    }

    /// Logs off and saves. Fails if the program is ending because something did, or lost anything.
    pub(crate) fn stop(self) -> Result<()> {
        let directory = self.program.directory.clone();
        for actor in self.program.stop_order() {
            directory.order(actor, Control::Stop)?;
            if !directory.wait_for_stop(actor, STOP_PATIENCE) {
                directory.note_loss(format!("the {actor} actor is stuck; what it held is lost"));
            }
        }
        drop(self);
        directory.outcome().map_err(Error::msg)
    }
}

/// Warns once each time that an actor becomes stuck.
async fn warn_of_stuck_actors(directory: Directory) {
    let mut were_stuck = Vec::new();
    loop {
        tokio::time::sleep(STUCK_CHECK).await;
        let stuck: Vec<_> =
            directory.report().iter().filter(|row| row.stuck).map(|row| row.name).collect();
        for actor in stuck.iter().filter(|actor| !were_stuck.contains(*actor)) {
            tracing::warn!("the {actor} actor has been handling one message for seconds");
        }
        were_stuck = stuck;
    }
}

pub(crate) fn entropy() -> Result<u64> {
    getrandom::u64().map_err(anyhow::Error::msg).context("the system gave no random numbers")
}
