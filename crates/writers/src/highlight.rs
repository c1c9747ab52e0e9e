//! Cuts code into the few kinds of token that get a colour.

use std::collections::HashSet;
use std::sync::LazyLock;

use syntaxmate::{Catalog, HighlighterOptions, Token, TokenizedDocument, TokenizerOptions};
use tp_tree::{Code, Text};

/// Code past these bounds, which hold for a whole document, is set without colours.
const MAX_BYTES: usize = 2_000_000;
const MAX_LANGUAGES: usize = 64;
const MAX_LINE_BYTES: usize = 2_000;

/// Grammars compile each pattern on its first use, so a process keeps them.
static GRAMMARS: LazyLock<syntaxmate::Highlighter> = LazyLock::new(|| {
    let usual = HighlighterOptions::default();
    let tokenizer = TokenizerOptions { max_line_bytes: MAX_LINE_BYTES, ..usual.tokenizer };
    let options = HighlighterOptions { prepared_languages: MAX_LANGUAGES, tokenizer, ..usual };
    syntaxmate::Highlighter::with_catalog_options(&Catalog::bundled(), options)
});

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Comment,
    String,
    Constant,
    Keyword,
    Function,
    Type,
    Inserted,
    Deleted,
}

impl Kind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Comment => "comment",
            Self::String => "string",
            Self::Constant => "constant",
            Self::Keyword => "keyword",
            Self::Function => "function",
            Self::Type => "type",
            Self::Inserted => "inserted",
            Self::Deleted => "deleted",
        }
    }

    /// The innermost scope that says anything decides.
    fn of(token: &Token) -> Option<Self> {
        const SCOPES: [(&str, Option<Kind>); 21] = [
            ("comment", Some(Kind::Comment)),
            ("string", Some(Kind::String)),
            ("constant", Some(Kind::Constant)),
            ("keyword.operator", None),
            ("keyword", Some(Kind::Keyword)),
            ("storage", Some(Kind::Keyword)),
            ("variable.language", Some(Kind::Constant)),
            ("entity.name.function", Some(Kind::Function)),
            ("entity.name.command", Some(Kind::Function)),
            ("entity.name.tag", Some(Kind::Type)),
            ("entity.name.type", Some(Kind::Type)),
            ("entity.other.attribute-name", Some(Kind::Constant)),
            ("support.function", Some(Kind::Function)),
            ("support.type", Some(Kind::Type)),
            ("support.class", Some(Kind::Type)),
            ("markup.heading", Some(Kind::Constant)),
            ("markup.inserted", Some(Kind::Inserted)),
            ("markup.deleted", Some(Kind::Deleted)),
            ("meta.diff", Some(Kind::Function)),
            ("meta.embedded", None),
            ("meta.template.expression", None),
        ];
        let known = |scope: &str| SCOPES.iter().find(|(prefix, _)| scope.starts_with(prefix));
        token.scopes().filter_map(known).last()?.1
    }
}

/// Serves one document.
#[derive(Default)]
pub struct Highlighter {
    languages: HashSet<Text>,
    bytes_seen: usize,
}

impl Highlighter {
    /// Hands `emit` the whole text in pieces. A line end is always a piece of its own.
    pub fn run(&mut self, code: &Code, mut emit: impl FnMut(Option<Kind>, &str)) {
        let tokenized = self.tokenize(code);
        let lines = tokenized.as_ref().map_or(&[][..], TokenizedDocument::lines);
        for (index, line) in code.text.split('\n').enumerate() {
            if index > 0 {
                emit(None, "\n");
            }
            let (mut start, mut current) = (0, None);
            for token in lines.get(index).into_iter().flat_map(|line| line.tokens()) {
                let kind = Kind::of(token);
                if kind != current
                    && let Some(piece) = line.get(start..token.range().start)
                {
                    if !piece.is_empty() {
                        emit(current, piece);
                    }
                    (start, current) = (token.range().start, kind);
                }
            }
            if start < line.len() {
                emit(current, &line[start..]);
            }
        }
    }

    fn tokenize(&mut self, code: &Code) -> Option<TokenizedDocument> {
        if matches!(code.language.as_str(), "" | "text" | "txt" | "plain" | "plaintext")
            || self.bytes_seen + code.text.len() > MAX_BYTES
            || self.languages.len() == MAX_LANGUAGES && !self.languages.contains(&code.language)
        {
            return None;
        }
        self.languages.insert(code.language.clone());
        self.bytes_seen += code.text.len();
        GRAMMARS.tokenize(&code.language, &code.text).ok()
    }
}
