//! A copy of the home-made world's source, to be edited.

use std::{
    fs,
    path::{Path, PathBuf},
};

use tempfile::TempDir;

pub(crate) struct Homemade(TempDir);

impl Homemade {
    pub(crate) fn new() -> Self {
        let dir = tempfile::tempdir().unwrap();
        for file in super::fixture_world().with_file_name("homemade").read_dir().unwrap().flatten()
        {
            fs::copy(file.path(), dir.path().join(file.file_name())).unwrap();
        }
        Self(dir)
    }

    pub(crate) fn dir(&self) -> &Path {
        self.0.path()
    }

    pub(crate) fn main_file(&self) -> PathBuf {
        self.dir().join("world.toml")
    }

    /// Makes all the changes in one save.
    #[track_caller]
    pub(crate) fn edit(&self, changes: &[(&str, &str)]) {
        let mut text = fs::read_to_string(self.main_file()).unwrap();
        for (old, new) in changes {
            assert!(text.contains(old), "{old}");
            text = text.replace(old, new);
        }
        fs::write(self.main_file(), text).unwrap();
    }
}
