//! Keys and mouse buttons as the config file names them, such as `Shift+Escape`.

use std::{fmt, str::FromStr};

use serde::{Deserialize, Serialize};

/// Keys go by their place on a US keyboard, so WASD stays under the left hand in any layout.
const BUTTON_NAMES: &str = "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z \
    0 1 2 3 4 5 6 7 8 9 F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 Up Down Left Right \
    Space Enter Escape Tab Backspace Insert Delete Home End PageUp PageDown \
    Backquote Minus Equal BracketLeft BracketRight Backslash IntlBackslash Semicolon Quote \
    Comma Period Slash CapsLock NumLock ScrollLock PrintScreen Pause \
    ShiftLeft ShiftRight ControlLeft ControlRight AltLeft AltRight \
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9 \
    NumpadAdd NumpadSubtract NumpadMultiply NumpadDivide NumpadDecimal NumpadEnter \
    MouseLeft MouseRight MouseMiddle MouseBack MouseForward \
    PadA PadB PadX PadY PadLB PadRB PadLT PadRT PadBack PadStart PadLeftStick PadRightStick \
    PadUp PadDown PadLeft PadRight";

/// One key or mouse button.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Button(&'static str);

impl Button {
    /// The button with this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        BUTTON_NAMES.split(' ').find(|known| known.eq_ignore_ascii_case(name)).map(Self)
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    pub fn is_on_mouse(self) -> bool {
        self.0.starts_with("Mouse")
    }

    /// Its buttons have an Xbox pad's names. The left trigger counts as Alt, and the right as Ctrl.
    pub fn is_on_gamepad(self) -> bool {
        self.0.starts_with("Pad")
    }

    pub fn is_modifier(self) -> bool {
        ["Shift", "Control", "Alt", "PadLT", "PadRT"]
            .iter()
            .any(|modifier| self.0.starts_with(modifier))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Modifiers {
    pub control: bool,
    pub alt: bool,
    pub shift: bool,
}

impl Modifiers {
    /// Whether all of these are among `held`.
    pub fn within(self, held: Self) -> bool {
        self.control <= held.control && self.alt <= held.alt && self.shift <= held.shift
    }

    pub fn count(self) -> u8 {
        u8::from(self.control) + u8::from(self.alt) + u8::from(self.shift)
    }
}

/// A button, and the modifiers that must be held with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chord {
    pub modifiers: Modifiers,
    pub button: Button,
}

impl FromStr for Chord {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut words = text.split('+').map(str::trim);
        let last = words.next_back().unwrap_or_default();
        let button = Button::named(last).ok_or_else(|| {
            format!("{last:?} is not a key; names look like W, Up, Space, ShiftLeft or MouseRight")
        })?;
        let mut modifiers = Modifiers::default();
        for word in words {
            match word.to_ascii_lowercase().as_str() {
                "ctrl" | "control" => modifiers.control = true,
                "alt" => modifiers.alt = true,
                "shift" => modifiers.shift = true,
                _ => return Err(format!("{word:?} is not Ctrl, Alt or Shift")),
            }
        }
        Ok(Self { modifiers, button })
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Modifiers { control, alt, shift } = self.modifiers;
        for (held, prefix) in [(control, "Ctrl+"), (alt, "Alt+"), (shift, "Shift+")] {
            if held {
                f.write_str(prefix)?;
            }
        }
        f.write_str(self.button.name())
    }
}

impl Serialize for Chord {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Chord {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
