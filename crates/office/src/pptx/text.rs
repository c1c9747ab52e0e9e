//! The text in a shape or cell.

use tp_package::{Element, Xml};
use tp_tree::{Align, Block, Inline, Mark, Marks, NoteKind, Result, Text};

use super::layouts::Placeholder;
use super::{Reader, anchor_name};
use crate::bullets::{Bullet, LEVELS, Outline};
use crate::drawing::{alternative, equation};
use crate::symbols::SymbolFont;

/// By level, where it says anything.
#[derive(Clone, Copy, Default)]
pub struct Bullets([Option<Bullet>; LEVELS]);

impl Bullets {
    pub fn over(self, base: Self) -> Self {
        Self(std::array::from_fn(|level| self.0[level].or(base.0[level])))
    }
}

#[derive(Default)]
struct Paragraph {
    level: usize,
    bullet: Option<Bullet>,
    align: Align,
    /// Its equation is set on a line of its own.
    is_display: bool,
}

impl Reader<'_, '_> {
    /// Also returns how its first paragraph is aligned. `link` is for runs that have none of their own.
    pub fn text_body(
        &mut self,
        xml: &mut Xml,
        body: Element,
        placeholder: Option<Placeholder>,
        link: Option<&Text>,
    ) -> Result<(Vec<Block>, Align)> {
        let is_title = placeholder.is_some_and(Placeholder::is_title);
        let mut unconsulted = placeholder.filter(|found| found.has_bullets());
        let (mut outline, mut bullets, mut align) = (Outline::default(), Bullets::default(), None);
        while let Some(child) = xml.child(body)? {
            match xml.name() {
                "lstStyle" => bullets = read_bullets(xml, child)?,
                "p" => {
                    let mut paragraph = Paragraph::default();
                    self.paragraph(xml, child, &mut paragraph, link)?;
                    self.line.link_to(None);
                    if self.line.is_blank() {
                        continue;
                    }
                    if paragraph.bullet.is_none()
                        && let Some(placeholder) = unconsulted.take()
                    {
                        bullets = bullets
                            .over(self.layouts.inherited(self.package, placeholder)?.bullets);
                    }
                    let Paragraph { level, bullet, is_display, .. } = paragraph;
                    let bullet = bullet.or(bullets.0[level]).filter(|_| !is_title);
                    align.get_or_insert(paragraph.align);
                    let mut line = self.line.finish();
                    let block = match line.as_mut_slice() {
                        [Inline::Math(latex)] if is_display && !is_title => {
                            Block::Math(std::mem::take(latex))
                        }
                        _ => Block::Paragraph(line),
                    };
                    outline.add(level, bullet.unwrap_or(Bullet::None), block);
                }
                _ => {}
            }
        }
        Ok((outline.finish(), align.unwrap_or_default()))
    }

    fn paragraph(
        &mut self,
        xml: &mut Xml,
        element: Element,
        paragraph: &mut Paragraph,
        link: Option<&Text>,
    ) -> Result<()> {
        while let Some(child) = xml.child(element)? {
            match xml.name() {
                "r" | "fld" => self.run(xml, child, link)?,
                "br" => self.line.line_break(),
                "pPr" => {
                    for attribute in xml.attributes() {
                        match (attribute.name, attribute.raw) {
                            ("lvl", level) => {
                                paragraph.level = level.parse().unwrap_or(0).min(LEVELS - 1)
                            }
                            ("algn", "ctr") => paragraph.align = Align::Center,
                            ("algn", "r") => paragraph.align = Align::Right,
                            _ => {}
                        }
                    }
                    paragraph.bullet = read_bullet(xml, child)?;
                }
                name @ ("m" | "oMathPara") => {
                    paragraph.is_display |= name == "oMathPara";
                    self.paragraph(xml, child, paragraph, link)?;
                }
                "oMath" => {
                    if let Some(latex) = equation(xml, child, self.receipt, &self.place)? {
                        if paragraph.is_display {
                            self.line.line_break();
                        }
                        self.line.between(Inline::Math(latex));
                    }
                }
                "AlternateContent" => {
                    if let Some(branch) = alternative(xml, child)? {
                        self.paragraph(xml, branch, paragraph, link)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn run(&mut self, xml: &mut Xml, element: Element, link: Option<&Text>) -> Result<()> {
        let (mut marks, mut own_link) = (Marks::NONE, None);
        // The first is for all the run's text, and the second for its private characters.
        let (mut font, mut symbol_font) = (None, None);
        while let Some(child) = xml.child(element)? {
            match xml.name() {
                "rPr" => {
                    marks = run_marks(xml);
                    while xml.child(child)?.is_some() {
                        let named = || xml.raw_attr("typeface").and_then(SymbolFont::named);
                        match xml.name() {
                            "hlinkClick" => own_link = self.link_target(xml),
                            "highlight" => marks.set(Mark::Highlight, true),
                            "latin" => font = named(),
                            "sym" => symbol_font = named(),
                            _ => {}
                        }
                    }
                }
                "t" => {
                    self.line.link_to(own_link.as_ref().or(link));
                    let mut text = xml.text(child)?;
                    if let Some(symbols) = font.or(symbol_font) {
                        let mut unknown = 0;
                        let translate = |piece: &str| {
                            let is_symbol = font.is_some() || piece.starts_with(is_private);
                            if is_symbol {
                                symbols.translate_all(piece, &mut unknown)
                            } else {
                                piece.into()
                            }
                        };
                        text = text
                            .split_inclusive(|_| true)
                            .map(translate)
                            .collect::<String>()
                            .into();
                        self.receipt.count(
                            NoteKind::Approximated,
                            SymbolFont::UNKNOWN,
                            &self.place,
                            unknown,
                        );
                    }
                    // PowerPoint escapes a line break inside a run in this way.
                    if text.contains("_x000B_") {
                        text = text.replace("_x000B_", " ").into();
                    }
                    self.line.text(&text, marks);
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Where the `hlinkClick` just reached leads, if that is an address or another slide.
    pub fn link_target(&mut self, xml: &Xml) -> Option<Text> {
        let found = self.relationships.get(xml.relationship_id()?)?;
        if found.external {
            let is_program =
                xml.raw_attr("action").is_some_and(|action| action.contains("program"));
            return Some(found.target.trim().into())
                .filter(|target: &Text| !target.is_empty() && !is_program);
        }
        let slide = *self.slide_numbers.get(found.target.as_str())?;
        self.linked_slides.insert(slide);
        Some(Text::from("#") + &anchor_name(slide))
    }
}

fn is_private(sign: char) -> bool {
    ('\u{F000}'..='\u{F0FF}').contains(&sign)
}

fn run_marks(xml: &Xml) -> Marks {
    let mut marks = Marks::NONE;
    for attribute in xml.attributes() {
        let mark = match (attribute.name, attribute.raw) {
            ("b", "1" | "true") => Mark::Strong,
            ("i", "1" | "true") => Mark::Emphasis,
            ("u", kind) if kind != "none" => Mark::Underline,
            ("strike", "sngStrike" | "dblStrike") => Mark::Strike,
            ("baseline", shift) => match shift.trim_end_matches('%').parse::<f32>() {
                Ok(shift) if shift > 0.0 => Mark::Superscript,
                Ok(shift) if shift < 0.0 => Mark::Subscript,
                _ => continue,
            },
            _ => continue,
        };
        marks.set(mark, true);
    }
    marks
}

/// `list` is a `lstStyle` or a master's `bodyStyle`.
pub fn read_bullets(xml: &mut Xml, list: Element) -> Result<Bullets> {
    let mut bullets = Bullets::default();
    while let Some(child) = xml.child(list)? {
        if let [b'l', b'v', b'l', digit @ b'1'..=b'9', ..] = xml.name().as_bytes() {
            let level = usize::from(digit - b'1');
            bullets.0[level] = read_bullet(xml, child)?;
        }
    }
    Ok(bullets)
}

fn read_bullet(xml: &mut Xml, properties: Element) -> Result<Option<Bullet>> {
    while xml.child(properties)?.is_some() {
        return Ok(Some(match xml.name() {
            "buNone" => Bullet::None,
            "buChar" | "buBlip" => Bullet::Sign,
            "buAutoNum" => Bullet::counted(
                xml.raw_attr("type").unwrap_or("arabicPeriod"),
                xml.parse_attr("startAt"),
            ),
            _ => continue,
        }));
    }
    Ok(None)
}
