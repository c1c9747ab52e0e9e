//! Saves what a visitor can see into their own library.

use std::collections::HashMap;

use tp_access::Writer;
use tp_convert::{Images, OutputFormat};

use super::{Opened, SharedDocument, SubjectKind};
use crate::documents::{current_pictures, links_in};
use crate::{
    Content, Destination, Error, Intent, Library, NewDocument, NewFolder, Output, Result, Saved,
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

    /// Links between the documents lead to the copies. Returns the new folder's id.
    pub async fn copy_shared_folder(&self, writer: &Writer, opened: &Opened) -> Result<String> {
        let (tree, entries, _) = self.shared_contents(opened).await?;
        if entries.len() > MAX_COPIED {
            return Err(Error::TooLarge(format!(
                "A folder can be copied whole only up to {MAX_COPIED} documents."
            )));
        }
        self.usage(writer).await?.grow(entries.len() as i64, 0)?;
        let mut branches: Vec<_> = tree.branches().iter().collect();
        branches.sort_by_cached_key(|branch| tree.upwards(&branch.id).count());
        let ids =
            branches.iter().map(|branch| &branch.id).chain(entries.iter().map(|entry| &entry.id));
        let copies: Copies<'_> = ids.map(|id| (id.as_str(), new_id())).collect();
        let copy_of = |id: &str| copies.get(id).cloned();
        let top =
            copy_of(&opened.subject.id).filter(|_| opened.subject.kind == SubjectKind::Folder);
        let top = top.ok_or(Error::NotFound("folder"))?;

        let folders: Vec<_> = branches
            .iter()
            .map(|branch| NewFolder {
                id: copy_of(&branch.id),
                parent_id: branch.parent_id.as_deref().and_then(copy_of),
                name: branch.name.clone(),
                source: None,
            })
            .collect();
        self.create_folders(writer, folders, &Intent::default()).await?;
        for (position, entry) in entries.iter().enumerate() {
            let document = match self.shared_document(opened, Some(&entry.id)).await {
                // It left the folder meanwhile.
                Err(Error::NotFound(_)) => continue,
                found => found?,
            };
            let content = self.content_to_copy(writer, &document, &copies).await?;
            let new = NewDocument {
                id: copy_of(&entry.id),
                folder: Destination::from(copy_of(&entry.folder_id)),
                position: Some(position as i64),
                ..NewDocument::new(&document.name, content)
            };
            self.save(writer, new, None, &Intent::default()).await?;
        }
        Ok(top)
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
