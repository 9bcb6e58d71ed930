-- Times are seconds on the game clock. Positions and lists are JSON.

CREATE TABLE world (
    clock          REAL,
    last_character INTEGER
) STRICT;
INSERT INTO world DEFAULT VALUES;

CREATE TABLE accounts (
    name          TEXT PRIMARY KEY,
    password_hash TEXT
) STRICT;

CREATE TABLE characters (
    id             INTEGER PRIMARY KEY,
    account        TEXT NOT NULL REFERENCES accounts,
    name           TEXT NOT NULL UNIQUE,
    attributes     TEXT NOT NULL,
    training       TEXT NOT NULL,
    position       TEXT NOT NULL,
    seen_at        REAL NOT NULL,
    lifestone      TEXT,
    vitals         TEXT NOT NULL,
    logins         INTEGER NOT NULL,
    deaths         INTEGER NOT NULL,
    seconds_played INTEGER NOT NULL
) STRICT;

-- A spot is a block's centre as [x, y, z], in 1024ths of a metre from the corner of the map.
CREATE TABLE blocks (
    spot     TEXT PRIMARY KEY,
    kind     TEXT NOT NULL,
    position TEXT NOT NULL,
    owner    TEXT NOT NULL
) STRICT;

CREATE TABLE gates (
    address    TEXT PRIMARY KEY,
    base       TEXT NOT NULL,
    site       TEXT NOT NULL,
    realm      TEXT NOT NULL,
    owner      TEXT NOT NULL,
    assembled  INTEGER NOT NULL,
    iris_shut  INTEGER NOT NULL,
    camouflage TEXT
) STRICT;

CREATE TABLE dhd_links (
    dhd  TEXT PRIMARY KEY,
    gate TEXT NOT NULL
) STRICT;

CREATE TABLE realms (
    name  TEXT PRIMARY KEY,
    glyph TEXT NOT NULL
) STRICT;

CREATE TABLE connections (
    source      TEXT PRIMARY KEY,
    destination TEXT NOT NULL,
    started     REAL NOT NULL
) STRICT;

CREATE TABLE address_books (
    gate    TEXT NOT NULL,
    address TEXT NOT NULL,
    name    TEXT NOT NULL,
    PRIMARY KEY (gate, address)
) STRICT;
