//! Players' own routes and loot profiles.

use std::{env, fs, path::PathBuf};

use automation::route::{JumpWay, Kind, Route, Spot, Step, Thing, Waypoint};
use glam::Vec3;
use serde_json::{Value, json};

use crate::harness::{Game, Player, Waygate, arena, position_in, sample_world};

const ADA: Player = Game::OWNER;

#[test]
#[ignore = "needs other people's files: name their folder in WAYGATE_AUTOMATION"]
fn players_own_files_read_as_another_reader_read_them_and_no_cut_of_one_panics() {
    let folder =
        PathBuf::from(env::var_os("WAYGATE_AUTOMATION").expect("WAYGATE_AUTOMATION is not set"));
    let expected: Vec<Value> =
        serde_json::from_slice(&fs::read(folder.join("expected.json")).unwrap()).unwrap();
    assert_eq!(expected.len(), 7);
    for entry in expected {
        let path = folder.join(entry["file"].as_str().unwrap());
        let read =
            Waygate::on(&arena()).results(&format!("automation check {}", path.display()), "");
        assert_eq!(read, (vec![entry], true));
        let text = types::text::read(&path, 1 << 20).unwrap();
        for cut in (0..text.len()).step_by(211).map(|end| &text[..end]) {
            let mistakes = [cut.parse::<Route>().err(), cut.parse::<api::loot::Profile>().err()];
            assert!(mistakes.into_iter().flatten().all(|it| it.line <= cut.lines().count() + 1));
        }
    }
}

#[test]
fn a_damaged_file_names_its_line() {
    let waygate = Waygate::on(&arena());
    let file = waygate.data_dir().join("cut.nav");
    fs::write(&file, "uTank2 NAV 1.2\r\n4\r\n1\r\n0\r\neast\r\n").unwrap();
    let output = waygate.output(&format!("automation check {}", file.display()), "");
    assert_eq!(output.status.code(), Some(1));
    assert!(
        String::from_utf8(output.stderr)
            .unwrap()
            .contains("cut.nav: line 5: \"east\" is not a coordinate")
    );
}

#[test]
fn a_route_is_followed_through_each_kind_of_waypoint_once_its_chat_lines_are_trusted() {
    let (mut game, dir) = (Game::new(&sample_world()), tempfile::tempdir().unwrap());
    let (start, objects) = (game.position(ADA), game.run("objects")["objects"].take());
    let thing = |name: &str| {
        let found = fixtures::list(&objects).iter().find(|it| it["name"] == name).unwrap();
        Thing {
            name: found["name"].as_str().unwrap().to_owned(),
            class: 14,
            at: Spot::of(&position_in(found)),
        }
    };
    let (vendor, person, portal) = (thing("Smith"), thing("Gatekeeper"), thing("To the Lake"));
    let steps = [
        Step::Point,
        Step::Checkpoint,
        Step::Jump { heading: 90.0, is_walking: false, milliseconds: 500.0, way: JumpWay::Forward },
        Step::Chat("/loc".into()),
        Step::Pause { milliseconds: 1500.0 },
        Step::NpcTalk(person),
        Step::Vendor { id: Default::default(), name: vendor.name.clone() },
        Step::Portal(portal),
    ];
    let waypoint = |(step, south)| Waypoint {
        at: Spot::of(&start.moved_by(Vec3::NEG_Y * south as f32)),
        step,
    };
    let file = dir.path().join("tour.nav");
    fs::write(
        &file,
        Route { kind: Kind::Once, waypoints: steps.into_iter().zip(3..).map(waypoint).collect() }
            .to_string(),
    )
    .unwrap();

    let refusal = game.attempt(ADA, &format!("route {}", file.display()));
    assert!(
        refusal["code"] == "untrusted_route"
            && refusal["error"].as_str().unwrap().contains("\"/loc\""),
        "{refusal}"
    );
    assert_eq!(game.position(ADA), start);
    let end = position_in(&game.run("route trust"));
    assert!(end.distance_to(&start) > 300.0);
    assert_eq!(game.run("wait event shop_opened")["event"]["name"], vendor.name);
    let landed = game.heard(ADA).iter().find_map(|it| it.parse::<types::Position>().ok()).unwrap();
    let leap = start.offset_to(&landed);
    assert!(leap.x > 2.0 && (leap.y + 4.0).abs() < 0.2, "{leap}");
    game.run(&format!("tele town; wait ready; route {}", file.display()));
}

#[test]
fn what_is_recorded_and_saved_leads_the_same_way_through_a_portal_into_a_dungeon() {
    let (mut game, dir) = (Game::new(&sample_world()), tempfile::tempdir().unwrap());
    let save = format!("route save {}", dir.path().join("mine.nav").display());
    let end = position_in(&game.run("route record; goto dungeon-hall"));
    let saved = game.run(&format!("wait 0.5; {save}"));
    assert_eq!((&saved["kind"], &saved["types"]["portal"]), (&json!("once"), &json!(1)));
    assert!(saved["waypoints"].as_u64().unwrap() < 25, "{saved}");
    assert_eq!(game.attempt(ADA, &save)["ok"], false, "it writes over no file");
    let again =
        position_in(&game.run(&format!("tele town; wait ready; {}", save.replace("save ", ""))));
    assert!(again.distance_to(&end) < 0.5);
}

#[test]
fn a_profile_decides_what_is_looted_and_examining_says_by_which_rule() {
    let (mut game, dir) = (Game::new(&arena()), tempfile::tempdir().unwrap());
    let file = dir.path().join("mine.utl");
    let rules = "UTL|1|3|Sharp||0;3;10|3|1|Coins||0;10;7|501|3|7|Red||0;1;14|9|255|0|0|1|0.01|";
    fs::write(&file, rules.replace('|', "\r\n")).unwrap();
    assert_eq!(game.attempt(ADA, "judge Dagger")["code"], "no_profile");
    assert_eq!(game.run(&format!("loot-profile {}", file.display()))["rules"], 3);
    assert_eq!(game.run("examine Dagger")["properties"]["loot_rule"], "Sharp (sell)");
    assert_eq!(game.run("judge Doublet")["action"], "leave");

    game.run("wield Dagger; tele yard; wait ready");
    while game.run("state")["coins"] == 500 {
        game.run("wait 25; attack Rat; loot");
    }
    assert_eq!(game.run("state")["coins"], 501);
    assert!(
        game.events(ADA, "looted")
            .iter()
            .all(|it| it["rule"].is_null() == (it["action"] == "leave"))
    );
}
