//! Copies a template's parts, with their pictures, under names of our own.

use std::collections::{HashMap, HashSet};

use tp_package::Package;
use tp_tree::{Asset, Error, Receipt, Result};

use super::clean;
use crate::docx::package::{self, Part};
use crate::pictures::Svg;
use crate::xml::{DECLARATION, parse};

const MAX_PART_BYTES: usize = 50_000_000;

pub struct Carrier<'a> {
    package: &'a Package<'a>,
    pub parts: Vec<Part>,
    /// From the body to the parts.
    pub relationships: String,
    /// How many things were cut out.
    pub removed: u64,
    /// The new name of each picture, or `None` for a part that is no picture.
    pictures: HashMap<String, Option<String>>,
}

impl<'a> Carrier<'a> {
    pub fn new(package: &'a Package<'a>) -> Self {
        let (parts, relationships, pictures) = Default::default();
        Self { package, parts, relationships, removed: 0, pictures }
    }

    pub fn text(&self, part: &str) -> Result<String> {
        let bytes = self.package.bytes(part)?;
        let bytes = bytes.ok_or_else(|| Error::damaged(format!("its part {part} is missing")))?;
        if bytes.len() > MAX_PART_BYTES {
            return Err(Error::OverLimit(format!("its part {part} is larger than 50 MB")));
        }
        Ok(tp_tree::decode(&bytes, Some("utf-8"), &mut Receipt::default()).into_owned())
    }

    /// Copies an XML part, and returns the id of the relationship from the body to it.
    pub fn carry(&mut self, kind: &str, part: &str) -> Result<String> {
        let (xml, relationships) = self.cleaned(part)?;
        let id = format!("{kind}{}", self.parts.len() + 1);
        let name = format!("{id}.xml");
        self.relationships.push_str(&package::relationship(&id, kind, &name));
        let bytes = [DECLARATION, &xml].concat().into();
        self.parts.push(Part {
            name,
            content_type: package::content_type(kind),
            bytes,
            relationships,
        });
        Ok(id)
    }

    /// A part's root element with nothing that reaches outside, and its relationships.
    pub fn cleaned(&mut self, part: &str) -> Result<(String, String)> {
        let (text, related) = (self.text(part)?, self.package.relationships(part)?);
        let tree = parse(&text)?;
        let (mut kept, mut relationships) = (HashSet::new(), String::new());
        for id in tree.descendants().flat_map(clean::references).map(|reference| reference.value())
        {
            if let Some(target) = related.get(id).filter(|to| to.kind == "image" && !to.external)
                && let Some(name) = self.picture(&target.target)?
                && kept.insert(id)
            {
                relationships.push_str(&package::relationship(id, "image", &name));
            }
        }
        let (xml, removed) = clean::clean(&tree, &kept);
        self.removed += removed;
        Ok((xml, relationships))
    }

    fn picture(&mut self, part: &str) -> Result<Option<String>> {
        if let Some(known) = self.pictures.get(part) {
            return Ok(known.clone());
        }
        let asset =
            self.package.bytes(part)?.map(Asset::from).filter(|asset| match asset.extension() {
                "svg" => Svg::inspect(asset).is_some_and(|svg| svg.is_inert),
                other => !matches!(other, "bin" | "pdf"),
            });
        let name = asset.map(|asset| {
            let name = format!("media/house{}.{}", self.parts.len() + 1, asset.extension());
            self.parts.push(Part {
                name: name.clone(),
                content_type: asset.media_type().into(),
                bytes: asset.bytes,
                relationships: String::new(),
            });
            name
        });
        self.pictures.insert(part.into(), name.clone());
        Ok(name)
    }
}
