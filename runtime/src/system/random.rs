//! Pseudo-random numbers.
//!
//! The generator is the additive one of the GNU C library, x[n] = x[n-3] + x[n-31], so that a
//! seed gives the numbers that it gives in GNU Prolog on Linux.

use std::hash::{BuildHasher, RandomState};

use ferrolog_syntax::Dialect;

use crate::machine::Machine;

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
