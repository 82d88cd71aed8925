//! The table of evaluable functors.

use std::cmp::Ordering;
use std::f64::consts;

use ferrolog_machine::{Functor, Machine, Outcome, Term};

use super::{Number, floats, integers, rationals};
use crate::arithmetic::random::generator;
use crate::clock;

pub(super) type Unary = fn(&mut Machine, Number) -> Outcome<Number>;
pub(super) type Binary = fn(&mut Machine, Number, Number) -> Outcome<Number>;

pub(super) enum Function {
    Constant(fn(&mut Machine) -> Outcome<Number>),
    Unary(Unary),
    Binary(Binary),
    /// The one function of three arguments.
    PowerModulo,
}

/// What the compiler may assume of a function's value.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Value {
    /// It is a float whatever the operands.
    Float,
    /// It is an integer whatever the operands.
    Integer,
    /// It depends on more than the operands, as that of `random/1` does.
    Volatile,
}

/// Declares `find`, `value_of` and `FUNCTORS` from one list.
macro_rules! functions {
    ($($kind:ident / $arity:tt { $($($marker:ident!($name:tt))|+ $([$($value:ident),+])? => $code:expr,)* })*) => {
        pub(super) static FUNCTORS: &[Functor] =
            &[$($($(Functor::new($marker!($name), $arity),)+)*)* functor!("powm", 3)];

        pub(super) fn find(functor: Functor) -> Option<Function> {
            match (functor.name, functor.arity) {
                $($(($($marker!($name))|+, $arity) => Some(Function::$kind($code)),)*)*
                (atom!("powm"), 3) => Some(Function::PowerModulo),
                _ => None,
            }
        }

        pub(super) fn value_of(functor: Functor) -> &'static [Value] {
            match (functor.name, functor.arity) {
                $($(($($marker!($name))|+, $arity) => &[$($(Value::$value),+)?],)*)*
                _ => &[],
            }
        }
    };
}

functions! {
    Constant / 0 {
        atom!("pi") [Float] => |_| Ok(Number::Float(consts::PI)),
        atom!("e") [Float] => |_| Ok(Number::Float(consts::E)),
        atom!("epsilon") [Float] => |_| Ok(Number::Float(f64::EPSILON)),
        atom!("inf") | atom!("infinite") [Float] => |_| Ok(Number::Float(f64::INFINITY)),
        atom!("nan") [Float] => |_| Ok(Number::Float(f64::NAN)),
        atom!("max_tagged_integer") => |_| Ok(Term::MAX_INT.into()),
        atom!("min_tagged_integer") => |_| Ok(Term::MIN_INT.into()),
        atom!("max_integer") => |_| Ok(i64::MAX.into()),
        atom!("min_integer") => |_| Ok(i64::MIN.into()),
        atom!("random") | atom!("random_float") [Float, Volatile] => |m| Ok(Number::Float(generator(m).fraction())),
        atom!("cputime") [Float, Volatile] => |_| Ok(Number::Float(clock::processor_time().as_secs_f64())),
        atom!("realtime") [Volatile] => |_| Ok((clock::since_epoch().as_secs() as i64).into()),
    }
    Unary / 1 {
        atom!("+") | atom!("eval") | atom!("$()") => |_, x| Ok(x),
        atom!("-") => negate,
        atom!("abs") => absolute,
        atom!("sign") => sign,
        atom!("inc") => |m, x| add(m, x, 1.into()),
        atom!("dec") => |m, x| subtract(m, x, 1.into()),
        atom!("succ") [Integer] => |m, x| integers::combine(m, x, 1.into(), i64::checked_add, |x, y| x + y),
        atom!("\\") => |m, x| integers::combine(m, x, 0.into(), |x, _| Some(!x), |x, _| !x),
        atom!("msb") [Integer] => |m, x| integers::extreme_bit(m, x, true),
        atom!("lsb") [Integer] => |m, x| integers::extreme_bit(m, x, false),
        atom!("popcount") [Integer] => integers::count_ones,
        atom!("random") [Volatile] => integers::random_below,
        atom!("float") [Float] => |m, x| floats::unary(m, x, |x| x),
        atom!("integer") [Integer] => nearest_integer,
        atom!("truncate") | atom!("trunc") [Integer] => |m, x| floats::to_integer(m, x, f64::trunc),
        atom!("floor") [Integer] => |m, x| floats::to_integer(m, x, f64::floor),
        atom!("ceiling") | atom!("ceil") [Integer] => |m, x| floats::to_integer(m, x, f64::ceil),
        atom!("round") [Integer] => floats::round,
        atom!("rational") => rationals::from_float,
        atom!("rationalize") => rationals::simplest,
        atom!("numerator") [Integer] => |m, x| Ok(rationals::exact(m, x)?.numerator.into()),
        atom!("denominator") [Integer] => |m, x| Ok(rationals::exact(m, x)?.denominator.into()),
        atom!("float_integer_part") => floats::integer_part,
        atom!("float_fractional_part") => floats::fractional_part,
        atom!("sqrt") [Float] => |m, x| floats::unary(m, x, f64::sqrt),
        atom!("exp") [Float] => |m, x| floats::unary(m, x, f64::exp),
        atom!("log") [Float] => |m, x| floats::logarithm(m, x, f64::ln),
        atom!("log2") [Float] => |m, x| floats::logarithm(m, x, f64::log2),
        atom!("log10") [Float] => |m, x| floats::logarithm(m, x, f64::log10),
        atom!("sin") [Float] => |m, x| floats::unary(m, x, f64::sin),
        atom!("cos") [Float] => |m, x| floats::unary(m, x, f64::cos),
        atom!("tan") [Float] => |m, x| floats::unary(m, x, f64::tan),
        atom!("cot") [Float] => |m, x| floats::unary(m, x, |x| if x == 0.0 { f64::NAN } else { 1.0 / x.tan() }),
        atom!("asin") [Float] => |m, x| floats::unary(m, x, f64::asin),
        atom!("acos") [Float] => |m, x| floats::unary(m, x, f64::acos),
        atom!("atan") [Float] => |m, x| floats::unary(m, x, f64::atan),
        atom!("acot") [Float] => |m, x| floats::unary(m, x, |x| (1.0 / x).atan()),
        atom!("sinh") [Float] => |m, x| floats::unary(m, x, f64::sinh),
        atom!("cosh") [Float] => |m, x| floats::unary(m, x, f64::cosh),
        atom!("tanh") [Float] => |m, x| floats::unary(m, x, f64::tanh),
        atom!("asinh") [Float] => |m, x| floats::unary(m, x, f64::asinh),
        atom!("acosh") [Float] => |m, x| floats::unary(m, x, f64::acosh),
        atom!("atanh") [Float] => |m, x| floats::unary(m, x, f64::atanh),
    }
    Binary / 2 {
        atom!("+") | atom!("plus") => add,
        atom!("-") => subtract,
        atom!("*") => multiply,
        atom!("/") => floats::divide,
        atom!("rdiv") => rationals::divide,
        atom!("//") => |m, x, y| integers::divide(m, x, y, i64::checked_div, integers::quotient),
        atom!("rem") => |m, x, y| integers::divide(m, x, y, i64::checked_rem, |x, y| x % y),
        atom!("div") => |m, x, y| integers::divide(m, x, y, integers::floor_divide, |x, y| integers::floor_parts(x, y).0),
        atom!("mod") => |m, x, y| integers::divide(m, x, y, integers::modulo, |x, y| integers::floor_parts(x, y).1),
        atom!("min") => |m, x, y| Ok(extreme(m, x, y, Ordering::Less)),
        atom!("max") => |m, x, y| Ok(extreme(m, x, y, Ordering::Greater)),
        atom!("gcd") [Integer] => integers::gcd,
        atom!("lcm") => integers::lcm,
        atom!("/\\") => |m, x, y| integers::combine(m, x, y, |x, y| Some(x & y), |x, y| x & y),
        atom!("\\/") => |m, x, y| integers::combine(m, x, y, |x, y| Some(x | y), |x, y| x | y),
        atom!("xor") => |m, x, y| integers::combine(m, x, y, |x, y| Some(x ^ y), |x, y| x ^ y),
        atom!("<<") => |m, x, y| integers::shift(m, x, y, true),
        atom!(">>") => |m, x, y| integers::shift(m, x, y, false),
        atom!("getbit") => integers::bit,
        atom!("^") => power,
        atom!("**") => |m, x, y| if m.program.dialect.choices().integer_power { power(m, x, y) } else { floats::power(m, x, y) },
        atom!("exp") [Float] => floats::power,
        atom!("log") [Float] => floats::logarithm_to_base,
        atom!("atan2") | atom!("atan") [Float] => floats::arc_tangent,
        atom!("copysign") [Float] => |m, x, y| floats::binary(m, x, y, f64::copysign),
        atom!("nexttoward") [Float] => |m, x, y| floats::binary(m, x, y, next_toward),
    }
}

pub(super) fn add(machine: &mut Machine, x: Number, y: Number) -> Outcome<Number> {
    if x.is_float() || y.is_float() {
        return floats::binary(machine, x, y, |x, y| x + y);
    }
    if x.is_ratio() || y.is_ratio() {
        return rationals::add(machine, x, y);
    }
    integers::combine(machine, x, y, i64::checked_add, |x, y| x + y)
}

pub(super) fn subtract(machine: &mut Machine, x: Number, y: Number) -> Outcome<Number> {
    if x.is_float() || y.is_float() {
        return floats::binary(machine, x, y, |x, y| x - y);
    }
    if x.is_ratio() || y.is_ratio() {
        return rationals::subtract(machine, x, y);
    }
    integers::combine(machine, x, y, i64::checked_sub, |x, y| x - y)
}

fn multiply(machine: &mut Machine, x: Number, y: Number) -> Outcome<Number> {
    if x.is_float() || y.is_float() {
        return floats::binary(machine, x, y, |x, y| x * y);
    }
    if x.is_ratio() || y.is_ratio() {
        return rationals::multiply(machine, x, y);
    }
    integers::multiply(machine, x, y)
}

fn power(machine: &mut Machine, x: Number, y: Number) -> Outcome<Number> {
    if x.is_float() || y.is_float() {
        return floats::power(machine, x, y);
    }
    if x.is_ratio()
        || y.is_ratio()
        || y.sign() == Some(Ordering::Less) && rationals::prefers_rationals(machine)
    {
        return rationals::power(machine, x, y);
    }
    integers::power(machine, x, y)
}

fn negate(machine: &mut Machine, x: Number) -> Outcome<Number> {
    match x {
        Number::Float(value) => Ok(Number::Float(-value)),
        _ => subtract(machine, 0.into(), x),
    }
}

fn absolute(machine: &mut Machine, x: Number) -> Outcome<Number> {
    match x {
        Number::Float(value) => Ok(Number::Float(value.abs())),
        _ if x.sign() == Some(Ordering::Less) => negate(machine, x),
        _ => Ok(x),
    }
}

fn sign(_: &mut Machine, x: Number) -> Outcome<Number> {
    Ok(match x.sign() {
        Some(order) if x.is_float() => Number::Float(f64::from(order as i8)),
        Some(order) => Number::Integer(order as i64),
        None => x,
    })
}

fn nearest_integer(machine: &mut Machine, x: Number) -> Outcome<Number> {
    if !x.is_integer() {
        return floats::to_integer(machine, x, f64::round);
    }
    Ok(x)
}

/// Between an integer and an equal float, SWI-Prolog picks the float and GNU Prolog the integer.
fn extreme(machine: &Machine, x: Number, y: Number, wanted: Ordering) -> Number {
    let keeps_first = match x.compare(&y) {
        Some(Ordering::Equal) => {
            x.is_float() == machine.program.dialect.choices().extreme_prefers_float
        }
        Some(order) => order == wanted,
        None => x.sign().is_some(),
    };
    if keeps_first { x } else { y }
}

fn next_toward(from: f64, target: f64) -> f64 {
    match from.partial_cmp(&target) {
        Some(Ordering::Less) => from.next_up(),
        Some(Ordering::Greater) => from.next_down(),
        Some(Ordering::Equal) => target,
        None => f64::NAN,
    }
}
