//! Lowers paths, types, generics and signatures.

use syn::punctuated::Punctuated;

use super::ir::{Generic, Parameter, Passing, Path, Signature, TypeRef};
use super::tokens::{Excerpts, name_of};
use crate::name::name;

pub fn path(qself: Option<&syn::QSelf>, path: &syn::Path) -> Path {
    let segments = path.segments.iter().skip(qself.map_or(0, |qself| qself.position));
    let arguments = path.segments.iter().rev().find_map(|segment| match &segment.arguments {
        syn::PathArguments::None => None,
        syn::PathArguments::AngleBracketed(list) => Some(generic_arguments(list).collect()),
        syn::PathArguments::Parenthesized(call) => Some([output(&call.output).unwrap_or_default()].into()),
    });
    Path {
        segments: segments.map(|segment| name_of(&segment.ident)).collect(),
        arguments: arguments.unwrap_or_default(),
        is_global: qself.is_none() && path.leading_colon.is_some(),
        self_type: qself.map(|qself| Box::new(type_ref(&qself.ty))),
    }
}

pub fn generic_arguments(list: &syn::AngleBracketedGenericArguments) -> impl Iterator<Item = TypeRef> {
    list.args.iter().filter_map(|argument| match argument {
        syn::GenericArgument::Type(ty) => Some(type_ref(ty)),
        syn::GenericArgument::AssocType(associated) => Some(type_ref(&associated.ty)),
        _ => None,
    })
}

pub fn type_ref(ty: &syn::Type) -> TypeRef {
    match ty {
        syn::Type::Path(ty) => TypeRef::Path(path(ty.qself.as_ref(), &ty.path)),
        syn::Type::Reference(ty) => type_ref(&ty.elem),
        syn::Type::Paren(ty) => type_ref(&ty.elem),
        syn::Type::Group(ty) => type_ref(&ty.elem),
        syn::Type::Tuple(ty) => TypeRef::Tuple(ty.elems.iter().map(type_ref).collect()),
        syn::Type::Slice(ty) => TypeRef::Slice(Box::new(type_ref(&ty.elem))),
        syn::Type::Array(ty) => TypeRef::Slice(Box::new(type_ref(&ty.elem))),
        syn::Type::ImplTrait(ty) => TypeRef::Bounds(bounds(&ty.bounds).into()),
        syn::Type::TraitObject(ty) => TypeRef::Bounds(bounds(&ty.bounds).into()),
        syn::Type::FnPtr(ty) => {
            let arguments = [output(&ty.output).unwrap_or_default()].into();
            TypeRef::Bounds([Path { arguments, ..Path::of(&[name!("Fn")]) }].into())
        }
        _ => TypeRef::Unknown,
    }
}

fn output(output: &syn::ReturnType) -> Option<TypeRef> {
    match output {
        syn::ReturnType::Default => None,
        syn::ReturnType::Type(_, ty) => Some(type_ref(ty)),
    }
}

pub fn bounds<Plus>(bounds: &Punctuated<syn::TypeParamBound, Plus>) -> Vec<Path> {
    let traits = bounds.iter().filter_map(|bound| match bound {
        syn::TypeParamBound::Trait(bound) => Some(&bound.path),
        _ => None,
    });
    let is_marker =
        |path: &syn::Path| ["Send", "Sync", "Sized", "Unpin"].iter().any(|name| path.is_ident(name));
    traits.filter(|bound| !is_marker(bound)).map(|bound| path(None, bound)).collect()
}

/// The type parameters, each with its bounds from the `where` clause too.
pub fn generics(generics: &syn::Generics) -> Vec<Generic> {
    let mut lowered: Vec<Generic> = generics
        .type_params()
        .map(|parameter| Generic { name: name_of(&parameter.ident), bounds: bounds(&parameter.bounds) })
        .collect();
    for predicate in generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
        if let syn::WherePredicate::Type(predicate) = predicate
            && let TypeRef::Path(bounded) = type_ref(&predicate.bounded_ty)
            && let Some(generic) = lowered.iter_mut().find(|generic| bounded.segments[..] == [generic.name])
        {
            generic.bounds.extend(bounds(&predicate.bounds));
        }
    }
    lowered
}

fn passing(ty: &syn::Type) -> Passing {
    match ty {
        syn::Type::Reference(reference) if reference.mutability.is_some() => Passing::Mutable,
        syn::Type::Reference(_) => Passing::Shared,
        _ => Passing::Value,
    }
}

pub fn signature(excerpts: &Excerpts, signature: &syn::Signature) -> Signature {
    let parameter = |input: &syn::FnArg| match input {
        syn::FnArg::Receiver(receiver) => Parameter {
            name: Some(name!("self")),
            span: excerpts.span(receiver.self_token.span),
            ty: TypeRef::Path(Path::of(&[name!("Self")])),
            passing: match &receiver.kind {
                syn::ReceiverKind::Reference(_, _, Some(_)) => Passing::Mutable,
                syn::ReceiverKind::Reference(..) => Passing::Shared,
                syn::ReceiverKind::Typed(_, ty) => passing(ty),
                _ => Passing::Value,
            },
        },
        syn::FnArg::Typed(typed) => {
            // An extractor, as in `State(app)`, stands for what it holds.
            let pattern = match &*typed.pat {
                syn::Pat::TupleStruct(it) if it.elems.len() == 1 => &it.elems[0],
                pattern => pattern,
            };
            let ident = if let syn::Pat::Ident(binding) = pattern { Some(&binding.ident) } else { None };
            Parameter {
                name: ident.map(name_of),
                span: excerpts.span(ident.map_or(typed.colon_token.span, syn::Ident::span)),
                ty: type_ref(&typed.ty),
                passing: passing(&typed.ty),
            }
        }
    };
    Signature {
        generics: generics(&signature.generics),
        parameters: signature.inputs.iter().map(parameter).collect(),
        has_self: signature.receiver().is_some(),
        never_returns: matches!(&signature.output, syn::ReturnType::Type(_, ty) if matches!(**ty, syn::Type::Never(_))),
        output: output(&signature.output),
    }
}
