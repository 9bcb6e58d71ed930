//! A world's items, and the kits, shops and gifts that hand them out.

mod kind;
mod slots;

use std::sync::LazyLock;

use content::{Gift, ItemKind, Items, Kits, Lot, Shop};
use dat::{EnumIDMap, NamePair, NameTable};
use toml::Spanned;
use types::item::{COIN_CLASS, ItemType};

use crate::{
    context::CompileContext,
    error::Result,
    source::{MAX_NAME, Name, Source, Written, goods as written, key_of},
    tables::{MAX_ENTRIES, skill_named, spell_named, text, title_named},
};
use kind::Definition;

/// Clear of the coins' class.
const FIRST_CLASS: u32 = 1000;
const FIRST_SCROLL_CLASS: u32 = 100_000;
const COINS: &str = "pyreal";
const MAX_LOTS: usize = 120;
const USUAL_RATES: (f32, f32) = (0.7, 1.2);

static STOCK: LazyLock<Source> =
    LazyLock::new(|| Source::stock("stock items", include_str!("goods/stock.toml")));

/// The stock kinds and the source's, by their names in lower case. One of the source's replaces a
/// stock one.
pub(crate) fn items(source: &Source, context: &mut CompileContext) -> Result<Items> {
    let mut definitions = scrolls(context);
    let stock_count = STOCK.all(|it| &it.item).count();
    let mut own = std::collections::BTreeSet::new();
    for (index, item) in STOCK.all(|it| &it.item).chain(source.all(|it| &it.item)).enumerate() {
        let name = item.part(|it| &it.name);
        let key = key_of(name.get_ref());
        name.limit("characters in a name", name.get_ref().chars().count(), MAX_NAME)?;
        if key.is_empty() {
            return Err(name.mistake("an item needs a name"));
        }
        if index >= stock_count && !own.insert(key.clone()) {
            return Err(
                name.mistake(format!("there is already an item named {:?}", name.get_ref()))
            );
        }
        name.limit("items", own.len(), MAX_ENTRIES)?;
        let class = if key == COINS { COIN_CLASS } else { FIRST_CLASS + index as u32 };
        let definition = Definition::compile(item, class, &definitions, context)?;
        definitions.insert(key, definition);
    }
    let items = Items(definitions.into_iter().map(|(key, it)| (key, it.kind)).collect());
    name_materials(&items, context);
    Ok(items)
}

/// One for each spell that does something.
fn scrolls(context: &mut CompileContext) -> kind::Definitions {
    let keys: Vec<_> = context.spells.keys().copied().collect();
    let scrolls =
        keys.into_iter().map(|key| Definition::scroll(key, FIRST_SCROLL_CLASS + key, context));
    scrolls.map(|scroll| (key_of(&scroll.kind.name), scroll)).collect()
}

/// Each material is named by the bag that holds it.
fn name_materials(items: &Items, context: &mut CompileContext) {
    let bags = items.iter().filter(|(_, kind)| kind.item_type == ItemType::SALVAGE);
    let names = bags.filter_map(|(_, bag)| {
        Some((bag.material?, bag.name.trim_end_matches(" Salvage").to_owned()))
    });
    context.tables.materials = names.collect();
    let entries = context
        .tables
        .materials
        .iter()
        .map(|(&key, name)| NamePair { key, value: name.replace(' ', "_") });
    let client_enum_to_name = NameTable { bucket_index: 0, entries: entries.collect() };
    let id = EnumIDMap::MATERIALS;
    context.records.put(id, &EnumIDMap { id, client_enum_to_name, ..EnumIDMap::default() });
}

/// An item's key and kind.
pub(crate) fn find<'i, T>(
    items: &'i Items,
    name: &str,
    at: Written<Spanned<T>>,
) -> Result<(String, &'i ItemKind)> {
    let unknown = || at.unknown("item", name, items.iter().map(|(_, kind)| &kind.name));
    Ok((key_of(name), items.get(&key_of(name)).ok_or_else(unknown)?))
}

pub(crate) fn named<'i>(items: &'i Items, name: Written<Name>) -> Result<(String, &'i ItemKind)> {
    find(items, name.get_ref(), name)
}

/// A spell that an item can keep on its wielder.
pub(crate) fn lasting_spell(name: Written<Name>, context: &CompileContext) -> Result<u32> {
    let key = spell_named(&context.tables, name)?;
    let lasts = matches!(context.spells.get(&key), Some(content::Magic::Enchant { .. }));
    lasts
        .then_some(key)
        .ok_or_else(|| name.mistake("an item's spell must be one that does `enchant`"))
}

pub(crate) fn lots(items: &Items, written: Written<written::Lots>) -> Result<Vec<Lot>> {
    let lot = |(index, written): (usize, Written<Spanned<written::Lot>>)| {
        written.limit("items in a list", index + 1, MAX_LOTS)?;
        lot(items, written.get_ref(), written)
    };
    written.each(|lots| lots).enumerate().map(lot).collect()
}

pub(crate) fn lot<T>(
    items: &Items,
    written: &written::Lot,
    at: Written<Spanned<T>>,
) -> Result<Lot> {
    let (item, kind) = find(items, &written.item, at)?;
    let lot = Lot { item, count: written.count };
    lot.check(kind).map(|()| lot).map_err(|fault| at.mistake(fault.to_string()))
}

/// A source that has kits of its own has none of the stock ones.
pub(crate) fn kits(source: &Source, context: &CompileContext) -> Result<Kits> {
    let source = if source.all(|it| &it.kit).next().is_some() { source } else { &STOCK };
    let mut kits = Kits::default();
    for kit in source.all(|it| &it.kit) {
        let skill = kit
            .each(|it| &it.skill)
            .next()
            .map(|it| skill_named(&context.tables, it))
            .transpose()?;
        let list = skill.map_or(&mut kits.everyone, |skill| kits.trained.entry(skill).or_default());
        list.extend(lots(&context.items, kit.part(|it| &it.items))?);
        for spell in kit.each(|it| &it.spells) {
            let skill =
                skill.ok_or_else(|| spell.mistake("only a kit with a `skill` teaches spells"))?;
            kits.spells.entry(skill).or_default().push(spell_named(&context.tables, spell)?);
        }
    }
    Ok(kits)
}

pub(crate) fn shop(written: Written<written::Shop>, items: &Items) -> Result<Shop> {
    let (mut stock, mut sold) = (Vec::new(), ItemType::empty());
    for name in written.each(|it| &it.sells) {
        name.limit("items in a list", stock.len() + 1, MAX_LOTS)?;
        let (key, kind) = named(items, name)?;
        if kind.value == 0 || kind.class == COIN_CLASS {
            return Err(name.mistake("a shop sells neither coins nor what has no `value`"));
        }
        sold |= kind.item_type;
        stock.push(key);
    }
    let listed = written
        .buys
        .as_ref()
        .map(|types| types.0.iter().map(|it| kind::item_type(*it.get_ref())).collect());
    Ok(Shop {
        stock,
        buys: listed.unwrap_or(sold),
        pays: written.pays.map_or(USUAL_RATES.0, |it| it.0),
        charges: written.charges.map_or(USUAL_RATES.1, |it| it.0),
    })
}

pub(crate) fn gift(written: Written<written::Gift>, context: &CompileContext) -> Result<Gift> {
    let item = written.each(|it| &it.takes).next().map(|name| named(&context.items, name));
    let title = written.each(|it| &it.title).next().map(|name| title_named(&context.tables, name));
    let says = written.each(|it| &it.says).next().map(text).transpose()?;
    Ok(Gift {
        item: item.transpose()?.map(|(key, _)| key),
        says: crate::source::with_player(&says.unwrap_or_default()),
        gives: lots(&context.items, written.part(|it| &it.gives))?,
        experience: written.experience.0 as u32,
        title: title.transpose()?,
    })
}
