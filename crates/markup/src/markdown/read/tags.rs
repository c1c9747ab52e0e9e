//! Tells HTML from words in angle brackets, such as `List<String>` or "the <div> element".

use rustc_hash::FxHashMap;
use tp_tree::Inline;

use super::inlines::Piece;

const KNOWN: &str = "a abbr acronym address area article aside audio b base bdi bdo big blockquote \
    body br button canvas caption center cite code col colgroup data dd del details dfn dialog dir \
    div dl dt em embed fieldset figcaption figure font footer form h1 h2 h3 h4 h5 h6 head header \
    hgroup hr html i iframe img input ins kbd label legend li link main map mark math menu meta \
    nav nobr object ol optgroup option p param picture pre q rp rt ruby s samp script section \
    select small source span strike strong style sub summary sup svg table tbody td tfoot th thead \
    time tr track tt u ul var video wbr";

pub struct Tag<'a> {
    /// In lower case.
    pub name: tp_tree::Text,
    pub is_end: bool,
    source: &'a str,
}

impl<'a> Tag<'a> {
    /// The tag that `html` opens with. Comments and declarations are none.
    pub fn at(html: &'a str) -> Option<Self> {
        let rest = html.strip_prefix('<')?;
        let source = rest.strip_prefix('/').unwrap_or(rest);
        let name = source.split(|c: char| c.is_whitespace() || "/<>".contains(c)).next()?;
        let is_name = name.starts_with(|c: char| c.is_ascii_alphabetic());
        let name = tp_tree::Text::from(name).to_ascii_lowercase();
        is_name.then_some(Self { name, is_end: source.len() < rest.len(), source })
    }

    fn is_known(&self) -> bool {
        KNOWN.split(' ').any(|known| known == self.name)
    }

    /// Whether the elements inside have names of their own.
    fn is_foreign(&self) -> bool {
        matches!(self.name.as_str(), "svg" | "math" | "script" | "style")
    }

    /// Whether it reads as HTML although nothing closes it.
    fn stands_alone(&self) -> bool {
        match self.name.as_str() {
            "br" | "hr" | "wbr" => true,
            "li" | "p" | "td" | "tr" => self.source.starts_with(char::is_lowercase),
            "script" | "style" | "iframe" | "select" | "svg" | "math" | "video" | "audio" => false,
            _ => self.source.contains('='),
        }
    }
}

/// Turns the tags of one line that are not HTML into text, and `<br>` into a line break.
pub fn sort_out(pieces: &mut [Piece], spanning: bool) {
    if !pieces.iter().any(|piece| matches!(piece, Piece::Tag(_))) {
        return;
    }
    let tags: Vec<_> = pieces
        .iter()
        .map(|piece| if let Piece::Tag(html) = piece { Tag::at(html) } else { None })
        .collect();
    let mut is_html = vec![false; tags.len()];
    let mut open: FxHashMap<&str, Vec<usize>> = FxHashMap::default();
    let mut foreign = Vec::new();
    for (index, tag) in tags.iter().enumerate() {
        let Some(tag) = tag.as_ref().filter(|tag| tag.is_known()) else { continue };
        let waiting = open.entry(&tag.name).or_default();
        if !tag.is_end {
            is_html[index] = tag.stands_alone();
            waiting.push(index);
        } else if let Some(start) = waiting.pop() {
            (is_html[start], is_html[index]) = (true, true);
            if tag.is_foreign() {
                while foreign.pop_if(|inner: &mut (usize, usize)| inner.0 > start).is_some() {}
                foreign.push((start, index));
            }
        } else {
            is_html[index] = spanning || tag.name == "br";
        }
    }
    foreign.into_iter().for_each(|(start, end)| is_html[start..end].fill(true));
    let breaks: Vec<_> = tags.iter().map(|tag| tag.as_ref().map(|tag| tag.name == "br")).collect();
    for ((piece, is_break), is_html) in pieces.iter_mut().zip(breaks).zip(is_html) {
        match (&*piece, is_break) {
            (_, Some(true)) => *piece = Piece::Done(Inline::LineBreak),
            (Piece::Tag(html), Some(false)) if !is_html => {
                *piece = Piece::Done(Inline::text(html.replace('\n', " ")))
            }
            _ => {}
        }
    }
}

/// Appends a block of HTML in which the tags that are not HTML have become text.
pub fn push_block(html: &str, out: &mut String) {
    let mut foreign = None;
    let mut done = 0;
    for (at, _) in html.match_indices('<') {
        let Some(tag) = Tag::at(&html[at..]) else { continue };
        match &foreign {
            Some(name) if tag.is_end && tag.name == *name => foreign = None,
            Some(_) => {}
            None if tag.is_foreign() && !tag.is_end => foreign = Some(tag.name),
            None if tag.is_known() => {}
            None => {
                out.extend([&html[done..at], "&lt;"]);
                done = at + 1;
            }
        }
    }
    out.push_str(&html[done..]);
}
