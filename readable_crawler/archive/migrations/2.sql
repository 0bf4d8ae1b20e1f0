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

-- Articles that are no longer listed, exported or fetched. Their revisions stay in the files.
CREATE TABLE forgotten (article TEXT PRIMARY KEY, forgotten_at TEXT NOT NULL);
