//! Domains as terms, such as `1..3 \/ 7..sup`.

use ferrolog_core::arguments::expect_integer;
use ferrolog_core::errors;
use ferrolog_machine::{Heap, Term, View};

use super::solver::ranges::{complement, intersection, normalise};
use super::solver::{Failure, INF, LIMIT, Range, SUP};
use super::store::{Posted, Session};

enum Step {
    Visit(Term),
    Union,
    Intersection,
    Complement,
}

/// A range between two integers, which have saturated if they were big. An end beyond every
/// value is as good as none.
pub(super) fn range_between(low: i64, high: i64) -> Posted<Range> {
    if low <= high && (low >= LIMIT || high <= -LIMIT) {
        return Err(Failure::Overflow.into());
    }
    Ok((
        if low <= -LIMIT { INF } else { low },
        if high >= LIMIT { SUP } else { high },
    ))
}

impl Session<'_> {
    fn read_bound(&mut self, bound: Term, domain: Term) -> Posted<i64> {
        Ok(match self.machine.heap.view(bound) {
            View::Atom(atom!("inf")) => INF,
            View::Atom(atom!("sup")) => SUP,
            View::Int(_) | View::BigInt | View::Var => expect_integer(self.machine, bound)?,
            _ => {
                return Err(
                    errors::domain_error(self.machine, atom!("clpfd_domain"), domain).into(),
                );
            }
        })
    }

    /// The set that a domain stands for. SICStus also has `/\`, `\` and `{1,2}`.
    pub(super) fn read_domain(&mut self, domain: Term) -> Posted<Vec<Range>> {
        let (mut steps, mut sets) = (vec![Step::Visit(domain)], Vec::<Vec<Range>>::new());
        let pop = |sets: &mut Vec<Vec<Range>>| {
            let mut set = sets.pop().unwrap_or_default();
            normalise(&mut set);
            set
        };
        while let Some(step) = steps.pop() {
            self.take_step(steps.len(), domain)?;
            let set = match step {
                Step::Complement => complement(&pop(&mut sets)),
                Step::Intersection => intersection(&pop(&mut sets), &pop(&mut sets)),
                Step::Union => {
                    let (first, second) = (
                        sets.pop().unwrap_or_default(),
                        sets.pop().unwrap_or_default(),
                    );
                    let (mut longer, shorter) = if first.len() > second.len() {
                        (first, second)
                    } else {
                        (second, first)
                    };
                    longer.extend(shorter);
                    longer
                }
                Step::Visit(term) => match self.visit_domain(term, domain, &mut steps)? {
                    Some(range) => vec![range],
                    None => continue,
                },
            };
            sets.push(set);
        }
        Ok(pop(&mut sets))
    }

    fn visit_domain(
        &mut self,
        term: Term,
        domain: Term,
        steps: &mut Vec<Step>,
    ) -> Posted<Option<Range>> {
        let heap = &self.machine.heap;
        let step = match heap.functor(term) {
            Some(functor!("\\/", 2) | functor!(",", 2)) => Step::Union,
            Some(functor!("/\\", 2)) => Step::Intersection,
            Some(functor!("\\", 1)) => Step::Complement,
            Some(functor!("{}", 1)) => {
                steps.push(Step::Complement);
                Step::Complement
            }
            Some(functor!("{}", 0)) => return Ok(Some((1, 0))),
            Some(functor!("..", 2)) => {
                let (low, high) = (heap.arg(term, 0), heap.arg(term, 1));
                return range_between(
                    self.read_bound(low, domain)?,
                    self.read_bound(high, domain)?,
                )
                .map(Some);
            }
            Some(_) => {
                return Err(
                    errors::domain_error(self.machine, atom!("clpfd_domain"), domain).into(),
                );
            }
            None => {
                let value = self.read_bound(term, domain)?;
                return range_between(value, value).map(Some);
            }
        };
        steps.push(step);
        steps.extend(heap.args(term).iter().map(|&part| Step::Visit(part)));
        Ok(None)
    }
}

/// A bound as a term.
pub(super) fn bound_term(bound: i64) -> Term {
    match bound {
        INF => atom!("inf").term(),
        SUP => atom!("sup").term(),
        _ => Term::int(bound.clamp(Term::MIN_INT, Term::MAX_INT)),
    }
}

/// A set as a term. An empty one is `1..0`.
pub(super) fn domain_term(heap: &mut Heap, set: &[Range]) -> Term {
    let mut domain = None;
    for &(low, high) in if set.is_empty() { &[(1, 0)] } else { set } {
        let part = if low == high && set.len() > 1 {
            bound_term(low)
        } else {
            heap.new_compound(atom!(".."), &[bound_term(low), bound_term(high)])
        };
        domain = Some(domain.map_or(part, |before| {
            heap.new_compound(atom!("\\/"), &[before, part])
        }));
    }
    domain.unwrap_or(Term::NIL)
}
