//! The open SQLite file. One that cannot be trusted is refused before a byte of it changes.

use std::{
    path::{Path, PathBuf},
    sync::{Arc, OnceLock},
    time::Duration,
};

use mail::store::GameClock;
use parking_lot::Mutex;
use rusqlite::{Connection, ErrorCode, OpenFlags, config::DbConfig};
use types::Moment;

use crate::{gates, players, schema};

/// Held at the edge, like a socket, so that its lock and its clock outlast a rebuilt actor.
#[derive(Clone)]
pub struct Database {
    path: Arc<Path>,
    connection: Arc<Mutex<Connection>>,
    saved_clock: Option<f64>,
    clock: Arc<OnceLock<GameClock>>,
}

/// What a committed transaction must survive.
#[derive(Clone, Copy)]
pub(crate) enum Durability {
    Crash,
    PowerLoss,
}

#[derive(Debug, thiserror::Error)]
#[error("the store {} {problem}", path.display())]
pub struct OpenError {
    path: PathBuf,
    problem: Problem,
}

#[derive(Debug, thiserror::Error)]
enum Problem {
    #[error("is locked by another program; stop the other waygate, or choose another --data-dir")]
    Locked,
    #[error("is damaged ({0}) and was left as it is; restore a backup, or move it aside")]
    Damaged(String),
    #[error("is newer than this waygate (version {0}, not {max}); upgrade waygate", max = schema::VERSION)]
    Newer(u32),
    #[error("is another program's database and was left as it is; move it aside")]
    Foreign,
    #[error("cannot be opened: {0}")]
    Unavailable(rusqlite::Error),
}

impl From<rusqlite::Error> for Problem {
    fn from(error: rusqlite::Error) -> Self {
        use ErrorCode::*;
        match error.sqlite_error_code() {
            Some(DatabaseBusy | DatabaseLocked) => Self::Locked,
            Some(CannotOpen | PermissionDenied | ReadOnly | DiskFull | SystemIoFailure) => {
                Self::Unavailable(error)
            }
            _ => Self::Damaged(error.to_string()),
        }
    }
}

impl Database {
    /// Opens or creates the store, locks it until the last clone is dropped, and migrates it.
    pub fn open(path: &Path) -> Result<Self, OpenError> {
        let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_URI;
        Self::adopt(path, Connection::open_with_flags(path, flags))
    }

    /// A store that lasts as long as its clones.
    pub fn in_memory() -> Self {
        Self::adopt(Path::new("in memory"), Connection::open_in_memory())
            .expect("the schema applies to an empty database")
    }

    /// Makes every write fail, or work again, as a simulation's failing disk.
    pub fn fail_writes(&self, fail: bool) {
        let connection = self.connection.lock();
        connection.pragma_update(None, "query_only", fail).expect("this pragma touches no disk");
    }

    /// Sets the game clock going from where it was saved, unless it is going already.
    pub(crate) fn start_clock(&self, at: Moment, if_new: f64) -> GameClock {
        *self.clock.get_or_init(|| GameClock { seconds: self.saved_clock.unwrap_or(if_new), at })
    }

    pub(crate) fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, String> {
        query(&self.connection.lock())
            .map_err(|error| format!("the store {} failed: {error}", self.path.display()))
    }

    /// Runs `statements` as one transaction.
    pub(crate) fn write(
        &self,
        durability: Durability,
        statements: impl FnOnce(&Connection) -> rusqlite::Result<()>,
    ) -> Result<(), String> {
        self.read(|connection| {
            let synchronous = match durability {
                Durability::Crash => "NORMAL",
                Durability::PowerLoss => "FULL",
            };
            connection.pragma_update(None, "synchronous", synchronous)?;
            let transaction = connection.unchecked_transaction()?;
            statements(&transaction)?;
            transaction.commit()
        })
    }

    /// Leaves the store as one whole file, even if the process ends without closing it.
    pub(crate) fn fold_log(&self) -> Result<(), String> {
        self.read(|db| db.execute_batch("PRAGMA journal_mode = MEMORY"))
    }

    fn adopt(path: &Path, opened: rusqlite::Result<Connection>) -> Result<Self, OpenError> {
        let (saved_clock, connection) = opened
            .map_err(Problem::from)
            .and_then(|connection| Ok((prepare(&connection)?, connection)))
            .map_err(|problem| OpenError { path: path.to_owned(), problem })?;
        let connection = Arc::new(Mutex::new(connection));
        Ok(Self { path: path.into(), connection, saved_clock, clock: Arc::default() })
    }
}

/// Locks, checks and migrates the file. Returns its game clock.
fn prepare(db: &Connection) -> Result<Option<f64>, Problem> {
    db.busy_timeout(Duration::ZERO)?;
    // Closing would fold a killed run's log into the file, even into one that is being refused.
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, true)?;
    // On macOS a plain sync leaves the data in the drive's own cache.
    db.execute_batch("PRAGMA fullfsync = ON")?;
    db.execute_batch("PRAGMA locking_mode = EXCLUSIVE; PRAGMA foreign_keys = ON; BEGIN EXCLUSIVE")?;
    schema::migrate(db, trusted_version(db)?)?;
    players::load(db)?;
    gates::load(db)?;
    let clock = db.query_row("SELECT clock FROM world", [], |row| row.get(0))?;
    db.execute_batch("COMMIT; PRAGMA journal_mode = WAL")?;
    db.set_db_config(DbConfig::SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, false)?;
    Ok(clock)
}

/// The file's schema version, once it is known to be ours and whole. An empty file's is 0.
fn trusted_version(db: &Connection) -> Result<u32, Problem> {
    let number = |sql| db.query_row(sql, [], |row| row.get::<_, u32>(0));
    let version = number("PRAGMA user_version")?;
    let is_empty = version == 0 && number("SELECT count(*) FROM sqlite_schema")? == 0;
    if !is_empty && number("PRAGMA application_id")? != schema::APPLICATION_ID {
        return Err(Problem::Foreign);
    }
    if version > schema::VERSION {
        return Err(Problem::Newer(version));
    }
    match db.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0))? {
        verdict if verdict == "ok" => Ok(version),
        verdict => Err(Problem::Damaged(verdict.replace('\n', " "))),
    }
}
