//! Lists of objects as tables.

use std::borrow::Cow;

use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use tp_tree::limits::check_table_size;
use tp_tree::{Block, Cell, Inline, Result, Table};

use super::indent::on_one_line;

/// An object's members in order. Unlike a map, it keeps a name that is repeated.
#[derive(Default)]
pub struct Members<'a>(pub Vec<(Cow<'a, str>, &'a RawValue)>);

#[derive(Deserialize)]
struct Borrowed<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Members<'a> {
    pub fn of(value: &'a RawValue) -> Option<Self> {
        serde_json::Deserializer::from_str(value.get()).deserialize_map(Self::default()).ok()
    }
}

impl<'a> Visitor<'a> for Members<'a> {
    type Value = Self;

    fn expecting(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some((Borrowed(name), value)) = map.next_entry()? {
            self.0.push((name, value));
        }
        Ok(self)
    }
}

/// `None` unless the values are objects that share their names and hold mostly plain values.
pub fn table(values: &[&RawValue]) -> Result<Option<Block>> {
    let Some(records) = values.iter().map(|value| Members::of(value)).collect::<Option<Vec<_>>>()
    else {
        return Ok(None);
    };
    let (mut columns, mut header) = (FxHashMap::default(), Vec::new());
    let (mut filled, mut nested) = (0, 0);
    for (row, record) in records.iter().enumerate() {
        for (name, value) in &record.0 {
            let (_, last_row) = columns.entry(name.as_ref()).or_insert_with(|| {
                header.push(Cell::text(name.as_ref()));
                (header.len() - 1, None)
            });
            if last_row.replace(row) == Some(row) {
                return Ok(None);
            }
            filled += 1;
            nested += usize::from(is_nested(value));
        }
    }
    if nested * 2 >= filled || filled * 4 < records.len().saturating_mul(header.len()) {
        return Ok(None);
    }
    check_table_size(records.len(), header.len())?;
    let mut rows = vec![header];
    for record in &records {
        let mut row = vec![Cell::default(); columns.len()];
        for (name, value) in &record.0 {
            row[columns[name.as_ref()].0] = cell(value)?;
        }
        rows.push(row);
    }
    Ok(Some(Block::Table(Box::new(Table { header_rows: 1, rows, ..Table::default() }))))
}

fn is_nested(value: &RawValue) -> bool {
    value.get().starts_with(['{', '['])
}

fn cell(value: &RawValue) -> Result<Cell> {
    let source = value.get();
    if is_nested(value) {
        return Ok(vec![Block::Paragraph(vec![Inline::Code(on_one_line(source)?.into())])].into());
    }
    let string = source.starts_with('"').then(|| serde_json::from_str::<Borrowed>(source).ok());
    Ok(string.flatten().map_or_else(|| Cell::text(source), |text| Cell::text(text.0)))
}
