//! Follows a page's painting in order: what is filled where, and when each piece of text is written.
//!
//! pdfboss reports text without what lies under or over it, and pictures without their objects.

use pdfboss_core::content::{ContentOps, Op};
use pdfboss_core::{Dict, Matrix, Name, Object, ObjectSource, Page, Point, Rect, Stream};

use super::pictures::{Picture, Source};

const MAX_FORM_DEPTH: usize = 16;
const MAX_COLOUR_SPACES: usize = 32;
/// Forms that call each other can multiply a few bytes into endless work.
const MAX_OPERATORS: usize = 5_000_000;

pub type Colour = [f32; 3];

#[derive(Default)]
pub struct Painting {
    pub fills: Vec<Fill>,
    pub writings: Vec<Writing>,
    pub pictures: Vec<Picture>,
    pub curves: usize,
}

pub struct Fill {
    pub area: Rect,
    /// Known only for plain colours.
    pub colour: Option<Colour>,
    /// Whether it hides everything in `area`.
    pub opaque: bool,
    pub is_picture: bool,
}

/// The start of a stretch of text.
pub struct Writing {
    pub origin: Point,
    pub fills_before: usize,
    pub colour: Option<Colour>,
    pub transparent: bool,
    pub clip: Rect,
}

#[derive(Clone, Copy)]
struct State {
    matrix: Matrix,
    clip: Rect,
    clip_is_exact: bool,
    colour: Option<Colour>,
    /// Whether a colour of one component is a grey. It may also be a tint or an index.
    in_greys: bool,
    alpha: f32,
    blends: bool,
    outlined_text: bool,
    leading: f32,
}

/// The path being built: its separate upright rectangles, and the box around everything else.
#[derive(Default)]
struct Path {
    rectangles: Vec<Rect>,
    rest: Option<Rect>,
    corners: Vec<Point>,
    curved: bool,
    clips: bool,
}

impl Path {
    fn close_part(&mut self) {
        let boxes = self.corners.iter().map(|point| Rect::new(point.x, point.y, point.x, point.y));
        let Some(area) = boxes.reduce(Rect::union) else { return };
        let upright = |pair: &[Point]| {
            (pair[0].x - pair[1].x).abs() < 0.01 || (pair[0].y - pair[1].y).abs() < 0.01
        };
        if !self.curved
            && matches!(self.corners.len(), 4 | 5)
            && self.corners.windows(2).all(upright)
        {
            self.rectangles.push(area);
        } else {
            self.rest = Some(self.rest.map_or(area, |rest| rest.union(area)));
        }
        self.corners.clear();
        self.curved = false;
    }

    fn is_one_rectangle(&self) -> bool {
        self.rest.is_none() && self.rectangles.len() == 1
    }
}

struct Painter<S> {
    source: S,
    painting: Painting,
    operators: usize,
}

pub fn follow(source: impl ObjectSource, page: &Page, content: &[u8]) -> Painting {
    let mut painter = Painter { source, painting: Painting::default(), operators: 0 };
    let state = State {
        matrix: Matrix::identity(),
        clip: page.crop_box.normalize(),
        clip_is_exact: true,
        colour: Some([0.0; 3]),
        in_greys: true,
        alpha: 1.0,
        blends: false,
        outlined_text: false,
        leading: 0.0,
    };
    painter.run(content, &page.resources, state, 0);
    painter.painting
}

impl<S: ObjectSource> Painter<S> {
    fn run(&mut self, content: &[u8], resources: &Dict, mut state: State, depth: usize) {
        let objects = self.dictionary(resources.get("XObject")).unwrap_or_default();
        let settings = self.dictionary(resources.get("ExtGState")).unwrap_or_default();
        let greys = self.grey_spaces(resources);
        let (mut saved, mut path, mut line) = (Vec::new(), Path::default(), Matrix::identity());
        let mut moved = false;
        let mut ops = ContentOps::new(content);
        while self.operators < MAX_OPERATORS {
            self.operators += 1;
            let op = if let Some(end) = end_of_shown_text(content, ops.pos()) {
                ops = ContentOps::at(content, end);
                Op::ShowText(Vec::new())
            } else if let Some(end) = end_of_font_choice(content, ops.pos()) {
                ops = ContentOps::at(content, end);
                continue;
            } else {
                let Ok(Some((op, _))) = ops.next_op() else { return };
                op
            };
            if let Some(next) = next_line(&op, line, &mut state) {
                (line, moved) = (next, true);
            }
            match op {
                Op::Save => saved.push(state),
                Op::Restore => state = saved.pop().unwrap_or(state),
                Op::Concat(matrix) => state.matrix = matrix.concat(state.matrix),
                Op::SetExtGState(name) => self.apply_settings(&settings, &name, &mut state),
                Op::SetFillColorSpace(name) => {
                    (state.colour, state.in_greys) =
                        (None, name.0 == "DeviceGray" || greys.contains(&name));
                }
                Op::SetTextRender(mode) => state.outlined_text = matches!(mode, 1 | 2 | 5 | 6),
                Op::ShowText(_)
                | Op::ShowTextAdjusted(_)
                | Op::NextLineShowText(_)
                | Op::NextLineShowTextSpaced(..) => {
                    if std::mem::take(&mut moved) {
                        self.write(line, &state);
                    }
                }
                Op::Shading(_) => self.fill(state.clip, None, false, &state),
                Op::XObject(name) => self.draw(objects.get(&name.0), resources, state, depth),
                Op::InlineImage(image) => {
                    let stream = Stream { dict: image.dict, data: image.data };
                    self.picture(Source::Inline(Box::new(stream)), false, &state);
                }
                other => {
                    set_colour(&other, &mut state);
                    self.trace(&other, &mut path, &mut state);
                }
            }
        }
    }

    fn dictionary(&self, object: Option<&Object>) -> Option<Dict> {
        match self.source.resolve(object?) {
            Ok(Object::Dict(dictionary)) => Some(dictionary),
            _ => None,
        }
    }

    fn grey_spaces(&self, resources: &Dict) -> Vec<Name> {
        let is_grey = |space: &Object| {
            let Ok(Object::Array(parts)) = self.source.resolve(space) else { return false };
            let [Object::Name(kind), profile] = &parts[..] else { return false };
            kind.0 == "CalGray"
                || kind.0 == "ICCBased"
                    && matches!(self.source.resolve(profile), Ok(Object::Stream(profile)) if profile.dict.get_f64("N") == Some(1.0))
        };
        let spaces = self.dictionary(resources.get("ColorSpace")).unwrap_or_default();
        spaces
            .iter()
            .take(MAX_COLOUR_SPACES)
            .filter(|(_, space)| is_grey(space))
            .map(|(name, _)| name.clone())
            .collect()
    }

    fn apply_settings(&self, all: &Dict, name: &Name, state: &mut State) {
        let Some(settings) = self.dictionary(all.get(&name.0)) else { return };
        state.alpha = settings.get_f64("ca").map_or(state.alpha, |alpha| alpha as f32);
        let differs = |key, plain: &str| {
            settings.get(key).is_some_and(|value| value.as_name().is_none_or(|n| n.0 != plain))
        };
        state.blends |= differs("BM", "Normal") || differs("SMask", "None");
    }

    fn write(&mut self, line: Matrix, state: &State) {
        self.painting.writings.push(Writing {
            origin: state.matrix.apply(Point::new(line.e, line.f)),
            fills_before: self.painting.fills.len(),
            colour: state.colour.filter(|_| !state.outlined_text && !state.blends),
            transparent: state.alpha < 0.02 && !state.outlined_text,
            clip: state.clip,
        });
    }

    fn trace(&mut self, op: &Op, path: &mut Path, state: &mut State) {
        let at = |x: f32, y: f32| state.matrix.apply(Point::new(x, y));
        match *op {
            Op::MoveTo(x, y) => {
                path.close_part();
                path.corners.push(at(x, y));
            }
            Op::LineTo(x, y) => path.corners.push(at(x, y)),
            Op::CurveTo(_, _, a, b, x, y) | Op::CurveToV(a, b, x, y) | Op::CurveToY(a, b, x, y) => {
                path.corners.extend([at(a, b), at(x, y)]);
                path.curved = true;
                self.painting.curves += 1;
            }
            Op::Rect(x, y, w, h) => {
                path.close_part();
                path.corners.extend([at(x, y), at(x + w, y), at(x + w, y + h), at(x, y + h)]);
            }
            Op::ClipNonZero | Op::ClipEvenOdd => path.clips = true,
            Op::Stroke | Op::CloseStroke | Op::EndPath => self.end_path(path, false, state),
            Op::Fill
            | Op::FillEvenOdd
            | Op::FillStroke
            | Op::FillStrokeEvenOdd
            | Op::CloseFillStroke
            | Op::CloseFillStrokeEvenOdd => self.end_path(path, true, state),
            _ => {}
        }
    }

    fn end_path(&mut self, path: &mut Path, filled: bool, state: &mut State) {
        path.close_part();
        // Several rectangles may be a frame with a hole.
        let solid = path.is_one_rectangle();
        let areas = || path.rectangles.iter().copied().chain(path.rest);
        if filled {
            areas().for_each(|area| self.fill(area, state.colour, solid, state));
        }
        if let Some(area) = areas().reduce(Rect::union).filter(|_| path.clips) {
            state.clip = state.clip.intersect(area).unwrap_or(Rect::new(0.0, 0.0, 0.0, 0.0));
            state.clip_is_exact &= solid;
        }
        path.rectangles.clear();
        (path.rest, path.clips) = (None, false);
    }

    fn fill(&mut self, area: Rect, colour: Option<Colour>, solid: bool, state: &State) {
        const RULE_WIDTH: f32 = 3.0;
        let opaque = solid && state.clip_is_exact && state.alpha > 0.98 && !state.blends;
        if let Some(area) = area.intersect(state.clip)
            && area.width().min(area.height()) > RULE_WIDTH
        {
            let colour = colour.filter(|_| opaque);
            self.painting.fills.push(Fill { area, colour, opaque, is_picture: false });
        }
    }

    fn picture(&mut self, source: Source, solid: bool, state: &State) {
        let whole = Rect::new(0.0, 0.0, 1.0, 1.0).transform(state.matrix);
        let Some(area) = whole.intersect(state.clip) else { return };
        let upright = state.matrix.b == 0.0 && state.matrix.c == 0.0;
        let opaque = solid && upright && state.clip_is_exact && state.alpha > 0.98 && !state.blends;
        self.painting.fills.push(Fill { area, colour: None, opaque, is_picture: true });
        self.painting.pictures.push(Picture { area, source, target: None });
    }

    fn draw(&mut self, object: Option<&Object>, resources: &Dict, mut state: State, depth: usize) {
        let Some(reference) = object.and_then(Object::as_ref) else { return };
        let Ok(Object::Stream(stream)) = self.source.get(reference) else { return };
        let has = |key| stream.dict.get(key).is_some();
        if has("Width") {
            let stencil = stream.dict.get("ImageMask").and_then(Object::as_bool) == Some(true);
            let solid = !(stencil || has("SMask") || has("Mask") || has("OC"));
            return self.picture(Source::Object(reference), solid, &state);
        }
        let Some(content) =
            (depth < MAX_FORM_DEPTH).then(|| self.source.stream_data(&stream).ok()).flatten()
        else {
            return;
        };
        self.operators += content.len() / 16 + 64;
        let numbers = stream.dict.get_array("Matrix").unwrap_or_default().iter();
        let numbers: Vec<f32> = numbers.filter_map(|n| Some(n.as_f64()? as f32)).collect();
        if let [a, b, c, d, e, f] = numbers[..] {
            state.matrix = Matrix { a, b, c, d, e, f }.concat(state.matrix);
        }
        // A form's own box, layer and group may each let what is below show through.
        state.clip_is_exact &= !has("OC") && !has("Group") && state.alpha > 0.98;
        let own = self.dictionary(stream.dict.get("Resources"));
        self.run(&content, own.as_ref().unwrap_or(resources), state, depth + 1);
    }
}

/// The text line matrix after `op`, if it sets one.
fn next_line(op: &Op, line: Matrix, state: &mut State) -> Option<Matrix> {
    let (x, y) = match *op {
        Op::BeginText => return Some(Matrix::identity()),
        Op::SetTextMatrix(matrix) => return Some(matrix),
        Op::SetLeading(leading) => {
            state.leading = leading;
            return None;
        }
        Op::TextMove(x, y) => (x, y),
        Op::TextMoveSetLeading(x, y) => {
            state.leading = -y;
            (x, y)
        }
        Op::TextNextLine | Op::NextLineShowText(_) | Op::NextLineShowTextSpaced(..) => {
            (0.0, -state.leading)
        }
        _ => return None,
    };
    Some(Matrix::translate(x, y).concat(line))
}

fn set_colour(op: &Op, state: &mut State) {
    state.colour = match op {
        Op::SetFillGray(grey) => Some([*grey; 3]),
        Op::SetFillRGB(r, g, b) => Some([*r, *g, *b]),
        Op::SetFillCMYK(c, m, y, k) => Some([c, m, y].map(|ink| (1.0 - ink) * (1.0 - k))),
        Op::SetFillColor(parts) | Op::SetFillColorN(parts, None) => match parts[..] {
            [grey] if state.in_greys => Some([grey; 3]),
            _ => parts[..].try_into().ok(),
        },
        Op::SetFillColorN(..) => None,
        _ => return,
    };
}

/// Where the `[…] TJ` at `position` ends. Most of a page is such arrays, and parsing them is the
/// larger part of the work.
fn end_of_shown_text(content: &[u8], position: usize) -> Option<usize> {
    let mut rest = content.get(position..)?.trim_ascii_start().strip_prefix(b"[")?;
    rest = rest.get(memchr::memchr(b']', rest)? + 1..)?;
    Some(content.len() - rest.trim_ascii_start().strip_prefix(b"TJ")?.len())
}

/// Where the `/name size Tf` at `position` ends. Mathematics has one for almost every sign.
fn end_of_font_choice(content: &[u8], position: usize) -> Option<usize> {
    let after_word = |bytes: &'_ [u8], is_in_word: fn(&u8) -> bool| {
        let length = bytes.iter().position(|byte| !is_in_word(byte))?;
        bytes[length].is_ascii_whitespace().then_some(length + 1)
    };
    let name = content.get(position..)?.trim_ascii_start().strip_prefix(b"/")?;
    let size = &name[after_word(name, u8::is_ascii_alphanumeric)?..];
    let rest = &size[after_word(size, |byte| matches!(byte, b'0'..=b'9' | b'.'))?..];
    Some(content.len() - rest.strip_prefix(b"Tf")?.len())
}
