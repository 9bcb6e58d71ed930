use std::{fs, sync::Arc};

use records::{
    Character, Colour, Entity, Generator, Inscription, Place, Properties, Sheet, Supply, WriteSet,
};
use server::store::{Change, Message};
use types::{ObjectId, item::Locations};

use super::{ADA, ada, commit, load, seen, start, store_with_ada};
use crate::Database;

fn pelts(id: u32, place: Place) -> Entity {
    let properties = Properties::default();
    Entity { id: ObjectId(id), kind: "pelt".to_owned(), count: 3, properties, place }
}

fn writing(entities: &[Entity]) -> WriteSet {
    let entities = entities.iter().map(|it| (it.id, Some(Arc::new(it.clone())))).collect();
    WriteSet { entities, ..WriteSet::default() }
}

#[test]
fn all_that_a_transaction_writes_is_read_back() {
    let (database, spot) = (Database::in_memory(), seen(4.0, 0.0).position);
    let inscription =
        Inscription { text: "\"'); --".to_owned(), author: ADA, author_name: "Ada".to_owned() };
    let properties = Properties {
        quality: Some(120),
        spell: Some(3),
        uses: Some(2),
        workmanship: Some(4.5),
        mana: Some(0),
        inscription: Some(inscription),
        colour: Some(Colour { dye: 4, shade: 0.3 }),
    };
    let entities = [
        pelts(0xC000_0001, Place::Ground(spot)),
        pelts(0xC000_0002, Place::Container { id: ADA, order: -7 }),
        Entity {
            properties,
            ..pelts(0xC000_0003, Place::Wielded { by: ADA, location: Locations::THIRD_SIGIL })
        },
    ];
    let generator = |id, supply, refills_at| Generator {
        id: ObjectId(id),
        name: "Chest".to_owned(),
        position: spot,
        supply,
        refills_at,
    };
    let generators = [
        generator(0xC000_0004, Supply::Chest { is_locked: false }, Some(1200.5)),
        generator(0xC000_0005, Supply::LooseItem(entities[0].id), None),
    ];
    let sheet = Sheet {
        stats: rules::Stats::new(
            &rules::Tables::default(),
            [10, 20, 30, 40, 50, 60],
            &[1, 2, 3],
            7,
        ),
        titles: [2, 5].into(),
        contracts: [(1, 2)].into(),
        has_kit: true,
        shortcuts: [(3, entities[1].id)].into(),
        ..Sheet::default()
    };
    let writes = WriteSet {
        sheets: [(ADA, Some(Arc::new(sheet.clone())))].into(),
        generators: generators.iter().map(|it| (it.id, Some(it.clone()))).collect(),
        ..writing(&entities)
    };

    let mut store = store_with_ada(database.clone());
    commit(&mut store, Change::Game(writes)).unwrap();
    let renamed = Character { name: "Adah".to_owned(), ..ada() };
    commit(&mut store, Change::Character(renamed.clone().into())).unwrap();

    let saved = load(database);
    assert_eq!(saved.characters, [renamed]);
    assert_eq!(saved.game.sheets[&ADA], sheet);
    assert_eq!((saved.game.entities, saved.game.generators), (entities.into(), generators.into()));
}

#[test]
fn a_batch_that_fails_halfway_writes_nothing() {
    let database = Database::in_memory();
    let good = pelts(0xC000_0001, Place::Container { id: ADA, order: 0 });
    let empty = Entity { id: ObjectId(0xC000_0002), count: 0, ..good.clone() };

    let changes = [good, empty].map(|it| Change::Game(writing(&[it]))).into();
    let mut store = store_with_ada(database.clone());
    assert!(store.ask(|reply| Message::ChangePlayers { changes, reply }).is_err());

    assert_eq!(load(database).game.entities, []);
}

#[test]
fn a_destroyed_entitys_id_stays_taken() {
    let (database, id) = (Database::in_memory(), ObjectId(0xC000_0009));
    let writes = WriteSet { entities: [(id, None)].into(), ..WriteSet::default() };
    commit(&mut start(database.clone()), Change::Game(writes)).unwrap();
    commit(&mut start(database.clone()), Change::Game(WriteSet::default())).unwrap();

    assert_eq!(load(database).game.last_entity, Some(id));
}

#[test]
fn a_first_version_stores_own_gates_get_their_names_from_its_address_books() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("host.sqlite");
    let name_after = |owner: &str, listed_as: &str| {
        fs::write(&path, fs::read(fixtures::path("released/store-1.sqlite")).unwrap()).unwrap();
        let sql = format!(
            "UPDATE gates SET owner = '{owner}'; INSERT INTO address_books SELECT address, address, '{listed_as}' FROM gates"
        );
        super::run_sql(&sql)(&path);
        let records =
            start(Database::open(&path).unwrap()).ask(Message::LoadGates).unwrap().records;
        records
            .into_iter()
            .find_map(|it| {
                if let server::gates::Record::Gate(gate) = it {
                    Some(gate.source_name)
                } else {
                    None
                }
            })
            .unwrap()
    };
    assert_eq!(name_after("", "Ember Reach").as_deref(), Some("Ember Reach"));
    assert_eq!(name_after("", "overworld, 1.0N, 2.0E"), None);
    assert_eq!(name_after("ada", "Ember Reach"), None);
}

#[test]
fn a_first_version_store_keeps_its_characters_figures() {
    let dir = tempfile::tempdir().unwrap();
    let path = dir.path().join("host.sqlite");
    fs::write(&path, fs::read(fixtures::path("released/store-1.sqlite")).unwrap()).unwrap();
    let columns = "SELECT attributes, training FROM characters";
    let (attributes, training): (String, String) = rusqlite::Connection::open(&path)
        .and_then(|db| db.query_row(columns, [], |row| row.try_into()))
        .unwrap();

    let saved = load(Database::open(&path).unwrap());

    let sheet = &saved.game.sheets[&saved.characters[0].id];
    assert_eq!(
        serde_json::to_string(&sheet.stats.attributes.map(|it| it.start)).unwrap(),
        attributes
    );
    let training: Vec<u32> = serde_json::from_str(&training).unwrap();
    assert!(training.contains(&2), "{training:?}");
    for (id, training) in (0..).zip(training).filter(|it| it.1 >= 2) {
        assert_eq!(sheet.stats.training(types::stats::SkillId(id)).0, training);
    }
    assert!(!sheet.has_kit);
    assert!(dir.path().join("host.version-1.bak").exists());
}
