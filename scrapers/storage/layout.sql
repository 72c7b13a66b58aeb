-- The store's own tables. The scraped ones are made from each scraper's record.

CREATE TABLE _tables (
    name TEXT PRIMARY KEY COLLATE NOCASE,
    definition TEXT NOT NULL
);

CREATE TABLE _runs (
    id INTEGER PRIMARY KEY,
    target TEXT NOT NULL COLLATE NOCASE REFERENCES _tables,
    signature TEXT NOT NULL,  -- equal for the same command
    day TEXT NOT NULL,
    since TEXT,
    started TEXT NOT NULL,
    rows_before INTEGER NOT NULL,  -- the table's highest _id at the start
    finished INTEGER NOT NULL DEFAULT 0,
    exit_code INTEGER
);

-- The frontier, and afterwards each page's history.
CREATE TABLE _pages (
    id INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES _runs,
    key BLOB NOT NULL,
    url TEXT NOT NULL,
    host TEXT NOT NULL,
    request BLOB NOT NULL,
    priority REAL NOT NULL DEFAULT 0,
    state TEXT NOT NULL DEFAULT 'waiting',  -- or done, skipped, later, failed, forbidden, refused, changed, repeated
    reading INTEGER NOT NULL DEFAULT 0,  -- counts the times that it was read
    way TEXT,  -- drawn, lean, http or saved
    unchecked TEXT,  -- its kind, if a cheap way was trusted and not checked since
    reason TEXT,  -- why it failed, or why its list ended
    fingerprint BLOB,  -- of its rows' keys
    total INTEGER,
    cap INTEGER,
    UNIQUE (run, key)
);
CREATE INDEX _frontier ON _pages (run, host, priority DESC, id) WHERE state = 'waiting';
CREATE INDEX _unchecked ON _pages (run, unchecked) WHERE unchecked IS NOT NULL;
CREATE INDEX _fingerprints ON _pages (run, fingerprint) WHERE fingerprint IS NOT NULL;

-- Which page gave which row. A row lives as long as any page of any run has given it.
CREATE TABLE _sightings (
    page INTEGER NOT NULL REFERENCES _pages,
    row INTEGER NOT NULL,
    run INTEGER NOT NULL,
    reading INTEGER NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (page, row)
) WITHOUT ROWID;
CREATE INDEX _sightings_by_row ON _sightings (run, row);

CREATE TABLE _set_aside (
    page INTEGER NOT NULL REFERENCES _pages,
    reading INTEGER NOT NULL,
    reason TEXT NOT NULL,
    source TEXT NOT NULL
);
CREATE INDEX _set_aside_by_page ON _set_aside (page);

-- The columns that any run has filled.
CREATE TABLE _filled (
    target TEXT NOT NULL COLLATE NOCASE,
    name TEXT NOT NULL,
    PRIMARY KEY (target, name)
);

-- The SimHash of each text that is no copy of an earlier one.
CREATE TABLE _simhashes (
    target TEXT NOT NULL,
    key TEXT NOT NULL,
    hash BLOB NOT NULL,
    PRIMARY KEY (target, key),
    UNIQUE (target, hash)
) WITHOUT ROWID;

-- The links that a crawl in PageRank order has seen.
CREATE TABLE _links (
    run INTEGER NOT NULL,
    source INTEGER NOT NULL,
    targets BLOB NOT NULL,  -- page ids, as little-endian 64-bit numbers
    PRIMARY KEY (run, source)
);
