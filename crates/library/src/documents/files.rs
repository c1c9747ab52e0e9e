//! Hands out pictures and originals, which are only ever reached through a document.

use serde::Serialize;
use tp_access::Caller;
use tp_store::{Row, Store, sql};
use tp_tree::Assets;
use utoipa::ToSchema;

use super::file_store::{ORIGINALS, targets};
use crate::statement::{over_list, row};
use crate::{Error, Library, Result};

/// Bytes to hand out.
#[derive(Clone, Debug)]
pub struct File {
    pub name: String,
    pub media_type: String,
    pub bytes: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Picture {
    /// As the text names it: `images/<hash>.<extension>`.
    pub target: String,
    pub media_type: String,
    pub size: i64,
}

impl Library {
    /// The pictures that the document's current text shows.
    pub async fn pictures(&self, caller: &Caller, id: &str) -> Result<Vec<Picture>> {
        let stored = self.stored(caller, id).await?;
        let query =
            sql("SELECT path, media_type, size FROM files WHERE document = $1 AND shown = 1");
        let picture = |row: &Row| {
            Ok(Picture { target: row.get(0)?, media_type: row.get(1)?, size: row.get(2)? })
        };
        query.bind(stored.seq).all(&self.store).await?.iter().map(picture).collect()
    }

    /// A picture of the document or of one of its revisions, by its target in the text.
    pub async fn picture(&self, caller: &Caller, id: &str, target: &str) -> Result<File> {
        let found = file_of(&self.store, caller.account_id(), id, target).await?;
        found
            .filter(|_| !target.starts_with(ORIGINALS))
            .map(|(file, _)| file)
            .ok_or(Error::NotFound("picture"))
    }

    /// Those pictures of the document or of its revisions that `markdown` names.
    pub async fn pictures_in(&self, caller: &Caller, id: &str, markdown: &str) -> Result<Assets> {
        let text = "SELECT f.path, b.bytes FROM files f JOIN blobs b ON b.account_id = $2 AND b.hash = f.hash \
            WHERE f.document = $1 AND f.path IN (?)";
        let fixed = row![self.stored(caller, id).await?.seq, caller.account_id()];
        assets(over_list(text, fixed, targets(markdown)).all(&self.store).await?)
    }

    /// The file that the document was converted from.
    pub async fn original(&self, caller: &Caller, id: &str) -> Result<File> {
        let query = sql("SELECT d.original, f.media_type, b.bytes FROM documents d \
             JOIN files f ON f.document = d.seq AND f.path = d.original_path \
             JOIN blobs b ON b.account_id = d.account_id AND b.hash = f.hash \
             WHERE d.id = $1 AND d.account_id = $2 AND d.deleted_at IS NULL");
        let row = query.bind(id).bind(caller.account_id()).optional(&self.store).await?;
        let row = row.ok_or(Error::NotFound("original file"))?;
        Ok(File { name: row.get(0)?, media_type: row.get(1)?, bytes: row.get(2)? })
    }
}

/// A file, and whether the current text shows it.
pub(crate) async fn file_of(
    store: &Store,
    account_id: &str,
    id: &str,
    path: &str,
) -> Result<Option<(File, bool)>> {
    let query = sql("SELECT f.media_type, f.shown, b.bytes FROM documents d \
         JOIN files f ON f.document = d.seq AND f.path = $3 \
         JOIN blobs b ON b.account_id = d.account_id AND b.hash = f.hash \
         WHERE d.id = $1 AND d.account_id = $2 AND d.deleted_at IS NULL");
    let Some(row) = query.bind(id).bind(account_id).bind(path).optional(store).await? else {
        return Ok(None);
    };
    let name = path.rsplit('/').next().unwrap_or(path).into();
    let file = File { name, media_type: row.get("media_type")?, bytes: row.get("bytes")? };
    Ok(Some((file, row.get("shown")?)))
}

pub(crate) async fn current_pictures(store: &Store, account_id: &str, id: &str) -> Result<Assets> {
    let query = sql("SELECT f.path, b.bytes FROM documents d \
         JOIN files f ON f.document = d.seq AND f.shown = 1 \
         JOIN blobs b ON b.account_id = d.account_id AND b.hash = f.hash \
         WHERE d.id = $1 AND d.account_id = $2");
    assets(query.bind(id).bind(account_id).all(store).await?)
}

fn assets(rows: Vec<Row>) -> Result<Assets> {
    rows.into_iter().map(|row| Ok((row.get(0)?, row.get::<Vec<u8>>(1)?.into()))).collect()
}
