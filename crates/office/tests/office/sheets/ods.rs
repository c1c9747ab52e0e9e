use tp_office::ods::read;

use super::{HIDDEN, PLAIN, REVIEW, convert, flat, refusal, rows, zipped};

const STYLES: &str =
    r#"<style name="off" family="table"><table-properties display="false"/></style>"#;

pub const SHEETS: &str = r#"<spreadsheet><table name="Costs">
    <table-column number-columns-repeated="2"/><table-column visibility="collapse"/>
    <table-header-rows><table-row><table-cell number-columns-spanned="2"><p>Share</p></table-cell>
      <covered-table-cell/><table-cell><p>secret</p></table-cell><table-cell><p>Note</p></table-cell></table-row></table-header-rows>
    <table-row number-rows-repeated="2"><table-cell value="0.075" number-columns-repeated="2"><p>7,5 %</p></table-cell></table-row>
    <table-row visibility="filter"><table-cell><p>filtered</p></table-cell></table-row>
    <table-row><table-cell value-type="percentage" value="0.5"/><table-cell time-value="PT26H30M">
      <annotation><creator>Ada</creator><p>too long</p></annotation></table-cell></table-row>
    <table-row number-rows-repeated="1048000"><table-cell number-columns-repeated="16384"/></table-row>
    </table><table name="Pay" style-name="off"><table-row><table-cell><p>salary</p></table-cell></table-row></table></spreadsheet>"#;

#[test]
fn cells_read_as_they_show_in_either_container() {
    let text = flat(STYLES, SHEETS);
    for file in [text.as_bytes(), &zipped(&[("content.xml", &text)])] {
        let (lines, notes) = rows(read, file);
        assert_eq!(lines, ["--", "Share|Note", "7,5 %|7,5 %|", "7,5 %|7,5 %|", "50%|26:30:00|"]);
        assert_eq!(notes.len(), 4, "{notes:?}");
        assert!(notes.contains(&"hidden: sheets (sheet Pay)".into()));
        assert!(convert(read, file, PLAIN).0.contains(r#"<th colspan="2">Share</th>"#));
    }
}

#[test]
fn hidden_parts_and_comments_show_when_asked_for() {
    let file = flat(STYLES, SHEETS);
    let all = convert(read, file.as_bytes(), HIDDEN).0;
    assert!(["secret", "filtered", "salary"].iter().all(|word| all.contains(word)), "{all}");
    assert!(convert(read, file.as_bytes(), REVIEW).0.ends_with("**Comment by Ada:** too long"));
}

#[test]
fn a_cell_repeated_without_end_is_refused() {
    let sheet = r#"<spreadsheet><table><table-row number-rows-repeated="1000000">
        <table-cell number-columns-repeated="16000"><p>x</p></table-cell></table-row></table></spreadsheet>"#;
    assert_eq!(refusal(read, flat("", sheet).as_bytes()), "over_limit");
}

#[test]
fn an_encrypted_file_is_refused() {
    let manifest = "<m:manifest><m:file-entry><m:encryption-data/></m:file-entry></m:manifest>";
    let file = zipped(&[("META-INF/manifest.xml", manifest), ("content.xml", "scrambled")]);
    for reader in [read, tp_office::odt::read, tp_office::odp::read] {
        assert_eq!(refusal(reader, &file), "encrypted");
    }
}

#[test]
fn a_header_for_printing_is_reported_where_it_has_words_of_its_own() {
    let file = r#"<document><styles><style name="s" family="table" master-page-name="Own"/></styles><master-styles>
        <master-page name="Default"><header><p><sheet-name>Plain</sheet-name></p></header>
          <footer><p>Page <page-number>1</page-number></p></footer></master-page>
        <master-page name="Own"><header><region-left><p>Draft</p></region-left></header></master-page></master-styles>
        <body><spreadsheet><table name="Plain"/><table name="Costs" style-name="s"/></spreadsheet></body></document>"#;
    assert_eq!(
        rows(read, file.as_bytes()).1,
        ["dropped: headers and footers for printing (sheet Costs)"]
    );
}
