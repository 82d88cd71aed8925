//! Seeded random terms, under random operators, must read back as they were written.

use ferrolog_syntax::{Dialect, Quotes, Specifier};
use num_bigint::BigInt;

use super::{Spacing, WriteOptions};
use crate::machine::{Machine, Term};
use crate::program::Program;

const NAMES: [&str; 38] = [
    "a", "e", "b1", "x", "mod", "is", "dynamic", "table", "-", "+", "*", "^", "=", "\\", "\\+",
    ":-", "->", ";", ",", "|", ".", "..", "[]", "{}", "[|]", "!", "", "A b", "it's", "\n", "\0",
    "/*", "é", "É", "→", "$", "#", "0",
];

const SPECIFIERS: [Specifier; 7] = [
    Specifier::Xfx,
    Specifier::Xfy,
    Specifier::Yfx,
    Specifier::Fy,
    Specifier::Fx,
    Specifier::Xf,
    Specifier::Yf,
];

struct Generator {
    state: u64,
    machine: Box<Machine>,
    variables: [Term; 2],
}

impl Generator {
    fn new(seed: u64, dialect: Dialect) -> Generator {
        let mut machine = Machine::new(Program::empty(dialect));
        machine.services.syntax.double_quotes = Quotes::String;
        let variables = [machine.heap.new_var(), machine.heap.new_var()];
        let mut generator = Generator {
            state: seed,
            machine,
            variables,
        };
        for _ in 0..seed % 12 {
            let priority = generator.pick(&[0, 9, 9, 200, 200, 700, 999, 1000, 1200]);
            let (specifier, name) = (generator.pick(&SPECIFIERS), generator.pick(&NAMES));
            let operators = &mut generator.machine.services.syntax.operators;
            // A name that is both infix and postfix, which only `swi` allows, is ambiguous.
            if operators.postfix(name).is_none()
                && (operators.infix(name).is_none() || dialect != Dialect::Swi)
            {
                let _ = operators.define(priority, specifier, name);
            }
        }
        generator
    }

    fn bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ (self.state >> 31)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        mixed ^ (mixed >> 29)
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.bits() as usize % choices.len()]
    }

    fn term(&mut self, depth: u64) -> Term {
        let (name, bits) = (self.pick(&NAMES), self.bits());
        let atom = self.machine.atoms.intern(name);
        match self.bits() % if depth == 0 { 8 } else { 24 } {
            0 => self.variables[bits as usize % 2],
            1 | 2 => Term::int(bits as i64 % 3),
            3 => match f64::from_bits(bits) {
                value if value.is_finite() && bits % 3 > 0 => self.machine.heap.new_float(value),
                _ => self
                    .machine
                    .heap
                    .new_big_integer(&(BigInt::from(bits as i64) << 9)),
            },
            4 => self.machine.heap.new_string(name),
            5..8 => atom.term(),
            8 => {
                let elements = [self.term(depth - 1), self.term(depth - 1)];
                self.machine.heap.new_list(&elements)
            }
            _ => {
                let arguments: Vec<Term> = (0..self.pick(&[1, 1, 2, 2, 2, 3]))
                    .map(|_| self.term(depth - 1))
                    .collect();
                self.machine.heap.new_compound(atom, &arguments)
            }
        }
    }
}

#[test]
fn written_terms_read_back() {
    let spaced = WriteOptions {
        spacing: Spacing::Operators,
        ..WriteOptions::QUOTED
    };
    let mut failures = Vec::new();
    for dialect in [Dialect::Gnu, Dialect::Swi, Dialect::Iso] {
        for seed in 0..300 {
            let mut generator = Generator::new(seed, dialect);
            for depth in [1, 1, 2, 2, 2, 3, 3, 4] {
                let term = generator.term(depth);
                let machine = &mut generator.machine;
                for options in [&WriteOptions::QUOTED, &WriteOptions::CANONICAL, &spaced] {
                    let text = machine.term_to_text(term, options).unwrap();
                    let read = machine
                        .parse_text(&format!("{text} ."))
                        .and_then(|(read, ..)| machine.store(read));
                    if read != machine.store(term) {
                        let canonical = machine
                            .term_to_text(term, &WriteOptions::CANONICAL)
                            .unwrap();
                        failures.push(format!(
                            "{dialect:?} {seed}: {canonical} was written {text}"
                        ));
                    }
                }
            }
        }
    }
    failures.sort_by_key(String::len);
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

#[test]
fn each_dialect_has_its_own_spacing() {
    for (text, expected) in [
        ("-(2)", ["- (2)", "- 2", "- (2)"]),
        ("-(x^3)", ["-x^3", "-x^3", "- (x^3)"]),
        ("(x+y) mod z", ["(x+y) mod z", "(x+y)mod z", "(x+y)mod z"]),
        ("@ - x", ["@ -x", "@ - x", "@ -x"]),
    ] {
        let written = [Dialect::Gnu, Dialect::Swi, Dialect::Iso].map(|dialect| {
            let mut machine = Machine::new(Program::empty(dialect));
            let (term, ..) = machine.parse_text(text).unwrap();
            machine.term_to_text(term, &WriteOptions::QUOTED).unwrap()
        });
        assert_eq!(written, expected);
    }
}

#[test]
fn cyclic_terms_are_written_finitely() {
    let mut machine = Machine::new(Program::empty(Dialect::Gnu));
    let (term, ..) = machine
        .parse_text("g(X, Y) = g(f(X, - X), [1 | Y])")
        .unwrap();
    let (left, right) = (machine.heap.arg(term, 0), machine.heap.arg(term, 1));
    assert!(machine.heap.unify(left, right));
    let text = machine.term_to_text(left, &WriteOptions::QUOTED).unwrap();
    assert_eq!(text, "@(g(S_1,S_2),[S_1=f(S_1,-S_1),S_2=[1|S_2]])");
}

#[test]
fn an_exponentially_long_text_is_an_error() {
    let mut machine = Machine::new(Program::empty(Dialect::Gnu));
    machine.memory_limit = 1 << 18;
    let term = (0..80).fold(Term::NIL, |half, _| machine.heap.new_cons(half, half));
    assert!(machine.term_to_text(term, &WriteOptions::PLAIN).is_err());
}
