//! The global channels, and the limit on all chat.

use types::ObjectId;
use wire::{Action, Channel, ClientMessage, Room, RoomChat, ServerMessage};

use super::rig::{OWNERS_SECRET, Rig, at, content};

const TOO_FAST: &str = "That was not sent: you are talking too fast. Wait a few seconds.";

fn in_room(room: Room, text: &str) -> ClientMessage {
    ClientMessage::RoomChat(RoomChat::Say { room, text: text.to_owned(), guid: ObjectId(7) })
}

fn action(action: Action) -> ClientMessage {
    ClientMessage::Action { counter: 0, action }
}

#[test]
fn global_channels_reach_everyone_and_any_other_is_refused_in_words() {
    let mut rig = Rig::new(content([]));
    let (ada, bram) = (rig.join("Ada"), rig.join("Bram"));
    rig.report(bram, at(85.0, 300.0), true);
    let _ = (rig.heard(ada), rig.heard(bram));

    for room in [Room::GENERAL, Room::TRADE, Room::LFG, Room::ROLEPLAY] {
        rig.send(bram, in_room(room, "Cześć\nall"));
        let (sender, text, guid) = ("Bram".into(), "Cześć all".into(), rig.bots[bram].id);
        let heard = ServerMessage::RoomChat(RoomChat::Heard { room, sender, text, guid });
        assert_eq!(rig.heard(bram), [heard.clone(), ServerMessage::RoomChat(RoomChat::Accepted)]);
        assert_eq!(rig.heard(ada), [heard]);
    }
    let fellowship =
        action(Action::ChatChannel { channel: Channel::FELLOWSHIP, text: "Hi".into() });
    for message in [in_room(Room::ALLEGIANCE, "Hi"), in_room(Room::SOCIETY, "Hi"), fellowship] {
        rig.send(bram, message);
        assert_eq!((rig.lines(bram).len(), rig.heard(ada)), (1, vec![]));
    }
}

#[test]
fn all_channels_share_one_limit_which_typing_never_reaches() {
    let mut rig = Rig::new(content([]));
    let (ada, bram) = (rig.join("Ada"), rig.join("Bram"));
    rig.heard(ada);
    let text = || "x".repeat(100);
    let lines = [
        action(Action::Talk(text())),
        action(Action::Emote(text())),
        action(Action::Tell { text: text(), target: "Ada".into() }),
        in_room(Room::GENERAL, &text()),
    ];

    lines.iter().cycle().take(100).for_each(|line| rig.bots[bram].link.send(line));
    rig.wait(0.5);
    assert_eq!(rig.heard(ada).len(), 20);
    assert_eq!(rig.lines(bram).iter().filter(|line| *line == TOO_FAST).count(), 80);

    for line in lines.iter().cycle().take(60) {
        rig.wait(1.0);
        rig.send(bram, line.clone());
    }
    assert_eq!(rig.heard(ada).len(), 60);
}

#[test]
fn commands_are_not_chat_and_logging_in_again_renews_nothing() {
    let mut rig = Rig::new(content([]));
    let ada = rig.join("Ada");
    (0..3).for_each(|_| rig.say(ada, &"x".repeat(1000)));
    (0..300).for_each(|_| rig.bots[ada].link.act(Action::Talk("@myloc".into())));
    rig.wait(0.3);
    assert_eq!(rig.lines(ada).iter().filter(|it| it.starts_with("Your location")).count(), 300);

    let guid = rig.bots[ada].id;
    rig.log_in("Ada", OWNERS_SECRET);
    let again = rig.log_in("Ada", OWNERS_SECRET);
    rig.send(again, ClientMessage::EnterWorld { guid, account: String::new() });
    rig.say(again, &"x".repeat(1000));
    assert_eq!(rig.lines(again).last().unwrap(), TOO_FAST);
}

#[test]
fn what_would_arrive_as_question_marks_is_refused() {
    let mut rig = Rig::new(content([]));
    let (ada, bram) = (rig.join("Ada"), rig.join("Bram"));
    rig.heard(ada);
    let text = || "Привет".to_owned();
    let tell = Action::Tell { text: text(), target: "Ada".into() };
    for line in [Action::Talk(text()), Action::Emote(text()), tell] {
        rig.act(bram, line);
        assert!(rig.lines(bram)[0].starts_with("That was not sent"));
    }
    assert_eq!(rig.heard(ada), []);
}
