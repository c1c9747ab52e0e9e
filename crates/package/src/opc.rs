//! The Open Packaging Conventions: relationships between parts, and core properties.

use rustc_hash::FxHashMap;
use tp_tree::{Meta, Result, Text};

use crate::Package;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Relationship {
    /// The last segment of the type, which Strict and Transitional share: "image", "styles".
    pub kind: Text,
    /// A part's full name, or the address as written where `external` is set.
    pub target: String,
    pub external: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Relationships {
    in_order: Vec<Relationship>,
    by_id: FxHashMap<Text, usize>,
}

impl Relationships {
    pub fn get(&self, id: &str) -> Option<&Relationship> {
        self.in_order.get(*self.by_id.get(id)?)
    }

    /// The name of the part that `id` leads to.
    pub fn part(&self, id: &str) -> Option<&str> {
        self.get(id).filter(|found| !found.external).map(|found| found.target.as_str())
    }

    /// The names of the parts of one kind, in the file's order.
    pub fn parts_of_kind<'a>(&'a self, kind: &'a str) -> impl Iterator<Item = &'a str> {
        let found = self.iter().filter(move |found| !found.external && found.kind == kind);
        found.map(|found| found.target.as_str())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Relationship> {
        self.in_order.iter()
    }
}

impl Package<'_> {
    /// The relationships that lead from `part`, or from the package itself where that is empty.
    pub fn relationships(&self, part: &str) -> Result<Relationships> {
        let (folder, file) = part.rsplit_once('/').unwrap_or(("", part));
        let mut all = Relationships::default();
        let Some(mut xml) = self.optional_xml(&format!("{folder}/_rels/{file}.rels"))? else {
            return Ok(all);
        };
        let root = xml.root()?;
        while xml.child(root)?.is_some() {
            let (mut id, mut found) = (Text::default(), Relationship::default());
            let mut target = Default::default();
            for attribute in xml.attributes() {
                match attribute.name {
                    "Id" => id = attribute.raw.into(),
                    "Type" => {
                        found.kind = attribute.raw.rsplit('/').next().unwrap_or_default().into()
                    }
                    "Target" => target = attribute.value(),
                    "TargetMode" => found.external = attribute.raw.eq_ignore_ascii_case("External"),
                    _ => {}
                }
            }
            found.external |= found.kind == "hyperlink";
            found.target =
                if found.external { target.into_owned() } else { resolve(part, &target) };
            all.by_id.insert(id, all.in_order.len());
            all.in_order.push(found);
        }
        Ok(all)
    }

    /// The name of the main part, or `usual` where the package does not lead to one.
    pub fn main_part(&self, usual: &str) -> Result<String> {
        let relationships = self.relationships("")?;
        Ok(relationships
            .parts_of_kind("officeDocument")
            .find(|part| self.has(part))
            .unwrap_or(usual)
            .into())
    }

    /// Title, author, language and the day of creation.
    pub fn core_properties(&self) -> Result<Meta> {
        let mut xml = self.optional_xml("docProps/core.xml")?;
        if xml.is_none()
            && let Some(part) = self.relationships("")?.parts_of_kind("core-properties").next()
        {
            xml = self.optional_xml(part)?;
        }
        let mut meta = Meta::default();
        let Some(mut xml) = xml else { return Ok(meta) };
        let root = xml.root()?;
        while let Some(child) = xml.child(root)? {
            let field = match xml.name() {
                "title" => &mut meta.title,
                "creator" => &mut meta.author,
                "language" => &mut meta.language,
                "created" => &mut meta.date,
                _ => continue,
            };
            *field = Some(xml.text(child)?.trim().to_owned()).filter(|text| !text.is_empty());
        }
        if let Some(date) = &mut meta.date {
            date.truncate(date.find('T').unwrap_or(date.len()));
        }
        Ok(meta)
    }
}

/// The full name of the part that `target` names from inside the part `base`.
pub fn resolve(base: &str, target: &str) -> String {
    let from_root = target.starts_with(['/', '\\']);
    let mut path = String::with_capacity(base.len() + target.len());
    path.push_str(base.rsplit_once('/').filter(|_| !from_root).map_or("", |(folder, _)| folder));
    for segment in target.split(['/', '\\']) {
        match segment {
            "" | "." => {}
            ".." => path.truncate(path.rfind('/').unwrap_or(0)),
            _ => path.extend([if path.is_empty() { "" } else { "/" }, segment]),
        }
    }
    path
}
