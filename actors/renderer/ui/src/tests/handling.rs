//! The gamepad, the panels' places, keyboards that are not American, and the chat's extras.

use api::{chat::Channel, movement::Controls};
use config::{Action, Button};
use egui::vec2;
use glam::Vec2;

use super::Desk;
use crate::dialog::Dialog;

fn type_line(desk: &mut Desk, line: &str) {
    desk.tap("Enter");
    desk.pass([egui::Event::Text(line.into())]);
    desk.tap("Enter");
}

#[test]
fn the_left_stick_runs_until_a_panel_opens_and_then_works_the_panel() {
    let mut desk = Desk::in_world();
    desk.hold_pad("", Vec2::Y);
    assert_eq!(desk.controls(), [Controls { forward: 1, ..Controls::default() }]);

    desk.tap_pad("PadB");
    desk.orders();
    desk.point_pad_at("Settings");
    desk.tap_pad("PadA");

    assert_eq!(desk.interface.dialog(), Some(Dialog::Settings));
    assert_eq!(desk.ordered(), "[]");
}

#[test]
fn a_gamepad_types_in_the_chat() {
    let mut desk = Desk::in_world();
    desk.hold_pad("PadRT", Vec2::ZERO);
    desk.hold_pad("PadRT PadStart", Vec2::ZERO);
    desk.hold_pad("", Vec2::ZERO);
    desk.tap_pad("PadDown PadY PadY PadX PadDown PadY PadStart");
    assert_eq!(desk.ordered(), r#"[Command(Chat(Say("qa")))]"#);
}

#[test]
fn a_panel_stays_where_it_was_dragged_and_a_locked_one_does_not_move() {
    let open = |desk: &mut Desk| {
        desk.change_state(|state| _ = state.panels.insert(api::panels::Panel::Inventory));
        desk.place_of("INVENTORY")
    };
    let mut desk = Desk::in_world();
    let goal = open(&mut desk) + vec2(-300.0, 80.0);
    desk.drag("INVENTORY", goal);
    desk.pass([]);
    desk.save();

    let mut next_day = Desk::in_world();
    next_day.interface.configure(desk.interface.known.settings.clone());
    assert!(open(&mut next_day).distance(goal) < 2.0);

    type_line(&mut next_day, "/lockui");
    next_day.save();
    next_day.drag("INVENTORY", goal + vec2(100.0, 0.0));
    assert!(next_day.place_of("INVENTORY").distance(goal) < 2.0);
}

#[test]
fn keys_are_named_as_they_are_marked() {
    let mut desk = Desk::in_world();
    desk.interface.known.key_caps.learn(Button::named("W").unwrap(), 'z');
    assert_eq!(desk.interface.known.key_for(Action::Forward), "Z");
}

#[test]
fn rebinding_says_what_it_displaces() {
    let mut desk = Desk::in_world();
    desk.tap("F11");
    desk.click("Keys");
    desk.click("Forward key 1");
    desk.tap("S");
    assert!(desk.shows("S no longer does “Back”."));
}

#[test]
fn the_log_takes_the_lines_between_two_commands_and_its_name_is_no_path() {
    let mut desk = Desk::in_world();
    desk.interface.set_clock(|| [7, 5, 0]);
    desk.interface.say(Channel::Tell, "before");
    type_line(&mut desk, "/log ../up");
    desk.interface.take_logged();
    desk.interface.say(Channel::Tell, "during");
    assert_eq!(
        desk.interface.take_logged(),
        Some(("---up.txt".into(), "07:05:00 during\n".into()))
    );

    type_line(&mut desk, "/log");
    desk.interface.say(Channel::Tell, "after");
    assert_eq!(desk.interface.take_logged(), None);
}

#[test]
fn a_gesture_in_stars_is_acted_and_day_holds_the_sun() {
    let mut desk = Desk::in_world();
    type_line(&mut desk, "*wave*");
    assert!(desk.ordered().starts_with("[Act(Motion("));
    type_line(&mut desk, "/day");
    type_line(&mut desk, "/day");
    assert_eq!(desk.ordered(), r#"[Run("time pin 0.42"), Run("time unpin")]"#);
}

#[test]
fn a_caption_shows_for_a_few_seconds() {
    let mut desk = Desk::in_world();
    desk.interface.caption("A gate opens".into(), types::Moment::START);
    assert!(desk.paints("[A gate opens]"));
    (0..160).for_each(|_| _ = desk.pass([]));
    assert!(!desk.paints("[A gate opens]"));
}
