//! Where a link annotation leads.
//!
//! pdfboss searches the file's list of named places anew for each link, so they are indexed here.

use std::sync::OnceLock;

use pdfboss_core::object::decode_text_string;
use pdfboss_core::{Destination, DestinationPage, Dict, Document as Pdf, Fit, NameTree, Object};
use rustc_hash::FxHashMap;
use tp_tree::Text;

use super::objects::{dictionary, value};

pub enum Target {
    /// An address, or a place in the document as [`Place`] reads it.
    Known(Text),
    Nowhere,
    /// Another file or a script.
    Unsupported,
}

#[derive(Default)]
pub struct Links {
    named: OnceLock<FxHashMap<Vec<u8>, Object>>,
}

impl Links {
    pub fn target(&self, pdf: &Pdf, link: &Dict) -> Target {
        let action = link.get("A").and_then(|action| dictionary(pdf, action)).unwrap_or_default();
        let kind = value(pdf, &action, "S");
        let target = match kind.as_ref().and_then(Object::as_name).map(|kind| kind.0.as_str()) {
            Some("URI") => value(pdf, &action, "URI")
                .and_then(|uri| Some(decode_text_string(uri.as_str_bytes()?).trim().into())),
            Some("GoTo") => self.inward(pdf, value(pdf, &action, "D")),
            None | Some("Named") => self.inward(pdf, value(pdf, link, "Dest")),
            Some(_) => return Target::Unsupported,
        };
        target.map_or(Target::Nowhere, Target::Known)
    }

    fn inward(&self, pdf: &Pdf, destination: Option<Object>) -> Option<Text> {
        let named = |name: &[u8]| self.named.get_or_init(|| named_places(pdf)).get(name);
        let destination = destination?;
        let Destination { page, fit } = pdf.destination(match &destination {
            Object::Name(name) => named(name.0.as_bytes())?,
            Object::String(name) => named(name)?,
            direct => direct,
        })?;
        let DestinationPage::Object(page) = page else { return None };
        let top = match fit {
            Fit::Xyz { top, .. } | Fit::FitH { top } | Fit::FitBH { top } => top,
            Fit::FitR { top, .. } => Some(top),
            _ => None,
        };
        Some(format!("#{} {}", page.num, top.unwrap_or(f32::INFINITY)).into())
    }
}

/// Where a link within the document leads, until all pages are read.
pub struct Place {
    pub page_object: u32,
    /// Infinite where the link leads to the page as a whole.
    pub top: f32,
}

impl Place {
    pub fn of(target: &str) -> Option<Self> {
        let (object, top) = target.strip_prefix('#')?.split_once(' ')?;
        Some(Self { page_object: object.parse().ok()?, top: top.parse().ok()? })
    }
}

fn named_places(pdf: &Pdf) -> FxHashMap<Vec<u8>, Object> {
    let catalog = pdf.xref().trailer.get("Root").and_then(|root| dictionary(pdf, root));
    let older = catalog.and_then(|catalog| dictionary(pdf, catalog.get("Dests")?));
    let older = older.iter().flat_map(Dict::iter);
    let older = older.map(|(name, place)| (name.0.clone().into_bytes(), place.clone()));
    older.chain(pdf.names(NameTree::Dests)).collect()
}
