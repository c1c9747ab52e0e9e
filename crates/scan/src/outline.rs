//! Cuts Markdown at its headings and at the comments that mark pages, slides and sheets.

use std::ops::Range;

use tp_markup::markdown::boundary_in_comment;
use tp_tree::Slugs;

use crate::lines::{Kind, lines};
use crate::plain;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Outline {
    pub sections: Vec<Section>,
    pub places: Vec<Place>,
    length: usize,
}

/// A heading with everything up to the next heading of the same or a higher rank.
#[derive(Clone, Debug, PartialEq)]
pub struct Section {
    pub level: u8,
    /// The heading's words, without formatting.
    pub title: String,
    /// The name that `#anchor` links use.
    pub anchor: String,
    /// Starts at the heading and includes subsections.
    pub range: Range<usize>,
    /// Where the text after the heading starts.
    pub body: usize,
}

/// A page, slide or sheet of the source.
#[derive(Clone, Debug, PartialEq)]
pub struct Place {
    /// "page 14", "slide 3" or "sheet Costs".
    pub name: String,
    /// Starts at the comment.
    pub range: Range<usize>,
}

/// Text that lies under one heading and in one place.
#[derive(Clone, Debug, PartialEq)]
pub struct Stretch<'a> {
    pub range: Range<usize>,
    pub section: Option<&'a Section>,
    pub place: Option<&'a Place>,
}

impl Outline {
    pub fn of(markdown: &str) -> Self {
        let mut outline = Self { length: markdown.len(), ..Self::default() };
        let mut slugs = Slugs::default();
        let mut unclosed = Vec::new();
        // Where the paragraph began that an underline would turn into a heading.
        let mut paragraph = None;
        let mut after_blank = true;
        for line in lines(markdown) {
            let text = line.text.trim_end();
            let end = line.start + line.text.len();
            let heading = match (line.kind, paragraph.zip(underline(text))) {
                (Kind::Prose, Some((start, level))) => {
                    Some((start, level, &markdown[start..line.start]))
                }
                (Kind::Prose, None) => {
                    hashes(text).map(|(level, title)| (line.start, level, title))
                }
                _ => None,
            };
            let place = (line.kind == Kind::Prose && text.starts_with("<!--"))
                .then(|| boundary_in_comment(text))
                .flatten();
            if let Some((start, level, title)) = heading {
                let title = plain(title);
                let anchor = slugs.name_text(&title);
                let range = start..markdown.len();
                outline.open(Section { level, title, anchor, range, body: end }, &mut unclosed);
            } else if let Some(place) = &place {
                if let Some(previous) = outline.places.last_mut() {
                    previous.range.end = line.start;
                }
                outline
                    .places
                    .push(Place { name: place.to_string(), range: line.start..markdown.len() });
            }
            let ends_block =
                text.is_empty() || heading.is_some() || place.is_some() || line.kind != Kind::Prose;
            if ends_block || starts_other_block(text) {
                paragraph = None;
            } else if after_blank && !text.starts_with([' ', '\t']) {
                paragraph = Some(line.start);
            }
            after_blank = ends_block;
        }
        outline
    }

    fn open(&mut self, section: Section, unclosed: &mut Vec<usize>) {
        while let Some(index) = unclosed.pop_if(|last| self.sections[*last].level >= section.level)
        {
            self.sections[index].range.end = section.range.start;
        }
        unclosed.push(self.sections.len());
        self.sections.push(section);
    }

    /// The innermost section that holds the byte at `offset`.
    pub fn section_at(&self, offset: usize) -> Option<&Section> {
        let after = self.sections.partition_point(|section| section.range.start <= offset);
        self.sections.get(after.checked_sub(1)?)
    }

    pub fn place_at(&self, offset: usize) -> Option<&Place> {
        let after = self.places.partition_point(|place| place.range.start <= offset);
        self.places.get(after.checked_sub(1)?)
    }

    /// The whole text in order, cut wherever a heading or a place begins.
    pub fn stretches(&self) -> Vec<Stretch<'_>> {
        let mut cuts = vec![0, self.length];
        cuts.extend(self.sections.iter().map(|section| section.range.start));
        cuts.extend(self.places.iter().map(|place| place.range.start));
        cuts.sort_unstable();
        cuts.dedup();
        let stretch = |(&start, &end)| Stretch {
            range: start..end,
            section: self.section_at(start),
            place: self.place_at(start),
        };
        cuts.iter().zip(cuts.iter().skip(1)).map(stretch).collect()
    }
}

fn hashes(text: &str) -> Option<(u8, &str)> {
    let marked = text.trim_start_matches(' ');
    let title = marked.trim_start_matches('#');
    let level = u8::try_from(marked.len() - title.len()).ok()?;
    let is_heading = text.len() - marked.len() < 4
        && (1..=6).contains(&level)
        && (title.is_empty() || title.starts_with([' ', '\t']));
    let unclosed = title.trim_end_matches('#');
    is_heading.then(|| (level, if unclosed.ends_with(' ') { unclosed } else { title }))
}

fn underline(text: &str) -> Option<u8> {
    let only = |mark| !text.is_empty() && text.bytes().all(|byte| byte == mark);
    only(b'=').then_some(1).or_else(|| only(b'-').then_some(2))
}

fn starts_other_block(text: &str) -> bool {
    let numbered = text.trim_start_matches(|c: char| c.is_ascii_digit());
    ["- ", "* ", "+ ", ">", "|", "<", "$$", "---", "***"].iter().any(|mark| text.starts_with(mark))
        || (numbered.len() < text.len()
            && (numbered.starts_with(". ") || numbered.starts_with(") ")))
}
