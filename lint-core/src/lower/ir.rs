//! The lowered form of a file: its items, and on demand each function's signature and body.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use crate::name::{Name, Words};
use crate::source::{FileId, Span, Unreadable};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub fn after(self, text: &str) -> Self {
        let width = |text: &str| text.chars().count() as u32;
        match memchr::memrchr(b'\n', text.as_bytes()) {
            None => Self { line: self.line, column: self.column + width(text) },
            Some(last) => Self {
                line: self.line + memchr::memchr_iter(b'\n', text.as_bytes()).count() as u32,
                column: 1 + width(&text[last + 1..]),
            },
        }
    }
}

/// Text that is parsed only if it is needed.
#[derive(Debug, Clone)]
pub struct Excerpt {
    pub bytes: Range<usize>,
    pub at: Position,
}

/// An index into [`FileItems::scopes`]. The file itself is scope 0.
pub type ScopeId = usize;

#[derive(Debug, Default)]
pub struct FileItems {
    pub scopes: Vec<Scope>,
    pub functions: Vec<Function>,
    pub data_types: Vec<DataType>,
    pub impls: Vec<Impl>,
    pub traits: Vec<Trait>,
    pub aliases: Vec<Alias>,
    pub constants: Vec<Constant>,
    pub macro_definitions: Vec<MacroDefinition>,
    pub macro_calls: Vec<MacroCall>,
    pub unreadable: Vec<Unreadable>,
}

/// A file, an inline module, or a function body that declares items.
#[derive(Debug, Default)]
pub struct Scope {
    pub parent: Option<ScopeId>,
    /// Set for an inline module.
    pub module: Option<ModuleDeclaration>,
    pub imports: Vec<Import>,
    /// Each `mod name;`.
    pub external_modules: Vec<ModuleDeclaration>,
    /// Each `include!("path")`.
    pub includes: Vec<(String, Span)>,
}

#[derive(Debug, Clone)]
pub struct ModuleDeclaration {
    pub name: Name,
    pub span: Span,
    pub is_public: bool,
    /// From `#[path]`. There are several under `cfg_attr`.
    pub paths: Vec<String>,
    /// Under a `cfg`, so that its file may well be absent.
    pub is_conditional: bool,
}

#[derive(Debug)]
pub struct Import {
    pub path: Path,
    /// `None` for a glob.
    pub name: Option<Name>,
    pub visibility: Visibility,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Visibility {
    Private,
    Restricted,
    Public,
}

#[derive(Debug, Clone, Default)]
pub struct Path {
    pub segments: SmallVec<[Name; 3]>,
    /// The last generic arguments in the path. An associated type, or the output of `Fn`, is one.
    pub arguments: Box<[TypeRef]>,
    /// It starts with `::`.
    pub is_global: bool,
    /// The `T` of `<T as Trait>::item`. The segments then hold only `item`.
    pub self_type: Option<Box<TypeRef>>,
}

impl Path {
    pub fn of(segments: &[Name]) -> Self {
        Self { segments: segments.into(), ..Self::default() }
    }

    pub fn last(&self) -> Option<Name> {
        self.segments.last().copied()
    }
}

/// A type as written, without its references.
#[derive(Debug, Clone, Default)]
pub enum TypeRef {
    #[default]
    Unknown,
    Path(Path),
    Tuple(Box<[TypeRef]>),
    Slice(Box<TypeRef>),
    /// `dyn` or `impl`.
    Bounds(Box<[Path]>),
}

impl TypeRef {
    /// Whether `test` holds for any name in the type.
    pub fn mentions(&self, test: &impl Fn(Name) -> bool) -> bool {
        let in_path = |path: &Path| {
            path.last().is_some_and(test) || path.arguments.iter().any(|argument| argument.mentions(test))
        };
        match self {
            Self::Unknown => false,
            Self::Path(path) => in_path(path),
            Self::Tuple(parts) => parts.iter().any(|part| part.mentions(test)),
            Self::Slice(element) => element.mentions(test),
            Self::Bounds(bounds) => bounds.iter().any(in_path),
        }
    }
}

#[derive(Debug)]
pub struct Generic {
    pub name: Name,
    pub bounds: Vec<Path>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Free,
    Impl(usize),
    Trait(usize),
}

#[derive(Debug)]
pub struct Function {
    pub name: Name,
    pub span: Span,
    pub scope: ScopeId,
    /// The scope of the items in its body, if there are any; else `scope`.
    pub inner_scope: ScopeId,
    pub owner: Owner,
    pub is_public: bool,
    pub is_async: bool,
    /// An attribute such as `#[tokio::main]` makes it block on its body.
    pub has_runtime: bool,
    pub is_test: bool,
    pub has_body: bool,
    /// It has an attribute of some library, which may well call it.
    pub is_registered: bool,
    /// From an attribute such as `#[get("/path")]`.
    pub route: Option<(Name, String)>,
    /// The identifiers in its signature and body.
    pub words: Words,
    /// `None` if a macro made it. The two cells are then already full.
    pub text: Option<FunctionText>,
    pub signature: OnceLock<Signature>,
    pub body: OnceLock<Box<Body>>,
}

#[derive(Debug)]
pub struct FunctionText {
    pub file: FileId,
    pub excerpt: Excerpt,
    pub signature_end: usize,
    /// It is inside a macro call, whose input need not be Rust.
    pub is_macro_input: bool,
}

#[derive(Debug, Default)]
pub struct Signature {
    pub generics: Vec<Generic>,
    /// `self` comes first, with the type `Self`.
    pub parameters: Vec<Parameter>,
    pub has_self: bool,
    pub never_returns: bool,
    pub output: Option<TypeRef>,
}

#[derive(Debug)]
pub struct Parameter {
    pub name: Option<Name>,
    pub span: Span,
    pub ty: TypeRef,
    pub passing: Passing,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Passing {
    Value,
    Shared,
    Mutable,
}

/// A struct, which has one variant of its own name, or an enum.
#[derive(Debug)]
pub struct DataType {
    pub name: Name,
    pub scope: ScopeId,
    pub is_public: bool,
    pub is_enum: bool,
    pub generics: Vec<Generic>,
    pub variants: Vec<Variant>,
    pub derives_default: bool,
    pub derives_builder: bool,
    /// It is filled from a file or from the command line.
    pub is_configuration: bool,
    pub derives_error: bool,
}

#[derive(Debug)]
pub struct Variant {
    pub name: Name,
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub struct Field {
    /// A tuple field is named by its position.
    pub name: Name,
    pub ty: TypeRef,
    pub visibility: Visibility,
    /// What serde, clap or a derived builder fills in.
    pub default: Option<Box<Body>>,
}

#[derive(Debug)]
pub struct Impl {
    pub scope: ScopeId,
    pub generics: Vec<Generic>,
    pub self_type: TypeRef,
    pub trait_path: Option<Path>,
    pub associated_types: Vec<(Name, TypeRef)>,
}

#[derive(Debug)]
pub struct Trait {
    pub name: Name,
    pub scope: ScopeId,
    pub is_public: bool,
    /// The last name of each.
    pub attributes: Vec<Name>,
    pub supertraits: Vec<Path>,
    pub associated_types: Vec<Generic>,
}

#[derive(Debug)]
pub struct Alias {
    pub name: Name,
    pub scope: ScopeId,
    pub generics: Vec<Generic>,
    pub ty: TypeRef,
}

/// A `const` or a `static`.
#[derive(Debug)]
pub struct Constant {
    pub name: Name,
    pub scope: ScopeId,
    pub owner: Owner,
    pub is_static: bool,
    pub ty: TypeRef,
    pub body: Body,
}

#[derive(Debug)]
pub struct MacroDefinition {
    pub name: Name,
    pub file: FileId,
    pub rules: Excerpt,
    pub words: Words,
}

/// A macro call among items, whose input is not itself a list of items.
#[derive(Debug)]
pub struct MacroCall {
    pub name: Name,
    pub span: Span,
    pub scope: ScopeId,
    pub owner: Owner,
    /// The two delimiters around its input.
    pub open: Span,
    pub close: Span,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct ExprId(pub u32);

/// A variable. Each binding has its own, so shadowing is already resolved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LocalId(pub u32);

#[derive(Debug, Default)]
pub struct Body {
    pub exprs: Vec<(Expr, Span)>,
    pub locals: Vec<Local>,
    pub parameters: Vec<Pattern>,
    /// `None` if the body could not be parsed.
    pub root: Option<ExprId>,
    pub unreadable: Vec<Unreadable>,
}

impl Body {
    pub fn expr(&self, id: ExprId) -> &Expr {
        &self.exprs[id.0 as usize].0
    }

    pub fn span(&self, id: ExprId) -> Span {
        self.exprs[id.0 as usize].1
    }

    pub fn local(&self, id: LocalId) -> &Local {
        &self.locals[id.0 as usize]
    }
}

#[derive(Debug)]
pub struct Local {
    pub name: Name,
    pub span: Span,
    pub is_mutable: bool,
}

/// Names a loop or a labelled block within one body.
pub type Label = u32;

#[derive(Debug)]
pub enum Expr {
    Unknown,
    Bool(bool),
    Number(f64),
    Text(Arc<str>),
    Local(LocalId),
    Path(Box<Path>),
    Call {
        callee: ExprId,
        arguments: Box<[ExprId]>,
    },
    /// The receiver is the first argument.
    Method {
        name: Name,
        arguments: Box<[ExprId]>,
        turbofish: Option<Box<TypeRef>>,
    },
    Field {
        base: ExprId,
        name: Name,
    },
    Index {
        base: ExprId,
        index: ExprId,
    },
    Struct {
        path: Box<Path>,
        fields: Box<[(Name, ExprId)]>,
        rest: Option<ExprId>,
    },
    Tuple(Box<[ExprId]>),
    List(Box<[ExprId]>),
    Range {
        start: Option<ExprId>,
        end: Option<ExprId>,
        is_inclusive: bool,
    },
    BorrowMut(ExprId),
    Not(ExprId),
    Binary {
        operator: Operator,
        left: ExprId,
        right: ExprId,
    },
    Assign {
        target: ExprId,
        value: ExprId,
    },
    Block {
        statements: Box<[Statement]>,
        tail: Option<ExprId>,
        label: Option<Label>,
    },
    If {
        condition: ExprId,
        then: ExprId,
        otherwise: Option<ExprId>,
    },
    /// The `let` in a condition.
    Let {
        pattern: Box<Pattern>,
        value: ExprId,
    },
    Match {
        value: ExprId,
        arms: Box<[Arm]>,
    },
    Loop(Box<Loop>),
    Break {
        label: Label,
        value: Option<ExprId>,
    },
    Continue(Label),
    Return(Option<ExprId>),
    Try(ExprId),
    Await(ExprId),
    Closure(Box<Closure>),
    /// An `async` block, which has no parameters.
    Async(Box<Closure>),
    Select {
        arms: Box<[SelectArm]>,
        otherwise: Option<ExprId>,
    },
    Join {
        futures: Box<[ExprId]>,
        stops_at_error: bool,
    },
    /// `cfg` alternatives.
    Either(Box<[ExprId]>),
    /// `format!`, with the arguments that it names or captures.
    Format {
        template: Arc<str>,
        arguments: Box<[ExprId]>,
    },
    Log(Box<[ExprId]>),
    /// In `stream!`, hands an item to whoever reads the stream.
    Yield(Option<ExprId>),
    Panic,
    /// A macro of some library, with arguments that read as expressions.
    Macro {
        path: Box<Path>,
        arguments: Box<[ExprId]>,
    },
    /// A macro that could not be read, with the variables and other names in its input.
    Unread {
        name: Name,
        locals: Box<[LocalId]>,
        names: Box<[Name]>,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    ShiftLeft,
    And,
    Or,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    Other,
}

#[derive(Debug)]
pub enum Statement {
    Let { pattern: Pattern, value: Option<ExprId>, otherwise: Option<ExprId> },
    Expr(ExprId),
}

#[derive(Debug)]
pub struct Arm {
    pub pattern: Pattern,
    pub guard: Option<ExprId>,
    pub body: ExprId,
}

#[derive(Debug)]
pub struct SelectArm {
    pub pattern: Pattern,
    pub future: ExprId,
    pub guard: Option<ExprId>,
    pub body: ExprId,
}

#[derive(Debug)]
pub struct Loop {
    pub label: Label,
    pub head: LoopHead,
    pub body: ExprId,
    /// The outer variables that the loop may change.
    pub changed: Box<[LocalId]>,
}

#[derive(Debug)]
pub enum LoopHead {
    Forever,
    While(ExprId),
    For { pattern: Pattern, items: ExprId },
}

#[derive(Debug)]
pub struct Closure {
    pub parameters: Box<[Pattern]>,
    pub body: ExprId,
    pub captures: Box<[LocalId]>,
    /// The captures that it may change.
    pub changed: Box<[LocalId]>,
    /// The first of its expressions. Its body is the last.
    pub first: ExprId,
    /// An `async` block or an `await` is inside it.
    pub has_async: bool,
}

#[derive(Debug)]
pub enum Pattern {
    Wildcard,
    Bind(LocalId, Option<Box<Pattern>>),
    Typed(Box<Pattern>, Box<TypeRef>),
    Tuple(Box<[Pattern]>),
    /// A struct, a variant or a constant.
    Path {
        path: Box<Path>,
        fields: Box<[(Name, Pattern)]>,
    },
    Or(Box<[Pattern]>),
    Bool(bool),
    /// An inclusive range, or one number.
    Numbers(f64, f64),
    /// Some other pattern that may not match. Those inside match elements.
    Refutable(Box<[Pattern]>),
    Text(Arc<str>),
}

/// The name of a tuple field.
pub fn position_name(position: usize) -> Name {
    static FIRST: OnceLock<[Name; 8]> = OnceLock::new();
    let make = |position: usize| Name::new(&position.to_string());
    FIRST.get_or_init(|| std::array::from_fn(make)).get(position).copied().unwrap_or_else(|| make(position))
}
