//! Headers and footers. What they say stands once, below a rule at the end.

use rustc_hash::FxHashSet;
use tp_package::{Element, Relationships, Xml};
use tp_tree::{Block, CellContent, Inline, Result, Text, plain_text, walk_blocks_mut};

use super::properties::is_on;
use super::reader::{Place, Reader};
use crate::page_numbers::drop_page_numbers;

struct Reference {
    id: Text,
    is_footer: bool,
    /// "default", "first" or "even".
    pages: Text,
}

#[derive(Default)]
pub struct Margins {
    references: Vec<Reference>,
    has_title_page: bool,
    pub are_being_read: bool,
}

impl Margins {
    pub fn read_section(&mut self, xml: &mut Xml, element: Element) -> Result<()> {
        while xml.child(element)?.is_some() {
            match xml.name() {
                name @ ("headerReference" | "footerReference") => self.references.push(Reference {
                    id: xml.relationship_id().unwrap_or_default().into(),
                    is_footer: name == "footerReference",
                    pages: xml.raw_attr("type").unwrap_or_default().into(),
                }),
                "titlePg" => self.has_title_page |= is_on(xml),
                _ => {}
            }
        }
        Ok(())
    }
}

impl Reader<'_, '_> {
    /// `parts` are the main part's relationships.
    pub fn read_margins(&mut self, parts: &Relationships) -> Result<Vec<Block>> {
        let mut references = std::mem::take(&mut self.margins.references);
        references.retain(|found| found.pages != "first" || self.margins.has_title_page);
        if references.iter().any(|found| found.pages == "even") && !self.has_even_pages(parts)? {
            references.retain(|found| found.pages != "even");
        }
        references.sort_by_key(|found| found.is_footer);
        (self.margins.are_being_read, self.place) = (true, Place::Part("header or footer"));
        let (mut all, mut parts_read, mut seen) =
            (Vec::new(), FxHashSet::default(), FxHashSet::default());
        for part in references.iter().filter_map(|found| parts.part(&found.id)) {
            let Some(mut xml) =
                self.package.optional_xml(part)?.filter(|_| parts_read.insert(part))
            else {
                continue;
            };
            self.relationships = self.package.relationships(part)?;
            let root = xml.root()?;
            let mut blocks = self.aside(&mut xml, root)?;
            for mut line in lines(&mut blocks) {
                drop_page_numbers(&mut line);
                let mut key = plain_text(&line);
                key.extend(line.iter().filter_map(|inline| match inline {
                    Inline::Image(image) => Some(image.target.as_str()),
                    _ => None,
                }));
                if !key.is_empty() && seen.insert(key) {
                    all.push(Block::Paragraph(line));
                }
            }
        }
        self.margins.are_being_read = false;
        if !all.is_empty() {
            all.insert(0, Block::Rule);
        }
        Ok(all)
    }

    fn has_even_pages(&self, parts: &Relationships) -> Result<bool> {
        let part = parts.parts_of_kind("settings").next().unwrap_or_default();
        let Some(mut xml) = self.package.optional_xml(part)? else { return Ok(false) };
        let root = xml.root()?;
        Ok(xml.child_named(root, "evenAndOddHeaders")?.is_some() && is_on(&xml))
    }
}

/// Tables and headings in a margin only arrange its text.
pub fn lines(blocks: &mut [Block]) -> Vec<Vec<Inline>> {
    let mut lines = Vec::new();
    walk_blocks_mut(blocks, &mut |block| match block {
        Block::Table(table) => {
            for cell in table.rows.iter_mut().flatten() {
                if let CellContent::Text(_) = cell.content {
                    cell.content = CellContent::Blocks(cell.blocks().into());
                }
            }
        }
        Block::Code(code) => {
            lines.extend(code.text.lines().map(|line| vec![Inline::text(line.trim())]))
        }
        Block::Math(latex) => lines.push(vec![Inline::Math(latex.clone())]),
        _ => block.for_each_line_mut(&mut |line| lines.push(std::mem::take(line))),
    });
    lines
}
