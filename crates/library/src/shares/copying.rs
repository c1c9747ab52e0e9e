//! Saves what a visitor can see into their own library.

use std::collections::HashMap;

use tp_access::Writer;
use tp_convert::{Images, OutputFormat};

use super::{Opened, SharedDocument, SharedEntry, SubjectKind};
use crate::documents::{current_pictures, links_in};
use crate::{
    Batch, Content, Error, Intent, Library, NewDocument, NewFolder, Output, Result, Saved,
    document_link, new_id,
};

/// The visitor waits while each one is converted.
const MAX_COPIED: usize = 2000;

/// For each document and folder, the id of its copy.
type Copies<'a> = HashMap<&'a str, String>;

impl Library {
    pub async fn copy_shared(
        &self,
        writer: &Writer,
        document: &SharedDocument<'_>,
    ) -> Result<Saved> {
        let content = self.content_to_copy(writer, document, &Copies::new()).await?;
        self.save(writer, NewDocument::new(&document.name, content), None, &Intent::default()).await
    }

    /// All of it, or nothing. Links between the documents lead to the copies. Returns the new folder's id.
    pub async fn copy_shared_folder(&self, writer: &Writer, opened: &Opened) -> Result<String> {
        let (library, writer, opened) = (self.clone(), writer.clone(), opened.clone());
        // On a task of its own, so that a reader who hangs up leaves no half of a copy.
        tokio::spawn(async move { library.copy_folder(&writer, &opened).await }).await?
    }

    async fn copy_folder(&self, writer: &Writer, opened: &Opened) -> Result<String> {
        let (tree, entries, _) = self.shared_contents(opened).await?;
        if entries.len() > MAX_COPIED {
            return Err(Error::TooLarge(format!(
                "A folder can be copied whole only up to {MAX_COPIED} documents."
            )));
        }
        self.usage(writer).await?.grow(entries.len() as i64, 0)?;
        let branches = tree.walk(Some(&opened.subject.id));
        let ids = branches
            .iter()
            .map(|(_, branch)| &branch.id)
            .chain(entries.iter().map(|entry| &entry.id));
        let copies: Copies<'_> = ids.map(|id| (id.as_str(), new_id())).collect();
        let copy_of = |id: &str| copies.get(id).cloned();
        let top =
            copy_of(&opened.subject.id).filter(|_| opened.subject.kind == SubjectKind::Folder);
        let top = top.ok_or(Error::NotFound("folder"))?;

        let folders: Vec<_> = branches
            .iter()
            .map(|(_, branch)| NewFolder {
                id: copy_of(&branch.id),
                parent_id: branch.parent_id.as_deref().and_then(copy_of),
                name: branch.name.clone(),
                source: None,
            })
            .collect();
        self.create_folders(writer, folders, &Intent::default()).await?;
        let Err(cause) = self.copy_documents(writer, opened, &entries, &copies).await else {
            return Ok(top);
        };
        let mut work = self.begin(writer, &Intent::default()).await?;
        work.delete_subtree(&top).await?;
        work.erase(&copies.into_values().collect::<Vec<_>>()).await?;
        work.commit().await?;
        Err(cause)
    }

    async fn copy_documents(
        &self,
        writer: &Writer,
        opened: &Opened,
        entries: &[SharedEntry],
        copies: &Copies<'_>,
    ) -> Result<()> {
        let (mut batch, mut bytes, intent) = (Vec::new(), 0, Intent::default());
        for (position, entry) in entries.iter().enumerate() {
            let document = match self.shared_document(opened, Some(&entry.id)).await {
                // It left the folder meanwhile.
                Err(Error::NotFound(_)) => continue,
                found => found?,
            };
            let content = self.content_to_copy(writer, &document, copies).await?;
            bytes += content.size();
            batch.push(NewDocument {
                id: copies.get(entry.id.as_str()).cloned(),
                folder: copies.get(entry.folder_id.as_str()).cloned().into(),
                position: Some(position as i64),
                ..NewDocument::new(&document.name, content)
            });
            if bytes >= Batch::BYTES || batch.len() == Batch::DOCUMENTS {
                self.save_many(writer, std::mem::take(&mut batch), &intent).await?;
                bytes = 0;
            }
        }
        self.save_many(writer, batch, &intent).await.map(drop)
    }

    async fn content_to_copy(
        &self,
        writer: &Writer,
        document: &SharedDocument<'_>,
        copies: &Copies<'_>,
    ) -> Result<Content> {
        let (opened, markdown) = (document.opened, self.shared_text(document).await?);
        let mut links = self.links_for_visitor(opened, writer.origin(), &markdown).await?;
        for (link, id) in links_in(&markdown) {
            if let Some(copy) = copies.get(id.as_str()) {
                links.insert(link, Some(document_link(copy)));
            }
        }
        let output = Output { images: Images::Files, ..Output::to(OutputFormat::Markdown) };
        let shown = self
            .write_for_visitor(document, Content::text(markdown), links, output)
            .await?
            .converted;
        // Saving keeps only the pictures and attachments that the shown text names.
        let mut pictures = current_pictures(&self.store, &opened.account_id, &document.id).await?;
        let text = shown.text().into_owned();
        pictures.extend(shown.assets);
        Ok(Content { pictures, ..Content::text(text) })
    }
}
