//! Spells and their components: the tables that clients read, and what the host makes them do.

mod effects;

use std::collections::BTreeMap;

use content::{Aspect, Magic};
use dat::{Component, Components, EnumIDMap, Pair, Spell, SpellTable};
use rules::magic::flag;
use sample::art::icon;
use types::item::ItemType;

use crate::{
    context::CompileContext,
    error::Result,
    source::{Index, Source, Written, key_of, magic as written},
    tables::{BUCKETS, STOCK, by_id, text},
};

const NO_GESTURE: u32 = 0x8000_0000;
const USUAL_RANGE: f32 = 30.0;
const COMPONENT_LOSS: f32 = 0.15;
/// A spell of this power takes the second scarab, and so is of the second level.
const SECOND_LEVEL: u32 = 50;
/// Clear of those that the game gives a meaning.
const FIRST_CATEGORY: u32 = 1000;

pub(crate) fn spells(
    source: &Source,
    context: &mut CompileContext,
) -> Result<BTreeMap<u32, Magic>> {
    let components = components(source, context)?;
    let (mut all, mut names, mut rivals) = (BTreeMap::new(), Index::of("spell"), Vec::new());
    for (key, written) in
        by_id(source, "spell", |it| &it.spell, |it| (it.id.get_ref().0, &it.name))?
    {
        check_name(written, &mut names)?;
        let magic = written
            .each(|it| &it.does)
            .next()
            .map(|it| effects::compile(it, context))
            .transpose()?;
        let mut spell = spell(key, written, magic.as_ref(), &components, context)?;
        spell.category = match (written.category, &magic) {
            (Some(category), _) => category.0 as u32,
            (None, Some(Magic::Enchant { aspect, .. })) => {
                category(&mut rivals, (*aspect, written.harmful))
            }
            (None, _) => 0,
        };
        context.tables.spells.insert(key, spell);
        all.extend(magic.map(|magic| (key, magic)));
    }
    let spells = context.tables.spells.values().cloned().collect();
    let table = SpellTable {
        id: SpellTable::ID,
        buckets: BUCKETS,
        spells,
        bucket_index: 1,
        ..SpellTable::default()
    };
    context.records.put(table.id, &table);
    Ok(all)
}

/// A component is the item of the same name, if there is one.
pub(crate) fn link_components(context: &mut CompileContext) {
    let class_of = |it: &Component| Some((it.key, context.items.get(&key_of(&it.name))?.class));
    context.tables.component_classes =
        context.tables.components.values().filter_map(class_of).collect();
    let mut classes = EnumIDMap { id: Components::CLASSES, ..EnumIDMap::default() };
    classes.client_enum_to_id.entries =
        context.tables.component_classes.iter().map(|(&key, &value)| Pair { key, value }).collect();
    context.records.put(classes.id, &classes);
}

/// Stock monsters, loot and kits name stock spells, so one that takes a stock id keeps its name.
fn check_name(written: Written<written::Spell>, taken: &mut Index<()>) -> Result<()> {
    let name = written.part(|it| &it.name);
    let is_alike = |it: &Written<written::Spell>| {
        [
            it.id.get_ref().0 == written.id.get_ref().0,
            key_of(it.name.get_ref()) == key_of(name.get_ref()),
        ]
    };
    match STOCK.all(|it| &it.spell).find(|it| is_alike(it)[0] != is_alike(it)[1]) {
        Some(stock) => Err(name.mistake(format!(
            "the stock spell {:?} has the id {}: use both to replace it, or neither",
            stock.name.get_ref(),
            stock.id.get_ref().0
        ))),
        None => taken.add(name.get_ref(), name, ()),
    }
}

/// Spells that change one thing in the same direction override each other.
fn category(known: &mut Vec<(Aspect, bool)>, change: (Aspect, bool)) -> u32 {
    let index = known.iter().position(|it| *it == change).unwrap_or(known.len());
    known.extend((index == known.len()).then_some(change));
    FIRST_CATEGORY + index as u32
}

/// Returns their keys.
fn components(source: &Source, context: &mut CompileContext) -> Result<Index<u32>> {
    let mut keys = Index::of("component");
    for (key, written) in
        by_id(source, "component", |it| &it.component, |it| (it.id.get_ref().0, &it.name))?
    {
        let name = written.part(|it| &it.name);
        keys.add(name.get_ref(), name, key)?;
        let component = Component {
            key,
            name: text(name)?,
            category: written.kind as u32 - 1,
            kind: written.kind as u32,
            gesture: written.gesture.unwrap_or(NO_GESTURE),
            word: written.each(|it| &it.word).next().map(text).transpose()?.unwrap_or_default(),
            burn_factor: 1.0,
            ..Component::default()
        };
        context.tables.components.insert(key, component);
    }
    let components = context.tables.components.values().cloned().collect();
    context
        .records
        .put(Components::ID, &Components { id: Components::ID, buckets: BUCKETS, components });
    Ok(keys)
}

fn spell(
    key: u32,
    written: Written<written::Spell>,
    magic: Option<&Magic>,
    components: &Index<u32>,
    context: &mut CompileContext,
) -> Result<Spell> {
    let name = written.part(|it| &it.name);
    let is_harmful = written.harmful || matches!(magic, Some(Magic::Bolt { .. }));
    let is_self_only =
        written.self_only || matches!(magic, Some(Magic::Recall | Magic::Transfer { .. }));
    if is_harmful && is_self_only && magic.is_some() {
        return Err(name.mistake("a spell cannot be both harmful and only for its caster"));
    }
    let shown = effects::Appearance::of(magic, is_harmful, &context.tables);
    let power = written.power.0 as u32;
    let mut spell = Spell {
        key,
        key_again: key,
        name: text(name)?,
        description: written
            .each(|it| &it.description)
            .next()
            .map(text)
            .transpose()?
            .unwrap_or(shown.description),
        school: written.school as u32,
        icon: icon::spell(
            &mut context.records,
            shown.sign,
            shown.colour,
            1 + u32::from(power >= SECOND_LEVEL),
        ),
        flags: (if is_harmful { flag::RESISTIBLE } else { flag::BENEFICIAL })
            | (if is_self_only { flag::SELF_ONLY } else { 0 }),
        mana: written.mana.0 as u32,
        range_constant: written.range.map_or(USUAL_RANGE, |it| it.0),
        power,
        component_loss: COMPONENT_LOSS,
        effect: shown.kind,
        duration: if Spell::lasts(shown.kind) {
            written.duration.map_or(-1.0, |it| it.0.into())
        } else {
            0.0
        },
        target_script: shown.effect as u32,
        display_order: key,
        target_types: ItemType::CREATURE.bits(),
        ..Spell::default()
    };
    let formula = match &written.item.components {
        Some(listed) => listed
            .0
            .iter()
            .map(|it| components.named(written.file.quote(it)).copied())
            .collect::<Result<_>>()?,
        // A scarab, a herb, the school's powder, a potion and a talisman, by the stock's keys.
        None => vec![
            1 + u32::from(power >= SECOND_LEVEL),
            7 + u32::from(is_harmful),
            24 + spell.school.min(4),
            37,
            if is_harmful { 55 } else { 49 },
        ],
    };
    name.limit("components in a spell", formula.len(), spell.formula.len())?;
    spell.set_components(&formula);
    Ok(spell)
}
