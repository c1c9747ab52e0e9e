//! Reads the notes and the threaded comments on a sheet's cells.

use rustc_hash::{FxHashMap, FxHashSet};
use tp_package::Relationships;
use tp_tree::{Result, Text};

use super::strings::read_item;
use super::{Workbook, references};
use crate::sheet::{Position, Sheet, comment};

impl Workbook<'_> {
    pub fn read_comments(&self, relationships: &Relationships, sheet: &mut Sheet) -> Result<()> {
        for part in relationships.parts_of_kind("threadedComment") {
            self.read_threads(part, sheet)?;
        }
        // Each thread has a note that repeats it for older programs.
        let threaded = sheet.comments.iter().map(|(position, _)| *position).collect();
        for part in relationships.parts_of_kind("comments") {
            self.read_notes(part, &threaded, sheet)?;
        }
        Ok(())
    }

    fn read_threads(&self, part: &str, sheet: &mut Sheet) -> Result<()> {
        let persons = self.read_persons()?;
        let Some(mut xml) = self.package.optional_xml(part)? else { return Ok(()) };
        let root = xml.root()?;
        while let Some(element) = xml.child(root)? {
            let position = xml.raw_attr("ref").and_then(references::position);
            let date = Text::from(xml.raw_attr("dT").unwrap_or_default());
            let author = xml.raw_attr("personId").and_then(|id| persons.get(id));
            if let Some((position, text)) = position.zip(xml.child_named(element, "text")?) {
                let body = comment(author.map_or("", Text::as_str), &date, &xml.text(text)?);
                sheet.comments.push((position, body));
            }
        }
        Ok(())
    }

    fn read_persons(&self) -> Result<FxHashMap<Text, Text>> {
        let mut persons = FxHashMap::default();
        if let Some(part) = self.persons.filter(|_| self.options.review)
            && let Some(mut xml) = self.package.optional_xml(part)?
        {
            let root = xml.root()?;
            while xml.child(root)?.is_some() {
                let value = |name| xml.attr(name).map(Text::from);
                persons.extend(value("id").zip(value("displayName")));
            }
        }
        Ok(persons)
    }

    fn read_notes(
        &self,
        part: &str,
        except: &FxHashSet<Position>,
        sheet: &mut Sheet,
    ) -> Result<()> {
        let Some(mut xml) = self.package.optional_xml(part)? else { return Ok(()) };
        let root = xml.root()?;
        let mut authors: Vec<Text> = Vec::new();
        while let Some(element) = xml.descendant(root)? {
            match xml.name() {
                "author" => authors.push(xml.text(element)?.into()),
                "comment" => {
                    let position = xml.raw_attr("ref").and_then(references::position);
                    let author = xml.parse_attr("authorId").and_then(|id: usize| authors.get(id));
                    let mut text = String::new();
                    if self.options.review
                        && let Some(item) = xml.child_named(element, "text")?
                    {
                        read_item(&mut xml, item, &mut text)?;
                    }
                    xml.skip(element)?;
                    if let Some(position) = position.filter(|position| !except.contains(position)) {
                        let body = comment(author.map_or("", Text::as_str), "", &text);
                        sheet.comments.push((position, body));
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }
}
