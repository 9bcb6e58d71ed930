//! Replaces the files of a build all together, or not at all.
//!
//! They are written in a folder within the output, whose renaming is the moment of success, and
//! then moved over the old ones. A running game keeps the old files, which it has open.

use std::{
    fs::{self, File},
    io,
    path::Path,
};

use content::Content;

use crate::error::{Error, Result};

/// What a build writes.
pub const FILES: [&str; 4] =
    [dat::PORTAL_FILE, dat::CELL_FILE, dat::LANGUAGE_FILE, Content::FILE_NAME];
const UNFINISHED: &str = ".waygate-writing";
const FINISHED: &str = ".waygate-written";

/// Refuses a folder whose DAT files are not an earlier build's.
pub(crate) fn check_vacant(dir: &Path) -> Result<()> {
    finish_build(dir)?;
    let has = |name| dir.join(name).exists();
    let is_unclaimed = FILES.into_iter().any(has) && !has(Content::FILE_NAME);
    let is_patched = dat::DatSet::open(dir).is_ok_and(|files| files.is_patched());
    if is_unclaimed || is_patched { Err(Error::Occupied(dir.to_owned())) } else { Ok(()) }
}

/// `write` makes the files in the folder that it is given.
pub(crate) fn replace(dir: &Path, write: impl FnOnce(&Path) -> Result<()>) -> Result<()> {
    fs::create_dir_all(dir).map_err(Error::io(dir))?;
    let _lock = lock(dir);
    move_in(dir)?;
    if let Some(obstacle) = FILES.map(|name| dir.join(name)).into_iter().find(|it| it.is_dir()) {
        return Err(Error::io(obstacle)(io::ErrorKind::IsADirectory.into()));
    }
    let scratch = dir.join(UNFINISHED);
    fs::remove_dir_all(&scratch).ok();
    fs::create_dir(&scratch).map_err(Error::io(dir))?;
    let written = write(&scratch).and_then(|()| commit(&scratch, dir).map_err(Error::io(dir)));
    if written.is_err() {
        fs::remove_dir_all(&scratch).ok();
    }
    written.and_then(|()| move_in(dir))
}

/// Completes a build in `dir` that was stopped while its files were being moved, if there was one.
pub fn finish_build(dir: &Path) -> Result<()> {
    if !dir.join(FINISHED).exists() {
        return Ok(());
    }
    let _lock = lock(dir);
    move_in(dir)
}

/// Makes builds into one folder take turns, on systems that can lock a folder.
fn lock(dir: &Path) -> io::Result<File> {
    let folder = File::open(dir)?;
    folder.lock().map(|()| folder)
}

fn commit(scratch: &Path, dir: &Path) -> io::Result<()> {
    for name in FILES {
        File::options().write(true).open(scratch.join(name))?.sync_all()?;
    }
    fs::rename(scratch, dir.join(FINISHED))
}

fn move_in(dir: &Path) -> Result<()> {
    let finished = dir.join(FINISHED);
    if !finished.exists() {
        return Ok(());
    }
    for name in FILES.into_iter().filter(|name| finished.join(name).exists()) {
        fs::rename(finished.join(name), dir.join(name)).map_err(Error::io(dir.join(name)))?;
    }
    fs::remove_dir_all(&finished).map_err(Error::io(finished))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn writing(text: &str) -> impl Fn(&Path) -> Result<()> {
        move |dir| {
            FILES.iter().for_each(|name| fs::write(dir.join(name), text).unwrap());
            Ok(())
        }
    }

    /// What each entry of the folder holds.
    fn texts(dir: &Path) -> Vec<String> {
        let entries = dir.read_dir().unwrap();
        entries.map(|entry| fs::read_to_string(entry.unwrap().path()).unwrap()).collect()
    }

    #[test]
    fn whoever_has_the_old_files_open_keeps_them() {
        let dir = tempfile::tempdir().unwrap();
        replace(dir.path(), writing("old")).unwrap();
        let open = FILES.map(|name| File::open(dir.path().join(name)).unwrap());
        replace(dir.path(), writing("new")).unwrap();
        assert_eq!(open.map(|file| io::read_to_string(file).unwrap()), ["old"; FILES.len()]);
        assert_eq!(texts(dir.path()), ["new"; FILES.len()]);
    }

    #[test]
    fn a_build_that_fails_leaves_the_last_one_and_nothing_else() {
        let dir = tempfile::tempdir().unwrap();
        replace(dir.path(), writing("old")).unwrap();
        let out_of_room = |scratch: &Path| {
            fs::write(scratch.join(FILES[0]), "ne").unwrap();
            Err(Error::io(scratch)(io::ErrorKind::StorageFull.into()))
        };
        replace(dir.path(), out_of_room).unwrap_err();
        assert_eq!(texts(dir.path()), ["old"; FILES.len()]);
    }

    #[test]
    fn a_build_that_is_killed_at_any_step_gives_all_the_old_files_or_all_the_new() {
        let killed_in = |folder, moved: usize| {
            let dir = tempfile::tempdir().unwrap();
            replace(dir.path(), writing("old")).unwrap();
            let scratch = dir.path().join(folder);
            fs::create_dir(&scratch).unwrap();
            writing("new")(&scratch).unwrap();
            for name in &FILES[..moved] {
                fs::rename(scratch.join(name), dir.path().join(name)).unwrap();
            }
            finish_build(dir.path()).unwrap();
            let found = FILES.map(|name| fs::read_to_string(dir.path().join(name)).unwrap());
            replace(dir.path(), writing("next")).unwrap();
            assert_eq!(texts(dir.path()), ["next"; FILES.len()]);
            found
        };
        assert_eq!(killed_in(UNFINISHED, 0), ["old"; FILES.len()]);
        (0..=FILES.len())
            .for_each(|moved| assert_eq!(killed_in(FINISHED, moved), ["new"; FILES.len()]));
    }
}
