//! Values under their display formats.

use super::xlsx::workbook;
use super::{HIDDEN, convert, rows};

/// `format` is a code, or the id of a built-in format.
pub fn formatted(format: &str, cell: &str, more: &[(&str, &str)]) -> Vec<u8> {
    let id = format.strip_prefix("id ").unwrap_or("200");
    let code = format.replace('<', "&lt;");
    let styles = format!(
        "<styleSheet><numFmts><numFmt numFmtId='200' formatCode='{code}'/></numFmts>
        <cellXfs><xf numFmtId='{id}'/></cellXfs></styleSheet>"
    );
    let kind = if cell.parse::<f64>().is_ok() { "n" } else { "str" };
    let sheet = format!("<sheetData><row><c t='{kind}'><v>{cell}</v></c></row></sheetData>");
    workbook(&sheet, &[&[("xl/styles.xml", &*styles)], more].concat())
}

fn shown(file: &[u8]) -> String {
    rows(tp_office::xlsx::read, file).0.pop().unwrap_or_default()
}

#[test]
fn values_show_as_in_excel() {
    for (format, value, expected) in [
        ("0.0%", "0.075", "7.5%"),
        ("id 4", "-1234567.891", "-1,234,567.89"),
        ("id 14", "45000", "2023-03-15"),
        ("id 46", "1.5", "36:00:00"),
        ("00000", "42", "00042"),
        ("0.00", "1.005", "1.01"),
        ("$0.00", "1.005", "$1.01"),
        ("0.00", "-0.001", "0.00"),
        ("$0.00", "-0.001", "$0.00"),
        ("#,##0.00\\ [$€-407]", "1234.5", "1,234.50 €"),
        (r#"_($* #,##0_);_($* (#,##0);_($* "-"_);_(@_)"#, "-1200", "$(1,200)"),
        ("0,", "1234567", "1235"),
        (r#"0.0,,"M""#, "1250000", "1.3M"),
        ("# ?/?", "2.75", "2 3/4"),
        ("0.00E+00", "12345", "1.23E+04"),
        ("General;[Red]-General", "-1234.5", "-1234.5"),
        (r#"General" kg""#, "-2.5", "-2.5 kg"),
        (r#"0.0" km/h""#, "2.5", "2.5 km/h"),
        ("General", "82.608695652173907", "82.60869565"),
        ("General", "4E-7", "0.0000004"),
        ("@", "12.5", "12.5"),
        (r#""No. "@"#, "seven", "No. seven"),
        ("0;-0;;@", "0", ""),
        ("d mmm yyyy", "45000", "15 Mar 2023"),
        ("yyyy-mm-dd hh:mm:ss", "45000.999999", "2023-03-16 00:00:00"),
        ("yyyy-mm-dd", "-5", "-5"),
        ("ss.000000000000", "0.5", "0.5"),
        ("[h]:mm", "-0.5", "-12:00"),
        ("[$-411]ge.m.d", "45000", "2023-03-15"),
    ] {
        assert_eq!(shown(&formatted(format, value, &[])), expected, "{value} as {format}");
    }
}

#[test]
fn days_may_count_from_1904() {
    let list = r#"<workbook><workbookPr date1904="1"/><sheets><sheet name="S" r:id="r0"/></sheets></workbook>"#;
    assert_eq!(shown(&formatted("id 14", "1", &[("xl/workbook.xml", list)])), "1904-01-02");
}

#[test]
fn a_format_that_hides_its_cell_is_heeded() {
    for value in ["42", "secret"] {
        let file = formatted(";;;", value, &[]);
        let (lines, notes) = rows(tp_office::xlsx::read, &file);
        assert_eq!(lines, [""; 0]);
        assert_eq!(notes, ["hidden: cells that their format hides (sheet Costs)"]);
        assert!(convert(tp_office::xlsx::read, &file, HIDDEN).0.contains(value));
    }
}
