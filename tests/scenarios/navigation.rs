//! `goto`, and commands that must first walk somewhere.

use glam::Vec3;
use serde_json::Value;
use types::{CellId, Heading, Position};

use crate::harness::{Game, Player, arena, fixture_world, position_in, sample_world};

const ADA: Player = Game::OWNER;

/// The story has the keys to these, and `adventure` goes to each.
const LOCKED: [&str; 13] = [
    "foreman",
    "furnace",
    "forge-store",
    "sluice",
    "nest",
    "larder",
    "workshop",
    "workshop-hall",
    "study",
    "strongroom",
    "first-gate",
    "custodians",
    "arena",
];

#[test]
fn from_the_square_every_named_place_of_the_sample_world_is_reached() {
    let mut game = Game::new(&sample_world());
    let places = game.run("places")["places"].take();
    assert!(fixtures::list(&places).len() > 25);
    for place in
        fixtures::list(&places).iter().filter(|it| !LOCKED.iter().any(|name| it["name"] == *name))
    {
        let name = place["name"].as_str().unwrap();
        let arrival = game.run(&format!("tele town; wait ready; events; goto {name}"));
        assert!(position_in(&arrival).distance_to(&position_in(place)) < 1.0, "{name}: {arrival}");
        assert_eq!(game.events(ADA, "stuck"), Vec::<Value>::new(), "{name}");
    }
}

#[test]
fn every_probe_of_files_that_we_did_not_make_is_reached_or_refused_with_a_reason() {
    let mut game = Game::new(&fixture_world());
    let probes = &fixtures::probes();
    let place = |probe: &Value| {
        let cell = probe["cell"].as_u64().unwrap_or(0x0123_0100);
        let point: Vec3 = serde_json::from_value(probe["position"].clone()).unwrap();
        Position::new(CellId(cell as u32), point, Heading::NORTH)
    };
    let mut refused = Vec::new();
    for probe in probes {
        let start = probes
            .iter()
            .find(|it| (it["landblock"] == 291) == (probe["landblock"] == 291))
            .unwrap();
        game.run(&format!("tele {}; wait ready", place(start)));
        let result = game.attempt(ADA, &format!("goto {}", place(probe)));
        match result["code"].as_str() {
            Some(code) => refused.push((probe["note"].as_str().unwrap(), code.to_owned())),
            None => assert_eq!(position_in(&result).cell, place(probe).cell, "{probe}"),
        }
    }
    // The first lies on the plateau in the north-east corner, which has 70 m of cliff on both its sides.
    let no_way = [
        "slope, diagonal SE-NW",
        "cliff, too steep to walk",
        "window recess",
        "rock beside the ramp",
    ];
    assert_eq!(refused, no_way.map(|note| (note, "no_way".to_owned())));
}

#[test]
fn it_goes_to_things_and_coordinates_and_gives_way_to_the_next_order() {
    let mut game = Game::new(&sample_world());
    let metres = game.run("goto Lifestone")["metres"].as_f64().unwrap();
    assert!(
        game.sees(ADA, "Lifestone").unwrap().distance_to(&game.position(ADA)) < 3.0 && metres > 3.0
    );
    let there =
        types::MapCoordinates::of(&game.position(ADA).moved_by(Vec3::new(-50.0, -90.0, 0.0)))
            .unwrap();
    assert_eq!(
        types::MapCoordinates::of(&position_in(&game.run(&format!("goto {there}")))),
        Some(there)
    );
    assert_eq!(game.attempt(ADA, "goto Atlantis")["code"], "not_found");

    for order in ["halt", "face 90", "goto farm"] {
        let journey = game.begin(ADA, "goto harbour");
        game.run(&format!("wait 2; {order}; wait 0.5"));
        assert_eq!(journey.result()["code"], "superseded", "{order}");
        let stopped = game.position(ADA);
        game.wait(2.0);
        assert_eq!(game.position(ADA), stopped, "{order}");
    }
}

#[test]
fn a_command_walks_round_walls_and_through_doors_to_what_it_needs() {
    let mut game = Game::new(&sample_world());
    game.run("tele inn-upstairs; wait ready; drop Dagger; goto town; wait 1; get Dagger");
    assert!(game.position(ADA).cell.is_indoors());
}

#[test]
fn a_crash_of_navigation_ends_the_journey_and_the_next_one_works() {
    let mut game = Game::new(&sample_world());
    let journey = game.begin(ADA, "goto harbour");
    game.run("wait 2; crash navigation; wait 0.5");
    assert_eq!(journey.result()["ok"], false);
    game.run("goto inn-inside");
}

#[test]
fn a_monster_comes_round_a_wall() {
    let mut game = Game::new(&arena());
    game.run("tele pen; wait ready; wait 12");
    assert_eq!(game.events(ADA, "was_struck")[0]["name"], "Hound");
}
