//! Joins documents into one, with the links between them kept.

use std::collections::HashMap;

use percent_encoding::percent_decode_str;
use serde::{Deserialize, Serialize};
use tp_tree::{Assets, Block, Document, Inline, NoteKind, Receipt, Result, Slugs, Text};
use url::Url;

use crate::{Converted, Images, InputFormat, Reading, Request, Typesetter};

pub struct Part {
    /// The path by which the other parts link to it.
    pub path: String,
    /// Its heading, if it neither opens with one nor has a title of its own. May be empty.
    pub title: String,
    pub document: Document,
}

/// A [`Part`] that is Markdown still, and so can cross to a worker process.
#[derive(Serialize, Deserialize)]
pub struct MarkdownPart {
    pub path: String,
    pub title: String,
    pub markdown: String,
    /// By their targets in the text.
    pub assets: Assets,
}

impl MarkdownPart {
    pub fn read(mut self, request: &Request, receipt: &mut Receipt) -> Result<Part> {
        let mut document = tp_markup::markdown::read_text(&self.markdown, &request.read, receipt)?;
        document.assets.append(&mut self.assets);
        Ok(Part { path: self.path, title: self.title, document })
    }
}

pub fn merge_markdown(
    parts: Vec<MarkdownPart>,
    request: Request,
    typesetter: Option<&dyn Typesetter>,
) -> Result<Converted> {
    let mut receipt = Receipt::default();
    let parts =
        parts.into_iter().map(|part| part.read(&request, &mut receipt)).collect::<Result<_>>()?;
    let mut reading = merge(parts, receipt);
    if request.images != Images::Files || reading.output_format(&request).embeds_pictures() {
        let (what, count) =
            ("attachments, which one file cannot hold", linked_files(&reading.document).len());
        reading.receipt.count(NoteKind::Dropped, what, "", count as u64);
    }
    crate::write(reading, request, typesetter)
}

/// Attachments, which must lie beside the result even where its pictures go inside it.
pub fn linked_files(document: &Document) -> Assets {
    let mut files = Assets::default();
    document.for_each_inline(|inline| {
        if let Inline::Link(link) = inline
            && let Some((target, file)) = document.assets.get_key_value(link.target.as_str())
        {
            files.entry(target.clone()).or_insert_with(|| file.clone());
        }
    });
    files
}

/// The parts in order, with a rule between them. `receipt` holds their notes so far.
pub fn merge(parts: Vec<Part>, mut receipt: Receipt) -> Reading<'static> {
    let addresses: Vec<_> = parts.iter().map(|part| address(&part.path)).collect();
    let numbers: HashMap<_, _> = addresses
        .iter()
        .enumerate()
        .filter_map(|(number, address)| Some((key(address.as_ref()?), number)))
        .collect();
    let mut whole = Document::default();
    let mut names = Vec::new();
    for (number, Part { title, mut document, .. }) in parts.into_iter().enumerate() {
        let meta = std::mem::take(&mut document.meta);
        let fields = [meta.author, meta.date].iter().flatten().count() + meta.properties.len();
        receipt.count(NoteKind::Dropped, "front matter of merged documents", &title, fields as u64);
        whole.meta.language = whole.meta.language.or(meta.language);
        let title = meta.title.unwrap_or(title);
        if !title.is_empty()
            && !matches!(document.blocks.first(), Some(Block::Heading { level: 1, .. }))
        {
            document.blocks.insert(0, Block::heading(1, title));
        }
        name_places(&mut document, number);
        document.for_each_inline_mut(|inline| match inline {
            Inline::Anchor(name) => names.push(name.clone()),
            Inline::Link(link) if !link.target.is_empty() => {
                let Some(to) =
                    addresses[number].as_ref().and_then(|base| base.join(&link.target).ok())
                else {
                    return;
                };
                let part = if link.target.starts_with('#') {
                    Some(&number)
                } else {
                    numbers.get(&key(&to))
                };
                if let Some(part) = part {
                    let name =
                        percent_decode_str(to.fragment().unwrap_or_default()).decode_utf8_lossy();
                    link.target = Text::from("#") + &place(*part, &name);
                }
            }
            _ => {}
        });
        whole.blocks.extend((number > 0).then_some(Block::Rule));
        let blocks = whole.absorb(document);
        whole.blocks.extend(blocks);
    }
    lead_lost_links_to_their_parts(&mut whole, names);
    whole.resolve_anchors();
    whole.blocks.retain(|block| !matches!(block, Block::Paragraph(line) if line.is_empty()));
    // Not Markdown, so that Markdown is what it becomes by default.
    Reading { document: whole, from: InputFormat::Text, receipt, source: None }
}

/// Gives the part's start, its headings and its anchors names that no other part has.
fn name_places(document: &mut Document, number: usize) {
    document.for_each_inline_mut(|inline| {
        if let Inline::Anchor(name) = inline {
            *name = place(number, name);
        }
    });
    let mut slugs = Slugs::default();
    document.for_each_block_mut(|block| {
        if let Block::Heading { content, .. } = block {
            content.push(Inline::Anchor(place(number, &slugs.name(content))));
        }
    });
    let start = Inline::Anchor(place(number, ""));
    match document.blocks.first_mut() {
        Some(Block::Heading { content, .. } | Block::Paragraph(content)) => {
            content.insert(0, start)
        }
        _ => document.blocks.insert(0, Block::Paragraph(vec![start])),
    }
}

fn lead_lost_links_to_their_parts(whole: &mut Document, mut names: Vec<Text>) {
    names.sort_unstable();
    whole.for_each_inline_mut(|inline| {
        if let Inline::Link(link) = inline
            && let Some(name) = link.target.strip_prefix('#')
            && names.binary_search_by(|known| known.as_str().cmp(name)).is_err()
            && let Some((second_dash, _)) = link.target.match_indices('-').nth(1)
        {
            link.target.truncate(second_dash);
        }
    });
}

fn place(part: usize, name: &str) -> Text {
    let dash = if name.is_empty() { "" } else { "-" };
    format!("part-{}{dash}{name}", part + 1).into()
}

fn address(path: &str) -> Option<Url> {
    let mut address = Url::parse("part:///").ok()?;
    address
        .path_segments_mut()
        .ok()?
        .clear()
        .extend(path.split('/').filter(|part| !part.is_empty()));
    Some(address)
}

fn key(address: &Url) -> String {
    percent_decode_str(&address[..url::Position::AfterPath]).decode_utf8_lossy().into_owned()
}
