//! Lowers patterns.

use super::body::{BodyLowerer, number};
use super::ir::{Path, Pattern, position_name};
use super::signature::{path, type_ref};
use super::tokens::name_of;

impl BodyLowerer<'_, '_> {
    pub fn pattern(&mut self, pattern: &syn::Pat) -> Pattern {
        self.pattern_among(pattern, usize::MAX)
    }

    /// The variables from `siblings` on were bound by an earlier alternative of an or-pattern.
    fn pattern_among(&mut self, pattern: &syn::Pat, siblings: usize) -> Pattern {
        match pattern {
            syn::Pat::Ident(it) => {
                let name = name_of(&it.ident);
                if name.is_capitalised() && it.subpat.is_none() {
                    return Pattern::Path { path: Box::new(Path::of(&[name])), fields: [].into() };
                }
                let earlier =
                    self.scope.iter().skip(siblings).find(|entry| entry.0 == name).map(|entry| entry.2);
                let local =
                    earlier.unwrap_or_else(|| self.declare(name, it.ident.span(), it.mutability.is_some()));
                Pattern::Bind(
                    local,
                    it.subpat.as_ref().map(|(_, inner)| Box::new(self.pattern_among(inner, siblings))),
                )
            }
            syn::Pat::Type(it) => {
                Pattern::Typed(Box::new(self.pattern_among(&it.pat, siblings)), Box::new(type_ref(&it.ty)))
            }
            syn::Pat::Reference(it) => self.pattern_among(&it.pat, siblings),
            syn::Pat::Paren(it) => self.pattern_among(&it.pat, siblings),
            syn::Pat::Or(it) => Pattern::Or(self.patterns(&it.cases, siblings.min(self.scope.len())).into()),
            syn::Pat::Tuple(it) => Pattern::Tuple(self.patterns(&it.elems, siblings).into()),
            syn::Pat::Slice(it) => Pattern::Refutable(self.patterns(&it.elems, siblings).into()),
            syn::Pat::Path(it) => {
                Pattern::Path { path: Box::new(path(it.qself.as_ref(), &it.path)), fields: [].into() }
            }
            syn::Pat::TupleStruct(it) => {
                let fields = (0..).map(position_name).zip(self.patterns(&it.elems, siblings)).collect();
                Pattern::Path { path: Box::new(path(it.qself.as_ref(), &it.path)), fields }
            }
            syn::Pat::Struct(it) => {
                let fields = it
                    .fields
                    .iter()
                    .map(|it| (self.member(&it.member), self.pattern_among(&it.pat, siblings)));
                Pattern::Path { fields: fields.collect(), path: Box::new(path(it.qself.as_ref(), &it.path)) }
            }
            syn::Pat::Lit(it) => match (&it.lit, number(&it.lit)) {
                (syn::Lit::Bool(literal), _) => Pattern::Bool(literal.value),
                (syn::Lit::Str(literal), _) => Pattern::Text(literal.value().into()),
                (_, Some(number)) => Pattern::Numbers(number, number),
                _ => Pattern::Refutable([].into()),
            },
            syn::Pat::Range(it) => range(it).unwrap_or(Pattern::Refutable([].into())),
            syn::Pat::Wild(_) | syn::Pat::Rest(_) => Pattern::Wildcard,
            _ => Pattern::Refutable([].into()),
        }
    }

    fn patterns<'p>(
        &mut self,
        patterns: impl IntoIterator<Item = &'p syn::Pat>,
        siblings: usize,
    ) -> Vec<Pattern> {
        patterns.into_iter().map(|pattern| self.pattern_among(pattern, siblings)).collect()
    }
}

fn range(range: &syn::PatRange) -> Option<Pattern> {
    let end = |end: Option<&syn::Expr>, open: f64| match end {
        None => Some(open),
        Some(syn::Expr::Lit(literal)) => number(&literal.lit),
        Some(_) => None,
    };
    let excluded = f64::from(matches!(range.limits, syn::RangeLimits::HalfOpen(_)));
    Some(Pattern::Numbers(
        end(range.start.as_deref(), f64::MIN)?,
        end(range.end.as_deref(), f64::MAX)? - excluded,
    ))
}
