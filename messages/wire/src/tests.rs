//! The fixtures were written by other implementations, and are the judge.

mod bad_input;
mod datagrams;
mod gameplay;
mod links;
mod messages;
mod plain_packets;
mod primitives;

use std::fs;

use fixtures::json as fixture;
use serde_json::Value;

/// Other people's traffic, which is not ours to keep in the project.
fn captured() -> Value {
    let path = std::env::var_os("WAYGATE_CAPTURED").expect("WAYGATE_CAPTURED is not set");
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// Every recorded conversation with ACE, by name.
fn conversations() -> Vec<(String, Value)> {
    let scenarios = fs::read_dir(fixtures::path("net/scenarios")).unwrap();
    let mut names: Vec<_> = scenarios
        .map(|entry| format!("scenarios/{}", entry.unwrap().file_name().display()))
        .chain(["session.json".into(), "third_party_client.json".into()])
        .collect();
    names.sort();
    assert_eq!(names.len(), 22);
    names.into_iter().map(|name| (name.clone(), fixture(&format!("net/{name}")))).collect()
}

/// The whole messages that went one way, `c2s` or `s2c`, in every conversation.
fn conversation_messages(direction: &str) -> Vec<Value> {
    let datagrams =
        conversations().into_iter().flat_map(|(_, it)| items(&it["datagrams"]).to_vec());
    let one_way = datagrams.filter(|datagram| datagram["dir"] == direction);
    one_way.flat_map(|datagram| items(&datagram["messages"]).to_vec()).collect()
}

fn server_messages() -> Vec<Value> {
    [items(&fixture("net/messages.json")["messages"]), &conversation_messages("s2c")].concat()
}

fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

fn bytes(vector: &Value) -> Vec<u8> {
    hex::decode(vector["hex"].as_str().unwrap()).unwrap()
}

fn number(value: &Value) -> u32 {
    value.as_u64().unwrap_or_else(|| panic!("{value} is not a whole number")) as u32
}

fn float(value: &Value) -> f32 {
    value.as_f64().unwrap() as f32
}
