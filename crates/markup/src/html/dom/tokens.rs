//! Hands html5gum's tokens to html5ever's tree builder.
//!
//! html5ever's own tokenizer is slower, and its work on a tag grows with the square of
//! the number of attributes.

use std::convert::Infallible;

use html5ever::tendril::StrTendril;
use html5ever::tokenizer::states::RawKind;
use html5ever::tokenizer::{Doctype, Tag, TagKind, Token, TokenSink, TokenSinkResult};
use html5ever::{Attribute, QualName, ns};
use html5gum::emitters::callback::{Callback, CallbackEmitter, CallbackEvent};
use html5gum::{Emitter, ForwardingEmitter, Span, State, Tokenizer};

use super::names::Names;

/// Among more attributes than this, repeated ones are found by sorting.
const FEW_ATTRIBUTES: usize = 32;

pub fn feed(text: &str, names: &mut Names, sink: &impl TokenSink) {
    let tokens = Tokens { sink, names, tag: None, takes_value: false, next_state: None };
    let Ok(()) = Tokenizer::new_with_emitter(text, Steering(CallbackEmitter::new(tokens))).finish();
    let _ = sink.process_token(Token::EOFToken, 0);
    sink.end();
}

struct Tokens<'a, S> {
    sink: &'a S,
    names: &'a mut Names,
    /// The start tag being read.
    tag: Option<Tag>,
    /// Whether the last attribute's name was new to the tag.
    takes_value: bool,
    next_state: Option<State>,
}

impl<S: TokenSink> Tokens<'_, S> {
    fn send(&mut self, token: Token) {
        self.next_state = match self.sink.process_token(token, 0) {
            TokenSinkResult::Plaintext => Some(State::PlainText),
            TokenSinkResult::RawData(RawKind::Rcdata) => Some(State::RcData),
            TokenSinkResult::RawData(RawKind::Rawtext) => Some(State::RawText),
            TokenSinkResult::RawData(_) => Some(State::ScriptData),
            _ => None,
        };
    }

    fn new_tag(&mut self, kind: TagKind, name: &[u8]) -> Tag {
        let (name, attrs) = (self.names.get(as_text(name)), Vec::new());
        Tag { kind, name, attrs, self_closing: false, had_duplicate_attributes: false }
    }

    fn attribute(&mut self, name: &[u8]) {
        let Some(Tag { attrs, .. }) = &mut self.tag else { return };
        let name = self.names.get(as_text(name));
        self.takes_value = attrs.iter().take(FEW_ATTRIBUTES).all(|known| known.name.local != name);
        if self.takes_value {
            let name = QualName::new(None, ns!(), name);
            attrs.push(Attribute { name, value: StrTendril::new() });
        }
    }

    fn start_tag(&mut self, self_closing: bool) {
        let Some(mut tag) = self.tag.take() else { return };
        if tag.attrs.len() > FEW_ATTRIBUTES {
            tag.attrs.sort_by(|a, b| a.name.local.cmp(&b.name.local));
            tag.attrs.dedup_by(|a, b| a.name.local == b.name.local);
        }
        self.send(Token::TagToken(Tag { self_closing, ..tag }));
    }

    fn text(&mut self, mut text: &[u8]) {
        while !text.is_empty() {
            let length = memchr::memchr(0, text).unwrap_or(text.len());
            self.send(match length {
                0 => Token::NullCharacterToken,
                _ => Token::CharacterTokens(as_text(&text[..length]).into()),
            });
            text = &text[length.max(1)..];
        }
    }
}

impl<S: TokenSink> Callback<Infallible, ()> for Tokens<'_, S> {
    #[inline]
    fn handle_event(&mut self, event: CallbackEvent<'_>, _: Span<()>) -> Option<Infallible> {
        match event {
            CallbackEvent::OpenStartTag { name } => {
                self.tag = Some(self.new_tag(TagKind::StartTag, name));
            }
            CallbackEvent::AttributeName { name } => self.attribute(name),
            CallbackEvent::AttributeValue { value } if self.takes_value => {
                self.tag.as_mut()?.attrs.last_mut()?.value = as_text(value).into();
            }
            CallbackEvent::CloseStartTag { self_closing } => self.start_tag(self_closing),
            CallbackEvent::EndTag { name } => {
                let tag = self.new_tag(TagKind::EndTag, name);
                self.send(Token::TagToken(tag));
            }
            CallbackEvent::String { value } => self.text(value),
            CallbackEvent::Comment { .. } | CallbackEvent::ProcessingInstruction { .. } => {
                self.send(Token::CommentToken(StrTendril::new()));
            }
            CallbackEvent::Doctype { name, public_identifier, system_identifier, force_quirks } => {
                let [name, public_id, system_id] =
                    [Some(name), public_identifier, system_identifier]
                        .map(|bytes| Some(as_text(bytes?).into()));
                self.send(Token::DoctypeToken(Doctype {
                    name,
                    public_id,
                    system_id,
                    force_quirks,
                }));
            }
            CallbackEvent::AttributeValue { .. } | CallbackEvent::Error(_) => {}
        }
        None
    }
}

/// The input is text, and tokens end between characters.
fn as_text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap_or_default()
}

/// The tree builder decides how the text after a tag is tokenised.
struct Steering<'a, S: TokenSink>(CallbackEmitter<Tokens<'a, S>>);

impl<S: TokenSink> ForwardingEmitter for Steering<'_, S> {
    type Token = Infallible;

    fn inner(&mut self) -> &mut impl Emitter<Token = Infallible> {
        &mut self.0
    }

    fn should_emit_errors(&mut self) -> bool {
        false
    }

    fn emit_current_tag(&mut self) -> Option<State> {
        let _never = self.0.emit_current_tag();
        self.0.callback_mut().next_state.take()
    }

    fn adjusted_current_node_present_but_not_in_html_namespace(&mut self) -> bool {
        self.0.callback_mut().sink.adjusted_current_node_present_but_not_in_html_namespace()
    }
}
