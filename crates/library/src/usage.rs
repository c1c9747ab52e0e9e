//! How much an account holds, and how much it may. A full account refuses; nothing is evicted.

use serde::Serialize;
use tp_access::{Caller, Owner};
use tp_store::{Row, sql};
use utoipa::ToSchema;

use crate::work::Work;
use crate::{Error, Library, Result};

/// The most text in one stored document.
pub const MAX_TEXT_BYTES: usize = 50 << 20;
const DEFAULT_MAX_BYTES: i64 = 10 << 30;
const DEFAULT_MAX_DOCUMENTS: i64 = 100_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, ToSchema)]
pub struct Usage {
    /// Texts, revisions, pictures and originals, without the trash.
    pub bytes: i64,
    pub documents: i64,
    pub trash_bytes: i64,
    pub limits: Limits,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, ToSchema)]
#[serde(rename_all = "camelCase")]
pub struct Limits {
    pub bytes: i64,
    pub documents: i64,
    /// The most text in one document.
    pub document_bytes: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            bytes: DEFAULT_MAX_BYTES,
            documents: DEFAULT_MAX_DOCUMENTS,
            document_bytes: MAX_TEXT_BYTES,
        }
    }
}

/// An account's own limits. `None` is the default.
#[derive(Clone, Copy, Debug, Default)]
pub struct Quota {
    pub bytes: Option<i64>,
    pub documents: Option<i64>,
}

impl Usage {
    pub(crate) fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            bytes: row.get("bytes")?,
            documents: row.get("documents")?,
            trash_bytes: row.get("trash_bytes")?,
            limits: Limits {
                bytes: row.optional("max_bytes")?.unwrap_or(DEFAULT_MAX_BYTES),
                documents: row.optional("max_documents")?.unwrap_or(DEFAULT_MAX_DOCUMENTS),
                document_bytes: MAX_TEXT_BYTES,
            },
        })
    }

    /// Counts more documents and bytes, or refuses if they do not fit.
    pub(crate) fn grow(&mut self, documents: i64, bytes: i64) -> Result<()> {
        let Limits { bytes: max_bytes, documents: max_documents, .. } = self.limits;
        let megabytes = max_bytes as f64 / f64::from(1 << 20);
        let message = if documents > 0 && self.documents + documents > max_documents {
            format!(
                "The account is full: it may hold {max_documents} documents. Delete some first."
            )
        } else if bytes > 0 && self.bytes + bytes > max_bytes {
            format!("The account is full: it may hold {megabytes:.1} MB. Delete something first.")
        } else if bytes > 0 && self.bytes + bytes + self.trash_bytes > max_bytes.saturating_mul(2) {
            // Otherwise saving and deleting in turn would fill the disk.
            format!("The trash holds more than the account's {megabytes:.1} MB. Empty it first.")
        } else {
            self.documents += documents;
            self.bytes += bytes;
            return Ok(());
        };
        Err(Error::Full { message, usage: *self })
    }
}

impl Work {
    /// As [`Usage::grow`] for new documents. Those without a byte would otherwise fill the trash without end.
    pub async fn make_room(&mut self, documents: i64, bytes: i64) -> Result<()> {
        let limit = self.usage.limits.documents;
        // Each document took a key, so a library that has used few need not count.
        if documents > 0 && self.keys_used() + documents > limit.saturating_mul(2) {
            let count = sql(
                "SELECT COUNT(*) FROM documents WHERE account_id = $1 AND deleted_at IS NOT NULL",
            );
            let trashed: i64 = count.bind(&self.account_id).scalar(&mut self.tx).await?;
            if trashed > limit
                && self.usage.documents + documents + trashed > limit.saturating_mul(2)
            {
                let message = format!(
                    "The trash holds more than the account's {limit} documents. Empty it first."
                );
                return Err(Error::Full { message, usage: self.usage });
            }
        }
        self.usage.grow(documents, bytes)
    }
}

pub(crate) fn check_text_size(markdown: &str) -> Result<()> {
    if markdown.len() > MAX_TEXT_BYTES {
        let limit = MAX_TEXT_BYTES >> 20;
        return Err(Error::TooLarge(format!("A stored document may hold {limit} MB of text.")));
    }
    Ok(())
}

impl Library {
    pub async fn usage(&self, caller: &Caller) -> Result<Usage> {
        self.usage_by_id(caller.account_id()).await
    }

    /// Any account's usage, for an administrator.
    pub async fn usage_of(&self, admin: &Owner, account_id: &str) -> Result<Usage> {
        admin.check_admin()?;
        self.usage_by_id(account_id).await
    }

    /// Lowering a limit below what is held deletes nothing. One that equals the default follows it from then on.
    pub async fn set_quota(&self, admin: &Owner, account_id: &str, quota: Quota) -> Result<()> {
        admin.check_admin()?;
        let mut work = self.begin_for(account_id).await?;
        sql("UPDATE libraries SET max_bytes = $2, max_documents = $3 WHERE account_id = $1")
            .bind(account_id)
            .bind(quota.bytes.filter(|bytes| *bytes != DEFAULT_MAX_BYTES))
            .bind(quota.documents.filter(|count| *count != DEFAULT_MAX_DOCUMENTS))
            .run(&mut work.tx)
            .await?;
        work.commit().await
    }

    async fn usage_by_id(&self, account_id: &str) -> Result<Usage> {
        let query = sql("SELECT * FROM libraries WHERE account_id = $1").bind(account_id);
        query.optional(&self.store).await?.map_or(Ok(Usage::default()), |row| Usage::read(&row))
    }
}
