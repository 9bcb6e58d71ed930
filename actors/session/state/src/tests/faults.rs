//! What ACE does out of order, in silence or halfway.

use types::{ObjectId, item::Locations};
use wire::{ConfirmKind, Event, SlotKind, WeenieError};

use super::*;

fn guid_of(player: &mut Player, name: &str) -> ObjectId {
    let state = player.client.snapshot();
    *state.objects.iter().find(|(_, it)| &*it.name == name).unwrap_or_else(|| panic!("no {name}")).0
}

fn times_listed(player: &mut Player, item: ObjectId) -> usize {
    let inventory = player.client.snapshot().inventory;
    inventory.carried().chain(inventory.wielded.keys().copied()).filter(|&it| it == item).count()
}

#[test]
fn silence_ends_a_command_and_frees_the_next() {
    let mut player = Player::in_world("equipment");
    let [first, second] = ["drop Iron Helm", "wield Iron Helm"].map(|line| player.start(line));
    assert_eq!(player.sent.len(), 1);
    player.wait(31.0);
    assert_eq!((player.code(first).as_deref(), player.code(second)), (Some("no_answer"), None));
    assert!(matches!(player.sent[1], Action::Wield { location: Locations::HEAD, .. }));
}

#[test]
fn a_wield_that_fails_halfway_puts_back_what_it_took_off() {
    let mut player = Player::in_world("equipment");
    let me = player.client.snapshot().player.unwrap();
    let [sword, bow] = ["Ferry Sword", "Yew Bow"].map(|name| guid_of(&mut player, name));
    player.receive_event(Event::Wielded { item: sword, location: Locations::MELEE_WEAPON });

    let swap = player.start("wield bow");
    player.receive_event(Event::Contained {
        item: sword,
        container: me,
        slot: 0,
        kind: SlotKind::ITEM,
    });
    player.receive_event(Event::InventoryFailed { item: bow, error: WeenieError::SKILL_TOO_LOW });
    player.receive_event(Event::Wielded { item: sword, location: Locations::MELEE_WEAPON });

    let expected = [
        Action::PutInContainer { item: sword, container: me, slot: 0 },
        Action::Wield { item: bow, location: Locations::MISSILE_WEAPON },
        Action::Wield { item: sword, location: Locations::MELEE_WEAPON },
    ];
    assert_eq!(
        (&player.sent[..], player.code(swap).as_deref()),
        (&expected[..], Some("server_refused"))
    );
    assert_eq!([sword, bow].map(|item| times_listed(&mut player, item)), [1, 1]);
}

#[test]
fn a_request_that_finds_ace_still_stooping_is_made_again_but_not_for_ever() {
    let mut player = Player::in_world("equipment");
    let (helm, drop) = (guid_of(&mut player, "Iron Helm"), player.start("drop Iron Helm"));
    for _ in 0..11 {
        assert_eq!(player.code(drop), None);
        player.receive_event(Event::WeenieError(WeenieError::BUSY));
        player.receive_event(Event::InventoryFailed { item: helm, error: WeenieError::NONE });
        player.wait(0.3);
    }
    assert_eq!((player.sent.len(), player.code(drop).as_deref()), (11, Some("server_refused")));
}

#[test]
fn a_stack_that_ace_describes_after_destroying_it_is_nowhere() {
    for name in ["chest", "inventory_stacks"] {
        let mut player = Player::in_world(name);
        let mut destroyed = Vec::new();
        while let Some(step) = player.steps.pop_front() {
            player.follow(&step);
            match step {
                Step::Server(message) => {
                    if let Ok(ServerMessage::InventoryRemove { guid }) =
                        ServerMessage::decode(&message.bytes)
                    {
                        destroyed.push(guid);
                    }
                }
                _ => {
                    let state = player.client.snapshot();
                    assert!(destroyed.iter().all(|it| !state.objects.contains_key(it)), "{name}");
                }
            }
        }
        assert_eq!(destroyed.len(), 2, "{name}");
    }
}

#[test]
fn questions_wait_in_line_and_a_withdrawn_one_is_answered_no() {
    let mut player = Player::in_world("books");
    let kinds = [ConfirmKind::CRAFTING, ConfirmKind::FELLOWSHIP, ConfirmKind::YES_OR_NO];
    for (kind, context) in kinds.into_iter().zip(1..) {
        player.receive_event(Event::Confirm { kind, context, text: "Bram".into() });
    }
    player.receive_event(Event::ConfirmExpired { kind: kinds[2], context: 3 });
    assert_eq!(
        player.client.snapshot().questions.open,
        ["Bram", "Bram invites you to a fellowship. Join?"]
    );
    let answers = ["answer yes", "answer no", "answer no"].map(|line| player.start(line));

    let answer = |index: usize, yes| Action::ConfirmAnswer {
        kind: kinds[index],
        context: index as u32 + 1,
        yes,
    };
    assert_eq!(player.sent, [answer(2, false), answer(0, true), answer(1, false)]);
    assert_eq!(player.code(answers[2]).as_deref(), Some("no_question"));
}

#[test]
fn an_appraisal_names_its_figures_and_compares_them_with_what_is_worn() {
    let mut player = Player::in_world("appraise");
    let appraisals: Vec<_> = (player.steps.iter())
        .filter_map(|step| match step {
            Step::Server(message) if message.name == "IdentifyObjectResponse" => {
                ServerMessage::decode(&message.bytes).ok()
            }
            _ => None,
        })
        .collect();
    let sword = guid_of(&mut player, "Ferry Sword");
    player.receive_event(Event::Wielded { item: sword, location: Locations::MELEE_WEAPON });
    let examine = player.start("examine Yew Bow");
    for message in appraisals.iter().chain(&appraisals) {
        player.receive(message.clone());
    }
    assert_eq!(player.code(examine).as_deref(), Some("ok"));
    let examined = player.client.snapshot().examined.unwrap();
    let properties = &examined.appraisal.properties;
    assert_eq!(
        (&properties["skill"], &properties["damage_bonus"]),
        (&"Missile Weapons".into(), &40.0.into())
    );
    assert_eq!(examined.worn[0].name, "Ferry Sword");
    let sword_burden = examined.worn[0].properties["burden"].as_f64().unwrap();
    assert_eq!(examined.difference("burden"), Some(330.0 - sword_burden));
}
