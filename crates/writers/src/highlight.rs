//! Cuts code into the few kinds of token that get a colour.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Mutex, PoisonError};

use syntaxmate::{Catalog, PreparedLanguage, Token, Tokenizer, TokenizerOptions};
use tp_tree::Code;

/// Code past these bounds, which hold for a whole document, is set without colours.
const MAX_BYTES: usize = 2_000_000;
const MAX_LANGUAGES: usize = 32;
const MAX_LINE_BYTES: usize = 2_000;

/// Grammars compile their patterns on first use, so a process keeps them.
static PREPARED: Mutex<BTreeMap<String, PreparedLanguage>> = Mutex::new(BTreeMap::new());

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
    tokenizers: HashMap<String, Tokenizer>,
    bytes_seen: usize,
}

impl Highlighter {
    /// Hands `emit` the whole text in pieces. A line end is always a piece of its own.
    pub fn run(&mut self, code: &Code, mut emit: impl FnMut(Option<Kind>, &str)) {
        let mut tokenizer = self.tokenizer(code).map(|found| (found.initial_state(), found));
        let mut tokens = Vec::new();
        for (index, line) in code.text.split('\n').enumerate() {
            if index > 0 {
                emit(None, "\n");
            }
            if let Some((state, tokenizer)) = &mut tokenizer
                && tokenizer.tokenize_line_into(line, state, &mut tokens).is_err()
            {
                tokens.clear();
            }
            let (mut start, mut current) = (0, None);
            for token in &tokens {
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

    fn tokenizer(&mut self, code: &Code) -> Option<&mut Tokenizer> {
        if matches!(code.language.as_str(), "" | "text" | "txt" | "plain" | "plaintext")
            || self.bytes_seen + code.text.len() > MAX_BYTES
        {
            return None;
        }
        let catalog = Catalog::bundled();
        let language = catalog.canonical_language(&code.language)?;
        if !self.tokenizers.contains_key(language) && self.tokenizers.len() < MAX_LANGUAGES {
            let mut prepared = PREPARED.lock().unwrap_or_else(PoisonError::into_inner);
            if !prepared.contains_key(language) {
                if prepared.len() == MAX_LANGUAGES {
                    prepared.clear();
                }
                let grammar = PreparedLanguage::from_catalog(&catalog, language).ok()?;
                prepared.insert(language.into(), grammar);
            }
            let options =
                TokenizerOptions { max_line_bytes: MAX_LINE_BYTES, ..TokenizerOptions::default() };
            self.tokenizers.insert(language.into(), prepared.get(language)?.tokenizer(options));
        }
        self.bytes_seen += code.text.len();
        self.tokenizers.get_mut(language)
    }
}
