//! Several characters in one process, joined and ordered about from the console.

use serde_json::json;

use crate::harness::{Game, Player, Waygate, arena, position_in, sample_world};

const ADA: Player = Game::OWNER;

fn gap(game: &mut Game) -> f32 {
    position_in(&game.run("as Bob loc")).distance_to(&game.position(ADA))
}

#[test]
fn characters_join_take_orders_and_leave() {
    let mut game = Game::new(&sample_world());
    let clients = game.run("join bob Bob; join cy \"Cy Dee\"; clients")["clients"].take();
    let column =
        |key| fixtures::list(&clients).iter().map(|it| it[key].clone()).collect::<Vec<_>>();
    assert_eq!(
        (column("name"), column("phase")),
        (["Ada", "Bob", "Cy Dee"].map(|it| json!(it)).into(), vec![json!("in the world"); 3])
    );
    assert!(game.sees(ADA, "Cy Dee").is_some());

    let results = game.run("as \"cy dee\" drop Apple; as all state")["results"].take();
    assert_ne!(results[1]["burden"], results[2]["burden"]);
    let refusal = game.attempt(ADA, "as all drop Apple");
    assert_eq!(refusal["error"], "Cy Dee: You have nothing called \"Apple\".");
    let actors = game.run("mailboxes")["actors"].take();
    let owners = fixtures::list(&actors)
        .iter()
        .filter(|it| it["name"] == "physics")
        .map(|it| &it["character"]);
    assert_eq!(owners.collect::<Vec<_>>(), ["Ada", "Bob", "Cy Dee"]);

    for (line, why) in [
        ("join bob Other", "Bob is on that account"),
        ("join eve Łucja", "Łucja: "),
        ("as Eve loc", "playing nobody"),
    ] {
        let refusal = game.attempt(ADA, line);
        assert!(refusal["error"].as_str().unwrap().contains(why), "{refusal}");
    }
    assert_eq!(fixtures::list(&game.run("leave Bob; wait 8; clients")["clients"]).len(), 2);
    assert!(game.sees(ADA, "Bob").is_none());
}

#[test]
fn one_that_is_stuck_or_fails_for_good_touches_no_other() {
    let mut game = Game::new(&sample_world());
    game.run("join bob Bob; as Bob pause session; clients; goto inn; as Bob resume session");
    for _ in 0..7 {
        game.attempt(ADA, "as Bob crash physics");
    }
    assert_eq!(fixtures::list(&game.run("wait 1; goto town; clients")["clients"]).len(), 1);
}

#[test]
fn a_follower_comes_through_doors_portals_and_gates() {
    let mut game = Game::new(&sample_world());
    game.run("join bob Bob; say /as all follow Ada");
    for place in ["inn-upstairs", "dungeon-hall", "nether"] {
        game.run(&format!("goto {place}; wait 12"));
        assert!(gap(&mut game) < 5.0, "{place}");
    }
    game.run("as Bob halt; goto twilight; wait 3");
    assert!(gap(&mut game) > 8.0);
}

#[test]
fn someone_in_another_program_is_followed_through_a_portal() {
    let mut game = Game::new(&sample_world());
    let bram = game.join("Bram");
    game.process.party.remove(&game.client(bram).directory);
    game.run("wait 1; follow Bram");
    game.run_as(bram, "goto lake; wait 15");
    assert!(game.position(ADA).distance_to(&game.position(bram)) < 5.0);
}

#[test]
fn an_assistant_attacks_what_its_leader_does() {
    let mut game = Game::new(&arena());
    game.run("join bob Bob; as all tele yard; as all wait ready; as Bob assist Ada");
    game.begin(ADA, "attack Post");
    assert_eq!(game.run("as Bob wait event struck")["event"]["name"], "Post");
}

#[test]
fn a_saved_group_starts_together_on_real_threads_and_outlives_its_first_character() {
    let waygate = Waygate::on(&arena());
    assert!(waygate.results("run -", "wait ready\njoin bob Bob\ngroup save Pair").1);
    let mut running = waygate.scripted("--realtime --group pair");
    assert_eq!(running.run("clients")["clients"][1]["phase"], "in the world");
    running.run("leave Wayfarer");
    let is_alone = |it: &serde_json::Value| fixtures::list(&it["clients"]).len() == 1;
    assert_eq!(running.until("clients", is_alone)["clients"][0]["name"], "Bob");
    assert_eq!(waygate.console("loc")["ok"], true);
    assert!(running.finish().success());
}
