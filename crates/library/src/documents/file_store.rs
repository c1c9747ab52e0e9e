//! Stores pictures and originals by content hash, for as long as a text or a revision uses them.

use std::collections::HashSet;

use sha2::{Digest, Sha256};
use tp_store::sql;
use tp_tree::Assets;

use super::Original;
use crate::statement::{column, insert_rows, over_list, row};
use crate::work::Work;
use crate::{Result, text};

/// What the paths of originals start with. No text can show or link to one.
pub(super) const ORIGINALS: &str = "originals/";

/// Whether the document `$1` uses a file now.
const IN_USE: &str =
    "(shown = 1 OR path = (SELECT COALESCE(original_path, '') FROM documents WHERE seq = $1))";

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

pub(super) fn targets(markdown: &str) -> HashSet<&str> {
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
        let flip = "UPDATE files SET shown = 1 - shown WHERE document = $1 AND path IN (?)";
        over_list(flip, row![seq], flipped).run(&mut self.tx).await?;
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

    /// Deletes those of the blobs that no file uses any more.
    pub(super) async fn release_blobs(&mut self, hashes: &[String]) -> Result<()> {
        let text = "DELETE FROM blobs WHERE account_id = $1 AND hash IN (?) \
            AND NOT EXISTS (SELECT 1 FROM files f WHERE f.hash = blobs.hash \
                AND f.document BETWEEN $2 AND $2 + 4294967295)";
        let fixed = row![&self.account_id, self.number << 32];
        Ok(over_list(text, fixed, hashes).run(&mut self.tx).await?)
    }
}
