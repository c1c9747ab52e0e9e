//! The parts of the dialect that are found in plain text: wiki links, embeds and `==marks==`.

use tp_tree::{Image, Inline, Mark, NoteKind, Result, Slugs, Text};

use super::inlines::{Piece, push_open};
use super::{Reader, citations};

pub(super) fn may_hold_more(text: &str) -> bool {
    text.contains("==") || text.contains("[[") || citations::may_hold_one(text)
}

impl Reader<'_> {
    pub(super) fn finish_text(&mut self, pieces: Vec<Piece>) -> Result<Vec<Piece>> {
        if !pieces.iter().any(|piece| matches!(piece, Piece::Open(text) if may_hold_more(text))) {
            return Ok(pieces);
        }
        let mut linked = Vec::new();
        for piece in pieces {
            let Piece::Open(text) = piece else {
                linked.push(piece);
                continue;
            };
            let mut rest = text.as_str();
            while let Some((token, shown)) = citations::find(rest) {
                let before = &rest[..token.start];
                rest = &rest[token.end..];
                let ends_clause = shown.is_none() && !rest.starts_with(char::is_alphanumeric);
                wiki_links(if ends_clause { before.trim_end() } else { before }, &mut linked);
                match shown {
                    Some(inline) => linked.push(Piece::Done(inline)),
                    None => self.note(
                        NoteKind::Dropped,
                        "an assistant's citation tokens, which name no source",
                    ),
                }
            }
            wiki_links(rest, &mut linked);
        }
        self.highlights(linked)
    }

    fn highlights(&mut self, pieces: Vec<Piece>) -> Result<Vec<Piece>> {
        let mut out = Vec::new();
        // Where in `out` the opening signs stand.
        let mut opener = None;
        let last = pieces.len().saturating_sub(1);
        for (index, piece) in pieces.into_iter().enumerate() {
            let Piece::Open(text) = piece else {
                out.push(piece);
                continue;
            };
            let mut done = 0;
            for (at, _) in text.match_indices("==") {
                let before =
                    text[..at].chars().next_back().unwrap_or(if index == 0 { ' ' } else { '*' });
                let after =
                    text[at + 2..].chars().next().unwrap_or(if index == last { ' ' } else { '*' });
                // As in `a==b`, which compares.
                let is_operator = before.is_ascii_alphanumeric() && after.is_ascii_alphanumeric();
                let closes = opener.filter(|_| !before.is_whitespace());
                if before == '='
                    || after == '='
                    || is_operator
                    || closes.is_none() && after.is_whitespace()
                {
                    continue;
                }
                push_open(&mut out, &text[done..at]);
                done = at + 2;
                if let Some(start) = closes {
                    let content = self.join(out.split_off(start + 1))?;
                    out[start] = Piece::Done(Inline::Styled(Mark::Highlight, content));
                    opener = None;
                } else {
                    opener = Some(out.len());
                    out.push(Piece::Done(Inline::text("==")));
                }
            }
            push_open(&mut out, &text[done..]);
        }
        Ok(out)
    }
}

fn wiki_links(text: &str, out: &mut Vec<Piece>) {
    let mut done = 0;
    for (at, _) in text.match_indices("[[") {
        let inner = text[at + 2..].split(['[', ']']).next().unwrap_or_default();
        let end = at + 2 + inner.len();
        // A test in a shell script has spaces inside, and an array only numbers.
        let is_name = inner.trim() == inner
            && inner.contains(|c: char| c.is_alphabetic() || c == '-')
            && !inner.starts_with(['|', ':', '"', '\'']);
        let is_index =
            text[..at].ends_with(|c: char| c.is_ascii_alphanumeric()) && inner.len() == 1;
        if !text[end..].starts_with("]]") || !is_name || is_index {
            continue;
        }
        let before = &text[done..at];
        push_open(out, before.strip_suffix('!').unwrap_or(before));
        out.push(Piece::Done(wiki_link(inner, before.ends_with('!'))));
        done = end + 2;
    }
    push_open(out, &text[done..]);
}

/// The target is the page's name as typed, for whoever knows the other pages to resolve.
fn wiki_link(inner: &str, is_embed: bool) -> Inline {
    const PICTURES: [&str; 8] = ["png", "jpg", "jpeg", "gif", "webp", "svg", "bmp", "avif"];
    let (name, label) =
        inner.split_once('|').map_or((inner, ""), |(name, label)| (name.trim(), label.trim()));
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
    if is_embed && PICTURES.iter().any(|known| extension.eq_ignore_ascii_case(known)) {
        let (alt, size) = label.rsplit_once('|').unwrap_or(("", label));
        let width = size.split('x').next().and_then(|width| width.parse().ok());
        let alt = if width.is_some() { alt } else { label }.into();
        return Inline::Image(Box::new(Image {
            target: name.into(),
            alt,
            width,
            ..Image::default()
        }));
    }
    let (target, shown) = match name.strip_prefix('#') {
        Some(heading) => (Text::from("#") + &Slugs::base(heading), heading),
        None => (name.into(), name),
    };
    Inline::link(target, vec![Inline::text(if label.is_empty() { shown } else { label })])
}
