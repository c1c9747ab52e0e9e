//! What a writer must know before it starts: the title, the headings, every place that a link can
//! lead to, and the order of the notes.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;
use tp_tree::{Block, Document, Inline, Slugs, plain_text, walk_blocks, walk_inlines};

/// A heading, boundary or anchor.
pub struct Place {
    /// Unique, and made of letters, digits, `-` and `_`.
    pub name: String,
    /// The top-level block that holds it, or that first refers to the note that holds it.
    pub block: usize,
    pub is_heading: bool,
    pub is_linked: bool,
}

/// A line of the table of contents.
pub struct Entry {
    pub level: u8,
    pub text: String,
    /// An index into `Outline::places`.
    pub place: usize,
}

pub struct Footnote {
    /// An index into `Document::footnotes`.
    pub body: usize,
    /// The top-level block that first refers to it, or else the last.
    pub block: usize,
}

#[derive(Default)]
pub struct Outline {
    pub places: Vec<Place>,
    /// The headings that stand at the top level, not in a quotation, list or table.
    pub entries: Vec<Entry>,
    /// In the order of their numbers.
    pub footnotes: Vec<Footnote>,
    /// The title from the metadata, unless the first heading already says it.
    pub shown_title: Option<String>,
    footnote_numbers: Vec<Option<usize>>,
    /// Nodes are told apart by address, so that writers may visit them in any order.
    by_node: HashMap<usize, usize>,
    by_name: HashMap<String, usize>,
}

/// The names that nodes ask for. Headings choose first, so that theirs are the ones GitHub gives.
#[derive(Default)]
struct Claims {
    slugs: Slugs,
    others: Vec<(usize, String, usize)>,
    links: Vec<String>,
}

impl Outline {
    pub fn new(document: &Document) -> Self {
        let mut outline =
            Self { footnote_numbers: vec![None; document.footnotes.len()], ..Self::default() };
        let mut claims = Claims::default();
        for (index, block) in document.blocks.iter().enumerate() {
            let place = outline.places.len();
            outline.visit(std::slice::from_ref(block), index, &mut claims);
            if let Block::Heading { level, content } = block {
                let text = plain_text(content).trim().to_owned();
                if !text.is_empty() {
                    outline.entries.push(Entry { level: *level, text, place });
                }
            }
        }
        let mut unreferenced = 0..document.footnotes.len();
        for position in 0..document.footnotes.len() {
            while outline.footnotes.len() == position
                && let Some(body) = unreferenced.next()
            {
                outline.number_footnote(body, document.blocks.len().saturating_sub(1));
            }
            let Footnote { body, block } = outline.footnotes[position];
            outline.visit(&document.footnotes[body], block, &mut claims);
        }
        for (node, wanted, block) in claims.others {
            let place = outline.add_place(node, outline.free_name(&wanted), block);
            outline.by_name.entry(wanted).or_insert(place);
        }
        for link in claims.links {
            if let Some(place) = outline.find(&link) {
                outline.places[place].is_linked = true;
            }
        }
        let title = document.meta.title.as_deref().map(str::trim).filter(|title| !title.is_empty());
        let first = outline.entries.first().map(|entry| Slugs::base(&entry.text));
        outline.shown_title =
            title.filter(|title| Some(Slugs::base(title)) != first).map(str::to_owned);
        outline
    }

    /// The title for a window or a shelf: the metadata's, a top heading's, or else `name`.
    pub fn title<'a>(&'a self, document: &'a Document, name: &'a str) -> &'a str {
        let first = self.entries.first();
        let top = first.filter(|entry| entry.level == 1).map(|entry| entry.text.as_str());
        [document.meta.title.as_deref(), top, Some(name), first.map(|entry| entry.text.as_str())]
            .into_iter()
            .flatten()
            .find(|title| title.chars().any(|c| !c.is_whitespace() && !c.is_control()))
            .map_or("Untitled", str::trim)
    }

    /// Whether the first block is a heading that serves as the title of all the rest.
    pub fn opens_with_title(&self, document: &Document) -> bool {
        let Some((first, rest)) = self.entries.split_first() else { return false };
        self.shown_title.is_none()
            && self.places[first.place].block == 0
            && (document.meta.title.is_some() || rest.iter().all(|entry| entry.level > first.level))
    }

    /// Whether a title stands at the top, from the metadata or as the first block.
    pub fn has_title_line(&self, document: &Document) -> bool {
        self.shown_title.is_some() || self.opens_with_title(document)
    }

    /// Author and date, which are shown only under a title.
    pub fn byline(&self, document: &Document) -> Option<String> {
        let parts = [&document.meta.author, &document.meta.date];
        let parts: Vec<_> = parts.into_iter().filter_map(Option::as_deref).collect();
        (!parts.is_empty() && self.has_title_line(document)).then(|| parts.join(" · "))
    }

    /// The entries for a table of contents, each with its depth from 0: three levels, less the title.
    pub fn contents(&self, document: &Document) -> Vec<(usize, &Entry)> {
        let entries = self.entries.iter().skip(self.opens_with_title(document).into());
        with_depths(entries).filter(|(depth, _)| *depth < 3).collect()
    }

    /// The place of a heading, boundary or anchor of the document.
    pub fn place_of<Node>(&self, node: &Node) -> Option<usize> {
        self.by_node.get(&address(node)).copied()
    }

    /// The place that a link to `#fragment` means.
    pub fn find(&self, fragment: &str) -> Option<usize> {
        let name = percent_decode_str(fragment).decode_utf8_lossy();
        let named = |name: &str| self.by_name.get(name).copied();
        named(&name)
            .or_else(|| named(&Slugs::base(&name)).filter(|_| !name.is_empty()))
            .or_else(|| named(name.strip_prefix("doc-")?))
    }

    /// Counted from 1.
    pub fn footnote_number(&self, body: usize) -> Option<usize> {
        self.footnote_numbers.get(body).copied().flatten()
    }

    fn visit(&mut self, blocks: &[Block], top: usize, claims: &mut Claims) {
        walk_blocks(blocks, &mut |block| {
            match block {
                Block::Heading { content, .. } => {
                    let place = self.add_place(address(block), claims.slugs.name(content), top);
                    self.places[place].is_heading = true;
                }
                Block::Boundary(boundary) => {
                    claims.others.push((address(block), boundary.to_string(), top));
                }
                _ => {}
            }
            block.for_each_line(&mut |line| {
                walk_inlines(line, &mut |inline| match inline {
                    Inline::Anchor(name) => {
                        claims.others.push((address(inline), name.to_string(), top));
                    }
                    Inline::Link(link) => {
                        claims.links.extend(link.target.strip_prefix('#').map(String::from));
                    }
                    Inline::FootnoteRef(body) => self.number_footnote(*body, top),
                    _ => {}
                });
            });
        });
    }

    /// `wanted` itself, where it is fit for an id and not taken.
    fn free_name(&self, wanted: &str) -> String {
        let is_fit = |c: char| c.is_alphanumeric() || matches!(c, '-' | '_');
        let is_fit = !wanted.is_empty() && wanted.chars().all(is_fit);
        let mut name = if is_fit { wanted.into() } else { Slugs::base(wanted) };
        while self.by_name.contains_key(&name) {
            name = format!("{name}-{}", self.places.len());
        }
        name
    }

    fn add_place(&mut self, node: usize, name: String, block: usize) -> usize {
        let place = self.places.len();
        self.by_node.insert(node, place);
        self.by_name.entry(name.clone()).or_insert(place);
        self.places.push(Place { name, block, is_heading: false, is_linked: false });
        place
    }

    fn number_footnote(&mut self, body: usize, block: usize) {
        if let Some(number @ None) = self.footnote_numbers.get_mut(body) {
            self.footnotes.push(Footnote { body, block });
            *number = Some(self.footnotes.len());
        }
    }
}

/// Depths from 0 that grow by one at most, whatever levels the headings skip.
pub fn with_depths<'a>(
    entries: impl Iterator<Item = &'a Entry>,
) -> impl Iterator<Item = (usize, &'a Entry)> {
    let mut open: Vec<u8> = Vec::new();
    entries.map(move |entry| {
        open.retain(|level| *level < entry.level);
        open.push(entry.level);
        (open.len() - 1, entry)
    })
}

fn address<Node>(node: &Node) -> usize {
    std::ptr::from_ref(node).addr()
}
