//! What lies on top of a page: links, form values, typed-on text and comments.

use pdfboss_core::{
    ActionKind, Annotation, ButtonKind, Destination, Document as Pdf, FastMap, FieldType,
    FormField, ObjRef, Rect,
};
use pdfboss_text::TextSpan;
use tp_tree::{Block, Callout, CalloutKind, Inline, NoteKind, ReadOptions, Text};

use super::bookmarks::pending_target;
use super::lines::span_at;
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

/// Adds the visible text to `spans` and returns the links.
pub fn read(
    pdf: &Pdf,
    source: &pdfboss_core::Page,
    fields: &Fields,
    options: &ReadOptions,
    spans: &mut Vec<TextSpan>,
    page: &mut Page,
) -> Vec<(Rect, Text)> {
    let mut links = Vec::new();
    for (index, annotation) in pdf.annotations(source).into_iter().enumerate() {
        let area = annotation.rect.unwrap_or(source.crop_box).normalize();
        let hidden = (annotation.flags.hidden() || annotation.flags.no_view()) && !options.hidden;
        let text = match annotation.subtype.as_str() {
            "Widget" => annotation.object.and_then(|widget| fields.get(&widget)),
            _ => annotation.contents.as_ref(),
        };
        let text = text.map(|text| text.trim()).filter(|text| !text.is_empty());
        match (annotation.subtype.as_str(), text) {
            _ if index >= MAX_ANNOTATIONS => {
                page.note(NoteKind::Dropped, "annotations past a page's first 2,000");
            }
            ("Link", _) => match annotation.action.map(|action| action.kind) {
                Some(ActionKind::Uri { uri, .. }) => links.push((area, uri.trim().into())),
                Some(ActionKind::GoTo { destination, .. }) => {
                    links.extend(inward(area, destination))
                }
                None | Some(ActionKind::Named { .. }) => {
                    links.extend(inward(area, annotation.destination))
                }
                Some(_) => page.note(NoteKind::Dropped, "links to other files and scripts"),
            },
            ("Popup", _) | ("Widget" | "Highlight" | "Underline" | "StrikeOut", None) => {}
            ("FileAttachment", _) => page.note(NoteKind::Dropped, "attached files"),
            (_, Some(_)) if hidden => page.note(NoteKind::Hidden, "form fields and annotations"),
            ("Widget" | "FreeText", Some(text)) => insert_text(spans, text, area),
            (_, Some(text)) if options.review => page.comments.push(comment(&annotation, text)),
            (_, Some(_)) => page.note(NoteKind::Hidden, "comments"),
            (_, None) => page.note(NoteKind::Dropped, "stamps, media and drawn annotations"),
        }
    }
    links
}

fn inward(area: Rect, destination: Option<Destination>) -> Option<(Rect, Text)> {
    Some((area, pending_target(&destination?)?))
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
