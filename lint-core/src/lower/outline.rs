//! Cuts a file down to the skeleton that the index needs, so that syn never sees most of it.
//!
//! Comments, test modules, macro definitions, and each function's signature and body become blank
//! space with the same lines and columns. Items declared inside a body stay.

use super::ir::{Excerpt, Position};
use super::lexer::{LexError, Lexer, Token};
use crate::name::{Word, Words};

#[derive(Default)]
pub struct Outline {
    pub skeleton: String,
    /// The functions and macros that were cut, in source order.
    pub cuts: Vec<Cut>,
}

pub struct Cut {
    /// Where the function's or macro's name stands.
    pub name_at: Position,
    /// A function from its name on, or a macro's rules.
    pub excerpt: Excerpt,
    /// The byte at which a function's signature ends.
    pub signature_end: usize,
    pub words: Words,
}

pub fn outline(text: &str, keeps_tests: bool) -> Result<Outline, LexError> {
    let is_shebang = text.starts_with("#!") && !text[2..].trim_start().starts_with('[');
    let start = if is_shebang { text.find('\n').unwrap_or(text.len()) } else { 0 };
    let mut cutter = Cutter {
        text,
        lexer: Lexer::new(text, start),
        outline: Outline { skeleton: String::with_capacity(text.len() / 4), cuts: Vec::new() },
        done: 0,
        position: Position { line: 1, column: 1 },
        words: Vec::new(),
        keeps_tests,
    };
    cutter.blank_to(start);
    cutter.items(Until::End)?;
    cutter.keep_to(text.len());
    cutter.outline.cuts.sort_unstable_by_key(|cut| cut.name_at);
    Ok(cutter.outline)
}

/// The one-line `mod` and `use` items of a file that cannot be lexed, so that its modules are still read.
pub fn salvage(text: &str) -> Outline {
    let mut skeleton = String::new();
    let mut attribute = "";
    for line in text.lines().map(str::trim_end) {
        let item = ["pub ", "pub(crate) "].iter().find_map(|vis| line.strip_prefix(vis)).unwrap_or(line);
        let is_kept = (item.starts_with("mod ") || item.starts_with("use ")) && item.ends_with(';');
        let whole = format!("{attribute}{line}");
        if is_kept && outline(&whole, true).is_ok() {
            skeleton.push_str(&whole);
        }
        attribute = if line.starts_with("#[") && line.ends_with(']') { line } else { "" };
        skeleton.push('\n');
    }
    Outline { skeleton, cuts: Vec::new() }
}

#[derive(Clone, Copy, PartialEq)]
enum Until {
    End,
    Semicolon,
    SemicolonOrBlock,
}

struct Cutter<'a> {
    text: &'a str,
    lexer: Lexer<'a>,
    outline: Outline,
    /// The text before this byte is in the skeleton, kept or blanked.
    done: usize,
    position: Position,
    words: Vec<Word>,
    keeps_tests: bool,
}

fn starts_with_name(text: &[u8]) -> bool {
    text.first().is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == b'_' || byte >= 0x80)
}

impl Cutter<'_> {
    fn advance_to(&mut self, end: usize) {
        self.position = self.position.after(&self.text[self.done..end]);
        self.done = end;
    }

    fn keep_to(&mut self, end: usize) {
        self.outline.skeleton.push_str(&self.text[self.done..end]);
        self.advance_to(end);
    }

    fn blank_to(&mut self, end: usize) {
        self.replace_to(end, "");
    }

    fn replace_to(&mut self, end: usize, replacement: &str) {
        let from = self.position;
        self.advance_to(end);
        let newlines = self.position.line - from.line;
        let column = if newlines == 0 { from.column + replacement.len() as u32 } else { 1 };
        let skeleton = &mut self.outline.skeleton;
        skeleton.push_str(replacement);
        skeleton.extend(std::iter::repeat_n('\n', newlines as usize));
        skeleton.extend(std::iter::repeat_n(' ', self.position.column.saturating_sub(column) as usize));
    }

    fn blank_token(&mut self) {
        self.keep_to(self.lexer.start);
        self.blank_to(self.lexer.end);
    }

    fn blank_comments(&mut self) -> Result<(), LexError> {
        while matches!(self.lexer.rest(), [b'/', b'/' | b'*', ..]) {
            self.lexer.next()?;
            self.blank_token();
        }
        Ok(())
    }

    fn next_after_comments(&mut self) -> Result<Token, LexError> {
        self.blank_comments()?;
        self.lexer.next()
    }

    /// Keeps text, cutting the functions and macros in it.
    fn items(&mut self, until: Until) -> Result<(), LexError> {
        let depth = self.lexer.depth();
        loop {
            let mut token = self.lexer.next()?;
            match token {
                Token::End => return Ok(()),
                Token::Comment => self.blank_token(),
                Token::Punct(b'#') if !self.keeps_tests => self.test_module()?,
                Token::Word => match self.lexer.bytes() {
                    b"fn" => {
                        self.blank_comments()?;
                        if starts_with_name(self.lexer.rest()) {
                            token = self.function()?;
                        }
                    }
                    b"macro_rules" if self.lexer.rest().starts_with(b"!") => token = self.macro_rules()?,
                    // Only attribute macros accept `pub impl`.
                    b"pub" if matches!(self.lexer.rest().get(..5), Some(b"impl " | b"impl<")) => {
                        self.blank_token()
                    }
                    _ => {}
                },
                _ => {}
            }
            let is_last = match token {
                Token::Punct(b';') => until != Until::End,
                Token::Close(b'}') => until == Until::SemicolonOrBlock,
                _ => false,
            };
            if (is_last && self.lexer.depth() == depth) || self.lexer.depth() < depth {
                return Ok(());
            }
        }
    }

    /// Empties the common form of test module. The index drops all other test items.
    fn test_module(&mut self) -> Result<(), LexError> {
        let item = self.lexer.rest().strip_prefix(b"[cfg(test)]").map(<[u8]>::trim_ascii_start);
        if !item.is_some_and(|item| item.starts_with(b"mod ") || item.starts_with(b"pub mod ")) {
            return Ok(());
        }
        loop {
            match self.lexer.next()? {
                Token::Punct(b';') | Token::End => return Ok(()),
                Token::Open(b'{') => break,
                _ => {}
            }
        }
        self.keep_to(self.lexer.end);
        let depth = self.lexer.depth();
        while self.lexer.depth() >= depth {
            self.lexer.next()?;
        }
        self.blank_to(self.lexer.start);
        Ok(())
    }

    fn note_word(&mut self) {
        let word = self.lexer.bytes();
        self.words.push(Word::of(word.strip_prefix(b"r#").unwrap_or(word)));
    }

    /// Cuts what follows `macro_rules`, and returns its last token.
    fn macro_rules(&mut self) -> Result<Token, LexError> {
        self.next_after_comments()?;
        self.next_after_comments()?;
        self.keep_to(self.lexer.start);
        let name_at = self.position;
        let mut token = self.next_after_comments()?;
        if !matches!(token, Token::Open(_)) {
            return Ok(token);
        }
        self.keep_to(self.lexer.end);
        let (start, at, first_word, depth) = (self.done, self.position, self.words.len(), self.lexer.depth());
        while self.lexer.depth() >= depth {
            token = self.lexer.next()?;
            if token == Token::Word {
                self.note_word();
            }
        }
        self.blank_to(self.lexer.start);
        let words = Words::split_off(&mut self.words, first_word);
        let excerpt = Excerpt { bytes: start..self.done, at };
        self.outline.cuts.push(Cut { name_at, excerpt, signature_end: start, words });
        Ok(token)
    }

    /// Cuts what follows `fn`, and returns its last token.
    fn function(&mut self) -> Result<Token, LexError> {
        self.lexer.next()?;
        self.keep_to(self.lexer.start);
        let (start, at, first_word) = (self.done, self.position, self.words.len());
        self.keep_to(self.lexer.end);
        let mut token = self.signature()?;
        let signature_end = self.lexer.start;
        self.replace_to(signature_end, "()");
        if token == Token::Open(b'{') {
            self.keep_to(self.lexer.end);
            self.body()?;
            token = Token::Close(b'}');
        }
        let words = Words::split_off(&mut self.words, first_word);
        let excerpt = Excerpt { bytes: start..self.lexer.end, at };
        self.outline.cuts.push(Cut { name_at: at, excerpt, signature_end, words });
        Ok(token)
    }

    /// Reads up to the token that ends a signature.
    fn signature(&mut self) -> Result<Token, LexError> {
        let depth = self.lexer.depth();
        let mut angles = 0u32;
        loop {
            let token = self.lexer.next()?;
            let level = self.lexer.depth();
            match token {
                Token::Word => self.note_word(),
                Token::Punct(b'<') if level == depth => angles += 1,
                Token::Punct(b'>') if level == depth => angles = angles.saturating_sub(1),
                Token::Open(b'{') if level == depth + 1 && angles == 0 => return Ok(token),
                Token::Punct(b';') if level == depth => return Ok(token),
                Token::Close(_) if level < depth => return Ok(token),
                Token::End => return Ok(token),
                _ => {}
            }
        }
    }

    fn body(&mut self) -> Result<(), LexError> {
        let depth = self.lexer.depth();
        let mut previous = Token::Open(b'{');
        let mut macro_depth = None;
        while self.lexer.depth() >= depth {
            let mut token = self.lexer.next()?;
            match token {
                Token::Comment => continue,
                Token::Word => {
                    self.note_word();
                    let starts_statement = matches!(
                        previous,
                        Token::Open(b'{') | Token::Close(b'}' | b']') | Token::Punct(b';')
                    );
                    // A macro's input is no code of this function, but the body of a `stream!` may define macros.
                    if starts_statement
                        && (macro_depth.is_none() || self.defines_macro())
                        && self.nested_item()?
                    {
                        token = Token::Punct(b';');
                    }
                }
                Token::Open(_) if previous == Token::Punct(b'!') && macro_depth.is_none() => {
                    macro_depth = Some(self.lexer.depth());
                }
                Token::Close(_) if macro_depth > Some(self.lexer.depth()) => macro_depth = None,
                _ => {}
            }
            previous = token;
        }
        self.blank_to(self.lexer.start);
        Ok(())
    }

    /// Whether the current word starts a macro's definition, and no template of one such as `macro_rules! #name`.
    fn defines_macro(&self) -> bool {
        self.lexer.bytes() == b"macro_rules" && {
            let mut ahead = self.lexer.clone();
            let tokens = std::iter::from_fn(|| ahead.next().ok()).filter(|it| *it != Token::Comment);
            tokens.take(2).eq([Token::Punct(b'!'), Token::Word])
        }
    }

    /// Keeps the item that the current word starts, if it starts one.
    fn nested_item(&mut self) -> Result<bool, LexError> {
        let word = self.lexer.bytes();
        let until = match word {
            b"use" | b"static" | b"type" => Until::Semicolon,
            b"const" | b"async" | b"unsafe" if self.lexer.rest().starts_with(b"fn ") => {
                Until::SemicolonOrBlock
            }
            b"const" if starts_with_name(self.lexer.rest()) => Until::Semicolon,
            b"fn" | b"struct" | b"enum" | b"impl" | b"trait" | b"mod" | b"macro_rules" | b"lazy_static" => {
                Until::SemicolonOrBlock
            }
            _ => return Ok(false),
        };
        let start = self.lexer.range().start;
        self.blank_to(start);
        self.lexer.end = start;
        let depth = self.lexer.depth();
        self.items(until)?;
        // An unfinished item ends at a bracket that is not its own.
        self.keep_to(if self.lexer.depth() < depth { self.lexer.start } else { self.lexer.end });
        Ok(true)
    }
}
