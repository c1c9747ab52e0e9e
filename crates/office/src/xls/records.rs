//! Takes from the workbook's records what the library keeps to itself or passes over: format
//! codes, hidden rows and columns, scripts, and where drawings lie. [MS-XLS] has their layouts.

use std::borrow::Cow;
use std::io::Cursor;

use office_oxide::cfb::CfbReader;
use office_oxide::xls::comment::txo_text;
use rustc_hash::FxHashMap;
use tp_tree::{Marks, ReadOptions, Text};

use super::drawings::{Drawing, Drawings};
use super::scripts::{self, Runs};
use crate::sheet::{Formats, Hidden, Position, has_own_words};

const BOF: u16 = 0x0809;
const EOF: u16 = 0x000A;
const CONTINUE: u16 = 0x003C;
const FILE_PASS: u16 = 0x002F;
const DATE_1904: u16 = 0x0022;
const FORMAT: u16 = 0x041E;
const FONT: u16 = 0x0031;
const SST: u16 = 0x00FC;
const LABEL_SST: u16 = 0x00FD;
const XF: u16 = 0x00E0;
const HEADER: u16 = 0x0014;
const FOOTER: u16 = 0x0015;
const ROW: u16 = 0x0208;
const COL_INFO: u16 = 0x007D;
const MSO_DRAWING: u16 = 0x00EC;
const OBJ: u16 = 0x005D;
const TXO: u16 = 0x01B6;

const BIFF8: u16 = 0x0600;
const WORKSHEET: u16 = 0x10;
const CHART: u16 = 0x20;
const MACRO_SHEET: u16 = 0x40;
const NOTE_OBJECT: u16 = 0x19;

#[derive(Default)]
pub struct SheetRecords {
    pub hidden: Hidden,
    /// Each with its first row.
    pub drawings: Vec<(u32, Drawing)>,
    pub charts: u64,
    pub has_print_margins: bool,
    /// The cells with raised or lowered parts.
    pub scripts: FxHashMap<Position, Runs>,
}

/// `None` for the formats before Excel 5, and where the records are encrypted.
pub fn scan(bytes: &[u8], options: &ReadOptions) -> Option<(Formats, Vec<SheetRecords>)> {
    let mut file = CfbReader::new(Cursor::new(bytes)).ok()?;
    let stream = file.open_stream("Workbook").or_else(|_| file.open_stream("Book")).ok()?;
    let is_biff8 = word(&stream, 4) == Some(BIFF8);
    let mut records = Records(&stream);
    let (mut fonts, mut scripts) = (Vec::new(), FxHashMap::default());
    let mut formats = Formats::new(options.hidden);
    while let Some((kind, data)) = records.next().filter(|(kind, _)| *kind != EOF) {
        match kind {
            FILE_PASS => return None,
            DATE_1904 if word(data, 0) == Some(1) => formats.count_days_from_1904(),
            FORMAT => formats.codes.extend(format_code(data, is_biff8)),
            FONT => fonts.push(scripts::font_marks(data)),
            SST if fonts.iter().any(|marks| *marks != Marks::NONE) => {
                scripts =
                    scripts::find(std::iter::once(data).chain(records.continuations()), &fonts)
            }
            XF => formats.styles.push(word(data, 2).unwrap_or(0).into()),
            _ => {}
        }
    }
    let mut sheets = Vec::new();
    while let Some((_, data)) = records.find(|(kind, _)| *kind == BOF) {
        let mut sheet = scan_sheet(&mut records, &scripts, is_biff8);
        let kind = word(data, 2).unwrap_or(WORKSHEET);
        sheet.charts += u64::from(kind == CHART);
        sheets.extend(matches!(kind, WORKSHEET | CHART | MACRO_SHEET).then_some(sheet));
    }
    Some((formats, sheets))
}

fn scan_sheet(
    records: &mut Records,
    scripts: &FxHashMap<u32, Runs>,
    is_biff8: bool,
) -> SheetRecords {
    let mut sheet = SheetRecords::default();
    let mut drawings = Drawings::default();
    let (mut depth, mut is_note) = (0_u32, false);
    while let Some((kind, data)) = records.next() {
        let number = |at| u32::from(word(data, at).unwrap_or(0));
        match kind {
            BOF => (depth, sheet.charts) = (depth + 1, sheet.charts + 1),
            EOF if depth == 0 => break,
            EOF => depth -= 1,
            _ if depth > 0 => {}
            ROW if number(12) & 0x20 != 0 => sheet.hidden.rows.hide(number(0), number(0)),
            COL_INFO if number(8) & 1 != 0 => sheet.hidden.columns.hide(number(0), number(2)),
            LABEL_SST if !scripts.is_empty() => {
                let runs = scripts.get(&(number(6) | number(8) << 16));
                sheet.scripts.extend(runs.map(|runs| ((number(0), number(2)), runs.clone())));
            }
            HEADER | FOOTER => {
                sheet.has_print_margins |=
                    string(data, is_biff8).is_some_and(|text| has_own_words(&text))
            }
            MSO_DRAWING => drawings.shapes(&records.continued(data)),
            OBJ => is_note = word(data, 4) == Some(NOTE_OBJECT),
            TXO if !is_note => drawings.text(txo_text(&records.continued(data))),
            _ => {}
        }
    }
    SheetRecords { drawings: drawings.found, ..sheet }
}

fn format_code(data: &[u8], is_biff8: bool) -> Option<(u32, Text)> {
    Some((word(data, 0)?.into(), string(data.get(2..)?, is_biff8)?))
}

/// A string that fills the rest of its record.
fn string(data: &[u8], is_biff8: bool) -> Option<Text> {
    let characters = data.get(if is_biff8 { 3 } else { 1 }..)?;
    Some(if is_biff8 && data.get(2)? & 1 == 1 {
        Text::from_utf16_lossy(
            characters.chunks(2).filter_map(|unit| word(unit, 0)).collect::<Vec<_>>(),
        )
    } else {
        characters.iter().map(|&byte| if byte == 0x80 { '€' } else { byte.into() }).collect()
    })
}

pub fn word(data: &[u8], at: usize) -> Option<u16> {
    data.get(at..)?.first_chunk().copied().map(u16::from_le_bytes)
}

#[derive(Clone)]
struct Records<'a>(&'a [u8]);

impl<'a> Records<'a> {
    fn continuations(&self) -> impl Iterator<Item = &'a [u8]> {
        self.clone().take_while(|(kind, _)| *kind == CONTINUE).map(|(_, data)| data)
    }

    /// `data` with the records that continue it.
    fn continued(&self, data: &'a [u8]) -> Cow<'a, [u8]> {
        let mut whole = Cow::Borrowed(data);
        for more in self.continuations() {
            whole.to_mut().extend_from_slice(more);
        }
        whole
    }
}

impl<'a> Iterator for Records<'a> {
    type Item = (u16, &'a [u8]);

    fn next(&mut self) -> Option<Self::Item> {
        let (kind, length) = (word(self.0, 0)?, word(self.0, 2)?);
        let (data, rest) = self.0.get(4..)?.split_at_checked(length.into())?;
        self.0 = rest;
        Some((kind, data))
    }
}
