//! Things of one kind, by their names, which may be written in any letter case.

use std::collections::BTreeMap;

use toml::Spanned;

use super::{MAX_NAME, Name, Written};
use crate::error::Result;

#[derive(Clone)]
pub(crate) struct Index<T> {
    kind: &'static str,
    entries: BTreeMap<String, T>,
}

impl<T> Index<T> {
    pub(crate) fn of(kind: &'static str) -> Self {
        Self { kind, entries: BTreeMap::new() }
    }

    pub(crate) fn add<U>(&mut self, name: &str, at: Written<Spanned<U>>, entry: T) -> Result<()> {
        at.limit("characters in a name", name.chars().count(), MAX_NAME)?;
        match self.entries.insert(name.to_lowercase(), entry) {
            Some(_) => Err(at.mistake(format!("there is already a {} named {name:?}", self.kind))),
            None => Ok(()),
        }
    }

    pub(crate) fn find<U>(&self, name: &str, asked_at: Written<Spanned<U>>) -> Result<&T> {
        let unknown = || asked_at.unknown(self.kind, name, self.entries.keys());
        self.entries.get(&name.to_lowercase()).ok_or_else(unknown)
    }

    pub(crate) fn named(&self, name: Written<Name>) -> Result<&T> {
        self.find(name.get_ref(), name)
    }

    pub(crate) fn get(&self, name: &str) -> Option<&T> {
        self.entries.get(&name.to_lowercase())
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = String> {
        self.entries.keys().cloned()
    }

    pub(crate) fn into_entries(self) -> BTreeMap<String, T> {
        self.entries
    }
}

/// What the content and the store know an item or a lock by.
pub(crate) fn key_of(name: &str) -> String {
    name.trim().to_lowercase()
}
