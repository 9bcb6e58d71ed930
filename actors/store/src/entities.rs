//! The rows for entities and generators.

use records::{Entity, Generator, Place, Supply, WriteSet};
use rusqlite::{Connection, Result, Row, params};
use types::{ObjectId, item::Locations};

use crate::{
    schema::{Json, position, read_position, run, stored_json},
    stored,
};

pub(crate) fn write(db: &Connection, writes: &WriteSet) -> Result<()> {
    for (id, entity) in &writes.entities {
        match entity {
            Some(entity) => put_entity(db, entity)?,
            None => run(db, "DELETE FROM entities WHERE id = ?", [id.0])?,
        }
    }
    for (id, generator) in &writes.generators {
        match generator {
            Some(generator) => put_generator(db, generator)?,
            None => run(db, "DELETE FROM generators WHERE id = ?", [id.0])?,
        }
    }
    let last = writes.entities.keys().chain(writes.generators.keys()).max();
    let count = "UPDATE world SET last_entity = ?1 WHERE coalesce(last_entity, 0) < ?1";
    run(db, count, [last.map(|id| id.0)])
}

pub(crate) fn entity(row: &Row) -> Result<Entity> {
    let place = match (row.get("container")?, row.get("wielder")?) {
        (Some(id), _) => Place::Container { id: ObjectId(id), order: row.get("slot")? },
        (None, Some(id)) => Place::Wielded {
            by: ObjectId(id),
            location: Locations::from_bits_retain(row.get("slot")?),
        },
        (None, None) => Place::Ground(read_position(row, "position")?),
    };
    Ok(Entity {
        id: ObjectId(row.get("id")?),
        kind: row.get("kind")?,
        count: row.get("count")?,
        properties: stored_json::<stored::Properties, _>(row, "properties")?,
        place,
    })
}

fn put_entity(db: &Connection, entity: &Entity) -> Result<()> {
    let (at, container, wielder, slot) = match entity.place {
        Place::Ground(at) => (Some(position(at)), None, None, None),
        Place::Container { id, order } => (None, Some(id.0), None, Some(order)),
        Place::Wielded { by, location } => (None, None, Some(by.0), Some(location.bits().into())),
    };
    let properties = Json(stored::Properties::from(&entity.properties));
    run(
        db,
        "REPLACE INTO entities VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        params![entity.id.0, entity.kind, entity.count, properties, at, container, wielder, slot],
    )
}

pub(crate) fn generator(row: &Row) -> Result<Generator> {
    let supply = match (row.get("locked")?, row.get("corpse_of")?) {
        (Some(is_locked), _) => Supply::Chest { is_locked },
        (None, Some(owner)) => Supply::Corpse(Some(ObjectId(owner)).filter(|it| it.0 != 0)),
        (None, None) => Supply::LooseItem(ObjectId(row.get("item")?)),
    };
    Ok(Generator {
        id: ObjectId(row.get("id")?),
        name: row.get("name")?,
        position: read_position(row, "position")?,
        supply,
        refills_at: row.get("refills_at")?,
    })
}

fn put_generator(db: &Connection, generator: &Generator) -> Result<()> {
    let (locked, item, corpse_of) = match generator.supply {
        Supply::Chest { is_locked } => (Some(is_locked), None, None),
        Supply::LooseItem(item) => (None, Some(item.0), None),
        Supply::Corpse(owner) => (None, None, Some(owner.unwrap_or_default().0)),
    };
    let Generator { id, name, position: at, refills_at, .. } = generator;
    run(
        db,
        "REPLACE INTO generators VALUES (?, ?, ?, ?, ?, ?, ?)",
        params![id.0, name, position(*at), locked, item, corpse_of, refills_at],
    )
}
