//! Rust source as tokens, for what a syntax tree leaves out: comments, layout, the insides of
//! macros, and files that do not parse.

mod call;
mod extent;
mod modules;

use std::ops::Range;

use deadline_core::{FileId, Span};
use rustc_lexer::TokenKind as Kind;

pub struct Tokens {
    pub text: String,
    code: Vec<Token>,
    /// In bytes.
    pub comments: Vec<Range<usize>>,
    /// The index of each function's name.
    function_names: Vec<usize>,
}

struct Token {
    kind: Kind,
    bytes: Range<usize>,
    /// The index of the matching bracket. Any other token, and an unmatched bracket, has its own.
    partner: usize,
}

impl Tokens {
    pub fn new(text: &str) -> Self {
        let mut tokens = Self {
            text: text.to_owned(),
            code: Vec::new(),
            comments: Vec::new(),
            function_names: Vec::new(),
        };
        let mut open = Vec::new();
        let mut end = 0;
        for rustc_lexer::Token { kind, len } in rustc_lexer::tokenize(text) {
            let bytes = end..end + len;
            end = bytes.end;
            let index = tokens.code.len();
            let mut partner = index;
            match kind {
                Kind::Whitespace => continue,
                Kind::LineComment | Kind::BlockComment { .. } => {
                    tokens.comments.push(bytes);
                    continue;
                }
                Kind::OpenParen | Kind::OpenBracket | Kind::OpenBrace => open.push(index),
                Kind::CloseParen | Kind::CloseBracket | Kind::CloseBrace => {
                    if let Some(opening) = open.pop() {
                        tokens.code[opening].partner = index;
                        partner = opening;
                    }
                }
                Kind::Ident | Kind::RawIdent if tokens.word(index.wrapping_sub(1)) == "fn" => {
                    tokens.function_names.push(index);
                }
                _ => {}
            }
            tokens.code.push(Token { kind, bytes, partner });
        }
        tokens
    }

    /// A token's text. It is empty for an index out of range, so that neighbours need no test.
    pub fn word(&self, index: usize) -> &str {
        &self.text[self.bytes(index)]
    }

    pub fn bytes(&self, index: usize) -> Range<usize> {
        self.code.get(index).map_or(self.text.len()..self.text.len(), |token| token.bytes.clone())
    }

    /// The first token that ends after a byte.
    pub fn index_at(&self, byte: usize) -> usize {
        self.code.partition_point(|token| token.bytes.end <= byte)
    }

    /// The bytes of the line around a byte, without its `\n`.
    pub fn line_around(&self, byte: usize) -> Range<usize> {
        line_around(&self.text, byte)
    }

    /// Whether no other token comes before this one on its line.
    pub fn starts_line(&self, index: usize) -> bool {
        index == 0 || self.text[self.bytes(index - 1).end..self.bytes(index).start].contains('\n')
    }

    /// The name of the last function that starts before a token.
    pub fn function_before(&self, index: usize) -> &str {
        let before = &self.function_names[..self.function_names.partition_point(|name| *name <= index)];
        before.last().map_or("", |name| self.word(*name))
    }

    fn partner(&self, index: usize) -> usize {
        self.code.get(index).map_or(index, |token| token.partner)
    }

    fn is_name(&self, index: usize) -> bool {
        self.code.get(index).is_some_and(|token| matches!(token.kind, Kind::Ident | Kind::RawIdent))
    }

    /// The token after this one, or after the whole group that it opens.
    fn skip(&self, index: usize) -> usize {
        self.partner(index).max(index) + 1
    }
}

/// The span of some bytes, cut off at the end of their first line.
pub fn span_of(file: FileId, text: &str, bytes: Range<usize>) -> Span {
    let start = text.floor_char_boundary(bytes.start);
    let line = line_around(text, start);
    let end = text.floor_char_boundary(bytes.end).clamp(start, line.end);
    Span {
        file,
        line: text[..start].matches('\n').count() as u32 + 1,
        column: text[line.start..start].chars().count() as u32 + 1,
        length: text[start..end].trim_end().chars().count() as u32,
    }
}

fn line_around(text: &str, byte: usize) -> Range<usize> {
    let start = text[..byte].rfind('\n').map_or(0, |newline| newline + 1);
    start..text[byte..].find('\n').map_or(text.len(), |newline| byte + newline)
}
