//! Reads a chart as its title and a table of the values that the file has cached for it.

use std::collections::{BTreeMap, BTreeSet};

use ssfmt::{DateSystem, FormatOptions};
use tp_package::{Element, Package, Xml};
use tp_tree::limits::check_table_size;
use tp_tree::{Block, Cell, Inline, Mark, Result, Table, Text, one_line};

use crate::drawing::plain_text;

/// By index, which may have gaps.
type Points = BTreeMap<u32, Text>;

#[derive(Clone, Default)]
struct Series {
    name: Text,
    categories: Points,
    values: Points,
    sizes: Points,
}

#[derive(Default)]
struct Chart {
    title: Text,
    /// The titles of the axes in the file's order, the categories' first. Untitled ones are empty.
    axes: Vec<Text>,
    series: Vec<Series>,
    /// Newer kinds of chart keep their data apart from their series, by id.
    data: BTreeMap<Text, Series>,
    format: FormatOptions,
}

/// Gives nothing where `part` is missing or holds neither a title nor values.
pub fn read(package: &Package, part: &str) -> Result<Vec<Block>> {
    let Some(mut xml) = package.optional_xml(part)? else { return Ok(Vec::new()) };
    let root = xml.root()?;
    let mut chart = Chart::default();
    while let Some(element) = xml.descendant(root)? {
        match xml.name() {
            "date1904" if xml.bool_attr("val") != Some(false) => {
                chart.format.date_system = DateSystem::Date1904
            }
            "title" => chart.title = plain_text(&mut xml, element)?,
            "catAx" | "dateAx" | "valAx" | "axis" => {
                let at =
                    if matches!(xml.name(), "catAx" | "dateAx") { 0 } else { chart.axes.len() };
                let title =
                    xml.child_named(element, "title")?.map(|title| plain_text(&mut xml, title));
                chart.axes.insert(at, title.transpose()?.unwrap_or_default());
                xml.skip(element)?;
            }
            "ser" | "series" => {
                let series = chart.read_series(&mut xml, element)?;
                chart.series.push(series);
            }
            "data" => {
                let id = xml.raw_attr("id").unwrap_or_default().into();
                let data = chart.read_series(&mut xml, element)?;
                chart.data.insert(id, data);
            }
            "extLst" | "spPr" | "txPr" | "legend" | "dLbls" => xml.skip(element)?,
            _ => {}
        }
    }
    chart.into_blocks()
}

impl Chart {
    fn read_series(&mut self, xml: &mut Xml, element: Element) -> Result<Series> {
        let mut series = Series::default();
        while let Some(child) = xml.child(element)? {
            match xml.name() {
                "tx" => series.name = plain_text(xml, child)?,
                "cat" | "xVal" | "strDim" => series.categories = self.read_points(xml, child)?,
                "val" | "yVal" | "numDim" => series.values = self.read_points(xml, child)?,
                "bubbleSize" => series.sizes = self.read_points(xml, child)?,
                "dataId" => {
                    let data = xml.raw_attr("val").and_then(|id| self.data.remove(id));
                    series = Series { name: series.name, ..data.unwrap_or_default() };
                }
                _ => {}
            }
        }
        Ok(series)
    }

    /// Where categories have levels, the innermost comes first, and the outer ones go in front of it.
    fn read_points(&self, xml: &mut Xml, element: Element) -> Result<Points> {
        let mut points = Points::new();
        let mut is_numeric = xml.name() == "numDim";
        let mut code = Text::default();
        while let Some(inner) = xml.descendant(element)? {
            match xml.name() {
                "numCache" | "numLit" => is_numeric = true,
                "formatCode" => code = xml.text(inner)?.into(),
                "lvl" => code = xml.attr("formatCode").unwrap_or_default().into(),
                "pt" => {
                    let index = xml.parse_attr("idx").unwrap_or(points.len() as u32);
                    let own_code = xml.attr("formatCode").map(Text::from);
                    let mut text = one_line(&xml.text(inner)?);
                    if is_numeric {
                        text =
                            self.display(own_code.as_ref().unwrap_or(&code), &text).unwrap_or(text);
                    }
                    let point = points.entry(index).or_default();
                    *point = if point.is_empty() { text } else { text + " / " + point };
                }
                _ => {}
            }
        }
        Ok(points)
    }

    fn display(&self, code: &str, number: &str) -> Option<Text> {
        let value = number.parse::<f64>().ok().filter(|value| value.is_finite())?;
        let code = if code.is_empty() { "General" } else { code };
        Some(ssfmt::format(value, code, &self.format).ok()?.trim().into())
    }

    fn into_blocks(mut self) -> Result<Vec<Block>> {
        self.series.retain(|series| !series.values.is_empty());
        let category_axis =
            if self.axes.is_empty() { Text::default() } else { self.axes.remove(0) };
        self.axes.retain(|title| !title.is_empty());
        let mut blocks = Vec::from_iter(caption(&self.title, &self.axes));
        // Series that share their categories share a table. Those of a scatter chart often do not.
        let shares =
            |a: &Series, b: &Series| b.categories.is_empty() || a.categories == b.categories;
        for group in self.series.chunk_by(shares) {
            blocks.push(Block::Table(Box::new(table(&category_axis, group)?)));
        }
        Ok(blocks)
    }
}

/// The title in bold, then what the `axes` measure. Either may be empty.
pub(crate) fn caption(title: &str, axes: &[Text]) -> Option<Block> {
    let bold = || Inline::Styled(Mark::Strong, vec![Inline::text(title)]);
    let line = match (title, axes.join(", ").as_str()) {
        ("", "") => return None,
        ("", units) => vec![Inline::text(units)],
        (_, "") => vec![bold()],
        (_, units) => vec![bold(), Inline::text(format!(" ({units})"))],
    };
    Some(Block::Paragraph(line))
}

fn table(category_axis: &Text, group: &[Series]) -> Result<Table> {
    let mut columns: Vec<(Text, &Points)> = Vec::new();
    columns.extend(group.first().map(|first| (category_axis.clone(), &first.categories)));
    for series in group {
        columns.push((series.name.clone(), &series.values));
        columns.push((format!("{} (size)", series.name).trim_start().into(), &series.sizes));
    }
    columns.retain(|(_, points)| !points.is_empty());
    let indices: BTreeSet<u32> =
        columns.iter().flat_map(|(_, points)| points.keys().copied()).collect();
    check_table_size(indices.len(), columns.len())?;
    let is_headed = columns.iter().any(|(name, _)| !name.is_empty());
    let header = || columns.iter().map(|(name, _)| Cell::text(name.clone())).collect();
    let mut rows = Vec::from_iter(is_headed.then(header));
    for index in indices {
        let cell = |points: &Points| Cell::text(points.get(&index).cloned().unwrap_or_default());
        rows.push(columns.iter().map(|(_, points)| cell(points)).collect());
    }
    Ok(Table { header_rows: is_headed.into(), rows, ..Table::default() })
}
