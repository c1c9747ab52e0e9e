-- Full-text search on PostgreSQL.

CREATE TABLE search_index (
    document BIGINT NOT NULL REFERENCES documents (seq) ON DELETE CASCADE,
    terms TSVECTOR NOT NULL
);
CREATE INDEX search_index_by_document ON search_index (document);
-- Every search reads the whole pending list, so it is kept short.
CREATE INDEX search_index_by_term ON search_index USING gin (terms) WITH (gin_pending_list_limit = 1024);
