//! Brings a line of inlines into the one form that Markdown can say and read back.
//!
//! Neighbours of a kind are joined, spaces move out of marks and links, and bare addresses are links.

use std::borrow::Cow;

use tp_tree::{Image, Inline, Link, Mark, Text};

use super::{addresses, shape};
use crate::bytes::has_byte;

/// `single` is for places that have one source line, where a soft break is a space.
pub fn line(inlines: &[Inline], single: bool) -> Cow<'_, [Inline]> {
    if is_tidy(inlines, single, false) {
        return Cow::Borrowed(inlines);
    }
    if shape::is_blank_line(inlines) {
        return Cow::Borrowed(&[]);
    }
    let mut out = Vec::with_capacity(inlines.len());
    gather(inlines, false, &mut out);
    if single {
        let mut found = false;
        tp_tree::walk_inlines_mut(&mut out, &mut |inline| {
            if matches!(inline, Inline::SoftBreak) {
                (*inline, found) = (Inline::text(" "), true);
            }
        });
        if found {
            gather(&std::mem::take(&mut out), false, &mut out);
        }
    }
    take_start(&mut out, is_space);
    take_end(&mut out, is_space);
    addresses::link_addresses(&mut out);
    Cow::Owned(out)
}

/// A quick look that spares most lines the copy. It may say no to a tidy line.
fn is_tidy(inlines: &[Inline], single: bool, in_link: bool) -> bool {
    let is_solid_edge = |edge: Option<&Inline>, is_spaced: fn(&str) -> bool| match edge {
        Some(Inline::Text(text)) => !is_spaced(text),
        Some(Inline::SoftBreak | Inline::LineBreak) | None => false,
        Some(_) => true,
    };
    let may_follow = |pair: &[Inline]| match pair {
        [Inline::Styled(a, _), Inline::Styled(b, _)] => a != b,
        [Inline::Styled(Mark::Strong | Mark::Emphasis, _), Inline::Text(text)] if text == " " => {
            false
        }
        [Inline::Text(text), Inline::SoftBreak | Inline::LineBreak] => !text.ends_with(is_space),
        [Inline::SoftBreak | Inline::LineBreak, Inline::Text(text)] => !text.starts_with(is_space),
        [Inline::Text(_), Inline::Text(_)] | [Inline::Code(_), Inline::Code(_)] => false,
        [Inline::Math(_), Inline::Math(_)] | [Inline::LineBreak, Inline::SoftBreak] => false,
        [Inline::SoftBreak, Inline::SoftBreak | Inline::LineBreak] => false,
        _ => true,
    };
    is_solid_edge(inlines.first(), |text| text.starts_with(char::is_whitespace))
        && is_solid_edge(inlines.last(), |text| text.ends_with(char::is_whitespace))
        && inlines.windows(2).all(may_follow)
        && inlines.iter().all(|inline| match inline {
            Inline::Text(text) => {
                !text.is_empty() && is_clean(text) && (in_link || !addresses::may_hold_one(text))
            }
            Inline::Code(text) | Inline::Anchor(text) => !text.is_empty() && is_clean(text),
            Inline::Styled(_, content) => is_tidy(content, single, in_link),
            Inline::Link(link) => {
                !in_link
                    && is_trim(&link.target)
                    && is_clean(&link.title)
                    && is_tidy(&link.content, single, true)
            }
            Inline::FootnoteRef(_) => !in_link,
            Inline::LineBreak => true,
            Inline::SoftBreak => !single,
            Inline::Math(latex) => !latex.is_empty() && is_trim(latex),
            Inline::Image(image) => {
                !image.target.is_empty()
                    && image.width.is_none()
                    && [&image.target, &image.alt, &image.title]
                        .into_iter()
                        .all(|text| is_trim(text))
            }
        })
}

fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t')
}

fn is_trim(text: &str) -> bool {
    is_clean(text) && text.trim().len() == text.len()
}

fn is_clean(text: &str) -> bool {
    !has_byte(text, |byte| (byte < b' ') & (byte != b'\t'))
}

/// Line ends and other control characters become spaces.
pub fn clean(text: &str) -> Text {
    if is_clean(text) {
        return text.into();
    }
    text.chars().map(|c| if c < ' ' && c != '\t' { ' ' } else { c }).collect()
}

fn gather(inlines: &[Inline], in_link: bool, out: &mut Vec<Inline>) {
    for inline in inlines {
        match inline {
            Inline::Styled(mark, content) => {
                let mut inner = Vec::new();
                gather(content, in_link, &mut inner);
                let after = hoist_spaces(&mut inner, out);
                if !inner.is_empty() {
                    push(out, Inline::Styled(*mark, inner));
                }
                after.into_iter().for_each(|inline| push(out, inline));
            }
            Inline::Link(link) if in_link => gather(&link.content, true, out),
            Inline::Link(link) => gather_link(link, out),
            Inline::FootnoteRef(_) if in_link => {}
            _ if matches!(
                inline,
                Inline::Image(_) | Inline::Math(_) | Inline::Code(_) | Inline::Anchor(_)
            ) && shape::is_blank_line(std::slice::from_ref(inline)) => {}
            Inline::Text(text) => push(out, Inline::Text(clean(text))),
            Inline::Code(text) => push(out, Inline::Code(clean(text))),
            Inline::Anchor(name) => push(out, Inline::Anchor(clean(name))),
            Inline::Math(latex) => push(out, Inline::Math(clean(latex).trim().into())),
            Inline::Image(image) => out.push(Inline::Image(Box::new(Image {
                target: clean(&image.target).trim().into(),
                alt: clean(&image.alt).trim().into(),
                title: clean(&image.title),
                width: None,
            }))),
            other => push(out, other.clone()),
        }
    }
}

fn gather_link(link: &Link, out: &mut Vec<Inline>) {
    let mut content = Vec::new();
    gather(&link.content, true, &mut content);
    let after = hoist_spaces(&mut content, out);
    let (target, title) = (clean(&link.target).trim().into(), clean(&link.title));
    out.push(Inline::Link(Box::new(Link { target, title, content })));
    // A note's mark is a link itself, so it moves behind this one.
    tp_tree::walk_inlines(&link.content, &mut |inline| {
        if let Inline::FootnoteRef(_) = inline {
            out.push(inline.clone());
        }
    });
    after.into_iter().for_each(|inline| push(out, inline));
}

/// Moves the spaces that open `inner` to `out`, and returns those that close it.
fn hoist_spaces(inner: &mut Vec<Inline>, out: &mut Vec<Inline>) -> Vec<Inline> {
    take_start(inner, char::is_whitespace).into_iter().for_each(|inline| push(out, inline));
    take_end(inner, char::is_whitespace)
}

fn is_gap(inline: &Inline, space: fn(char) -> bool) -> bool {
    match inline {
        Inline::Text(text) => text.chars().all(space),
        other => matches!(other, Inline::SoftBreak | Inline::LineBreak),
    }
}

fn take_start(line: &mut Vec<Inline>, space: fn(char) -> bool) -> Vec<Inline> {
    let count = line.iter().take_while(|inline| is_gap(inline, space)).count();
    let mut taken: Vec<_> = line.drain(..count).collect();
    if let Some(Inline::Text(text)) = line.first_mut()
        && text.starts_with(space)
    {
        let length = text.len() - text.trim_start_matches(space).len();
        taken.push(Inline::Text(text.drain(..length).collect()));
    }
    taken
}

fn take_end(line: &mut Vec<Inline>, space: fn(char) -> bool) -> Vec<Inline> {
    let count = line.iter().rev().take_while(|inline| is_gap(inline, space)).count();
    let mut taken = line.split_off(line.len() - count);
    if let Some(Inline::Text(text)) = line.last_mut()
        && text.ends_with(space)
    {
        let length = text.trim_end_matches(space).len();
        taken.insert(0, Inline::Text(text.drain(length..).collect()));
    }
    taken
}

/// Appends a tidy inline to a tidy line.
fn push(out: &mut Vec<Inline>, inline: Inline) {
    match (out.as_mut_slice(), inline) {
        ([.., Inline::Text(before)], Inline::Text(text))
        | ([.., Inline::Code(before)], Inline::Code(text)) => before.push_str(&text),
        ([.., Inline::Math(before)], Inline::Math(latex)) => before.extend([" ", &latex]),
        ([.., Inline::SoftBreak | Inline::LineBreak], Inline::Text(text)) => {
            let text = text.trim_start_matches(is_space);
            out.extend((!text.is_empty()).then(|| Inline::text(text)));
        }
        (_, Inline::Text(text)) if text.is_empty() => {}
        ([.., Inline::Text(before)], end @ (Inline::SoftBreak | Inline::LineBreak))
            if before.ends_with(is_space) =>
        {
            before.truncate(before.trim_end_matches(is_space).len());
            if before.is_empty() {
                out.pop();
            }
            push(out, end);
        }
        ([.., Inline::SoftBreak | Inline::LineBreak], Inline::SoftBreak) => {}
        ([.., before @ Inline::SoftBreak], Inline::LineBreak) => *before = Inline::LineBreak,
        ([.., Inline::Styled(before, content)], Inline::Styled(mark, more)) if *before == mark => {
            more.into_iter().for_each(|inline| push(content, inline));
        }
        ([.., Inline::Styled(before, content), Inline::Text(gap)], Inline::Styled(mark, more))
            if *before == mark && matches!(mark, Mark::Strong | Mark::Emphasis) && *gap == " " =>
        {
            push(content, Inline::text(" "));
            more.into_iter().for_each(|inline| push(content, inline));
            out.pop();
        }
        (_, inline) => out.push(inline),
    }
}

/// A cell's paragraphs: between pipes, two line breaks are all that can part them.
pub fn cell_paragraphs(content: &[Inline]) -> Vec<Vec<Inline>> {
    let content = line(content, true);
    let mut paragraphs = Vec::new();
    let mut rest = &*content;
    while !rest.is_empty() {
        let is_parting = |pair: &[Inline]| matches!(pair, [Inline::LineBreak, Inline::LineBreak]);
        let end = rest.windows(2).position(is_parting).unwrap_or(rest.len());
        let paragraph = line(&rest[..end], true);
        if !paragraph.is_empty() {
            paragraphs.push(paragraph.into_owned());
        }
        rest = rest.get(end + 2..).unwrap_or_default();
    }
    paragraphs
}
