//! How many modes each predicate may have. Only it and those that it recurses with decide that.

use crate::analyse::Analysis;
use crate::prolog::{PredicateNumber, Program, Role};

/// A library predicate that takes a closure or a selector has this many times the modes, for all its callers'.
const CLOSURE_FACTOR: usize = 8;

/// By predicate. With none, all its calls share one mode.
pub fn mode_limits(program: &Program, analysis: &Analysis) -> Vec<usize> {
    let thresholds = &program.settings.thresholds;
    let mut limits = vec![0; program.predicates.len()];
    let takes_closure = |id: PredicateNumber| {
        program[id].role == Role::Library
            && (0..program[id].arity).any(|it| {
                analysis.is_closure_parameter(id, it) || analysis.is_selector_parameter(id, it)
            })
    };
    for group in &analysis.groups {
        let size: usize = group.iter().map(|&id| program[id].body.size()).sum();
        let limit = thresholds
            .most_modes
            .min(thresholds.room_for_modes / size.max(1));
        for &id in group {
            limits[id.0] = match program[id].role {
                // Each mode of a switch is one of all its targets. A goal alone shows next to none.
                Role::Dispatcher if program[id].arity == 1 => 0,
                Role::Dispatcher => thresholds.most_modes / 2,
                _ if takes_closure(id) => thresholds.most_modes * CLOSURE_FACTOR,
                _ => limit,
            };
        }
    }
    limits
}
