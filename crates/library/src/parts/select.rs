//! Sections and pages, by the names that a reader gives them.

use std::ops::Range;

use super::clip;
use crate::search::folded;
use crate::text::{Outline, Section, plain};
use crate::{Error, Result};

const TITLE_BYTES: usize = 80;
const MAX_CANDIDATES: usize = 10;

/// Takes a number in the outline, counting from 1, or a heading's text, its start or a part of it.
pub fn section<'a>(outline: &'a Outline, typed: &str) -> Result<&'a Section> {
    let sections = &outline.sections;
    if sections.is_empty() {
        return Err(Error::invalid("The document has no headings. Look for words in it instead."));
    }
    let number = typed.trim().trim_start_matches('[').trim_end_matches(']').parse::<usize>().ok();
    if let Some(section) = number.and_then(|number| sections.get(number.checked_sub(1)?)) {
        return Ok(section);
    }
    let wanted = folded(&plain(typed));
    let titles: Vec<_> = sections.iter().map(|section| folded(&section.title)).collect();
    let tests: [&dyn Fn(usize) -> bool; 4] = [
        &|index| titles[index] == wanted,
        &|index| sections[index].anchor == typed.trim_start_matches('#'),
        &|index| starts_with_whole(&titles[index], &wanted),
        &|index| number.is_none() && titles[index].contains(&wanted),
    ];
    let matching = |test: &dyn Fn(usize) -> bool| -> Vec<usize> {
        (0..sections.len()).filter(|index| !wanted.is_empty() && test(*index)).collect()
    };
    match tests.into_iter().map(matching).find(|found| !found.is_empty()).as_deref() {
        Some([only]) => Ok(&sections[*only]),
        Some(several) => {
            let named = several.iter().take(MAX_CANDIDATES);
            let named: Vec<_> =
                named.map(|index| whereabouts(outline, sections[*index].range.start)).collect();
            Err(Error::invalid(format!(
                "{} headings fit. Give the number of one: {}.",
                several.len(),
                named.join("; ")
            )))
        }
        None => Err(Error::invalid(format!(
            "No heading fits \"{}\". Give a heading's text, or its number in the outline (1 to {}).",
            clip(typed, TITLE_BYTES),
            sections.len()
        ))),
    }
}

/// "7.2" names neither "7.21" nor "7.2.1".
fn starts_with_whole(title: &str, start: &str) -> bool {
    let is_whole = |rest: &str| !rest.trim_start_matches('.').starts_with(char::is_alphanumeric);
    title.strip_prefix(start).is_some_and(is_whole)
}

/// Refuses a bare number that is one heading's in the outline and another's in the document.
pub(super) fn check_unambiguous(outline: &Outline, typed: &str) -> Result<()> {
    let (typed, sections) = (typed.trim(), &outline.sections);
    let is_numbered = |section: &&Section| starts_with_whole(&section.title, typed);
    let counted =
        typed.parse::<usize>().ok().and_then(|number| sections.get(number.checked_sub(1)?));
    match counted.filter(|counted| !is_numbered(counted)).zip(sections.iter().find(is_numbered)) {
        None => Ok(()),
        Some((counted, numbered)) => Err(Error::invalid(format!(
            "Nothing has changed. Give \"[{typed}]\" for \"{}\", which has that number in the outline, \
             or the heading's text for \"{}\".",
            clip(&counted.title, TITLE_BYTES),
            clip(&numbered.title, TITLE_BYTES)
        ))),
    }
}

/// Takes one page or slide, a range such as `3-5`, or a sheet's name or number.
pub fn pages(outline: &Outline, typed: &str) -> Result<Range<usize>> {
    let places = &outline.places;
    let (Some(first), Some(last)) = (places.first(), places.last()) else {
        return Err(Error::invalid(
            "The document has no pages, slides or sheets. Ask for a section, or look for words.",
        ));
    };
    let named = |typed: &str| {
        let wanted = folded(typed.trim());
        let fits = |name: &str| {
            folded(name) == wanted
                || name.split_once(' ').is_some_and(|(_, own)| folded(own) == wanted)
        };
        let sheet = || {
            let place = places.get(wanted.parse::<usize>().ok()?.checked_sub(1)?)?;
            place.name.starts_with("sheet").then_some(place)
        };
        places.iter().find(|place| fits(&place.name)).or_else(sheet)
    };
    let span = || {
        let (from, to) = typed.split_once(['-', '–'])?;
        let (from, to): (usize, usize) = (from.trim().parse().ok()?, to.trim().parse().ok()?);
        let mut within = places.iter().enumerate().filter(|(index, place)| {
            let number = match place.name.split_once(' ') {
                Some(("page" | "slide", number)) => number.parse().unwrap_or_default(),
                _ => index + 1,
            };
            (from..=to).contains(&number)
        });
        let (_, first) = within.next()?;
        Some(first.range.start..within.next_back().map_or(first, |(_, last)| last).range.end)
    };
    named(typed).map(|place| place.range.clone()).or_else(span).ok_or_else(|| {
        Error::invalid(format!(
            "The document runs from {} to {}. Give one of those, or one range such as 3-5.",
            clip(&first.name, TITLE_BYTES),
            clip(&last.name, TITLE_BYTES)
        ))
    })
}

/// Such as `section 12 "Costs", page 3`. Empty before the first heading and page.
pub fn whereabouts(outline: &Outline, offset: usize) -> String {
    let number = outline.sections.partition_point(|section| section.range.start <= offset);
    let section = outline
        .section_at(offset)
        .map(|section| format!("section {number} \"{}\"", clip(&section.title, TITLE_BYTES)));
    let place = outline.place_at(offset).map(|place| clip(&place.name, TITLE_BYTES));
    section.into_iter().chain(place).collect::<Vec<_>>().join(", ")
}
