use serde_json::json;
use types::{DataId, ObjectId};

use super::*;
use crate::*;

fn vector(name: &str) -> Value {
    let all = fixture("net/messages.json");
    items(&all["messages"]).iter().find(|it| it["name"] == name).unwrap().clone()
}

/// Checks what the fixture's own decoder found against ours.
fn assert_described(vector: &Value) {
    let (ours, theirs) = (describe(&bytes(vector)), &vector["decoded"]);
    assert_eq!((&ours["known"], &ours["trailing_bytes"]), (&json!(true), &json!(0)), "{vector}");
    assert_eq!(ours["opcode"], theirs["opcode"]);
    if !theirs["weenie"].is_null() {
        assert_eq!((&ours["guid"], &ours["name"]), (&theirs["guid"], &theirs["weenie"]["name"]));
    }
    for place in
        [theirs, &theirs["physics"]["position"]].into_iter().filter(|it| it["xyz"].is_array())
    {
        assert_eq!(ours["cell"], format!("0x{:08X}", number(&place["cell"])));
        assert!(items(&ours["xyz"]).iter().map(float).eq(items(&place["xyz"]).iter().map(float)));
    }
}

#[test]
fn aces_messages_are_read_to_the_last_byte_and_written_back_the_same() {
    for vector in server_messages() {
        assert_described(&vector);
        let message = ServerMessage::decode(&bytes(&vector)).unwrap();
        assert_eq!(hex::encode(message.encode()), vector["hex"], "{message:?}");
        assert_eq!(message.queue() as u32, vector["queue"], "{message:?}");
    }
}

#[test]
#[ignore = "needs other people's traffic: name its file in WAYGATE_CAPTURED"]
fn captured_messages_of_known_kinds_are_read_to_the_last_byte() {
    let captured = captured();
    let is_known = |it: &&Value| ServerMessage::decode(&bytes(it)).unwrap().is_known();
    let known: Vec<_> = items(&captured["messages"]).iter().filter(is_known).collect();
    assert_eq!(known.len(), 142);
    known.into_iter().for_each(assert_described);
}

#[test]
fn what_ace_accepted_from_a_client_is_what_we_write() {
    let session = fixture("net/session.json");
    let sent = items(&session["datagrams"]).iter().filter(|it| it["dir"] == "c2s");
    for vector in sent.flat_map(|datagram| items(&datagram["messages"])) {
        let message = ClientMessage::decode(&bytes(vector)).unwrap();
        assert_ne!(message.name(), "Unknown");
        assert_eq!(hex::encode(message.encode()), vector["hex"], "{message:?}");
    }
    for vector in conversation_messages("c2s") {
        assert_ne!(ClientMessage::decode(&bytes(&vector)).unwrap().name(), "Unknown");
    }
}

#[test]
fn each_field_of_an_object_lands_where_its_name_says() {
    let vector = vector("create_every_field");
    let Ok(ServerMessage::CreateObject(object)) = ServerMessage::decode(&bytes(&vector)) else {
        panic!("not an object")
    };
    let (physics, theirs) = (&object.physics, &vector["decoded"]["physics"]);
    let ids = [physics.motion_table, physics.sound_table, physics.effect_table, physics.setup];
    assert_eq!(ids.map(|id| id.unwrap().top_byte()), [0x09, 0x20, 0x34, 0x02]);
    let floats = [physics.scale, physics.friction, physics.elasticity, physics.translucency];
    let names = ["scale", "friction", "elasticity", "translucency"];
    assert_eq!(floats, names.map(|name| Some(float(&theirs[name]))));
    assert_eq!(physics.counters.teleport.0, theirs["seq"]["teleport"]);
    assert_eq!(physics.counters.force_position.0, theirs["seq"]["force_position"]);
    assert_eq!(object.model.parts, [types::PartSwap { part: 16, model: DataId(16_851_781) }]);
    let (details, theirs) = (&object.weenie.details, &vector["decoded"]["weenie"]);
    assert_eq!(details.use_radius, Some(float(&theirs["use_radius"])));
    assert_eq!(details.wielder, Some(ObjectId(number(&theirs["wielder"]))));
    assert_eq!(details.pet_owner, Some(ObjectId(number(&theirs["pet_owner"]))));
}

#[test]
fn a_motion_has_its_commands_widened_and_its_speeds_in_place() {
    let message = ServerMessage::decode(&bytes(&vector("motion_three_axes")));
    let Ok(ServerMessage::UpdateMotion(update)) = message else { panic!("not a motion") };
    let MovementKind::State(state) = update.movement.kind else { panic!("not a state") };
    assert_eq!(state.forward, Axis::new(MotionCommand::RUN_FORWARD, 2.5));
    assert_eq!(state.sidestep, Axis::new(MotionCommand::SIDESTEP_RIGHT, -1.5));
    assert_eq!(state.turn.command, Some(MotionCommand::TURN_RIGHT));
}

#[test]
fn each_direction_has_its_own_text_encoding() {
    let talk = |text: &str| ClientMessage::Action { counter: 3, action: Action::Talk(text.into()) };
    let accepted = conversation_messages("c2s").into_iter().map(|it| bytes(&it));
    assert_eq!(accepted.filter(|bytes| *bytes == talk("café au lait").encode()).count(), 1);
    assert_eq!(ClientMessage::decode(&talk("🌀 門").encode()), Ok(talk("🌀 門")));

    let text = |text: &str| ServerMessage::Text { text: text.into(), chat_type: ChatType::SYSTEM };
    assert_eq!(ServerMessage::decode(&text("5 € 門").encode()), Ok(text("5 € ?")));
}

#[test]
fn gate_talk_and_global_chat_get_across() {
    use types::gate::{GateAction, GateNews, GateRequest};
    let room = |text: String| RoomChat::Say { room: Room::TRADE, text, guid: ObjectId(1) };
    let request = GateRequest { id: 3, action: GateAction::Close { from: "é".into() } };
    for message in [ClientMessage::Gate(request), ClientMessage::RoomChat(room("門".repeat(300)))]
    {
        assert_eq!(ClientMessage::decode(&message.encode()), Ok(message));
    }
    let news = ServerMessage::Gate(GateNews::Answer { id: 3, outcome: Err("busy".into()) });
    assert_eq!(ServerMessage::decode(&news.encode()), Ok(news));
}

#[test]
fn an_unknown_or_short_message_is_described_as_such() {
    let unknown = describe(&[0xAD, 0xDE, 0, 0, 1, 2, 3]);
    assert_eq!(
        unknown,
        json!({"opcode": 0xDEAD, "known": false, "trailing_bytes": 3, "message": "Unknown"})
    );
    let short = describe(&[0x46, 0xF7, 0, 0, 1]);
    assert_eq!(short["error"], "the message needs 4 bytes at byte 4, but only 1 remain");
}
