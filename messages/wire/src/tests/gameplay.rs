use fixtures::{Conversation, Step};
use types::{ObjectId, item::DamageType};

use crate::*;

#[test]
fn every_message_of_every_conversation_is_known_and_written_back_the_same() {
    let mut counted = 0;
    for Conversation { name, steps } in Conversation::all() {
        for step in steps {
            let (theirs, kind, ours) = match step {
                Step::Server(theirs) => {
                    assert_eq!(describe(&theirs.bytes)["trailing_bytes"], 0, "{name}: {theirs:?}");
                    let message = ServerMessage::decode(&theirs.bytes).unwrap();
                    (theirs, message.name(), message.encode())
                }
                Step::Client(theirs) => {
                    let message = ClientMessage::decode(&theirs.bytes).unwrap();
                    (theirs, message.name(), message.encode())
                }
                Step::Expect(_) => continue,
            };
            assert_ne!(kind, "Unknown", "{name}: {}", theirs.name);
            assert_eq!(hex::encode(ours), hex::encode(theirs.bytes), "{name}: {}", theirs.name);
            counted += 1;
        }
    }
    assert!(counted > 3000, "{counted}");
}

fn events(conversation: &str) -> impl Iterator<Item = Event> {
    Conversation::named(conversation).steps.into_iter().filter_map(|step| {
        let Step::Server(message) = step else { return None };
        match ServerMessage::decode(&message.bytes).unwrap() {
            ServerMessage::Event { event, .. } => Some(event),
            _ => None,
        }
    })
}

#[test]
fn an_appraisals_profiles_land_where_their_names_say() {
    let appraisals: Vec<_> = events("appraise")
        .filter_map(|event| if let Event::Appraisal(it) = event { Some(it) } else { None })
        .collect();
    let weapon = appraisals.iter().find_map(|it| it.weapon).unwrap();
    assert!(DamageType::all().contains(weapon.damage_type) && !weapon.damage_type.is_empty());
    assert!((0.0..1.0).contains(&weapon.variance) && weapon.attack_factor >= 1.0, "{weapon:?}");
    let creature = appraisals.iter().find_map(|it| it.creature?.figures).unwrap();
    assert!(creature.stamina <= creature.max_stamina && creature.mana <= creature.max_mana);
}

/// No recording has one, so these bytes were put together from ACE's writer.
#[test]
fn a_public_string_has_its_key_first_and_padding_before_the_text() {
    let bytes = hex::decode("d60200000701000000020000800000000300487574000000");
    let (guid, value) = (ObjectId(0x8000_0002), AlignedString("Hut".into()));
    let message = ServerMessage::PublicString { counter: 7, key: StringKey::NAME, guid, value };
    assert_eq!(message.encode(), bytes.unwrap());
    assert_eq!(ServerMessage::decode(&message.encode()), Ok(message));
}

#[test]
fn settings_are_read_in_the_retail_clients_other_forms() {
    // Five spell bars, a timestamp format, a table of ints, and neither filter nor second word.
    let words: [u32; 15] = [0xF7B1, 1, 0x01A1, 0x184, 9, 0, 0, 0, 0, 1, 77, 0x4825_0002, 1, 1, 5];
    let bytes: Vec<u8> = words.into_iter().chain([6]).flat_map(u32::to_le_bytes).collect();
    let Ok(ClientMessage::Action { action: Action::SetOptions(options), .. }) =
        ClientMessage::decode(&bytes)
    else {
        panic!("not the settings")
    };
    assert_eq!((options.switches, options.spellbook_filters), ([9, 0], 0x3FFF));
    assert_eq!(options.spell_bars[4], [77]);
}

#[test]
fn every_code_that_ace_has_is_put_in_words() {
    let aces = [
        0x0..=0x10,
        0x12..=0x54,
        0x3E9..=0x446,
        0x44C..=0x463,
        0x465..=0x46B,
        0x474..=0x474,
        0x47E..=0x482,
        0x488..=0x4BA,
        0x4BD..=0x53B,
        0x53E..=0x594,
    ];
    for error in aces.into_iter().flatten().map(WeenieError) {
        assert!(!error.to_string().contains("with code"), "{error:?}");
        assert!(error.with_text("Maren").contains("Maren"), "{error:?}");
    }
    assert_eq!(WeenieError::GIFT_UNWANTED.with_text("Maren"), "Maren has no use for that.");
    assert_eq!(WeenieError(0x999).to_string(), "The server refused, with code 0x999.");
}

#[test]
fn news_is_no_refusal() {
    for code in [0, 0x3C, 0x451, 0x502, 0x50B, 0x50C, 0x50D, 0x50E, 0x51B, 0x529] {
        assert!(!WeenieError(code).is_refusal(), "{code:#X}");
    }
    for code in [0x1D, 0x36, 0x402, 0x46A, 0x506, 0x528, 0x999] {
        assert!(WeenieError(code).is_refusal(), "{code:#X}");
    }
}
