//! Consistent copies of a store, whether or not its host is running.

use std::path::Path;

use crate::{Error, error::Problem, file};

/// Copies the store at `from`. Only an empty file or an earlier backup is replaced.
pub fn back_up(from: &Path, to: &Path) -> Result<(), Error> {
    let back_up = || {
        from.metadata()?;
        if !is_replaceable(to) {
            let cause = "something other than an earlier backup is there".to_owned();
            return Err(Problem::NotCopied { to: to.to_owned(), cause });
        }
        let db = file::connect(from)?;
        file::trusted_version(&db)?;
        file::copy(&db, to)
    };
    back_up().map_err(|problem| problem.of(from))
}

/// A store that a host has opened is told from a backup by the lock file beside it.
fn is_replaceable(path: &Path) -> bool {
    let Ok(metadata) = path.symlink_metadata() else { return true };
    let is_backup = || file::connect(path).and_then(|db| file::trusted_version(&db)).is_ok();
    let is_live = path.with_extension("lock").exists();
    metadata.is_file() && !is_live && (metadata.len() == 0 || is_backup())
}
