//! The ways in which lists count.

use compact_str::{ToCompactString, format_compact};

use crate::Text;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Numeral {
    #[default]
    Decimal,
    /// Decimal, with zeros in front up to this width.
    Padded(usize),
    LowerLetter,
    UpperLetter,
    LowerRoman,
    UpperRoman,
    /// 1st, 2nd.
    Ordinal,
    /// One, Two.
    CardinalWords,
    /// First, Second.
    OrdinalWords,
    Circled,
    /// 一, 十一, 二十.
    Chinese,
    /// Decimal in another script, given as its ten digits from zero.
    Digits(&'static str),
    /// One sign after another, doubled on the second round as in "y, z, aa, bb".
    Alphabet(&'static str),
}

const CHINESE_DIGITS: &str = "〇一二三四五六七八九";

impl Numeral {
    /// By WordprocessingML's name for it.
    pub fn named(name: &str) -> Option<Self> {
        Some(match name {
            "decimal" | "decimalHalfWidth" => Self::Decimal,
            "decimalZero" => Self::Padded(2),
            "lowerLetter" => Self::LowerLetter,
            "upperLetter" => Self::UpperLetter,
            "lowerRoman" => Self::LowerRoman,
            "upperRoman" => Self::UpperRoman,
            "ordinal" => Self::Ordinal,
            "cardinalText" => Self::CardinalWords,
            "ordinalText" => Self::OrdinalWords,
            "decimalEnclosedCircle" | "decimalEnclosedCircleChinese" => Self::Circled,
            "chineseCounting"
            | "chineseCountingThousand"
            | "japaneseCounting"
            | "taiwaneseCounting"
            | "taiwaneseCountingThousand" => Self::Chinese,
            "ideographDigital" | "taiwaneseDigital" => Self::Digits(CHINESE_DIGITS),
            "decimalFullWidth" | "decimalFullWidth2" => Self::Digits("０１２３４５６７８９"),
            "hindiNumbers" => Self::Digits("०१२३४५६७८९"),
            "thaiNumbers" => Self::Digits("๐๑๒๓๔๕๖๗๘๙"),
            "chicago" => Self::Alphabet("*†‡§"),
            "russianLower" => Self::Alphabet("абвгдежзиклмнопрстуфхцчшщыэюя"),
            "russianUpper" => Self::Alphabet("АБВГДЕЖЗИКЛМНОПРСТУФХЦЧШЩЫЭЮЯ"),
            "hebrew2" => Self::Alphabet("אבגדהוזחטיכלמנסעפצקרשת"),
            "arabicAlpha" => Self::Alphabet("أبتثجحخدذرزسشصضطظعغفقكلمنهوي"),
            "arabicAbjad" => Self::Alphabet("أبجدهوزحطيكلمنسعفصقرشتثخذضظغ"),
            "ideographTraditional" => Self::Alphabet("甲乙丙丁戊己庚辛壬癸"),
            "ideographZodiac" => Self::Alphabet("子丑寅卯辰巳午未申酉戌亥"),
            "ganada" => Self::Alphabet("가나다라마바사아자차카타파하"),
            "chosung" => Self::Alphabet("ㄱㄴㄷㄹㅁㅂㅅㅇㅈㅊㅋㅌㅍㅎ"),
            "aiueo" | "aiueoFullWidth" => Self::Alphabet(
                "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミムメモヤユヨラリルレロワヲン",
            ),
            "iroha" | "irohaFullWidth" => Self::Alphabet(
                "イロハニホヘトチリヌルヲワカヨタレソツネナラムウヰノオクヤマケフコエテアサキユメミシヱヒモセスン",
            ),
            _ => return None,
        })
    }

    /// In decimal where the numeral has no form for `number`.
    pub fn format(self, number: u32) -> Text {
        match (self, number) {
            (Self::Padded(width), _) => format_compact!("{number:0width$}"),
            (Self::LowerLetter, _) => Self::Alphabet("abcdefghijklmnopqrstuvwxyz").format(number),
            (Self::UpperLetter, _) => Self::LowerLetter.format(number).to_ascii_uppercase(),
            (Self::LowerRoman, 1..4000) => roman(number),
            (Self::UpperRoman, 1..4000) => roman(number).to_ascii_uppercase(),
            (Self::Ordinal, _) => format_compact!("{number}{}", ordinal_suffix(number)),
            (Self::CardinalWords, 1..100) => capitalised(&words(number, false)),
            (Self::OrdinalWords, 1..100) => capitalised(&words(number, true)),
            (Self::Circled, 1..=20) => {
                char::from_u32('①' as u32 + number - 1).into_iter().collect()
            }
            (Self::Chinese, 1..1000) => chinese(number),
            (Self::Digits(digits), _) => {
                let decimal = number.to_compact_string();
                decimal
                    .bytes()
                    .filter_map(|digit| digits.chars().nth(usize::from(digit - b'0')))
                    .collect()
            }
            (Self::Alphabet(signs), 1..1000) => {
                let (index, count) = (number as usize - 1, signs.chars().count());
                std::iter::repeat_n(signs.chars().nth(index % count), index / count + 1)
                    .flatten()
                    .collect()
            }
            _ => number.to_compact_string(),
        }
    }

    /// The number that `sign` is in Latin letters, Roman numerals or plain digits.
    pub fn value(self, sign: &str) -> Option<u32> {
        let number = match self {
            Self::LowerLetter | Self::UpperLetter => {
                let letter = sign.chars().next()?.to_digit(36)?.checked_sub(9)?;
                u32::from(u8::try_from(sign.len() - 1).ok()?) * 26 + letter
            }
            Self::LowerRoman | Self::UpperRoman => {
                roman_value(&Text::from(sign).to_ascii_lowercase())
            }
            _ => sign.parse().ok()?,
        };
        (self.format(number) == sign && (number > 0 || self == Self::Decimal)).then_some(number)
    }
}

#[rustfmt::skip]
const ROMAN: [(u32, &str); 13] = [
    (1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l"),
    (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"),
];

/// Of as much of `numeral` as is one.
fn roman_value(mut numeral: &str) -> u32 {
    let mut number = 0_u32;
    for (value, sign) in ROMAN {
        while let Some(rest) = numeral.strip_prefix(sign) {
            (numeral, number) = (rest, number.saturating_add(value));
        }
    }
    number
}

fn roman(mut number: u32) -> Text {
    let mut text = Text::default();
    for (value, sign) in ROMAN {
        text.extend(std::iter::repeat_n(sign, (number / value) as usize));
        number %= value;
    }
    text
}

fn ordinal_suffix(number: u32) -> &'static str {
    match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    }
}

/// English for 1 to 99.
fn words(number: u32, ordinal: bool) -> String {
    const CARDINALS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen \
        fourteen fifteen sixteen seventeen eighteen nineteen";
    const ORDINALS: &str = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh \
        twelfth thirteenth fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth";
    const TENS: &str = "twent thirt fort fift sixt sevent eight ninet";
    let pick =
        |list: &'static str, index: u32| list.split(' ').nth(index as usize).unwrap_or_default();
    match (number / 10, number % 10) {
        (0 | 1, _) => pick(if ordinal { ORDINALS } else { CARDINALS }, number - 1).into(),
        (tens, 0) => [pick(TENS, tens - 2), if ordinal { "ieth" } else { "y" }].concat(),
        (tens, units) => format!("{}y-{}", pick(TENS, tens - 2), words(units, ordinal)),
    }
}

fn capitalised(word: &str) -> Text {
    word.char_indices()
        .map(|(index, c)| if index == 0 { c.to_ascii_uppercase() } else { c })
        .collect()
}

/// For 1 to 999.
fn chinese(number: u32) -> Text {
    let digit = |value| Numeral::Digits(CHINESE_DIGITS).format(value);
    let (hundreds, tens, units) = (number / 100, number / 10 % 10, number % 10);
    let mut text = if hundreds > 0 { digit(hundreds) + "百" } else { Text::default() };
    match (hundreds, tens, units) {
        (0, 1, _) => text.push('十'),
        (_, 1.., _) => text.push_str(&(digit(tens) + "十")),
        (1.., 0, 1..) => text.push('零'),
        _ => {}
    }
    if units > 0 { text + &digit(units) } else { text }
}
