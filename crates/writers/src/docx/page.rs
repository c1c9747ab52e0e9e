//! The page's set-up, as the properties of a section.

use tp_tree::Paper;

use crate::xml::put;

/// All lengths are in twentieths of a point.
pub struct Page {
    pub width: u32,
    pub height: u32,
    /// Top, right, bottom, left, header, footer and gutter.
    pub margins: [i32; 7],
    pub columns: u32,
    /// The references to headers and footers.
    pub references: String,
    /// The properties that follow the margins, each with its element's name.
    pub others: Vec<(String, String)>,
}

impl Page {
    pub const MARGINS: [&str; 7] = ["top", "right", "bottom", "left", "header", "footer", "gutter"];

    pub fn new(paper: Paper) -> Self {
        let (width, height, side) = match paper {
            Paper::A4 => (11_906, 16_838, 1273),
            Paper::Letter => (12_240, 15_840, 1440),
        };
        let margins = [1440, side, 1440, side, 709, 709, 0];
        Self { width, height, margins, columns: 1, references: String::new(), others: Vec::new() }
    }

    pub fn is_upright(&self) -> bool {
        self.width < self.height
    }

    /// Of one column of text, on the page as it is or turned on its side.
    pub fn text_width(&self, is_turned: bool) -> u32 {
        let [_, right, _, left, _, _, gutter] = self.margins.map(i32::unsigned_abs);
        let width = if is_turned { self.height } else { self.width };
        let gaps = 720 * (self.columns - 1);
        (width.saturating_sub(left + right + gutter + gaps) / self.columns).max(1440)
    }

    pub fn text_height(&self) -> u32 {
        let [top, _, bottom, ..] = self.margins.map(i32::unsigned_abs);
        self.height.saturating_sub(top + bottom).max(1440)
    }

    pub fn section(&self, is_turned: bool, is_first: bool) -> String {
        let (width, height) =
            if is_turned { (self.height, self.width) } else { (self.width, self.height) };
        let orientation = if width > height { " w:orient=\"landscape\"" } else { "" };
        let mut xml = format!("<w:sectPr>{}", self.references);
        put!(xml, "<w:pgSz w:w=\"{width}\" w:h=\"{height}\"{orientation}/><w:pgMar");
        for (side, margin) in Self::MARGINS.iter().zip(self.margins) {
            put!(xml, " w:{side}=\"{margin}\"");
        }
        xml.push_str("/>");
        // Later sections neither repeat the first page's letterhead nor restart the page numbers.
        let applies = |name: &str| is_first || !matches!(name, "titlePg" | "pgNumType");
        xml.extend(
            self.others.iter().filter(|(name, _)| applies(name)).map(|(_, xml)| xml.as_str()),
        );
        xml + "</w:sectPr>"
    }
}
