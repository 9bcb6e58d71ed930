ALTER TABLE world ADD COLUMN last_entity INTEGER;

-- A sheet is a JSON object, so that a character can gain a figure without a new version.
ALTER TABLE characters ADD COLUMN sheet TEXT NOT NULL DEFAULT '{}';
UPDATE characters SET sheet = json_object('attributes', json(attributes), 'training', json(training));
ALTER TABLE characters DROP COLUMN attributes;
ALTER TABLE characters DROP COLUMN training;

-- An entity lies at a position, or is in a container, or is wielded. `slot` is its order in the
-- container, or its equipment location. `kind` is the name of one of the world's items.
CREATE TABLE entities (
    id         INTEGER PRIMARY KEY,
    kind       TEXT NOT NULL,
    count      INTEGER NOT NULL CHECK (count BETWEEN 1 AND 65535),
    properties TEXT NOT NULL,
    position   TEXT,
    container  INTEGER,
    wielder    INTEGER,
    slot       INTEGER,
    CHECK ((position IS NOT NULL) + (container IS NOT NULL) + (wielder IS NOT NULL) = 1),
    CHECK ((position IS NULL) = (slot IS NOT NULL))
) STRICT;

-- A chest, which is locked or not; the spot of a loose item, with the last entity put there; or a
-- corpse, with its character or 0.
CREATE TABLE generators (
    id         INTEGER PRIMARY KEY,
    name       TEXT NOT NULL,
    position   TEXT NOT NULL,
    locked     INTEGER,
    item       INTEGER,
    corpse_of  INTEGER,
    refills_at REAL,
    CHECK ((locked IS NOT NULL) + (item IS NOT NULL) + (corpse_of IS NOT NULL) = 1)
) STRICT;


-- What the world's source calls a gate that comes from it. Version 1 had that only in the address
-- books, which call any other gate by its realm and place.
ALTER TABLE gates ADD COLUMN source_name TEXT;
UPDATE gates SET source_name = (
    SELECT min(name) FROM address_books AS book
    WHERE book.address = gates.address AND instr(book.name, gates.realm || ', ') != 1
) WHERE owner = '';

ALTER TABLE gates ADD COLUMN name TEXT;
ALTER TABLE gates ADD COLUMN iris_code TEXT;
ALTER TABLE connections ADD COLUMN dialler TEXT NOT NULL DEFAULT '';
ALTER TABLE connections ADD COLUMN has_code INTEGER NOT NULL DEFAULT 0;

CREATE TABLE bans (
    account TEXT PRIMARY KEY,
    reason  TEXT NOT NULL,
    address TEXT
) STRICT;
