//! Two real programs: one with a world, and one with nothing but its address.

use std::{
    collections::BTreeMap,
    fs,
    net::{SocketAddr, UdpSocket},
    sync::{Arc, Mutex, Weak},
    thread,
    time::Duration,
};

use serde_json::Value;
use wire::ServerAddress;

use crate::harness::{Homemade, Waygate, fixture_world, position_in};

/// Passes datagrams between clients and a host, and keeps them all. It stops when dropped.
struct Wiretap {
    port: u16,
    heard: Arc<Mutex<Vec<u8>>>,
}

impl Wiretap {
    fn before(host: SocketAddr) -> Self {
        let (near, heard) = (Self::socket(), Arc::default());
        let (port, tap) = (near.local_addr().unwrap().port(), Arc::downgrade(&heard));
        thread::spawn(move || {
            let mut far_sides = BTreeMap::new();
            Self::listen(&near, &tap, |client, bytes| {
                let far = far_sides.entry(client).or_insert_with(|| {
                    let far = Self::socket();
                    let (answers, near, tap) =
                        (far.try_clone().unwrap(), near.try_clone().unwrap(), tap.clone());
                    thread::spawn(move || {
                        Self::listen(&answers, &tap, |_, bytes| _ = near.send_to(bytes, client))
                    });
                    far
                });
                far.send_to(bytes, host).ok();
            });
        });
        Self { port, heard }
    }

    fn socket() -> UdpSocket {
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
        socket
    }

    fn listen(
        socket: &UdpSocket,
        tap: &Weak<Mutex<Vec<u8>>>,
        mut pass_on: impl FnMut(SocketAddr, &[u8]),
    ) {
        let mut buffer = [0; 2048];
        while tap.strong_count() > 0 {
            if let Some(((length, from), heard)) =
                socket.recv_from(&mut buffer).ok().zip(tap.upgrade())
            {
                heard.lock().unwrap().extend_from_slice(&buffer[..length]);
                pass_on(from, &buffer[..length]);
            }
        }
    }

    fn has_heard(&self, text: &str) -> bool {
        let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let heard = self.heard.lock().unwrap();
        [text.as_bytes(), &wide]
            .iter()
            .any(|needle| heard.windows(needle.len()).any(|it| it == *needle))
    }

    fn bytes(&self) -> usize {
        self.heard.lock().unwrap().len()
    }
}

fn error_of(waygate: &Waygate, arguments: &str) -> String {
    let (results, ok) = waygate.results(&format!("run - {arguments}"), "wait ready\n");
    assert!(!ok, "{results:?}");
    results[0]["error"].as_str().unwrap().to_owned()
}

fn has(objects: &Value, name: &str) -> bool {
    objects["objects"].as_array().unwrap().iter().any(|it| it["name"] == name)
}

#[test]
fn a_friend_with_only_an_address_gets_the_world_and_its_edits_and_nothing_crosses_in_the_clear() {
    let source = Homemade::new();
    let (owners, friends) = (Waygate::editing(source.dir()), Waygate::with_nothing());
    let mut owner = owners.scripted("--realtime");
    let address: ServerAddress =
        owner.run("wait ready; invite 127.0.0.1:0")["address"].as_str().unwrap().parse().unwrap();
    let tap = Wiretap::before(address.place().parse().unwrap());
    let tapped = ServerAddress { port: tap.port, ..address.clone() };

    let mut friend = friends.scripted(&format!("--server {tapped}"));
    friend.run("wait ready");
    friend.until("objects", |it| has(it, "Nodder"));
    owner.until("chat", |it| it["lines"].to_string().contains("has arrived."));
    let shot = friends.data_dir().join("shot.png");
    friend.run(&format!(
        "time pin 0.5; walk 90 4 0.4; face 0; wait 1; screenshot {}",
        shot.display()
    ));
    let is_magenta =
        |it: &&image::Rgb<u8>| it[0] > 100 && it[2] > 100 && it[1] < it[0] / 2 && it[1] < it[2] / 2;
    assert!(
        image::open(&shot).unwrap().into_rgb8().pixels().filter(is_magenta).count() > 100,
        "the monster's head"
    );

    let before = tap.bytes();
    source.edit(&[
        ("radius = 90\nheight = 10", "radius = 90\nheight = 4"),
        ("# More.", "{ person = \"guard\", name = \"Newcomer\" }"),
    ]);
    for player in [&mut owner, &mut friend] {
        player.until("loc", |it| position_in(it).point.z < 4.5 && it["on_ground"] == true);
        player.until("objects", |it| has(it, "Newcomer"));
    }
    assert!(tap.bytes() - before < 200_000, "only what changed travels: {}", tap.bytes() - before);

    owner.run("say the crow flies at noon");
    friend.until("chat", |it| it["lines"].to_string().contains("crow flies"));
    friend.run("say and the owl at dusk");
    owner.until("chat", |it| it["lines"].to_string().contains("owl at dusk"));
    assert!(friend.finish().success());
    // The key and the invitation are remembered.
    assert!(
        friends
            .results(&format!("run - --server {} --account bram", tapped.place()), "wait ready\n")
            .1
    );
    assert!(tap.has_heard("acservertracker"), "the tap hears what is in the clear");
    for secret in ["open sesame", "crow flies", "owl at dusk", "Homemade", "bram"] {
        assert!(!tap.has_heard(secret), "{secret}");
    }

    let stranger = Waygate::on(&fixture_world());
    assert!(
        error_of(&stranger, &format!("--server {}", address.place()))
            .contains("only by invitation")
    );
    owner.run("invite off; invite 127.0.0.1:0");
    let reopened: ServerAddress = owner.run("invite")["address"].as_str().unwrap().parse().unwrap();
    let stale = ServerAddress { invitation: address.invitation, ..reopened };
    assert!(error_of(&stranger, &format!("--server {stale}")).contains("only by invitation"));
}

#[test]
fn files_that_were_not_built_from_a_source_are_compared_and_never_sent() {
    let (hosts, players) =
        (Waygate::on(&fixture_world()), Waygate::on(&crate::harness::sample_world()));
    let (_host, address) = hosts.host("");
    let mut player = players.scripted(&format!("--server {address}"));
    player.until("chat", |it| it["lines"].to_string().contains("other data files than yours"));
    assert!(!players.data_dir().join("cache/worlds").exists());
}

#[test]
fn a_ban_outlasts_the_host_and_a_dated_backup_is_kept() {
    let (hosts, players) = (Waygate::on(&fixture_world()), Waygate::on(&fixture_world()));
    let (host, address) = hosts.host("");
    let mut player =
        players.scripted(&format!("--server {address} --account mal --character Mallory"));
    player.run("wait ready");
    assert_eq!(hosts.console("host ban nobody")["ok"], false);
    assert_eq!(
        hosts.console("host ban mallory, shouting")["lines"][0],
        "The account mal is banned."
    );
    player.until("session", |it| it.to_string().contains("banned: shouting"));
    drop((player, host));

    let (_host, address) = hosts.host("");
    let login = format!("--server {address} --account mal");
    assert!(error_of(&players, &login).contains("banned: shouting"));
    assert_eq!(hosts.console("host bans")["lines"][1], "mal: shouting");
    hosts.console("host unban mal");
    assert!(players.results(&format!("run - {login}"), "wait ready\n").1);

    let backups: Vec<_> =
        fs::read_dir(hosts.data_dir().join("saves/backups")).unwrap().flatten().collect();
    assert!(backups[0].file_name().to_string_lossy().starts_with("waygate-20"), "{backups:?}");
}
