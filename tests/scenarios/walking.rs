//! Running and jumping over the land.

use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

use client::physics::{Controls, Message};
use runtime::Answer;
use types::{Heading, Position, gate::Facing};
use world::snapshot::RenderSnapshot;

use crate::harness::{Game, Player, fixture_world, position_in, sample_world};

fn tell_physics(game: &Game, player: Player, message: Message) {
    game.client(player).peers.physics.try_send(message).unwrap();
}

/// What the player's renderer is shown, a frame from now.
fn next_frame(game: &mut Game, player: Player) -> Arc<RenderSnapshot> {
    let (reply, answer) = Answer::awaited();
    tell_physics(game, player, Message::RenderSnapshot(reply));
    game.wait(1.0 / 60.0);
    answer.take().unwrap()
}

/// Runs a tick at a time, turning aside from whatever is in the way, until it has been in five
/// landblocks.
fn ramble(game: &mut Game, heading: f32) {
    let mut heading = Heading::from_degrees(heading);
    let mut here = game.position(Game::OWNER);
    let mut landblocks = BTreeSet::new();
    for _ in 0..5000 {
        let step = game.run(&format!("walk {} 15 0.04", heading.degrees()));
        assert_eq!(step["on_ground"], true, "{step}");
        let there = position_in(&step);
        assert!(here.distance_to(&there) < 2.2, "{here} to {there}");
        if here.distance_to(&there) < 0.2 {
            heading = heading.turned(100.0);
        }
        here = there;
        landblocks.insert(here.landblock());
        if landblocks.len() == 5 {
            return;
        }
    }
    panic!("got no further than {landblocks:?}");
}

#[test]
fn a_run_crosses_the_borders_of_the_sample_world_without_leaving_the_ground() {
    ramble(&mut Game::new(&sample_world()), 180.0);
}

#[test]
fn a_run_crosses_the_borders_of_the_fixture_world_without_leaving_the_ground() {
    ramble(&mut Game::new(&fixture_world()), 250.0);
}

#[test]
fn a_jump_comes_down_where_it_went_up() {
    let mut game = Game::new(&fixture_world());
    let start = game.position(Game::OWNER);
    let rising = game.run("jump 1; wait 0.3; loc");
    assert!(rising["on_ground"] == false && position_in(&rising).point.z > start.point.z + 0.5);
    let landed = game.run("wait 2; loc");
    assert!(landed["on_ground"] == true && position_in(&landed).distance_to(&start) < 0.01);
}

#[test]
fn the_inn_door_is_solid_until_it_is_opened() {
    let mut game = Game::new(&sample_world());
    let blocked = game.run("tele inn; wait ready; walk 270 3 3");
    assert!(!position_in(&blocked).cell.is_indoors());
    let inside = game.run("use Door; wait 1.5; walk 270 3 1.5");
    assert!(position_in(&inside).cell.is_indoors());
}

#[test]
fn using_something_out_of_reach_walks_the_player_to_it() {
    let mut game = Game::new(&sample_world());
    game.wait(1.5);
    let lifestone = game.sees(Game::OWNER, "Lifestone").unwrap();
    assert!(game.position(Game::OWNER).distance_to(&lifestone) > 8.0);
    game.heard(Game::OWNER);

    game.run("use Lifestone; wait 10");

    assert!(game.position(Game::OWNER).distance_to(&lifestone) < 4.0);
    assert!(game.heard(Game::OWNER).iter().any(|line| line.to_lowercase().contains("lifestone")));
}

#[test]
fn a_friend_sees_a_run_and_a_jump_without_a_jerk_and_ends_up_agreeing() {
    let mut game = Game::new(&fixture_world());
    let bram = game.join("Bram");
    game.run("face 180; wait 1.5");
    let apart = game.position(bram).distance_to(&game.position(Game::OWNER));
    assert!(apart > 1.0, "newcomers start {apart} m apart");
    // Other players are animated from the first frame that is asked for.
    next_frame(&mut game, bram);
    let run = Controls { forward: 1, ..Controls::default() };
    let mut seen: Vec<Position> = Vec::new();
    for keys in
        [run, Controls { jump: true, ..run }, run, run, Controls::default(), Controls::default()]
    {
        tell_physics(&game, Game::OWNER, Message::Controls(keys));
        for _ in 0..45 {
            let stage = next_frame(&mut game, bram);
            seen.push(
                stage.figures.iter().find(|figure| figure.object.is_some()).unwrap().position,
            );
        }
    }

    let strides: Vec<_> = seen.windows(2).map(|pair| pair[0].offset_to(&pair[1])).collect();
    assert!(strides.iter().all(|stride| stride.length() < 0.25 && stride.y < 0.03), "{strides:?}");
    assert!(seen.iter().any(|position| position.point.z > seen[0].point.z + 0.5));
    let (ada, last) = (game.position(Game::OWNER), seen[seen.len() - 1]);
    assert!(ada.distance_to(&seen[0]) > 10.0 && ada.distance_to(&last) < 0.02);
}

#[test]
fn townsfolk_and_animals_wander_without_a_jerk() {
    let mut game = Game::new(&sample_world());
    let (mut last_seen, mut wanderers) = (BTreeMap::new(), BTreeSet::new());
    for _ in 0..900 {
        for figure in &next_frame(&mut game, Game::OWNER).figures {
            // What a hand holds is tilted, and swings further than its holder moves.
            let is_upright = figure.position.rotation.xyz().truncate().length() < 1e-4;
            let Some(id) = figure.object.filter(|_| is_upright) else { continue };
            let Some(before) = last_seen.insert(id, figure.position) else { continue };
            let stride = before.offset_to(&figure.position).truncate().length();
            assert!(stride < 0.12, "{id} jerked from {before} to {}", figure.position);
            wanderers.extend((stride > 0.0).then_some(id));
        }
    }
    assert!(wanderers.len() >= 3);
}

#[test]
fn physics_may_crash_at_any_moment_of_a_teleport() {
    for seconds in [0.0, 0.1, 1.0, 2.5, 3.5, 5.0] {
        let mut game = Game::new(&fixture_world());
        game.run("config set teleport.style fade; tele 0x01230100 30 -40 -6");
        game.wait(seconds);
        let walked = game.run("crash physics; wait 1; wait ready; walk 0 1 1");
        let (end, hall) = (position_in(&walked), "0x01230100 30 -39 -6".parse().unwrap());
        assert!(
            walked["on_ground"] == true && end.distance_to(&hall) < 0.05,
            "{seconds}: {walked}"
        );
    }
}

#[test]
fn nothing_stands_in_the_way_out_of_any_sample_gate() {
    let mut game = Game::new(&sample_world());
    let gates = game.run("gates")["gates"].take();
    assert_eq!(gates.as_array().unwrap().len(), 4);
    for gate in gates.as_array().unwrap() {
        let facing: Facing = gate["facing"].as_str().unwrap().parse().unwrap();
        for aside in [-1.0, 0.0, 1.0] {
            let from = position_in(gate).moved_by(facing.right() * aside);
            let heading = facing.heading().degrees();
            let to =
                position_in(&game.run(&format!("tele {from}; wait ready; walk {heading} 4 2")));
            let missed = to.offset_to(&from.moved_by(facing.forward() * 8.0)).truncate().length();
            assert!(missed < 0.3, "from {from} only to {to}");
        }
    }
}
