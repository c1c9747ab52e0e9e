//! Reads one slide: its title, then its shapes as they lie, then its notes.

use rustc_hash::FxHashMap;
use tp_package::{Element, Xml};
use tp_tree::{
    Block, Inline, Item, List, Mark, NoteKind, Result, Text, plain_text, walk_blocks,
    walk_inlines_mut,
};

use crate::line::unwrap_mark;
use crate::odf::{Reader, is_shape, pixels};
use crate::reading_order::{self, Area};
use crate::slides;

const POINTS_PER_PIXEL: f32 = 0.75;
const MAX_LABEL_CHARS: usize = 80;

struct Shape {
    area: Area,
    blocks: Vec<Block>,
}

struct Connector {
    ends: (Text, Text),
    heads: [bool; 2],
    label: Text,
}

#[derive(Default)]
struct Slide {
    title: Vec<Inline>,
    has_subtitle: bool,
    notes: Vec<Block>,
    comments: Vec<Block>,
    /// The words of the shapes that connectors may name, by id.
    labels: FxHashMap<Text, Text>,
    connectors: Vec<Connector>,
}

pub fn read(
    reader: &mut Reader,
    xml: &mut Xml,
    page: Element,
    is_hidden: bool,
) -> Result<Vec<Block>> {
    let name = xml.attr("name").map(|name| Inline::Anchor(name.into()));
    let mut slide = Slide::default();
    let shapes = slide.read_group(reader, xml, page)?;
    let connections = slide.connections(reader);
    let mut blocks = Vec::new();
    if !slide.title.is_empty() {
        slide.title.extend(name);
        blocks.push(Block::Heading {
            level: if slide.has_subtitle { 1 } else { 2 },
            content: slide.title,
        });
    }
    blocks.extend(is_hidden.then(slides::hidden_label));
    blocks.extend(shapes.blocks.into_iter().chain(connections));
    blocks.append(&mut slide.comments);
    blocks.extend(slides::speaker_notes(slide.notes));
    Ok(blocks)
}

impl Slide {
    /// The shapes of a group stay together.
    fn read_group(&mut self, reader: &mut Reader, xml: &mut Xml, parent: Element) -> Result<Shape> {
        let mut shapes = Vec::new();
        while let Some(element) = xml.child(parent)? {
            match xml.name() {
                "g" if xml.raw_attr("display") != Some("none") => {
                    shapes.push(self.read_group(reader, xml, element)?)
                }
                "notes" => self.notes = Self::default().read_group(reader, xml, element)?.blocks,
                "annotation" if reader.admits_comment() => {
                    self.comments.push(Block::Quote(reader.annotation(xml, element)?));
                }
                "connector" => {
                    let end = |name| Text::from(xml.raw_attr(name).unwrap_or_default());
                    let (ends, style) =
                        ((end("start-shape"), end("end-shape")), reader.styles.drawing(xml));
                    let heads =
                        [style.arrow_at_start, style.arrow_at_end].map(|head| head == Some(true));
                    let label = words(&reader.blocks(xml, element)?).into();
                    self.connectors.push(Connector { ends, heads, label });
                }
                name if is_shape(name) => shapes.extend(self.read_shape(reader, xml, element)?),
                _ => {}
            }
        }
        shapes.retain(|shape| !shape.blocks.is_empty());
        Ok(in_reading_order(shapes))
    }

    fn read_shape(
        &mut self,
        reader: &mut Reader,
        xml: &mut Xml,
        element: Element,
    ) -> Result<Option<Shape>> {
        let class = xml.raw_attr("class").unwrap_or_default();
        let is_empty = xml.bool_attr("placeholder") == Some(true);
        if is_empty || matches!(class, "page-number" | "date-time") {
            return Ok(None);
        }
        let is_title = class == "title";
        self.has_subtitle |= class == "subtitle";
        let area = area(xml);
        let id = xml.raw_attr("id").map(Text::from);
        let blocks = reader.shape(xml, element)?;
        let label = || words(&blocks).chars().take(MAX_LABEL_CHARS).collect::<Text>();
        self.labels.extend(id.map(|id| (id, label())).filter(|(_, label)| !label.is_empty()));
        if is_title && self.title.is_empty() {
            self.title = joined_lines(&blocks);
            unwrap_mark(&mut self.title, Mark::Strong);
            return Ok(None);
        }
        Ok(Some(Shape { area, blocks }))
    }

    /// What the connectors join, as a list.
    fn connections(&self, reader: &mut Reader) -> Option<Block> {
        let mut items = Vec::new();
        for Connector { ends, heads, label } in &self.connectors {
            let mut line = match self.labels.get(&ends.0).zip(self.labels.get(&ends.1)) {
                Some((start, end)) => slides::connection(start, end, *heads),
                None => {
                    reader.note(NoteKind::Dropped, "lines and arrows");
                    String::new()
                }
            };
            line.extend([if line.is_empty() || label.is_empty() { "" } else { ": " }, label]);
            items.extend((!line.is_empty()).then(|| Item::from(vec![Block::paragraph(line)])));
        }
        (!items.is_empty()).then(|| Block::List(Box::new(List { items, ..List::default() })))
    }
}

/// Of the shape just reached. A turned shape gives it as a translation.
fn area(xml: &Xml) -> Area {
    let moved = xml.raw_attr("transform").and_then(|steps| steps.split_once("translate"));
    let mut moved = moved.map_or("", |(_, rest)| rest).split(['(', ')', ' ']).filter_map(pixels);
    let length = |name| xml.raw_attr(name).and_then(pixels);
    let corner = [("x", "x1"), ("y", "y1")].map(|(of_box, of_line)| {
        length(of_box).or_else(|| length(of_line)).unwrap_or(0.0) + moved.next().unwrap_or(0.0)
    });
    let size = ["width", "height"].map(|name| length(name).unwrap_or(0.0));
    let points = |pixels: f32| pixels * POINTS_PER_PIXEL;
    Area { corner: corner.map(points), size: size.map(points) }
}

fn in_reading_order(mut shapes: Vec<Shape>) -> Shape {
    reading_order::sort(&mut shapes, |shape| shape.area);
    let areas = || shapes.iter().map(|shape| shape.area);
    let corner = [0, 1].map(|axis| areas().map(|area| area.corner[axis]).fold(f32::MAX, f32::min));
    let size = [0, 1].map(|axis| {
        areas().map(|area| area.corner[axis] + area.size[axis] - corner[axis]).fold(0.0, f32::max)
    });
    Shape {
        area: Area { corner, size },
        blocks: shapes.into_iter().flat_map(|shape| shape.blocks).collect(),
    }
}

fn joined_lines(blocks: &[Block]) -> Vec<Inline> {
    let mut inlines = Vec::new();
    walk_blocks(blocks, &mut |block| {
        block.for_each_line(&mut |line| {
            inlines.extend((!inlines.is_empty()).then_some(Inline::LineBreak));
            inlines.extend(line.iter().cloned());
        })
    });
    walk_inlines_mut(&mut inlines, &mut |inline| {
        if *inline == Inline::LineBreak {
            *inline = Inline::text(" ")
        }
    });
    inlines
}

fn words(blocks: &[Block]) -> String {
    plain_text(&joined_lines(blocks))
}
