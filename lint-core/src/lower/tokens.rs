//! Lexes excerpts for syn, and maps their spans back to the files.

use std::fmt::Write;

use proc_macro2::{Ident, TokenStream, TokenTree};

use super::ir::Position;
use crate::name::Name;
use crate::source::{FileId, Span, Unreadable};

/// The excerpts that one piece of lowering has lexed.
///
/// A token's span tells only its line and column. Macro expansion mixes tokens from several
/// excerpts, so each excerpt is lexed on lines of its own, and the line tells which it was.
#[derive(Default)]
pub struct Excerpts {
    lexed: Vec<Lexed>,
    lines: u32,
}

struct Lexed {
    first_line: u32,
    file: FileId,
    at: Position,
}

impl Excerpts {
    pub fn lex(&mut self, file: FileId, at: Position, text: &str) -> syn::Result<TokenStream> {
        let skipped = self.lines as usize;
        self.lexed.push(Lexed { first_line: self.lines + 1, file, at });
        self.lines += Position { line: 1, column: 1 }.after(text).line;
        Ok(if skipped == 0 { text.parse() } else { ("\n".repeat(skipped) + text).parse() }?)
    }

    /// Which excerpt a token came from.
    pub fn origin(&self, span: proc_macro2::Span) -> usize {
        if self.lexed.len() == 1 { 0 } else { self.excerpt_at(span.start().line as u32) }
    }

    fn excerpt_at(&self, line: u32) -> usize {
        self.lexed.partition_point(|lexed| lexed.first_line <= line).saturating_sub(1)
    }

    pub fn span(&self, span: proc_macro2::Span) -> Span {
        let (start, end) = (span.start(), span.end());
        let lexed = &self.lexed[self.excerpt_at(start.line as u32)];
        let lines_in = (start.line as u32).saturating_sub(lexed.first_line);
        let length = if end.line == start.line { end.column.saturating_sub(start.column) } else { 1 };
        Span {
            file: lexed.file,
            line: lexed.at.line + lines_in,
            column: start.column as u32 + if lines_in == 0 { lexed.at.column } else { 1 },
            length: length.max(1) as u32,
        }
    }

    pub fn syntax_error(&self, error: &syn::Error) -> Unreadable {
        Unreadable { span: self.span(error.span()), reason: format!("syntax error: {error}") }
    }
}

impl Drop for Excerpts {
    /// proc-macro2 keeps a copy of all that a thread has lexed. One `Excerpts` lives at a time.
    fn drop(&mut self) {
        proc_macro2::extra::invalidate_current_thread_spans();
    }
}

pub fn name_of(ident: &Ident) -> Name {
    thread_local!(static BUFFER: std::cell::RefCell<String> = const { std::cell::RefCell::new(String::new()) });
    BUFFER.with_borrow_mut(|buffer| {
        buffer.clear();
        let _infallible = write!(buffer, "{ident}");
        Name::new(buffer.strip_prefix("r#").unwrap_or(buffer))
    })
}

/// Visits every token, those inside groups too.
pub fn for_each_token(tokens: TokenStream, visit: &mut impl FnMut(&TokenTree)) {
    for token in tokens {
        visit(&token);
        if let TokenTree::Group(group) = token {
            for_each_token(group.stream(), visit);
        }
    }
}

pub fn for_each_ident(tokens: TokenStream, mut visit: impl FnMut(&Ident)) {
    for_each_token(tokens, &mut |token| {
        if let TokenTree::Ident(ident) = token {
            visit(ident);
        }
    });
}
