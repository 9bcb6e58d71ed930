//! A process on real threads, sockets and time.

use std::{
    collections::{BTreeMap, BTreeSet},
    net::{Ipv4Addr, SocketAddr},
    path::Path,
    time::Duration,
};

use anyhow::{Context, Result};
use console::ControlSocket;
use crossbeam_channel::{Receiver, Sender};
use net::{Inbox, Sockets};
use renderer::Renderer;
use runtime::{Actor, Clock, Control, Directory, Port, Supervised, Thread, Threads};

use crate::{
    process::Process,
    signals::StopOnSignal,
    wiring::{LaunchOptions, LinkRole, Runner, ThreadGroup},
};

/// How long one actor gets to stop before it is left behind.
const STOP_PATIENCE: Duration = Duration::from_secs(10);
const STUCK_CHECK: Duration = Duration::from_secs(5);
pub const ANY_LOOPBACK_PORT: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 0);

/// A process that signals and the control socket can reach.
pub(crate) struct Live {
    pub(crate) process: Process<Threaded>,
    _control: Option<ControlSocket>,
    _signals: StopOnSignal,
}

impl Live {
    pub(crate) fn start(options: &LaunchOptions, data_dir: &Path) -> Result<Self> {
        let runner = Threaded::new(options)?;
        let _signals = StopOnSignal::new(&runner.directory);
        let process = Process::start(runner, options)?;
        let of_client = process.clients().next().map(|client| &client.peers.console);
        let console = of_client.or(process.host.as_ref().map(|host| &host.peers.console));
        let _control = console.and_then(|console| {
            ControlSocket::open(data_dir, console.clone())
                .inspect_err(|error| tracing::warn!("there will be no control socket: {error}"))
                .ok()
        });
        Ok(Self { process, _control, _signals })
    }

    /// Gives the main thread to the renderers, with no window, until a shutdown is asked for.
    pub(crate) fn run_windowless(&mut self) {
        while self.process.directory.shutdown().is_none() {
            self.process.runner.poll_renderers();
            self.process.remove_failed_clients();
        }
    }

    pub(crate) fn stop(mut self) -> Result<()> {
        self.process.stop()
    }
}

/// Renderers run on the thread that owns this.
pub struct Threaded {
    directory: Directory,
    threads: Threads,
    groups: BTreeMap<ThreadGroup, Thread>,
    /// Not polled yet, so a window may still take one.
    new_renderers: Vec<Supervised<Renderer>>,
    windowless: Vec<Supervised<Renderer>>,
    wake: Sender<()>,
    woken: Receiver<()>,
}

impl Threaded {
    pub fn new(options: &LaunchOptions) -> Result<Self> {
        let (directory, threads) = (Directory::new(Clock::real(), entropy()?), Threads::new()?);
        let has_host = options.host.is_some();
        let groups = [
            (ThreadGroup::Client, "actors", true),
            (ThreadGroup::Network, "network", true),
            (ThreadGroup::Audio, "audio", true),
            (ThreadGroup::Host, "host", has_host),
            (ThreadGroup::Disk, "disk", has_host),
        ];
        let needed = groups.into_iter().filter(|&(.., is_needed)| is_needed);
        let groups: BTreeMap<_, _> = needed
            .map(|(group, name, _)| Ok((group, threads.thread(name)?)))
            .collect::<Result<_>>()?;
        groups[&ThreadGroup::Network].spawn(warn_of_stuck_actors(directory.clone()));

        let (wake, woken) = crossbeam_channel::bounded(1);
        let (new_renderers, windowless) = Default::default();
        let threaded = Self { directory, threads, groups, new_renderers, windowless, wake, woken };
        threaded.directory.on_shutdown(threaded.waker());
        Ok(threaded)
    }

    /// For a window to poll.
    pub(crate) fn take_renderer(&mut self) -> Option<Supervised<Renderer>> {
        self.new_renderers.pop()
    }

    /// Polls the renderers that have no window, then sleeps until one has more to do or a client
    /// or the process is to end.
    fn poll_renderers(&mut self) {
        for renderer in std::mem::take(&mut self.new_renderers) {
            renderer.wake_with(self.waker());
            renderer.directory().on_shutdown(self.waker());
            self.windowless.push(renderer);
        }
        let next_timer = self.windowless.iter_mut().filter_map(Supervised::poll).min();
        self.woken.recv_timeout(next_timer.unwrap_or(Duration::MAX)).ok();
    }

    fn waker(&self) -> impl Fn() + Send + Sync + use<> {
        let wake = self.wake.clone();
        move || _ = wake.try_send(())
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

    fn start_link(
        &mut self,
        role: LinkRole,
        directory: &Directory,
        port: &Port<shared::link::Message>,
        inbox: Inbox,
    ) -> Result<SocketAddr> {
        let sockets = match role {
            LinkRole::Host { listen } => Sockets::for_host(listen)
                .with_context(|| format!("cannot listen on {listen} and the next port up"))?,
            LinkRole::Client { of_own_host } => {
                Sockets::for_client(of_own_host).context("cannot open a socket")?
            }
        };
        let address = sockets.address()?;
        sockets.start(&self.groups[&ThreadGroup::Network], directory, port, inbox)?;
        Ok(address)
    }

    fn start_renderer(
        &mut self,
        directory: &Directory,
        port: &Port<client::renderer::Message>,
        build: impl FnMut() -> Renderer + 'static,
    ) {
        self.new_renderers.push(self.threads.on_main(directory, port, build));
    }

    fn stop(&mut self, directory: &Directory, actor: &'static str) {
        // A renderer has nothing to save, and runs on this very thread.
        if actor == "renderer" {
            for renderers in [&mut self.new_renderers, &mut self.windowless] {
                renderers.retain(|renderer| renderer.directory() != directory);
            }
            return;
        }
        directory.order(actor, Control::Stop).ok();
        if !directory.wait_for_stop(actor, STOP_PATIENCE) {
            directory.note_loss(format!("the {actor} actor is stuck; what it held is lost"));
        }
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
