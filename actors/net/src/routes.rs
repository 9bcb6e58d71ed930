//! How a host's datagrams reach each client that is not talked to in the clear.

use std::{
    collections::{HashMap, VecDeque},
    net::{Ipv4Addr, SocketAddr},
    time::{Duration, Instant},
};

use quinn::Connection;

use crate::Inbox;

/// By then the host has given up on a client, and sends it nothing that could leak.
const CLOSED_FOR: Duration = Duration::from_secs(3600);

#[derive(Clone)]
pub(crate) enum Route {
    /// To a client in this program.
    Memory(Inbox),
    Tunnel {
        connection: Connection,
        is_invited: bool,
    },
    /// Its tunnel has closed, and what is sent to it is dropped until then.
    Closed(Instant),
}

#[derive(Default)]
pub(crate) struct Routes {
    all: HashMap<SocketAddr, Route>,
    /// Oldest first.
    closed: VecDeque<(Instant, SocketAddr)>,
    in_memory: u16,
}

impl Routes {
    pub(crate) fn get(&mut self, peer: SocketAddr) -> Option<Route> {
        while let Some((until, peer)) =
            self.closed.pop_front_if(|(until, _)| *until <= Instant::now())
        {
            if matches!(self.all.get(&peer), Some(Route::Closed(latest)) if *latest == until) {
                self.all.remove(&peer);
            }
        }
        self.all.get(&peer).cloned()
    }

    /// Gives the client an address that no socket can have.
    pub(crate) fn add_in_memory(&mut self, inbox: Inbox) -> SocketAddr {
        self.in_memory = self.in_memory.wrapping_add(1);
        let [high, low] = self.in_memory.to_be_bytes();
        let address = (Ipv4Addr::new(127, 1, high, low), 0).into();
        self.all.insert(address, Route::Memory(inbox));
        address
    }

    pub(crate) fn remove(&mut self, peer: SocketAddr) {
        self.all.remove(&peer);
    }

    pub(crate) fn add_tunnel(&mut self, connection: Connection, is_invited: bool) {
        let earlier =
            self.all.insert(connection.remote_address(), Route::Tunnel { connection, is_invited });
        if let Some(Route::Tunnel { connection, .. }) = earlier {
            connection.close(0_u8.into(), b"");
        }
    }

    pub(crate) fn on_closed(&mut self, closed: &Connection) {
        let (peer, until) = (closed.remote_address(), Instant::now() + CLOSED_FOR);
        if matches!(self.get(peer), Some(Route::Tunnel { connection, .. }) if connection.stable_id() == closed.stable_id())
        {
            self.all.insert(peer, Route::Closed(until));
            self.closed.push_back((until, peer));
        }
    }

    pub(crate) fn tunnels(&self, only_invited: bool) -> Vec<Connection> {
        let tunnel = |route: &Route| match route {
            Route::Tunnel { connection, is_invited } if *is_invited || !only_invited => {
                Some(connection.clone())
            }
            _ => None,
        };
        self.all.values().filter_map(tunnel).collect()
    }
}
