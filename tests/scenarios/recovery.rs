//! Crashing every actor, and playing on.

mod chaos;
mod replay;

use config::Settings;
use sysinfo::{Pid, ProcessesToUpdate, System};

use crate::harness::{Game, Waygate, fixture_world, sample_world};

const YARD: &str = "0xA9B4001D 85.3 100.3 50.1";

fn actors(game: &Game) -> Vec<&'static str> {
    game.client(Game::OWNER).directory.names()
}

/// Within seconds the player is walking again, from where they were.
#[track_caller]
fn assert_plays_on(game: &mut Game, expected: types::Position, actor: &str) {
    let began = game.simulated().simulation.now();
    game.run("wait 1; wait ready");
    let recovered = game.position(Game::OWNER);
    assert!((game.simulated().simulation.now() - began).as_secs() < 10, "after crashing {actor}");
    assert!(
        recovered.distance_to(&expected) < 0.1,
        "after crashing {actor}: {recovered}, not {expected}"
    );

    game.run("walk 180 4 0.5");
    assert!(game.position(Game::OWNER).distance_to(&recovered) > 1.9, "after crashing {actor}");
}

#[test]
fn any_actor_may_crash_while_the_player_stands_in_the_world() {
    let mut game = Game::new(&fixture_world());
    for actor in actors(&game) {
        game.run(&format!("tele {YARD}; wait ready; walk 90 4 0.5; wait 0.2"));
        let here = game.position(Game::OWNER);
        game.run(&format!("crash {actor}"));
        assert_plays_on(&mut game, here, actor);
    }
}

#[test]
fn any_actor_may_crash_at_any_stage_of_the_tunnel() {
    let fading = Settings { teleport: config::Teleport::default(), ..Game::quick_settings() };
    let mut game = Game::starting(&fixture_world(), 0, fading);
    game.run(&format!("wait ready; tele {YARD}; wait ready"));
    let yard = game.position(Game::OWNER);
    for seconds_in in [0.0, 1.0, 3.5] {
        for actor in actors(&game) {
            game.run("tele 0x01230100 30 -40 -5.9; wait ready");
            game.run(&format!("tele {YARD}; wait {seconds_in}; crash {actor}"));
            assert_plays_on(&mut game, yard, actor);
        }
    }
}

#[test]
fn a_rebuilt_actor_gets_the_settings_in_force() {
    let mut game = Game::new(&fixture_world());
    game.run("config set gates.timeout_seconds 7; crash gates; crash settings; wait 0.1");
    assert_eq!(game.run("config get gates.timeout_seconds")["value"], 7.0);
}

#[test]
fn a_renderer_stalled_for_two_minutes_loses_no_connection_and_grows_no_mailbox() {
    let mut game = Game::new(&fixture_world());
    game.run(&format!(
        "pause renderer; tele {YARD}; wait ready; walk 180 1 10; say still here; wait 110"
    ));

    assert_eq!(game.run("session")["phase"], "in the world");
    for row in game.client(Game::OWNER).directory.report() {
        assert_eq!((row.depth, row.refused, row.dropped), (0, 0, 0), "{row:?}");
    }
}

#[test]
fn a_spent_restart_budget_ends_the_program_with_its_reason() {
    let script = format!("wait ready\n{}loc\n", "crash physics\n".repeat(7));
    let output = Waygate::on(&fixture_world()).output("run -", script);

    assert_eq!(output.status.code(), Some(1));
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(said.contains("waygate: the physics actor crashed 7 times within a minute"), "{said}");
}

#[test]
fn memory_is_level_after_two_hundred_teleports() {
    let waygate = Waygate::on(&sample_world());
    let mut client = waygate.scripted("");
    client.run("config set teleport.style swift; config set streaming.near_radius 0; config set streaming.far_radius 1");
    let pid = Pid::from_u32(client.child.id());
    let mut megabytes_after = |teleports| {
        for place in ["nether", "dungeon", "forest", "inn"].into_iter().cycle().take(teleports) {
            client.run(&format!("tele {place}; wait ready"));
        }
        let mut system = System::new();
        system.refresh_processes(ProcessesToUpdate::Some(&[pid]), false);
        system.process(pid).unwrap().memory() as f64 / 1e6
    };

    let (warm, later) = (megabytes_after(40), megabytes_after(200));
    assert!(later < warm * 1.15, "it grew from {warm} to {later} MB");
}

#[test]
fn a_tap_shows_typed_messages_and_never_the_password() {
    let mut game = Game::starting(&fixture_world(), 0, Game::quick_settings());
    let mut seen = String::new();
    for actor in ["link", "host", "session", "store"] {
        game.run(&format!("tap {actor}"));
    }
    game.run("crash session");
    for _ in 0..50 {
        seen += &game.run("wait 0.05; tap session")["lines"].to_string();
    }

    assert!(seen.contains("teleport > session: LoginComplete"), "{seen}");
    // The password is "open sesame": as text, as hex, and as a list of bytes.
    assert!(
        ["sesame", "736573616d65", "115, 101, 115"].iter().all(|secret| !seen.contains(secret))
    );
}

#[test]
fn a_trace_has_a_track_for_each_actor_and_a_slice_for_each_message() {
    let (mut game, file) = (Game::new(&fixture_world()), tempfile::NamedTempFile::new().unwrap());
    game.run("trace start; walk 0 4 1");
    let nowhere = format!("trace save {}/under-a-file", file.path().display());
    assert_eq!(game.attempt(Game::OWNER, &nowhere)["ok"], false);
    game.run(&format!("trace save {}", file.path().display()));

    let trace: serde_json::Value = serde_json::from_reader(file).unwrap();
    let events = trace["traceEvents"].as_array().unwrap();
    assert_eq!(events.iter().filter(|event| event["ph"] == "M").count(), actors(&game).len());
    assert_eq!(
        events.iter().filter(|event| event["ph"] == "X" && event["name"] == "Walk").count(),
        1
    );
}
