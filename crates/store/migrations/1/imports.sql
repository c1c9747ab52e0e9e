-- Imports of whole exports. A large one is a job that any node may take up.

CREATE TABLE imports (
    id TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    -- `arriving` while its file is being stored, then `running`, then `over`.
    state TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    -- Each taking up counts, and only the latest may write.
    attempt BIGINT NOT NULL DEFAULT 0,
    held_until BIGINT NOT NULL DEFAULT 0,
    request TEXT NOT NULL,
    status TEXT NOT NULL
);
CREATE INDEX imports_by_account ON imports (account_id, created_at, id);
CREATE INDEX imports_running ON imports (created_at) WHERE state = 'running';

-- A job's file, until the job is over.
CREATE TABLE import_pieces (
    import_id TEXT NOT NULL REFERENCES imports (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (import_id, number)
);
