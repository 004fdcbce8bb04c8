//! What attributes say: `cfg`, `path`, derives, routes and field defaults.

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use syn::Attribute;

use super::tokens::{for_each_ident, name_of};
use crate::name::Name;

/// The flags that only test runners, checkers and simulators set.
const TEST_FLAGS: &[&str] = &["test", "doctest", "false", "fuzzing", "kani", "loom", "madsim", "miri"];

/// The features by which a crate lends its test helpers to other crates' tests.
const TEST_FEATURES: &[&str] = &[
    "testing",
    "test-util",
    "test-utils",
    "testutils",
    "test-support",
    "test-helpers",
    "testsuite",
    "integration-test",
    "integration-tests",
];

/// Whether a module's name says that it helps tests, with or without a `cfg`.
pub fn is_test_support(module: &syn::Ident) -> bool {
    let name = module.to_string();
    let kinds = ["util", "utils", "helper", "helpers", "support", "kit", "fixtures", "harness"];
    name.ends_with("_tests")
        || name.strip_prefix("test").is_some_and(|rest| kinds.contains(&rest.trim_start_matches('_')))
}

fn lists<'a>(attributes: &'a [Attribute], names: &'a [&str]) -> impl Iterator<Item = &'a TokenStream> {
    attributes.iter().filter_map(|attribute| match &attribute.meta {
        syn::Meta::List(list) if names.iter().any(|name| list.path.is_ident(name)) => Some(&list.tokens),
        _ => None,
    })
}

fn split_at_commas(tokens: &TokenStream) -> Vec<Vec<TokenTree>> {
    let mut parts = vec![Vec::new()];
    for token in tokens.clone() {
        match (&token, parts.last_mut()) {
            (TokenTree::Punct(punct), _) if punct.as_char() == ',' => parts.push(Vec::new()),
            (_, Some(part)) => part.push(token),
            (_, None) => {}
        }
    }
    parts.retain(|part| !part.is_empty());
    parts
}

/// The value of a `cfg` predicate in a build without tests. `None` where it depends on the build.
pub fn cfg_value(predicate: &TokenStream) -> Option<bool> {
    split_at_commas(predicate).first().and_then(|predicate| predicate_value(predicate))
}

fn predicate_value(predicate: &[TokenTree]) -> Option<bool> {
    match predicate {
        [TokenTree::Ident(flag)] => TEST_FLAGS.iter().any(|it| flag == it).then_some(false),
        [TokenTree::Ident(key), TokenTree::Punct(_), TokenTree::Literal(name)] if key == "feature" => {
            let name = name.to_string().replace('_', "-");
            let name = name.trim_matches('"');
            (TEST_FEATURES.contains(&name) || TEST_FLAGS.contains(&name)).then_some(false)
        }
        // In a browser the host owns the sockets and their limits.
        [TokenTree::Ident(key), TokenTree::Punct(_), TokenTree::Literal(target)]
            if key == "target_arch" || key == "target_family" =>
        {
            target.to_string().starts_with("\"wasm").then_some(false)
        }
        [TokenTree::Ident(operator), TokenTree::Group(operands)] => {
            let values: Vec<_> =
                split_at_commas(&operands.stream()).iter().map(|it| predicate_value(it)).collect();
            if operator == "not" {
                return values.first().copied().flatten().map(|value| !value);
            }
            let deciding = operator == "any";
            if values.contains(&Some(deciding)) {
                return Some(deciding);
            }
            values.iter().all(Option::is_some).then_some(!deciding)
        }
        _ => None,
    }
}

pub fn is_conditional(attributes: &[Attribute]) -> bool {
    lists(attributes, &["cfg"]).any(|predicate| cfg_value(predicate).is_none())
}

pub fn is_test_function(attributes: &[Attribute]) -> bool {
    let mut names = attributes.iter().filter_map(|attribute| attribute.path().segments.last());
    names.any(|last| ["test", "bench", "rstest", "test_case"].iter().any(|name| last.ident == name))
}

pub fn starts_runtime(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|it| it.path().segments.last().is_some_and(|last| last.ident == "main"))
}

/// Whether an attribute is not one of the compiler's.
pub fn has_foreign(attributes: &[Attribute]) -> bool {
    let built_in =
        ["cfg", "cfg_attr", "allow", "expect", "inline", "must_use", "doc", "deprecated", "instrument"];
    attributes.iter().any(|it| {
        it.path().segments.last().is_some_and(|last| !built_in.iter().any(|name| last.ident == name))
    })
}

pub fn is_test_only(attributes: &[Attribute]) -> bool {
    !attributes.is_empty()
        && (is_test_function(attributes)
            || lists(attributes, &["cfg"]).any(|it| cfg_value(it) == Some(false)))
}

fn string(tokens: &[TokenTree]) -> Option<syn::LitStr> {
    syn::parse2(tokens.iter().cloned().collect()).ok()
}

/// The value of each `key = value` or `key(value)` in the named attributes, under `cfg_attr` too.
fn values(attributes: &[Attribute], names: &[&str], keys: &[&str]) -> Vec<Vec<TokenTree>> {
    let mut entries: Vec<_> = lists(attributes, names).flat_map(split_at_commas).collect();
    for entry in lists(attributes, &["cfg_attr"]).flat_map(split_at_commas) {
        if let [TokenTree::Ident(name), TokenTree::Group(inner)] = &entry[..]
            && names.iter().any(|wanted| name == wanted)
        {
            entries.extend(split_at_commas(&inner.stream()));
        }
    }
    let value = |entry: Vec<TokenTree>| match &entry[..] {
        [TokenTree::Ident(key), rest @ ..] if keys.iter().any(|wanted| key == wanted) => match rest {
            [TokenTree::Punct(_), value @ ..] => Some(value.to_vec()),
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => {
                Some(group.stream().into_iter().collect())
            }
            _ => None,
        },
        _ => None,
    };
    entries.into_iter().filter_map(value).collect()
}

pub fn module_paths(attributes: &[Attribute]) -> Vec<String> {
    let plain = attributes.iter().filter_map(|attribute| match &attribute.meta {
        syn::Meta::NameValue(pair) if pair.path.is_ident("path") => match &pair.value {
            syn::Expr::Lit(syn::ExprLit { lit: syn::Lit::Str(path), .. }) => Some(path.value()),
            _ => None,
        },
        _ => None,
    });
    let conditional = values(attributes, &["cfg_attr"], &["path"]);
    plain.chain(conditional.iter().filter_map(|value| Some(string(value)?.value()))).collect()
}

pub fn derives(attributes: &[Attribute]) -> Vec<Name> {
    let mut names = Vec::new();
    for list in lists(attributes, &["derive", "cfg_attr"]) {
        for_each_ident(list.clone(), |ident| names.push(name_of(ident)));
    }
    names
}

/// The method and path of an attribute such as `#[get("/users")]`.
pub fn route(attributes: &[Attribute]) -> Option<(Name, String)> {
    attributes.iter().find_map(|attribute| {
        let list = attribute.meta.require_list().ok()?;
        let method = name_of(&list.path.segments.last()?.ident);
        if !["get", "post", "put", "patch", "delete", "head", "options", "route"].contains(&method.as_str()) {
            return None;
        }
        Some((method, string(split_at_commas(&list.tokens).first()?)?.value()))
    })
}

/// The expression for the value that serde, clap or a derived builder gives an absent field.
pub fn field_default(attributes: &[Attribute]) -> Option<syn::Expr> {
    if attributes.is_empty() {
        return None;
    }
    if let Some(function) = values(attributes, &["serde"], &["default"]).first() {
        let function: syn::Path = string(function)?.parse().ok()?;
        return syn::parse2(quote::quote!(#function())).ok();
    }
    let names = ["arg", "clap", "structopt", "builder", "envconfig", "config"];
    let value =
        values(attributes, &names, &["default_value_t", "default_value", "default"]).into_iter().next()?;
    syn::parse2(value.into_iter().collect()).ok()
}
