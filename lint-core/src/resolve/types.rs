//! Types, as far as the analysis needs them. Wrappers and references are seen through.

use smallvec::SmallVec;

use super::names::{Def, Namespace, Resolver};
use super::program::{DataId, FunctionId, ModuleId, Owner, TraitId};
use super::{Interned, TraitRef};
use crate::library::{Shape, TypeId};
use crate::lower::ir::{Generic, Path, TypeRef};
use crate::name::{Name, name};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Ty {
    #[default]
    Unknown,
    Number,
    Bool,
    Text,
    Duration,
    Instant,
    Data(DataId, Interned<[Ty]>),
    /// With its first type argument, or for a generated type the name that it goes by.
    Library(TypeId, Interned<Ty>),
    /// From this undescribed crate.
    Foreign(Name),
    /// Known only by the workspace's traits that it implements.
    Traits(Interned<[TraitId]>),
    Tuple(Interned<[Ty]>),
    Option(Interned<Ty>),
    Result(Interned<Ty>),
    List(Interned<Ty>),
    Map(Interned<Ty>),
    Future(Interned<Ty>),
    /// By what it returns.
    Function(Interned<Ty>),
}

/// What the names in a written type can refer to.
#[derive(Clone)]
pub struct TypeScope<'a> {
    pub module: ModuleId,
    pub owner: Owner,
    /// The actual type of `Self`, where it is known better than the owner says.
    pub self_type: Option<Ty>,
    pub generics: &'a [Generic],
    /// The types for `generics`, in order.
    pub arguments: Interned<[Ty]>,
}

/// Aliases and bounds may refer to themselves.
const DEPTH: u32 = 12;
/// Each alias may name the next many times.
const STEPS: u32 = 4096;

impl<'a> TypeScope<'a> {
    pub fn new(module: ModuleId, owner: Owner, generics: &'a [Generic]) -> Self {
        Self { module, owner, self_type: None, generics, arguments: Interned::default() }
    }
}

impl Ty {
    /// What an `Option`, a `Result` or a collection holds.
    pub fn content(&self) -> Option<&Ty> {
        match self {
            Self::Option(inner) | Self::Result(inner) | Self::List(inner) | Self::Map(inner) => Some(inner),
            _ => None,
        }
    }

    pub fn innermost(&self) -> &Ty {
        self.content().map_or(self, Self::innermost)
    }
}

impl<'a> Resolver<'a> {
    pub fn function_scope(&self, function: FunctionId) -> TypeScope<'a> {
        let item = &self.program[function];
        TypeScope::new(item.module, item.owner, &self.program.signature(function).generics)
    }

    pub fn data_scope(&self, data: DataId, arguments: Interned<[Ty]>) -> TypeScope<'a> {
        let item = &self.program[data];
        let self_type = Some(Ty::Data(data, arguments));
        TypeScope { self_type, arguments, ..TypeScope::new(item.module, Owner::Free, &item.ir.generics) }
    }

    pub fn ty(&self, scope: &TypeScope, written: &TypeRef) -> Ty {
        self.type_steps.set(0);
        self.ty_within(scope, written, DEPTH)
    }

    /// The type that the leading segments of a path name.
    pub fn path_type(&self, scope: &TypeScope, path: &Path, length: usize) -> Ty {
        self.type_steps.set(0);
        self.path_type_within(scope, path, length, DEPTH)
    }

    fn ty_within(&self, scope: &TypeScope, written: &TypeRef, depth: u32) -> Ty {
        let Some(depth) = depth.checked_sub(1) else { return Ty::Unknown };
        match written {
            TypeRef::Unknown => Ty::Unknown,
            TypeRef::Path(path) => self.path_type_within(scope, path, path.segments.len(), depth),
            TypeRef::Tuple(parts) => {
                Ty::Tuple(parts.iter().map(|part| self.ty_within(scope, part, depth)).collect())
            }
            TypeRef::Slice(element) => Ty::List(self.ty_within(scope, element, depth).into()),
            TypeRef::Bounds(bounds) => self.bounded(scope, bounds, depth),
        }
    }

    fn bounded<'p>(&self, scope: &TypeScope, bounds: impl IntoIterator<Item = &'p Path>, depth: u32) -> Ty {
        let (mut traits, mut other) = (Vec::new(), Ty::Unknown);
        // Bounds refer to each other, so they get less depth than aliases do.
        let Some(depth) = depth.checked_sub(3) else { return other };
        for bound in bounds {
            match self.path_type_within(scope, bound, bound.segments.len(), depth) {
                Ty::Traits(found) => traits.extend_from_slice(&found),
                Ty::Foreign(_) | Ty::Unknown => {}
                ty if other == Ty::Unknown => other = ty,
                _ => {}
            }
        }
        if traits.is_empty() { other } else { Ty::Traits(traits[..].into()) }
    }

    fn self_type(&self, scope: &TypeScope, depth: u32) -> Ty {
        match (&scope.self_type, scope.owner) {
            (Some(ty), _) => *ty,
            (None, Owner::Impl(id)) => {
                let item = &self.program[id];
                self.ty_within(
                    &TypeScope::new(item.module, Owner::Free, &item.ir.generics),
                    &item.ir.self_type,
                    depth,
                )
            }
            (None, Owner::Trait(id)) => Ty::Traits([id][..].into()),
            (None, Owner::Free) => Ty::Unknown,
        }
    }

    /// The type of a type parameter, if `name` is one.
    fn parameter(&self, scope: &TypeScope, name: Name, depth: u32) -> Option<Ty> {
        if let Some(position) = scope.generics.iter().position(|generic| generic.name == name) {
            let given = scope.arguments.get(position).filter(|ty| **ty != Ty::Unknown).cloned();
            return Some(
                given.unwrap_or_else(|| self.bounded(scope, &scope.generics[position].bounds, depth)),
            );
        }
        let Owner::Impl(id) = scope.owner else { return None };
        let ir = self.program[id].ir;
        let generic = ir.generics.iter().find(|generic| generic.name == name)?;
        if let (TypeRef::Path(written), Some(Ty::Data(_, actual))) = (&ir.self_type, &scope.self_type) {
            let is_it =
                |argument: &TypeRef| matches!(argument, TypeRef::Path(path) if path.segments[..] == [name]);
            let given = written.arguments.iter().position(is_it).and_then(|position| actual.get(position));
            if let Some(given) = given.filter(|ty| !matches!(ty, Ty::Unknown | Ty::Traits(_))) {
                return Some(*given);
            }
        }
        Some(self.bounded(scope, &generic.bounds, depth))
    }

    /// Whether a path starts from a type and not from a module's names.
    pub fn is_type_relative(&self, scope: &TypeScope, path: &Path) -> bool {
        let first = path.segments.first().copied();
        let outer = if let Owner::Impl(id) = scope.owner { &self.program[id].ir.generics[..] } else { &[] };
        path.self_type.is_some()
            || first == Some(name!("Self"))
            || scope.generics.iter().chain(outer).any(|generic| Some(generic.name) == first)
    }

    fn path_type_within(&self, scope: &TypeScope, path: &Path, length: usize, depth: u32) -> Ty {
        if self.type_steps.get() == STEPS {
            return Ty::Unknown;
        }
        self.type_steps.update(|steps| steps + 1);
        let segments = &path.segments[..length];
        let base = match (&path.self_type, segments.split_first()) {
            (Some(written), _) => Some((self.ty_within(scope, written, depth), segments)),
            (None, Some((&first, rest))) if first == name!("Self") => {
                Some((self.self_type(scope, depth), rest))
            }
            (None, Some((&first, rest))) => self.parameter(scope, first, depth).map(|ty| (ty, rest)),
            (None, None) => return Ty::Unknown,
        };
        if let Some((base, associated)) = base {
            return associated
                .iter()
                .fold(base, |base, &name| self.associated_type(scope, &base, name, depth));
        }
        let arguments = || path.arguments.iter().map(|argument| self.ty_within(scope, argument, depth));
        let package = self.package(scope.module);
        match self.resolve(scope.module, path, length, Namespace::Types).first() {
            Some(&Def::Data(data)) => {
                self.generated_in_source(data).unwrap_or_else(|| Ty::Data(data, arguments().collect()))
            }
            Some(&Def::Trait(id)) => Ty::Traits([id][..].into()),
            Some(&Def::Alias(id)) => {
                let alias = &self.program[id];
                let inner = TypeScope {
                    arguments: arguments().collect(),
                    ..TypeScope::new(alias.module, Owner::Free, &alias.ir.generics)
                };
                self.ty_within(&inner, &alias.ir.ty, depth)
            }
            Some(&Def::External(id)) => self.external_type(
                package,
                &self.external_path(id),
                &arguments().collect::<SmallVec<[_; 3]>>(),
            ),
            _ => Ty::Unknown,
        }
    }

    /// A generated client whose code is checked in is known by its description all the same.
    pub(super) fn generated_in_source(&self, data: DataId) -> Option<Ty> {
        let item = Some(&self.program[data]).filter(|it| !it.ir.generics.is_empty())?;
        let (module, package) = (self.program[item.module].name?, self.package(item.module));
        let id = self.catalogue.generated(package, &[module, item.ir.name], None, |_, _| false)?;
        let pattern = self.catalogue.ty(id).spec.generated.as_ref()?;
        let is_squeezed = |name: &str| name.replace('_', "").eq_ignore_ascii_case(item.ir.name.as_str());
        // A client that is written by hand may be named alike, but does not hold the library's own.
        let is_of_library =
            |name: Name| self.catalogue.own_type(self.catalogue.ty(id).library, name.as_str()).is_some();
        let wraps_library =
            || item.ir.variants.iter().flat_map(|it| &it.fields).any(|it| it.ty.mentions(&is_of_library));
        (pattern.module_suffix.is_some() && is_squeezed(module.as_str()) && wraps_library())
            .then(|| Ty::Library(id, Ty::Foreign(item.ir.name).into()))
    }

    fn external_type(&self, package: usize, path: &[Name], arguments: &[Ty]) -> Ty {
        let argument = |position: usize| Interned::from(arguments.get(position).cloned().unwrap_or_default());
        let (Some(&krate), Some(&last)) = (path.first(), path.last()) else { return Ty::Unknown };
        let Some(id) = self.catalogue.type_at(package, path) else {
            let first = if let Some(&Ty::Library(id, _)) = arguments.first() { Some(id) } else { None };
            let has_trait =
                |name: &str, attribute: &str| {
                    krate == "crate"
                        && self.program.traits.iter().any(|it| {
                            it.ir.name == name && it.ir.attributes.iter().any(|it| *it == attribute)
                        })
                };
            return match self.catalogue.generated(package, path, first, has_trait) {
                Some(id) => Ty::Library(id, Ty::Foreign(last).into()),
                // Every crate has its own alias of `Result`.
                None if last.as_str().ends_with("Result") && (last == "Result" || !arguments.is_empty()) => {
                    Ty::Result(argument(0))
                }
                None if krate == "crate" => Ty::Unknown,
                None => Ty::Foreign(krate),
            };
        };
        match self.catalogue.ty(id).spec.shape {
            None => match arguments.first() {
                Some(&Ty::Library(inner, _)) => {
                    Ty::Library(self.catalogue.applied(package, id, inner), argument(0))
                }
                _ => Ty::Library(id, argument(0)),
            },
            Some(Shape::Wrapper | Shape::Cell | Shape::Extractor) => *argument(0),
            Some(Shape::Option | Shape::Slot) => Ty::Option(argument(0)),
            Some(Shape::Result) => Ty::Result(argument(0)),
            Some(Shape::List) => Ty::List(argument(0)),
            Some(Shape::Map) => Ty::Map(argument(1)),
            Some(Shape::Future) => Ty::Future(argument(0)),
            Some(Shape::Function) => Ty::Function(argument(0)),
            Some(Shape::Duration) => Ty::Duration,
            Some(Shape::Instant) => Ty::Instant,
            Some(Shape::Number) => Ty::Number,
            Some(Shape::Bool) => Ty::Bool,
            Some(Shape::Text) => Ty::Text,
        }
    }

    /// The described type that a path names, before any shape is applied.
    pub fn library_type(&self, module: ModuleId, path: &Path, length: usize) -> Option<TypeId> {
        match *self.resolve(module, path, length, Namespace::Types).first()? {
            Def::External(id) => self.catalogue.type_at(self.package(module), &self.external_path(id)),
            Def::Alias(id) => match &self.program[id].ir.ty {
                TypeRef::Path(aliased)
                    if aliased.last() != Some(self.program[id].ir.name) || aliased.segments.len() > 1 =>
                {
                    match *self
                        .resolve(self.program[id].module, aliased, aliased.segments.len(), Namespace::Types)
                        .first()?
                    {
                        Def::External(id) => {
                            self.catalogue.type_at(self.package(module), &self.external_path(id))
                        }
                        _ => None,
                    }
                }
                _ => None,
            },
            _ => None,
        }
    }

    /// Whether a written type has a described type of one of these shapes anywhere in it.
    pub fn has_shape(&self, module: ModuleId, written: &TypeRef, shapes: &[Shape]) -> bool {
        let TypeRef::Path(path) = written else { return false };
        self.library_type(module, path, path.segments.len())
            .is_some_and(|id| self.catalogue.ty(id).spec.shape.is_some_and(|it| shapes.contains(&it)))
            || path.arguments.iter().any(|argument| self.has_shape(module, argument, shapes))
    }

    fn associated_type(&self, scope: &TypeScope, base: &Ty, name: Name, depth: u32) -> Ty {
        let own = if let Owner::Impl(id) = scope.owner { Some(id) } else { None };
        let of_base = if let Ty::Data(data, _) = base { self.impls_of(*data) } else { &[] };
        for &id in of_base.iter().chain(&own) {
            let item = &self.program[id];
            if let Some((_, written)) = item.ir.associated_types.iter().find(|(it, _)| *it == name) {
                return self.ty_within(
                    &TypeScope::new(item.module, Owner::Impl(id), &[]),
                    written,
                    depth.saturating_sub(2),
                );
            }
        }
        match base {
            Ty::Future(output) | Ty::Function(output) | Ty::List(output) => **output,
            Ty::Traits(traits) => {
                let declared = traits.iter().find_map(|&id| {
                    let associated =
                        self.program[id].ir.associated_types.iter().find(|it| it.name == name)?;
                    Some(self.bounded(
                        &TypeScope::new(self.program[id].module, Owner::Free, &[]),
                        &associated.bounds,
                        depth,
                    ))
                });
                declared.unwrap_or_default()
            }
            _ => Ty::Unknown,
        }
    }

    pub fn trait_ref(&self, module: ModuleId, path: &Path) -> Option<TraitRef> {
        Some(match self.resolve(module, path, path.segments.len(), Namespace::Types).first() {
            Some(&Def::Trait(id)) => TraitRef::Own(id),
            _ => TraitRef::Outside(path.last()?),
        })
    }
}
