//! Tidying: removes the unreachable code, unused locals and unused labels that lowering leaves,
//! so that the Rust reads well and compiles without warnings.

use rustc_hash::FxHashSet;

use super::{Block, Expr, Function, Handler, Local, Statement};

pub fn tidy(function: &mut Function) {
    drop_unreachable(&mut function.body, &mut FxHashSet::default());
    let mut used = FxHashSet::default();
    mark_mutable(&mut function.body, &mut FxHashSet::default());
    drop_unused(&mut function.body, &mut used);
    function
        .parameters
        .iter_mut()
        .for_each(|parameter| blank_if_unused(parameter, &used));
}

/// Returns whether control can run off the end. `targets` gathers the labels that are jumped to.
fn drop_unreachable(block: &mut Block, targets: &mut FxHashSet<usize>) -> bool {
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
                targets.insert(label.number);
                false
            }
            Statement::Try(_, _, Handler::Failure(label) | Handler::Any(label)) => {
                targets.insert(label.number);
                true
            }
            Statement::Return(_) => false,
            Statement::If(..) | Statement::Switch(..) => ends.contains(&true),
            Statement::Labelled(label, body) | Statement::Loop(label, body)
                if !targets.contains(&label.number) && !ends[0] =>
            {
                kept.append(body);
                *block = kept;
                return false;
            }
            Statement::Labelled(label, body) => {
                if body.last() == Some(&Statement::Break(label.clone())) {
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
fn mark_mutable(block: &mut Block, assigned: &mut FxHashSet<usize>) {
    for statement in block.iter_mut().rev() {
        statement
            .blocks()
            .into_iter()
            .for_each(|inner| mark_mutable(inner, assigned));
        match statement {
            Statement::Assign(places, _) => note_uses(places, assigned),
            Statement::Let(local, value) if assigned.contains(&local.number) => {
                *statement = Statement::LetMut(local.clone(), value.clone())
            }
            _ => {}
        }
    }
}

fn jumps_to(block: &mut Block, target: &Local) -> bool {
    block.iter_mut().any(|statement| match statement {
        Statement::Break(label)
        | Statement::Try(_, _, Handler::Failure(label) | Handler::Any(label))
            if label == target =>
        {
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
fn drop_unused(block: &mut Block, used: &mut FxHashSet<usize>) {
    let mut kept = Vec::with_capacity(block.len());
    for mut statement in std::mem::take(block).into_iter().rev() {
        if matches!(&statement, Statement::Let(local, _) if !used.contains(&local.number)) {
            continue;
        }
        let (expressions, blocks) = statement.parts();
        blocks
            .into_iter()
            .rev()
            .for_each(|inner| drop_unused(inner, used));
        expressions
            .into_iter()
            .for_each(|expression| note_uses(expression, used));
        match &mut statement {
            Statement::Run(locals, _) | Statement::Try(locals, ..) => locals
                .iter_mut()
                .for_each(|local| blank_if_unused(local, used)),
            Statement::LetMut(local, _) | Statement::For(local, ..) => blank_if_unused(local, used),
            _ => {}
        }
        kept.push(statement);
    }
    kept.reverse();
    *block = kept;
}

fn note_uses(expression: &mut Expr, used: &mut FxHashSet<usize>) {
    match expression {
        Expr::Local(local) => used.extend([local.number]),
        Expr::Closure(parameters, body) => {
            drop_unused(body, used);
            parameters
                .iter_mut()
                .for_each(|parameter| blank_if_unused(parameter, used));
        }
        other => other
            .parts()
            .into_iter()
            .for_each(|part| note_uses(part, used)),
    }
}

fn blank_if_unused(local: &mut Local, used: &FxHashSet<usize>) {
    if !used.contains(&local.number) {
        local.name = "_".into();
    }
}
