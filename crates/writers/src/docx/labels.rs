//! Finds the counting behind labels such as "(a)", "iv." and "7.2", so that Word can carry it on.

use tp_tree::numerals::Numeral;

use super::numbering::{Counting, Scheme};

/// The scheme and first number that give the most of `labels` from the start, and how many that is.
pub fn recognise<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> (Scheme, u32, usize) {
    let label = labels.clone().next().unwrap_or_default();
    let (before, counter, after) = split(label);
    // The last of equals wins, so a lone "i." is Roman and a lone "c." is a letter.
    let (letters, romans) = (
        [Counting::LowerLetter, Counting::UpperLetter],
        [Counting::LowerRoman, Counting::UpperRoman],
    );
    let order =
        if counter.eq_ignore_ascii_case("i") { [letters, romans] } else { [romans, letters] };
    let countings = order.into_iter().flatten().chain([Counting::Decimal]);
    let fits = countings.filter_map(|counting| {
        let first = value(counting, counter)?;
        let follows = |(label, number): &(&str, u32)| {
            let (their_before, theirs, their_after) = split(label);
            (their_before, their_after) == (before, after)
                && value(counting, theirs) == Some(*number)
        };
        Some((counting, first, labels.clone().zip(first..).take_while(follows).count()))
    });
    match fits.max_by_key(|(_, _, count)| *count) {
        Some((counting, first, count)) => (Scheme::new(counting, before, after), first, count),
        None => (Scheme::new(Counting::None, label, ""), 1, 1),
    }
}

/// What stands before the last stretch of letters or digits, that stretch, and what follows.
fn split(label: &str) -> (&str, &str, &str) {
    let counted = label.trim_end_matches(|c: char| !c.is_ascii_alphanumeric());
    let before = counted.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
    (before, &counted[before.len()..], &label[counted.len()..])
}

/// Past these numbers, a word such as "mix" or "cc" is likelier than a count.
fn value(counting: Counting, counter: &str) -> Option<u32> {
    let (numeral, highest) = match counting {
        Counting::Decimal => (Numeral::Decimal, Scheme::MAX_START),
        Counting::LowerLetter => (Numeral::LowerLetter, 26),
        Counting::UpperLetter => (Numeral::UpperLetter, 26),
        Counting::LowerRoman => (Numeral::LowerRoman, 99),
        Counting::UpperRoman => (Numeral::UpperRoman, 99),
        Counting::Bullet | Counting::Task | Counting::None => return None,
    };
    numeral.value(counter).filter(|number| *number <= highest)
}
