//! Lines, which come out with neighbouring texts merged and no space at the inner edge of a mark.

use std::borrow::Cow;

use percent_encoding::percent_decode_str;
use tp_tree::{Image, Inline, Link, Mark, plain_text};

use super::{Pictures, Reducer, footnote_anchor};
use crate::address;

impl Reducer<'_> {
    pub(super) fn line(&mut self, inlines: &[Inline]) -> Vec<Inline> {
        let mut line = Vec::with_capacity(inlines.len());
        self.inlines(inlines, &mut line);
        take_edges(&mut line);
        line
    }

    /// `text` without line ends or other control characters.
    pub(super) fn printable<'t>(&mut self, text: &'t str) -> Cow<'t, str> {
        let is_unfit =
            |c: char| c.is_control() && c != '\t' || matches!(c, '\u{FFFE}' | '\u{FFFF}');
        if !text.contains(is_unfit) {
            return text.into();
        }
        let spaced = text.replace(|c: char| is_unfit(c) && c.is_whitespace(), " ");
        self.losses.control_characters(spaced.matches(is_unfit).count() as u64);
        spaced.replace(is_unfit, "").into()
    }

    /// The anchor for a heading, boundary or anchor that some link leads to.
    pub(super) fn anchor<Node>(&self, node: &Node) -> Option<Inline> {
        let place = &self.outline.places[self.outline.place_of(node)?];
        (self.can.anchors && place.is_linked).then(|| Inline::Anchor(place.name.as_str().into()))
    }

    fn inlines(&mut self, inlines: &[Inline], out: &mut Vec<Inline>) {
        for inline in inlines {
            match inline {
                Inline::Text(text) => push_text(&self.printable(text), out),
                Inline::SoftBreak => push_text(" ", out),
                Inline::LineBreak => out.push(Inline::LineBreak),
                Inline::Code(code) => self.code_span(code, out),
                Inline::Math(latex) => {
                    self.losses.equation();
                    self.code_span(latex, out);
                }
                Inline::Styled(mark, content) => self.styled(*mark, content, out),
                Inline::Link(link) => self.link(link, out),
                Inline::Image(image) => self.image(image, out),
                Inline::FootnoteRef(body) => self.footnote_reference(*body, out),
                Inline::Anchor(_) => out.extend(self.anchor(inline)),
            }
        }
    }

    fn code_span(&mut self, code: &str, out: &mut Vec<Inline>) {
        match self.printable(code) {
            code if code.trim().is_empty() => push_text(&code, out),
            code => out.push(Inline::Code(code.into())),
        }
    }

    fn styled(&mut self, mark: Mark, content: &[Inline], out: &mut Vec<Inline>) {
        let mut inner = Vec::with_capacity(content.len());
        self.inlines(content, &mut inner);
        let (before, after) = take_edges(&mut inner);
        append(before, out);
        let mark = if mark == Mark::Inserted { Mark::Underline } else { mark };
        if self.can.marks.contains(&mark) && !inner.is_empty() {
            out.push(Inline::Styled(mark, inner));
        } else if !inner.is_empty() {
            self.spell_out(mark, inner, out);
        }
        append(after, out);
    }

    /// Marks that change the meaning become characters: 10³ must not read as 103.
    fn spell_out(&mut self, mark: Mark, content: Vec<Inline>, out: &mut Vec<Inline>) {
        let (open, close) = match (mark, small_characters(mark, &content)) {
            (_, Some(small)) => return push_text(&small, out),
            (Mark::Superscript, _) => ("^(", ")"),
            (Mark::Subscript, _) => ("_(", ")"),
            (Mark::Strike, _) => ("~~", "~~"),
            _ => ("", ""),
        };
        match mark {
            Mark::Strong | Mark::Emphasis => self.losses.dropped("bold and italic type"),
            _ if open.is_empty() => self.losses.dropped("underlining and highlighting"),
            _ => self.losses.approximated("raised, lowered or struck text, marked with signs"),
        }
        push_text(open, out);
        append(content, out);
        push_text(close, out);
    }

    fn href(&self, link: &Link) -> Option<String> {
        match link.target.strip_prefix('#') {
            Some(name) => {
                let place = self.outline.find(name).filter(|_| self.can.anchors)?;
                Some(format!("#{}", self.outline.places[place].name))
            }
            None => address::absolute(&link.target).filter(|_| link.is_safe()),
        }
    }

    fn link(&mut self, link: &Link, out: &mut Vec<Inline>) {
        let Some(href) = self.href(link).filter(|_| !self.in_link) else {
            self.losses.link_target(link);
            return self.inlines(&link.content, out);
        };
        let mut content = Vec::new();
        self.in_link = true;
        self.inlines(&link.content, &mut content);
        self.in_link = false;
        let (before, after) = take_edges(&mut content);
        append(before, out);
        if content.is_empty() {
            content.push(Inline::text(&href));
        }
        if self.can.links {
            out.push(Inline::link(href, content));
        } else {
            let words = plain_text(&content);
            append(content, out);
            let bare = |address: &str| {
                address.trim_start_matches("mailto:").trim_end_matches('/').to_owned()
            };
            if bare(&words) != bare(&href) {
                push_text(&format!(" ({href})"), out);
            }
        }
        append(after, out);
    }

    fn image(&mut self, image: &Image, out: &mut Vec<Inline>) {
        let remote = address::absolute(&image.target).filter(|target| is_remote(target));
        let is_file = self.document.assets.contains_key(image.target.as_str())
            || address::beside(&image.target).is_some();
        if self.can.pictures == Pictures::RemoteOrAttached && (is_file || remote.is_some()) {
            let target = remote.unwrap_or_else(|| {
                self.losses.approximated("pictures, which show once their files are attached");
                let name = image.target.rsplit('/').next().unwrap_or_default();
                self.printable(&percent_decode_str(name).decode_utf8_lossy()).replace('/', "_")
            });
            let alt = self.printable(&image.alt).into();
            let image = Image { target: target.into(), alt, ..image.clone() };
            return out.push(Inline::Image(Box::new(image)));
        }
        if remote.is_some() && !self.in_link {
            self.losses.picture(image, true);
            let content = vec![Inline::text(address::label(image))];
            return self.link(&Link { content, ..address::link_to(image) }, out);
        }
        if !image.target.is_empty() {
            self.losses.dropped("pictures, which this format cannot carry");
        }
        match self.printable(&image.alt).trim() {
            "" => push_text("[Picture]", out),
            alt => push_text(&format!("[Picture: {alt}]"), out),
        }
    }

    fn footnote_reference(&mut self, body: usize, out: &mut Vec<Inline>) {
        let Some(number) = self.outline.footnote_number(body) else { return };
        if !self.can.marks.contains(&Mark::Superscript) {
            return push_text(&format!("[{number}]"), out);
        }
        let mut mark = Inline::text(format!("[{number}]"));
        if self.can.anchors && !self.in_link {
            mark = Inline::link(format!("#{}", footnote_anchor(number)), vec![mark]);
        }
        out.push(Inline::Styled(Mark::Superscript, vec![mark]));
    }
}

pub(super) fn is_remote(target: &str) -> bool {
    target.starts_with("https://") || target.starts_with("http://")
}

/// Unicode's own raised or lowered characters, if it has one for each.
fn small_characters(mark: Mark, content: &[Inline]) -> Option<String> {
    const PLAIN: &str = "0123456789+-−=()n";
    let small = match mark {
        Mark::Superscript => "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ",
        Mark::Subscript => "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ",
        _ => return None,
    };
    let [Inline::Text(text)] = content else { return None };
    text.chars().map(|c| small.chars().nth(PLAIN.chars().position(|plain| plain == c)?)).collect()
}

fn push_text(text: &str, out: &mut Vec<Inline>) {
    match out.last_mut() {
        Some(Inline::Text(before)) => before.push_str(text),
        _ if text.is_empty() => {}
        _ => out.push(Inline::text(text)),
    }
}

fn append(inlines: Vec<Inline>, out: &mut Vec<Inline>) {
    for inline in inlines {
        match inline {
            Inline::Text(text) => push_text(&text, out),
            other => out.push(other),
        }
    }
}

/// Removes and returns the spaces and line breaks at the start and at the end.
fn take_edges(line: &mut Vec<Inline>) -> (Vec<Inline>, Vec<Inline>) {
    let is_blank = |inline: &&Inline| match inline {
        Inline::Text(text) => text.trim().is_empty(),
        other => matches!(other, Inline::LineBreak),
    };
    let mut after = line.split_off(line.len() - line.iter().rev().take_while(is_blank).count());
    let mut before: Vec<_> = line.drain(..line.iter().take_while(is_blank).count()).collect();
    if let Some(Inline::Text(text)) = line.first_mut()
        && text.starts_with(char::is_whitespace)
    {
        before.push(Inline::text(" "));
        *text = text.trim_start().into();
    }
    if let Some(Inline::Text(text)) = line.last_mut()
        && text.ends_with(char::is_whitespace)
    {
        after.insert(0, Inline::text(" "));
        text.truncate(text.trim_end().len());
    }
    (before, after)
}
