//! Follows a page's content once: records its paint, and copies out what pdfboss needs of it.
//!
//! pdfboss reports text without what lies under or over it, and pictures without their objects.
//! So it gets a digest of the page, with forms written out and only text and straight lines left.
//! There the text's colour is a grey that numbers its [`Writing`](super::paint::Writing).

use std::io::Write as _;
use std::rc::Rc;
use std::sync::Arc;

use pdfboss_core::content::Op;
use pdfboss_core::{
    Dict, Document as Pdf, FastMap, Immediate, Matrix, Name, ObjRef, Object, Stream, block_on,
    content_stream_data_with,
};
use rustc_hash::FxHashMap;
use tp_tree::Mark;

use super::Shared;
use super::fonts::Font;
use super::paint::{Brush, Colour, GREYS, Painting};
use super::paths::Path;
use super::resources::{Resources, Scope};
use super::statements::{Statement, statements};
use crate::pdf::objects::{dictionary, numbers};
use crate::pdf::pictures::Source;

const MAX_FORM_DEPTH: usize = 16;
/// Forms that call each other can multiply a few bytes into endless work.
const MAX_FORM_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct Digest {
    pub content: Vec<u8>,
    /// The content names each by its place here, as it does each of `properties`.
    pub fonts: Vec<(Object, Arc<Font>)>,
    pub properties: Vec<Object>,
    pub painting: Painting,
    pub layers_off: u64,
    pub is_damaged: bool,
}

#[derive(Clone, Copy)]
pub struct State {
    brush: Brush,
    font: Option<usize>,
    /// The writing whose number is the digest's colour.
    writing: Option<usize>,
}

struct Form {
    content: Vec<u8>,
    dictionary: Dict,
    resources: Resources,
}

pub struct Walk<'a> {
    pdf: &'a Pdf,
    shared: &'a Shared,
    digest: Digest,
    path: Path,
    forms: FastMap<ObjRef, Rc<Form>>,
    form_bytes: usize,
    font_numbers: FastMap<ObjRef, usize>,
    /// How much of the digest's content draws something.
    drawn: usize,
    /// How many of the open marked sequences are layers that are switched off.
    layers_off: usize,
}

/// What a marked sequence is to us.
#[derive(Clone, Copy, PartialEq)]
enum Sequence {
    Copied,
    LayerOff,
    Ignored,
}

pub fn digest(pdf: &Pdf, shared: &Shared, content: &[u8], own: &Resources, brush: Brush) -> Digest {
    let mut walk = Walk {
        pdf,
        shared,
        digest: Digest::default(),
        path: Path::default(),
        forms: FastMap::default(),
        form_bytes: 0,
        font_numbers: FastMap::default(),
        drawn: 0,
        layers_off: 0,
    };
    walk.run(content, Scope { own, outer: None }, State { brush, font: None, writing: None }, 0);
    walk.digest
}

impl Walk<'_> {
    fn run(&mut self, content: &[u8], scope: Scope, mut state: State, depth: usize) {
        let (mut saved, mut sequences) = (Vec::new(), Vec::new());
        let mut greys = FxHashMap::default();
        for statement in statements(content) {
            let brush = &mut state.brush;
            match statement.operator {
                b"m" | b"l" | b"c" | b"v" | b"y" | b"re" | b"h" => {
                    self.path.extend(statement, brush.matrix);
                }
                b"W" | b"W*" => self.path.clips = true,
                b"S" | b"s" | b"n" | b"f" | b"F" | b"f*" | b"B" | b"B*" | b"b" | b"b*" => {
                    self.end_path(statement, brush);
                }
                b"q" => saved.push((state, self.save())),
                b"Q" => {
                    if let Some((before, start)) = saved.pop() {
                        state = before;
                        self.restore(start);
                    }
                }
                b"cm" => {
                    if let Some(matrix) = statement.matrix() {
                        brush.matrix = matrix.concat(brush.matrix);
                        self.copy(statement);
                    }
                }
                b"BT" => {
                    state.writing = None;
                    self.copy(statement);
                }
                b"Td" | b"TD" | b"Tm" | b"T*" | b"Tc" | b"Tw" | b"Tz" | b"TL" | b"Ts" => {
                    self.copy(statement);
                    // The text's position outlasts a restored state.
                    self.drawn = self.digest.content.len();
                }
                b"Tf" => state.font = self.choose_font(statement, scope).or(state.font),
                b"Tr" => brush.text_mode = statement.numbers().map_or(0, |[mode]| mode as u8),
                b"Tj" | b"TJ" | b"'" | b"\"" => self.show(statement, &mut state),
                b"g" | b"rg" | b"k" | b"sc" | b"scn" => brush.colour = colour(statement, brush),
                b"BMC" | b"BDC" => sequences.push(self.begin_sequence(statement, scope)),
                b"EMC" => self.end_sequence(sequences.pop()),
                b"gs" | b"cs" | b"sh" | b"Do" | b"BI" => match statement.parse() {
                    Some(Op::SetExtGState(name)) => {
                        let settings = scope.find("ExtGState", &name);
                        settings.and_then(|s| dictionary(self.pdf, s)).inspect(|s| brush.apply(s));
                    }
                    Some(Op::SetFillColorSpace(name)) => {
                        let is_grey = |name: &String| scope.is_grey(self.pdf, &Name(name.clone()));
                        brush.in_greys = *greys.entry(name.0).or_insert_with_key(is_grey);
                        brush.colour = None;
                    }
                    _ if self.layers_off > 0 => {}
                    Some(Op::Shading(_)) => self.digest.painting.fill(brush.clip, false, brush),
                    Some(Op::XObject(name)) => {
                        let drawn = self.draw(&name, scope, state, depth);
                        self.digest.is_damaged |= drawn.is_none();
                    }
                    Some(Op::InlineImage(image)) => {
                        let stream = Box::new(Stream { dict: image.dict, data: image.data });
                        self.digest.painting.picture(Source::Inline(stream), false, brush);
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        sequences.into_iter().for_each(|sequence| self.end_sequence(Some(sequence)));
        saved.into_iter().rev().for_each(|(_, start)| self.restore(start));
    }

    fn copy(&mut self, statement: Statement) {
        self.digest.content.extend_from_slice(statement.source);
        self.digest.content.push(b'\n');
    }

    fn put(&mut self, text: std::fmt::Arguments) {
        // Writing to memory cannot fail.
        _ = self.digest.content.write_fmt(text);
    }

    /// Mathematics needs this for almost every sign, and formatting is slow.
    fn put_number(&mut self, prefix: &[u8], number: usize, digits: u32) {
        let digit = |place| b'0' + (number / 10usize.pow(place) % 10) as u8;
        self.digest.content.extend_from_slice(prefix);
        self.digest.content.extend((0..digits).rev().map(digit));
    }

    fn save(&mut self) -> usize {
        self.digest.content.extend_from_slice(b" q ");
        self.digest.content.len() - 3
    }

    fn restore(&mut self, start: usize) {
        match self.drawn > start {
            true => self.digest.content.extend_from_slice(b" Q "),
            false => self.digest.content.truncate(start),
        }
    }

    fn end_path(&mut self, statement: Statement, brush: &mut Brush) {
        self.path.close_part();
        if statement.operator != b"n" && self.layers_off == 0 {
            let is_filled = !matches!(statement.operator, b"S" | b"s");
            self.digest.painting.path(&self.path, is_filled, brush);
            let is_stroked = !matches!(statement.operator, b"f" | b"F" | b"f*");
            let length = self.digest.content.len();
            self.path
                .rules(is_stroked)
                .for_each(|rule| self.digest.content.extend_from_slice(rule));
            if self.digest.content.len() > length {
                self.copy(statement);
                self.drawn = self.digest.content.len();
            }
        }
        if self.path.clips {
            brush.clip_to(&self.path);
        }
        self.path.clear();
    }

    fn choose_font(&mut self, statement: Statement, scope: Scope) -> Option<usize> {
        let operands = statement.operands().trim_ascii();
        let (name, size) = operands.split_at(operands.iter().rposition(|byte| *byte <= b' ')?);
        let known = scope.own.font_numbers.borrow().get(name).copied();
        let number = known.or_else(|| {
            let Op::SetFont(parsed, _) = statement.parse()? else { return None };
            let number = self.font_number(scope.find("Font", &parsed).unwrap_or(&Object::Null));
            scope.own.font_numbers.borrow_mut().insert(name.into(), number);
            Some(number)
        })?;
        self.put_number(b"/", number, number.max(1).ilog10() + 1);
        self.digest.content.extend_from_slice(size);
        self.digest.content.extend_from_slice(b" Tf ");
        Some(number)
    }

    fn font_number(&mut self, font: &Object) -> usize {
        let new = self.digest.fonts.len();
        let number = font.as_ref().map_or(new, |id| *self.font_numbers.entry(id).or_insert(new));
        if number == new {
            self.digest.fonts.push((font.clone(), self.shared.fonts.get(self.pdf, font)));
        }
        number
    }

    fn show(&mut self, statement: Statement, state: &mut State) {
        if self.layers_off > 0 {
            return;
        }
        let font = state.font.map(|number| &self.digest.fonts[number].1);
        match font.and_then(|font| font.scripts.split(statement)) {
            Some(parts) => parts.into_iter().for_each(|(script, part)| {
                self.write(state, script);
                self.put(format_args!("[{part}]TJ "));
            }),
            None => {
                self.write(state, None);
                self.copy(statement);
            }
        }
        self.drawn = self.digest.content.len();
    }

    fn write(&mut self, state: &mut State, script: Option<Mark>) {
        let painting = &mut self.digest.painting;
        let (writing, number) = (painting.writing(&state.brush, script), painting.writings.len());
        if state.writing.is_none_or(|open| painting.writings[open] != writing) && number < GREYS {
            painting.writings.push(writing);
            state.writing = Some(number);
            self.put_number(b" .", number, GREYS.ilog10());
            self.digest.content.extend_from_slice(b" g ");
        }
    }

    fn is_off(&mut self, layer: Option<&Object>) -> bool {
        let is_off = self.shared.layers.as_ref().zip(layer).is_some_and(|(layers, layer)| {
            !block_on(layers.visible_with(&Immediate(self.pdf), layer))
        });
        self.digest.layers_off += u64::from(is_off);
        is_off
    }

    fn begin_sequence(&mut self, statement: Statement, scope: Scope) -> Sequence {
        let source = statement.source.trim_ascii_start();
        let has = |word: &[u8]| source.windows(word.len()).any(|part| part == word);
        let is_inline = source.ends_with(b"BMC") || source.contains(&b'<');
        if is_inline && !(has(b"/Artifact") || has(b"/ActualText") || has(b"/ReversedChars")) {
            return Sequence::Ignored;
        }
        match (!is_inline).then(|| statement.parse()) {
            None => self.copy(statement),
            Some(Some(Op::BeginMarkedContentProps(tag, Object::Name(name)))) => {
                let properties = scope.find("Properties", &name);
                if tag.0 == "OC" && self.is_off(properties) {
                    self.layers_off += 1;
                    return Sequence::LayerOff;
                }
                let tag = if tag.0 == "Artifact" { "Artifact" } else { "Span" };
                let number = self.digest.properties.len();
                self.put(format_args!("/{tag}/{number} BDC "));
                self.digest.properties.push(properties.cloned().unwrap_or(Object::Null));
            }
            Some(_) => return Sequence::Ignored,
        }
        self.drawn = self.digest.content.len();
        Sequence::Copied
    }

    fn end_sequence(&mut self, sequence: Option<Sequence>) {
        self.layers_off -= usize::from(sequence == Some(Sequence::LayerOff));
        if sequence == Some(Sequence::Copied) {
            self.digest.content.extend_from_slice(b" EMC ");
            self.drawn = self.digest.content.len();
        }
    }

    /// `None` where the object is missing or damaged.
    fn draw(&mut self, name: &Name, scope: Scope, mut state: State, depth: usize) -> Option<()> {
        let reference = scope.find("XObject", name)?.as_ref()?;
        let form = match self.forms.get(&reference) {
            Some(form) => Rc::clone(form),
            None => {
                let Object::Stream(stream) = self.pdf.get(reference).ok()? else { return None };
                if stream.dict.get("Width").is_some() {
                    self.draw_picture(reference, &stream.dict, &state.brush);
                    return Some(());
                }
                let content = block_on(content_stream_data_with(Immediate(self.pdf), &stream));
                let own = stream.dict.get("Resources").and_then(|own| dictionary(self.pdf, own));
                let resources = Resources::new(self.pdf, own.unwrap_or_default());
                let form = Form { content: content.ok()?, dictionary: stream.dict, resources };
                Rc::clone(self.forms.entry(reference).or_insert(Rc::new(form)))
            }
        };
        self.form_bytes += form.content.len() + 256;
        if depth >= MAX_FORM_DEPTH || self.form_bytes > MAX_FORM_BYTES {
            return None;
        }
        if self.is_off(form.dictionary.get("OC")) {
            return Some(());
        }
        let start = self.save();
        if let Some([a, b, c, d, e, f]) = numbers(self.pdf, &form.dictionary, "Matrix") {
            state.brush.matrix = Matrix { a, b, c, d, e, f }.concat(state.brush.matrix);
            self.put(format_args!("{a} {b} {c} {d} {e} {f} cm "));
        }
        // A group may let what is below show through.
        state.brush.clip_is_exact = state.brush.covers() && form.dictionary.get("Group").is_none();
        self.run(
            &form.content,
            Scope { own: &form.resources, outer: Some(&scope) },
            state,
            depth + 1,
        );
        self.restore(start);
        Some(())
    }

    fn draw_picture(&mut self, reference: ObjRef, picture: &Dict, brush: &Brush) {
        let is_stencil = picture.get("ImageMask").and_then(Object::as_bool) == Some(true);
        let is_masked = ["SMask", "Mask"].iter().any(|key| picture.get(key).is_some());
        if !self.is_off(picture.get("OC")) {
            let is_solid = !is_stencil && !is_masked;
            self.digest.painting.picture(Source::Object(reference), is_solid, brush);
        }
    }
}

fn colour(statement: Statement, brush: &Brush) -> Option<Colour> {
    let grey = || statement.numbers().map(|[grey]| [grey; 3]);
    match statement.operator {
        b"g" => grey(),
        b"k" => {
            statement.numbers().map(|[c, m, y, k]| [c, m, y].map(|ink| (1.0 - ink) * (1.0 - k)))
        }
        b"rg" => statement.numbers(),
        _ if brush.in_greys => grey(),
        _ => statement.numbers().filter(|_| statement.numbers::<4>().is_none()),
    }
}
