//! Importing a page that an earlier import saved.

use tp_access::Writer;
use tp_imports::{Source, manifest};
use tp_store::sql;

use crate::assistants::{Action, Undo};
use crate::shares::Settings;
use crate::{
    Approval, Content, Destination, Edit, Intent, Library, Mode, NewDocument, Result, Subject,
};

impl Library {
    /// Returns whether anything changed. Edits made here outlive a source that has not changed.
    pub(super) async fn refresh(
        &self,
        writer: &Writer,
        source: Source,
        new: NewDocument,
        intent: &Intent,
        approvals: &mut Vec<Approval>,
    ) -> Result<bool> {
        let (id, mut content) = (new.id.unwrap_or_default(), new.content);
        let find = sql("SELECT d.deleted_at, d.imported, \
                EXISTS (SELECT 1 FROM texts t WHERE t.document = d.seq AND t.markdown = $3) \
                OR EXISTS (SELECT 1 FROM revisions r WHERE r.document = d.seq AND r.size = LENGTH($3) AND r.markdown = $3) \
             FROM documents d WHERE d.id = $1 AND d.account_id = $2");
        let find = find.bind(&id).bind(writer.account_id()).bind(content.markdown.as_bytes());
        let Some(row) = find.optional(&self.store).await? else { return Ok(false) };
        let is_trashed = row.optional::<i64>(0)?.is_some();
        if is_trashed {
            approvals.extend(self.bring_back(writer, &id, &new.folder, intent).await?);
        }
        // Our own export may hold any earlier text. Another source can also go back to one.
        let hash =
            (source != Source::Textport).then(|| manifest::sha256(content.markdown.as_bytes()));
        let is_news = match (row.optional::<String>(1)?, &hash) {
            (Some(last), Some(hash)) => last != *hash,
            _ => !row.get::<bool>(2)?,
        };
        if !is_news {
            return Ok(is_trashed);
        }
        if source == Source::Textport {
            // Its Markdown was edited, which leaves the receipt and the original as they are.
            content = Content { pictures: content.pictures, ..Content::text(content.markdown) };
        }
        let edit = Edit { content: Some(content), name: Some(new.name), revision: None };
        self.update(writer, &id, edit, intent).await?;
        let note = sql("UPDATE documents SET imported = $3 WHERE id = $1 AND account_id = $2");
        note.bind(&id).bind(writer.account_id()).bind(hash).run(&self.store).await?;
        Ok(true)
    }

    /// Takes a page out of the trash as if it were new: a link that deleting it stopped does not return.
    async fn bring_back(
        &self,
        writer: &Writer,
        id: &str,
        to: &Destination,
        intent: &Intent,
    ) -> Result<Option<Approval>> {
        let (ids, subject) = ([id.to_owned()], Subject::document(id));
        let mut work = self.begin(writer, intent).await?;
        let restored = work.set_trashed(&ids, false).await?;
        if restored.is_empty() {
            return Ok(None);
        }
        let settings = work.settings(&subject).await?;
        if settings.mode != Mode::Private {
            let private = Settings { mode: Mode::Private, expires_at: None, ..settings };
            work.store_settings(&subject, &private).await?;
        }
        let folder = work.reach(to).await?;
        let approval = work.guard_filing(&restored, &[None], folder.as_ref()).await?;
        let folder = folder.filter(|_| approval.is_none());
        work.file(&ids, folder.as_ref().map(|folder| folder.id.as_str())).await?;
        work.record_documents(Action::Restored, &restored, |ids| Undo::Trash { ids }).await?;
        work.commit().await?;
        Ok(approval)
    }
}
