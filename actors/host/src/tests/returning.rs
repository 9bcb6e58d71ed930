//! Characters that come back to a world which is not as they left it, or in the middle of a fall.

use glam::Vec3;
use records::{Character, SavedGame, Sheet, Sighting};
use server::store::{Account, Saved};
use types::{ObjectId, Position};
use wire::{Action, ClientMessage, CreateResponse, CreateResult, ServerMessage};

use super::rig::{OWNERS_SECRET, Rig, at, content, far_away};

const ADA: ObjectId = ObjectId(0x5000_0001);
const MOVED: &str = "The place where you were is gone. You have been moved to";

fn stored(name: &str, position: Position) -> Character {
    Character {
        id: ADA,
        account: "ada".to_owned(),
        name: name.to_owned(),

        vitals: [28, 55, 55],
        logins: 1,
        seen: Sighting { position, ..Sighting::default() },
        ..Character::default()
    }
}

/// With Ada's bot, number 0, at the list.
fn host_with(characters: Vec<Character>) -> Rig {
    let accounts = vec![Account { name: "ada".to_owned(), password_hash: None }];
    let last_character = characters.last().map(|last| last.id);
    let sheet = Sheet::new(rules::Stats::new(&rules::Tables::default(), [55; 6], &[], 0));
    let sheets = characters.iter().map(|it| (it.id, sheet.clone())).collect();
    let game = SavedGame { sheets, ..SavedGame::default() };
    let saved = Saved { accounts, characters, last_character, game, ..Saved::default() };
    let mut rig = Rig::restored(content([]), saved, None);
    rig.log_in("Ada", OWNERS_SECRET);
    rig.bots[0].id = ADA;
    rig
}

fn enter(rig: &mut Rig) {
    rig.bots[0].stamps = Default::default();
    rig.send(0, ClientMessage::EnterWorld { guid: ADA, account: String::new() });
    rig.act(0, Action::LoginComplete);
}

/// The character once it has entered, and what it was told after the welcome.
fn after_entering(character: Character) -> (Character, Vec<String>) {
    let mut rig = host_with(vec![character]);
    enter(&mut rig);
    (rig.saved_character().clone(), rig.lines(0).split_off(1))
}

fn above(metres: f32) -> Position {
    at(85.0, 90.0).moved_by(Vec3::Z * metres)
}

fn place(text: &str) -> Position {
    text.parse().unwrap()
}

#[test]
fn a_place_that_is_still_there_is_left_alone() {
    for position in [at(85.0, 90.0), at(94.0, 90.0), place("01230100 30 -40 -6")] {
        let lifestone = Some(position);
        let (ada, told) = after_entering(Character { lifestone, ..stored("Ada", position) });
        assert_eq!((ada.seen.position, ada.lifestone, told), (position, lifestone, vec![]));
    }
}

#[test]
fn ground_that_has_sunk_or_risen_takes_its_character_along() {
    for metres in [300.0, 7.0, -3.0, -40.0] {
        let (ada, told) = after_entering(stored("Ada", above(metres)));
        assert!(ada.seen.position.distance_to(&at(85.0, 90.0)) < 0.1, "{metres}: {ada:?}");
        assert_eq!(told, [format!("{MOVED} the nearest safe ground.")]);
    }
}

#[test]
fn one_who_is_in_rock_moves_to_the_nearest_room() {
    for lost in ["01230100 30 -70 -6", "01230100 30 -40 30", "01230777 0 -40 -6"] {
        let (ada, told) = after_entering(stored("Ada", place(lost)));
        let found = ada.seen.position;
        assert!(found.cell.is_indoors() && found.landblock() == place(lost).landblock(), "{found}");
        assert_eq!(told, [format!("{MOVED} the nearest safe ground.")]);
        assert_eq!(after_entering(ada).1, [""; 0], "{found} is a good place");
    }
}

#[test]
fn a_room_with_a_new_number_is_still_the_same_room() {
    let (ada, told) = after_entering(stored("Ada", place("01230777 30 -40 -6")));
    assert!(ada.seen.position.distance_to(&place("01230100 30 -40 -6")) < 0.1);
    assert_eq!((ada.seen.position.cell.0, told), (0x0123_0100, vec![]));
}

#[test]
fn one_who_is_off_the_edge_moves_to_the_land_nearby() {
    let (ada, _) = after_entering(stored("Ada", place("A7B40001 100 60 50")));
    let found = ada.seen.position;
    assert!(found.distance_to(&place("A8B40001 0 60 40")) < 30.0, "{found}");
}

#[test]
fn with_nothing_near_a_character_and_its_lifestone_go_to_the_start() {
    for lost in [far_away(), place("01230001 9 9 0"), place("A7B40100 10 10 0")] {
        let (ada, told) =
            after_entering(Character { lifestone: Some(lost), ..stored("Ada", lost) });
        assert_eq!((ada.seen.position, ada.lifestone), (at(85.0, 98.0), None));
        let lifestone = "The place of your lifestone is gone. It has moved to the start.";
        assert_eq!(told, [&format!("{MOVED} the start."), lifestone]);
    }
}

#[test]
fn a_connection_that_ends_during_the_check_leaves_nobody_in_the_world() {
    let mut rig = host_with(vec![stored("Ada", at(85.0, 90.0))]);
    rig.host.hold_jobs(true);
    enter(&mut rig);
    rig.bots[0].is_mute = true;
    rig.wait(120.0);
    rig.host.hold_jobs(false);
    assert_eq!(rig.operate("@who"), "Players in the world: 0");
}

#[test]
fn a_fall_counts_from_its_top_however_late_the_player_logs_off() {
    for lands_while_logging_off in [false, true] {
        let mut rig = host_with(vec![stored("Ada", at(85.0, 98.0))]);
        enter(&mut rig);
        rig.report(0, above(40.0), false);
        rig.report(0, above(6.0), false);
        rig.send(0, ClientMessage::CharacterLogOff);
        if lands_while_logging_off {
            rig.report(0, above(0.0), true);
        }
        rig.wait(3.0);

        let mut rig = host_with(vec![rig.saved_character().clone()]);
        enter(&mut rig);
        assert_eq!(rig.lines(0).len(), 1, "nobody was moved");
        rig.report(0, above(0.0), true);
        assert_eq!(rig.saved_character().clone().deaths, 1);
    }
}

#[test]
fn only_a_teleport_that_may_end_in_the_air_is_saved_as_a_fall() {
    let mut rig = host_with(vec![stored("Ada", at(85.0, 98.0))]);
    for (command, is_fall) in
        [("@telepoi start".into(), false), (format!("@tele {}", above(40.0)), true)]
    {
        enter(&mut rig);
        rig.say(0, &command);
        rig.send(0, ClientMessage::CharacterLogOff);
        rig.wait(3.0);
        assert_eq!(rig.saved_character().clone().seen.fall_from.is_some(), is_fall, "{command}");
    }
}

#[test]
fn a_name_that_cannot_be_sent_back_is_never_made_but_one_that_is_stored_is_found() {
    let second = ObjectId(ADA.0 + 1);
    let [ivan, petr] = ["Иван", "Петр"].map(|name| stored(name, at(85.0, 98.0)));
    let mut rig = host_with(vec![ivan, Character { id: second, ..petr }]);
    rig.heard(0);
    rig.committed.clear();

    rig.create(0, "Анна");
    let refusal = CreateResponse::Refused(CreateResult::NAME_BANNED);
    assert_eq!(rig.heard(0), [ServerMessage::CharacterCreateResponse(refusal)]);
    rig.create(0, "петр");
    assert_eq!((rig.bots[0].id, &rig.committed[..]), (second, &[][..]));
}
