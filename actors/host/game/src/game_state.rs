//! All that transactions change: entities, characters' sheets and generators.

use std::{collections::BTreeMap, sync::Arc};

use content::Content;
use records::{Generator, SavedGame, Sheet, WriteSet};
use rules::{Enchantments, Tables};
use types::ObjectId;

use crate::entities::Entities;

#[derive(Clone)]
pub(crate) struct GameState {
    pub(crate) tables: Arc<Tables>,
    pub(crate) entities: Entities,
    /// One for each character, in the world or not.
    pub(crate) sheets: BTreeMap<ObjectId, Arc<Sheet>>,
    pub(crate) generators: BTreeMap<ObjectId, Generator>,
    /// What is in force on each player in the world. It follows from the rest, and is not saved.
    pub(crate) enchantments: BTreeMap<ObjectId, Arc<Enchantments>>,
}

impl GameState {
    pub(crate) fn new(content: Arc<Content>, tables: Arc<Tables>, saved: SavedGame) -> Self {
        Self {
            tables,
            enchantments: BTreeMap::new(),
            entities: Entities::new(content, saved.entities),
            sheets: saved.sheets.into_iter().map(|(id, sheet)| (id, sheet.into())).collect(),
            generators: saved.generators.into_iter().map(|it| (it.id, it)).collect(),
        }
    }

    /// The character that is, or has, something.
    pub(crate) fn character_with(&self, id: ObjectId) -> Option<ObjectId> {
        Some(self.entities.owner(id)).filter(|owner| self.sheets.contains_key(owner))
    }

    /// A patron who has been deleted is none.
    pub(crate) fn patron_of(&self, id: ObjectId) -> Option<ObjectId> {
        self.sheets.get(&id)?.patron.filter(|patron| self.sheets.contains_key(patron))
    }

    /// The character, its patron, and so on up. The limit is for a store that has a circle in it.
    pub(crate) fn chain_of_patrons(&self, id: ObjectId) -> impl Iterator<Item = ObjectId> {
        std::iter::successors(Some(id), |&it| self.patron_of(it)).take(self.sheets.len())
    }

    pub(crate) fn monarch_of(&self, id: ObjectId) -> ObjectId {
        self.chain_of_patrons(id).last().unwrap_or(id)
    }

    pub(crate) fn apply(&mut self, writes: &WriteSet) {
        for (&id, entity) in &writes.entities {
            self.entities.set(id, entity.clone());
        }
        apply(&mut self.sheets, &writes.sheets);
        apply(&mut self.generators, &writes.generators);
    }

    /// The present values of the records that `like` names.
    pub(crate) fn read(&self, like: &WriteSet) -> WriteSet {
        let (entities, sheets, generators) =
            (like.entities.keys(), like.sheets.keys(), like.generators.keys());
        WriteSet {
            characters: BTreeMap::new(),
            entities: entities.map(|&id| (id, self.entities.get(id).cloned())).collect(),
            sheets: sheets.map(|id| (*id, self.sheets.get(id).cloned())).collect(),
            generators: generators.map(|id| (*id, self.generators.get(id).cloned())).collect(),
        }
    }
}

fn apply<T: Clone>(records: &mut BTreeMap<ObjectId, T>, writes: &BTreeMap<ObjectId, Option<T>>) {
    for (&id, value) in writes {
        match value {
            Some(value) => records.insert(id, value.clone()),
            None => records.remove(&id),
        };
    }
}
