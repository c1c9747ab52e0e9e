//! The text of a slide's shapes.

use std::collections::VecDeque;

use office_oxide::ppt::{CharFormat, TextRun, TextType};
use rustc_hash::FxHashMap;
use tp_office::bullets::{Bullet, Outline};
use tp_office::line::{Line, unwrap_mark};
use tp_office::symbols::SymbolFont;
use tp_tree::{Block, Inline, Mark, Marks, Text};

use super::formats::{Formats, LevelBullets, Source};

#[derive(Default)]
pub struct Texts<'a> {
    /// By their text, those of titles first.
    sources: [FxHashMap<String, VecDeque<Source<'a>>>; 2],
    pub fonts: &'a [Option<SymbolFont>],
    pub body_bullets: LevelBullets,
    pub unknown_signs: u64,
    /// Of the texts that were read since it was last taken.
    ranks: Vec<usize>,
    line: Line,
}

struct Paragraph {
    level: usize,
    content: Vec<Inline>,
}

impl<'a> Texts<'a> {
    pub fn add(&mut self, text: String, source: Source<'a>) {
        self.sources[usize::from(!is_title(source.kind))]
            .entry(text)
            .or_default()
            .push_back(source);
    }

    pub fn heading(&mut self, shape: &TextRun) -> Option<Block> {
        let formats = self.formats(shape);
        let mut content = self.paragraphs(shape, &formats).pop()?.content;
        unwrap_mark(&mut content, Mark::Strong);
        unwrap_mark(&mut content, Mark::Emphasis);
        let level = if shape.text_type == TextType::CenterTitle { 1 } else { 2 };
        (!content.is_empty()).then_some(Block::Heading { level, content })
    }

    pub fn blocks(&mut self, shape: &TextRun) -> Vec<Block> {
        let is_body =
            matches!(shape.text_type, TextType::Body | TextType::HalfBody | TextType::QuarterBody);
        let (formats, mut outline) = (self.formats(shape), Outline::default());
        for (index, Paragraph { level, content }) in
            self.paragraphs(shape, &formats).into_iter().enumerate()
        {
            let (has_bullet, numbers) = formats.bullets.get(index).copied().unwrap_or_default();
            let bullet = match has_bullet.unwrap_or(is_body && self.body_bullets.at(level)) {
                true => numbers.unwrap_or(Bullet::Sign),
                false => Bullet::None,
            };
            if !content.is_empty() {
                outline.add(level, bullet, Block::Paragraph(content));
            }
        }
        outline.finish()
    }

    fn formats(&mut self, shape: &TextRun) -> Formats {
        let sources = self.sources[usize::from(!is_title(shape.text_type))].get_mut(&shape.text);
        let source = sources.and_then(VecDeque::pop_front);
        self.ranks.extend(source.and_then(|source| source.rank));
        source.map_or_else(Formats::default, |source| source.formats(&shape.text))
    }

    /// Where the texts just read belong. The middle one decides, as a cell's text may be another shape's too.
    pub fn take_rank(&mut self) -> Option<usize> {
        self.ranks.sort_unstable();
        let rank = self.ranks.get(self.ranks.len() / 2).copied();
        self.ranks.clear();
        rank
    }

    /// A title is one. office_oxide gives formats for ranges of characters, in order.
    fn paragraphs(&mut self, shape: &TextRun, own: &Formats) -> Vec<Paragraph> {
        let is_one_line = is_title(shape.text_type);
        let (mut paragraphs, mut level) = (Vec::new(), 0);
        let mut formats = shape.char_formats.iter().peekable();
        let mut levels = shape.para_formats.iter().peekable();
        let mut links = shape.link_ranges.iter().peekable();
        let mut symbol_fonts = own.symbol_fonts.iter();
        let (mut rest, mut at) = (shape.text.as_str(), 0);
        while !rest.is_empty() {
            while formats.next_if(|span| span.end <= at).is_some()
                || levels.next_if(|span| span.end <= at).is_some()
                || links.next_if(|span| span.end <= at).is_some()
            {}
            let format = formats.peek().filter(|span| span.start <= at).map(|span| &span.format);
            let link = links.peek().filter(|span| span.start <= at).map(|span| &span.url);
            self.line.link_to(link.or(shape.hyperlink.as_ref()).map(Text::from).as_ref());
            let spans = [
                formats.peek().map(|it| (it.start, it.end)),
                links.peek().map(|it| (it.start, it.end)),
            ];
            let edges = spans
                .into_iter()
                .flatten()
                .map(|(start, end)| if start > at { start } else { end });
            let (piece, length) = first_piece(rest, edges.min().unwrap_or(usize::MAX) - at);
            let marks = format.map_or(Marks::NONE, marks);
            match piece {
                "\r" if !is_one_line => {
                    paragraphs.push(Paragraph { level, content: self.line.finish() })
                }
                "\n" | "\u{B}" if !is_one_line => self.line.line_break(),
                _ if piece.starts_with(char::is_control) => self.line.text("\t", marks),
                _ => {
                    level =
                        levels.peek().and_then(|span| span.format.indent_level).unwrap_or(0).into();
                    let typeface =
                        format.and_then(|format| SymbolFont::named(format.typeface.as_deref()?));
                    let font = match piece.starts_with(is_symbol) {
                        true => {
                            let named =
                                symbol_fonts.next().and_then(|index| *self.fonts.get((*index)?)?);
                            named.or(typeface).or(Some(SymbolFont::Other))
                        }
                        false => typeface,
                    };
                    match font {
                        Some(font) => self
                            .line
                            .text(&font.translate_all(piece, &mut self.unknown_signs), marks),
                        None => self.line.text(piece, marks),
                    }
                }
            }
            (rest, at) = (&rest[piece.len()..], at + length);
        }
        self.line.link_to(None);
        paragraphs.push(Paragraph { level, content: self.line.finish() });
        paragraphs
    }
}

/// One control character or symbol, or up to `most` others, with the number of its characters.
fn first_piece(text: &str, most: usize) -> (&str, usize) {
    for (count, (end, sign)) in text.char_indices().enumerate() {
        if count == most || sign.is_control() || is_symbol(sign) {
            return if count == 0 { (&text[..sign.len_utf8()], 1) } else { (&text[..end], count) };
        }
    }
    (text, text.chars().count())
}

/// These take their shape from a run's symbol font, and not from its typeface.
pub fn is_symbol(sign: char) -> bool {
    ('\u{F000}'..='\u{F0FF}').contains(&sign)
}

pub fn is_title(kind: TextType) -> bool {
    matches!(kind, TextType::Title | TextType::CenterTitle)
}

fn marks(format: &CharFormat) -> Marks {
    let mut marks = Marks::NONE;
    marks.set(Mark::Strong, format.bold == Some(true));
    marks.set(Mark::Emphasis, format.italic == Some(true));
    marks.set(Mark::Underline, format.underline == Some(true));
    marks.set(Mark::Superscript, format.position.is_some_and(|rise| rise > 0));
    marks.set(Mark::Subscript, format.position.is_some_and(|rise| rise < 0));
    marks
}
