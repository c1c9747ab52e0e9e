//! Points a page's links at the converted pages and gathers its files. No other byte changes.

mod attachments;
mod wiki;

use std::collections::HashMap;

use tp_scan::replace_targets;
use tp_tree::{Assets, Error, NoteKind, Receipt, Slugs};

use crate::export::{Export, Finished, Source};
use crate::index::Found;
use crate::pages::{BY_TITLE, Draft, Recipe};
use crate::paths::decoded;
use crate::{manifest, plan};

pub struct Linker<'a> {
    files: Assets,
    receipt: Receipt,
    export: &'a Export,
    link_to: &'a dyn Fn(usize) -> String,
    /// The page, then the pages being embedded into it.
    open: Vec<usize>,
    attached: HashMap<usize, Option<String>>,
    attached_bytes: u64,
    embedded_bytes: u64,
}

impl<'a> Linker<'a> {
    pub fn new(export: &'a Export, page: usize, link_to: &'a dyn Fn(usize) -> String) -> Self {
        let (files, receipt, attached) = Default::default();
        Self {
            files,
            receipt,
            export,
            link_to,
            open: vec![page],
            attached,
            attached_bytes: 0,
            embedded_bytes: 0,
        }
    }

    pub fn finish(mut self, draft: Draft) -> Finished {
        (self.files, self.receipt) = (draft.assets, draft.receipt);
        let page = self.open[0];
        let listed = self.export.pages[page].listed.as_ref();
        let markdown = match listed
            .filter(|listed| listed.sha256 == manifest::sha256(draft.markdown.as_bytes()))
        {
            Some(listed) => self.restore(&draft.markdown, listed),
            None => self.mend(&draft.markdown, page) + &self.property_files(&draft.markdown, page),
        };
        Finished { markdown, files: self.files, receipt: self.receipt, failed: false }
    }

    /// A short page that names the cause and links to the file.
    pub fn fail(mut self, cause: &Error) -> Finished {
        let what =
            format!("pages that could not be converted ({})", cause.code().replace('_', " "));
        self.receipt.note(NoteKind::Dropped, &what, "");
        let (export, page) = (self.export, self.open[0]);
        let mut markdown =
            format!("This page could not be converted. {}\n", escaped(&cause.to_string()));
        if let Some(target) = self.attach(export.pages[page].entry) {
            markdown.push_str(&format!("\n[{}]({target})\n", escaped(export.file_name(page))));
        }
        Finished { markdown, files: self.files, receipt: self.receipt, failed: true }
    }

    /// Undoes what Textport's own export did, and nothing else.
    fn restore(&mut self, markdown: &str, listed: &manifest::Document) -> String {
        let restored = replace_targets(markdown, |target| {
            let (path, fragment) = split_fragment(target);
            let meant = listed.targets.get(path)?;
            if meant.starts_with('/') {
                return Some(format!("{meant}{fragment}"));
            }
            let found = self.export.index.at("", meant);
            if found.is_none() {
                self.dead_link();
            }
            Some(self.target(found?)? + fragment)
        });
        restored.into_owned()
    }

    fn mend(&mut self, markdown: &str, page: usize) -> String {
        let (export, folder) = (self.export, self.export.folder_of(page));
        let markdown = replace_targets(markdown, |target| self.mend_target(target, folder));
        if !matches!(export.pages[page].recipe, Recipe::Markdown) {
            return markdown.into_owned();
        }
        self.mend_wiki_links(&markdown, folder)
    }

    fn mend_target(&mut self, target: &str, folder: &str) -> Option<String> {
        let Export { index, source, .. } = self.export;
        if let Some(reference) = target.strip_prefix(BY_TITLE) {
            let (title, otherwise) = reference.split_once('?').unwrap_or((reference, ""));
            let found = index.titled(&decoded(title));
            if found.is_none() {
                let what = "links whose title names no single page of the export";
                self.receipt.note(NoteKind::Approximated, what, decoded(title));
            }
            return found.and_then(|found| self.target(found)).or(Some(decoded(otherwise)));
        }
        let (path, fragment) = split_fragment(target);
        if path.is_empty() || self.files.contains_key(path) {
            return None;
        }
        let is_address = path.starts_with("//")
            || path.split('/').next().is_some_and(|first| first.contains(':'));
        let by_id = || {
            plan::id_in(*source, path)
                .and_then(|id| index.ids.get(id))
                .map(|page| Found::Page(*page))
        };
        let by_path = || {
            let unescaped = path.replace("&amp;", "&").replace('\\', "");
            let bare = unescaped.split('?').next().unwrap_or_default();
            [decoded(bare), unescaped.clone()].iter().find_map(|path| match source {
                Source::Obsidian | Source::Confluence => {
                    index.at(folder, path).or_else(|| index.named(folder, path))
                }
                _ => index.at(folder, path),
            })
        };
        let Some(found) = (!is_address).then(by_path).flatten().or_else(by_id) else {
            if !is_address {
                self.dead_link();
            }
            return None;
        };
        let fragment = self.fragment(found, &decoded(fragment));
        Some(self.target(found)? + &fragment)
    }

    /// Notion and Confluence name places by ids that Markdown does not keep.
    fn fragment(&mut self, found: Found, fragment: &str) -> String {
        let name = fragment.rsplit('#').next().unwrap_or_default().trim();
        let is_id = matches!(self.export.source, Source::Notion | Source::Confluence)
            || name.starts_with('^');
        match found {
            Found::Page(_) if !name.is_empty() && is_id => {
                self.receipt.note(
                    NoteKind::Approximated,
                    "links into a page, which lead to its top",
                    "",
                );
                String::new()
            }
            Found::Page(_) if !name.is_empty() => format!("#{}", Slugs::base(name)),
            _ => String::new(),
        }
    }

    fn target(&mut self, found: Found) -> Option<String> {
        match found {
            Found::Page(page) => Some((self.link_to)(page)),
            Found::File(entry) => self.attach(entry),
        }
    }

    fn dead_link(&mut self) {
        self.receipt.note(
            NoteKind::Approximated,
            "links to what is not in the export, left as they were",
            "",
        );
    }
}

fn split_fragment(target: &str) -> (&str, &str) {
    target.split_at(target.find('#').unwrap_or(target.len()))
}

/// `text` as Markdown that shows just that.
fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        out.extend(r"\`*_[]<$~|".contains(c).then_some('\\'));
        out.push(if c.is_control() { ' ' } else { c });
    }
    out
}
