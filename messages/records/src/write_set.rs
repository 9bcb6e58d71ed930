//! The records that transactions change, as they come from the store and as they go to it.

use std::{collections::BTreeMap, sync::Arc};

use types::ObjectId;

use crate::{Character, Entity, Generator, Sheet};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct SavedGame {
    /// One for each character.
    pub sheets: BTreeMap<ObjectId, Sheet>,
    /// One for each character too.
    pub names: BTreeMap<ObjectId, String>,
    pub entities: Vec<Entity>,
    pub generators: Vec<Generator>,
    /// The highest id ever given to an entity or a generator, destroyed ones included.
    pub last_entity: Option<ObjectId>,
}

/// New values by id. `None` deletes. Writing a set twice is the same as writing it once.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WriteSet {
    /// Only those that are created or deleted.
    pub characters: BTreeMap<ObjectId, Option<Character>>,
    pub sheets: BTreeMap<ObjectId, Option<Arc<Sheet>>>,
    pub entities: BTreeMap<ObjectId, Option<Arc<Entity>>>,
    pub generators: BTreeMap<ObjectId, Option<Generator>>,
}

impl WriteSet {
    /// Makes this the same as writing it and then `later`.
    pub fn extend(&mut self, later: Self) {
        self.characters.extend(later.characters);
        self.sheets.extend(later.sheets);
        self.entities.extend(later.entities);
        self.generators.extend(later.generators);
    }
}
