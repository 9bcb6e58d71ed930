//! Time and weather, from the host's clock to the player's screen.

use image::RgbaImage;
use serde_json::Value;

use crate::harness::{Game, fixture_world, sample_world};

fn fraction(almanac: &Value) -> f64 {
    almanac["day_fraction"].as_f64().unwrap()
}

/// The mean colour of the picture's top tenth.
fn sky_colour(picture: &RgbaImage) -> [f32; 3] {
    let pixels = picture.width() * (picture.height() / 10);
    let sum = |channel: usize| {
        picture.pixels().take(pixels as usize).map(|it| f32::from(it[channel])).sum::<f32>()
    };
    [0, 1, 2].map(|channel| sum(channel) / pixels as f32)
}

#[test]
fn two_players_share_the_hosts_clock_and_weather() {
    let mut game = Game::new(&sample_world());
    let at_first = fraction(&game.run("time"));
    game.wait(76.2);
    assert!((fraction(&game.run("time")) - at_first - 0.01).abs() < 0.0001);

    let bram = game.join("Bram");
    let (ours, theirs) = (game.run("time"), game.run_as(bram, "time"));
    assert!((fraction(&ours) - fraction(&theirs)).abs() < 0.0001);
    for field in ["year", "month", "day", "day_group", "weather"] {
        assert_eq!(ours[field], theirs[field]);
    }
    let known = game.run("time at 291079558");
    assert_eq!(
        format!("{} {} {} {}", known["month"], known["day"], known["year"], known["hour"]),
        r#""Solclaim" 10 116 "Gloaming""#
    );
}

#[test]
fn a_sync_clears_an_override_but_neither_a_sync_nor_a_teleport_clears_a_pin() {
    let mut game = Game::new(&fixture_world());
    let hosts = fraction(&game.run("time"));
    let elsewhen = (hosts + 0.5).fract();
    assert_eq!(fraction(&game.run(&format!("time set {elsewhen}; time"))), elsewhen);
    assert!((fraction(&game.run("wait 45; time")) - (hosts + 45.0 / 1200.0).fract()).abs() < 0.001);

    let pinned = game.run("time pin 0.125; wait 45; tele 0x01230100 30 -40 -6; wait ready; time");
    assert_eq!(fraction(&pinned), 0.125);
    assert_eq!(game.attempt(Game::OWNER, "time pin 1")["ok"], false);
}

#[test]
fn a_crashed_environment_finds_the_hosts_time_again() {
    let mut game = Game::new(&sample_world());
    let before = fraction(&game.run("wait 5; time"));
    let after = fraction(&game.run("crash environment; wait 2; time"));
    assert!((after - before - 2.0 / 7620.0).abs() < 0.0002, "{before} then {after}");
}

#[test]
fn two_captures_of_a_pinned_storm_are_identical_45_seconds_apart() {
    let mut game = Game::new(&sample_world());
    game.run("tele lookout; wait ready; wait 3; time pin 0.4; time pin group 4; time pin phase 7");
    let first = game.screenshot();
    game.wait(45.0);
    assert!(first == game.screenshot());
    game.run("time pin phase 8");
    assert!(first != game.screenshot());
}

#[test]
fn noon_is_bright_dusk_is_red_and_night_is_deep_blue() {
    let mut game = Game::new(&sample_world());
    game.run("tele lookout; wait ready; face 270; wait 2; time pin group 0; time pin phase 0");
    let [noon, dusk, night] = [0.5, 0.75, 0.0].map(|fraction| {
        game.run(&format!("time pin {fraction}"));
        sky_colour(&game.screenshot())
    });
    assert!(noon[2] > 200.0 && noon[2] > noon[0], "{noon:?}");
    assert!(dusk[0] / dusk[2] > 1.3 * noon[0] / noon[2], "{dusk:?}");
    assert!(night[2] < 100.0 && night[2] > 1.5 * night[0], "{night:?}");
}
