//! The plain number formats, which fill most large sheets, shown without allocating.

use tp_tree::Text;

/// Excel keeps fifteen digits.
const MAX_EXACT: f64 = 1e15;
/// The digits that General shows.
const GENERAL_DIGITS: u32 = 10;

/// A format such as `0`, `#,##0.00` or `0.0%`.
#[derive(Clone, Copy)]
pub struct Decimal {
    places: u32,
    grouped: bool,
    percent: bool,
}

impl Decimal {
    pub fn parse(code: &str) -> Option<Self> {
        let (code, percent) = code.strip_suffix('%').map_or((code, false), |code| (code, true));
        let (code, grouped) = code.strip_prefix("#,##").map_or((code, false), |code| (code, true));
        let zeros =
            if code == "0" { "" } else { code.strip_prefix("0.").filter(|z| !z.is_empty())? };
        let is_plain = zeros.len() < 15 && zeros.bytes().all(|byte| byte == b'0');
        is_plain.then_some(Self { places: zeros.len() as u32, grouped, percent })
    }

    /// `None` where it would take more digits than Excel keeps.
    pub fn show(self, value: f64) -> Option<Text> {
        let scaled = value.abs() * 10_u64.pow(self.places + 2 * u32::from(self.percent)) as f64;
        if scaled >= MAX_EXACT / 10.0 {
            return None;
        }
        // Excel rounds the decimal that was typed, so 1.005 goes up though its binary form is less.
        let units = (scaled * (1.0 + 2.0 * f64::EPSILON) + 0.5) as u64;
        Some(self.write(units, value < 0.0))
    }

    fn write(self, mut units: u64, is_negative: bool) -> Text {
        let mut buffer = [0; 32];
        let mut start = buffer.len();
        let mut put = |byte: u8| {
            start -= 1;
            buffer[start] = byte;
        };
        let has_sign = is_negative && units > 0;
        if self.percent {
            put(b'%');
        }
        let mut written = 0;
        while units > 0 || written <= self.places {
            if written == self.places && written > 0 {
                put(b'.');
            } else if self.grouped
                && written > self.places
                && (written - self.places).is_multiple_of(3)
            {
                put(b',');
            }
            put(b'0' + (units % 10) as u8);
            units /= 10;
            written += 1;
        }
        if has_sign {
            put(b'-');
        }
        Text::from_utf8(&buffer[start..]).unwrap_or_default()
    }
}

/// As General shows it in a wide column. A long whole number keeps its digits, as it is mostly
/// an order or telephone number.
pub fn general(value: f64) -> Text {
    let size = value.abs();
    if size != 0.0 && !(1e-4..MAX_EXACT).contains(&size) {
        return ssfmt::format_default(value, "General").unwrap_or_default().into();
    }
    let mut places = GENERAL_DIGITS.saturating_sub((size as u64).max(1).ilog10() + 1);
    let mut units = (size * 10_u64.pow(places) as f64 + 0.5) as u64;
    while places > 0 && units.is_multiple_of(10) {
        (units, places) = (units / 10, places - 1);
    }
    Decimal { places, grouped: false, percent: false }.write(units, value < 0.0)
}

/// Whether General shows the number just as the file spells it.
#[inline]
pub fn is_shown_as_written(number: &str) -> bool {
    let digits = number.strip_prefix('-').unwrap_or(number).as_bytes();
    let whole = digits.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let is_short = whole > 0 && digits.len() <= GENERAL_DIGITS as usize;
    is_short
        && (whole == 1 || digits[0] != b'0')
        && match &digits[whole..] {
            [] => number != "-0",
            [b'.', fraction @ .., b'1'..=b'9'] => fraction.iter().all(u8::is_ascii_digit),
            _ => false,
        }
}
