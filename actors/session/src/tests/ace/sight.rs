//! What is forgotten from where, by ACE's rule.

use crate::tests::*;

/// The fixture dungeon's three rooms list one another, and the house's are seen from outside.
const DUNGEON: u32 = 0x0123_0100;
const ABOVE_DUNGEON: u32 = 0x0123_0001;
const HOUSE: u32 = 0xA9B4_0100;
const THINGS: [(&str, u32); 4] =
    [("Crypt", DUNGEON + 2), ("Field", ABOVE_DUNGEON), ("Hall", HOUSE + 1), ("Yard", 0xAAB4_0001)];

fn in_cell(cell: u32) -> Position {
    Position { cell: CellId(cell), ..place(10.0) }
}

fn go_to(rig: &mut Rig, cell: u32) {
    rig.send(Message::Moved { position: in_cell(cell), on_ground: true });
}

fn among_things(cell: u32) -> Rig {
    let mut rig = Rig::in_world();
    go_to(&mut rig, cell);
    for ((name, cell), guid) in THINGS.into_iter().zip(1..) {
        rig.hear(ServerMessage::CreateObject(object(ObjectId(guid), name, in_cell(cell))));
    }
    rig
}

fn kept(rig: &mut Rig) -> Vec<&'static str> {
    THINGS.map(|(name, _)| name).into_iter().filter(|name| rig.sees(name).is_some()).collect()
}

#[test]
fn what_is_off_the_visible_list_is_kept_for_25_seconds_and_then_forgotten() {
    for (cell, in_sight) in [
        (DUNGEON, &["Crypt"][..]),
        (ABOVE_DUNGEON, &["Field"]),
        (HOUSE, &["Hall", "Yard"]),
        (0xA9B4_0001, &["Hall", "Yard"]),
    ] {
        let mut rig = among_things(cell);
        rig.wait(26.0);
        assert_eq!(kept(&mut rig).len(), THINGS.len());
        rig.wait(5.0);
        assert_eq!(kept(&mut rig), in_sight, "from {cell:#X}");
    }
}

#[test]
fn a_glimpse_restarts_the_count_as_it_restarts_aces() {
    let mut rig = among_things(DUNGEON);
    rig.wait(20.3);
    go_to(&mut rig, ABOVE_DUNGEON);
    go_to(&mut rig, DUNGEON);
    rig.wait(24.0);
    assert_eq!(kept(&mut rig), ["Crypt", "Field"]);
}
