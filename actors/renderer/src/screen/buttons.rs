//! Gives winit's keys and mouse buttons the names that the config file uses.

use config::Button;
use winit::{event::MouseButton, keyboard::PhysicalKey};

pub(super) fn of_key(key: PhysicalKey) -> Option<Button> {
    let PhysicalKey::Code(code) = key else { return None };
    // winit names its variants after the W3C's key codes, and ours are those less a prefix.
    let code = format!("{code:?}");
    let short = ["Key", "Digit", "Arrow"].iter().find_map(|prefix| code.strip_prefix(prefix));
    Button::named(short.unwrap_or(&code))
}

pub(super) fn of_mouse(button: MouseButton) -> Option<Button> {
    Button::named(&format!("Mouse{button:?}"))
}

#[cfg(test)]
mod tests {
    use winit::keyboard::KeyCode;

    use super::*;

    #[test]
    fn keys_have_the_names_of_the_config_file() {
        for (code, name) in [
            (KeyCode::KeyW, "W"),
            (KeyCode::Digit7, "7"),
            (KeyCode::ArrowUp, "Up"),
            (KeyCode::ShiftLeft, "ShiftLeft"),
            (KeyCode::NumpadDivide, "NumpadDivide"),
            (KeyCode::Backquote, "Backquote"),
        ] {
            assert_eq!(of_key(PhysicalKey::Code(code)).map(Button::name), Some(name));
        }
        assert_eq!(of_mouse(MouseButton::Middle).map(Button::name), Some("MouseMiddle"));
        assert_eq!(of_mouse(MouseButton::Other(12)), None);
    }
}
