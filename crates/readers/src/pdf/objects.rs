//! Short ways to read and to make pdfboss's objects.

use pdfboss_core::{Dict, Document as Pdf, Name, Object, Page, Rect, Stream};

pub fn value(pdf: &Pdf, dictionary: &Dict, key: &str) -> Option<Object> {
    pdf.resolve(dictionary.get(key)?).ok().filter(|value| !value.is_null())
}

/// A dictionary, or a stream's.
pub fn dictionary(pdf: &Pdf, object: &Object) -> Option<Dict> {
    match pdf.resolve(object).ok()? {
        Object::Dict(dictionary) => Some(dictionary),
        Object::Stream(stream) => Some(stream.dict),
        _ => None,
    }
}

pub fn numbers<const N: usize>(pdf: &Pdf, dictionary: &Dict, key: &str) -> Option<[f32; N]> {
    let number = |item| Some(pdf.resolve(item).ok()?.as_f64()? as f32).filter(|n| n.is_finite());
    let array = value(pdf, dictionary, key)?;
    array.as_array()?.iter().map(number).collect::<Option<Vec<_>>>()?.try_into().ok()
}

pub fn name(text: &str) -> Name {
    Name(text.into())
}

pub fn entries<K: Into<String>>(entries: impl IntoIterator<Item = (K, Object)>) -> Dict {
    let mut dictionary = Dict::new();
    for (key, value) in entries {
        dictionary.insert(Name(key.into()), value);
    }
    dictionary
}

/// pdfboss works on whole pages only. This one has just what a job needs.
pub fn made_page(area: Rect, resources: Dict, content: Vec<u8>, annotations: Vec<Object>) -> Page {
    let content = Object::Stream(Stream { dict: Dict::new(), data: content });
    let page = entries([("Contents", content), ("Annots", Object::Array(annotations))]);
    Page::from_parts(0, area, area, 0, resources, page, None)
}
