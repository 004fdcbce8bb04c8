//! Arithmetic on numbers, durations and instants, which may depend on one run-time value.

use std::hash::{Hash, Hasher};

use super::value::{Atom, Source, Value, fingerprint};
use crate::model::{Counter, Formula};
use crate::name::Name;
use crate::resolve::Ty;
use crate::source::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Unit {
    Number,
    /// In seconds.
    Duration,
    /// In seconds from when the clock was read.
    Instant,
}

/// `scale * symbol + offset`, kept between `floor` and `ceiling`. A constant has no symbol.
#[derive(Debug, Clone, Copy)]
pub struct Quantity {
    pub unit: Unit,
    pub symbol: Option<Source>,
    /// If set, the symbol is the exponent of this base.
    pub base: Option<f64>,
    pub scale: f64,
    pub offset: f64,
    pub floor: f64,
    pub ceiling: f64,
    pub written_at: Option<Span>,
    /// Where the clock was read.
    pub clock: Option<Span>,
    /// A duration that is what remains of a deadline.
    pub is_remainder: bool,
    /// It may be less than the formula says.
    pub is_clamped: bool,
    pub is_random: bool,
    /// The name that says that this number counts milliseconds.
    pub named_as_millis: Option<Name>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arithmetic {
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    Min,
    Max,
}

impl Hash for Quantity {
    fn hash<H: Hasher>(&self, state: &mut H) {
        [self.base.unwrap_or(0.0), self.scale, self.offset, self.floor, self.ceiling]
            .map(f64::to_bits)
            .hash(state);
        (self.unit, self.symbol, self.written_at, self.clock, self.named_as_millis).hash(state);
        (self.is_remainder, self.is_clamped, self.is_random).hash(state);
    }
}

impl From<Quantity> for Value {
    fn from(quantity: Quantity) -> Self {
        Atom::Quantity(quantity.into()).into()
    }
}

pub fn counter(source: Source) -> Counter {
    Counter::new(fingerprint(source), source.is_stored())
}

impl Unit {
    pub fn ty(self) -> Ty {
        match self {
            Self::Number => Ty::Number,
            Self::Duration => Ty::Duration,
            Self::Instant => Ty::Instant,
        }
    }
}

impl Quantity {
    pub fn constant(unit: Unit, value: f64, written_at: Option<Span>) -> Self {
        Self {
            unit,
            symbol: None,
            base: None,
            scale: 0.0,
            offset: value,
            floor: f64::NEG_INFINITY,
            ceiling: f64::INFINITY,
            written_at,
            clock: None,
            is_remainder: false,
            is_clamped: false,
            is_random: false,
            named_as_millis: None,
        }
    }

    pub fn symbolic(unit: Unit, source: Source) -> Self {
        let is_random = matches!(source, Source::Random(_));
        Self { symbol: Some(source), scale: 1.0, is_random, ..Self::constant(unit, 0.0, None) }
    }

    /// An atom as a quantity. One of no known type is taken to be in `unit`.
    pub fn of(atom: &Atom, unit: Unit) -> Self {
        match atom {
            Atom::Quantity(quantity) => **quantity,
            Atom::Opaque(Ty::Number, source) => Self::symbolic(Unit::Number, *source),
            Atom::Opaque(Ty::Duration, source) => Self::symbolic(Unit::Duration, *source),
            Atom::Opaque(Ty::Instant, source) => Self::symbolic(Unit::Instant, *source),
            Atom::Opaque(_, source) => Self::symbolic(unit, *source),
            _ => Self::symbolic(unit, Source::Unknown),
        }
    }

    pub fn known(&self) -> Option<f64> {
        (self.symbol.is_none() && !self.is_clamped).then_some(self.offset)
    }

    /// `None` for a constant, and for a symbol that nothing can be equal to.
    pub fn formula(&self) -> Option<Formula> {
        let symbol = self.symbol.filter(|symbol| !matches!(symbol, Source::Unknown | Source::Reply))?;
        let Self { base, scale, offset, floor, ceiling, .. } = *self;
        Some(Formula { symbol: counter(symbol), base, scale, offset, floor, ceiling })
    }

    pub fn scaled(self, factor: f64) -> Self {
        if factor <= 0.0 && self.symbol.is_some() {
            return self.blurred();
        }
        let [scale, offset] = [self.scale, self.offset].map(|it| it * factor);
        let [floor, ceiling] =
            [self.floor, self.ceiling].map(|it| if it.is_finite() { it * factor } else { it });
        Self {
            scale,
            offset,
            floor,
            ceiling,
            named_as_millis: self.named_as_millis.filter(|_| factor == 1.0),
            ..self
        }
    }

    fn shifted(self, by: f64) -> Self {
        Self { offset: self.offset + by, floor: self.floor + by, ceiling: self.ceiling + by, ..self }
    }

    /// Its amount is no longer known.
    fn blurred(self) -> Self {
        let source = if self.symbol == Some(Source::Reply) { Source::Reply } else { Source::Unknown };
        Self {
            clock: self.clock,
            is_remainder: self.is_remainder,
            is_random: self.is_random,
            ..Self::symbolic(self.unit, source)
        }
    }

    fn is_linear(&self) -> bool {
        self.floor.is_infinite() && self.ceiling.is_infinite()
    }

    pub fn combine(self, operation: Arithmetic, other: Self) -> Self {
        let mut result = self.amount(operation, other);
        result.written_at = self.written_at.or(other.written_at);
        result.is_random = self.is_random || other.is_random;
        result.is_clamped |= self.is_clamped || (other.is_clamped && operation != Arithmetic::Subtract);
        result.is_remainder = self.is_remainder || other.is_remainder;
        result.clock = self.clock.or(other.clock);
        result.unit = match (self.unit, other.unit) {
            (Unit::Instant, Unit::Instant) if operation == Arithmetic::Subtract => {
                // `deadline - now` is what remains. `now - start` has elapsed since `start`.
                let is_now = |it: &Self| it.known() == Some(0.0);
                let result = if is_now(&other) && !is_now(&self) {
                    self
                } else {
                    Self { clock: other.clock, ..result.blurred() }
                };
                return Self { unit: Unit::Duration, is_remainder: true, ..result };
            }
            (Unit::Instant, _) | (_, Unit::Instant) => Unit::Instant,
            (Unit::Duration, _) | (_, Unit::Duration) => Unit::Duration,
            _ => Unit::Number,
        };
        result
    }

    fn amount(self, operation: Arithmetic, other: Self) -> Self {
        use Arithmetic::*;
        let constant = |it: &Self| it.symbol.is_none().then_some(it.offset);
        let same_symbol = self.formula().is_some()
            && (self.symbol, self.base) == (other.symbol, other.base)
            && self.is_linear()
            && other.is_linear();
        match (operation, constant(&self), constant(&other)) {
            (Min, Some(a), Some(b)) => {
                // Of two deadlines made at different times, either may come first.
                let is_clamped = self.clock != other.clock;
                Self { is_clamped, ..if a <= b { self } else { other } }
            }
            (Max, Some(a), Some(b)) => {
                if a >= b {
                    self
                } else {
                    other
                }
            }
            (Power, Some(a), Some(b)) => Self { offset: a.powf(b), ..self },
            (Add, _, Some(b)) => self.shifted(b),
            (Add, Some(a), _) => other.shifted(a),
            (Subtract, _, Some(b)) => self.shifted(-b),
            (Multiply, _, Some(b)) => self.scaled(b),
            (Multiply, Some(a), _) => other.scaled(a),
            (Divide, _, Some(b)) if b != 0.0 => self.scaled(b.recip()),
            (Add, ..) if same_symbol => {
                Self { scale: self.scale + other.scale, offset: self.offset + other.offset, ..self }
            }
            (Power, Some(a), _) if other.base.is_none() && other.scale == 1.0 && a > 1.0 => {
                let [floor, ceiling] =
                    [other.floor, other.ceiling].map(|it| if it.is_finite() { a.powf(it) } else { it });
                Self { base: Some(a), scale: a.powf(other.offset), offset: 0.0, floor, ceiling, ..other }
            }
            (Min, _, Some(b)) => Self { ceiling: self.ceiling.min(b), ..self },
            (Min, Some(a), _) => Self { ceiling: other.ceiling.min(a), ..other },
            (Max, _, Some(b)) => Self { floor: self.floor.max(b), ..self },
            (Max, Some(a), _) => Self { floor: other.floor.max(a), ..other },
            (Max, ..) if other.symbol != Some(Source::Reply) => Self { floor: 0.0, ..self.blurred() },
            (Min | Subtract, ..) => Self { is_clamped: true, ..self },
            _ if other.symbol == Some(Source::Reply) => other.blurred(),
            _ => self.blurred(),
        }
    }
}

/// Applies an operation to each pair of alternatives.
pub fn arithmetic(left: &Value, operation: Arithmetic, right: &Value) -> Value {
    let is_quantity = |atom: &Atom| {
        matches!(atom, Atom::Quantity(_) | Atom::Opaque(Ty::Number | Ty::Duration | Ty::Instant, _))
    };
    if !left.atoms().chain(right.atoms()).any(is_quantity) {
        return if left.is_reply() || right.is_reply() { Value::reply() } else { Value::unknown() };
    }
    let pair = |a: &Atom, b: &Atom| {
        // What is added to a duration or an instant is a duration, and what multiplies it a number.
        let scales = matches!(operation, Arithmetic::Multiply | Arithmetic::Divide | Arithmetic::Power);
        let like = |atom: &Atom| match Quantity::of(atom, Unit::Number).unit {
            Unit::Instant if matches!(operation, Arithmetic::Add) => Unit::Duration,
            _ if scales => Unit::Number,
            unit => unit,
        };
        Value::from(Quantity::of(a, like(b)).combine(operation, Quantity::of(b, like(a))))
    };
    left.atoms().flat_map(|a| right.atoms().map(move |b| pair(a, b))).collect()
}

/// The number that a value is sure to be.
pub fn known(value: &Value) -> Option<f64> {
    if let Atom::Quantity(quantity) = value.only()? { quantity.known() } else { None }
}

pub fn number(value: f64) -> Value {
    Quantity::constant(Unit::Number, value, None).into()
}

/// Reads `30`, `2.5` or `1m 30s`.
pub fn parse(text: &str, at: Span) -> Option<Quantity> {
    let bare = text.trim().parse().ok().map(|number| (Unit::Number, number));
    let (unit, amount) =
        bare.or_else(|| Some((Unit::Duration, humantime::parse_duration(text).ok()?.as_secs_f64())))?;
    Some(Quantity::constant(unit, amount, Some(at)))
}
