//! The package document, which lists a book's files and their order.

use tp_tree::Meta;

use crate::meta;
use crate::pictures::Picture;
use crate::xml::{DECLARATION, Escaped, put};

#[derive(Default)]
pub struct Package {
    manifest: String,
    spine: String,
    chapters: usize,
}

impl Package {
    /// Returns the file's name.
    pub fn add_chapter(&mut self, has_equations: bool) -> String {
        self.chapters += 1;
        let id = format!("chapter-{}", self.chapters);
        let properties = if has_equations { " properties=\"mathml\"" } else { "" };
        put!(self.spine, "<itemref idref=\"{id}\"/>\n");
        self.add(&id, "xhtml", "application/xhtml+xml", properties)
    }

    /// Returns the file's name.
    pub fn add_picture(&mut self, number: usize, picture: &Picture<'_>) -> String {
        self.add(&format!("picture-{number}"), picture.extension, picture.media_type, "")
    }

    pub fn finish(self, title: &str, language: &str, right_to_left: bool, meta: &Meta) -> String {
        let Self { manifest, spine, .. } = self;
        let mut optional = String::new();
        if let Some(author) = meta.author.as_deref().filter(|author| !author.trim().is_empty()) {
            put!(optional, "<dc:creator>{}</dc:creator>\n", Escaped(author));
        }
        if let Some(date) = meta::day(meta) {
            put!(optional, "<dc:date>{date}</dc:date>\n");
        }
        let progression = if right_to_left { " page-progression-direction=\"rtl\"" } else { "" };
        format!(
            r#"{DECLARATION}<package xmlns="http://www.idpf.org/2007/opf" version="3.0" unique-identifier="id" xml:lang="{language}">
<metadata xmlns:dc="http://purl.org/dc/elements/1.1/">
<dc:identifier id="id">{}</dc:identifier>
<dc:title>{}</dc:title>
<dc:language>{language}</dc:language>
{optional}<meta property="dcterms:modified">{}</meta>
</metadata>
<manifest>
<item id="nav" href="nav.xhtml" media-type="application/xhtml+xml" properties="nav"/>
<item id="styles" href="book.css" media-type="text/css"/>
{manifest}</manifest>
<spine{progression}>
{spine}</spine>
</package>
"#,
            uuid::Uuid::new_v4().urn(),
            Escaped(title),
            jiff::Timestamp::now().strftime("%Y-%m-%dT%H:%M:%SZ"),
        )
    }

    fn add(&mut self, id: &str, extension: &str, media_type: &str, properties: &str) -> String {
        let name = format!("{id}.{extension}");
        put!(
            self.manifest,
            "<item id=\"{id}\" href=\"{name}\" media-type=\"{media_type}\"{properties}/>\n"
        );
        name
    }
}
