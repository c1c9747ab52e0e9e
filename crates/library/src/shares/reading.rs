//! What a visitor gets: the current text as a reader sees it, and its pictures. Never the stored source, the
//! original file, the receipt or a revision.

use std::collections::{BTreeMap, HashSet};

use tp_store::{Row, sql};

use super::{Opened, SubjectKind};
use crate::documents::{Stored, attachment_links, current_pictures, file_of, links_in, text_of};
use crate::folders::{is_within, subtree};
use crate::statement::column;
use crate::text::without_obsidian_comments;
use crate::{Content, Error, File, FolderTree, Library, Output, Rendered, Result, Time};

/// The most documents that a shared folder's page lists.
const MAX_ENTRIES: usize = 20_000;

/// Proof that a document belongs to an opened share.
#[derive(Clone, Debug)]
pub struct SharedDocument<'a> {
    pub id: String,
    pub name: String,
    pub written_at: Time,
    seq: i64,
    is_from_obsidian: bool,
    pub(super) opened: &'a Opened,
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
            "SELECT seq, name, kind, folder_id, written_at FROM documents WHERE id = $1 AND account_id = $2 AND deleted_at IS NULL",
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
            is_from_obsidian: row.get::<String>("kind")? == "obsidian-to-markdown",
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
        output: Output,
    ) -> Result<Rendered> {
        let mut content = Content::text(self.shared_text(document).await?);
        let mut links = self.links_for_visitor(document.opened, origin, &content.markdown).await?;
        if output.write.picture_base.is_none() {
            content.pictures =
                current_pictures(&self.store, &document.opened.account_id, &document.id).await?;
            let base = format!("{origin}{}", document.opened.path_of(&document.id));
            links.extend(attachment_links(&content.markdown, &base));
        }
        self.write_for_visitor(document, content, links, output).await
    }

    pub(super) async fn shared_text(&self, document: &SharedDocument<'_>) -> Result<String> {
        let markdown = text_of((&self.store).into(), document.seq).await?;
        Ok(if document.is_from_obsidian { without_obsidian_comments(&markdown) } else { markdown })
    }

    pub(super) async fn write_for_visitor(
        &self,
        document: &SharedDocument<'_>,
        content: Content,
        links: BTreeMap<String, Option<String>>,
        mut output: Output,
    ) -> Result<Rendered> {
        output.write.for_sharing = true;
        // A lane of its own, so that visitors cannot crowd out the owner.
        let lane = format!("visitors of {}", document.opened.account_id);
        self.write_content(&lane, &document.name, content, links, output).await
    }

    /// A link leads into the same shared folder, or to its target's own share, or else becomes plain text.
    pub(super) async fn links_for_visitor(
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
