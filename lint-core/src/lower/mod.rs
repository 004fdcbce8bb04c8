//! Source text to a small owned IR. Nothing here knows of crates, other files' items or libraries,
//! and no syn value leaves this module.

mod attributes;
mod body;
mod builtin_macros;
mod expand;
pub mod ir;
mod items;
mod lexer;
mod outline;
mod patterns;
mod signature;
mod tokens;

pub use body::{lower_body, lower_signature};
pub use expand::MacroTable;
pub use items::{expand_item_macros, index_file};
