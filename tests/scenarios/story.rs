//! Quests, and the locks, bosses and gates that a story is made of.

use serde_json::{Value, json};

use crate::harness::{Game, Player, sample_world, story_world};

const ADA: Player = Game::OWNER;
const ACCEPT: &str = "use Guard; wait 1; answer yes; wait 1";
const WIN: &str = "wield Dagger; attack Rat; wait 3; attack Rat; wait 1; use Guard; wait 1";

fn quest(game: &mut Game, player: Player) -> Value {
    game.run_as(player, "quests")["quests"][0].clone()
}

fn hears(game: &mut Game, script: &str, words: &str) -> bool {
    game.heard(ADA);
    game.run(script);
    game.heard(ADA).iter().any(|it| it.contains(words))
}

fn carried(game: &mut Game, name: &str) -> u64 {
    let items = game.run("state")["packs"][0]["items"].take();
    fixtures::list(&items)
        .iter()
        .filter(|it| it["name"] == name)
        .map(|it| it["stack"].as_u64().unwrap_or(1))
        .sum()
}

#[test]
fn a_quest_is_offered_counted_and_rewarded_once_and_outlasts_a_restart() {
    let mut game = Game::new(&story_world());
    game.run("use Guard; wait 1; answer no; wait 1");
    assert_eq!(quest(&mut game, ADA), json!(null));
    game.run(&format!("{ACCEPT}; wield Dagger; attack Rat; wait 1"));
    game.restart();
    let hunting = quest(&mut game, ADA);
    assert_eq!((&hunting["goal"], &hunting["count"]), (&json!("Kill two rats."), &json!("1 of 2")));

    game.run("attack Rat; wait 1; give Bread 1 to Guard; wait 3");
    assert!(hears(&mut game, "use Guard; wait 1", "My hero."));
    assert_eq!(quest(&mut game, ADA)["done"], true);
    assert_eq!(["Vault Key", "Bread"].map(|it| carried(&mut game, it)), [1, 1]);
    assert_eq!(game.run("state")["total_xp"], 2 * 150 + 700);
}

#[test]
fn a_friend_who_is_there_gets_credit_and_one_far_away_does_not() {
    let mut game = Game::new(&story_world());
    let [bram, cleo] = ["Bram", "Cleo"].map(|name| game.join(name));
    for player in [ADA, bram, cleo] {
        game.run_as(player, ACCEPT);
    }
    game.run_as(cleo, "tele ward; wait ready");
    game.run("wield Dagger; attack Rat; wait 1");
    assert_eq!(
        [ADA, bram, cleo].map(|it| quest(&mut game, it)["count"].take()),
        ["1 of 2", "1 of 2", "0 of 2"]
    );
}

#[test]
fn rings_lead_to_a_door_that_needs_its_key_and_an_ambush_beyond() {
    let mut game = Game::new(&story_world());
    let down = "use Top Rings; wait 4";
    game.run(down);
    assert!(game.position(ADA).cell.is_indoors() && game.sees(ADA, "Dummy").is_none());
    assert_eq!(game.attempt(ADA, "use Vault Door")["error"], "Locked: Vault Door.");
    assert_eq!(game.attempt(ADA, "goto vault")["ok"], false);
    assert!(!hears(&mut game, "wait 10", "Wolf"));
    assert_eq!(game.attempt(ADA, "attack Wolf")["ok"], false);

    game.run(&format!("use Low Rings; wait 4; {ACCEPT}; {WIN}; {down}; use Vault Door; attack Wolf; goto vault; wait 1"));
    assert!(game.sees(ADA, "Dummy").is_some());
    assert_eq!(carried(&mut game, "Vault Key"), 1);
}

#[test]
fn a_hidden_gate_takes_its_glyphs_a_charge_and_a_code() {
    let mut game = Game::new(&story_world());
    let bram = game.join("Bram");
    let known = |game: &mut Game| fixtures::list(&game.run_as(bram, "gates")["gates"]).len();
    game.run_as(bram, "use Old Tablet; wait 1; goto home");
    assert_eq!((known(&mut game), &game.attempt(bram, "dial Moon")["ok"]), (1, &json!(false)));
    game.run_as(bram, "use New Tablet; wait 1; goto home");
    assert_eq!(known(&mut game), 2);

    game.run_as(bram, "dial Moon; wait 5");
    assert_eq!(game.attempt(bram, "goto Moon")["ok"], false);
    assert_eq!(game.attempt(bram, "code barley")["ok"], false);
    game.run_as(bram, "code SESAME; goto Moon; wait 1");
    let reached = game.events(bram, "reached");
    assert_eq!(
        reached.last().map(|it| (&it["name"], &it["realm"])),
        Some((&json!("Moonbase"), &json!("The Moon")))
    );

    // Of five apples, each dialling takes two. Whoever came by a connection may end it.
    game.run_as(bram, "dial Home; wait 5; hangup");
    let refusal = game.attempt(bram, "dial Home");
    assert_eq!(
        refusal["error"],
        "Moon needs a charge to reach another realm: 2 × Apple, and you have 1."
    );
}

#[test]
fn a_charge_that_is_on_offer_in_a_trade_opens_no_gate() {
    let mut game = Game::new(&story_world());
    let bram = game.join("Bram");
    game.run_as(bram, "use Old Tablet; wait 1; goto home; use New Tablet; wait 1; goto home");
    game.run("goto home");
    game.run_as(bram, "barter Ada; offer Apple");
    assert!(game.attempt(bram, "dial Moon")["error"].as_str().unwrap().contains("needs a charge"));
    game.run_as(bram, "withdraw; dial Moon");
}

#[test]
fn the_overworld_has_a_title_too() {
    let mut game = Game::new(&sample_world());
    game.run("tele twilight; wait ready; wait 1; tele gate; wait ready; wait 1");
    assert_eq!(game.events(ADA, "reached").last().unwrap()["realm"], "The Isle");
}

#[test]
fn a_seed_grows_into_a_gate_that_knows_the_worlds_own() {
    let mut game = Game::new(&story_world());
    game.run(&format!("{ACCEPT}; {WIN}; goto field; use Seed; wait 2"));
    assert_eq!(carried(&mut game, "Seed"), 0);
    let gates = game.run("gates")["gates"].take();
    let own = fixtures::list(&gates).iter().find(|it| it["name"].is_null()).unwrap();
    game.run(&format!(
        "gate name {} Mine; goto Mine; dial Home; wait 5",
        own["address"].as_str().unwrap()
    ));
    game.restart();
    let gates = game.run("gates")["gates"].take();
    assert!(fixtures::list(&gates).iter().any(|it| it["name"] == "Mine"), "{gates}");
}

/// Strikes for some seconds, and gives the monster's health.
fn health_after_blows(game: &mut Game, monster: &str, then: &str) -> u64 {
    let _attack = game.begin(ADA, &format!("attack {monster}"));
    game.wait(6.0);
    game.run(&format!("disengage; {then}; examine {monster}"))["properties"]["health"][0]
        .as_u64()
        .unwrap()
}

#[test]
fn a_shield_turns_every_blow_until_it_is_dropped() {
    let mut game = Game::new(&story_world());
    game.run("wield Dagger; tele shell; wait ready; wait 1");
    assert_eq!(health_after_blows(&mut game, "Shell", "wait 2"), 300);
    game.run("use Lever");
    let exposed = health_after_blows(&mut game, "Shell", "wait 6");
    assert!(exposed < 300);
    assert_eq!(health_after_blows(&mut game, "Shell", "wait 2"), exposed);
}

#[test]
fn a_monster_is_mended_only_while_its_mender_lives() {
    let mut game = Game::new(&story_world());
    game.run("wield Dagger; tele ward; wait ready; wait 1");
    assert_eq!(health_after_blows(&mut game, "Patient", "wait 6"), 300);
    game.run("attack Nurse");
    assert!(health_after_blows(&mut game, "Patient", "wait 6") < 300);
}

#[test]
fn a_blast_catches_only_whoever_stays_on_its_mark() {
    let mut game = Game::new(&story_world());
    game.run("tele range; wait ready");
    assert!(!hears(
        &mut game,
        "wait event chat glows; goto cover; wait 4",
        "The blast catches you"
    ));
    assert!(hears(&mut game, "wait event chat glows; wait 4", "The blast catches you"));
}
