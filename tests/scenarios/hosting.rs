//! Several players on one host, and what it keeps.

mod killing;
mod killing_traders;
mod log;

use std::fs;

use serde_json::Value;

use crate::harness::{Game, Waygate, fixture_world, position_in, sample_world};

const ADA: crate::harness::Player = Game::OWNER;

fn said(game: &mut Game, player: crate::harness::Player, words: &str) -> bool {
    game.heard(player).iter().any(|line| line.contains(words))
}

/// Dials the nether from the town's gate, and leaves Ada before it.
fn open_town_gate(game: &mut Game) {
    let gates = game.run("tele gate; wait ready; gates");
    let address = |realm: &str| {
        let gate = gates["gates"].as_array().unwrap().iter().find(|gate| gate["realm"] == realm);
        gate.unwrap()["address"].as_str().unwrap().to_owned()
    };
    game.run(&format!("gate dial {} {}; wait 4", address("overworld"), address("nether")));
}

#[test]
fn two_client_processes_see_each_other_move_and_leave_by_portal() {
    let [server, first, second] = [(); 3].map(|()| Waygate::on(&sample_world()));
    let (_host, address) = server.host("--admin ada --admin bram");
    let mut clients = [(&first, "Ada"), (&second, "Bram")].map(|(waygate, name)| {
        let mut client =
            waygate.scripted(&format!("--server {address} --account {name} --character {name}"));
        client.run("config set teleport.style swift");
        client
    });
    for client in &mut clients {
        client.run("wait ready; tele portals; wait ready");
    }
    let seen = |objects: &Value, name: &str| {
        objects["objects"]
            .as_array()
            .unwrap()
            .iter()
            .find(|object| object["name"] == name)
            .map(position_in)
    };

    let [ada, bram] = &mut clients;
    for name in ["Ada", "Bram"] {
        let (mover, watcher) =
            if name == "Ada" { (&mut *ada, &mut *bram) } else { (&mut *bram, &mut *ada) };
        watcher.run("tele portals; wait ready");
        let before = position_in(&mover.run("loc"));
        let after = position_in(&mover.run("walk 0 4 0.5"));
        assert!(after.distance_to(&before) > 1.5);
        watcher.until("objects", |objects| {
            seen(objects, name).is_some_and(|at| at.distance_to(&after) < 0.1)
        });

        mover.run("use To the Lake");
        let far = mover.until("loc", |loc| position_in(loc).distance_to(&after) > 200.0);
        let arrival = position_in(&far);
        watcher.until("objects", |objects| {
            seen(objects, name).is_none_or(|at| at.distance_to(&arrival) < 2.0)
        });
        mover.run("wait ready");
    }
}

#[test]
fn a_place_a_lifestone_and_the_time_outlast_a_restart() {
    let waygate = Waygate::on(&sample_world());
    let first = "wait ready\nuse Lifestone\nwait 5\nloc\nwalk 180 4 3\nwait 20\ntime";
    let (before, _) = waygate.results("run -", first);
    let (after, _) =
        waygate.results("run -", "wait ready\ntime\nloc\ndie\nwait 5\nwait ready\nloc");

    assert!(position_in(&after[2]).distance_to(&position_in(&before[4])) < 0.01, "{after:?}");
    assert!(position_in(&after[6]).distance_to(&position_in(&before[3])) < 0.05, "{after:?}");
    let elapsed =
        after[1]["day_fraction"].as_f64().unwrap() - before[6]["day_fraction"].as_f64().unwrap();
    assert!((0.0..10.0).contains(&(elapsed * 7620.0)), "{elapsed} of a day passed");
}

#[test]
fn a_damaged_or_locked_store_is_refused_by_name_and_left_alone() {
    let waygate = Waygate::on(&fixture_world());
    let refusal = || {
        let output = waygate.output("host --listen 127.0.0.1:0", "");
        assert!(!output.status.success());
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let running = waygate.host("");
    assert!(refusal().contains("waygate.sqlite is locked"));
    drop(running);

    let saves = waygate.data_dir().join("saves");
    fs::remove_dir_all(&saves).unwrap();
    fs::create_dir(&saves).unwrap();
    fs::write(saves.join("waygate.sqlite"), "Dear diary, ".repeat(100)).unwrap();
    assert!(refusal().contains("waygate.sqlite is damaged"));
    assert_eq!(
        fs::read_to_string(saves.join("waygate.sqlite")).unwrap(),
        "Dear diary, ".repeat(100)
    );
}

#[test]
fn when_the_host_crashes_everyone_is_soon_back_where_they_were() {
    let mut game = Game::new(&fixture_world());
    let bram = game.join("Bram");
    let places = [(ADA, 90), (bram, 180)].map(|(player, heading)| {
        (player, position_in(&game.run_as(player, &format!("walk {heading} 3 2; wait 0.5; loc"))))
    });

    game.run("crash host; wait 6");

    for (player, place) in places {
        let now = position_in(&game.run_as(player, "wait ready; loc"));
        assert!(now.distance_to(&place) < 0.01, "{now} is not {place}");
    }
    assert!(game.sees(ADA, "Bram").is_some_and(|at| at.distance_to(&places[1].1) < 0.01));
}

#[test]
fn only_an_admin_teleports() {
    let mut game = Game::new(&fixture_world());
    let eve = game.join("Eve");
    let start = game.position(eve);

    let refused = game.attempt(eve, "tele 0xA9B4001D 85 98 50.1");

    assert!(refused["error"].as_str().unwrap().contains("admin"), "{refused}");
    assert!(game.position(eve).distance_to(&start) < 0.01);
}

#[test]
fn a_short_fall_is_harmless_a_long_one_hurts_and_a_longer_one_kills() {
    let mut game = Game::new(&fixture_world());
    let start = game.position(ADA);
    for (metres, words) in [
        (11.0, None),
        (15.0, Some("The fall costs you 11 health")),
        (30.0, Some("You fell too far")),
    ] {
        game.run(&format!("chat; tele 0xA9B4001D 85 98 {}; wait ready; wait 3", 50.05 + metres));
        let heard = game.heard(ADA);
        assert_eq!(
            heard.first().map(|line| line.starts_with(words.unwrap_or_default())),
            words.map(|_| true),
            "{heard:?}"
        );
    }
    game.run("wait 5; wait ready");
    assert!(game.position(ADA).distance_to(&start) < 0.05);
}

#[test]
fn a_door_that_one_opens_lets_another_in_to_be_greeted() {
    let mut game = Game::new(&sample_world());
    let bram = game.join("Bram");
    let is_inside = |game: &mut Game| {
        let end = position_in(&game.run_as(bram, "tele inn; wait ready; walk 270 4 2.5"));
        end.cell.is_indoors() && end.point.x < 78.0
    };
    assert!(!is_inside(&mut game));

    game.run("tele inn; wait ready; use Door; wait 2");

    assert!(is_inside(&mut game));
    game.run_as(bram, "use Innkeeper; wait 5");
    assert!(said(&mut game, bram, "Innkeeper says"));
}

#[test]
fn running_through_a_portal_takes_it() {
    let mut game = Game::new(&sample_world());
    game.run("tele portals; wait ready");
    let (here, portal) = (game.position(ADA), game.sees(ADA, "To the Lake").unwrap());
    let heading = types::Heading::towards(here.offset_to(&portal)).degrees();

    game.run(&format!("walk {heading} 20 2; wait ready"));

    assert!(game.position(ADA).distance_to(&portal) > 200.0);
}

#[test]
fn sheep_wander_about_their_pasture() {
    let mut game = Game::new(&sample_world());
    let before = game.sees(ADA, "Sheep").unwrap();
    game.wait(40.0);
    let strayed = game.sees(ADA, "Sheep").unwrap().distance_to(&before);
    assert!((0.5..40.0).contains(&strayed), "{strayed} m");
}

#[test]
fn a_thrown_stone_and_a_called_townsperson_cross_a_gate() {
    let mut game = Game::new(&sample_world());
    open_town_gate(&mut game);
    let (here, gate) = (game.position(ADA), game.position(ADA).moved_by(glam::Vec3::Y * 8.0));
    let has_left =
        |game: &mut Game, name| game.sees(ADA, name).unwrap().distance_to(&here) > 1000.0;

    game.run("say @throw; wait 2");
    assert!(has_left(&mut game, "Stone"));

    game.run("say @call Gatekeeper; wait 6");
    let behind = gate.moved_by(glam::Vec3::Y * 3.0);
    game.run(&format!("tele {behind}; wait ready; say @call Gatekeeper; wait 10"));
    assert!(has_left(&mut game, "Gatekeeper"));
}
