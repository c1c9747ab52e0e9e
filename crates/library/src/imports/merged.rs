//! Where one document is asked for, as in a conversion, an export's pages are joined into it.

use std::io::Write as _;
use std::sync::Arc;

use tokio::task::spawn_blocking;
use tp_convert::{Converted, InputFormat, MarkdownPart, Request};
use tp_imports::{Export, MAX_FILE_BYTES, paths};
use tp_tree::Receipt;

use super::{MAX_PAGES_AT_ONCE, disk, open};
use crate::{Error, Library, Result};

impl Library {
    pub(crate) async fn as_export(
        &self,
        bytes: &[u8],
        request: &Request,
    ) -> Result<Option<Arc<Export>>> {
        if !Export::may_begin_with(bytes) || InputFormat::from_file_name(&request.name).is_some() {
            return Ok(None);
        }
        let bytes = bytes.to_vec();
        let spool = move || {
            let mut file = tempfile::tempfile()?;
            file.write_all(&bytes)?;
            Ok(tp_imports::is_export(&file)?.then_some(file))
        };
        let Some(file) = spawn_blocking(spool).await?.map_err(disk)? else { return Ok(None) };
        open(file, &request.name).await.map(Some)
    }

    pub(crate) async fn merged(
        &self,
        lane: &str,
        export: Arc<Export>,
        request: Request,
    ) -> Result<Converted> {
        let too_large = || {
            Error::TooLarge(format!(
                "An export becomes one document only up to {MAX_PAGES_AT_ONCE} pages and {} MB. Import it instead.",
                MAX_FILE_BYTES >> 20
            ))
        };
        if export.pages.len() > MAX_PAGES_AT_ONCE {
            return Err(too_large());
        }
        let all = Arc::new(export.paths("md"));
        let (mut parts, mut receipt, mut bytes) = (Vec::new(), Receipt::default(), 0);
        for (page, path) in all.iter().enumerate() {
            let draft = self.draft(lane, &export, page, request.read).await?;
            let (source, all) = (export.clone(), all.clone());
            let finish = move || {
                source.finish(page, draft, &|other| paths::relative(&all[page], &all[other]))
            };
            let finished = spawn_blocking(finish).await?;
            bytes += finished.markdown.len()
                + finished.files.values().map(|file| file.bytes.len()).sum::<usize>();
            if bytes as u64 > MAX_FILE_BYTES {
                return Err(too_large());
            }
            export.report(page, &finished.receipt, &mut receipt);
            let (path, title) = (path.clone(), export.pages[page].title.clone());
            parts.push(MarkdownPart {
                path,
                title,
                markdown: finished.markdown,
                assets: finished.files,
            });
        }
        export.reconcile(&mut receipt);
        let mut converted = self.converter.merge(lane, parts, request).await?;
        converted.receipt.merge(receipt);
        Ok(converted)
    }
}
