//! Writes small PDF files.

/// The object of the first page. Each page takes two.
const FIRST_PAGE: usize = 7;

/// `/R` is Helvetica, `/B` its bold and `/M` Courier. In `/S`, "A" is a ligature and "B" to "E" are Hebrew letters.
const SIGNS: &str = "begincmap 1 begincodespacerange <00> <FF> endcodespacerange \
    5 beginbfchar <41> <FB01> <42> <05E9> <43> <05DC> <44> <05D5> <45> <05DD> endbfchar endcmap";

#[derive(Default)]
pub struct Pdf {
    /// Each page's content and annotations.
    pub pages: Vec<(String, String)>,
    /// Titles with their pages, each inside the one before.
    pub bookmarks: Vec<(&'static str, usize)>,
    pub trailer: String,
}

pub fn text(font: &str, size: u32, x: u32, y: u32, words: &str) -> String {
    format!("BT /{font} {size} Tf {x} {y} Td ({words}) Tj ET\n")
}

/// Body text, a line under another.
pub fn lines(x: u32, top: u32, lines: &[&str]) -> String {
    (0..).zip(lines).map(|(index, line)| text("R", 10, x, top - index * 12, line)).collect()
}

pub fn page_reference(page: usize) -> String {
    format!("{} 0 R", FIRST_PAGE + (page - 1) * 2)
}

/// A grey picture over the whole page.
pub const SCAN: &str = "q 612 0 0 792 0 0 cm /Scan Do Q\n";

impl Pdf {
    pub fn page(self, content: impl Into<String>) -> Self {
        self.annotated(content, "")
    }

    pub fn annotated(mut self, content: impl Into<String>, annotations: &str) -> Self {
        self.pages.push((content.into(), annotations.into()));
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.with_scan(2, 2, &[200; 4])
    }

    pub fn with_scan(&self, width: u32, height: u32, greys: &[u8]) -> Vec<u8> {
        let stream = |entries: &str, data: &str| {
            format!("<<{entries}/Length {}>>stream\n{data}\nendstream", data.len())
        };
        let font = |entries| format!("<</Type/Font/Subtype/Type1{entries}>>");
        let kids: Vec<_> = (1..=self.pages.len()).map(page_reference).collect();
        let outline = FIRST_PAGE + self.pages.len() * 2;
        let pixels: String = greys.iter().map(|grey| format!("{grey:02x}")).collect();
        let picture = format!(
            "/Subtype/Image/Width {width}/Height {height}/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/ASCIIHexDecode"
        );
        let mut objects = vec![
            format!("<</Type/Catalog/Pages 2 0 R/Outlines<</First {outline} 0 R>>>>"),
            format!(
                "<</Type/Pages/Count {}/Kids[{}]/MediaBox[0 0 612 792]>>",
                kids.len(),
                kids.join(" ")
            ),
            format!(
                "<</Font<</R{}/B{}/M{}/S 4 0 R>>/ColorSpace<</G[/CalGray<</WhitePoint[1 1 1]>>]>>/XObject<</Scan 6 0 R>>>>",
                font("/BaseFont/Helvetica"),
                font("/BaseFont/Helvetica-Bold"),
                font("/BaseFont/Courier")
            ),
            font("/BaseFont/Helvetica/ToUnicode 5 0 R"),
            stream("", SIGNS),
            stream(&picture, &(pixels + ">")),
        ];
        for (content, annotations) in &self.pages {
            let next = objects.len() + 2;
            objects.push(format!("<</Type/Page/Parent 2 0 R/Resources 3 0 R/Contents {next} 0 R/Annots[{annotations}]>>"));
            objects.push(stream("", content));
        }
        for (title, page) in &self.bookmarks {
            let next = objects.len() + 2;
            objects.push(format!(
                "<</Title({title})/Dest[{}/Fit]/First {next} 0 R>>",
                page_reference(*page)
            ));
        }
        let (mut file, mut offsets) = (String::from("%PDF-1.4\n"), String::new());
        for (number, object) in (1..).zip(&objects) {
            offsets += &format!("{:010} 00000 n \n", file.len());
            file += &format!("{number} 0 obj\n{object}\nendobj\n");
        }
        let (size, start, trailer) = (objects.len() + 1, file.len(), &self.trailer);
        file += &format!(
            "xref\n0 {size}\n0000000000 65535 f \n{offsets}trailer<</Size {size}/Root 1 0 R{trailer}>>\n"
        );
        format!("{file}startxref\n{start}\n%%EOF\n").into_bytes()
    }
}
