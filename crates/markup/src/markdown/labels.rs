//! Item labels such as "(a)" and "7.2", which Markdown holds as the item's first word.

use tp_tree::numerals::Numeral;
use tp_tree::{Block, Inline, Item, List};

/// The first number and the delimiter, where Markdown's own numbering shows what the list shows.
pub fn numbering(list: &List) -> Option<(u32, char)> {
    const LARGEST: u32 = 999_999_999;
    let fits = |start: u32| start.saturating_add(list.items.len() as u32) <= LARGEST;
    if list.items.iter().all(|item| label(item).is_none()) {
        return list.start.map(|start| (if fits(start) { start } else { 1 }, '.'));
    }
    let first = label(list.items.first()?)?;
    let delimiter = first.chars().last().filter(|c| matches!(c, '.' | ')'))?;
    let start = first.strip_suffix(delimiter)?.parse().ok().filter(|&start| fits(start))?;
    let counts = |(item, number)| label(item) == Some(&format!("{number}{delimiter}"));
    list.items.iter().zip(start..).all(counts).then_some((start, delimiter))
}

pub fn label(item: &Item) -> Option<&str> {
    item.label.as_deref().map(str::trim).filter(|label| !label.is_empty())
}

/// The label and the paragraph that it opens as one line, and the blocks after that.
pub fn fold<'a>(label: &str, blocks: &'a [Block]) -> (Vec<Inline>, &'a [Block]) {
    let blank = blocks.iter().take_while(|block| super::shape::is_blank(block)).count();
    let mut line = vec![Inline::text(label)];
    match &blocks[blank..] {
        [Block::Paragraph(content), rest @ ..] => {
            line.push(Inline::text(" "));
            line.extend(super::tidy::line(content, false).iter().cloned());
            (line, rest)
        }
        rest => (line, rest),
    }
}

/// Gives a list that was typed with this `numbering`, or with bullets, its start or its labels.
pub fn settle(list: &mut List, numbering: Option<(u32, char)>) {
    list.start = None;
    match numbering {
        Some((start, '.')) => list.start = Some(start),
        Some((start, delimiter)) => {
            for (item, number) in list.items.iter_mut().zip(start..) {
                item.label = Some(format!("{number}{delimiter}").into());
            }
        }
        None => lift(list),
    }
}

/// Makes the items' first words their labels, where they cannot be anything else.
fn lift(list: &mut List) {
    let Some(words) = list.items.iter().map(first_word).collect::<Option<Vec<_>>>() else { return };
    let is_plain = match words.as_slice() {
        [only] => is_label_by_itself(only),
        _ => words.windows(2).all(|pair| follows(pair[0], pair[1])),
    };
    let lengths: Vec<_> = words.iter().map(|word| word.len()).collect();
    // Counted plainly, they would be written as another kind of list.
    let is_counting = words.first().is_some_and(|word| {
        parts(word)
            .is_some_and(|(before, sign, _)| before.is_empty() && sign.parse::<u32>().is_ok())
    });
    if !is_plain || is_counting {
        return;
    }
    for (item, length) in list.items.iter_mut().zip(lengths) {
        let Some(Block::Paragraph(content)) = item.blocks.first_mut() else { continue };
        let Some(Inline::Text(text)) = content.first_mut() else { continue };
        item.label = Some(text[..length].into());
        *text = text[length..].trim_start_matches([' ', '\t']).into();
        if text.is_empty() {
            content.remove(0);
        }
        if content.is_empty() {
            item.blocks.remove(0);
        }
    }
}

fn first_word(item: &Item) -> Option<&str> {
    let Block::Paragraph(content) = item.blocks.first()? else { return None };
    let Inline::Text(text) = content.first()? else { return None };
    match text.split_once(' ') {
        Some((word, rest)) => (!rest.starts_with(char::is_whitespace)).then_some(word),
        None => (content.len() == 1).then_some(text),
    }
}

/// "(iv)" is "(", "iv" and ")"; "7.2" is "7.", "2" and nothing.
fn parts(label: &str) -> Option<(&str, &str, &str)> {
    let stem = label.strip_suffix(['.', ')']).unwrap_or(label);
    let before = stem.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    let is_outline = before.ends_with('.')
        && before.split_terminator('.').all(|level| level.parse::<u8>().is_ok());
    let fits = match (before, &label[stem.len()..]) {
        ("(", ")") | ("", "." | ")") => true,
        (_, "" | ".") => is_outline,
        _ => false,
    };
    fits.then(|| (before, &stem[before.len()..], &label[stem.len()..]))
}

/// Each way of counting in which `sign` is a number, with that number: "i" is both 1 and 9.
fn readings(sign: &str) -> impl Iterator<Item = (Numeral, u32)> {
    const HIGHEST_IN_LETTERS: u32 = 60;
    let numerals =
        [Numeral::LowerLetter, Numeral::LowerRoman, Numeral::UpperLetter, Numeral::UpperRoman];
    let in_letters = numerals.into_iter().filter_map(move |numeral| {
        Some((numeral, numeral.value(sign).filter(|&number| number <= HIGHEST_IN_LETTERS)?))
    });
    let decimal = sign.parse().ok().filter(|&number| number < 1000);
    decimal.map(|number| (Numeral::Decimal, number)).into_iter().chain(in_letters)
}

fn follows(first: &str, second: &str) -> bool {
    let (Some((before, sign, after)), Some(next)) = (parts(first), parts(second)) else {
        return false;
    };
    (before, after) == (next.0, next.2)
        && readings(sign).any(|(numeral, number)| numeral.format(number + 1) == next.1)
}

/// Alone, "3.5" is a quantity and "J." an initial.
fn is_label_by_itself(word: &str) -> bool {
    parts(word).is_some_and(|(before, sign, after)| {
        let is_marked =
            after == ")" || matches!(word, "a." | "i.") || !before.is_empty() && after == ".";
        is_marked && readings(sign).next().is_some()
    })
}
