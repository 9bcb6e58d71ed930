//! A UDP socket that the game's own datagrams and QUIC can share.

use std::{
    io::{self, IoSliceMut},
    net::{SocketAddr, UdpSocket},
    pin::Pin,
    sync::Arc,
    task::{Context, Poll, ready},
};

use parking_lot::Mutex;
use quinn::{
    AsyncUdpSocket, UdpPoller,
    udp::{RecvMeta, Transmit},
};
use shared::link::Datagram;
use tokio::sync::mpsc;

/// The game sends at most 484 bytes, and QUIC 1,200. Anything longer is cut, and fails its check.
const MAX_DATAGRAM: usize = 2048;
const MAX_WAITING_FOR_QUIC: usize = 1024;
/// Linux cuts one send into no more than so many datagrams.
const MAX_SEGMENTS: usize = 64;
/// Tries at finding two free ports in a row.
const PORT_SEARCHES: usize = 64;

#[derive(Debug)]
pub(crate) struct Socket {
    io: UdpSocket,
    pub(crate) address: SocketAddr,
    to_quic: mpsc::Sender<(SocketAddr, Vec<u8>)>,
    for_quic: Mutex<mpsc::Receiver<(SocketAddr, Vec<u8>)>>,
}

impl Socket {
    pub(crate) fn bind(address: impl Into<SocketAddr>) -> io::Result<Arc<Self>> {
        let io = UdpSocket::bind(address.into())?;
        io.set_nonblocking(true)?;
        let (to_quic, for_quic) = mpsc::channel(MAX_WAITING_FOR_QUIC);
        Ok(Arc::new(Self { address: io.local_addr()?, io, to_quic, for_quic: for_quic.into() }))
    }

    /// Binds the port and the next one up. Port 0 means any such pair.
    pub(crate) fn bind_pair(address: SocketAddr) -> io::Result<[Arc<Self>; 2]> {
        let bind_pair = || {
            let first = Self::bind(address)?;
            let next = first.address.port().checked_add(1);
            let next = next.ok_or_else(|| io::Error::other("there is no port above it"))?;
            Ok([first, Self::bind((address.ip(), next))?])
        };
        let searches = if address.port() == 0 { PORT_SEARCHES } else { 1 };
        (1..searches).fold(bind_pair(), |pair, _| pair.or_else(|_| bind_pair()))
    }

    /// A datagram that cannot leave is as good as lost, which either protocol repairs or reports.
    pub(crate) fn send(&self, bytes: &[u8], peer: SocketAddr) {
        if let Err(error) = self.io.send_to(bytes, peer) {
            tracing::debug!("sending to {peer}: {error}");
        }
    }

    /// Datagrams of one length, and then one that is shorter, can pass through the system as one.
    pub(crate) fn send_all(&self, mut datagrams: &[Datagram], peer: SocketAddr) {
        while let Some(first) = datagrams.first() {
            let length = first.bytes.len();
            let equal = datagrams.iter().take_while(|it| it.bytes.len() == length).count();
            let shorter = datagrams.get(equal).is_some_and(|it| it.bytes.len() < length);
            let run;
            (run, datagrams) = datagrams.split_at((equal + usize::from(shorter)).min(MAX_SEGMENTS));
            // Not every system or network device can cut them up.
            if run.len() == 1 || !self.send_segments(run, peer) {
                run.iter().for_each(|it| self.send(&it.bytes, peer));
            }
        }
    }

    #[cfg(target_os = "linux")]
    fn send_segments(&self, run: &[Datagram], peer: SocketAddr) -> bool {
        use std::os::fd::AsRawFd;

        use nix::sys::socket::{ControlMessage, MsgFlags, SockaddrStorage, sendmsg};

        let parts: Vec<_> = run.iter().map(|it| io::IoSlice::new(&it.bytes)).collect();
        let (length, peer) = (run[0].bytes.len() as u16, SockaddrStorage::from(peer));
        let cut = [ControlMessage::UdpGsoSegments(&length)];
        sendmsg(self.io.as_raw_fd(), &parts, &cut, MsgFlags::empty(), Some(&peer)).is_ok()
    }

    #[cfg(not(target_os = "linux"))]
    fn send_segments(&self, _: &[Datagram], _: SocketAddr) -> bool {
        false
    }

    /// Offers each datagram to `take`, and gives QUIC those that it leaves. This never ends.
    pub(crate) async fn read(self: Arc<Self>, take: impl Fn(SocketAddr, &[u8]) -> bool) {
        let Ok(socket) = self.io.try_clone().and_then(tokio::net::UdpSocket::from_std) else {
            return tracing::error!("a socket could not be watched, and will receive nothing");
        };
        let mut buffer = [0; MAX_DATAGRAM];
        loop {
            match socket.recv_from(&mut buffer).await {
                Ok((length, peer)) if take(peer, &buffer[..length]) => {}
                Ok((length, peer)) => _ = self.to_quic.try_send((peer, buffer[..length].to_vec())),
                // Windows reports here that an earlier datagram found nobody listening.
                Err(error) => tracing::debug!("receiving: {error}"),
            }
        }
    }
}

impl AsyncUdpSocket for Socket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(AlwaysWritable)
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        self.send(transmit.contents, transmit.destination);
        Ok(())
    }

    fn poll_recv(
        &self,
        cx: &mut Context,
        buffers: &mut [IoSliceMut<'_>],
        about: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let (addr, bytes) =
            ready!(self.for_quic.lock().poll_recv(cx)).ok_or(io::ErrorKind::BrokenPipe)?;
        let len = bytes.len().min(buffers[0].len());
        buffers[0][..len].copy_from_slice(&bytes[..len]);
        about[0] = RecvMeta { addr, len, stride: len, ecn: None, dst_ip: None };
        Poll::Ready(Ok(1))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        Ok(self.address)
    }
}

#[derive(Debug)]
struct AlwaysWritable;

impl UdpPoller for AlwaysWritable {
    fn poll_writable(self: Pin<&mut Self>, _: &mut Context) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn datagrams_sent_together_arrive_apart_and_in_order() {
        let receiver = UdpSocket::bind("127.0.0.1:0").unwrap();
        let peer = receiver.local_addr().unwrap();
        let lengths = [484, 484, 100, 100, 484, 20, 30].into_iter().chain([50; 70]);
        let sent: Vec<_> = lengths
            .zip(0..)
            .map(|(length, fill)| Datagram { peer, local_port: 0, bytes: vec![fill; length] })
            .collect();

        Socket::bind(([127, 0, 0, 1], 0)).unwrap().send_all(&sent, peer);

        let mut buffer = [0; MAX_DATAGRAM];
        for datagram in sent {
            let length = receiver.recv(&mut buffer).unwrap();
            assert_eq!(buffer[..length], datagram.bytes);
        }
    }
}
