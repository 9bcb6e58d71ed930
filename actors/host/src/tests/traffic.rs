//! However much happens around a slow client, it stays connected and ends up knowing the truth.

use std::collections::BTreeMap;

use content::Role;
use records::gates::Picture;
use server::{gates, host::Message};
use types::{
    ObjectId,
    gate::{Facing, GateAction, GateNews, GateRequest, GateState, GateView, Nearby, Site},
};
use wire::{
    Action, ClientMessage, LinkState, MoveToState, ObjectDesc, PhysicsState, PositionReport,
    ServerMessage,
};

use super::rig::{Rig, at, content, far_away, object};

/// The window, the backlog, and as much again for what waited.
const MAX_BYTES_AFTER_A_STALL: usize = 200_000;

/// What a client would believe, having heard these.
fn objects_in(heard: &[ServerMessage]) -> BTreeMap<ObjectId, ObjectDesc> {
    let mut objects = BTreeMap::new();
    for message in heard {
        match message {
            ServerMessage::CreateObject(it) => _ = objects.insert(it.guid, (**it).clone()),
            ServerMessage::DeleteObject { guid, .. } => assert!(objects.remove(guid).is_some()),
            ServerMessage::UpdatePosition(it) => {
                objects
                    .entry(it.guid)
                    .and_modify(|known| known.physics.position = Some(it.position));
            }
            ServerMessage::SetState { guid, state, .. } => {
                objects.entry(*guid).and_modify(|known| known.physics.state = *state);
            }
            _ => {}
        }
    }
    objects
}

fn bytes(heard: &[ServerMessage]) -> usize {
    heard.iter().map(|message| message.encode().len()).sum()
}

/// Lets a bot acknowledge again, and gives all that it has heard once it has caught up.
fn after_stall(rig: &mut Rig, bot: usize) -> Vec<ServerMessage> {
    rig.bots[bot].is_mute = false;
    rig.wait(3.0);
    assert_eq!(rig.bots[bot].link.state(), LinkState::Connected);
    rig.heard(bot)
}

fn gates(count: u8, is_shut: bool) -> Picture {
    let gate = |n: u8| GateView {
        address: format!("ABC{n:03}A").parse().unwrap(),
        realm: "overworld".to_owned(),
        site: Site::new(at(f32::from(n), 60.0), Facing::North),
        state: GateState::Idle,
        chevrons_locked: 0,
        iris_shut: is_shut && n == 0,
        camouflage: None,
        peer: None,
        name: None,
        is_sealed: false,
        far_end: None,
        destination: None,
    };
    Picture {
        gates: (0..count).map(gate).map(|it| (it.address, it)).collect(),
        ..Picture::default()
    }
}

fn follow(nearby: &mut Nearby, heard: &[ServerMessage]) {
    for message in heard {
        match message {
            ServerMessage::Gate(GateNews::Nearby(whole)) => nearby.clone_from(whole),
            ServerMessage::Gate(GateNews::NearbyChanged(change)) => nearby.apply(change),
            _ => {}
        }
    }
}

fn hello() -> ClientMessage {
    ClientMessage::Gate(GateRequest { id: 0, action: GateAction::Hello })
}

#[test]
fn a_place_with_more_than_a_link_holds_is_sent_whole_and_nearest_first() {
    let sign = |n: u16| {
        let place = at(85.0, 98.0 - f32::from(4000 - n) / 50.0);
        object(&"x".repeat(1000), place, Role::Prop { text: String::new() })
    };
    let mut rig = Rig::new(content(Vec::from_iter((0..4000).map(sign))));
    let ada = rig.log_in("Ada", super::rig::OWNERS_SECRET);
    rig.create(ada, "Ada");
    rig.send(ada, ClientMessage::EnterWorld { guid: rig.bots[ada].id, account: String::new() });
    rig.say(ada, "@myloc");
    rig.wait(0.3);
    assert!(rig.bots[ada].heard.iter().any(
        |it| matches!(it, ServerMessage::Text { text, .. } if text.starts_with("Your location"))
    ));
    rig.wait(15.0);

    let heard = rig.heard(ada);
    assert!(bytes(&heard) > 4_000_000);
    let northings = heard.iter().filter_map(|message| match message {
        ServerMessage::CreateObject(it) => Some(it.physics.position?.point.y),
        _ => None,
    });
    let northings: Vec<_> = northings.collect();
    assert!(northings.len() == 4001 && northings.is_sorted_by(|a, b| a >= b));
}

#[test]
fn a_stalled_onlooker_is_spared_a_fidget_and_learns_how_it_ended() {
    let mut rig = Rig::new(content([object("Door", at(85.0, 100.0), Role::Door)]));
    rig.configure(config::Host { max_messages_per_second: 5000, ..config::Host::default() });
    let (bram, ada) = (rig.join("Bram"), rig.join("Ada"));
    let (door, report) = (ObjectId(0x7A9B_4001), PositionReport::default());
    let report = PositionReport { position: at(85.0, 98.0), on_ground: true, ..report };

    rig.bots[bram].is_mute = true;
    for _ in 0..41 {
        let fidget = Action::MoveToState(MoveToState { report, ..MoveToState::default() });
        (0..100).for_each(|_| rig.bots[ada].link.act(fidget.clone()));
        rig.act(ada, Action::Use(door));
    }
    rig.say(ada, &format!("@teleloc {}", far_away()));

    let heard = after_stall(&mut rig, bram);
    assert!(bytes(&heard) < MAX_BYTES_AFTER_A_STALL, "{}", bytes(&heard));
    let objects = objects_in(&heard);
    assert!(objects[&door].physics.state.contains(PhysicsState::ETHEREAL));
    assert_eq!(objects[&rig.bots[ada].id].physics.position.unwrap().cell, far_away().cell);
}

#[test]
fn a_stalled_listener_gets_the_latest_lines_and_the_count_of_the_rest() {
    let mut rig = Rig::new(content([]));
    let ada = rig.join("Ada");
    rig.bots[ada].is_mute = true;
    for n in 0..4000 {
        rig.operate(&format!("@broadcast {n:0900}"));
    }

    rig.bots[ada].is_mute = false;
    rig.wait(3.0);
    let lines = rig.lines(ada);
    let notices = lines.iter().filter_map(|it| it.split_once("chat lost: ")?.1.strip_suffix('.'));
    let lost: usize = notices.map(|count| count.parse::<usize>().unwrap()).sum();
    let numbers: Vec<usize> = lines.iter().filter_map(|line| line.parse().ok()).collect();
    assert!(numbers.is_sorted() && numbers.ends_with(&Vec::from_iter(4000 - 256..4000)));
    assert_eq!((numbers.len() + lost, lost > 3000), (4000, true));
}

#[test]
fn an_iris_costs_onlookers_one_gate_and_a_stalled_one_next_to_nothing() {
    let mut rig = Rig::new(content([]));
    let (ada, mut nearby) = (rig.join("Ada"), Nearby::default());
    rig.host.send(Message::Gates(gates(70, false).into()));
    rig.send(ada, hello());
    rig.wait(0.5);
    follow(&mut nearby, &rig.heard(ada));
    assert!(nearby.gates.iter().eq(gates(70, false).gates.values()));

    rig.host.send(Message::Gates(gates(70, true).into()));
    rig.wait(0.1);
    let mut heard = rig.heard(ada);
    assert!(bytes(&heard) < 1000);

    rig.bots[ada].is_mute = true;
    let pictures = [false, true].map(|is_shut| std::sync::Arc::new(gates(70, is_shut)));
    for picture in pictures.iter().cycle().take(1000) {
        rig.host.send(Message::Gates(picture.clone()));
    }
    heard.extend(after_stall(&mut rig, ada));
    assert!(bytes(&heard) < MAX_BYTES_AFTER_A_STALL, "{}", bytes(&heard));
    follow(&mut nearby, &heard);
    assert!(nearby.gates.iter().eq(gates(70, true).gates.values()));
    assert_eq!(objects_in(&heard).values().filter(|it| it.weenie.name == "Iris").count(), 1);

    rig.host.send(Message::Gates(gates(2, false).into()));
    rig.wait(0.1);
    follow(&mut nearby, &rig.heard(ada));
    assert!(nearby.gates.iter().eq(gates(2, false).gates.values()));
}

#[test]
fn only_an_admin_may_change_gates_without_limit() {
    let mut rig = Rig::new(content([]));
    for (name, passed_on) in [("Ada", 100), ("Bram", 60 + 2)] {
        let (bot, mut asked) = (rig.join(name), 0);
        for _ in 0..5 {
            let line = Action::Talk("@gate iris ABCDEFA shut".into());
            (0..20).for_each(|_| rig.bots[bot].link.act(line.clone()));
            rig.wait(0.11);
            for message in rig.mocks.gates.take() {
                let gates::Message::Request { reply, .. } = message else { continue };
                reply.send(Err("No such gate.".into()));
                asked += 1;
            }
        }
        rig.wait(0.1);
        let refusals = rig.lines(bot).iter().filter(|line| line.contains("too fast")).count();
        assert_eq!((asked, refusals), (passed_on, 100 - passed_on));
    }
}

#[test]
fn one_who_darts_in_and_out_of_a_crowded_view_gets_it_late_but_gets_it() {
    let sign = object("Sign", at(85.0, 10.0), Role::Prop { text: String::new() });
    let mut signs = vec![sign; 3000];
    signs.push(object("Far", at(85.0, 800.0), Role::Lifestone));
    let mut rig = Rig::new(content(signs));
    let ada = rig.join("Ada");
    rig.wait(2.0);
    rig.heard(ada);

    // The signs are in sight from 380, and not from 390. The far stone is from 600.
    for y in [380.0, 390.0].into_iter().cycle().take(200).chain([600.0]) {
        let report = PositionReport { position: at(85.0, y), ..PositionReport::default() };
        let report = PositionReport { on_ground: true, ..report };
        rig.bots[ada].link.act(Action::AutonomousPosition(report));
    }
    rig.wait(0.05);
    assert!(objects_in(&rig.heard(ada)).is_empty());
    rig.wait(3.0);
    assert_eq!(objects_in(&rig.heard(ada)).into_values().next().unwrap().weenie.name, "Far");
}
