//! Keys as a player would name them.

use std::collections::BTreeMap;

use config::{Button, Chord};

/// What this player's keys are marked with, where that is known. Keys go by their US places.
#[derive(Default)]
pub struct KeyCaps(BTreeMap<Button, char>);

impl KeyCaps {
    /// `typed` is what the key types with no modifier.
    pub fn learn(&mut self, button: Button, typed: char) {
        // Digits are on every layout's top row, with or without Shift.
        let has_own_name = button.name().starts_with(|it: char| it.is_ascii_digit())
            || button.name().starts_with("Numpad");
        if !has_own_name && !typed.is_whitespace() && !typed.is_control() {
            let capital = typed.to_uppercase();
            self.0.insert(
                button,
                capital.clone().next().filter(|_| capital.len() == 1).unwrap_or(typed),
            );
        }
    }

    /// A key as its cap reads.
    pub(crate) fn label(&self, chord: Chord) -> String {
        let (whole, name) = (chord.to_string(), chord.button.name());
        let modifiers = &whole[..whole.len() - name.len()];
        match self.0.get(&chord.button) {
            _ if chord.button.is_on_gamepad() => {
                whole.replace("Alt", "LT").replace("Ctrl", "RT").replace("Pad", "")
            }
            Some(cap) => format!("{modifiers}{cap}"),
            None => us_label(chord),
        }
    }
}

fn us_label(chord: Chord) -> String {
    const CAPS: [(&str, &str); 25] = [
        ("MouseLeft", "Left mouse"),
        ("MouseRight", "Right mouse"),
        ("MouseMiddle", "Middle mouse"),
        ("ShiftLeft", "Shift"),
        ("ControlLeft", "Ctrl"),
        ("AltLeft", "Alt"),
        ("Escape", "Esc"),
        ("Numpad", "Pad "),
        ("Add", "+"),
        ("Subtract", "-"),
        ("Multiply", "*"),
        ("Divide", "/"),
        ("Decimal", "."),
        ("Backquote", "`"),
        ("Minus", "-"),
        ("Equal", "="),
        ("BracketLeft", "["),
        ("BracketRight", "]"),
        ("IntlBackslash", "<"),
        ("Backslash", "\\"),
        ("Slash", "/"),
        ("Semicolon", ";"),
        ("Quote", "'"),
        ("Comma", ","),
        ("Period", "."),
    ];
    CAPS.iter().fold(chord.to_string(), |label, (name, cap)| label.replace(name, cap))
}
