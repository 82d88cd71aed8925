//! Hash codes that depend on a term alone, not on the run or the machine.

use std::ops::ControlFlow;

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::walks::Walks;
use ferrolog_machine::{Machine, Outcome, Term, View};
use smallvec::SmallVec;

use super::{expect_integer_or_variable, expect_natural};

builtins! {
    /// Hash is a code for Term, if Term is ground; otherwise Hash is left unbound.
    pure "term_hash" => term_hash(term, hash) [Safe];
    /// As `term_hash/2`, looking Depth levels deep (all, if negative), with Hash below Range
    /// unless that is 0.
    pure "term_hash" => term_hash_within(term, depth, range, hash) [Safe];
    /// Hash is a code that Term shares with all its variants.
    pure "variant_hash" => variant_hash(term, hash) [Safe];
}

const DEFAULT_RANGE: usize = 1 << 28;
/// Hashing stops after this many subterms, so that it ends on a cyclic term.
const MOST_SUBTERMS: usize = 1 << 16;

fn term_hash(machine: &mut Machine, term: Term, hash: Term) -> Outcome {
    term_hash_within(machine, term, Term::int(-1), Term::int(0), hash)
}

fn term_hash_within(
    machine: &mut Machine,
    term: Term,
    depth: Term,
    range: Term,
    hash: Term,
) -> Outcome {
    let depth = usize::try_from(expect_integer(machine, depth)?).ok();
    let range = match expect_natural(machine, range)? {
        0 => DEFAULT_RANGE,
        range => range,
    };
    expect_integer_or_variable(machine, hash)?;
    match hash_code(machine, term, depth.unwrap_or(usize::MAX)) {
        ControlFlow::Continue((code, is_whole))
            if is_whole || depth.is_some() || machine.heap.is_ground(term) =>
        {
            machine.unify(hash, Term::count(code % range))
        }
        _ => Ok(()),
    }
}

fn variant_hash(machine: &mut Machine, term: Term, hash: Term) -> Outcome {
    let mark = machine.heap.mark();
    for (number, variable) in machine.heap.variables(term).into_iter().enumerate() {
        machine
            .heap
            .bind(variable, Term::int(Term::MIN_INT + number as i64));
    }
    let code = hash_code(machine, term, usize::MAX).continue_value();
    machine.heap.undo_bindings(mark);
    machine.unify(hash, Term::count(code.map_or(0, |it| it.0) % DEFAULT_RANGE))
}

/// Breaks at a variable. Says too whether the code covers all the subterms.
fn hash_code(machine: &Machine, root: Term, depth: usize) -> ControlFlow<(), (usize, bool)> {
    let heap = &machine.heap;
    let mut code = Code(0);
    let root = [root];
    // Each level has the arguments that are left, and its depth. The last argument needs none.
    let mut path = SmallVec::<[_; 8]>::new();
    let (mut left, mut level, mut subterms) = (&root[..], 1, 0);
    while depth > 0 && subterms < MOST_SUBTERMS {
        let Some(&term) = left.split_off_first() else {
            let Some(outer) = path.pop() else { break };
            (left, level) = outer;
            continue;
        };
        subterms += 1;
        match heap.view(term) {
            View::Var => return ControlFlow::Break(()),
            View::Int(value) => code.add(value as u64),
            View::Float(value) => code.add(value.to_bits()),
            View::BigInt => {
                code.add_bytes(&heap.big_integer(term).unwrap_or_default().to_le_bytes())
            }
            View::Ratio => heap
                .ratio_words(term)
                .into_iter()
                .flatten()
                .for_each(|&it| code.add(it)),
            View::String => code.add_bytes(heap.string(term).unwrap_or("").as_bytes()),
            View::Atom(name) => code.add_bytes(machine.atoms.text(name).as_bytes()),
            View::Compound(functor) => {
                code.add_bytes(machine.atoms.text(functor.name).as_bytes());
                code.add(functor.arity.into());
                if level < depth {
                    if !left.is_empty() {
                        path.push((left, level));
                    }
                    (left, level) = (heap.args(term), level + 1);
                }
            }
        }
    }
    ControlFlow::Continue(((code.0 >> 4) as usize, subterms < MOST_SUBTERMS))
}

/// A fixed mixing function: the hashers of libraries may change between versions.
struct Code(u64);

impl Code {
    fn add(&mut self, word: u64) {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let product =
            u128::from((self.0 ^ word).wrapping_add(GOLDEN_RATIO)) * u128::from(GOLDEN_RATIO);
        self.0 = product as u64 ^ (product >> 64) as u64;
    }

    #[inline(always)]
    fn add_bytes(&mut self, bytes: &[u8]) {
        self.add(bytes.len() as u64);
        for chunk in bytes.chunks(8) {
            let number = |bytes: &[u8; 4]| u64::from(u32::from_be_bytes(*bytes));
            self.add(match chunk.first_chunk().zip(chunk.last_chunk()) {
                Some((first, last)) => number(first) << (8 * (chunk.len() - 4)) | number(last),
                None => chunk
                    .iter()
                    .fold(0, |word, &byte| word << 8 | u64::from(byte)),
            });
        }
    }
}
