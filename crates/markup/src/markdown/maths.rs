//! Tells equations from prose that happens to stand between the same delimiters.

const SYMBOLS: [char; 9] = ['\\', '^', '_', '=', '+', '{', '<', '>', '|'];

/// For `$between$` with `after` following: "$5 or US$", "$HOME/$USER".
pub fn is_money_or_variable(between: &str, after: Option<char>) -> bool {
    let opens_another = after.is_some_and(|c| c.is_alphanumeric() || c == '{')
        && between.ends_with(['/', ':', '(', ',', ';', '-', '–', '*', '"', '\'']);
    let is_price = between.starts_with(|c: char| c.is_ascii_digit())
        && !between.contains(SYMBOLS)
        && (between.split_whitespace().skip(1).any(|word| is_word(word, 2))
            || between.contains(|c: char| c.is_alphabetic() && c > '\u{2e80}'));
    opens_another || is_price
}

/// For `$$between$$` within a sentence: "$$ or $$$".
pub fn is_price_range(between: &str, after: Option<char>) -> bool {
    let is_phrase = between.contains(' ') && is_word(between, 2);
    !between.contains(SYMBOLS) && (is_phrase || after == Some('$'))
}

fn is_word(word: &str, letters: usize) -> bool {
    word.split(|c: char| !c.is_alphabetic()).any(|run| run.chars().count() >= letters)
}

/// For `\[between\]`, which is also how many tools escape brackets.
pub fn is_bracketed_prose(between: &str, is_alone: bool) -> bool {
    let is_label = between.trim().bytes().all(|byte| byte.is_ascii_digit()) || is_word(between, 4);
    let has_command = between.split('\\').skip(1).any(|rest| rest.starts_with(char::is_alphabetic));
    (is_label || !is_alone)
        && !has_command
        && (!between.contains(['^', '=', '+', '{', '<', '>']) || is_word(between, 5))
}

/// For `\(between\)`, which few tools write for anything but an equation.
pub fn is_parenthesised_prose(between: &str) -> bool {
    let is_phrase = between.trim().contains(' ') && is_word(between, 4) || is_word(between, 6);
    !between.contains(SYMBOLS) && is_phrase
}
