//! Gives a short text whole, and a long one in parts.

use std::ops::Range;

use serde::Deserialize;
use serde_json::{Value, json};
use tp_library::parts::{self, Found, clip, whereabouts};
use tp_library::text::Outline;
use tp_tree::Receipt;

use super::outline;
use super::reply::{Failure, ROOM, Reply, fitting};
use super::tool::{cursor_parameter, parameter};

/// A first look and a search are kept small, since they only lead to the part that is wanted.
const OUTLINE_ROOM: usize = 2500;
const START_ROOM: usize = 1500;
const FINDS_ROOM: usize = 3000;
const REPEATS_SHOWN: usize = 4;
const ROW_BYTES: usize = 600;

#[derive(Default, Deserialize)]
pub struct Reading {
    section: Option<String>,
    pages: Option<String>,
    find: Option<String>,
    pub cursor: Option<String>,
}

pub struct Text {
    pub text: String,
    pub receipt: Receipt,
    /// A cursor holds it, because an edit moves every place after it.
    pub revision: i64,
    pub is_markdown: bool,
}

/// Reads on from `start` to the end of the text.
pub fn cursor_at(revision: i64, start: usize) -> String {
    format!("{revision}-{start}")
}

impl Reading {
    pub fn parameters() -> Value {
        json!({
            "find": parameter("string", "Words to look for. Gives the best passages and where they are."),
            "section": parameter("string", "A heading's text, or its number in the outline."),
            "pages": parameter("string", "A page or slide, a range such as 3-5, or a sheet's name."),
            "cursor": cursor_parameter(),
        })
    }

    pub fn from_cursor(cursor: Option<String>) -> Self {
        Self { cursor, ..Self::default() }
    }

    pub async fn answer(mut self, reply: Reply, text: Text) -> Result<Reply, Failure> {
        let mut parts = [&mut self.section, &mut self.pages, &mut self.find, &mut self.cursor];
        parts.iter_mut().for_each(|part| drop(part.take_if(|typed| typed.trim().is_empty())));
        let wants_all = parts.iter().all(|part| part.is_none());
        if wants_all && fitting(&text.text, ROOM).len() == text.text.len() {
            return Ok(reply.with_receipt(&text.receipt).with_text(text.text));
        }
        tokio::task::spawn_blocking(move || self.part(reply, &text)).await?
    }

    fn part(self, reply: Reply, text: &Text) -> Result<Reply, Failure> {
        let outline = if text.is_markdown { Outline::of(&text.text) } else { Outline::default() };
        let section = self.section.map(|typed| parts::section(&outline, &typed)).transpose()?;
        let pages = self.pages.map(|typed| parts::pages(&outline, &typed)).transpose()?;
        let scope = (section.map(|section| section.range.clone()).into_iter().chain(pages))
            .reduce(|a, b| a.start.max(b.start)..a.end.min(b.end));
        if scope.as_ref().is_some_and(Range::is_empty) {
            return Err("That section is not on those pages. Give only one of the two.".into());
        }
        let (whole, cursor) = (0..text.text.len(), self.cursor.as_deref().map(str::trim));
        // A receipt comes with the first answer about a document, whichever part that asks for.
        let reply = if cursor.is_none() { reply.with_receipt(&text.receipt) } else { reply };
        let skipped = |kind| match cursor?.strip_prefix(kind)? {
            "" => Some(0),
            count => count.strip_prefix('-')?.parse::<usize>().ok(),
        };
        if let Some(skipped) = skipped("outline") {
            let (lines, rest) = outline::page(&outline, skipped, ROOM);
            return Ok(with_cursor(reply.say(lines), rest.map(|rest| format!("outline-{rest}"))));
        }
        Ok(match (self.find, cursor, scope) {
            (Some(words), _, scope) if cursor.is_none() || skipped("finds").is_some() => {
                let found = parts::find(&text.text, scope.unwrap_or(whole), &words);
                text.finds(reply, &outline, &found, skipped("finds").unwrap_or(0))
            }
            (_, Some(cursor), _) => text.stretch(reply, &outline, text.follow(cursor)?, ROOM),
            (_, None, Some(scope)) => text.stretch(reply, &outline, scope, ROOM),
            _ if !text.is_markdown => text.stretch(reply, &outline, whole, ROOM),
            _ => {
                let size = whole.len();
                let reply = reply
                    .say(format!(
                        "It is long ({size} bytes). Ask for a part with find, section or pages."
                    ))
                    .say(outline::summary(&outline, OUTLINE_ROOM));
                text.stretch(reply, &outline, whole, START_ROOM)
            }
        })
    }
}

fn with_cursor(reply: Reply, cursor: Option<String>) -> Reply {
    match cursor {
        Some(cursor) => reply
            .say(format!("For more, call again with cursor \"{cursor}\"."))
            .with("cursor", cursor),
        None => reply,
    }
}

impl Text {
    fn follow(&self, cursor: &str) -> Result<Range<usize>, Failure> {
        let foreign = "That cursor does not fit this call. Repeat the call that gave it, with the cursor added.";
        let numbers: Result<Vec<usize>, _> = cursor.split('-').map(str::parse).collect();
        let (revision, range) = match numbers.as_deref() {
            Ok(&[revision, start]) => (revision, start..self.text.len()),
            Ok(&[revision, start, end]) => (revision, start..end),
            _ => return Err(foreign.into()),
        };
        if i64::try_from(revision) != Ok(self.revision) {
            return Err(
                "The document has changed since that cursor was given. Find the place again."
                    .into(),
            );
        }
        self.text.get(range.clone()).map(|_| range).ok_or(foreign.into())
    }

    /// As much of `range` as fits.
    fn stretch(&self, reply: Reply, outline: &Outline, range: Range<usize>, room: usize) -> Reply {
        let shown = fitting(&self.text[range.clone()], room);
        let (start, end, all) = (range.start, range.start + shown.len(), self.text.len());
        let place = Some(whereabouts(outline, start)).filter(|place| !place.is_empty());
        let place = place.map(|place| format!(", from {place}")).unwrap_or_default();
        let reply = reply.say(format!("The text is bytes {start} to {end} of {all}{place}."));
        let rest =
            (end < range.end).then(|| format!("{}-{}", cursor_at(self.revision, end), range.end));
        with_cursor(reply, rest).with_text(shown)
    }

    fn finds(&self, reply: Reply, outline: &Outline, found: &[Found], skipped: usize) -> Reply {
        let (mut text, mut next) = (String::new(), skipped);
        for passage in found.iter().skip(skipped).map(|found| self.passage(outline, found)) {
            if next > skipped && text.len() + passage.len() > FINDS_ROOM {
                break;
            }
            text += &passage;
            next += 1;
        }
        let reply = match found.first() {
            None => return reply.say("Nothing matches. Try fewer or other words."),
            Some(best) if best.has_every_word => reply,
            Some(_) => reply.say("The best passage has only some of the words."),
        };
        let reply = reply.say(format!(
            "{} of {} passages, the best first. A passage's cursor reads around it.",
            next - skipped,
            found.len()
        ));
        with_cursor(reply, (next < found.len()).then(|| format!("finds-{next}"))).with_text(text)
    }

    fn passage(&self, outline: &Outline, found: &Found) -> String {
        let Range { start, end } = found.range;
        let from = self.text.floor_char_boundary(start.saturating_sub(ROW_BYTES));
        let to = self.text.floor_char_boundary(end + FINDS_ROOM);
        let mut label = vec![whereabouts(outline, start)];
        label.push(format!("cursor \"{}-{to}\"", cursor_at(self.revision, from)));
        if !found.repeats.is_empty() {
            let places = found.repeats.iter().take(REPEATS_SHOWN);
            let mut places: Vec<_> = places.map(|start| whereabouts(outline, *start)).collect();
            places.dedup();
            label.push(format!("repeated {} more times", found.repeats.len()));
            label.extend(
                places
                    .iter()
                    .filter(|place| !place.is_empty())
                    .map(|place| format!("also {place}")),
            );
        }
        label.retain(|part| !part.is_empty());
        let header = found.header.clone().map(|row| clip(&self.text[row], ROW_BYTES) + "\n");
        // A paragraph that is cut must not be quoted as if it were whole.
        let mark = |rest: Option<&str>| {
            if rest.is_some_and(|rest| !rest.trim().is_empty()) { "…" } else { "" }
        };
        let before = mark(self.text[from..start].rsplit('\n').next());
        let after = mark(self.text[end..to].split('\n').next());
        let (label, passage) = (label.join("; "), &self.text[start..end]);
        format!("[{label}]\n{}{before}{passage}{after}\n\n", header.unwrap_or_default())
    }
}
