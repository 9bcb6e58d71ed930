//! Datagrams in memory, lost, doubled and delayed to order.

use std::{
    cell::RefCell, collections::BTreeMap, net::SocketAddr, ops::RangeInclusive, rc::Rc,
    time::Duration,
};

use net::Inbox;
use runtime::{Actor, Context};
use shared::link::{Datagram, Message};

const NO_NETWORK: &str = "a simulated run has no network; add --realtime";

/// What happens to each datagram. Unequal delays are what reorders them.
#[derive(Clone, Debug)]
pub struct Faults {
    pub loss: f64,
    pub duplication: f64,
    pub delay: RangeInclusive<Duration>,
}

impl Default for Faults {
    fn default() -> Self {
        let loopback = Duration::from_millis(1);
        Self { loss: 0.0, duplication: 0.0, delay: loopback..=loopback }
    }
}

pub(super) struct Network {
    pub(super) faults: Faults,
    rng: fastrand::Rng,
    /// Who listens at each address, and which of their ports it is.
    listeners: BTreeMap<SocketAddr, (Inbox, u8)>,
}

impl Network {
    pub(super) fn new(seed: u64) -> Self {
        let rng = fastrand::Rng::with_seed(seed);
        Self { faults: Faults::default(), rng, listeners: BTreeMap::new() }
    }
}

#[derive(Clone)]
pub(super) struct Link {
    address: SocketAddr,
    network: Rc<RefCell<Network>>,
}

impl Link {
    /// Listens on `ports` ports, from the one in `address` up.
    pub(super) fn new(
        network: &Rc<RefCell<Network>>,
        address: SocketAddr,
        ports: u8,
        inbox: &Inbox,
    ) -> Self {
        let link = Self { address, network: Rc::clone(network) };
        let listeners =
            (0..ports).map(|number| (link.address_of(number), (Inbox::clone(inbox), number)));
        network.borrow_mut().listeners.extend(listeners);
        link
    }

    fn address_of(&self, local_port: u8) -> SocketAddr {
        SocketAddr::new(self.address.ip(), self.address.port() + u16::from(local_port))
    }
}

impl Actor for Link {
    type Message = Message;

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        let Network { faults, rng, listeners } = &mut *self.network.borrow_mut();
        match message {
            Message::Send(_) | Message::SendAll(_) => {
                for datagram in message.into_datagrams() {
                    let copies = if rng.f64() < faults.duplication { 2 } else { 1 };
                    for _ in 0..copies {
                        let (least, most) = (*faults.delay.start(), *faults.delay.end());
                        let delay = least + (most - least).mul_f64(rng.f64());
                        if rng.f64() >= faults.loss {
                            ctx.after(delay, Message::Arrive(datagram.clone()));
                        }
                    }
                }
            }
            Message::Open { .. } => {}
            Message::Invite(_, reply) => reply.send(Err(NO_NETWORK.to_owned())),
            Message::Uninvite(reply) => reply.send(Err(NO_NETWORK.to_owned())),
            Message::Arrive(Datagram { peer, local_port, bytes }) => {
                if let Some((inbox, arrives_on)) = listeners.get(&peer) {
                    inbox(Datagram {
                        peer: self.address_of(local_port),
                        local_port: *arrives_on,
                        bytes,
                    });
                }
            }
        }
    }

    fn stopping(&mut self, _: &mut Context<Message>) {
        self.network.borrow_mut().listeners.retain(|address, _| address.ip() != self.address.ip());
    }
}
