//! Marks, links, notes and equations.

use tp_tree::{Code, Inline, Link, Mark, plain_text};
use tp_writers::{address, put};

use super::blocks::MAX_DEPTH;
use super::source::{Frame, Risk, Source, quoted};

/// typst's own bound.
const MAX_ADDRESS_BYTES: usize = 8000;

impl Source<'_> {
    pub fn paragraph(&mut self, line: &[Inline]) {
        match line {
            [Inline::Image(image)] if self.frame.depth == 0 && self.is_shown(image) => {
                self.call("align(center)", |source| source.picture(image));
            }
            _ => self.inlines(line),
        }
    }

    pub fn inlines(&mut self, line: &[Inline]) {
        line.iter().for_each(|inline| self.inline(inline));
    }

    fn inline(&mut self, inline: &Inline) {
        match inline {
            Inline::Text(text) => self.text(text),
            Inline::Styled(..) | Inline::Link(_) if self.frame.depth > 2 * MAX_DEPTH => {
                self.text(&plain_text(std::slice::from_ref(inline)))
            }
            Inline::Styled(mark, content) => match script_figures(*mark, content) {
                Some(figures) => self.text(&figures),
                None => self.call(function(*mark), |source| source.inlines(content)),
            },
            Inline::Code(code) => self.call("mono", |source| source.code_text(code)),
            Inline::Math(latex) => self.equation(latex, false),
            Inline::Link(link) => {
                if !self.link(link, |source| source.inlines(&link.content)) {
                    self.losses.link_target(link);
                }
            }
            Inline::Image(image) => self.picture(image),
            Inline::FootnoteRef(body) => self.footnote(*body),
            Inline::Anchor(_) => self.label(self.outline.place_of(inline)),
            Inline::SoftBreak => self.text(" "),
            Inline::LineBreak => self.text("\n"),
        }
    }

    /// Writes `content`, and returns whether it became a link.
    pub fn link(&mut self, link: &Link, content: impl FnOnce(&mut Self)) -> bool {
        let destination = match link.target.strip_prefix('#') {
            _ if self.frame.in_link || !link.is_safe() => None,
            Some(name) => self.outline.find(name).map(|place| format!("<p{place}>")),
            None => address::absolute(&link.target)
                .filter(|url| url.len() <= MAX_ADDRESS_BYTES)
                .map(|url| quoted(&url)),
        };
        let Some(destination) = destination else {
            content(self);
            return false;
        };
        put!(self.out, "#link({destination},text(blue)");
        self.within(Frame { in_link: true, ..self.frame }, content);
        self.out.push(')');
        true
    }

    fn footnote(&mut self, body: usize) {
        let Some(number) = self.outline.footnote_number(body) else { return };
        if self.frame.in_footnote || !self.written_footnotes.insert(number) {
            return put!(self.out, "#super(\"{number}\")");
        }
        put!(self.out, "#footnote(numbering:_=>\"{number}\")");
        self.footnote_body(number);
    }

    pub fn equation(&mut self, latex: &str, display: bool) {
        let translated = tp_math::latex_to_typst(latex, display).ok();
        let Some(equation) = translated.filter(|_| !self.refused.contains(latex)) else {
            self.losses.equation();
            return match display {
                true => self.listing(&Code { text: latex.into(), ..Code::default() }),
                false => self.call("mono", |source| source.code_text(latex)),
            };
        };
        self.cover(latex);
        let start = self.out.len();
        // Measuring doubles the work, and no character of LaTeX is wider than an em.
        let may_overflow = latex.len() as f32 * self.frame.font_size > self.frame.width;
        match (display, may_overflow) {
            (true, true) => {
                put!(self.out, "#fitted($ {equation} $");
                for line in tp_math::latex_to_typst_terms(latex).unwrap_or_default() {
                    self.out.push_str(",(");
                    line.iter().for_each(|term| put!(self.out, "$display({term})$,"));
                    self.out.push(')');
                }
                self.out.push(')');
            }
            (true, false) => put!(self.out, "$ {equation} $"),
            (false, _) => put!(self.out, "${equation}$"),
        }
        self.risks.push(Risk { range: start..self.out.len(), subject: latex.into() });
    }
}

/// A raised or lowered number in characters of its own, so that 10³ is not copied or read as 103.
fn script_figures(mark: Mark, content: &[Inline]) -> Option<String> {
    const PLAIN: &str = "0123456789+−-";
    let [Inline::Text(text)] = content else { return None };
    let scripts = match mark {
        Mark::Superscript => "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻",
        Mark::Subscript => "₀₁₂₃₄₅₆₇₈₉₊₋₋",
        _ => return None,
    };
    text.chars().map(|c| scripts.chars().nth(PLAIN.chars().position(|plain| plain == c)?)).collect()
}

fn function(mark: Mark) -> &'static str {
    match mark {
        Mark::Inserted => "underline(stroke:green)",
        Mark::Strike => "strike",
        Mark::Highlight => "highlight",
        Mark::Underline => "underline",
        Mark::Emphasis => "emph",
        Mark::Strong => "strong",
        Mark::Superscript => "super",
        Mark::Subscript => "sub",
    }
}
