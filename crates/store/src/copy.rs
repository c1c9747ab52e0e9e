//! Copies all rows from one database into another of the same version.
//!
//! The tables come from SQLite's catalogue, so a migration never has to touch this file. Search
//! indexes are left out, because each database has its own kind.

use tokio::sync::mpsc;

use crate::{Dialect, Error, Query, Result, Row, Store, Transaction, Value, sql};

/// Few, because one row can hold a large file.
const ROWS_IN_FLIGHT: usize = 4;
const BATCH_ROWS: usize = 200;
const BATCH_BYTES: usize = 4 << 20;

type Reader = fn(&Row, usize) -> Result<Value<'static>>;

struct Table {
    name: String,
    /// Quoted, between commas.
    columns: String,
    readers: Vec<Reader>,
    parents: Vec<String>,
}

impl Store {
    /// Replaces the rows in `target` with those that this store holds at one moment. One of the two
    /// must be SQLite.
    pub async fn copy_into(&self, target: &mut Transaction) -> Result<()> {
        let mut source = self.begin().await?;
        let tables = match source.dialect() {
            Dialect::Sqlite => tables(&mut source).await?,
            Dialect::Postgres => {
                let one_moment = "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY";
                sql(one_moment).run(&mut source).await?;
                tables(target).await?
            }
        };
        for table in tables.iter().rev() {
            sql(format!(r#"DELETE FROM "{}""#, table.name)).run(&mut *target).await?;
        }
        for table in &tables {
            table.copy(&mut source, target).await?;
        }
        source.commit().await
    }
}

/// Each table comes after those that it refers to.
async fn tables(sqlite: &mut Transaction) -> Result<Vec<Table>> {
    let names = "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table' \
        AND name NOT GLOB 'sqlite_*' ORDER BY name";
    let mut waiting = Vec::new();
    for row in sql(names).all(&mut *sqlite).await? {
        waiting.push(Table::describe(row.get(0)?, sqlite).await?);
    }
    let mut ordered = Vec::<Table>::new();
    while let Some(first) = waiting.first() {
        let is_placed = |parent: &String| ordered.iter().any(|table| table.name == *parent);
        let ready = waiting.iter().position(|table| table.parents.iter().all(is_placed));
        let ready = ready.ok_or_else(|| Error::Uncopyable(first.name.clone()))?;
        ordered.push(waiting.remove(ready));
    }
    Ok(ordered)
}

impl Table {
    async fn describe(name: String, sqlite: &mut Transaction) -> Result<Self> {
        let (mut columns, mut readers) = (Vec::new(), Vec::<Reader>::new());
        let described = sql("SELECT name, type FROM pragma_table_info($1)").bind(&name);
        for column in described.all(&mut *sqlite).await? {
            columns.push(format!(r#""{}""#, column.get::<String>(0)?));
            readers.push(match column.get::<String>(1)?.as_str() {
                "BIGINT" => |row, at| Ok(row.optional::<i64>(at)?.into()),
                "TEXT" => |row, at| Ok(row.optional::<String>(at)?.into()),
                "BYTEA" => |row, at| Ok(row.optional::<Vec<u8>>(at)?.into()),
                _ => return Err(Error::Uncopyable(name)),
            });
        }
        let parents = sql(r#"SELECT "table" FROM pragma_foreign_key_list($1)"#).bind(&name);
        let parents = parents.all(sqlite).await?;
        let parents = parents.iter().map(|row| row.get(0)).collect::<Result<_>>()?;
        Ok(Self { name, columns: columns.join(", "), readers, parents })
    }

    async fn copy(&self, source: &mut Transaction, target: &mut Transaction) -> Result<()> {
        let select = format!(r#"SELECT {} FROM "{}""#, self.columns, self.name);
        let (sender, rows) = mpsc::channel(ROWS_IN_FLIGHT);
        tokio::try_join!(source.send_rows(select, sender), self.fill(rows, target)).map(drop)
    }

    async fn fill(&self, mut rows: mpsc::Receiver<Row>, target: &mut Transaction) -> Result<()> {
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while let Some(row) = rows.recv().await {
            for (at, read) in self.readers.iter().enumerate() {
                let value = read(&row, at)?;
                bytes += size_of_value(&value);
                batch.push(value);
            }
            if bytes >= BATCH_BYTES || batch.len() >= BATCH_ROWS * self.readers.len() {
                self.insert(std::mem::take(&mut batch), target).await?;
                bytes = 0;
            }
        }
        self.insert(batch, target).await
    }

    async fn insert(&self, values: Vec<Value<'static>>, target: &mut Transaction) -> Result<()> {
        if values.is_empty() {
            return Ok(());
        }
        let places: Vec<_> = (1..=values.len()).map(|number| format!("${number}")).collect();
        let rows: Vec<_> = places.chunks(self.readers.len()).map(|row| row.join(", ")).collect();
        let Self { name, columns, .. } = self;
        let text = format!(r#"INSERT INTO "{name}" ({columns}) VALUES ({})"#, rows.join("), ("));
        values.into_iter().fold(sql(text), Query::bind).run(target).await.map(drop)
    }
}

fn size_of_value(value: &Value<'_>) -> usize {
    match value {
        Value::Text(Some(text)) => text.len(),
        Value::Bytes(Some(bytes)) => bytes.len(),
        _ => size_of::<i64>(),
    }
}
