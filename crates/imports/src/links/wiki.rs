//! Links and embeds in double brackets, as Obsidian resolves them.

use tp_markup::markdown::front_matter_length;
use tp_scan::{Outline, wiki_links};
use tp_tree::{Asset, NoteKind, Slugs};

use super::{Linker, escaped, split_fragment};
use crate::index::Found;
use crate::pages::Recipe;

/// Notes may embed each other in circles and fans, so each page has a budget.
const MAX_EMBEDDED_BYTES: u64 = 2 << 20;
const MAX_EMBED_DEPTH: usize = 5;

impl Linker<'_> {
    /// Properties stay as typed, so the files that they name, such as a cover, are linked at the end.
    pub(super) fn property_files(&mut self, markdown: &str, page: usize) -> String {
        let (export, folder) = (self.export, self.export.folder_of(page));
        let properties = &markdown[..front_matter_length(markdown)];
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

    pub(super) fn mend_wiki_links(&mut self, markdown: &str, folder: &str) -> String {
        let (mut out, mut copied) = (String::with_capacity(markdown.len()), 0);
        for range in wiki_links(markdown) {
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
            None => &text[front_matter_length(&text)..],
        };
        self.open.push(page);
        let mended = self.mend(part, page);
        self.open.pop();
        Some(mended)
    }
}
