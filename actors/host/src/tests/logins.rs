use content::Content;
use runtime::Control;
use server::{host::Message, store::Change};
use shared::link::Datagram;
use wire::{
    Action, CharacterError, ClientMessage, CreateResponse, CreateResult, LinkEnd, LinkState,
    ServerMessage,
};

use super::rig::{Disk, OWNERS_SECRET, PASSWORD, Rig, content};

const LOBBY: [&str; 3] = ["DddInterrogation", "CharacterList", "ServerName"];

fn refusal(result: CreateResult) -> [ServerMessage; 1] {
    [ServerMessage::CharacterCreateResponse(CreateResponse::Refused(result))]
}

#[test]
fn with_no_content_players_start_on_open_ground_in_the_middle_of_the_land() {
    let mut rig = Rig::new(Content::default());
    let ada = rig.log_in("Ada", OWNERS_SECRET);
    rig.create(ada, "Ada");
    let guid = rig.bots[ada].id;
    rig.send(ada, ClientMessage::EnterWorld { guid, account: String::new() });
    let start = rig.places_of(ada, guid)[0];
    assert_eq!(start.landblock().to_string(), "0xA9B4");
    assert!(!start.cell.is_indoors(), "{start}");
}

#[test]
fn an_account_is_made_at_its_first_login_and_then_needs_that_password() {
    let mut rig = Rig::new(content([]));
    let first = rig.log_in("Bram", PASSWORD);
    let guesser = rig.log_in("bram", "guess");

    assert_eq!(rig.kinds(first), LOBBY, "a wrong password disturbs nobody");
    assert!(rig.lines(guesser)[0].contains("password"));
    let [Change::Account(account)] = &rig.committed[..] else { panic!("{:?}", rig.committed) };
    assert_eq!(account.name, "bram");
    assert!(account.password_hash.as_ref().unwrap().starts_with("$argon2id$"));
}

#[test]
fn of_two_racing_first_logins_only_one_password_stands() {
    let mut rig = Rig::new(content([]));
    rig.host.hold_jobs(true);
    let (first, second) = (rig.log_in("bram", "one"), rig.log_in("bram", "two"));
    rig.host.hold_jobs(false);
    rig.wait(0.3);

    assert_eq!(rig.kinds(first), LOBBY);
    assert_eq!(rig.kinds(second), ["AccountBoot"]);
}

#[test]
fn nobody_else_can_claim_the_owners_account_or_a_nameless_one() {
    let mut rig = Rig::new(content([]));
    let impostor = rig.log_in("ada", "guess");
    assert_eq!(rig.kinds(impostor), ["AccountBoot"]);
    for account in ["", &"a".repeat(51), "two\nlines"] {
        let bot = rig.log_in(account, PASSWORD);
        assert_eq!(
            rig.heard(bot),
            [ServerMessage::CharacterError(CharacterError::ACCOUNT_INVALID)]
        );
    }
    assert_eq!(rig.committed, []);
}

#[test]
fn a_second_login_puts_both_out_and_the_next_gets_in() {
    let mut rig = Rig::new(content([]));
    let first = rig.join("Ada");
    let second = rig.log_in("Ada", OWNERS_SECRET);
    let third = rig.log_in("Ada", OWNERS_SECRET);

    for bot in [first, second] {
        assert_eq!(rig.heard(bot), [ServerMessage::CharacterError(CharacterError::ACCOUNT_IN_USE)]);
    }
    assert_eq!(rig.kinds(third), LOBBY);
}

#[test]
fn a_late_copy_of_the_login_request_disturbs_nothing() {
    let mut rig = Rig::new(content([]));
    let ada = rig.join("Ada");
    let mut again =
        wire::ClientLink::new("Ada".to_owned(), wire::Password::new(OWNERS_SECRET), rig.host.now());
    let bytes = again.transmit(rig.host.now()).remove(0).bytes;
    rig.host.send(Message::Received(Datagram {
        peer: rig.bots[ada].address,
        local_port: 0,
        bytes,
    }));
    rig.wait(20.0);

    rig.say(ada, "Still here");
    assert_eq!(rig.lines(ada), ["Ada: Still here"]);
}

#[test]
fn guessing_is_stopped_for_a_minute() {
    let mut rig = Rig::new(content([]));
    rig.configure(config::Host { max_login_attempts_per_minute: 2, ..config::Host::default() });
    let first = rig.log_in("bram", PASSWORD);
    rig.bots[first].is_mute = true;
    rig.log_in("bram", "one");
    rig.log_in("bram", "two");

    let blocked = rig.log_in("bram", PASSWORD);
    assert!(rig.lines(blocked)[0].contains("wait a minute"));
    let neighbour = rig.log_in("cleo", PASSWORD);
    rig.wait(61.0);
    let later = rig.log_in("bram", PASSWORD);
    assert_eq!(rig.kinds(later), LOBBY);
    assert_eq!(rig.kinds(neighbour), LOBBY);
}

#[test]
fn a_flood_of_login_requests_makes_no_account_and_keeps_nobody_out() {
    let mut rig = Rig::new(content([]));
    for port in 1..2000 {
        let mut link =
            wire::ClientLink::new(format!("junk{port}"), wire::Password::new("x"), rig.host.now());
        let (peer, bytes) =
            (([127, 0, 0, 1], port).into(), link.transmit(rig.host.now()).remove(0).bytes);
        rig.host.send(Message::Received(Datagram { peer, local_port: 0, bytes }));
    }

    let bram = rig.log_in("bram", PASSWORD);

    assert_eq!(rig.kinds(bram), LOBBY);
    assert_eq!(rig.committed.len(), 1);
}

#[test]
fn a_full_host_says_so() {
    let mut rig = Rig::new(content([]));
    rig.configure(config::Host { max_connections: 1, ..config::Host::default() });
    rig.join("Ada");
    let bram = rig.log_in("Bram", PASSWORD);
    assert_eq!(rig.heard(bram), [ServerMessage::CharacterError(CharacterError::FULL_OR_CLOSED)]);
}

#[test]
fn a_flooding_client_is_booted_and_its_flood_reaches_nobody() {
    let mut rig = Rig::new(content([]));
    rig.configure(config::Host { max_messages_per_second: 4, ..config::Host::default() });
    let (ada, bram) = (rig.join("Ada"), rig.join("Bram"));
    (0..500).for_each(|_| rig.bots[bram].link.act(Action::Talk("spam".to_owned())));
    rig.wait(0.2);

    assert_eq!(rig.lines(bram).last().unwrap(), " because you sent more than 4 messages a second");
    assert!(rig.lines(ada).len() <= 20);
    assert_eq!(rig.operate("@who"), "Players in the world: 1\nAda");
}

#[test]
fn junk_and_strangers_with_a_players_id_change_nothing() {
    let mut rig = Rig::new(content([]));
    let ada = rig.join("Ada");
    let stranger = "127.0.0.1:1".parse().unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let goodbyes = (0..=u16::MAX).map(wire::disconnect_datagram);
    for bytes in
        goodbyes.chain((0..2000).map(|length| (0..length % 600).map(|_| rng.u8(..)).collect()))
    {
        rig.host.send(Message::Received(Datagram { peer: stranger, local_port: 0, bytes }));
    }

    rig.say(ada, "Still here");
    assert_eq!(rig.lines(ada), ["Ada: Still here"]);
}

#[test]
fn a_silent_client_is_saved_and_dropped() {
    let mut rig = Rig::new(content([]));
    rig.configure(config::Host { idle_timeout_seconds: 5.0, ..config::Host::default() });
    let ada = rig.join("Ada");
    rig.bots[ada].is_mute = true;
    rig.committed.clear();
    rig.wait(8.0);

    assert_eq!(rig.operate("@who"), "Players in the world: 0");
    assert!(matches!(rig.committed[..], [Change::Character(_)]));
}

#[test]
fn a_client_of_a_host_that_crashed_is_told_at_its_next_word() {
    let mut before = Rig::new(content([]));
    let ada = before.join("Ada");
    let mut after = Rig::new(content([]));
    after.bots = before.bots;

    after.say(ada, "Hello?");
    assert_eq!(after.bots[ada].link.state(), LinkState::Ended(LinkEnd::PeerLeft));
}

#[test]
fn a_character_is_confirmed_only_once_it_is_stored() {
    let mut rig = Rig::new(content([]));
    let ada = rig.log_in("Ada", OWNERS_SECRET);
    rig.heard(ada);

    rig.disk = Disk::Failing;
    rig.create(ada, "Ada");
    assert_eq!(rig.heard(ada), refusal(CreateResult::DATABASE_DOWN));

    rig.disk = Disk::Stalled;
    rig.create(ada, "Ada");
    rig.wait(1.0);
    assert_eq!(rig.heard(ada), []);

    rig.unanswered.clear();
    rig.disk = Disk::Working;
    rig.host.order(Control::Restarted(rig.mocks.store.port().id()));
    rig.wait(0.1);
    assert!(matches!(
        rig.heard(ada)[..],
        [ServerMessage::CharacterCreateResponse(CreateResponse::Created(_))]
    ));
}

#[test]
fn names_are_plain_and_unique_in_any_letter_case() {
    let mut rig = Rig::new(content([]));
    rig.join("Ada");
    let bram = rig.log_in("Bram", PASSWORD);
    rig.heard(bram);
    for (name, result) in [
        (" aDA ", CreateResult::NAME_IN_USE),
        ("", CreateResult::NAME_BANNED),
        ("\u{1b}[2J", CreateResult::NAME_BANNED),
        (&"a".repeat(51), CreateResult::NAME_BANNED),
    ] {
        rig.create(bram, name);
        assert_eq!(rig.heard(bram), refusal(result), "{name:?}");
    }
}

#[test]
fn a_client_can_neither_play_nor_delete_anothers_character() {
    let mut rig = Rig::new(content([]));
    let ada = rig.join("Ada");
    let bram = rig.log_in("Bram", PASSWORD);
    rig.heard(bram);

    rig.send(bram, ClientMessage::EnterWorld { guid: rig.bots[ada].id, account: "ada".to_owned() });
    rig.send(bram, ClientMessage::CharacterDelete { account: "ada".to_owned(), slot: 0 });
    rig.say(bram, "From the lobby");

    let errors = [CharacterError::NOT_YOUR_CHARACTER, CharacterError::DELETE_FAILED];
    assert_eq!(rig.heard(bram), errors.map(ServerMessage::CharacterError));
    assert_eq!(rig.heard(ada), []);
}

#[test]
fn deleting_takes_the_character_at_that_place_in_the_clients_list() {
    let mut rig = Rig::new(content([]));
    let ada = rig.log_in("Ada", OWNERS_SECRET);
    rig.create(ada, "First");
    rig.create(ada, "Second");

    rig.send(ada, ClientMessage::CharacterDelete { account: "ada".to_owned(), slot: 0 });

    let Some(ServerMessage::CharacterList(list)) = rig.heard(ada).pop() else { panic!("no list") };
    assert_eq!(
        list.characters.iter().map(|character| &character.name).collect::<Vec<_>>(),
        ["Second"]
    );
}

#[test]
fn a_stopping_host_saves_everyone_and_says_why() {
    let mut rig = Rig::new(content([]));
    let bots = [rig.join("Ada"), rig.join("Bram")];
    rig.committed.clear();

    rig.host.order(Control::Stop);
    bots.iter().for_each(|&bot| rig.bots[bot].is_mute = true);
    rig.wait(0.0);

    for bot in bots {
        let id = rig.bots[bot].id;
        assert_eq!(
            rig.heard(bot).last(),
            Some(&ServerMessage::CharacterError(CharacterError::SHUTTING_DOWN))
        );
        assert!(
            rig.committed
                .iter()
                .any(|change| matches!(change, Change::Character(saved) if saved.id == id))
        );
    }
}
