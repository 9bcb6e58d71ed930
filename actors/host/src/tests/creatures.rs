use content::Role;
use types::ObjectId;
use wire::{MovementKind, ServerMessage};

use super::rig::{Rig, at, content, far_away, object};

const CREATURE: ObjectId = ObjectId(0x7A9B_4001);

#[test]
fn a_townsperson_turns_to_a_newcomer_and_greets_them_once() {
    let role = Role::townsperson(vec!["Well met, {player}.".to_owned()], 0.0);
    let mut rig = Rig::new(content([object("Innkeeper", at(85.0, 90.0), role)]));
    let ada = rig.join("Ada");

    rig.report(ada, at(88.0, 90.0), true);
    let turns = |message: &ServerMessage| matches!(message, ServerMessage::UpdateMotion(update) if matches!(update.movement.kind, MovementKind::TurnToObject { .. }));
    assert!(rig.heard(ada).iter().any(turns));
    for x in [87.0, 88.0, 87.0] {
        rig.wait(2.0);
        rig.report(ada, at(x, 90.0), true);
    }

    assert_eq!(rig.lines(ada), ["Innkeeper: Well met, Ada."]);
}

#[test]
fn an_animal_wanders_near_home_and_never_through_a_wall() {
    let home = at(78.0, 104.0);
    let mut rig = Rig::new(content([object("Sheep", home, Role::Animal { roam: 6.0 })]));
    let ada = rig.join("Ada");
    rig.wait(300.0);

    let stops = rig.places_of(ada, CREATURE);
    assert!(stops.len() >= 10, "{stops:?}");
    for stop in stops {
        assert!(stop.distance_to(&home) < 6.5 && !stop.cell.is_indoors(), "{stop}");
    }
}

#[test]
fn land_that_nobody_sees_goes_to_sleep_and_is_unloaded() {
    let home = at(78.0, 100.0);
    let mut rig = Rig::new(content([object("Sheep", home, Role::Animal { roam: 6.0 })]));
    let is_loaded = |rig: &Rig| rig.game().resident().get(home.landblock()).is_some();
    assert!(!is_loaded(&rig));
    let ada = rig.join("Ada");
    assert!(is_loaded(&rig));

    rig.say(ada, &format!("@teleloc {}", far_away()));
    rig.wait(100.0);
    assert!(!is_loaded(&rig));

    rig.bots[ada].is_mute = true;
    rig.wait(100.0);
    let handled = |rig: &Rig| rig.host.directory().report()[0].handled;
    let before = handled(&rig);
    rig.wait(100.0);
    assert_eq!(handled(&rig), before, "an empty host sets no timer");
}
