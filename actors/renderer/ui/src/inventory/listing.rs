//! The items that a search finds, in the chosen order. It is worked out again only after a change.

use std::{cmp::Reverse, sync::Arc};

use api::inventory::Inventory;
use types::ObjectId;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Sort {
    #[default]
    Slot,
    Name,
    Kind,
    Value,
    Burden,
}

impl Sort {
    pub(super) const ALL: [Self; 5] =
        [Self::Slot, Self::Name, Self::Kind, Self::Value, Self::Burden];

    pub(super) fn label(self) -> &'static str {
        ["Pack order", "By name", "By kind", "By value", "By burden"][self as usize]
    }
}

#[derive(PartialEq)]
pub(super) struct Query {
    /// `None` for every pack.
    pub(super) pack: Option<ObjectId>,
    /// Each of its words must be in the item's name, material or kind.
    pub(super) search: String,
    pub(super) sort: Sort,
}

#[derive(Default)]
pub(super) struct Listing {
    asked: Option<(Arc<Inventory>, Query)>,
    items: Vec<ObjectId>,
}

impl Listing {
    pub(super) fn of(&mut self, inventory: &Arc<Inventory>, query: Query) -> &[ObjectId] {
        if !self.asked.as_ref().is_some_and(|it| Arc::ptr_eq(&it.0, inventory) && it.1 == query) {
            self.items = find(inventory, &query);
            self.asked = Some((Arc::clone(inventory), query));
        }
        &self.items
    }
}

fn find(inventory: &Inventory, query: &Query) -> Vec<ObjectId> {
    let search = query.search.to_lowercase();
    let packs = inventory.packs.iter().filter(|pack| query.pack.is_none_or(|id| id == pack.id));
    let items =
        packs.flat_map(|pack| &pack.items).filter_map(|&id| Some((id, inventory.items.get(&id)?)));
    let mut found: Vec<_> = items
        .filter(|(_, item)| {
            search.is_empty() || {
                let kind = item.item_type.iter_names().next().unwrap_or(("", item.item_type)).0;
                let words =
                    format!("{} {} {kind}", item.name, item.material.as_deref().unwrap_or(""))
                        .to_lowercase();
                search.split_whitespace().all(|word| words.contains(word))
            }
        })
        .collect();
    match query.sort {
        Sort::Slot => {}
        Sort::Name => found.sort_by_cached_key(|(_, item)| item.name.to_lowercase()),
        Sort::Kind => found.sort_by_key(|&(_, item)| (item.item_type, &item.name)),
        Sort::Value => found.sort_by_key(|(_, item)| Reverse(item.value)),
        Sort::Burden => found.sort_by_key(|(_, item)| Reverse(item.burden)),
    }
    found.into_iter().map(|(id, _)| id).collect()
}
