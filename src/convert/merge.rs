//! Several inputs, or an export's pages, as one document.

use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use rayon::iter::{IntoParallelIterator as _, ParallelIterator as _};
use tp_convert::{MarkdownPart, OutputFormat, Part, Request, linked_files};
use tp_imports::Export;
use tp_tree::{NoteKind, Receipt};

use super::plan::{Destination, Job};
use super::source::Source;
use super::{Loaded, Outcome, Run, deliver, report};
use crate::typesetter::Typeset;

#[derive(Default)]
struct Gathered {
    parts: Vec<Part>,
    receipt: Receipt,
    has_failed_pages: bool,
}

impl Run {
    /// An input that fails is reported, and the others are still joined.
    pub(super) fn merge(&self, jobs: &[Job]) -> anyhow::Result<Vec<Outcome>> {
        let mut outcomes = Vec::new();
        let mut whole = Gathered::default();
        for job in jobs {
            if let Err(error) = self.gather(job, &mut whole) {
                outcomes.push(self.fail(&job.source, &error, &ProgressBar::hidden())?);
            }
        }
        if outcomes.is_empty() || !whole.parts.is_empty() {
            outcomes.push(self.join(&Source::from(&self.args.inputs[0]), whole)?);
        }
        Ok(outcomes)
    }

    pub(super) fn merge_export(&self, job: &Job, export: &Export) -> anyhow::Result<Outcome> {
        let mut whole = Gathered::default();
        self.gather_pages(job, export, &mut whole)?;
        self.join(&job.source, whole)
    }

    fn merged_file(&self) -> Option<&PathBuf> {
        self.args.output.as_ref().filter(|path| *path != Path::new("-"))
    }

    fn gather(&self, job: &Job, whole: &mut Gathered) -> anyhow::Result<()> {
        let mut request = self.request.clone();
        let bytes = match self.load(job, &mut request)? {
            Loaded::Document(bytes) => bytes,
            Loaded::Export(export) => return self.gather_pages(job, &export, whole),
            Loaded::NoDocument => return Ok(()),
        };
        let mut reading = self.read(job, &bytes, &mut request)?;
        reading.prepare(&mut request);
        whole.receipt.merge(reading.receipt);
        let path = tp_imports::paths::resolve("", &job.source.to_string().replace('\\', "/"));
        whole.parts.push(Part { path, title: String::new(), document: reading.document });
        Ok(())
    }

    fn gather_pages(&self, job: &Job, export: &Export, whole: &mut Gathered) -> anyhow::Result<()> {
        let (paths, top) = (export.paths("md"), whole.parts.len());
        let read = |page: usize| {
            let mut finished = self.page(export, page, &paths);
            let (path, title) =
                (format!("export {top}/{}", paths[page]), export.pages[page].title.clone());
            let part =
                MarkdownPart { path, title, markdown: finished.markdown, assets: finished.files };
            (part.read(&self.request, &mut finished.receipt), finished.receipt, finished.failed)
        };
        let pages: Vec<_> = (0..paths.len()).into_par_iter().map(read).collect();
        for (page, (part, mut receipt, failed)) in pages.into_iter().enumerate() {
            if part.is_err() {
                receipt.note(NoteKind::Dropped, "pages that could not be read", "");
            }
            whole.has_failed_pages |= failed || part.is_err();
            whole.parts.extend(part);
            export.report(page, &receipt, &mut whole.receipt);
        }
        let counts = export.reconcile(&mut whole.receipt);
        Ok(report::export(&job.source, None, export, (counts, &Receipt::default()), false)?)
    }

    fn join(&self, source: &Source, whole: Gathered) -> anyhow::Result<Outcome> {
        let file = self.merged_file();
        let mut reading = tp_convert::merge(whole.parts, whole.receipt);
        let attachments = linked_files(&reading.document);
        match file.and_then(|file| file.parent()) {
            Some(folder) => deliver::write_pictures(folder, &attachments)?,
            None => {
                let what = "attachments, which need --output to be saved";
                reading.receipt.count(NoteKind::Dropped, what, "", attachments.len() as u64);
            }
        }
        let name = file.map_or_else(|| source.file_name(), PathBuf::clone);
        let name = name.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let to = self.request.to.or(Some(OutputFormat::Markdown));
        let converted = tp_convert::write(
            reading,
            Request { name, to, ..self.request.clone() },
            Some(&Typeset),
        );
        let destination = file.cloned().map_or(Destination::StandardOutput, Destination::File);
        let outcome = self.deliver(
            source,
            &destination,
            converted.map_err(Into::into),
            &ProgressBar::hidden(),
        )?;
        Ok(if whole.has_failed_pages { Outcome::Failed } else { outcome })
    }
}
