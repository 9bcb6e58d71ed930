//! A bug report as a file.

use std::{fs, io::Read, path::Path};

use serde_json::Value;

use crate::harness::{Waygate, fixture_world, market};

const SCRIPT: &str = "config set teleport.style swift\nwait ready\ntele 0xA9B4001D 85.3 100.3 50.1\nwait ready\n\
    say hello\nwalk 330 4 1.5\ncrash physics\nwait 0.5\njump 0.5\nwait 1.5\nloc\n";

fn place(result: &Value) -> [&Value; 3] {
    ["cell", "position", "heading"].map(|field| &result[field])
}

/// Records the script, and gives where it ended.
fn record(file: &Path, options: &str) -> Value {
    let (mut results, succeeded) = Waygate::on(&fixture_world())
        .results(&format!("run - --record {} {options}", file.display()), SCRIPT);
    assert!(succeeded, "{results:?}");
    results.pop().unwrap()
}

fn replay(file: &Path, script: &str) -> (Vec<Value>, bool) {
    Waygate::on(&fixture_world()).results(&format!("replay {} --then -", file.display()), script)
}

#[test]
fn a_run_on_real_threads_and_sockets_is_repeated_exactly_with_no_host_and_no_password() {
    let (host, file) = (Waygate::on(&fixture_world()), tempfile::NamedTempFile::new().unwrap());
    let (running, address) = host.host("--admin ada");
    let ended = record(file.path(), &format!("--server {address} --account ada"));
    drop(running);

    let (replayed, _) = replay(file.path(), "loc\nchat\n");
    assert_eq!(replayed[0]["exact"], true);
    assert_eq!(place(&replayed[1]), place(&ended));
    assert!(replayed[2]["lines"].to_string().contains("hello"));

    let mut text = String::new();
    flate2::read::GzDecoder::new(file).read_to_string(&mut text).unwrap();
    assert!(!text.contains("sesame") && !text.contains(&hex::encode("sesame")));
}

#[test]
fn a_recording_cut_short_plays_as_far_as_it_goes_and_another_file_is_refused() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    record(&file, "");
    let (bytes, whole) = (fs::read(&file).unwrap(), replay(&file, "").0.remove(0));

    fs::write(&file, &bytes[..bytes.len() / 2]).unwrap();
    let (cut, succeeded) = replay(&file, "");
    assert!(succeeded && cut[0]["seconds"].as_f64() < whole["seconds"].as_f64(), "{cut:?}");

    fs::write(&file, "wait ready").unwrap();
    let (refusal, succeeded) = replay(&file, "");
    assert!(
        !succeeded && refusal[0]["error"].to_string().contains("not a recording"),
        "{refusal:?}"
    );
}

#[test]
fn a_fight_is_repeated_blow_for_blow() {
    let (waygate, file) =
        (Waygate::on(&market::world()), tempfile::NamedTempFile::new().unwrap().into_temp_path());
    let script = "config set teleport.style swift\nwait ready\nwield Sword\nattack Rat\nloot\nwait 0.5\nloc\nchat\nstate\n";
    let (played, succeeded) =
        waygate.results(&format!("run - --record {}", file.display()), script);
    assert!(succeeded && played[3]["outcome"] == "killed", "{played:?}");
    let (replayed, _) =
        waygate.results(&format!("replay {} --then -", file.display()), "loc\nchat\nstate\n");
    assert_eq!(replayed[0]["exact"], true);
    assert_eq!(place(&replayed[1]), place(&played[6]));
    assert_eq!(
        [&replayed[2]["lines"], &replayed[3]["packs"]],
        [&played[7]["lines"], &played[8]["packs"]]
    );
}
