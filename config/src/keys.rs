//! Gets and sets one setting by its dotted key, as the console and the settings panel do.

use serde::Serialize;
pub use serde_json::Value;

use crate::{Action, Edit, Input, Problem, Settings};

/// The value at a dotted `path` inside `section`; the whole section if the path is empty.
///
/// An actor answers `config get` with this, from the section that it holds.
pub fn lookup(section: &impl Serialize, path: &str) -> Option<Value> {
    // By way of text, so that an `f32` of 0.8 reads 0.8 and not 0.800000011920929.
    let whole: Value = serde_json::from_str(&serde_json::to_string(section).ok()?).ok()?;
    let mut names = path.split_terminator('.');
    names.try_fold(&whole, |value, name| value.get(name)).cloned()
}

impl Input {
    /// This section with every action's keys written out, the preset's included.
    pub(crate) fn spelled_out(&self) -> Self {
        let bindings = Action::all().map(|action| (action, self.chords(action))).collect();
        Self { bindings, ..self.clone() }
    }
}

impl Settings {
    /// The value of a key or of a whole section. An unset option is null.
    pub fn get(&self, key: &str) -> Result<Value, Problem> {
        let spelled_out = Self { input: self.input.spelled_out(), ..self.clone() };
        lookup(&spelled_out, key).ok_or_else(|| Problem::unknown(key))
    }

    /// Sets a key from text as a person types it: a TOML value or a bare word. `default`
    /// restores the default, and `none` unsets an option. On failure nothing changes.
    pub fn set(&mut self, key: &str, text: &str) -> Result<(), Problem> {
        self.apply(&Edit::typed(key, text)?)
    }

    /// Makes one change, if the result is valid.
    pub fn apply(&mut self, edit: &Edit) -> Result<(), Problem> {
        let unwritable = |error: &dyn ToString| Problem::with(&edit.key, error.to_string());
        let text = toml::to_string(self).map_err(|error| unwritable(&error))?;
        let mut document = text.parse().map_err(|error| unwritable(&error))?;
        edit.apply_to(&mut document)?;
        // The line would be one of a text that nobody sees.
        let loaded = Self::parse(&document.to_string())
            .map_err(|problem| Problem { line: None, ..problem })?;
        if let Some(problem) = loaded.unknown.into_iter().next() {
            return Err(Problem { line: None, ..problem });
        }
        *self = loaded.settings;
        Ok(())
    }
}
