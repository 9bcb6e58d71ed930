//! ACE's side of each recorded conversation, played to the session at its own pace. Whatever the
//! recorded player did in the world, ours is told to do too.

mod crowds;
mod sight;

use std::collections::VecDeque;

use client::{environment, physics::ObjectNews};
use runtime::Reply;
use serde_json::Value;

use super::*;

struct Replay {
    rig: Rig,
    rest: VecDeque<Value>,
    /// What the recorded client sent, and ACE accepted.
    recorded: Vec<ClientMessage>,
}

fn bytes(vector: &Value) -> Vec<u8> {
    hex::decode(vector["hex"].as_str().unwrap()).unwrap()
}

impl Replay {
    fn new(file: &str, entry: Entry) -> Self {
        let text = std::fs::read(format!("{FIXTURES}/net/{file}.json")).unwrap();
        let mut file: Value = serde_json::from_slice(&text).unwrap();
        let mut rig = Rig::new(entry);
        rig.answering = false;
        if let Some(cookie) = file["cookie_hex"].as_str() {
            let number = |key: &str| file[key].as_u64().unwrap() as u32;
            let offer = Offer {
                client_id: number("client_id") as u16,
                cookie: u64::from_str_radix(cookie, 16).unwrap().swap_bytes(),
                server_seed: number("server_seed"),
                client_seed: number("client_seed"),
            };
            rig.server.insert(ServerLink::new(offer, rig.session.now())).admit();
        }
        let rest = serde_json::from_value(file["datagrams"].take()).unwrap();
        Self { rig, rest, recorded: Vec::new() }
    }

    fn until(&mut self, seconds: f64) -> &mut Rig {
        while let Some(next) = self.rest.pop_front_if(|it| it["t"].as_f64().unwrap() <= seconds) {
            self.rig.wait(next["t"].as_f64().unwrap() - self.rig.session.now().seconds());
            if next["dir"] == "s2c" {
                self.rig.receive(next["server_port_offset"].as_u64().unwrap() as u16, bytes(&next));
                self.rig.exchange();
                continue;
            }
            for message in next["messages"].as_array().into_iter().flatten() {
                let message = ClientMessage::decode(&bytes(message)).unwrap();
                self.recorded.push(message.clone());
                if let Some(wish) = self.wish_behind(message) {
                    self.rig.send(wish);
                }
            }
        }
        &mut self.rig
    }

    fn wish_behind(&mut self, message: ClientMessage) -> Option<Message> {
        let action = match message {
            ClientMessage::Action { action, .. } => action,
            ClientMessage::CharacterLogOff => return Some(Message::LogOff),
            ClientMessage::EnterWorldRequest => {
                let first = self.rig.state().lobby.characters.first()?.id;
                return Some(command(lobby::Command::Enter(Some(first.into()))));
            }
            _ => return None,
        };
        Some(match action {
            Action::LoginComplete => {
                self.rig.to_teleport.iter().rev().find_map(|it| match *it {
                    teleport::Message::Destination { sequence, .. } => {
                        Some(Message::LoginComplete { sequence })
                    }
                    _ => None,
                })?
            }
            Action::MoveToState(MoveToState { keys, report, .. }) => Message::KeysChanged {
                keys,
                position: report.position,
                on_ground: report.on_ground,
            },
            Action::AutonomousPosition(PositionReport { position, on_ground, .. }) => {
                Message::Moved { position, on_ground }
            }
            Action::Jump(Jump { extent, velocity, from }) => {
                Message::Jumped { power: extent, velocity, position: from?.0 }
            }
            Action::Use(target) => command(api::objects::Command::Use(target.into())),
            Action::Talk(text) => command(chat::Command::Say(text)),
            Action::Tell { text, target } => {
                command(chat::Command::Say(format!("/tell {target}, {text}")))
            }
            Action::TeleToLifestone => command(chat::Command::Say("/ls".into())),
            _ => return None,
        })
    }
}

fn scenario(name: &str) -> Replay {
    Replay::new(&format!("scenarios/{name}"), Entry::Named("Wayfarer".into()))
}

fn played(name: &str) -> Rig {
    let mut replay = scenario(name);
    replay.until(f64::MAX);
    replay.rig
}

/// For the recordings that never leave the lobby.
fn watched(name: &str) -> Rig {
    let mut replay = Replay::new(&format!("scenarios/{name}"), Entry::Choose);
    replay.until(f64::MAX);
    replay.rig
}

fn session() -> Replay {
    Replay::new("session", Entry::Named("Wayfarer".into()))
}

fn corrections(rig: &Rig) -> Vec<Vec3> {
    let corrections = rig.to_physics.iter().filter_map(|message| match message {
        physics::Message::Correct(position) => Some(position.point),
        _ => None,
    });
    corrections.collect()
}

#[test]
fn through_a_whole_session_we_send_what_ace_accepted_but_not_the_stale_position() {
    let mut replay = session();
    replay.until(f64::MAX);
    let Replay { rig, mut recorded, .. } = replay;
    recorded.retain(|message| message.name() != "PingRequest");
    let in_portal_space = recorded.iter().rposition(|it| it.name() == "AutonomousPosition");
    recorded.remove(in_portal_space.unwrap());

    let mut ours = rig.sent_names();
    ours.retain(|&name| name != "Gate");
    assert_eq!(ours, recorded.iter().map(ClientMessage::name).collect::<Vec<_>>());
    assert_eq!(rig.actions(), actions_in(&recorded));
    assert!(
        rig.sent.contains(&ClientMessage::EnterWorld { guid: PLAYER, account: "fixture".into() })
    );
}

#[test]
fn a_whole_session_has_a_login_a_portal_a_death_a_recall_a_logout_and_a_login() {
    let mut replay = session();
    let rig = replay.until(f64::MAX);
    #[rustfmt::skip]
    assert_eq!(rig.journey(), [
        "Login 0", "0 to 0xA9B40019", "Portal 1", "1 to 0x7D64000D", "Death 2", "2 to 0xA9B40019",
        "Portal 3", "3 to 0xA9B40019", "LoggedOff", "Login 0", "0 to 0xA9B40019",
    ]);
    assert_eq!(corrections(rig), []);
    let state = rig.state();
    assert_eq!((&state.phase, state.skipped_messages), (&Phase::InWorld, 0));
    assert_eq!((state.lobby.server_name.as_str(), state.objects.size()), ("Fixture", 6));

    let chat = rig.chat();
    for line in [
        "You say, \"Hello there\"",
        "Wayfarer tells you, \"Psst\"",
        "That person is not available now.",
        "The force of Far Marker's assault flattens you!",
        "You must leave the training academy first.",
    ] {
        assert_eq!(chat.iter().filter(|it| *it == line).count(), 1, "{line} in {chat:#?}");
    }
    let news = format!("{:?}", rig.mocks.environment.take());
    assert!(news.contains(&format!("{:?}", environment::Message::Environs(1))), "{news}");
    assert!(news.contains("ticks: 312336883.85"), "{news}");
}

#[test]
fn the_run_rate_and_vitals_are_those_that_ace_works_out() {
    let mut replay = session();
    let rig = replay.until(6.0);
    let run_rate = rig.to_physics.iter().find_map(|message| match message {
        physics::Message::Abilities(abilities) => Some(abilities.run_rate),
        _ => None,
    });
    assert!((run_rate.unwrap() - 1.975_806_5).abs() < 1e-6, "{run_rate:?}");
    let vitals = |rig: &mut Rig| rig.state().character.vitals.map(|it| (it.current, it.maximum));
    assert_eq!(vitals(rig), [(25, 25), (50, 50), (35, 35)]);
    assert_eq!(vitals(replay.until(18.0))[0].0, 0);
    assert_eq!(vitals(replay.until(23.0)), [(19, 25), (38, 50), (26, 35)]);
}

#[test]
fn told_to_walk_to_the_portal_physics_hears_the_order_but_none_of_its_own_echoes() {
    let mut replay = session();
    replay.until(8.6).forget();
    let news = replay.until(13.0).news_of(PLAYER);
    let is_walk = |it: &Movement| matches!(it.kind, MovementKind::MoveToPosition(_));
    assert!(matches!(news[..], [ObjectNews::Motion(order)] if is_walk(order)), "{news:?}");
}

#[test]
fn account_in_use() {
    let mut replay = scenario("account_in_use");
    let rig = replay.until(1.0);
    assert_eq!(rig.disconnected(), ("This account is in use by another connection.".into(), true));
    rig.wait(2.1);
    assert_eq!(rig.logins, 2);
}

#[test]
fn account_in_use_first_client() {
    let mut rig = watched("account_in_use_first_client");
    assert_eq!(rig.disconnected(), ("This account has logged in from elsewhere.".into(), false));
}

#[test]
fn ack_takes_sequence() {
    // ACE asks for packet 2. Ours is a real one, and goes out again with its first key.
    let mut replay = scenario("ack_takes_sequence");
    replay.until(2.306);
    let request = replay.rest.pop_back().unwrap();
    replay.rig.receive(1, bytes(&request));
    let [link::Message::Send(resent)] = &replay.rig.mocks.link.take()[..] else { panic!() };
    let (sequence, flags) = (resent.bytes[0], resent.bytes[4]);
    assert_eq!((sequence, flags), (2, 0x7));
}

#[test]
fn bad_characters() {
    let mut replay = Replay::new("scenarios/bad_characters", Entry::Choose);
    let view = replay.until(1.0).state();
    assert_eq!(view.phase, Phase::Lobby);
    assert_eq!(
        view.lobby.problem.as_deref(),
        Some("That character does not belong to this account.")
    );
    let (reason, retrying) = replay.until(f64::MAX).disconnected();
    assert!(reason.contains("because your client is not the correct version") && !retrying);
}

#[test]
fn connect_response_repeated() {
    let mut rig = watched("connect_response_repeated");
    assert_eq!((rig.phase(), rig.logins), (Phase::Lobby, 1));
}

#[test]
fn empty_ddd() {
    assert_eq!(
        played("empty_ddd").sent_names(),
        ["DddInterrogationResponse", "DddEnd", "CharacterCreate"]
    );
}

#[test]
fn height_check() {
    let mut rig = played("height_check");
    assert_eq!(corrections(&rig), [Vec3::new(84.0, 13.0, 20.005)]);
    rig.send(Message::Moved { position: place(1.0), on_ground: true });
    let Some(Action::AutonomousPosition(report)) = rig.actions().pop() else { panic!() };
    assert_eq!(report.stamps.force_position, Counter(1));
}

#[test]
fn late_login_complete() {
    let mut rig = played("late_login_complete");
    assert_eq!(rig.actions(), [Action::Talk("early".into())]);
    assert!(rig.chat().contains(&"You say, \"early\"".to_owned()));
    assert_eq!((rig.journey().pop().unwrap(), rig.phase()), ("LoggedOff".into(), Phase::Lobby));
}

#[test]
fn login_repeated() {
    // The offer is dead, as if a repeat had crossed it. We do not repeat ours, but start afresh.
    let mut rig = played("login_repeated");
    rig.wait(8.0);
    assert_eq!((rig.phase(), rig.logins), (Phase::Connecting, 1));
    rig.wait(1.0);
    let (reason, retrying) = rig.disconnected();
    assert!(reason.contains("UDP port 9001 must be open") && retrying, "{reason}");
    rig.wait(2.0);
    assert_eq!(rig.logins, 2);
}

#[test]
fn movement() {
    let mut rig = played("movement");
    assert_eq!(rig.sent_names().iter().filter(|it| **it == "AutonomousPosition").count(), 6);
    assert_eq!((corrections(&rig), rig.journey().len(), rig.phase()), (vec![], 2, Phase::InWorld));
}

#[test]
fn old_dats() {
    let (reason, retrying) = watched("old_dats").disconnected();
    assert!(reason.contains("Your DAT files are incomplete. This server"), "{reason}");
    assert!(reason.contains("--dat-dir") && !retrying);
}

#[test]
fn retransmit() {
    // A repeated packet and refusals of packets that we do not lack change nothing.
    let mut rig = watched("retransmit");
    assert_eq!((rig.phase(), rig.sent_names()), (Phase::Lobby, vec!["DddInterrogationResponse"]));
}

#[test]
fn second_player() {
    let mut replay = scenario("second_player");
    assert_eq!(replay.until(9.0).sees("Visitor").unwrap().point, Vec3::new(80.0, 19.0, 20.005));
    assert_eq!(replay.until(11.0).sees("Visitor").unwrap().cell, CellId(0x7D64_000D));
    let rig = replay.until(f64::MAX);
    assert_eq!(rig.sees("Visitor"), None);
    assert!(rig.chat().contains(&"Visitor says, \"Hi\"".to_owned()));
    let snaps = rig.news_of(ObjectId(0x5000_0003)).into_iter().filter_map(|news| match news {
        ObjectNews::Moved { snap, .. } => Some(*snap),
        _ => None,
    });
    assert_eq!(snaps.collect::<Vec<_>>(), [false, false, true, true]);
}

#[test]
fn server_shutdown() {
    let mut replay = scenario("server_shutdown");
    let rig = replay.until(4.0);
    assert_eq!(rig.disconnected(), ("The server is shutting down.".into(), true));
    assert_eq!((rig.journey().pop().unwrap(), rig.state().objects.size()), ("Abandon".into(), 0));
}

#[test]
fn text_and_fragments() {
    let mut rig = played("text_and_fragments");
    let chat = rig.chat();
    let [.., legacy, unicode, long] = &chat[..] else { panic!() };
    assert_eq!([legacy, unicode], ["You say, \"caf? au lait\"", "You say, \"café au lait\""]);
    assert!(long.len() > 900 && long.ends_with("789\""), "{long}");
}

#[test]
fn timeout_after_handshake_and_timeout_idle() {
    for name in ["timeout_after_handshake", "timeout_idle"] {
        let mut replay = Replay::new(&format!("scenarios/{name}"), Entry::Choose);
        let rig = replay.until(16.0);
        let server = rig.server.as_ref().unwrap().state();
        assert_eq!((rig.phase(), server), (Phase::Lobby, LinkState::Connected), "{name}");
        let rig = replay.until(f64::MAX);
        rig.wait(21.0);
        assert!(rig.chat().contains(&"The server has stopped answering.".to_owned()), "{name}");
    }
}

#[test]
fn visibility() {
    let mut replay = scenario("visibility");
    assert!(replay.until(11.0).sees("Life Stone").is_some(), "back after 5 s, and not sent again");
    assert!(replay.until(37.4).sees("Life Stone").is_some(), "ACE counts on 25 s");
    let rig = replay.until(49.0);
    assert_eq!((rig.sees("Life Stone"), rig.state().objects.size()), (None, 5));
    assert!(replay.until(f64::MAX).sees("Life Stone").is_some());
}

#[test]
fn wrong_password() {
    let reason = "The server disconnected you because the password entered for this account was not correct.";
    assert_eq!(played("wrong_password").disconnected(), (reason.into(), false));
}

#[test]
fn wrong_version() {
    let (reason, retrying) = played("wrong_version").disconnected();
    assert!(reason.contains("because your client is not the correct version") && !retrying);
}

fn command(command: impl Into<api::Command>) -> Message {
    Message::Command(command.into(), Reply::ignored())
}
