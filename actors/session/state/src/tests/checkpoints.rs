use api::Event;
use serde_json::json;

use super::*;

/// ACE's own order of what is wielded is that of a hash table, and `start` falls with no message.
fn comparable(mut state: Value) -> Value {
    for (key, by) in [("wielded", &["guid"][..]), ("enchantments", &["spell", "layer"])] {
        let list = state[key].as_array_mut().unwrap();
        list.sort_by_key(|it| by.iter().map(|&field| it[field].as_u64()).collect::<Vec<_>>());
        list.iter_mut().for_each(|it| _ = it.as_object_mut().unwrap().remove("start"));
    }

    state
}

fn without_order(mut packs: Value) -> Value {
    for pack in packs.as_array_mut().unwrap() {
        pack.as_object_mut().unwrap().remove("positions");
        pack["items"].as_array_mut().unwrap().sort_by_key(|it| it["guid"].as_u64());
    }
    packs
}

#[test]
fn the_state_is_aces_at_every_checkpoint() {
    let (mut checked, mut faults) = (0, Vec::new());
    for conversation in Conversation::all() {
        let name = conversation.name.clone();
        // The server tells a member only some of what changes in these.
        let is_untold = |key: &str| {
            key == "objects" || ["fellowship", "allegiance"].contains(&key) && name.starts_with(key)
        };
        let mut player = Player::new(conversation);
        while let Some(expected) = player.follow_to_checkpoint() {
            checked += 1;
            let (mut ours, mut expected) = (comparable(player.report()), comparable(expected));
            if expected.as_object_mut().unwrap().remove("differs").is_some() {
                (ours["packs"], expected["packs"]) =
                    (without_order(ours["packs"].take()), without_order(expected["packs"].take()));
            }
            for (key, value) in expected.as_object().unwrap() {
                if !is_untold(key) && ours[key] != *value {
                    faults.push(format!(
                        "{name} #{checked} {key}:\n ours {}\n ACE  {value}",
                        ours[key]
                    ));
                }
            }
        }
        assert_eq!(player.client.snapshot().skipped_messages, 0, "{name}");
    }
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
    assert!(checked > 250, "{checked}");
}

#[test]
fn gains_and_losses_are_events_but_splits_and_merges_are_not() {
    let mut player = Player::in_world("inventory_stacks");
    while player.follow_to_checkpoint().is_some() {}
    let state = player.client.snapshot();
    let changes = state.events.since(0).filter_map(|(_, event)| match event {
        Event::ItemGained { name, count, .. } => Some(format!("+{count} {name}")),
        Event::ItemLost { name, count, .. } => Some(format!("-{count} {name}")),
        _ => None,
    });
    assert_eq!(
        json!(changes.collect::<Vec<_>>()),
        json!(["+40 Arrow", "-40 Pyreal", "+14 Pyreal"])
    );
}

#[test]
fn a_snapshot_shares_all_that_has_not_changed() {
    let mut player = Player::in_world("inventory_moves");
    let before = player.client.snapshot();
    player.client.notify("Nothing has moved.");
    let after = player.client.snapshot();
    assert!(std::sync::Arc::ptr_eq(&before.inventory, &after.inventory));
    assert!(std::sync::Arc::ptr_eq(&before.character, &after.character));
    assert!(before.objects.ptr_eq(&after.objects));
}
