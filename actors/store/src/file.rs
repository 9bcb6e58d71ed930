//! Making, locking and checking the store's file. One that cannot be trusted is left untouched.
//!
//! It uses a rollback journal rather than a write-ahead log, so between transactions the one file
//! holds everything, however the program ends.

use std::{
    fs::{File, TryLockError},
    io,
    path::Path,
    time::Duration,
};

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags, config::DbConfig};
use tempfile::{NamedTempFile, TempPath};
use types::private;

use crate::{error::Problem, gates, players, schema};

/// How long a write waits for a backup to finish reading, and a backup for a write.
const BUSY_TIMEOUT: Duration = Duration::from_secs(5);

/// Opens or creates a store, and upgrades it. It is the caller's alone while the lock is open.
pub(crate) fn open(path: &Path, migrations: &[&str]) -> Result<(Connection, File), Problem> {
    let lock = lock(path)?;
    if !path.try_exists()? {
        create(path, migrations)?;
    }
    let db = connect(path)?;
    // A killed host of version 0.1 left a write-ahead log, which this reads with no shared memory.
    db.execute_batch("PRAGMA locking_mode = EXCLUSIVE")?;
    let version = trusted_version(&db)?;
    if (version as usize) < migrations.len() {
        copy(&db, &path.with_extension(format!("version-{version}.bak")))?;
    }
    let upgrade = db.unchecked_transaction()?;
    schema::migrate(&db, migrations, version)?;
    players::load(&db)?;
    gates::load(&db)?;
    upgrade.commit()?;

    // EXTRA also syncs the journal's deletion, which is the commit. The last read frees the locks.
    db.execute_batch("PRAGMA journal_mode = DELETE; PRAGMA synchronous = EXTRA")?;
    db.execute_batch("PRAGMA locking_mode = NORMAL")?;
    db.query_row("SELECT clock FROM world", [], |_| Ok(()))?;
    private::restrict(path)?;
    Ok((db, lock))
}

/// Whether a host has this store open.
pub fn is_in_use(store: &Path) -> bool {
    let lock = File::open(store.with_extension("lock"));
    lock.is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

/// A file of its own, since SQLite's locks would keep a backup out as well.
fn lock(store: &Path) -> Result<File, Problem> {
    let lock = private::open(&store.with_extension("lock"), File::options().append(true))?;
    match lock.try_lock() {
        Ok(()) => Ok(lock),
        Err(TryLockError::WouldBlock) => Err(Problem::Locked),
        Err(TryLockError::Error(error)) => Err(error.into()),
    }
}

/// A new store appears whole, so an empty one is always a damaged one.
fn create(path: &Path, migrations: &[&str]) -> Result<(), Problem> {
    for suffix in ["-wal", "-journal"] {
        let mut part = path.as_os_str().to_owned();
        part.push(suffix);
        if Path::new(&part).try_exists()? {
            return Err(Problem::Orphaned(part.into()));
        }
    }
    let draft = draft_beside(path)?;
    let mut db = connect(&draft)?;
    let transaction = db.transaction()?;
    schema::migrate(&transaction, migrations, 0)?;
    transaction.commit()?;
    drop(db);
    Ok(draft.persist_noclobber(path).map_err(io::Error::from)?)
}

/// An empty file that only its owner can read.
fn draft_beside(path: &Path) -> io::Result<TempPath> {
    let folder = std::path::absolute(path)?.with_file_name("");
    NamedTempFile::new_in(folder).map(NamedTempFile::into_temp_path)
}

/// Never creates the file.
pub(crate) fn connect(path: &Path) -> Result<Connection, Problem> {
    let db = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    db.busy_timeout(BUSY_TIMEOUT)?;
    // Closing would fold a write-ahead log into the file, even into one that is being refused.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // On macOS a plain sync leaves the data in the drive's own cache.
    db.execute_batch("PRAGMA fullfsync = ON; PRAGMA foreign_keys = ON")?;
    Ok(db)
}

/// The file's schema version, once it is known to be ours and whole.
pub(crate) fn trusted_version(db: &Connection) -> Result<u32, Problem> {
    let number = |sql| db.query_row(sql, [], |row| row.get::<_, i64>(0));
    if number("SELECT count(*) FROM sqlite_schema")? == 0 {
        return Err(Problem::Damaged("it is empty".to_owned()));
    }
    if number("PRAGMA application_id")? != i64::from(schema::APPLICATION_ID) {
        return Err(Problem::Foreign);
    }
    let version = number("PRAGMA user_version")? as u32;
    if version > schema::VERSION {
        return Err(Problem::Newer(version));
    }
    match db.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? {
        verdict if verdict == "ok" => Ok(version),
        verdict => Err(Problem::Damaged(verdict.replace('\n', " "))),
    }
}

/// The copy appears whole, or not at all.
pub(crate) fn copy(db: &Connection, to: &Path) -> Result<(), Problem> {
    let copy = || -> Result<(), Box<dyn std::error::Error>> {
        let draft = draft_beside(to)?;
        let mut copy = Connection::open(&draft)?;
        if Backup::new(db, &mut copy)?.step(-1)? != StepResult::Done {
            return Err("it is busy; try again".into());
        }
        copy.execute_batch("PRAGMA journal_mode = DELETE")?;
        drop(copy);
        Ok(draft.persist(to)?)
    };
    copy().map_err(|cause| Problem::NotCopied { to: to.to_owned(), cause: cause.to_string() })
}
