//! Takes page numbers out of headers and footers.

use tp_tree::{Inline, plain_text};

/// Stands for a page number until the words around it are known. XML cannot hold this character.
pub const PAGE_NUMBER: &str = "\u{FFFF}";

/// What goes with a page number, as in "Page 2 of 9".
const PAGE_WORDS: &str = "page pages p pg of seite s von sur de página pagina pág pag di van sida av \
    side af strona z strana stránka страница стр из 第 页 頁 共 ページ";

pub fn drop_page_numbers(line: &mut Vec<Inline>) {
    let text = plain_text(line);
    if !text.contains(PAGE_NUMBER) {
        return;
    }
    let belongs = |word: &&str| {
        let letters = word.trim_matches(|sign: char| !sign.is_alphanumeric()).to_lowercase();
        letters.is_empty() || PAGE_WORDS.split(' ').any(|known| known == letters)
    };
    let pieces: Vec<_> = text.split(PAGE_NUMBER).collect();
    let mut kept = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        let mut words: Vec<_> =
            piece.split_whitespace().skip_while(|word| index > 0 && belongs(word)).collect();
        while index + 1 < pieces.len() && words.pop_if(|word| belongs(word)).is_some() {}
        kept.append(&mut words);
    }
    *line = vec![Inline::text(kept.join(" "))];
}
