//! A whole export, as a folder with a file for each page.

use std::path::Path;

use indicatif::ProgressBar;
use rayon::iter::{IntoParallelIterator as _, ParallelIterator as _};
use tp_convert::{Images, InputFormat, MarkdownPart, OutputFormat, Reading, Request, linked_files};
use tp_imports::{Export, Finished, PageJob, paths};
use tp_tree::Receipt;

use super::plan::{Destination, Job};
use super::{Outcome, Run, deliver, report};
use crate::typesetter::Typeset;

impl Run {
    pub(super) fn export(
        &self,
        job: &Job,
        export: &Export,
        progress: &ProgressBar,
    ) -> anyhow::Result<Outcome> {
        let folder = match (&job.destination, &self.args.output) {
            (Destination::Stem(_), Some(folder)) if self.plan.jobs.len() == 1 && !job.doubtful => {
                folder
            }
            (Destination::Stem(folder), _) => folder,
            (Destination::File(folder), _) if folder.extension().is_none() => folder,
            _ => return self.merge_export(job, export),
        };
        let to = self.request.to.unwrap_or(OutputFormat::Markdown);
        let paths = export.paths(to.extension());
        let bar = if self.plan.jobs.len() == 1 {
            ProgressBar::new(paths.len() as u64)
        } else {
            ProgressBar::hidden()
        };
        let write = |page: usize| {
            let finished = self.page(export, page, &paths);
            bar.inc(1);
            Ok((finished.failed, self.write_page(finished, &folder.join(&paths[page]), to)?))
        };
        let pages: anyhow::Result<Vec<_>> = (0..paths.len()).into_par_iter().map(write).collect();
        bar.finish_and_clear();
        let pages = match pages {
            Ok(pages) => pages,
            Err(error) => return self.fail(&job.source, &error, progress),
        };
        let mut receipt = Receipt::default();
        pages
            .iter()
            .enumerate()
            .for_each(|(page, (_, own))| export.report(page, own, &mut receipt));
        let counts = export.reconcile(&mut receipt);
        progress.suspend(|| {
            report::export(&job.source, Some(folder), export, (counts, &receipt), self.args.json)
        })?;
        Ok(if pages.iter().any(|(failed, _)| *failed) {
            Outcome::Failed
        } else {
            Outcome::Converted
        })
    }

    /// `paths` says where each page goes.
    pub(super) fn page(&self, export: &Export, page: usize, paths: &[String]) -> Finished {
        let draft = export.job(page, self.request.read).and_then(PageJob::run);
        export.finish(page, draft, &|other| paths::relative(&paths[page], &paths[other]))
    }

    fn write_page(&self, page: Finished, path: &Path, to: OutputFormat) -> anyhow::Result<Receipt> {
        let Finished { markdown, files, mut receipt, .. } = page;
        let folder = path.parent().unwrap_or(Path::new(""));
        self.protect_inputs(path)?;
        if to == OutputFormat::Markdown && self.request.images == Images::Files {
            deliver::write_pictures(folder, &files)?;
            deliver::write_file(path, markdown.as_bytes())?;
            return Ok(receipt);
        }
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        let request = Request { name, to: Some(to), ..self.request.clone() };
        let part =
            MarkdownPart { path: String::new(), title: String::new(), markdown, assets: files };
        let document = part.read(&request, &mut receipt)?.document;
        deliver::write_pictures(folder, &linked_files(&document))?;
        let reading = Reading { document, from: InputFormat::Markdown, receipt, source: None };
        let converted = tp_convert::write(reading, request, Some(&Typeset))?;
        deliver::write_pictures(folder, &converted.assets)?;
        deliver::write_file(path, &converted.bytes)?;
        Ok(converted.receipt)
    }
}
