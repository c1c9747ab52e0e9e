//! Adds documents, one or many at a time.

use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use tp_access::Writer;
use tp_store::sql;
use utoipa::ToSchema;

use super::file_store::NewFile;
use super::{Content, Document, Original, count_words};
use crate::assistants::{Action, Undo};
use crate::names::{chosen_id, sort_key, tidy};
use crate::search::Entry;
use crate::shares::Checked;
use crate::statement::{column, insert_rows, over_list, row};
use crate::usage::check_text_size;
use crate::webhooks::Event;
use crate::work::Work;
use crate::{Approval, Destination, Error, Intent, Library, Result, ShareChange, Subject};

#[derive(Clone, Debug)]
pub struct NewDocument {
    /// A UUID of the caller's choice, so that documents saved together can link to each other.
    /// A document whose id is taken is skipped, which makes saving a batch twice harmless.
    pub id: Option<String>,
    pub name: String,
    pub content: Content,
    pub folder: Destination,
    pub position: Option<i64>,
    /// The document of which this is a newer version.
    pub replaces: Option<String>,
}

impl NewDocument {
    pub fn new(name: impl Into<String>, content: Content) -> Self {
        let folder = Destination::Top;
        Self { id: None, name: name.into(), content, folder, position: None, replaces: None }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize, ToSchema)]
pub struct Saved {
    pub document: Document,
    /// What an assistant asked for and did not get yet: named readers, or their folder.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub approvals: Vec<Approval>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, ToSchema)]
pub struct Batch {
    pub saved: Vec<Named>,
    /// How many were left out because their id was taken.
    pub failed: usize,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub approvals: Vec<Approval>,
}

/// Long work saves at most about this much at a time, so that other writes get their turn.
impl Batch {
    pub(crate) const DOCUMENTS: usize = 128;
    pub(crate) const BYTES: usize = 8 << 20;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, ToSchema)]
pub struct Named {
    pub id: String,
    pub name: String,
}

/// A document with everything worked out that takes time, so that the transaction is short.
/// Serialising it gives what a retry must repeat.
#[derive(Serialize)]
struct Prepared {
    #[serde(skip)]
    id: String,
    name: String,
    kind: String,
    markdown: String,
    folder: Destination,
    position: Option<i64>,
    replaces: Option<String>,
    original: Option<String>,
    receipt: String,
    words: i64,
    #[serde(skip)]
    files: Vec<NewFile>,
    #[serde(skip)]
    entry: Entry,
}

impl Prepared {
    async fn all(documents: Vec<NewDocument>) -> Result<Vec<Self>> {
        tokio::task::spawn_blocking(|| documents.into_iter().map(Self::new).collect()).await?
    }

    fn new(document: NewDocument) -> Result<Self> {
        let Content { markdown, pictures, receipt, original, kind } = document.content;
        check_text_size(&markdown)?;
        let name = tidy(&document.name).unwrap_or_else(|| "document.md".into());
        Ok(Self {
            id: chosen_id(document.id.as_deref())?,
            original: original.as_ref().map(Original::tidy_name),
            files: NewFile::gather(&markdown, pictures, original),
            entry: Entry::new(crate::title_of(&name), &markdown),
            receipt: serde_json::to_string(&receipt)?,
            words: count_words(&markdown),
            folder: document.folder,
            position: document.position,
            replaces: document.replaces,
            name,
            kind,
            markdown,
        })
    }

    fn bytes(&self) -> i64 {
        self.markdown.len() as i64 + self.files.iter().map(NewFile::size).sum::<i64>()
    }
}

/// Where a document's row goes.
struct Slot {
    seq: i64,
    folder_id: Option<String>,
    lineage: Option<String>,
}

impl Library {
    /// Saves a new document, and shares it in the same step if `share` is given.
    pub async fn save(
        &self,
        writer: &Writer,
        document: NewDocument,
        share: Option<ShareChange>,
        intent: &Intent,
    ) -> Result<Saved> {
        let (prepared, share) = prepare(document, share).await?;
        let mut work = self.begin(writer, intent).await?;
        if let Some(answer) = work.earlier_answer(&("save", &prepared, &share)).await? {
            return Ok(answer);
        }
        let saved = work.save_and_share(prepared, share).await?;
        work.answer(saved).await
    }

    /// Refuses as [`Self::save`] would for an empty document, and changes nothing.
    pub(crate) async fn rehearse_save(
        &self,
        writer: &Writer,
        name: &str,
        folder: Destination,
        share: Option<ShareChange>,
        intent: &Intent,
    ) -> Result<()> {
        let empty = NewDocument { folder, ..NewDocument::new(name, Content::text(String::new())) };
        let (prepared, share) = prepare(empty, share).await?;
        self.begin(writer, intent).await?.save_and_share(prepared, share).await.map(drop)
    }

    /// Saves all of `documents` in one transaction, or none if they do not fit.
    pub async fn save_many(
        &self,
        writer: &Writer,
        documents: Vec<NewDocument>,
        intent: &Intent,
    ) -> Result<Batch> {
        let prepared = Prepared::all(documents).await?;
        let mut work = self.begin(writer, intent).await?;
        if let Some(answer) = work.earlier_answer(&("save many", &prepared)).await? {
            return Ok(answer);
        }
        let batch = work.save(prepared).await?;
        work.answer(batch).await
    }
}

async fn prepare(
    document: NewDocument,
    share: Option<ShareChange>,
) -> Result<(Vec<Prepared>, Option<Checked>)> {
    let prepared = Prepared::all(vec![document]).await?;
    Ok(match share {
        Some(change) => (prepared, Some(change.checked().await?)),
        None => (prepared, None),
    })
}

impl Work {
    async fn save_and_share(
        &mut self,
        one: Vec<Prepared>,
        share: Option<Checked>,
    ) -> Result<Saved> {
        let Batch { mut saved, mut approvals, .. } = self.save(one).await?;
        let Named { id, .. } = saved.pop().ok_or(Error::Conflict("That id is taken."))?;
        if let Some(change) = share {
            approvals.extend(self.share(&Subject::document(&id), change).await?.approval);
        }
        Ok(Saved { document: self.document(&id).await?.document, approvals })
    }

    async fn save(&mut self, mut documents: Vec<Prepared>) -> Result<Batch> {
        let offered = documents.len();
        let mut taken = self.taken_ids(&documents).await?;
        documents.retain(|document| taken.insert(document.id.clone()));
        self.make_room(documents.len() as i64, documents.iter().map(Prepared::bytes).sum()).await?;

        let (folders, approvals) = self.admit(&documents).await?;
        let mut slots = Vec::new();
        for document in &documents {
            let lineage = match &document.replaces {
                Some(older) => Some(self.lineage(older).await?),
                None => None,
            };
            let folder_id = folders.get(&document.folder).cloned().flatten();
            slots.push(Slot { seq: self.next_seq(), folder_id, lineage });
        }
        self.insert(&documents, &slots).await?;

        let mut saved = Vec::new();
        for Prepared { id, name, kind, markdown, .. } in documents {
            self.events.push(Event::created(&id, &name, &kind, markdown.len()));
            saved.push(Named { id, name });
        }
        self.record_documents(Action::Saved, &saved, |ids| Undo::Trash { ids }).await?;
        Ok(Batch { failed: offered - saved.len(), saved, approvals })
    }

    async fn taken_ids(&mut self, documents: &[Prepared]) -> Result<HashSet<String>> {
        let ids = documents.iter().map(|document| &document.id);
        let find = over_list("SELECT id FROM documents WHERE id IN (?)", [], ids);
        Ok(column(&find.all(&mut self.tx).await?)?.into_iter().collect())
    }

    /// Finds the folder of each destination. Where putting documents there awaits approval, they
    /// stay unfiled until then.
    async fn admit(
        &mut self,
        documents: &[Prepared],
    ) -> Result<(BTreeMap<Destination, Option<String>>, Vec<Approval>)> {
        let mut arrivals = BTreeMap::<_, Vec<_>>::new();
        for Prepared { id, name, folder, .. } in documents {
            arrivals.entry(folder).or_default().push(Named { id: id.clone(), name: name.clone() });
        }
        let (mut folders, mut approvals) = (BTreeMap::new(), Vec::new());
        for (destination, documents) in arrivals {
            let folder = self.reach(destination).await?;
            let approval = self.guard_filing(&documents, &[None], folder.as_ref()).await?;
            let id = folder.filter(|_| approval.is_none()).map(|folder| folder.id);
            folders.insert(destination.clone(), id);
            approvals.extend(approval);
        }
        Ok((folders, approvals))
    }

    async fn lineage(&mut self, older: &str) -> Result<String> {
        let seq = self.document(older).await?.seq;
        let join = "UPDATE documents SET lineage = COALESCE(lineage, id) WHERE seq = $1 \
            RETURNING lineage";
        Ok(sql(join).bind(seq).scalar(&mut self.tx).await?)
    }

    async fn insert(&mut self, documents: &[Prepared], slots: &[Slot]) -> Result<()> {
        let (mut rows, mut texts) = (Vec::new(), Vec::new());
        let (mut files, mut entries) = (Vec::new(), Vec::new());
        for (new, slot) in documents.iter().zip(slots) {
            #[rustfmt::skip]
            rows.push(row![
                slot.seq, &new.id, &self.account_id, slot.folder_id.as_ref(), new.position,
                &new.name, sort_key(&new.name), &new.kind, new.original.as_ref(),
                NewFile::original_path(&new.files),
                new.markdown.len() as i64, new.words, new.bytes(), new.replaces.as_ref(),
                slot.lineage.as_ref(), self.now, self.now,
            ]);
            texts.push(row![slot.seq, &new.receipt, new.markdown.as_bytes()]);
            files.extend(new.files.iter().map(|file| (slot.seq, file)));
            entries.push((slot.seq, &new.entry));
        }
        let statement = "INSERT INTO documents (seq, id, account_id, folder_id, position, \
            name, sort_name, kind, original, original_path, size, words, bytes, replaces, \
            lineage, created_at, written_at, revision) \
            VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1)";
        insert_rows(&mut self.tx, statement, rows).await?;
        let statement = "INSERT INTO texts (document, receipt, markdown) VALUES (?, ?, ?)";
        insert_rows(&mut self.tx, statement, texts).await?;
        self.insert_files(files, 1).await?;
        self.index(entries).await
    }
}
