//! The shapes of a slide, put into reading order.

use tp_package::{Element, Relationship, Xml};
use tp_tree::{
    Block, Image, Inline, Mark, NoteKind, Result, Text, one_line, plain_text, walk_blocks,
};

use super::Reader;
use super::arrows::{Arrow, Labels, label};
use super::layouts::{Placeholder, Role, read_area};
use crate::drawing::{alternative, blip_id, describe, pixels};

use crate::line::{join_lines, unwrap_mark};
use crate::reading_order::{self, Area};

#[derive(Default)]
pub struct Shape {
    id: Option<u32>,
    is_hidden: bool,
    pub placeholder: Option<Placeholder>,
    pub area: Option<Area>,
    /// Where a click on it leads.
    pub link: Option<Text>,
    /// Its description, for when it is a picture.
    image: Image,
    arrow: Arrow,
    pub blocks: Vec<Block>,
}

impl Shape {
    fn role(&self) -> Option<Role> {
        self.placeholder.map(|placeholder| placeholder.role)
    }
}

impl Reader<'_, '_> {
    pub fn slide_content(&mut self, xml: &mut Xml, root: Element) -> Result<Vec<Block>> {
        let Some(common) = xml.child_named(root, "cSld")? else { return Ok(Vec::new()) };
        let Some(tree) = xml.child_named(common, "spTree")? else { return Ok(Vec::new()) };
        let (mut slide, mut labels) = (Shape::default(), Labels::default());
        self.group(xml, tree, &mut slide, &mut labels)?;
        slide.blocks.extend(self.connections(&labels));
        // Damage shows only in the checksum at the part's end.
        xml.skip(root)?;
        Ok(slide.blocks)
    }

    fn group(
        &mut self,
        xml: &mut Xml,
        element: Element,
        group: &mut Shape,
        labels: &mut Labels,
    ) -> Result<()> {
        let mut members = Vec::new();
        self.members(xml, element, group, &mut members, labels)?;
        let rank = |shape: &Shape| match shape.role() {
            Some(Role::MainTitle | Role::Title) => 0,
            Some(Role::Footer) => 3,
            _ if shape.area.is_none() => 2,
            _ => 1,
        };
        members.sort_by_key(rank);
        for alike in members.chunk_by_mut(|a, b| rank(a) == rank(b)) {
            reading_order::sort(alike, |shape| shape.area.unwrap_or_default());
        }
        group.blocks = members.into_iter().flat_map(|shape| shape.blocks).collect();
        Ok(())
    }

    fn members(
        &mut self,
        xml: &mut Xml,
        parent: Element,
        group: &mut Shape,
        members: &mut Vec<Shape>,
        labels: &mut Labels,
    ) -> Result<()> {
        while let Some(child) = xml.child(parent)?.filter(|_| !group.is_hidden) {
            let mut shape = Shape::default();
            match xml.name() {
                "nvGrpSpPr" => self.identity(xml, child, group)?,
                "grpSpPr" => self.look(xml, child, group)?,
                "grpSp" => self.group(xml, child, &mut shape, labels)?,
                "sp" | "pic" | "cxnSp" | "graphicFrame" => {
                    self.shape(xml, child, &mut shape)?;
                    if let Some(id) = shape.id.filter(|_| !shape.blocks.is_empty()) {
                        labels.insert(id, label(&shape.blocks));
                    }
                }
                "AlternateContent" => {
                    if let Some(branch) = alternative(xml, child)? {
                        self.members(xml, branch, group, members, labels)?;
                    }
                }
                "contentPart" => self.note(NoteKind::Dropped, "handwriting"),
                _ => {}
            }
            if !shape.blocks.is_empty() {
                members.push(shape);
            }
        }
        Ok(())
    }

    pub fn shape(&mut self, xml: &mut Xml, element: Element, shape: &mut Shape) -> Result<()> {
        while let Some(child) = xml.child(element)? {
            match xml.name() {
                "nvSpPr" | "nvPicPr" | "nvCxnSpPr" | "nvGraphicFramePr" => {
                    self.identity(xml, child, shape)?;
                    let is_notes_footer =
                        shape.role() == Some(Role::Footer) && !self.layouts.is_chosen();
                    if shape.is_hidden || shape.role() == Some(Role::Furniture) || is_notes_footer {
                        return Ok(());
                    }
                }
                "spPr" => self.look(xml, child, shape)?,
                "xfrm" => shape.area = Some(read_area(xml, child)?),
                "blipFill" => self.picture(xml, child, shape)?,
                "txBody" => self.shape_text(xml, child, shape)?,
                "graphic" => self.graphic(xml, child, shape)?,
                "AlternateContent" => {
                    if let Some(branch) = alternative(xml, child)? {
                        self.shape(xml, branch, shape)?;
                    }
                }
                _ => {}
            }
        }
        let Arrow { ends, heads, is_block_arrow } = shape.arrow;
        if is_block_arrow && shape.blocks.is_empty() || heads != [false; 2] || ends != [None; 2] {
            self.arrows.push(std::mem::take(&mut shape.arrow));
        }
        if let Some(placeholder) = shape.placeholder.filter(|found| found.has_bullets())
            && shape.area.is_none()
            && !shape.blocks.is_empty()
        {
            shape.area = self.layouts.inherited(self.package, placeholder)?.area;
        }
        if let [Block::Paragraph(line)] = shape.blocks.as_mut_slice()
            && let [Inline::Image(image)] = line.as_mut_slice()
        {
            image.width = shape.area.and_then(|area| pixels((area.size[0] * 12_700.0) as u64));
        }
        Ok(())
    }

    fn identity(&mut self, xml: &mut Xml, element: Element, shape: &mut Shape) -> Result<()> {
        while let Some(inner) = xml.descendant(element)? {
            match xml.name() {
                "cNvPr" => {
                    shape.id = xml.parse_attr("id");
                    shape.is_hidden = xml.bool_attr("hidden") == Some(true) && !self.options.hidden;
                    if shape.is_hidden {
                        self.note(NoteKind::Hidden, "shapes");
                    }
                    describe(&mut shape.image, xml);
                }
                "hlinkClick" => shape.link = self.link_target(xml),
                "ph" => shape.placeholder = Some(Placeholder::new(xml)),
                "stCxn" => shape.arrow.ends[0] = xml.parse_attr("id"),
                "endCxn" => shape.arrow.ends[1] = xml.parse_attr("id"),
                "videoFile" | "audioFile" | "quickTimeFile" | "wavAudioFile" => {
                    let source = xml.raw_attr("link").and_then(|id| self.relationships.get(id));
                    match source.filter(|found| found.external && found.target.starts_with("http"))
                    {
                        Some(online) => shape.link = Some(online.target.as_str().into()),
                        None => self.note(NoteKind::Dropped, "video and sound"),
                    }
                }
                "extLst" => xml.skip(inner)?,
                _ => {}
            }
        }
        Ok(())
    }

    fn look(&mut self, xml: &mut Xml, element: Element, shape: &mut Shape) -> Result<()> {
        while let Some(child) = xml.child(element)? {
            match xml.name() {
                "xfrm" => shape.area = Some(read_area(xml, child)?),
                "blipFill" => self.picture(xml, child, shape)?,
                "prstGeom" => {
                    shape.arrow.is_block_arrow =
                        xml.raw_attr("prst").is_some_and(|form| form.ends_with("Arrow"));
                }
                "ln" => {
                    while xml.child(child)?.is_some() {
                        let end =
                            ["headEnd", "tailEnd"].iter().position(|name| *name == xml.name());
                        if let Some(end) = end {
                            shape.arrow.heads[end] = matches!(
                                xml.raw_attr("type"),
                                Some("arrow" | "triangle" | "stealth")
                            );
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn picture(&mut self, xml: &mut Xml, fill: Element, shape: &mut Shape) -> Result<()> {
        let Some(blip) = xml.child_named(fill, "blip")? else { return Ok(()) };
        let Some(id) = blip_id(xml, blip)? else { return Ok(()) };
        let source = self.relationships.get(&id).cloned();
        self.add_picture(source.as_ref(), shape)
    }

    pub fn add_picture(&mut self, source: Option<&Relationship>, shape: &mut Shape) -> Result<()> {
        let target = self.pictures.follow(self.package, source, self.receipt, &self.place)?;
        let image = Image { target, ..std::mem::take(&mut shape.image) };
        if !image.target.is_empty() || !image.alt.is_empty() {
            let image = Inline::Image(Box::new(image));
            shape.blocks.push(Block::Paragraph(vec![match shape.link.clone() {
                Some(target) => Inline::link(target, vec![image]),
                None => image,
            }]));
        }
        Ok(())
    }

    fn shape_text(&mut self, xml: &mut Xml, body: Element, shape: &mut Shape) -> Result<()> {
        let mut blocks = self.text_body(xml, body, shape.placeholder, shape.link.as_ref())?.0;
        match shape.role() {
            Some(role @ (Role::MainTitle | Role::Title)) if !blocks.is_empty() => {
                let mut content = Vec::new();
                for block in &mut blocks {
                    block.for_each_line_mut(&mut |line| {
                        unwrap_mark(line, Mark::Strong);
                        content.extend((!content.is_empty()).then(|| Inline::text(" ")));
                        content.append(line);
                    });
                }
                join_lines(&mut content);
                let level = if role == Role::MainTitle { 1 } else { 2 };
                shape.blocks.insert(0, Block::Heading { level, content });
            }
            Some(Role::Footer) if !self.footers.insert(words(&blocks)) => {}
            _ => shape.blocks.append(&mut blocks),
        }
        Ok(())
    }
}

fn words(blocks: &[Block]) -> Text {
    let mut words = String::new();
    walk_blocks(blocks, &mut |block| {
        block.for_each_line(&mut |line| words.extend([&plain_text(line), " "]));
    });
    one_line(&words)
}
