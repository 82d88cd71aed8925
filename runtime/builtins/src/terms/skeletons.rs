//! The part of a term that leads to some of its variables.

use ferrolog_core::walks::Walks;
use ferrolog_machine::headroom::Buffer;
use ferrolog_machine::{Machine, Outcome, Stop, Term};
use rustc_hash::FxHashMap;

use super::unify_list;

builtins! {
    /// Skeleton is Term with a hole for each largest part that holds no variable of Own. Fails
    /// if Term is cyclic.
    pure "$cut_out" => cut_out(term, own, skeleton, holes, parts) [MakesVariables, Safe];
}

/// What a walk knows of a compound term or a variable.
#[derive(Clone, Copy)]
enum Seen {
    /// It encloses the place that the walk has reached.
    Open,
    /// It holds none of the variables.
    Foreign,
    Replaced(Term),
}

#[derive(Default)]
struct Cutting {
    seen: FxHashMap<Term, Seen>,
    holes: Vec<Term>,
    parts: Vec<Term>,
}

impl Cutting {
    /// The terms around a variable of its own come out as new ones, each only once.
    fn walk(&mut self, machine: &mut Machine, root: Term) -> Outcome {
        let (mut path, mut entered) = (Vec::new(), root);
        loop {
            if entered.is_compound() && !machine.heap.is_constant(entered) {
                machine.expect_room(self.seen.make_room(1) && path.make_room(1))?;
                match self.seen.get(&entered) {
                    Some(Seen::Open) => return Err(Stop::Fail),
                    Some(_) => {}
                    None => {
                        self.seen.insert(entered, Seen::Open);
                        path.push((entered, 0));
                    }
                }
            }
            entered = loop {
                let Some((term, index)) = path.last_mut() else {
                    return Ok(());
                };
                if let Some(&argument) = machine.heap.args(*term).get(*index) {
                    *index += 1;
                    break machine.heap.deref(argument);
                }
                self.close(machine, *term)?;
                path.pop();
            };
        }
    }

    fn close(&mut self, machine: &mut Machine, term: Term) -> Outcome {
        let heap = &machine.heap;
        let is_own = |&it: &Term| matches!(self.seen.get(&heap.deref(it)), Some(Seen::Replaced(_)));
        let outcome = match heap.functor(term) {
            Some(functor) if heap.args(term).iter().any(is_own) => {
                let mut arguments = heap.args(term).to_vec();
                machine.reserve_words(2 * arguments.len() + 1)?;
                for argument in &mut arguments {
                    *argument = self.stand_in(machine, *argument)?;
                }
                Seen::Replaced(machine.heap.new_compound(functor.name, &arguments))
            }
            _ => Seen::Foreign,
        };
        self.seen.insert(term, outcome);
        Ok(())
    }

    /// What takes the place of a term that the walk has left.
    fn stand_in(&mut self, machine: &mut Machine, term: Term) -> Outcome<Term> {
        let term = machine.heap.deref(term);
        match self.seen.get(&term) {
            Some(&Seen::Replaced(new)) => Ok(new),
            _ if !term.is_var() && !term.is_compound() => Ok(term),
            _ => {
                machine.expect_room(self.holes.make_room(1) && self.parts.make_room(1))?;
                let hole = machine.heap.new_var();
                self.holes.push(hole);
                self.parts.push(term);
                Ok(hole)
            }
        }
    }
}

fn cut_out(
    machine: &mut Machine,
    term: Term,
    own: Term,
    skeleton: Term,
    holes: Term,
    parts: Term,
) -> Outcome {
    let (mut cutting, own) = (Cutting::default(), machine.heap.variables(own));
    machine.expect_room(cutting.seen.make_room(own.len() + 1))?;
    let kept = own.into_iter().map(|it| (it, Seen::Replaced(it)));
    cutting.seen.extend(kept);
    cutting.walk(machine, term)?;
    let built = cutting.stand_in(machine, term)?;
    unify_list(machine, holes, &cutting.holes)?;
    unify_list(machine, parts, &cutting.parts)?;
    machine.unify(skeleton, built)
}
