//! What is in which container, and in what order.
//!
//! It is kept by guid alone, since a server may say where a thing is before it says what it is.

use std::collections::BTreeMap;

use types::ObjectId;
use wire::SlotKind;

#[derive(Default)]
pub(super) struct Containers {
    contents: BTreeMap<ObjectId, Contents>,
    container_of: BTreeMap<ObjectId, ObjectId>,
}

#[derive(Default)]
pub(super) struct Contents {
    pub(super) items: Row,
    /// Packs and foci.
    pub(super) packs: Row,
}

/// Guids under ACE's own slot numbers, in rising order. ACE keeps a number past the end as it was
/// sent, so a later arrival is placed by number, not by index.
#[derive(Default)]
pub(super) struct Row(Vec<(u32, ObjectId)>);

impl Containers {
    pub(super) fn contents(&self, container: ObjectId) -> &Contents {
        const EMPTY: &Contents = &Contents { items: Row(Vec::new()), packs: Row(Vec::new()) };
        self.contents.get(&container).unwrap_or(EMPTY)
    }

    pub(super) fn len(&self) -> usize {
        self.container_of.len()
    }

    pub(super) fn container_of(&self, item: ObjectId) -> Option<ObjectId> {
        self.container_of.get(&item).copied()
    }

    /// Whether it is in `outer`, or in a pack there. Packs nest no deeper.
    pub(super) fn is_inside(&self, item: ObjectId, outer: ObjectId) -> bool {
        self.container_of(item)
            .is_some_and(|pack| pack == outer || self.container_of(pack) == Some(outer))
    }

    /// Moves it there from wherever it was.
    pub(super) fn insert(&mut self, item: ObjectId, container: ObjectId, kind: SlotKind, at: u32) {
        self.take_out(item);
        self.container_of.insert(item, container);
        let contents = self.contents.entry(container).or_default();
        let row = if kind == SlotKind::ITEM { &mut contents.items } else { &mut contents.packs };
        row.insert(item, at);
    }

    /// Takes in a container's whole list. Returns what was inside it, and no longer is anywhere.
    pub(super) fn fill(
        &mut self,
        container: ObjectId,
        list: &[(ObjectId, SlotKind)],
    ) -> Vec<ObjectId> {
        let before: Vec<_> = self.contents(container).ids().collect();
        before.iter().for_each(|&item| self.take_out(item));
        for &(item, kind) in list.iter().filter(|(item, _)| *item != container) {
            let Contents { items, packs } = self.contents(container);
            let row = if kind == SlotKind::ITEM { items } else { packs };
            self.insert(item, container, kind, row.0.len() as u32);
        }
        before.into_iter().filter(|item| !self.container_of.contains_key(item)).collect()
    }

    /// What is inside the item stays inside it.
    pub(super) fn take_out(&mut self, item: ObjectId) {
        let container = self.container_of.remove(&item);
        if let Some(contents) = container.and_then(|it| self.contents.get_mut(&it)) {
            contents.items.remove(item);
            contents.packs.remove(item);
        }
    }

    /// Forgets and returns all that is inside a container, at any depth.
    pub(super) fn empty(&mut self, container: ObjectId) -> Vec<ObjectId> {
        let (mut inside, mut unopened) = (Vec::new(), vec![container]);
        while let Some(next) = unopened.pop() {
            for item in self.contents.remove(&next).unwrap_or_default().ids() {
                self.container_of.remove(&item);
                inside.push(item);
                unopened.push(item);
            }
        }
        inside
    }
}

impl Contents {
    pub(super) fn ids(&self) -> impl Iterator<Item = ObjectId> {
        self.items.ids().chain(self.packs.ids())
    }
}

impl Row {
    pub(super) fn ids(&self) -> impl Iterator<Item = ObjectId> {
        self.0.iter().map(|&(_, item)| item)
    }

    pub(super) fn positions(&self) -> impl Iterator<Item = u32> {
        self.0.iter().map(|&(position, _)| position)
    }

    fn insert(&mut self, item: ObjectId, at: u32) {
        let index = self.0.partition_point(|&(position, _)| position < at);
        self.0[index..].iter_mut().for_each(|(later, _)| *later = later.saturating_add(1));
        self.0.insert(index, (at, item));
    }

    fn remove(&mut self, item: ObjectId) {
        let Some(index) = self.ids().position(|it| it == item) else { return };
        self.0.remove(index);
        self.0[index..].iter_mut().for_each(|(later, _)| *later = later.saturating_sub(1));
    }
}
