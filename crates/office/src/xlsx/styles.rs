//! What a cell's style says about its meaning: the number format, and whether it is struck out.

use tp_package::{Element, Package, Xml};
use tp_tree::{Mark, Marks, ReadOptions, Result};

use crate::sheet::Formats;

pub struct Styles {
    pub formats: Formats,
    struck: Vec<bool>,
}

impl Styles {
    pub fn read(package: &Package, part: Option<&str>, options: &ReadOptions) -> Result<Self> {
        let mut styles = Self { formats: Formats::new(options.hidden), struck: Vec::new() };
        let Some(mut xml) = package.optional_xml(part.unwrap_or("xl/styles.xml"))? else {
            return Ok(styles);
        };
        let root = xml.root()?;
        let mut struck_fonts = Vec::new();
        while let Some(list) = xml.child(root)? {
            match xml.name() {
                "numFmts" => {
                    while xml.child(list)?.is_some() {
                        let code = xml.attr("formatCode").map(Into::into);
                        styles.formats.codes.extend(xml.parse_attr("numFmtId").zip(code));
                    }
                }
                "fonts" => {
                    while let Some(font) = xml.child(list)? {
                        struck_fonts.push(font_marks(&mut xml, font)?.has(Mark::Strike));
                    }
                }
                "cellXfs" => {
                    let has_struck = struck_fonts.contains(&true);
                    while xml.child(list)?.is_some() {
                        styles.formats.styles.push(xml.parse_attr("numFmtId").unwrap_or(0));
                        if has_struck {
                            let font = xml.parse_attr::<usize>("fontId").unwrap_or(0);
                            styles.struck.push(struck_fonts.get(font) == Some(&true));
                        }
                    }
                    break;
                }
                _ => {}
            }
        }
        Ok(styles)
    }

    #[inline]
    pub fn is_struck(&self, style: usize) -> bool {
        self.struck.get(style) == Some(&true)
    }
}

pub fn font_marks(xml: &mut Xml, font: Element) -> Result<Marks> {
    let mut marks = Marks::NONE;
    while xml.child(font)?.is_some() {
        let mark = match xml.name() {
            "b" => Mark::Strong,
            "i" => Mark::Emphasis,
            "strike" => Mark::Strike,
            "vertAlign" if xml.raw_attr("val") == Some("superscript") => Mark::Superscript,
            "vertAlign" if xml.raw_attr("val") == Some("subscript") => Mark::Subscript,
            _ => continue,
        };
        marks.set(mark, xml.bool_attr("val") != Some(false));
    }
    Ok(marks)
}
