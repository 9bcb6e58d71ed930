//! Changing the config of a running program.

use std::fs;

use serde_json::Value;

use crate::harness::{Game, Waygate, fixture_world};

#[test]
fn a_running_client_follows_its_file_through_renames_and_mistakes() {
    let waygate = Waygate::on(&fixture_world());
    let save_by_rename = |text: &str| {
        let draft = waygate.data_dir().join("draft");
        fs::write(&draft, text).unwrap();
        fs::rename(draft, waygate.data_dir().join("config.toml")).unwrap();
    };
    let mut client = waygate.scripted("--realtime");
    assert_eq!(client.run("config get teleport.style")["value"], "fade");

    save_by_rename("[teleport]\nstyle = \"swift\"\n");
    client.until("config get teleport.style", |got| got["value"] == "swift");

    save_by_rename("[teleport]\nstyle = \"slow\"\n");
    client.until("chat", |chat| chat["lines"].to_string().contains("line 2: teleport.style"));
    assert_eq!(client.run("config get teleport.style")["value"], "swift");

    save_by_rename("\u{FEFF}[gates]\r\ntimeout_seconds = 5\r\n");
    client.until("config get gates.timeout_seconds", |got| got["value"] == 5.0);
}

#[test]
fn every_owner_keeps_its_setting_through_a_crash() {
    let waygate = Waygate::on(&fixture_world());
    let mut client = waygate.scripted("");
    for (actor, key) in [
        ("audio", "audio.max_voices"),
        ("physics", "camera.distance"),
        ("environment", "environment.weather_ease_seconds"),
        ("session", "network.reconnect_attempts"),
        ("streaming", "streaming.max_jobs"),
        ("teleport", "teleport.fade_seconds"),
        ("renderer", "interface.scale"),
        ("gates", "gates.dial_seconds"),
        ("host", "host.max_characters"),
        ("settings", "gates.dhd_radius"),
    ] {
        let got =
            client.run(&format!("config set {key} 3; crash {actor}; wait 1; config get {key}"));
        assert_eq!(got["value"].as_f64(), Some(3.0), "{key}");
    }
}

#[test]
fn a_bad_value_is_refused_by_name_and_changes_nothing() {
    let mut game = Game::new(&fixture_world());
    let player = game.join("Bram");
    let refusal = game.attempt(player, "config set environment.pin_day_fraction 1.5");
    assert_eq!(refusal["error"], "environment.pin_day_fraction: 1.5 is not between 0 and 1");
    assert_eq!(
        game.run_as(player, "config get environment.pin_day_fraction")["value"],
        Value::Null
    );
}
