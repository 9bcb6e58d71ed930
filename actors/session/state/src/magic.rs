//! The components that the character's spells need.

use std::collections::{BTreeMap, BTreeSet};

use api::magic::Component;
use rules::{Tables, magic};

use crate::output::plain;

/// What `fillcomps` keeps of a component that the player has set no figure for.
const USUAL_STOCK: u32 = 10;

/// What decides a caster's formulae.
pub(crate) struct Caster<'a> {
    pub(crate) tables: &'a Tables,
    pub(crate) account: &'a str,
    /// How many it has of each class of item.
    pub(crate) carried: BTreeMap<u32, u32>,
}

impl Caster<'_> {
    /// The class and name of each, once for each that is needed.
    fn formula(&self, spell: &dat::Spell) -> impl Iterator<Item = (u32, String)> {
        let keys = magic::components(
            self.tables,
            spell,
            self.account,
            self.carried.contains_key(&magic::focus(spell)),
        );
        keys.into_iter().filter_map(|key| {
            Some((
                *self.tables.component_classes.get(&key)?,
                plain(&self.tables.components.get(&key)?.name),
            ))
        })
    }

    pub(crate) fn lacking(&self, spell: &dat::Spell) -> Vec<String> {
        self.formula(spell)
            .filter(|(class, _)| !self.carried.contains_key(class))
            .map(|(_, name)| name)
            .collect()
    }

    /// With figures of the player's own, only those are bought.
    pub(crate) fn components(
        &self,
        spells: &BTreeSet<u32>,
        wanted: &BTreeMap<u32, u32>,
    ) -> Vec<Component> {
        let mut all: BTreeMap<_, _> = spells
            .iter()
            .filter_map(|key| self.tables.spells.get(key))
            .flat_map(|it| self.formula(it))
            .collect();
        let kept =
            self.tables.component_classes.iter().filter(|(_, class)| wanted.contains_key(class));
        all.extend(kept.filter_map(|(key, &class)| {
            Some((class, plain(&self.tables.components.get(key)?.name)))
        }));
        let usual = if wanted.is_empty() { USUAL_STOCK } else { 0 };
        all.into_iter()
            .map(|(class, name)| Component {
                name,
                class,
                wanted: wanted.get(&class).copied().unwrap_or(usual),
            })
            .collect()
    }
}
