//! Building, dialling and crossing, as players do it.

use serde_json::{Value, json};

use crate::harness::{Game, Player, Waygate, fixture_world, position_in, sample_world};

/// Level ground south of the fixture's house. A traveller walks in from the south.
const YARD: &str = "0xA9B4001C 84 92 50.047";
const BEFORE_THE_YARD_GATE: &str = "0xA9B4001C 84 89 50.1";

/// Stands on the ground near a point, and gives that spot as `gate build` takes it.
fn ground_at(game: &mut Game, point: &str) -> String {
    game.run(&format!("tele {point}; wait ready; wait 3"));
    let at = game.position(Game::OWNER);
    format!("{} {} {} {}", at.cell, at.point.x, at.point.y, at.point.z)
}

/// Two gates in the fixture world, a landblock apart, with Ada before the first.
fn fixture_gates(far_facing: &str) -> (Game, String, String) {
    let mut game = Game::new(&fixture_world());
    let far_site = ground_at(&mut game, "0xAAB40035 152 109.5 51.3");
    game.run(&format!("tele {BEFORE_THE_YARD_GATE}; wait ready"));
    let [near, far] = [format!("{YARD} south"), format!("{far_site} {far_facing}")].map(|site| {
        game.run(&format!("gate build {site}"))["address"].as_str().unwrap().to_owned()
    });
    (game, near, far)
}

fn gate<'a>(listing: &'a Value, address: &str) -> &'a Value {
    listing["gates"].as_array().unwrap().iter().find(|gate| gate["address"] == address).unwrap()
}

fn address_in(listing: &Value, realm: &str) -> String {
    let gates = listing["gates"].as_array().unwrap();
    gates.iter().find(|gate| gate["realm"] == realm).unwrap()["address"]
        .as_str()
        .unwrap()
        .to_owned()
}

fn distance_to_gate(game: &mut Game, player: Player, address: &str) -> f32 {
    game.position(player).distance_to(&position_in(gate(&game.run("gates"), address)))
}

#[test]
fn a_traveller_steps_out_of_the_far_gate_facing_away_from_it_with_no_tunnel() {
    for (facing, heading) in [("north", 0.0), ("east", 90.0), ("south", 180.0), ("west", 270.0)] {
        let (mut game, near, far) = fixture_gates(facing);
        game.run(&format!("gate dial {near} {far}; wait 4; walk 0 4 2; wait 0.1"));

        assert!(distance_to_gate(&mut game, Game::OWNER, &far) < 1.5, "facing {facing}");
        assert!(game.position(Game::OWNER).heading().turn_to(heading.into()).abs() < 1.0);
        let flow = game.run("teleport");
        assert_eq!((&flow["kind"], &flow["state"]), (&json!("gate"), &json!("Off")));
    }
}

#[test]
fn control_returns_within_a_tenth_of_a_second_of_crossing() {
    let (mut game, near, far) = fixture_gates("north");
    // Three metres at 4 m/s reach the plane after 0.75 s.
    game.run(&format!("gate dial {near} {far}; wait 4"));
    let began = game.simulated().simulation.now();
    game.run("walk 0 4 2; wait ready");

    assert!((game.simulated().simulation.now() - began).as_secs_f32() < 0.75 + 0.1);
    assert!(distance_to_gate(&mut game, Game::OWNER, &far) < 1.5);
}

#[test]
fn fifty_metres_a_second_at_an_angle_still_crosses() {
    let (mut game, near, far) = fixture_gates("east");
    game.run(&format!("gate dial {near} {far}; wait 4; walk 15 50 0.2; wait 0.2"));
    assert!(distance_to_gate(&mut game, Game::OWNER, &far) < 6.0);
}

#[test]
fn a_shut_iris_stops_the_traveller_and_the_wrong_end_throws_them_back() {
    let (mut game, near, far) = fixture_gates("north");
    for (script, told) in [
        (format!("gate iris {far} shut; gate dial {near} {far}"), "iris"),
        (format!("gate close {near}; gate dial {far} {near}"), "runs the other way"),
    ] {
        game.run(&format!(
            "tele {BEFORE_THE_YARD_GATE}; wait ready; {script}; wait 4; chat; walk 0 4 0.9; wait 1"
        ));

        let stopped = game.position(Game::OWNER);
        assert!(stopped.landblock().to_string() == "0xA9B4" && stopped.point.y < 92.0, "{stopped}");
        assert!(game.heard(Game::OWNER).iter().any(|line| line.contains(told)));
    }
}

#[test]
fn a_refusal_is_told_once_for_each_attempt() {
    let (mut game, near, far) = fixture_gates("north");
    for script in [
        format!("gate iris {near} shut; gate dial {near} {far}"),
        format!("gate iris {near} open; gate iris {far} shut"),
        format!("gate close {near}; gate dial {far} {near}"),
    ] {
        game.run(&format!("{script}; wait 4; chat"));
        for attempt in 0..2 {
            game.run("walk 0 4 5; wait 0.5");
            assert_eq!(game.heard(Game::OWNER).len(), 1, "{script}: attempt {attempt}");
        }
    }
}

#[test]
fn a_wormhole_survives_a_restart_and_still_times_out() {
    let (mut game, near, far) = fixture_gates("north");
    game.run(&format!("gate dial {near} {far}; wait 5"));
    game.restart();

    let listing = game.run("gates");
    assert_eq!(
        [&gate(&listing, &near)["state"], &gate(&listing, &far)["state"]],
        ["outgoing", "incoming"]
    );
    assert_eq!(listing["tickets"], 2);
    game.run("walk 0 4 2; wait ready");
    assert!(distance_to_gate(&mut game, Game::OWNER, &far) < 1.5);
    assert_eq!(game.run("wait 55; gates")["tickets"], 0);
}

#[test]
fn a_guest_dials_from_chat_but_may_not_use_admin_commands() {
    let (mut game, near, far) = fixture_gates("north");
    let guest = game.join("Guest");
    assert_eq!(
        game.attempt(guest, &format!("gate break {near}"))["error"],
        "Only an admin may do that."
    );

    game.run(&format!("say @dial {}; wait 4", far.to_lowercase()));
    assert_eq!(gate(&game.run_as(guest, "gates"), &near)["state"], "outgoing");
}

#[test]
fn the_sample_worlds_first_gate_reaches_every_realm() {
    let mut game = Game::new(&sample_world());
    let listing = game.run("gates");
    let home = address_in(&listing, "overworld");
    for (realm, glyph) in [("nether", 'N'), ("end", 'E'), ("twilight", 'B')] {
        let far = address_in(&listing, realm);
        assert!(far.ends_with(glyph), "{far}");
        game.run(&format!(
            "tele gate; wait ready; gate dial {home} {far}; wait 4; walk 0 4 3; wait 0.5"
        ));

        assert_eq!(game.run("teleport")["kind"], "gate");
        assert!(distance_to_gate(&mut game, Game::OWNER, &far) < 1.5, "{realm}");
        assert_eq!(game.run(&format!("gate close {home}; wait 2; loc"))["on_ground"], true);
    }
}

#[test]
fn a_second_client_process_sees_the_gate_open_and_the_traveller_leave() {
    let [host, ada, bram] = [(); 3].map(|()| Waygate::on(&sample_world()));
    let (_host, address) = host.host("--admin ada --admin bram");
    let [mut ada, mut bram] = [(&ada, "ada"), (&bram, "bram")].map(|(client, account)| {
        let mut client = client.scripted(&format!("--server {address} --account {account}"));
        client.run("config set teleport.style swift; wait ready; tele gate; wait ready");
        client
    });
    let count = |objects: &Value| objects["objects"].as_array().unwrap().len();
    let before = count(&bram.run("objects"));
    let listing = ada.run("gates");
    let (home, nether) = (address_in(&listing, "overworld"), address_in(&listing, "nether"));

    ada.run(&format!("gate dial {home} {nether}"));
    bram.until("gates", |listing| gate(listing, &home)["state"] == "outgoing");
    bram.until("objects", |objects| count(objects) > before);
    ada.run("walk 0 4 4");

    let far_gate = position_in(gate(&listing, &nether));
    bram.until("objects", |objects| {
        let ada =
            objects["objects"].as_array().unwrap().iter().find(|object| object["name"] == "Ada");
        ada.is_none_or(|ada| position_in(ada).distance_to(&far_gate) < 20.0)
    });
    ada.until("loc", |here| position_in(here).distance_to(&far_gate) < 20.0);
}
