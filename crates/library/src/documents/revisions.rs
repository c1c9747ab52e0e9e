//! A document's earlier texts. All are kept, so no number of edits can push one out.

use serde::Serialize;
use tp_access::{Caller, Writer};
use tp_store::{Db, Row, Value, sql};
use utoipa::ToSchema;

use super::{Comparison, Rewrite, Updated, compare};
use crate::assistants::refuse_assistant;
use crate::statement::text_column;
use crate::{Error, Intent, Library, Page, Paging, Result, Time};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Revision {
    pub id: String,
    /// The document's `revision` while this was its text.
    pub number: i64,
    pub name: String,
    pub size: i64,
    pub written_at: Time,
    pub replaced_at: Time,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct FullRevision {
    #[serde(flatten)]
    pub revision: Revision,
    pub markdown: String,
}

impl Revision {
    fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            number: row.get("number")?,
            name: row.get("name")?,
            size: row.get("size")?,
            written_at: Time::read(row, "written_at")?,
            replaced_at: Time::read(row, "replaced_at")?,
        })
    }
}

/// Wherever a revision is named, it may be by its id or its number.
impl Library {
    /// Newest first.
    pub async fn revisions(
        &self,
        caller: &Caller,
        id: &str,
        paging: &Paging,
    ) -> Result<Page<Revision>> {
        let seq = self.stored(caller, id).await?.seq;
        let query = sql("SELECT id, number, name, size, written_at, replaced_at FROM revisions \
             WHERE document = $1 AND number < $2 ORDER BY number DESC LIMIT $3");
        let before = paging.after()?.unwrap_or(i64::MAX);
        let rows = query.bind(seq).bind(before).bind(paging.rows()?).all(&self.store).await?;
        paging.page(rows, |row| Ok(row.get::<i64>("number")?), |row| Revision::read(&row))
    }

    pub async fn revision(
        &self,
        caller: &Caller,
        id: &str,
        revision: &str,
    ) -> Result<FullRevision> {
        let seq = self.stored(caller, id).await?.seq;
        revision_of((&self.store).into(), seq, revision).await
    }

    /// What changed from one revision to another, or to the current text.
    pub async fn compare(
        &self,
        caller: &Caller,
        id: &str,
        from: &str,
        to: Option<&str>,
    ) -> Result<Comparison> {
        let old = self.revision(caller, id, from).await?.markdown;
        let current = self.read(caller, id).await?;
        let new = match to.filter(|to| to.parse() != Ok(current.document.revision)) {
            Some(to) => self.revision(caller, id, to).await?.markdown,
            None => current.markdown,
        };
        Ok(tokio::task::spawn_blocking(move || compare(&old, &new)).await?)
    }

    /// Makes a revision's text, name and original the current ones, as one more edit.
    pub async fn restore_revision(
        &self,
        writer: &Writer,
        id: &str,
        revision: &str,
        expected: Option<i64>,
        intent: &Intent,
    ) -> Result<Updated> {
        let rewrite = Rewrite::back_to(self.revision(writer, id, revision).await?).await?;
        let mut work = self.begin(writer, intent).await?;
        if let Some(answer) = work.earlier_answer(&("restore", id, revision)).await? {
            return Ok(answer);
        }
        let stored = work.document(id).await?;
        stored.check_revision(expected)?;
        let updated = work.rewrite(stored, rewrite).await?;
        work.answer(updated).await
    }

    /// Erases one revision for good, with the pictures and the original that only it used.
    pub async fn delete_revision(&self, writer: &Writer, id: &str, revision: &str) -> Result<()> {
        refuse_assistant(writer, "erase a document's history")?;
        let mut work = self.begin(writer, &Intent::default()).await?;
        let seq = work.document(id).await?.seq;
        let (named, value) = named(revision);
        let delete = format!("DELETE FROM revisions WHERE {named} RETURNING size");
        let row = sql(delete).bind(seq).bind(value).optional(&mut work.tx).await?;
        let size: i64 = row.ok_or(Error::NotFound("revision"))?.get(0)?;
        let size = size + work.erase_unused_files(seq).await?;
        let shrink = sql("UPDATE documents SET bytes = bytes - $2 WHERE seq = $1");
        shrink.bind(seq).bind(size).run(&mut work.tx).await?;
        work.usage.bytes -= size;
        work.commit().await
    }
}

/// A condition on the document `$1`, and its `$2`. Only a number is found without going through all revisions.
fn named(revision: &str) -> (&'static str, Value<'_>) {
    match revision.parse::<i64>() {
        Ok(number) => ("document = $1 AND number = $2", number.into()),
        Err(_) => ("document = $1 AND id = $2", revision.into()),
    }
}

pub(crate) async fn revision_of(db: Db<'_>, seq: i64, revision: &str) -> Result<FullRevision> {
    let (named, value) = named(revision);
    let query = sql(format!("SELECT * FROM revisions WHERE {named}")).bind(seq).bind(value);
    let row = query.optional(db).await?.ok_or(Error::NotFound("revision"))?;
    Ok(FullRevision { revision: Revision::read(&row)?, markdown: text_column(&row, "markdown")? })
}
