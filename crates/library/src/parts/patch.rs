//! Changes a part of a stored text, and leaves every other byte as it is.

use std::ops::Range;
use std::sync::Arc;

use serde::Deserialize;
use tp_access::Writer;

use super::closing::Closing;
use super::select::check_unambiguous;
use super::{clip, find, section, whereabouts};
use crate::text::Outline;
use crate::usage::check_text_size;
use crate::{Comparison, Content, Edit, Error, Intent, Library, Result, Updated, compare};

/// Each takes a pass over the text.
const MAX_REPLACEMENTS: usize = 200;
const MAX_CANDIDATES: usize = 5;
const CONTEXT_BYTES: usize = 60;

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replacement {
    pub find: String,
    pub replace: String,
    /// Which of several matches, counting from 1.
    pub occurrence: Option<usize>,
}

#[derive(Clone, Debug)]
pub enum Splice {
    /// A section keeps its heading, unless this text starts with one of the same or a higher rank.
    Text(String),
    /// A new block at the end.
    Append(String),
    /// All are looked for in the text as it was, so none sees another's result.
    Replace(Vec<Replacement>),
}

#[derive(Clone, Debug)]
pub struct Patch {
    pub splice: Splice,
    /// Keeps the change inside this section.
    pub section: Option<String>,
    pub name: Option<String>,
    /// The revision that the patch was made from. Without it, the patch applies to the newest.
    pub revision: Option<i64>,
}

#[derive(Clone, Debug)]
pub struct Patched {
    pub updated: Updated,
    pub comparison: Comparison,
}

impl Library {
    pub async fn patch(
        &self,
        writer: &Writer,
        id: &str,
        patch: Patch,
        intent: &Intent,
    ) -> Result<Patched> {
        let patch = Arc::new(patch);
        loop {
            let old = self.read(writer, id).await?;
            let current = old.document.revision;
            if patch.revision.is_some_and(|expected| expected != current) {
                return Err(Error::Stale { current });
            }
            let applied = Arc::clone(&patch);
            let (content, comparison) = tokio::task::spawn_blocking(move || {
                let new = applied.apply(&old.markdown)?;
                check_text_size(&new)?;
                let content = Content::from_markdown(&new, Vec::new());
                let comparison = compare(&old.markdown, &content.markdown);
                Ok::<_, Error>((content, comparison))
            })
            .await??;
            let edit =
                Edit { content: Some(content), name: patch.name.clone(), revision: Some(current) };
            match self.update(writer, id, edit, intent).await {
                Err(Error::Stale { .. }) => {}
                outcome => return Ok(Patched { updated: outcome?, comparison }),
            }
        }
    }
}

impl Patch {
    pub fn apply(&self, old: &str) -> Result<String> {
        let outline = Outline::of(old);
        let section = self.section.as_deref().map(|typed| section(&outline, typed)).transpose()?;
        let mut scope = section.map_or(0..old.len(), |section| section.range.clone());
        // An edit quotes its place, but new text goes wherever `section` points.
        if let Some(typed) = &self.section
            && !matches!(self.splice, Splice::Replace(_))
        {
            check_unambiguous(&outline, typed)?;
        }
        if let (Splice::Append(_), Some(section)) = (&self.splice, section) {
            scope.end = Closing::of(old, &outline, section).end_of_own;
        }
        let end = scope.start + old[scope.clone()].trim_end_matches(['\r', '\n']).len();
        let block = |range: Range<usize>, before: &str, text: &str| {
            let after = if scope.end < old.len() { "\n\n" } else { "\n" };
            let text = text.trim_matches(['\r', '\n']);
            let before = if text.is_empty() { "" } else { before };
            vec![(range, with_line_ends(old, &format!("{before}{text}{after}")))]
        };
        let mut changes = match (&self.splice, section) {
            (Splice::Text(text), None) => return Ok(text.clone()),
            (Splice::Text(text), Some(section)) => {
                let text = &Closing::of(old, &outline, section).after(text);
                let own = Outline::of(text.trim_start()).sections.into_iter().next();
                if own.is_some_and(|own| own.range.start == 0 && own.level <= section.level) {
                    block(scope.clone(), "", text)
                } else {
                    let heading = old[..section.body].trim_end_matches(['\r', '\n']).len();
                    block(heading..scope.end, "\n\n", text)
                }
            }
            (Splice::Append(text), _) => {
                let added = with_line_ends(old, text.trim_matches(['\r', '\n']));
                let before = old[scope.start..end].strip_suffix(&added);
                if self.revision.is_none() && before.is_some_and(|before| before.ends_with('\n')) {
                    return Err(Error::invalid(
                        "The text already ends with this. To add it once more, give the revision.",
                    ));
                }
                block(end..scope.end, joint(&old[scope.start..end], &added), text)
            }
            (Splice::Replace(all), _) if !(1..=MAX_REPLACEMENTS).contains(&all.len()) => {
                return Err(Error::invalid(format!("Give 1 to {MAX_REPLACEMENTS} edits.")));
            }
            (Splice::Replace(all), _) => {
                let locate = |(index, one): (usize, &Replacement)| {
                    let range = one.locate(old, scope.clone(), &outline).map_err(|why| {
                        Error::invalid(format!("Nothing has changed. Edit {} {why}", index + 1))
                    })?;
                    Ok((range, with_line_ends(old, &one.replace)))
                };
                all.iter().enumerate().map(locate).collect::<Result<_>>()?
            }
        };
        changes.sort_by_key(|(range, _)| range.start);
        let (mut new, mut at) = (String::with_capacity(old.len()), 0);
        for (range, text) in changes {
            new += old.get(at..range.start).ok_or_else(|| {
                Error::invalid("Nothing has changed. Two edits overlap: join them into one.")
            })?;
            new += &text;
            at = range.end;
        }
        Ok(new + &old[at..])
    }
}

/// A blank line, unless the addition goes on with a list or a table.
fn joint(before: &str, added: &str) -> &'static str {
    let last = before.rsplit('\n').next().unwrap_or_default();
    let is_new_table = || added.lines().nth(1).is_some_and(|line| line.contains("---"));
    let goes_on = |mark: &&str| last.starts_with(*mark) && added.starts_with(*mark);
    let is_numbered =
        |line: &str| line.split_once(". ").is_some_and(|(number, _)| number.parse::<u32>().is_ok());
    match ["- ", "* ", "|"].into_iter().find(goes_on) {
        _ if before.is_empty() => "",
        _ if is_numbered(last) && is_numbered(added) => "\n",
        Some("|") if is_new_table() => "\n\n",
        Some(_) => "\n",
        None => "\n\n",
    }
}

/// A model writes `\n` whatever it read.
fn with_line_ends(document: &str, text: &str) -> String {
    let is_windows = document.split_once('\n').is_some_and(|(first, _)| first.ends_with('\r'));
    if is_windows && !text.contains('\r') { text.replace('\n', "\r\n") } else { text.into() }
}

impl Replacement {
    /// The error continues "Edit 1".
    fn locate(
        &self,
        old: &str,
        scope: Range<usize>,
        outline: &Outline,
    ) -> Result<Range<usize>, String> {
        if self.find.is_empty() {
            return Err("has nothing to find.".into());
        }
        let text = &old[scope.clone()];
        let wanted = if text.contains(&self.find) {
            self.find.clone()
        } else {
            with_line_ends(old, &self.find)
        };
        let starts = || text.match_indices(wanted.as_str()).map(|(at, _)| scope.start + at);
        let quote = |range: Range<usize>, near: usize| {
            format!("[{}]\n{}", whereabouts(outline, near), clip(&old[range], 700))
        };
        let Some(first) = starts().next() else {
            let nearest = find(old, scope.clone(), &self.find).into_iter().take(3);
            let nearest: Vec<_> =
                nearest.map(|found| quote(found.range.clone(), found.range.start)).collect();
            return Err(match nearest.is_empty() {
                true => "matches nowhere, and nothing is like it.".into(),
                false => format!(
                    "matches nowhere. Copy the text exactly, with its Markdown marks. The nearest:\n{}",
                    nearest.join("\n")
                ),
            });
        };
        // A second match may overlap the first.
        let is_alone = !old[old.ceil_char_boundary(first + 1)..scope.end].contains(&wanted);
        let chosen = match self.occurrence {
            Some(number) => number.checked_sub(1).and_then(|index| starts().nth(index)),
            None => is_alone.then_some(first),
        };
        chosen.map(|start| start..start + wanted.len()).ok_or_else(|| {
            let around = |(index, start): (usize, usize)| {
                let from = old.floor_char_boundary(start.saturating_sub(CONTEXT_BYTES));
                let to = old.floor_char_boundary(start + wanted.len() + CONTEXT_BYTES);
                format!("{}. {}", index + 1, quote(from..to, start))
            };
            let places: Vec<_> = starts().take(MAX_CANDIDATES).enumerate().map(around).collect();
            format!(
                "matches {} times. Quote more of the text, or choose with occurrence or section:\n{}",
                starts().count().max(1 + usize::from(!is_alone)),
                places.join("\n")
            )
        })
    }
}
