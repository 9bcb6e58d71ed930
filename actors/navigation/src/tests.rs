//! Navigation alone, with the test answering for session and physics.

use std::{sync::Arc, time::Duration};

use api::{
    ClientState, Phase,
    navigation::Destination,
    objects::{Kind, Object},
};
use client::{
    Mocks,
    physics::{self, Ending, Followed, Surroundings},
};
use collision::{Body, Obstacle, Obstacles, Shape, Space};
use glam::Vec3;
use runtime::TestActor;
use types::{CellId, Heading, ObjectId, Position};

use super::*;

const DOOR: ObjectId = ObjectId(0x7000_0001);

fn at(cell: u32, x: f32, y: f32) -> Position {
    Position::new(CellId(cell), Vec3::new(x, y, 50.2), Heading::NORTH)
}

/// Goes to the fixture house's back room, whose door stops every run. Gives the outcome, and what
/// session was asked to do.
fn go_past_a_door(on_use: &Outcome) -> (Outcome, Vec<api::Command>) {
    let (mocks, assets) =
        (Mocks::default(), Arc::new(Assets::open(&fixtures::path("dat")).unwrap()));
    let mut resident = world::Resident::default();
    let start = at(0xA9B4_0100, 83.5, 107.95);
    resident
        .insert(assets.load_landblock(start.landblock(), world::Detail::Full).unwrap().unwrap());
    let mut body = Body::new(Shape::HUMAN, start);
    body.place(Space { resident: &resident, obstacles: &Obstacles::default() }, start).unwrap();
    body.position.rotation = Heading::from_degrees(55.0).rotation();
    let doorway = at(0xA9B4_0103, 84.413, 108.585);
    let around = Surroundings {
        body,
        obstacles: vec![(DOOR, Obstacle::block(doorway, Vec3::new(0.4, 0.4, 2.0)))],
    };
    let mut state = ClientState { phase: Phase::InWorld, ..Default::default() };
    let door = Object {
        name: "Oak Door".into(),
        position: Some(doorway),
        kind: Kind::Door,
        is_spent: false,
        target: None,
    };
    state.objects.insert_mut(DOOR, door);

    let mut navigation = TestActor::start(Navigation::new(
        mocks.peers(),
        assets,
        Party::default(),
        Saved::default(),
    ));
    let (reply, answer) = runtime::Answer::awaited();
    navigation.send(Message::Command(
        Command::Goto(Destination::Exactly(at(0xA9B4_0101, 86.531, 110.616))),
        reply,
    ));
    let mut commands = Vec::new();
    for _ in 0..1000 {
        for message in mocks.session.take() {
            match message {
                session::Message::State(reply) => reply.send(state.clone().into()),
                session::Message::Command(command, reply) => {
                    (_, ()) = (commands.push(command), reply.send(on_use.clone()))
                }
                _ => {}
            }
        }
        for message in mocks.physics.take() {
            match message {
                physics::Message::Surroundings(reply) => reply.send(Some(around.clone())),
                physics::Message::Follow { reply, .. } => {
                    reply.send(Followed { ending: Ending::Blocked, metres: 0.0 })
                }
                _ => {}
            }
        }
        navigation.advance(Duration::from_millis(100));
    }
    (answer.take().unwrap(), commands)
}

#[test]
fn a_door_that_will_not_open_is_tried_once_and_is_the_reason_given() {
    let locked = Err(Refusal::Locked { name: "Oak Door".into() });
    assert_eq!(
        go_past_a_door(&locked),
        (locked, vec![api::objects::Command::Use(DOOR.into()).into()])
    );
}

#[test]
fn a_walk_that_stays_blocked_ends_and_names_what_blocks_it() {
    assert_eq!(
        go_past_a_door(&Ok(Answer::Done)).0,
        Err(Refusal::Blocked { by: "Oak Door".into() })
    );
}

#[test]
fn each_kind_of_route_takes_its_waypoints_in_its_own_order() {
    let order = |kind: u32| {
        let text = format!("uTank2 NAV 1.2\n{kind}\n3\n{}", "0\n1\n1\n1\n0\n".repeat(3));
        (0..7)
            .map_while(|done| routes::index(&text.parse().unwrap(), done).ok())
            .collect::<Vec<_>>()
    };
    assert_eq!(order(1), [0, 1, 2, 0, 1, 2, 0]);
    assert_eq!(order(2), [0, 1, 2, 1, 0, 1, 2]);
    assert_eq!(order(4), [0, 1, 2]);
}
