//! Bullets, numbers and symbol fonts, which office_oxide passes over in a text's formats ([MS-PPT] 2.9).

use office_oxide::ppt::TextType;
use tp_office::bullets::Bullet;

use super::text::is_symbol;
use crate::legacy::number;

/// PPTX's names for the schemes of numbers, in the order of their codes.
const SCHEMES: &str = "alphaLcPeriod alphaUcPeriod arabicParenR arabicPeriod romanLcParenBoth romanLcParenR \
    romanLcPeriod romanUcPeriod alphaLcParenBoth alphaLcParenR alphaUcParenBoth alphaUcParenR arabicParenBoth \
    arabicPlain romanUcParenBoth romanUcParenR ea1ChsPlain ea1ChsPeriod circleNumDbPlain circleNumWdWhitePlain \
    circleNumWdBlackPlain ea1ChtPlain ea1ChtPeriod arabic1Minus arabic2Minus hebrew2Minus ea1JpnKorPlain \
    ea1JpnKorPeriod arabicDbPlain arabicDbPeriod thaiAlphaPeriod thaiAlphaParenR thaiAlphaParenBoth thaiNumPeriod \
    thaiNumParenR thaiNumParenBoth hindiAlphaPeriod hindiNumPeriod ea1JpnChsDbPeriod hindiNumParenR";

/// The records that hold the formats of one text.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub kind: TextType,
    pub styles: &'a [u8],
    /// What PowerPoint 2000 added.
    pub extensions: &'a [u8],
    /// The place of its shape in the order of reading.
    pub rank: Option<usize>,
}

#[derive(Default)]
pub struct Formats {
    /// For each paragraph: whether it says itself that it has a bullet, and how that would count.
    pub bullets: Vec<(Option<bool>, Option<Bullet>)>,
    /// For each symbol, an index into the file's fonts.
    pub symbol_fonts: Vec<Option<usize>>,
}

impl Source<'_> {
    pub fn formats(self, text: &str) -> Formats {
        let length = if text.is_ascii() { text.len() } else { text.encode_utf16().count() };
        let mut styles = Fields(self.styles);
        let paragraphs =
            styles.runs(length, |fields| fields.take::<2>().and_then(|_level| fields.paragraph()));
        let mut characters = styles.runs(length, Fields::characters);
        let mut extensions = Fields(self.extensions);
        let numbers: Vec<_> = std::iter::from_fn(|| extensions.extension()).collect();
        // A run has only four bits to name its extension, so they wrap around.
        let mut last = 0;
        for (_, run) in &mut characters {
            let next = last + (run.extension + 16 - last % 16) % 16;
            last = if next < numbers.len() { next } else { run.extension };
            run.extension = last;
        }
        let (mut formats, mut at) = (Formats::default(), 0);
        for paragraph in text.split('\r') {
            let counted = run_at(&characters, at).and_then(|run| *numbers.get(run.extension)?);
            formats.bullets.push((run_at(&paragraphs, at).flatten(), counted));
            if paragraph.is_ascii() {
                at += paragraph.len();
            } else {
                for sign in paragraph.chars() {
                    if is_symbol(sign) {
                        formats
                            .symbol_fonts
                            .push(run_at(&characters, at).and_then(|run| run.symbol_font));
                    }
                    at += sign.len_utf16();
                }
            }
            at += 1;
        }
        formats
    }
}

/// Whether the master gives each level of the body a bullet.
#[derive(Clone, Copy, Default)]
pub struct LevelBullets([Option<bool>; 5]);

impl LevelBullets {
    pub fn read(style: &[u8]) -> Self {
        let mut fields = Fields(style);
        let mut count = 0..fields.take::<2>().unwrap_or(0);
        Self(std::array::from_fn(|_| {
            let has_bullet = count.next().and_then(|_| fields.paragraph())?;
            fields.characters().and(has_bullet)
        }))
    }

    /// A level that says nothing follows the one above.
    pub fn at(self, level: usize) -> bool {
        self.0.into_iter().take(level + 1).flatten().last().unwrap_or(true)
    }
}

/// Each run is given with its end.
fn run_at<T: Copy>(runs: &[(usize, T)], at: usize) -> Option<T> {
    runs.get(runs.partition_point(|(end, _)| *end <= at)).map(|(_, run)| *run)
}

#[derive(Clone, Copy)]
struct Characters {
    extension: usize,
    symbol_font: Option<usize>,
}

/// Each set of formats is a mask, and then the fields whose bits it has.
struct Fields<'a>(&'a [u8]);

impl Fields<'_> {
    fn runs<T>(&mut self, length: usize, read: impl Fn(&mut Self) -> Option<T>) -> Vec<(usize, T)> {
        let mut end = 0;
        let next = || {
            (end <= length).then_some(())?;
            end += self.take::<4>()?;
            Some((end, read(self)?))
        };
        std::iter::from_fn(next).collect()
    }

    /// Whether it has a bullet, if it says.
    fn paragraph(&mut self) -> Option<Option<bool>> {
        let mask = self.take::<4>()?;
        let flags = self.field::<2>(mask, 0xF)?;
        let (bullet_look, colour, spacing) = (0xD0, 0x20, 0xFD00);
        self.skip(mask, bullet_look | spacing, 2)?;
        self.skip(mask, colour, 4)?;
        let tab_stops = self.field::<2>(mask, 1 << 20)?.unwrap_or(0);
        self.0.split_off(..tab_stops * 4)?;
        let (wrapping, baseline_and_direction) = (7 << 17, 1 << 16 | 1 << 21);
        self.field::<2>(mask, wrapping)?;
        self.skip(mask, baseline_and_direction, 2)?;
        Some(flags.filter(|_| mask & 1 != 0).map(|flags| flags & 1 != 0))
    }

    fn characters(&mut self) -> Option<Characters> {
        let mask = self.take::<4>()?;
        let style = self.field::<2>(mask, 0x3FFF)?.unwrap_or(0);
        let (other_fonts, size_and_rise, colour) = (1 << 16 | 3 << 21, 1 << 17 | 1 << 19, 1 << 18);
        self.skip(mask, other_fonts, 2)?;
        let symbol_font = self.field::<2>(mask, 1 << 23)?;
        self.skip(mask, size_and_rise, 2)?;
        self.skip(mask, colour, 4)?;
        Some(Characters { extension: style >> 10 & 0xF, symbol_font })
    }

    /// How it counts, if it does. Sets for characters and for their language follow that of the paragraph.
    fn extension(&mut self) -> Option<Option<Bullet>> {
        let mask = self.take::<4>()?;
        self.skip(mask, 1 << 23, 2)?;
        let is_counted = self.field::<2>(mask, 1 << 25)? == Some(1);
        let (scheme, start) = (self.field::<2>(mask, 1 << 24)?, self.field::<2>(mask, 1 << 24)?);
        let mask = self.take::<4>()?;
        self.skip(mask, 1 << 20, 4)?;
        let mask = self.take::<4>()?;
        self.skip(mask, 0x47, 2)?;
        self.skip(mask, 0x20, 4)?;
        let smart_tags = self.field::<4>(mask, 1 << 9)?.unwrap_or(0);
        self.0.split_off(..smart_tags.checked_mul(4)?)?;
        Some(is_counted.then(|| {
            let name = scheme.and_then(|code| SCHEMES.split(' ').nth(code));
            Bullet::counted(name.unwrap_or_default(), start.map(|start| start as u32))
        }))
    }

    fn take<const N: usize>(&mut self) -> Option<usize> {
        number::<N>(self.0.split_off(..N)?, 0)
    }

    /// A field that is there if `mask` has any of `bits`.
    fn field<const N: usize>(&mut self, mask: usize, bits: usize) -> Option<Option<usize>> {
        if mask & bits == 0 { Some(None) } else { self.take::<N>().map(Some) }
    }

    /// Passes a field of `size` bytes for each of `bits` that `mask` has.
    fn skip(&mut self, mask: usize, bits: usize, size: usize) -> Option<()> {
        self.0.split_off(..(mask & bits).count_ones() as usize * size).map(drop)
    }
}
