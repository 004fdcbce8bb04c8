//! What libraries do, as data. `docs/describing-libraries.md` gives the format.

mod catalogue;
mod description;
pub mod effect;

pub(crate) use catalogue::{Catalogue, FunctionRef, LibraryId, TypeId};
pub use description::{
    Bound, Confidence, Description, Generated, LimitKind, LimitSpec, Role, Shape, System, TypeSpec, WaitSpec,
    built_in,
};
