//! What the player carries and wields, and the container that they have open.
//!
//! Each item is in one place here, so no order of messages can leave it in two. ACE takes a thing
//! away by InventoryRemove, by DeleteObject, by saying that it is in someone else's container or in
//! none, and by closing the container that it was in.

mod containers;
mod holdings;
pub(crate) mod items;

use std::{collections::BTreeMap, mem::take, sync::Arc};

use api::inventory::Pack;
use types::{ObjectId, item::Locations};
use wire::{Event, GuidKey, IntKey, ServerMessage, SlotKind};

use self::{containers::Containers, holdings::Holdings};
use crate::{
    objects::{Objects, place_of},
    output::Output,
};

/// More than any server's limits allow a character, with a chest open.
const MAX_ITEMS: usize = 10_000;

#[derive(Default)]
pub(crate) struct Inventory {
    player: ObjectId,
    containers: Containers,
    wielded: BTreeMap<ObjectId, Locations>,
    open: Option<ObjectId>,
    /// Sizes and values of stacks that are still to be described.
    early_stacks: BTreeMap<ObjectId, (u32, u32)>,
    holdings: Holdings,
    has_changed: bool,
}

impl Inventory {
    pub(crate) fn open(&self) -> Option<ObjectId> {
        self.open
    }

    pub(crate) fn wielded(&self) -> &BTreeMap<ObjectId, Locations> {
        &self.wielded
    }

    pub(crate) fn container_of(&self, item: ObjectId) -> Option<ObjectId> {
        self.containers.container_of(item)
    }

    pub(crate) fn owns(&self, item: ObjectId) -> bool {
        self.wielded.contains_key(&item) || self.containers.is_inside(item, self.player)
    }

    /// Whether it is owned, or in the open container.
    pub(crate) fn knows(&self, item: ObjectId) -> bool {
        self.owns(item) || self.open.is_some_and(|open| self.containers.is_inside(item, open))
    }

    /// What is in a container, and in the packs there.
    pub(crate) fn inside(&self, container: ObjectId) -> impl Iterator<Item = ObjectId> {
        let ids = |container| self.containers.contents(container).ids();
        ids(container).flat_map(move |item| [item].into_iter().chain(ids(item)))
    }

    pub(crate) fn owned(&self) -> impl Iterator<Item = ObjectId> {
        self.inside(self.player).chain(self.wielded.keys().copied())
    }

    /// Whether the server has said what everything is that it has said is here.
    pub(crate) fn is_described(&self, objects: &Objects) -> bool {
        let viewed = self.open.into_iter().flat_map(|open| self.inside(open));
        self.owned().chain(viewed).all(|item| objects.get(item).is_some())
    }

    pub(crate) fn pack(&self, id: ObjectId, objects: &Objects) -> Pack {
        let contents = self.containers.contents(id);
        let details = objects.get(id).map(|desc| &desc.weenie.details);
        Pack {
            id,
            name: objects.name(id).into(),
            items: contents.items.ids().collect(),
            positions: contents.items.positions().collect(),
            item_capacity: details.and_then(|it| it.item_capacity).map_or(0, u32::from),
            packs: contents.packs.ids().collect(),
            pack_capacity: details.and_then(|it| it.container_capacity).map_or(0, u32::from),
        }
    }

    /// A container, and then the packs inside it. A focus holds nothing, and is left out.
    pub(crate) fn packs_of(&self, outer: ObjectId, objects: &Objects) -> Vec<Pack> {
        let inner = self.containers.contents(outer).packs.ids().map(|id| self.pack(id, objects));
        let is_pack = |it: &Pack| it.item_capacity > 0 || !it.items.is_empty();
        [self.pack(outer, objects)].into_iter().chain(inner.filter(is_pack)).collect()
    }

    pub(crate) fn publish(
        &mut self,
        objects: &Objects,
        shown: &mut Arc<api::inventory::Inventory>,
    ) {
        if !take(&mut self.has_changed) {
            return;
        }
        let shown = Arc::make_mut(shown);
        let share = |packs: Vec<Pack>, before: &[Arc<Pack>]| {
            let same = |pack: &Pack| before.iter().find(|it| ***it == *pack).cloned();
            packs.into_iter().map(|pack| same(&pack).unwrap_or_else(|| pack.into())).collect()
        };
        let open = self.open.map(|open| self.packs_of(open, objects)).unwrap_or_default();
        shown.packs = share(self.packs_of(self.player, objects), &shown.packs);
        shown.open = share(open, &shown.open);
        shown.wielded = self.wielded.clone();
    }

    /// It comes after [`Objects::on_message`].
    pub(crate) fn on_message(
        &mut self,
        message: &ServerMessage,
        objects: &mut Objects,
        out: &mut Output,
    ) {
        use ServerMessage as M;
        match *message {
            M::Event { player, ref event, .. } => self.on_event(player, event, objects, out),
            M::CreateObject(ref desc) | M::UpdateObject(ref desc) => {
                let guid = desc.guid;
                if let Some((size, value)) = self.early_stacks.remove(&guid) {
                    self.set_stack(guid, size, value, objects);
                }
                self.has_changed |= guid == self.player || self.knows(guid);
            }
            M::InventoryRemove { guid } => self.forget(guid, objects, out),
            // One that is still known was of an earlier instance.
            M::DeleteObject { guid, .. } if objects.get(guid).is_none() => {
                self.forget(guid, objects, out)
            }
            M::SetStackSize { guid, size, value, .. } => self.set_stack(guid, size, value, objects),
            M::PublicGuid { guid, key: GuidKey::CONTAINER, value: ObjectId(0), .. } => {
                self.containers.take_out(guid);
                self.has_changed = true;
            }
            M::PrivateInt { key: IntKey::ENCUMBRANCE, .. } => self.holdings.count_again(),
            _ => {}
        }
        if self.holdings.is_due(objects) {
            let owned: Vec<_> = self.owned().collect();
            self.holdings.count(&owned, objects, out);
        }
    }

    fn on_event(
        &mut self,
        player: ObjectId,
        event: &Event,
        objects: &mut Objects,
        out: &mut Output,
    ) {
        match *event {
            Event::PlayerDescription(ref description) => {
                *self = Self { player, ..Self::default() };
                self.fill(player, &description.carried, objects, out);
                let worn = description.worn.iter().take(MAX_ITEMS);
                self.wielded = worn.map(|it| (it.item, it.location)).collect();
                self.wielded.keys().for_each(|&item| objects.touch(item));
            }
            Event::ViewContents { container, ref items } => {
                // A pack's contents may be listed before the pack is said to be the player's.
                let is_in_world = objects.get(container).is_some_and(|it| place_of(it).is_some());
                if is_in_world && container != self.player && self.open != Some(container) {
                    self.close(objects, out);
                    self.open = Some(container);
                    let name = objects.name(container);
                    out.event(api::Event::ContainerOpened { guid: container, name });
                }
                self.fill(container, items, objects, out);
            }
            Event::Contained { item, container, slot, kind } if item != self.player => {
                let is_ours = [Some(self.player), self.open].contains(&Some(container));
                if !is_ours && !self.knows(container) || self.containers.len() >= MAX_ITEMS {
                    return self.forget(item, objects, out);
                }
                self.open.take_if(|open| *open == item);
                self.wielded.remove(&item);
                self.containers.insert(item, container, kind, slot);
                self.containers.contents(item).ids().for_each(|inner| objects.touch(inner));
                objects.stow(item, out);
            }
            Event::Wielded { item, location }
                if item != self.player && self.wielded.len() < MAX_ITEMS =>
            {
                self.containers.take_out(item);
                self.wielded.insert(item, location);
                objects.take_from_ground(item, out);
                out.event(api::Event::Wielded { guid: item, name: objects.name(item) });
            }
            Event::Dropped(item) => {
                self.release(item, objects, out);
                objects.touch(item);
            }
            Event::ContainerClosed(container) if self.open == Some(container) => {
                self.close(objects, out)
            }
            _ => return,
        }
        self.has_changed = true;
    }

    fn fill(
        &mut self,
        container: ObjectId,
        list: &[(ObjectId, SlotKind)],
        objects: &mut Objects,
        out: &mut Output,
    ) {
        let list = &list[..list.len().min(MAX_ITEMS.saturating_sub(self.containers.len()))];
        for gone in self.containers.fill(container, list) {
            self.forget(gone, objects, out);
        }
        for (item, _) in list {
            self.wielded.remove(item);
            objects.touch(*item);
        }
        if self.owns(container) {
            self.holdings.count_pack();
        }
    }

    fn set_stack(&mut self, item: ObjectId, size: u32, value: u32, objects: &mut Objects) {
        match objects.get_mut(item) {
            Some(desc) => desc.weenie.set_stack(size, value),
            None if self.knows(item) => _ = self.early_stacks.insert(item, (size, value)),
            None => {}
        }
    }

    /// No DeleteObject follows for what was inside.
    fn close(&mut self, objects: &mut Objects, out: &mut Output) {
        if let Some(open) = self.open {
            self.release(open, objects, out);
        }
    }

    /// The item is out of our hands, and what is inside it out of our sight.
    fn release(&mut self, item: ObjectId, objects: &mut Objects, out: &mut Output) {
        if item == self.player {
            return;
        }
        self.has_changed |= self.knows(item) || self.open == Some(item);
        self.open.take_if(|open| *open == item);
        self.containers.take_out(item);
        self.wielded.remove(&item);
        self.early_stacks.remove(&item);
        self.containers.empty(item).into_iter().for_each(|inner| objects.remove(inner, out));
    }

    fn forget(&mut self, item: ObjectId, objects: &mut Objects, out: &mut Output) {
        self.release(item, objects, out);
        objects.remove(item, out);
    }
}
