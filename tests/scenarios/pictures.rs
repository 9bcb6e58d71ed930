//! What the player sees.

use image::{Rgba, RgbaImage, imageops};

use crate::harness::{Game, Waygate, fixture_world, sample_world};

/// The share of pixels that plainly differ within a rectangle.
fn difference(a: &RgbaImage, b: &RgbaImage, [x, y, width, height]: [u32; 4]) -> f32 {
    let [a, b] = [a, b].map(|picture| imageops::crop_imm(picture, x, y, width, height).to_image());
    let differs = |(a, b): &(&Rgba<u8>, &Rgba<u8>)| (0..3).any(|c| a[c].abs_diff(b[c]) > 40);
    a.pixels().zip(b.pixels()).filter(differs).count() as f32 / (width * height) as f32
}

const WHOLE: [u32; 4] = [0, 0, 1280, 720];

#[test]
fn the_world_gives_way_to_the_tunnel_and_comes_back() {
    let mut game = Game::new(&sample_world());
    game.run("time pin 0.5; time pin phase 0; config set teleport.style fade; wait 1");
    let before = game.screenshot();
    game.run("tele start; wait 1");
    let tunnel = game.screenshot();
    game.run("wait ready; wait 1");
    assert!(difference(&before, &tunnel, WHOLE) > 0.8);
    assert!(tunnel.pixels().any(|pixel| pixel[2] > 200), "the tunnel is not just black");
    assert!(difference(&before, &game.screenshot(), WHOLE) < 0.05);
}

/// The mean red, green and blue of a rectangle, in the classic look and then in the usual one.
fn classic_and_usual(game: &mut Game, [x, y, width, height]: [u32; 4]) -> [[i32; 3]; 2] {
    [true, false].map(|classic| {
        game.run(&format!("config set graphics.classic {classic}"));
        let part = imageops::crop_imm(&game.screenshot(), x, y, width, height).to_image();
        [0, 1, 2].map(|c| {
            part.pixels().map(|it| i32::from(it[c])).sum::<i32>() / (width * height) as i32
        })
    })
}

#[test]
fn by_night_the_lifestone_lights_the_ground_round_it_but_not_in_the_classic_look() {
    let mut game = Game::new(&sample_world());
    game.run("time pin 0; time pin phase 0; wait 1");
    let [classic, usual] = classic_and_usual(&mut game, [960, 375, 160, 30]);
    assert!(usual[2] > classic[2] + 20, "{classic:?} became {usual:?}");
    let [classic, usual] = classic_and_usual(&mut game, [200, 500, 160, 30]);
    assert!(usual[2].abs_diff(classic[2]) < 6, "far from it, {classic:?} became {usual:?}");
}

#[test]
fn the_sea_takes_on_the_sunset() {
    let mut game = Game::new(&sample_world());
    game.run("tele harbour; wait ready; time pin 0.72; time pin phase 0; walk 180 8 6; wait 1");
    let [classic, usual] = classic_and_usual(&mut game, [200, 245, 300, 20]);
    assert!(usual[0] > classic[0] + 30, "{classic:?} became {usual:?}");
}

#[test]
fn an_overlay_is_switched_from_the_console() {
    let mut game = Game::new(&fixture_world());
    game.run("time pin 0.5; time pin phase 0; wait 1");
    let plain = game.screenshot();
    game.run("overlay collision on");
    assert!(game.screenshot() != plain);
    game.run("overlay collision off");
    assert!(game.screenshot() == plain);
}

#[test]
fn what_shows_through_a_gate_is_what_the_traveller_finds_beyond_it() {
    // Inside the ring, and to one side of the player.
    const OPENING: [u32; 4] = [640, 150, 160, 300];
    let mut game = Game::new(&sample_world());
    let listing = game.run("gates");
    let [town, nether] = ["overworld", "nether"].map(|realm| {
        let gate = listing["gates"].as_array().unwrap().iter().find(|gate| gate["realm"] == realm);
        gate.unwrap()["address"].as_str().unwrap().to_owned()
    });
    game.run("time pin 0.5; time pin phase 0; tele gate; wait ready; walk 0 3 2.64; wait 2");
    let shut = game.screenshot();
    game.run(&format!("gate dial {town} {nether}; wait 8"));
    let open = game.screenshot();
    let near_side = game.position(Game::OWNER).landblock();
    game.run("walk 0 1 0.2; wait 0.2");

    assert_ne!(game.position(Game::OWNER).landblock(), near_side);
    assert!(difference(&shut, &open, OPENING) > 0.5);
    let changed = difference(&open, &game.screenshot(), OPENING);
    assert!(changed < 0.05, "{changed}");
}

#[test]
fn a_screenshot_with_no_display_prints_only_its_result() {
    let waygate = Waygate::on(&sample_world());
    let (script, picture) =
        (waygate.data_dir().join("script"), waygate.data_dir().join("view.png"));
    std::fs::write(&script, format!("wait ready\nscreenshot {}", picture.display())).unwrap();
    let mut run = waygate.command("run");
    for variable in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "NODEVICE_SELECT"] {
        run.env_remove(variable);
    }
    let output = run.arg(script).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(image::image_dimensions(picture).unwrap(), (1280, 720));
}
