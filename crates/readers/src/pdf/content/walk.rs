//! Follows a page's content once: records its paint, and copies what pdfboss needs to a digest.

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
use super::digest::Digest;
use super::fonts::Font;
use super::paint::{Brush, GREYS, Painting};
use super::paths::Path;
use super::resources::{Resources, Scope};
use super::statements::{Statement, statements};
use crate::pdf::objects::{dictionary, numbers};
use crate::pdf::pictures::Source;

const MAX_FORM_DEPTH: usize = 16;
/// Forms that call each other can multiply a few bytes into endless work.
const MAX_FORM_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct Walked {
    pub digest: Digest,
    /// In the order in which the digest numbers them.
    pub fonts: Vec<Arc<Font>>,
    pub painting: Painting,
    pub layers_off: u64,
    pub is_damaged: bool,
}

#[derive(Clone, Copy)]
struct State {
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

struct Walk<'a> {
    pdf: &'a Pdf,
    shared: &'a Shared,
    out: Walked,
    path: Path,
    forms: FastMap<ObjRef, Rc<Form>>,
    form_bytes: usize,
    font_numbers: FastMap<ObjRef, usize>,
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

pub fn follow(pdf: &Pdf, shared: &Shared, content: &[u8], own: &Resources, brush: Brush) -> Walked {
    let mut walk = Walk {
        pdf,
        shared,
        out: Walked::default(),
        path: Path::default(),
        forms: FastMap::default(),
        form_bytes: 0,
        font_numbers: FastMap::default(),
        layers_off: 0,
    };
    walk.run(content, Scope { own, outer: None }, State { brush, font: None, writing: None }, 0);
    walk.out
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
                b"q" => saved.push((state, self.out.digest.save())),
                b"Q" => {
                    if let Some((before, start)) = saved.pop() {
                        state = before;
                        self.out.digest.restore(start);
                    }
                }
                b"cm" => {
                    if let Some(matrix) = statement.matrix() {
                        brush.matrix = matrix.concat(brush.matrix);
                        self.out.digest.set(statement);
                    }
                }
                b"BT" => {
                    state.writing = None;
                    self.out.digest.set(statement);
                }
                b"Td" | b"TD" | b"Tm" | b"T*" | b"Tc" | b"Tw" | b"Tz" | b"TL" | b"Ts" => {
                    self.out.digest.add(statement.source);
                }
                b"Tf" => state.font = self.choose_font(statement, scope).or(state.font),
                b"Tr" => brush.text_mode = statement.numbers().map_or(0, |[mode]| mode as u8),
                b"Tj" | b"TJ" | b"'" | b"\"" => self.show(statement, &mut state),
                b"g" | b"rg" | b"k" | b"sc" | b"scn" => brush.set_colour(statement),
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
                    Some(Op::Shading(_)) => self.out.painting.fill(brush.clip, false, brush),
                    Some(Op::XObject(name)) => {
                        let drawn = self.draw(&name, scope, state, depth);
                        self.out.is_damaged |= drawn.is_none();
                    }
                    Some(Op::InlineImage(image)) => {
                        let stream = Box::new(Stream { dict: image.dict, data: image.data });
                        self.out.painting.picture(Source::Inline(stream), false, brush);
                    }
                    _ => {}
                },
                _ => {}
            }
        }
        sequences.into_iter().for_each(|sequence| self.end_sequence(Some(sequence)));
        saved.into_iter().rev().for_each(|(_, start)| self.out.digest.restore(start));
    }

    fn end_path(&mut self, statement: Statement, brush: &mut Brush) {
        self.path.close_part();
        if statement.operator != b"n" && self.layers_off == 0 {
            let is_filled = !matches!(statement.operator, b"S" | b"s");
            self.out.painting.path(&self.path, is_filled, brush);
            let is_stroked = !matches!(statement.operator, b"f" | b"F" | b"f*");
            let mut rules = self.path.rules(is_stroked).peekable();
            if rules.peek().is_some() {
                rules.chain([statement.source]).for_each(|part| self.out.digest.add(part));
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
        self.out.digest.set_font(number, size);
        Some(number)
    }

    fn font_number(&mut self, font: &Object) -> usize {
        let new = self.out.fonts.len();
        let number = font.as_ref().map_or(new, |id| *self.font_numbers.entry(id).or_insert(new));
        if number == new {
            self.out.digest.add_font(font.clone());
            self.out.fonts.push(self.shared.fonts.get(self.pdf, font));
        }
        number
    }

    fn show(&mut self, statement: Statement, state: &mut State) {
        if self.layers_off > 0 {
            return;
        }
        let font = state.font.map(|number| &self.out.fonts[number]);
        match font.and_then(|font| font.scripts.split(statement)) {
            Some(parts) => parts.into_iter().for_each(|(script, part)| {
                self.write(state, script);
                self.out.digest.add(format!("[{part}]TJ").as_bytes());
            }),
            None => {
                self.write(state, None);
                self.out.digest.add(statement.source);
            }
        }
    }

    fn write(&mut self, state: &mut State, script: Option<Mark>) {
        let painting = &mut self.out.painting;
        let (writing, number) = (painting.writing(&state.brush, script), painting.writings.len());
        if state.writing.is_none_or(|open| painting.writings[open] != writing) && number < GREYS {
            painting.writings.push(writing);
            state.writing = Some(number);
            self.out.digest.set_writing(number);
        }
    }

    fn is_off(&mut self, layer: Option<&Object>) -> bool {
        let is_off = self.shared.layers.as_ref().zip(layer).is_some_and(|(layers, layer)| {
            !block_on(layers.visible_with(&Immediate(self.pdf), layer))
        });
        self.out.layers_off += u64::from(is_off);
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
            None => self.out.digest.add(statement.source),
            Some(Some(Op::BeginMarkedContentProps(tag, Object::Name(name)))) => {
                let properties = scope.find("Properties", &name);
                if tag.0 == "OC" && self.is_off(properties) {
                    self.layers_off += 1;
                    return Sequence::LayerOff;
                }
                let tag = if tag.0 == "Artifact" { "Artifact" } else { "Span" };
                self.out.digest.begin_sequence(tag, properties.cloned().unwrap_or(Object::Null));
            }
            Some(_) => return Sequence::Ignored,
        }
        Sequence::Copied
    }

    fn end_sequence(&mut self, sequence: Option<Sequence>) {
        self.layers_off -= usize::from(sequence == Some(Sequence::LayerOff));
        if sequence == Some(Sequence::Copied) {
            self.out.digest.add(b"EMC");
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
        let start = self.out.digest.save();
        if let Some([a, b, c, d, e, f]) = numbers(self.pdf, &form.dictionary, "Matrix") {
            let matrix = Matrix { a, b, c, d, e, f };
            state.brush.matrix = matrix.concat(state.brush.matrix);
            self.out.digest.transform(matrix);
        }
        // A group may let what is below show through.
        state.brush.clip_is_exact = state.brush.covers() && form.dictionary.get("Group").is_none();
        self.run(
            &form.content,
            Scope { own: &form.resources, outer: Some(&scope) },
            state,
            depth + 1,
        );
        self.out.digest.restore(start);
        Some(())
    }

    fn draw_picture(&mut self, reference: ObjRef, picture: &Dict, brush: &Brush) {
        let is_stencil = picture.get("ImageMask").and_then(Object::as_bool) == Some(true);
        let is_masked = ["SMask", "Mask"].iter().any(|key| picture.get(key).is_some());
        if !self.is_off(picture.get("OC")) {
            let is_solid = !is_stencil && !is_masked;
            self.out.painting.picture(Source::Object(reference), is_solid, brush);
        }
    }
}
