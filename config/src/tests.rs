use std::fs;

use serde_json::json;

use super::*;

fn problem(text: &str) -> String {
    Settings::parse(text).unwrap_err().to_string()
}

#[test]
fn the_commented_file_holds_every_default_and_nothing_else() {
    assert_eq!(Settings::parse(DEFAULT_TOML), Ok(Loaded::default()));
    for key in Settings::keys() {
        let (_, rest) = DEFAULT_TOML.split_once(&format!("\n[{}]\n", key.section)).unwrap();
        let section = rest.split("\n\n").next().unwrap();
        let own_table = DEFAULT_TOML.contains(&format!("[{}]", key.dotted()));
        assert!(section.contains(&format!("{} = ", key.name)) || own_table, "{key:?}");
    }
}

#[test]
fn a_file_saved_on_windows_reads_like_a_clean_one() {
    let clean = "[audio]\nmaster = 0.25\nvolume = 1\n";
    let windows = format!("\u{FEFF}{}", clean.replace('\n', "\r\n"));
    assert_eq!(Settings::parse(&windows), Settings::parse(clean));
    assert_eq!(Settings::parse(&windows).unwrap().settings.audio.master, 0.25);
}

#[test]
fn a_mistake_is_reported_with_line_key_and_cause() {
    let cases = [
        ("[audio]\n\nmaster = 7", "line 3: audio.master: 7 is not between 0 and 1"),
        ("[audio]\nmaster = nan", "line 2: audio.master: NaN is not between 0 and 1"),
        ("[audio]\nmaster = \"loud\"", "line 2: audio.master: invalid type: string"),
        ("[teleport]\nstyle = \"slow\"", "line 2: teleport.style: unknown variant `slow`"),
        ("[teleport]\nstyle = swift", "line 2: teleport.style: "),
        ("[streaming]\nfar_radius = -1", "line 2: streaming.far_radius: invalid value"),
        ("[input.bindings]\njump = [\"Spaec\"]", "line 2: input.bindings.jump[0]: \"Spaec\""),
        ("[environment]\npin_day_fraction = 1.0", "line 2: environment.pin_day_fraction: must"),
        ("[input.bindings]\nleap = []", "line 2: input.bindings.leap: there is no such action"),
        ("version = 2", "line 1: version: this file is from a newer waygate"),
    ];
    for (text, expected) in cases {
        assert!(problem(text).starts_with(expected), "{}", problem(text));
    }
}

#[test]
fn unknown_keys_are_named_and_the_rest_is_used() {
    let loaded = Settings::parse("[audio]\nmastr = 0.1\nmuted = true\n[sound]\nx = 1").unwrap();
    let unknown: Vec<_> = loaded.unknown.iter().map(Problem::to_string).collect();
    assert_eq!(unknown, ["line 2: audio.mastr: unknown key", "line 4: sound: unknown key"]);
    assert!(loaded.settings.audio.muted);
}

#[test]
fn keys_are_set_as_people_type_them() {
    let mut settings = Settings::default();
    for (key, text, value) in [
        ("teleport.style", "swift", json!("swift")),
        ("teleport.style", "\"warp\"", json!("warp")),
        ("teleport.style", "default", json!("fade")),
        ("gates.timeout_seconds", "5", json!(5.0)),
        ("audio.master", "0.3", json!(0.3)),
        ("environment.pin_day_fraction", "0.5", json!(0.5)),
        ("environment.pin_day_fraction", "none", json!(null)),
        ("input.bindings.jump", "ctrl+j, 5", json!(["Ctrl+J", "5"])),
        ("input.bindings.jump", "none", json!([])),
    ] {
        settings.set(key, text).unwrap();
        assert_eq!(settings.get(key), Ok(value), "{key} {text}");
    }
}

#[test]
fn a_refused_value_changes_nothing() {
    let mut settings = Settings::default();
    for (key, text) in [
        ("audio.master", "inf"),
        ("audio.mastr", "1"),
        ("audio", "1"),
        ("audio.master.x", "1"),
        ("teleport.style", "none"),
        ("", "1"),
    ] {
        assert!(settings.set(key, text).is_err(), "{key} {text}");
    }
    assert_eq!(settings, Settings::default());
}

#[test]
fn no_preset_gives_one_chord_two_jobs() {
    for preset in [InputPreset::Wasd, InputPreset::Retail] {
        let input = Input { preset, ..Input::default() };
        let mut chords: Vec<_> = Action::all().flat_map(|action| input.chords(action)).collect();
        chords.sort();
        assert_eq!(chords.windows(2).find(|pair| pair[0] == pair[1]), None);
    }
}

#[test]
fn a_rebound_key_leaves_its_old_job() {
    let mut settings = Settings::default();
    settings.set("input.bindings.jump", "W").unwrap();
    assert_eq!(settings.get("input.bindings.forward"), Ok(json!(["Up"])));
}

#[test]
fn saving_changes_only_what_was_edited() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("config.toml");
    fs::write(&path, "# mine\r\n[audio]\r\n# quiet\r\nmaster = 0.5 # for now\r\n").unwrap();
    save(&path, &[Edit::set("audio.master", &0.25)]).unwrap();
    let saved = fs::read_to_string(&path).unwrap();
    assert_eq!(saved, "# mine\r\n[audio]\r\n# quiet\r\nmaster = 0.25 # for now\r\n");
}

#[test]
fn servers_and_bindings_are_saved_among_the_default_comments() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/config.toml");
    let home = Server { name: "\"Home\"".into(), address: "a:9000".into(), ..Server::default() };
    let servers = vec![home, Server::default()];
    let edits = [
        Edit::set("servers", &servers),
        Edit::set(Action::Jump.key(), &["F"]),
        Edit::reset("audio.master"),
    ];
    save(&path, &edits).unwrap();

    let settings = Settings::load(&path).unwrap().settings;
    assert_eq!(settings.servers, servers);
    assert_eq!(settings.get("input.bindings.jump"), Ok(json!(["F"])));
    let saved = fs::read_to_string(&path).unwrap();
    for comment in DEFAULT_TOML.lines().filter(|line| line.starts_with('#')) {
        assert!(saved.contains(comment), "lost {comment}");
    }
    save(&path, &[Edit::set("servers", &Vec::<Server>::new())]).unwrap();
    assert_eq!(Settings::load(&path).unwrap().settings.servers, []);
}

#[test]
fn a_file_with_a_mistake_is_never_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("config.toml");
    fs::write(&path, "[audio\n").unwrap();
    let error = save(&path, &[Edit::set("audio.muted", &true)]).unwrap_err();
    assert!(error.to_string().contains("line 1"), "{error}");
    assert_eq!(fs::read_to_string(&path).unwrap(), "[audio\n");
}
