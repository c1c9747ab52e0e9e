//! Decides what a paragraph that has been read is, and where in its story it stands.

use compact_str::format_compact;
use tp_tree::{Align, Block, Inline, Mark, NoteKind, Text, one_line, plain_text, walk_inlines_mut};

use super::insets::{container_of, lies_in};
use super::paragraph::Paragraph;
use super::reader::{Place, Reader, Story, StoryKind};
use super::styles::Role;
use crate::flow::{Marker, Position};
use crate::line::{join_lines, prefix, unwrap_mark};
use crate::numbering::Numbered;
use crate::symbols::check_box;

/// Longer lines in a typewriter font are prose. In characters.
const LONGEST_CODE_LINE: usize = 120;

impl Reader<'_, '_> {
    pub fn place_paragraph(
        &mut self,
        mut paragraph: Paragraph,
        numbered: Option<Numbered>,
        story: &mut Story,
    ) {
        let position = position(&paragraph, numbered.as_ref());
        if numbered.as_ref().is_some_and(|numbered| numbered.is_approximate) {
            self.note(NoteKind::Approximated, "list numbers of an unusual kind, shown as digits");
        }
        let marker = numbered.and_then(|numbered| numbered.marker);
        let mut rest = std::mem::take(&mut paragraph.pieces).into_iter();
        let mut line =
            (!self.pen.line.is_blank()).then(|| Block::Paragraph(self.pen.line.finish()));
        let floats = std::mem::take(&mut paragraph.floats);
        let is_rule = paragraph.role == Role::Rule || paragraph.is_rule && self.depth == 0;
        match rest.next().or_else(|| line.take()) {
            Some(Block::Paragraph(line)) if story.is_front_matter && self.repeats_meta(&line) => {}
            Some(first) => {
                let style = paragraph.style.paragraph;
                story
                    .align
                    .get_or_insert(paragraph.direct.align.or(style.align).unwrap_or_default());
                self.headings.count(paragraph.set);
                self.place_first(first, &paragraph, marker, position, story);
                story.blank_lines = 0;
            }
            None if is_rule => {
                story.flow.push(Block::Rule);
            }
            None => {
                story.blank_lines += 1;
                // The first column of a table often counts its rows in this way.
                if let Some(label) =
                    marker.as_ref().and_then(label).filter(|_| paragraph.is_in_cell)
                {
                    story.flow.push(Block::paragraph(label));
                } else if !floats.is_empty() {
                    story.flow.align(position.indent);
                    self.mark_page(paragraph.page, story);
                }
            }
        }
        if let (StoryKind::Body, 0, Place::Paragraph(number)) =
            (story.kind, story.blank_lines, &mut self.place)
        {
            *number += 1;
        }
        rest.chain(line).chain(floats).for_each(|block| story.flow.attach(block));
    }

    pub fn mark_page(&mut self, breaks: u32, story: &mut Story) {
        if story.kind == StoryKind::Body
            && let Some(boundary) = self.pages.boundary(breaks)
        {
            story.flow.attach(boundary);
        }
    }

    fn repeats_meta(&self, line: &[Inline]) -> bool {
        let text = one_line(&plain_text(line));
        let fields = [&self.meta.title, &self.meta.author, &self.meta.date];
        fields.into_iter().flatten().any(|field| one_line(field) == text)
    }

    fn place_first(
        &mut self,
        mut first: Block,
        paragraph: &Paragraph,
        mut marker: Option<Marker>,
        mut position: Position,
        story: &mut Story,
    ) {
        let mut role = paragraph.role;
        let code = paragraph.typed.as_deref().filter(|typed| !typed.trim().is_empty());
        if let (Block::Paragraph(line), Some(code)) = (&mut first, code) {
            let longest = code.lines().map(|line| line.chars().count()).max().unwrap_or(0);
            self.is_typewritten |= role == Role::Body && longest > 2 * LONGEST_CODE_LINE;
            let is_listing = role == Role::Body
                && marker.is_none()
                && !paragraph.is_in_cell
                && !self.is_typewritten
                && !paragraph.set.is_bold
                && paragraph.direct.align.unwrap_or_default() == Align::Default
                && longest <= LONGEST_CODE_LINE;
            if is_listing || role == Role::Code {
                return self.place_code(code, paragraph, position, story);
            }
            // Nothing is set apart where the whole paragraph has the one font.
            walk_inlines_mut(line, &mut |inline| {
                if let Inline::Code(text) = inline {
                    *inline = Inline::Text(std::mem::take(text));
                }
            });
        }
        let has_words = matches!(&first, Block::Paragraph(line)
            if paragraph.set.length > 0 || line.iter().any(|inline| matches!(inline, Inline::Math(_))));
        // A picture often stands in a paragraph that kept the style of the heading above it.
        if matches!(role, Role::Heading(_) | Role::Title) && !has_words {
            role = Role::Body;
        }
        let is_heading = matches!(role, Role::Heading(_) | Role::Title);
        if let Block::Paragraph(line) = &mut first {
            if let Role::Contents(level) = role {
                prefix(line, marker.as_ref().and_then(label));
                position = Position { list: usize::MAX, level, indent: 0 };
                marker = Some(Marker::Bullet);
            } else if marker == Some(Marker::Bullet) && !is_heading
                || marker.is_none() && role == Role::Body && !paragraph.is_in_cell
            {
                marker = take_box(line).map(Marker::Task).or(marker);
            }
        }
        if let Some(container) = container_of(role) {
            return self.place_in_inset(container, first, paragraph, marker, position, story);
        }
        let mut is_in_item = false;
        if role != Role::Definition {
            if is_heading {
                story.flow.align(0);
            } else if marker.is_none() {
                is_in_item = story.flow.align(outer_indent(paragraph, position));
            }
            self.mark_page(paragraph.page, story);
        }
        let flow = &mut story.flow;
        match (role, first) {
            (Role::Heading(_) | Role::Title, Block::Paragraph(mut content)) => {
                unwrap_mark(&mut content, Mark::Strong);
                join_lines(&mut content);
                prefix(&mut content, marker.as_ref().and_then(label));
                let level = if let Role::Heading(level) = role { level.min(6) } else { 1 };
                if story.kind == StoryKind::Body {
                    self.headings.are_styled |= role != Role::Title;
                    self.headings.has_title |= role == Role::Title;
                    self.place = Place::Under(plain_text(&content).into());
                }
                flow.push(Block::Heading { level, content });
            }

            (Role::Term, Block::Paragraph(term)) if marker.is_none() => flow.term(term),
            (Role::Definition, block) if marker.is_none() => flow.definition(block),
            (_, block) if let Some(marker) = marker => flow.item(position, marker, block),
            (_, block) if is_in_item => flow.attach(block),
            (_, block) => {
                let index = flow.push(block);
                if story.kind == StoryKind::Body {
                    self.headings.consider(index, paragraph.set);
                }
            }
        }
    }

    fn place_code(
        &mut self,
        code: &str,
        paragraph: &Paragraph,
        position: Position,
        story: &mut Story,
    ) {
        let indent = outer_indent(paragraph, position);
        let insets = story.flow.insets().filter(|_| paragraph.role == Role::Code);
        let depth = insets.take_while(|(_, outer)| lies_in(indent, *outer)).count();
        let flow = story.flow.within(depth);
        flow.align(indent);
        let language = self.styles.language(paragraph.style);
        // Some programs write a paragraph for each line, and others one for each listing.
        let joins = !code.contains('\n') && flow.ends_with_code(language);
        if joins {
            flow.code(language, &("\n".repeat(story.blank_lines) + code), true);
            return;
        }
        if story.kind == StoryKind::Body
            && let Some(boundary) = self.pages.boundary(paragraph.page)
        {
            flow.attach(boundary);
        }
        flow.code(language, code.trim_end(), false);
    }
}

/// A list's indent overrules the style's, unless the style is what asks for the list.
fn position(paragraph: &Paragraph, numbered: Option<&Numbered>) -> Position {
    let (direct, styled) = (paragraph.direct, paragraph.style.paragraph.indent);
    let listed = numbered.and_then(|numbered| numbered.indent);
    let inherited = match direct.list {
        Some(0) if paragraph.style.paragraph.list.is_some() => None,
        Some(_) => listed.or(styled),
        None => styled.or(listed),
    };
    Position {
        list: numbered.map_or(usize::MAX - 1, |numbered| numbered.definition),
        level: numbered.map_or(0, |numbered| numbered.level),
        indent: direct.indent.or(inherited).unwrap_or(0),
    }
}

/// The indent less what a quote, callout or listing has in any place.
fn outer_indent(paragraph: &Paragraph, position: Position) -> i32 {
    let own = paragraph.style.paragraph.indent.filter(|_| paragraph.role != Role::Body);
    position.indent.saturating_sub(own.unwrap_or(0))
}

pub fn label(marker: &Marker) -> Option<Text> {
    match marker {
        Marker::Number(number) => Some(format_compact!("{number}.")),
        Marker::Label(label) => Some(label.clone()),
        Marker::Bullet | Marker::Task(_) => None,
    }
}

/// Takes off the box that makes a line a task. A line of several boxes is a choice, and stays.
fn take_box(line: &mut Vec<Inline>) -> Option<bool> {
    let index = line.iter().position(|inline| !matches!(inline, Inline::Anchor(_)))?;
    let Inline::Text(text) = &line[index] else { return None };
    let mut signs = text.chars();
    let checked = check_box(signs.next()?)?;
    let rest = Text::from(signs.as_str().trim_start());
    let words = rest.clone() + &plain_text(&line[index + 1..]);
    if words.is_empty() || words.chars().any(|sign| check_box(sign).is_some()) {
        return None;
    }
    line.splice(index..=index, (!rest.is_empty()).then_some(Inline::Text(rest)));
    Some(checked)
}
