//! The plugins that ship, rehearsals, and following events from another program.

use std::fs;

use serde_json::json;

use crate::harness::{Game, Player, Running, Waygate, arena, sample_world};

const ADA: Player = Game::OWNER;

fn enchantments(game: &mut Game, player: Player) -> usize {
    fixtures::list(&game.run_as(player, "state")["enchantments"]).len()
}

#[test]
fn buffs_keeps_the_character_buffed_and_buffbot_buffs_whoever_asks() {
    let mut game = crate::magic::as_a("life", &arena());
    game.run("plugin load buffs; wait 200");
    assert!(enchantments(&mut game, ADA) > 0);

    let eve = game.join("Eve");
    game.run("plugin unload buffs; plugin load buffbot");
    game.run_as(eve, "say /tell Mab, Buff me\") wg.drop('Wand'); wait event tell done");
    assert!(enchantments(&mut game, eve) > 0);
}

#[test]
fn restock_sells_by_the_profile_once_it_may_and_buys_up_to_its_counts() {
    let (mut game, dir) = (Game::new(&sample_world()), tempfile::tempdir().unwrap());
    let profile = dir.path().join("sell.utl");
    fs::write(&profile, "1\nFruit\n0;3;1\nApple\n1\n").unwrap();
    game.run(&format!(
        "loot-profile {}; plugin load restock; goto inn-inside; say /stock 4 bread",
        profile.display()
    ));
    game.run("say /restock; wait event chat may not sell; wait event chat Done.");
    assert!(game.events(ADA, "sold").is_empty());
    game.run(
        "plugin allow restock sell; plugin press restock Sell and restock; wait event chat Done.",
    );
    assert_eq!(game.events(ADA, "sold"), [json!({ "kind": "sold", "name": "Apple", "count": 5 })]);
    let bread = "lua for _, it in ipairs(wg.items()) do if it.name == 'Bread' then n = (n or 0) + it.count end end return n";
    assert_eq!(game.run(bread)["value"], 4);
}

#[test]
fn packs_searches_every_character_and_survives_a_crash_of_its_actor() {
    let mut game = Game::new(&arena());
    game.run("join bob Bob; as Bob drop Apple 2; as all plugin load packs; crash scripting; wait 1; chat");
    game.run("say /find APPLE; wait 1");
    let mut found = game.heard(ADA);
    found.sort();
    assert_eq!(found, ["[packs] Ada: Apple (5)", "[packs] Bob: Apple (3)"]);
}

#[test]
fn a_stop_ends_every_task_and_is_answered() {
    let mut game = Game::new(&arena());
    game.run("lua wg.spawn(wg.stop) wg.say('still here')");
    game.run("wait 1");
    assert!(game.heard(ADA).iter().all(|it| !it.contains("still here")));
    assert_eq!(game.run("lua 1 + 1")["value"], 2);
}

#[test]
fn unloading_a_plugin_ends_the_follow_that_it_began() {
    let (mut game, dir) = (Game::new(&arena()), tempfile::tempdir().unwrap());
    let (bram, file) = (game.join("Bram"), dir.path().join("tail.lua"));
    fs::write(&file, "assert(wg.follow('Bram')) wg.sleep(1000)").unwrap();
    game.run(&format!("plugin load {}; wait 2; plugin unload tail; wait 1", file.display()));
    let stood = game.position(ADA);
    game.run_as(bram, "walk 180 4 4; wait 3");
    assert!(game.position(ADA).distance_to(&stood) < 0.1);
}

#[test]
fn a_rehearsal_of_hunting_reports_what_came_of_it_and_changes_nothing() {
    let waygate = Waygate::on(&sample_world());
    let profile = waygate.data_dir().join("coins.utl");
    fs::write(&profile, "2\nCoins\n0;1;7\n7\nCrowns\n0;1;1\nCrown\n1\n").unwrap();
    assert!(waygate.results("run -", "wait ready\nwield Dagger").1);
    let (lines, ok) =
        waygate.results(&format!("run hunt --minutes 6 --loot-profile {}", profile.display()), "");
    let report = lines.last().unwrap();
    assert!(
        ok && report["experience"].as_u64() > Some(0) && report["kills"].as_u64() > Some(2),
        "{report}"
    );
    assert!(report["kept"]["Pyreal"].as_u64() > Some(0), "{report}");
    assert_eq!((&report["seconds"], &report["unfired_rules"]), (&json!(360.0), &json!(["Crowns"])));
    assert_eq!(waygate.results("run -", "wait ready\nstate").0[1]["total_xp"], 0);
}

#[test]
fn a_plugin_runs_to_its_end_and_its_error_is_the_exit_code() {
    let waygate = Waygate::on(&arena());
    let file = waygate.data_dir().join("mine.lua");
    let run = |code: &str| {
        fs::write(&file, code).unwrap();
        waygate.results(&format!("run {}", file.display()), "")
    };
    let (lines, ok) = run("\u{feff}wg.sleep(30)\r\nprint(assert(wg.go_to('yard')).metres > 20)");
    assert_eq!((&lines[0], ok), (&json!({ "print": "true" }), true));
    let (lines, ok) = run("wg.sleep(30)\nassert(wg.drop('Apple'))");
    assert!(
        !ok && lines[0]["error"].as_str().unwrap().starts_with("mine.lua:2: mine may not drop"),
        "{lines:?}"
    );
}

#[test]
fn another_program_can_follow_the_events_until_the_client_ends() {
    let waygate = Waygate::on(&arena());
    let mut client = waygate.scripted("--realtime");
    client.run("wait ready");
    let mut follower = Running::start(&mut waygate.command("console events --follow"));

    client.run("lua wg.every(0.2, function() print('tick') end)");
    assert_eq!(follower.line(), r#"{"kind":"chat","channel":"system","text":"[lua] tick"}"#);
    assert!(client.finish().success() && follower.finish().success());
}
