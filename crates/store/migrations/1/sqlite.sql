-- Full-text search on SQLite.

-- A row's id is its document's `seq` times 256, plus the number of the part.
CREATE VIRTUAL TABLE search_index USING fts5 (
    terms, content = '', contentless_delete = 1, detail = none, tokenize = 'ascii'
);

CREATE TRIGGER search_index_follows_documents AFTER DELETE ON documents BEGIN
    DELETE FROM search_index WHERE rowid BETWEEN old.seq * 256 AND old.seq * 256 + 255;
END;
