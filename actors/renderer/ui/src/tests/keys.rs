use api::movement::Controls;
use config::InputPreset;

use super::Desk;

fn still() -> Controls {
    Controls::default()
}

#[test]
fn wasd_runs_and_sidesteps_and_a_tap_is_never_lost() {
    let mut desk = Desk::in_world();
    desk.hold("W");
    desk.tap("A");
    desk.release("W");
    let running = Controls { forward: 1, ..still() };
    assert_eq!(desk.controls(), [running, Controls { sidestep: -1, ..running }, running, still()]);
}

#[test]
fn the_retail_keys_are_not_wasd() {
    let mut desk = Desk::in_world();
    desk.change_settings(|settings| settings.input.preset = InputPreset::Retail);
    desk.tap("S");
    assert_eq!(desk.ordered(), "[Act(Stop)]");
    desk.tap("X");
    desk.hold("A");
    desk.hold("AltLeft");
    let (back, turn) = (Controls { forward: -1, ..still() }, Controls { turn: -1, ..still() });
    assert_eq!(desk.controls(), [back, still(), turn, Controls { sidestep: -1, ..still() }]);
}

#[test]
fn the_arrows_can_be_lent_to_the_camera() {
    let mut desk = Desk::in_world();
    desk.hold("F2");
    desk.hold("Up");
    assert_eq!(desk.controls(), [Controls { tilt: 1, ..still() }]);
}

#[test]
fn typing_never_moves_the_character() {
    let mut desk = Desk::in_world();
    desk.hold("W");
    desk.tap("Enter");
    assert_eq!(desk.controls().last(), Some(&still()));
    desk.tap("w a s d Enter");
    assert_eq!(desk.ordered(), r#"[Command(Chat(Say("wasd")))]"#);
    desk.hold("S");
    assert_eq!(desk.controls(), [Controls { forward: -1, ..still() }]);
}

#[test]
fn escape_leaves_chat_and_gives_the_keys_back() {
    let mut desk = Desk::in_world();
    desk.tap("Enter h i Escape");
    desk.hold("W");
    assert_eq!(desk.controls(), [Controls { forward: 1, ..still() }]);
    assert_eq!(desk.interface.panels.dialog, None);
}

#[test]
fn both_mouse_buttons_run() {
    let mut desk = Desk::in_world();
    ["MouseRight", "MouseLeft"].into_iter().for_each(|key| desk.hold(key));
    assert_eq!(desk.controls().last(), Some(&Controls { forward: 1, ..still() }));
    desk.release("MouseLeft");
    assert_eq!(desk.controls().last(), Some(&still()));
}

#[test]
fn the_chats_history_pages_and_filters_and_opens_at_its_newest_line() {
    use api::chat::Channel;
    let mut desk = Desk::in_world();
    desk.interface.panels.chat.add(Channel::Tell, "a whisper");
    (0..100).for_each(|it| desk.interface.panels.chat.add(Channel::System, &format!("line {it}.")));
    let shows_after = |desk: &mut Desk, keys: &str, text: &str| {
        desk.tap(keys);
        (0..3).for_each(|_| _ = desk.pass([]));
        desk.shows(text)
    };
    assert!(shows_after(&mut desk, "Enter", "line 99."));
    assert!(!shows_after(&mut desk, "PageUp PageUp", "line 99."));
    assert!(shows_after(&mut desk, "Escape Enter", "line 99."));
    desk.click("Talk");
    assert!(desk.shows("a whisper") && !desk.shows("line 99."));
}

#[test]
fn losing_focus_releases_every_key() {
    let mut desk = Desk::in_world();
    ["W", "ShiftLeft", "MouseRight"].into_iter().for_each(|key| desk.hold(key));
    desk.interface.release_all();
    assert_eq!(desk.controls().last(), Some(&still()));
}

#[test]
fn the_mouse_looks_only_while_its_button_is_held() {
    let mut desk = Desk::in_world();
    desk.interface.move_mouse(glam::vec2(500.0, 0.0));
    desk.hold("MouseRight");
    desk.interface.move_mouse(glam::vec2(20.0, 10.0));
    desk.interface.move_mouse(glam::vec2(30.0, 0.0));
    desk.release("MouseRight");
    assert!(desk.ordered().contains("Look { yaw: 10.0, pitch: 2.0, steer: true }"));
}

#[test]
fn shift_and_escape_logs_out_without_opening_the_menu() {
    let mut desk = Desk::in_world();
    desk.hold("ShiftLeft");
    desk.tap("Escape");
    assert!(desk.ordered().contains("LogOut"));
    assert_eq!(desk.interface.panels.dialog, None);
}

#[test]
fn a_key_is_rebound_by_a_click_and_a_press() {
    let mut desk = Desk::in_world();
    desk.tap("F11");
    desk.click("Keys");
    desk.click("Forward key 1");
    desk.tap("S");
    desk.save();
    desk.tap("Escape W");
    desk.hold("S");
    assert_eq!(desk.controls(), [Controls { forward: 1, ..still() }]);
}

#[test]
fn a_modifier_can_be_bound_alone_or_with_a_key() {
    let mut desk = Desk::in_world();
    desk.tap("F11");
    desk.click("Keys");
    desk.click("Back key 1");
    desk.tap("ControlLeft");
    desk.click("Back key 2");
    desk.save();
    desk.hold("AltLeft");
    desk.tap("N");
    desk.save();
    let back = desk.interface.known.settings.get("input.bindings.back").unwrap();
    assert_eq!(back, serde_json::json!(["ControlLeft", "Alt+N"]));
}
