//! Tells which program made an export, and lists its pages without converting any.

mod confluence_html;
mod confluence_xml;
mod evernote;
mod folder;
mod notion;
mod textport;
mod tree;

use std::fs::File;

use tp_tree::{NoteKind, Receipt, Result};

use crate::export::{Page, Source};
use crate::files::Files;
use crate::index::Index;
use crate::{manifest, paths};

#[derive(Default)]
pub struct Plan {
    pub source: Source,
    pub name: String,
    pub files: Files,
    pub pages: Vec<Page>,
    pub folders: Vec<Vec<String>>,
    pub index: Index,
    /// The entries that are not content.
    pub skipped: Vec<usize>,
    pub receipt: Receipt,
}

pub fn of_notebook(file: File, name: String) -> Result<Plan> {
    let mut plan = Plan { source: Source::Evernote, name, ..Plan::default() };
    evernote::add_notebook(&mut plan, file, &[])?;
    plan.index.add_entries(&plan.files.entries);
    Ok(plan)
}

pub fn of_zip(mut files: Files, name: String) -> Result<Plan> {
    let top = strip_top_folders(&mut files);
    let mut plan = Plan { name: top.unwrap_or(name), files, ..Plan::default() };
    let find = |path: &str| plan.files.entries.iter().position(|entry| entry.path == path);
    if let Some(list) = find(manifest::PATH) {
        textport::plan(&mut plan, list)?;
    } else if let Some(entities) =
        find("entities.xml").filter(|entry| confluence_xml::is_one(&plan.files, *entry))
    {
        confluence_xml::plan(&mut plan, entities)?;
    } else if notion::is_one(&plan.files) {
        notion::plan(&mut plan);
    } else if confluence_html::is_one(&plan.files) {
        confluence_html::plan(&mut plan);
    } else {
        folder::plan(&mut plan);
    }
    plan.index.add_entries(&plan.files.entries);
    plan.check_against_index();
    Ok(plan)
}

/// The source's identifier for the page that a link leads to, wherever the link begins.
pub fn id_in(source: Source, target: &str) -> Option<&str> {
    match source {
        Source::Notion => notion::id_in(target),
        Source::Confluence => confluence_html::id_in(target),
        _ => None,
    }
}

/// Without the extension, or the " (1)" of a second download.
pub fn name_of(file_name: &str) -> String {
    let stem = paths::stem(paths::split(file_name).1);
    let numbered = stem.strip_suffix(')').and_then(|rest| rest.rsplit_once(" ("));
    let name =
        numbered.filter(|(_, number)| number.parse::<u8>().is_ok()).map_or(stem, |(name, _)| name);
    if name.trim().is_empty() { "Import".into() } else { name.into() }
}

/// Removes the folders that wrap everything, and returns the name of the innermost.
fn strip_top_folders(files: &mut Files) -> Option<String> {
    const MOST: usize = 4;
    files
        .entries
        .retain(|entry| !entry.path.starts_with("__MACOSX/") && entry.name() != ".DS_Store");
    let mut name = None;
    for _ in 0..MOST {
        let Some((top, _)) = files.entries.first().and_then(|entry| entry.path.split_once('/'))
        else {
            break;
        };
        let prefix = format!("{top}/");
        if top.starts_with('.')
            || !files.entries.iter().all(|entry| entry.path.starts_with(&prefix))
        {
            break;
        }
        name = Some(top.to_owned());
        files.entries.iter_mut().for_each(|entry| entry.path.replace_range(..prefix.len(), ""));
    }
    name
}

impl Plan {
    /// Returns the page's index.
    fn add_page(&mut self, mut page: Page) -> usize {
        if page.title.trim().is_empty() {
            page.title = "Untitled".into();
        }
        let index = self.pages.len();
        self.index.pages.insert(page.entry, index);
        self.index.add_title(&page.title, index);
        self.index.ids.insert(page.key.clone(), index);
        self.pages.push(page);
        index
    }

    /// Notion and Confluence list every page in `index.html`, which shows a part that is missing.
    fn check_against_index(&mut self) {
        if !matches!(self.source, Source::Notion | Source::Confluence) {
            return;
        }
        for target in index_targets(&self.files).iter().filter(|target| !target.contains("://")) {
            let by_id =
                id_in(self.source, target).is_some_and(|id| self.index.ids.contains_key(id));
            let is_page =
                [".md", ".html", ".csv"].iter().any(|extension| target.ends_with(extension));
            if is_page && !by_id && self.index.at("", &paths::decoded(target)).is_none() {
                let what = "pages that the export lists but does not hold (is a part missing?)";
                self.receipt.note(NoteKind::Dropped, what, target);
            }
        }
    }
}

fn index_targets(files: &Files) -> Vec<String> {
    const MOST_BYTES: u64 = 32 << 20;
    let indexes = files
        .entries
        .iter()
        .filter(|entry| entry.name() == "index.html" && entry.path.matches('/').count() < 2);
    indexes
        .take(1)
        .flat_map(|index| {
            hrefs(&files.head(index, MOST_BYTES)).map(String::from).collect::<Vec<_>>()
        })
        .collect()
}

fn hrefs(html: &str) -> impl Iterator<Item = &str> {
    html.split("<a href=\"").skip(1).filter_map(|rest| rest.split('"').next())
}

fn between<'a>(text: &'a str, start: &str, end: &str) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// The words of a short piece of HTML with no tags in it.
fn words(html: &str) -> String {
    let text = if html.contains('&') {
        dom_query::Document::fragment(html.replace('<', "&lt;")).text().to_string()
    } else {
        html.into()
    };
    tp_tree::one_line(&text).into()
}
