//! What users stored with a release opens whole. These files were made by one; never remake them.

use std::{fs, path::PathBuf};

use glam::Vec3;

use crate::harness::{Waygate, fixture_world, position_in};

/// Both files are of one run, in which the player said hello, built a gate and walked to here.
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
