use std::fs;

use serde_json::json;

use super::*;

fn set(settings: &mut Settings, key: &str, text: &str) -> Result<(), Problem> {
    Edit::typed(key, text)?.apply(settings)
}

fn problem(text: &str) -> String {
    parse(text).unwrap_err().to_string()
}

#[test]
fn the_commented_file_holds_every_default_and_nothing_else() {
    assert_eq!(parse(DEFAULT_TOML), Ok(Loaded::default()));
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
    assert_eq!(parse(&windows), parse(clean));
    assert_eq!(parse(&windows).unwrap().settings.audio.master, 0.25);
}

#[test]
fn a_mistake_is_reported_with_line_key_and_cause() {
    let cases = [
        ("[audio]\n\nmaster = 7", "line 3: audio.master: 7 is not between 0 and 1"),
        ("[audio]\nmaster = nan", "line 2: audio.master: NaN is not between 0 and 1"),
        ("[audio]\nmaster = \"loud\"", "line 2: audio.master: invalid type: string"),
        (
            "[teleport]\nstyle = \"slow\"",
            "line 2: teleport.style: \"slow\" is not one of fade, warp, swift",
        ),
        ("[teleport]\nstyle = swift", "line 2: teleport.style: "),
        ("[streaming]\nfar_radius = -1", "line 2: streaming.far_radius: invalid value"),
        ("[input.bindings]\njump = [\"Spaec\"]", "line 2: input.bindings.jump: \"Spaec\""),
        ("[environment]\npin_day_fraction = 1.0", "line 2: environment.pin_day_fraction: must"),
        ("[input.bindings]\nleap = []", "line 2: input.bindings.leap: there is no such action"),
        (
            "[game]\ndat_dir = \"C:\\Users\\me\"",
            "line 2: game.dat_dir: between double quotes a backslash",
        ),
        (
            "[game]\ndat_dir = \"D:\\turbine\\new\"",
            "line 2: game.dat_dir: between double quotes a backslash",
        ),
        ("[graphics]\npreset = “low”", "line 2: graphics.preset: these are curly quotes"),
        ("[audio]\nmaster = 0,25", "line 2: audio.master: this number has a comma"),
        (
            "[[servers]]\naddress = \"a\"\n[[servers]]\nname = \"b\"",
            "line 3: servers.1: missing field `address`",
        ),
        ("version = 2", "line 1: version: this file is from a newer waygate"),
    ];
    for (text, expected) in cases {
        assert!(problem(text).starts_with(expected), "{}", problem(text));
    }
}

#[test]
fn a_mistake_costs_its_own_key_and_no_other() {
    let mut before = Settings::default();
    set(&mut before, "audio.master", "0.5").unwrap();
    for mistake in [
        "master = 7",
        "master = \"loud\"",
        "master = 0,25",
        "master = “0.25”",
        "master = \"0.25",
        "master =",
        "master = '''",
        "master = [0.25",
        "master = [\n  1 2,\n  3,\n]",
        "master = 0.5\nmaster = 0.1",
        "master = 0.5\nthis is not a setting",
    ] {
        let text = format!(
            "[audio]\neffects = 0.1\n{mistake}\nmuted = true\n[host]\ncreate_accounts = false"
        );
        let Loaded { settings, mistakes, host_problem, .. } = reread(&before, &text).unwrap();
        let Settings { audio, host, .. } = settings;
        assert_eq!((mistakes.len(), host_problem), (1, None), "{mistake}: {mistakes:?}");
        assert_eq!((audio.effects, audio.master, audio.muted), (0.1, 0.5, true), "{mistake}");
        assert!(!host.create_accounts, "{mistake}");
    }
}

#[test]
fn no_slip_opens_a_closed_host_and_each_is_known_to_concern_it() {
    let mut closed = Settings::default();
    set(&mut closed, "host.create_accounts", "false").unwrap();
    for text in [
        "[host]\ncreate_accounts = \"false\"",
        "[host]\ncreate_accounts = False",
        "[host]\ncreate_accounts false",
        "[host]\ncreate_acounts = false",
        "[host\ncreate_accounts = false",
        "[audio]\nhost]\ncreate_accounts = false",
        "[Host]\ncreate_accounts = false",
        "[server]\nCreate-Accounts = false",
        "[[host]]\ncreate_accounts = false",
        "create_accounts = false",
        "[[servers]]\naddress = \"a\"\ncreate_accounts = false",
        "[input.bindings]\ncreate_accounts = false",
        "[host]\nmax_characters = 3\n[host]\ncreate_accounts = false",
    ] {
        let loaded = reread(&closed, text).unwrap();
        assert!(loaded.host_problem.is_some() && !loaded.settings.host.create_accounts, "{text}");
    }
    assert_eq!(reread(&closed, "").unwrap().settings, closed);
    assert!(reread(&closed, "host.create_accounts = true").unwrap().settings.host.create_accounts);
}

#[test]
fn what_people_plainly_mean_is_accepted() {
    let text = "graphics.preset = \"Low\"\nenvironment.weather = \"RAIN\"\n\
        input.bindings.Jump = \"F\"\n[servers]\naddress = \"a:9000\"";
    let Loaded { settings, unknown, .. } = parse(text).unwrap();
    let got = ["graphics.preset", "environment.weather", "input.bindings.jump"];
    assert_eq!(
        got.map(|key| settings.get(key).unwrap()),
        [json!("low"), json!("rain"), json!(["F"])]
    );
    assert_eq!((&*settings.servers[0].address, unknown), ("a:9000", vec![]));
}

#[test]
fn no_jumble_of_lines_panics_or_gives_a_value_out_of_range() {
    let pieces =
        "[host] [audio [[servers]] ] [ = \"\"\" \" master max_characters 0 7 é { } . # \n \n \n";
    let pieces: Vec<_> = pieces.split(' ').collect();
    let mut rng = fastrand::Rng::with_seed(12);
    for _ in 0..1000 {
        let text: String =
            (0..rng.usize(..16)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        if let Ok(loaded) = reread(&Settings::default(), &text) {
            assert_eq!(loaded.settings.check_each_key(), Ok(()), "{text:?}");
        }
    }
}

#[test]
fn unknown_keys_are_named_and_the_rest_is_used() {
    let loaded = parse("[audio]\nmastr = 0.1\nmuted = true\n[sound]\nx = 1").unwrap();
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
        set(&mut settings, key, text).unwrap();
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
        assert!(set(&mut settings, key, text).is_err(), "{key} {text}");
    }
    assert_eq!(settings, Settings::default());
}

#[test]
fn no_preset_gives_one_chord_two_jobs() {
    for preset in [InputPreset::Wasd, InputPreset::Retail] {
        let input = Input { preset, ..Input::default() };
        for is_building in [false, true] {
            let actions = Action::all().filter(|action| action.applies(is_building));
            let mut chords: Vec<_> = actions.flat_map(|action| input.chords(action)).collect();
            chords.sort();
            assert_eq!(chords.windows(2).find(|pair| pair[0] == pair[1]), None);
        }
    }
}

#[test]
fn a_rebound_key_leaves_its_old_job() {
    let mut settings = Settings::default();
    set(&mut settings, "input.bindings.jump", "W").unwrap();
    assert_eq!(settings.get("input.bindings.forward"), Ok(json!(["Up"])));
    set(&mut settings, "input.bindings.break_tool", "1").unwrap();
    assert_eq!(settings.get("input.bindings.base_tool"), Ok(json!([])));
    assert_eq!(settings.get("input.bindings.quick_slot_1"), Ok(json!(["1"])));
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

    let settings = load(&path, &Settings::default()).unwrap().settings;
    assert_eq!(settings.servers, servers);
    assert_eq!(settings.get("input.bindings.jump"), Ok(json!(["F"])));
    let saved = fs::read_to_string(&path).unwrap();
    for comment in DEFAULT_TOML.lines().filter(|line| line.starts_with('#')) {
        assert!(saved.contains(comment), "lost {comment}");
    }
    save(&path, &[Edit::set("servers", &Vec::<Server>::new())]).unwrap();
    assert_eq!(load(&path, &Settings::default()).unwrap().settings.servers, []);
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
