//! `Goal =.. [Name, X], call(Goal)` calls `call(Name, X)`: dispatchers know the atoms that name goals.

use crate::prolog::{Choice, Intrinsic, Kind, Name, Program, Term};

/// The most arguments of `call/N` in every dialect.
const MOST_PARTS: usize = 8;

pub fn call_by_parts(mut program: Program) -> Program {
    program
        .predicates
        .iter_mut()
        .for_each(|it| within(&mut it.body));
    program
}

fn within(choice: &mut Choice) {
    for branch in &mut choice.branches {
        for index in 0..branch.len() {
            branch[index].nested_mut().iter_mut().for_each(within);
            if let [.., made, call] = &mut branch[..=index]
                && made.intrinsic() == Some(Intrinsic::Univ)
                && matches!(call.kind, Kind::Apply)
                && call.arguments[..] == made.arguments[..1]
                && let Some(parts) =
                    elements(&made.arguments[1]).filter(|it| (2..=MOST_PARTS).contains(&it.len()))
            {
                call.arguments = parts;
            }
        }
    }
}

fn elements(mut list: &Term) -> Option<Vec<Term>> {
    let mut found = Vec::new();
    while let Term::Compound(Name::Cons, cell) = list {
        found.push(cell[0].clone());
        list = &cell[1];
    }
    (*list == Term::NIL).then_some(found)
}
