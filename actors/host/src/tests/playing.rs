use content::Role;
use glam::Vec3;
use types::{CellId, ObjectId, Position};
use wire::{
    Action, ClientMessage, Current, Event, MoveToState, PhysicsState, PositionReport,
    ServerMessage, WeenieError,
};

use super::rig::{Disk, Rig, at, content, far_away, object};

/// The first object of the starting landblock.
const THING: ObjectId = ObjectId(0x7A9B_4001);

fn uses_done(rig: &mut Rig, bot: usize) -> Vec<WeenieError> {
    let error = |message| match message {
        ServerMessage::Event { event: Event::UseDone(error), .. } => Some(error),
        _ => None,
    };
    rig.heard(bot).into_iter().filter_map(error).collect()
}

fn health_after_fall(metres: f32) -> Option<u32> {
    let mut rig = Rig::new(content([]));
    let ada = rig.join("Ada");
    rig.report(ada, at(85.0, 98.0).moved_by(Vec3::Z * metres), true);
    rig.report(ada, at(85.0, 98.0).moved_by(Vec3::Z * 3.0), false);
    rig.report(ada, at(85.0, 98.0), true);
    rig.heard(ada).into_iter().find_map(|message| match message {
        ServerMessage::VitalCurrent {
            vital: Current(types::stats::Vital::Health), value, ..
        } => Some(value),
        _ => None,
    })
}

#[test]
fn players_see_each_other_come_move_leave_by_portal_and_go() {
    let mut rig = Rig::new(content([object(
        "Portal",
        at(85.0, 90.0),
        Role::Portal { destination: far_away() },
    )]));
    let (ada, bram) = (rig.join("Ada"), rig.join("Bram"));
    assert_eq!(rig.kinds(ada), ["CreateObject", "SetState"]);

    rig.report(bram, at(85.0, 95.0), true);
    assert_eq!(rig.places_of(ada, rig.bots[bram].id), [at(85.0, 95.0)]);

    rig.report(bram, at(85.5, 85.0), true);
    assert_eq!(rig.kinds(ada), ["UpdatePosition", "UpdatePosition", "SetState", "UpdatePosition"]);
    assert_eq!(rig.saved_character().seen.position.cell, far_away().cell);

    rig.send(bram, ClientMessage::CharacterLogOff);
    rig.wait(3.0);
    assert_eq!(rig.kinds(ada), ["SetState", "UpdateMotion", "DeleteObject"]);
    assert!(rig.kinds(bram).ends_with(&["CharacterLogOff", "CharacterList", "ServerName"]));
}

#[test]
fn what_was_left_behind_is_created_again_only_after_long_enough() {
    let mut rig = Rig::new(content([object("Stone", at(87.0, 98.0), Role::Lifestone)]));
    let ada = rig.join("Ada");
    for (seconds_away, creations) in [(5.0, 0), (20.0, 1), (60.0, 1)] {
        rig.say(ada, &format!("@teleloc {}", far_away()));
        rig.wait(seconds_away);
        rig.say(ada, "@telepoi start");
        assert_eq!(rig.places_of(ada, THING).len(), creations, "after {seconds_away} s");
    }
}

#[test]
fn speech_carries_a_little_way_and_tells_any_distance() {
    let mut rig = Rig::new(content([]));
    let (ada, bram) = (rig.join("Ada"), rig.join("Bram"));
    rig.say(bram, "Two\nlines");
    rig.report(bram, at(85.0, 300.0), true);
    rig.say(bram, "Too far");
    rig.act(bram, Action::Tell { text: "Psst".to_owned(), target: "ADA".to_owned() });
    rig.say(bram, &"a".repeat(1001));

    assert_eq!(rig.lines(ada), ["Bram: Two lines", "Bram: Psst"]);
    assert_eq!(
        rig.lines(bram)[2..],
        ["You tell Ada, \"Psst\"", "That was not sent: a line holds at most 1000 characters."]
    );
}

#[test]
fn admin_commands_need_an_admin() {
    let mut rig = Rig::new(content([]));
    let (ada, bram) = (rig.join("Ada"), rig.join("Bram"));
    rig.heard(ada);
    for command in [
        "teleloc A9B40019 1 2 3",
        "tele 42N 33E",
        "telepoi start",
        "setlbenviron 1",
        "smite Ada",
        "boot Ada",
    ] {
        rig.say(bram, &format!("@{command}"));
        let heard = rig.heard(bram);
        assert!(
            matches!(&heard[..], [ServerMessage::Text { text, .. }] if text.starts_with("Only an admin")),
            "{heard:?}"
        );
    }
    assert_eq!(rig.heard(ada), []);
}

#[test]
fn an_admin_teleports_by_coordinates_or_by_any_name_for_a_landblock() {
    let mut rig = Rig::new(content([]));
    let ada = rig.join("Ada");
    let id = rig.bots[ada].id;

    rig.say(ada, "@tele (42.5n, 33.6e).");
    let arrival = rig.places_of(ada, id)[0];
    assert!(arrival.offset_to(&at(84.0, 108.0)).truncate().length() < 0.02, "{arrival}");
    assert!((arrival.point.z - 50.05).abs() < 1.0, "{arrival}");

    rig.say(ada, "@teleloc 0xA9B40000 [85 98 50]");
    assert_eq!(rig.places_of(ada, id)[0].cell, CellId(0xA9B4_001D));

    for nowhere in [
        "@tele 1N 1E",
        "@tele 900N 1E",
        "@teleloc A9B40019 1e30 0 0",
        "@teleloc A9B40019 nan 0 0",
        "@telepoi Atlantis",
    ] {
        rig.say(ada, nowhere);
        assert_eq!(rig.kinds(ada), ["Text"], "{nowhere}");
    }
}

#[test]
fn a_report_from_before_a_teleport_or_from_far_off_moves_nobody() {
    let mut rig = Rig::new(content([]));
    let ada = rig.join("Ada");
    let (id, stamps) = (rig.bots[ada].id, rig.bots[ada].stamps);
    rig.say(ada, &format!("@teleloc {}", at(20.0, 20.0)));
    rig.act(ada, Action::LoginComplete);
    rig.heard(ada);

    rig.act(
        ada,
        Action::AutonomousPosition(PositionReport {
            position: at(85.0, 98.0),
            stamps,
            on_ground: true,
        }),
    );
    rig.report(ada, Position { cell: CellId(0), ..at(21.0, 20.0) }, true);
    assert_eq!(rig.heard(ada), []);

    rig.report(ada, far_away(), true);
    assert_eq!(rig.places_of(ada, id)[0].cell, at(20.0, 20.0).cell, "it is put back");
}

#[test]
fn falls_hurt_by_aces_formula() {
    assert_eq!(health_after_fall(12.0), None);
    assert_eq!(health_after_fall(15.0), Some(28 - 11));
    assert_eq!(health_after_fall(30.0), Some(0));
}

#[test]
fn the_dead_wake_at_their_lifestone_even_if_they_log_off_first() {
    let mut rig = Rig::new(content([object("Stone", at(62.0, 60.0), Role::Lifestone)]));
    let ada = rig.join("Ada");
    rig.report(ada, at(60.0, 60.0), true);
    rig.act(ada, Action::Use(THING));
    rig.wait(3.0);
    rig.report(ada, at(100.0, 100.0), true);

    rig.act(ada, Action::Suicide);
    rig.send(ada, ClientMessage::CharacterLogOff);
    rig.wait(3.0);

    let saved = rig.saved_character();
    assert_eq!(
        (saved.seen.position.point, saved.deaths, saved.vitals[0]),
        (at(60.0, 60.0).point, 1, 21)
    );
}

#[test]
fn a_lifestone_that_cannot_be_saved_is_not_attuned() {
    let mut rig = Rig::new(content([object("Stone", at(87.0, 98.0), Role::Lifestone)]));
    let ada = rig.join("Ada");
    rig.disk = Disk::Failing;
    rig.act(ada, Action::Use(THING));
    rig.wait(3.0);
    assert_eq!(rig.lines(ada), ["The host could not save your lifestone."]);

    rig.disk = Disk::Working;
    rig.act(ada, Action::Suicide);
    assert_eq!(rig.saved_character().lifestone, None);
}

#[test]
fn a_door_opens_for_everyone_and_shuts_by_itself() {
    let mut rig = Rig::new(content([object("Door", at(85.0, 100.0), Role::Door)]));
    let (ada, bram) = (rig.join("Ada"), rig.join("Bram"));
    let passable = |rig: &mut Rig| {
        rig.heard(bram).into_iter().find_map(|message| match message {
            ServerMessage::SetState { guid: THING, state, .. } => {
                Some(state.contains(PhysicsState::ETHEREAL))
            }
            _ => None,
        })
    };

    rig.act(ada, Action::Use(THING));
    assert_eq!(passable(&mut rig), Some(true));
    rig.wait(30.0);
    assert_eq!(passable(&mut rig), Some(false));
}

#[test]
fn every_use_is_done_exactly_once_and_says_whether_it_happened() {
    let mut rig = Rig::new(content([object("Door", at(85.0, 80.0), Role::Door)]));
    let ada = rig.join("Ada");
    let report =
        PositionReport { position: at(85.0, 98.0), on_ground: true, ..PositionReport::default() };
    let endings = [
        (THING, Action::PingRequest, WeenieError::CANNOT_GET_THERE),
        (
            THING,
            Action::MoveToState(MoveToState { report, ..MoveToState::default() }),
            WeenieError::CANCELLED,
        ),
        (
            THING,
            Action::AutonomousPosition(PositionReport { position: at(85.0, 82.0), ..report }),
            WeenieError::NONE,
        ),
        (ObjectId(7), Action::Suicide, WeenieError::GONE),
    ];
    for (target, ending, error) in endings {
        rig.act(ada, Action::Use(target));
        rig.act(ada, ending.clone());
        rig.wait(16.0);
        assert_eq!(uses_done(&mut rig, ada), [error], "{ending:?}");
    }
}

#[test]
fn a_portal_that_is_passed_between_two_reports_has_been_used() {
    let portal = Role::Portal { destination: at(60.0, 60.0) };
    let mut rig = Rig::new(content([object("Portal", at(85.0, 90.0), portal)]));
    let ada = rig.join("Ada");
    rig.act(ada, Action::Use(THING));
    rig.report(ada, at(85.0, 87.0), true);
    assert_eq!(uses_done(&mut rig, ada), [WeenieError::NONE]);
}

#[test]
fn the_dead_cannot_die_again_until_they_are_out_of_the_tunnel() {
    let mut rig = Rig::new(content([]));
    let ada = rig.join("Ada");
    rig.operate("@smite Ada");
    for _ in 0..8 {
        rig.wait(1.0);
        rig.say(ada, "@smite Ada");
        rig.act(ada, Action::Suicide);
    }
    assert_eq!(rig.saved_character().deaths, 1);
    assert_eq!(rig.lines(ada).pop().unwrap(), "Ada is dead already, or logging off.");

    rig.act(ada, Action::LoginComplete);
    rig.act(ada, Action::Suicide);
    assert_eq!(rig.saved_character().deaths, 2);
}

#[test]
fn no_sequence_of_actions_upsets_the_host() {
    let portal = Role::Portal { destination: at(60.0, 60.0) };
    let greeter = Role::townsperson(vec!["Hello".to_owned()], 5.0);
    let roles = [Role::Door, Role::Lifestone, portal, greeter];
    let objects: Vec<_> = roles
        .into_iter()
        .zip(0u8..)
        .map(|(role, n)| object("Thing", at(82.0 + 2.0 * f32::from(n), 96.0), role))
        .collect();
    let mut rig = Rig::new(content(objects));
    let bots = [rig.join("Ada"), rig.join("Bram")];
    let commands = [
        "smite Bram",
        "teletome Bram",
        "teleto Bram",
        "telepoi start",
        "setlbenviron 1",
        "setlbenviron",
        "throw",
        "heal",
        "call Thing",
        "tele 42.5n 33.6e",
    ];
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..3000 {
        let bot = bots[rng.usize(..2)];
        match rng.u8(..24) {
            0 => rig.act(bot, Action::Suicide),
            1 => rig.send(bot, ClientMessage::CharacterLogOff),
            2 => rig.act(bot, Action::TeleToLifestone),
            3..6 => rig.send(
                bot,
                ClientMessage::EnterWorld { guid: rig.bots[bot].id, account: String::new() },
            ),
            6..9 => rig.say(bot, &format!("@{}", commands[rng.usize(..commands.len())])),
            9..13 => rig.act(bot, Action::LoginComplete),
            13..16 => rig.act(bot, Action::Use(ObjectId(THING.0 + rng.u32(..5)))),
            16 => rig.disk = [Disk::Working, Disk::Stalled][rng.usize(..2)],
            17 => rig.wait(rng.f64() * 3.0),
            _ => {
                let place = at(80.0 + 10.0 * rng.f32(), 92.0 + 8.0 * rng.f32());
                rig.report(bot, place.moved_by(Vec3::Z * 20.0 * rng.f32().powi(8)), rng.bool());
            }
        }
    }

    rig.disk = Disk::Working;
    bots.iter().for_each(|&bot| rig.send(bot, ClientMessage::CharacterLogOff));
    rig.wait(10.0);
    assert_eq!(rig.operate("@who"), "Players in the world: 0");
}

#[test]
fn onlookers_are_spared_a_burst_of_reports_but_always_get_its_last() {
    let mut rig = Rig::new(content([]));
    let (ada, bram) = (rig.join("Ada"), rig.join("Bram"));
    rig.heard(ada);
    for x in 80..90u8 {
        let report = PositionReport {
            position: at(x.into(), 98.0),
            on_ground: true,
            ..PositionReport::default()
        };
        rig.bots[bram].link.act(Action::AutonomousPosition(report));
    }
    rig.wait(0.5);

    assert_eq!(rig.places_of(ada, rig.bots[bram].id), [at(80.0, 98.0), at(89.0, 98.0)]);
}
