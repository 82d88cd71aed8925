//! Entering a specialised version from general code.

use ferrolog_memory::pacing::entries::{Balance, MOST_SEARCHED};

use super::native::{Guess, Miss};
use crate::{Functor, Machine, Term};

/// The most inputs, and the most outputs, of a version that can be entered.
pub const MOST_OPERANDS: usize = 32;

/// What a version asks of an argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Demand {
    /// A small integer.
    Int,
    /// Anything but a variable.
    Bound,
    /// Anything.
    Open,
    /// A plain variable that no other output is.
    Output,
    /// A term with this functor. The demands on its arguments follow.
    Shape(Term),
}

/// A specialised version of a predicate.
pub struct Version {
    /// Calls it on [`Machine::operand`]s, if it can be entered.
    pub code: Option<unsafe fn(&mut Machine) -> Guess>,
    /// What it asks of its arguments.
    pub demands: &'static [Demand],
    /// Whether it can meet an unbound variable and go on. It sets its outputs last, so they must
    /// then be private: in no term that it can reach.
    pub meets_variables: bool,
    /// Whether it can reach terms through global variables.
    pub is_stateful: bool,
    /// How to go on from each of its exits, in the format of `ferrolog-core`.
    pub remainder: &'static [u8],
}

impl Machine {
    /// Runs a version on the registers, unless they do not fit it or it is sitting out. `private`
    /// has a bit for each argument whose outputs are known to be private. An answer is bound.
    #[inline(always)]
    pub fn attempt(&mut self, number: usize, private: u64) -> Option<Guess> {
        let version = &self.program.versions[number];
        let code = version.code?;
        self.admits(number).then_some(())?;
        let (inputs, is_private) = self.take_operands(version.demands, private)?;
        if version.meets_variables && !is_private && self.may_reach_output(inputs, number) {
            return None;
        }
        let (mark, polls) = (self.heap.mark(), self.native.polls);
        self.set_heap_limit();
        // SAFETY: the operands are live, and are what the version demands.
        let result = unsafe { code(self) };
        if self.heap.has_attributed() || self.heap.top > self.collect_at {
            self.heap.search_again_from(mark);
            self.request_safe_point();
        }
        let work =
            self.native.polls - polls + (self.heap.top.saturating_sub(mark.heap) / 64) as u64;
        if result == Err(Miss::Left) {
            (self.native.left, self.native.entry_trail) = ((number, work), mark.trail);
            return Some(result);
        }
        self.native.is_due = false;
        self.native.balances[number].earn(work);
        Some(result.and_then(|()| self.bind_outputs()))
    }

    /// Whether a call should not even try the versions of which this is the first.
    #[inline(always)]
    pub fn is_resting(&mut self, first: usize) -> bool {
        self.native
            .balances
            .get_mut(first)
            .is_some_and(Balance::is_resting)
    }

    /// Notes whether one of those versions has been entered.
    #[inline(always)]
    pub fn note_entry(&mut self, first: usize, is_entered: bool) {
        self.native.balances[first].note_entry(is_entered);
    }

    #[inline(always)]
    fn admits(&mut self, number: usize) -> bool {
        if self.native.balances.is_empty() {
            self.native.balances = vec![Balance::default(); self.program.versions.len()];
        }
        // Specialised code counts no steps, and makes no occurs check.
        self.native.balances[number].admits()
            && self.step_limit.is_none()
            && !self.heap.checks_occurs
    }

    /// The number of inputs, and whether all outputs are private.
    #[inline(always)]
    fn take_operands(&mut self, mut demands: &[Demand], private: u64) -> Option<(usize, bool)> {
        let (mut inputs, mut position, mut is_private) = (0, 0, true);
        self.native.outputs.clear();
        while let Some(&demand) = demands.split_off_first() {
            let (argument, outputs) = (self.registers[position], self.native.outputs.len());
            self.take_operand(demand, argument, &mut demands, &mut inputs)?;
            is_private &=
                outputs == self.native.outputs.len() || private >> position.min(63) & 1 == 1;
            position += 1;
        }
        Some((inputs, is_private))
    }

    #[inline(always)]
    fn take_operand(
        &mut self,
        demand: Demand,
        term: Term,
        rest: &mut &[Demand],
        inputs: &mut usize,
    ) -> Option<()> {
        let term = self.heap.deref(term);
        match demand {
            Demand::Int if !term.is_int() => return None,
            Demand::Bound if term.is_var() => return None,
            Demand::Shape(functor) => return self.take_parts(functor, term, rest, inputs),
            Demand::Output => {
                let is_plain = term.is_var() && !self.heap.is_attributed(term);
                let is_new = is_plain && self.native.outputs.iter().all(|&it| it != term);
                return is_new.then(|| self.native.outputs.push(term));
            }
            _ => self.native.operands[*inputs] = term,
        }
        *inputs += 1;
        Some(())
    }

    #[inline(never)]
    fn take_parts(
        &mut self,
        functor: Term,
        term: Term,
        rest: &mut &[Demand],
        inputs: &mut usize,
    ) -> Option<()> {
        let functor = self
            .heap
            .functor(term)
            .filter(|&it| it == Functor::from_word(functor))?;
        (0..functor.arity as usize).try_for_each(|index| {
            self.take_operand(
                *rest.split_off_first()?,
                self.heap.arg(term, index),
                rest,
                inputs,
            )
        })
    }

    #[inline(never)]
    fn may_reach_output(&mut self, inputs: usize, number: usize) -> bool {
        let (heap, native, mut budget) = (&self.heap, &self.native, MOST_SEARCHED);
        let (is_stateful, mut roots) = (self.program.versions[number].is_stateful, 0);
        let mut holds = |term: Term| heap.may_hold(term, &native.outputs, &mut budget);
        let mut is_found = native.operands[..inputs].iter().any(|&input| holds(input));
        for service in self.services.made().filter(|_| is_stateful) {
            service.visit_terms(&mut |it| (is_found, roots) = (is_found || holds(*it), roots + 1));
        }
        self.native.balances[number].pay_for_search(MOST_SEARCHED - budget + roots, is_found);
        is_found
    }

    #[inline(always)]
    fn bind_outputs(&mut self) -> Guess {
        for index in 0..self.native.outputs.len() {
            let (output, value) = (self.native.outputs[index], self.native.operands[index]);
            if !self.heap.unify_quickly(output, value) {
                return Err(Miss::Fail);
            }
        }
        Ok(())
    }

    /// An input of the version that is being entered.
    #[inline(always)]
    pub fn operand(&self, index: usize) -> Term {
        self.native.operands[index]
    }

    /// Passes on the outputs of the version that was entered.
    #[inline(always)]
    pub unsafe fn give<const N: usize>(&mut self, results: [Term; N]) -> Guess {
        const { assert!(N <= MOST_OPERANDS) };
        *self.native.operands.as_mut_ptr().cast() = results;
        Ok(())
    }
}
