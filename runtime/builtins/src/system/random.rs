//! Pseudo-random numbers.

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::arithmetic::Number;
use ferrolog_core::arithmetic::random::{BITS, Generator, RANDOM, generator, unpredictable_seed};
use ferrolog_core::errors;
use ferrolog_core::text::conversion::expect_text;
use ferrolog_machine::{Machine, Outcome, Term, succeed_if};

builtins! {
    /// Number is a random float from 0 up to, but not including, 1.
    effect "random" => random(number) [Safe];
    /// Number is random, from Low up to but not including High; an integer if both are.
    effect "random" => random_in_range(low, high, number) [Safe];
    /// Restarts the random numbers from Seed.
    effect "set_seed" => set_seed(seed);
    /// Seed is what the random numbers last started from.
    effect "get_seed" => get_seed(seed);
    /// Restarts the random numbers from a seed that differs in each run.
    effect "randomize" => randomize();
    /// Restarts the random numbers; Option is `seed(Term)` or `seed(random)`.
    effect "set_random" => set_random(option);
}

fn restart(machine: &mut Machine, seed: i64) -> Outcome {
    machine.services[&RANDOM].0 = Some(Generator::new(seed));
    Ok(())
}

fn expect_unbound(machine: &mut Machine, number: Term) -> Outcome {
    if !number.is_var() && machine.program.dialect.choices().checks_outputs {
        return Err(errors::uninstantiation_error(machine, number));
    }
    Ok(())
}

fn random(machine: &mut Machine, number: Term) -> Outcome {
    expect_unbound(machine, number)?;
    let value = match machine.program.dialect.choices().fine_random_floats {
        true => generator(machine).fraction(),
        false => generator(machine).coarse_fraction(),
    };
    let value = machine.heap.new_float(value);
    machine.unify(number, value)
}

fn random_in_range(machine: &mut Machine, low: Term, high: Term, number: Term) -> Outcome {
    let mut bound = |term| {
        Number::from_term(&machine.heap, term)
            .ok_or_else(|| errors::expected(machine, atom!("number"), term))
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
            let offset = generator(machine).coarse_fraction() * (high - low) as f64;
            machine.heap.new_integer(low + offset as i64)
        }
        (Number::Float(_) | Number::Ratio(_), _) | (_, Number::Float(_) | Number::Ratio(_)) => {
            let (low, high) = (bounds.0.to_float(machine)?, bounds.1.to_float(machine)?);
            let value = low + generator(machine).coarse_fraction() * (high - low);
            machine.heap.new_float(value)
        }
        _ => {
            let width = machine.heap.new_compound(atom!("-"), &[high, low]);
            let offset = machine.heap.new_compound(atom!("random"), &[width]);
            let sum = machine.heap.new_compound(atom!("+"), &[low, offset]);
            ferrolog_core::arithmetic::evaluate(machine, sum)?
        }
    };
    machine.unify(number, value)
}

fn set_seed(machine: &mut Machine, seed: Term) -> Outcome {
    match expect_integer(machine, seed)? {
        ..0 => Err(errors::domain_error(
            machine,
            atom!("not_less_than_zero"),
            seed,
        )),
        value => restart(machine, value),
    }
}

fn get_seed(machine: &mut Machine, seed: Term) -> Outcome {
    let value = generator(machine).seed;
    super::unify_integer(machine, seed, value)
}

fn randomize(machine: &mut Machine) -> Outcome {
    restart(machine, unpredictable_seed())
}

fn set_random(machine: &mut Machine, option: Term) -> Outcome {
    let Some([seed]) = machine.heap.as_compound(option, atom!("seed")) else {
        return Err(errors::expected(machine, atom!("random_option"), option));
    };
    if seed == atom!("random").term() {
        return randomize(machine);
    }
    let text = expect_text(machine, seed)?;
    let hash = text.bytes().fold(0u32, |hash, byte| {
        hash.wrapping_mul(257).wrapping_add(byte.into())
    });
    restart(machine, hash.into())
}
