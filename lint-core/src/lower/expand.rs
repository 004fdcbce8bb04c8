//! Expands the workspace's own `macro_rules!`.

use std::rc::Rc;

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use rustc_hash::FxHashMap;
use syn::ext::IdentExt;
use syn::parse::discouraged::Speculative;
use syn::parse::{ParseStream, Parser};

use super::ir::MacroDefinition;
use super::lexer::check_limits;
use super::tokens::{Excerpts, for_each_token, name_of};
use crate::limits;
use crate::name::{Name, name};
use crate::source::{FileId, Sources, Span, Unreadable};

/// Every macro that the workspace defines, by name.
pub struct MacroTable<'a> {
    pub sources: &'a Sources,
    pub keeps_tests: bool,
    definitions: FxHashMap<Name, Vec<MacroDefinition>>,
    /// The name of the crate that each file is in.
    crate_names: Vec<Name>,
}

impl<'a> MacroTable<'a> {
    pub fn new(
        sources: &'a Sources,
        keeps_tests: bool,
        all: impl IntoIterator<Item = MacroDefinition>,
        crate_names: Vec<Name>,
    ) -> Self {
        let mut definitions: FxHashMap<Name, Vec<_>> = FxHashMap::default();
        for definition in all {
            definitions.entry(definition.name).or_default().push(definition);
        }
        Self { sources, keeps_tests, definitions, crate_names }
    }

    pub fn definitions(&self) -> impl Iterator<Item = &MacroDefinition> {
        self.definitions.values().flatten()
    }

    pub fn into_definitions(self) -> Vec<MacroDefinition> {
        self.definitions.into_values().flatten().collect()
    }

    fn crate_name(&self, file: FileId) -> Name {
        self.crate_names[file.0 as usize]
    }

    /// The definition nearest to the call: in its file, in its crate, or anywhere.
    fn find(&self, name: Name, from: FileId) -> Option<&MacroDefinition> {
        let distance =
            |it: &&MacroDefinition| (it.file != from, self.crate_name(it.file) != self.crate_name(from));
        self.definitions.get(&name)?.iter().min_by_key(distance)
    }

    /// Whether the macro, or one that its input names, holds an `await`, a duration or a module.
    pub fn may_make_waits(&self, name: Name, from: FileId, input: &str) -> bool {
        let may = |name: Name| {
            self.find(name, from).is_some_and(|it| {
                [name!("await"), name!("Duration"), name!("mod")].into_iter().any(|word| it.words.has(word))
            })
        };
        let callback = input.trim().split(|it: char| !it.is_alphanumeric() && it != '_').next();
        self.find(name, from).is_some()
            && (may(name) || input.contains(".await") || callback.map(Name::new).is_some_and(may))
    }
}

/// The state of one piece of lowering: what it has lexed, and how far its macros have expanded.
pub struct Expander<'a> {
    pub excerpts: Excerpts,
    pub keeps_tests: bool,
    pub depth: u32,
    macros: Option<(&'a MacroTable<'a>, FileId)>,
    parsed: FxHashMap<Name, Rc<[Rule]>>,
    tokens_made: usize,
}

struct Rule {
    matcher: Vec<Piece>,
    template: Vec<Piece>,
}

enum Piece {
    Token(TokenTree),
    Group(Group, Vec<Piece>),
    Variable { name: Ident, fragment: Option<Name> },
    Repeat { pieces: Vec<Piece>, separator: Vec<TokenTree>, at_most_once: bool },
}

enum Capture {
    One(TokenStream),
    Many(Vec<Capture>),
}

type Captures = FxHashMap<Name, Capture>;

impl<'a> Expander<'a> {
    pub fn without_macros(keeps_tests: bool) -> Self {
        let (excerpts, parsed) = Default::default();
        Self { excerpts, keeps_tests, depth: 0, macros: None, parsed, tokens_made: 0 }
    }

    pub fn new(macros: &'a MacroTable<'a>, file: FileId) -> Self {
        Self { macros: Some((macros, file)), ..Self::without_macros(macros.keeps_tests) }
    }

    /// `None` if the macro is not the workspace's, recurses deeply, or has no rule that we can match.
    pub fn expand(
        &mut self,
        name: Name,
        at: Span,
        input: TokenStream,
    ) -> Result<Option<TokenStream>, Unreadable> {
        let Some((macros, file)) = self.macros else { return Ok(None) };
        let Some(definition) = macros.find(name, file) else { return Ok(None) };
        if self.depth >= limits::MACRO_DEPTH || self.tokens_made > limits::MACRO_TOKENS {
            return Ok(None);
        }
        let rules = Rc::clone(self.parsed.entry(name).or_insert_with(|| {
            let text = &macros.sources[definition.file].text[definition.rules.bytes.clone()];
            self.excerpts.lex(definition.file, definition.rules.at, text).map(parse_rules).unwrap_or_default()
        }));
        for rule in rules.iter() {
            let mut captures = Captures::default();
            if (|input: ParseStream| match_all(&rule.matcher, input, &mut captures))
                .parse2(input.clone())
                .is_err()
            {
                continue;
            }
            let home = macros.crate_name(definition.file);
            let root = if home == macros.crate_name(file) { name!("crate") } else { home };
            let mut transcriber =
                Transcriber { captures: &captures, root, rounds: Vec::new(), made: self.tokens_made };
            let output = transcriber.transcribe(&rule.template);
            let length = transcriber.made - self.tokens_made;
            self.tokens_made = transcriber.made;
            if self.tokens_made > limits::MACRO_TOKENS {
                let reason = format!("`{name}!` expands past the limit of {} tokens", limits::MACRO_TOKENS);
                return Err(Unreadable { span: at, reason });
            }
            // A repetition can chain what its input only lists.
            if length > limits::OPEN_OPERATORS as usize {
                check_limits(&output.to_string()).map_err(|error| Unreadable {
                    span: at,
                    reason: format!("in the expansion of `{name}!`, {}", error.reason),
                })?;
            }
            return Ok(Some(output));
        }
        Ok(None)
    }
}

fn parse_rules(tokens: TokenStream) -> Rc<[Rule]> {
    let mut groups = tokens.into_iter().filter_map(|token| match token {
        TokenTree::Group(group) => Some(group.stream()),
        _ => None,
    });
    std::iter::from_fn(|| {
        Some(Rule { matcher: pieces(groups.next()?, true), template: pieces(groups.next()?, false) })
    })
    .collect()
}

fn is_punct(token: &TokenTree, characters: &str) -> bool {
    matches!(token, TokenTree::Punct(punct) if characters.contains(punct.as_char()))
}

fn pieces(tokens: TokenStream, is_matcher: bool) -> Vec<Piece> {
    let mut tokens = tokens.into_iter().peekable();
    let mut found = Vec::new();
    while let Some(token) = tokens.next() {
        let after_dollar = if is_punct(&token, "$") { tokens.next() } else { None };
        found.push(match (token, after_dollar) {
            (_, Some(TokenTree::Ident(name))) => {
                let fragment = match tokens
                    .next_if(|next| is_matcher && is_punct(next, ":"))
                    .and_then(|_| tokens.next())
                {
                    Some(TokenTree::Ident(fragment)) => Some(name_of(&fragment)),
                    _ => None,
                };
                Piece::Variable { name, fragment }
            }
            (_, Some(TokenTree::Group(group))) => {
                let separator =
                    std::iter::from_fn(|| tokens.next_if(|next| !is_punct(next, "*+?"))).collect();
                let at_most_once = tokens.next().is_some_and(|operator| is_punct(&operator, "?"));
                Piece::Repeat { pieces: pieces(group.stream(), is_matcher), separator, at_most_once }
            }
            (TokenTree::Group(group), _) => {
                let inner = pieces(group.stream(), is_matcher);
                Piece::Group(group, inner)
            }
            (token, _) => Piece::Token(token),
        });
    }
    found
}

fn match_token(expected: &TokenTree, input: ParseStream) -> syn::Result<()> {
    let is_same = match (expected, &input.parse()?) {
        (TokenTree::Punct(expected), TokenTree::Punct(found)) => expected.as_char() == found.as_char(),
        (TokenTree::Ident(expected), TokenTree::Ident(found)) => expected == found,
        (TokenTree::Literal(expected), TokenTree::Literal(found)) => {
            expected.to_string() == found.to_string()
        }
        _ => false,
    };
    if is_same { Ok(()) } else { Err(input.error("another token")) }
}

fn match_all(pieces: &[Piece], input: ParseStream, captures: &mut Captures) -> syn::Result<()> {
    for piece in pieces {
        match piece {
            Piece::Token(token) => match_token(token, input)?,
            Piece::Group(expected, inner) => match input.parse()? {
                TokenTree::Group(found) if found.delimiter() == expected.delimiter() => {
                    (|input: ParseStream| match_all(inner, input, captures)).parse2(found.stream())?;
                }
                _ => return Err(input.error("another group")),
            },
            Piece::Variable { name, fragment } => {
                let tokens = match_fragment(fragment.map_or("tt", Name::as_str), input)?;
                captures.insert(name_of(name), Capture::One(tokens));
            }
            Piece::Repeat { pieces, separator, at_most_once } => {
                let mut rounds: FxHashMap<Name, Vec<Capture>> =
                    variables(pieces).map(|it| (it, Vec::new())).collect();
                for round in 0..if *at_most_once { 1 } else { usize::MAX } {
                    let (attempt, mut found) = (input.fork(), Captures::default());
                    let is_separated =
                        round == 0 || separator.iter().all(|it| match_token(it, &attempt).is_ok());
                    if !is_separated
                        || match_all(pieces, &attempt, &mut found).is_err()
                        || attempt.cursor() == input.cursor()
                    {
                        break;
                    }
                    input.advance_to(&attempt);
                    found
                        .into_iter()
                        .for_each(|(name, capture)| rounds.entry(name).or_default().push(capture));
                }
                captures.extend(rounds.into_iter().map(|(name, rounds)| (name, Capture::Many(rounds))));
            }
        }
    }
    Ok(())
}

fn variables(pieces: &[Piece]) -> impl Iterator<Item = Name> {
    pieces.iter().flat_map(|piece| match piece {
        Piece::Token(_) => Vec::new(),
        Piece::Variable { name, .. } => vec![name_of(name)],
        Piece::Group(_, pieces) | Piece::Repeat { pieces, .. } => variables(pieces).collect(),
    })
}

fn match_fragment(fragment: &str, input: ParseStream) -> syn::Result<TokenStream> {
    let mut cursor = input.cursor();
    match fragment {
        "expr" | "expr_2021" | "stmt" => drop(input.parse::<syn::Expr>()?),
        "ty" => drop(input.parse::<syn::Type>()?),
        "ident" => drop(input.call(Ident::parse_any)?),
        "path" => drop(input.parse::<syn::Path>()?),
        "pat" => drop(input.call(syn::Pat::parse_multi_with_leading_vert)?),
        "pat_param" => drop(input.call(syn::Pat::parse_single)?),
        "block" => drop(input.parse::<syn::Block>()?),
        "item" => drop(input.parse::<syn::Item>()?),
        "literal" => drop(input.parse::<syn::Lit>()?),
        "lifetime" => drop(input.parse::<syn::Lifetime>()?),
        "meta" => drop(input.parse::<syn::Meta>()?),
        "vis" => drop(input.parse::<syn::Visibility>()?),
        _ => drop(input.parse::<TokenTree>()?),
    }
    let mut tokens = Vec::new();
    while cursor < input.cursor()
        && let Some((token, next)) = cursor.token_tree()
    {
        tokens.push(token);
        cursor = next;
    }
    // An invisible group keeps `$a * 2` from binding tighter than the `+` inside `$a`.
    let needs_group = fragment.starts_with("expr") && tokens.len() > 1;
    let tokens = tokens.into_iter().collect();
    Ok(if needs_group { TokenTree::Group(Group::new(Delimiter::None, tokens)).into() } else { tokens })
}

struct Transcriber<'a> {
    captures: &'a Captures,
    /// What `$crate` stands for.
    root: Name,
    /// The round that each enclosing repetition is in.
    rounds: Vec<usize>,
    made: usize,
}

impl<'a> Transcriber<'a> {
    fn capture(&self, name: Name) -> Option<&'a Capture> {
        self.rounds.iter().try_fold(self.captures.get(&name)?, |capture, &round| match capture {
            Capture::Many(rounds) => rounds.get(round),
            Capture::One(_) => Some(capture),
        })
    }

    fn transcribe(&mut self, pieces: &[Piece]) -> TokenStream {
        let mut output = TokenStream::new();
        for piece in pieces {
            self.made += 1;
            if self.made > limits::MACRO_TOKENS {
                break;
            }
            match piece {
                Piece::Token(token) => output.extend([token.clone()]),
                Piece::Group(original, inner) => {
                    let mut group = Group::new(original.delimiter(), self.transcribe(inner));
                    group.set_span(original.span());
                    output.extend([TokenTree::Group(group)]);
                }
                Piece::Variable { name, .. } => match self.capture(name_of(name)) {
                    Some(Capture::One(tokens)) => {
                        for_each_token(tokens.clone(), &mut |_| self.made += 1);
                        output.extend(tokens.clone());
                    }
                    _ => {
                        let mut root =
                            syn::parse_str(self.root.as_str()).unwrap_or(Ident::new("crate", name.span()));
                        root.set_span(name.span());
                        output.extend([TokenTree::Ident(if name == "crate" { root } else { name.clone() })]);
                    }
                },
                Piece::Repeat { pieces, separator, .. } => {
                    let count = variables(pieces).find_map(|name| match self.capture(name)? {
                        Capture::Many(rounds) => Some(rounds.len()),
                        Capture::One(_) => None,
                    });
                    for round in 0..count.unwrap_or(0) {
                        output.extend(separator.iter().filter(|_| round > 0).cloned());
                        self.rounds.push(round);
                        output.extend(self.transcribe(pieces));
                        self.rounds.pop();
                    }
                }
            }
        }
        output
    }
}
