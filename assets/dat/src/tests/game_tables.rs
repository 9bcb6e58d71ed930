//! What the game tables mean, against ACE's reading of the same bytes.

use std::fs;

use serde_json::Value;

use super::game_table_dir;
use crate::*;

fn expected(part: &str) -> Vec<Value> {
    let all: Value =
        serde_json::from_slice(&fs::read(game_table_dir().join("expected.json")).unwrap()).unwrap();
    all[part].as_array().unwrap().clone()
}

#[test]
fn names_hash_with_signed_bytes() {
    let hashes = ["waygate", "Strength Other I", "Café"].map(name_hash);
    assert_eq!(hashes, [0x0D8F_D8D5, 0x0AE5_C599, 0x0004_9749]);
}

#[test]
fn formulas_are_decrypted_and_encrypted_again() {
    let table: SpellTable = DatSet::open(game_table_dir()).unwrap().get(SpellTable::ID).unwrap();
    assert_eq!(table.spells.len(), expected("spells").len());
    for theirs in expected("spells") {
        let spell = table.spells.iter().find(|spell| spell.key == theirs["id"]).unwrap();
        let components: Vec<_> = spell.components().collect();
        assert_eq!(Value::from(&components[..]), theirs["formula"], "{}", spell.name);
        let mut rewritten = Spell { formula: [0; 8], ..spell.clone() };
        rewritten.set_components(&components);
        assert_eq!(&rewritten, spell);
    }
}

#[test]
fn titles_have_their_text_from_the_language_file_or_else_their_identifier() {
    let titles = DatSet::open(game_table_dir()).unwrap().titles().unwrap();
    for theirs in expected("titles") {
        assert_eq!(titles[&(theirs["id"].as_u64().unwrap() as u32)], theirs["text"]);
    }
    let open = |name| DatFile::open(game_table_dir().join(name)).unwrap();
    let untranslated = DatSet::new(open(PORTAL_FILE), open(CELL_FILE), None);
    assert_eq!(untranslated.titles().unwrap()[&13], "ID_Title_PeltBringer");
}

#[test]
fn a_language_file_of_ours_is_read_back() {
    let table: StringTable =
        DatSet::open(game_table_dir()).unwrap().get(StringTable::TITLES).unwrap();
    let dir = tempfile::tempdir().unwrap();
    let mut language = DatWriter::language();
    language.insert(StringTable::TITLES, &table).unwrap();
    language.save(dir.path().join(LANGUAGE_FILE)).unwrap();
    DatWriter::portal().save(dir.path().join(PORTAL_FILE)).unwrap();
    DatWriter::cell().save(dir.path().join(CELL_FILE)).unwrap();
    assert_eq!(DatSet::open(&dir).unwrap().get::<StringTable>(table.id).unwrap(), table);
    assert!(DatWriter::portal().insert(StringTable::TITLES, &table).is_err());
}

#[test]
fn a_table_that_is_cut_short_or_overclaims_is_refused() {
    let files = DatSet::open(game_table_dir()).unwrap();
    let mut tried = 0;
    for file in [files.portal(), files.language().unwrap()] {
        let is_table = |entry: &Entry| matches!(entry.id.0 >> 24, 0x0E | 0x10 | 0x22 | 0x23 | 0x30);
        for entry in file.entries().map(Result::unwrap).filter(is_table) {
            let (kind, bytes) = (file.kind_of(entry.id).unwrap(), file.bytes(&entry).unwrap());
            for at in (4..bytes.len() - 4).step_by(bytes.len() / 150 + 1) {
                assert!(kind.recode(&bytes[..at]).is_err(), "{} cut at {at}", entry.id);
                let mut damaged = bytes.clone();
                damaged[at..at + 4].fill(0xFF);
                // Any other field may hold any value, so only a panic would be wrong.
                _ = kind.recode(&damaged);
            }
            tried += 1;
        }
    }
    assert_eq!(tried, 17);
    let endless = super::words(&[Experience::ID.0, u32::MAX, 0, 0, 0, 0]);
    let fault = Experience::from_bytes(&endless).unwrap_err().to_string();
    assert!(fault.starts_with("attribute: 4294967295 items are claimed"), "{fault}");
}
