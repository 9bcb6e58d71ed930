//! Who gets in to the real host, and what is on disk however it stops.

use std::{fs, path::Path, process::Command};

use serde_json::Value;

use crate::harness::{Running, Waygate, fixture_world};

fn waygate() -> Waygate {
    Waygate::on(&fixture_world())
}

fn gets_in(address: &str, account: &str, password: &str) -> bool {
    let client = waygate();
    let mut command = client.command(&format!("run - --server {address} --account {account}"));
    let mut client = Running::start(command.env("WAYGATE_PASSWORD", password));
    let has_ended = |session: &Value| !session["problem"].is_null() || session["server"] != "";
    let has_got_in = client.until("session", has_ended)["problem"].is_null();
    client.finish();
    has_got_in
}

fn signal(running: &Running, name: &str) {
    let line = format!("kill -{name} {}", running.child.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

/// Whether a host that is given only this file knows Ada's password.
fn knows_ada(store: &Path) -> bool {
    let restored = waygate();
    fs::create_dir(restored.data_dir().join("saves")).unwrap();
    fs::copy(store, restored.data_dir().join("saves/waygate.sqlite")).unwrap();
    let (_host, address) = restored.host("");
    !gets_in(&address, "ada", "wrong") && gets_in(&address, "ada", "right")
}

#[test]
fn a_mistake_elsewhere_leaves_a_host_closed_and_one_in_its_section_stops_it_starting() {
    let server = waygate();
    let write = |text: &str| {
        let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        fs::write::<_, Vec<u8>>(server.data_dir().join("config.toml"), utf16).unwrap();
    };
    write("[game]\r\ndat_dir = \"C:\\Users\\me\"\r\n[host]\r\ncreate_accounts = false\r\n");
    let (host, address) = server.host("");
    assert!(!gets_in(&address, "eve", "mine"));
    drop(host);

    write("[host]\ncreate_acounts = false");
    let (results, succeeded) = server.results("host --listen 127.0.0.1:0", "");
    let error = results[0]["error"].as_str().unwrap();
    assert!(!succeeded && error.ends_with("line 2: host.create_acounts: unknown key"), "{error}");
}

#[test]
fn an_admin_with_no_password_is_given_one_that_works_once_until_the_owner_sets_another() {
    let server = waygate();
    let (mut host, address) = server.host("--admin Player");
    let once = host.line().strip_prefix("one-time password for player: ").unwrap().to_owned();

    let attempts = ["guess", &once, &once].map(|it| gets_in(&address, "player", it));
    assert_eq!(attempts, [false, true, false]);
    assert_eq!(server.console("host password player open sesame")["ok"], true);
    assert!(gets_in(&address, "player", "open sesame"));
}

#[test]
fn a_backup_of_a_running_host_and_the_one_file_of_a_killed_one_are_whole() {
    let server = waygate();
    let (host, address) = server.host("");
    assert!(gets_in(&address, "ada", "right"));
    let backup = server.data_dir().join("backup");

    assert!(server.results(&format!("backup {}", backup.display()), "").1);

    assert!(knows_ada(&backup));
    drop(host);
    // A kill in the middle of a transaction is the one case that needs the journal too.
    if !server.data_dir().join("saves/waygate.sqlite-journal").exists() {
        assert!(knows_ada(&server.data_dir().join("saves/waygate.sqlite")));
    }
}

#[cfg(unix)]
#[test]
fn a_burst_of_signals_is_one_orderly_stop_even_in_a_simulated_run() {
    let waygate = waygate();
    for mode in ["", "--realtime"] {
        let mut client = waygate.scripted(mode);
        client.run("config set teleport.style swift; wait ready");
        let _still_open = client.child.stdin.take();
        // Stopped meanwhile, so that all three are waiting when it goes on.
        ["STOP", "HUP", "INT", "TERM", "CONT"].iter().for_each(|name| signal(&client, name));
        assert!(client.finish().success(), "{mode}");
    }
}

#[cfg(unix)]
#[test]
fn under_nohup_a_hang_up_is_ignored() {
    let waygate = waygate();
    let plain = waygate.command("run - --realtime");
    let mut client =
        Running::start(Command::new("nohup").arg(plain.get_program()).args(plain.get_args()));
    client.run("wait 0");
    signal(&client, "HUP");
    client.run("wait 0.3; wait 0");
}

#[cfg(unix)]
#[test]
fn only_their_owner_can_read_the_store_the_log_and_recordings() {
    use std::os::unix::fs::PermissionsExt;

    let waygate = waygate();
    let path = |name| waygate.data_dir().join(name);
    let files = ["saves/waygate.sqlite", "logs/waygate.log", "run.wgr", "saves", "logs"];
    for _new_then_as_an_earlier_release_left_them in 0..2 {
        assert!(waygate.results(&format!("run - --record {}", path("run.wgr").display()), "").1);
        for file in files.map(path) {
            assert_eq!(file.metadata().unwrap().permissions().mode() & 0o077, 0, "{file:?}");
            fs::set_permissions(file, PermissionsExt::from_mode(0o755)).unwrap();
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_recording_that_cannot_be_saved_fails_the_run() {
    let (results, succeeded) = waygate().results("run - --record /dev/full", "wait 1");
    let error = results[1]["error"].as_str().unwrap();
    assert!(
        !succeeded && error.starts_with("the end of the recording /dev/full is lost"),
        "{error}"
    );
}

#[test]
fn escapes_in_a_config_or_in_content_reach_neither_the_terminal_nor_the_log() {
    const HOSTILE: &str = r"\u001b]0;TITLE\u0007\u009b2J\nERROR forged";
    let world = tempfile::tempdir().unwrap();
    for name in [dat::PORTAL_FILE, dat::CELL_FILE] {
        fs::copy(fixture_world().join(name), world.path().join(name)).unwrap();
    }
    let waygate = Waygate::on(world.path());
    let config = format!("\"{HOSTILE}\" = 1\ninput.bindings.jump = \"{HOSTILE}\"");
    fs::write(waygate.data_dir().join("config.toml"), config).unwrap();

    let warned = waygate.output("run -", "wait 1");
    let content = format!(r#"{{"version":1,"objects":[{{"role":{{"kind":"{HOSTILE}"}}}}]}}"#);
    fs::write(world.path().join("content.json"), content).unwrap();
    let refused = waygate.output("run -", "");

    let log = fs::read(waygate.data_dir().join("logs/waygate.log")).unwrap();
    for shown in [warned.stderr, log, refused.stdout, refused.stderr] {
        let shown = String::from_utf8(shown).unwrap();
        assert!(shown.contains("TITLE") && !shown.contains("\nERROR forged"), "{shown}");
        assert!(!shown.contains(|c: char| c.is_control() && c != '\n'), "{shown:?}");
    }
}
