//! Opens a connection and runs statements on it. Everything here blocks.

use std::path::Path;
use std::sync::Arc;

use rusqlite::config::DbConfig;
use rusqlite::types::ToSqlOutput;
use rusqlite::{Connection, OpenFlags, ToSql, params_from_iter};

use super::LONGEST_WAIT;
use crate::query::Answer;
use crate::{Query, Result, Row, Value};

const KEPT_STATEMENTS: usize = 256;

pub fn open(file: &Path) -> Result<Connection> {
    let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
    let connection = Connection::open_with_flags(file, flags)?;
    connection.busy_timeout(LONGEST_WAIT)?;
    connection.set_prepared_statement_cache_capacity(KEPT_STATEMENTS);
    // Without stable plans, a statement on a table with a partial index is compiled again for each new value.
    connection.set_db_config(DbConfig::SQLITE_DBCONFIG_ENABLE_QPSG, true)?;
    Ok(connection)
}

pub fn answer(connection: &Connection, query: &Query<'_>) -> Result<Answer> {
    let mut rows = Vec::new();
    each_row(connection, query, |row| {
        rows.push(row);
        true
    })?;
    Ok(Answer { rows, changed: connection.changes() })
}

/// Goes on while `take` says so.
pub fn each_row(
    connection: &Connection,
    query: &Query<'_>,
    mut take: impl FnMut(Row) -> bool,
) -> Result<()> {
    // To SQLite `$2` is a name, and `?2` the second parameter.
    let mut statement = connection.prepare_cached(&query.text.replace('$', "?"))?;
    let values = query.values.iter().take(statement.parameter_count());
    let mut rows = statement.query(params_from_iter(values))?;
    let mut names = None::<Arc<[_]>>;
    while let Some(row) = rows.next()? {
        // Only now are they certain: a change of the schema shows at the first step.
        let names =
            names.get_or_insert_with(|| row.as_ref().column_names().map(Into::into).collect());
        let mut values = Vec::with_capacity(names.len());
        for at in 0..names.len() {
            values.push(row.get(at)?);
        }
        if !take(Row::sqlite(names.clone(), values)) {
            break;
        }
    }
    Ok(())
}

impl ToSql for Value<'_> {
    fn to_sql(&self) -> rusqlite::Result<ToSqlOutput<'_>> {
        match self {
            Self::Integer(number) => number.to_sql(),
            Self::Text(text) => text.to_sql(),
            Self::Bytes(bytes) => bytes.to_sql(),
        }
    }
}
