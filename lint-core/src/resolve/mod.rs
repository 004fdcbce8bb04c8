//! Crates, modules, names and types: what each path in the lowered code refers to.

mod exports;
mod impls;
mod interned;
mod load;
mod names;
mod program;
mod types;

pub use exports::Exports;
pub use impls::{Implementor, TraitRef};
pub use interned::Interned;
pub use load::{Loaded, Loader};
pub use names::{Def, Namespace, Resolver};
pub use program::{ConstantId, DataId, Function, FunctionId, Item, ModuleId, Owner, Program, TraitId};
pub use types::{Ty, TypeScope};
