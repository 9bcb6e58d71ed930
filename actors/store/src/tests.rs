mod entities;

use std::{fs, path::Path, time::Duration};

use glam::Vec3;
use records::{Character, Sighting, WriteSet, gates::Spot};
use runtime::{Control, TestActor};
use rusqlite::Connection;
use server::{
    gates::{self, GateRecord, Record},
    store::{Account, Change, Message, Saved},
};
use types::{
    CellId, Heading, ObjectId, Position,
    gate::{BlockKind, BookEntry, Facing, Site},
};

use crate::{Database, Store, back_up, file, schema};

const ADA: ObjectId = ObjectId(0x5000_0001);

fn start(database: Database) -> TestActor<Store> {
    TestActor::start(Store::new(database, 1000.0))
}

fn commit(store: &mut TestActor<Store>, change: Change) -> Result<(), String> {
    store.ask(|reply| Message::ChangePlayers { changes: vec![change], reply })
}

fn load(database: Database) -> Saved {
    start(database).ask(Message::LoadPlayers).unwrap()
}

fn seen(x: f32, clock: f64) -> Sighting {
    let position = Position::new(CellId(0xA9B4_0001), Vec3::new(x, 7.1, 20.005), Heading::NORTH);
    Sighting { position, fall_from: None, clock }
}

fn ada() -> Character {
    Character {
        id: ADA,
        account: "ada".to_owned(),
        name: "Ada'); DROP TABLE characters; --".to_owned(),
        seen: seen(1.0, 100.0),
        lifestone: Some(seen(2.0, 0.0).position),
        ..Character::default()
    }
}

fn delete_ada() -> Change {
    Change::Game(WriteSet { characters: [(ADA, None)].into(), ..WriteSet::default() })
}

fn store_with_ada(database: Database) -> TestActor<Store> {
    let mut store = start(database);
    let account = Account { name: "ada".to_owned(), password_hash: Some("$argon2id$".to_owned()) };
    commit(&mut store, Change::Account(account)).unwrap();
    commit(&mut store, Change::Character(ada().into())).unwrap();
    store
}

/// Spoils a good store, and returns the refusal once it has checked that the file is untouched.
fn refusal_after(spoil: impl FnOnce(&Path)) -> String {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("host.sqlite");
    drop(store_with_ada(Database::open(&path).unwrap()));
    spoil(&path);
    let before = fs::read(&path).unwrap();

    let refusal = Database::open(&path).err().expect("the store should be refused").to_string();

    assert!(fs::read(&path).unwrap() == before, "the file changed: {refusal}");
    assert!(refusal.contains("host.sqlite"), "{refusal}");
    refusal
}

fn run_sql(sql: &str) -> impl FnOnce(&Path) {
    move |path| Connection::open(path).unwrap().execute_batch(sql).unwrap()
}

fn edit_bytes(edit: impl FnOnce(&mut Vec<u8>)) -> impl FnOnce(&Path) {
    |path| {
        let mut bytes = fs::read(path).unwrap();
        edit(&mut bytes);
        fs::write(path, bytes).unwrap();
    }
}

#[test]
fn what_is_acknowledged_is_in_the_one_file_before_it_is_closed() {
    let (live, copy) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let mut store = store_with_ada(Database::open(&live.path().join("store")).unwrap());
    store.advance(Duration::from_millis(10_900));

    fs::copy(live.path().join("store"), copy.path().join("store")).unwrap();

    let saved = load(Database::open(&copy.path().join("store")).unwrap());
    assert_eq!(saved.characters, [ada()]);
    assert!((1010.9..=1013.0).contains(&saved.clock.seconds), "{:?}", saved.clock);
}

#[test]
fn a_damaged_store_is_refused_and_left_alone() {
    for length in [0, 1, 100, 4096] {
        assert!(refusal_after(edit_bytes(|bytes| bytes.truncate(length))).contains("damaged"));
    }
    assert!(refusal_after(edit_bytes(|bytes| bytes.fill(b'x'))).contains("damaged"));
    assert!(refusal_after(edit_bytes(|bytes| bytes.truncate(5000))).contains("damaged"));
    assert!(refusal_after(edit_bytes(|bytes| bytes[8192..12288].fill(7))).contains("damaged"));
    assert!(refusal_after(run_sql("UPDATE characters SET position = '['")).contains("damaged"));
    assert!(refusal_after(run_sql("DROP TABLE world")).contains("damaged"));
}

#[test]
fn a_newer_or_foreign_store_is_refused_and_left_alone() {
    assert!(refusal_after(run_sql("PRAGMA user_version = 999")).contains("newer"));
    assert!(refusal_after(run_sql("PRAGMA application_id = 1")).contains("another program's"));
}

#[test]
fn a_second_host_finds_the_store_locked() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("host.sqlite");
    for _new_then_reopened in 0..2 {
        let _first = Database::open(&path).unwrap();
        let refusal = Database::open(&path).err().unwrap().to_string();
        assert!(refusal.contains("host.sqlite is locked"), "{refusal}");
    }
}

#[test]
fn a_failed_commit_says_so_and_changes_nothing() {
    let database = Database::in_memory();
    let mut store = store_with_ada(database.clone());

    database.fail_writes(true);
    assert!(commit(&mut store, delete_ada()).is_err());
    database.fail_writes(false);

    assert_eq!(load(database).characters, [ada()]);
}

#[test]
fn the_latest_position_wins_whatever_the_order() {
    let database = Database::in_memory();
    let mut store = store_with_ada(database.clone());

    store.send(Message::Whereabouts(vec![(ADA, seen(50.0, 105.0))]));
    store.advance(Duration::from_secs(1));
    let older = Character { deaths: 1, seen: seen(30.0, 103.0), ..ada() };
    commit(&mut store, Change::Character(older.into())).unwrap();

    assert_eq!(
        load(database).characters,
        [Character { deaths: 1, seen: seen(50.0, 105.0), ..ada() }]
    );
}

#[test]
fn a_deleted_characters_id_stays_taken() {
    let database = Database::in_memory();
    commit(&mut store_with_ada(database.clone()), delete_ada()).unwrap();

    let saved = load(database);
    assert_eq!((saved.characters, saved.last_character), (vec![], Some(ADA)));
}

#[test]
fn after_an_orderly_stop_the_clock_carries_on_exactly() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("store");
    let mut store = start(Database::open(&path).unwrap());
    store.advance(Duration::from_millis(2500));
    store.order(Control::Stop);
    assert_eq!(store.directory().outcome(), Ok(()));
    drop(store);

    assert_eq!(load(Database::open(&path).unwrap()).clock.seconds, 1002.5);
}

#[test]
fn every_kind_of_gate_record_is_kept_until_it_is_deleted() {
    let (here, there) = ("ABCDEFA".parse().unwrap(), "12-+90N".parse().unwrap());
    let (spot, at) = (Spot { x: 32_532_000, y: 1, z: -500 }, seen(3.0, 0.0).position);
    let records = vec![
        Record::Block { spot, kind: BlockKind::Chevron, at, owner: "ada".to_owned() },
        Record::Gate(GateRecord {
            address: here,
            base: spot,
            site: Site::new(at, Facing::West),
            realm: "overworld".to_owned(),
            owner: "ada".to_owned(),
            assembled: true,
            iris_shut: false,
            camouflage: Some("stone".to_owned()),
            source_name: Some("Home".to_owned()),
            name: Some("Hearth".to_owned()),
            iris_code: Some("swordfish".to_owned()),
        }),
        Record::Link { dhd: spot, gate: here },
        Record::Realm { name: "nether".to_owned(), glyph: 'N' },
        Record::Connection(gates::Connection {
            source: here,
            destination: there,
            started: 999.5,
            dialler: "ada".to_owned(),
            has_code: true,
        }),
        Record::BookEntry { gate: here, entry: BookEntry { address: there, name: "Ash".into() } },
    ];
    let mut store = start(Database::in_memory());
    let mut saved_after = |changes| {
        store.ask(|reply| Message::ChangeGates { changes, clock: 1000.0, reply }).unwrap();
        store.ask(Message::LoadGates).unwrap().records
    };

    let twice = records.iter().chain(&records).cloned().map(gates::Change::Put).collect();
    assert_eq!(saved_after(twice), records);
    let deletions = records.iter().map(Record::key).map(gates::Change::Delete).collect();
    assert_eq!(saved_after(deletions), []);
}

#[test]
fn a_stop_that_cannot_save_says_what_was_lost() {
    let database = Database::in_memory();
    let mut store = store_with_ada(database.clone());
    database.fail_writes(true);
    store.order(Control::Stop);
    assert!(store.directory().outcome().unwrap_err().contains("positions are lost"));
}

#[test]
fn a_deferred_checkpoint_goes_with_a_flush() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("store");
    let database = Database::open(&path).unwrap();
    database.defer_checkpoints();
    let mut store = store_with_ada(database.clone());
    let before = fs::read(&path).unwrap();

    store.send(Message::Whereabouts(vec![(ADA, seen(50.0, 105.0))]));
    store.advance(Duration::from_secs(3600));
    assert!(fs::read(&path).unwrap() == before);
    database.flush().unwrap();
    drop((store, database));

    let saved = load(Database::open(&path).unwrap());
    assert_eq!((saved.characters[0].seen, saved.clock.seconds), (seen(50.0, 105.0), 4602.0));
}

#[test]
fn a_backup_of_a_running_store_is_whole_and_replaces_only_an_earlier_one() {
    let dir = tempfile::tempdir().unwrap();
    let [path, copy, diary] = ["host.sqlite", "copy.sqlite", "diary"].map(|it| dir.path().join(it));
    let mut store = store_with_ada(Database::open(&path).unwrap());
    fs::write(&diary, "Dear diary").unwrap();

    for _new_then_again in 0..2 {
        back_up(&path, &copy).unwrap();
    }
    for precious in [&diary, &path] {
        assert!(back_up(&path, precious).unwrap_err().to_string().contains("was not copied"));
    }

    assert_eq!(commit(&mut store, delete_ada()), Ok(()));
    assert_eq!(load(Database::open(&copy).unwrap()).characters, [ada()]);
    assert_eq!(fs::read_to_string(&diary).unwrap(), "Dear diary");
}

#[test]
fn a_copy_is_kept_before_a_migration() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("host.sqlite");
    drop(store_with_ada(Database::open(&path).unwrap()));

    let careless = [schema::MIGRATIONS, &["DELETE FROM characters"]].concat();
    file::open(&path, &careless).unwrap();

    let copy = dir.path().join(format!("host.version-{}.bak", schema::VERSION));
    assert_eq!(load(Database::open(&copy).unwrap()).characters, [ada()]);
}

#[test]
fn the_write_ahead_log_of_a_killed_first_release_is_folded_in() {
    let (live, left) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let [path, killed] = [&live, &left].map(|dir| dir.path().join("store"));
    drop(store_with_ada(Database::open(&path).unwrap()));
    let old = Connection::open(&path).unwrap();
    old.execute_batch("PRAGMA journal_mode = WAL; UPDATE characters SET deaths = 9").unwrap();

    fs::copy(live.path().join("store-wal"), left.path().join("store-wal")).unwrap();
    assert!(Database::open(&killed).err().unwrap().to_string().contains("is missing"));
    fs::copy(&path, &killed).unwrap();

    assert_eq!(load(Database::open(&killed).unwrap()).characters[0].deaths, 9);
    assert!(!left.path().join("store-wal").exists());
}
