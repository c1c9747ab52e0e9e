//! The outline that a file gives of itself, and the links that lead to its headings.

use pdfboss_core::{DestinationPage, Document as Pdf, OutlineItem};
use rustc_hash::{FxHashMap, FxHashSet};
use tp_tree::{Boundary, Inline, NoteKind, Receipt, Text};

use super::paragraphs::Paragraph;
use crate::pdf::links::Place;
use crate::pdf::page::Page;
use crate::pdf::styled::Style;

/// How far below the place that a link leads to its heading may stand, in points.
const REACH: f32 = 150.0;

pub struct Bookmarks {
    /// By page and by the letters of the title: the depths of those that no heading has matched yet.
    waiting: FxHashMap<u32, FxHashMap<String, Vec<usize>>>,
    titles: FxHashSet<String>,
    pages_by_object: FxHashMap<u32, u32>,
}

pub fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// A bookmark and its heading may differ in whether they show "A." or "(iv)".
fn key(title: &str) -> String {
    let title = title.trim_start();
    let unnumbered = title
        .split_once(char::is_whitespace)
        .filter(|(first, _)| first.len() <= 5 && first.ends_with(['.', ')']));
    letters(unnumbered.map_or(title, |(_, rest)| rest))
}

impl Bookmarks {
    pub fn of(pdf: &Pdf, pages: &[Page]) -> Self {
        let pages_by_object: FxHashMap<_, _> =
            pages.iter().filter_map(|page| Some((page.object?, page.number))).collect();
        let (mut waiting, mut titles) =
            (FxHashMap::<_, FxHashMap<_, Vec<_>>>::default(), FxHashSet::default());
        let mut pending: Vec<(OutlineItem, usize)> =
            pdf.outline().into_iter().map(|item| (item, 1)).collect();
        while let Some((item, depth)) = pending.pop() {
            let page = item.destination.and_then(|destination| match destination.page {
                DestinationPage::Object(page) => pages_by_object.get(&page.num).copied(),
                DestinationPage::Number(index) => index.checked_add(1),
            });
            if let Some(page) = page {
                waiting.entry(page).or_default().entry(key(&item.title)).or_default().push(depth);
                titles.insert(letters(&item.title));
            }
            pending.extend(item.children.into_iter().map(|child| (child, depth + 1)));
        }
        Self { waiting, titles, pages_by_object }
    }

    /// The depth of the bookmark that leads to `title` on `page`.
    pub fn take(&mut self, page: u32, title: &str) -> Option<usize> {
        self.waiting.get_mut(&page)?.get_mut(&key(title))?.pop()
    }

    pub fn lead_to(&self, page: u32) -> bool {
        self.waiting.contains_key(&page)
    }

    /// Whether `title` only names a heading that stands on another page, as contents do.
    pub fn is_elsewhere(&self, title: &str) -> bool {
        title.len() > 16 && self.titles.contains(&letters(title))
    }

    /// Points links at the headings that they lead to. Other links within the document become text.
    pub fn resolve_links(&self, paragraphs: &mut [(u32, &mut Paragraph)], receipt: &mut Receipt) {
        // By page: where each paragraph begins, with a target for those that are headings.
        let mut places: FxHashMap<u32, Vec<(f32, Option<Text>)>> = FxHashMap::default();
        for (index, (page, paragraph)) in paragraphs.iter_mut().enumerate() {
            let name = paragraph.heading.map(|_| Text::from(format!("heading-{index}")));
            places
                .entry(*page)
                .or_default()
                .push((paragraph.y, name.as_ref().map(|name| Text::from("#") + name)));
            paragraph.content.0.extend(name.map(|name| (Style::default(), Inline::Anchor(name))));
        }
        let heading_at = |target: &str| {
            let Place { page_object, top } = Place::of(target)?;
            let page = self.pages_by_object.get(&page_object)?;
            let below = places.get(page)?.iter().filter(|(y, _)| *y < top + 4.0);
            let (y, target) = below.max_by(|a, b| a.0.total_cmp(&b.0))?;
            target.clone().filter(|_| top.is_infinite() || top - y < REACH)
        };
        for (page, paragraph) in paragraphs {
            for (style, _) in &mut paragraph.content.0 {
                let Some(target) = style.link.as_ref().filter(|link| link.starts_with('#')) else {
                    continue;
                };
                style.link = heading_at(target).filter(|_| paragraph.heading.is_none());
                if style.link.is_none() {
                    let what = "links to places other than headings, as plain text";
                    receipt.note(NoteKind::Approximated, what, Boundary::Page(*page));
                }
            }
        }
    }
}
