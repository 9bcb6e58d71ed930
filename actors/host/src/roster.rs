//! Every account and character, as the store has them or is about to.

use std::collections::{BTreeMap, BTreeSet};

use game::FIRST_CHARACTER;
use records::Character;
use server::store::{Account, Saved};
use types::ObjectId;

pub(crate) struct Roster {
    /// Each with whether the store has acknowledged it.
    accounts: BTreeMap<String, (Account, bool)>,
    characters: BTreeMap<String, BTreeMap<ObjectId, Character>>,
    /// In lower case. A name is taken from when its creation starts until its deletion ends.
    names: BTreeSet<String>,
    next_id: ObjectId,
}

impl Roster {
    pub(crate) fn new(saved: Saved) -> Self {
        let accounts =
            saved.accounts.into_iter().map(|account| (account.name.clone(), (account, true)));
        let mut roster = Self {
            accounts: accounts.collect(),
            characters: BTreeMap::new(),
            names: saved.characters.iter().map(|character| character.name.to_lowercase()).collect(),
            next_id: saved
                .last_character
                .map_or(FIRST_CHARACTER, |last| ObjectId(last.0.saturating_add(1))),
        };
        saved.characters.into_iter().for_each(|character| roster.put(character));
        roster
    }

    pub(crate) fn account(&self, name: &str) -> Option<&Account> {
        self.accounts.get(name).map(|(account, _)| account)
    }

    pub(crate) fn account_of(&self, character: &str) -> Option<String> {
        let mut all = self.characters.values().flat_map(BTreeMap::values);
        all.find(|it| it.name.to_lowercase() == character.to_lowercase())
            .map(|it| it.account.clone())
    }

    pub(crate) fn is_stored(&self, account: &Account) -> bool {
        self.accounts
            .get(&account.name)
            .is_some_and(|(known, is_stored)| known == account && *is_stored)
    }

    pub(crate) fn put_account(&mut self, account: Account, is_stored: bool) {
        self.accounts.insert(account.name.clone(), (account, is_stored));
    }

    /// Most recently played first.
    pub(crate) fn characters(&self, account: &str) -> Vec<&Character> {
        let mut characters: Vec<_> =
            self.characters.get(account).into_iter().flat_map(BTreeMap::values).collect();
        characters.sort_by(|a, b| b.seen.clock.total_cmp(&a.seen.clock));
        characters
    }

    pub(crate) fn put(&mut self, character: Character) {
        self.characters
            .entry(character.account.clone())
            .or_default()
            .insert(character.id, character);
    }

    /// Its name stays taken.
    pub(crate) fn take(&mut self, account: &str, id: ObjectId) -> Option<Character> {
        self.characters.get_mut(account)?.remove(&id)
    }

    /// An id for a new character, unless the name is taken.
    pub(crate) fn claim(&mut self, name: &str) -> Option<ObjectId> {
        let next = ObjectId(self.next_id.0.saturating_add(1));
        self.names.insert(name.to_lowercase()).then(|| std::mem::replace(&mut self.next_id, next))
    }

    pub(crate) fn release(&mut self, name: &str) {
        self.names.remove(&name.to_lowercase());
    }
}
