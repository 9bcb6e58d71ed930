//! Titles and contracts.

use std::collections::BTreeMap;

use dat::{Contract, Contracts, EnumNames, NamePair, StringEntry, StringTable, name_hash};
use sample::records::Records;

use super::{BUCKETS, by_id, text};
use crate::{
    error::Result,
    source::{Source, key_of},
};

pub(super) fn titles(source: &Source, records: &mut Records) -> Result<BTreeMap<u32, String>> {
    let mut names = EnumNames { id: EnumNames::TITLES, bucket_index: 1, ..EnumNames::default() };
    let mut texts =
        StringTable { id: StringTable::TITLES, bucket_index: 1, ..StringTable::default() };
    let mut titles = BTreeMap::new();
    for (id, title) in by_id(source, "title", |it| &it.title, |it| (it.id.get_ref().0, &it.name))? {
        // The number goes last, where no two of them can have one hash.
        let (identifier, name) = (format!("ID_Title_{id:05}"), text(title.part(|it| &it.name))?);
        let (key, pieces) = (name_hash(&identifier), vec![name.clone()]);
        texts.entries.push(StringEntry { key, pieces, ..StringEntry::default() });
        names.names.push(NamePair { key: id, value: identifier });
        titles.insert(id, name);
    }
    records.put(names.id, &names);
    records.put(texts.id, &texts);
    Ok(titles)
}

pub(super) fn contracts(source: &Source) -> Result<BTreeMap<u32, Contract>> {
    let written = by_id(source, "contract", |it| &it.contract, |it| (it.id.get_ref().0, &it.name))?;
    let mut contracts = BTreeMap::new();
    for (key, written) in written {
        let mut contract = Contract {
            key,
            version: 1,
            key_again: key,
            name: text(written.part(|it| &it.name))?,
            description: text(written.part(|it| &it.description))?,
            start_npc: text(written.part(|it| &it.from))?,
            end_npc: text(written.part(|it| it.to.as_ref().unwrap_or(&it.from)))?,
            ..Contract::default()
        };
        contract.quest_flags[rules::tables::CONTRACT_ITEM_FLAG] =
            key_of(&text(written.part(|it| &it.item))?);
        contracts.insert(key, contract);
    }
    Ok(contracts)
}

/// Once the quests have added theirs.
pub(crate) fn store_contracts(contracts: &BTreeMap<u32, Contract>, records: &mut Records) {
    let table = Contracts {
        id: Contracts::ID,
        buckets: BUCKETS,
        contracts: contracts.values().cloned().collect(),
    };
    records.put(table.id, &table);
}
