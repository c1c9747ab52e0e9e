//! Reads the words in page headers and footers.

use rustc_hash::FxHashSet;
use tp_package::{Element, Node, Xml};
use tp_tree::{Block, Inline, Result, Text, one_line, plain_text};

use super::Reader;
use crate::page_numbers::{PAGE_NUMBER, drop_page_numbers};
use crate::sheet::is_more_than_page_number;

#[derive(Default)]
struct Words {
    all: String,
    /// Without the fields that a spreadsheet fills in when it prints.
    typed: String,
}

impl Words {
    fn push(&mut self, text: &str) {
        self.all.push_str(text);
        self.typed.push_str(text);
    }
}

impl Reader<'_> {
    /// Each line counts once, and one that only gives the page number not at all.
    pub(super) fn read_margins(&mut self, xml: &mut Xml, masters: Element) -> Result<()> {
        let mut known = FxHashSet::default();
        while let Some(master) = xml.child_named(masters, "master-page")? {
            let name = Text::from(xml.raw_attr("name").unwrap_or_default());
            while let Some(margin) = xml.child(master)? {
                let is_margin =
                    xml.name().starts_with("header") || xml.name().starts_with("footer");
                if !is_margin || xml.bool_attr("display") == Some(false) {
                    continue;
                }
                while let Some(element) = xml.descendant(margin)? {
                    if matches!(xml.name(), "p" | "h") {
                        let mut words = Words::default();
                        self.read_words(xml, element, &mut words)?;
                        if is_more_than_page_number(&words.typed) {
                            self.worded_masters.insert(name.clone());
                        }
                        let mut line = vec![Inline::Text(one_line(&words.all))];
                        drop_page_numbers(&mut line);
                        let words = plain_text(&line);
                        if !words.is_empty() && known.insert(words) {
                            self.margins.push(Block::Paragraph(line));
                        }
                    }
                }
            }
        }
        Ok(())
    }

    fn read_words(&self, xml: &mut Xml, parent: Element, words: &mut Words) -> Result<()> {
        while let Some(node) = xml.node(parent)? {
            let Node::Element(element) = node else {
                words.push(&xml.characters());
                continue;
            };
            match xml.name() {
                "page-number" | "page-count" => words.push(PAGE_NUMBER),
                "s" | "tab" | "line-break" => words.push(" "),
                "span" if self.styles.span(xml).is_hidden == Some(true) => {}
                "sheet-name" | "title" | "file-name" | "date" | "time" => {
                    words.all.push_str(&xml.text(element)?)
                }
                "chapter" | "annotation" | "binary-data" => {}
                name => {
                    words.push(if name == "p" { " " } else { "" });
                    self.read_words(xml, element, words)?
                }
            }
        }
        Ok(())
    }
}
