//! Locks that nothing opens, and contracts that nobody offers or finishes.

use std::collections::BTreeSet;

use content::{Content, Effect, Role};

use crate::{
    error::Warnings,
    population::Placed,
    source::{Kind, Source, key_of},
};

pub(crate) fn goods(
    source: &Source,
    placed: &[Placed],
    content: &Content,
    warnings: &mut Warnings,
) {
    let opened = content.items.iter().filter_map(|(_, kind)| match &kind.effect {
        Some(Effect::Key { lock }) => Some(lock),
        _ => None,
    });
    let opened: BTreeSet<_> = opened.collect();
    let by_scenes: BTreeSet<_> =
        content.story.all_scenes().flat_map(|it| it.outcomes()).flat_map(|it| &it.opens).collect();
    for Placed { thing, .. } in placed {
        let (lock, takes_scenes) = match &thing.get_ref().kind {
            Kind::Chest { lock: Some(lock), .. } => (lock, false),
            Kind::Barrier { lock: Some(lock), .. } | Kind::Rings { lock: Some(lock), .. } => {
                (lock, true)
            }
            _ => continue,
        };
        if !(opened.contains(&key_of(lock)) || takes_scenes && by_scenes.contains(&key_of(lock))) {
            warnings.insert(thing.warning(format!("no key opens the lock {lock:?}")));
        }
    }

    // Each townsperson's name, alone and with each item that is taken.
    let mut townsfolk = BTreeSet::new();
    for object in &content.objects {
        if let Role::Townsperson { gifts, .. } = &object.role {
            townsfolk.insert((&object.name, None));
            townsfolk.extend(gifts.iter().map(|gift| (&object.name, Some(gift.item.clone()))));
        }
    }
    for contract in source.all(|it| &it.contract) {
        let (from, item) = (contract.part(|it| &it.from), contract.part(|it| &it.item));
        let to = contract.item.to.as_ref().unwrap_or(from.item).get_ref();
        if !townsfolk.contains(&(from.get_ref(), None)) {
            warnings.insert(
                from.warning(format!(
                    "nobody offers this: no person is named {:?}",
                    from.get_ref()
                )),
            );
        } else if [Some(key_of(item.get_ref())), None]
            .into_iter()
            .all(|it| !townsfolk.contains(&(to, Some(it))))
        {
            warnings.insert(item.warning(format!(
                "this cannot be finished: {to:?} has no gift that takes {:?}",
                item.get_ref()
            )));
        }
    }
}
