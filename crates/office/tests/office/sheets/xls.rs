use std::io::{Cursor, Write};

use tp_office::xls::read;

use super::{HIDDEN, PLAIN, convert, refusal};

fn record(kind: u16, words: &[u16], bytes: &[u8]) -> Vec<u8> {
    let head = [kind, (2 * words.len() + bytes.len()) as u16];
    head.iter()
        .chain(words)
        .flat_map(|word| word.to_le_bytes())
        .chain(bytes.iter().copied())
        .collect()
}

/// The stream of a workbook with a percentage, a raised digit, a hidden row and a hidden column.
pub fn stream(first_records: &[u8]) -> Vec<u8> {
    let begin = |kind| record(0x0809, &[0x0600, kind], &[0; 12]);
    let font = |script| record(0x0031, &[200, 0, 0, 400, script, 0, 0], b"\x01\0A");
    let number = |row, column, value: f64| record(0x0203, &[row, column, 1], &value.to_le_bytes());
    let globals = |sheet_offset| {
        [
            begin(0x05),
            first_records.to_vec(),
            font(0),
            font(1),
            record(0x041E, &[200, 4], b"\x000.0%"),
            record(0x00E0, &[0, 0], &[0; 16]),
            record(0x00E0, &[0, 200], &[0; 16]),
            record(0x0085, &[sheet_offset, 0, 0], b"\x05\0Costs"),
            record(0x00FC, &[2, 0, 2, 0], b"\x04\0\0Rate\x03\0\x08\x01\x00103\x02\0\x01\0"),
            record(0x000A, &[], &[]),
        ]
        .concat()
    };
    [
        globals(globals(0).len() as u16),
        begin(0x10),
        record(0x007D, &[2, 2, 0, 0, 1, 0], &[]),
        record(0x0208, &[2, 0, 1, 255, 0, 0, 0x120, 0], &[]),
        record(0x00FD, &[0, 0, 0, 0, 0], &[]),
        record(0x00FD, &[0, 1, 0, 1, 0], &[]),
        number(1, 0, 0.075),
        number(1, 2, 0.5),
        number(2, 0, 0.25),
        record(0x000A, &[], &[]),
    ]
    .concat()
}

pub fn compound_file(stream: &[u8]) -> Vec<u8> {
    let mut file =
        cfb::CompoundFile::create_with_version(cfb::Version::V3, Cursor::new(Vec::new())).unwrap();
    file.create_stream("Workbook").unwrap().write_all(stream).unwrap();
    file.into_inner().into_inner()
}

#[test]
fn formats_scripts_and_hidden_lines_are_heeded() {
    let file = compound_file(&stream(&[]));
    let (markdown, notes) = convert(read, &file, PLAIN);
    assert!(
        markdown.ends_with("## Costs\n\n| Rate | 10<sup>3</sup> |\n| --- | --- |\n| 7.5% | |"),
        "{markdown}"
    );
    assert_eq!(notes, ["hidden: rows (sheet Costs)", "hidden: columns (sheet Costs)"]);
    let all = convert(read, &file, HIDDEN).0;
    assert!(all.contains("50.0%") && all.contains("25.0%"), "{all}");
}

#[test]
fn encrypted_and_damaged_files_are_refused() {
    let password = record(0x002F, &[1, 1, 1], &[7; 48]);
    assert_eq!(refusal(read, &compound_file(&stream(&password))), "encrypted");
    assert_eq!(refusal(read, &compound_file(&stream(&[]))[..600]), "damaged");
}

#[test]
fn the_author_is_read_in_the_code_page_of_the_properties() {
    let summary_id = b"\xE0\x85\x9F\xF2\xF9\x4F\x68\x10\xAB\x91\x08\x00\x2B\x27\xB3\xD9";
    let cases: [(u32, &[u8], &str); 3] = [
        (950, b"\xA4\xA4\xA4\xE5", "中文"),
        (65001, "Büro".as_bytes(), "Büro"),
        (1252, b"B\xFCro", "Büro"),
    ];
    for (page, name, author) in cases {
        let numbers = |all: &[u32]| all.iter().flat_map(|n| n.to_le_bytes()).collect::<Vec<_>>();
        let set = numbers(&[48, 0, 2, 1, 24, 4, 32, 2, page, 0x1E, name.len() as u32]);
        let summary = [&numbers(&[0xFFFE, 0, 0, 0, 0, 0, 1])[..], summary_id, &set, name].concat();
        let mut file = cfb::CompoundFile::open(Cursor::new(compound_file(&stream(&[])))).unwrap();
        file.create_stream("\u{5}SummaryInformation").unwrap().write_all(&summary).unwrap();
        let markdown = convert(read, &file.into_inner().into_inner(), PLAIN).0;
        assert!(markdown.contains(&format!("author: {author}\n")), "{markdown}");
    }
}

#[test]
fn a_header_for_printing_is_reported() {
    let mut records = stream(&[]);
    let end = records.len() - 4;
    records.splice(end..end, record(0x0014, &[7], b"\0&CDraft"));
    let notes = convert(read, &compound_file(&records), PLAIN).1;
    assert_eq!(notes[0], "dropped: headers and footers for printing (sheet Costs)");
}
