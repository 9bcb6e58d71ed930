//! The settings in force: those of the file, under those set for this run only.

use config::{Edit, Problem, Settings};
use shared::settings::Changed;

pub(crate) struct Layers {
    file: Settings,
    overrides: Vec<Edit>,
    in_force: Settings,
}

impl Layers {
    pub(crate) fn new(file: Settings) -> Self {
        Self { in_force: file.clone(), file, overrides: Vec::new() }
    }

    pub(crate) fn file(&self) -> &Settings {
        &self.file
    }

    pub(crate) fn in_force(&self) -> &Settings {
        &self.in_force
    }

    /// Every key that is not at its default.
    pub(crate) fn changes(&self) -> Vec<Changed> {
        let defaults = Settings::default();
        let changed = |key: config::Key| {
            let key = key.dotted();
            let (value, default) = (self.in_force.get(&key).ok()?, defaults.get(&key).ok()?);
            let from =
                if self.file.get(&key).as_ref() == Ok(&value) { "file" } else { "config set" };
            (value != default).then_some(Changed { key, value, default, from })
        };
        Settings::keys().into_iter().filter_map(changed).collect()
    }

    pub(crate) fn set_for_this_run(&mut self, edit: Edit) -> Result<(), Problem> {
        edit.apply(&mut self.in_force)?;
        self.overrides.retain(|older| older.key != edit.key);
        self.overrides.push(edit);
        Ok(())
    }

    /// Takes edits that are about to be written to the file: all of them, or none.
    pub(crate) fn edit_file(&mut self, edits: &[Edit]) -> Result<(), Problem> {
        let mut file = self.file.clone();
        edits.iter().try_for_each(|edit| edit.apply(&mut file))?;
        self.overrides.retain(|older| edits.iter().all(|edit| edit.key != older.key));
        self.replace_file(file);
        Ok(())
    }

    /// The latest change to a key wins, so a key that changed in the file loses its override.
    pub(crate) fn replace_file(&mut self, file: Settings) {
        self.in_force = file.clone();
        self.overrides.retain(|edit| {
            file.get(&edit.key) == self.file.get(&edit.key)
                && edit.apply(&mut self.in_force).is_ok()
        });
        self.file = file;
    }
}
