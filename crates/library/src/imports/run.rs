//! Converts an export's pages and saves them in batches. Doing any part twice changes nothing.

use std::sync::Arc;
use std::time::Duration;

use futures_util::{StreamExt as _, stream};
use tokio::task::spawn_blocking;
use tp_access::Writer;
use tp_imports::{Counts, Draft, Export, Source};
use tp_tree::{ReadOptions, Receipt};

use super::placing::Places;
use super::{FileCounts, Import, ImportState, PageCounts, Request};
use crate::{
    Batch, Content, Intent, Library, MAX_TEXT_BYTES, NewDocument, Original, Result, document_link,
    kind_of,
};

const PAGES_IN_FLIGHT: usize = 4;
const BUSY_PAUSE: Duration = Duration::from_millis(250);

struct Ready {
    document: NewDocument,
    failed: bool,
}

impl Library {
    /// `attempt` is set for a job, whose progress is then stored after each batch.
    pub(super) async fn save_pages(
        &self,
        writer: &Writer,
        export: Arc<Export>,
        mut places: Places,
        request: &Request,
        import: &mut Import,
        attempt: Option<i64>,
    ) -> Result<()> {
        let intent = Intent::confirmed(request.confirm);
        self.create_folders(writer, std::mem::take(&mut places.new_folders), &intent).await?;
        let places = Arc::new(places);
        let total = export.pages.len();
        (import.folder_id, import.document_id) = (places.root.clone(), places.ids.first().cloned());
        // A job that starts over finds its own pages again, which were new all the same.
        let created_before = import.pages.created;
        (import.pages, import.receipt) =
            (PageCounts { total, ..PageCounts::default() }, Receipt::default());
        let convert = |page| {
            self.page(writer.account_id(), export.clone(), places.clone(), page, request.read)
        };
        let mut pages = stream::iter(0..total).map(convert).buffered(PAGES_IN_FLIGHT).enumerate();
        let (mut batch, mut bytes, mut found_again) = (Vec::new(), 0, 0);
        while let Some((page, ready)) = pages.next().await {
            let Ready { document, failed } = ready?;
            export.report(page, &document.content.receipt, &mut import.receipt);
            import.pages.failed += usize::from(failed);
            bytes += document.content.size();
            if !places.known.contains(&places.ids[page]) {
                batch.push(document);
            } else if !failed
                && self
                    .refresh(writer, export.source, document, &intent, &mut import.approvals)
                    .await?
            {
                import.pages.updated += 1;
            } else if found_again < created_before {
                found_again += 1;
                import.pages.created += 1;
            } else {
                import.pages.unchanged += 1;
            }
            if bytes >= Batch::BYTES || (page + 1) % Batch::DOCUMENTS == 0 || page + 1 == total {
                let mut saved = self.save_many(writer, std::mem::take(&mut batch), &intent).await?;
                import.pages.created += saved.saved.len();
                import.pages.unchanged += saved.failed;
                import.approvals.append(&mut saved.approvals);
                (import.pages.done, bytes) = (page + 1, 0);
                if let Some(attempt) = attempt.filter(|_| import.pages.created >= created_before) {
                    self.store_progress(import, attempt).await?;
                }
            }
        }
        let Counts { files: total, pages, attachments, skipped, left_out } =
            export.reconcile(&mut import.receipt);
        import.files = Some(FileCounts { total, pages, attachments, skipped, left_out });
        import.state = ImportState::Done;
        Ok(())
    }

    async fn page(
        &self,
        lane: &str,
        export: Arc<Export>,
        places: Arc<Places>,
        page: usize,
        read: ReadOptions,
    ) -> Result<Ready> {
        let draft = self.draft(lane, &export, page, read).await?;
        Ok(spawn_blocking(move || ready(&export, &places, page, draft)).await?)
    }

    /// The inner error is the page's own fault.
    pub(super) async fn draft(
        &self,
        lane: &str,
        export: &Arc<Export>,
        page: usize,
        read: ReadOptions,
    ) -> Result<tp_tree::Result<Draft>> {
        loop {
            let export = export.clone();
            let job = match spawn_blocking(move || export.job(page, read)).await? {
                Ok(job) if job.is_plain_text() => return Ok(spawn_blocking(|| job.run()).await?),
                Ok(job) => job,
                Err(cause) => return Ok(Err(cause)),
            };
            match self.converter.page(lane, job).await {
                Ok(draft) => return Ok(Ok(draft)),
                Err(tp_workers::Error::Conversion(cause)) => return Ok(Err(cause)),
                Err(tp_workers::Error::Busy) => tokio::time::sleep(BUSY_PAUSE).await,
                Err(cause) => return Err(cause.into()),
            }
        }
    }
}

fn ready(export: &Export, places: &Places, index: usize, draft: tp_tree::Result<Draft>) -> Ready {
    let link_to = |other: usize| document_link(&places.ids[other]);
    let mut finished = export.finish(index, draft, &link_to);
    if finished.markdown.len() > MAX_TEXT_BYTES {
        let limit = format!("a stored document may hold {} MB of text", MAX_TEXT_BYTES >> 20);
        finished = export.finish(index, Err(tp_tree::Error::OverLimit(limit)), &link_to);
    }
    let page = &export.pages[index];
    let mut original = export.original(index);
    if finished.failed {
        // As an attachment its file would be open to the readers of a shared folder.
        let cause = finished.markdown.rfind("\n[").unwrap_or(finished.markdown.len());
        finished.markdown.truncate(cause);
        let own = finished.files.pop_first();
        original = original.or(own.map(|(_, file)| (export.file_name(index).into(), file.bytes)));
    }
    let mut content = Content::from_markdown(&finished.markdown, Vec::new());
    content.pictures.append(&mut finished.files);
    content.receipt = finished.receipt;
    content.original = original.map(|(name, bytes)| Original { name, bytes });
    let (name, position) = match (&page.listed, export.format(index)) {
        (Some(listed), _) => {
            content.kind = listed.kind.clone();
            (listed.name.clone(), listed.position)
        }
        (None, format) => {
            content.kind = match format.filter(|_| export.source != Source::Obsidian) {
                Some(format) => kind_of(format),
                None => format!("{}-to-markdown", export.source.name()),
            };
            let title: String = page.title.chars().take(190).collect();
            (format!("{title}.md"), Some(index as i64))
        }
    };
    let (id, folder) = (Some(places.ids[index].clone()), places.folders[index].clone().into());
    Ready {
        document: NewDocument { id, name, content, folder, position, replaces: None },
        failed: finished.failed,
    }
}
