//! The client's side of conversations recorded with ACE, played to our host.

mod sight;

use std::{collections::BTreeMap, fs};

use content::{Content, Look, Object, Role};
use glam::Vec3;
use records::{Character, SavedGame, Sheet};
use serde_json::Value;
use server::{
    host::Message,
    store::{Account, Saved},
};
use shared::link::Datagram;
use types::{ObjectId, Position};
use wire::{ClientMessage, Offer, Queue, ServerMessage};

use super::rig::{Rig, at, far_away, fixtures, object};

fn recording(name: &str) -> (Vec<Value>, Offer) {
    let file: Value =
        serde_json::from_slice(&fs::read(fixtures().join("net").join(name)).unwrap()).unwrap();
    let number = |key: &str| file[key].as_u64().unwrap() as u32;
    let offer = Offer {
        client_id: number("client_id") as u16,
        cookie: u64::from_le_bytes(bytes(&file["cookie_hex"]).try_into().unwrap()),
        server_seed: number("server_seed"),
        client_seed: number("client_seed"),
    };
    (file["datagrams"].as_array().unwrap().clone(), offer)
}

fn bytes(hex: &Value) -> Vec<u8> {
    hex::decode(hex.as_str().unwrap()).unwrap()
}

fn messages(datagrams: &[Value], direction: &str) -> BTreeMap<u64, Vec<u8>> {
    let sent = datagrams.iter().filter(|datagram| datagram["dir"] == direction);
    let messages = sent.filter_map(|datagram| datagram["messages"].as_array()).flatten();
    messages
        .map(|message| (message["fragment_sequence"].as_u64().unwrap(), bytes(&message["hex"])))
        .collect()
}

/// Plays the client's datagrams at their times, and what ACE's operator did between them.
fn replay(rig: &mut Rig, datagrams: &[Value], operator: &[(f64, &str)]) -> Vec<ServerMessage> {
    let listener = rig.add_bot("", "");
    rig.bots[listener].is_mute = true;
    let mut operator = operator.iter().peekable();
    for datagram in datagrams.iter().filter(|datagram| datagram["dir"] == "c2s") {
        let time = datagram["t"].as_f64().unwrap();
        while let Some((time, line)) = operator.next_if(|(due, _)| *due <= time) {
            rig.wait(time - rig.host.now().seconds());
            rig.operate(line);
        }
        rig.wait((time - rig.host.now().seconds()).max(0.0));
        let local_port = datagram["server_port_offset"].as_u64().unwrap() as u8;
        let peer = rig.bots[listener].address;
        rig.host.send(Message::Received(Datagram {
            peer,
            local_port,
            bytes: bytes(&datagram["hex"]),
        }));
    }
    rig.wait(0.1);
    std::mem::take(&mut rig.bots[listener].heard)
}

/// A run of one kind counts once where it only repeats itself or lists possessions, as ACE's do.
fn kinds(messages: &[ServerMessage], queue: Queue) -> Vec<&'static str> {
    // Vitals recover on a beat of each server's own.
    let mut vitals = [u32::MAX; 3];
    let mut is_recovery = |message: &ServerMessage| match *message {
        ServerMessage::VitalCurrent { vital, value, .. } => {
            (1..value).contains(&std::mem::replace(&mut vitals[vital.0.index()], value))
        }
        _ => false,
    };
    let mut kinds: Vec<_> = messages
        .iter()
        .filter(|message| message.queue() == queue && !is_recovery(message))
        // ACE's first hint is a pop-up. Ours is a line of chat, so that it does not hide the town.
        .map(|message| Some(message.name()).filter(|&name| name != "PopupString").unwrap_or("Text"))
        .collect();
    kinds.dedup_by(|a, b| a == b && matches!(*a, "CreateObject" | "VitalCurrent"));
    kinds
}

/// The things that ACE's stand-in world had. Its animations took a second, as missing ones do here.
fn recorded_world() -> Content {
    let on_flat = |x, y| Position { point: Vec3::new(x, y, 20.005), ..at(x, y) };
    let named = |id, object| Object { id: Some(ObjectId(id)), ..object };
    Content {
        start: Some(on_flat(84.0, 12.0)),
        player_looks: vec![Look::default()],
        objects: vec![
            named(0x7A9B_4001, object("Life Stone", on_flat(87.0, 12.0), Role::Lifestone)),
            named(
                0x7A9B_4002,
                object(
                    "Test Portal",
                    on_flat(84.0, 40.0),
                    Role::Portal { destination: far_away() },
                ),
            ),
            object("Far Marker", far_away(), Role::Prop { text: String::new() }),
        ],
        ..Content::default()
    }
}

#[test]
fn a_whole_session_is_answered_in_aces_order() {
    let (datagrams, offer) = recording("session.json");
    let operator = [
        (17.05, "@smite Wayfarer"),
        (23.0, "@recalls off Wayfarer"),
        (23.7, "@recalls on Wayfarer"),
        (23.74, "@setlbenviron RedFog 0xA9B4"),
        (25.5, "@setlbenviron Clear 0xA9B4"),
    ];

    let mut ours = replay(
        &mut Rig::restored(recorded_world(), Saved::default(), Some(offer)),
        &datagrams,
        &operator,
    );

    // ACE's ground was 30 m below the fixture's, so the second entry is moved, and told so.
    ours.retain(|it| !matches!(it, ServerMessage::Text { text, .. } if text.contains(" is gone.")));

    let aces: Vec<_> = messages(&datagrams, "s2c")
        .values()
        .map(|bytes| ServerMessage::decode(bytes).unwrap())
        .collect();
    for queue in [Queue::Ddd, Queue::Interface, Queue::World] {
        assert_eq!(kinds(&ours, queue), kinds(&aces, queue), "on the {queue:?} queue");
    }
    let own_states = |messages: &[ServerMessage]| -> Vec<_> {
        messages
            .iter()
            .filter(|message| {
                matches!(
                    message,
                    ServerMessage::SetState { .. } | ServerMessage::PlayerTeleport { .. }
                )
            })
            .cloned()
            .collect()
    };
    assert_eq!(own_states(&ours), own_states(&aces));
}

#[test]
fn another_makers_client_gets_into_the_world() {
    let (datagrams, offer) = recording("third_party_client.json");
    let entry = messages(&datagrams, "c2s").into_values().find_map(|bytes| {
        match ClientMessage::decode(&bytes) {
            Ok(ClientMessage::EnterWorld { guid, account }) => Some((guid, account)),
            _ => None,
        }
    });
    let (id, account) = entry.unwrap();
    let password_hash = crate::passwords::check(&wire::Password::new("fixture-pass"), None);
    let seen = records::Sighting { position: at(84.0, 12.0), ..Default::default() };
    let saved = Saved {
        accounts: vec![Account { name: account.clone(), password_hash }],
        characters: vec![Character {
            id,
            account,
            name: "Guest".to_owned(),
            seen,
            ..Character::default()
        }],
        game: SavedGame { sheets: [(id, Sheet::default())].into(), ..SavedGame::default() },
        ..Saved::default()
    };
    let mut rig = Rig::restored(recorded_world(), saved, Some(offer));

    let ours = replay(&mut rig, &datagrams, &[]);

    assert_eq!(kinds(&ours, Queue::Ddd), ["DddInterrogation", "DddEnd"]);
    assert_eq!(
        kinds(&ours, Queue::Interface)[..4],
        ["CharacterList", "ServerName", "EnterWorldServerReady", "PlayerDescription"]
    );
    assert_eq!(kinds(&ours, Queue::World), ["PlayerCreate", "CreateObject", "SetState"]);
    assert_eq!(rig.operate("@who"), "Players in the world: 0", "its last datagram is a goodbye");
}
