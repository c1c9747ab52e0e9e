//! A row of an answer, and the types that its columns can be read as.

use std::fmt::Display;
use std::sync::Arc;

use compact_str::CompactString;
use rusqlite::types::{FromSqlResult, Value, ValueRef};
use sqlx::postgres::PgRow;
use sqlx::{ColumnIndex, Row as _, TypeInfo as _, ValueRef as _};

use crate::{Error, Result};

pub struct Row(Cells);

enum Cells {
    Sqlite { names: Arc<[CompactString]>, values: Vec<Value> },
    Postgres(PgRow),
}

/// A column's name or its position.
pub trait Index: ColumnIndex<PgRow> + Copy + Display {
    fn position(self, names: &[CompactString]) -> Option<usize>;
}

impl Index for &str {
    /// Of two columns with one name it is the last, as in PostgreSQL's driver.
    fn position(self, names: &[CompactString]) -> Option<usize> {
        names.iter().rposition(|name| name.as_str() == self)
    }
}

impl Index for usize {
    fn position(self, _: &[CompactString]) -> Option<usize> {
        Some(self)
    }
}

/// A type that a column can be read as.
pub trait Column: Sized {
    fn read(row: &Row, index: impl Index) -> Result<Option<Self>>;
}

impl Row {
    pub(crate) fn sqlite(names: Arc<[CompactString]>, values: Vec<Value>) -> Self {
        Self(Cells::Sqlite { names, values })
    }

    pub(crate) fn postgres(row: PgRow) -> Self {
        Self(Cells::Postgres(row))
    }

    /// A column that is never null.
    pub fn get<T: Column>(&self, index: impl Index) -> Result<T> {
        T::read(self, index)?.ok_or_else(|| unfit(&index, &"it is null"))
    }

    pub fn optional<T: Column>(&self, index: impl Index) -> Result<Option<T>> {
        T::read(self, index)
    }

    fn read<T>(
        &self,
        index: impl Index,
        sqlite: impl FnOnce(ValueRef<'_>) -> FromSqlResult<Option<T>>,
        postgres: impl FnOnce(&PgRow) -> sqlx::Result<Option<T>>,
    ) -> Result<Option<T>> {
        match &self.0 {
            Cells::Sqlite { names, values } => {
                let value = index.position(names).and_then(|at| values.get(at));
                let value = value.ok_or_else(|| unfit(&index, &"there is none"))?;
                sqlite(value.into()).map_err(|cause| unfit(&index, &cause))
            }
            Cells::Postgres(row) => Ok(postgres(row)?),
        }
    }
}

#[cold]
fn unfit(index: &dyn Display, cause: &dyn Display) -> Error {
    Error::Unexpected(format!("column {index}: {cause}"))
}

macro_rules! native_columns {
    ($($native:ty: $read:ident),*) => {$(
        impl Column for $native {
            fn read(row: &Row, index: impl Index) -> Result<Option<Self>> {
                row.read(index, |value| Ok(value.$read()?.map(Into::into)), |row| row.try_get(index))
            }
        }
    )*};
}

native_columns!(String: as_str_or_null, Vec<u8>: as_bytes_or_null, f64: as_f64_or_null);

/// PostgreSQL gives literals and conditions narrower types than SQLite does.
impl Column for i64 {
    fn read(row: &Row, index: impl Index) -> Result<Option<Self>> {
        let widened = |row: &PgRow| match row.try_get_raw(index)?.type_info().name() {
            "INT4" => Ok(row.try_get::<Option<i32>, _>(index)?.map(Self::from)),
            "BOOL" => Ok(row.try_get::<Option<bool>, _>(index)?.map(Self::from)),
            _ => row.try_get(index),
        };
        row.read(index, |value| value.as_i64_or_null(), widened)
    }
}

impl Column for bool {
    fn read(row: &Row, index: impl Index) -> Result<Option<Self>> {
        Ok(i64::read(row, index)?.map(|flag| flag != 0))
    }
}

impl Column for uuid::Uuid {
    fn read(row: &Row, index: impl Index) -> Result<Option<Self>> {
        let parse = |id: String| id.parse().map_err(|cause| unfit(&index, &cause));
        String::read(row, index)?.map(parse).transpose()
    }
}
