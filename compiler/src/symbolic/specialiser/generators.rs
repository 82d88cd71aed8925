//! Loops over a table's rows, a range or a built-in's answers, around the goals that follow.

use std::collections::BTreeSet;

use ferrolog_core::builtin::{Builtin, Property};

use super::{Site, Specialiser};
use crate::ir::{Arithmetic, BuiltinCode, Label, Local, Member, Method, Primitive, Symbol};
use crate::prolog::{Comparator, PredicateNumber, Term};
use crate::settings::Optimisation;
use crate::symbolic::draft::{Expr, Statement};
use crate::symbolic::exits::{Open, Position, Prelude, Saved};
use crate::symbolic::state::{AbstractTerm, Flow, Known, Value};

/// Passing over so many rows takes about as long as a look-up by several keys.
const FEW_ROWS: usize = 12;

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

    /// A first column that picks one row is most likely given, if another is only wanted.
    fn take_key_for_given(&mut self, rows: &[Vec<Term>], arguments: &[Term]) {
        let code = &mut self.code;
        if let Some(key) = arguments.first().filter(|it| code.guess(it).is_doubtful())
            && arguments.iter().any(|it| code.state.fresh(it).is_some())
            && rows.iter().all(|row| row[0].is_word())
            && keys_in(rows, 0) == rows.len()
        {
            code.take_for_bound(key);
            code.state.assume_ground(key);
        }
    }

    /// Whether the best column leaves many rows, which other arguments or parts could tell apart.
    fn needs_joint_key(&self, rows: &[Vec<Term>], arguments: &[Term], column: usize) -> bool {
        let given = arguments
            .iter()
            .filter(|it| self.code.state.fresh(it).is_none());
        let cells = BTreeSet::from_iter(rows.iter().map(|row| &row[column]));
        match self.code.is_taken_for_ground(&arguments[column]) {
            true => given.count() > 1 && rows.len() > FEW_ROWS * cells.len(),
            false => rows.len() > FEW_ROWS * keys_in(rows, column),
        }
    }

    pub fn table(&mut self, id: PredicateNumber, arguments: &[Term], site: Site<'_>) -> Flow {
        let rows = self.code.program[id].rows.clone().unwrap_or_default();
        self.employ(Optimisation::Tables)?;
        self.footprint.tables.insert(id);
        self.take_key_for_given(&rows, arguments);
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
        let key = key.filter(|&column| !self.needs_joint_key(&rows, arguments, column));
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
            None if rows.len() > FEW_ROWS
                && arguments
                    .iter()
                    .any(|it| self.code.state.fresh(it).is_none()) =>
            {
                let word = |it: &Term| match self.code.state.fresh(it) {
                    Some(_) => Expr::Symbol(Symbol::VarKey),
                    None => self.code.inspect(it),
                };
                table.method(
                    Method::Narrowed,
                    [
                        Expr::MACHINE,
                        Expr::Array(arguments.iter().map(word).collect()),
                    ],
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
        let candidates = self.code.compute("rows", candidates);
        let (row, mark) = self.each("row", candidates.clone(), has_one_answer);
        if !has_one_answer {
            // Until the row has matched, general code starts from it.
            let saved = self.code.saved(mark, site.next(), None);
            let from = |ahead| {
                let operands = [candidates.clone(), row.into(), Expr::Count(ahead)];
                Open::Loop(
                    saved.clone(),
                    Expr::machine(
                        Primitive::LeaveLoop,
                        [Expr::machine(Primitive::RestOfRows, operands)],
                    ),
                    arguments.to_vec(),
                )
            };
            self.code.state.open.push(from(0));
            self.code.begin_stretch(Position::Failure, None);
            self.code.state.open.pop();
            self.code.state.open.push(from(1));
        }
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

    /// Goes on inside a loop over the answers of a built-in, and returns the mark before each.
    pub fn generator(
        &mut self,
        builtin: &'static Builtin,
        words: Vec<Expr>,
        site: Site<'_>,
    ) -> Flow<Local> {
        self.employ(Optimisation::Generators)?;
        let started = self.code.local("started");
        self.call_runtime(
            vec![started],
            self.code
                .blamed(Expr::Generator(BuiltinCode(builtin)).call_on_machine(words)),
        );
        let (answers, mark, each) =
            self.cursor("answers", (started.into(), None), Vec::new(), site);
        self.code
            .fail_unless(answers.clone().method(Method::HasMore, []));
        self.next_round(each, mark);
        self.call_runtime(Vec::new(), answers.method(Method::Next, [Expr::MACHINE]));
        Ok(mark)
    }

    /// Goes on inside an endless loop, with a cursor that knows what is left of it.
    pub fn cursor(
        &mut self,
        hint: &str,
        (opened, hold): (Expr, Option<Expr>),
        arguments: Vec<Term>,
        site: Site<'_>,
    ) -> (Expr, Local, Label) {
        let code = &mut self.code;
        let (cursor, each, (inside, body)) =
            (code.local(hint), code.label("each"), code.new_block());
        code.emit(Statement::LetMut(cursor, opened));
        let mark = code.mark();
        code.emit(Statement::Loop(each, body));
        code.end_stretch();
        code.state.slot = inside;
        let record = Expr::Method(
            Box::new(cursor.into()),
            Method::Leave,
            [Expr::MACHINE].into_iter().chain(hold).collect(),
        );
        code.state.open.push(Open::Loop(
            code.saved(mark, site.next(), None),
            record,
            arguments,
        ));
        self.footprint.has_loop = true;
        self.footprint.generators += 1;
        (cursor.into(), mark, each)
    }

    /// From here on, failure goes round that loop.
    pub fn next_round(&mut self, each: Label, mark: Local) {
        let outside = self.code.state.slot;
        self.code.try_block("next", &mark);
        self.code.emit_into(outside, Statement::Continue(each));
    }

    pub fn between(&mut self, low: &Term, high: &Term, value: &Term, site: Site<'_>) -> Flow {
        self.employ(Optimisation::Ranges)?;
        let (bounds, is_given) = ([low, high], self.code.state.fresh(value).is_none());
        let is_endless =
            [Term::atom("inf"), Term::atom("infinite")].contains(self.code.state.walk(high));
        let high = if is_endless {
            &Term::Int(ferrolog_machine::Term::MAX_INT)
        } else {
            high
        };
        let (low, high) = (self.code.inspect_int(low), self.code.inspect_int(high));
        if is_given && self.code.is_taken_for_ground(value) {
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
        if is_given {
            let word = self.code.inspect(value);
            self.code
                .check(Vec::new(), Expr::machine(Primitive::Unbound, [word]));
        }
        if is_endless {
            // It must go on past the small integers, which from here takes centuries.
            self.code.checked(
                "twice",
                low.clone().method(
                    Method::Arithmetic(Arithmetic::Times),
                    [Expr::Term(Term::Int(2))],
                ),
            );
        }
        let (number, mark) = self.each(
            &self.code.hint_for(value),
            low.method(Method::UpTo, [high.clone()]),
            false,
        );
        let (present, result) = (
            self.code.temporary("Number"),
            Value::new(number, Known::Int, AbstractTerm::INTEGER),
        );
        self.code.state.define(present, result.clone());
        let saved = match self
            .code
            .predicate
            .range_start
            .filter(|&it| bounds[0].as_var() == Some(it))
        {
            Some(start) => self.code.saved(
                mark,
                Position::Start,
                Some(Prelude::Again(Some((start, present)))),
            ),
            None => {
                let rest = Prelude::RestOfRange([present.into(), bounds[1].clone(), value.clone()]);
                self.code.saved(mark, site.next(), Some(rest))
            }
        };
        let bounds = if is_endless {
            Vec::new()
        } else {
            vec![number.into(), high]
        };
        self.code
            .state
            .open
            .push(Open::Alternative(Saved { bounds, ..saved }));
        self.resume_with(value, result, site)?;
        self.code.poll();
        Ok(())
    }

    /// Goes on inside a loop, where failure takes the next item; returns that, and the mark before.
    fn each(&mut self, hint: &str, items: Expr, is_within_stretch: bool) -> (Local, Local) {
        let (mark, item, (inside, body)) = (
            self.code.mark(),
            self.code.local(hint),
            self.code.new_block(),
        );
        self.footprint.has_loop = true;
        self.footprint.generators += 1;
        self.code.emit(Statement::For(item, items, body));
        if !is_within_stretch {
            self.code.end_stretch();
        }
        self.code.fail();
        self.code.state.slot = inside;
        self.code.try_block("next", &mark);
        (item, mark)
    }
}
