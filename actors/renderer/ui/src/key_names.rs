//! Keys as a player would name them.

use config::{Action, Chord};

/// A key as its cap reads.
pub(crate) fn key_label(chord: Chord) -> String {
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

/// The first key for `action`, to name in a sentence.
pub(crate) fn key_for(input: &config::Input, action: Action) -> String {
    input.chords(action).first().map_or_else(|| "(no key)".to_owned(), |&chord| key_label(chord))
}
