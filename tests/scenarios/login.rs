//! Logging in, teleporting and logging out, on good networks and bad.

use std::time::Duration;

use config::TeleportStyle;
use serde_json::json;
use types::Position;
use waygate::simulated::Faults;

use crate::harness::{Game, Player, Waygate, fixture_world};

const ADA: Player = Game::OWNER;
const LANDBLOCKS: [u16; 2] = [0xA9B4, 0xAAB4];

fn bad_network() -> Faults {
    let delay = Duration::from_millis(150)..=Duration::from_millis(450);
    Faults { loss: 0.2, duplication: 0.1, delay }
}

/// Hands out destinations on open ground, below it so that the player is placed on it.
struct Itinerary(fastrand::Rng);

impl Itinerary {
    fn next(&mut self) -> Position {
        let landblock = self.0.choice(LANDBLOCKS).unwrap();
        let [x, y] = [(); 2].map(|()| self.0.u8(150..185));
        format!("0x{landblock:04X}0001 {x} {y} 0").parse().unwrap()
    }
}

fn where_the_host_has_her(game: &mut Game) -> Position {
    game.run("chat; say @myloc");
    for _ in 0..60 {
        game.wait(0.5);
        if let Some(position) = game.heard(ADA).iter().find_map(|line| line.parse().ok()) {
            return position;
        }
    }
    panic!("the host did not answer");
}

#[track_caller]
fn assert_arrives(game: &mut Game, destination: Position, trip: &str) {
    let is_there = |at: Position| destination.offset_to(&at).truncate().length() < 1.0;
    let ready = game.attempt(ADA, "wait ready");
    assert_eq!(ready["ok"], true, "{trip}: {ready}");
    let (ours, hosts) = (game.position(ADA), where_the_host_has_her(game));
    assert!(is_there(ours) && is_there(hosts), "{trip}: {ours} and {hosts}, not {destination}");
    // Only an unlocked player can turn.
    game.run("face 90");
}

#[test]
fn two_hundred_teleports_on_a_bad_network_all_end_in_the_world_unlocked() {
    for seed in 0..10 {
        let mut settings = Game::quick_settings();
        settings.teleport.style = [TeleportStyle::Fade, TeleportStyle::Swift][seed as usize % 2];
        let mut game = Game::starting(&fixture_world(), seed, settings);
        game.simulated().set_faults(bad_network());
        let mut places = Itinerary(fastrand::Rng::with_seed(seed));

        // The first is asked for on the first tick, while the login is still in its tunnel.
        for trip in 0..20 {
            let disk = Duration::from_millis(if trip % 7 == 6 { 1500 } else { 2 });
            game.simulated().simulation.set_job_time(disk / 2..=disk);
            let (detour, destination) = (places.next(), places.next());
            match trip % 5 {
                1 => game.run(&format!("jump 1; tele {destination}")),
                2 => game.run(&format!("tele {detour}; tele {destination}")),
                3 => game.run(&format!("say @teleloc {destination}; walk 0 2 30")),
                4 => game.run(&format!("tele {destination}; crash session")),
                _ => game.run(&format!("tele {destination}")),
            };
            assert_arrives(&mut game, destination, &format!("seed {seed}, trip {trip}"));
        }
    }
}

#[test]
fn a_lost_last_packet_is_recovered_while_the_player_is_idle() {
    let mut game = Game::new(&fixture_world());
    let bram = game.join("Bram");
    game.wait(5.0);
    game.heard(bram);

    game.simulated().set_faults(Faults { loss: 1.0, ..Faults::default() });
    game.run("say Meet at the lifestone; wait 1");
    assert_eq!(game.heard(bram), [""; 0]);
    game.simulated().set_faults(Faults::default());
    game.wait(2.5);
    assert_eq!(game.heard(bram), ["Ada says, \"Meet at the lifestone\""]);
}

#[test]
fn a_player_logs_out_to_the_list_and_comes_back_to_the_same_spot() {
    let mut game = Game::new(&fixture_world());
    game.run("walk 90 4 2");
    let spot = game.position(ADA);
    let session = game.run("logout; wait 12; session");
    assert_eq!(
        (&session["phase"], &session["characters"]),
        (&json!("in the lobby"), &json!(["Ada"]))
    );
    assert_eq!(game.run("objects")["objects"], json!([]));
    game.run("login; wait ready");
    assert!(game.position(ADA).distance_to(&spot) < 0.05);
}

#[test]
fn after_an_outage_the_player_is_back_where_they_were() {
    let mut game = Game::new(&fixture_world());
    game.run("walk 90 4 2; wait 1");
    let spot = game.position(ADA);
    game.simulated().set_faults(Faults { loss: 1.0, ..Faults::default() });
    assert_eq!(game.run("wait 21; session")["problem"], "The server has stopped answering.");
    game.simulated().set_faults(Faults::default());
    game.run("wait ready");
    assert!(game.position(ADA).distance_to(&spot) < 0.05);
}

#[test]
fn tells_replies_and_accents_get_from_one_player_to_another() {
    let mut game = Game::new(&fixture_world());
    let bram = game.join("Bram");
    game.run("say /tell bram, Café at noon?; wait 1");
    assert_eq!(game.heard(bram).pop().unwrap(), "Ada tells you, \"Café at noon?\"");
    game.run_as(bram, "say /r Gladly; wait 1");
    assert_eq!(game.heard(ADA).pop().unwrap(), "Bram tells you, \"Gladly\"");
}

#[test]
fn a_wrong_password_fails_the_run_in_plain_words() {
    let (host, client) = (Waygate::on(&fixture_world()), Waygate::on(&fixture_world()));
    let (_host, address) = host.host("");
    let arguments = format!("--server {address} --account ada");
    let mut first = client.scripted(&arguments);
    first.until("session", |session| session["phase"] == "in portal space");
    first.finish();

    let script = client.data_dir().join("script");
    std::fs::write(&script, "wait ready\n").unwrap();
    let mut command = client.command(&format!("run {arguments}"));
    let output = command.arg(script).env("WAYGATE_PASSWORD", "a guess").output().unwrap();
    let printed = String::from_utf8_lossy(&output.stdout);
    assert!(!output.status.success() && printed.contains("because the password"), "{printed}");
}
