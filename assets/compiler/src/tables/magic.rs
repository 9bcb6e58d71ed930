//! Spells and their components.

use std::collections::BTreeMap;

use dat::{Component, Components, EnumIDMap, Pair, Spell, SpellTable};
use sample::records::Records;
use types::item::ItemType;

use super::{BUCKETS, by_id, text};
use crate::{
    error::Result,
    source::{Index, Source, Written, tables as written},
};

const RESISTIBLE: u32 = 0x1;
const BENEFICIAL: u32 = 0x4;
const SELF_ONLY: u32 = 0x8;
const NO_GESTURE: u32 = 0x8000_0000;

pub(super) fn compile(source: &Source, records: &mut Records) -> Result<BTreeMap<u32, Spell>> {
    let components = components(source, records)?;
    let written = by_id(source, "spell", |it| &it.spell, |it| (it.id.get_ref().0, &it.name))?;
    let spells = written.into_iter().map(|(key, it)| spell(key, it, &components));
    let spells = spells.collect::<Result<Vec<_>>>()?;
    let table = SpellTable {
        id: SpellTable::ID,
        buckets: BUCKETS,
        spells,
        bucket_index: 1,
        ..SpellTable::default()
    };
    records.put(table.id, &table);
    Ok(table.spells.into_iter().map(|spell| (spell.key, spell)).collect())
}

/// Returns their keys.
fn components(source: &Source, records: &mut Records) -> Result<Index<u32>> {
    let mut table = Components { id: Components::ID, buckets: BUCKETS, components: Vec::new() };
    let mut classes = EnumIDMap { id: Components::CLASSES, ..EnumIDMap::default() };
    let mut keys = Index::of("component");
    let written =
        by_id(source, "component", |it| &it.component, |it| (it.id.get_ref().0, &it.name))?;
    for (key, written) in written {
        let name = written.part(|it| &it.name);
        keys.add(name.get_ref(), name, key)?;
        table.components.push(Component {
            key,
            name: text(name)?,
            category: written.kind as u32 - 1,
            kind: written.kind as u32,
            gesture: written.gesture.unwrap_or(NO_GESTURE),
            word: written.each(|it| &it.word).next().map(text).transpose()?.unwrap_or_default(),
            burn_factor: 1.0,
            ..Component::default()
        });
        let class = written.class.map(|class| Pair { key, value: class.0 as u32 });
        classes.client_enum_to_id.entries.extend(class);
    }
    records.put(table.id, &table);
    records.put(classes.id, &classes);
    Ok(keys)
}

fn spell(key: u32, written: Written<written::Spell>, components: &Index<u32>) -> Result<Spell> {
    let effect = written.effect as u32;
    let duration = written.duration.map_or(-1.0, |seconds| seconds.0.into());
    let mut spell = Spell {
        key,
        key_again: key,
        name: text(written.part(|it| &it.name))?,
        description: text(written.part(|it| &it.description))?,
        school: written.school as u32,
        category: written.category.0 as u32,
        flags: (if written.harmful { RESISTIBLE } else { BENEFICIAL })
            | (if written.self_only { SELF_ONLY } else { 0 }),
        mana: written.mana.0 as u32,
        range_constant: written.range.0,
        power: written.power.0 as u32,
        effect,
        duration: if Spell::lasts(effect) { duration } else { 0.0 },
        display_order: key,
        target_types: ItemType::CREATURE.bits(),
        ..Spell::default()
    };
    let formula = written.each(|it| &it.components).map(|name| components.named(name).copied());
    let formula = formula.collect::<Result<Vec<_>>>()?;
    written.part(|it| &it.name).limit(
        "components in a spell",
        formula.len(),
        spell.formula.len(),
    )?;
    spell.set_components(&formula);
    Ok(spell)
}
