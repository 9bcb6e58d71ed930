//! What a gamepad's buttons do, in either preset, until the player gives one to another action.

use crate::{Action, Chord};

const BUTTONS: [(&str, Action); 30] = [
    ("PadA", Action::Use),
    ("PadB", Action::Menu),
    ("PadX", Action::Attack),
    ("PadY", Action::Jump),
    ("PadRB", Action::NextTarget),
    ("PadLB", Action::PreviousTarget),
    ("PadStart", Action::Inventory),
    ("PadLeftStick", Action::Autorun),
    ("PadRightStick", Action::DefaultView),
    ("PadUp", Action::Map),
    ("PadDown", Action::Stance),
    ("PadLeft", Action::Journal),
    ("PadRight", Action::Character),
    ("Alt+PadA", Action::QuickSlot1),
    ("Alt+PadB", Action::QuickSlot2),
    ("Alt+PadX", Action::QuickSlot3),
    ("Alt+PadY", Action::QuickSlot4),
    ("Alt+PadUp", Action::QuickSlot5),
    ("Alt+PadRight", Action::QuickSlot6),
    ("Alt+PadDown", Action::QuickSlot7),
    ("Alt+PadLeft", Action::QuickSlot8),
    ("Ctrl+PadA", Action::PickUp),
    ("Ctrl+PadB", Action::Build),
    ("Ctrl+PadX", Action::Examine),
    ("Ctrl+PadY", Action::Spellbook),
    ("Ctrl+PadStart", Action::Chat),
    ("Ctrl+PadUp", Action::CameraNearer),
    ("Ctrl+PadDown", Action::CameraFarther),
    ("Ctrl+PadLeft", Action::LessPower),
    ("Ctrl+PadRight", Action::MorePower),
];

pub(crate) fn usual_buttons(action: Action) -> impl Iterator<Item = Chord> {
    BUTTONS.iter().filter(move |it| it.1 == action).map(|it| it.0.parse().expect("it is a chord"))
}
