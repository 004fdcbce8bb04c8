//! The parts of types, stored once and then copied, compared and hashed as pointers.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::thread::LocalKey;

use rustc_hash::FxHashSet;
use smallvec::SmallVec;

use super::{TraitId, Ty};

/// Equal only to one from the same thread, which is the one that evaluates.
#[derive(Debug)]
pub struct Interned<T: ?Sized + 'static>(&'static T);

type Table<T> = RefCell<FxHashSet<&'static T>>;

thread_local! {
    static TYPES: Table<Ty> = Table::default();
    static TYPE_LISTS: Table<[Ty]> = Table::default();
    static TRAIT_LISTS: Table<[TraitId]> = Table::default();
}

static UNKNOWN: Ty = Ty::Unknown;
static NO_TYPES: [Ty; 1] = [Ty::Unknown];

fn intern<T: ?Sized + Eq + Hash>(
    table: &'static LocalKey<Table<T>>,
    value: &T,
    boxed: impl FnOnce() -> Box<T>,
) -> Interned<T> {
    table.with_borrow_mut(|table| {
        Interned(table.get(value).copied().unwrap_or_else(|| {
            let stored = &*Box::leak(boxed());
            table.insert(stored);
            stored
        }))
    })
}

impl From<Ty> for Interned<Ty> {
    fn from(ty: Ty) -> Self {
        if ty == Ty::Unknown { Self::default() } else { intern(&TYPES, &ty, || Box::new(ty)) }
    }
}

impl Default for Interned<Ty> {
    fn default() -> Self {
        Self(&UNKNOWN)
    }
}

impl Default for Interned<[Ty]> {
    fn default() -> Self {
        Self(&NO_TYPES[..0])
    }
}

impl FromIterator<Ty> for Interned<[Ty]> {
    fn from_iter<I: IntoIterator<Item = Ty>>(types: I) -> Self {
        let types: SmallVec<[Ty; 4]> = types.into_iter().collect();
        if types.is_empty() { Self::default() } else { intern(&TYPE_LISTS, &types, || types[..].into()) }
    }
}

impl From<&[TraitId]> for Interned<[TraitId]> {
    fn from(traits: &[TraitId]) -> Self {
        intern(&TRAIT_LISTS, traits, || traits.into())
    }
}

impl<T: ?Sized> Clone for Interned<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Interned<T> {}

impl<T: ?Sized> Deref for Interned<T> {
    type Target = T;

    fn deref(&self) -> &T {
        self.0
    }
}

impl<T: ?Sized> PartialEq for Interned<T> {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::addr_eq(self.0, other.0)
    }
}

impl<T: ?Sized> Eq for Interned<T> {}

impl<T: ?Sized> Hash for Interned<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        std::ptr::from_ref(self.0).addr().hash(state);
    }
}
