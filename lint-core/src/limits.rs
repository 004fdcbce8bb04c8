//! The stated limits on input. Past one of them, a file is reported as unreadable.

pub const FILE_BYTES: usize = 4 << 20;
pub const BRACKET_DEPTH: usize = 256;
/// Operators, generics and closures nest without brackets, and syn recurses on each.
pub const OPEN_OPERATORS: u32 = 4096;
/// syn takes quadratic time over the digits.
pub const NUMBER_LENGTH: usize = 1024;
pub const MACRO_DEPTH: u32 = 16;
/// For all expansions in one function, or in one macro call among items.
pub const MACRO_TOKENS: usize = 200_000;

/// Holds the deepest input that the limits let through.
pub const STACK_BYTES: usize = if cfg!(debug_assertions) { 512 << 20 } else { 96 << 20 };
/// More threads gain little, and each reserves such a stack.
pub const THREADS: usize = 8;
