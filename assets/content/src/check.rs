//! What loaded content must satisfy, so that a host can rely on it.

use std::collections::{BTreeMap, BTreeSet};

use crate::{
    error::{Fault, Problem},
    goods::{Chest, Items, Kits, LooseItem, Lot},
    item::ItemKind,
    magic::{Magic, Missile},
    monster::{MonsterKind, Spawn},
    object::{Object, Role},
    story::{Scene, Story},
};

pub(crate) fn ids(objects: &[Object]) -> Result<(), Problem> {
    let mut taken = BTreeSet::new();
    for id in objects.iter().filter_map(|object| object.id) {
        if id.0 >> 28 != 7 {
            return Err(Problem::IdOutOfRange(id));
        }
        if !taken.insert(id) {
            return Err(Problem::SharedId(id));
        }
    }
    Ok(())
}

pub(crate) fn kinds(items: &Items) -> Result<(), Problem> {
    let mut taken = BTreeSet::new();
    for (name, kind) in items.iter() {
        kind.check().map_err(unfit(name))?;
        if !taken.insert(kind.class) {
            return Err(Problem::SharedClass(kind.class));
        }
    }
    Ok(())
}

pub(crate) fn kits(items: &Items, kits: &Kits) -> Result<(), Problem> {
    lots(items, kits.trained.values().flatten().chain(&kits.everyone), "a starting kit")
}

pub(crate) fn townsfolk(items: &Items, objects: &[Object]) -> Result<(), Problem> {
    for Object { name, role, .. } in objects {
        let Role::Townsperson { shop, gifts, .. } = role else { continue };
        shop.iter().try_for_each(|shop| shop.check()).map_err(unfit(name))?;
        let stock = shop.iter().flat_map(|shop| &shop.stock);
        for item in stock.chain(gifts.iter().flat_map(|gift| &gift.item)) {
            known(items, item, name)?;
        }
        lots(items, gifts.iter().flat_map(|gift| &gift.gives), name)?;
    }
    Ok(())
}

pub(crate) fn placed(items: &Items, chests: &[Chest], loose: &[LooseItem]) -> Result<(), Problem> {
    for chest in chests {
        lots(items, &chest.contents, &chest.name)?;
        chest.check(items).map_err(unfit(&chest.name))?;
    }
    for loose in loose {
        loose.check(known(items, &loose.item, "`loose_items`")?).map_err(unfit(&loose.item))?;
    }
    Ok(())
}

pub(crate) fn monsters(
    items: &Items,
    kinds: &BTreeMap<String, MonsterKind>,
    spawns: &[Spawn],
) -> Result<(), Problem> {
    for (name, kind) in kinds {
        kind.missile.iter().try_for_each(|it| missile(it, name))?;
        for drop in &kind.loot {
            range(drop.count, name)?;
            drop.quality.into_iter().try_for_each(|it| range(it, name))?;
            let most: Vec<_> =
                drop.items.iter().map(|item| Lot::new(item, drop.count[1])).collect();
            lots(items, &most, name)?;
        }
    }
    let unknown = spawns.iter().find(|spawn| !kinds.contains_key(&spawn.monster));
    unknown.map_or(Ok(()), |spawn| Err(Problem::UnknownMonster(spawn.monster.clone())))
}

pub(crate) fn spells(spells: &BTreeMap<u32, Magic>) -> Result<(), Problem> {
    spells.iter().try_for_each(|(id, magic)| {
        let name = format!("spell {id}");
        match magic {
            Magic::Boost { amount, .. } => range(*amount, &name),
            Magic::Bolt { damage, missile: shot, .. } => {
                range(*damage, &name).and(missile(shot, &name))
            }
            _ => Ok(()),
        }
    })
}

pub(crate) fn story(items: &Items, story: &Story) -> Result<(), Problem> {
    let check = |scene: &Scene| lots(items, scene.outcomes().flat_map(|it| &it.gives), &scene.flag);
    story.all_scenes().try_for_each(check)
}

fn range<T: Ord>([least, most]: [T; 2], subject: &str) -> Result<(), Problem> {
    (least <= most).then_some(()).ok_or(Fault::Backwards).map_err(unfit(subject))
}

fn missile(missile: &Missile, subject: &str) -> Result<(), Problem> {
    (1.0..=50.0).contains(&missile.speed).then_some(()).ok_or(Fault::Speed).map_err(unfit(subject))
}

fn lots<'a>(
    items: &Items,
    lots: impl IntoIterator<Item = &'a Lot>,
    user: &str,
) -> Result<(), Problem> {
    lots.into_iter()
        .try_for_each(|lot| lot.check(known(items, &lot.item, user)?).map_err(unfit(user)))
}

fn known<'a>(items: &'a Items, item: &str, user: &str) -> Result<&'a ItemKind, Problem> {
    items
        .get(item)
        .ok_or_else(|| Problem::UnknownItem { user: user.to_owned(), item: item.to_owned() })
}

fn unfit(subject: &str) -> impl FnOnce(Fault) -> Problem {
    move |fault| Problem::Unfit { subject: subject.to_owned(), fault }
}
