//! Which buttons are down, and what the player's bindings make of them.

use std::collections::BTreeSet;

use config::{Action, Button, Chord, Modifiers};

#[derive(Default)]
pub(crate) struct Keymap {
    bindings: Vec<(Chord, Action)>,
    down: BTreeSet<Button>,
    pub(crate) is_building: bool,
}

impl Keymap {
    pub(crate) fn bind(&mut self, input: &config::Input) {
        let bindings_of =
            |action| input.chords_with_gamepad(action).into_iter().map(move |key| (key, action));
        self.bindings = Action::all().flat_map(bindings_of).collect();
    }

    /// Returns the action that the press begins. A key that repeats begins nothing.
    pub(crate) fn press(&mut self, button: Button) -> Option<Action> {
        self.down.insert(button).then(|| self.action_of(button)).flatten()
    }

    pub(crate) fn release(&mut self, button: Button) {
        self.down.remove(&button);
    }

    pub(crate) fn release_all(&mut self) {
        self.down.clear();
    }

    /// Leaves the mouse alone, which can still look around while the keys are typing.
    pub(crate) fn release_keys(&mut self) {
        self.down.retain(|button| button.is_on_mouse());
    }

    pub(crate) fn held(&self) -> impl Iterator<Item = Button> {
        self.down.iter().copied()
    }

    pub(crate) fn holds(&self, action: Action) -> bool {
        self.held().any(|button| self.action_of(button) == Some(action))
    }

    /// 1 or -1 while one of two opposed actions is held, else 0.
    pub(crate) fn axis(&self, negative: Action, positive: Action) -> i8 {
        i8::from(self.holds(positive)) - i8::from(self.holds(negative))
    }

    pub(crate) fn modifiers(&self) -> Modifiers {
        let held = |side: &str| self.down.iter().any(|button| button.name().starts_with(side));
        Modifiers {
            control: held("Control") || held("PadRT"),
            alt: held("Alt") || held("PadLT"),
            shift: held("Shift"),
        }
    }

    /// The binding that uses most of the held modifiers wins. Spare ones are allowed, so that
    /// Shift+W still goes forward.
    pub(crate) fn action_of(&self, button: Button) -> Option<Action> {
        let held = self.modifiers();
        self.bindings
            .iter()
            .filter(|(chord, _)| chord.button == button && chord.modifiers.within(held))
            .filter(|(_, action)| action.applies(self.is_building))
            .max_by_key(|(chord, _)| chord.modifiers.count())
            .map(|&(_, action)| action)
    }
}
