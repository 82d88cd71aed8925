//! Annotating: each goal gets its number, and each call the arguments that are private.

use std::collections::BTreeMap;

use crate::prolog::{Program, Term};
use crate::symbolic::privacy::Privacy;

pub fn annotate(mut program: Program) -> Program {
    for predicate in &mut program.predicates {
        let mut count = 0;
        predicate.body.visit_mut(&mut |goal| {
            count += 1;
            goal.number = count;
        });
        let (mut masks, mut privacy) = (BTreeMap::new(), Privacy::default());
        predicate
            .parameters()
            .for_each(|it| privacy.expose(&Term::Var(it)));
        privacy.choice(&predicate.body, &mut |goal, privacy| {
            let positions = (0..goal.arguments.len().min(63))
                .filter(|&it| privacy.is_private(&goal.arguments, it));
            masks.insert(goal.number, positions.fold(0, |mask, it| mask | 1 << it));
        });
        predicate
            .body
            .visit_mut(&mut |goal| goal.private = masks.get(&goal.number).copied().unwrap_or(0));
    }
    program
}
