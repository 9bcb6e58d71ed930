//! The open store: its transactions, and the checkpoint that goes with the next one.

use std::{
    collections::BTreeMap,
    fs::File,
    path::Path,
    sync::{Arc, OnceLock},
};

use parking_lot::Mutex;
use records::{GameClock, Sighting};
use rusqlite::Connection;
use server::store::Account;
use types::{Moment, ObjectId};

use crate::{Error, error::Problem, file, players, schema};

/// Held at the edge, like a socket, so that its lock and its clock outlast a rebuilt actor.
#[derive(Clone)]
pub struct Database(Arc<Shared>);

struct Shared {
    path: Box<Path>,
    saved_clock: Option<f64>,
    clock: OnceLock<GameClock>,
    writer: Mutex<Writer>,
    _lock: Option<File>,
}

struct Writer {
    connection: Connection,
    unwritten: Checkpoint,
    defers_checkpoints: bool,
}

/// What is saved without anyone waiting for it.
#[derive(Default)]
struct Checkpoint {
    clock: Option<f64>,
    sightings: BTreeMap<ObjectId, Sighting>,
}

impl Database {
    /// Opens or creates the store, locks it until the last clone is dropped, and migrates it.
    pub fn open(path: &Path) -> Result<Self, Error> {
        file::open(path, schema::MIGRATIONS)
            .and_then(|(connection, lock)| Self::new(path, connection, Some(lock)))
            .map_err(|problem| problem.of(path))
    }

    /// A store that lasts as long as its clones.
    pub fn in_memory() -> Self {
        let open = || {
            let connection = Connection::open_in_memory()?;
            schema::migrate(&connection, schema::MIGRATIONS, 0)?;
            Self::new(Path::new("in memory"), connection, None)
        };
        open().expect("the schema applies to an empty database")
    }

    fn new(path: &Path, connection: Connection, _lock: Option<File>) -> Result<Self, Problem> {
        let saved_clock = connection.query_row("SELECT clock FROM world", [], |row| row.get(0))?;
        let writer =
            Writer { connection, unwritten: Checkpoint::default(), defers_checkpoints: false };
        let (path, clock, writer) = (path.into(), OnceLock::new(), writer.into());
        Ok(Self(Arc::new(Shared { path, saved_clock, clock, writer, _lock })))
    }

    pub fn accounts(&self) -> Result<Vec<Account>, String> {
        self.read(players::load).map(|saved| saved.accounts)
    }

    /// Leaves checkpoints to the next transaction or [`Self::flush`]. A simulation's seconds pass
    /// far too quickly to wait for the disk in each.
    pub fn defer_checkpoints(&self) {
        self.0.writer.lock().defers_checkpoints = true;
    }

    /// Writes the game clock and the players' positions, if they have changed.
    pub fn flush(&self) -> Result<(), String> {
        let is_written = self.0.writer.lock().unwritten.clock.is_none();
        if is_written { Ok(()) } else { self.write(|_| Ok(())) }
    }

    /// Makes every write fail, or work again, as a simulation's failing disk.
    pub fn fail_writes(&self, fail: bool) {
        self.read(|db| db.pragma_update(None, "query_only", fail)).expect("this touches no disk");
    }

    /// Sets the game clock going from where it was saved, unless it is going already.
    pub(crate) fn start_clock(&self, at: Moment, if_new: f64) -> GameClock {
        let seconds = self.0.saved_clock.unwrap_or(if_new);
        *self.0.clock.get_or_init(|| GameClock { seconds, at })
    }

    pub(crate) fn note_sightings(&self, sightings: Vec<(ObjectId, Sighting)>) {
        self.0.writer.lock().unwritten.sightings.extend(sightings);
    }

    /// Saves this reading of the game clock, with the sightings noted so far.
    pub(crate) fn checkpoint(&self, clock: f64) -> Result<(), String> {
        let mut writer = self.0.writer.lock();
        writer.unwritten.clock = Some(clock);
        let is_deferred = writer.defers_checkpoints;
        drop(writer);
        if is_deferred { Ok(()) } else { self.flush() }
    }

    pub(crate) fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, String> {
        self.with_connection(query).map_err(|error| self.failure(&error))
    }

    pub(crate) fn with_connection<T>(&self, work: impl FnOnce(&Connection) -> T) -> T {
        work(&self.0.writer.lock().connection)
    }

    /// Runs `statements` as one transaction, which is on disk when this returns.
    pub(crate) fn write(
        &self,
        statements: impl FnOnce(&Connection) -> rusqlite::Result<()>,
    ) -> Result<(), String> {
        self.0.writer.lock().commit(statements).map_err(|error| self.failure(&error))
    }

    fn failure(&self, error: &rusqlite::Error) -> String {
        format!("the store {} failed: {error}", self.0.path.display())
    }
}

impl Writer {
    fn commit(
        &mut self,
        statements: impl FnOnce(&Connection) -> rusqlite::Result<()>,
    ) -> rusqlite::Result<()> {
        let db = self.connection.transaction()?;
        if let Some(clock) = self.unwritten.clock {
            db.prepare_cached("UPDATE world SET clock = ?")?.execute([clock])?;
        }
        statements(&db)?;
        for (id, seen) in &self.unwritten.sightings {
            players::move_character(&db, *id, seen)?;
        }
        db.commit()?;
        self.unwritten = Checkpoint::default();
        Ok(())
    }
}
