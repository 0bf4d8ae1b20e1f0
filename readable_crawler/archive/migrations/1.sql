-- Version 1 of the ledger. A released script never changes: add the next number instead.
-- Times are ISO 8601 in UTC.

-- Every URL that a run has met.
CREATE TABLE urls (
    key TEXT PRIMARY KEY,  -- the same for each spelling of the URL
    url TEXT NOT NULL,
    source TEXT NOT NULL,
    role TEXT NOT NULL DEFAULT 'article',
    depth INTEGER NOT NULL DEFAULT 0,
    published TEXT,
    state TEXT NOT NULL,  -- pending, stored, incomplete, dropped, failed or listing
    reason TEXT,
    article TEXT,
    due INTEGER NOT NULL DEFAULT 0,  -- its place in the order of finding, while it is still to be fetched; else 0
    attempts INTEGER NOT NULL DEFAULT 0,
    first_attempt TEXT
) WITHOUT ROWID;
CREATE INDEX urls_due ON urls (source) WHERE due;

CREATE TABLE listings (
    key TEXT PRIMARY KEY,
    url TEXT NOT NULL,
    etag TEXT,
    last_modified TEXT,
    bounds TEXT NOT NULL,
    children TEXT NOT NULL  -- JSON: the links that may be listings themselves
);

-- `url`, `title`, `content_hash` and `revision` are the latest revision's.
CREATE TABLE articles (
    id TEXT PRIMARY KEY,
    site TEXT NOT NULL,
    source TEXT NOT NULL,
    first_seen TEXT NOT NULL,
    lead TEXT NOT NULL,  -- the key of the URL at which to fetch it again
    url TEXT NOT NULL,
    title TEXT,
    content_hash TEXT NOT NULL,
    revision INTEGER NOT NULL
) WITHOUT ROWID;
CREATE INDEX articles_by_source ON articles (source, first_seen);

-- The files under records/ and responses/. Bytes past `length` in an open one are cut off by the next run.
CREATE TABLE segments (
    number INTEGER PRIMARY KEY,
    path TEXT NOT NULL,
    length INTEGER NOT NULL DEFAULT 0,
    open INTEGER NOT NULL DEFAULT 1
);
CREATE INDEX segments_open ON segments (open) WHERE open;

CREATE TABLE revisions (
    serial INTEGER PRIMARY KEY,
    article TEXT NOT NULL,
    revision INTEGER NOT NULL,
    content_hash TEXT NOT NULL,
    fetched_at TEXT NOT NULL,
    options TEXT NOT NULL,  -- JSON: the extraction options that differed from the defaults
    record_segment INTEGER NOT NULL,
    record_offset INTEGER NOT NULL,
    record_length INTEGER NOT NULL,
    warc_segment INTEGER NOT NULL,
    warc_offset INTEGER NOT NULL,
    warc_length INTEGER NOT NULL,
    UNIQUE (article, revision)
);
CREATE INDEX revisions_by_hash ON revisions (content_hash);

CREATE TABLE pictures (url TEXT PRIMARY KEY, path TEXT NOT NULL) WITHOUT ROWID;

CREATE TABLE feeds (number INTEGER PRIMARY KEY, address TEXT NOT NULL, kind TEXT NOT NULL, UNIQUE (address, kind));

-- Revisions that a feed has yet to get. Feed 0 stands for those that no run has delivered anywhere.
CREATE TABLE owed (serial INTEGER NOT NULL, feed INTEGER NOT NULL, PRIMARY KEY (serial, feed)) WITHOUT ROWID;

-- Those of feed 0's revisions that `export` has written to a feed.
CREATE TABLE exported (serial INTEGER NOT NULL, feed INTEGER NOT NULL, PRIMARY KEY (serial, feed)) WITHOUT ROWID;

-- Bytes about to be appended to a local feed, at or after `offset`.
CREATE TABLE appends (feed INTEGER NOT NULL, path TEXT NOT NULL, offset INTEGER NOT NULL, serial INTEGER, data BLOB NOT NULL);

-- The notes that each folder has been given, whether or not they are still there.
CREATE TABLE notes (
    feed INTEGER NOT NULL,
    article TEXT NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (feed, article)
) WITHOUT ROWID;

CREATE TABLE health (source TEXT PRIMARY KEY, state TEXT NOT NULL);  -- JSON

-- Small facts by name: `last_run` (JSON), `next_due`, and `unreported_since` while a run that has stored something has
-- not ended.
CREATE TABLE facts (name TEXT PRIMARY KEY, value NOT NULL);
