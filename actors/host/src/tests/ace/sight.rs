//! What is sent from where, by ACE's rule.

use content::Role;
use glam::Vec3;
use types::{CellId, Heading, Position};
use wire::{Action, ServerMessage};

use crate::tests::rig::{Rig, at, content, object};

/// The fixture dungeon's three rooms list one another, and the house's are seen from outside.
const DUNGEON: u32 = 0x0123_0100;
const HOUSE: u32 = 0xA9B4_0100;

fn in_cell(cell: u32) -> Position {
    Position::new(CellId(cell), Vec3::new(30.0, 40.0, 0.0), Heading::NORTH)
}

fn created_at(rig: &mut Rig, bot: usize, cell: u32) -> Vec<String> {
    rig.say(bot, &format!("@teleloc {}", in_cell(cell)));
    rig.act(bot, Action::LoginComplete);
    let mut names: Vec<_> = (rig.heard(bot).into_iter())
        .filter_map(|message| match message {
            ServerMessage::CreateObject(object) => Some(object.weenie.name),
            _ => None,
        })
        .collect();
    names.sort();
    names
}

#[test]
fn a_room_sees_its_visible_list_and_the_outdoors_only_if_it_is_seen_from_there() {
    let things = [
        ("Crypt", in_cell(DUNGEON + 2)),
        ("Field", in_cell(0x0123_0001)),
        ("Next door", in_cell(0x0124_0001)),
        ("Hall", in_cell(HOUSE + 1)),
        ("Yard", at(85.0, 90.0)),
    ];
    let mut rig = Rig::new(content(things.map(|(name, at)| object(name, at, Role::Lifestone))));
    let ada = rig.join("Ada");

    assert_eq!(created_at(&mut rig, ada, DUNGEON), ["Crypt"]);
    rig.wait(26.0);
    assert_eq!(created_at(&mut rig, ada, DUNGEON + 1), [""; 0]);
    assert_eq!(created_at(&mut rig, ada, 0x0123_0001), ["Field", "Next door"]);
    assert_eq!(created_at(&mut rig, ada, DUNGEON), [""; 0], "the client still has it");
    assert_eq!(created_at(&mut rig, ada, 0x0123_0001), [""; 0]);
    rig.wait(26.0);
    assert_eq!(created_at(&mut rig, ada, DUNGEON), ["Crypt"]);
    assert_eq!(created_at(&mut rig, ada, HOUSE), ["Hall", "Yard"]);
    rig.wait(26.0);
    assert_eq!(created_at(&mut rig, ada, 0xA9B4_0001), [""; 0], "neither left its sight");
}

#[test]
fn one_who_comes_into_sight_is_created_and_speech_needs_no_sight() {
    let mut rig = Rig::new(content([]));
    let (ada, bram) = (rig.join("Ada"), rig.join("Bram"));
    created_at(&mut rig, ada, DUNGEON);
    rig.say(ada, "@teletome Bram");
    rig.act(bram, Action::LoginComplete);
    rig.report(bram, in_cell(0x0123_0001), true);
    rig.wait(50.0);
    rig.heard(ada);

    rig.report(bram, in_cell(0x0123_0001), true);
    rig.say(bram, "Hello down there");
    assert_eq!(rig.kinds(ada), ["HearSpeech"]);
    rig.report(bram, in_cell(DUNGEON + 2), true);
    assert_eq!(rig.kinds(ada), ["CreateObject"]);
}
