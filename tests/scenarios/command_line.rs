//! The binary as people and their scripts call it.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::Stdio,
};

use serde_json::{Value, json};

use crate::harness::{Waygate, fixture_world, position_in};

fn waygate() -> Waygate {
    Waygate::on(&fixture_world())
}

#[test]
fn a_failed_command_fails_the_run_but_the_rest_still_run() {
    let (results, succeeded) =
        waygate().results("run -", "# a comment\nwait ready\n\ndance\nloc\n");

    let summary: Vec<_> =
        results.iter().map(|result| json!([result["command"], result["ok"]])).collect();
    assert_eq!(
        summary,
        [json!(["wait ready", true]), json!(["dance", false]), json!(["loc", true])]
    );
    assert!(!succeeded);
}

#[test]
fn waiting_for_a_character_that_was_refused_gives_the_refusal() {
    let (results, succeeded) = waygate().results("run - --character @@@", "wait ready\nsession\n");
    assert_eq!((&results[0]["error"], succeeded), (&results[1]["problem"], false));
    assert_eq!(results[1]["phase"], "in the lobby");
}

#[test]
fn a_script_saved_by_notepad_or_powershell_runs_like_a_clean_one() {
    let windows = "\u{FEFF}wait 1\r\nconfig get teleport.style\r\n";
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let classic_mac = b"wait 1\rconfig get teleport.style\r";
    for script in [windows.as_bytes(), &utf16, classic_mac] {
        let (results, succeeded) = waygate().results("run -", script);
        assert_eq!((&results[1]["value"], succeeded), (&json!("fade"), true));
    }
}

#[test]
fn a_seed_repeats_a_simulated_run_exactly() {
    let script = "wait ready\nwalk 40 5 3\njump 1\nwait 0.3\nloc\ntime\nmailboxes\n";
    let [first, second] = [(); 2].map(|()| waygate().results("run - --seed 7", script));
    assert!(first.1, "{first:?}");
    assert_eq!(first, second);
}

#[test]
fn a_real_time_run_has_only_the_renderer_on_main_answers_its_socket_and_saves() {
    let waygate = waygate();
    let mut client = waygate.scripted("--realtime");
    let walked =
        position_in(&client.run("config set teleport.style swift; wait ready; walk 90 4 0.5"));

    let actors = waygate.console("mailboxes")["actors"].take();
    let on_main = actors.as_array().unwrap().iter().filter(|actor| actor["thread"] == "main");
    assert_eq!(on_main.map(|actor| &actor["name"]).collect::<Vec<_>>(), ["renderer"]);
    assert!(client.finish().success());
    assert!(waygate.console("loc")["error"].as_str().unwrap().starts_with("no waygate is running"));

    let (results, _) = waygate.results("run -", "wait ready\nloc\n");
    assert!(position_in(&results[1]).distance_to(&walked) < 0.05, "{results:?} after {walked}");
}

#[cfg(unix)]
#[test]
fn ctrl_c_logs_off_and_saves() {
    let waygate = waygate();
    let mut client = waygate.scripted("--realtime");
    let walked =
        position_in(&client.run("config set teleport.style swift; wait ready; walk 0 4 0.5"));
    let _input = client.child.stdin.take();
    std::process::Command::new("sh")
        .args(["-c", &format!("kill -INT {}", client.child.id())])
        .status()
        .unwrap();
    assert!(client.finish().success());

    let (results, _) = waygate.results("run -", "wait ready\nloc\n");
    assert!(position_in(&results[1]).distance_to(&walked) < 0.05, "{results:?} after {walked}");
}

#[test]
fn dat_verify_counts_every_record_and_dump_prints_one() {
    let (verified, succeeded) = waygate().results("dat verify", "");
    assert_eq!(
        (&verified[0]["records"], &verified[0]["failed"], succeeded),
        (&json!(2276), &json!(0), true)
    );

    let (dumped, _) = waygate().results("dat dump 0x0500000E", "");
    assert_eq!(
        dumped,
        [
            json!({"id": 83886094, "data_category": 0, "texture_type": 2, "textures": [100663310, 100663311]})
        ]
    );
}

#[test]
fn net_decode_gives_a_line_for_each_line() {
    let (lines, succeeded) =
        waygate().results("net decode", "46f70000 01000050\r\nefbe0000\nxyz\n");
    assert_eq!(lines.iter().map(|line| &line["known"]).collect::<Vec<_>>(), [true, false, false]);
    assert_eq!((&lines[0]["trailing_bytes"], succeeded), (&json!(0), false));
}

#[test]
fn doctor_finds_the_game_in_wine_in_any_letter_case_and_names_a_missing_file() {
    let prefix = tempfile::tempdir().unwrap();
    let install = prefix.path().join("drive_c/Turbine/Asheron's Call");
    fs::create_dir_all(&install).unwrap();
    let game_files = || {
        let mut doctor = std::process::Command::new(env!("CARGO_BIN_EXE_waygate"));
        doctor
            .args(["doctor", "--json", "--data-dir"])
            .arg(prefix.path())
            .env("WINEPREFIX", prefix.path());
        serde_json::from_slice::<Value>(&doctor.output().unwrap().stdout).unwrap()["checks"][0]
            .take()
    };

    fs::copy(fixture_world().join("client_portal.dat"), install.join("CLIENT_PORTAL.DAT")).unwrap();
    let found = game_files();
    assert!(
        found["status"] == "problem" && found["detail"].to_string().contains("client_cell_1.dat"),
        "{found}"
    );

    fs::copy(fixture_world().join("client_cell_1.dat"), install.join("Client_Cell_1.dat")).unwrap();
    assert_eq!(game_files()["status"], "ok");
}

#[test]
fn quitting_a_real_time_run_does_not_forget_a_failed_command() {
    let waygate = waygate();
    let mut command = waygate.command("run - --realtime");
    let mut client = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut still_open = client.stdin.take().unwrap();
    writeln!(still_open, "dance").unwrap();
    BufReader::new(client.stdout.as_mut().unwrap()).lines().next();

    waygate.console("quit");

    assert_eq!(client.wait().unwrap().code(), Some(1));
}

#[test]
fn a_host_refuses_to_record() {
    let (results, succeeded) = waygate().results("host --listen 127.0.0.1:0 --record run.wgr", "");
    assert!(!succeeded && results[0]["error"].as_str().unwrap().contains("--record"));
}

#[test]
fn quit_ends_a_script_whose_input_stays_open() {
    let waygate = waygate();
    for mode in ["", "--realtime"] {
        let mut client = waygate.scripted(mode);
        client.run("quit");
        let _still_open = client.child.stdin.take();
        assert!(client.finish().success(), "{mode}");
    }
}

#[test]
fn a_long_line_fails_alone_and_an_endless_one_ends_the_script() {
    let script = format!("say {0}\n# {0}\nwait 0\n{1}", "x".repeat(5000), "y".repeat(2 << 20));
    let (results, succeeded) = waygate().results("run -", script);
    let errors: Vec<_> = results.iter().map(|result| result["error"].as_str()).collect();
    let expected = [
        Some("line 1 is over the limit of 4096 bytes"),
        None,
        Some("line 4 is over the limit of 4096 bytes"),
        Some("the script: line 4 runs on for over 1 MiB; the rest was not read"),
    ];
    assert_eq!((&errors[..], succeeded), (&expected[..], false));
}

#[test]
fn a_piped_console_reports_failure_speaks_json_and_writes_where_its_caller_is() {
    let (waygate, elsewhere) = (waygate(), tempfile::tempdir().unwrap());
    let _host = waygate.host("");

    let (results, succeeded) = waygate.results("console", "dance\r\ntrace start\r\n");
    assert_eq!((&results[1]["ok"], succeeded), (&json!(true), false));
    assert_eq!(waygate.console("top by name")["actors"][0]["name"], "console");
    waygate.command("console trace save mine.json").current_dir(&elsewhere).output().unwrap();
    assert!(elsewhere.path().join("mine.json").exists());
}

#[test]
fn a_timeout_names_the_actor_that_is_paused_and_not_the_one_that_was_asked() {
    let script = "wait ready\npause physics\nconfig get camera.distance\n";
    let (results, _) = waygate().results("run -", script);
    assert_eq!(results[2]["error"], "no answer came within 20s: physics is paused");
}
