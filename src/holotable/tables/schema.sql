CREATE TABLE tables (
    id TEXT PRIMARY KEY,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    invite TEXT NOT NULL UNIQUE,
    deleted INTEGER NOT NULL DEFAULT 0
);

-- `body` is the entry as JSON. The other columns are for finding it.
CREATE TABLE entries (
    table_id TEXT NOT NULL,
    revision INTEGER NOT NULL,
    origin INTEGER NOT NULL,
    seat TEXT NOT NULL,
    key TEXT,
    saved_at REAL NOT NULL,
    body BLOB NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (table_id, revision)
);
CREATE INDEX entries_by_seat ON entries (table_id, seat, revision);
CREATE UNIQUE INDEX entries_by_key ON entries (table_id, seat, key) WHERE key IS NOT NULL;
CREATE INDEX entries_by_origin ON entries (table_id, origin, revision) WHERE origin != revision;

-- Only a short cut: the entries can always rebuild it.
CREATE TABLE snapshots (
    table_id TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    pieces BLOB NOT NULL
);

CREATE TABLE tokens (
    table_id TEXT NOT NULL,
    digest BLOB NOT NULL,
    seat TEXT NOT NULL,
    PRIMARY KEY (table_id, digest)
) WITHOUT ROWID;

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);
