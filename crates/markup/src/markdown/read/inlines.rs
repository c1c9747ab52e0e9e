//! Lines of text, read first into pieces: the tree's inlines, and what still needs its neighbours.

use comrak::nodes::{NodeMath, NodeValue};
use comrak::{Arena, Node};
use tp_tree::{Block, Image, Inline, Link, Mark, Result, Text, plain_text};

use super::Reader;
use super::repairs::EMPTY_GROUP;
use crate::html::take_line;
use crate::markdown::{maths, shape, tidy};

pub(super) enum Piece {
    Done(Inline),
    /// Text in which no character was escaped, so that more of the dialect may be found in it.
    Open(Text),
    /// One HTML tag or comment.
    Tag(String),
    /// A displayed equation, which ends the paragraph before it.
    Display(Text),
}

impl Reader<'_> {
    pub(super) fn paragraph(&mut self, node: Node, out: &mut Vec<Block>) -> Result<()> {
        match Self::plain(node) {
            Some(text) => out.push(Block::paragraph(text)),
            None => out.append(&mut self.line_with_blocks(node)?),
        }
        Ok(())
    }

    /// The text of a node that holds nothing else, as most cells, items and marks do.
    pub(super) fn plain(node: Node) -> Option<Text> {
        let only = node.first_child().filter(|first| first.next_sibling().is_none())?.data();
        only.value
            .text()
            .filter(|text| !text.is_empty() && !super::text::may_hold_more(text))
            .map(Text::from)
    }

    /// A line as blocks: one paragraph, unless HTML or a displayed equation in it makes more.
    pub(super) fn line_with_blocks(&mut self, node: Node) -> Result<Vec<Block>> {
        let pieces = self.pieces(node, false)?;
        if pieces.iter().any(|piece| matches!(piece, Piece::Tag(_))) {
            return self.line_among_html(pieces);
        }
        let mut blocks = Vec::with_capacity(1);
        let mut line = Vec::with_capacity(pieces.len());
        for piece in pieces {
            match piece {
                Piece::Display(latex) => {
                    blocks.extend([Block::Paragraph(std::mem::take(&mut line)), Block::Math(latex)])
                }
                other => push(&mut line, other),
            }
        }
        blocks.push(Block::Paragraph(line));
        if blocks.len() > 1 {
            blocks.retain(|block| !shape::is_blank(block));
            for block in &mut blocks {
                block.for_each_line_mut(&mut |line| *line = tidy::line(line, false).into_owned());
            }
        }
        blocks.retain(|block| !matches!(block, Block::Paragraph(line) if line.is_empty()));
        Ok(blocks)
    }

    pub(super) fn inlines(&mut self, parent: Node) -> Result<Vec<Inline>> {
        if let Some(text) = Self::plain(parent) {
            return Ok(vec![Inline::Text(text)]);
        }
        let pieces = self.pieces(parent, false)?;
        self.join(pieces)
    }

    /// For places that hold no blocks.
    pub(super) fn join(&mut self, pieces: Vec<Piece>) -> Result<Vec<Inline>> {
        let mut line = Vec::with_capacity(pieces.len());
        if !pieces.iter().any(|piece| matches!(piece, Piece::Tag(_))) {
            pieces.into_iter().for_each(|piece| push(&mut line, piece));
            return Ok(line);
        }
        let mut lines = Vec::new();
        tp_tree::walk_blocks_mut(&mut self.line_among_html(pieces)?, &mut |block| match block {
            Block::Code(code) => {
                lines.push(Block::Paragraph(vec![Inline::Code(tidy::clean(&code.text))]))
            }
            Block::Math(latex) => {
                lines.push(Block::Paragraph(vec![Inline::Math(tidy::clean(latex))]))
            }
            Block::Table(table) => {
                lines.push(Block::Paragraph(std::mem::take(&mut table.caption)));
                for cell in table.rows.iter_mut().flatten() {
                    lines.extend(std::mem::take(cell).blocks().iter().cloned());
                }
            }
            other => other
                .for_each_line_mut(&mut |line| lines.push(Block::Paragraph(std::mem::take(line)))),
        });
        Ok(take_line(&mut lines))
    }

    /// With `spanning`, a tag may close an element that an earlier block opened.
    pub(super) fn pieces(&mut self, parent: Node, spanning: bool) -> Result<Vec<Piece>> {
        let mut pieces = Vec::new();
        self.nested(|reader| {
            parent.children().try_for_each(|node| reader.piece(node, &mut pieces))
        })?;
        super::tags::sort_out(&mut pieces, spanning);
        self.finish_text(pieces)
    }

    fn piece(&mut self, node: Node, out: &mut Vec<Piece>) -> Result<()> {
        let inline = match &node.data().value {
            NodeValue::Text(text) => {
                push_open(out, text);
                return Ok(());
            }
            NodeValue::HtmlInline(tag) => {
                out.push(Piece::Tag(tag.clone()));
                return Ok(());
            }
            NodeValue::Math(math) => return self.math(node, math, out),
            NodeValue::SoftBreak => Inline::SoftBreak,
            NodeValue::LineBreak => Inline::LineBreak,
            NodeValue::Code(code) => Inline::Code(code.literal.as_str().into()),
            NodeValue::Emph(_) => Inline::Styled(Mark::Emphasis, self.inlines(node)?),
            NodeValue::Strong(_) => Inline::Styled(Mark::Strong, self.inlines(node)?),
            NodeValue::Strikethrough(_) => Inline::Styled(Mark::Strike, self.inlines(node)?),
            NodeValue::EscapedTag(tag) => {
                out.push(Piece::Done(Inline::text(*tag)));
                out.append(&mut self.pieces(node, false)?);
                Inline::text(*tag)
            }
            NodeValue::Link(link) => Inline::Link(Box::new(Link {
                target: link.url.as_str().into(),
                title: link.title.as_str().into(),
                content: self.inlines(node)?,
            })),
            NodeValue::Image(image) => Inline::Image(Box::new(Image {
                target: image.url.as_str().into(),
                alt: plain_text(&self.inlines(node)?).into(),
                title: image.title.as_str().into(),
                width: None,
            })),
            NodeValue::FootnoteReference(note) => {
                match self.footnotes.get(&note.name.to_lowercase()) {
                    Some(&index) => Inline::FootnoteRef(index),
                    None => Inline::text(format!("[^{}]", note.name)),
                }
            }
            _ => Inline::text(plain_text(&self.inlines(node)?)),
        };
        out.push(Piece::Done(inline));
        Ok(())
    }

    fn math(&mut self, node: Node, math: &NodeMath, out: &mut Vec<Piece>) -> Result<()> {
        let source = math.literal.as_str();
        let source = source
            .strip_prefix(EMPTY_GROUP)
            .filter(|rest| rest.starts_with('\n'))
            .unwrap_or(source);
        let is_line_end =
            |node: Node| matches!(node.data().value, NodeValue::SoftBreak | NodeValue::LineBreak);
        let in_paragraph =
            node.parent().is_some_and(|parent| matches!(parent.data().value, NodeValue::Paragraph));
        let is_alone = in_paragraph
            && [node.previous_sibling(), node.next_sibling()]
                .into_iter()
                .flatten()
                .all(is_line_end);
        let is_padded = source.starts_with(char::is_whitespace)
            && source.ends_with(char::is_whitespace)
            && !source.trim().is_empty();
        let after = node.next_sibling().and_then(|next| next.data().value.text()?.chars().next());
        let (open, close) = match (math.latex, math.display_math) {
            (true, true) if !is_padded && maths::is_bracketed_prose(source, is_alone) => ("[", "]"),
            (false, true) if !is_alone && maths::is_price_range(source, after) => ("$$", "$$"),
            (true, false) if maths::is_parenthesised_prose(source) => ("(", ")"),
            (false, false) if math.dollar_math && maths::is_money_or_variable(source, after) => {
                self.repairs.disarm(node, &['$']);
                ("$", "$")
            }
            (_, true) if in_paragraph => {
                out.push(Piece::Display(source.trim().into()));
                return Ok(());
            }
            _ => {
                out.push(Piece::Done(Inline::Math(tidy::clean(source).trim().into())));
                return Ok(());
            }
        };
        out.push(Piece::Done(Inline::text(open)));
        self.prose(source, out)?;
        out.push(Piece::Done(Inline::text(close)));
        Ok(())
    }

    /// Reads what comrak took for an equation again, as the middle of a sentence.
    fn prose(&mut self, source: &str, out: &mut Vec<Piece>) -> Result<()> {
        let arena = Arena::new();
        let mut options = super::dialect();
        (options.extension.math_latex, options.extension.math_dollars) = (false, false);
        // The entities keep a line's edges from meaning anything, and stand for nothing here.
        let root = comrak::parse_document(
            &arena,
            &format!("&#1;{}&#1;", source.replace('\n', " ")),
            &options,
        );
        for node in root.children().flat_map(|paragraph| paragraph.children()) {
            if let Some(text) = node.data_mut().value.text_mut() {
                text.to_mut().retain(|c| c != '\u{1}');
            }
            self.piece(node, out)?;
        }
        Ok(())
    }
}

pub(super) fn push_open(pieces: &mut Vec<Piece>, text: &str) {
    match pieces.last_mut() {
        Some(Piece::Open(before)) => before.push_str(text),
        _ if text.is_empty() => {}
        _ => pieces.push(Piece::Open(text.into())),
    }
}

fn push(line: &mut Vec<Inline>, piece: Piece) {
    let inline = match piece {
        Piece::Done(inline) => inline,
        Piece::Open(text) => Inline::Text(text),
        Piece::Tag(tag) => Inline::text(tag),
        Piece::Display(latex) => Inline::Math(tidy::clean(&latex)),
    };
    match (line.last_mut(), inline) {
        (Some(Inline::Text(before)), Inline::Text(text)) => before.push_str(&text),
        (_, Inline::Text(text)) if text.is_empty() => {}
        (_, inline) => line.push(inline),
    }
}
