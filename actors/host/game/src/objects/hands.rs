//! What a body holds. Each watcher has these items for as long as it has the body.

use types::ObjectId;
use wire::{Attachment, ObjectDesc, ServerMessage};

use super::Objects;

/// Puts an item in the hand that its description names. The holder's own client has it already.
pub(crate) fn hold(objects: &mut Objects, item: ObjectDesc) {
    let Some(Attachment { guid: holder, location }) = item.physics.parent else { return };
    let parenting = ServerMessage::ParentEvent {
        parent: holder,
        child: item.guid,
        location,
        placement: item.physics.placement.unwrap_or(0),
        instance: objects[holder].counters().instance,
        counter: item.physics.counters.position,
    };
    objects.broadcast(holder, &parenting);
    let creation = ServerMessage::CreateObject(item.clone().into());
    let body = &mut objects[holder];
    body.description.physics.children.push(Attachment { guid: item.guid, location });
    body.held.push(item);
    for onlooker in onlookers(objects, holder) {
        if objects.is_up_to_date(onlooker, holder) {
            objects.send(onlooker, &creation);
        }
    }
}

/// Takes an item from a body's hand, if it is there, and from onlookers.
pub(crate) fn release(objects: &mut Objects, holder: ObjectId, guid: ObjectId) {
    let body = &mut objects[holder];
    body.description.physics.children.retain(|child| child.guid != guid);
    let Some(item) = body.held.extract_if(.., |item| item.guid == guid).next() else { return };
    let instance = item.physics.counters.instance;
    for onlooker in onlookers(objects, holder) {
        objects.send(onlooker, &ServerMessage::DeleteObject { guid, instance });
    }
}

fn onlookers(objects: &Objects, holder: ObjectId) -> Vec<ObjectId> {
    let watchers = objects[holder].watchers.iter();
    watchers.filter(|&(&id, watch)| id != holder && watch.was_created).map(|(&id, _)| id).collect()
}
