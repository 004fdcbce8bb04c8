//! A coarse lexer that runs before syn: it finds words and brackets, and enforces the limits that
//! keep syn from overflowing the stack.

use std::ops::Range;

use crate::limits;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Token {
    Word,
    Literal,
    Comment,
    Open(u8),
    Close(u8),
    Punct(u8),
    End,
}

#[derive(Debug)]
pub struct LexError {
    pub offset: usize,
    pub reason: String,
}

/// What is still open in the expression at one level of brackets.
#[derive(Default, Clone, Copy)]
struct Run {
    operators: u32,
    angles: u32,
    in_closure_parameters: bool,
}

/// Each further segment of a path counts as an operator, because a `use` nests by segment.
const ORDINARY_SEGMENTS: u32 = 8;

#[derive(Clone)]
pub struct Lexer<'a> {
    text: &'a [u8],
    /// The bytes of the last token.
    pub start: usize,
    pub end: usize,
    /// Each open bracket's offset, and the run that it interrupts.
    brackets: Vec<(usize, Run)>,
    run: Run,
    outer_operators: u32,
    after_block: bool,
    /// The last bracket was `)` or `]`, and no word or punctuation has followed it.
    after_group: bool,
    segments: u32,
}

fn is_word_byte(byte: u8) -> bool {
    static TABLE: [bool; 256] = {
        let mut table = [false; 256];
        let mut byte = 0;
        while byte < 256 {
            table[byte] = (byte as u8).is_ascii_alphanumeric() || byte == b'_' as usize || byte >= 0x80;
            byte += 1;
        }
        table
    };
    TABLE[byte as usize]
}

/// Whether a text keeps to the limits.
pub fn check_limits(text: &str) -> Result<(), LexError> {
    let mut lexer = Lexer::new(text, 0);
    while lexer.next()? != Token::End {}
    Ok(())
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str, from: usize) -> Self {
        Self {
            text: text.as_bytes(),
            start: from,
            end: from,
            brackets: Vec::new(),
            run: Run::default(),
            outer_operators: 0,
            after_block: false,
            after_group: false,
            segments: 0,
        }
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.end
    }

    pub fn bytes(&self) -> &'a [u8] {
        &self.text[self.start..self.end]
    }

    pub fn depth(&self) -> usize {
        self.brackets.len()
    }

    /// The text after the last token, from its first visible character.
    pub fn rest(&self) -> &'a [u8] {
        self.text[self.end..].trim_ascii_start()
    }

    #[inline]
    pub fn next(&mut self) -> Result<Token, LexError> {
        let text = self.text;
        let mut at = self.end;
        while at < text.len() && text[at] <= b' ' {
            at += 1;
        }
        self.start = at;
        let Some(&byte) = text.get(at) else {
            self.end = at;
            return self.finish();
        };
        self.end = at + 1;
        if is_word_byte(byte) {
            return self.word(byte);
        }
        match byte {
            b'(' | b'[' | b'{' => self.open(byte),
            b')' | b']' | b'}' => self.close(byte),
            b'"' => self.string(),
            b'\'' => Ok(self.character_or_lifetime()),
            b'/' if self.peek() == b'/' => {
                self.end = memchr::memchr(b'\n', &text[at..]).map_or(text.len(), |length| at + length);
                Ok(Token::Comment)
            }
            b'/' if self.peek() == b'*' => self.block_comment(),
            _ => self.punct(byte),
        }
    }

    fn peek(&self) -> u8 {
        self.text.get(self.end).copied().unwrap_or(0)
    }

    #[cold]
    fn error<T>(&self, offset: usize, reason: impl Into<String>) -> Result<T, LexError> {
        Err(LexError { offset, reason: reason.into() })
    }

    fn finish(&self) -> Result<Token, LexError> {
        match self.brackets.last() {
            Some(&(at, _)) => self.error(at, format!("this `{}` is never closed", self.text[at] as char)),
            None => Ok(Token::End),
        }
    }

    fn skip_word(&mut self) {
        let rest = &self.text[self.end..];
        self.end += rest.iter().position(|&byte| !is_word_byte(byte)).unwrap_or(rest.len());
    }

    #[inline]
    fn word(&mut self, first: u8) -> Result<Token, LexError> {
        self.skip_word();
        let word = self.bytes();
        if first.is_ascii_digit() {
            if word.len() > limits::NUMBER_LENGTH {
                let limit = limits::NUMBER_LENGTH;
                return self
                    .error(self.start, format!("a number is longer than the limit of {limit} digits"));
            }
            return Ok(Token::Literal);
        }
        let after_block = std::mem::take(&mut self.after_block);
        self.after_group = false;
        match word {
            b"r" | b"br" | b"cr" if matches!(self.peek(), b'"' | b'#') => return self.raw(),
            b"else" | b"as" | b"return" | b"break" | b"yield" | b"match" | b"if" | b"while" | b"in"
            | b"become" | b"box" => {
                if after_block && !matches!(word, b"else" | b"as") {
                    self.run = Run::default();
                }
                self.count_operator()?;
            }
            _ if after_block => self.run = Run::default(),
            _ => {}
        }
        Ok(Token::Word)
    }

    /// A raw string, or a raw identifier.
    fn raw(&mut self) -> Result<Token, LexError> {
        let hashes = self.text[self.end..].iter().take_while(|&&byte| byte == b'#').count();
        self.end += hashes;
        if self.peek() != b'"' {
            self.skip_word();
            return Ok(Token::Word);
        }
        let closer = [b"\"", &self.text[self.end - hashes..self.end]].concat();
        match memchr::memmem::find(&self.text[self.end + 1..], &closer) {
            Some(length) => self.end += 1 + length + closer.len(),
            None => return self.error(self.start, "this string is never closed"),
        }
        Ok(Token::Literal)
    }

    fn string(&mut self) -> Result<Token, LexError> {
        while let Some(skip) = self.text.get(self.end..).and_then(|rest| memchr::memchr2(b'"', b'\\', rest)) {
            self.end += skip + 1;
            if self.text[self.end - 1] == b'"' {
                return Ok(Token::Literal);
            }
            self.end += 1;
        }
        self.error(self.start, "this string is never closed")
    }

    fn character_or_lifetime(&mut self) -> Token {
        let rest = &self.text[self.end..];
        let width = match rest.first() {
            Some(b'\\') => 2 + rest.iter().skip(2).take(12).take_while(|&&byte| byte != b'\'').count(),
            Some(byte) => (byte.leading_ones() as usize).max(1),
            None => 0,
        };
        if rest.get(width) == Some(&b'\'') {
            self.end += width + 1;
        } else {
            self.skip_word();
        }
        Token::Literal
    }

    fn block_comment(&mut self) -> Result<Token, LexError> {
        let mut depth = 1;
        self.end += 1;
        while depth > 0 {
            let (step, change) = match self.text.get(self.end..self.end + 2) {
                Some(b"/*") => (2, 1),
                Some(b"*/") => (2, -1),
                Some(_) => (1, 0),
                None => return self.error(self.start, "this comment is never closed"),
            };
            self.end += step;
            depth += change;
        }
        Ok(Token::Comment)
    }

    fn open(&mut self, byte: u8) -> Result<Token, LexError> {
        if self.brackets.len() == limits::BRACKET_DEPTH {
            let limit = limits::BRACKET_DEPTH;
            return self.error(self.start, format!("brackets nest deeper than the limit of {limit}"));
        }
        // A call or an index wraps what stands before it, as in `f()()()`.
        if byte != b'{' && self.after_group {
            self.count_operator()?;
        }
        (self.after_block, self.after_group) = (false, false);
        self.outer_operators += self.run.operators;
        self.brackets.push((self.start, std::mem::take(&mut self.run)));
        Ok(Token::Open(byte))
    }

    fn close(&mut self, byte: u8) -> Result<Token, LexError> {
        let Some((opened_at, run)) = self.brackets.pop() else {
            return self.error(self.start, format!("this `{}` closes nothing", byte as char));
        };
        let opener = self.text[opened_at];
        if !matches!((opener, byte), (b'(', b')') | (b'[', b']') | (b'{', b'}')) {
            return self
                .error(opened_at, format!("this `{}` is closed by `{}`", opener as char, byte as char));
        }
        self.outer_operators -= run.operators;
        self.run = run;
        (self.after_block, self.after_group) = (byte == b'}', byte != b'}');
        Ok(Token::Close(byte))
    }

    #[inline]
    fn punct(&mut self, byte: u8) -> Result<Token, LexError> {
        (self.after_block, self.after_group) = (false, false);
        if byte != b':' {
            self.segments = 0;
        }
        match (byte, self.peek()) {
            (b':', b':') => {
                self.segments += 1;
                if self.segments > ORDINARY_SEGMENTS {
                    self.count_operator()?;
                }
            }
            (b':' | b'#', _) => {}
            (b';', _) => self.run = Run::default(),
            (b',', _) if self.run.angles > 0 || self.run.in_closure_parameters => {}
            (b',', _) => self.run = Run::default(),
            (b'=', b'>') => {
                self.end += 1;
                self.run = Run::default();
            }
            (b'-', b'>') | (b'<', b'<' | b'=') => {
                self.end += 1;
                self.count_operator()?;
                return Ok(Token::Punct(b'-'));
            }
            (b'>', _) if self.run.angles > 0 => self.run.angles -= 1,
            _ => {
                self.run.angles += u32::from(byte == b'<');
                self.run.in_closure_parameters ^= byte == b'|';
                self.count_operator()?;
            }
        }
        Ok(Token::Punct(byte))
    }

    fn count_operator(&mut self) -> Result<(), LexError> {
        self.run.operators += 1;
        if self.outer_operators + self.run.operators > limits::OPEN_OPERATORS {
            let limit = limits::OPEN_OPERATORS;
            return self
                .error(self.start, format!("an expression chains more than the limit of {limit} operators"));
        }
        Ok(())
    }
}
