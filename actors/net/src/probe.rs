//! Finds out whether a server is there, and what kind it is.

use std::{
    io,
    net::{Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
    time::{Duration, Instant},
};

use wire::{ServerAddress, probe};

const REPEAT: Duration = Duration::from_millis(500);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Waygate,
    Plain,
}

/// For a list of servers. This waits for the network, for two seconds after the name is found.
pub fn is_up(server: &str) -> bool {
    let address = server.parse::<ServerAddress>().and_then(|it| crate::resolve(&it.place()));
    address.is_ok_and(|address| matches!(ask(address, Duration::from_secs(2)), Ok(Some(_))))
}

/// From a socket of its own, since ACE takes the question for a login from there. Silence says
/// nothing of the kind: anyone can cause that.
pub(crate) fn ask(server: SocketAddr, patience: Duration) -> io::Result<Option<Kind>> {
    let socket = match server {
        SocketAddr::V4(_) => UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0)),
        SocketAddr::V6(_) => UdpSocket::bind((Ipv6Addr::UNSPECIFIED, 0)),
    }?;
    let (began, mut ask_after, mut buffer) = (Instant::now(), Duration::ZERO, [0; 512]);
    while let waited = began.elapsed()
        && waited < patience
    {
        if waited >= ask_after {
            socket.send_to(&probe::question(), server)?;
            ask_after = waited + REPEAT;
        }
        socket.set_read_timeout(Some(ask_after.min(patience) - waited))?;
        let Ok((length, from)) = socket.recv_from(&mut buffer) else { continue };
        if from.ip() != server.ip() || from.port().wrapping_sub(server.port()) > 1 {
            continue;
        }
        match &buffer[..length] {
            probe::WAYGATE_ANSWER => return Ok(Some(Kind::Waygate)),
            answer if probe::is_plain_answer(answer) => return Ok(Some(Kind::Plain)),
            _ => {}
        }
    }
    Ok(None)
}
