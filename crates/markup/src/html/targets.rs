//! Where links inside a page or a book lead, found before any text is read.
//!
//! A link that is marked as a note's, or leads to something marked as a note, becomes a footnote.

use html5ever::{LocalName, local_name as name};
use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};
use tp_tree::{Slugs, Text};
use url::{Position, Url};

use super::dom::{Id, Node};
use super::elements::is_block;
use super::notes::note_at;
use super::style_sheet::Cascade;

/// Makes paths in a book into addresses, so that they resolve as any others do.
pub const BOOK_SCHEME: &str = "book";

pub struct Page<'a> {
    pub root: Node<'a>,
    pub address: Option<Url>,
    /// What relative addresses start from.
    pub base: Option<Url>,
    pub cascade: Cascade,
}

pub fn address_in_book(path: &str) -> Option<Url> {
    let mut address = Url::parse(&format!("{BOOK_SCHEME}:///")).ok()?;
    address.path_segments_mut().ok()?.clear().extend(path.split('/'));
    Some(address)
}

/// The same for all the addresses of one file.
pub fn key(address: &Url) -> String {
    percent_decode_str(&address[..Position::AfterQuery]).decode_utf8_lossy().into_owned()
}

#[derive(Clone, Copy)]
pub enum Destination {
    Place(Id),
    Note(Id),
}

#[derive(Default)]
pub struct Targets<'a> {
    /// By the link's element.
    pub links: FxHashMap<Id, Destination>,
    /// The anchor for each element that a link leads to.
    pub names: FxHashMap<Id, Text>,
    notes: FxHashMap<Id, Note<'a>>,
    /// The notes whose marks have been read, in that order.
    pub cited: Vec<(Node<'a>, &'a Page<'a>)>,
    /// The links that are notes' marks, and the elements that only wrap one.
    marks: FxHashSet<Id>,
}

struct Note<'a> {
    node: Node<'a>,
    page: &'a Page<'a>,
    index: Option<usize>,
}

impl<'a> Targets<'a> {
    pub fn of(pages: &'a [Page<'a>]) -> Self {
        let numbers: FxHashMap<_, _> = pages
            .iter()
            .enumerate()
            .filter_map(|(at, page)| Some((key(page.address.as_ref()?), at)))
            .collect();
        let mut ids = FxHashMap::default();
        let mut links = Vec::new();
        for (at, page) in pages.iter().enumerate() {
            for node in page.root.descendants() {
                let is_link = *node.name() == name!("a");
                for attribute in node.attributes() {
                    match attribute.name.local {
                        name!("href") if is_link => links.push((at, node, attribute.value.trim())),
                        name!("name") if !is_link => {}
                        name!("id") | name!("name") => {
                            _ = ids.entry((at, &*attribute.value)).or_insert(node)
                        }
                        _ => {}
                    }
                }
            }
        }
        let mut targets = Self::default();
        let mut taken = Slugs::default();
        for (from, link, href) in links {
            let (file, fragment) = href.split_once('#').unwrap_or((href, ""));
            let page_of = |base: &Url| numbers.get(&key(&base.join(file).ok()?)).copied();
            let to = if file.is_empty() {
                Some(from)
            } else {
                pages[from].base.as_ref().and_then(page_of)
            };
            let Some(to) = to else { continue };
            let decoded = percent_decode_str(fragment).decode_utf8_lossy();
            let found = ids.get(&(to, fragment)).or_else(|| ids.get(&(to, &*decoded))).copied();
            let page = &pages[to];
            let in_book = page.address.as_ref().filter(|address| address.scheme() == BOOK_SCHEME);
            match (found, in_book) {
                (Some(target), _) if let Some(note) = note_at(link, target) => {
                    targets.add_note(link, note, page)
                }
                (Some(target), _) => targets.add_place(link, target, &decoded, &mut taken),
                (None, Some(address)) if !file.is_empty() => {
                    let file = address.path().rsplit('/').next().unwrap_or_default();
                    targets.add_place(
                        link,
                        page.root,
                        file.split('.').next().unwrap_or(file),
                        &mut taken,
                    );
                }
                (None, _) => {}
            }
        }
        targets
    }

    fn add_place(&mut self, link: Node, target: Node, name: &str, taken: &mut Slugs) {
        self.names.entry(target.id).or_insert_with(|| taken.name_text(name).into());
        self.links.insert(link.id, Destination::Place(target.id));
    }

    fn add_note(&mut self, link: Node, node: Node<'a>, page: &'a Page<'a>) {
        self.notes.entry(node.id).or_insert(Note { node, page, index: None });
        self.links.insert(link.id, Destination::Note(node.id));
        self.marks.insert(link.id);
        self.marks.extend(link.descendants().map(|inner| inner.id));
        let only_wraps = |outer: &Node| {
            let mut filled = outer.children().filter(|child| {
                child.is_element()
                    || child.as_text().is_some_and(|text| text.contains(char::is_alphanumeric))
            });
            !is_block(*outer) && filled.nth(1).is_none()
        };
        self.marks.extend(link.ancestors().take_while(only_wraps).map(|outer| outer.id));
    }

    /// The note's index among the footnotes.
    pub fn cite(&mut self, note: Id) -> Option<usize> {
        let note = self.notes.get_mut(&note)?;
        Some(*note.index.get_or_insert_with(|| {
            self.cited.push((note.node, note.page));
            self.cited.len() - 1
        }))
    }

    /// Notes whose marks were all in parts that were not read.
    pub fn uncited(&self) -> usize {
        self.notes.len() - self.cited.len()
    }

    /// Whether `node` is a note, other than the one being read, and so stands among the footnotes.
    pub fn is_moved(&self, node: Node, reading: Option<Id>) -> bool {
        self.notes.contains_key(&node.id) && reading != Some(node.id)
    }

    pub fn holds_only_a_note_mark(&self, node: Node) -> bool {
        self.marks.contains(&node.id)
    }

    pub fn leads_back(&self, link: Node) -> bool {
        matches!(self.links.get(&link.id), Some(Destination::Place(to)) if self.marks.contains(to))
            || has_role(link, &["backlink", "referrer"])
    }
}

/// By ARIA's `role` or EPUB's `type`.
pub fn has_role(node: Node, roles: &[&str]) -> bool {
    let is_role = |name: &LocalName| *name == name!("role") || name.ends_with(":type");
    let named = node.attributes().iter().filter(|attribute| is_role(&attribute.name.local));
    let own = named.flat_map(|attribute| attribute.value.split_ascii_whitespace());
    own.map(|role| role.trim_start_matches("doc-")).any(|role| roles.contains(&role))
}
