use super::*;

#[test]
fn a_server_that_never_answers_is_tried_a_few_times_and_then_only_when_asked() {
    let mut rig = Rig::new(Entry::Choose);
    rig.answering = false;
    rig.wait(120.0);
    let (reason, retrying) = rig.disconnected();
    assert!(reason.starts_with("No answer from 127.0.0.1:9000.") && !retrying, "{reason}");
    assert_eq!(rig.logins, 6 * 5, "six tries of five requests");

    rig.answering = true;
    rig.command(lobby::Command::Reconnect);
    rig.greet();
    assert_eq!((rig.phase(), rig.state().lobby.problem.clone()), (Phase::Lobby, None));
}

#[test]
fn a_lost_link_comes_back_to_the_same_character() {
    let mut rig = Rig::in_world();
    rig.answering = false;
    rig.wait(21.0);
    assert_eq!(rig.disconnected(), ("The server has stopped answering.".into(), true));
    rig.answering = true;
    rig.wait(1.0);
    rig.greet();
    rig.hear(ServerMessage::EnterWorldServerReady);
    let enter = ClientMessage::EnterWorld { guid: PLAYER, account: "Fixture".into() };
    assert_eq!(rig.sent.last(), Some(&enter));
}

#[test]
fn a_rebuilt_session_ends_the_old_connection_and_enters_again_with_its_chat() {
    let mut old = Rig::in_lobby(Entry::Choose);
    old.send(Message::Notice("Before the crash".into()));
    old.command(lobby::Command::Enter(Some(PLAYER.into())));

    let mut rig = Rig::from(old.login.clone());
    let first = rig.mocks.link.take().remove(0);
    assert!(matches!(first, link::Message::Send(it) if it.bytes == disconnect_datagram(1)));
    rig.wait(2.0);
    rig.greet();
    assert_eq!(rig.sent_names().pop(), Some("EnterWorldRequest"));
    assert_eq!(rig.chat(), ["Before the crash"]);
}

#[test]
fn a_character_that_is_still_in_the_world_is_waited_for() {
    let mut rig = Rig::in_lobby(Entry::LastOrCreate("Unused".into()));
    rig.hear(ServerMessage::EnterWorldServerReady);
    rig.hear(ServerMessage::CharacterError(CharacterError::STILL_IN_WORLD));
    rig.forget();
    rig.wait(2.1);
    assert_eq!(rig.sent_names(), ["EnterWorldRequest"]);
}

#[test]
fn a_name_that_is_taken_leaves_the_player_at_the_list_with_the_reason() {
    let mut rig = Rig::in_lobby(Entry::Named("Bram".into()));
    let Some(ClientMessage::CharacterCreate(request)) = rig.sent.pop() else { panic!() };
    assert_eq!((request.name.as_str(), request.skills.len()), ("Bram", 55));
    for _ in 0..2 {
        let refusal = CreateResponse::Refused(CreateResult::NAME_IN_USE);
        rig.hear(ServerMessage::CharacterCreateResponse(refusal));
    }
    assert_eq!((rig.phase(), rig.chat()), (Phase::Lobby, vec!["That name is taken.".into()]));
}

#[test]
fn a_character_made_at_the_list_joins_it_and_can_be_deleted() {
    let mut rig = Rig::in_lobby(Entry::Choose);
    rig.create(" Bram ");
    let bram = CharacterSummary { guid: ObjectId(2), name: "Bram".into(), deleting: 0 };
    rig.hear(ServerMessage::CharacterCreateResponse(CreateResponse::Created(bram)));
    assert_eq!((rig.phase(), rig.state().lobby.characters.len()), (Phase::Lobby, 2));
    rig.command(lobby::Command::Delete(ObjectId(2).into()));
    assert_eq!(
        rig.sent.pop(),
        Some(ClientMessage::CharacterDelete { account: "Fixture".into(), slot: 1 })
    );
}

#[test]
fn a_request_that_the_server_ignores_does_not_hang() {
    let mut rig = Rig::in_lobby(Entry::Named("Bram".into()));
    rig.wait(33.0);
    assert_eq!(
        rig.state().lobby.problem.as_deref(),
        Some("The server did not create the character.")
    );
    rig.command(lobby::Command::Enter(Some(PLAYER.into())));
    rig.wait(33.0);
    assert_eq!(rig.chat().pop().unwrap(), "The server is there, but does not answer.");
}

#[test]
fn a_ban_a_full_server_and_a_patch_are_explained_and_not_retried() {
    let refusals = [
        (
            ServerMessage::AccountBanned { seconds: 600, reason: Some(" - test".into()) },
            "10 more minutes - test",
        ),
        (ServerMessage::CharacterError(CharacterError::FULL_OR_CLOSED), "full"),
        (
            ServerMessage::DddBegin { bytes_expected: 9, patches: vec![] },
            "does not download patches",
        ),
        (ServerMessage::AccountBoot { reason: None }, "The server disconnected you."),
    ];
    for (message, words) in refusals {
        let mut rig = Rig::new(Entry::Choose);
        rig.wait(0.2);
        rig.hear(message);
        let (reason, retrying) = rig.disconnected();
        assert!(reason.contains(words) && !retrying, "{reason}");
    }
}

#[test]
fn a_bad_address_or_an_overlong_password_is_refused_before_anything_is_sent() {
    for (server, password, words) in
        [("no port", 8, "Cannot find no port"), (SERVER, 128, "127 bytes")]
    {
        let password = Password::new("x".repeat(password));
        let mut rig = Rig::from(Login::new(server.into(), "ada".into(), password, Entry::Choose));
        let (reason, retrying) = rig.disconnected();
        assert!(
            reason.contains(words) && !retrying && rig.mocks.link.take().is_empty(),
            "{reason}"
        );
    }
}

#[test]
fn only_the_server_is_listened_to() {
    let mut rig = Rig::in_world();
    rig.receive(2, disconnect_datagram(1));
    assert_eq!(rig.phase(), Phase::InWorld);
    rig.receive(1, disconnect_datagram(1));
    rig.wait(0.1);
    assert_eq!(rig.logins, 2, "a host that has forgotten us is logged in to again at once");
}

#[test]
fn unknown_and_malformed_messages_are_counted_and_skipped() {
    let mut rig = Rig::in_world();
    rig.hear(ServerMessage::Unknown { tag: 0xBEEF, body: vec![1, 2, 3] });
    rig.hear_event(Event::Unknown { tag: 0x0196, body: vec![] });
    rig.hear(ServerMessage::Unknown { tag: 0xF745, body: vec![0; 5] });
    rig.hear(ServerMessage::Text { text: "Still here".into(), chat_type: ChatType::SYSTEM });
    assert_eq!((rig.state().skipped_messages, rig.chat()), (3, vec!["Still here".into()]));
}

#[test]
fn quitting_says_goodbye() {
    let mut rig = Rig::in_world();
    rig.session.order(runtime::Control::Stop);
    rig.exchange();
    assert_eq!(rig.server.unwrap().state(), LinkState::Ended(LinkEnd::PeerLeft));
}
