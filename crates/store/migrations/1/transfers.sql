-- Files on their way to and from an assistant. A link works only while its credential lives.

CREATE TABLE uploads (
    -- The id that the document will have.
    id TEXT PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    credential_id TEXT NOT NULL,
    origin TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    spent BIGINT NOT NULL DEFAULT 0,
    request TEXT NOT NULL,
    state TEXT NOT NULL
);
CREATE INDEX uploads_by_age ON uploads (created_at);

-- Results that are not in the library: downloads, and conversions too long for one answer.
CREATE TABLE held_files (
    id TEXT PRIMARY KEY,
    token_hash TEXT NOT NULL UNIQUE,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    credential_id TEXT NOT NULL,
    origin TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    -- The document that it was made from. Deleting that ends the link.
    document_id TEXT,
    name TEXT NOT NULL,
    media_type TEXT NOT NULL,
    size BIGINT NOT NULL,
    receipt TEXT NOT NULL,
    bytes BYTEA NOT NULL
);
CREATE INDEX held_files_by_account ON held_files (account_id, created_at);
