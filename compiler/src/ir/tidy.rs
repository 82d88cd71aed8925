//! Tidying: removes the unreachable code, unused locals and unused labels that lowering leaves,
//! so that the Rust reads well and compiles without warnings.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use super::{Block, Expr, Function, Handler, Label, Local, Statement};

pub fn tidy(function: &mut Function) {
    drop_unreachable(&mut function.body, &mut FxHashSet::default());
    mark_mutable(&mut function.body, &mut Uses::default());
    let mut uses = Uses::default();
    drop_unused(&mut function.body, &mut uses);
    uses.note_bound(&function.parameters);
    function.unused = uses.unused;
}

#[derive(Default)]
struct Uses {
    used: FxHashSet<Local>,
    unused: BTreeSet<Local>,
}

impl Uses {
    /// Comes to the place where some locals are bound, after all their uses.
    fn note_bound(&mut self, locals: &[Local]) {
        self.unused
            .extend(locals.iter().filter(|local| !self.used.contains(local)));
    }
}

/// Returns whether control can run off the end. `targets` gathers the labels that are jumped to.
fn drop_unreachable(block: &mut Block, targets: &mut FxHashSet<Label>) -> bool {
    let mut kept = Vec::with_capacity(block.len());
    let mut goes_on = true;
    for mut statement in std::mem::take(block) {
        let ends: Vec<bool> = statement
            .blocks()
            .into_iter()
            .map(|inner| drop_unreachable(inner, targets))
            .collect();
        goes_on = match &mut statement {
            Statement::Break(label) | Statement::Continue(label) => {
                targets.insert(*label);
                false
            }
            Statement::Try(_, _, Handler::Any(label)) => {
                targets.insert(*label);
                true
            }
            Statement::Return(_) => false,
            Statement::If(..) | Statement::Switch(..) => ends.contains(&true),
            Statement::Labelled(label, body) | Statement::Loop(label, body)
                if !targets.contains(label) && !ends[0] =>
            {
                kept.append(body);
                *block = kept;
                return false;
            }
            Statement::Labelled(label, body) => {
                if body.last() == Some(&Statement::Break(*label)) {
                    body.pop();
                }
                if !jumps_to(body, label) {
                    kept.append(body);
                    continue;
                }
                true
            }
            Statement::Loop(..) => false,
            _ => true,
        };
        kept.push(statement);
        if !goes_on {
            break;
        }
    }
    *block = kept;
    goes_on
}

/// Declares mutable the locals that are assigned to.
fn mark_mutable(block: &mut Block, assigned: &mut Uses) {
    for statement in block.iter_mut().rev() {
        statement
            .blocks()
            .into_iter()
            .for_each(|inner| mark_mutable(inner, assigned));
        match statement {
            Statement::Assign(places, _) => note_uses(places, assigned),
            Statement::Let(local, value) if assigned.used.contains(local) => {
                *statement = Statement::LetMut(*local, value.clone())
            }
            _ => {}
        }
    }
}

fn jumps_to(block: &mut Block, target: &Label) -> bool {
    block.iter_mut().any(|statement| match statement {
        Statement::Break(label) | Statement::Try(_, _, Handler::Any(label)) if label == target => {
            true
        }
        other => other
            .parts()
            .1
            .into_iter()
            .any(|inner| jumps_to(inner, target)),
    })
}

/// Goes backwards, so that every use of a local has been seen before its definition.
fn drop_unused(block: &mut Block, uses: &mut Uses) {
    let mut kept = Vec::with_capacity(block.len());
    for mut statement in std::mem::take(block).into_iter().rev() {
        if matches!(&statement, Statement::Let(local, _) if !uses.used.contains(local)) {
            continue;
        }
        let (expressions, blocks) = statement.parts();
        blocks
            .into_iter()
            .rev()
            .for_each(|inner| drop_unused(inner, uses));
        expressions
            .into_iter()
            .for_each(|expression| note_uses(expression, uses));
        match &mut statement {
            Statement::Run(locals, _) | Statement::Try(locals, ..) => uses.note_bound(locals),
            Statement::LetMut(local, _) | Statement::For(local, ..) => uses.note_bound(&[*local]),
            _ => {}
        }
        kept.push(statement);
    }
    kept.reverse();
    *block = kept;
}

fn note_uses(expression: &mut Expr, uses: &mut Uses) {
    match expression {
        Expr::Local(local) => uses.used.extend([*local]),
        Expr::Closure(parameters, body) => {
            drop_unused(body, uses);
            uses.note_bound(parameters);
        }
        other => other
            .parts()
            .into_iter()
            .for_each(|part| note_uses(part, uses)),
    }
}
