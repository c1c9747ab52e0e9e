//! Pictures and originals. They are stored by content hash, and only ever reached through a document.

use std::collections::HashSet;

use serde::Serialize;
use sha2::{Digest, Sha256};
use tp_access::Caller;
use tp_store::{Store, sql};
use tp_tree::Assets;
use utoipa::ToSchema;

use super::Original;
use crate::statement::{LIST_LENGTH, Parameters, column, insert_rows, row};
use crate::work::Work;
use crate::{Error, Library, Result, text};

/// What the paths of originals start with. No text can show or link to one.
const ORIGINALS: &str = "originals/";

/// Whether the document `$1` uses a file now.
const IN_USE: &str =
    "(shown = 1 OR path = (SELECT COALESCE(original_path, '') FROM documents WHERE seq = $1))";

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

/// A file on its way into the store.
pub(super) struct NewFile {
    pub path: String,
    pub hash: String,
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
}

impl NewFile {
    /// The pictures that `markdown` shows, and then the original.
    pub fn gather(markdown: &str, pictures: Assets, original: Option<Original>) -> Vec<Self> {
        let shown = if pictures.is_empty() { HashSet::new() } else { targets(markdown) };
        let pictures = pictures.into_iter().filter(|(path, _)| shown.contains(path.as_str()));
        let hash = |bytes: &[u8]| hex::encode(Sha256::digest(bytes));
        let pictures = pictures.map(|(path, asset)| Self {
            path,
            hash: hash(&asset.bytes),
            media_type: asset.media_type(),
            bytes: asset.bytes,
        });
        let original = original.map(|Original { bytes, .. }| {
            let hash = hash(&bytes);
            Self {
                path: format!("{ORIGINALS}{hash}"),
                hash,
                media_type: "application/octet-stream",
                bytes,
            }
        });
        pictures.chain(original).collect()
    }

    /// The path of the original among `files`.
    pub fn original_path(files: &[Self]) -> Option<&String> {
        files.last().map(|file| &file.path).filter(|path| path.starts_with(ORIGINALS))
    }

    pub fn size(&self) -> i64 {
        self.bytes.len() as i64
    }
}

fn targets(markdown: &str) -> HashSet<&str> {
    let all = text::targets(markdown).into_iter().map(|range| &markdown[range]);
    all.filter(|target| !target.starts_with(ORIGINALS)).collect()
}

impl Work {
    pub(super) async fn insert_files(
        &mut self,
        files: Vec<(i64, &NewFile)>,
        revision: i64,
    ) -> Result<()> {
        let (mut blobs, mut rows) = (Vec::new(), Vec::new());
        let mut seen = HashSet::new();
        for (seq, file) in files {
            if seen.insert(&file.hash) {
                blobs.push(row![&self.account_id, &file.hash, file.bytes.as_slice()]);
            }
            let shown = !file.path.starts_with(ORIGINALS);
            rows.push(row![
                seq,
                &file.path,
                &file.hash,
                file.media_type,
                file.size(),
                shown,
                revision
            ]);
        }
        let statement =
            "INSERT INTO blobs (account_id, hash, bytes) VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
        insert_rows(&mut self.tx, statement, blobs).await?;
        let statement = "INSERT INTO files (document, path, hash, media_type, size, shown, first_revision) \
            VALUES (?, ?, ?, ?, ?, ?, ?)";
        Ok(insert_rows(&mut self.tx, statement, rows).await?)
    }

    /// For the text that follows `revision`: adds the files that are new and marks which ones `markdown` shows.
    /// Returns the bytes added.
    pub(super) async fn update_files(
        &mut self,
        seq: i64,
        revision: i64,
        markdown: &str,
        files: &[NewFile],
    ) -> Result<i64> {
        let in_use =
            sql(format!("UPDATE files SET last_revision = $2 WHERE document = $1 AND {IN_USE}"));
        in_use.bind(seq).bind(revision).run(&mut self.tx).await?;
        let held = sql("SELECT path, shown FROM files WHERE document = $1").bind(seq);
        let held = held.all(&mut self.tx).await?;
        let shown = if held.is_empty() { HashSet::new() } else { targets(markdown) };
        let (mut known, mut flipped) = (HashSet::new(), Vec::new());
        for row in &held {
            let path: String = row.get("path")?;
            if row.get::<bool>("shown")? != shown.contains(path.as_str()) {
                flipped.push(path.clone());
            }
            known.insert(path);
        }
        for paths in flipped.chunks(LIST_LENGTH) {
            let mut parameters = Parameters::default();
            let (seq, paths) = (parameters.add(seq), parameters.list(paths));
            let text = format!(
                "UPDATE files SET shown = 1 - shown WHERE document = {seq} AND path IN ({paths})"
            );
            parameters.query(text).run(&mut self.tx).await?;
        }
        let new: Vec<_> = files
            .iter()
            .filter(|file| !known.contains(&file.path))
            .map(|file| (seq, file))
            .collect();
        let bytes = new.iter().map(|(_, file)| file.size()).sum();
        self.insert_files(new, revision + 1).await?;
        Ok(bytes)
    }

    /// Deletes the files that only erased revisions used. Returns their bytes.
    pub(super) async fn erase_unused_files(&mut self, seq: i64) -> Result<i64> {
        let unused = sql(format!(
            "DELETE FROM files WHERE document = $1 AND NOT {IN_USE} AND NOT EXISTS (\
                SELECT 1 FROM revisions r WHERE r.document = $1 \
                AND r.number BETWEEN files.first_revision AND files.last_revision) \
             RETURNING hash, size"
        ));
        let rows = unused.bind(seq).all(&mut self.tx).await?;
        self.release_blobs(&column(&rows)?).await?;
        rows.iter().map(|row| Ok(row.get::<i64>("size")?)).sum()
    }

    /// Deletes documents for good, and the blobs that only they used.
    pub(super) async fn erase(&mut self, seqs: &[i64]) -> Result<()> {
        let on_documents = |text: &str| {
            let mut parameters = Parameters::default();
            let text = text.replace('?', &parameters.list(seqs.iter().copied()));
            parameters.query(text)
        };
        let used = on_documents("SELECT DISTINCT hash FROM files WHERE document IN (?)");
        let hashes: Vec<String> = column(&used.all(&mut self.tx).await?)?;
        on_documents("DELETE FROM documents WHERE seq IN (?)").run(&mut self.tx).await?;
        self.release_blobs(&hashes).await
    }

    /// Deletes those of the blobs that no file uses any more.
    async fn release_blobs(&mut self, hashes: &[String]) -> Result<()> {
        for hashes in hashes.chunks(LIST_LENGTH) {
            let mut parameters = Parameters::default();
            let (account, hashes) = (parameters.add(&self.account_id), parameters.list(hashes));
            let first = parameters.add(self.number << 32);
            let text = format!(
                "DELETE FROM blobs WHERE account_id = {account} AND hash IN ({hashes}) \
                 AND NOT EXISTS (SELECT 1 FROM files f WHERE f.hash = blobs.hash \
                    AND f.document BETWEEN {first} AND {first} + 4294967295)"
            );
            parameters.query(text).run(&mut self.tx).await?;
        }
        Ok(())
    }
}

impl Library {
    /// The pictures that the document's current text shows.
    pub async fn pictures(&self, caller: &Caller, id: &str) -> Result<Vec<Picture>> {
        let stored = self.stored(caller, id).await?;
        let query =
            sql("SELECT path, media_type, size FROM files WHERE document = $1 AND shown = 1");
        let picture = |row: &tp_store::Row| {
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
    let rows = query.bind(id).bind(account_id).all(store).await?;
    rows.into_iter().map(|row| Ok((row.get(0)?, row.get::<Vec<u8>>(1)?.into()))).collect()
}
