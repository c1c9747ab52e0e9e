//! SQL connections and migrations for SQLite and PostgreSQL.
