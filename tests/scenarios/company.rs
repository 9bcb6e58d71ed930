//! Fellowships, allegiances, friends and squelches.

use serde_json::json;

use crate::harness::{Game, Player, arena};

const ADA: Player = Game::OWNER;

/// One player asks, and another says yes.
fn agree(game: &mut Game, asker: Player, request: &str, asked: Player) {
    let asking = game.begin(asker, request);
    game.run_as(asked, "wait 3; answer yes; wait 1");
    assert_eq!(asking.result()["ok"], true);
}

fn experience(game: &mut Game, player: Player) -> u64 {
    game.run_as(player, "state")["total_xp"].as_u64().unwrap()
}

#[test]
fn fellows_share_a_kill_and_its_loot_and_outlast_their_leader() {
    let mut game = Game::new(&arena());
    let [bram, cleo, dara] = ["Bram", "Cleo", "Dara"].map(|name| game.join(name));
    for (name, player) in [("Bram", bram), ("Cleo", cleo)] {
        game.run_as(player, "option ignore_fellowships off");
        agree(&mut game, ADA, &format!("recruit {name}"), player);
    }
    for player in [ADA, bram, dara] {
        game.run_as(player, "tele yard; wait ready; wait 1");
    }
    game.run("wield Dagger; attack Rat; say /f mine!");
    assert_eq!([bram, cleo, dara].map(|it| experience(&mut game, it)), [90, 90, 0]);
    assert_eq!(game.attempt(dara, "loot")["ok"], false);
    assert_eq!(game.run_as(bram, "loot")["taken"][0]["name"], "Pyreal");
    assert!(game.heard(cleo).contains(&"[Fellowship] Ada says, \"mine!\"".to_owned()));

    game.run("logout; wait 8");
    let state = game.run_as(bram, "state");
    assert_eq!(state["fellowship"]["leader"], state["guid"]);
    assert_eq!(game.attempt(cleo, "fellowship disband")["code"], "not_the_leader");
    game.run_as(bram, "fellowship dismiss Cleo");
    assert_eq!(game.run_as(cleo, "state")["fellowship"], json!(null));
}

#[test]
fn an_oath_passes_experience_up_and_outlasts_a_restart() {
    let mut game = Game::new(&arena());
    let bram = game.join("Bram");
    agree(&mut game, bram, "swear Ada", ADA);
    game.run_as(bram, "say /a hail; wield Dagger; tele yard; wait ready; wait 1; attack Rat");
    assert!((30..60).contains(&experience(&mut game, ADA)));
    assert!(game.heard(ADA).contains(&"[Allegiance] Bram says, \"hail\"".to_owned()));

    game.restart();
    let vassal = game.run("lineage")["allegiance"]["vassals"][0].take();
    assert_eq!([&vassal["name"], &vassal["online"]], [&json!("Bram"), &json!(false)]);
    assert_eq!(game.run("renounce Bram")["allegiance"], json!(null));
}

#[test]
fn a_friend_is_seen_to_come_and_go_and_a_squelched_player_is_not_heard() {
    let mut game = Game::new(&arena());
    let [bram, cleo] = ["Bram", "Cleo"].map(|name| game.join(name));
    game.run("say /friends add Bram; say /squelch Cleo; wait 1; chat");
    assert_eq!(game.run("state")["friends"], json!([{ "name": "Bram", "online": true }]));
    game.run_as(cleo, "say psst; say /tell Ada, psst; wait 1");
    game.run_as(bram, "logout; wait 8");
    assert!(!game.heard(ADA).concat().contains("psst"));
    assert_eq!(game.run("state")["friends"][0]["online"], false);
    game.restart();
    assert_eq!(game.run("state")["squelched"], json!(["Cleo"]));
}
