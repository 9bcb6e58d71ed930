//! Lets a build script hash its crate's source, to tell when a cached sample world is stale.
//!
//! Each crate hashes itself, since a packaged crate cannot see the others' files.

use std::{
    fs,
    hash::{DefaultHasher, Hash, Hasher},
    io,
    path::{Path, PathBuf},
};

/// Sets `FINGERPRINT` for the crate being built, from all but the tests in these folders of it.
pub fn emit(folders: &[&str]) -> io::Result<()> {
    let mut files = Vec::new();
    folders.iter().try_for_each(|folder| list(Path::new(folder), &mut files))?;
    // A new file matters only once another names it.
    files.iter().for_each(|file| println!("cargo::rerun-if-changed={}", file.display()));
    println!("cargo::rustc-env=FINGERPRINT={:016x}", hash(&files)?);
    Ok(())
}

fn list(folder: &Path, files: &mut Vec<PathBuf>) -> io::Result<()> {
    let entries = fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
    let mut paths = entries.collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths.into_iter().filter(|path| path.file_stem() != Some("tests".as_ref())) {
        if path.is_dir() {
            list(&path, files)?;
        } else if path.is_file() {
            files.push(path);
        }
    }
    Ok(())
}

fn hash(files: &[PathBuf]) -> io::Result<u64> {
    let mut hasher = DefaultHasher::new();
    for file in files {
        fs::read(file)?.hash(&mut hasher);
    }
    Ok(hasher.finish())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_changes_with_any_source_but_not_with_tests_or_the_folders_place() {
        let fingerprint = |code: &str, test: &str| {
            let dir = tempfile::tempdir().unwrap();
            fs::create_dir_all(dir.path().join("deep/tests")).unwrap();
            for (name, text) in [("deep/a.rs", code), ("deep/tests/b.rs", test), ("tests.rs", test)]
            {
                fs::write(dir.path().join(name), text).unwrap();
            }
            let mut files = Vec::new();
            list(dir.path(), &mut files).unwrap();
            hash(&files).unwrap()
        };
        assert_eq!(fingerprint("one", "old"), fingerprint("one", "new"));
        assert_ne!(fingerprint("one", "old"), fingerprint("two", "old"));
    }
}
