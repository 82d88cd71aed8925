//! Pseudo-random numbers.
//!
//! The generator is the additive one of the GNU C library, x[n] = x[n-3] + x[n-31], so that a
//! seed gives the numbers that it gives in GNU Prolog on Linux.

use std::hash::{BuildHasher, RandomState};

use ferrolog_machine::{Machine, Roots, ServiceName};

/// The generator, once it has been seeded or used.
pub static RANDOM: ServiceName<Random, { crate::slots::RANDOM }> = ServiceName::new();

#[derive(Default)]
pub struct Random(pub Option<Generator>);

impl Roots for Random {}

const LONG_LAG: usize = 31;
const SHORT_LAG: usize = 3;
/// The random bits of one step.
pub const BITS: u32 = 31;

/// The state of one engine's random numbers.
pub struct Generator {
    /// What it last started from.
    pub seed: i64,
    recent: [u32; LONG_LAG],
    position: usize,
}

impl Generator {
    pub fn new(seed: i64) -> Generator {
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
    pub fn coarse_fraction(&mut self) -> f64 {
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

pub fn unpredictable_seed() -> i64 {
    (RandomState::new().hash_one(()) >> 36) as i64
}

/// The generator. Until it is seeded, only the swi dialect varies from run to run.
pub fn generator(machine: &mut Machine) -> &mut Generator {
    let choices = machine.program.dialect.choices();
    machine.services[&RANDOM].0.get_or_insert_with(|| {
        Generator::new(if choices.unpredictable_seed {
            unpredictable_seed()
        } else {
            1
        })
    })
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
