//! Names each function in the model, and finds the tokens and deadlines that it has in hand.

use rustc_hash::FxHashMap;

use super::Evaluator;
use super::value::BodyId;
use crate::library::Role;
use crate::model::{self, Held, HeldKind};
use crate::name::Name;
use crate::resolve::{DataId, FunctionId, Ty};
use crate::source::Span;

/// How many fields away from a parameter a token is still in hand.
const REACH: usize = 4;

/// A token or deadline in a type, by the fields that lead to it.
type Inside = Vec<(HeldKind, Vec<Name>)>;

impl Evaluator<'_> {
    pub fn describe_functions(&mut self) {
        let mut has_events = vec![false; self.owners.len()];
        for (_, flow) in self.model.live_flows() {
            has_events[flow.function.index()] |= !flow.nodes.is_empty();
        }
        let mut known = FxHashMap::default();
        for (owner, has_events) in self.owners.clone().into_iter().zip(has_events) {
            let program = self.program;
            let (module, qualifier, name, span) = match owner {
                BodyId::Function(id) => (
                    program[id].module,
                    program.owner_name(program[id].owner),
                    program[id].ir.name,
                    program[id].ir.span,
                ),
                BodyId::Constant(id) => (program[id].module, None, program[id].ir.name, Span::default()),
                BodyId::FieldDefault { data, .. } => {
                    (program[data].module, None, program[data].ir.name, Span::default())
                }
            };
            let name = qualifier.map_or_else(|| name.to_string(), |qualifier| format!("{qualifier}::{name}"));
            let (mut path, mut holds) = (String::new(), Vec::new());
            if has_events {
                path = program
                    .module_path(module)
                    .iter()
                    .map(|it| format!("{it}::"))
                    .chain([name.clone()])
                    .collect();
                if let BodyId::Function(function) = owner {
                    holds = self.held_by(function, &mut known);
                }
            }
            self.model.functions.push(model::Function {
                name,
                path,
                span,
                has_twin: program.ancestors(module).any(|it| program[it].is_conditional),
                holds,
            });
        }
    }

    fn held_by(&mut self, function: FunctionId, known: &mut FxHashMap<(DataId, usize), Inside>) -> Vec<Held> {
        let (types, is_rpc) = (self.types(function), self.resolver.trait_of(function).is_some());
        let mut holds = Vec::new();
        for (parameter, ty) in self.program.signature(function).parameters.iter().zip(&types.parameters) {
            let name = parameter.name.map_or("its argument", Name::as_str);
            for (kind, fields) in self.inside(ty, parameter.name, REACH, known) {
                let expression = fields.iter().fold(name.to_owned(), |path, field| format!("{path}.{field}"));
                if kind != HeldKind::Inbound || (is_rpc && fields.is_empty()) {
                    holds.push(Held { kind, expression, span: parameter.span, depth: fields.len() });
                }
            }
        }
        holds.sort_by_key(|held| held.depth);
        holds
    }

    fn inside(
        &mut self,
        ty: &Ty,
        name: Option<Name>,
        reach: usize,
        known: &mut FxHashMap<(DataId, usize), Inside>,
    ) -> Inside {
        let itself = |kind| vec![(kind, Vec::new())];
        match *ty {
            Ty::Library(id, _) => match self.catalogue.ty(id).spec.role {
                Some(Role::Token) => itself(HeldKind::Token),
                Some(Role::Inbound) => itself(HeldKind::Inbound),
                _ => Vec::new(),
            },
            // An instant in a field may as well be a start or an expiry, so there it goes by its name.
            Ty::Instant if reach == REACH || name.is_some_and(|it| it.as_str().contains("deadline")) => {
                itself(HeldKind::Deadline)
            }
            Ty::Data(data, _) if self.declared.contexts.contains(&data) => itself(HeldKind::Token),
            Ty::Data(data, _) if reach > 0 && !self.program[data].ir.is_enum => {
                if let Some(found) = known.get(&(data, reach)) {
                    return found.clone();
                }
                let mut found = Inside::new();
                // A struct that keeps a task's handle keeps that task's own token, which is no parent of its owner's work.
                let fields = &self.program[data].ir.variants[0].fields;
                if reach < REACH
                    && fields.len() <= 3
                    && fields.iter().any(|it| it.ty.mentions(&|name| name == "JoinHandle"))
                {
                    return found;
                }
                for (index, field) in self.program[data].ir.variants[0].fields.iter().enumerate() {
                    let info = self.field_info(data, 0, index as u16);
                    // What sits behind a lock is a slot for the token of some operation, not a parent.
                    let inner = if info.is_cell {
                        Vec::new()
                    } else {
                        self.inside(&info.ty, Some(field.name), reach - 1, known)
                    };
                    found.extend(
                        inner.into_iter().map(|(kind, rest)| (kind, [&[field.name], &rest[..]].concat())),
                    );
                }
                found.sort_by_key(|(_, fields)| fields.len());
                found.truncate(3);
                known.insert((data, reach), found.clone());
                found
            }
            _ => Vec::new(),
        }
    }
}
