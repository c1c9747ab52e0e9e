//! Packs the parts, with the relationships and content types that tie them together.

use std::collections::HashMap;

use tp_tree::{Meta, Result};

use super::writer::{Story, Writer};
use crate::archive::Archive;
use crate::meta;
use crate::xml::{DECLARATION, Escaped, put};

pub const WORD: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
pub const RELATIONSHIP: &str =
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

const OTHER_NAMESPACES: &str = "xmlns:m=\"http://schemas.openxmlformats.org/officeDocument/2006/math\" \
    xmlns:wp=\"http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing\" \
    xmlns:a=\"http://schemas.openxmlformats.org/drawingml/2006/main\" \
    xmlns:pic=\"http://schemas.openxmlformats.org/drawingml/2006/picture\" \
    xmlns:w14=\"http://schemas.microsoft.com/office/word/2010/wordml\" \
    xmlns:mc=\"http://schemas.openxmlformats.org/markup-compatibility/2006\" mc:Ignorable=\"w14\"";

/// A file in the folder `word`.
pub struct Part {
    pub name: String,
    pub content_type: String,
    pub bytes: Vec<u8>,
    /// As elements.
    pub relationships: String,
}

/// Those that lead from one story, each target once.
#[derive(Default)]
pub struct Relationships {
    ids: HashMap<String, usize>,
    xml: String,
}

impl Relationships {
    /// The number that follows `rId`.
    pub fn id(&mut self, kind: &str, target: String) -> usize {
        let id = self.ids.len() + 1;
        *self.ids.entry(format!("{kind} {target}")).or_insert_with(|| {
            self.xml.push_str(&relationship(&format!("rId{id}"), kind, &target));
            id
        })
    }
}

pub fn relationship(id: &str, kind: &str, target: &str) -> String {
    let mode = if kind == "hyperlink" { " TargetMode=\"External\"" } else { "" };
    let (id, target) = (Escaped(id), Escaped(target));
    format!("<Relationship Id=\"{id}\" Type=\"{RELATIONSHIP}/{kind}\" Target=\"{target}\"{mode}/>")
}

pub fn content_type(kind: &str) -> String {
    let family = if kind == "theme" { "" } else { "wordprocessingml." };
    format!("application/vnd.openxmlformats-officedocument.{family}{kind}+xml")
}

/// A whole part around `content`.
pub fn root(name: &str, content: &str) -> String {
    format!(
        "{DECLARATION}<w:{name} xmlns:w=\"{WORD}\" xmlns:r=\"{RELATIONSHIP}\" {OTHER_NAMESPACES}>{content}</w:{name}>"
    )
}

pub fn pack(writer: &Writer<'_>, body: &Story, footnotes: Option<&Story>) -> Result<Vec<u8>> {
    let (template, meta) = (writer.template, &writer.document.meta);
    let mut package = Package { archive: Archive::new(), content_types: String::new() };
    let mut from_body = format!("{}{}", body.relationships.xml, template.relationships);
    let mut add = |kind: &str, xml: String, relationships: &str| {
        let name = format!("{kind}.xml");
        from_body.push_str(&relationship(kind, kind, &name));
        package.add(&name, &content_type(kind), xml.as_bytes(), relationships)
    };
    add("styles", writer.styles.part(meta, writer.scripts), "")?;
    add("settings", settings(template.has_even_pages, footnotes.is_some()), "")?;
    let (definitions, instances) = (&writer.numbering.definitions, &writer.numbering.instances);
    match &template.numbering {
        Some(house) => add("numbering", house.with(definitions, instances), &house.relationships)?,
        None if definitions.is_empty() => {}
        None => add("numbering", root("numbering", &format!("{definitions}{instances}")), "")?,
    }
    if let Some(footnotes) = footnotes {
        add("footnotes", root("footnotes", &footnotes.xml), &footnotes.relationships.xml)?;
    }
    let document = root("document", &body.xml);
    package.add("document.xml", &content_type("document.main"), document.as_bytes(), &from_body)?;
    for part in &template.parts {
        package.add(&part.name, &part.content_type, &part.bytes, &part.relationships)?;
    }
    for (name, media_type, bytes) in writer.media.values().flatten().flat_map(|media| media.files())
    {
        package.add(&name, media_type, bytes, "")?;
    }
    package.finish(meta)
}

struct Package {
    archive: Archive,
    content_types: String,
}

impl Package {
    fn add(&mut self, name: &str, kind: &str, bytes: &[u8], relationships: &str) -> Result<()> {
        put!(self.content_types, "<Override PartName=\"/word/{name}\" ContentType=\"{kind}\"/>");
        if !relationships.is_empty() {
            self.archive
                .add(&format!("word/_rels/{name}.rels"), relationships_part(relationships))?;
        }
        self.archive.add(&format!("word/{name}"), bytes)
    }

    fn finish(self, meta: &Meta) -> Result<Vec<u8>> {
        let Self { mut archive, content_types } = self;
        let from_package = relationship("document", "officeDocument", "word/document.xml")
            + "<Relationship Id=\"core\" Target=\"docProps/core.xml\" \
               Type=\"http://schemas.openxmlformats.org/package/2006/relationships/metadata/core-properties\"/>";
        archive.add("_rels/.rels", relationships_part(&from_package))?;
        archive.add("docProps/core.xml", core_properties(meta))?;
        let types = format!(
            "{DECLARATION}<Types xmlns=\"http://schemas.openxmlformats.org/package/2006/content-types\">\
             <Default Extension=\"rels\" ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>\
             <Default Extension=\"xml\" ContentType=\"application/xml\"/>\
             <Override PartName=\"/docProps/core.xml\" \
             ContentType=\"application/vnd.openxmlformats-package.core-properties+xml\"/>{content_types}</Types>"
        );
        archive.add("[Content_Types].xml", types)?;
        archive.finish()
    }
}

fn relationships_part(relationships: &str) -> String {
    format!(
        "{DECLARATION}<Relationships \
         xmlns=\"http://schemas.openxmlformats.org/package/2006/relationships\">{relationships}</Relationships>"
    )
}

/// Without the last setting, Word opens the file in compatibility mode.
fn settings(has_even_pages: bool, has_footnotes: bool) -> String {
    let even_pages = if has_even_pages { "<w:evenAndOddHeaders/>" } else { "" };
    let separators =
        "<w:footnotePr><w:footnote w:id=\"-1\"/><w:footnote w:id=\"0\"/></w:footnotePr>";
    let separators = if has_footnotes { separators } else { "" };
    let content = format!(
        "{even_pages}{separators}<w:compat><w:doNotExpandShiftReturn/><w:compatSetting \
         w:name=\"compatibilityMode\" w:uri=\"http://schemas.microsoft.com/office/word\" w:val=\"15\"/></w:compat>"
    );
    root("settings", &content)
}

fn core_properties(meta: &Meta) -> String {
    let mut xml = format!(
        "{DECLARATION}<cp:coreProperties \
         xmlns:cp=\"http://schemas.openxmlformats.org/package/2006/metadata/core-properties\" \
         xmlns:dc=\"http://purl.org/dc/elements/1.1/\" xmlns:dcterms=\"http://purl.org/dc/terms/\" \
         xmlns:xsi=\"http://www.w3.org/2001/XMLSchema-instance\">"
    );
    let language = meta::language(meta);
    for (name, value) in
        [("title", &meta.title), ("creator", &meta.author), ("language", &language)]
    {
        value.iter().for_each(|value| put!(xml, "<dc:{name}>{}</dc:{name}>", Escaped(value)));
    }
    if let Some(day) = meta::day(meta) {
        put!(xml, "<dcterms:created xsi:type=\"dcterms:W3CDTF\">{day}T00:00:00Z</dcterms:created>");
    }
    xml + "</cp:coreProperties>"
}
