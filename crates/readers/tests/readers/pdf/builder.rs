//! Writes small PDF files.

/// The object of the first page. Each page takes two.
const FIRST_PAGE: usize = 10;

/// `/R` is Helvetica, `/B` its bold and `/M` Courier. In `/S`, "A" is a ligature and "B" to "E" are Hebrew letters.
/// In `/N`, "A" and "B" are glyphs named as a raised 3 and a lowered 2. `/Off` is a layer that is off.
/// `/T` is TeX's mathematical italic, with no encoding.
const SIGNS: &str = "begincmap 1 begincodespacerange <00> <FF> endcodespacerange \
    5 beginbfchar <41> <FB01> <42> <05E9> <43> <05DC> <44> <05D5> <45> <05DD> endbfchar endcmap";

#[derive(Default)]
pub struct Pdf {
    /// Each page's content and annotations.
    pub pages: Vec<(String, String)>,
    /// Titles with their pages, each inside the one before.
    pub bookmarks: Vec<(&'static str, usize)>,
    /// The content of the form `/Form`, which is drawn 100 points lower.
    pub form: String,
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
        let font = |entries| format!("<</Type/Font/Subtype/Type1{entries}>>");
        let kids: Vec<_> = (1..=self.pages.len()).map(page_reference).collect();
        let outline = FIRST_PAGE + self.pages.len() * 2;
        let pixels: String = greys.iter().map(|grey| format!("{grey:02x}")).collect();
        let picture = format!(
            "/Subtype/Image/Width {width}/Height {height}/ColorSpace/DeviceGray/BitsPerComponent 8/Filter/ASCIIHexDecode"
        );
        let mut objects = vec![
            format!(
                "<</Type/Catalog/Pages 2 0 R/OCProperties<</OCGs[8 0 R]/D<</OFF[8 0 R]>>>>/Outlines<</First {outline} 0 R>>>>"
            ),
            format!(
                "<</Type/Pages/Count {}/Kids[{}]/MediaBox[0 0 612 792]>>",
                kids.len(),
                kids.join(" ")
            ),
            format!(
                "<</Font<</R{}/B{}/M{}/N{}/S 4 0 R/T 9 0 R>>/ColorSpace<</G[/CalGray<</WhitePoint[1 1 1]>>]>>/XObject<</Scan 6 0 R/Form 7 0 R>>/Properties<</Off 8 0 R>>>>",
                font("/BaseFont/Helvetica"),
                font("/BaseFont/Helvetica-Bold"),
                font("/BaseFont/Courier"),
                font("/BaseFont/Helvetica/Encoding<</Differences[65/three.sups/two.subs]>>")
            ),
            font("/BaseFont/Helvetica/ToUnicode 5 0 R"),
            stream("", SIGNS),
            stream(&picture, &(pixels + ">")),
            stream("/Subtype/Form/Matrix[1 0 0 1 0 -100]", &self.form),
            "<</Type/OCG/Name(Draft)>>".into(),
            font("/BaseFont/ABCDEF+CMMI10/FontDescriptor<<>>"),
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

/// One page, with its objects in an object stream and their places in a cross-reference stream.
pub fn packed(content: &str) -> Vec<u8> {
    let objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Count 1/Kids[3 0 R]>>",
        "<</Type/Page/Contents 4 0 R>>",
    ];
    let index = format!("1 0 2 {} 3 {} ", objects[0].len(), objects[..2].concat().len());
    let (mut file, mut places) = (String::from("%PDF-1.5\n"), String::new());
    let mut add = |number, entries: &str, data: &str, places: &mut String| {
        let start = file.len();
        *places += &format!("01{start:04x}00");
        file += &format!("{number} 0 obj\n{}\nendobj\n", stream(entries, data));
        start
    };
    add(4, "", content, &mut places);
    let entries = format!("/Type/ObjStm/N 3/First {}", index.len());
    add(5, &entries, &(index + &objects.concat()), &mut places);
    let entries = "/Type/XRef/Size 6/Index[1 5]/W[1 2 1]/Root 1 0 R/Filter/ASCIIHexDecode";
    let start = add(6, entries, &format!("020005000200050102000502{places}>"), &mut places);
    format!("{file}startxref\n{start}\n%%EOF\n").into_bytes()
}

fn stream(entries: &str, data: &str) -> String {
    format!("<<{entries}/Length {}>>stream\n{data}\nendstream", data.len())
}
