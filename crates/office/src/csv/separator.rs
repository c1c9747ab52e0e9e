//! Finds the character between a file's fields.

use rustc_hash::FxHashMap;
use tp_tree::{NoteKind, Receipt};

use super::reader;

const SAMPLE_RECORDS: usize = 100;
const SAMPLE_BYTES: usize = 256 << 10;

/// The later wins a tie: commas are common inside fields, and tabs are rare.
const CANDIDATES: [u8; 4] = *b",|;\t";

/// The separator that Excel's `sep=;` line names, and the text after that line.
pub fn declared(text: &str) -> Option<(u8, &str)> {
    let (line, rest) = text.split_once(['\r', '\n'])?;
    match line.trim_matches('"').as_bytes() {
        [name @ .., b'=', separator] if name.eq_ignore_ascii_case(b"sep") => {
            Some((*separator, rest))
        }
        _ => None,
    }
}

/// The separator that gives the most records of one width. It is noted only where another fits as well.
pub fn guess(text: &str, receipt: &mut Receipt) -> u8 {
    let sample = &text.as_bytes()[..text.len().min(SAMPLE_BYTES)];
    let mut fits = CANDIDATES.map(|separator| (fit(sample, separator), separator));
    fits.sort_by_key(|(fit, _)| *fit);
    let [.., (second_fit, _), (best_fit, best)] = fits;
    if best_fit == 0 {
        return b',';
    }
    if best == b',' && is_column_of_decimals(text) {
        receipt.note(NoteKind::Guessed, "it has one column, and its commas are decimal commas", "");
        return b';';
    }
    if second_fit == best_fit {
        let what = format!("the separator is {:?}", char::from(best));
        receipt.note(NoteKind::Guessed, &what, "");
    }
    best
}

/// A sheet of one column is saved with no separator at all, so its heading alone lacks a comma.
fn is_column_of_decimals(text: &str) -> bool {
    let is_number = |line: &str| {
        let line = line.trim_matches(|sign: char| !sign.is_alphanumeric() && sign != ',');
        let (whole, fraction) = line.split_once(',').unwrap_or((line, "0"));
        whole.split('.').chain([fraction]).all(|digits| digits.parse::<u64>().is_ok())
    };
    let mut lines = text.lines().filter(|line| !line.is_empty()).take(SAMPLE_RECORDS);
    lines.next().is_some_and(|heading| !heading.contains(',')) && lines.all(is_number)
}

/// In hundredths: the share of records with the commonest width, and half the share of other split ones.
fn fit(sample: &[u8], separator: u8) -> usize {
    if memchr::memchr(separator, sample).is_none() {
        return 0;
    }
    let mut widths = FxHashMap::<usize, usize>::default();
    let mut records = 0;
    let mut reader = reader(separator).from_reader(sample);
    let mut record = csv::ByteRecord::new();
    while records < SAMPLE_RECORDS && reader.read_byte_record(&mut record).unwrap_or(false) {
        records += 1;
        // Splitting at the wrong character cuts quoted fields open.
        let cut_open = record
            .iter()
            .any(|field| field.ends_with(b"\"") && memchr::memchr_iter(b'"', field).count() == 1);
        if record.len() > 1 && !cut_open {
            *widths.entry(record.len()).or_default() += 1;
        }
    }
    let split: usize = widths.values().sum();
    let commonest = widths.into_values().max().unwrap_or(0);
    // A few stray characters in a file of one column are no separator.
    if split * 4 <= records { 0 } else { 50 * (split + commonest) / records }
}
