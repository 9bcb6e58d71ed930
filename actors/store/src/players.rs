//! The rows for accounts and characters.

use records::{Character, Sighting};
use rusqlite::{Connection, Result, Row, params};
use serde::{Deserialize, Serialize};
use server::store::{Account, Change, Saved};
use types::{ObjectId, Position};

use crate::schema::{Json, json, rows};

/// The `position` column.
#[derive(Serialize, Deserialize)]
struct Place {
    #[serde(flatten)]
    position: Position,
    #[serde(skip_serializing_if = "Option::is_none")]
    fall_from: Option<f32>,
}

fn place(&Sighting { position, fall_from, .. }: &Sighting) -> Json<Place> {
    Json(Place { position, fall_from })
}

/// Everything but the clock.
pub(crate) fn load(db: &Connection) -> Result<Saved> {
    let last: Option<u32> =
        db.query_row("SELECT last_character FROM world", [], |row| row.get(0))?;
    Ok(Saved {
        accounts: rows(db, "accounts", account)?,
        characters: rows(db, "characters", character)?,
        last_character: last.map(ObjectId),
        ..Saved::default()
    })
}

pub(crate) fn apply(db: &Connection, change: &Change) -> Result<()> {
    match change {
        Change::Account(account) => put_account(db, account),
        Change::Character(character) => put_character(db, character),
        Change::DeleteCharacter(id) => {
            db.execute("DELETE FROM characters WHERE id = ?", [id.0]).map(drop)
        }
    }
}

fn account(row: &Row) -> Result<Account> {
    Ok(Account { name: row.get("name")?, password_hash: row.get("password_hash")? })
}

fn put_account(db: &Connection, account: &Account) -> Result<()> {
    let upsert =
        "INSERT INTO accounts VALUES (?1, ?2) ON CONFLICT DO UPDATE SET password_hash = ?2";
    db.execute(upsert, params![account.name, account.password_hash]).map(drop)
}

fn character(row: &Row) -> Result<Character> {
    let Place { position, fall_from } = json(row, "position")?;
    Ok(Character {
        id: ObjectId(row.get("id")?),
        account: row.get("account")?,
        name: row.get("name")?,
        attributes: json(row, "attributes")?,
        training: json(row, "training")?,
        seen: Sighting { position, fall_from, clock: row.get("seen_at")? },
        lifestone: row.get::<_, Option<Json<_>>>("lifestone")?.map(|Json(position)| position),
        vitals: json(row, "vitals")?,
        logins: row.get("logins")?,
        deaths: row.get("deaths")?,
        seconds_played: row.get("seconds_played")?,
    })
}

fn put_character(db: &Connection, character: &Character) -> Result<()> {
    let upsert = "
        INSERT INTO characters VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12)
        ON CONFLICT (id) DO UPDATE SET
            position = iif(?7 >= seen_at, ?6, position), seen_at = max(?7, seen_at),
            lifestone = ?8, vitals = ?9, logins = ?10, deaths = ?11, seconds_played = ?12";
    db.prepare_cached(upsert)?.execute(params![
        character.id.0,
        character.account,
        character.name,
        Json(character.attributes),
        Json(&character.training),
        place(&character.seen),
        character.seen.clock,
        character.lifestone.map(Json),
        Json(character.vitals),
        character.logins,
        character.deaths,
        character.seconds_played,
    ])?;
    let count = "UPDATE world SET last_character = ?1 WHERE coalesce(last_character, 0) < ?1";
    db.prepare_cached(count)?.execute([character.id.0]).map(drop)
}

pub(crate) fn move_character(db: &Connection, id: ObjectId, seen: &Sighting) -> Result<()> {
    let update = "UPDATE characters SET position = ?2, seen_at = ?3 WHERE id = ?1 AND seen_at < ?3";
    db.prepare_cached(update)?.execute(params![id.0, place(seen), seen.clock]).map(drop)
}
