//! The tree as Markdown, written front to back into one string.

mod blocks;
mod emphasis;
mod escape;
mod html;
mod inlines;
mod links;
mod lists;
mod tables;

use std::fmt::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use rustc_hash::FxHashMap;
use tp_tree::{Asset, Document, Text};

use super::front_matter;

/// How pictures that are in `Document::assets` are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pictures {
    /// By their target; the caller stores the files.
    #[default]
    Linked,
    /// As data URIs, in reference definitions at the end.
    Inline,
}

/// Opens the names of pictures' reference definitions.
const PICTURE_LABEL: &str = "image-";

struct Writer<'a> {
    document: &'a Document,
    pictures: Pictures,
    out: String,
    /// What the open quotes and items put in front of each line.
    prefix: String,
    /// The pictures to define at the end, and the number of each by its target and title.
    embedded: Vec<(&'a Asset, Text)>,
    numbers: FxHashMap<(&'a str, Text), usize>,
}

pub fn write(document: &Document, pictures: Pictures) -> String {
    let mut writer = Writer {
        document,
        pictures,
        out: String::new(),
        prefix: String::new(),
        embedded: Vec::new(),
        numbers: FxHashMap::default(),
    };
    front_matter::write(&document.meta, &mut writer.out);
    let after_front_matter = !writer.out.is_empty();
    writer.blocks_after(&document.blocks, after_front_matter, true);
    writer.footnotes();
    writer.picture_definitions();
    if !writer.out.is_empty() {
        writer.out.push('\n');
    }
    writer.out
}

impl<'a> Writer<'a> {
    fn new_line(&mut self) {
        self.out.push('\n');
        self.out.push_str(&self.prefix);
    }

    fn empty_line(&mut self) {
        self.out.push('\n');
        self.out.push_str(self.prefix.trim_end());
    }

    /// Ends the line, and leaves an empty one if `blank`.
    fn gap(&mut self, blank: bool) {
        if blank {
            self.empty_line();
        }
        self.new_line();
    }

    /// Writes `body` with `indent` before each of its later lines.
    fn indented(&mut self, indent: &str, body: impl FnOnce(&mut Self)) {
        let outer = self.prefix.len();
        self.prefix.push_str(indent);
        let start = self.out.len();
        body(self);
        if self.out.len() == start && self.out.ends_with(' ') {
            self.out.pop();
        }
        self.prefix.truncate(outer);
    }

    fn footnotes(&mut self) {
        for (index, blocks) in self.document.footnotes.iter().enumerate() {
            if !self.out.is_empty() {
                self.gap(true);
            }
            let _ = write!(self.out, "[^{}]: ", index + 1);
            self.indented("    ", |writer| writer.blocks(blocks));
        }
    }

    /// The number of the definition that will hold this picture, if it gets one.
    fn embed(&mut self, target: &str, title: &Text) -> Option<usize> {
        if self.pictures == Pictures::Linked {
            return None;
        }
        let (target, asset) = self.document.assets.get_key_value(target)?;
        Some(*self.numbers.entry((target, title.clone())).or_insert_with(|| {
            self.embedded.push((asset, title.clone()));
            self.embedded.len()
        }))
    }

    fn picture_definitions(&mut self) {
        let size = |(asset, _): &(&Asset, Text)| asset.bytes.len() / 3 * 4 + 80;
        self.out.reserve(self.embedded.iter().map(size).sum());
        for (index, (asset, title)) in self.embedded.iter().enumerate() {
            let gap = if index == 0 { "\n\n" } else { "\n" };
            let (number, media_type) = (index + 1, asset.media_type());
            let _ = write!(self.out, "{gap}[{PICTURE_LABEL}{number}]: data:{media_type};base64,");
            STANDARD.encode_string(&asset.bytes, &mut self.out);
            links::push_title(title, &mut self.out);
        }
    }
}
