//! What users stored with a release opens whole. These files were made by one; never remake them.

use std::{fs, path::PathBuf};

use glam::Vec3;

use crate::harness::{Waygate, fixture_world, position_in, story_world};

/// Both files of version 1 are of one run, in which the player said hello, built a gate and walked to here.
const ENDED_AT: Vec3 = Vec3::new(94.0, 90.0, 50.047);

fn released(name: &str) -> PathBuf {
    fixture_world().with_file_name("released").join(name)
}

#[test]
fn a_first_version_store_has_its_character_and_its_gate() {
    let waygate = Waygate::on(&fixture_world());
    let saves = waygate.data_dir().join("saves");
    fs::create_dir(&saves).unwrap();
    fs::copy(released("store-1.sqlite"), saves.join("waygate.sqlite")).unwrap();

    let (results, _) = waygate.results("run -", "wait ready\nloc\ngates\n");
    assert!(position_in(&results[1]).point.abs_diff_eq(ENDED_AT, 0.01), "{results:?}");
    assert_eq!(results[2]["gates"][0]["address"], "L8-GRJA");
}

#[test]
fn a_first_version_recording_plays_to_its_end() {
    let replay = format!("replay {} --then -", released("recording-1.wgr").display());
    let (results, _) = Waygate::on(&fixture_world()).results(&replay, "loc\nchat\n");

    assert!(position_in(&results[1]).point.abs_diff_eq(ENDED_AT, 0.01), "{results:?}");
    assert!(results[2]["lines"].to_string().contains("hello"));
}

#[test]
fn a_second_version_store_has_its_quest_its_things_and_its_glyphs() {
    let waygate = Waygate::on(&story_world());
    for (name, place) in [
        ("store-2.sqlite", "saves/story.sqlite"),
        ("groups-1.json", "players/world-story/groups.json"),
        ("plugins-1.json", "players/world-story/account-player/plugins.json"),
    ] {
        let place = waygate.data_dir().join(place);
        fs::create_dir_all(place.parent().unwrap()).unwrap();
        fs::copy(released(name), place).unwrap();
    }

    let (results, ok) = waygate.results(
        "--group pair run -",
        "wait ready\nquests\nstate\ngates\nlua return wg.load('visits')",
    );
    assert!(ok && results[1]["quests"][0]["done"] == true, "{results:?}");
    assert!(
        results[2]["total_xp"] == 1000 && results[2]["packs"].to_string().contains("Vault Key")
    );
    assert!(
        results[3]["gates"][0]["address"] == "O8T+PWA"
            && results[3]["fragments"][0]["glyphs"] == "MX2????"
    );
    assert_eq!(results[4]["value"], 3);
}

#[test]
fn a_second_version_recording_plays_to_its_end() {
    let replay = format!("replay {} --then -", released("recording-2.wgr").display());
    let (results, _) = Waygate::on(&fixture_world()).results(&replay, "loc\nchat\n");

    assert!(
        position_in(&results[1]).point.abs_diff_eq(Vec3::new(98.0, 90.0, 50.047), 0.01),
        "{results:?}"
    );
    assert!(results[2]["lines"].to_string().contains("hello"));
}

#[test]
fn a_second_version_rewind_plays_to_its_end() {
    let replay = format!("replay {} --then -", released("rewind-2.wgr").display());
    let (results, _) = Waygate::on(&fixture_world()).results(&replay, "loc\nchat\n");

    assert!(
        position_in(&results[1]).point.abs_diff_eq(Vec3::new(98.0, 90.0, 50.047), 0.01),
        "{results:?}"
    );
    assert!(results[2]["lines"].to_string().contains("hello"));
}
