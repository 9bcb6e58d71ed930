mod damage;
mod fixtures;
mod game_tables;
mod layouts;
mod writing;

use std::path::PathBuf;

use crate::DatSet;

/// Files that another implementation wrote.
fn fixture_dir() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "../../tests/fixtures/dat"].iter().collect()
}

/// The same files with game tables added, and a language file.
fn game_table_dir() -> PathBuf {
    fixture_dir().with_file_name("gameplay").join("dat")
}

fn fixtures() -> DatSet {
    DatSet::open(fixture_dir()).unwrap()
}

fn words(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}
