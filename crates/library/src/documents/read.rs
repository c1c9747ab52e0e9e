//! Reads one document.

use serde::Serialize;
use tp_access::Caller;
use tp_store::{Db, Row, sql};
use tp_tree::Receipt;
use utoipa::ToSchema;

use super::{COLUMNS, Document, Stored, WITH_SHARE};
use crate::statement::text_column;
use crate::{Error, Library, Page, Paging, Result, Time};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct FullDocument {
    #[serde(flatten)]
    pub document: Document,
    pub markdown: String,
    /// What its conversion dropped, hid, guessed or approximated.
    #[schema(value_type = crate::schemas::Receipt)]
    pub receipt: Receipt,
}

/// One of the documents that `replaces` connects.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Version {
    pub id: String,
    pub name: String,
    pub created_at: Time,
    pub replaces: Option<String>,
}

impl Library {
    /// The document without its text.
    pub async fn document(&self, caller: &Caller, id: &str) -> Result<Document> {
        Ok(self.stored(caller, id).await?.document)
    }

    pub async fn read(&self, caller: &Caller, id: &str) -> Result<FullDocument> {
        let text = format!(
            "SELECT {COLUMNS}, t.receipt, t.markdown FROM documents d {WITH_SHARE} \
             JOIN texts t ON t.document = d.seq \
             WHERE d.id = $1 AND d.account_id = $2 AND d.deleted_at IS NULL"
        );
        let row = sql(text).bind(id).bind(caller.account_id()).optional(&self.store).await?;
        let row = row.ok_or(Error::NotFound("document"))?;
        Ok(FullDocument {
            document: Stored::read(&row, caller.origin())?.document,
            markdown: text_column(&row, "markdown")?,
            receipt: serde_json::from_str(&row.get::<String>("receipt")?)?,
        })
    }

    /// The document and all that it replaces or is replaced by, oldest first.
    pub async fn versions(
        &self,
        caller: &Caller,
        id: &str,
        paging: &Paging,
    ) -> Result<Page<Version>> {
        let seq = self.stored(caller, id).await?.seq;
        let query = sql("SELECT seq, id, name, created_at, replaces FROM documents \
             WHERE (seq = $1 OR lineage = (SELECT lineage FROM documents WHERE seq = $1)) \
             AND seq + 0 > $2 AND deleted_at IS NULL ORDER BY seq + 0 LIMIT $3");
        let after: i64 = paging.after()?.unwrap_or(0);
        let rows = query.bind(seq).bind(after).bind(paging.rows()?).all(&self.store).await?;
        let version = |row: Row| {
            Ok(Version {
                id: row.get("id")?,
                name: row.get("name")?,
                created_at: Time::read(&row, "created_at")?,
                replaces: row.optional("replaces")?,
            })
        };
        paging.page(rows, |row| Ok(row.get::<i64>("seq")?), version)
    }
}

pub(crate) async fn text_of(db: Db<'_>, seq: i64) -> Result<String> {
    let row = sql("SELECT markdown FROM texts WHERE document = $1").bind(seq).optional(db).await?;
    Ok(text_column(&row.ok_or(Error::NotFound("document"))?, "markdown")?)
}
