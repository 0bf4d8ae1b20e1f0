-- Version 2 of the ledger.

-- The URL that gave `etag` and `last_modified`, after redirects. NULL means the listing's own URL.
ALTER TABLE listings ADD COLUMN validated_url TEXT;

-- Whether a feed named the URL, which may then redirect to another site. Version 1 did not record that, but only a
-- feed or a sitemap could give a URL a date that is not taken from the URL itself.
ALTER TABLE urls ADD COLUMN from_feed INTEGER NOT NULL DEFAULT 0;
UPDATE urls SET from_feed = 1 WHERE length(published) > 10 OR NOT instr(url, substr(published, 1, 4));

-- `state` is 'live', or 'gone' once the article's page has been missing in two runs in a row.
ALTER TABLE articles ADD COLUMN state TEXT NOT NULL DEFAULT 'live';
CREATE INDEX articles_gone ON articles (state) WHERE state = 'gone';
-- JSON: the bounds under which its links were followed, and the URL, ETag and Last-Modified of each of its pages.
ALTER TABLE articles ADD COLUMN validators TEXT;

-- Articles that are no longer listed, exported or fetched. Their revisions stay in the files.
CREATE TABLE forgotten (article TEXT PRIMARY KEY, forgotten_at TEXT NOT NULL);

-- The CRC-32 of the record's line. NULL for a revision that version 1 stored.
ALTER TABLE revisions ADD COLUMN record_crc INTEGER;

-- A few hashes of each revision's sentences, to find an article again after it has been edited and moved.
CREATE TABLE sketches (hash INTEGER NOT NULL, serial INTEGER NOT NULL, PRIMARY KEY (hash, serial)) WITHOUT ROWID;

-- A URL in the state 'incomplete' may now also hold a doubtful copy, and a 'stored' one may be due.
-- `streak` counts the runs in a row that gave `reason`.
ALTER TABLE urls ADD COLUMN streak INTEGER NOT NULL DEFAULT 0;
-- The guid of a feed entry that is newer than the article stored from this URL, until the URL is fetched again.
ALTER TABLE urls ADD COLUMN new_guid TEXT;
CREATE INDEX urls_by_article ON urls (article) WHERE article NOT NULL;

-- The latest that feeds, and that sitemaps, have said of each URL. Times are in seconds since 1970.
CREATE TABLE announcements (
    key TEXT NOT NULL,
    kind TEXT NOT NULL,  -- feed or sitemap
    changed INTEGER NOT NULL,
    published INTEGER,
    guid TEXT,
    PRIMARY KEY (key, kind)
) WITHOUT ROWID;

-- The furthest page of each listing that is unfinished, or that may run oldest first. The last three columns are JSON:
-- the pages just before it, some entries of its first page, and some of its own once it has been read.
CREATE TABLE listing_ends (
    source TEXT NOT NULL,
    key TEXT NOT NULL,
    url TEXT NOT NULL,
    depth INTEGER NOT NULL,
    earlier_pages TEXT NOT NULL,
    first_entries TEXT NOT NULL,
    last_entries TEXT NOT NULL,
    PRIMARY KEY (source, key)
) WITHOUT ROWID;
CREATE INDEX urls_listings ON urls (source) WHERE state = 'listing';
CREATE INDEX urls_failed ON urls (source, first_attempt) WHERE state = 'failed';

-- A URL that was dropped for its language has the reason 'language en,de', with the languages that were wanted then.
CREATE INDEX urls_other_language ON urls (source) WHERE state = 'dropped' AND reason GLOB 'language *';

-- A site may put another picture at a URL, so a URL no longer stands for a file. Records name their own files.
DROP TABLE pictures;

-- Version 1 took one answer as final, so the URLs that it may have settled wrongly get another try: those that it
-- dropped or read as a listing, and leads and start URLs that it took for another address of some article.
UPDATE listings SET etag = NULL, last_modified = NULL;
UPDATE listings SET bounds = 'doubtful' WHERE url IN (SELECT source FROM health EXCEPT SELECT source FROM articles);
UPDATE urls SET state = 'failed', due = 1, reason = coalesce(reason, 'index')
WHERE source != '' AND (state = 'listing' OR (state = 'dropped' AND reason != 'pipeline'));
UPDATE urls SET state = 'incomplete', due = 1, reason = 'redirect'
WHERE state = 'stored'
    AND (depth > 0 OR url IN (SELECT source FROM health))
    AND key != (SELECT lead FROM articles WHERE id = article);
