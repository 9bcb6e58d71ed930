//! `waygate net follow` and `dat dump`, on another implementation's bytes.

use fixtures::{Conversation, Step};
use serde_json::Value;

use crate::harness::Waygate;

fn with_aces_tables() -> Waygate {
    Waygate::on(&fixtures::path("gameplay/dat"))
}

/// The `state` crate's tests compare every field.
#[test]
fn every_conversation_is_followed_to_aces_figures() {
    for Conversation { name, steps } in Conversation::all() {
        let (mut log, mut expected) = (String::new(), Vec::new());
        for step in steps {
            log += &match step {
                Step::Client(message) => format!("c2s {}\r\n", hex::encode(message.bytes)),
                Step::Server(message) => format!("s2c {}\r\n", hex::encode(message.bytes)),
                Step::Expect(expect) => {
                    expected.push(expect);
                    "state\r\n".to_owned()
                }
            };
        }
        let (states, succeeded) = with_aces_tables().results("net follow", log);
        let figures = |state: &Value| {
            ["coins", "burden", "vitals", "attributes", "level"].map(|key| state[key].clone())
        };
        assert!(succeeded, "{name}");
        assert_eq!(
            Vec::from_iter(states.iter().map(figures)),
            Vec::from_iter(expected.iter().map(figures)),
            "{name}"
        );
    }
}

#[test]
fn a_bad_line_is_named_and_the_rest_is_followed() {
    let output = with_aces_tables().output("net follow", "s2c zz\nhello\ns2c 45F70000\nstate\n");
    let said = String::from_utf8(output.stderr).unwrap();
    assert!(
        ["line 1: this is not hex", "line 2: ", "line 3: "].iter().all(|it| said.contains(it)),
        "{said}"
    );
    assert_eq!(
        (output.status.code(), output.stdout.split(|&it| it == b'\n').count()),
        (Some(1), 2)
    );
}
