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
use tokio::sync::mpsc;

/// The game sends at most 484 bytes, and QUIC 1,200. Anything longer is cut, and fails its check.
const MAX_DATAGRAM: usize = 2048;
const MAX_WAITING_FOR_QUIC: usize = 1024;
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
