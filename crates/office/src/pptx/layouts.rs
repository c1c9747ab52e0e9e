//! What a placeholder takes from its slide's layout and master: its place and its bullets.

use rustc_hash::FxHashMap;
use tp_package::{Element, Package, Xml};
use tp_tree::{Result, Text};

use super::text::{Bullets, read_bullets};
use crate::reading_order::Area;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// The title of a title slide.
    MainTitle,
    Title,
    Subtitle,
    Body,
    Footer,
    /// The date, the slide's number, and what surrounds the notes on their page.
    Furniture,
}

#[derive(Clone, Copy)]
pub struct Placeholder {
    pub role: Role,
    index: Option<u32>,
}

impl Placeholder {
    /// From the `ph` just reached.
    pub fn new(xml: &Xml) -> Self {
        let role = match xml.raw_attr("type") {
            Some("ctrTitle") => Role::MainTitle,
            Some("title") => Role::Title,
            Some("subTitle") => Role::Subtitle,
            Some("ftr") => Role::Footer,
            Some("dt" | "sldNum" | "hdr" | "sldImg") => Role::Furniture,
            _ => Role::Body,
        };
        Self { role, index: xml.parse_attr("idx") }
    }

    pub fn has_bullets(self) -> bool {
        matches!(self.role, Role::Body | Role::Subtitle)
    }

    pub fn is_title(self) -> bool {
        matches!(self.role, Role::MainTitle | Role::Title)
    }
}

#[derive(Clone, Copy, Default)]
pub struct Inherited {
    pub area: Option<Area>,
    pub bullets: Bullets,
}

impl Inherited {
    fn over(self, base: Self) -> Self {
        Self { area: self.area.or(base.area), bullets: self.bullets.over(base.bullets) }
    }
}

/// A layout or a master.
#[derive(Default)]
struct Template {
    placeholders: Vec<(Placeholder, Inherited)>,
    body_bullets: Bullets,
    master: Text,
}

/// Each part is read when a slide first needs it.
#[derive(Default)]
pub struct Layouts {
    by_part: FxHashMap<Text, Template>,
    chosen: Option<Text>,
}

impl Layouts {
    pub fn choose(&mut self, layout: Option<&str>) {
        self.chosen = layout.map(Text::from);
    }

    pub fn is_chosen(&self) -> bool {
        self.chosen.is_some()
    }

    pub fn inherited(&mut self, package: &Package, placeholder: Placeholder) -> Result<Inherited> {
        let Some(part) = self.chosen.clone() else { return Ok(Inherited::default()) };
        let layout = self.template(package, &part, true)?;
        let by_index =
            layout.find(|other| other.index.is_some() && other.index == placeholder.index);
        let own = by_index.or_else(|| layout.find(|other| other.role == placeholder.role));
        let part = layout.master.clone();
        let master = self.template(package, &part, false)?;
        let body = master.find(|other| other.role == Role::Body).unwrap_or_default();
        let base = Inherited { area: None, bullets: master.body_bullets };
        Ok(own.unwrap_or_default().over(body).over(base))
    }

    fn template(&mut self, package: &Package, part: &Text, is_layout: bool) -> Result<&Template> {
        if !self.by_part.contains_key(part) {
            let mut template = Template::read(package, part)?;
            if is_layout {
                let parts = package.relationships(part)?;
                template.master =
                    parts.parts_of_kind("slideMaster").next().unwrap_or_default().into();
            }
            self.by_part.insert(part.clone(), template);
        }
        Ok(&self.by_part[part])
    }
}

impl Template {
    /// PowerPoint's own layouts have five or so.
    const MAX_PLACEHOLDERS: usize = 500;

    fn find(&self, wanted: impl Fn(Placeholder) -> bool) -> Option<Inherited> {
        self.placeholders.iter().find(|(found, _)| wanted(*found)).map(|(_, inherited)| *inherited)
    }

    fn read(package: &Package, part: &str) -> Result<Self> {
        let mut template = Self::default();
        let Some(mut xml) = package.optional_xml(part)? else { return Ok(template) };
        let root = xml.root()?;
        while let Some(element) = xml.descendant(root)? {
            match xml.name() {
                "cSld" | "spTree" | "txStyles" => {}
                "sp" if template.placeholders.len() < Self::MAX_PLACEHOLDERS => {
                    template.placeholders.extend(read_placeholder(&mut xml, element)?);
                    xml.skip(element)?;
                }
                "bodyStyle" => {
                    template.body_bullets = read_bullets(&mut xml, element)?;
                    break;
                }
                _ => xml.skip(element)?,
            }
        }
        Ok(template)
    }
}

fn read_placeholder(xml: &mut Xml, shape: Element) -> Result<Option<(Placeholder, Inherited)>> {
    let (mut placeholder, mut inherited) = (None, Inherited::default());
    while let Some(child) = xml.child(shape)? {
        match xml.name() {
            "nvSpPr" => {
                if let Some(properties) = xml.child_named(child, "nvPr")? {
                    placeholder = xml.child_named(properties, "ph")?.map(|_| Placeholder::new(xml));
                }
                if !placeholder.is_some_and(Placeholder::has_bullets) {
                    return Ok(None);
                }
            }
            "spPr" => {
                if let Some(transform) = xml.child_named(child, "xfrm")? {
                    inherited.area = Some(read_area(xml, transform)?);
                }
            }
            "txBody" => {
                if let Some(list) = xml.child_named(child, "lstStyle")? {
                    inherited.bullets = read_bullets(xml, list)?;
                }
            }
            _ => {}
        }
    }
    Ok(placeholder.map(|placeholder| (placeholder, inherited)))
}

/// `transform` is the `xfrm` just reached.
pub fn read_area(xml: &mut Xml, transform: Element) -> Result<Area> {
    const DEGREE: i64 = 60_000;
    let turn = xml.parse_attr::<i64>("rot").unwrap_or(0).rem_euclid(180 * DEGREE);
    let (mut corner, mut size) = ([0.0; 2], [0.0; 2]);
    while xml.child(transform)?.is_some() {
        let points = |name| xml.parse_attr::<i64>(name).unwrap_or(0) as f32 / 12_700.0;
        match xml.name() {
            "off" => corner = [points("x"), points("y")],
            "ext" => size = [points("cx"), points("cy")],
            _ => {}
        }
    }
    let area = Area { corner, size };
    Ok(if (45 * DEGREE..135 * DEGREE).contains(&turn) { area.turned() } else { area })
}
