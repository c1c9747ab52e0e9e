//! Changes a document in place. Its id and link stay, and the old text becomes a revision.

use serde::{Deserialize, Serialize};
use tp_access::Writer;
use tp_store::sql;
use utoipa::ToSchema;

use super::file_store::NewFile;
use super::provenance::Provenance;
use super::{Content, Document, FullDocument, FullRevision, Named, Original, Stored, count_words};
use crate::assistants::{Action, Undo};
use crate::names::{sort_key, tidy};
use crate::search::Entry;
use crate::usage::check_text_size;
use crate::webhooks::Event;
use crate::work::Work;
use crate::{Intent, Library, Result, new_id};

#[derive(Clone, Debug, Default)]
pub struct Edit {
    /// The whole new text, with any new pictures. If it was converted, its original, receipt and kind replace the
    /// document's; Markdown leaves those as they are.
    pub content: Option<Content>,
    pub name: Option<String>,
    /// The revision that the edit was made from. Any other is refused as [`crate::Error::Stale`].
    pub revision: Option<i64>,
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Updated {
    pub document: Document,
    /// False if the text, the name and the original were already these.
    pub changed: bool,
    /// How many earlier revisions are kept.
    pub revisions: i64,
}

/// A document's next text and name, indexed.
pub(crate) struct Rewrite {
    name: String,
    markdown: String,
    words: i64,
    files: Vec<NewFile>,
    provenance: Option<Provenance>,
    /// The revision whose provenance comes back.
    restores: Option<i64>,
    entry: Entry,
}

impl Rewrite {
    pub async fn new(name: String, content: Content) -> Result<Self> {
        check_text_size(&content.markdown)?;
        let prepare = move || {
            let is_converted = content.is_converted();
            let Content { markdown, pictures, receipt, original, kind } = content;
            let original_name = original.as_ref().map(Original::tidy_name);
            let files = NewFile::gather(&markdown, pictures, original);
            let provenance = Provenance {
                kind,
                original: original_name,
                original_path: NewFile::original_path(&files).cloned(),
                receipt: serde_json::to_string(&receipt)?,
            };
            Ok(Self {
                provenance: is_converted.then_some(provenance),
                restores: None,
                entry: Entry::new(crate::title_of(&name), &markdown),
                words: count_words(&markdown),
                files,
                markdown,
                name,
            })
        };
        tokio::task::spawn_blocking(prepare).await?
    }

    pub async fn back_to(old: FullRevision) -> Result<Self> {
        let rewrite = Self::new(old.revision.name, Content::text(old.markdown)).await?;
        Ok(Self { restores: Some(old.revision.number), ..rewrite })
    }
}

impl Library {
    pub async fn update(
        &self,
        writer: &Writer,
        id: &str,
        edit: Edit,
        intent: &Intent,
    ) -> Result<Updated> {
        let name = edit.name.as_deref().and_then(tidy);
        let request = ("update", id, &name, edit.content.as_ref().map(|content| &content.markdown));
        // What the edit leaves out comes from the document, which may change before the lock is held.
        loop {
            let (seen, content) = match &edit.content {
                Some(content) => (self.document(writer, id).await?, content.clone()),
                None => {
                    let FullDocument { document, markdown, .. } = self.read(writer, id).await?;
                    (document, Content::text(markdown))
                }
            };
            let rewrite = Rewrite::new(name.clone().unwrap_or(seen.name), content).await?;

            let mut work = self.begin(writer, intent).await?;
            if let Some(answer) = work.earlier_answer(&request).await? {
                return Ok(answer);
            }
            let stored = work.document(id).await?;
            stored.check_revision(edit.revision)?;
            let is_whole =
                edit.content.is_some() && (name.is_some() || rewrite.name == stored.document.name);
            if is_whole || seen.revision == stored.document.revision {
                let updated = work.rewrite(stored, rewrite).await?;
                return work.answer(updated).await;
            }
        }
    }
}

impl Work {
    pub async fn rewrite(&mut self, stored: Stored, mut new: Rewrite) -> Result<Updated> {
        let Stored { seq, document: old } = stored;
        let same_text = sql("SELECT markdown = $2 FROM texts WHERE document = $1");
        let same_text: bool =
            same_text.bind(seq).bind(new.markdown.as_bytes()).scalar(&mut self.tx).await?;
        if let Some(revision) = new.restores {
            new.provenance = Some(self.provenance_of(seq, revision).await?);
        }
        let mut changed = !same_text || new.name != old.name;
        if let Some(provenance) = &new.provenance {
            changed |= !self.has_original(seq, provenance).await?;
        }
        if changed {
            self.guard_edit(&old).await?;
            self.replace_text(seq, old.revision, &new).await?;
            let named = [Named { id: old.id.clone(), name: new.name }];
            let undo = Undo::Revert { id: old.id.clone(), revision: old.revision };
            self.record_documents(Action::Updated, &named, |_| undo).await?;
        }
        let document = self.document(&old.id).await?.document;
        self.events.extend(changed.then(|| Event::updated(&document)));
        let kept = sql("SELECT COUNT(*) FROM revisions WHERE document = $1").bind(seq);
        Ok(Updated { document, changed, revisions: kept.scalar(&mut self.tx).await? })
    }

    async fn replace_text(&mut self, seq: i64, revision: i64, new: &Rewrite) -> Result<()> {
        let size = new.markdown.len() as i64;
        let added = size + self.update_files(seq, revision, &new.markdown, &new.files).await?;
        self.usage.grow(0, added)?;
        sql("INSERT INTO revisions \
                (id, document, number, name, size, written_at, replaced_at, markdown, \
                kind, original, original_path, receipt) \
             SELECT $2, d.seq, d.revision, d.name, d.size, d.written_at, $3, t.markdown, \
                d.kind, d.original, d.original_path, t.receipt \
             FROM documents d JOIN texts t ON t.document = d.seq WHERE d.seq = $1")
        .bind(seq)
        .bind(new_id())
        .bind(self.now)
        .run(&mut self.tx)
        .await?;
        sql("UPDATE documents SET name = $2, sort_name = $3, size = $4, words = $5, \
             bytes = bytes + $6, written_at = $7, revision = revision + 1 WHERE seq = $1")
        .bind(seq)
        .bind(&new.name)
        .bind(sort_key(&new.name))
        .bind(size)
        .bind(new.words)
        .bind(added)
        .bind(self.now)
        .run(&mut self.tx)
        .await?;
        let write = sql("UPDATE texts SET markdown = $2 WHERE document = $1").bind(seq);
        write.bind(new.markdown.as_bytes()).run(&mut self.tx).await?;
        if let Some(provenance) = &new.provenance {
            self.set_provenance(seq, provenance).await?;
        }
        self.reindex(seq, &new.entry).await
    }
}
