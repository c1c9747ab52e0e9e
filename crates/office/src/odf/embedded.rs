//! Reads the equations, charts, texts and sheets that are embedded as documents of their own.

use tp_package::{Element, Xml};
use tp_tree::{Block, NoteKind, Result, Text, one_line};

use super::Reader;
use crate::chart::caption;
use crate::sheet::Book;

impl Reader<'_> {
    /// The `object` just reached, or nothing where it is of another kind.
    pub(super) fn embedded(&mut self, xml: &mut Xml, element: Element) -> Result<Vec<Block>> {
        // An object inside an object could lead back to the first.
        if self.embedded.is_some() {
            return Ok(Vec::new());
        }
        let folder = xml.attr("href").map(|href| tp_package::resolve("", &href));
        let own = match self.package.zip(folder.as_ref()) {
            Some((package, folder)) => package.optional_xml(&format!("{folder}/content.xml"))?,
            None => None,
        };
        self.embedded = Some(folder.unwrap_or_default());
        let outer = (std::mem::take(&mut self.styles), std::mem::take(&mut self.lists), self.pages);
        let blocks = match own {
            Some(mut xml) => xml.root().and_then(|root| self.document(&mut xml, root)),
            None => xml.child(element)?.map_or(Ok(Vec::new()), |root| self.document(xml, root)),
        };
        (self.styles, self.lists, self.pages) = outer;
        self.embedded = None;
        blocks
    }

    fn document(&mut self, xml: &mut Xml, root: Element) -> Result<Vec<Block>> {
        if xml.name() == "math" {
            return self.equation(xml, root);
        }
        while let Some(element) = xml.descendant(root)? {
            match xml.name() {
                "styles" => self.styles.read(xml, element, false)?,
                "automatic-styles" => self.styles.read(xml, element, true)?,
                "text" => return self.blocks(xml, element),
                "chart" if xml.raw_attr("class").is_some() => return self.chart(xml, element),
                "spreadsheet" => return self.first_sheet(xml, element),
                "body" | "chart" => {}
                _ => xml.skip(element)?,
            }
        }
        Ok(Vec::new())
    }

    fn first_sheet(&mut self, xml: &mut Xml, workbook: Element) -> Result<Vec<Block>> {
        self.note(NoteKind::Approximated, "embedded workbooks, read as their first sheet");
        while let Some(table) = xml.child_named(workbook, "table")? {
            if self.styles.table(xml).is_hidden != Some(true) {
                let mut book = Book::default();
                return self
                    .read_sheet(xml, table, Text::default(), &mut book)
                    .map(|()| book.blocks);
            }
        }
        Ok(Vec::new())
    }

    fn equation(&mut self, xml: &mut Xml, element: Element) -> Result<Vec<Block>> {
        // OpenOffice writes its own font's private signs for parentheses that grow.
        let source = xml.raw(element)?.replace('\u{E09E}', "(").replace('\u{E09F}', ")");
        Ok(match tp_math::mathml_to_latex(&source) {
            Ok(latex) if latex.trim().is_empty() => Vec::new(),
            Ok(latex) => vec![Block::Math(latex.trim().into())],
            Err(_) => {
                self.note(NoteKind::Approximated, "equations kept as their plain signs");
                let mut signs = Xml::new(source.as_bytes());
                let root = signs.root()?;
                vec![Block::paragraph(one_line(&signs.text(root)?))]
            }
        })
    }

    /// Its title with those of its axes, and the table of values that it keeps.
    fn chart(&mut self, xml: &mut Xml, chart: Element) -> Result<Vec<Block>> {
        self.note(NoteKind::Approximated, "charts, given as their values");
        let (mut title, mut axes, mut blocks) = (Text::default(), Vec::new(), Vec::new());
        let mut in_plot = false;
        while let Some(element) = xml.descendant(chart)? {
            match xml.name() {
                "plot-area" => in_plot = true,
                "title" | "subtitle" | "footer" => {
                    let text = one_line(&xml.text(element)?);
                    match in_plot || !title.is_empty() {
                        _ if text.is_empty() => {}
                        true => axes.push(text),
                        false => title = text,
                    }
                }
                "table" => blocks = self.read_table(xml, element)?,
                _ => {}
            }
        }

        // A chart writes a missing value as NaN.
        if let [Block::Table(table)] = blocks.as_mut_slice() {
            let missing = tp_tree::Cell::text("NaN");
            let cells = table.rows.iter_mut().flatten();
            cells.filter(|cell| **cell == missing).for_each(|cell| *cell = Default::default());
        }
        blocks.splice(..0, caption(&title, &axes));
        Ok(blocks)
    }
}
