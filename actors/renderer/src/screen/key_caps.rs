//! Asks the system what each key types, so that hints can name keys before any has been pressed.

use config::Button;

/// Wayland desktops answer through XWayland.
#[cfg(target_os = "linux")]
pub(super) fn of_this_keyboard() -> Option<Vec<(Button, char)>> {
    use winit::{keyboard::PhysicalKey, platform::scancode::PhysicalKeyExtScancode};
    use x11rb::protocol::xproto::ConnectionExt;

    /// X numbers keys from this much above the kernel. Those that type come within the next hundred.
    const FIRST: u8 = 8;
    let (display, _) = x11rb::connect(None).ok()?;
    let mapping = display.get_keyboard_mapping(FIRST, 100).ok()?.reply().ok()?;
    let plain = mapping.keysyms.iter().step_by(usize::from(mapping.keysyms_per_keycode).max(1));
    let cap = |(scancode, &keysym): (u32, &u32)| {
        let latin = char::from_u32(keysym).filter(|_| keysym < 0x100);
        Some((super::buttons::of_key(PhysicalKey::from_scancode(scancode))?, latin?))
    };
    Some((0..).zip(plain).filter_map(cap).collect())
}

/// Elsewhere each key's name is learnt when it is first pressed.
#[cfg(not(target_os = "linux"))]
pub(super) fn of_this_keyboard() -> Option<Vec<(Button, char)>> {
    None
}
