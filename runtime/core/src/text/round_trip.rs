//! Seeded random terms, under random operators, must read back as they were written.

use dashu_int::IBig;
use ferrolog_machine::{Machine, Term};
use ferrolog_syntax::{Dialect, Quotes, Specifier};

use super::{Spacing, WriteOptions};
use crate::flags::FLAGS;
use crate::text::{parse_text, term_to_text};

/// The seeds for each dialect, unless `FERROLOG_READER_SEEDS` gives their number.
const SEEDS: u64 = 300;

const NAMES: &[&str] = &[
    "a", "e", "b1", "x", "mod", "is", "dynamic", "table", "-", "+", "*", "^", "=", "\\", "\\+",
    ":-", "->", ";", ",", "|", ".", "..", "[]", "{}", "[|]", "!", "", "A b", "it's", "\n", "\0",
    "/*", "é", "É", "→", "$", "#", "0", "e1", "xor", "=>", "*->", "?-", ":", "**", "/", "_", "Inf",
    "inf", "%", "(", "$VAR", "r1",
];

/// Characters at the edges of the reader's classes, or in two of them.
const CHARACTERS: &[char] = &[
    'a',
    'A',
    '_',
    '0',
    '.',
    '-',
    '/',
    '*',
    '\\',
    '\'',
    '"',
    '`',
    ' ',
    '\t',
    '\r',
    '\x1b',
    '\x7f',
    '\u{85}',
    '\u{a0}',
    'ª',
    '·',
    'ǅ',
    '\u{301}',
    '٣',
    '\u{200d}',
    '\u{2028}',
    '℘',
    '℮',
    'Ⅷ',
    'Ⓐ',
    '€',
    '中',
    '\u{feff}',
    '😀',
    '\u{10ffff}',
];

const FLOATS: &[f64] = &[
    0.0,
    1.0,
    1.5,
    1e-4,
    1e15,
    1e17,
    1e22,
    5e-324,
    f64::MAX,
    f64::INFINITY,
    f64::NAN,
];

const INTEGERS: &[i64] = &[Term::MAX_INT, Term::MIN_INT, i64::MAX, i64::MIN, 16];

const PRIORITIES: &[u16] = &[0, 1, 9, 9, 200, 200, 400, 500, 700, 999, 1000, 1100, 1200];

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
    /// The names that terms are mostly made of, so that the operators among them meet.
    names: Vec<String>,
}

impl Generator {
    fn new(seed: u64, dialect: Dialect) -> Generator {
        let mut machine = crate::bare_machine(dialect);
        machine.services[&FLAGS].syntax.double_quotes = Quotes::String;
        let variables = [machine.heap.new_var(), machine.heap.new_var()];
        let mut generator = Generator {
            state: seed,
            machine,
            variables,
            names: Vec::new(),
        };
        for _ in 0..seed % 12 {
            let (priority, specifier) = (generator.pick(PRIORITIES), generator.pick(&SPECIFIERS));
            let name = generator.name();
            let operators = &mut generator.machine.services[&FLAGS].syntax.operators;
            let _ = operators.define(priority, specifier, &name);
            generator.names.push(name);
        }
        generator
    }

    fn name(&mut self) -> String {
        let bits = self.bits() as usize;
        match self.bits() % 8 {
            0..4 if !self.names.is_empty() => self.names[bits % self.names.len()].clone(),
            4 => (0..=bits % 3).map(|_| self.pick(CHARACTERS)).collect(),
            _ => self.pick(NAMES).into(),
        }
    }

    fn number(&mut self) -> Term {
        let (bits, sign) = (self.bits(), self.pick(&[1, -1]));
        let (float, integer) = (self.pick(FLOATS), self.pick(INTEGERS));
        let heap = &mut self.machine.heap;
        match self.state % 5 {
            0 => heap.new_float(f64::from_bits(bits)),
            1 | 2 => heap.new_float(float * f64::from(sign)),
            3 => heap.new_big_integer(&(IBig::from(integer) + bits as i64 % 2)),
            _ => heap.new_big_integer(&(IBig::from(bits as i64) << 9)),
        }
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
        let (name, bits) = (self.name(), self.bits());
        let atom = self.machine.atoms.intern(&name);
        match self.bits() % if depth == 0 { 9 } else { 26 } {
            0 => self.variables[bits as usize % 2],
            1 | 2 => Term::int(bits as i64 % 3),
            3 => self.number(),
            4 => self.machine.heap.new_string(&name),
            5..8 => atom.term(),
            8 => Term::NIL,
            9 => {
                let elements = [self.term(depth - 1), self.term(depth - 1)];
                self.machine.heap.new_list(&elements)
            }
            10 => {
                let (head, tail) = (self.term(depth - 1), self.term(depth - 1));
                self.machine.heap.new_cons(head, tail)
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
    // `writeq/1` itself writes `'$VAR'(0)` as a variable, by the standard.
    let quoted = WriteOptions {
        number_variables: false,
        ..WriteOptions::QUOTED
    };
    let spaced = WriteOptions {
        spacing: Spacing::Operators,
        ..quoted.clone()
    };
    let seeds = std::env::var("FERROLOG_READER_SEEDS").map_or(SEEDS, |it| it.parse().unwrap());
    let mut failures = Vec::new();
    for dialect in [Dialect::Gnu, Dialect::Swi, Dialect::Iso] {
        for seed in 0..seeds {
            let mut generator = Generator::new(seed, dialect);
            for depth in [1, 1, 2, 2, 2, 3, 3, 4] {
                let term = generator.term(depth);
                let machine = &mut generator.machine;
                for options in [&quoted, &WriteOptions::CANONICAL, &spaced] {
                    let text = term_to_text(machine, term, options).unwrap();
                    let read = parse_text(machine, &format!("{text} ."))
                        .and_then(|(read, ..)| machine.store(read));
                    if read != machine.store(term) {
                        let canonical =
                            term_to_text(machine, term, &WriteOptions::CANONICAL).unwrap();
                        let changes = machine.services[&FLAGS].syntax.operators.changes();
                        let operators: String = changes
                            .map(|(name, it)| {
                                format!(" op({}, {}, {name:?})", it.priority, it.specifier.name())
                            })
                            .collect();
                        failures.push(format!(
                            "{dialect:?} {seed}: {canonical} was written {text} under{operators}"
                        ));
                    }
                }
            }
        }
    }
    failures.sort_by_key(String::len);
    failures.truncate(50);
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
            let mut machine = crate::bare_machine(dialect);
            let (term, ..) = parse_text(&mut machine, text).unwrap();
            term_to_text(&mut machine, term, &WriteOptions::QUOTED).unwrap()
        });
        assert_eq!(written, expected);
    }
}

#[test]
fn what_random_terms_once_caught_is_written_apart() {
    for dialect in [Dialect::Gnu, Dialect::Swi, Dialect::Iso] {
        let mut machine = crate::bare_machine(dialect);
        let text = "[1.0Inf,-1.0Inf,1.5NaN,+ ℘]";
        let (term, ..) = parse_text(&mut machine, text).unwrap();
        assert_eq!(
            term_to_text(&mut machine, term, &WriteOptions::QUOTED).unwrap(),
            text
        );
    }
    let mut machine = crate::bare_machine(Dialect::Swi);
    let operators = &mut machine.services[&FLAGS].syntax.operators;
    operators.define(200, Specifier::Yf, "*").unwrap();
    let (term, ..) = parse_text(&mut machine, "-(*(a), b)").unwrap();
    assert_eq!(
        term_to_text(&mut machine, term, &WriteOptions::QUOTED).unwrap(),
        "(a*)-b"
    );
}

#[test]
fn cyclic_terms_are_written_finitely() {
    let mut machine = crate::bare_machine(Dialect::Gnu);
    let (term, ..) = parse_text(&mut machine, "g(X, Y) = g(f(X, - X), [1 | Y])").unwrap();
    let (left, right) = (machine.heap.arg(term, 0), machine.heap.arg(term, 1));
    assert!(machine.heap.unify(left, right));
    let text = term_to_text(&mut machine, left, &WriteOptions::QUOTED).unwrap();
    assert_eq!(text, "@(g(S_1,S_2),[S_1=f(S_1,-S_1),S_2=[1|S_2]])");
}

#[test]
fn an_exponentially_long_text_is_an_error() {
    let mut machine = crate::bare_machine(Dialect::Gnu);
    machine.memory_limit = 1 << 18;
    let term = (0..80).fold(Term::NIL, |half, _| machine.heap.new_cons(half, half));
    assert!(term_to_text(&mut machine, term, &WriteOptions::PLAIN).is_err());
}
