//! A faulty source is refused with its file, line and cause, and never brings the compiler down.

use std::fs;

use super::compile_text;
use crate::{Error, Source};

pub(super) const SOUND: &str = r#"version = 1
[world]
name = "Test"
start = "home"
[[realm]]
name = "overworld"
corner = [20, 20]
size = [3, 3]
height = 10
coast = 60
noise = [{ height = 9, size = 100 }]
hills = [{ at = [200, 400], radius = 90, height = 30 }]
[[site]]
name = "home"
at = [288, 288]
radius = 50
streets = [[[0, 0], [0, 48]]]
things = [
    { place = "home" },
    { building = "hut", at = [12, 12] },
    { gate = "Gate", at = [-12, 12], facing = 180 },
    { model = "oak", count = 2, step = [5, 0] },
    { portal = "home", at = [0, -9] },
]
[[plan]]
name = "hut"
roof = "thatch"
framed = true
chimneys = [[1, 1]]
[[plan.room]]
area = [-4, -3, 4, 3]
doors = { north = [0] }
windows = { east = [1] }
things = [{ model = "table", at = [2, 1] }]
[[plan.room]]
area = [-4, -3, 4, 3.0]
storey = -1
stairs = { area = [-2.2, -3, 2.2, -1], rises = "east" }
[[dungeon]]
name = "pit"
landblock = [1, 1]
levels = ['''
.t
#.>>
''', '''
#
####.
''']
legend = { t = { height = 5, things = [{ place = "pit" }], on_wall = [{ model = "torch", up = 2 }] } }
[[quest]]
name = "Errand"
[[quest.stage]]
name = "go"
goal = "Go down."
arrive = "pit"
then.gives = "Apple"
[[scene]]
name = "return"
if.after = "Errand/go"
carry = { item = "Bread", count = 3 }
then.sets = "fed"
"#;

#[test]
fn a_mistake_is_reported_at_its_own_line() {
    // What is written, what it is changed to, and part of the complaint.
    let mistakes = [
        ("version = 1", "version = 2", "version 1, not 2"),
        ("start = \"home\"", "start = \"hom\"", "no place named \"hom\"; the choices are: home"),
        ("start = \"home\"", "include = [\"more.toml\"]\nstart = \"home\"", "more.toml"),
        ("height = 10", "heigth = 10", "unknown field `heigth`"),
        ("height = 10", "height = nan", "NaN is out of range"),
        ("height = 10", "height = 10,5", "decimal point"),
        ("height = 30 }", "height = 30, rugged = 0,25 }", "decimal point"),
        ("\"thatch\"", "“thatch”", "curly"),
        ("start = ", "include = \"parts\\town.toml\"\nstart = ", "backslash"),
        ("start = ", "include = \"C:\\Users\\me.toml\"\nstart = ", "backslash"),
        ("height = 10", "height_map = { file = \"maps\\new.png\", height = 9 }", "backslash"),
        ("height = 10", "height_map = { file = \"no.png\", height = 9 }", "no.png"),
        ("size = [3, 3]", "size = [3, 999]", "from 1 to 128"),
        ("at = [288, 288]", "at = [288, 288, 3]", "expected 2 numbers"),
        ("at = [288, 288]", "at = [2880, 288]", "outside its realm"),
        ("at = [288, 288]", "at = [5, 5]", "under water"),
        ("{ place = \"home\" }", "{ at = [1, 2] }", "needs one of the keys"),
        ("{ place = \"home\" }", "{ place = \"home\", roam = 3 }", "`roam` does not go"),
        ("{ place = \"home\" }", "{ place = \"home\" }, { place = \"HOME\" }", "already a place"),
        ("at = [12, 12]", "at = [-70, 90]", "not level"),
        ("at = [12, 12]", "at = [12, 12], count = 2, step = [7, 0]", "overlaps an earlier one"),
        ("facing = 180", "facing = 45", "0, 90, 180 or 270"),
        ("\"oak\"", "\"oke\"", "no model named \"oke\""),
        ("portal = \"home\"", "portal = \"away\"", "no place named \"away\""),
        ("\"thatch\"", "\"straw\"", "no material named \"straw\""),
        ("[[1, 1]]", "[[9, 1]]", "not on a roof"),
        ("north = [0]", "north = [3.5]", "past the end of its wall"),
        ("east = [1]", "north = [1]", "overlaps what line 32 describes"),
        ("at = [2, 1]", "at = [2, 9]", "outside its room"),
        ("[-2.2, -3, 2.2, -1]", "[-1, -3, 4, -1]", "floor at each end"),
        ("[-2.2, -3, 2.2, -1]", "[-1, -3, 1, -1]", "of length"),
        (
            "name = \"pit\"\nlandblock = [1, 1]",
            "name = \"pit\"\nlandblock = [21, 14]",
            "belongs to \"overworld\"",
        ),
        ("name = \"Test\"", "id = \"../up\"\nname = \"Test\"", "letters, digits and hyphens"),
        ("coast = 60", "ground = \"Gras\"", "\"Gras\" is not one of rock, grass,"),
        ("north = [0]", "nort = [0]", "\"nort\" is not one of north, east, south, west"),
        ("north = [0]", "north = \"0\"", "invalid type"),
        (".t\n", "\t.t\n", "a tab has no width"),
        (".t\n", ".x\n", "'x' is not in the legend"),
        ("#.>>", "#..>", "too steep"),
        ("#.>>", "#.>>\n##.", "on both sides of a stair"),
        ("#.>>", "#>>", "ends in rock"),
        ("{ place = \"home\" }", "{ rings = \"up\" }, { place = \"home\" }", "rings come in pairs"),
        ("arrive = \"pit\"", "arrive = \"pot\"", "no place named \"pot\""),
        ("arrive = \"pit\"", "talk = \"Nobody\"", "named \"Nobody\""),
        ("\"Errand/go\"", "\"Errand/gone\"", "named \"Errand/gone\""),
        ("then.gives = \"Apple\"", "then.gives = \"Pear\"", "named \"Pear\""),
        ("then.sets = \"fed\"", "then.clears = \"fed\"", "a scene `sets`"),
        ("then.sets = \"fed\"", "then.reveals = \"Gate\"", "hidden gate"),
        ("name = \"return\"", "name = \"errand\"", "already named"),
        ("name = \"return\"", "name = \"return\"\nrepeats = true", "would never stop"),
        ("name = \"return\"", "name = \"return\"\ncast = \"Heal\"", "one of"),
        ("name = \"go\"", "name = \"go\"\nif.lacks = \"Apple\"", "last stage"),
    ];
    let dir = tempfile::tempdir().unwrap();
    compile_text(SOUND, dir.path()).unwrap();
    for (written, changed, complaint) in mistakes {
        let line = 1 + SOUND[..SOUND.find(written).unwrap()].matches('\n').count();
        let text = SOUND.replacen(written, changed, 1);
        let report = compile_text(&text, dir.path()).expect_err(changed).to_string();
        let place = format!("{}:{line}: ", dir.path().join("world.toml").display());
        assert!(
            report.starts_with(&place) && report.contains(complaint),
            "{changed} gave {report}"
        );
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("world.toml"), "#".repeat(2 << 20)).unwrap();
    assert!(Source::load(dir.path()).unwrap_err().to_string().contains("1 MiB"));
}

#[test]
fn garbled_sources_either_build_or_name_a_line() {
    const NUMBERS: [&str; 12] =
        ["0", "1", "2", "3", "7", "0.01", "1.3", "47", "254", "49999", "1e30", "inf"];
    let rounds = std::env::var("WAYGATE_FUZZ_ROUNDS").map_or(150, |rounds| rounds.parse().unwrap());
    let dir = tempfile::tempdir().unwrap();
    let mut built = 0;
    for seed in 0..rounds {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut text = SOUND.to_owned();
        for _ in 0..random.usize(1..3) {
            let digits: Vec<_> =
                text.match_indices(|it: char| it.is_ascii_digit()).map(|(at, _)| at).collect();
            let (digit, anywhere) = (random.choice(digits).unwrap(), random.usize(..text.len()));
            match random.u8(..8) {
                0 => text.replace_range(anywhere..=anywhere, ""),
                1 => text.insert(digit, '-'),
                _ => text.replace_range(digit..=digit, random.choice(NUMBERS).unwrap()),
            }
        }
        match compile_text(&text, dir.path()) {
            Ok(_) => built += 1,
            Err(error) => assert!(matches!(error, Error::Mistake { .. }), "seed {seed}: {error}"),
        }
    }
    assert!(built > rounds / 10, "only {built} sources got through the whole compiler");
}

#[test]
fn stairs_may_double_back_beside_the_flight_below() {
    let tower = r#"
        [[plan]]
        name = "tower"
        room = [
            { area = [-5, -5, 5, 5], doors = { north = [3] }, stairs = { area = [-1.5, -2.5, 0, 2.5], rises = "north" } },
            { area = [-5, -5, 5, 5], storey = 1, stairs = { area = [0, -2.5, 1.5, 2.5], rises = "south" } },
            { area = [-5, -5, 5, 5], storey = 2 },
        ]
    "#;
    let dir = tempfile::tempdir().unwrap();
    let outcome = compile_text(&format!("{SOUND}{tower}"), dir.path());
    assert_eq!(outcome.map(drop).map_err(|error| error.to_string()), Ok(()));
}
