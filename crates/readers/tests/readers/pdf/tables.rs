//! Tables.

use super::builder::{Pdf, lines, text};
use super::{PROSE, one_page, read, row, ruled_row};

/// A row that is written cell by cell, with no lines around it.
fn cells(top: u32, cells: [&[&str]; 3]) -> String {
    (0..).zip(cells).map(|(column, cell)| lines(80 + column * 120, top, cell)).collect()
}

fn rule(y: u32) -> String {
    format!("72 {y} m 432 {y} l S\n")
}

fn ships(top: u32) -> String {
    row(top, ["Ada", "10", "12"]) + &row(top - 16, ["Bo", "20", "21"])
}

const SHIPS: &str =
    "| Ship | Tons on arrival | Tons on leaving |\n| --- | --- | --- |\n| Ada | 10 | 12 |";

#[test]
fn a_table_over_two_pages_is_one_table_with_one_header() {
    let page =
        |a, b| ruled_row(400, ["Ship", "Tons", "Flag"]) + &ruled_row(380, a) + &ruled_row(360, b);
    let file = Pdf::default()
        .page(page(["Ada", "10", "red"], ["Bo", "20", "blue"]))
        .page(page(["Cy", "30", "red"], ["Di", "40", "grey"]));
    read(&file).has("| Ship | Tons | Flag |\n| --- | --- | --- |\n| Ada | 10 | red |\n| Bo | 20 | blue |\n| Cy | 30 | red |\n| Di");
}

#[test]
fn rows_with_no_lines_between_them_stay_apart() {
    let rows = [["Oil", "2", "30"], ["Paint", "1", "45"], ["Rope", "9", "12"], ["Tar", "4", "18"]];
    let mut content: Vec<_> = (0..).zip(rows).map(|(n, cells)| row(480 - n * 14, cells)).collect();
    content.extend((0..3).map(|column| format!("{} 430 120 64 re S\n", 72 + column * 120)));
    content.push(ruled_row(500, ["Item", "Count", "Price"]));
    one_page(&content).has("| Item | Count | Price |").has("| Paint | 1 | 45 |\n| Rope | 9 | 12 |");
}

#[test]
fn a_header_row_that_is_tagged_as_a_repeat_stays_in_its_table() {
    let header = ruled_row(700, ["Ship", "Tons", "Flag"]);
    let rows = |a, b| ruled_row(680, a) + &ruled_row(660, b);
    let file = Pdf::default()
        .page(header.clone() + &rows(["Ada", "10", "red"], ["Bo", "20", "blue"]))
        .page(format!(
            "/Artifact<</Type/Pagination>>BDC {header} EMC {}",
            rows(["Cy", "30", "red"], ["Di", "40", "grey"])
        ));
    let read = read(&file);
    read.has("| Bo | 20 | blue |\n| Cy | 30 | red |");
    assert_eq!(read.text.matches("Tons").count(), 1, "{}", read.text);
}

#[test]
fn a_stacked_header_is_one_row_in_whichever_order_it_is_written() {
    let by_cells = cells(500, [&["Ship"], &["Tons on", "arrival"], &["Tons on", "leaving"]]);
    let by_lines = row(500, ["", "Tons on", "Tons on"]) + &row(488, ["Ship", "arrival", "leaving"]);
    for header in [by_cells, by_lines] {
        for rule in [rule(482), String::new()] {
            one_page(&[lines(72, 560, &PROSE), header.clone(), rule, ships(468)])
                .has(&format!("on board.\n\n{SHIPS}"));
        }
    }
}

#[test]
fn a_page_that_is_written_sideways_has_the_same_table() {
    let header = cells(500, [&["Ship"], &["Tons on", "arrival"], &["Tons on", "leaving"]]);
    one_page(&["0 1 -1 0 612 0 cm\n".into(), header, rule(482), ships(468)]).has(SHIPS);
}

#[test]
fn a_heading_over_two_columns_spans_them() {
    let group = text("R", 10, 80, 514, "Ship") + &text("R", 10, 250, 514, "Tons aboard");
    one_page(&[group, "200 510 m 432 510 l S\n".into(), row(498, ["", "Arrival", "Leaving"]), rule(492), ships(478)])
        .has("<tr><th rowspan=\"2\">Ship</th><th colspan=\"2\">Tons aboard</th></tr>\n<tr><th>Arrival</th><th>Leaving</th></tr>\n<tr><td>Ada</td>");
}

#[test]
fn cells_that_wrap_stay_whole_and_their_table_stays_in_its_place() {
    let table = cells(600, [&["Ship"], &["Cargo"], &["Flag"]])
        + &cells(580, [&["Ada"], &["Rope and some incom-", "ing mail"], &["red"]])
        + &cells(548, [&["Bo of the", "north"], &["Tar"], &["blue"]]);
    one_page(&[lines(72, 700, &PROSE), lines(72, 480, &["That is all."]), table]).has(
        "| Ada | Rope and some incoming mail | red |\n| Bo of the north | Tar | blue |\n\nThat is all.",
    );
}

#[test]
fn figures_that_are_typed_under_each_other_in_one_cell_are_rows() {
    let body = cells(480, [&["Ada", "Bo"], &["10", "20"], &["12", "21"]]);
    one_page(&[row(500, ["Ship", "In", "Out"]), rule(494), body])
        .has("| Ada | 10 | 12 |\n| Bo | 20 | 21 |");
}

#[test]
fn one_word_that_is_spread_over_columns_fills_them() {
    let marks = text("R", 10, 80, 480, "Ada") + "72 474 360 20 re 192 474 120 20 re S q 113 Tc ";
    one_page(&[
        ruled_row(500, ["Ship", "Oil", "Coal"]),
        marks,
        text("R", 10, 200, 480, "XY"),
        "Q".into(),
    ])
    .has("| Ada | X | Y |");
}

#[test]
fn text_that_reaches_out_of_a_frame_is_kept() {
    let boxes: String = [688, 664, 640, 616].map(|y| format!("76 {y} 60 24 re S\n")).concat();
    let words = [(100, 700, "Oil"), (50, 641, "Word"), (100, 664, "12")];
    one_page(&[words.map(|(x, y, word)| text("R", 10, x, y, word)).concat(), boxes]).has("Word");
}

#[test]
fn scattered_labels_that_pass_for_a_table_are_read_once() {
    let long = "long words here";
    let labels = [
        (200, 700, "1."),
        (220, 689, "1."),
        (200, 678, "Word"),
        (260, 700, long),
        (380, 700, "Word"),
        (100, 677, "12"),
        (80, 666, long),
        (200, 665, long),
        (320, 676, " "),
        (320, 665, "Word"),
    ];
    let read = one_page(&labels.map(|(x, y, label)| text("R", 10, x, y, label)));
    assert_eq!(read.text.matches("Word").count(), 3, "{}", read.text);
}

#[test]
fn a_table_follows_the_short_lines_that_stand_above_and_left_of_it() {
    let header = cells(500, [&["Ship"], &["Tons on", "arrival"], &["Tons on", "leaving"]]);
    let table = ["q 1 0 0 1 150 0 cm\n", &header, &rule(482), &ships(468), "Q\n"].concat();
    let short = lines(72, 620, &["Calm."]) + &lines(72, 540, &["Ships:"]);
    one_page(&[lines(72, 700, &PROSE), short, table]).has(&format!("Ships:\n\n{SHIPS}"));
}

#[test]
fn no_layout_repeats_or_loses_a_word() {
    let mut seed = 1u32;
    let mut below = |limit: u32| {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (seed >> 16) % limit
    };
    for layout in 0..300 {
        let (mut content, mut words) = (String::new(), 10_000..10_000);
        let columns = 2 + below(5);
        for cell in 0..columns * (2 + below(8)) {
            let (x, y) = (80 + cell % columns * 70, 600 - cell / columns * 24);
            for line in 0..[0, 1, 1, 1, 2, 3][below(6) as usize] {
                let shift = [30, 30, 30, 50, 0][below(5) as usize];
                let word = ["", "Word", "long words "][below(3) as usize];
                let word = format!("{word}{}", words.end);
                content += &text("R", 10, x + shift - 30, y - line * 11, &word);
                words.end += 1;
            }
            if below(4) < layout % 5 {
                content += &format!("{} {} 70 24 re S\n", x - 4, y - 12);
            }
        }
        let read = one_page(&[lines(72, 700, &PROSE), content]).text;
        for word in words {
            assert_eq!(read.matches(&word.to_string()).count(), 1, "{word} in {layout}:\n{read}");
        }
    }
}
