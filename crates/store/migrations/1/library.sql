-- Documents, folders, revisions and shares.

-- One for each account. Every write locks it first, so an account's writes take turns.
CREATE TABLE libraries (
    account_id TEXT PRIMARY KEY REFERENCES accounts (id) ON DELETE CASCADE,
    number BIGINT NOT NULL UNIQUE,
    last_seq BIGINT NOT NULL DEFAULT 0,
    documents BIGINT NOT NULL DEFAULT 0,
    bytes BIGINT NOT NULL DEFAULT 0,
    trash_bytes BIGINT NOT NULL DEFAULT 0,
    max_documents BIGINT,
    max_bytes BIGINT
);

CREATE TABLE folders (
    id TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    parent_id TEXT,
    name TEXT NOT NULL,
    -- Bytes, because they sort alike on both databases.
    sort_name BYTEA NOT NULL,
    source TEXT,
    created_at BIGINT NOT NULL
);
CREATE INDEX folders_by_name ON folders (account_id, sort_name, id);
CREATE INDEX folders_by_parent ON folders (parent_id);

CREATE TABLE documents (
    -- The library's number in the upper 32 bits and a counter in the lower, so it orders by age.
    seq BIGINT PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    folder_id TEXT REFERENCES folders (id) ON DELETE SET NULL,
    position BIGINT,
    name TEXT NOT NULL,
    sort_name BYTEA NOT NULL,
    kind TEXT NOT NULL,
    -- The original's name, and its path in `files`.
    original TEXT,
    original_path TEXT,
    -- The hash of the text with which an import last updated it.
    imported TEXT,
    size BIGINT NOT NULL,
    words BIGINT NOT NULL,
    -- What counts towards the quota: the text, its revisions, pictures and original.
    bytes BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    replaces TEXT,
    -- Shared by all documents that `replaces` connects.
    lineage TEXT,
    created_at BIGINT NOT NULL,
    written_at BIGINT NOT NULL,
    deleted_at BIGINT
);
CREATE INDEX documents_by_age ON documents (account_id, seq);
CREATE INDEX documents_by_change ON documents (account_id, written_at, seq) WHERE deleted_at IS NULL;
CREATE INDEX documents_by_name ON documents (account_id, sort_name, seq) WHERE deleted_at IS NULL;
CREATE INDEX documents_by_size ON documents (account_id, size, seq) WHERE deleted_at IS NULL;
CREATE INDEX documents_by_kind ON documents (account_id, kind, seq) WHERE deleted_at IS NULL;
CREATE INDEX documents_unfiled ON documents (account_id, seq) WHERE deleted_at IS NULL AND folder_id IS NULL;
CREATE INDEX documents_by_folder ON documents (folder_id, seq, deleted_at) WHERE folder_id IS NOT NULL;
CREATE INDEX documents_by_lineage ON documents (lineage, seq) WHERE lineage IS NOT NULL;
CREATE INDEX documents_in_trash ON documents (account_id, deleted_at, seq) WHERE deleted_at IS NOT NULL;

-- Apart from `documents`, so that lists read narrow rows. Bytes, so that passages can be cut by offset.
CREATE TABLE texts (
    document BIGINT PRIMARY KEY REFERENCES documents (seq) ON DELETE CASCADE,
    receipt TEXT NOT NULL,
    markdown BYTEA NOT NULL
);

CREATE TABLE revisions (
    id TEXT NOT NULL,
    document BIGINT NOT NULL REFERENCES documents (seq) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    name TEXT NOT NULL,
    size BIGINT NOT NULL,
    written_at BIGINT NOT NULL,
    replaced_at BIGINT NOT NULL,
    kind TEXT NOT NULL,
    original TEXT,
    original_path TEXT,
    receipt TEXT NOT NULL,
    markdown BYTEA NOT NULL,
    PRIMARY KEY (document, number)
);

CREATE TABLE passages (
    document BIGINT NOT NULL REFERENCES documents (seq) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    start BIGINT NOT NULL,
    length BIGINT NOT NULL,
    section TEXT,
    anchor TEXT,
    place TEXT,
    words TEXT NOT NULL,
    PRIMARY KEY (document, number)
);

-- The bytes of pictures and originals, once for each account.
CREATE TABLE blobs (
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    hash TEXT NOT NULL,
    bytes BYTEA NOT NULL,
    PRIMARY KEY (account_id, hash)
);

CREATE TABLE files (
    document BIGINT NOT NULL REFERENCES documents (seq) ON DELETE CASCADE,
    -- A picture's target in the text, or `originals/<hash>`.
    path TEXT NOT NULL,
    hash TEXT NOT NULL,
    media_type TEXT NOT NULL,
    size BIGINT NOT NULL,
    -- Whether the current text shows the picture. The others are kept for revisions.
    shown BIGINT NOT NULL,
    -- No revision outside this span uses it.
    first_revision BIGINT NOT NULL,
    last_revision BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (document, path)
);
CREATE INDEX files_by_hash ON files (hash, document);

CREATE TABLE shares (
    id TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    document_id TEXT UNIQUE REFERENCES documents (id) ON DELETE CASCADE,
    folder_id TEXT UNIQUE REFERENCES folders (id) ON DELETE CASCADE,
    mode TEXT NOT NULL,
    -- Null while private.
    token TEXT UNIQUE,
    expires_at BIGINT,
    password_hash TEXT,
    views BIGINT NOT NULL DEFAULT 0,
    last_viewed_at BIGINT,
    shared_at BIGINT NOT NULL
);
CREATE INDEX shares_by_account ON shares (account_id, shared_at, id);

CREATE TABLE readers (
    share_id TEXT NOT NULL REFERENCES shares (id) ON DELETE CASCADE,
    email TEXT NOT NULL,
    opens BIGINT NOT NULL DEFAULT 0,
    last_opened_at BIGINT,
    PRIMARY KEY (share_id, email)
);
CREATE INDEX readers_by_email ON readers (email);

-- The latest opens of a share. `number` is what its count then came to.
CREATE TABLE views (
    share_id TEXT NOT NULL REFERENCES shares (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    at BIGINT NOT NULL,
    reader TEXT,
    PRIMARY KEY (share_id, number)
);
CREATE INDEX views_by_time ON views (at);

-- Answers to requests that had an idempotency key.
CREATE TABLE answers (
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    key_hash TEXT NOT NULL,
    request_hash TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    answer TEXT NOT NULL,
    PRIMARY KEY (account_id, key_hash)
);
CREATE INDEX answers_by_time ON answers (created_at);

-- What assistants asked for and may not do by themselves.
CREATE TABLE approvals (
    id TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    credential_id TEXT NOT NULL,
    assistant TEXT NOT NULL,
    state TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    request TEXT NOT NULL
);
CREATE INDEX approvals_by_account ON approvals (account_id, state, created_at);

-- Where an assistant may fetch from without asking. `*` is any host.
CREATE TABLE allowed_hosts (
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    host TEXT NOT NULL,
    PRIMARY KEY (account_id, host)
);

-- What assistants did, and how to undo it.
CREATE TABLE changes (
    id TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    seq BIGINT NOT NULL,
    credential_id TEXT NOT NULL,
    assistant TEXT NOT NULL,
    action TEXT NOT NULL,
    name TEXT NOT NULL,
    count BIGINT NOT NULL,
    document_id TEXT,
    at BIGINT NOT NULL,
    undone_at BIGINT,
    undo TEXT NOT NULL
);
CREATE INDEX changes_by_account ON changes (account_id, seq);
CREATE INDEX changes_by_time ON changes (at);

CREATE TABLE webhooks (
    id TEXT PRIMARY KEY,
    account_id TEXT NOT NULL REFERENCES accounts (id) ON DELETE CASCADE,
    url TEXT NOT NULL,
    -- In the clear, because it signs.
    secret TEXT NOT NULL,
    created_at BIGINT NOT NULL,
    last_tried_at BIGINT,
    last_error TEXT
);
CREATE INDEX webhooks_by_account ON webhooks (account_id);

-- Events that are yet to be delivered, written in the transaction that caused them.
CREATE TABLE outbox (
    seq BIGINT PRIMARY KEY,
    webhook_id TEXT NOT NULL REFERENCES webhooks (id) ON DELETE CASCADE,
    attempts BIGINT NOT NULL DEFAULT 0,
    due_at BIGINT NOT NULL,
    body TEXT NOT NULL
);
CREATE INDEX outbox_by_webhook ON outbox (webhook_id, seq);
CREATE INDEX outbox_by_time ON outbox (due_at);

CREATE TABLE word_templates (
    account_id TEXT PRIMARY KEY REFERENCES accounts (id) ON DELETE CASCADE,
    name TEXT NOT NULL,
    saved_at BIGINT NOT NULL,
    bytes BYTEA NOT NULL
);
