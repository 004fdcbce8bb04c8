//! Where a statement, an item, a field or a match arm ends.

use std::ops::Range;

use super::Tokens;

/// Words that start something with no comma at its end.
const DECLARATIONS: [&str; 12] =
    ["let", "fn", "impl", "trait", "struct", "enum", "type", "const", "static", "async", "unsafe", "extern"];

impl Tokens {
    /// The tokens from `first` to the end of what it starts. Attributes belong to what follows them.
    pub fn extent(&self, first: usize) -> Range<usize> {
        let head = self.after_attributes_and_visibility(first);
        let is_declaration = DECLARATIONS.contains(&self.word(head)) && !self.is_block(head);
        let mut index = head;
        loop {
            let next = self.skip(index);
            let is_last = match self.word(index) {
                "" | ")" | "]" | "}" => return first..index,
                ";" => true,
                // A comma inside a line is more often in generics or a closure's parameters.
                "," => !is_declaration && self.starts_line(next),
                "{" => self.word(head) != "let" && !self.continues(next),
                _ => false,
            };
            if is_last {
                return first..next;
            }
            index = next;
        }
    }

    /// The bytes of each item under `#[test]`, `#[cfg(test)]` or the like.
    pub fn test_items(&self) -> impl Iterator<Item = Range<usize>> {
        (0..self.code.len()).filter(|index| self.word(*index) == "#").filter_map(|hash| {
            let is_inner = self.word(hash + 1) == "!";
            let open = hash + 1 + usize::from(is_inner);
            let has = |word| (open..self.partner(open)).any(|index| self.word(index) == word);
            let is_test = (has("test") || has("bench")) && !has("not") && !has("cfg_attr");
            is_test.then(|| {
                self.bytes(hash).start..if is_inner {
                    self.text.len()
                } else {
                    self.bytes(self.extent(hash).end - 1).end
                }
            })
        })
    }

    fn after_attributes_and_visibility(&self, mut index: usize) -> usize {
        loop {
            index = match (self.word(index), self.word(index + 1)) {
                ("#", "!") => self.skip(index + 2),
                ("#", "[") | ("pub", "(") => self.skip(index + 1),
                ("pub", _) => index + 1,
                _ => return index,
            };
        }
    }

    /// `async {`, `unsafe {` and their kin are expressions.
    fn is_block(&self, keyword: usize) -> bool {
        matches!(self.word(keyword + 1), "{" | "move")
    }

    /// Whether a token after a closing brace carries the same statement on.
    fn continues(&self, index: usize) -> bool {
        match self.word(index) {
            "." | "?" | "else" | "=" | "in" | "as" => true,
            // These may also start the next statement or arm.
            "{" | "if" | "|" => !self.starts_line(index),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_extent_ends_where_the_next_thing_starts() {
        for (first, rest) in [
            ("let Point { x, y } = if a { b } else { c };", "\nnext();"),
            ("if let Point { x } = p { a } else if b { c } else { d }", "\nif e {}"),
            ("'retry: loop { a; }", "\n*b = 1;"),
            ("tokio::select! { a = b => {} }", "\nnext();"),
            ("Reply { code } if code > 1 => call::<A, B>(),", "\n_ => {}"),
            ("Ok(a) => { b }", "\nErr(_) => {}"),
            ("client: Client::new(),", "\nother: 1"),
            ("async move { a }\n.await;", "\nnext();"),
            ("#[a]\npub(crate) async fn f<A>()\nwhere\nA: B,\n{ c }", "\nfn g() {}"),
            ("tail().await", "\n}"),
        ] {
            let tokens = Tokens::new(&format!("{first}{rest}"));
            assert_eq!(&tokens.text[..tokens.bytes(tokens.extent(0).end - 1).end], first);
        }
    }
}
