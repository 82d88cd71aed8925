//! The exits of a version: the code that records its values, and what the runtime makes of them.

use std::collections::BTreeMap;

use ferrolog_core::remainder::format::{self, Action, Remainder, Template, Wire};
use ferrolog_machine::MAX_PREDICATE_ARITY;

use super::remainder::{Steps, Words};
use crate::ir::{Local, Method, Primitive, VersionId};
use crate::prolog::{Intrinsic, Mode, Predicate, Program, Term, Var};
use crate::symbolic::draft::{Draft, Expr, Slot, Statement};
use crate::symbolic::exits::{Ending, Exit, Holes, Open, Point, Position, Prelude, Saved};
use crate::symbolic::privacy::Privacy;
use crate::symbolic::specialiser::summary::Version;
use crate::symbolic::specialiser::{Execution, Places};
use crate::symbolic::state::{Binding, Value};

/// The number and the record of a version, if it can be entered.
pub type Enterable<'a> = dyn Fn(VersionId) -> Option<(usize, &'a Version)> + 'a;

/// Writes the code of each exit that is used, and returns the remainder as bytes.
pub fn write_exits(
    program: &Program,
    id: VersionId,
    version: &Version,
    code: &mut Execution,
    enterable: &Enterable<'_>,
    words: &mut Words,
) -> Vec<u8> {
    let Execution {
        draft,
        exits,
        places,
        ..
    } = code;
    if exits.all.iter().all(|exit| !exit.is_used) {
        return Vec::new();
    }
    let predicate = &program[version.pattern.predicate];
    let mut writer = Writer {
        steps: Steps::new(
            program,
            predicate,
            versions_to_try(predicate, version, places, enterable),
            words,
        ),
        predicate,
        places,
        own: enterable(id).map(|it| it.0),
        values: Values::default(),
        exits: Vec::new(),
    };
    for exit in exits.all.iter().filter(|exit| exit.is_used) {
        writer.exit(exit, id, draft);
    }
    let mut bytes = Vec::new();
    Remainder {
        steps: writer.steps.all,
        exits: writer.exits,
        origins: writer.steps.origins,
    }
    .write(&mut bytes);
    bytes
}

/// For each call, by its number, the version that it had, if its outputs are sure to be private.
fn versions_to_try(
    predicate: &Predicate,
    version: &Version,
    places: &Places,
    enterable: &Enterable<'_>,
) -> BTreeMap<usize, usize> {
    let (mut found, mut privacy) = (BTreeMap::new(), Privacy(places.start.clone()));
    if !version.summary.meets_variables {
        places
            .outputs
            .iter()
            .for_each(|&it| privacy.expose(&it.into()));
    }
    privacy.choice(&predicate.body, &mut |goal, privacy| {
        let Some((number, callee)) = places
            .callees
            .get(&goal.number)
            .and_then(|&it| enterable(it))
        else {
            return;
        };
        let (mut terms, mut outputs) = (Vec::new(), Vec::new());
        take_apart(
            privacy,
            &goal.arguments,
            &callee.pattern.modes,
            &mut terms,
            &mut outputs,
        );
        if !callee.summary.meets_variables
            || outputs.iter().all(|&it| privacy.is_private(&terms, it))
        {
            found.insert(goal.number, number);
        }
    });
    found
}

/// Gathers the inputs and outputs of a call, and the positions of the outputs among them.
fn take_apart(
    privacy: &Privacy,
    arguments: &[Term],
    modes: &[Mode],
    terms: &mut Vec<Term>,
    outputs: &mut Vec<usize>,
) {
    for (argument, mode) in arguments.iter().zip(modes) {
        match (mode, privacy.0.walk(argument).arguments()) {
            (Mode::Shape(_, modes), parts) if parts.len() == modes.len() => {
                take_apart(privacy, parts, modes, terms, outputs)
            }
            (Mode::Shape(_, modes), _) if Mode::leaves(modes).contains(&&Mode::Output) => {
                // No private variable is known to stand for them.
                outputs.push(terms.len());
                terms.extend([Term::NIL, argument.clone()]);
            }
            _ => {
                outputs.extend((*mode == Mode::Output).then_some(terms.len()));
                terms.push(argument.clone());
            }
        }
    }
}

/// The values of one exit.
#[derive(Default)]
struct Values {
    /// Each with whether it is a number that has to be boxed first.
    recorded: Vec<(Expr, bool)>,
    /// The variables that exist only in its templates.
    fresh: Vec<Var>,
}

impl Values {
    /// Fresh variables are numbered from here up. A version has fewer locals.
    const FIRST_FRESH: usize = 16_000;

    fn position(&mut self, value: Expr, is_unboxed: bool) -> usize {
        position_in(&mut self.recorded, (value, is_unboxed))
    }

    fn local(&mut self, local: Local) -> usize {
        self.position(local.into(), false)
    }

    fn of(&mut self, value: &Value) -> usize {
        let word = value
            .term
            .clone()
            .or(value.number.clone())
            .unwrap_or(Expr::UNUSED);
        self.position(word, value.term.is_none())
    }

    fn template(&mut self, words: &mut Words, point: &Point, term: &Term) -> Template {
        words.template(
            term,
            &mut |words, variable| match point.bindings.get(&variable) {
                Some(Binding::Alias(target)) => self.template(words, point, target),
                Some(Binding::Value(value)) => Template::Variable {
                    number: self.of(value),
                },
                None => Template::Variable {
                    number: Values::FIRST_FRESH + position_in(&mut self.fresh, variable),
                },
            },
        )
    }
}

fn position_in<T: PartialEq>(all: &mut Vec<T>, item: T) -> usize {
    all.iter().position(|it| *it == item).unwrap_or_else(|| {
        all.push(item);
        all.len() - 1
    })
}

struct Writer<'a> {
    steps: Steps<'a>,
    predicate: &'a Predicate,
    places: &'a Places,
    /// The number of this version, if it can be entered.
    own: Option<usize>,
    values: Values,
    exits: Vec<format::Exit>,
}

impl Writer<'_> {
    fn exit(&mut self, exit: &Exit, id: VersionId, draft: &mut Draft) {
        // What lies outside a closure is recorded by the call that it was passed to.
        let closure = exit
            .open
            .iter()
            .rposition(|it| matches!(it, Open::Closure(_)));
        let open = &exit.open[closure.map_or(0, |it| it + 1)..];
        let described = format::Exit {
            is_consumer: closure.is_some_and(|it| matches!(exit.open[it], Open::Closure(true))),
            holes: if closure.is_none() {
                self.holes(exit.holes)
            } else {
                Vec::new()
            },
            open: open
                .iter()
                .filter_map(|it| self.open(it, exit.bindings))
                .collect(),
            ending: self.ending(&exit.ending),
        };
        let run =
            |draft: &mut Draft, action| draft.push(exit.slot, Statement::Run(Vec::new(), action));
        exit.undo
            .into_iter()
            .for_each(|mark| run(draft, Expr::machine(Primitive::Unbind, [mark.into()])));
        for open in open.iter().rev() {
            if let Open::Loop(_, record, _) = open {
                run(draft, record.clone());
            }
        }
        let recorded = std::mem::take(&mut self.values).recorded;
        let values: Vec<Expr> = recorded
            .into_iter()
            .map(|it| boxed(it, draft, exit.slot))
            .collect();
        let mut leave = |operation, exit, values| {
            let number = Expr::Count(position_in(&mut self.exits, exit));
            Expr::machine(operation, [Expr::VersionNumber(id), number, values])
        };
        let is_innermost = matches!(exit.ending, Ending::At(_));
        let status = if is_innermost && values.len() <= MAX_PREDICATE_ARITY {
            leave(Primitive::Leave, described, Expr::Array(values))
        } else {
            if is_innermost {
                // The registers cannot hold the values, so an empty record comes first.
                let (holes, open) = Default::default();
                let empty = format::Exit {
                    is_consumer: false,
                    holes,
                    open,
                    ending: format::Ending::Delegation,
                };
                run(
                    draft,
                    leave(Primitive::LeaveEmpty, empty, Expr::Array(Vec::new())),
                );
            }
            leave(Primitive::LeaveCall, described, Expr::Array(values))
        };
        draft.push(exit.slot, Statement::Return(status));
    }

    fn holes(&mut self, progress: Holes) -> Vec<format::Hole> {
        let Writer { places, values, .. } = self;
        let hole = |(&output, &(first, present)): (&usize, &(Local, Local))| format::Hole {
            output,
            first: values.local(first),
            present: values.local(present),
            uncopied: places.uncopied.map(|(input, from)| format::Uncopied {
                from: values.local(from),
                to: values.local(places.parameters[input]),
                has_moved: progress == Holes::Made,
            }),
        };
        places
            .holes
            .iter()
            .filter(|_| progress != Holes::NotMade)
            .map(hole)
            .collect()
    }

    fn open(&mut self, open: &Open, bindings: usize) -> Option<format::Open> {
        let mut saved = |saved: &Saved| {
            let height = Expr::Local(saved.mark).method(Method::Height, []);
            (
                (saved.bindings != bindings).then(|| self.values.position(height, false)),
                self.point(&saved.point),
            )
        };
        Some(match open {
            Open::Scope(scope) => format::Open::Scope { scope: scope.0 },
            Open::Alternative(it) => {
                let (height, point) = saved(it);
                let bounds = it
                    .bounds
                    .iter()
                    .map(|it| self.values.position(it.clone(), false))
                    .collect();
                format::Open::Alternative {
                    height,
                    point,
                    bounds,
                }
            }
            Open::Guard(it, guard) => {
                let (height, point) = saved(it);
                format::Open::Guard {
                    height,
                    point,
                    cleanup: self.values.position(guard.cleanup.clone(), false),
                }
            }
            Open::Loop(it, _, arguments) => {
                let (height, point) = saved(it);
                format::Open::Loop {
                    height,
                    point,
                    arguments: self.templates(&it.point, arguments),
                }
            }
            Open::Catch(it, catch) => {
                let (height, recovery) = saved(it);
                let catcher = self
                    .values
                    .template(self.steps.words, &it.point, &catch.catcher);
                let [bags, has_exited] = [&catch.bags, &catch.has_exited]
                    .map(|it| self.values.position(it.clone(), false));
                format::Open::Catch {
                    height,
                    recovery,
                    catcher,
                    bags,
                    has_exited,
                }
            }
            Open::Closure(_) => return None,
        })
    }

    fn ending(&mut self, ending: &Ending) -> format::Ending {
        match ending {
            Ending::At(point) => format::Ending::At {
                point: self.point(point),
            },
            Ending::Call {
                point,
                outputs,
                is_search,
            } => format::Ending::Call {
                point: self.point(point),
                outputs: self.templates(
                    point,
                    &Vec::from_iter(outputs.iter().copied().map(Term::Var)),
                ),
                is_search: *is_search,
            },
            Ending::Answer => format::Ending::Answer,
            Ending::Delegation => format::Ending::Delegation,
        }
    }

    fn templates(&mut self, point: &Point, terms: &[Term]) -> Vec<Template> {
        terms
            .iter()
            .map(|it| self.values.template(self.steps.words, point, it))
            .collect()
    }

    fn point(&mut self, point: &Point) -> format::Point {
        let (step, incremented) = self.step(point);
        let Writer { steps, values, .. } = self;
        let template = |&number: &usize| match incremented {
            _ if steps.scopes.contains(&number) => Template::Barrier { scope: number },
            Some((variable, from))
                if variable.0 == number
                    && let Some(Binding::Value(value)) = point.bindings.get(&from) =>
            {
                Template::Successor {
                    value: values.of(value),
                }
            }
            _ => values.template(steps.words, point, &Var(number).into()),
        };
        let saved = steps.all[step].saved.iter().map(template).collect();
        let outputs = Vec::from_iter(self.places.outputs.iter().copied().map(Term::Var));
        format::Point {
            step,
            saved,
            outputs: self.templates(point, &outputs),
        }
    }

    /// The step for a point, and any variable that is there one more than another.
    fn step(&mut self, point: &Point) -> (usize, Option<(Var, Var)>) {
        let (words, mut then, mut incremented) = (&mut *self.steps.words, point.position, None);
        let action = match &point.prelude {
            None => return (self.steps.positions[&then], None),
            Some(Prelude::Unify(left, right)) => {
                let mut both = words.templates(&[left.clone(), right.clone()]);
                Action::Unify {
                    right: both.swap_remove(1),
                    left: both.swap_remove(0),
                }
            }
            Some(Prelude::Throw(ball)) => {
                words.builtin(Intrinsic::Throw.name(), std::slice::from_ref(ball))
            }
            Some(Prelude::RestOfRange(arguments)) => {
                incremented = arguments[0].as_var().map(|it| (it, it));
                words.builtin(Intrinsic::Between.name(), arguments)
            }
            Some(Prelude::Again(start)) => {
                (incremented, then) = (*start, Position::Done(self.predicate.body.scope));
                words.call(
                    self.predicate,
                    self.own,
                    &Vec::from_iter(self.predicate.parameters().map(Term::Var)),
                )
            }
        };
        (
            self.steps.prelude(action, self.steps.positions[&then]),
            incremented,
        )
    }
}

fn boxed((value, is_unboxed): (Expr, bool), draft: &mut Draft, slot: Slot) -> Expr {
    if !is_unboxed {
        return value;
    }
    let number = draft.local("number");
    draft.push(
        slot,
        Statement::Run(vec![number], Expr::machine(Primitive::BoxedAnyway, [value])),
    );
    number.into()
}
