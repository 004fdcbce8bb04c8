//! The builders that bon, typed-builder and derive_builder derive. A half-filled struct stands for its builder.

use super::Evaluator;
use super::value::{Atom, Callable, Data, Value, Wrapper};
use crate::lower::ir::Path;
use crate::name::Name;
use crate::resolve::{DataId, Ty};
use crate::source::Span;

impl Evaluator<'_> {
    /// The struct that `ThingBuilder::default` starts on.
    pub fn built_by(&self, path: &Path) -> Option<DataId> {
        let [qualifiers @ .., builder, _] = &path.segments[..] else { return None };
        let built = Path::of(&[qualifiers, &[Name::new(builder.as_str().strip_suffix("Builder")?)]].concat());
        match self.resolver.path_type(&self.frame.scope, &built, built.segments.len()) {
            Ty::Data(data, _) if self.program[data].ir.derives_builder => Some(data),
            _ => None,
        }
    }

    pub fn builder_method(&self, data: DataId, name: Name, arity: usize) -> Option<Callable> {
        if !self.program[data].ir.derives_builder {
            return None;
        }
        let field = || name.as_str().strip_prefix("maybe_").map_or(name, Name::new);
        match arity {
            1 if name == "build" => Some(Callable::Build(data, None)),
            2 => self.field_index(data, 0, field()).map(|_| Callable::Build(data, Some(field()))),
            _ => None,
        }
    }

    pub fn build(&mut self, data: DataId, field: Option<Name>, arguments: &[Value], span: Span) -> Value {
        match (arguments, field) {
            ([builder, value], Some(field)) => {
                // The setter of an optional field may take the content alone.
                let is_optional = self
                    .field_index(data, 0, field)
                    .is_some_and(|it| matches!(self.field_info(data, 0, it).ty, Ty::Option(_)));
                let value = value.map(|atom| {
                    let is_content =
                        is_optional && !matches!(self.type_of(atom), Ty::Option(_) | Ty::Unknown);
                    is_content.then(|| Value::wrapped(Wrapper::Some, atom.clone().into()))
                });
                self.with_field(builder, field, &value, span)
            }
            ([builder], _) => builder.clone(),
            _ => Atom::Data(Data { id: data, variant: 0, fields: Vec::new() }.into()).into(),
        }
    }
}
