//! What a host's owner finds in its log.

use std::{fs, net::UdpSocket, time::Duration};

use types::Moment;
use wire::{ClientLink, Password};

use crate::harness::{Waygate, fixture_world};

#[test]
fn the_log_says_who_joined_and_why_they_left_and_counts_a_flood_of_refusals() {
    let [server, player] = [(); 2].map(|()| Waygate::on(&fixture_world()));
    let (host, address) = server.host("");
    let mut bram = player.scripted(&format!("--server {address} --account bram --character Bram"));
    bram.run("config set teleport.style swift; wait ready");
    assert_eq!(server.console("host boot Bram")["ok"], true);

    for _ in 0..25 {
        let mut link = ClientLink::new("x".repeat(400), Password::new("guess"), Moment::START);
        let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
        socket.set_read_timeout(Some(Duration::from_secs(60))).unwrap();
        socket.send_to(&link.transmit(Moment::START)[0].bytes, &address).unwrap();
        socket.recv(&mut [0; 512]).unwrap();
    }
    server.console("quit");
    assert!(host.finish().success());

    let log = fs::read_to_string(server.data_dir().join("logs/waygate.log")).unwrap();
    let count = |words: &str| log.matches(words).count();
    let booted = r#"left: the host told it "an admin booted you" account="bram" character="Bram""#;
    assert_eq!([count(r#"joined account="bram" peer=127.0.0.1:"#), count(booted)], [1, 1], "{log}");
    assert_eq!([count("refused a login"), count("refused 15 more logins")], [10, 1], "{log}");
    assert_eq!(count(&"x".repeat(51)), 0, "{log}");
}
