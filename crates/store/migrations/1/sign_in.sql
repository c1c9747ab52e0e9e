-- Who an OpenID provider says someone is.
CREATE TABLE identities (
    issuer TEXT NOT NULL,
    subject TEXT NOT NULL,
    account_id TEXT NOT NULL REFERENCES accounts ON DELETE CASCADE,
    PRIMARY KEY (issuer, subject)
);
CREATE INDEX identities_by_account ON identities (account_id);

-- A browser that was sent to the provider, and where it goes once it is back.
CREATE TABLE provider_visits (
    token_hash TEXT PRIMARY KEY,
    next_path TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);

-- Mail that is yet to be sent. Its text and links are made when it is.
CREATE TABLE mails (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    recipient TEXT NOT NULL,
    language TEXT,
    share_token TEXT,
    attempts BIGINT NOT NULL DEFAULT 0,
    created_at BIGINT NOT NULL,
    due_at BIGINT NOT NULL
);
CREATE INDEX mails_by_time ON mails (due_at);

-- When any assistant last took each of the steps that come before a sign-in.
CREATE TABLE approaches (
    step TEXT PRIMARY KEY,
    at BIGINT NOT NULL
);

-- The link that was mailed to an account whose address is not verified.
CREATE TABLE verifications (
    account_id TEXT PRIMARY KEY REFERENCES accounts ON DELETE CASCADE,
    token_hash TEXT NOT NULL,
    expires_at BIGINT NOT NULL
);
