//! Translates grammar rules.
//!
//! Each nonterminal gets two more arguments: the input before it and after it. The result is
//! steadfast: what is left is unified only after any cut or goal in braces has run.
//! `a --> [x], b, !.` becomes `a([x|S1], S) :- b(S1, S2), !, S2 = S.`

use ferrolog_machine::STEP_WORDS;
use ferrolog_machine::headroom::Buffer;
use ferrolog_syntax::Dialect;

use super::terms::{Malformed, Rewritten, Shape, Terms};

enum Step<Id> {
    /// A part of a body, with the input before and after it.
    Translate(Id, Id, Id),
    /// Joins the last two results with a control construct.
    Join(&'static str, Id),
    /// Negates the last result, which consumes nothing.
    Negate(Id, Id, Id),
    Qualify(Id, Id),
}

/// The clause for `head --> body`.
pub(super) fn translate_rule<T: Terms>(
    terms: &mut T,
    dialect: Dialect,
    head: T::Id,
    body: T::Id,
) -> Rewritten<T::Id> {
    let (mut before, after) = (terms.variable(head), terms.variable(head));
    let (nonterminal, goal) = if let Some([nonterminal, pushback]) = terms.parts(head, ",") {
        let rest = terms.variable(head);
        let goal = translate_body(terms, dialect, body, before, rest)?;
        let restore = if is_open(terms, dialect, pushback) {
            appending(terms, [pushback, rest, after])
        } else {
            let restored = terminals(terms, pushback, rest)?;
            terms.compound("=", &[after, restored], pushback)
        };
        (
            nonterminal,
            Some(terms.compound(",", &[goal, restore], body)),
        )
    } else {
        // Leading terminals go into the head, where they select the clause.
        let (first, rest) = match terms.parts(body, ",") {
            Some([first, rest]) => (first, Some(rest)),
            None => (body, None),
        };
        if matches!(terms.shape(first), Shape::List | Shape::Text(_))
            && !is_open(terms, dialect, first)
        {
            let middle = if rest.is_some() { before } else { after };
            before = terminals(terms, first, middle)?;
            let goal = rest.map(|rest| translate_body(terms, dialect, rest, middle, after));
            (head, goal.transpose()?)
        } else {
            (
                head,
                Some(translate_body(terms, dialect, body, before, after)?),
            )
        }
    };
    let (module, plain) = terms.unqualified(nonterminal);
    let mut extended = match terms.shape(plain) {
        Shape::Callable(name, mut arguments) => {
            arguments.extend([before, after]);
            terms.compound(&name, &arguments, plain)
        }
        Shape::Variable => return Err(Malformed::Unbound(plain)),
        _ => return Err(Malformed::NotCallable(plain)),
    };
    if let Some(module) = module {
        extended = terms.qualified(&module, extended);
    }
    Ok(goal.map_or(extended, |goal| {
        terms.compound(":-", &[extended, goal], head)
    }))
}

/// Whether `phrase/2,3` wants lists. GNU Prolog lets a grammar thread any state.
pub(super) fn checks_input(dialect: Dialect) -> bool {
    dialect.choices().phrase_checks_lists
}

/// Whether a callable part of a body is a nonterminal, and not a control construct.
pub(super) fn is_nonterminal(name: &str, arity: usize) -> bool {
    !matches!(
        (name, arity),
        ("," | ";" | "|" | "->" | "*->" | ":", 2) | ("\\+" | "{}", 1) | ("!" | "{}", 0)
    )
}

/// The goal that holds when `body` spans the input from `before` to `after`.
pub(super) fn translate_body<T: Terms>(
    terms: &mut T,
    dialect: Dialect,
    body: T::Id,
    before: T::Id,
    after: T::Id,
) -> Rewritten<T::Id> {
    let mut pending = vec![Step::Translate(body, before, after)];
    let mut done = Vec::new();
    for _ in 0..terms.step_limit() {
        if !(terms.make_room(STEP_WORDS) && pending.make_room(3) && done.make_room(1)) {
            return Err(Malformed::Cyclic(body));
        }
        let goal = match pending.pop() {
            None => return Ok(done[0]),
            Some(Step::Translate(part, before, after))
                if matches!(terms.shape(part), Shape::List) && is_open(terms, dialect, part) =>
            {
                appending(terms, [part, after, before])
            }
            Some(Step::Translate(part, before, after)) => {
                match translate_part(terms, part, [before, after], &mut pending)? {
                    Some(goal) => goal,
                    None => continue,
                }
            }
            Some(Step::Join(name, like)) => {
                let parts = done.split_off(done.len() - 2);
                terms.compound(name, &parts, like)
            }
            Some(Step::Negate(like, before, after)) => {
                let inner = done.split_off(done.len() - 1);
                let negation = terms.compound("\\+", &inner, like);
                without_input(terms, negation, before, after)
            }
            Some(Step::Qualify(module, like)) => {
                let inner = done.split_off(done.len() - 1);
                terms.compound(":", &[module, inner[0]], like)
            }
        };
        done.push(goal);
    }
    Err(Malformed::Cyclic(body))
}

/// The goal for a leaf. A control construct queues its parts instead.
fn translate_part<T: Terms>(
    terms: &mut T,
    part: T::Id,
    [before, after]: [T::Id; 2],
    pending: &mut Vec<Step<T::Id>>,
) -> Result<Option<T::Id>, Malformed<T::Id>> {
    let (name, mut arguments) = match terms.shape(part) {
        Shape::Callable(name, arguments) => (name, arguments),
        Shape::Variable => ("phrase".into(), vec![part]),
        Shape::Number(_) => return Err(Malformed::NotCallable(part)),
        Shape::List | Shape::Text(_) => {
            let list = terminals(terms, part, after)?;
            return Ok(Some(terms.compound("=", &[before, list], part)));
        }
    };
    let mut in_sequence = |name, first, second| {
        let middle = terms.variable(part);
        [
            Step::Join(name, part),
            Step::Translate(second, middle, after),
            Step::Translate(first, before, middle),
        ]
    };
    match (name.as_str(), &arguments[..]) {
        (",", &[first, second]) => pending.extend(in_sequence(",", first, second)),
        ("->", &[first, second]) => pending.extend(in_sequence("->", first, second)),
        ("*->", &[first, second]) => pending.extend(in_sequence("*->", first, second)),
        (";" | "|", &[either, or]) => pending.extend([
            Step::Join(";", part),
            Step::Translate(or, before, after),
            Step::Translate(either, before, after),
        ]),
        ("\\+", &[inner]) => pending.extend([
            Step::Negate(part, before, after),
            Step::Translate(inner, before, terms.variable(part)),
        ]),
        (":", &[module, inner]) => pending.extend([
            Step::Qualify(module, part),
            Step::Translate(inner, before, after),
        ]),
        ("{}", &[goal]) => return Ok(Some(without_input(terms, goal, before, after))),
        ("{}", []) => return Ok(Some(terms.compound("=", &[before, after], part))),
        ("!", []) => return Ok(Some(without_input(terms, part, before, after))),
        _ => {
            arguments.extend([before, after]);
            return Ok(Some(terms.compound(&name, &arguments, part)));
        }
    }
    Ok(None)
}

fn without_input<T: Terms>(terms: &mut T, goal: T::Id, before: T::Id, after: T::Id) -> T::Id {
    let same = terms.compound("=", &[before, after], goal);
    terms.compound(",", &[goal, same], goal)
}

/// Whether these terminals are known only when the rule runs, and the dialect allows that.
fn is_open<T: Terms>(terms: &T, dialect: Dialect, list: T::Id) -> bool {
    dialect.choices().open_terminals && matches!(terms.elements(list), Err(Malformed::Unbound(_)))
}

fn appending<T: Terms>(terms: &mut T, lists: [T::Id; 3]) -> T::Id {
    let goal = terms.compound("append", &lists, lists[0]);
    terms.qualified("lists", goal)
}

/// The terminals of a list or a string, followed by `tail`.
fn terminals<T: Terms>(terms: &mut T, list: T::Id, tail: T::Id) -> Rewritten<T::Id> {
    let elements = match terms.shape(list) {
        Shape::Text(text) => {
            let code = |character: char| terms.integer(character.into(), list);
            text.chars().map(code).collect()
        }
        _ => terms.elements(list)?,
    };
    if !terms.make_room(2 * elements.len()) {
        return Err(Malformed::Cyclic(list));
    }
    Ok(terms.list(&elements, Some(tail), list))
}
