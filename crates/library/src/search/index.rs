//! Writes documents into the index.

use tp_store::{Dialect, Transaction, sql};

use super::Entry;
use super::terms::Terms;
use crate::statement::{insert_rows, row, text_column};
use crate::work::Work;
use crate::{Result, title_of};

/// On SQLite, a row's id is its document's key followed by this many bits for the part.
pub(super) const PART_BITS: u32 = 8;

/// The percentage of deleted rows at which SQLite writes a level of the index anew.
#[derive(Clone, Copy)]
pub(crate) enum Compaction {
    Usual = 10,
    /// For the middle of a long erasure, which would otherwise write the index ten times over.
    Seldom = 50,
}

impl Work {
    /// The setting is stored, so put it back before the commit.
    pub async fn set_compaction(&mut self, compaction: Compaction) -> Result<()> {
        if self.tx.dialect() == Dialect::Sqlite {
            let set =
                sql("INSERT INTO search_index (search_index, rank) VALUES ('deletemerge', $1)");
            set.bind(compaction as i64).run(&mut self.tx).await?;
        }
        Ok(())
    }

    pub async fn index(&mut self, entries: Vec<(i64, &Entry)>) -> Result<()> {
        write(&mut self.tx, self.number, entries).await
    }

    pub async fn reindex(&mut self, seq: i64, entry: &Entry) -> Result<()> {
        sql("DELETE FROM passages WHERE document = $1").bind(seq).run(&mut self.tx).await?;
        let delete = match self.tx.dialect() {
            Dialect::Sqlite => sql("DELETE FROM search_index WHERE rowid >= $1 AND rowid < $2")
                .bind(seq << PART_BITS)
                .bind((seq + 1) << PART_BITS),
            Dialect::Postgres => sql("DELETE FROM search_index WHERE document = $1").bind(seq),
        };
        delete.run(&mut self.tx).await?;
        self.index(vec![(seq, entry)]).await
    }
}

async fn write(tx: &mut Transaction, library: i64, entries: Vec<(i64, &Entry)>) -> Result<()> {
    let (terms, dialect) = (Terms { library }, tx.dialect());
    let (mut passages, mut rows) = (Vec::new(), Vec::new());
    for (seq, entry) in entries {
        for (passage, number) in entry.passages.iter().zip(0_i64..) {
            let (section, anchor) =
                passage.section.as_ref().map(|(title, anchor)| (title, anchor)).unzip();
            let (start, length) = (passage.range.start as i64, passage.range.len() as i64);
            passages.push(row![
                seq,
                number,
                start,
                length,
                section,
                anchor,
                passage.place.as_ref(),
                &passage.words
            ]);
        }
        for (text, part) in entry.rows(terms, seq).zip(0..1_i64 << PART_BITS) {
            rows.push(row![
                if dialect == Dialect::Sqlite { seq << PART_BITS | part } else { seq },
                text
            ]);
        }
    }
    let statement = "INSERT INTO passages (document, number, start, length, section, anchor, place, words) \
            VALUES (?, ?, ?, ?, ?, ?, ?, ?)";
    insert_rows(tx, statement, passages).await?;
    let statement = match dialect {
        Dialect::Sqlite => "INSERT INTO search_index (rowid, terms) VALUES (?, ?)",
        Dialect::Postgres => {
            "INSERT INTO search_index (document, terms) VALUES (?, CAST(? AS TSVECTOR))"
        }
    };
    Ok(insert_rows(tx, statement, rows).await?)
}

/// Indexes every account's documents anew, as a database needs after its rows were copied from another.
pub async fn rebuild_search_index(tx: &mut Transaction) -> Result<()> {
    sql("DELETE FROM passages").run(&mut *tx).await?;
    sql("DELETE FROM search_index").run(&mut *tx).await?;
    let mut last = 0;
    loop {
        let next = "SELECT d.seq, d.name, t.markdown, l.number FROM documents d \
            JOIN texts t ON t.document = d.seq JOIN libraries l ON l.account_id = d.account_id \
            WHERE d.seq = (SELECT MIN(seq) FROM documents WHERE seq > $1)";
        let Some(row) = sql(next).bind(last).optional(&mut *tx).await? else { return Ok(()) };
        last = row.get::<i64>("seq")?;
        let name: String = row.get("name")?;
        let entry = Entry::new(title_of(&name), &text_column(&row, "markdown")?);
        write(tx, row.get("number")?, vec![(last, &entry)]).await?;
    }
}
