use super::*;

fn typed(rig: &mut Rig, line: &str) -> Vec<Action> {
    rig.forget();
    rig.say(line);
    rig.actions()
}

#[test]
fn each_line_goes_where_a_player_expects() {
    let talk = |text: &str| Action::Talk(text.into());
    let tell = Action::Tell { text: "hi, you".into(), target: "Cyd Longname".into() };
    let mut rig = Rig::in_world();
    for (line, action) in [
        ("Hello, all", talk("Hello, all")),
        ("/say /ls", talk("/ls")),
        ("/teleloc 0xA9B4 [1 2 3]", talk("@teleloc 0xA9B4 [1 2 3]")),
        ("@dial ABCDEFA", talk("@dial ABCDEFA")),
        (":waves", Action::Emote("waves".into())),
        ("/ME bows", Action::Emote("bows".into())),
        ("/w Cyd Longname, hi, you", tell.clone()),
        ("/rt hi, you", tell),
        ("@ls", Action::TeleToLifestone),
        ("@smite Łucja", talk("@smite Łucja")),
        ("/t Łucja, olé", Action::Tell { text: "olé".into(), target: "Łucja".into() }),
        (
            "/f on my way",
            Action::ChatChannel { channel: Channel::FELLOWSHIP, text: "on my way".into() },
        ),
        ("/permit add Bram", Action::AddPermit("Bram".into())),
        ("/unfilter -combat", Action::Filter { on: false, chat_type: ChatType::COMBAT }),
    ] {
        assert_eq!(typed(&mut rig, line), [action], "{line}");
    }
    typed(&mut rig, "/trade Ключи");
    let said = RoomChat::Say { room: Room::TRADE, text: "Ключи".into(), guid: PLAYER };
    assert_eq!(rig.sent, [ClientMessage::RoomChat(said)]);
}

#[test]
fn some_lines_are_answered_without_the_server() {
    let mut rig = Rig::in_world();
    let long = "x".repeat(1001);
    for (line, answer) in [
        ("/loc", "Your location is: 0xA9B40001 [10.000000 10.000000 20.000000] 1.000000 0.000000"),
        ("/tell Bram hello", "Usage: /tell NAME, TEXT"),
        ("/r hello", "Nobody has sent you a tell."),
        ("/friends", "Your list of friends is empty."),
        (&long, "A line can have 1000 characters at most."),
    ] {
        assert_eq!(typed(&mut rig, line), []);
        assert!(rig.chat().pop().unwrap().starts_with(answer), "{:?}", rig.chat());
    }
}

#[test]
fn what_would_arrive_unreadable_or_kill_unasked_is_not_sent() {
    let mut rig = Rig::in_world();
    let unreadable = ["Привет", ":машет", "/t Bram, да", "/f да", "/say 🙂", "@broadcast да"];
    let unreadable = unreadable.map(|line| (line, "That was not sent"));
    let deadly = ["/die", "@die", "/DIE now"].map(|line| (line, "/die asks first"));
    for (line, reason) in unreadable.into_iter().chain(deadly) {
        let refusal = rig.say(line).take().unwrap().unwrap_err().to_string();
        rig.wait(0.1);
        assert!(refusal.starts_with(reason), "{line}: {refusal}");
        assert_eq!((rig.actions(), rig.chat().pop()), (vec![], Some(refusal)));
    }
}

#[test]
fn a_suicide_is_sent_and_aces_notice_of_it_is_shown() {
    let mut rig = Rig::in_world();
    rig.command(api::travel::Command::Die);
    assert_eq!(rig.actions(), [Action::Suicide]);
    rig.hear_event(Event::WeenieError(WeenieError(0x4A)));
    assert_eq!(rig.chat(), ["You have killed yourself."]);
}

#[test]
fn a_reply_goes_to_whoever_last_told_us_something() {
    let mut rig = Rig::in_world();
    let (text, sender) = ("psst".into(), "Bram".into());
    let chat_type = ChatType::TELL;
    rig.hear_event(Event::Tell {
        text,
        sender,
        guid: ObjectId(2),
        target: PLAYER,
        chat_type,
        secret: 0,
    });
    assert_eq!(
        typed(&mut rig, "/r what"),
        [Action::Tell { text: "what".into(), target: "Bram".into() }]
    );
}

#[test]
fn another_players_words_stay_one_plain_line() {
    let mut rig = Rig::in_world();
    let (text, sender) = ("hi\x1b[2J\nYou are banned".into(), "Bram\x07".into());
    rig.hear(ServerMessage::HearSpeech {
        text,
        sender,
        guid: ObjectId(2),
        chat_type: ChatType::SPEECH,
    });
    assert_eq!(rig.chat(), ["Bram  says, \"hi [2J You are banned\""]);
}

#[test]
fn the_log_keeps_its_last_lines_and_their_numbers() {
    let mut rig = Rig::in_world();
    (0..600).for_each(|_| rig.session.send(Message::Notice("Tick".into())));
    let numbers: Vec<_> = rig.state().chat.since(0).map(|(number, _)| number).collect();
    assert_eq!((numbers.len(), numbers[0]), (500, 101));
}
