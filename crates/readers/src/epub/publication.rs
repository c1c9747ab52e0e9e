//! The package document: a book's metadata, its files and their reading order.

use percent_encoding::percent_decode_str;
use rustc_hash::{FxHashMap, FxHashSet};
use tp_markup::markdown::yaml_scalar;
use tp_package::{Element, Package, Xml, resolve};
use tp_tree::{Error, Meta, Result};

#[derive(Default)]
pub struct Publication {
    pub meta: Meta,
    pub spine: Vec<Resource>,
    pub style_sheets: Vec<String>,
    pub cover: Option<String>,
}

#[derive(Clone, Default)]
pub struct Resource {
    pub path: String,
    pub media_type: String,
    /// The id of what to show where this kind of file cannot be.
    fallback: String,
}

impl Resource {
    pub fn is_text(&self) -> bool {
        let kind = self.media_type.as_str();
        kind.is_empty() || kind.starts_with("text/") || kind.ends_with("xml")
    }
}

impl Publication {
    pub fn read(package: &Package) -> Result<Self> {
        let path = own_path(package)?;
        let mut xml = package.xml(&path)?;
        let root = xml.root()?;
        let mut book = Self::default();
        let mut manifest = FxHashMap::default();
        let (mut order, mut cover_id) = (Vec::new(), String::new());
        while let Some(element) = xml.descendant(root)? {
            let value = |name| xml.attr(name).unwrap_or_default().trim().to_owned();
            match xml.name() {
                "item" => {
                    let href = value("href");
                    let resource = Resource {
                        path: resolve(&path, &percent_decode_str(&href).decode_utf8_lossy()),
                        media_type: value("media-type").to_ascii_lowercase(),
                        fallback: value("fallback"),
                    };
                    if value("properties").split(' ').any(|property| property == "cover-image") {
                        cover_id = value("id");
                    }
                    if resource.media_type == "text/css" {
                        book.style_sheets.push(resource.path.clone());
                    }
                    manifest.insert(value("id"), resource);
                }
                "itemref" => order.push(value("idref")),
                "meta" if value("name") == "cover" && cover_id.is_empty() => {
                    cover_id = value("content");
                }
                _ => describe(&mut xml, element, &mut book.meta)?,
            }
        }
        let cover = manifest.get(&cover_id).filter(|cover| cover.media_type.starts_with("image/"));
        book.cover = cover.map(|cover| cover.path.clone());
        let mut seen = FxHashSet::default();
        book.spine = order.into_iter().map(|id| readable_form(&manifest, id)).collect();
        book.spine.retain(|resource| seen.insert(resource.path.clone()));
        Ok(book)
    }
}

/// A book zipped with its folder, or without its container file, still has the one package document.
fn own_path(package: &Package) -> Result<String> {
    if let Some(mut xml) = package.optional_xml("META-INF/container.xml")? {
        let root = xml.root()?;
        while xml.descendant(root)?.is_some() {
            if let Some(path) = xml.attr("full-path").filter(|path| package.has(path)) {
                return Ok(path.into());
            }
        }
    }
    let is_own = |name: &String| name.ends_with(".opf") && !name.starts_with("__MACOSX");
    let found = package.names().into_iter().find(is_own);
    found.ok_or_else(|| Error::damaged("its list of chapters is missing"))
}

fn readable_form(manifest: &FxHashMap<String, Resource>, id: String) -> Resource {
    const LONGEST_CHAIN: usize = 8;
    let forms = || {
        std::iter::successors(manifest.get(&id), |form| manifest.get(&form.fallback))
            .take(LONGEST_CHAIN)
    };
    let best = forms()
        .find(|form| form.media_type.contains("html"))
        .or_else(|| forms().find(|form| form.is_text() || form.media_type.starts_with("image/")))
        .or_else(|| forms().next());
    best.cloned().unwrap_or(Resource { path: id, ..Resource::default() })
}

/// Takes what `element` says, if it is one of Dublin Core's that we keep.
fn describe(xml: &mut Xml, element: Element, meta: &mut Meta) -> Result<()> {
    const KEPT: [&str; 6] = ["title", "creator", "date", "language", "publisher", "rights"];
    let Some(name) = KEPT.into_iter().find(|name| xml.name().eq_ignore_ascii_case(name)) else {
        return Ok(());
    };
    let is_revision = xml.raw_attr("event") == Some("modification");
    let text = xml.text(element)?.split_whitespace().collect::<Vec<_>>().join(" ");
    match (name, &mut meta.author) {
        // Calibre writes the year 101 for an unknown date.
        _ if text.is_empty() || is_revision || text.starts_with("0101-01-01") => {}
        ("creator", Some(authors)) => authors.extend([", ", &text]),
        ("creator", author) => *author = Some(text),
        ("title", _) => _ = meta.title.get_or_insert(text),
        ("date", _) => _ = meta.date.get_or_insert(text),
        ("language", _) => _ = meta.language.get_or_insert(text),
        _ if meta.properties.iter().any(|(key, _)| key == name) => {}
        _ => meta.properties.push((name.into(), yaml_scalar(&text))),
    }
    Ok(())
}
