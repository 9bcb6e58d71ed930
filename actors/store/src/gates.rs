//! The rows for the gate network. Keeping them consistent is the gate actor's business.

use records::gates::Spot;
use rusqlite::{Connection, Result, Row};
use server::gates::{Change, GateRecord, Key, Record};
use types::gate::BookEntry;

use crate::{
    schema::{Json, Text, json, position, read_position, rows, run, stored_json, text},
    stored,
};

pub(crate) fn load(db: &Connection) -> Result<Vec<Record>> {
    let tables = [
        rows(db, "blocks", block)?,
        rows(db, "gates", gate)?,
        rows(db, "dhd_links", link)?,
        rows(db, "realms", realm)?,
        rows(db, "connections", connection)?,
        rows(db, "address_books", book_entry)?,
    ];
    Ok(tables.into_iter().flatten().collect())
}

pub(crate) fn apply(db: &Connection, change: &Change) -> Result<()> {
    match change {
        Change::Put(record) => put(db, record),
        Change::Delete(key) => delete(db, key),
    }
}

fn put(db: &Connection, record: &Record) -> Result<()> {
    match record {
        Record::Block { spot, kind, at, owner } => run(
            db,
            "REPLACE INTO blocks VALUES (?, ?, ?, ?)",
            (written(spot), Json(stored::BlockKind::from(*kind)), position(*at), owner),
        ),
        Record::Gate(gate) => run(
            db,
            "REPLACE INTO gates VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (
                Text(gate.address),
                written(&gate.base),
                Json(stored::Site::from(gate.site)),
                &gate.realm,
                &gate.owner,
                gate.assembled,
                gate.iris_shut,
                &gate.camouflage,
                &gate.source_name,
                &gate.name,
                &gate.iris_code,
            ),
        ),
        Record::Link { dhd, gate } => {
            run(db, "REPLACE INTO dhd_links VALUES (?, ?)", (written(dhd), Text(gate)))
        }
        Record::Realm { name, glyph } => {
            run(db, "REPLACE INTO realms VALUES (?, ?)", (name, Text(glyph)))
        }
        Record::Connection(it) => run(
            db,
            "REPLACE INTO connections VALUES (?, ?, ?, ?, ?)",
            (Text(it.source), Text(it.destination), it.started, &it.dialler, it.has_code),
        ),
        Record::BookEntry { gate, entry } => run(
            db,
            "REPLACE INTO address_books VALUES (?, ?, ?)",
            (Text(gate), Text(entry.address), &entry.name),
        ),
    }
}

fn delete(db: &Connection, key: &Key) -> Result<()> {
    match key {
        Key::Block(spot) => run(db, "DELETE FROM blocks WHERE spot = ?", [written(spot)]),
        Key::Gate(address) => run(db, "DELETE FROM gates WHERE address = ?", [Text(address)]),
        Key::Link(dhd) => run(db, "DELETE FROM dhd_links WHERE dhd = ?", [written(dhd)]),
        Key::Realm(name) => run(db, "DELETE FROM realms WHERE name = ?", [name]),
        Key::Connection { source } => {
            run(db, "DELETE FROM connections WHERE source = ?", [Text(source)])
        }
        Key::BookEntry { gate, address } => run(
            db,
            "DELETE FROM address_books WHERE gate = ? AND address = ?",
            [Text(gate), Text(address)],
        ),
    }
}

fn written(&Spot { x, y, z }: &Spot) -> Json<[i32; 3]> {
    Json([x, y, z])
}

fn spot(row: &Row, column: &str) -> Result<Spot> {
    json(row, column).map(|[x, y, z]: [i32; 3]| Spot { x, y, z })
}

fn block(row: &Row) -> Result<Record> {
    Ok(Record::Block {
        spot: spot(row, "spot")?,
        kind: stored_json::<stored::BlockKind, _>(row, "kind")?,
        at: read_position(row, "position")?,
        owner: row.get("owner")?,
    })
}

fn gate(row: &Row) -> Result<Record> {
    Ok(Record::Gate(GateRecord {
        address: text(row, "address")?,
        base: spot(row, "base")?,
        site: stored_json::<stored::Site, _>(row, "site")?,
        realm: row.get("realm")?,
        owner: row.get("owner")?,
        assembled: row.get("assembled")?,
        iris_shut: row.get("iris_shut")?,
        camouflage: row.get("camouflage")?,
        source_name: row.get("source_name")?,
        name: row.get("name")?,
        iris_code: row.get("iris_code")?,
    }))
}

fn link(row: &Row) -> Result<Record> {
    Ok(Record::Link { dhd: spot(row, "dhd")?, gate: text(row, "gate")? })
}

fn realm(row: &Row) -> Result<Record> {
    Ok(Record::Realm { name: row.get("name")?, glyph: text(row, "glyph")? })
}

fn connection(row: &Row) -> Result<Record> {
    Ok(Record::Connection(server::gates::Connection {
        source: text(row, "source")?,
        destination: text(row, "destination")?,
        started: row.get("started")?,
        dialler: row.get("dialler")?,
        has_code: row.get("has_code")?,
    }))
}

fn book_entry(row: &Row) -> Result<Record> {
    let entry = BookEntry { address: text(row, "address")?, name: row.get("name")? };
    Ok(Record::BookEntry { gate: text(row, "gate")?, entry })
}
