//! The actor that keeps the host's SQLite file, and with it the game clock.
//!
//! Each batch of changes is one transaction, answered only once it is on disk. The actor waits for the disk,
//! so it needs a thread of its own.

mod backup;
mod database;
mod entities;
mod error;
mod file;
mod gates;
mod players;
mod schema;
mod stored;

use std::time::Duration;

use records::GameClock;
use runtime::{Actor, Context, Tree, tree};
use rusqlite::Connection;
use server::store::{Message, Saved};
use types::Moment;

pub use crate::{
    backup::{back_up, back_up_daily},
    database::Database,
    error::Error,
    file::is_in_use,
};

/// How often the clock and the players' positions are written.
const TICK: Duration = Duration::from_secs(1);
const UNATTENDED_TICK: Duration = Duration::from_secs(60);
/// The clock is saved this far ahead, so that after a kill it cannot repeat a time it has told.
const CLOCK_LEAD: Duration = Duration::from_secs(2);

pub struct Store {
    database: Database,
    first_clock: f64,
    is_failing: bool,
    is_attended: bool,
}

impl Store {
    /// `first_clock` is where the game clock starts if the store is new.
    pub fn new(database: Database, first_clock: f64) -> Self {
        Self { database, first_clock, is_failing: false, is_attended: true }
    }

    fn clock(&self, now: Moment) -> GameClock {
        self.database.start_clock(now, self.first_clock)
    }

    fn load_players(&mut self, now: Moment) -> Result<Saved, String> {
        self.checkpoint(now + CLOCK_LEAD);
        // The host goes on from what is read, so even a deferred checkpoint is due.
        self.database.flush().ok();
        let saved = self.database.read(players::load)?;
        Ok(Saved { clock: self.clock(now), ..saved })
    }

    fn load_gates(&self, now: Moment) -> Result<server::gates::Saved, String> {
        let records = self.database.read(gates::load)?;
        Ok(server::gates::Saved { clock: self.clock(now).read(now), records })
    }

    /// Writes what nobody waits for: the positions, and the clock as it reads at `moment`.
    fn checkpoint(&mut self, moment: Moment) {
        let written = self.database.checkpoint(self.clock(moment).read(moment));
        if let (Err(cause), false) = (&written, self.is_failing) {
            tracing::warn!("{cause}");
        }
        self.is_failing = written.is_err();
    }
}

fn advance_clock(db: &Connection, clock: f64) -> rusqlite::Result<()> {
    let update = "UPDATE world SET clock = ?1 WHERE clock IS NULL OR clock < ?1";
    db.prepare_cached(update)?.execute([clock]).map(drop)
}

impl Actor for Store {
    type Message = Message;

    fn started(&mut self, ctx: &mut Context<Message>) {
        self.clock(ctx.now());
        self.handle(Message::Tick, ctx);
    }

    fn handle(&mut self, message: Message, ctx: &mut Context<Message>) {
        match message {
            Message::LoadPlayers(reply) => reply.send(self.load_players(ctx.now())),
            Message::ChangePlayers { changes, reply } => reply.send(
                self.database
                    .write(|db| changes.iter().try_for_each(|change| players::apply(db, change))),
            ),
            Message::Whereabouts(sightings) => {
                self.database.note_sightings(sightings);
                ctx.set_alarm_by(ctx.now() + TICK, Message::Tick);
            }
            Message::Attended(is_attended) => {
                self.is_attended = is_attended;
                self.handle(Message::Tick, ctx);
            }
            Message::LoadGates(reply) => reply.send(self.load_gates(ctx.now())),
            Message::ChangeGates { changes, clock, reply } => {
                reply.send(self.database.write(|db| {
                    advance_clock(db, clock)?;
                    changes.iter().try_for_each(|change| gates::apply(db, change))
                }));
            }
            Message::Tick => {
                self.checkpoint(ctx.now() + CLOCK_LEAD);
                let wait = if self.is_attended || self.is_failing { TICK } else { UNATTENDED_TICK };
                ctx.set_alarm(Some(ctx.now() + wait), Message::Tick);
            }
        }
    }

    fn stopping(&mut self, ctx: &mut Context<Message>) {
        self.checkpoint(ctx.now());
        if let Err(cause) = self.database.flush() {
            let lost = format!("the game clock and the latest positions are lost: {cause}");
            ctx.directory().note_loss(lost);
        }
    }

    fn inspect(&self) -> Tree {
        tree!({ "is_failing": self.is_failing })
    }
}

#[cfg(test)]
mod tests;
