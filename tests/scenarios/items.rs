//! Things and characters in the sample world, from the console.

use serde_json::{Value, json};

use crate::harness::{Game, Player, sample_world};

const ADA: Player = Game::OWNER;

/// How many of that name are in the player's packs.
fn carried(game: &mut Game, player: Player, name: &str) -> u64 {
    let state = game.run_as(player, "state");
    let items = state["packs"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|pack| pack["items"].as_array().unwrap());
    items.filter(|item| item["name"] == name).map(|item| item["stack"].as_u64().unwrap_or(1)).sum()
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn a_thing_is_dropped_seen_fetched_and_given_and_outlasts_a_restart() {
    let mut game = Game::new(&sample_world());
    let bram = game.join("Bram");
    game.run("events; drop Dagger");
    assert!(game.sees(bram, "Dagger").is_some());
    game.restart();

    let bram = game.join("Bram");
    game.run("walk 180 4 2; get Dagger");
    assert!(
        game.run("events")["events"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["kind"] == "item_gained")
    );
    game.run("give Dagger to Bram; give Bread to Pilgrim");
    assert_eq!([ADA, bram].map(|it| carried(&mut game, it, "Dagger")), [0, 2]);
    assert_eq!(game.run("state")["total_xp"], 100);
    assert_eq!(game.attempt(ADA, "give Sack to Pilgrim")["code"], "server_refused");
}

#[test]
fn both_shops_are_a_straight_walk_from_the_start_and_their_prices_are_exact() {
    let mut game = Game::new(&sample_world());
    assert!(names(&game.run("shop")["stock"]).contains(&"Pack"));
    assert_eq!(game.run("buy Cheese 3")["price"], 44);
    assert_eq!(game.run("shop Smith; buy helm")["coins"], 500 - 44 - 168);
    game.run("wield helm; wield Dagger; buy Axe; wield Axe");
    let wielded = game.run("state")["wielded"].take();
    assert!(names(&wielded).contains(&"Axe") && !names(&wielded).contains(&"Dagger"), "{wielded}");
    assert_eq!(game.run("unwield helm; sell helm")["price"], 112);
    assert_eq!(game.attempt(ADA, "buy Breastplate")["code"], "too_poor");

    game.run("buy Tongs; salvage Dagger");
    assert_eq!(carried(&mut game, ADA, "Iron Salvage"), 1);
}

#[test]
fn the_watchmans_errand_gives_a_title_and_a_key_to_his_chest() {
    let mut game = Game::new(&sample_world());
    game.run("buy Cheese; use Watchman; answer yes; wait 1");
    assert_eq!(game.run("state")["contracts"], json!([[1, 2]]));
    assert_eq!(game.attempt(ADA, "use Strongbox")["code"], "locked");
    game.run(
        "give Cheese to Watchman; title Friend of the Town; use Key on Strongbox; use Strongbox",
    );
    assert_eq!(names(&game.run("loot")["taken"]), ["Watchman's Sword"]);
    assert_eq!(game.run("examine Watchman's Sword")["properties"]["damage"], 15);

    assert_eq!(game.run("raise strength 2")["value"], 57);
    game.run("close container; train healing; shortcut 1 Apple; quick 1");
    let before = game.run("state");
    assert_eq!(
        (&before["level"], &before["title"], &before["contracts"]),
        (&json!(2), &json!(15), &json!([[1, 3]]))
    );
    game.restart();
    assert_eq!(game.run("state"), before);
}

#[test]
fn a_trade_needs_both_to_accept_it_as_it_stands() {
    let mut game = Game::new(&sample_world());
    let bram = game.join("Bram");
    game.run("barter Bram; offer Dagger; accept");
    game.run_as(bram, "offer Pyreal 30");
    assert_eq!(game.run_as(bram, "accept")["complete"], false);
    assert_eq!(game.run("accept")["complete"], true);
    game.wait(0.5);
    assert_eq!([ADA, bram].map(|it| carried(&mut game, it, "Pyreal")), [530, 470]);
    assert_eq!([ADA, bram].map(|it| carried(&mut game, it, "Dagger")), [0, 2]);
}

#[test]
fn a_new_character_has_its_templates_figures_clothes_and_kit() {
    let mut game = Game::new(&sample_world());
    game.run("logout; wait 8; create Brynn with sex female, heritage gateborn, template bow hunter, town harbour");
    let state = game.run("login Brynn; wait ready; state");
    assert_eq!(state["attributes"]["coordination"], json!([100, 100]));
    assert_eq!(names(&state["wielded"]), ["Tunic", "Trousers", "Boots", "Arrow", "Bow"]);
    assert_eq!(state["wielded"][3]["stack"], 100);
    assert!(game.sees(ADA, "Smith").is_none());
}

#[test]
fn objects_have_kinds_and_a_book_can_be_read() {
    let mut game = Game::new(&sample_world());
    let objects = game.run("objects")["objects"].take();
    let kind = |name: &str| {
        objects
            .as_array()
            .unwrap()
            .iter()
            .find(|it| it["name"].as_str().unwrap().starts_with(name))
            .unwrap()["kind"]
            .clone()
    };
    assert_eq!(
        ["Smith", "Pilgrim", "Chicken", "Waymark (Gate ", "Watch Strongbox", "Dagger"].map(kind),
        ["vendor", "person", "animal", "gate", "container", "item"]
    );
    assert!(game.run("buy Guide; read Guide")["pages"].to_string().contains("seven glyphs"));
}
