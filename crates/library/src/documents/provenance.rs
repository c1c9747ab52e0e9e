//! What a text was converted from. An edit keeps it, a new file replaces it, and each revision has its own.

use tp_store::{Row, sql};

use crate::work::Work;
use crate::{Error, Result};

pub(super) struct Provenance {
    pub kind: String,
    pub original: Option<String>,
    pub original_path: Option<String>,
    /// As JSON.
    pub receipt: String,
}

impl Provenance {
    fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            kind: row.get("kind")?,
            original: row.optional("original")?,
            original_path: row.optional("original_path")?,
            receipt: row.get("receipt")?,
        })
    }
}

impl Work {
    pub(super) async fn provenance_of(&mut self, seq: i64, revision: i64) -> Result<Provenance> {
        let query = sql("SELECT kind, original, original_path, receipt FROM revisions \
             WHERE document = $1 AND number = $2");
        let row = query.bind(seq).bind(revision).optional(&mut self.tx).await?;
        Provenance::read(&row.ok_or(Error::NotFound("revision"))?)
    }

    pub(super) async fn has_original(&mut self, seq: i64, new: &Provenance) -> Result<bool> {
        let held = sql("SELECT original_path FROM documents WHERE seq = $1").bind(seq);
        Ok(held.one(&mut self.tx).await?.optional::<String>(0)? == new.original_path)
    }

    pub(super) async fn set_provenance(&mut self, seq: i64, new: &Provenance) -> Result<()> {
        sql("UPDATE documents SET kind = $2, original = $3, original_path = $4 WHERE seq = $1")
            .bind(seq)
            .bind(&new.kind)
            .bind(new.original.as_ref())
            .bind(new.original_path.as_ref())
            .run(&mut self.tx)
            .await?;
        let write = sql("UPDATE texts SET receipt = $2 WHERE document = $1");
        write.bind(seq).bind(&new.receipt).run(&mut self.tx).await?;
        Ok(())
    }
}
