//! Searches that take elements from a list, one after another.
//!
//! A version like `select(-, +, -)` answers with lists whose elements all come from its input,
//! so one sieve of that input, less the element taken, serves every answer. A version like `select(+, +, -)` fails unless
//! its list holds a given value. Where the first feeds the second, the sieve saves the walk.
//!
//! Sound because a sieve is made only of a proper list of atoms and small integers, rules out only
//! such values, and stands in for a scan, which would fail without an effect or an error.

use super::Specialiser;
use super::modes::Call;
use super::summary::{Copying, Seeking, Summary, Taken};
use crate::ir::{Method, Primitive};
use crate::prolog::{Name, Term, Var};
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
        let element = match self.code.state.structure(&list) {
            _ if self.code.predicate.has_mutable_terms => return self.summary.adds_elements = true,
            Term::Compound(Name::Cons, cell) if self.code.is_same(&cell[1], &ending) => &cell[0],
            _ => return self.summary.adds_elements = true,
        };
        let position = |all: &[Var]| {
            all.iter()
                .position(|&it| self.code.is_same(element, &it.into()))
        };
        let taken = (position(&self.places.outputs).map(Taken::Output))
            .or(position(&self.inputs).map(Taken::Input))
            .unwrap_or(Taken::Nowhere);
        self.summary.taken = match self.summary.taken {
            known if known == Taken::Unknown || known == taken => taken,
            _ => Taken::Nowhere,
        };
    }

    /// After a call: gives its output the sieve that [`Specialiser::sift`] has returned.
    pub fn pass_sieve_on(&mut self, call: &Call, summary: &Summary, (output, sieve): (Term, Expr)) {
        let element = match summary.taken {
            Taken::Input(position) => Some(call.inputs[position].clone()),
            Taken::Output(position) => Some(call.outputs[position].into()),
            Taken::Unknown | Taken::Nowhere => None,
        };
        let word = element.and_then(|it| self.code.state.value(&it)?.term.clone());
        let sieve = match word {
            Some(word) => self
                .code
                .compute("sieve", sieve.method(Method::Without, [word])),
            None => sieve,
        };
        if let Some(value) = self.code.state.value_mut(&output) {
            value.sieve = Some(Box::new(sieve));
        }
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
        let is_generator = summary.has_alternatives && summary.seeking.is_none();
        let sieve = sieve_of(self, input).or_else(|| {
            let made = Expr::machine(Primitive::Sieve, [inputs[input].clone()]);
            is_generator.then(|| self.code.compute("sieve", made))
        })?;
        Some((call.outputs[output].into(), sieve))
    }
}
