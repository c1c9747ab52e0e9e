//! SQL whose shape depends on the request. Values still only travel as parameters.

use tp_store::{Db, Query, Result, Row, Transaction, Value, sql};

#[derive(Default)]
pub(crate) struct Parameters<'a>(Vec<Value<'a>>);

impl<'a> Parameters<'a> {
    /// Returns the placeholder to write into the text.
    pub fn add(&mut self, value: impl Into<Value<'a>>) -> String {
        self.0.push(value.into());
        format!("${}", self.0.len())
    }

    /// Placeholders for `IN (...)`. `values` must not be empty. The last one is repeated up to a
    /// power of two, so that the databases prepare few different statements.
    pub fn list<T: Into<Value<'a>> + Clone>(
        &mut self,
        values: impl IntoIterator<Item = T>,
    ) -> String {
        let mut values: Vec<_> = values.into_iter().collect();
        if let Some(last) = values.last().cloned() {
            values.resize(values.len().next_power_of_two(), last);
        }
        values.into_iter().map(|value| self.add(value)).collect::<Vec<_>>().join(", ")
    }

    pub fn query(self, text: String) -> Query<'a> {
        self.0.into_iter().fold(sql(text), Query::bind)
    }
}

/// How many values go into one `IN (...)`.
pub(crate) const LIST_LENGTH: usize = 512;

/// One statement for a list of any length, which stands in its text as `IN (?)`.
pub(crate) struct OverList<'a>(Vec<Query<'a>>);

/// `fixed` are `$1` and those after it. An empty list runs nothing.
pub(crate) fn over_list<'a, T: Into<Value<'a>>, const N: usize>(
    text: &str,
    fixed: [Value<'a>; N],
    list: impl IntoIterator<Item = T>,
) -> OverList<'a> {
    let values: Vec<Value<'a>> = list.into_iter().map(Into::into).collect();
    let query = |values: &[Value<'a>]| {
        let mut parameters = Parameters(fixed.to_vec());
        let text = text.replace('?', &parameters.list(values.iter().cloned()));
        parameters.query(text)
    };
    OverList(values.chunks(LIST_LENGTH).map(query).collect())
}

impl OverList<'_> {
    pub async fn all(self, db: impl Into<Db<'_>>) -> Result<Vec<Row>> {
        let (mut db, mut rows) = (db.into(), Vec::new());
        for query in self.0 {
            rows.extend(query.all(db.again()).await?);
        }
        Ok(rows)
    }

    pub async fn run(self, transaction: &mut Transaction) -> Result<()> {
        for query in self.0 {
            query.run(&mut *transaction).await?;
        }
        Ok(())
    }
}

/// Keeps a list of documents to the account `$1`. The concatenation keeps the planner off the index that holds the
/// whole account.
pub(crate) const OWN_DOCUMENTS: &str = "d.id IN (?) AND d.account_id || '' = $1";

/// Inserts many rows with few statements. `statement` holds one row as `VALUES (?, ?)`, which only
/// `ON CONFLICT` may follow.
pub(crate) async fn insert_rows<const N: usize>(
    transaction: &mut Transaction,
    statement: &'static str,
    rows: Vec<[Value<'_>; N]>,
) -> Result<()> {
    let (head, rest) = statement.split_once("VALUES").unwrap_or((statement, ""));
    let (shape, tail) = rest.split_at(rest.find("ON CONFLICT").unwrap_or(rest.len()));
    let mut rows = rows.into_iter();
    while let Some(size) = [64, 8, 1].into_iter().find(|size| *size <= rows.len()) {
        let mut parameters = Parameters::default();
        let mut tuples = Vec::new();
        for row in rows.by_ref().take(size) {
            let mut placeholders = row.into_iter().map(|value| parameters.add(value));
            let filled = shape
                .split('?')
                .map(|text| text.to_owned() + &placeholders.next().unwrap_or_default());
            tuples.push(filled.collect::<String>());
        }
        let text = format!("{head}VALUES {} {tail}", tuples.join(", "));
        parameters.query(text).run(&mut *transaction).await?;
    }
    Ok(())
}

/// A row for [`insert_rows`].
macro_rules! row {
    ($($value:expr),* $(,)?) => { [$(tp_store::Value::from($value)),*] };
}
pub(crate) use row;

/// The first column of each row.
pub(crate) fn column<T: tp_store::Column>(rows: &[Row]) -> Result<Vec<T>> {
    rows.iter().map(|row| row.get(0)).collect()
}

/// A column that holds text as bytes.
pub(crate) fn text_column(row: &Row, column: &str) -> Result<String> {
    Ok(String::from_utf8(row.get(column)?)
        .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
}

/// The name that serde gives a variant, for storing it.
pub(crate) fn word(variant: impl serde::Serialize) -> serde_json::Result<String> {
    serde_json::from_value(serde_json::to_value(variant)?)
}

pub(crate) fn from_word<T: serde::de::DeserializeOwned>(word: String) -> serde_json::Result<T> {
    serde_json::from_value(word.into())
}
