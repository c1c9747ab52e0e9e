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

/// The path under which a document's original is filed. No picture has it.
const ORIGINAL: &str = "";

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
    /// The original, and the pictures that `markdown` shows.
    pub fn gather(markdown: &str, pictures: Assets, original: Option<Original>) -> Vec<Self> {
        let shown = if pictures.is_empty() { HashSet::new() } else { targets(markdown) };
        let pictures = pictures.into_iter().filter(|(path, _)| shown.contains(path.as_str()));
        let pictures = pictures.map(|(path, asset)| (path, asset.media_type(), asset.bytes));
        let original =
            original.map(|file| (ORIGINAL.into(), "application/octet-stream", file.bytes));
        let file = |(path, media_type, bytes): (String, _, Vec<u8>)| Self {
            path,
            hash: hex::encode(Sha256::digest(&bytes)),
            media_type,
            bytes,
        };
        pictures.chain(original).map(file).collect()
    }

    pub fn size(&self) -> i64 {
        self.bytes.len() as i64
    }
}

fn targets(markdown: &str) -> HashSet<&str> {
    let all = text::targets(markdown).into_iter().map(|range| &markdown[range]);
    all.filter(|target| *target != ORIGINAL).collect()
}

impl Work {
    pub(super) async fn insert_files(&mut self, files: Vec<(i64, &NewFile)>) -> Result<()> {
        let (mut blobs, mut rows) = (Vec::new(), Vec::new());
        let mut seen = HashSet::new();
        for (seq, file) in files {
            if seen.insert(&file.hash) {
                blobs.push(row![&self.account_id, &file.hash, file.bytes.as_slice()]);
            }
            let shown = file.path != ORIGINAL;
            rows.push(row![seq, &file.path, &file.hash, file.media_type, file.size(), shown]);
        }
        let statement =
            "INSERT INTO blobs (account_id, hash, bytes) VALUES (?, ?, ?) ON CONFLICT DO NOTHING";
        insert_rows(&mut self.tx, statement, blobs).await?;
        let statement = "INSERT INTO files (document, path, hash, media_type, size, shown) \
            VALUES (?, ?, ?, ?, ?, ?)";
        Ok(insert_rows(&mut self.tx, statement, rows).await?)
    }

    /// Adds the pictures that are new and marks which ones `markdown` shows. Returns the bytes added.
    pub(super) async fn update_pictures(
        &mut self,
        seq: i64,
        markdown: &str,
        files: &[NewFile],
    ) -> Result<i64> {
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
        self.insert_files(new).await?;
        Ok(bytes)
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
        found.filter(|_| target != ORIGINAL).map(|(file, _)| file).ok_or(Error::NotFound("picture"))
    }

    /// The file that the document was converted from.
    pub async fn original(&self, caller: &Caller, id: &str) -> Result<File> {
        let found = file_of(&self.store, caller.account_id(), id, ORIGINAL).await?;
        found.map(|(file, _)| file).ok_or(Error::NotFound("original file"))
    }
}

/// A file, and whether the current text shows it.
pub(crate) async fn file_of(
    store: &Store,
    account_id: &str,
    id: &str,
    path: &str,
) -> Result<Option<(File, bool)>> {
    let query = sql("SELECT d.original, f.media_type, f.shown, b.bytes FROM documents d \
         JOIN files f ON f.document = d.seq AND f.path = $3 \
         JOIN blobs b ON b.account_id = d.account_id AND b.hash = f.hash \
         WHERE d.id = $1 AND d.account_id = $2 AND d.deleted_at IS NULL");
    let Some(row) = query.bind(id).bind(account_id).bind(path).optional(store).await? else {
        return Ok(None);
    };
    let name = match path.rsplit('/').next() {
        Some(ORIGINAL) | None => row.get("original")?,
        Some(name) => name.into(),
    };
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
