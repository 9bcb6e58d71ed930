//! Commands that must give true answers, and what a logout or the tunnel must not change.

use config::TeleportStyle;
use types::Heading;

use crate::harness::{Game, Player, fixture_world, sample_world};

const ADA: Player = Game::OWNER;

#[track_caller]
fn failure(game: &mut Game, line: &str) -> String {
    let result = game.attempt(ADA, line);
    result["error"].as_str().unwrap_or_else(|| panic!("{result}")).to_owned()
}

#[test]
fn pasted_map_coordinates_lead_to_the_middle_of_their_cell() {
    let mut game = Game::new(&fixture_world());
    for line in ["tele 42.1N, 33.6E", "tele (42.1n33.6e).", "say @tele 33.6 E 42.1 N"] {
        game.run(&format!("tele start; wait ready; {line}; wait 1; wait ready"));
        let here = game.position(ADA);
        assert_eq!(here.cell.to_string(), "0xA9B40019", "{line}");
        assert!(here.point.truncate().distance(glam::vec2(84.0, 12.0)) < 0.5, "{line}: {here}");
    }
    assert_eq!(failure(&mut game, "tele 200N 1E"), "200.0N, 1.0E is off the map");
}

#[test]
fn use_and_say_fail_when_nothing_has_happened() {
    let mut game = Game::new(&sample_world());
    assert_ne!(game.attempt(ADA, "use da")["name"], "Ada");
    assert_eq!(game.run("use ADA")["name"], "Ada");
    // No stairs lead down from the inn's roof.
    game.run("tele 0x7F76001D 72 110 24; wait ready; wait 1");
    assert_eq!(failure(&mut game, "use DHD"), "You cannot get there.");
    assert!(failure(&mut game, "say Привет").starts_with("That was not sent"));
    assert!(failure(&mut game, "say @die").starts_with("/die asks first"));
}

#[test]
fn die_waits_for_a_server_that_takes_as_long_as_ace() {
    let mut game = Game::new(&fixture_world());
    let delay = std::time::Duration::from_secs(8);
    game.simulated()
        .set_faults(waygate::simulated::Faults { delay: delay..=delay, ..Default::default() });
    assert_eq!(game.run("die; teleport")["kind"], "death");
}

#[test]
fn a_fall_kills_in_every_style_even_across_a_logout_or_a_restart() {
    for style in [TeleportStyle::Fade, TeleportStyle::Warp, TeleportStyle::Swift] {
        let mut settings = Game::quick_settings();
        settings.teleport.style = style;
        let mut game = Game::starting(&fixture_world(), 0, settings);
        for interruption in ["wait 0", "logout; wait 12; login", "restart"] {
            // By then less than a harmful height is left.
            game.run("wait ready; tele 0xA9B4001D 85 98 80; wait ready; chat; wait 2.1");
            match interruption {
                "restart" => game.restart(),
                script => _ = game.run(script),
            }
            game.run("wait ready; wait 8");
            let heard = game.heard(ADA);
            let deaths = heard.iter().filter(|line| line.starts_with("You fell too far"));
            assert_eq!(deaths.count(), 1, "{style:?}, {interruption}: {heard:?}");
        }
    }
}

#[test]
fn wherever_a_player_can_stand_they_come_back_to_it_unmoved() {
    let mut game = Game::new(&sample_world());
    let mut rng = fastrand::Rng::with_seed(1);
    for place in ["inn-upstairs", "dungeon", "gate", "lookout", "cottage-inside"] {
        game.run(&format!("tele {place}; wait ready"));
        for _ in 0..2 {
            let heading = Heading::from_degrees(360.0 * rng.f32()).degrees();
            game.run(&format!("walk {heading} 4 {}; wait 2; wait ready", 2.0 * rng.f32()));
            let spot = game.position(ADA);
            game.run("logout; wait 4; chat; login; wait ready");
            let heard = game.heard(ADA);
            assert!(!heard.iter().any(|line| line.contains("is gone")), "{spot}: {heard:?}");
            assert!(game.position(ADA).distance_to(&spot) < 0.6, "{spot}");
        }
    }
}
