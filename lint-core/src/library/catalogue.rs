//! The descriptions that one workspace can reach, indexed for look-up.

use std::collections::BTreeMap;
use std::sync::Arc;

use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use semver::Version;
use serde::Deserialize;

use super::description::{BUILT_IN_RECEIVERS, crate_name, is_at_least, is_type_name, split_key};
use super::effect::{Effect, Operation};
use super::{Description, LimitSpec, TypeSpec, WaitSpec, built_in};
use crate::name::{Name, name};
use crate::workspace::{Package, Workspace};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LibraryId(u16);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypeId(u32);

/// A described function.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct FunctionRef {
    pub library: LibraryId,
    effect: u32,
}

pub struct LibraryType {
    pub library: LibraryId,
    pub spec: TypeSpec,
    functions: FxHashMap<Name, FunctionRef>,
}

struct Library {
    description: Description,
    crates: Vec<Name>,
    uses: Vec<Name>,
    /// Its types and free functions by last name, each with the modules that must lead to it.
    types: FxHashMap<Name, Vec<(Vec<Name>, TypeId)>>,
    functions: FxHashMap<Name, Vec<(Vec<Name>, FunctionRef)>>,
}

/// The libraries as one package sees them, at its versions.
#[derive(Default)]
struct View {
    by_crate: FxHashMap<Name, LibraryId>,
    direct: Vec<LibraryId>,
}

#[derive(Default)]
pub struct Catalogue {
    libraries: Vec<Library>,
    types: Vec<LibraryType>,
    effects: Vec<Effect>,
    /// Functions on futures, options and the like, by receiver and name.
    extensions: FxHashMap<(Name, Name), Vec<FunctionRef>>,
    generated: Vec<TypeId>,
    views: Vec<View>,
}

/// Starts the name of a method that is known by its argument: `Connection::any.load` is `x.load(connection)`.
const BY_ARGUMENT: &str = "any.";

/// The first line of a description.
#[derive(Deserialize)]
struct Header {
    crates: Vec<String>,
}

fn names(path: &str) -> Vec<Name> {
    path.split("::").filter(|segment| !segment.is_empty()).map(Name::new).collect()
}

/// The entry whose modules match most of those written. They need not be adjacent, since
/// libraries re-export from many depths.
fn best_match<T: Copy>(entries: Option<&Vec<(Vec<Name>, T)>>, modules: &[Name]) -> Option<T> {
    let matching = entries?.iter().filter(|(needed, _)| needed.iter().all(|module| modules.contains(module)));
    matching.max_by_key(|(needed, _)| needed.len()).map(|(_, found)| *found)
}

fn built_in_for(wanted: impl Iterator<Item = Name>) -> Vec<Description> {
    let header = |text: &str| toml::from_str::<Header>(text.lines().next()?).ok();
    let mut unread: Vec<_> =
        built_in().iter().filter_map(|&(file, text)| Some((header(text)?, file, text))).collect();
    let mut wanted: FxHashSet<Name> = wanted.collect();
    let mut loaded = BTreeMap::new();
    while !wanted.is_empty() {
        let is_wanted = |(header, ..): &mut (Header, _, _)| {
            header.crates.iter().any(|it| wanted.contains(&crate_name(it)))
        };
        let batch: Vec<_> = unread.extract_if(.., is_wanted).collect();
        let parse = |(_, file, text): (Header, &'static str, &str)| match toml::from_str::<Description>(text)
        {
            Ok(description) => (file, description),
            Err(error) => panic!("the built-in {file} is broken, which a test rules out: {error}"),
        };
        let batch: Vec<_> = batch.into_par_iter().map(parse).collect();
        wanted =
            batch.iter().flat_map(|(_, description)| &description.uses).map(|it| crate_name(it)).collect();
        loaded.extend(batch);
    }
    loaded.into_values().collect()
}

impl Catalogue {
    pub fn new(workspace: &Workspace, declared: &[Description]) -> Self {
        let dependencies = workspace.packages.iter().flat_map(|package| &package.dependencies);
        let wanted = dependencies
            .flat_map(|it| [&it.package_name, &it.import_name])
            .chain(declared.iter().flat_map(|it| &it.uses));
        let mut catalogue = Self::default();
        let built_in = built_in_for(wanted.map(|it| crate_name(it)).chain([name!("std")]));
        for description in built_in.into_iter().chain(declared.iter().cloned()) {
            catalogue.add(description);
        }
        catalogue.views = workspace.packages.iter().map(|package| catalogue.view(package)).collect();
        catalogue
    }

    fn add(&mut self, mut description: Description) {
        let id = LibraryId(self.libraries.len() as u16);
        let (mut types, mut functions): (FxHashMap<_, Vec<_>>, FxHashMap<_, Vec<_>>) = Default::default();
        let mut declared = FxHashMap::default();
        for (key, spec) in std::mem::take(&mut description.types) {
            let type_id = TypeId(self.types.len() as u32);
            for mut path in std::iter::once(&key).chain(&spec.also).map(|path| names(path)) {
                path.pop().inspect(|&last| types.entry(last).or_default().push((path, type_id)));
            }
            self.generated.extend(spec.generated.as_ref().map(|_| type_id));
            self.types.push(LibraryType { library: id, spec, functions: FxHashMap::default() });
            declared.insert(key, type_id);
        }
        for (key, effect) in std::mem::take(&mut description.functions) {
            let function = FunctionRef { library: id, effect: self.effects.len() as u32 };
            self.effects.push(effect);
            let (owners, function_names) = split_key(&key);
            for (owner, name) in
                owners.iter().flat_map(|&owner| function_names.iter().map(move |it| (owner, Name::new(it))))
            {
                if let Some(type_id) = declared.get(owner) {
                    self.types[type_id.0 as usize].functions.insert(name, function);
                } else if BUILT_IN_RECEIVERS.contains(&owner) {
                    self.extensions.entry((Name::new(owner), name)).or_default().push(function);
                } else if !is_type_name(owner) {
                    functions.entry(name).or_default().push((names(owner), function));
                }
            }
        }
        let [crates, uses] = [&description.crates, &description.uses]
            .map(|list| list.iter().map(|it| crate_name(it)).collect());
        self.libraries.push(Library { description, crates, uses, types, functions });
    }

    fn view(&self, package: &Package) -> View {
        let mut view = View::default();
        let mut by_age: Vec<_> = self.ids().collect();
        by_age.sort_by_key(|&id| &self.description(id).since);
        for id in by_age {
            let description = self.description(id);
            if is_at_least(self.version(package, id), description.since.as_ref()) {
                view.by_crate.extend(description.crates.iter().map(|it| (crate_name(it), id)));
            }
        }
        let direct = package
            .dependencies
            .iter()
            .flat_map(|it| [&it.package_name, &it.import_name])
            .map(|it| crate_name(it))
            .chain([name!("std")]);
        view.direct = direct.filter_map(|name| view.by_crate.get(&name).copied()).collect();
        view
    }

    fn ids(&self) -> impl Iterator<Item = LibraryId> {
        (0..self.libraries.len() as u16).map(LibraryId)
    }

    /// The version of a library that a package uses.
    pub fn version<'p>(&self, package: &'p Package, library: LibraryId) -> Option<&'p Version> {
        let name = self.description(library).crates.first()?;
        let direct = package.dependencies.iter().filter(|it| it.package_name == *name);
        direct.filter_map(|it| it.version.as_ref()).max().or_else(|| package.locked.get(name))
    }

    /// The same, in a package that may have a second version under another name. The first of the
    /// texts that names just one of them decides.
    pub fn version_in<'p>(
        &self,
        package: &'p Package,
        library: LibraryId,
        texts: &[&str],
    ) -> Option<&'p Version> {
        let name = self.description(library).crates.first()?;
        let all: Vec<_> = package.dependencies.iter().filter(|it| it.package_name == *name).collect();
        let named_in = |text: &&str| {
            let mut named = all.iter().filter(|it| text.contains(&format!("{}::", it.import_name)));
            named.next().filter(|_| named.next().is_none())
        };
        let chosen = texts.iter().filter(|_| all.len() > 1).find_map(named_in);
        chosen.and_then(|it| it.version.as_ref()).or_else(|| self.version(package, library))
    }

    pub fn description(&self, library: LibraryId) -> &Description {
        &self.libraries[library.0 as usize].description
    }

    pub fn ty(&self, id: TypeId) -> &LibraryType {
        &self.types[id.0 as usize]
    }

    pub fn effect(&self, function: FunctionRef) -> &Effect {
        &self.effects[function.effect as usize]
    }

    pub fn library(&self, package: usize, crate_name: Name) -> Option<LibraryId> {
        self.views[package].by_crate.get(&crate_name).copied()
    }

    /// The library that a path leads into, and the rest of the path. A path may pass through
    /// another crate's re-export, as `sqlx_ext::sqlx::Pool` does.
    fn enter<'p>(&self, package: usize, path: &'p [Name]) -> impl Iterator<Item = (LibraryId, &'p [Name])> {
        // Deeper in a crate that we do not know, a module may only be named after the library that it adapts.
        let may_export = move |&at: &usize| {
            at < 2 || path[at - 1].as_str().contains("export") || self.library(package, path[0]).is_some()
        };
        let modules = (0..path.len().saturating_sub(1)).filter(may_export);
        modules.rev().filter_map(move |at| Some((self.library(package, path[at])?, &path[at + 1..])))
    }

    /// Looks in a library, and then in those that it uses.
    fn find<T>(&self, package: usize, library: LibraryId, look: impl Fn(&Library) -> Option<T>) -> Option<T> {
        let used = self.libraries[library.0 as usize].uses.iter().filter_map(|it| self.library(package, *it));
        std::iter::once(library).chain(used).find_map(|id| look(&self.libraries[id.0 as usize]))
    }

    fn type_in(&self, package: usize, library: LibraryId, path: &[Name]) -> Option<TypeId> {
        let (last, modules) = path.split_last()?;
        self.find(package, library, |library| best_match(library.types.get(last), modules))
    }

    /// The type at a path that starts with a crate's name.
    pub fn type_at(&self, package: usize, path: &[Name]) -> Option<TypeId> {
        self.enter(package, path).find_map(|(library, rest)| self.type_in(package, library, rest))
    }

    /// The free function or macro at a path that starts with a crate's name.
    pub fn function_at(&self, package: usize, path: &[Name]) -> Option<FunctionRef> {
        self.enter(package, path).find_map(|(library, rest)| {
            let (last, modules) = rest.split_last()?;
            self.find(package, library, |library| best_match(library.functions.get(last), modules))
        })
    }

    /// The library that a name in a description belongs to, and the name within it.
    fn home<'n>(&self, package: usize, library: LibraryId, name: &'n str) -> (LibraryId, &'n str) {
        let used = name.split_once("::").and_then(|(first, rest)| {
            let used = *self.libraries[library.0 as usize].uses.iter().find(|it| **it == first)?;
            Some((self.library(package, used)?, rest))
        });
        used.unwrap_or((library, name))
    }

    /// A type as a description names it.
    pub fn type_named(&self, package: usize, library: LibraryId, name: &str) -> Option<TypeId> {
        let (library, name) = self.home(package, library, name);
        self.type_in(package, library, &names(name))
    }

    /// The type that `Outer<Inner>` stands for.
    pub fn applied(&self, package: usize, outer: TypeId, inner: TypeId) -> TypeId {
        let inner = self.ty(inner);
        let named = |name: &str| self.type_named(package, inner.library, name);
        let applied = inner.spec.inside.iter().find(|(generic, _)| named(generic) == Some(outer));
        applied.and_then(|(_, applied)| named(applied)).unwrap_or(outer)
    }

    /// Whether `applied` is `outer` with some type argument.
    pub fn is_applied(&self, package: usize, outer: TypeId, applied: TypeId) -> bool {
        let mut inners = (0..self.types.len() as u32).map(TypeId);
        inners.any(|inner| self.applied(package, outer, inner) == applied)
    }

    /// What `x.name(value)` does where `x` has no known method of that name, and `value` is of this type.
    pub fn method_by_argument(&self, package: usize, ty: TypeId, name: Name) -> Option<FunctionRef> {
        self.method(package, ty, Name::new(&format!("{BY_ARGUMENT}{name}")))
    }

    /// A wait as a description names it, with the library that holds its limits.
    pub fn wait_named(
        &self,
        package: usize,
        library: LibraryId,
        name: &str,
    ) -> Option<(LibraryId, &Arc<WaitSpec>)> {
        let (library, name) = self.home(package, library, name);
        Some((library, self.description(library).waits.get(name)?))
    }

    /// A limit as a description names it, with the library that decides its default.
    pub fn limit_named(
        &self,
        package: usize,
        library: LibraryId,
        name: &str,
    ) -> Option<(LibraryId, &LimitSpec)> {
        let (library, name) = self.home(package, library, name);
        Some((library, self.description(library).limits.get(name)?))
    }

    /// A function of a type, or of what the type extends.
    pub fn method(&self, package: usize, ty: TypeId, name: Name) -> Option<FunctionRef> {
        const MOST_BASES: usize = 32;
        let mut lineage = smallvec::SmallVec::<[TypeId; 4]>::from_slice(&[ty]);
        for at in 0..MOST_BASES {
            let ty = self.ty(*lineage.get(at)?);
            if let Some(&function) = ty.functions.get(&name) {
                return Some(function);
            }
            for base in &ty.spec.extends {
                if !BUILT_IN_RECEIVERS.contains(&base.as_str()) {
                    lineage.extend(self.type_named(package, ty.library, base));
                } else if let Some(function) = self.extension(package, Name::new(base), name) {
                    return Some(function);
                }
            }
        }
        None
    }

    /// Whether a function makes a new object of a type.
    pub fn constructs(&self, function: FunctionRef, ty: TypeId) -> bool {
        let mut constructs = false;
        self.effect(function).visit(&mut |it| {
            constructs |= it.operation == Operation::New
                && it.name.is_some_and(|name| self.own_type(function.library, name.as_str()) == Some(ty));
        });
        constructs
    }

    /// A function on a built-in receiver. One from a library that the package names itself wins.
    pub fn extension(&self, package: usize, receiver: Name, name: Name) -> Option<FunctionRef> {
        let candidates = self.extensions.get(&(receiver, name))?;
        let direct = candidates.iter().find(|it| self.views[package].direct.contains(&it.library));
        direct.or(candidates.first().filter(|_| receiver != "any")).copied()
    }

    /// The described type that stands for a generated one. `has_trait` takes a name and an attribute.
    pub fn generated(
        &self,
        package: usize,
        path: &[Name],
        argument: Option<TypeId>,
        has_trait: impl Fn(&str, &str) -> bool,
    ) -> Option<TypeId> {
        let (name, modules) = path.split_last()?;
        self.generated.iter().copied().find(|&id| {
            let ty = self.ty(id);
            let Some(pattern) = &ty.spec.generated else { return false };
            let in_module =
                |suffix: &String| modules.last().is_some_and(|module| module.as_str().ends_with(suffix));
            let is_argument =
                |name: &String| argument.is_some() && argument == self.type_named(package, ty.library, name);
            let Some(service) = name.as_str().strip_suffix(&pattern.suffix).filter(|it| !it.is_empty())
            else {
                return false;
            };
            (pattern.module_suffix.iter().any(in_module)
                || pattern.argument.iter().any(is_argument)
                || pattern.trait_attribute.iter().any(|it| has_trait(service, it)))
                && self
                    .description(ty.library)
                    .crates
                    .iter()
                    .any(|it| self.library(package, crate_name(it)) == Some(ty.library))
        })
    }

    /// Each name of each type.
    pub fn type_names(&self) -> impl Iterator<Item = (Name, TypeId)> {
        let entries = self.libraries.iter().flat_map(|library| &library.types);
        entries.flat_map(|(&name, entries)| entries.iter().map(move |&(_, id)| (name, id)))
    }

    pub fn free_functions(&self) -> impl Iterator<Item = (Name, FunctionRef)> {
        let entries = self.libraries.iter().flat_map(|library| &library.functions);
        entries.flat_map(|(&name, entries)| entries.iter().map(move |&(_, function)| (name, function)))
    }

    /// The modules that lead to a library's types and functions of one name.
    pub fn modules_of(&self, library: LibraryId, name: Name) -> impl Iterator<Item = Name> + Clone {
        let library = &self.libraries[library.0 as usize];
        let types = library.types.get(&name).into_iter().flatten().flat_map(|it| &it.0);
        types.chain(library.functions.get(&name).into_iter().flatten().flat_map(|it| &it.0)).copied()
    }

    /// With underscores.
    pub fn crate_names(&self, library: LibraryId) -> &[Name] {
        &self.libraries[library.0 as usize].crates
    }

    /// A type as a description names it, whichever version of a library it uses.
    pub fn own_type(&self, library: LibraryId, name: &str) -> Option<TypeId> {
        (0..self.views.len()).find_map(|package| self.type_named(package, library, name))
    }
}

impl LibraryType {
    pub fn functions(&self) -> impl Iterator<Item = (Name, FunctionRef)> {
        self.functions.iter().map(|(&name, &function)| (name, function))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::library::effect::Names;
    use crate::workspace::Dependency;

    fn descriptions() -> Vec<Description> {
        let parse = |&(file, text): &(&str, &str)| {
            toml::from_str(text).unwrap_or_else(|error| panic!("{file}: {error}"))
        };
        built_in().iter().map(parse).collect()
    }

    #[test]
    fn every_description_starts_with_its_crates() {
        for (&(file, text), description) in built_in().iter().zip(descriptions()) {
            let header = toml::from_str::<Header>(text.lines().next().unwrap());
            assert_eq!(header.ok().map(|header| header.crates), Some(description.crates), "{file}");
            assert!(!description.summary.is_empty(), "{file} has no summary");
        }
    }

    #[test]
    fn every_name_from_another_library_exists() {
        for description in descriptions() {
            let name = description.crates[0].clone();
            let dependency = Dependency {
                import_name: name.clone(),
                package_name: name.clone(),
                version: description.since.clone(),
                local: None,
            };
            let package = Package {
                name: "user".into(),
                folder: "/".into(),
                is_edition_2015: false,
                is_published: false,
                is_dev_dependency: false,
                targets: Vec::new(),
                dependencies: vec![dependency],
                locked: Arc::default(),
            };
            let catalogue = Catalogue::new(&Workspace { packages: vec![package] }, &[]);
            let library = catalogue.library(0, crate_name(&name)).unwrap();
            for used in &description.uses {
                assert!(
                    catalogue.library(0, crate_name(used)).is_some(),
                    "{name} uses {used}, which is not described"
                );
            }
            let has_type =
                |ty: &str| BUILT_IN_RECEIVERS.contains(&ty) || catalogue.type_named(0, library, ty).is_some();
            for base in description.types.values().flat_map(|ty| &ty.extends) {
                assert!(has_type(base), "{name} extends {base}");
            }
            for effect in description.functions.values() {
                effect.visit(
                    &mut |application| match (application.operation.info().names, application.name) {
                        (Names::Type, Some(ty)) => {
                            assert!(has_type(ty.as_str()), "{name} names the type {ty}")
                        }
                        (Names::Wait, Some(wait)) => {
                            assert!(
                                catalogue.wait_named(0, library, wait.as_str()).is_some(),
                                "{name} names the wait {wait}"
                            );
                        }
                        _ => {}
                    },
                );
            }
        }
    }

    #[test]
    fn a_broken_description_names_the_fault() {
        for (rest, message) in [
            ("[functions]\nf = \"wiat(a, $0)\"", "`wiat` is no effect"),
            ("[functions]\nf = \"wait(a, $0)\"", "`f` names `a`, which is not in `waits`"),
            ("[functions]\nf = \"Some($0, $1)\"", "write it as `Some(x)`"),
            ("[functions]\n\"Agent::f\" = \"$0\"", "names `Agent`, which is not in `types`"),
            ("sumary = \"\"", "unknown field `sumary`"),
        ] {
            let error = toml::from_str::<Description>(&format!("crates = [\"a\"]\n{rest}")).unwrap_err();
            assert!(error.to_string().contains(message), "{error}");
        }
    }
}
