//! A page's stretches of text in one size on one baseline, from the top.

use pdfboss_output::{self as layout, TextSpan};

/// How many stretches at about one height are looked at.
const SEARCHED: usize = 400;

struct Stretch {
    x: f32,
    end_x: f32,
    y: f32,
    size: f32,
    /// The width of the spans that have letters or digits.
    words: f32,
}

pub struct Baselines(Vec<Stretch>);

impl Baselines {
    pub fn new(spans: &[TextSpan]) -> Self {
        let goes_on = |a: &TextSpan, b: &TextSpan| {
            (a.y, a.size) == (b.y, b.size)
                && ((a.x + a.end_x) / 2.0..a.end_x + a.size).contains(&b.x)
        };
        let stretch = |spans: &[TextSpan]| {
            let TextSpan { x, y, size, .. } = spans[0];
            let has_words = |span: &&TextSpan| span.text.contains(is_letter_or_digit);
            let words = spans.iter().filter(has_words).map(|span| span.end_x - span.x).sum();
            Stretch { x, end_x: spans[spans.len() - 1].end_x, y, size, words }
        };
        let upright = spans.chunk_by(goes_on).filter(|spans| spans[0].rotate == 0);
        let mut stretches: Vec<_> = upright.map(stretch).collect();
        stretches.sort_by(|a, b| b.y.total_cmp(&a.y));
        Self(stretches)
    }

    /// Whether any text is written over other text, as it is for a shadow or to look bold.
    pub fn overprint(&self) -> bool {
        self.0.iter().enumerate().any(|(index, upper)| {
            let level = self.0[index + 1..].iter().take(SEARCHED);
            let mut level = level.take_while(|lower| upper.y - lower.y <= upper.size * 0.1);
            level.any(|lower| {
                let overlap = lower.end_x.min(upper.end_x) - lower.x.max(upper.x);
                let narrower = (upper.end_x - upper.x).min(lower.end_x - lower.x);
                // Kerning overlaps a little too.
                overlap > (upper.size * 0.2).min(narrower / 2.0).max(0.0)
            })
        })
    }

    /// The size and baseline of most of a line, which one large bullet or raised mark does not change.
    pub fn main_type(&self, line: &layout::Line) -> (f32, f32) {
        let mut main = (line.size, line.y);
        // Small capitals are the size of their first letters.
        if !line.inlines.iter().any(|inline| inline.text.contains(char::is_lowercase)) {
            return main;
        }
        let reach = line.size * 0.5;
        let level = self.0[self.0.partition_point(|stretch| stretch.y > line.y + reach)..].iter();
        let own = (level.take(SEARCHED).take_while(|stretch| stretch.y > line.y - reach))
            .filter(|stretch| stretch.x < line.end_x && stretch.end_x > line.x);
        // A majority vote, weighted by width.
        let mut lead = 0.0;
        for &Stretch { y, size, words, .. } in own {
            lead += if (size - main.0).abs() < 0.1 { words } else { -words };
            if lead < 0.0 {
                (main, lead) = ((size, y), -lead);
            }
        }
        main
    }
}

/// Mathematics is full of signs that the full test would look up one by one.
fn is_letter_or_digit(sign: char) -> bool {
    !('\u{2190}'..'\u{2C00}').contains(&sign) && sign.is_alphanumeric()
}
