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

#[test]
fn until_stops_part_of_the_way_and_tap_prints_what_an_actor_was_sent() {
    let file = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    record(&file, "");
    let run = |flags: &str| {
        Waygate::on(&fixture_world()).results(&format!("replay {} {flags}", file.display()), "").0
    };
    let jumps = |results: &[Value]| results.iter().filter(|it| it["kind"] == "Jump").count();

    let whole = run("--tap physics");
    let jumped_at = whole.iter().find(|it| it["kind"] == "Jump").unwrap()["at"].as_f64().unwrap();
    let part = run(&format!("--tap physics --until {}", jumped_at - 0.1));

    assert_eq!((jumps(&whole), jumps(&part)), (1, 0));
    assert!(part.iter().any(|it| it["kind"] == "Walk"));
    assert!(part.iter().any(|it| it["exact"] == true && it["seconds"].as_f64() < Some(jumped_at)));
}

#[test]
fn a_rewind_has_the_last_five_minutes_of_a_long_run_with_its_fight_and_its_death() {
    let (waygate, file) =
        (Waygate::on(&market::world()), tempfile::NamedTempFile::new().unwrap().into_temp_path());
    let script = format!(
        "wait ready\nsay long ago\nwield Sword\nwait 600\nsay lately\nattack Rat\nwalk 330 4 1.5\nwait 1\nloc\nstate\n\
         die\nwait 20\nwait ready\nwalk 90 3 1\nwait 1\nloc\nobjects\nrewind save {}\n",
        file.display()
    );
    let (played, succeeded) = waygate.results("run -", &script);
    let [.., alive, _, _, _, _, _, _, end, objects, saved] = &played[..] else {
        panic!("{played:?}")
    };
    let seconds = saved["seconds"].as_f64().unwrap();
    assert!(succeeded && (300.0..361.0).contains(&seconds), "{played:?}");
    let replay = |flags: &str| {
        waygate
            .results(&format!("replay {} {flags} --then -", file.display()), "loc\nchat\nobjects\n")
            .0
    };
    let apart = |a: &Value, b: &Value| {
        crate::harness::position_in(a).distance_to(&crate::harness::position_in(b))
    };

    let whole = replay("");
    let chat = whole[2]["lines"].to_string();
    assert!(
        chat.contains("lately") && chat.contains("Rat") && !chat.contains("long ago"),
        "{chat}"
    );
    assert!(apart(&whole[1], end) < 0.1, "{} and {end}", whole[1]);
    let placed = |result: &Value| -> Vec<_> {
        let placed =
            result["objects"].as_array().unwrap().iter().filter(|it| it["cell"].is_string());
        placed.map(|it| it["name"].to_string()).collect()
    };
    assert_eq!(placed(&whole[3]), placed(objects));
    assert!(placed(objects).len() > 3);

    let before_dying = replay(&format!("--until {}", seconds - 22.5));
    assert!(
        apart(&before_dying[1], alive) < 0.1 && apart(alive, end) > 1.0,
        "{} and {alive}",
        before_dying[1]
    );
}
