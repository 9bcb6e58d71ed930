//! More objects at once than physics' mailbox holds.

use std::collections::BTreeMap;

use client::physics::ObjectNews;

use crate::tests::*;

/// Plays physics until it has nothing left to handle. Gives the objects that it then has.
fn handle_all(rig: &mut Rig) -> BTreeMap<ObjectId, String> {
    let mut objects = BTreeMap::new();
    while !rig.to_physics.is_empty() {
        assert!(rig.to_physics.len() <= 1024, "{} messages wait", rig.to_physics.len());
        for message in std::mem::take(&mut rig.to_physics) {
            match message {
                physics::Message::Object(guid, ObjectNews::Created(desc)) => {
                    objects.insert(guid, desc.weenie.name.clone());
                }
                physics::Message::Object(guid, ObjectNews::Removed) => {
                    assert!(objects.remove(&guid).is_some());
                }
                physics::Message::Locate(reply) => reply.send(Err(String::new())),
                _ => {}
            }
        }
        rig.wait(0.05);
    }
    objects
}

#[test]
fn physics_is_sent_what_it_can_take_and_ends_with_the_truth_even_if_rebuilt() {
    let mut rig = Rig::in_world();
    let create = |n, name| ServerMessage::CreateObject(object(ObjectId(n), name, place(1.0)));
    let delete = |n| ServerMessage::DeleteObject { guid: ObjectId(n), instance: Counter(0) };
    let changes = [delete(1), delete(3000), create(2, "New"), create(2999, "New")];
    for message in (1..=3000).map(|n| create(n, "Old")).chain(changes) {
        rig.server.as_mut().unwrap().send(&message);
    }
    rig.wait(2.0);

    let name = |n| if n == 2 || n == 2999 { "New" } else { "Old" };
    let mut truth: BTreeMap<_, _> = (2..3000).map(|n| (ObjectId(n), name(n).to_owned())).collect();
    assert!(handle_all(&mut rig) == truth);

    rig.restart(&[rig.mocks.physics.port().id()]);
    truth.insert(PLAYER, "Ada".to_owned());
    assert!(handle_all(&mut rig) == truth);
}
