//! A source is edited while its world is being played, and between two runs.

use serde_json::Value;

use crate::harness::{Game, Homemade, Player, Waygate, position_in};

const ADA: Player = Game::OWNER;
const LOWER: (&str, &str) = ("radius = 90\nheight = 10", "radius = 90\nheight = 4");

fn save(game: &mut Game, source: &Homemade, changes: &[(&str, &str)]) -> String {
    game.heard(ADA);
    source.edit(changes);
    game.wait(1.0);
    game.heard(ADA).join("\n")
}

fn height_of(game: &mut Game, player: Player, name: &str) -> i32 {
    game.sees(player, name).unwrap_or_else(|| panic!("no {name}")).point.z.round() as i32
}

fn names(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect()
}

#[test]
fn when_the_ground_sinks_everyone_and_everything_goes_down_with_it() {
    let source = Homemade::new();
    let mut game = Game::editing(source.dir());
    let bram = game.join("Bram");
    let (before, health) =
        (game.run("drop Dagger; gates")["gates"].take(), game.run("session")["health"].take());
    assert!(save(&mut game, &source, &[LOWER]).contains("has been rebuilt"));
    for player in [ADA, bram] {
        assert_eq!(game.position(player).point.z.round(), 4.0);
        for name in ["Smith", "Nodder", "Box", "Cheese", "Door"] {
            assert_eq!(height_of(&mut game, player, name), 4, "{name}");
        }
    }
    assert_eq!(
        (height_of(&mut game, bram, "Ada"), game.run("session")["health"].take()),
        (4, health)
    );
    let after = game.run("get Dagger; gates")["gates"].take();
    assert_eq!((after.as_array().unwrap().len(), &after[0]["address"]), (1, &before[0]["address"]));
    assert_eq!(position_in(&after[0]).point.z.round(), 4.0);

    save(&mut game, &source, &[("height = 4\nthings", "height = 30\nthings")]);
    game.run("walk 180 4 1");
    assert_eq!(height_of(&mut game, bram, "Ada"), 30);
}

#[test]
fn shops_dialogue_monsters_and_gates_follow_and_what_is_unchanged_is_undisturbed() {
    let source = Homemade::new();
    let mut game = Game::editing(source.dir());
    let chest = game.run("examine Box")["guid"].take();
    game.run("shop Smith");
    let more = "{ gate = \"Away\", at = [20, 30] }, { monster = \"Rat\", at = [-60, -60] }, { place = \"pond\", at = [5, 5] }";
    let changes = [
        ("First words.", "New words."),
        ("sells = \"Pebble\"", "sells = \"Sword\""),
        ("# More.", more),
        ("name = \"Nodder\"", "name = \"Bobber\""),
        ("monster = \"Nodder\"", "monster = \"Bobber\""),
    ];
    save(&mut game, &source, &changes);
    assert_eq!(names(&game.run("shop Smith")["stock"]), ["Sword"]);
    game.wait(2.0);
    assert!(game.heard(ADA).join("\n").contains("New words."));
    assert_eq!(
        ["Nodder", "Bobber", "Rat"].map(|name| game.sees(ADA, name).is_some()),
        [false, true, true]
    );
    assert_eq!(game.run("gates")["gates"].as_array().unwrap().len(), 2);
    assert_eq!(game.run("examine Box")["guid"], chest);
    game.run("goto pond");
}

#[test]
fn a_mistake_is_told_to_admins_with_its_line_and_the_last_good_world_goes_on() {
    let source = Homemade::new();
    let mut game = Game::editing(source.dir());
    let visitor = game.join("Eve");
    let told = save(&mut game, &source, &[LOWER, ("\"cottage\"", "\"cotage\"")]);
    assert!(told.contains("world.toml:42: there is no plan named \"cotage\""), "{told}");
    assert!(!game.heard(visitor).join("\n").contains("world.toml"));
    assert_eq!(height_of(&mut game, ADA, "Smith"), 10);

    let told =
        save(&mut game, &source, &[("\"cotage\"", "\"cottage\""), ("First words.", "Hi {Player}")]);
    assert!(told.contains("Warning: ") && told.contains("world.toml:38"), "{told}");
    assert_eq!(height_of(&mut game, ADA, "Smith"), 4);
    assert!(
        save(&mut game, &source, &[("\"homemade\"", "\"other\"")]).contains("is another world")
    );

    game.run("crash editor; wait 1");
    assert!(
        save(&mut game, &source, &[("\"other\"", "\"homemade\"")]).contains("has been rebuilt")
    );
}

#[test]
fn what_a_player_owns_outlasts_its_kind_and_comes_back_with_it() {
    let source = Homemade::new();
    let mut game = Game::editing(source.dir());
    game.run("shop Smith; buy Pebble 3");
    save(
        &mut game,
        &source,
        &[("name = \"Pebble\"", "name = \"Stone\""), ("sells = \"Pebble\"", "sells = \"Stone\"")],
    );
    game.run("examine \"Unknown Item (pebble)\"");
    save(&mut game, &source, &[("\"Stone\"", "\"Pebble\"")]);
    assert_eq!(game.run("examine Pebble")["name"], "Pebble");
}

#[test]
fn one_who_stands_where_a_room_was_is_moved_to_one_that_is() {
    let source = Homemade::new();
    let mut game = Game::editing(source.dir());
    game.run("tele hall; wait ready");
    let told = save(&mut game, &source, &[("..H\n", ".##\n"), ("S..\n", "SH#\n")]);
    assert!(told.contains("you have been moved"), "{told}");
    assert_eq!(game.run("wait ready; wait 1; loc")["on_ground"], true);
    game.run("goto crypt");
}

#[test]
fn at_gives_the_place_as_the_source_has_it() {
    let source = Homemade::new();
    source.edit(&[(
        "facing = 90 },\n    # More.",
        "facing = 90, things = [{ place = \"in\", at = [-2, 1.5], facing = 45 }] },",
    )]);
    let mut game = Game::editing(source.dir());
    for (place, line) in [
        ("start", "at = [0, 0], facing = 0  # site \"home\"; [384, 384] in realm \"overworld\""),
        ("in", "at = [-2, 1.5], facing = 45  # plan \"cottage\", storey 0"),
        ("hall", "at = [1, -0.5], facing = 90  # dungeon \"crypt\", map 1, row 2, column 3"),
    ] {
        assert_eq!(game.run(&format!("tele {place}; wait ready; at"))["lines"][0], line);
    }
}

#[test]
fn between_runs_the_worlds_gates_follow_its_source_and_a_players_gate_stays() {
    let source = Homemade::new();
    let waygate = Waygate::editing(source.dir());
    let gates_after = |script: &str| {
        let (mut results, ok) =
            waygate.results("run -", format!("wait ready\n{script}wait 1\ngates\n"));
        assert!(ok, "{results:?}");
        let gates: Vec<Value> =
            serde_json::from_value(results.pop().unwrap()["gates"].take()).unwrap();
        let mut gates: Vec<_> = gates
            .iter()
            .map(|it| (position_in(it).point.z.round() as i32, it["address"].to_string()))
            .collect();
        gates.sort();
        gates
    };
    let own = gates_after("").remove(0).1;
    let built =
        gates_after("face 180\nsay @gate build\n").into_iter().find(|it| it.1 != own).unwrap();
    source.edit(&[LOWER]);
    assert_eq!(gates_after(""), [(4, own), built.clone()]);
    source.edit(&[("{ gate = ", "# { gate = ")]);
    assert_eq!(gates_after(""), [built]);
}

#[test]
fn a_map_shows_a_site_with_its_buildings_and_an_unknown_name_lists_the_choices() {
    let source = Homemade::new();
    let (waygate, out) = (Waygate::editing(source.dir()), source.dir().join("map.png"));
    assert!(waygate.results(&format!("world map --of HOME --out {}", out.display()), "").1);
    let map = image::open(&out).unwrap().into_rgb8();
    // 230 m are 1,400 pixels, inside a margin of 56.
    let at = |east: f32, north: f32| {
        map[((756.0 + east * 1400.0 / 230.0) as u32, (756.0 - north * 1400.0 / 230.0) as u32)].0
    };
    let ([roof_red, roof_green, _], [grass_red, grass_green, _]) =
        (at(25.0, -28.5), at(-31.0, -31.0));
    assert!(
        roof_red > roof_green && grass_green > grass_red,
        "{:?}",
        [at(25.0, -28.5), at(-31.0, -31.0)]
    );
    let (results, _) = waygate.results(&format!("world map --of moon --out {}", out.display()), "");
    assert!(
        results[0]["error"].as_str().unwrap().ends_with("the choices are: home, overworld"),
        "{results:?}"
    );
}

#[test]
fn the_published_schema_is_the_compilers() {
    let published =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/world.schema.json"))
            .unwrap();
    assert!(
        published.trim() == compiler::json_schema().trim(),
        "run `waygate world schema > docs/world.schema.json`"
    );
}
