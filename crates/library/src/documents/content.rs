//! What a document holds, ready to be stored.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use percent_encoding::percent_decode_str;
use tp_tree::{Asset, Assets, Receipt, Text};

use crate::text::{replace_targets, wiki_links};

#[derive(Clone, Debug)]
pub struct Content {
    pub markdown: String,
    /// By their targets in the text.
    pub pictures: Assets,
    pub receipt: Receipt,
    pub original: Option<Original>,
    /// What it was made from, such as `word-to-markdown`.
    pub kind: String,
}

#[derive(Clone, Debug)]
pub struct Original {
    pub name: String,
    pub bytes: Vec<u8>,
}

impl Original {
    pub(super) fn tidy_name(&self) -> String {
        crate::names::tidy(&self.name).unwrap_or("original".into())
    }
}

impl Content {
    pub const MARKDOWN_KIND: &str = "markdown-to-html";

    /// Markdown is kept as it was typed. Only its pictures are moved out of the text: those in
    /// `data:` addresses, and `files`, each under the path that the text names it by.
    pub fn from_markdown(markdown: &str, files: Vec<(String, Vec<u8>)>) -> Self {
        let mut pictures = Assets::default();
        let mut targets = HashMap::new();
        for (path, bytes) in files {
            targets.insert(normal_path(&path), pictures.add(bytes));
        }
        let markdown = replace_targets(markdown, |target| match embedded_picture(target) {
            Some(bytes) => Some(pictures.add(bytes).into()),
            None if targets.is_empty() => None,
            None => targets.get(&normal_path(target)).map(ToString::to_string),
        });
        let markdown = if targets.is_empty() {
            markdown.into_owned()
        } else {
            with_embeds_as_pictures(&markdown, &targets)
        };
        Self { pictures, ..Self::text(markdown) }
    }

    /// The bytes of the text and of the files beside it.
    pub(crate) fn size(&self) -> usize {
        let pictures = self.pictures.values().map(|picture| picture.bytes.len());
        let original = self.original.iter().map(|original| original.bytes.len());
        self.markdown.len() + pictures.chain(original).sum::<usize>()
    }

    /// Whether it was converted from another format, as opposed to typed.
    pub(super) fn is_converted(&self) -> bool {
        self.original.is_some() || !self.kind.starts_with("markdown-to-")
    }

    /// Markdown with nothing beside it.
    pub fn text(markdown: String) -> Self {
        Self {
            markdown,
            pictures: Assets::default(),
            receipt: Receipt::default(),
            original: None,
            kind: Self::MARKDOWN_KIND.into(),
        }
    }
}

/// `![[name]]` has no place for a target, so it becomes an ordinary picture.
fn with_embeds_as_pictures(markdown: &str, targets: &HashMap<String, Text>) -> String {
    let (mut out, mut copied) = (String::new(), 0);
    for range in wiki_links(markdown) {
        let Some(inside) = markdown[range.start..range.end - 2].strip_prefix("![[") else {
            continue;
        };
        let name = inside.split(['|', '\\', '#']).next().unwrap_or(inside).trim();
        if let Some(target) = targets.get(&normal_path(name)) {
            out.extend([&markdown[copied..range.start], "![", inside, "](", target.as_str(), ")"]);
            copied = range.end;
        }
    }
    out + &markdown[copied..]
}

fn normal_path(path: &str) -> String {
    percent_decode_str(path.trim_start_matches("./")).decode_utf8_lossy().into_owned()
}

fn embedded_picture(target: &str) -> Option<Vec<u8>> {
    let (_, encoded) = target.strip_prefix("data:image/")?.split_once(";base64,")?;
    let asset = Asset::from(BASE64_STANDARD.decode(encoded).ok()?);
    asset.is_viewable().then_some(asset.bytes)
}
