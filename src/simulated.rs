//! Programs on one thread and a virtual clock, joined by a network that can be made bad.

mod network;

use std::{
    cell::RefCell,
    net::{Ipv4Addr, SocketAddr},
    rc::Rc,
    time::Duration,
};

use client::renderer;
use net::Inbox;
use runtime::{Actor, Answer, Control, Directory, Port, Simulation};
use shared::{
    console::{self, Outcome},
    link::Message,
};

pub use self::network::Faults;
use self::network::{Link, Network};
use crate::wiring::{self, LaunchOptions, Program, Runner, ThreadGroup};

/// Where a simulated host listens.
pub const HOST_ADDRESS: SocketAddr =
    SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 9000);
/// Longer than any command takes.
const MAX_COMMAND: Duration = Duration::from_secs(8 * 24 * 3600);

pub struct Simulated {
    pub simulation: Simulation,
    network: Rc<RefCell<Network>>,
    clients_started: u16,
}

impl Simulated {
    pub fn new(seed: u64) -> Self {
        Self {
            simulation: Simulation::new(seed),
            network: Rc::new(Network::new(seed).into()),
            clients_started: 0,
        }
    }

    pub fn set_faults(&mut self, faults: Faults) {
        self.network.borrow_mut().faults = faults;
    }

    pub fn start(&mut self, plan: &LaunchOptions) -> Program {
        let seed = self.simulation.directory().seed();
        self.start_seeded(plan, seed)
    }

    pub(crate) fn start_seeded(&mut self, plan: &LaunchOptions, seed: u64) -> Program {
        let program = self.start_unwatched(plan, seed);
        if let Some((peers, client)) = program.client.as_ref().zip(plan.client.as_ref()) {
            self.simulation.start(
                &program.directory,
                &peers.renderer,
                wiring::renderer(peers, plan, client),
            );
        }
        program
    }

    /// With another actor in the renderer's place.
    pub(crate) fn start_watched<A: Actor<Message = renderer::Message>>(
        &mut self,
        plan: &LaunchOptions,
        watcher: impl FnMut() -> A + 'static,
    ) -> Program {
        let program = self.start_unwatched(plan, 0);
        if let Some(peers) = &program.client {
            self.simulation.start(&program.directory, &peers.renderer, watcher);
        }
        program
    }

    fn start_unwatched(&mut self, plan: &LaunchOptions, seed: u64) -> Program {
        let program = Program::new(Directory::new(self.simulation.clock().clone(), seed), plan);
        let directory = &program.directory;
        if let Some(peers) = &program.host {
            self.link(directory, &peers.link, HOST_ADDRESS, 2, &wiring::host_inbox(peers));
        }
        if let Some(peers) = &program.client {
            self.clients_started += 1;
            let [high, low] = self.clients_started.to_be_bytes();
            let address = (Ipv4Addr::new(127, 1, high, low), 50_000).into();
            self.link(directory, &peers.link, address, 1, &wiring::session_inbox(peers));
        }
        program.start(plan, &HOST_ADDRESS.to_string(), &mut (&mut self.simulation, directory));
        program
    }

    /// Lets time pass until the command has answered. `None` if the program ended instead.
    pub fn run(&mut self, program: &Program, line: &str) -> Option<Outcome> {
        let (reply, answer) = Answer::awaited();
        program.console.send_or_drop(console::Message::Run(line.into(), reply));
        let mut outcome = None;
        self.simulation.run_until(MAX_COMMAND, || {
            outcome = answer.take();
            outcome.is_some() || program.directory.shutdown().is_some()
        });
        outcome
    }

    /// Logs off and saves, as closing the window does.
    pub fn stop(&mut self, program: &Program) {
        for actor in program.stop_order().into_iter().chain(["renderer"]) {
            let in_flight = *self.network.borrow().faults.delay.end();
            self.simulation.run_for(in_flight);
            program.directory.order(actor, Control::Stop).ok();
        }
        self.simulation.run_for(Duration::ZERO);
    }

    fn link(
        &mut self,
        directory: &Directory,
        port: &Port<Message>,
        address: SocketAddr,
        ports: u8,
        inbox: &Inbox,
    ) {
        let link = Link::new(&self.network, address, ports, inbox);
        self.simulation.start(directory, port, move || link.clone());
    }
}

impl Runner for (&mut Simulation, &Directory) {
    fn start<A: Actor>(
        &mut self,
        _: ThreadGroup,
        port: &Port<A::Message>,
        build: impl FnMut() -> A + Send + 'static,
    ) {
        self.0.start(self.1, port, build);
    }
}
