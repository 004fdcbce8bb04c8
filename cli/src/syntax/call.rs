//! The tokens around a call's name.

use super::Tokens;

/// Enough to tell two calls apart, and few enough to read in a baseline.
const LONGEST_EXCERPT: usize = 60;

impl Tokens {
    /// The closing parenthesis of the call with this name.
    pub fn call_end(&self, name: usize) -> Option<usize> {
        let mut open = name + 1;
        if self.word(open) == ":" && self.word(open + 2) == "<" {
            open += 2;
            let mut depth = 0;
            loop {
                match self.word(open) {
                    "" => return None,
                    "<" => depth += 1,
                    ">" if self.word(open - 1) != "-" => depth -= 1,
                    _ => {}
                }
                open = self.skip(open);
                if depth == 0 {
                    break;
                }
            }
        }
        (self.word(open) == "(" && self.partner(open) > open).then(|| self.partner(open))
    }

    /// The first token of the path or method chain that ends in this name.
    pub fn chain_start(&self, name: usize) -> usize {
        let before = |index: usize| self.word(index.wrapping_sub(1));
        let mut start = name;
        loop {
            let mut index = match before(start) {
                "." => start - 1,
                ":" if before(start - 1) == ":" => start - 2,
                _ => return start,
            };
            while matches!(before(index), ")" | "]" | "?" | "!") {
                index = self.partner(index - 1).min(index - 1);
            }
            let is_keyword =
                matches!(before(index), "return" | "match" | "if" | "in" | "while" | "break" | "mut");
            let is_field_number = before(index).starts_with(|first: char| first.is_ascii_digit());
            let has_name = (self.is_name(index.wrapping_sub(1)) && !is_keyword) || is_field_number;
            start = index - usize::from(has_name);
            if !has_name {
                return start;
            }
        }
    }

    /// The code of a call with its receiver, or a loop's head, in a form that no formatter changes.
    /// Blocks are left out, so that editing a body does not change it.
    pub fn excerpt(&self, name: usize) -> String {
        let end = match self.word(name) {
            "loop" | "while" | "for" => (name..name + LONGEST_EXCERPT).find(|index| self.word(*index) == "{"),
            _ => self.call_end(name).map(|close| close + 1),
        };
        let mut words = Vec::new();
        let mut index = self.chain_start(name);
        while index < end.unwrap_or(name + 1) && words.len() < LONGEST_EXCERPT {
            match self.word(index) {
                "{" => index = self.partner(index).max(index),
                "," if matches!(self.word(index + 1), ")" | "]") => {}
                word => words.push(word),
            }
            index += 1;
        }

        let is_wordlike = |character: char| character.is_alphanumeric() || character == '_';
        let mut excerpt = String::new();
        // A string literal may span lines, whose ends and indentation can change.
        for word in words.into_iter().flat_map(str::split_whitespace) {
            if excerpt.ends_with(',') || (excerpt.ends_with(is_wordlike) && word.starts_with(is_wordlike)) {
                excerpt.push(' ');
            }
            excerpt.push_str(word);
        }
        excerpt
    }
}
