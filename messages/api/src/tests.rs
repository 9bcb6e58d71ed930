use serde_json::json;

use crate::{
    Command, Refusal, Target, chat, inventory, objects,
    table::{self, Scope, read, read_chat},
    vendors::{self, Lot},
};

#[test]
fn names_may_have_spaces_keywords_and_counts() {
    let give = |item: &str, to: &str, count| {
        Ok(inventory::Command::Give { item: item.into(), to: to.into(), count }.into())
    };
    assert_eq!(
        read("give Marsh Pelt 2 to Warden Ilse"),
        give("Marsh Pelt", "Warden Ilse", Some(2))
    );
    assert_eq!(read("GIVE Key to the Cellar TO Bram"), give("Key to the Cellar", "Bram", None));
    assert_eq!(read(r#"give "Note 7" to "Back to Front""#), give("Note 7", "Back to Front", None));

    let lot = |item: &str, count| Lot { item: item.into(), count };
    let lots = vec![lot("Arrow", Some(20)), lot("Bread, stale", None)];
    assert_eq!(read(r#"buy Arrow 20, "Bread, stale""#), Ok(vendors::Command::Buy(lots).into()));
}

#[test]
fn a_bad_count_is_refused_rather_than_taken_for_a_name() {
    for count in ["0", "-1", "1.5", "4294967296"] {
        let refusal = read(&format!("drop Pyreal {count}")).unwrap_err().to_string();
        assert_eq!(refusal, format!("{count:?} is not a count (usage: drop ITEM [COUNT])"));
    }
}

#[test]
fn chat_shares_the_consoles_rows_but_leaves_the_server_its_own() {
    let to_server = |line: &str| Ok(Command::Chat(chat::Command::Speak(line.to_owned())));
    assert_eq!(read_chat("/use Lifestone"), read("use Lifestone"));
    assert_eq!(read("use Lifestone"), Ok(objects::Command::Use(Target::from("Lifestone")).into()));
    assert_eq!(read_chat("@use Lifestone"), to_server("@use Lifestone"));
    assert!(read_chat("/loot Chest").is_err());
    assert_eq!(read_chat("@help"), to_server("@help"));
    assert_eq!(read_chat("/time"), to_server("@time"));
    assert_eq!(read_chat("/quit"), to_server("@quit"));
}

#[test]
fn no_two_rows_have_one_usage_and_each_has_help() {
    let all = [Scope::Console, Scope::Everywhere, Scope::Slash, Scope::Chat];
    let mut usages = std::collections::BTreeSet::new();
    for entry in table::within(&all) {
        assert!(usages.insert(entry.usage) && !entry.help.is_empty(), "{}", entry.usage);
    }
}

#[test]
fn a_refusal_has_a_code_beside_its_fields() {
    let refusal = Refusal::TooPoor { price: 115, held: 7 };
    assert_eq!(json!(refusal), json!({ "code": "too_poor", "price": 115, "held": 7 }));
}
