//! The one front end for clause bodies, which the interpreter and the compiler translate from.
//!
//! Afterwards there is one control construct, the [`Choice`], every goal knows its module, and a
//! cut belongs to the nearest [`Goal::Local`] or condition around it, or else to its clause.
//!
//! `\+ a, once(b)` becomes `(a -> fail ; true), (b -> true)`.

use ferrolog_machine::Functor;

/// Whether a cut in the arguments of such a goal can reach beyond it.
#[inline(always)]
pub fn is_connective(functor: Functor) -> bool {
    matches!(
        functor,
        functor!(",", 2) | functor!(";", 2) | functor!("->", 2) | functor!("*->", 2)
    )
}

/// [`is_connective`], for a name as text.
pub fn names_connective(name: &str, arity: usize) -> bool {
    arity == 2 && matches!(name, "," | ";" | "->" | "*->")
}

/// Terms that hold a clause.
pub trait Source {
    type Term: Copy;
    /// Where a goal is read.
    type Module: Copy;

    /// The name and arguments of an atom or a compound term.
    fn callable(&self, term: Self::Term) -> Option<(&str, &[Self::Term])>;
    fn is_variable(&self, term: Self::Term) -> bool;
    fn is_same_variable(&self, left: Self::Term, right: Self::Term) -> bool;
    /// The module that an atom names.
    fn module_named(&self, term: Self::Term) -> Option<Self::Module>;
    /// Where the goals that a module passes to a built-in are read, if that is known.
    fn module_of_arguments(&self, module: Self::Module) -> Option<Self::Module>;
    /// Whether a goal means the built-in of its name there.
    fn is_builtin(&mut self, module: Self::Module, goal: Self::Term) -> bool;
}

pub enum Goal<S: Source> {
    /// Any goal that is no control construct.
    Call(S::Module, S::Term),
    /// `call/1` of a term that is not known to be a body.
    Meta(S::Module, S::Term),
    /// The unification that `\=/2` tries.
    Unify(S::Term, S::Term),
    Cut,
    Fail,
    /// Goals whose cuts reach no further than themselves.
    Local(Vec<Goal<S>>),
    Choice(Choice<S>),
}

/// Alternatives, tried in order.
pub struct Choice<S: Source> {
    pub written_as: Construct,
    pub branches: Vec<Branch<S>>,
}

#[derive(Clone, Copy)]
pub enum Construct {
    Disjunction,
    Negation,
    Once,
}

pub struct Branch<S: Source> {
    pub condition: Condition<S>,
    pub then: Vec<Goal<S>>,
}

/// How a branch is entered. An answer to a condition rules the later branches out.
pub enum Condition<S: Source> {
    Always,
    First(Vec<Goal<S>>),
    Each(Vec<Goal<S>>),
}

/// Control constructs nest deeper than the caller allows. Chains of `,` and of `;` do not count.
pub struct TooDeep;

type Goals<S> = Result<Vec<Goal<S>>, TooDeep>;

/// The goals of a body, whose constructs may nest `room` deep.
pub fn body<S: Source>(source: &mut S, module: S::Module, term: S::Term, room: usize) -> Goals<S> {
    let room = room.checked_sub(1).ok_or(TooDeep)?;
    let (mut goals, mut pending) = (Vec::new(), vec![term]);
    while let Some(term) = pending.pop() {
        match source.callable(term) {
            Some((",", &[first, second])) => pending.extend([second, first]),
            _ => goals.extend(goal(source, module, term, room)?),
        }
    }
    Ok(goals)
}

/// The goals for an argument of a built-in such as `call/1`, which is opaque to cut.
pub fn argument<S: Source>(
    source: &mut S,
    module: S::Module,
    term: S::Term,
    room: usize,
) -> Goals<S> {
    let (own, plain) = unqualified(source, term);
    match own.or_else(|| source.module_of_arguments(module)) {
        Some(module) if is_body(source, plain) => body(source, module, plain, room).map(local),
        _ => Ok(vec![Goal::Meta(module, term)]),
    }
}

/// Whether a term is the same body whatever its variables are bound to when it is called.
pub fn is_body<S: Source>(source: &S, term: S::Term) -> bool {
    let mut pending = vec![term];
    while let Some(term) = pending.pop() {
        match source.callable(unqualified(source, term).1) {
            Some((name, sides)) if names_connective(name, sides.len()) => pending.extend(sides),
            Some(("|", sides @ [_, _])) => pending.extend(sides),
            Some(_) => {}
            None => return false,
        }
    }
    true
}

/// Takes off each `Module:` whose module is an atom, and gives the innermost.
pub fn unqualified<S: Source>(source: &S, mut term: S::Term) -> (Option<S::Module>, S::Term) {
    let mut module = None;
    while let Some((":", &[qualifier, inner])) = source.callable(term)
        && let Some(named) = source.module_named(qualifier)
    {
        (module, term) = (Some(named), inner);
    }
    (module, term)
}

/// How many of a body's first goals give a term to a variable that is an argument of the head.
/// They are part of the head, as in SWI-Prolog: no goal wakes between them.
pub fn opening_goals<S: Source>(source: &S, goals: &[Goal<S>], arguments: &[S::Term]) -> usize {
    let gives = |variable, value| {
        !source.is_variable(value)
            && arguments
                .iter()
                .any(|&it| source.is_same_variable(it, variable))
    };
    let extends_head = |goal: &&Goal<S>| match goal {
        Goal::Call(_, goal) => {
            matches!(source.callable(*goal), Some(("=", &[left, right])) if gives(left, right) || gives(right, left))
        }
        _ => false,
    };
    goals.iter().take_while(extends_head).count()
}

fn goal<S: Source>(source: &mut S, module: S::Module, term: S::Term, room: usize) -> Goals<S> {
    if let (Some(module), plain) = unqualified(source, term) {
        return body(source, module, plain, room);
    }
    let Some((name, arguments)) = source.callable(term) else {
        return Ok(vec![Goal::Meta(module, term)]);
    };
    // These are the constructs that a program may define for itself.
    let may_be_redefined = matches!(name, "otherwise" | "not" | "ignore" | "forall" | "|");
    let Some(known) = known_construct(name, arguments) else {
        return Ok(vec![Goal::Call(module, term)]);
    };
    if may_be_redefined && !source.is_builtin(module, term) {
        return Ok(vec![Goal::Call(module, term)]);
    }
    let mut passed = |goal| argument(source, module, goal, room);
    Ok(vec![match known {
        Known::True => return Ok(Vec::new()),
        Known::Call(goal) => return passed(goal),
        Known::Fail => Goal::Fail,
        Known::Cut => Goal::Cut,
        Known::NotUnifiable(left, right) => negation(vec![Goal::Unify(left, right)]),
        Known::Not(goal) => negation(passed(goal)?),
        Known::Forall(generator, test) => {
            let mut counterexample = passed(generator)?;
            counterexample.push(negation(passed(test)?));
            negation(counterexample)
        }
        Known::Once(goal) => choice(
            Construct::Once,
            [(Condition::First(passed(goal)?), Vec::new())],
        ),
        Known::Ignore(goal) => {
            let tried = (Condition::First(passed(goal)?), Vec::new());
            choice(Construct::Once, [tried, (Condition::Always, Vec::new())])
        }
        // Unlike the others this is part of the body, and not read in the context.
        Known::NotProvable(goal) if is_body(source, goal) => {
            negation(body(source, module, goal, room)?)
        }
        Known::NotProvable(goal) => negation(vec![Goal::Meta(module, goal)]),
        Known::Alternatives => disjunction(source, module, term, room)?,
    }])
}

enum Known<T> {
    True,
    Fail,
    Cut,
    Alternatives,
    Call(T),
    NotProvable(T),
    Not(T),
    Once(T),
    Ignore(T),
    Forall(T, T),
    NotUnifiable(T, T),
}

fn known_construct<T: Copy>(name: &str, arguments: &[T]) -> Option<Known<T>> {
    Some(match (name, arguments) {
        ("true" | "otherwise", []) => Known::True,
        ("fail" | "false", []) => Known::Fail,
        ("!", []) => Known::Cut,
        (";" | "|" | "->" | "*->", [_, _]) => Known::Alternatives,
        ("call", &[goal]) => Known::Call(goal),
        ("\\+", &[goal]) => Known::NotProvable(goal),
        ("not", &[goal]) => Known::Not(goal),
        ("once", &[goal]) => Known::Once(goal),
        ("ignore", &[goal]) => Known::Ignore(goal),
        ("forall", &[generator, test]) => Known::Forall(generator, test),
        ("\\=", &[left, right]) => Known::NotUnifiable(left, right),
        _ => return None,
    })
}

fn choice<S: Source>(
    written_as: Construct,
    branches: impl IntoIterator<Item = (Condition<S>, Vec<Goal<S>>)>,
) -> Goal<S> {
    let branches = branches
        .into_iter()
        .map(|(condition, then)| Branch { condition, then });
    Goal::Choice(Choice {
        written_as,
        branches: branches.collect(),
    })
}

fn negation<S: Source>(tried: Vec<Goal<S>>) -> Goal<S> {
    let refuted = (Condition::First(tried), vec![Goal::Fail]);
    choice(
        Construct::Negation,
        [refuted, (Condition::Always, Vec::new())],
    )
}

/// A chain of alternatives, each with or without a condition.
fn disjunction<S: Source>(
    source: &mut S,
    module: S::Module,
    term: S::Term,
    room: usize,
) -> Result<Goal<S>, TooDeep> {
    let (mut branches, mut rest) = (Vec::new(), Some(term));
    while let Some(mut first) = rest.take() {
        if let Some((name @ (";" | "|"), &[left, right])) = source.callable(first)
            && (name == ";" || source.is_builtin(module, first))
        {
            (first, rest) = (left, Some(right));
        }
        let (condition, then) = match source.callable(first) {
            Some(("->", &[condition, then])) => (
                Condition::First(body(source, module, condition, room)?),
                then,
            ),
            Some(("*->", &[condition, then])) => (
                Condition::Each(body(source, module, condition, room)?),
                then,
            ),
            _ => (Condition::Always, first),
        };
        branches.push((condition, body(source, module, then, room)?));
    }
    Ok(choice(Construct::Disjunction, branches))
}

/// Keeps the cuts among some goals from reaching further.
fn local<S: Source>(goals: Vec<Goal<S>>) -> Vec<Goal<S>> {
    fn has_cut<S: Source>(goals: &[Goal<S>]) -> bool {
        goals.iter().any(|goal| match goal {
            Goal::Choice(choice) => choice.branches.iter().any(|it| has_cut(&it.then)),
            _ => matches!(goal, Goal::Cut),
        })
    }
    if has_cut(&goals) {
        vec![Goal::Local(goals)]
    } else {
        goals
    }
}
