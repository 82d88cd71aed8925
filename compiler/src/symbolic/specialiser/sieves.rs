//! Searches that take elements from a list, one after another.
//!
//! A version like `select(-, +, -)` answers with lists whose elements all come from its input,
//! so one sieve of that input serves every answer. A version like `select(+, +, -)` fails unless
//! its list holds a given value. Where the first feeds the second, the sieve saves the walk.
//!
//! Sound because a sieve is made only of a proper list of atoms and small integers, rules out only
//! such values, and stands in for a scan, which would fail without an effect or an error.

use super::Specialiser;
use super::modes::Call;
use super::summary::{Copying, Seeking, Summary};
use crate::ir::{Method, Primitive};
use crate::prolog::{Name, Term};
use crate::settings::Optimisation;
use crate::symbolic::draft::Expr;

impl Summary {
    /// An input, and the output that has none but its elements.
    fn sublist(&self) -> Option<(usize, usize)> {
        let Copying::Deferred(input) = self.copying else {
            return None;
        };
        let output = self.holes.first().filter(|_| self.holes.len() == 1)?;
        (!self.adds_elements).then_some((input, *output))
    }
}

impl Specialiser<'_, '_> {
    /// At an answer: notes if the copy goes on with anything but the rest of the list.
    pub fn note_added_elements(&mut self) {
        let Some((input, output)) = self.summary.sublist() else {
            return;
        };
        let (list, ending) = (
            self.inputs[input].into(),
            self.places.outputs[output].into(),
        );
        self.summary.adds_elements |= !matches!(
            self.code.state.structure(&list),
            Term::Compound(Name::Cons, cell) if self.code.is_same(&cell[1], &ending)
        );
    }

    /// Before a call: fails if it seeks in vain. Returns an output, and the sieve that it will have.
    pub fn sift(
        &mut self,
        call: &Call,
        inputs: &[Expr],
        summary: &Summary,
    ) -> Option<(Term, Expr)> {
        let sieve_of = |specialiser: &Self, input: usize| {
            let value = specialiser.code.state.value(&call.inputs[input]);
            value.and_then(|value| value.sieve.as_deref().cloned())
        };
        if let Some(Seeking { list, sought }) = summary.seeking
            && let Some(sieve) = sieve_of(self, list)
        {
            let may_be_there = sieve.method(Method::LetsThrough, [inputs[sought].clone()]);
            self.code.count(Optimisation::Sieves);
            self.code.fail_unless(may_be_there);
        }
        let (input, output) = summary
            .sublist()
            .filter(|_| self.code.allows(Optimisation::Sieves))?;
        // Only a generator has enough answers to pay for a walk of its own.
        let sieve = if summary.has_alternatives && summary.seeking.is_none() {
            let made = Expr::machine(Primitive::Sieve, [inputs[input].clone()]);
            self.code.compute("sieve", made)
        } else {
            sieve_of(self, input)?
        };
        Some((call.outputs[output].into(), sieve))
    }
}
