use client::Mocks;
use serde_json::{Value, json};

use super::{
    format::{Act, Input, Line},
    messages, version_1,
};

/// An actor, a message as version 1 stored it, and the same input in version 2.
fn examples() -> Vec<(String, Value, Value)> {
    let keys = json!({ "forward": 1, "sidestep": -1, "turn": 0, "walk": true, "jump": false, "swing": 1, "tilt": 0, "zoom": -1 });
    let look = json!({ "yaw": 1.5, "pitch": -2.0, "steer": true });
    let streaming = json!({ "near_radius": 1, "far_radius": 3, "unload_margin": 1, "max_jobs": 2 });
    serde_json::from_value(json!([
        ["session", { "Received": { "peer": "127.0.0.1:9000", "local_port": 0, "bytes": "00ff" } }, { "datagram": { "from": "127.0.0.1:9000", "bytes": "00ff" } }],
        ["session", { "Notice": "saved" }, { "notice": "saved" }],
        ["session", { "TrySay": ["hello", null] }, { "command": { "chat": { "say": "hello" } } }],
        ["session", { "Use": ["0x80000001", null] }, { "command": { "objects": { "use": { "id": "0x80000001" } } } }],
        ["session", { "Gate": ["List", null] }, { "command": { "gate": "List" } }],
        ["session", { "Survey": null }, { "asked": "state" }],
        ["physics", "Frame", "frame"],
        ["physics", { "Controls": keys }, { "keys": keys }],
        ["physics", { "Look": look }, { "look": look }],
        ["physics", { "Zoom": 2.0 }, { "zoom": 2.0 }],
        ["physics", { "Act": "ToggleAutorun" }, { "press": "autorun" }],
        ["physics", { "Act": { "Motion": 7 } }, { "press": { "motion": 7 } }],
        ["physics", { "Walk": { "heading": 90.0, "speed": 4.0, "seconds": 1.0, "reply": null } }, { "walk": { "heading": 90.0, "speed": 4.0, "seconds": 1.0 } }],
        ["physics", { "Face": [45.0, null] }, { "face": 45.0 }],
        ["physics", { "Jump": [0.5, null] }, { "jump": 0.5 }],
        ["physics", { "Stage": null }, { "asked": "picture" }],
        ["physics", { "Locate": null }, { "asked": "location" }],
        ["physics", { "Configure": { "Ask": null } }, { "asked": { "settings": "camera" } }],
        ["teleport", { "Status": null }, { "asked": "teleport" }],
        ["streaming", { "Configure": { "Change": streaming } }, { "settings": ["streaming", streaming] }],
        ["environment", { "Adjust": [{ "At": { "ticks": 5.0 } }, null] }, { "sky": { "report_at": 5.0 } }],
        ["environment", { "Adjust": [{ "Weather": "rain" }, null] }, { "sky": { "weather": "rain" } }],
    ]))
    .unwrap()
}

fn files() -> std::sync::Arc<world::Assets> {
    world::Assets::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/dat").as_ref())
        .unwrap()
        .into()
}

/// Sends the input to mocks, and records what they were sent.
fn rerecorded(input: Value) -> Value {
    let mocks = Mocks::default();
    messages::send(serde_json::from_value(input).unwrap(), &mocks.peers(), &files()).unwrap();
    let mut inputs: Vec<Option<Input>> = Vec::new();
    inputs.extend(mocks.session.take().iter().map(messages::session));
    inputs.extend(mocks.physics.take().iter().map(messages::physics));
    inputs.extend(mocks.teleport.take().iter().map(messages::teleport));
    inputs.extend(mocks.streaming.take().iter().map(messages::streaming));
    inputs.extend(mocks.environment.take().iter().map(messages::environment));
    json!(inputs)
}

#[test]
fn a_first_version_message_becomes_the_same_input_in_the_second() {
    for (actor, old, new) in examples() {
        let line = version_1::upgrade(&json!([7, actor, { "outside": old }]).to_string()).unwrap();
        assert_eq!(line, Line(7, actor, Act::Input(serde_json::from_value(new).unwrap())));
    }
}

#[test]
fn each_input_is_replayed_as_the_message_that_it_was_recorded_from() {
    for (_, _, input) in examples() {
        assert_eq!(rerecorded(input.clone()), json!([input]));
    }
}

#[test]
fn a_recorded_section_gains_the_keys_of_later_releases_and_is_checked_like_a_config() {
    let replayed = rerecorded(json!({ "settings": ["streaming", { "far_radius": 3 }] }));
    let values = &replayed[0]["settings"][1];
    assert_eq!((&values["far_radius"], &values["near_radius"]), (&json!(3), &json!(2)));

    let vast = json!({ "settings": ["streaming", { "far_radius": 250 }] });
    let sent =
        messages::send(serde_json::from_value(vast).unwrap(), &Mocks::default().peers(), &files());
    assert!(sent.unwrap_err().to_string().contains("far_radius"));
}
