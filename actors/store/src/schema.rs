//! The tables, and how values that SQLite has no type for are written in them.

use std::{error::Error, fmt::Display, str::FromStr};

use rusqlite::{
    Connection, Params, Row, ToSql,
    types::{Assign, FromSql, FromSqlError, FromSqlResult, ValueRef},
};
use serde::{Serialize, de::DeserializeOwned};
use types::Position;

use crate::stored;

/// "WAYG", in the file's header.
pub(crate) const APPLICATION_ID: u32 = 0x5741_5947;
pub(crate) const VERSION: u32 = MIGRATIONS.len() as u32;

/// Entry `n` takes `user_version` from `n` to `n + 1`. A released entry never changes.
pub(crate) const MIGRATIONS: &[&str] =
    &[include_str!("schema/1.sql"), include_str!("schema/2.sql")];

pub(crate) fn migrate(db: &Connection, migrations: &[&str], from: u32) -> rusqlite::Result<()> {
    for (version, migration) in (1..).zip(migrations).skip(from as usize) {
        db.execute_batch(migration)?;
        db.pragma_update(None, "application_id", APPLICATION_ID)?;
        db.pragma_update(None, "user_version", version)?;
    }
    Ok(())
}

/// Reads a whole table, oldest row first.
pub(crate) fn rows<T>(
    db: &Connection,
    table: &'static str,
    read: impl FnMut(&Row) -> rusqlite::Result<T>,
) -> rusqlite::Result<Vec<T>> {
    db.prepare(&format!("SELECT * FROM {table} ORDER BY rowid"))?.query_map([], read)?.collect()
}

pub(crate) fn run(db: &Connection, sql: &'static str, values: impl Params) -> rusqlite::Result<()> {
    db.prepare_cached(sql)?.execute(values).map(drop)
}

/// A column of JSON text.
pub(crate) struct Json<T>(pub T);

impl<T: Serialize> ToSql for Json<T> {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        serde_json::to_string(&self.0)
            .map_err(|error| rusqlite::Error::ToSqlConversionFailure(error.into()))?
            .into_sql(column)
    }
}

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        serde_json::from_str(value.as_str()?).map(Json).map_err(FromSqlError::other)
    }
}

pub(crate) fn json<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    row.get(column).map(|Json(value)| value)
}

/// Reads a column as one of the [`stored`] types, and converts it.
pub(crate) fn stored_json<Stored: DeserializeOwned + Into<T>, T>(
    row: &Row,
    column: &str,
) -> rusqlite::Result<T> {
    json::<Stored>(row, column).map(Into::into)
}

pub(crate) fn position(position: Position) -> Json<stored::Position> {
    Json(position.into())
}

pub(crate) fn read_position(row: &Row, column: &str) -> rusqlite::Result<Position> {
    stored_json::<stored::Position, _>(row, column)
}

/// A column that holds a value as it is displayed.
pub(crate) struct Text<T>(pub T);

impl<T: Display> ToSql for Text<T> {
    fn to_sql(&self, column: Assign) -> rusqlite::Result<()> {
        self.0.to_string().into_sql(column)
    }
}

impl<T: FromStr<Err: Error + Send + Sync + 'static>> FromSql for Text<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        value.as_str()?.parse().map(Text).map_err(FromSqlError::other)
    }
}

pub(crate) fn text<T>(row: &Row, column: &str) -> rusqlite::Result<T>
where
    Text<T>: FromSql,
{
    row.get(column).map(|Text(value)| value)
}
