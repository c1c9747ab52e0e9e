//! A row of an answer.

use sqlx::postgres::PgRow;
use sqlx::sqlite::SqliteRow;
use sqlx::{ColumnIndex, Row as _, TypeInfo as _, ValueRef as _};

use crate::Result;

pub enum Row {
    Sqlite(SqliteRow),
    Postgres(PgRow),
}

/// A column's name or its position.
pub trait Index: ColumnIndex<SqliteRow> + ColumnIndex<PgRow> + Copy {}
impl Index for &str {}
impl Index for usize {}

/// A type that a column can be read as.
pub trait Column: Sized {
    fn read(row: &Row, index: impl Index) -> sqlx::Result<Option<Self>>;
}

impl Row {
    /// A column that is never null.
    pub fn get<T: Column>(&self, index: impl Index) -> Result<T> {
        let null = || sqlx::Error::Decode(Box::new(sqlx::error::UnexpectedNullError));
        Ok(T::read(self, index)?.ok_or_else(null)?)
    }

    pub fn optional<T: Column>(&self, index: impl Index) -> Result<Option<T>> {
        Ok(T::read(self, index)?)
    }
}

macro_rules! native_columns {
    ($($native:ty),*) => {$(
        impl Column for $native {
            fn read(row: &Row, index: impl Index) -> sqlx::Result<Option<Self>> {
                match row {
                    Row::Sqlite(row) => row.try_get(index),
                    Row::Postgres(row) => row.try_get(index),
                }
            }
        }
    )*};
}

native_columns!(String, Vec<u8>, f64);

/// PostgreSQL gives literals and conditions narrower types than SQLite does.
impl Column for i64 {
    fn read(row: &Row, index: impl Index) -> sqlx::Result<Option<Self>> {
        match row {
            Row::Sqlite(row) => row.try_get(index),
            Row::Postgres(row) => match row.try_get_raw(index)?.type_info().name() {
                "INT4" => Ok(row.try_get::<Option<i32>, _>(index)?.map(Self::from)),
                "BOOL" => Ok(row.try_get::<Option<bool>, _>(index)?.map(Self::from)),
                _ => row.try_get(index),
            },
        }
    }
}

impl Column for bool {
    fn read(row: &Row, index: impl Index) -> sqlx::Result<Option<Self>> {
        Ok(i64::read(row, index)?.map(|flag| flag != 0))
    }
}

impl Column for uuid::Uuid {
    fn read(row: &Row, index: impl Index) -> sqlx::Result<Option<Self>> {
        String::read(row, index)?
            .map(|id| id.parse().map_err(|error| sqlx::Error::Decode(Box::new(error))))
            .transpose()
    }
}
