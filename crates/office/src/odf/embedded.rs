//! Reads the equations, charts and sheets that are embedded as documents of their own.

use tp_package::{Element, Xml};
use tp_tree::{Block, Inline, Mark, NoteKind, Result, Text};

use super::Reader;
use crate::drawing::one_line;

impl Reader<'_> {
    /// The `object` just reached, or nothing where it is of another kind.
    pub(super) fn embedded(&mut self, xml: &mut Xml, element: Element) -> Result<Vec<Block>> {
        let Some((package, href)) = self.package.zip(xml.attr("href")) else {
            return self.find_embedded(xml, element);
        };
        let part = tp_package::resolve("", &format!("{href}/content.xml"));
        let Some(mut xml) = package.optional_xml(&part)? else { return Ok(Vec::new()) };
        let root = xml.root()?;
        // Without the package, an object cannot lead back to itself.
        self.package = None;
        let blocks = match xml.name() {
            "math" => self.equation(&mut xml, root),
            _ => self.find_embedded(&mut xml, root),
        };
        self.package = Some(package);
        blocks
    }

    fn find_embedded(&mut self, xml: &mut Xml, parent: Element) -> Result<Vec<Block>> {
        while let Some(element) = xml.descendant(parent)? {
            match xml.name() {
                "math" => return self.equation(xml, element),
                "chart" if xml.raw_attr("class").is_some() => return self.chart(xml, element),
                "spreadsheet" => {
                    let Some(table) = xml.child_named(element, "table")? else { break };
                    self.note(
                        NoteKind::Approximated,
                        "embedded workbooks, read as their first sheet",
                    );
                    return self.read_table(xml, table);
                }
                "document" | "body" | "chart" => {}
                _ => xml.skip(element)?,
            }
        }
        Ok(Vec::new())
    }

    fn equation(&mut self, xml: &mut Xml, element: Element) -> Result<Vec<Block>> {
        let source = xml.raw(element)?;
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
        let (mut caption, mut axes, mut blocks) = (Vec::new(), Vec::<Text>::new(), Vec::new());
        let mut in_plot = false;
        while let Some(element) = xml.descendant(chart)? {
            match xml.name() {
                "plot-area" => in_plot = true,
                "title" | "subtitle" | "footer" => {
                    let text = one_line(&xml.text(element)?);
                    match in_plot || !caption.is_empty() {
                        _ if text.is_empty() => {}
                        true => axes.push(text),
                        false => {
                            caption.push(Inline::Styled(Mark::Strong, vec![Inline::Text(text)]))
                        }
                    }
                }
                "table" => blocks = self.read_table(xml, element)?,
                _ => {}
            }
        }
        if !axes.is_empty() {
            let units = axes.join(", ");
            caption.push(Inline::text(if caption.is_empty() {
                units
            } else {
                format!(" ({units})")
            }));
        }
        // A chart writes a missing value as NaN.
        if let [Block::Table(table)] = blocks.as_mut_slice() {
            let missing = tp_tree::Cell::text("NaN");
            let cells = table.rows.iter_mut().flatten();
            cells.filter(|cell| **cell == missing).for_each(|cell| *cell = Default::default());
        }
        blocks.splice(..0, (!caption.is_empty()).then_some(Block::Paragraph(caption)));
        Ok(blocks)
    }
}
