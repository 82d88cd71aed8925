//! The error terms of ISO 7.12.2. Each method throws one, and returns the [`Stop`] to pass on.

use ferrolog_syntax::Dialect;

use crate::headroom;
use crate::machine::{Atom, Functor, Machine, Outcome, Stop, Term};

impl Machine {
    /// `error(Formal, _)`; the built-in's entry fills in the context.
    #[cold]
    pub fn error(&mut self, name: Atom, arguments: &[Term]) -> Stop {
        let formal = self.heap.new_compound(name, arguments);
        let context = self.heap.new_var();
        let ball = self.heap.new_compound(atom!("error"), &[formal, context]);
        self.throw(ball)
    }

    /// An argument is unbound where it must not be.
    pub fn instantiation_error(&mut self) -> Stop {
        self.error(atom!("instantiation_error"), &[])
    }

    /// An argument is bound where it must not be (Corrigendum 2).
    pub fn uninstantiation_error(&mut self, culprit: Term) -> Stop {
        self.error(atom!("uninstantiation_error"), &[culprit])
    }

    /// An argument has the wrong type.
    pub fn type_error(&mut self, expected: Atom, culprit: Term) -> Stop {
        self.error(atom!("type_error"), &[expected.term(), culprit])
    }

    /// An instantiation error if the culprit is unbound, else a type error.
    pub fn expected(&mut self, expected: Atom, culprit: Term) -> Stop {
        if self.heap.deref(culprit).is_var() {
            self.instantiation_error()
        } else {
            self.type_error(expected, culprit)
        }
    }

    /// An argument has the right type and a wrong value.
    pub fn domain_error(&mut self, domain: Atom, culprit: Term) -> Stop {
        self.error(atom!("domain_error"), &[domain.term(), culprit])
    }

    /// The object to work on is not there.
    pub fn existence_error(&mut self, kind: Atom, culprit: Term) -> Stop {
        self.error(atom!("existence_error"), &[kind.term(), culprit])
    }

    /// The operation is not allowed on this object.
    pub fn permission_error(&mut self, action: Atom, kind: Atom, culprit: Term) -> Stop {
        self.error(
            atom!("permission_error"),
            &[action.term(), kind.term(), culprit],
        )
    }

    /// A limit of the implementation has been passed.
    pub fn representation_error(&mut self, limit: Atom) -> Stop {
        self.error(atom!("representation_error"), &[limit.term()])
    }

    /// An arithmetic function has no value here.
    pub fn evaluation_error(&mut self, cause: Atom) -> Stop {
        self.error(atom!("evaluation_error"), &[cause.term()])
    }

    /// A resource has run out.
    pub fn resource_error(&mut self, resource: Atom) -> Stop {
        self.error(atom!("resource_error"), &[resource.term()])
    }

    /// The memory limit has been reached.
    pub fn out_of_memory(&mut self) -> Stop {
        self.resource_error(atom!("memory"))
    }

    /// Whether the exception in flight is that of [`Machine::out_of_memory`].
    pub(crate) fn is_out_of_memory(&self) -> bool {
        let error = self.heap.as_compound(self.ball, atom!("error"));
        error.and_then(|[formal, _]| self.heap.as_compound(formal, atom!("resource_error")))
            == Some([atom!("memory").term()])
    }

    /// Throws unless a buffer could be given the room that it asked for.
    #[inline]
    pub(crate) fn expect_room(&mut self, has_room: bool) -> Outcome {
        if has_room {
            Ok(())
        } else {
            Err(self.out_of_memory())
        }
    }

    /// Throws unless the system has the working space that a built-in is about to take.
    #[inline]
    pub(crate) fn expect_space(&mut self, bytes: usize) -> Outcome {
        self.expect_room(bytes <= headroom::SMALL || headroom::has(bytes))
    }

    /// Makes room on the heap for an amount that the input decides, or throws.
    ///
    /// Garbage may still be on the heap, so only a request that alone passes the limit is
    /// refused here; the next safe point collects, and judges the total.
    pub fn reserve_words(&mut self, words: usize) -> Outcome {
        let fits = words <= self.memory_limit / size_of::<Term>() && self.heap.try_reserve(words);
        if words > 1 << 12 {
            self.request_safe_point();
        }
        self.expect_room(fits)
    }

    /// The term `Name/Arity`.
    pub fn indicator(&mut self, functor: Functor) -> Term {
        self.heap.new_compound(
            atom!("/"),
            &[functor.name.term(), Term::int(functor.arity.into())],
        )
    }

    /// Names the predicate that raised the error in flight, unless the error names one.
    #[cold]
    #[inline(never)]
    pub fn raised_in(&mut self, predicate: Functor) {
        if let Some([_, context]) = self.heap.as_compound(self.ball, atom!("error"))
            && context.is_var()
            && predicate != functor!("throw", 1)
        {
            let mut place = self.indicator(predicate);
            // Programs for SWI-Prolog catch `error(_, context(_, _))`.
            if self.program.dialect == Dialect::Swi {
                let remark = self.heap.new_var();
                place = self.heap.new_compound(atom!("context"), &[place, remark]);
            }
            self.heap.bind(context, place);
        }
    }
}
