//! Loops: over a table's rows, a range or a generator, around the goals that follow; and over a
//! goal's answers.

use std::collections::BTreeSet;

use ferrolog_core::builtin::{Builtin, Property};

use super::{After, Specialiser};
use crate::ir::{Arithmetic, BuiltinCode, Local, Member, Method, Primitive, Symbol};
use crate::prolog::{Choice, Comparator, Link, Name, PredicateNumber, Term, Var};
use crate::settings::Optimisation;
use crate::symbolic::arithmetic::Evaluated;
use crate::symbolic::draft::{Expr, Statement};
use crate::symbolic::executor::Executor;
use crate::symbolic::state::{AbstractTerm, Ended, Flow, Known, State, Value};

/// How many different keys a column has.
fn keys_in(rows: &[Vec<Term>], column: usize) -> usize {
    rows.iter()
        .map(|row| row[column].key())
        .collect::<BTreeSet<_>>()
        .len()
}

impl<'a> Specialiser<'a, '_> {
    /// A few facts are better as code when a given argument picks one.
    pub fn prefers_table(&self, id: PredicateNumber, arguments: &[Term]) -> bool {
        let predicate = &self.code.program[id];
        let Some(rows) = &predicate.rows else {
            return false;
        };
        let picks_one = |(column, argument): (usize, &Term)| {
            self.code.is_taken_for_ground(argument) && keys_in(rows, column) == rows.len()
        };
        predicate.is_table()
            || (self.code.allows(Optimisation::Tables)
                && !arguments.iter().enumerate().any(picks_one))
    }

    pub fn table(&mut self, id: PredicateNumber, arguments: &[Term]) -> Flow {
        let rows = self.code.program[id].rows.clone().unwrap_or_default();
        if !self.code.allows(Optimisation::Tables) {
            return Err(self.code.bail());
        }
        self.code.count(Optimisation::Tables);
        self.footprint.tables.insert(id);
        let is_ground: Vec<bool> = arguments
            .iter()
            .map(|argument| self.code.is_taken_for_ground(argument))
            .collect();
        let may_be_given = |column: &usize| {
            is_ground[*column] || self.code.state.value(&arguments[*column]).is_some()
        };
        let key = (0..arguments.len())
            .rev()
            .filter(may_be_given)
            .max_by_key(|&column| (is_ground[column], keys_in(&rows, column)));
        let table = Expr::Member(Some(id), Member::Table);
        let candidates = match key {
            Some(column) => {
                let word = self.code.inspect(&arguments[column]);
                table.method(
                    if is_ground[column] {
                        Method::Matching
                    } else {
                        Method::Possible
                    },
                    [Expr::MACHINE, Expr::Count(column), word],
                )
            }
            None => table.method(Method::Rows, []),
        };
        let given = |row: &Vec<Term>| {
            row.iter()
                .zip(&is_ground)
                .filter(|(_, is_ground)| **is_ground)
                .map(|(cell, _)| cell.clone())
                .collect::<Vec<_>>()
        };
        let has_one_answer = rows.iter().map(given).collect::<BTreeSet<_>>().len() == rows.len();
        let outer = self.code.state.fail;
        if !has_one_answer {
            self.code.poll();
        }
        let row = self.each("row", candidates, Executor::fail);
        // Cells that can fail come first.
        let mut columns: Vec<usize> = (0..arguments.len()).collect();
        columns.sort_by_key(|&column| !is_ground[column]);
        for column in columns {
            let cells = || rows.iter().map(|row| &row[column]);
            if key == Some(column) && is_ground[column] && cells().all(Term::is_word) {
                continue;
            }
            let known = if cells().all(|cell| matches!(cell, Term::Int(_))) {
                Known::Int
            } else {
                Known::Bound
            };
            let guess = cells()
                .map(AbstractTerm::of_cells)
                .fold(AbstractTerm::default(), AbstractTerm::join);
            let cell = self.code.compute(
                &self.code.hint_for(&arguments[column]),
                Expr::Index(Box::new(row.into()), column),
            );
            self.code
                .unify_with(&arguments[column], Value::new(cell, known, guess))?;
        }
        // No other row can match, now that the given cells have been seen to be ground.
        if has_one_answer {
            self.code.state.fail = outer;
        }
        Ok(())
    }

    /// Goes on inside a loop over the matching facts of a predicate that is not static.
    /// They cannot change meanwhile, since nothing with an effect runs before the loop is left.
    pub fn dynamic_facts(&mut self, name: &Link, arguments: &[Term]) {
        arguments
            .iter()
            .for_each(|argument| self.check_ground(argument));
        // A new variable that stands alone in one argument is never made: the row gives its value.
        let state = &self.code.state;
        let leaves: Vec<Var> = arguments
            .iter()
            .flat_map(|it| state.leaves_of(it))
            .collect();
        let is_single = |variable: &Var| leaves.iter().filter(|&it| it == variable).count() == 1;
        let wanted: Vec<Option<Var>> = arguments
            .iter()
            .map(|it| state.fresh(it).filter(is_single))
            .collect();
        let given = arguments
            .iter()
            .zip(&wanted)
            .filter(|(_, wanted)| wanted.is_none());
        let (words, results) = self.pass_to_runtime(&Vec::from_iter(given.map(|it| it.0.clone())));
        let mut words = words.into_iter();
        let word = |wanted: &Option<Var>| {
            wanted
                .is_none()
                .then(|| words.next())
                .flatten()
                .unwrap_or(Expr::Symbol(Symbol::VarKey))
        };
        let words = Expr::Array(wanted.iter().map(word).collect());
        let code = &mut self.code;
        code.note_call();
        let opened = code.checked(
            "opened",
            Expr::machine(
                Primitive::Facts,
                [Expr::Linked(name.clone(), arguments.len()), words],
            ),
        );
        let (facts, each, (inside, body)) =
            (code.local("facts"), code.label("each"), code.new_block());
        code.emit(Statement::LetMut(facts, opened));
        let mark = code.mark();
        code.emit(Statement::Loop(each, body));
        code.state.slot = inside;
        code.poll();
        let row = code.local("row");
        code.attempt(
            vec![row],
            Expr::Local(facts).method(Method::Next, [Expr::MACHINE]),
        );
        code.try_block("next", &mark);
        code.emit_into(inside, Statement::Continue(each));
        code.note_call();
        code.note_binding();
        let unknown = code.unknown;
        results.iter().for_each(|result| {
            code.state
                .value_mut(result)
                .into_iter()
                .for_each(|value| value.guess = unknown)
        });
        for (column, variable) in wanted.into_iter().enumerate() {
            if let Some(variable) = variable {
                let cell = code.compute(
                    &code.hint_for(&variable.into()),
                    Expr::Index(Box::new(row.into()), column),
                );
                code.state
                    .define(variable, Value::new(cell, Known::Nothing, unknown));
            }
        }
    }

    /// Whether a call is one that a generator's record expects to give several answers.
    pub fn is_worth_a_loop(&self, builtin: &Builtin, arguments: &[Term]) -> bool {
        let fits = |mode: &&str| {
            let mut marked = mode.chars().zip(arguments);
            marked.all(|(mark, argument)| mark != '-' || self.code.state.fresh(argument).is_some())
        };
        builtin.properties.iter().all(|property| match property {
            Property::EnumeratesIn(modes) => modes.iter().any(fits),
            _ => true,
        })
    }

    /// Goes on inside a loop over the answers of a built-in.
    pub fn generator(&mut self, builtin: &'static Builtin, words: Vec<Expr>) {
        let started = self.code.local("started");
        self.purely(
            vec![started],
            Expr::Generator(BuiltinCode(builtin)).call_on_machine(words),
        );
        self.footprint.has_loop = true;
        let code = &mut self.code;
        let (answers, each, (inside, body)) =
            (code.local("answers"), code.label("each"), code.new_block());
        code.emit(Statement::LetMut(answers, started.into()));
        let mark = code.mark();
        code.emit(Statement::Loop(each, body));
        code.state.slot = inside;
        code.poll();
        code.fail_unless(Expr::Local(answers).method(Method::HasMore, []));
        code.try_block("next", &mark);
        code.emit_into(inside, Statement::Continue(each));
        // A candidate that is no answer may leave bindings too.
        code.note_binding();
        self.purely(
            Vec::new(),
            Expr::Local(answers).method(Method::Next, [Expr::MACHINE]),
        );
    }

    pub fn between(&mut self, low: &Term, high: &Term, value: &Term) -> Flow {
        let is_endless =
            [Term::atom("inf"), Term::atom("infinite")].contains(self.code.state.walk(high));
        let high = if is_endless {
            &Term::Int(ferrolog_machine::Term::MAX_INT)
        } else {
            high
        };
        let (low, high) = (self.code.inspect_int(low), self.code.inspect_int(high));
        if self.code.state.fresh(value).is_none() && self.code.is_taken_for_ground(value) {
            let value = self.code.inspect_int(value);
            self.code.fail_unless(
                low.method(Method::Order, [value.clone()])
                    .method(Method::Satisfies(Comparator::NotGreater), []),
            );
            self.code.fail_unless(
                value
                    .method(Method::Order, [high])
                    .method(Method::Satisfies(Comparator::NotGreater), []),
            );
            return Ok(());
        }
        if self.code.state.fresh(value).is_none() {
            let word = self.code.inspect(value);
            self.code
                .check(Vec::new(), Expr::machine(Primitive::Unbound, [word]));
        }
        // An endless range goes on past the small integers.
        let end = if is_endless {
            Executor::bail
        } else {
            Executor::fail
        };
        let number = self.each(
            &self.code.hint_for(value),
            low.method(Method::UpTo, [high]),
            end,
        );
        self.code.poll();
        self.code
            .unify_with(value, Value::new(number, Known::Int, AbstractTerm::INTEGER))
    }

    /// Goes on inside a loop, where failure takes the next item.
    fn each(&mut self, hint: &str, items: Expr, end: fn(&mut Executor<'a>) -> Ended) -> Local {
        let (mark, item, (inside, body)) = (
            self.code.mark(),
            self.code.local(hint),
            self.code.new_block(),
        );
        self.footprint.has_loop = true;
        self.code.emit(Statement::For(item, items, body));
        end(&mut self.code);
        self.code.state.slot = inside;
        self.code.try_block("next", &mark);
        item
    }

    /// Runs a goal to exhaustion, with `record` at each answer, and goes on from the state before.
    fn each_answer(
        &mut self,
        goal: &Choice,
        needed: &Term,
        mut record: impl FnMut(&mut Self) -> Flow,
    ) {
        let (before, mark) = (self.code.state.clone(), self.code.mark());
        self.code.try_block("answers", &mark);
        let mut live = BTreeSet::new();
        needed.visit_variables(&mut |variable| live.extend([variable]));
        for exit in self.choice(
            goal,
            false,
            After {
                live: &live,
                is_tail: false,
            },
        ) {
            self.code.state = exit;
            if record(self).is_ok() {
                self.code.fail();
            }
        }
        self.code.state = State { room: 0, ..before };
    }

    pub fn findall(&mut self, template: &Term, goal: &Choice, result: &Term, tail: &Term) -> Flow {
        let mut guess = self.code.guess(tail);
        self.code.run(Expr::machine(Primitive::OpenBag, []));
        self.each_answer(goal, template, |specialiser| {
            let (answer, found) = (
                specialiser.code.build(template),
                specialiser.code.guess(template),
            );
            guess = guess.join(found.enclosed());
            specialiser.code.check(
                Vec::new(),
                Expr::machine(Primitive::Gather, [answer, Expr::Bool(!found.is_open())]),
            );
            Ok(())
        });
        let tail = self.code.build(tail);
        self.code.note_call();
        let list = self.code.checked(
            &self.code.hint_for(result),
            Expr::machine(Primitive::Gathered, [tail]),
        );
        self.code
            .unify_with(result, Value::new(list, Known::Nothing, guess))
    }

    pub fn sum(&mut self, addend: &Term, goal: &Choice, result: &Term) -> Flow {
        let total = self.code.compute(
            "total",
            Expr::Symbol(Symbol::NewCell)
                .call([Evaluated::Int(Expr::Term(Term::Int(0))).widened()]),
        );
        let mut guess = AbstractTerm::INTEGER;
        self.each_answer(
            goal,
            &Term::compound(Name::Nil, vec![addend.clone()]),
            |specialiser| {
                let addend = specialiser.code.evaluate(addend, "addend")?;
                guess = guess.join(addend.guess());
                let sum = specialiser.code.checked(
                    "sum",
                    total
                        .clone()
                        .method(Method::Get, [])
                        .method(Method::Arithmetic(Arithmetic::Plus), [addend.widened()]),
                );
                specialiser
                    .code
                    .run(total.clone().method(Method::Set, [sum]));
                Ok(())
            },
        );
        let value = self.code.finished(
            Evaluated::Number(total.method(Method::Get, []), guess),
            "sum",
        );
        self.code.unify_with(result, value)
    }
}
