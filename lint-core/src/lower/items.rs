//! Indexes the items of a file.

use std::sync::OnceLock;

use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::ToTokens;
use syn::parse::discouraged::Speculative;
use syn::parse::{Parse, ParseStream, Parser};

use super::attributes;
use super::body::BodyLowerer;
use super::builtin_macros::cfg_if_branches;
use super::expand::{Expander, MacroTable};
use super::ir::*;
use super::outline::{self, Cut};
use super::signature::{bounds, generics, path, signature, type_ref};
use super::tokens::{Excerpts, for_each_ident, name_of};
use crate::limits;
use crate::name::{Name, Words, name};
use crate::source::{FileId, Span, Unreadable};

const START: Position = Position { line: 1, column: 1 };

pub fn index_file(file: FileId, text: &str, keeps_tests: bool) -> FileItems {
    let mut items = FileItems { scopes: vec![Scope::default()], ..FileItems::default() };
    let mut refuse = |at: Position, reason: String| {
        let span = Span { file, line: at.line, column: at.column, length: 1 };
        items.unreadable.push(Unreadable { span, reason });
    };
    if text.len() > limits::FILE_BYTES {
        refuse(START, format!("the file is larger than the limit of {} MiB", limits::FILE_BYTES >> 20));
        return items;
    }
    let outline = outline::outline(text, keeps_tests).unwrap_or_else(|error| {
        refuse(START.after(&text[..error.offset]), error.reason);
        outline::salvage(text)
    });
    let mut expander = Expander::without_macros(keeps_tests);
    match expander.excerpts.lex(file, START, &outline.skeleton) {
        Ok(tokens) => {
            let cuts = outline.cuts.into_iter().map(|cut| (cut.name_at, Some(cut))).collect();
            Indexer { items: &mut items, expander, cuts, is_expanding: false, splices: 0 }.file(tokens);
        }
        Err(error) => items.unreadable.push(expander.excerpts.syntax_error(&error)),
    }
    items
}

/// Adds the items that the workspace's own macros make, where they could hold a wait or a limit.
/// Tells whether they declare modules in other files.
pub fn expand_item_macros(file: FileId, items: &mut FileItems, macros: &MacroTable) -> bool {
    let modules = |items: &FileItems| items.scopes.iter().map(|it| it.external_modules.len()).sum::<usize>();
    let modules_before = modules(items);
    let source = &macros.sources[file];
    for call in std::mem::take(&mut items.macro_calls) {
        let input = source.text.get(source.byte_range(call.open).end..source.byte_range(call.close).start);
        let Some(input) = input.filter(|input| macros.may_make_waits(call.name, file, input)) else {
            continue;
        };
        let mut expander = Expander::new(macros, file);
        let at = Position { line: call.open.line, column: call.open.end_column() };
        let Ok(tokens) = expander.excerpts.lex(file, at, input) else { continue };
        let mut indexer = Indexer { items, expander, cuts: Vec::new(), is_expanding: true, splices: 0 };
        if !indexer.expand(call.name, call.span, tokens, call.scope, call.owner) {
            items.macro_calls.push(call);
        }
    }
    modules(items) > modules_before
}

struct Indexer<'a> {
    items: &'a mut FileItems,
    expander: Expander<'a>,
    cuts: Vec<(Position, Option<Cut>)>,
    /// The tokens come from a macro, so no function was cut.
    is_expanding: bool,
    /// How many macro calls the current item is inside.
    splices: usize,
}

/// Parses items one by one, so that one that syn rejects does not cost the others.
fn parse_recovering<Item: Parse>(input: ParseStream, errors: &mut Vec<syn::Error>) -> syn::Result<Vec<Item>> {
    let mut items = Vec::new();
    while !input.is_empty() {
        let attempt = input.fork();
        match attempt.parse() {
            Ok(item) => {
                input.advance_to(&attempt);
                items.push(item);
            }
            Err(error) => {
                errors.push(error);
                while let Ok(token) = input.parse() {
                    match token {
                        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => break,
                        TokenTree::Punct(punct) if punct.as_char() == ';' => break,
                        _ => {}
                    }
                }
                input.parse::<Option<syn::Token![;]>>()?;
            }
        }
    }
    Ok(items)
}

fn parse_all<Item: Parse>(input: ParseStream) -> syn::Result<Vec<Item>> {
    std::iter::from_fn(|| (!input.is_empty()).then(|| input.parse())).collect()
}

fn visibility(syntax: &syn::Visibility) -> Visibility {
    match syntax {
        syn::Visibility::Public(_) => Visibility::Public,
        syn::Visibility::Restricted(_) => Visibility::Restricted,
        syn::Visibility::Inherited => Visibility::Private,
    }
}

fn is_public(syntax: &syn::Visibility) -> bool {
    visibility(syntax) == Visibility::Public
}

/// The parts of a function, which syn has a type for in each place that one can stand.
struct FunctionSyntax<'a> {
    attributes: &'a [syn::Attribute],
    is_public: bool,
    signature: &'a syn::Signature,
    block: Option<&'a syn::Block>,
}

impl Indexer<'_> {
    fn excerpts(&self) -> &Excerpts {
        &self.expander.excerpts
    }

    fn skips(&self, attributes: &[syn::Attribute]) -> bool {
        !self.expander.keeps_tests && attributes::is_test_only(attributes)
    }

    fn file(&mut self, tokens: TokenStream) {
        let mut errors = Vec::new();
        let parser = |input: ParseStream| {
            Ok((input.call(syn::Attribute::parse_inner)?, parse_recovering(input, &mut errors)?))
        };
        match parser.parse2(tokens) {
            Ok((attributes, _)) if self.skips(&attributes) => return,
            Ok((_, items)) => self.all(&items, 0),
            Err(error) => errors.push(error),
        }
        for error in errors {
            self.items.unreadable.push(self.expander.excerpts.syntax_error(&error));
        }
    }

    fn all(&mut self, items: &[syn::Item], scope: ScopeId) {
        for item in items {
            self.item(item, scope);
        }
    }

    fn item(&mut self, item: &syn::Item, scope: ScopeId) {
        match item {
            syn::Item::Fn(it) => {
                let (attributes, is_public) = (&it.attrs, is_public(&it.vis));
                let syntax =
                    FunctionSyntax { attributes, is_public, signature: &it.sig, block: Some(&it.block) };
                self.function(syntax, scope, Owner::Free);
            }
            syn::Item::Use(it) if !self.skips(&it.attrs) => {
                let mut prefix = Path { is_global: it.leading_colon.is_some(), ..Path::default() };
                self.imports(&it.tree, &mut prefix, visibility(&it.vis), scope);
            }
            syn::Item::ExternCrate(it) => {
                let name = Some(name_of(it.rename.as_ref().map_or(&it.ident, |(_, rename)| rename)));
                let path = if it.ident == "self" {
                    Path::of(&[name!("crate")])
                } else {
                    Path { is_global: true, ..Path::of(&[name_of(&it.ident)]) }
                };
                self.items.scopes[scope].imports.push(Import { path, name, visibility: visibility(&it.vis) });
            }
            syn::Item::Mod(it) if !self.expander.keeps_tests && attributes::is_test_support(&it.ident) => {}
            syn::Item::Mod(it) if !self.skips(&it.attrs) => self.module(it, scope),
            syn::Item::Struct(it) if !self.skips(&it.attrs) => {
                let variants = vec![self.variant(&it.ident, &it.fields)];
                self.data_type(&it.ident, &it.attrs, &it.vis, &it.generics, scope).variants = variants;
            }
            syn::Item::Enum(it) if !self.skips(&it.attrs) => {
                let variants = it.variants.iter().map(|it| self.variant(&it.ident, &it.fields)).collect();
                let data_type = self.data_type(&it.ident, &it.attrs, &it.vis, &it.generics, scope);
                (data_type.variants, data_type.is_enum) = (variants, true);
            }
            syn::Item::Impl(it) if !self.skips(&it.attrs) => {
                self.items.impls.push(Impl {
                    scope,
                    generics: generics(&it.generics),
                    self_type: type_ref(&it.self_ty),
                    trait_path: it.trait_.as_ref().map(|(name, _)| path(None, name)),
                    associated_types: Vec::new(),
                });
                self.impl_items(&it.items, scope, self.items.impls.len() - 1);
            }
            syn::Item::Trait(it) if !self.skips(&it.attrs) => self.trait_definition(it, scope),
            syn::Item::Type(it) if !self.skips(&it.attrs) => self.items.aliases.push(Alias {
                name: name_of(&it.ident),
                scope,
                generics: generics(&it.generics),
                ty: type_ref(&it.ty),
            }),
            syn::Item::Const(it) if !self.skips(&it.attrs) => {
                self.constant(&it.ident, &it.ty, &it.expr, scope, Owner::Free);
            }
            syn::Item::Static(it) if !self.skips(&it.attrs) => {
                self.constant(&it.ident, &it.ty, &it.expr, scope, Owner::Free).is_static = true;
            }
            syn::Item::Macro(it) if !self.skips(&it.attrs) => match &it.ident {
                Some(name) => self.macro_definition(name),
                None => self.macro_call(&it.mac, scope, Owner::Free),
            },
            _ => {}
        }
    }

    fn imports(&mut self, tree: &syn::UseTree, prefix: &mut Path, visibility: Visibility, scope: ScopeId) {
        let (last, rename) = match tree {
            syn::UseTree::Path(step) => {
                prefix.segments.push(name_of(&step.ident));
                self.imports(&step.tree, prefix, visibility, scope);
                prefix.segments.pop();
                return;
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.imports(tree, prefix, visibility, scope));
            }
            syn::UseTree::Name(it) => (Some(&it.ident), None),
            syn::UseTree::Rename(it) => (Some(&it.ident), Some(name_of(&it.rename))),
            syn::UseTree::Glob(_) => (None, None),
        };
        let mut path = prefix.clone();
        path.segments.extend(last.filter(|last| *last != "self").map(name_of));
        let name = last.and(rename.or(path.last()));
        self.items.scopes[scope].imports.push(Import { path, name, visibility });
    }

    fn new_scope(&mut self, parent: ScopeId, module: Option<ModuleDeclaration>) -> ScopeId {
        self.items.scopes.push(Scope { parent: Some(parent), module, ..Scope::default() });
        self.items.scopes.len() - 1
    }

    fn module(&mut self, module: &syn::ItemMod, scope: ScopeId) {
        let declaration = ModuleDeclaration {
            name: name_of(&module.ident),
            span: self.excerpts().span(module.ident.span()),
            is_public: is_public(&module.vis),
            paths: attributes::module_paths(&module.attrs),
            is_conditional: attributes::is_conditional(&module.attrs),
        };
        match &module.content {
            Some((_, items)) => {
                let inner = self.new_scope(scope, Some(declaration));
                self.all(items, inner);
            }
            None => self.items.scopes[scope].external_modules.push(declaration),
        }
    }

    fn variant(&mut self, name: &syn::Ident, fields: &syn::Fields) -> Variant {
        let field = |(position, field): (usize, &syn::Field)| Field {
            name: field.ident.as_ref().map_or_else(|| position_name(position), name_of),
            ty: type_ref(&field.ty),
            visibility: visibility(&field.vis),
            default: attributes::field_default(&field.attrs)
                .map(|value| Box::new(BodyLowerer::new(&mut self.expander).constant(&value))),
        };
        Variant { name: name_of(name), fields: fields.iter().enumerate().map(field).collect() }
    }

    fn data_type(
        &mut self,
        name: &syn::Ident,
        attributes: &[syn::Attribute],
        visibility: &syn::Visibility,
        parameters: &syn::Generics,
        scope: ScopeId,
    ) -> &mut DataType {
        let derives = attributes::derives(attributes);
        let derives_any = |names: &[&str]| derives.iter().any(|derive| names.contains(&derive.as_str()));
        self.items.data_types.push_mut(DataType {
            name: name_of(name),
            scope,
            is_public: is_public(visibility),
            is_enum: false,
            generics: generics(parameters),
            variants: Vec::new(),
            derives_default: derives_any(&["Default"]),
            is_configuration: derives_any(&["Deserialize", "Parser", "Args", "StructOpt", "Envconfig"]),
            derives_builder: derives_any(&["Builder", "TypedBuilder"]),
            derives_error: derives_any(&["Error", "Snafu", "Fail"]),
        })
    }

    fn impl_items(&mut self, items: &[syn::ImplItem], scope: ScopeId, index: usize) {
        let owner = Owner::Impl(index);
        for item in items {
            match item {
                syn::ImplItem::Fn(it) => {
                    let (attributes, is_public) = (&it.attrs, is_public(&it.vis));
                    let block = Some(&it.block);
                    self.function(
                        FunctionSyntax { attributes, is_public, signature: &it.sig, block },
                        scope,
                        owner,
                    );
                }
                syn::ImplItem::Const(it) if !self.skips(&it.attrs) => {
                    self.constant(&it.ident, &it.ty, &it.expr, scope, owner);
                }
                syn::ImplItem::Type(it) => {
                    self.items.impls[index].associated_types.push((name_of(&it.ident), type_ref(&it.ty)));
                }
                syn::ImplItem::Macro(it) if !self.skips(&it.attrs) => self.macro_call(&it.mac, scope, owner),
                _ => {}
            }
        }
    }

    fn trait_definition(&mut self, definition: &syn::ItemTrait, scope: ScopeId) {
        let index = self.items.traits.len();
        let is_public = is_public(&definition.vis);
        self.items.traits.push(Trait {
            name: name_of(&definition.ident),
            scope,
            is_public,
            attributes: definition
                .attrs
                .iter()
                .filter_map(|it| Some(name_of(&it.path().segments.last()?.ident)))
                .collect(),
            supertraits: bounds(&definition.supertraits),
            associated_types: Vec::new(),
        });
        for item in &definition.items {
            match item {
                syn::TraitItem::Fn(it) => {
                    let block = it.default.as_ref();
                    let syntax =
                        FunctionSyntax { attributes: &it.attrs, is_public, signature: &it.sig, block };
                    self.function(syntax, scope, Owner::Trait(index));
                }
                syn::TraitItem::Const(syn::TraitItemConst {
                    ident, ty, default: Some((_, value)), ..
                }) => {
                    self.constant(ident, ty, value, scope, Owner::Trait(index));
                }
                syn::TraitItem::Type(it) => {
                    let associated = Generic { name: name_of(&it.ident), bounds: bounds(&it.bounds) };
                    self.items.traits[index].associated_types.push(associated);
                }
                _ => {}
            }
        }
    }

    fn constant(
        &mut self,
        name: &syn::Ident,
        ty: &syn::Type,
        value: &syn::Expr,
        scope: ScopeId,
        owner: Owner,
    ) -> &mut Constant {
        let body = BodyLowerer::new(&mut self.expander).constant(value);
        let (name, ty) = (name_of(name), type_ref(ty));
        self.items.constants.push_mut(Constant { name, scope, owner, is_static: false, ty, body })
    }

    fn take_cut(&mut self, name: Span) -> Option<Cut> {
        let position = Position { line: name.line, column: name.column };
        let index = self.cuts.binary_search_by_key(&position, |(at, _)| *at).ok()?;
        self.cuts[index].1.take()
    }

    fn function(&mut self, syntax: FunctionSyntax, scope: ScopeId, owner: Owner) {
        if self.skips(syntax.attributes) {
            return;
        }
        let span = self.excerpts().span(syntax.signature.ident.span());
        let mut function = Function {
            name: name_of(&syntax.signature.ident),
            span,
            scope,
            inner_scope: syntax.block.map_or(scope, |block| self.nested_items(block, scope)),
            owner,
            is_public: syntax.is_public,
            is_async: syntax.signature.asyncness.is_some(),
            has_runtime: attributes::starts_runtime(syntax.attributes),
            is_test: attributes::is_test_function(syntax.attributes),
            is_registered: attributes::has_foreign(syntax.attributes),
            has_body: syntax.block.is_some(),
            route: attributes::route(syntax.attributes),
            words: Words::default(),
            text: None,
            signature: OnceLock::new(),
            body: OnceLock::new(),
        };
        if let Some(Cut { excerpt, signature_end, words, .. }) = self.take_cut(span) {
            function.words = words;
            function.text = Some(FunctionText {
                file: span.file,
                excerpt,
                signature_end,
                is_macro_input: self.splices > 0,
            });
        } else {
            let mut tokens = syntax.signature.to_token_stream();
            syntax.block.to_tokens(&mut tokens);
            let mut words = Vec::new();
            for_each_ident(tokens, |ident| words.push(name_of(ident).word()));
            function.words = Words::split_off(&mut words, 0);
            function.signature = signature(self.excerpts(), syntax.signature).into();
            let lower = |block: &syn::Block| {
                BodyLowerer::new(&mut self.expander).function(syntax.signature, &block.stmts)
            };
            function.body = Box::new(syntax.block.map(lower).unwrap_or_default()).into();
        }
        self.items.functions.push(function);
    }

    fn nested_items(&mut self, block: &syn::Block, scope: ScopeId) -> ScopeId {
        let mut inner = None;
        for statement in &block.stmts {
            let mut inner_scope = |this: &mut Self| *inner.get_or_insert_with(|| this.new_scope(scope, None));
            match statement {
                syn::Stmt::Item(item) => {
                    let scope = inner_scope(self);
                    self.item(item, scope);
                }
                syn::Stmt::Macro(call) if !self.is_expanding => {
                    let scope = inner_scope(self);
                    self.macro_call(&call.mac, scope, Owner::Free);
                }
                _ => {}
            }
        }
        inner.unwrap_or(scope)
    }

    fn macro_definition(&mut self, name: &syn::Ident) {
        let span = self.excerpts().span(name.span());
        if let Some(Cut { excerpt, words, .. }) = self.take_cut(span) {
            let definition = MacroDefinition { name: name_of(name), file: span.file, rules: excerpt, words };
            self.items.macro_definitions.push(definition);
        }
    }

    fn macro_call(&mut self, call: &syn::Macro, scope: ScopeId, owner: Owner) {
        let Some(last) = call.path.segments.last() else { return };
        let (name, span) = (name_of(&last.ident), self.excerpts().span(last.ident.span()));
        let tokens = call.tokens.clone();
        let is_read = match name.as_str() {
            "include" => call.parse_body().is_ok_and(|path: syn::LitStr| {
                self.items.scopes[scope].includes.push((path.value(), span));
                true
            }),
            "lazy_static" => self.splice(without_static_ref(tokens), scope, owner),
            "cfg_if" => {
                cfg_if_branches(tokens).into_iter().all(|branch| self.splice(branch.stream(), scope, owner))
            }
            _ if self.is_expanding && self.expand(name, span, tokens.clone(), scope, owner) => true,
            _ => !tokens.is_empty() && self.splice(tokens, scope, owner),
        };
        if !is_read && !self.is_expanding {
            let delimiters = call.delimiter.span();
            let (open, close) =
                (self.excerpts().span(delimiters.open()), self.excerpts().span(delimiters.close()));
            self.items.macro_calls.push(MacroCall { name, span, scope, owner, open, close });
        }
    }

    fn expand(&mut self, name: Name, span: Span, input: TokenStream, scope: ScopeId, owner: Owner) -> bool {
        match self.expander.expand(name, span, input) {
            Ok(Some(tokens)) => {
                self.expander.depth += 1;
                let is_read = self.splice(tokens, scope, owner);
                self.expander.depth -= 1;
                is_read
            }
            Ok(None) => false,
            Err(unreadable) => {
                self.items.unreadable.push(unreadable);
                true
            }
        }
    }

    /// Indexes the tokens as items, if that is what they are.
    fn splice(&mut self, tokens: TokenStream, scope: ScopeId, owner: Owner) -> bool {
        self.splices += 1;
        let parsed = match owner {
            Owner::Impl(index) => parse_all.parse2(tokens).map(|items| self.impl_items(&items, scope, index)),
            _ => parse_all.parse2(tokens).map(|items| self.all(&items, scope)),
        };
        self.splices -= 1;
        parsed.is_ok()
    }
}

/// Turns the `static ref` items of `lazy_static!` into plain statics.
fn without_static_ref(tokens: TokenStream) -> TokenStream {
    let mut after_static = false;
    let is_kept = |token: &TokenTree| {
        let is = |word: &str| matches!(token, TokenTree::Ident(ident) if ident == word);
        !(std::mem::replace(&mut after_static, is("static")) && is("ref"))
    };
    tokens.into_iter().filter(is_kept).collect()
}
