//! Points a page's links at the converted pages and gathers its files. No other byte changes.

use std::collections::HashMap;
use std::sync::atomic::Ordering::Relaxed;

use tp_scan::{Outline, replace_targets, wiki_links};
use tp_tree::{Asset, Assets, NoteKind, Receipt, Slugs};

use crate::export::{Export, Finished, Source};
use crate::index::Found;
use crate::pages::{BY_TITLE, Draft, Recipe};
use crate::paths::{decoded, safe_file_name, split};
use crate::{manifest, plan};

/// All the files of one page, which are held in memory together.
const MAX_ATTACHED_BYTES: u64 = 500 << 20;
/// Notes may embed each other in circles and fans, so each page has a budget.
const MAX_EMBEDDED_BYTES: u64 = 2 << 20;
const MAX_EMBED_DEPTH: usize = 5;

pub struct Linker<'a> {
    pub files: Assets,
    pub receipt: Receipt,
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

    /// Properties stay as typed, so the files that they name, such as a cover, are linked at the end.
    fn property_files(&mut self, markdown: &str, page: usize) -> String {
        let export = self.export;
        let folder = split(&export.files.entries[export.pages[page].entry].path).0;
        let properties = &markdown[..markdown.len() - without_front_matter(markdown).len()];
        let mut links = String::new();
        for name in
            properties.split("[[").skip(1).filter_map(|rest| rest.split(['|', '#', ']']).next())
        {
            if let Some(Found::File(entry)) = export.index.named(folder, name)
                && !self.attached.contains_key(&entry)
                && let Some(target) = self.attach(entry)
            {
                links.push_str(&format!("\n\n[{}]({target})", escaped(name)));
            }
        }
        links
    }

    fn mend(&mut self, markdown: &str, page: usize) -> String {
        let export = self.export;
        let folder = split(&export.files.entries[export.pages[page].entry].path).0;
        let markdown = replace_targets(markdown, |target| self.mend_target(target, folder));
        if !matches!(export.pages[page].recipe, Recipe::Markdown) {
            return markdown.into_owned();
        }
        let (mut out, mut copied) = (String::with_capacity(markdown.len()), 0);
        for range in wiki_links(&markdown) {
            let (before, after) = (&markdown[..range.start], &markdown[range.end..]);
            let is_alone = (before.is_empty() || before.ends_with('\n'))
                && after
                    .trim_start_matches([' ', '\r'])
                    .chars()
                    .next()
                    .is_none_or(|next| next == '\n');
            if let Some(link) = self.wiki_link(&markdown[range.clone()], folder, is_alone) {
                out.extend([&markdown[copied..range.start], &link]);
                copied = range.end;
            }
        }
        out + &markdown[copied..]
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

    /// `None` leaves it as typed.
    fn wiki_link(&mut self, typed: &str, folder: &str, is_alone: bool) -> Option<String> {
        let is_embed = typed.starts_with('!');
        let inner = typed.trim_start_matches('!').strip_prefix("[[")?.strip_suffix("]]")?;
        // In a table the bar has a backslash before it.
        let (reference, label) = inner.split_once('|').map_or((inner, ""), |(reference, label)| {
            (reference.trim_end_matches('\\'), label.trim())
        });
        let (name, fragment) = split_fragment(reference.trim());
        if name.is_empty() {
            return None;
        }
        let Some(found) = self.export.index.named(folder, name.trim()) else {
            self.dead_link();
            return None;
        };
        if let (Found::Page(page), true) = (found, is_embed) {
            if is_alone && let Some(text) = self.embed(page, fragment) {
                self.receipt.note(
                    NoteKind::Approximated,
                    "embedded notes, copied into the page",
                    "",
                );
                return Some(format!("\n{}\n", text.trim()));
            }
            self.receipt.note(NoteKind::Approximated, "embedded notes, kept as links", "");
        }
        let target = self.target(found)? + &self.fragment(found, fragment);
        if is_embed && self.files.get(&target).is_some_and(Asset::is_viewable) {
            return Some(
                match label.split('x').next().and_then(|width| width.parse::<u32>().ok()) {
                    Some(width) => format!("<img src=\"{target}\" width=\"{width}\">"),
                    None => format!("![{label}]({target})"),
                },
            );
        }
        let own_label = escaped(&reference.trim().replace('#', " › "));
        Some(format!("[{}]({target})", if label.is_empty() { &own_label } else { label }))
    }

    /// The text of a note, or of its section `fragment`.
    fn embed(&mut self, page: usize, fragment: &str) -> Option<String> {
        let export = self.export;
        self.embedded_bytes += export.size(page).max(1024);
        if self.open.contains(&page)
            || self.open.len() > MAX_EMBED_DEPTH
            || self.embedded_bytes > MAX_EMBEDDED_BYTES
            || !matches!(export.pages[page].recipe, Recipe::Markdown)
        {
            return None;
        }
        let text = export.job(page, Default::default()).and_then(|job| job.run()).ok()?.markdown;
        let part = match fragment.rsplit('#').next().filter(|heading| !heading.is_empty()) {
            Some(heading) => {
                let mut sections = Outline::of(&text).sections.into_iter();
                &text[sections.find(|section| section.anchor == Slugs::base(heading))?.range]
            }
            None => without_front_matter(&text),
        };
        self.open.push(page);
        let mended = self.mend(part, page);
        self.open.pop();
        Some(mended)
    }

    fn target(&mut self, found: Found) -> Option<String> {
        match found {
            Found::Page(page) => Some((self.link_to)(page)),
            Found::File(entry) => self.attach(entry),
        }
    }

    /// Takes a file along, and returns its target.
    pub fn attach(&mut self, index: usize) -> Option<String> {
        if let Some(known) = self.attached.get(&index) {
            return known.clone();
        }
        let entry = &self.export.files.entries[index];
        let fits = self.attached_bytes + entry.size <= MAX_ATTACHED_BYTES;
        let bytes = fits.then(|| self.export.files.read(entry).ok()).flatten();
        if bytes.is_none() {
            self.receipt.note(
                NoteKind::Dropped,
                "attachments that are damaged or too large",
                entry.name(),
            );
        }
        let target = bytes.map(|bytes| {
            self.attached_bytes += entry.size;
            self.export.used[index].store(true, Relaxed);
            let asset = Asset::from(bytes);
            let target = format!("{}/{}", Assets::FOLDER, file_name(&asset, entry.name()));
            self.files.insert(target.clone(), asset);
            target
        });
        self.attached.insert(index, target.clone());
        target
    }

    fn dead_link(&mut self) {
        self.receipt.note(
            NoteKind::Approximated,
            "links to what is not in the export, left as they were",
            "",
        );
    }
}

/// A picture is named by its content alone. Any other file keeps its own name after that.
fn file_name(asset: &Asset, name: &str) -> String {
    let by_content = asset.file_name();
    let hash = by_content.split('.').next().unwrap_or_default();
    if asset.is_viewable() || name == by_content {
        return by_content;
    }
    let name = safe_file_name(name.strip_prefix(hash).unwrap_or(name).trim_start_matches('-'));
    let is_plain = |c: char| c.is_ascii_alphanumeric() || matches!(c, '.' | '_');
    format!("{hash}-{}", name.replace(|c| !is_plain(c), "-").trim_start_matches('-'))
}

fn without_front_matter(text: &str) -> &str {
    let mut fences = tp_scan::lines(text).filter(|line| line.kind == tp_scan::Kind::Fence);
    match (fences.next(), fences.next()) {
        (Some(first), Some(last)) if first.start == 0 && first.text.starts_with('-') => {
            &text[last.start + last.text.len()..]
        }
        _ => text,
    }
}

fn split_fragment(target: &str) -> (&str, &str) {
    target.split_at(target.find('#').unwrap_or(target.len()))
}

/// `text` as Markdown that shows just that.
pub fn escaped(text: &str) -> String {
    let mut out = String::with_capacity(text.len());
    for c in text.chars() {
        out.extend(r"\`*_[]<$~|".contains(c).then_some('\\'));
        out.push(if c.is_control() { ' ' } else { c });
    }
    out
}
