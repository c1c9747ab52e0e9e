use tp_office::csv::read;

use super::rows;

fn table(text: &str) -> Vec<String> {
    rows(read, text.as_bytes()).0
}

#[test]
fn every_separator_and_line_end_gives_the_same_table() {
    for separator in [",", ";", "\t", "|"] {
        for line_end in ["\n", "\r\n", "\r"] {
            let text = "name_price\nTea_\"1,5\"\n\"a;b\"_2\n"
                .replace('_', separator)
                .replace('\n', line_end);
            let (lines, notes) = rows(read, text.as_bytes());
            assert_eq!(lines, ["--", "name|price", "Tea|1,5", "a;b|2"], "{text:?}");
            assert_eq!(notes, [""; 0]);
        }
    }
}

#[test]
fn decimal_commas_are_no_separators() {
    assert_eq!(table("a;b\n1,5;2,5\n3,5;4,5"), ["--", "a|b", "1,5|2,5", "3,5|4,5"]);
    let (lines, notes) = rows(read, b"1,5;2,5\n3,5;4,5");
    assert_eq!(lines, ["--", "1,5|2,5", "3,5|4,5"]);
    assert_eq!(notes, ["guessed: the separator is ';'"]);
}

#[test]
fn a_sep_line_decides() {
    assert_eq!(table("sep=^\r\na,b^c\r\n1,2^3\r\n"), ["--", "a,b|c", "1,2|3"]);
}

#[test]
fn other_encodings_keep_their_accents() {
    let expected = ["--", "Straße|Größe", "München|schön"];
    assert_eq!(rows(read, b"Stra\xDFe;Gr\xF6\xDFe\nM\xFCnchen;sch\xF6n").0, expected);
    let utf16 = "\u{FEFF}Straße\tGröße\nMünchen\tschön".encode_utf16().flat_map(u16::to_le_bytes);
    assert_eq!(rows(read, &utf16.collect::<Vec<_>>()).0, expected);
}

#[test]
fn text_stays_text_and_blanks_stay_blank() {
    assert_eq!(table("a,b,c,d\nNA,,007,=1+1"), ["--", "a|b|c|d", "NA||007|=1+1"]);
}

#[test]
fn a_title_stands_above_the_table() {
    for top in ["Sales in May\n", "Sales in May,,\n,,\n", "\nSales in May\n\n"] {
        assert_eq!(
            table(&format!("{top}a,b,c\n1,2,3\n")),
            ["Sales in May", "--", "a|b|c", "1|2|3"]
        );
    }
    assert_eq!(table(",value\nx,1\ny,2"), ["--", "|value", "x|1", "y|2"]);
}

#[test]
fn blank_rows_do_not_cut_a_table() {
    assert_eq!(
        table("a,b\n\nx,y\nz,w\n,\n\nu,v\ns,t\n\n"),
        ["--", "a|b", "x|y", "z|w", "u|v", "s|t"]
    );
}

#[test]
fn a_second_header_begins_a_second_table() {
    assert_eq!(
        table("item,cost\nTea,1\n\nStaff\nname,age\nAda,36\n\nSource: the books"),
        ["--", "item|cost", "Tea|1", "Staff", "--", "name|age", "Ada|36", "Source: the books"]
    );
}

#[test]
fn ragged_rows_lose_nothing() {
    assert_eq!(table("a,b\n1\n2,3,4"), ["--", "a|b|", "1||", "2|3|4"]);
}

#[test]
fn an_unclosed_quotation_mark_does_not_swallow_the_file() {
    let (lines, notes) = rows(read, b"a,b\n1,\"big\n2,small\n");
    assert_eq!(lines, ["--", "a|b", "1|\"big", "2|small"]);
    assert_eq!(notes, ["guessed: a quotation mark that is never closed is text (line 2)"]);
}

#[test]
fn pipes_in_a_field_invent_no_columns() {
    let markdown = super::convert(read, b"a,b\nx|y,2\nz,3", super::PLAIN).0;
    assert_eq!(markdown, "| a | b |\n| --- | --- |\n| x\\|y | 2 |\n| z | 3 |");
}

#[test]
fn tables_side_by_side_keep_their_own_headers() {
    assert_eq!(
        table("a,b,,,\n1,2,,,\n3,4,,c,d\n5,6,,7,8"),
        ["--", "a|b", "1|2", "3|4", "5|6", "--", "c|d", "7|8"]
    );
    assert_eq!(table("a,b,,c,d\n1,2,,7,8"), ["--", "a|b|c|d", "1|2|7|8"]);
}

#[test]
fn a_terminals_colour_codes_leave_nothing_in_the_cells() {
    assert_eq!(
        rows(read, b"job,state\nbuild,\x1B[1;31mfailed\x1B[0m\n").0,
        ["--", "job|state", "build|failed"]
    );
}

#[test]
fn one_column_keeps_its_decimal_commas() {
    let lines = rows(read, "Preis\n1,5\n-1.200,25 €\n3\n".as_bytes()).0;
    assert_eq!(lines, ["--", "Preis", "1,5", "-1.200,25 €", "3"]);
    assert_eq!(rows(read, b"Sizes\nx,y\n1,5\n").0, ["Sizes", "--", "x|y", "1|5"]);
}

#[test]
fn only_what_cannot_be_a_value_leaves_the_foot_of_its_table() {
    let below = |rest: &str| table(&format!("name,state\nAda King,paid\n\n{rest}"))[3..].join("/");
    assert_eq!(below("Mary Somerville"), "Mary Somerville|");
    assert_eq!(below(",not yet paid"), "|not yet paid");
    assert_eq!(
        below("Mary Somerville\n\nNotes:\nAll rounded"),
        "Mary Somerville|/Notes:/All rounded"
    );
    assert_eq!(below("The list was closed in March"), "The list was closed in March");
    assert_eq!(below(",,,See over"), "See over");
}

#[test]
fn a_header_over_figures_parts_a_table_from_the_form_above_it() {
    assert_eq!(
        table("Number,A7,,Town,Leeds\nCustomer,Ada\n\nItem,Count,Price\nTea,2,3"),
        ["--", "Number|A7|Town|Leeds", "Customer|Ada||", "--", "Item|Count|Price", "Tea|2|3"]
    );
}

#[test]
fn a_row_with_no_figures_yet_is_no_header() {
    assert_eq!(
        table("Name,Q1,Q2\nAda,1,2\n\nBo,N/A,tbd\nCy,3,4"),
        ["--", "Name|Q1|Q2", "Ada|1|2", "Bo|N/A|tbd", "Cy|3|4"]
    );
}
