//! The real link: an actor that sends on UDP sockets, and a task for each that reads.

use std::{
    io,
    net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket},
    sync::Arc,
};

use runtime::{Actor, Context, Directory, Port, Thread};
use shared::link::{Datagram, Message};
use tokio::sync::oneshot;

/// What a link does with each datagram that arrives.
pub type Inbox = Arc<dyn Fn(Datagram) + Send + Sync>;

/// The protocol sends at most 484 bytes. Anything longer than this is cut, and fails its checksum.
const MAX_DATAGRAM: usize = 2048;
/// Tries at finding two free ports in a row.
const PORT_SEARCHES: usize = 64;

/// Each socket with its number as a [`Datagram::local_port`].
pub struct Sockets(Vec<(u8, UdpSocket)>);

impl Sockets {
    /// A client of an embedded host cannot be reached from the network at all.
    pub fn for_client(loopback_only: bool) -> io::Result<Self> {
        let bind = |ip: IpAddr| UdpSocket::bind((ip, 0)).map(|socket| (0, socket));
        if loopback_only {
            return Ok(Self(vec![bind(Ipv4Addr::LOCALHOST.into())?]));
        }
        let (v4, v6) = (bind(Ipv4Addr::UNSPECIFIED.into())?, bind(Ipv6Addr::UNSPECIFIED.into()));
        Ok(Self(std::iter::once(v4).chain(v6).collect()))
    }

    /// Binds the port and the next one up. Port 0 means any such pair.
    pub fn for_host(address: SocketAddr) -> io::Result<Self> {
        let bind_pair = || {
            let first = UdpSocket::bind(address)?;
            let next = first.local_addr()?.port().checked_add(1);
            let next = next.ok_or_else(|| io::Error::other("there is no port above it"))?;
            Ok(Self(vec![(0, first), (1, UdpSocket::bind((address.ip(), next))?)]))
        };
        let searches = if address.port() == 0 { PORT_SEARCHES } else { 1 };
        (1..searches).fold(bind_pair(), |pair, _| pair.or_else(|_| bind_pair()))
    }

    pub fn address(&self) -> io::Result<SocketAddr> {
        self.0[0].1.local_addr()
    }

    /// The sockets close, and their tasks end, when the actor has stopped.
    pub fn start(
        self,
        thread: &Thread,
        directory: &Directory,
        port: &Port<Message>,
        inbox: Inbox,
    ) -> io::Result<()> {
        let mut sockets = Vec::new();
        for (local_port, socket) in self.0 {
            socket.set_nonblocking(true)?;
            let reading = read(socket.try_clone()?, local_port, Arc::clone(&inbox));
            let (_reader, dropped) = oneshot::channel();
            thread.spawn(async move {
                tokio::select! { () = reading => {}, _ = dropped => {} }
            });
            let is_ipv4 = socket.local_addr()?.is_ipv4();
            sockets.push(Bound { local_port, is_ipv4, socket, _reader });
        }
        let link = Link { sockets: sockets.into(), inbox };
        thread.start(directory, port, move || link.clone());
        Ok(())
    }
}

async fn read(socket: UdpSocket, local_port: u8, inbox: Inbox) {
    let Ok(socket) = tokio::net::UdpSocket::from_std(socket) else {
        return tracing::error!("a socket could not be watched, and will receive nothing");
    };
    let mut buffer = [0; MAX_DATAGRAM];
    loop {
        match socket.recv_from(&mut buffer).await {
            Ok((length, peer)) => {
                inbox(Datagram { peer, local_port, bytes: buffer[..length].to_vec() })
            }
            // Windows reports here that an earlier datagram found nobody listening.
            Err(error) => tracing::debug!("receiving: {error}"),
        }
    }
}

struct Bound {
    local_port: u8,
    is_ipv4: bool,
    socket: UdpSocket,
    /// Dropping this ends the task that reads the socket.
    _reader: oneshot::Sender<()>,
}

#[derive(Clone)]
struct Link {
    sockets: Arc<[Bound]>,
    inbox: Inbox,
}

impl Actor for Link {
    type Message = Message;

    fn handle(&mut self, message: Message, _: &mut Context<Message>) {
        let Message::Send(Datagram { peer, local_port, bytes }) = message else { return };
        let fits =
            |bound: &&Bound| bound.local_port == local_port && bound.is_ipv4 == peer.is_ipv4();
        let socket = self.sockets.iter().find(fits).ok_or(io::ErrorKind::NetworkUnreachable.into());
        // A datagram that cannot leave is as good as lost, which the protocol repairs or reports.
        if let Err(error) = socket.and_then(|bound| bound.socket.send_to(&bytes, peer)) {
            tracing::debug!("sending to {peer}: {error}");
        }
    }

    /// Hands on what the system has received and the reading tasks have not got to yet.
    fn stopping(&mut self, _: &mut Context<Message>) {
        let mut buffer = [0; MAX_DATAGRAM];
        for &Bound { local_port, ref socket, .. } in self.sockets.iter() {
            while let Ok((length, peer)) = socket.recv_from(&mut buffer) {
                (self.inbox)(Datagram { peer, local_port, bytes: buffer[..length].to_vec() });
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::{sync::mpsc, time::Duration};

    use runtime::{Clock, Control, Threads};

    use super::*;

    #[test]
    fn a_stopped_link_ends_its_reading_task_while_the_thread_goes_on() {
        const PATIENCE: Duration = Duration::from_secs(30);
        let directory = Directory::new(Clock::real(), 0);
        let thread = Threads::new().unwrap().thread("network").unwrap();
        let (sockets, (keep, received)) = (Sockets::for_client(true).unwrap(), mpsc::channel());
        let address = sockets.address().unwrap();
        let inbox = Arc::new(move |datagram: Datagram| _ = keep.send(datagram.bytes));
        sockets.start(&thread, &directory, &directory.port("link", 4), inbox).unwrap();

        UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap().send_to(b"ping", address).unwrap();
        assert_eq!(received.recv_timeout(PATIENCE), Ok(b"ping".to_vec()));
        directory.order("link", Control::Stop).unwrap();
        assert_eq!(received.recv_timeout(PATIENCE), Err(mpsc::RecvTimeoutError::Disconnected));
    }
}
