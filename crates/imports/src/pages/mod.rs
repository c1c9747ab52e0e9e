//! Turns one page into Markdown whose links are still the source's.

mod confluence;
mod dom;
mod evernote;
mod notion_html;
mod notion_markdown;
mod storage;

use serde::{Deserialize, Serialize};
use tp_convert::{Images, OutputFormat, Request};
use tp_markup::markdown::{self, Pictures, yaml_scalar};
use tp_tree::{
    Assets, Block, Document, Inline, Item, List, Meta, ReadOptions, Receipt, Result, decode,
    plain_text,
};

use crate::paths::encoded;

/// Begins the target of a link that knows only its page's title. After the title may come `?` and
/// the target to use if no single page has it.
pub const BY_TITLE: &str = "page-titled:";

/// All that converting a page needs, so that it can cross to a worker process.
#[derive(Serialize, Deserialize)]
pub struct PageJob {
    #[serde(with = "serde_bytes")]
    pub(crate) bytes: Vec<u8>,
    pub(crate) name: String,
    pub(crate) title: String,
    pub(crate) recipe: Recipe,
    pub(crate) options: ReadOptions,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub enum Recipe {
    /// Stays as it was typed.
    #[default]
    Markdown,
    /// Any other format that Textport reads.
    Document,
    NotionMarkdown {
        is_row: bool,
    },
    NotionHtml,
    /// `rows` are the titles and targets of its pages.
    NotionDatabase {
        rows: Vec<(String, String)>,
    },
    ConfluenceHtml,
    ConfluenceStorage(Box<Storage>),
    Evernote(Box<Note>),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Attachment {
    /// What the page calls it.
    pub key: String,
    pub name: String,
    pub target: String,
    pub is_picture: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Storage {
    pub meta: Meta,
    pub attachments: Vec<Attachment>,
    /// The keys and names of those it mentions.
    pub people: Vec<(String, String)>,
    pub space: Option<String>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Note {
    pub meta: Meta,
    pub attachments: Vec<Attachment>,
    pub tasks: Vec<Task>,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Task {
    pub group: String,
    pub title: String,
    pub is_done: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Draft {
    pub(crate) markdown: String,
    pub(crate) assets: Assets,
    pub(crate) receipt: Receipt,
}

impl PageJob {
    /// Whether it needs no parser, and so no worker.
    pub fn is_plain_text(&self) -> bool {
        matches!(self.recipe, Recipe::Markdown | Recipe::NotionMarkdown { .. })
    }

    pub fn run(self) -> Result<Draft> {
        tp_convert::contain_panic("its reader could not make sense of it", || self.convert())
    }

    fn convert(self) -> Result<Draft> {
        let Self { bytes, name, title, recipe, options } = self;
        if let Recipe::Document = recipe {
            let (to, images) = (Some(OutputFormat::Markdown), Images::Files);
            let request = Request { name, to, images, read: options, ..Request::default() };
            let converted = tp_convert::convert(&bytes, request, None)?;
            let markdown = converted.text().into_owned();
            return Ok(Draft { markdown, assets: converted.assets, receipt: converted.receipt });
        }
        let mut receipt = Receipt::default();
        let text = decode(&bytes, None, &mut receipt);
        let as_typed =
            |markdown, receipt| Ok(Draft { markdown, assets: Assets::default(), receipt });
        let mut page = dom::Reading { options: &options, receipt: &mut receipt };
        let mut document = match recipe {
            Recipe::Markdown | Recipe::Document => return as_typed(text.into_owned(), receipt),
            Recipe::NotionMarkdown { is_row } => {
                return as_typed(notion_markdown::page(&text, is_row), receipt);
            }
            Recipe::NotionDatabase { rows } => notion_markdown::database(&text, rows)?,
            Recipe::NotionHtml => notion_html::read(&text, &mut page)?,
            Recipe::ConfluenceHtml => confluence::read(&text, &mut page)?,
            Recipe::ConfluenceStorage(storage) => storage::read(&text, *storage, &mut page)?,
            Recipe::Evernote(note) => evernote::read(&text, *note, &mut page)?,
        };
        let has_title = matches!(document.blocks.first(), Some(Block::Heading { level: 1, content }) if plain_text(content) == title);
        if !has_title {
            document.blocks.insert(0, Block::heading(1, title));
        }
        let markdown = markdown::write(&document, Pictures::Linked);
        Ok(Draft { markdown, assets: document.assets, receipt })
    }
}

/// The front-matter property for `names`, if there are any.
pub fn tags<'a>(names: impl Iterator<Item = &'a str>) -> Option<(String, String)> {
    let list: String = names.map(|name| format!("\n  - {}", yaml_scalar(name))).collect();
    (!list.is_empty()).then(|| ("tags".into(), list))
}

fn by_title(title: &str, otherwise: &str) -> String {
    format!("{BY_TITLE}{}?{}", encoded(title), encoded(&encoded_address(otherwise)))
}

fn encoded_address(address: &str) -> String {
    tp_writers::address::encoded(address).replace('(', "%28").replace(')', "%29")
}

/// Ends `document` with a list of the `links` that it does not hold yet. Each is a label and a target.
fn append_missing(
    document: &mut Document,
    heading: &str,
    links: impl Iterator<Item = (String, String)>,
) {
    let mut held = std::collections::HashSet::new();
    document.for_each_inline(|inline| match inline {
        Inline::Link(link) => _ = held.insert(link.target.clone()),
        Inline::Image(image) => _ = held.insert(image.target.clone()),
        _ => {}
    });
    let item = |(label, target): (String, String)| {
        Item::from(vec![Block::Paragraph(vec![Inline::link(target, vec![Inline::text(label)])])])
    };
    let items: Vec<_> =
        links.filter(|(_, target)| !held.contains(target.as_str())).map(item).collect();
    if !items.is_empty() {
        let list = List { items, ..List::default() };
        document.blocks.extend([Block::heading(2, heading), Block::List(Box::new(list))]);
    }
}

fn append_attachments(document: &mut Document, attachments: Vec<Attachment>) {
    append_missing(
        document,
        "Attachments",
        attachments.into_iter().map(|file| (file.name, file.target)),
    );
}
