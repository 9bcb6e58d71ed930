//! The window's own dialogs. They are not in the game's state, since they must work while session
//! is paused, stuck or not connected.

/// The dialog in the middle of the screen. There is one at a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialog {
    Menu,
    Help,
    Settings,
    Map,
    Gates,
    Dhd,
    ConfirmDeath,
    Join,
    Invite,
}
