//! A process on one thread and a virtual clock, with a network that can be made bad.

mod network;

use std::{
    cell::RefCell,
    marker::PhantomData,
    net::{Ipv4Addr, SocketAddr},
    rc::Rc,
    time::Duration,
};

use anyhow::Result;
use net::Inbox;
use runtime::{Actor, Control, Directory, Port, Simulation};
use shared::link;

pub use self::network::Faults;
use self::network::{Link, Network};
use crate::wiring::{LinkRole, Runner, ThreadGroup};

/// Where a simulated host listens.
const HOST_ADDRESS: SocketAddr = SocketAddr::new(std::net::IpAddr::V4(Ipv4Addr::LOCALHOST), 9000);

pub struct Simulated {
    pub simulation: Simulation,
    directory: Directory,
    network: Rc<RefCell<Network>>,
    clients_started: u16,
    /// Actors whose doings a recording holds as input, and that must not do it all again.
    absent: &'static [&'static str],
    /// Set when a recording has the link's answers.
    asks_link: bool,
}

impl Simulated {
    pub fn new(seed: u64) -> Self {
        let mut simulation = Simulation::new(seed);
        let (directory, network) = (simulation.directory(), Rc::new(Network::new(seed).into()));
        Self { simulation, directory, network, clients_started: 0, absent: &[], asks_link: false }
    }

    /// The first client draws the random numbers that a recorded one with this seed drew.
    pub(crate) fn for_replay(seed: u64, asks_link: bool) -> Self {
        let simulated = Self::new(seed);
        let directory = Directory::new(simulated.simulation.clock().clone(), seed);
        Self { directory, absent: &["navigation", "scripting"], asks_link, ..simulated }
    }

    pub fn set_faults(&mut self, faults: Faults) {
        self.network.borrow_mut().faults = faults;
    }
}

impl Runner for Simulated {
    fn directory(&self) -> Directory {
        self.directory.clone()
    }

    fn start<A: Actor>(
        &mut self,
        _: ThreadGroup,
        directory: &Directory,
        port: &Port<A::Message>,
        build: impl FnMut() -> A + Send + 'static,
    ) {
        match self.absent.contains(&port.name()) {
            true => self.simulation.start(directory, port, || Absent(PhantomData)),
            false => self.simulation.start(directory, port, build),
        }
    }

    fn asks_link(&self) -> bool {
        self.asks_link
    }

    fn start_link(
        &mut self,
        role: LinkRole,
        directory: &Directory,
        port: &Port<link::Message>,
        inbox: Inbox,
    ) -> Result<Option<SocketAddr>> {
        let (address, ports) = match role {
            LinkRole::Host(..) => (HOST_ADDRESS, 2),
            LinkRole::OwnClient | LinkRole::Client(..) => {
                self.clients_started = self.clients_started.wrapping_add(1);
                let [high, low] = self.clients_started.to_be_bytes();
                ((Ipv4Addr::new(127, 1, high, low), 50_000).into(), 1)
            }
        };
        let link = Link::new(&self.network, address, ports, &inbox);
        self.simulation.start(directory, port, move || link.clone());
        Ok(Some(address))
    }

    fn start_renderer(
        &mut self,
        directory: &Directory,
        port: &Port<client::renderer::Message>,
        build: impl FnMut() -> renderer::Renderer + 'static,
    ) {
        self.simulation.start(directory, port, build);
    }

    fn stop(&mut self, directory: &Directory, actor: &'static str) {
        let in_flight = *self.network.borrow().faults.delay.end();
        self.simulation.run_for(in_flight);
        directory.order(actor, Control::Stop).ok();
        self.simulation.run_for(Duration::ZERO);
    }
}

struct Absent<M>(PhantomData<M>);

impl<M: runtime::Message> Actor for Absent<M> {
    type Message = M;

    fn handle(&mut self, _: M, _: &mut runtime::Context<M>) {}
}
