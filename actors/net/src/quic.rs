//! QUIC as waygate uses it: raw public keys, one stream, and the game's datagrams as QUIC's own.

use std::{
    io,
    sync::{Arc, mpsc},
    time::Duration,
};

use quinn::{
    Connection, ConnectionId, ConnectionIdGenerator, Endpoint, EndpointConfig, TokioRuntime,
    TransportConfig,
    crypto::rustls::{QuicClientConfig, QuicServerConfig},
};
use rustls::{
    DigitallySignedStruct, SignatureScheme,
    client::{
        Resumption,
        danger::{HandshakeSignatureValid, ServerCertVerified, ServerCertVerifier},
    },
    crypto::{CryptoProvider, verify_tls13_signature_with_raw_key},
    pki_types::{CertificateDer, ServerName, UnixTime},
    server::AlwaysResolvesServerRawPublicKeys,
};
use wire::HostKey;

use crate::{
    identity::{self, Identity},
    socket::Socket,
};

const PROTOCOL: &[u8] = b"waygate/1";
/// Longer than the game's own patience, so this only clears away what has been abandoned.
const IDLE_LIMIT: Duration = Duration::from_secs(120);
const KEEP_ALIVE: Duration = Duration::from_secs(15);
const DATAGRAM_BUFFER: usize = 512 << 10;
/// How long a link that is stopping waits for its last words to leave.
const CLOSING_LIMIT: Duration = Duration::from_secs(1);
const CONNECTION_ID_BYTES: usize = 8;
/// The least that QUIC allows.
const MAX_PAYLOAD: u16 = 1200;

/// Call these on the network thread.
pub(crate) fn listen(socket: Arc<Socket>, identity: &Identity) -> io::Result<Endpoint> {
    let tls = rustls::ServerConfig::builder_with_provider(provider().into());
    let tls = tls.with_protocol_versions(&[&rustls::version::TLS13]).map_err(io::Error::other)?;
    let mut tls = tls
        .with_no_client_auth()
        .with_cert_resolver(Arc::new(AlwaysResolvesServerRawPublicKeys::new(identity.signer())));
    (tls.alpn_protocols, tls.send_tls13_tickets) = (vec![PROTOCOL.into()], 0);
    let mut server = quinn::ServerConfig::with_crypto(Arc::new(
        QuicServerConfig::try_from(tls).map_err(io::Error::other)?,
    ));
    // The host knows a client by its address.
    server.migration(false).transport_config(transport(1, None));
    let mut config = EndpointConfig::new(Arc::new(identity.reset_key()));
    config.cid_generator(|| Box::new(RandomIds));
    Endpoint::new_with_abstract_socket(config, Some(server), socket, Arc::new(TokioRuntime))
}

pub(crate) fn caller(socket: Arc<Socket>) -> io::Result<Endpoint> {
    let tls = rustls::ClientConfig::builder_with_provider(provider().into());
    let tls = tls.with_protocol_versions(&[&rustls::version::TLS13]).map_err(io::Error::other)?;
    let mut tls = tls
        .dangerous()
        .with_custom_certificate_verifier(Arc::new(HolderOfKey))
        .with_no_client_auth();
    (tls.alpn_protocols, tls.resumption, tls.enable_sni) =
        (vec![PROTOCOL.into()], Resumption::disabled(), false);
    let mut client = quinn::ClientConfig::new(Arc::new(
        QuicClientConfig::try_from(tls).map_err(io::Error::other)?,
    ));
    client.transport_config(transport(0, Some(KEEP_ALIVE)));
    // Each character has an endpoint, and each endpoint a buffer for 32 datagrams of this size.
    let mut config = EndpointConfig::default();
    config.max_udp_payload_size(MAX_PAYLOAD).map_err(io::Error::other)?;
    let mut endpoint =
        Endpoint::new_with_abstract_socket(config, None, socket, Arc::new(TokioRuntime))?;
    endpoint.set_default_client_config(client);
    Ok(endpoint)
}

#[expect(
    deprecated,
    reason = "ring has no post-quantum key exchange, but the provider that has is a far longer build"
)]
fn provider() -> CryptoProvider {
    rustls::crypto::ring::default_provider()
}

fn transport(peers_streams: u8, keep_alive: Option<Duration>) -> Arc<TransportConfig> {
    let mut transport = TransportConfig::default();
    transport
        .max_concurrent_bidi_streams(peers_streams.into())
        .max_concurrent_uni_streams(0_u8.into())
        .max_idle_timeout(IDLE_LIMIT.try_into().ok())
        .keep_alive_interval(keep_alive)
        .send_window(2 << 20)
        .datagram_send_buffer_size(DATAGRAM_BUFFER)
        .datagram_receive_buffer_size(Some(DATAGRAM_BUFFER));
    transport.into()
}

/// The key that the host has proved to hold.
pub(crate) fn host_key(connection: &Connection) -> Option<HostKey> {
    let keys = connection.peer_identity()?.downcast::<Vec<CertificateDer>>().ok()?;
    Some(identity::key_of(keys.first()?))
}

/// `port` is which of the host's two it would have used.
pub(crate) fn send(connection: &Connection, port: u8, bytes: &[u8]) {
    connection.send_datagram([&[port], bytes].concat().into()).ok();
}

/// Hands on each datagram, with its port, until the connection ends.
pub(crate) async fn receive(
    connection: &Connection,
    take: impl Fn(u8, Vec<u8>),
) -> quinn::ConnectionError {
    loop {
        match connection.read_datagram().await.as_deref() {
            Ok([port @ 0..=1, bytes @ ..]) => take(*port, bytes.to_vec()),
            Ok(_) => {}
            Err(end) => return end.clone(),
        }
    }
}

/// Closes them once the datagrams in them have left, which closing would throw away.
pub(crate) async fn close(connections: Vec<Connection>, why: &str) {
    let deadline = tokio::time::Instant::now() + CLOSING_LIMIT;
    let until_all = async |connections: &[Connection], is_done: fn(&Connection) -> bool| {
        while !connections.iter().all(is_done) && tokio::time::Instant::now() < deadline {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
    };
    until_all(&connections, |it| {
        it.close_reason().is_some() || it.datagram_send_buffer_space() == DATAGRAM_BUFFER
    })
    .await;
    let open: Vec<_> = connections.into_iter().filter(|it| it.close_reason().is_none()).collect();
    open.iter().for_each(|it| it.close(0_u8.into(), why.as_bytes()));
    until_all(&open, |it| it.stats().frame_tx.connection_close > 0).await;
}

/// A link's tasks outlive its actor for a moment, and the program must not end before they have.
pub struct Closing(pub(crate) mpsc::Receiver<()>);

impl Closing {
    pub fn wait(self) {
        self.0.recv_timeout(2 * CLOSING_LIMIT).ok();
    }
}

/// Unlike quinn's own, these are recognised after a restart, and so answered with a reset.
struct RandomIds;

impl ConnectionIdGenerator for RandomIds {
    fn generate_cid(&mut self) -> ConnectionId {
        ConnectionId::new(
            &getrandom::u64().expect("the system gave random numbers at the start").to_le_bytes(),
        )
    }

    fn cid_len(&self) -> usize {
        CONNECTION_ID_BYTES
    }

    fn cid_lifetime(&self) -> Option<Duration> {
        None
    }
}

/// Checks only that the host holds the key that it shows. Whether that is the right key is checked
/// before anything is sent, where a wrong one can be explained.
#[derive(Debug)]
struct HolderOfKey;

impl ServerCertVerifier for HolderOfKey {
    fn verify_server_cert(
        &self,
        _: &CertificateDer,
        _: &[CertificateDer],
        _: &ServerName,
        _: &[u8],
        _: UnixTime,
    ) -> Result<ServerCertVerified, rustls::Error> {
        Ok(ServerCertVerified::assertion())
    }

    fn verify_tls12_signature(
        &self,
        _: &[u8],
        _: &CertificateDer,
        _: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        Err(rustls::PeerIncompatible::Tls13RequiredForQuic.into())
    }

    fn verify_tls13_signature(
        &self,
        message: &[u8],
        key: &CertificateDer,
        signature: &DigitallySignedStruct,
    ) -> Result<HandshakeSignatureValid, rustls::Error> {
        let algorithms = provider().signature_verification_algorithms;
        verify_tls13_signature_with_raw_key(message, &key.as_ref().into(), signature, &algorithms)
    }

    fn supported_verify_schemes(&self) -> Vec<SignatureScheme> {
        vec![SignatureScheme::ED25519]
    }

    fn requires_raw_public_keys(&self) -> bool {
        true
    }
}
