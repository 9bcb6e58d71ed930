//! Fighting with weapons, dying and looting, in the arena.

use serde_json::json;

use crate::harness::{Game, Player, arena, sample_world};

const ADA: Player = Game::OWNER;

fn in_the_yard() -> Game {
    let mut game = Game::new(&arena());
    game.run("wield Dagger; tele yard; wait ready; wait 1");
    game
}

#[test]
fn a_new_character_beats_a_rat_just_outside_the_town_bare_handed() {
    let mut game = Game::new(&sample_world());
    game.run("walk 180 4 16");
    assert_eq!(game.run("attack rat")["outcome"], "killed");
    assert_eq!(game.run("loot")["taken"][0]["name"], "Pyreal");
    assert!(game.run("state")["total_xp"].as_u64() >= Some(150));
}

#[test]
fn a_bow_spends_an_arrow_a_shot_and_stops_when_they_run_out() {
    let mut game = in_the_yard();
    game.run("say @ci Bow; say @ci Arrow 3; wait 1; wield Bow; wield Arrow; events");
    assert_eq!(game.run("attack Dummy")["outcome"], "lost");
    assert_eq!(game.events(ADA, "struck").len(), 3);
    assert_eq!(game.attempt(ADA, "attack Dummy")["error"], "You have no ammunition.");
    assert_eq!(game.attempt(ADA, "attack Ada")["code"], "not_attackable");
}

#[test]
fn a_fight_goes_on_when_someone_else_kills_the_target_in_mid_swing() {
    let mut game = in_the_yard();
    let bram = game.join("Bram");
    game.run_as(bram, "tele yard; wait ready; say @ci Sword; wait 1; wield Sword");
    game.run("unwield Dagger; power 0");
    let fight = game.begin(ADA, "attack Rat");
    assert_eq!(game.run_as(bram, "attack Rat")["outcome"], "killed");
    game.wait(2.0);
    assert_eq!(fight.result()["outcome"], "killed");

    game.run("events");
    game.begin(ADA, "attack Dummy");
    game.wait(6.0);
    assert!(!game.events(ADA, "struck").is_empty());
}

#[test]
fn attacks_move_to_a_new_target_outlast_a_potion_and_stop_when_told() {
    let mut game = in_the_yard();
    let struck = |game: &mut Game| {
        game.run("events; wait 6");
        game.events(ADA, "struck")
            .iter()
            .map(|it| it["name"].as_str().unwrap().to_owned())
            .collect::<std::collections::BTreeSet<_>>()
    };
    let first = game.begin(ADA, "attack Dummy");
    assert_eq!(struck(&mut game), ["Dummy".to_owned()].into());
    let second = game.begin(ADA, "attack Post");
    game.wait(2.0);
    assert_eq!(struck(&mut game), ["Post".to_owned()].into());
    game.run("use Apple");
    assert_eq!(struck(&mut game), ["Post".to_owned()].into());
    game.run("disengage");
    assert!(struck(&mut game).is_empty());
    assert_eq!([first, second].map(|it| it.result()["outcome"].take()), ["lost"; 2]);
}

#[test]
fn a_player_who_runs_away_is_not_dragged_back() {
    let mut game = in_the_yard();
    let fight = game.begin(ADA, "attack Dummy");
    game.run("wait 4; walk 180 8 4; wait 1");
    let fled_to = game.position(ADA);
    game.wait(5.0);
    assert_eq!(fight.result()["outcome"], "lost");
    assert!(game.position(ADA).distance_to(&fled_to) < 0.1);
}

#[test]
fn death_leaves_half_the_coins_on_a_corpse_that_outlasts_a_restart_and_experience_clears_vitae() {
    let mut game = in_the_yard();
    game.run("say @grantxp 30000; wait 1");
    assert_eq!(game.run("attack Ogre")["outcome"], "died");
    let state = game.run("wait ready; wait 1; state");
    assert_eq!(
        [&state["coins"], &state["vitae"], &state["combat_mode"]],
        [&json!(250), &json!(0.95), &json!(1)]
    );

    game.restart();
    let bram = game.join("Bram");
    game.run_as(bram, "tele yard; wait ready; wait 1");
    assert_eq!(game.attempt(bram, "loot")["ok"], false);
    game.run("tele yard; wait ready; wait 1; loot; say @grantxp 5000; wait 1");
    let state = game.run("state");
    assert_eq!([&state["coins"], &state["vitae"]], [&json!(500), &json!(1)]);
}

#[test]
fn an_offer_in_a_trade_spares_nothing_from_death() {
    let mut game = Game::new(&arena());
    game.join("Bram");
    game.run("say @grantxp 30000; wait 1; barter Bram; offer Pyreal; die; wait 8; wait ready");
    assert_eq!(game.run("state")["coins"], 250);
    assert_eq!(game.attempt(ADA, "accept")["ok"], false);
}

#[test]
fn a_looter_does_not_wait_for_a_corpse_that_goes() {
    let mut game = in_the_yard();
    game.run("attack Rat; walk 180 4 10; wait 285");
    let looting = game.begin(ADA, "loot");
    game.wait(25.0);
    assert_eq!(looting.result()["ok"], false);
    assert!(game.sees(ADA, "Corpse of Rat").is_none());
}

#[test]
fn lava_burns() {
    let mut game = Game::new(&arena());
    game.run("tele lava; wait ready; walk 0 1 1; wait 15");
    assert!(game.heard(ADA).contains(&"You burned in the lava, and died.".to_owned()));
}
