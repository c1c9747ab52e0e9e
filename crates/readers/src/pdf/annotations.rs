//! What lies on top of a page: links, form values, typed-on text and comments.

use pdfboss_core::{
    Annotation, ButtonKind, Dict, Document as Pdf, FastMap, FieldType, FormField, ObjRef, Object,
    Rect,
};
use pdfboss_text::TextSpan;
use tp_tree::{Block, Callout, CalloutKind, Inline, NoteKind, ReadOptions, Text};

use super::lines::span_at;
use super::links::{Links, Target};
use super::objects::{self, dictionary, made_page, numbers};
use super::page::Page;

/// Placing each one searches the page's text.
const MAX_ANNOTATIONS: usize = 2000;

/// What each form widget shows.
pub type Fields = FastMap<ObjRef, String>;

pub fn fields(pdf: &Pdf) -> Fields {
    let mut shown = Fields::default();
    for field in pdf.form_fields() {
        let ticked = field.on_widgets();
        for (index, widget) in field.widgets.iter().enumerate() {
            shown.extend(value(&field, ticked.contains(&index)).map(|text| (widget.object, text)));
        }
    }
    shown
}

fn value(field: &FormField, ticked: bool) -> Option<String> {
    match field.field_type? {
        FieldType::Button if field.button_kind() == Some(ButtonKind::PushButton) => None,
        FieldType::Button => Some(if ticked { "☒" } else { "☐" }.into()),
        FieldType::Text if field.flags.password() => None,
        FieldType::Text => field.text(),
        FieldType::Choice => {
            let shown = |value: String| {
                let option = field.options.iter().find(|option| option.export_value == value);
                option.map_or(value, |option| option.name.clone())
            };
            Some(field.selected().into_iter().map(shown).collect::<Vec<_>>().join(", "))
        }
        FieldType::Signature => field.value.as_ref().map(|_| "(digitally signed)".into()),
    }
}

/// A page's annotations.
#[derive(Default)]
pub struct Annotations {
    pub links: Vec<(Rect, Text)>,
    /// Those that strike text out.
    pub strikes: Vec<Object>,
    /// Form values and typed-on text.
    texts: Vec<(Rect, String)>,
}

impl Annotations {
    /// Comments, and notes of what is left out, go to `page`.
    pub fn read(
        pdf: &Pdf,
        source: &pdfboss_core::Page,
        (fields, links): (&Fields, &Links),
        options: &ReadOptions,
        page: &mut Page,
    ) -> Self {
        let mut found = Self::default();
        let Some(Object::Array(all)) = objects::value(pdf, source.dict(), "Annots") else {
            return found;
        };
        if all.len() > MAX_ANNOTATIONS {
            page.note(NoteKind::Dropped, "annotations past a page's first 2,000");
        }
        let mut others = Vec::new();
        for object in all.into_iter().take(MAX_ANNOTATIONS) {
            let Some(annotation) = dictionary(pdf, &object) else { continue };
            match annotation.get_name("Subtype").map_or("", |kind| &kind.0) {
                "Link" => found.add_link(pdf, &annotation, links, page),
                kind => {
                    found.strikes.extend((kind == "StrikeOut").then(|| object.clone()));
                    others.push(object);
                }
            }
        }
        let others = made_page(source.crop_box, Dict::new(), Vec::new(), others);
        for annotation in pdf.annotations(&others) {
            found.add(&annotation, source.crop_box, fields, options, page);
        }
        found
    }

    fn add_link(&mut self, pdf: &Pdf, link: &Dict, links: &Links, page: &mut Page) {
        let area = numbers(pdf, link, "Rect").map(|[a, b, c, d]| Rect::new(a, b, c, d).normalize());
        match links.target(pdf, link) {
            Target::Known(target) => self.links.extend(area.map(|area| (area, target))),
            Target::Unsupported => page.note(NoteKind::Dropped, "links to other files and scripts"),
            Target::Nowhere => {}
        }
    }

    fn add(
        &mut self,
        annotation: &Annotation,
        whole: Rect,
        fields: &Fields,
        options: &ReadOptions,
        page: &mut Page,
    ) {
        let area = annotation.rect.unwrap_or(whole).normalize();
        let hidden = (annotation.flags.hidden() || annotation.flags.no_view()) && !options.hidden;
        let text = match annotation.subtype.as_str() {
            "Widget" => annotation.object.and_then(|widget| fields.get(&widget)),
            _ => annotation.contents.as_ref(),
        };
        let text = text.map(|text| text.trim()).filter(|text| !text.is_empty());
        match (annotation.subtype.as_str(), text) {
            ("Popup", _) | ("Widget" | "Highlight" | "Underline" | "StrikeOut", None) => {}
            ("FileAttachment", _) => page.note(NoteKind::Dropped, "attached files"),
            (_, Some(_)) if hidden => page.note(NoteKind::Hidden, "form fields and annotations"),
            ("Widget" | "FreeText", Some(text)) => self.texts.push((area, text.into())),
            (_, Some(text)) if options.review => page.comments.push(comment(annotation, text)),
            (_, Some(_)) => page.note(NoteKind::Hidden, "comments"),
            (_, None) => page.note(NoteKind::Dropped, "stamps, media and drawn annotations"),
        }
    }

    pub fn insert_texts(&self, spans: &mut Vec<TextSpan>) {
        self.texts.iter().for_each(|(area, text)| insert_text(spans, text, *area));
    }
}

/// Puts the text after the last words that come before it on the page, on their line if it has one.
fn insert_text(spans: &mut Vec<TextSpan>, text: &str, area: Rect) {
    let level = |span: &TextSpan| (area.y0 - 2.0..area.y1).contains(&span.y);
    let distance = |span: &TextSpan| match level(span) {
        true if span.x <= area.x0 => (area.x0 - span.end_x).abs() / 1000.0,
        true => 1.0 + (span.x - area.x0) / 1000.0,
        false if span.y > area.y0 => 2.0 + span.y - area.y0 - span.x / 1000.0,
        false => f32::MAX,
    };
    let nearest = spans.iter().enumerate().min_by(|a, b| distance(a.1).total_cmp(&distance(b.1)));
    let (index, y, size) = match nearest {
        Some((index, span)) if level(span) => {
            (index + usize::from(span.x <= area.x0), span.y, span.size)
        }
        Some((index, span)) if span.y > area.y0 => (index + 1, area.y1 - 10.0, 10.0),
        _ => (0, area.y1 - 10.0, 10.0),
    };
    let text = format!(" {} ", text.split_whitespace().collect::<Vec<_>>().join(" "));
    let end_x = area.x1.min(area.x0 + text.chars().count() as f32 * size * 0.5);
    spans.insert(index, TextSpan { logical: true, ..span_at(text, area.x0, end_x, y, size) });
}

fn comment(annotation: &Annotation, text: &str) -> Block {
    let author = annotation.markup.as_ref().and_then(|markup| markup.title.as_deref());
    let title = author.map_or("Comment".into(), |author| format!("Comment by {author}"));
    let lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
    Block::Callout(Box::new(Callout {
        kind: CalloutKind::Note,
        title: vec![Inline::text(title)],
        blocks: lines.map(Block::paragraph).collect(),
    }))
}
