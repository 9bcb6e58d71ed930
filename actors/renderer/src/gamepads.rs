//! The edge: what the machine's gamepads are doing, taken together.

use config::Button;
use gilrs::{Axis, Button as Pad, EventType, Gilrs};
use glam::Vec2;
use ui::Gamepad;

const BUTTONS: [(Pad, &str); 16] = [
    (Pad::South, "PadA"),
    (Pad::East, "PadB"),
    (Pad::West, "PadX"),
    (Pad::North, "PadY"),
    (Pad::LeftTrigger, "PadLB"),
    (Pad::RightTrigger, "PadRB"),
    (Pad::LeftTrigger2, "PadLT"),
    (Pad::RightTrigger2, "PadRT"),
    (Pad::Select, "PadBack"),
    (Pad::Start, "PadStart"),
    (Pad::LeftThumb, "PadLeftStick"),
    (Pad::RightThumb, "PadRightStick"),
    (Pad::DPadUp, "PadUp"),
    (Pad::DPadDown, "PadDown"),
    (Pad::DPadLeft, "PadLeft"),
    (Pad::DPadRight, "PadRight"),
];

/// Worn sticks rest further out than drivers allow for.
const DEAD_ZONE: f32 = 0.15;

#[derive(Default)]
pub(crate) struct Gamepads {
    /// Opened when first wanted. It holds `None` if the system would not list them.
    system: Option<Option<Gilrs>>,
}

impl Gamepads {
    /// A button that has been pressed since the last time counts as held, however brief its press.
    pub(crate) fn poll(&mut self) -> Gamepad {
        let open = || {
            Gilrs::new()
                .inspect_err(|error| tracing::info!("there will be no gamepads: {error}"))
                .ok()
        };
        let Some(system) = self.system.get_or_insert_with(open) else { return Gamepad::default() };
        let press = |event: gilrs::Event| match event.event {
            EventType::ButtonPressed(button, _) => Some(button),
            _ => None,
        };
        let pressed: Vec<_> =
            std::iter::from_fn(|| system.next_event()).filter_map(press).collect();
        let pads = || system.gamepads().map(|(_, pad)| pad);
        let stick = |[x, y]: [Axis; 2]| {
            pads()
                .map(|pad| Vec2::new(pad.value(x), pad.value(y)))
                .find(|it| it.length() > DEAD_ZONE)
        };
        let held = BUTTONS.iter().filter(|(button, _)| {
            pressed.contains(button) || pads().any(|pad| pad.is_pressed(*button))
        });
        Gamepad {
            buttons: held.filter_map(|(_, name)| Button::named(name)).collect(),
            left: stick([Axis::LeftStickX, Axis::LeftStickY])
                .unwrap_or_default()
                .clamp_length_max(1.0),
            right: stick([Axis::RightStickX, Axis::RightStickY])
                .unwrap_or_default()
                .clamp_length_max(1.0),
        }
    }
}
