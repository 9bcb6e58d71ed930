//! Seeded damage to what people and servers give us. Each parser must refuse it or read it, and never panic.
//!
//! `WAYGATE_FUZZ_ROUNDS=1000` makes each run that many times as long. The wire, the tunnel and the DAT container have their own.

use std::{
    env, fs,
    io::{Read, Write},
    panic::{AssertUnwindSafe, catch_unwind},
    path::Path,
};

use automation::{
    loot::{Find, Looter, Profile},
    route::Route,
};
use compiler::{Compiler, Source};
use dat::{DatSet, DatWriter};
use fastrand::Rng;
use flate2::{Compression, read::GzDecoder, write::GzEncoder};
use rules::{Figures, Stats, Tables, advancement, creation, magic};
use types::stats::{Attribute, SkillId, StatId, Vital};

use crate::harness::{Waygate, fixture_world};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
const AWKWARD_NUMBERS: [&str; 16] = [
    "0",
    "1",
    "-1",
    "2",
    "7",
    "255",
    "256",
    "65536",
    "2147483648",
    "4294967295",
    "18446744073709551615",
    "0.0001",
    "1e38",
    "-1e300",
    "nan",
    "inf",
];
const AWKWARD_TEXT: [&str; 10] = ["", "\n", "\"", "\\", "é", "𝔚", "\0", "((?!a*)*)*", "[", " on "];

/// Has `attempt` try a damaged copy of one example after another. It returns whether the copy was accepted.
fn fuzz(what: &str, examples: &[String], cases: u64, mut attempt: impl FnMut(&str) -> bool) {
    assert!(examples.iter().all(|it| attempt(it)), "an undamaged example of {what} was refused");
    for_seeds(what, cases, |rng| {
        let example = examples[rng.usize(..examples.len())].clone();
        attempt(&(0..rng.u8(1..4)).fold(example, |text, _| damaged(text, rng)))
    });
}

fn for_seeds(what: &str, cases: u64, mut attempt: impl FnMut(&mut Rng) -> bool) {
    let rounds = env::var("WAYGATE_FUZZ_ROUNDS").map_or(1, |rounds| rounds.parse().unwrap());
    let (mut accepted, mut next_report) = (0, cases);
    for seed in 0..cases * rounds {
        let outcome = catch_unwind(AssertUnwindSafe(|| attempt(&mut Rng::with_seed(seed))));
        accepted += u64::from(outcome.unwrap_or_else(|_| panic!("seed {seed} of {what}")));
        if seed >= next_report {
            next_report += next_report / 20 + 1;
            eprintln!("{what}: {seed} cases, {accepted} accepted");
        }
    }
    assert!((1..cases * rounds).contains(&accepted), "{accepted} damaged {what} were accepted");
}

fn damaged(mut text: String, rng: &mut Rng) -> String {
    let start = text.floor_char_boundary(rng.usize(..=text.len()));
    let run = |from: usize, is_part: fn(char) -> bool| {
        let start = from + text[from..].find(is_part).unwrap_or(text.len() - from);
        start..start + text[start..].find(|it| !is_part(it)).unwrap_or(text.len() - start)
    };
    let (number, word, line) = (
        run(start, |it| it.is_ascii_digit() || it == '.'),
        run(start, char::is_alphanumeric),
        run(run(start, |it| it == '\n').end, |it| it != '\n'),
    );
    let elsewhere = text.floor_char_boundary(rng.usize(..=text.len()));
    let other_word = text[run(elsewhere, char::is_alphanumeric)].to_owned();
    let digit = number.start..number.end.min(number.start + 1);
    match rng.u8(..14) {
        10.. => text.replace_range(digit, &rng.u8(..10).to_string()),
        0..5 => text.replace_range(number, rng.choice(AWKWARD_NUMBERS).unwrap()),
        5 => text.replace_range(word, rng.choice(AWKWARD_TEXT).unwrap()),
        6 => text.replace_range(word, &other_word),
        7 => text.replace_range(line, ""),
        8 => text.insert_str(line.start, &format!("{}\n", &text[line.clone()])),
        9 => text.truncate(start),
    }
    text
}

/// Our own example, and other people's if they are at hand.
fn with_players_files(own: &str, extension: &str) -> Vec<String> {
    let folder = env::var_os("WAYGATE_AUTOMATION").map(|it| fs::read_dir(it).unwrap());
    let mut files: Vec<_> = folder.into_iter().flatten().map(|it| it.unwrap().path()).collect();
    files.retain(|it| it.extension().is_some_and(|it| it == extension));
    files.sort();
    files
        .iter()
        .map(|it| types::text::read(it, 1 << 20).unwrap())
        .chain([own.replace('|', "\n")])
        .collect()
}

#[test]
fn routes() {
    let own =
        "uTank2 NAV 1.2|2|5|0|@|3|@|1500|4|@|/say hi|6|@|Gate|14|True|1|2|3|9|@|90|True|600.00004|";
    fuzz(
        "routes",
        &with_players_files(&own.replace('@', "33.6|42.1|0.25|0"), "nav"),
        300,
        |text| {
            let Ok(route) = text.parse::<Route>() else { return false };
            route
                .waypoints
                .iter()
                .for_each(|it| _ = it.at.seen_from(types::CellId(0xA9B4_0001)).on_land_cell());
            assert_eq!(
                route.to_string().parse::<Route>().unwrap().waypoints.len(),
                route.waypoints.len()
            );
            true
        },
    );
}

#[test]
fn loot_profiles() {
    let own = "UTL|1|1|Swords||0;1;1;3|9|Sword$|1|7|500|19|";
    let mut item = wire::ObjectDesc::default();
    (item.weenie.name, item.weenie.details.value) = ("Iron Sword".into(), Some(500));
    let (appraisal, rating) =
        (wire::Appraisal::default(), types::stats::Rating { base: 100, current: 140 });
    let looter = Looter { level: 12, free_slots: 30, skill: &|_| rating, spell_name: &|_| None };
    fuzz("loot profiles", &with_players_files(own, "utl"), 40, |text| {
        let find = Find { desc: &item, appraisal: Some(&appraisal), colours: &[] };
        text.parse::<Profile>().map(|it| it.decide(&find, &looter)).is_ok()
    });
}

#[test]
fn commands_and_addresses() {
    let examples = [
        "give Health Potion 5 to \"Old Ned\"",
        "buy Apple 10, Bread 2",
        "goto 42.1N, 33.6E",
        "goto 0xA9B4001D 85.3 100.3 50.1",
        "cast Heal Self 1 on 0x50000001",
        "create Ada with sex female, strength 100",
        "tap all kind Tick from host",
        "step physics 10",
        "wait event died 5",
        "power 0.5",
        "pin 3 Flame Bolt 1",
        "invite 127.0.0.1:9000",
        "shortcut 9 Apple",
    ];
    fuzz("commands", &examples.map(String::from), 5000, |line| {
        api::table::read_chat(&format!("/{line}")).ok();
        api::table::complete(line, |_| Vec::new());
        line.rsplit(' ').for_each(|word| _ = word.parse::<wire::ServerAddress>());
        api::table::read(line).is_ok()
    });
}

/// A host may send any tables, so those that are read must also be safe to reckon with.
#[test]
fn game_tables() {
    let sound = DatSet::open(format!("{FIXTURES}/gameplay/dat")).unwrap();
    let mut records = Vec::new();
    for (number, file) in [sound.portal(), sound.language().unwrap()].into_iter().enumerate() {
        let is_table = |it: &dat::Entry| matches!(it.id.top_byte(), 0x0E | 0x10 | 0x22..=0x30);
        let entries = file.entries().map(Result::unwrap).filter(is_table);
        records.extend(entries.map(|it| (number, it.id, file.bytes(&it).unwrap())));
    }
    for_seeds("game tables", 200, |rng| {
        let mut records = records.clone();
        let bytes = &mut rng.choice(&mut records).unwrap().2;
        for _ in 0..rng.u8(1..6) {
            let words = [0, rng.u32(..12), rng.u32(..), 1 << 31, u32::MAX >> 1, u32::MAX];
            let at = rng.usize(..bytes.len() - 3) & !rng.choice([0, 3, 3]).unwrap();
            bytes[at..at + 4].copy_from_slice(&rng.choice(words).unwrap().to_le_bytes());
        }
        let mut files = [DatWriter::portal(), DatWriter::language(), DatWriter::cell()];
        for (number, id, bytes) in records {
            files[number].insert_bytes(id, bytes).unwrap();
        }
        let [portal, language, cell] = files.map(|it| it.into_file().unwrap());
        let files = DatSet::new(portal, cell, None).with_language(language);
        reckon_with(&Tables::load(&files), rng.u64(..));
        files.verify().failed == 0
    });
}

fn reckon_with(tables: &Tables, seed: u64) {
    creation::check(tables, &creation::ready_made(tables, "Ada", seed)).ok();
    let mut stats = Stats::default();
    advancement::earn(tables, &mut stats, seed >> (seed % 64));
    advancement::level_span(tables, stats.level);
    let skills = tables.skills.skills.iter().map(|it| SkillId(it.key));
    skills.clone().for_each(|id| _ = advancement::train(tables, &mut stats, id));
    let others = Attribute::ALL.map(StatId::Attribute).into_iter();
    for id in others.chain(Vital::ALL.map(StatId::Vital)).chain(skills.map(StatId::Skill)) {
        let ranks = advancement::affordable_ranks(tables, &stats, id);
        advancement::cost(tables, &stats, id, ranks / 2)
            .and_then(|xp| advancement::raise(tables, &mut stats, id, xp))
            .ok();
        Figures::plain(tables, &stats).of(id);
    }
    Figures::plain(tables, &stats).athletics(100, 1);
    for spell in tables.spells.values() {
        _ = (magic::words(tables, spell), magic::gestures(tables, spell), magic::level(spell));
        _ = [false, true].map(|has_focus| magic::components(tables, spell, "ada", has_focus));
    }
}

fn compiles(compiler: &mut Compiler, folder: &Path) -> bool {
    Source::load(folder).and_then(|source| compiler.compile(&source, &mut |_, _| ())).is_ok()
}

#[test]
fn stories() {
    let (folder, mut compiler) = (tempfile::tempdir().unwrap(), Compiler::default());
    let examples = ["story", "arena"]
        .map(|it| fs::read_to_string(format!("{FIXTURES}/{it}/world.toml")).unwrap());
    fuzz("sources", &examples, 20, |text| {
        fs::write(folder.path().join("world.toml"), text).unwrap();
        compiles(&mut compiler, folder.path())
    });
}

#[test]
fn models() {
    let (folder, mut compiler) = (tempfile::tempdir().unwrap(), Compiler::default());
    fs::copy(format!("{FIXTURES}/homemade/world.toml"), folder.path().join("world.toml")).unwrap();
    let model = fs::read_to_string(format!("{FIXTURES}/homemade/nodder.gltf")).unwrap();
    fuzz("models", &[model], 20, |text| {
        fs::write(folder.path().join("nodder.gltf"), text).unwrap();
        compiles(&mut compiler, folder.path())
    });
}

#[test]
fn recordings_and_rewinds() {
    let (waygate, file) =
        (Waygate::on(&fixture_world()), tempfile::NamedTempFile::new().unwrap().into_temp_path());
    let examples = ["recording-2.wgr", "rewind-2.wgr"].map(|name| {
        let mut text = String::new();
        GzDecoder::new(fs::File::open(format!("{FIXTURES}/released/{name}")).unwrap())
            .read_to_string(&mut text)
            .unwrap();
        text
    });
    fuzz("recordings", &examples, 16, |text| {
        let mut out = GzEncoder::new(fs::File::create(&file).unwrap(), Compression::none());
        out.write_all(text.as_bytes()).and_then(|()| out.finish()).unwrap();
        let script = "wait 0.1\nmailboxes\n";
        let (results, _) = waygate.results(&format!("replay {} --then -", file.display()), script);
        let mut actors = results.iter().filter_map(|it| it["actors"].as_array()).flatten();
        assert!(actors.all(|it| it["restarts"] == 0), "an actor crashed: {results:?}");
        results[0]["ok"] == true
    });
}
