//! Pure built-ins in specialised code. The commonest modes of a few are done in line.

use ferrolog_core::builtin::{Builtin, Property};

use super::Specialiser;
use crate::analyse::builtins::{is_generator, may_bind};
use crate::ir::{BuiltinCode, Local, Method, Primitive, Symbol};
use crate::prolog::{Intrinsic, Name, Term};
use crate::settings::Optimisation;
use crate::symbolic::draft::{Expr, Statement};
use crate::symbolic::executor::Executor;
use crate::symbolic::state::{AbstractTerm, Flow, Known, Value};

/// What follows the list cells that a term is known to start with.
fn list_end<'a>(code: &'a Executor<'_>, list: &'a Term) -> &'a Term {
    match code.state.walk(list) {
        Term::Compound(Name::Cons, cell) => list_end(code, &cell[1]),
        end => end,
    }
}

impl Specialiser<'_, '_> {
    pub fn builtin(&mut self, builtin: &'static Builtin, arguments: &[Term]) -> Flow {
        if let (Some(Intrinsic::Between), [low, high, value]) = (Intrinsic::of(builtin), arguments)
        {
            return self.between(low, high, value);
        }
        if let (true, [key, value]) = (builtin.has(Property::ReadsState), arguments) {
            return self.read_state(builtin, key, value);
        }
        if is_generator(builtin) && !self.is_worth_a_loop(builtin, arguments) {
            return Err(self.code.bail());
        }
        let allows = self.code.allows(Optimisation::InlineBuiltins);
        if allows && self.inline_builtin(builtin, arguments)? {
            self.code.count(Optimisation::InlineBuiltins);
        } else {
            self.call_builtin(builtin, arguments);
        }
        Ok(())
    }

    /// The value is taken for ground as an input is, and so checked only where that matters.
    fn read_state(&mut self, builtin: &'static Builtin, key: &Term, value: &Term) -> Flow {
        let found = Term::Var(self.code.temporary("Value"));
        self.call_builtin(builtin, &[key.clone(), found.clone()]);
        self.summary.reads_state = true;
        let guess = self.code.unknown;
        if let Some(found) = self.code.state.value_mut(&found) {
            found.guess = guess;
        }
        self.code.unify(value, &found)
    }

    /// False, with no code written, if this mode is left to the runtime.
    fn inline_builtin(&mut self, builtin: &'static Builtin, arguments: &[Term]) -> Flow<bool> {
        let code = &mut self.code;
        let is_fresh = |term: &Term| code.state.fresh(term).is_some();
        let is_order = |term: &Term| {
            ["<", "=", ">"]
                .map(Term::atom)
                .contains(code.state.walk(term))
        };
        let flow = match (Intrinsic::of(builtin), arguments) {
            (Some(Intrinsic::ExpectList | Intrinsic::PhraseInput), [list]) if is_fresh(list) => {
                Ok(())
            }
            (Some(Intrinsic::PhraseInput), [list]) => {
                // It looks only at the first cell.
                let word = code.inspect(list);
                self.run_builtin(builtin, vec![word]);
                Ok(())
            }
            (Some(Intrinsic::Compare), [order, left, right])
                if is_fresh(order) || is_order(order) =>
            {
                let found = Expr::Symbol(Symbol::OrderAtom)
                    .call([code.order(left, right)])
                    .method(Method::Term, []);
                let found = code.compute(&code.hint_for(order), found);
                code.unify_with(
                    order,
                    Value::new(found, Known::Bound, AbstractTerm::default()),
                )
            }
            (Some(Intrinsic::Functor), [term, name, arity])
                if is_fresh(term) && !is_fresh(name) && !is_fresh(arity) =>
            {
                let both = [code.inspect_bound(name), code.inspect_int(arity)];
                code.note_call();
                code.meets_variables = true;
                let skeleton = code.checked(
                    &code.hint_for(term),
                    Expr::machine(Primitive::Skeleton, both),
                );
                code.unify_with(
                    term,
                    Value::new(skeleton, Known::Bound, code.unknown.opened().enclosed()),
                )
            }
            (Some(Intrinsic::Functor), [term, name, arity])
                if is_fresh(name) || is_fresh(arity) || code.is_taken_for_ground(term) =>
            {
                let (word, guess) = (code.inspect_bound(term), code.guess(term).closed());
                let found = code.compute(
                    &code.hint_for(name),
                    Expr::machine(Primitive::NameOf, [word.clone()]),
                );
                let count = code.compute(
                    &code.hint_for(arity),
                    Expr::machine(Primitive::ArityOf, [word]),
                );
                code.unify_with(name, Value::new(found, Known::Bound, guess))?;
                code.unify_with(arity, Value::new(count, Known::Int, AbstractTerm::INTEGER))
            }
            (Some(Intrinsic::Arg), [position, term, argument]) => {
                let both = [code.inspect_int(position), code.inspect_bound(term)];
                let found = code.local(&code.hint_for(argument));
                code.attempt(vec![found], Expr::machine(Primitive::NthArgument, both));
                code.unify_with(
                    argument,
                    Value::new(found, Known::Nothing, code.guess(term).part()),
                )
            }
            (Some(Intrinsic::Univ), [term, list]) if is_fresh(term) && !is_fresh(list) => {
                let (word, guess) = (code.build(list), code.guess(list));
                code.note_call();
                let composed = code.checked(
                    &code.hint_for(term),
                    Expr::machine(Primitive::Composed, [word]),
                );
                let guess = if guess.may_be_unbound() {
                    guess.enclosed()
                } else {
                    guess
                };
                code.unify_with(term, Value::new(composed, Known::Bound, guess))
            }
            (Some(Intrinsic::Univ), [term, list])
                if code.is_taken_for_bound(term) || is_fresh(list) =>
            {
                let is_list = code.state.fresh(list_end(code, list)).is_some()
                    || *list_end(code, list) == Term::NIL;
                if !is_list {
                    return Ok(false);
                }
                let (word, guess) = (code.inspect_bound(term), code.guess(term));
                code.note_call();
                let parts = code.checked(
                    &code.hint_for(list),
                    Expr::machine(Primitive::Decomposed, [word]),
                );
                code.unify_with(
                    list,
                    Value::new(parts, Known::Bound, guess.part().enclosed()),
                )
            }
            (Some(Intrinsic::CopyTerm | Intrinsic::CopyTermNat), [original, copy])
                if code.is_taken_for_ground(original) && !code.program.has_assignments =>
            {
                self.check_ground(original);
                self.code.unify(original, copy)
            }
            (Some(Intrinsic::SkipList), [list, count, tail]) => {
                let (word, guess) = (code.build(list), code.guess(list));
                let (length, end) = (
                    code.local(&code.hint_for(count)),
                    code.local(&code.hint_for(tail)),
                );
                code.emit(Statement::Run(
                    vec![length, end],
                    Expr::machine(Primitive::SkipList, [word]),
                ));
                code.unify_with(count, Value::new(length, Known::Int, AbstractTerm::INTEGER))?;
                code.unify_with(
                    tail,
                    Value::new(
                        end,
                        Known::Nothing,
                        if guess.may_be_unbound() {
                            guess
                        } else {
                            guess.closed()
                        },
                    ),
                )
            }
            _ => return Ok(false),
        };
        flow.map(|()| true)
    }

    pub fn check_ground(&mut self, term: &Term) {
        for leaf in self.code.state.leaves_of(term).into_iter().map(Term::Var) {
            if self.code.is_taken_for_ground(&leaf) && self.code.state.known(&leaf) != Known::Int {
                let word = self.code.build(&leaf);
                self.code
                    .check(Vec::new(), Expr::machine(Primitive::Ground, [word]));
            }
        }
    }

    /// Builds the arguments of something that may bind their fresh variables, and returns those too.
    pub fn pass_to_runtime(&mut self, arguments: &[Term]) -> (Vec<Expr>, Vec<Term>) {
        let code = &mut self.code;
        let leaves = arguments
            .iter()
            .flat_map(|argument| code.state.leaves_of(argument));
        let fresh = leaves
            .map(Term::Var)
            .filter(|leaf| code.state.fresh(leaf).is_some())
            .collect();
        // Variables made for results are not the caller's.
        let met_variables = code.meets_variables;
        let words = code.build_all(arguments);
        code.meets_variables = met_variables;
        (words, fresh)
    }

    fn call_builtin(&mut self, builtin: &'static Builtin, arguments: &[Term]) {
        let code = &self.code;
        let leaves = arguments
            .iter()
            .flat_map(|argument| code.state.leaves_of(argument))
            .map(Term::Var);
        let values = leaves
            .filter(|leaf| code.state.fresh(leaf).is_none())
            .map(|value| code.guess(&value));
        let cells = arguments
            .iter()
            .map(|argument| AbstractTerm::of_cells(&code.state.resolve(argument)));
        let mut guess = values
            .chain(cells)
            .fold(AbstractTerm::INTEGER, AbstractTerm::join);
        guess.has_floats |= code.unknown.has_floats && builtin.has(Property::MakesNumbers);
        // Variables within a first argument are more likely data than results.
        let is_data = |first: &Term| {
            code.state.fresh(first).is_none()
                && code
                    .state
                    .leaves_of(first)
                    .iter()
                    .any(|&leaf| code.state.fresh(&leaf.into()).is_some())
        };
        let has_variable_data = arguments.first().is_some_and(is_data);
        let is_sort = builtin.has(Property::Sorts);
        if !is_sort {
            arguments
                .iter()
                .for_each(|argument| self.check_ground(argument));
        }
        let (words, fresh) = self.pass_to_runtime(arguments);
        if has_variable_data || (!fresh.is_empty() && !may_bind(builtin)) {
            guess = guess.opened();
        } else if builtin.has(Property::MakesVariables) {
            guess = guess.opened().enclosed();
        }
        let code = &mut self.code;
        code.meets_variables |= is_sort || guess.is_open();
        if may_bind(builtin) {
            code.note_binding();
        }
        if is_generator(builtin) {
            self.generator(builtin, words);
        } else {
            self.run_builtin(builtin, words);
        }
        for result in fresh {
            self.code
                .state
                .value_mut(&result)
                .into_iter()
                .for_each(|value| value.guess = guess);
        }
    }

    fn run_builtin(&mut self, builtin: &'static Builtin, words: Vec<Expr>) {
        let call = Expr::Builtin(BuiltinCode(builtin)).call_on_machine(words);
        self.purely(Vec::new(), call);
    }

    /// Makes a call of the runtime, whose errors are bails.
    pub fn purely(&mut self, results: Vec<Local>, call: Expr) {
        let closure = Expr::Closure(Vec::new(), vec![Statement::Return(call)]);
        self.code.note_call();
        self.code
            .attempt(results, Expr::machine(Primitive::Purely, [closure]));
    }
}
