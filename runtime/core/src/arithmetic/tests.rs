//! The quick evaluator against the general one, on seeded random expressions.

use ferrolog_machine::{Functor, Machine, Term};
use ferrolog_syntax::Dialect;

use super::quick::{self, Scalar};
use super::{Number, Value, functions, general, is_evaluable};
use crate::arithmetic::random::{Generator, RANDOM, generator};
use crate::text;

const INTEGERS: [i64; 12] = [
    0,
    1,
    -1,
    2,
    3,
    -7,
    62,
    64,
    1 << 31,
    (1 << 53) + 1,
    Term::MAX_INT,
    Term::MIN_INT,
];
const FLOATS: [f64; 7] = [0.0, -0.0, 0.5, -2.5, 3.0, 9.3e18, 1.0e308];

fn pick<T: Copy>(machine: &mut Machine, choices: &[T]) -> T {
    choices[generator(machine).below(choices.len() as u64) as usize]
}

fn expression(machine: &mut Machine, functors: &[Functor], depth: u32) -> Term {
    match generator(machine).below(if depth == 0 { 3 } else { 9 }) {
        0 | 1 => Term::int(pick(machine, &INTEGERS)),
        2 => {
            let value = pick(machine, &FLOATS);
            machine.heap.new_float(value)
        }
        _ => {
            let functor = pick(machine, functors);
            let arguments: Vec<Term> = (0..functor.arity)
                .map(|_| expression(machine, functors, depth - 1))
                .collect();
            machine.heap.new_compound(functor.name, &arguments)
        }
    }
}

#[test]
fn the_quick_evaluator_declines_or_agrees() {
    for dialect in [Dialect::Gnu, Dialect::Swi, Dialect::Iso] {
        let machine = &mut *crate::bare_machine(dialect);
        // Keeps powers and shifts small.
        machine.memory_limit = 1 << 16;
        machine.services[&RANDOM].0 = Some(Generator::new(1));
        let is_steady =
            |functor: &Functor| !functions::value_of(*functor).contains(&Value::Volatile);
        let functors: Vec<Functor> = super::functors().filter(is_steady).collect();
        let mut answered = 0;
        for _ in 0..60_000 {
            let term = expression(machine, &functors, 2);
            let general = general::evaluate(machine, term);
            let quick = match quick::evaluate(machine, term) {
                Some(Scalar::Integer(value)) => Number::Integer(value),
                Some(Scalar::Float(value)) => Number::Float(value),
                None => continue,
            };
            answered += usize::from(term.is_compound());
            // As text, so that the sign of zero counts.
            let (quick, general) = (format!("{:?}", Some(quick)), format!("{:?}", general.ok()));
            assert_eq!(
                quick,
                general,
                "{:?}",
                text::term_to_text(machine, term, &crate::text::WriteOptions::QUOTED)
            );
        }
        assert!(answered > 1000, "{answered}");
    }
}

#[test]
fn a_function_is_known_by_name_and_arity() {
    assert!(is_evaluable("+", 2) && is_evaluable("pi", 0) && is_evaluable("powm", 3));
    assert!(!is_evaluable("+", 3) && !is_evaluable("atom", 1) && !is_evaluable("no such name", 0));
}
