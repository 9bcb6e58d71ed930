//! The people, things, monsters and places of a compiled world, by the names that scenes use.

use std::collections::BTreeMap;

use content::{Content, Role};
use types::Position;

use crate::{
    error::Result,
    source::{Name, Written, key_of},
};

/// Each with where the first of its name is, if that is anywhere.
pub(super) struct Names {
    kind: &'static str,
    all: BTreeMap<String, Option<Position>>,
}

pub(super) struct Subjects {
    pub people: Names,
    /// What can be used: things in the world, and books.
    pub usables: Names,
    pub monsters: Names,
    pub shielded: Names,
    pub places: Names,
    pub hidden_gates: Names,
    pub locks: Names,
    pub ambushes: Names,
}

impl Names {
    fn of<'a>(
        kind: &'static str,
        all: impl Iterator<Item = (&'a String, Option<Position>)>,
    ) -> Self {
        let mut names = Self { kind, all: BTreeMap::new() };
        all.for_each(|(name, at)| _ = names.all.entry(key_of(name)).or_insert(at));
        names
    }

    pub(super) fn find(&self, name: Written<Name>) -> Result<(String, Option<Position>)> {
        let found =
            self.all.get_key_value(&key_of(name.get_ref())).map(|(key, at)| (key.clone(), *at));
        found.ok_or_else(|| name.unknown(self.kind, name.get_ref(), self.all.keys()))
    }

    pub(super) fn keys(&self, names: Written<Vec<Name>>) -> Result<Vec<String>> {
        names.each(|it| it).map(|name| Ok(self.find(name)?.0)).collect()
    }
}

impl Subjects {
    pub(super) fn of(content: &Content) -> Self {
        let objects = |is_alive| {
            let wanted = content.objects.iter().filter(move |it| {
                is_alive == matches!(it.role, Role::Townsperson { .. } | Role::Animal { .. })
            });
            wanted.map(|it| (&it.name, Some(it.position)))
        };
        let chests = content.chests.iter().map(|it| (&it.name, Some(it.position)));
        let books = content
            .items
            .0
            .values()
            .filter(|it| matches!(it.effect, Some(content::Effect::Book { .. })))
            .map(|it| (&it.name, None));
        let locks = content.objects.iter().filter_map(|it| match &it.role {
            Role::Barrier { lock } | Role::Rings { lock, .. } => lock.as_ref(),
            _ => None,
        });
        Self {
            people: Names::of("person", objects(true)),
            usables: Names::of(
                "sign, lever, door, chest or book",
                objects(false).chain(chests).chain(books),
            ),
            monsters: Names::of(
                "monster in this world",
                content.spawns.iter().map(|it| (&it.monster, Some(it.position))),
            ),
            shielded: Names::of(
                "monster with a `shield`",
                content.monsters.iter().filter(|it| it.1.shield.is_some()).map(|it| (it.0, None)),
            ),
            places: Names::of("place", content.places.iter().map(|(name, at)| (name, Some(*at)))),
            hidden_gates: Names::of(
                "hidden gate",
                content.gates.iter().filter(|it| it.terms.is_hidden).map(|it| (&it.name, None)),
            ),
            locks: Names::of("lock of a barrier or of rings", locks.map(|it| (it, None))),
            ambushes: Names::of(
                "ambush",
                content.spawns.iter().filter_map(|it| Some((it.ambush.as_ref()?, None))),
            ),
        }
    }
}
