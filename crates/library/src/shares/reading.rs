//! What a visitor gets: the current text as a reader sees it, and its pictures. Never the stored source, the
//! original file, the receipt or a revision.

use std::collections::{BTreeMap, HashSet};

use tp_access::Writer;
use tp_convert::{Images, OutputFormat};
use tp_store::{Row, sql};

use super::{Opened, SubjectKind};
use crate::documents::{Stored, current_pictures, file_of, links_in, text_of};
use crate::folders::{is_within, subtree};
use crate::statement::column;
use crate::{
    Content, Error, File, FolderTree, Intent, Library, NewDocument, Output, Rendered, Result,
    Saved, Time,
};

/// The most documents that a shared folder's page lists.
const MAX_ENTRIES: usize = 20_000;

/// Proof that a document belongs to an opened share.
#[derive(Clone, Debug)]
pub struct SharedDocument<'a> {
    pub id: String,
    pub name: String,
    pub written_at: Time,
    seq: i64,
    opened: &'a Opened,
}

#[derive(Clone, Debug)]
pub struct SharedEntry {
    pub id: String,
    pub name: String,
    pub folder_id: String,
}

impl Library {
    /// The shared document, or with `id` one that is now in or below the shared folder.
    pub async fn shared_document<'a>(
        &self,
        opened: &'a Opened,
        id: Option<&str>,
    ) -> Result<SharedDocument<'a>> {
        let id = id.unwrap_or(&opened.subject.id);
        let query = sql(
            "SELECT seq, name, folder_id, written_at FROM documents WHERE id = $1 AND account_id = $2 AND deleted_at IS NULL",
        );
        let row = query
            .bind(id)
            .bind(&opened.account_id)
            .optional(&self.store)
            .await?
            .ok_or(Error::NotFound("document"))?;
        let belongs = match (opened.subject.kind, row.optional::<String>("folder_id")?) {
            (SubjectKind::Document, _) => id == opened.subject.id,
            (SubjectKind::Folder, Some(folder_id)) => {
                is_within((&self.store).into(), &folder_id, &opened.subject.id).await?
            }
            (SubjectKind::Folder, None) => false,
        };
        if !belongs {
            return Err(Error::NotFound("document"));
        }
        Ok(SharedDocument {
            id: id.into(),
            name: row.get("name")?,
            written_at: Time::read(&row, "written_at")?,
            seq: row.get("seq")?,
            opened,
        })
    }

    /// The shared folder with all below it, and their documents in order. The flag says that there are more.
    pub async fn shared_contents(
        &self,
        opened: &Opened,
    ) -> Result<(FolderTree, Vec<SharedEntry>, bool)> {
        let below = |rest: String| {
            sql(format!("{} {rest}", subtree("$1", "$2")))
                .bind(&opened.subject.id)
                .bind(&opened.account_id)
                .all(&self.store)
        };
        let folders = below(
            "SELECT * FROM folders WHERE id IN (SELECT id FROM subtree) ORDER BY sort_name, id"
                .into(),
        )
        .await?;
        let documents = below(format!(
            "SELECT id, name, folder_id FROM documents WHERE folder_id IN (SELECT id FROM subtree) AND deleted_at IS NULL \
             ORDER BY position IS NULL, position, sort_name, seq LIMIT {}",
            MAX_ENTRIES + 1
        ))
        .await?;
        let entry = |row: &Row| {
            Ok(SharedEntry {
                id: row.get("id")?,
                name: row.get("name")?,
                folder_id: row.get("folder_id")?,
            })
        };
        let entries = documents.iter().take(MAX_ENTRIES).map(entry).collect::<Result<_>>()?;
        Ok((FolderTree::read(&folders)?, entries, documents.len() > MAX_ENTRIES))
    }

    pub async fn shared_picture(
        &self,
        document: &SharedDocument<'_>,
        target: &str,
    ) -> Result<File> {
        match file_of(&self.store, &document.opened.account_id, &document.id, target).await? {
            Some((file, true)) => Ok(file),
            _ => Err(Error::NotFound("picture")),
        }
    }

    /// Links to other documents start with `origin`. Without a `picture_base`, pictures are inside the result.
    pub async fn render_shared(
        &self,
        document: &SharedDocument<'_>,
        origin: &str,
        mut output: Output,
    ) -> Result<Rendered> {
        let account_id = &document.opened.account_id;
        let mut content = Content::text(text_of((&self.store).into(), document.seq).await?);
        if output.write.picture_base.is_none() {
            content.pictures = current_pictures(&self.store, account_id, &document.id).await?;
        }
        let links = self.links_for_visitor(document.opened, origin, &content.markdown).await?;
        output.write.for_sharing = true;
        // A lane of its own, so that visitors cannot crowd out the owner.
        self.write_content(
            &format!("visitors of {account_id}"),
            &document.name,
            content,
            links,
            output,
        )
        .await
    }

    /// Saves what the visitor can see into their own library.
    pub async fn copy_shared(
        &self,
        writer: &Writer,
        document: &SharedDocument<'_>,
    ) -> Result<Saved> {
        let output = Output { images: Images::Files, ..Output::to(OutputFormat::Markdown) };
        let converted = self.render_shared(document, writer.origin(), output).await?.converted;
        let content = Content {
            pictures: converted.assets.clone(),
            ..Content::text(converted.text().into_owned())
        };
        self.save(writer, NewDocument::new(&document.name, content), None, &Intent::default()).await
    }

    /// A link leads into the same shared folder, or to its target's own share, or else becomes plain text.
    async fn links_for_visitor(
        &self,
        opened: &Opened,
        origin: &str,
        markdown: &str,
    ) -> Result<BTreeMap<String, Option<String>>> {
        let links = links_in(markdown);
        let ids: Vec<_> = links.values().cloned().collect();
        let mut inside = HashSet::<String>::new();
        if !ids.is_empty() && opened.subject.kind == SubjectKind::Folder {
            let query = sql(format!("{} SELECT id FROM subtree", subtree("$1", "$2")));
            inside.extend(column(
                &query.bind(&opened.subject.id).bind(&opened.account_id).all(&self.store).await?,
            )?);
        }
        let mut addresses = BTreeMap::new();
        for Stored { document, .. } in
            Stored::among((&self.store).into(), &opened.account_id, origin, &ids).await?
        {
            let address = match document.folder_id.is_some_and(|id| inside.contains(&id)) {
                true => Some(format!("{origin}{}", opened.path_of(&document.id))),
                false => document.share.url.clone().filter(|_| !document.share.has_expired()),
            };
            addresses.insert(document.id, address);
        }
        Ok(links.into_iter().map(|(link, id)| (link, addresses.remove(&id).flatten())).collect())
    }
}
