//! `left + right = sum + offset` on bounded domains: the link of which programs build long sums.

use super::linear::{Linear, Relation};
use super::propagator::Verdict;
use super::{LIMIT, Solver, Step, Variable};

#[derive(Clone, Copy)]
pub(super) struct Addition {
    left: Variable,
    right: Variable,
    sum: Variable,
    offset: i64,
}

impl Solver {
    /// The equation as an addition, if it is one. Its bounds are then too small to overflow.
    pub(super) fn as_addition(&self, linear: Linear) -> Option<Addition> {
        let [first, second, third] = self.summands[linear.summands.indices()] else {
            return None;
        };
        let fits = [first, second, third].iter().all(|summand| {
            summand.coefficient.unsigned_abs() == 1 && self.is_bounded(summand.variable)
        });
        if !fits || linear.relation != Relation::Equal || linear.total.unsigned_abs() > LIMIT as u64
        {
            return None;
        }
        let orders = [
            [first, second, third],
            [second, third, first],
            [third, first, second],
        ];
        let [left, right, sum] = orders.into_iter().find(|[left, right, sum]| {
            left.coefficient == right.coefficient && right.coefficient != sum.coefficient
        })?;
        Some(Addition {
            left: left.variable,
            right: right.variable,
            sum: sum.variable,
            offset: linear.total * left.coefficient,
        })
    }

    #[inline(always)]
    pub(super) fn run_addition(&mut self, addition: Addition) -> Step<Verdict> {
        let [left, right, sum] = [addition.left, addition.right, addition.sum];
        let [
            (left_min, left_max),
            (right_min, right_max),
            (sum_min, sum_max),
        ] = [self.bounds(left), self.bounds(right), self.bounds(sum)];
        // How far `left + right - sum` may rise from its least value, and fall from its greatest.
        let rise = addition.offset - (left_min + right_min - sum_max);
        let fall = left_max + right_max - sum_min - addition.offset;
        for (variable, min, max, up, down) in [
            (left, left_min, left_max, rise, fall),
            (right, right_min, right_max, rise, fall),
            (sum, sum_min, sum_max, fall, rise),
        ] {
            if max - min > up {
                self.set_max(variable, min + up)?;
            }
            if max - min > down {
                self.set_min(variable, max - down)?;
            }
        }
        Verdict::entailed_if(rise == 0 && fall == 0)
    }
}
