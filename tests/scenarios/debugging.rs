//! Looking into running actors: `inspect`, `peek`, `step`, `break`, `tap`, `why` and `top`.

use serde_json::Value;

use crate::harness::{Game, fixture_world, sample_world};

fn column(rows: &Value, field: &str) -> Vec<String> {
    rows.as_array().unwrap().iter().map(|row| row[field].as_str().unwrap().to_owned()).collect()
}

#[test]
fn every_actor_shows_its_state_and_none_a_password() {
    let mut game = Game::new(&fixture_world());
    let bram = game.join("Bram");
    for actor in game.client(bram).directory.names() {
        let shown = game.run_as(bram, &format!("inspect {actor}"));
        // The simulation stands in for the sockets.
        assert!(shown["state"].is_object() || actor.ends_with("link"), "{shown}");
        assert!(!shown.to_string().contains("sesame"), "{shown}");
    }
    let physics = game.run("inspect physics");
    assert_eq!(physics["state"]["player"]["on_ground"], true);
    assert_eq!(column(&physics["timers"], "kind"), ["Tick"]);
}

#[test]
fn a_slow_disk_shows_as_jobs() {
    let mut game = Game::starting(&fixture_world(), 0, Game::quick_settings());
    let slow = std::time::Duration::from_secs(5);
    game.simulated().simulation.set_job_time(slow..=slow);
    let jobs = game.run("wait 1; inspect session")["jobs"].take();
    assert_eq!(jobs, serde_json::json!([{ "started_by": "start", "running_for": 1.0 }]));
    assert_eq!(game.run("wait 60; inspect session")["jobs"], serde_json::json!([]));
}

#[test]
fn a_breakpoint_holds_a_message_until_it_is_stepped_over() {
    let mut game = Game::new(&fixture_world());
    assert_eq!(game.attempt(Game::OWNER, "step physics")["ok"], false);
    game.run("break physics face; wait 1");
    let turning = game.begin(Game::OWNER, "face 90");
    let waiting = game.run("wait 1; peek physics")["messages"].take();
    assert_eq!((&waiting[0]["kind"], &waiting[0]["from"]), (&"Face".into(), &"console".into()));
    assert!(turning.result().is_null());

    assert_eq!(game.run("step physics")["handled"], 1);
    assert_eq!(turning.result()["heading"], 90.0);
    assert_eq!(game.run("inspect physics")["paused"], true);

    game.run("resume physics");
    let turning = game.begin(Game::OWNER, "face 180");
    assert_eq!(game.run("wait 1; inspect physics")["paused"], true);
    game.run("resume physics; wait 0.1");
    assert_eq!(turning.result()["heading"], 180.0);
    game.run("break physics off; face 0");
}

#[test]
fn a_tap_is_filtered_by_kind_and_sender_and_leaves_out_idle_ticks() {
    let mut game = Game::new(&fixture_world());
    let tapped = game.run("tap physics; face 90; wait 2; tap physics off")["tapped"].take();
    assert!(column(&tapped, "kind").contains(&"Face".to_owned()));
    assert!(tapped.as_array().unwrap().iter().all(|it| it["kind"] != "Tick" || it["sent"] != 0));

    let tapped =
        game.run("tap all kind moved from physics; walk 0 4 2; tap all off")["tapped"].take();
    let mut recipients = column(&tapped, "to");
    recipients.dedup();
    assert_eq!(recipients, ["session"]);
}

#[test]
fn why_follows_a_dropped_item_to_the_store_and_back() {
    let mut game = Game::new(&sample_world());
    let why = game.run("drop Dagger; why");
    let actors = column(&why["hops"], "actor");
    let mut rest = actors.iter();
    for expected in ["console", "session", "link", "host", "store", "host", "session", "console"] {
        assert!(rest.any(|it| it == expected), "{expected} is missing from {actors:?}");
    }

    let why = game.run("tele inn; wait ready; why physics place");
    assert_eq!(column(&why["hops"], "kind").last().unwrap(), "Place");
    assert!(column(&why["hops"], "actor").contains(&"teleport".to_owned()), "{why}");
}

#[test]
fn top_folds_characters_sorts_and_fits_a_terminal() {
    let mut game = Game::new(&sample_world());
    game.join("Bram");
    let client = game.client(Game::OWNER).clone();
    let top = game.process.run(&client, "top by handled").unwrap();
    assert!(top.text.lines().all(|line| line.chars().count() <= 80), "{}", top.text);
    let rows = top.json["actors"].as_array().unwrap();
    assert!(rows.is_sorted_by_key(|it| std::cmp::Reverse(it["handled"].as_u64())));
    let count = |name: &str| rows.iter().find(|it| it["name"] == name).unwrap()["count"].clone();
    assert_eq!((count("physics"), count("host")), (2.into(), 1.into()));
    assert!(column(&game.run("top store")["messages"], "kind").contains(&"Tick".to_owned()));
}

#[test]
fn config_diff_says_where_each_change_came_from() {
    let mut game = Game::new(&fixture_world());
    let changes = game.run("config set audio.master 0.25; config diff")["settings"].take();
    let from = |key: &str| {
        changes.as_array().unwrap().iter().find(|it| it["key"] == key).map(|it| it["from"].clone())
    };
    assert_eq!(from("audio.master"), Some("config set".into()));
    assert_eq!(from("teleport.style"), Some("file".into()));
    assert_eq!(from("camera.pitch"), None);
}
