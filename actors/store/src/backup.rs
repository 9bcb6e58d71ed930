//! Consistent copies of a store, whether or not its host is running.

use std::{fs, path::Path};

use crate::{Database, Error, error::Problem, file};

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

/// Makes today's `WORLD-DATE.sqlite` in `folder`, unless it is there, and then deletes all but the
/// newest `keep` of that world's. The date is UTC's.
pub fn back_up_daily(
    database: &Database,
    world: &str,
    folder: &Path,
    keep: usize,
) -> Result<(), String> {
    let today: String =
        database.read(|db| db.query_row("SELECT date('now')", [], |row| row.get(0)))?;
    back_up_on(&today, database, world, folder, keep)
        .map_err(|problem| problem.of(folder).to_string())
}

fn back_up_on(
    date: &str,
    database: &Database,
    world: &str,
    folder: &Path,
    keep: usize,
) -> Result<(), Problem> {
    let file = folder.join(format!("{world}-{date}.sqlite"));
    if keep == 0 || file.exists() {
        return Ok(());
    }
    types::private::create_dir(folder)?;
    database.with_connection(|db| file::copy(db, &file))?;
    let is_dated = |name: &str| {
        let date = name.strip_prefix(world)?.strip_prefix('-')?.strip_suffix(".sqlite")?;
        (date.replace(|it: char| it.is_ascii_digit(), "0") == "0000-00-00").then_some(())
    };
    let all = folder
        .read_dir()?
        .flatten()
        .filter(|it| it.file_name().to_str().and_then(is_dated).is_some());
    let mut older: Vec<_> = all.map(|it| it.path()).filter(|it| *it != file).collect();
    older.sort();
    Ok(older.iter().rev().skip(keep - 1).try_for_each(fs::remove_file)?)
}

/// A store that a host has opened is told from a backup by the lock file beside it.
fn is_replaceable(path: &Path) -> bool {
    let Ok(metadata) = path.symlink_metadata() else { return true };
    let is_backup = || file::connect(path).and_then(|db| file::trusted_version(&db)).is_ok();
    let is_live = path.with_extension("lock").exists();
    metadata.is_file() && !is_live && (metadata.len() == 0 || is_backup())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_is_made_each_day_and_only_that_worlds_oldest_are_deleted() {
        let (folder, database) = (tempfile::tempdir().unwrap(), Database::in_memory());
        for bystander in ["isle-2-2020-01-01.sqlite", "isle-mine.sqlite"] {
            fs::write(folder.path().join(bystander), "").unwrap();
        }
        for date in ["2026-12-30", "2026-12-31", "2026-12-31", "2027-01-01"] {
            back_up_on(date, &database, "isle", folder.path(), 2)
                .map_err(|it| it.of(folder.path()))
                .unwrap();
        }
        let mut names: Vec<_> =
            folder.path().read_dir().unwrap().map(|it| it.unwrap().file_name()).collect();
        names.sort();
        assert_eq!(
            names,
            [
                "isle-2-2020-01-01.sqlite",
                "isle-2026-12-31.sqlite",
                "isle-2027-01-01.sqlite",
                "isle-mine.sqlite"
            ]
        );
        Database::open(&folder.path().join(&names[2])).unwrap();
    }
}
