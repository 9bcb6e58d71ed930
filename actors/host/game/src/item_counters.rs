//! How often each item has been updated.
//!
//! A client ignores an update that seems old. So the counts follow an item from one place and one
//! owner to the next, or it would be invisible to someone who had seen it dropped before.

use std::collections::BTreeMap;

use types::ObjectId;
use wire::{BoolKey, Counters, GuidKey, IntKey, ServerMessage};

#[derive(Default)]
pub(crate) struct ItemCounters(BTreeMap<ObjectId, Updates>);

#[derive(Default)]
struct Updates {
    physics: Counters,
    properties: BTreeMap<Property, u8>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Property {
    Int(u32),
    Bool(u32),
    Guid(u32),
}

impl ItemCounters {
    /// While an item is on the ground, its object has the latest of these.
    pub(crate) fn physics(&mut self, item: ObjectId) -> &mut Counters {
        &mut self.0.entry(item).or_default().physics
    }

    pub(crate) fn forget(&mut self, item: ObjectId) {
        self.0.remove(&item);
    }

    pub(crate) fn int(&mut self, guid: ObjectId, key: IntKey, value: u32) -> ServerMessage {
        let counter = self.count(guid, Property::Int(key.0));
        ServerMessage::PublicInt { counter, guid, key, value: value.cast_signed() }
    }

    pub(crate) fn bool(&mut self, guid: ObjectId, key: BoolKey, value: bool) -> ServerMessage {
        let counter = self.count(guid, Property::Bool(key.0));
        ServerMessage::PublicBool { counter, guid, key, value }
    }

    pub(crate) fn guid(&mut self, guid: ObjectId, key: GuidKey, value: ObjectId) -> ServerMessage {
        let counter = self.count(guid, Property::Guid(key.0));
        ServerMessage::PublicGuid { counter, guid, key, value }
    }

    pub(crate) fn stack_size(&mut self, guid: ObjectId, size: u32, value: u32) -> ServerMessage {
        let counter = self.count(guid, Property::Int(IntKey::STACK_SIZE.0));
        ServerMessage::SetStackSize { counter, guid, size, value }
    }

    pub(crate) fn pickup(&mut self, guid: ObjectId) -> ServerMessage {
        let counters = self.physics(guid);
        let (instance, counter) = (counters.instance, counters.position.advance());
        ServerMessage::PickupEvent { guid, instance, counter }
    }

    fn count(&mut self, item: ObjectId, property: Property) -> u8 {
        let count = self.0.entry(item).or_default().properties.entry(property);
        *count.and_modify(|count| *count = count.wrapping_add(1)).or_insert(0)
    }
}
