//! Everything a key can do, and the keys that each preset gives it.

use serde::{Deserialize, Serialize};

types::keywords! {
    pub enum InputPreset { Wasd, Retail }
}

/// Each row is the action, its name in the file, its label, its WASD keys and its retail keys.
macro_rules! actions {
    ($($group:literal {$($action:ident $name:literal $label:literal $wasd:literal $retail:literal)*})*) => {
        /// Something that a key or mouse button can be bound to.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String")]
        pub enum Action {
            $($(#[serde(rename = $name)] $action,)*)*
        }

        impl Action {
            /// Every action, under the heading that lists show it with.
            pub const GROUPS: &[(&str, &[Self])] = &[$(($group, &[$(Self::$action),*])),*];

            /// Its name under `[input.bindings]`.
            pub fn name(self) -> &'static str {
                match self { $($(Self::$action => $name,)*)* }
            }

            pub fn label(self) -> &'static str {
                match self { $($(Self::$action => $label,)*)* }
            }

            pub(crate) fn preset_keys(self, preset: InputPreset) -> &'static str {
                match preset {
                    InputPreset::Wasd => match self { $($(Self::$action => $wasd,)*)* },
                    InputPreset::Retail => match self { $($(Self::$action => $retail,)*)* },
                }
            }
        }
    };
}

actions! {
    "Moving" {
        Forward "forward" "Forward" "W Up" "W Up"
        Back "back" "Back" "S Down" "X Down"
        SidestepLeft "sidestep_left" "Sidestep left" "A" "Z Alt+A Alt+Left"
        SidestepRight "sidestep_right" "Sidestep right" "D" "C Alt+D Alt+Right"
        TurnLeft "turn_left" "Turn left" "Left" "A Left"
        TurnRight "turn_right" "Turn right" "Right" "D Right"
        Jump "jump" "Jump (hold to charge)" "Space" "Space"
        Walk "walk" "Walk (hold)" "ShiftLeft" "ShiftLeft"
        Autorun "autorun" "Keep running" "Q" "Q"
        Stop "stop" "Stop" "X" "S"
    }
    "Camera" {
        MouseLook "mouse_look" "Look and turn (hold)" "MouseRight" "MouseMiddle"
        MouseOrbit "mouse_orbit" "Swing the camera (hold)" "MouseMiddle" "MouseRight"
        SteerCamera "steer_camera" "Arrows steer it (hold)" "F2 NumpadDivide" "F2 NumpadDivide"
        CameraLeft "camera_left" "Swing left" "Numpad4" "Numpad4"
        CameraRight "camera_right" "Swing right" "Numpad6" "Numpad6"
        CameraUp "camera_up" "Raise" "Numpad8" "Numpad8"
        CameraDown "camera_down" "Lower" "Numpad2" "Numpad2"
        CameraNearer "camera_nearer" "Nearer" "NumpadSubtract" "NumpadSubtract"
        CameraFarther "camera_farther" "Farther" "NumpadAdd" "NumpadAdd"
        DefaultView "default_view" "Default view" "Home Numpad0" "Numpad0"
        FirstPerson "first_person" "First person" "V NumpadDecimal" "NumpadDecimal"
        LookDown "look_down" "Look down" "Numpad5" "Numpad5"
        MapView "map_view" "View from above" "NumpadEnter" "NumpadEnter"
        FreeCamera "free_camera" "Free camera" "Ctrl+F" "Ctrl+F"
    }
    "Doing" {
        Use "use" "Use" "E" "R"
        Examine "examine" "Examine" "R" "E"
        PickUp "pick_up" "Pick up" "F" "F"
        SplitStack "split_stack" "Split a stack" "Alt+T" "T"
        Chat "chat" "Chat" "Enter" "Enter Tab"
        SlashCommand "slash_command" "Type a /command" "Slash" ""
        Build "build" "Build mode" "B" "Ctrl+B"
        Screenshot "screenshot" "Screenshot" "F12 NumpadMultiply" "NumpadMultiply"
        SaveRewind "save_rewind" "Save the last minutes" "Ctrl+F12" "Ctrl+F12"
        Mute "mute" "Mute" "Ctrl+M" "Ctrl+M"
        LogOut "log_out" "Log out" "Shift+Escape" "Shift+Escape"
    }
    "Fighting" {
        NextTarget "next_target" "Next monster, or thing" "Tab" ""
        PreviousTarget "previous_target" "The one before" "Shift+Tab" ""
        Attack "attack" "Attack" "T" ""
        Stance "stance" "Weapon out, or away" "Z" "Backquote"
        AttackLow "attack_low" "Low, or previous spell" "Delete" "Delete"
        AttackMiddle "attack_middle" "Middle, or cast" "End" "End"
        AttackHigh "attack_high" "High, or next spell" "PageDown" "PageDown"
        LessPower "less_power" "Quicker, or previous bar" "Insert" "Insert"
        MorePower "more_power" "Harder, or next bar" "PageUp" "PageUp"
        LastAttacker "last_attacker" "Select your attacker" "N" "Home"
    }
    "Panels" {
        Menu "menu" "Close, or the menu" "Escape" "Escape"
        Help "help" "Help" "F1" "F1"
        Inventory "inventory" "Inventory" "I" "F12"
        Character "character" "Character sheet" "C" "F8 F9"
        Journal "journal" "Journal" "F4" "Ctrl+J"
        Spellbook "spellbook" "Spellbook" "K" "F5"
        Components "components" "Components" "F6" "F6"
        Fellowship "fellowship" "Fellowship and friends" "O" "F4"
        Allegiance "allegiance" "Allegiance" "F3" "F3"
        Map "map" "World map" "M F10" "F10"
        Gates "gates" "Gate network" "G" "Ctrl+G"
        Settings "settings" "Settings" "F11" "F11"
        Console "console" "Console" "Backquote F7" "F7"
    }
    "Quick bar" {
        MakeShortcut "make_shortcut" "Add the selection" "0" "0"
        QuickSlot1 "quick_slot_1" "Slot 1" "1" "1"
        QuickSlot2 "quick_slot_2" "Slot 2" "2" "2"
        QuickSlot3 "quick_slot_3" "Slot 3" "3" "3"
        QuickSlot4 "quick_slot_4" "Slot 4" "4" "4"
        QuickSlot5 "quick_slot_5" "Slot 5" "5" "5"
        QuickSlot6 "quick_slot_6" "Slot 6" "6" "6"
        QuickSlot7 "quick_slot_7" "Slot 7" "7" "7"
        QuickSlot8 "quick_slot_8" "Slot 8" "8" "8"
        QuickSlot9 "quick_slot_9" "Slot 9" "9" "9"
        QuickSlot10 "quick_slot_10" "Slot 10" "Alt+1" "Alt+1"
        QuickSlot11 "quick_slot_11" "Slot 11" "Alt+2" "Alt+2"
        QuickSlot12 "quick_slot_12" "Slot 12" "Alt+3" "Alt+3"
        QuickSlot13 "quick_slot_13" "Slot 13" "Alt+4" "Alt+4"
        QuickSlot14 "quick_slot_14" "Slot 14" "Alt+5" "Alt+5"
        QuickSlot15 "quick_slot_15" "Slot 15" "Alt+6" "Alt+6"
        QuickSlot16 "quick_slot_16" "Slot 16" "Alt+7" "Alt+7"
        QuickSlot17 "quick_slot_17" "Slot 17" "Alt+8" "Alt+8"
        QuickSlot18 "quick_slot_18" "Slot 18" "Alt+9" "Alt+9"
    }
    "Building" {
        BaseTool "base_tool" "Base block" "1" "1"
        RingTool "ring_tool" "Ring block" "2" "2"
        ChevronTool "chevron_tool" "Chevron block" "3" "3"
        DhdTool "dhd_tool" "Dial device" "4" "4"
        BreakTool "break_tool" "Break" "5" "5"
        CamouflageTool "camouflage_tool" "Camouflage" "6" "6"
    }
    "Selecting" {
        NearestThing "nearest_thing" "Nearest of anything" "Backspace" "Backspace"
        PreviousThing "previous_thing" "Previous of anything" "Minus" "Minus"
        NextThing "next_thing" "Next of anything" "Equal" "Equal"
        NearestItem "nearest_item" "Nearest item" "Backslash" "Backslash"
        PreviousItem "previous_item" "Previous item" "BracketLeft" "BracketLeft"
        NextItem "next_item" "Next item" "BracketRight" "BracketRight"
        NearestCreature "nearest_creature" "Nearest creature" "Quote" "Quote"
        PreviousCreature "previous_creature" "Previous creature" "L" "L"
        NextCreature "next_creature" "Next creature" "Semicolon" "Semicolon"
        NearestPlayer "nearest_player" "Nearest player" "" "Slash"
        PreviousPlayer "previous_player" "Previous player" "Comma" "Comma"
        NextPlayer "next_player" "Next player" "Period" "Period"
        LastSelection "last_selection" "Previous selection" "P" "P"
    }
    "Gestures" {
        Stand "stand" "Stand" "Y" "Y"
        Sit "sit" "Sit" "Alt+C" "G"
        Crouch "crouch" "Crouch" "H" "H"
        Sleep "sleep" "Sleep" "Alt+Z" "B"
        Cry "cry" "Cry" "U" "U"
        Laugh "laugh" "Laugh" "Alt+I" "I"
        Cheer "cheer" "Cheer" "Alt+O" "O"
        Wave "wave" "Wave" "J" "J"
        Point "point" "Point" "Alt+K" "K"
    }
}

impl Action {
    /// The quick bar's slots, in order.
    #[rustfmt::skip]
    pub const QUICK_SLOTS: [Self; 18] = {
        use Action::*;
        [
            QuickSlot1, QuickSlot2, QuickSlot3, QuickSlot4, QuickSlot5, QuickSlot6, QuickSlot7,
            QuickSlot8, QuickSlot9, QuickSlot10, QuickSlot11, QuickSlot12, QuickSlot13,
            QuickSlot14, QuickSlot15, QuickSlot16, QuickSlot17, QuickSlot18,
        ]
    };

    pub fn all() -> impl Iterator<Item = Self> {
        Self::GROUPS.iter().flat_map(|(_, actions)| actions.iter().copied())
    }

    /// Whether its keys work now. Build mode has its tools in place of the quick bar.
    pub fn applies(self, is_building: bool) -> bool {
        if is_building {
            !Self::QUICK_SLOTS.contains(&self)
        } else {
            !(Self::BaseTool..=Self::CamouflageTool).contains(&self)
        }
    }

    /// Whether the two ever apply at once, and so cannot share a key.
    pub fn competes_with(self, other: Self) -> bool {
        [false, true].into_iter().any(|building| self.applies(building) && other.applies(building))
    }

    /// Its dotted key, such as `input.bindings.jump`.
    pub fn key(self) -> String {
        format!("input.bindings.{}", self.name())
    }
}

impl TryFrom<String> for Action {
    type Error = &'static str;

    fn try_from(name: String) -> Result<Self, Self::Error> {
        let named = Self::all().find(|action| action.name().eq_ignore_ascii_case(&name));
        named.ok_or("there is no such action; `config get input.bindings` lists them")
    }
}
