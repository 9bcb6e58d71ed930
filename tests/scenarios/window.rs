//! The real window under Xvfb, with real keys and clicks.

mod desk;

use std::fs;

use content::Content;
use glam::Vec3;
use serde_json::{Value, json};
use types::{Heading, Position};

use self::desk::Desk;
use crate::harness::{Waygate, fixture_world, position_in, sample_world};

fn rows<'a>(result: &'a Value, name: &str) -> impl Iterator<Item = &'a Value> {
    result[name].as_array().unwrap().iter()
}

fn nearest(desk: &Desk, name: &str, to: &Position) -> Position {
    let objects =
        desk.until("objects", |seen| rows(seen, "objects").any(|row| row["name"] == name));
    let named = rows(&objects, "objects").filter(|row| row["name"] == name).map(position_in);
    named.min_by(|a, b| to.distance_to(a).total_cmp(&to.distance_to(b))).unwrap()
}

/// Holds a key until the player has gone a metre, and returns the way that they went.
fn stride(desk: &Desk, key: &str) -> Heading {
    let from = desk.at_rest();
    desk.xdotool(&format!("keydown {key}"));
    let to = desk.until("loc", |loc| position_in(loc).distance_to(&from) > 1.0);
    desk.xdotool(&format!("keyup {key}"));
    Heading::towards(from.offset_to(&position_in(&to)))
}

#[test]
fn keys_and_mouse_move_the_player_but_not_while_typing_or_unfocused() {
    let mut desk = Desk::new(&fixture_world());
    desk.play();
    let east = Heading::from_degrees(90.0);
    desk.face(east);
    assert!(stride(&desk, "w").turn_to(east).abs() < 45.0);

    let facing = desk.at_rest().heading();
    desk.xdotool("mousemove 300 200 mousedown 3");
    desk.until("interface", |seen| seen["held"] == json!(["MouseRight"]));
    desk.xdotool("mousemove_relative 100 0 mouseup 3");
    desk.until("loc", |loc| facing.turn_to(position_in(loc).heading()) > 1.0);
    let turned = facing.turn_to(desk.at_rest().heading());
    assert!(
        (turned - 100.0 * desk::DEGREES_A_PIXEL).abs() < 0.5,
        "100 pixels turned {turned} degrees"
    );
    desk.face(east);

    let before = desk.at_rest();
    desk.xdotool("key Return w a s d space w Return");
    desk.sees("wasd w");
    assert_eq!(desk.at_rest(), before);

    desk.xdotool("keydown s");
    desk.until("interface", |seen| seen["held"] == json!(["S"]));
    desk.unfocus();
    desk.at_rest();
    desk.xdotool("keyup s");
    desk.focus();

    desk.xdotool("key F11");
    desk.click("Controls");
    desk.click("Retail");
    desk.until("config get input.preset", |got| got["value"] == "retail");
    desk.xdotool("key Escape");
    assert!(stride(&desk, "x").turn_to(east).abs() > 135.0);

    desk.xdotool("key F7");
    desk.sees("crash physics");
    desk.xdotool("key l o c Return");
    desk.sees("on_ground: true");
    let config = fs::read_to_string(desk.waygate.data_dir().join("config.toml")).unwrap();
    assert!(config.contains("retail"), "{config}");
}

#[test]
fn the_window_outlives_a_lost_device_a_crash_and_having_no_room() {
    let mut desk = Desk::new(&fixture_world());
    desk.play();
    let frames = |seen: &Value| seen["frames"].as_u64().unwrap();
    for (fault, key) in [("crash gpu", "w"), ("crash renderer", "s")] {
        let before = desk.ask("interface")["drawing_since"].as_f64();
        desk.ask(fault);
        desk.until("interface", |seen| seen["drawing_since"].as_f64() > before);
        desk.until("interface", |seen| seen["playing"] == true);
        stride(&desk, key);
    }

    // X11 has no window smaller than this.
    desk.resize(1, 1);
    desk.xdotool("key F1 F11 m grave Escape Escape Return");
    let before = frames(&desk.until("interface", |seen| seen["typing"] == true));
    desk.until("interface", |seen| frames(seen) > before + 2);
    desk.resize(640, 400);
    desk.xdotool("key Escape");
    stride(&desk, "w");

    assert_eq!(desk.ask("teleport")["kind"], "login");
    let mailboxes = desk.ask("mailboxes");
    let restarted = rows(&mailboxes, "actors").filter(|actor| actor["restarts"] != 0);
    let restarted: Vec<_> = restarted.map(|actor| (&actor["name"], &actor["restarts"])).collect();
    assert_eq!(restarted, [(&json!("renderer"), &json!(1))]);
}

#[test]
fn a_newcomer_visits_the_inn_steps_through_the_gate_and_comes_back_to_the_same_spot() {
    let places = Content::load(&sample_world()).unwrap().places;
    let (porch, square) = (places["inn"], places["gate"]);
    let mut desk = Desk::new(&sample_world());
    desk.open("play");
    desk.sees("What is your character called?");
    desk.xdotool("type Wayfarer");
    desk.click("Just play");
    desk.sees("Hold W to run");

    let door = nearest(&desk, "Door", &porch);
    let past_the_door = door.moved_by(porch.offset_to(&door).normalize() * 1.5);
    desk.run_to(&square);
    let dhd = nearest(&desk, "DHD", &square);
    let clear_of_the_dhd = dhd.moved_by(Vec3::new(-4.0, -5.0, 0.0));
    [clear_of_the_dhd, porch].iter().for_each(|corner| desk.run_to(corner));
    desk.run_towards(&past_the_door, |here| here.cell.is_indoors());
    desk.run_towards(&door.moved_by(door.offset_to(&porch) / 2.0), |here| !here.cell.is_indoors());
    [porch, clear_of_the_dhd, square].iter().for_each(|corner| desk.run_to(corner));

    // The nearest item is selected first, and each press goes on to the next.
    desk.press("backslash");
    let is_selected = || desk.ask("interface")["selection"] == "DHD";
    for _ in
        (0..desk.ask("objects")["objects"].as_array().unwrap().len()).take_while(|_| !is_selected())
    {
        desk.press("bracketright");
    }
    assert!(is_selected());
    desk.ask("config set gates.timeout_seconds 600");
    desk.xdotool("key e");
    desk.click("Ember Reach");
    desk.click("Dial");
    let is_open = |gate: &&Value| gate["state"] == "outgoing";
    let gates = desk.until("gates", |seen| rows(seen, "gates").any(|gate| is_open(&gate)));
    let gate = position_in(rows(&gates, "gates").find(is_open).unwrap());
    desk.run_to(&square);
    let beyond = gate.moved_by(square.offset_to(&gate).normalize() * 2.0);
    desk.run_towards(&beyond, |here| here.landblock() == places["nether"].landblock());
    desk.until("config get interface.hints", |got| got["value"] == false);

    desk.until("interface", |seen| seen["playing"] == true);
    stride(&desk, "w");
    let spot = desk.at_rest();
    desk.xdotool("key shift+Escape");
    desk.click("Enter the world");
    desk.until("interface", |seen| seen["playing"] == true);
    assert!(desk.at_rest().distance_to(&spot) < 0.1);

    desk.xdotool("key Escape");
    desk.click("Quit");
    assert!(desk.ends_well());
    desk.play();
    assert!(desk.at_rest().distance_to(&spot) < 0.1);
}

#[test]
fn with_no_display_it_says_what_to_do() {
    let waygate = Waygate::on(&fixture_world());
    let mut play = waygate.command("play");
    let output = play.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(said.contains("no display") && said.contains("apt install"), "{said}");
}

#[test]
fn things_are_worn_and_dropped_by_dragging() {
    let mut desk = Desk::new(&sample_world());
    desk.play();
    desk.xdotool("key i");
    desk.drag("Dagger", &desk.place_of("Weapon"));
    desk.until("state", |state| rows(state, "wielded").any(|it| it["name"] == "Dagger"));
    desk.drag("Bread", "60 250");
    desk.until("objects", |seen| {
        rows(seen, "objects").any(|it| it["name"] == "Bread" && !it["position"].is_null())
    });
}
