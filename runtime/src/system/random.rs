//! Pseudo-random numbers.
//!
//! The generator is the additive one of the GNU C library, x[n] = x[n-3] + x[n-31], so that a
//! seed gives the numbers that it gives in GNU Prolog on Linux.

use std::hash::{BuildHasher, RandomState};

use ferrolog_syntax::Dialect;

use crate::arithmetic::Number;
use crate::machine::{Machine, Outcome, Term, succeed_if};

builtins! {
    /// Number is a random float from 0 up to, but not including, 1.
    effect "random" => random(number);
    /// Number is random, from Low up to but not including High; an integer if both are.
    effect "random" => random_in_range(low, high, number);
    /// Restarts the random numbers from Seed.
    effect "set_seed" => set_seed(seed);
    /// Seed is what the random numbers last started from.
    effect "get_seed" => get_seed(seed);
    /// Restarts the random numbers from a seed that differs in each run.
    effect "randomize" => randomize();
    /// Restarts the random numbers; Option is `seed(Term)` or `seed(random)`.
    effect "set_random" => set_random(option);
}

const LONG_LAG: usize = 31;
const SHORT_LAG: usize = 3;
const BITS: u32 = 31;

/// The state of one engine's random numbers.
pub struct Generator {
    seed: i64,
    recent: [u32; LONG_LAG],
    position: usize,
}

impl Generator {
    fn new(seed: i64) -> Generator {
        let mut value = i64::from((seed as u32).max(1) as i32);
        let recent = std::array::from_fn(|_| {
            let current = value as u32;
            value = (16807 * value).rem_euclid(i32::MAX.into());
            current
        });
        let mut generator = Generator {
            seed,
            recent,
            position: 0,
        };
        for _ in 0..10 * LONG_LAG {
            generator.step();
        }
        generator
    }

    fn step(&mut self) -> u32 {
        let oldest = (self.position + SHORT_LAG) % LONG_LAG;
        self.recent[oldest] = self.recent[oldest].wrapping_add(self.recent[self.position]);
        self.position = (self.position + 1) % LONG_LAG;
        self.recent[oldest] >> (32 - BITS)
    }

    /// A float from zero up to one, in the 31 bits that GNU Prolog uses.
    fn coarse_fraction(&mut self) -> f64 {
        f64::from(self.step()) / f64::from(1u32 << BITS)
    }

    /// 64 random bits.
    pub fn word(&mut self) -> u64 {
        (0..3).fold(0, |word, _| word << BITS | u64::from(self.step()))
    }

    /// An integer from zero up to, but not including, the bound.
    pub fn below(&mut self, bound: u64) -> u64 {
        ((u128::from(self.word()) * u128::from(bound)) >> 64) as u64
    }

    /// A float strictly between zero and one.
    pub fn fraction(&mut self) -> f64 {
        ((self.word() >> 12) as f64 + 0.5) / (1u64 << 52) as f64
    }
}

fn unpredictable_seed() -> i64 {
    (RandomState::new().hash_one(()) >> 36) as i64
}

impl Machine {
    /// The generator. Until it is seeded, only the swi dialect varies from run to run.
    pub fn random(&mut self) -> &mut Generator {
        let is_swi = self.program.dialect == Dialect::Swi;
        self.services.system.random.get_or_insert_with(|| {
            Box::new(Generator::new(if is_swi {
                unpredictable_seed()
            } else {
                1
            }))
        })
    }
}

fn restart(machine: &mut Machine, seed: i64) -> Outcome {
    machine.services.system.random = Some(Box::new(Generator::new(seed)));
    Ok(())
}

fn expect_unbound(machine: &mut Machine, number: Term) -> Outcome {
    if !number.is_var() && machine.program.dialect != Dialect::Swi {
        return Err(machine.uninstantiation_error(number));
    }
    Ok(())
}

fn random(machine: &mut Machine, number: Term) -> Outcome {
    expect_unbound(machine, number)?;
    let value = match machine.program.dialect {
        Dialect::Swi => machine.random().fraction(),
        _ => machine.random().coarse_fraction(),
    };
    let value = machine.heap.new_float(value);
    machine.unify(number, value)
}

fn random_in_range(machine: &mut Machine, low: Term, high: Term, number: Term) -> Outcome {
    let mut bound = |term| {
        Number::from_term(&machine.heap, term)
            .ok_or_else(|| machine.expected(atom!("number"), term))
    };
    let bounds = (bound(low)?, bound(high)?);
    expect_unbound(machine, number)?;
    succeed_if(
        bounds
            .0
            .compare(&bounds.1)
            .is_some_and(|order| order.is_lt()),
    )?;
    let value = match bounds {
        (Number::Integer(low), Number::Integer(high)) if high.abs_diff(low) <= 1 << BITS => {
            let offset = machine.random().coarse_fraction() * (high - low) as f64;
            machine.heap.new_integer(low + offset as i64)
        }
        (Number::Float(_), _) | (_, Number::Float(_)) => {
            let (low, high) = (bounds.0.to_float(machine)?, bounds.1.to_float(machine)?);
            let value = low + machine.random().coarse_fraction() * (high - low);
            machine.heap.new_float(value)
        }
        _ => {
            let width = machine.heap.new_compound(atom!("-"), &[high, low]);
            let offset = machine.heap.new_compound(atom!("random"), &[width]);
            let sum = machine.heap.new_compound(atom!("+"), &[low, offset]);
            crate::arithmetic::evaluate(machine, sum)?
        }
    };
    machine.unify(number, value)
}

fn set_seed(machine: &mut Machine, seed: Term) -> Outcome {
    match machine.expect_integer(seed)? {
        ..0 => Err(machine.domain_error(atom!("not_less_than_zero"), seed)),
        value => restart(machine, value),
    }
}

fn get_seed(machine: &mut Machine, seed: Term) -> Outcome {
    let value = machine.random().seed;
    super::unify_integer(machine, seed, value)
}

fn randomize(machine: &mut Machine) -> Outcome {
    restart(machine, unpredictable_seed())
}

fn set_random(machine: &mut Machine, option: Term) -> Outcome {
    let Some([seed]) = machine.heap.as_compound(option, atom!("seed")) else {
        return Err(machine.expected(atom!("random_option"), option));
    };
    if seed == atom!("random").term() {
        return randomize(machine);
    }
    let text = machine.expect_text(seed)?;
    let hash = text.bytes().fold(0u32, |hash, byte| {
        hash.wrapping_mul(257).wrapping_add(byte.into())
    });
    restart(machine, hash.into())
}

#[cfg(test)]
mod tests {
    use super::Generator;

    #[test]
    fn a_seed_gives_the_numbers_of_the_c_library() {
        let mut generator = Generator::new(1);
        let first = [(); 3].map(|()| generator.step());
        assert_eq!(first, [1_804_289_383, 846_930_886, 1_681_692_777]);
    }

    #[test]
    fn every_value_below_a_bound_is_about_as_likely() {
        let mut generator = Generator::new(7);
        let mut counts = [0; 6];
        (0..6000).for_each(|_| counts[generator.below(6) as usize] += 1);
        assert!(
            counts.iter().all(|count| (880..1120).contains(count)),
            "{counts:?}"
        );
    }
}
