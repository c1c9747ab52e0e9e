//! The guarded HTTP client, which reaches public addresses only.
