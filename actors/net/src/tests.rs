//! Real links on loopback. A timeout here only ends a test that has failed.

mod hostile;

use std::{
    net::{Ipv4Addr, SocketAddr, UdpSocket},
    sync::{Arc, mpsc},
    time::Duration,
};

use dat::{DatSet, DatWriter, Iteration};
use runtime::{Clock, Control, Directory, Port, Thread, Threads};
use shared::{
    Latest,
    link::{Datagram, Message, News, NotOpened, Opened},
};
use tempfile::TempDir;
use types::DataId;
use world::Assets;

use crate::*;

const PATIENCE: Duration = Duration::from_secs(30);
const ANY_PORT: (Ipv4Addr, u16) = (Ipv4Addr::LOCALHOST, 0);

/// The fixture world, with a record of 100 kB for each seed.
fn world(seeds: &[u64]) -> Arc<Assets> {
    let fixture =
        DatSet::open(concat!(env!("CARGO_MANIFEST_DIR"), "/../../tests/fixtures/dat")).unwrap();
    let [mut portal, cell] =
        [(DatWriter::portal(), fixture.portal()), (DatWriter::cell(), fixture.cell())].map(
            |(mut copy, file)| {
                for entry in file.entries().flatten().filter(|it| it.id != Iteration::ID) {
                    copy.insert_bytes(entry.id, file.bytes(&entry).unwrap()).unwrap();
                }
                copy
            },
        );
    for (id, &seed) in (0x7700_0000..).zip(seeds) {
        let mut bytes = vec![0; 100_000];
        fastrand::Rng::with_seed(seed).fill(&mut bytes);
        portal.insert_bytes(DataId(id), bytes).unwrap();
    }
    let [portal, cell, language] =
        [portal, cell, DatWriter::language()].map(|it| it.into_file().unwrap());
    Assets::new(DatSet::new(portal, cell, None).with_language(language)).unwrap().into()
}

fn root_of(assets: Arc<Assets>) -> manifest::Blob {
    manifest::Manifest::of(assets).unwrap().root
}

/// One program's link.
struct End {
    directory: Directory,
    port: Port<Message>,
    thread: Thread,
    files: Latest<Assets>,
    datagrams: mpsc::Receiver<Datagram>,
    inbox: Inbox,
}

impl End {
    fn new(files: Arc<Assets>) -> Self {
        let (directory, (keep, datagrams)) = (Directory::new(Clock::real(), 0), mpsc::channel());
        let (port, thread) = (
            directory.port("link", 64),
            Threads::new().unwrap().network_thread("network").unwrap(),
        );
        Self {
            directory,
            port,
            thread,
            files: Latest::new(files),
            datagrams,
            inbox: Arc::new(move |it| _ = keep.send(it)),
        }
    }

    fn send(&self, peer: SocketAddr, local_port: u8, bytes: &[u8]) {
        self.port.send_or_drop(Message::Send(Datagram { peer, local_port, bytes: bytes.to_vec() }));
    }

    fn receive(&self) -> Datagram {
        self.datagrams.recv_timeout(PATIENCE).unwrap()
    }
}

fn profile(data: &TempDir) -> Profile {
    Profile::open(data.path(), data.path()).unwrap()
}

fn host(data: &TempDir, files: Arc<Assets>) -> (End, HostLink, Closing) {
    let end = End::new(files);
    let setup = HostSetup {
        listen: ANY_PORT.into(),
        needs_invitation: false,
        invitation_file: None,
        profile: profile(data),
        files: end.files.clone(),
        world_id: Some("test".to_owned()),
        inbox: end.inbox.clone(),
    };
    let (link, closing) = HostLink::start(setup, &end.thread, &end.directory, &end.port).unwrap();
    (end, link, closing)
}

struct Client {
    end: End,
    news: mpsc::Receiver<News>,
    /// The size of the last fetch.
    fetched: u64,
}

impl Client {
    fn new(data: &TempDir) -> Self {
        let (end, (keep, news)) = (End::new(world(&[])), mpsc::channel());
        let (files, inbox) = (end.files.clone(), end.inbox.clone());
        let setup = ClientSetup {
            profile: profile(data),
            files,
            inbox,
            news: Arc::new(move |it| _ = keep.send(it)),
        };
        start_client(setup, &end.thread, &end.directory, &end.port).unwrap();
        Self { end, news, fetched: 0 }
    }

    fn open(&mut self, server: impl ToString) -> Result<Opened, NotOpened> {
        self.end
            .port
            .send_or_drop(Message::Open { server: server.to_string(), patience: PATIENCE });
        self.fetched = 0;
        loop {
            match self.news.recv_timeout(2 * PATIENCE).unwrap() {
                News::Fetching(_, total) => self.fetched = total,
                News::Opened(opened) => return opened,
                News::Closed { .. } | News::Notice(_) => {}
            }
        }
    }

    #[track_caller]
    fn is_refused(&mut self, server: impl ToString, cause: &str) {
        let NotOpened { why, may_pass } = self.open(server).unwrap_err();
        assert!(why.contains(cause) && !may_pass, "{why}");
    }
}

fn folders<const N: usize>() -> [TempDir; N] {
    std::array::from_fn(|_| tempfile::tempdir().unwrap())
}

/// Anything whose header gives its size passes for a datagram of the game's.
fn plain_datagram() -> Vec<u8> {
    wire::disconnect_datagram(7)
}

#[test]
fn a_tunnel_carries_datagrams_for_both_ports_and_the_last_ones_before_it_closes() {
    let [hosts, clients] = folders();
    let ((host, link, closing), mut client) = (host(&hosts, world(&[])), Client::new(&clients));
    let Opened { server, guest_password } = client.open(link.address()).unwrap();
    let second = SocketAddr::new(server.ip(), server.port() + 1);
    client.end.send(second, 0, b"up");
    let Datagram { peer, local_port, bytes } = host.receive();
    assert_eq!((local_port, &bytes[..], guest_password.is_some()), (1, &b"up"[..], true));

    host.send(peer, 1, b"goodbye");
    host.directory.order("link", Control::Stop).unwrap();
    closing.wait();
    assert_eq!(
        client.end.receive(),
        Datagram { peer: second, local_port: 0, bytes: b"goodbye".to_vec() }
    );
    assert_eq!(
        client.news.recv_timeout(PATIENCE),
        Ok(News::Closed { why: "The host has stopped.".into(), restarted: false })
    );
}

#[test]
fn other_clients_still_talk_to_the_host_in_the_clear() {
    let [hosts] = folders();
    let ((host, link, _), other) = (host(&hosts, world(&[])), UdpSocket::bind(ANY_PORT).unwrap());
    other.send_to(&plain_datagram(), link.address()).unwrap();
    host.send(host.receive().peer, 0, b"plain");
    other.set_read_timeout(Some(PATIENCE)).unwrap();
    assert_eq!(other.recv(&mut [0; 64]).unwrap(), 5);
}

#[test]
fn a_world_is_fetched_once_and_then_only_what_has_changed() {
    let [hosts, clients] = folders();
    let ((host, link, _), mut client) = (host(&hosts, world(&[1, 2, 3])), Client::new(&clients));
    client.open(link.address()).unwrap();
    assert_eq!(
        (client.fetched, root_of(client.end.files.get())),
        (300_000, root_of(host.files.get()))
    );

    let (tell, replaced) = mpsc::channel();
    client.end.files.watch(move |files| _ = tell.send(Arc::clone(files)));
    host.files.set(world(&[1, 2, 4]));
    assert_eq!(root_of(replaced.recv_timeout(PATIENCE).unwrap()), root_of(host.files.get()));

    let mut next_run = Client::new(&clients);
    next_run.open(link.address()).unwrap();
    assert_eq!(
        (next_run.fetched, root_of(next_run.end.files.get())),
        (0, root_of(host.files.get()))
    );
}

#[test]
fn a_damaged_cache_is_mended_from_the_host() {
    let [hosts, clients] = folders();
    let (host, link, _) = host(&hosts, world(&[1, 2]));
    Client::new(&clients).open(link.address()).unwrap();
    let file = clients
        .path()
        .join("worlds")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path()
        .join(dat::PORTAL_FILE);
    let mut bytes = std::fs::read(&file).unwrap();
    let within_the_last_record = bytes.len() - 50_000;
    bytes[within_the_last_record / 1024 * 1024 + 100] ^= 1;
    std::fs::write(&file, bytes).unwrap();

    let mut client = Client::new(&clients);
    client.open(link.address()).unwrap();
    assert_eq!(
        (client.fetched, root_of(client.end.files.get())),
        (100_000, root_of(host.files.get()))
    );
}

#[test]
fn another_key_than_the_one_given_or_remembered_is_refused_until_a_new_address_gives_it() {
    let [hosts, impostors, clients] = folders();
    let ((_first, first, _), (_second, second, _)) =
        (host(&hosts, world(&[])), host(&impostors, world(&[])));
    let (real, mut client) = (first.public_address().unwrap(), Client::new(&clients));
    client.is_refused(
        wire::ServerAddress { port: second.address().port(), ..real.clone() },
        "another key",
    );

    let password = client.open(real.place()).unwrap().guest_password;
    let known = clients.path().join("hosts.json");
    let moved = std::fs::read_to_string(&known)
        .unwrap()
        .replace(&real.place(), &second.address().to_string());
    std::fs::write(&known, moved).unwrap();
    client.is_refused(second.address(), "another key");
    assert_ne!(client.open(second.public_address().unwrap()).unwrap().guest_password, password);
    client.open(second.address()).unwrap();

    std::fs::write(&known, "{").unwrap();
    client.is_refused(second.address(), "hosts.json cannot be read");
}

#[test]
fn a_plain_server_is_talked_to_in_the_clear_unless_it_should_be_a_waygate_host() {
    let [clients] = folders();
    let (server, mut client) = (UdpSocket::bind(ANY_PORT).unwrap(), Client::new(&clients));
    let (address, (keep, heard)) = (server.local_addr().unwrap(), mpsc::channel());
    server.set_read_timeout(Some(PATIENCE)).unwrap();
    std::thread::spawn(move || {
        let mut buffer = [0; 512];
        while let Ok((length, from)) = server.recv_from(&mut buffer) {
            server.send_to(&plain_datagram(), from).unwrap();
            (buffer[..length] != wire::probe::question())
                .then(|| keep.send(buffer[..length].to_vec()));
        }
    });
    client.is_refused(format!("{address}/{}", "ab".repeat(16)), "in the clear");
    client.end.send(address, 0, b"too early");

    assert_eq!(client.open(address), Ok(Opened { server: address, guest_password: None }));
    client.end.send(address, 0, b"login");
    assert_eq!(heard.recv_timeout(PATIENCE).unwrap(), b"login");
    assert_eq!(client.end.receive().bytes, plain_datagram());
    assert!(is_up(&address.to_string()));
}
