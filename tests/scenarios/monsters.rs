//! What the host's monsters do, in the arena.

use types::Position;

use crate::harness::{Game, Player, arena, position_in};

const ADA: Player = Game::OWNER;

fn hounds(game: &mut Game) -> Vec<Position> {
    let objects = game.run("objects")["objects"].take();
    objects.as_array().unwrap().iter().filter(|it| it["name"] == "Hound").map(position_in).collect()
}

fn hounds_within(game: &mut Game, metres: f32) -> usize {
    let here = game.position(ADA);
    hounds(game).iter().filter(|it| it.distance_to(&here) < metres).count()
}

#[test]
fn one_wakes_calls_its_kind_and_gives_up_at_a_safe_place() {
    let mut game = Game::new(&arena());
    let homes = hounds(&mut game);
    game.run("tele kennel; wait ready; wait 8");
    assert_eq!(hounds_within(&mut game, 3.0), 2, "the second is out of waking distance");
    assert!(!game.events(ADA, "was_struck").is_empty());

    game.run("walk 270 8 6; wait 1; events; wait 30");
    assert!(game.events(ADA, "was_struck").is_empty());
    assert!(hounds(&mut game).iter().zip(&homes).all(|(at, home)| at.distance_to(home) < 0.5));
}

#[test]
fn some_shoot_and_some_cast_from_afar() {
    let mut game = Game::new(&arena());
    game.run("tele butts; wait ready; wait 10");
    assert_eq!(game.events(ADA, "was_struck")[0]["name"], "Archer");
    assert!(game.sees(ADA, "Archer").unwrap().distance_to(&game.position(ADA)) > 10.0);

    game.run("tele marsh; wait ready; wait 20");
    assert!(
        game.heard(ADA).iter().any(|line| line.starts_with("Wisp blasts you")
            || line == "You resist the spell cast by Wisp.")
    );
}

#[test]
fn one_that_is_killed_is_replaced() {
    let mut game = Game::new(&arena());
    game.run("wield Dagger; tele yard; wait ready; wait 1; attack Rat; wait 10");
    assert!(game.sees(ADA, "Rat").is_none());
    game.wait(12.0);
    assert!(game.sees(ADA, "Rat").is_some());
}

#[test]
fn one_follows_its_prey_through_a_gate() {
    let mut game = Game::new(&arena());
    let gates = game.run("gates")["gates"].take();
    let mut gates = gates.as_array().unwrap().clone();
    gates.sort_by_key(|it| position_in(it).landblock().x);
    let [near, far] = [0, 1].map(|index| gates[index]["address"].as_str().unwrap());
    game.run(&format!("gate dial {near} {far}; wait 12; tele near; wait ready; wait 5"));
    let before = game.position(ADA);
    game.run("walk 0 4 4; wait 8");
    assert!(game.position(ADA).distance_to(&before) > 400.0);
    assert_eq!(hounds_within(&mut game, 3.0), 1);
}
