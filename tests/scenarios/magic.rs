//! Spells, in the arena.

use serde_json::{Value, json};

use crate::harness::{Game, Player, arena, sample_world};

const ADA: Player = Game::OWNER;

pub(crate) fn as_a(template: &str, world: &std::path::Path) -> Game {
    let mut game = Game::new(world);
    game.run(&format!(
        "logout; wait 8; create Mab with template {template}; login Mab; wait ready"
    ));
    game
}

/// Until it does not fizzle.
fn cast(game: &mut Game, spell: &str) -> Value {
    let mut outcomes = (0..5).map(|_| game.run(&format!("cast {spell}"))["outcome"].take());
    outcomes.find(|it| it != "fizzled").unwrap()
}

fn strength(game: &mut Game) -> (Value, Vec<Value>) {
    let state = game.run("state");
    (
        state["attributes"]["strength"][1].clone(),
        state["enchantments"].as_array().unwrap().iter().map(|it| it["duration"].clone()).collect(),
    )
}

#[test]
fn a_bolt_kills_from_afar_or_is_resisted() {
    let mut game = as_a("war mage", &arena());
    game.run("tele yard; wait ready; wait 1");
    assert_eq!(cast(&mut game, "flame bolt on Idol"), "resisted");
    game.run("events");
    assert_eq!(cast(&mut game, "force arc on Dummy"), "cast");
    assert!((10..30).contains(&game.events(ADA, "struck")[0]["damage"].as_u64().unwrap()));
    for _ in 0..4 {
        game.attempt(ADA, "cast flame bolt on Rat");
    }
    assert_eq!(game.events(ADA, "killed").len(), 1);
    assert_eq!(game.attempt(ADA, "cast sprint")["code"], "unknown_spell");
}

#[test]
fn a_spell_cast_just_after_a_change_of_weapon_waits_and_then_happens() {
    let mut game = as_a("life caster", &arena());
    game.run("wield Dagger; stance on");
    let [wielding, casting] = ["wield Wand", "cast Strength"].map(|line| game.begin(ADA, line));
    game.wait(6.0);
    assert_eq!([wielding, casting].map(|it| it.result()["ok"].take()), [true; 2]);

    game.run("wield Dagger");
    assert_eq!(cast(&mut game, "Armour"), "cast", "it takes up the wand by itself");
}

#[test]
fn an_items_enchantment_has_no_timer_layers_with_a_cast_one_and_goes_with_its_item() {
    let mut game = as_a("life caster", &arena());
    game.run("say @ci Ring of Strength; wait 1; wield Ring");
    assert_eq!(strength(&mut game), (json!(55), vec![json!(-1)]));
    cast(&mut game, "Strength");
    assert_eq!(strength(&mut game), (json!(55), vec![json!(-1), json!(900)]));

    game.run("wait 100; logout; wait 8; login Mab; wait ready; unwield Ring");
    assert_eq!(strength(&mut game), (json!(55), vec![json!(900)]));
    assert!(game.run("state")["enchantments"][0]["start"].as_i64() < Some(-100));
    game.run("logout; wait 8; login Mab; wait ready; events; wait 800");
    assert_eq!(strength(&mut game), (json!(40), vec![]));
    assert_eq!(game.events(ADA, "enchantment_ended")[0]["name"], "Strength");
}

#[test]
fn the_archmage_sells_what_a_new_caster_needs() {
    let mut game = Game::new(&sample_world());
    assert_eq!(game.run("train war magic; wait 1; spells")["spells"][0]["name"], "Flame Bolt");
    game.run("shop Archmage; buy Wand; buy Scroll of Frost Bolt; use Scroll; pin 2 Frost Bolt");
    assert_eq!(game.run("fillcomps")["price"], 5 * 24);
    assert_eq!(game.run("keep 15 Clay Scarab; say /fillcomps")["price"], 12);
    game.restart();
    assert_eq!(game.run("state")["spell_bars"][1], json!([5002]));
    game.run("tele town; wait ready; walk 180 4 14");
    assert_eq!(game.run("cast frost")["name"], "Frost Bolt");
}
