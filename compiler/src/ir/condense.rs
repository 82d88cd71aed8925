//! Condensing: says in one statement what lowering has said in several, for the reader.
//!
//! A value that is only dereferenced for its one use, or only loaded to be assigned, goes in its
//! place; a run of list cells becomes one list; and a note goes if no code follows it.

use rustc_hash::FxHashMap;

use super::{Block, Expr, Function, Local, Primitive, Statement, Symbol};

/// How far back a definition is looked for.
const WINDOW: usize = 8;

type Uses = FxHashMap<Local, usize>;

pub fn condense(function: &mut Function) {
    let mut uses = Uses::default();
    count_in_block(&mut function.body, &mut uses);
    condense_block(&mut function.body, &uses);
    function.size = size(&mut function.body);
}

fn size(block: &mut Block) -> usize {
    let statements = block
        .iter_mut()
        .filter(|it| !matches!(it, Statement::Note(_)));
    statements
        .map(|it| 1 + it.blocks().into_iter().map(size).sum::<usize>())
        .sum()
}

fn count_in_block(block: &mut Block, uses: &mut Uses) {
    for statement in block {
        statement
            .parts()
            .0
            .into_iter()
            .for_each(|it| count(it, uses));
        statement
            .blocks()
            .into_iter()
            .for_each(|it| count_in_block(it, uses));
    }
}

fn count(expression: &mut Expr, uses: &mut Uses) {
    match expression {
        Expr::Local(local) => *uses.entry(*local).or_default() += 1,
        other => other.parts().into_iter().for_each(|it| count(it, uses)),
    }
}

fn condense_block(block: &mut Block, uses: &Uses) {
    let mut kept: Block = Vec::with_capacity(block.len());
    for mut statement in std::mem::take(block) {
        statement
            .blocks()
            .into_iter()
            .for_each(|it| condense_block(it, uses));
        if matches!(statement, Statement::Note(_)) {
            kept.pop_if(|it| matches!(it, Statement::Note(_)));
        }
        while take_definition(&mut kept, &mut statement, uses) {}
        extend_list(&mut kept, &mut statement, uses);
        kept.push(statement);
    }
    kept.pop_if(|it| matches!(it, Statement::Note(_)));
    *block = kept;
}

/// Whether it changes nothing, and so needs the machine only to look at.
fn only_reads(expression: &Expr) -> bool {
    use Primitive::{Arg, Deref, Head, Tail};
    match expression {
        Expr::Local(_) | Expr::Term(_) | Expr::Functor(..) | Expr::Count(_) | Expr::Mask(_) => true,
        Expr::Symbol(symbol) => *symbol != Symbol::Machine,
        Expr::Machine(Deref | Head | Tail | Arg, parts) | Expr::Array(parts) => {
            parts.iter().all(only_reads)
        }
        Expr::Method(receiver, _, parts) => only_reads(receiver) && parts.iter().all(only_reads),
        Expr::Binary(left, _, right) => only_reads(left) && only_reads(right),
        Expr::Not(inner) => only_reads(inner),
        _ => false,
    }
}

/// Whether nothing changes before its operands have all been read.
fn reads_first(expression: &Expr) -> bool {
    match expression {
        Expr::Not(inner) => reads_first(inner),
        Expr::Machine(_, parts) | Expr::Jump(_, parts) => parts.iter().all(only_reads),
        other => only_reads(other),
    }
}

fn use_of(local: Local, expression: &mut Expr) -> Option<&mut Expr> {
    if *expression == Expr::Local(local) {
        return Some(expression);
    }
    expression
        .parts()
        .into_iter()
        .find_map(|it| use_of(local, it))
}

/// Moves one definition from the end of the earlier statements into this one.
fn take_definition(earlier: &mut Block, statement: &mut Statement, uses: &Uses) -> bool {
    let is_assignment = matches!(statement, Statement::Assign(Expr::Local(_), Expr::Local(_)));
    let (Statement::If(value, ..)
    | Statement::Let(_, value)
    | Statement::Run(_, value)
    | Statement::Assign(_, value)
    | Statement::Return(value)) = statement
    else {
        return false;
    };
    let (mut assigned, start) = (Vec::new(), earlier.len().saturating_sub(WINDOW));
    for index in (start..earlier.len())
        .rev()
        .take_while(|_| reads_first(value))
        .collect::<Vec<_>>()
    {
        match &mut earlier[index] {
            Statement::Let(local, defined) if only_reads(defined) => {
                let is_worthwhile =
                    is_assignment || matches!(defined, Expr::Machine(Primitive::Deref, _));
                let is_intact = assigned.iter().all(|&it| use_of(it, defined).is_none());
                if is_worthwhile
                    && is_intact
                    && uses.get(local) == Some(&1)
                    && let Some(place) = use_of(*local, value)
                {
                    std::mem::swap(place, defined);
                    earlier.remove(index);
                    return true;
                }
            }
            Statement::Assign(Expr::Local(place), other) if only_reads(other) => {
                assigned.push(*place)
            }
            _ => break,
        }
    }
    false
}

/// Makes one statement of a list cell and the list just before it, which is its tail.
fn extend_list(earlier: &mut Block, statement: &mut Statement, uses: &Uses) {
    if let Statement::Run(_, cell) = statement
        && let Expr::Machine(Primitive::Cons, parts) = cell
        && let [head @ (Expr::Local(_) | Expr::Term(_)), Expr::Local(tail)] = &parts[..]
        && uses.get(tail) == Some(&1)
        && let Some(Statement::Run(
            results,
            Expr::Machine(Primitive::Cons | Primitive::List, inner),
        )) = earlier.last()
        && results[..] == [*tail]
    {
        let elements = match &inner[0] {
            Expr::Array(elements) => &elements[..],
            only => std::slice::from_ref(only),
        };
        let elements = Expr::Array([std::slice::from_ref(head), elements].concat());
        *cell = Expr::machine(Primitive::List, [elements, inner[1].clone()]);
        earlier.pop();
    }
}
