//! The game's tables: the stock ones, with whatever the source changes or adds.

mod actions;

mod figures;

mod rewards;

use std::{collections::BTreeMap, sync::LazyLock};

pub(crate) use rewards::store_contracts;
use rules::Tables;
use sample::records::Records;
use types::stats::SkillId;

use crate::{
    error::Result,
    source::{MAX_TEXT, Name, Source, Written, key_of, schema::Document},
};

/// The most entries of one kind that a source may have.
pub(crate) const MAX_ENTRIES: usize = 10_000;
pub(crate) const BUCKETS: u16 = 64;

/// Skills, vitals and experience are not here but in `rules`, for the sake of files that lack them.
pub(crate) static STOCK: LazyLock<Source> =
    LazyLock::new(|| Source::stock("stock tables", include_str!("tables/stock.toml")));

/// Writes the records, and returns what a client will load from them.
pub(crate) fn compile(source: &Source, records: &mut Records) -> Result<Tables> {
    let mut tables = Tables::default();
    figures::compile(source, &mut tables, records)?;
    tables.titles = rewards::titles(source, records)?;
    tables.contracts = rewards::contracts(source)?;

    actions::poses(source, records)?;
    tables.manoeuvres = actions::manoeuvres(source, records);
    Ok(tables)
}

pub(crate) fn skill_named(tables: &Tables, name: Written<Name>) -> Result<SkillId> {
    let known = tables.skills.skills.iter().map(|skill| &skill.name);
    tables.skill_named(name.get_ref()).ok_or_else(|| name.unknown("skill", name.get_ref(), known))
}

pub(crate) fn spell_named(tables: &Tables, name: Written<Name>) -> Result<u32> {
    let found = tables.spells.values().find(|spell| key_of(&spell.name) == key_of(name.get_ref()));
    found.map(|spell| spell.key).ok_or_else(|| {
        name.unknown("spell", name.get_ref(), tables.spells.values().map(|it| &it.name))
    })
}

pub(crate) fn title_named(tables: &Tables, name: Written<Name>) -> Result<u32> {
    let wanted = name.get_ref().to_lowercase();
    let found = tables.titles.iter().find(|(_, title)| title.to_lowercase() == wanted);
    found
        .map(|(&id, _)| id)
        .ok_or_else(|| name.unknown("title", name.get_ref(), tables.titles.values()))
}

/// The stock entries and the source's, by id. One of the source's replaces a stock one.
pub(crate) fn by_id<'s, T>(
    source: &'s Source,
    kind: &str,
    list: fn(&'s Document) -> &'s Vec<T>,
    identify: fn(&'s T) -> (i32, &'s Name),
) -> Result<BTreeMap<u32, Written<'s, T>>> {
    let mut own = BTreeMap::new();
    for entry in source.all(list) {
        let (id, name) = identify(entry.item);
        let name = entry.file.quote(name);
        name.limit(&format!("{kind}s"), own.len() + 1, MAX_ENTRIES)?;
        if own.insert(id as u32, entry).is_some() {
            return Err(name.mistake(format!("there is already a {kind} with the id {id}")));
        }
    }
    Ok(STOCK.all(list).map(|entry| (identify(entry.item).0 as u32, entry)).chain(own).collect())
}

/// Text that a table can hold.
pub(crate) fn text(written: Written<Name>) -> Result<String> {
    let text = written.get_ref();
    written.limit("characters", text.chars().count(), MAX_TEXT)?;
    let is_lost = |letter: &char| encoding_rs::WINDOWS_1252.encode(&letter.to_string()).2;
    match text.chars().find(is_lost) {
        Some(letter) => Err(written.mistake(format!(
            "the game's tables cannot hold {letter:?}: they have only Windows-1252"
        ))),
        None => Ok(text.clone()),
    }
}
