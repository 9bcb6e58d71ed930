//! A world's kinds of monster, and the loot tables that they draw on.

use std::{collections::BTreeMap, sync::LazyLock};

use content::{Blast, Drop, Missile, MonsterKind};
use types::{DataId, item::DamageType};

use crate::{
    context::CompileContext,
    error::Result,
    goods,
    source::{Index, Name, Source, Written, key_of, monsters as written, schema::Document},
    tables::{MAX_ENTRIES, spell_named, text},
};

/// Each has a slot of the corpse.
const MAX_DROPS: usize = 100;
const SHOT_SPEED: f32 = 20.0;

static STOCK: LazyLock<Source> =
    LazyLock::new(|| Source::stock("stock monsters", include_str!("monsters/stock.toml")));

type Kinds = BTreeMap<String, MonsterKind>;

/// The stock kinds and the source's, by their names in lower case.
pub(crate) fn kinds(source: &Source, context: &mut CompileContext) -> Result<Kinds> {
    let mut loot = BTreeMap::new();
    for table in stock_and_own(source, "loot table", |it| &it.loot, |it| &it.name)? {
        let drops =
            table.each(|it| &it.drops).map(|it| drop(it, table.part(|it| &it.name), context));
        loot.insert(key_of(table.name.get_ref()), drops.collect::<Result<Vec<_>>>()?);
    }
    let mut kinds = Kinds::new();
    for monster in stock_and_own(source, "monster", |it| &it.monster, |it| &it.name)? {
        kinds.insert(key_of(monster.name.get_ref()), kind(monster, &kinds, &loot, context)?);
    }
    Ok(kinds)
}

/// The source's come last, so that they replace their stock namesakes.
fn stock_and_own<'s, T>(
    source: &'s Source,
    what: &'static str,
    list: fn(&'s Document) -> &'s Vec<T>,
    name: fn(&'s T) -> &'s Name,
) -> Result<Vec<Written<'s, T>>> {
    let mut names = Index::of(what);
    for (index, entry) in source.all(list).enumerate() {
        let name = entry.part(name);
        name.limit(&format!("{what}s"), index + 1, MAX_ENTRIES)?;
        names.add(name.get_ref().trim(), name, ())?;
    }
    Ok(STOCK.all(list).chain(source.all(list)).collect())
}

fn drop(
    written: Written<written::Drop>,
    table: Written<Name>,
    context: &CompileContext,
) -> Result<Drop> {
    let count = written.count.map_or([1; 2], |it| it.0);
    let item = |name| {
        let (item, kind) = goods::named(&context.items, name)?;
        if count[1] > kind.max_stack.into() {
            return Err(
                name.mistake(format!("a drop is one stack, and this stacks to {}", kind.max_stack))
            );
        }
        Ok(item)
    };
    if written.items.is_empty() {
        return Err(table.mistake("a drop needs at least one item"));
    }
    Ok(Drop {
        items: written.each(|it| &it.items).map(item).collect::<Result<_>>()?,
        chance: written.chance.map_or(1.0, |it| it.0),
        count,
        quality: written.quality.map(|it| it.0.map(|percent| percent as u8)),
        spells: written
            .each(|it| &it.spells)
            .map(|it| goods::lasting_spell(it, context))
            .collect::<Result<_>>()?,
    })
}

fn kind(
    written: Written<written::Monster>,
    earlier: &Kinds,
    loot: &BTreeMap<String, Vec<Drop>>,
    context: &mut CompileContext,
) -> Result<MonsterKind> {
    let name = written.part(|it| &it.name);
    let mut kind = match written.each(|it| &it.like).next() {
        Some(like) => earlier.get(&key_of(like.get_ref())).cloned().ok_or_else(|| {
            like.unknown("earlier monster", like.get_ref(), earlier.values().map(|it| &it.name))
        })?,
        None => MonsterKind {
            level: 1,
            health: 10,
            damage_type: DamageType::BLUDGEON,
            ..MonsterKind::default()
        },
    };
    kind.name = text(name)?.trim().to_owned();
    if let Some(model) = written.each(|it| &it.model).next() {
        let (models, outfit) =
            (&context.art.monsters, context.art.outfit(&key_of(model.get_ref())));
        let known = models.keys().copied().chain(context.art.outfit_names());
        let known = context.own.names().chain(known.map(String::from));
        let look = context
            .creature(model.get_ref())
            .or(models.get(&*key_of(model.get_ref())).cloned())
            .or(outfit)
            .ok_or_else(|| model.unknown("monster model", model.get_ref(), known))?;
        kind.look = content::Look { scale: kind.look.scale, ..look };
    }
    if kind.look.setup == DataId::NONE || kind.name.is_empty() {
        return Err(
            name.mistake("a monster needs a name, and a `model` or another that it is `like`")
        );
    }
    set_figures(&mut kind, written.item);
    if let Some(dye) = written.dye {
        if !kind.look.palettes.is_empty() {
            return Err(name.mistake("an outfit has its own colours, so it takes no `dye`"));
        }
        kind.look.parts = dye.parts_of(&mut context.records, kind.look.setup);
    }
    if let Some(mender) = written.each(|it| &it.mended_by).next() {
        let key = Some(key_of(mender.get_ref())).filter(|it| earlier.contains_key(it));
        kind.mended_by = Some(key.ok_or_else(|| {
            mender.unknown("earlier monster", mender.get_ref(), earlier.values().map(|it| &it.name))
        })?);
    }
    if let Some(blast) = &written.blast {
        kind.blast = Some(Blast {
            damage: blast.damage.0 as u32,
            every_seconds: blast.every.0 as u32,
            mark: context.stock_model("blast_mark"),
        });
    }
    if let Some(shot) = written.each(|it| &it.shoots).next() {
        kind.missile =
            Some(Missile { look: context.missile(shot)?, speed: SHOT_SPEED, arcs: true });
    }
    if let Some(casts) = &written.item.casts {
        kind.spells = casts
            .iter()
            .map(|(name, chance)| {
                Ok((spell_named(&context.tables, written.file.quote(name))?, chance.0))
            })
            .collect::<Result<_>>()?;
    }
    if let Some(tables) = &written.item.loot {
        kind.loot.clear();
        for table in tables.0.iter().map(|it| written.file.quote(it)) {
            let drops = loot
                .get(&key_of(table.get_ref()))
                .ok_or_else(|| table.unknown("loot table", table.get_ref(), loot.keys()))?;
            table.limit("drops for a monster", kind.loot.len() + drops.len(), MAX_DROPS)?;
            kind.loot.extend_from_slice(drops);
        }
    }
    Ok(kind)
}

fn set_figures(kind: &mut MonsterKind, written: &written::Monster) {
    let figures = [
        (&mut kind.level, written.level.map(|it| it.0)),
        (&mut kind.experience, written.experience.map(|it| it.0)),
        (&mut kind.health, written.health.map(|it| it.0)),
        (&mut kind.attack, written.attack.map(|it| it.0)),
        (&mut kind.defence, written.defence.map(|it| it.0)),
        (&mut kind.magic_defence, written.magic_defence.map(|it| it.0)),
        (&mut kind.armour, written.armour.map(|it| it.0)),
        (&mut kind.damage, written.damage.map(|it| it.0)),
    ];
    for (figure, written) in figures {
        *figure = written.map_or(*figure, i32::cast_unsigned);
    }
    kind.look.scale = written.size.map_or(kind.look.scale, |percent| percent.0 as f32 / 100.0);
    kind.damage_type = written.deals.map_or(kind.damage_type, Into::into);
    kind.is_passive = written.passive.unwrap_or(kind.is_passive);
    kind.shield = written.shield.map(|it| it.0 as u32).or(kind.shield);
    if let Some(takes) = &written.takes {
        kind.resistances =
            takes.iter().map(|(&damage, factor)| (damage.into(), factor.0)).collect();
    }
}
