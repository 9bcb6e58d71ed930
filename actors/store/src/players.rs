//! The rows for accounts and characters, and with them all else that the host loads and writes.

use records::{Character, SavedGame, Sheet, Sighting, WriteSet};
use rusqlite::{Connection, Result, Row, params};
use server::store::{Account, Ban, Change, Saved};
use types::ObjectId;

use crate::{
    entities,
    schema::{Json, Text, json, position, rows, run, stored_json},
    stored::{self, Whereabouts},
};

/// Everything but the clock.
pub(crate) fn load(db: &Connection) -> Result<Saved> {
    let (last_character, last_entity): (Option<u32>, Option<u32>) =
        db.query_row("SELECT last_character, last_entity FROM world", [], |row| row.try_into())?;
    Ok(Saved {
        accounts: rows(db, "accounts", account)?,
        bans: rows(db, "bans", ban)?,
        characters: rows(db, "characters", character)?,
        last_character: last_character.map(ObjectId),
        game: SavedGame {
            sheets: rows(db, "characters", sheet)?.into_iter().collect(),
            entities: rows(db, "entities", entities::entity)?,
            names: rows(db, "characters", |row| Ok((ObjectId(row.get("id")?), row.get("name")?)))?
                .into_iter()
                .collect(),
            generators: rows(db, "generators", entities::generator)?,
            last_entity: last_entity.map(ObjectId),
        },
        ..Saved::default()
    })
}

pub(crate) fn apply(db: &Connection, change: &Change) -> Result<()> {
    match change {
        Change::Account(account) => put_account(db, account),
        Change::Character(character) => put_character(db, character),
        Change::Ban(Ban { account, reason, address }) => {
            run(db, "REPLACE INTO bans VALUES (?, ?, ?)", (account, reason, address.map(Text)))
        }
        Change::Unban(account) => run(db, "DELETE FROM bans WHERE account = ?", [account]),
        Change::Game(writes) => write(db, writes),
    }
}

fn write(db: &Connection, writes: &WriteSet) -> Result<()> {
    // Deletions go first, since they free names.
    for (id, _) in writes.characters.iter().filter(|(_, character)| character.is_none()) {
        run(db, "DELETE FROM characters WHERE id = ?", [id.0])?;
    }
    for character in writes.characters.values().flatten() {
        put_character(db, character)?;
    }
    for (id, sheet) in writes.sheets.iter().filter_map(|(id, it)| Some((id, it.as_deref()?))) {
        let sheet = Json(stored::Sheet::from(sheet));
        run(db, "UPDATE characters SET sheet = ?2 WHERE id = ?1", params![id.0, sheet])?;
    }
    entities::write(db, writes)
}

fn account(row: &Row) -> Result<Account> {
    Ok(Account { name: row.get("name")?, password_hash: row.get("password_hash")? })
}

fn ban(row: &Row) -> Result<Ban> {
    let address: Option<Text<_>> = row.get("address")?;
    Ok(Ban {
        account: row.get("account")?,
        reason: row.get("reason")?,
        address: address.map(|Text(it)| it),
    })
}

fn put_account(db: &Connection, account: &Account) -> Result<()> {
    let upsert =
        "INSERT INTO accounts VALUES (?1, ?2) ON CONFLICT DO UPDATE SET password_hash = ?2";
    run(db, upsert, params![account.name, account.password_hash])
}

fn character(row: &Row) -> Result<Character> {
    let Whereabouts { position, fall_from } = json(row, "position")?;
    let lifestone: Option<Json<stored::Position>> = row.get("lifestone")?;
    Ok(Character {
        id: ObjectId(row.get("id")?),
        account: row.get("account")?,
        name: row.get("name")?,
        seen: Sighting { position: position.into(), fall_from, clock: row.get("seen_at")? },
        lifestone: lifestone.map(|Json(position)| position.into()),
        vitals: json(row, "vitals")?,
        logins: row.get("logins")?,
        deaths: row.get("deaths")?,
        seconds_played: row.get("seconds_played")?,
    })
}

fn sheet(row: &Row) -> Result<(ObjectId, Sheet)> {
    Ok((ObjectId(row.get("id")?), stored_json::<stored::Sheet, _>(row, "sheet")?))
}

fn put_character(db: &Connection, character: &Character) -> Result<()> {
    let upsert = "
        INSERT INTO characters
            (id, account, name, position, seen_at, lifestone, vitals, logins, deaths, seconds_played)
        VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10)
        ON CONFLICT (id) DO UPDATE SET
            name = ?3, position = iif(?5 >= seen_at, ?4, position), seen_at = max(?5, seen_at),
            lifestone = ?6, vitals = ?7, logins = ?8, deaths = ?9, seconds_played = ?10";
    let values = params![
        character.id.0,
        character.account,
        character.name,
        whereabouts(&character.seen),
        character.seen.clock,
        character.lifestone.map(position),
        Json(character.vitals),
        character.logins,
        character.deaths,
        character.seconds_played,
    ];
    run(db, upsert, values)?;
    let count = "UPDATE world SET last_character = ?1 WHERE coalesce(last_character, 0) < ?1";
    run(db, count, [character.id.0])
}

pub(crate) fn move_character(db: &Connection, id: ObjectId, seen: &Sighting) -> Result<()> {
    let update = "UPDATE characters SET position = ?2, seen_at = ?3 WHERE id = ?1 AND seen_at < ?3";
    run(db, update, params![id.0, whereabouts(seen), seen.clock])
}

fn whereabouts(&Sighting { position, fall_from, .. }: &Sighting) -> Json<Whereabouts> {
    Json(Whereabouts { position: position.into(), fall_from })
}
