//! Pure built-ins in specialised code. The commonest modes of a few are done in line.

use ferrolog_core::builtin::Builtin;

use super::version::Version;
use crate::analyse::builtins::{makes_variables, may_bind};
use crate::ir::{Expr, Statement};
use crate::lower::lowering::Lowering;
use crate::lower::state::{Flow, Guess, Known, Value};
use crate::prolog::{Name, Term};
use crate::settings::Optimisation;

/// What follows the list cells that a term is known to start with.
fn list_end<'a>(code: &'a Lowering<'_>, list: &'a Term) -> &'a Term {
    match code.state.walk(list) {
        Term::Compound(Name::Cons, cell) => list_end(code, &cell[1]),
        end => end,
    }
}

impl Version<'_, '_> {
    pub fn builtin(&mut self, builtin: &'static Builtin, arguments: &[Term]) -> Flow {
        if let ("between", [low, high, value]) = (builtin.name, arguments) {
            return self.between(low, high, value);
        }
        let allows = self.code.allows(Optimisation::InlineBuiltins);
        if allows && self.inline_builtin(builtin, arguments)? {
            self.code.count(Optimisation::InlineBuiltins);
        } else {
            self.call_builtin(builtin, arguments);
        }
        Ok(())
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
        let flow = match (builtin.name, arguments) {
            ("$expect_list" | "$phrase_input", [list]) if is_fresh(list) => Ok(()),
            ("$phrase_input", [list]) => {
                // It looks only at the first cell.
                let word = code.inspect(list);
                self.run_builtin(builtin, vec![word]);
                Ok(())
            }
            ("compare", [order, left, right]) if is_fresh(order) || is_order(order) => {
                let found = Expr::Path("order_atom")
                    .call([code.order(left, right)])
                    .method("term", []);
                let found = code.compute(&code.hint_for(order), found);
                code.unify_with(order, Value::new(found, Known::Bound, Guess::default()))
            }
            ("functor", [term, name, arity])
                if is_fresh(term) && !is_fresh(name) && !is_fresh(arity) =>
            {
                let both = [code.inspect_bound(name), code.inspect_int(arity)];
                code.note_call();
                code.meets_variables = true;
                let skeleton = code.checked(&code.hint_for(term), Expr::machine("skeleton", both));
                code.unify_with(
                    term,
                    Value::new(skeleton, Known::Bound, code.unknown.opened().enclosed()),
                )
            }
            ("functor", [term, name, arity])
                if is_fresh(name) || is_fresh(arity) || code.is_taken_for_ground(term) =>
            {
                let (word, guess) = (code.inspect_bound(term), code.guess(term).closed());
                let found = code.compute(
                    &code.hint_for(name),
                    Expr::machine("name_of", [word.clone()]),
                );
                let count = code.compute(&code.hint_for(arity), Expr::machine("arity_of", [word]));
                code.unify_with(name, Value::new(found, Known::Bound, guess))?;
                code.unify_with(arity, Value::new(count, Known::Int, Guess::INTEGER))
            }
            ("arg", [position, term, argument]) => {
                let both = [code.inspect_int(position), code.inspect_bound(term)];
                let found = code.local(&code.hint_for(argument));
                code.attempt(vec![found.clone()], Expr::machine("nth_argument", both));
                code.unify_with(
                    argument,
                    Value::new(found, Known::Nothing, code.guess(term).part()),
                )
            }
            ("=..", [term, list]) if is_fresh(term) && !is_fresh(list) => {
                let (word, guess) = (code.build(list), code.guess(list));
                code.note_call();
                let composed =
                    code.checked(&code.hint_for(term), Expr::machine("composed", [word]));
                let guess = if guess.may_be_unbound() {
                    guess.enclosed()
                } else {
                    guess
                };
                code.unify_with(term, Value::new(composed, Known::Bound, guess))
            }
            ("=..", [term, list]) if code.is_taken_for_bound(term) || is_fresh(list) => {
                let is_list = code.state.fresh(list_end(code, list)).is_some()
                    || *list_end(code, list) == Term::NIL;
                if !is_list {
                    return Ok(false);
                }
                let (word, guess) = (code.inspect_bound(term), code.guess(term));
                code.note_call();
                let parts = code.checked(&code.hint_for(list), Expr::machine("decomposed", [word]));
                code.unify_with(
                    list,
                    Value::new(parts, Known::Bound, guess.part().enclosed()),
                )
            }
            ("copy_term" | "copy_term_nat", [original, copy])
                if code.is_taken_for_ground(original) && !code.program.has_assignments =>
            {
                self.check_ground(original);
                self.code.unify(original, copy)
            }
            ("$skip_list", [list, count, tail]) => {
                let (word, guess) = (code.build(list), code.guess(list));
                let (length, end) = (
                    code.local(&code.hint_for(count)),
                    code.local(&code.hint_for(tail)),
                );
                code.emit(Statement::Run(
                    vec![length.clone(), end.clone()],
                    Expr::machine("skip_list", [word]),
                ));
                code.unify_with(count, Value::new(length, Known::Int, Guess::INTEGER))?;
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
                self.code.check(Vec::new(), Expr::machine("ground", [word]));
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
            .map(|argument| Guess::of_cells(&code.state.resolve(argument)));
        let mut guess = values.chain(cells).fold(Guess::INTEGER, Guess::join);
        guess.has_floats |= code.unknown.has_floats && builtin.name.contains("number");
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
        // A sort looks at less than a check of all its elements would.
        let sorts = builtin.name.contains("sort");
        if !sorts {
            arguments
                .iter()
                .for_each(|argument| self.check_ground(argument));
        }
        let (words, fresh) = self.pass_to_runtime(arguments);
        if has_variable_data || (!fresh.is_empty() && !may_bind(builtin)) {
            guess = guess.opened();
        } else if makes_variables(builtin) {
            guess = guess.opened().enclosed();
        }
        let code = &mut self.code;
        code.meets_variables |= sorts || guess.is_open();
        if may_bind(builtin) {
            code.note_binding();
        }
        self.run_builtin(builtin, words);
        for result in fresh {
            self.code
                .state
                .value_mut(&result)
                .into_iter()
                .for_each(|value| value.guess = guess);
        }
    }

    fn run_builtin(&mut self, builtin: &'static Builtin, words: Vec<Expr>) {
        let call = Statement::Return(Expr::Path(builtin.path).call_on_machine(words));
        self.code.note_call();
        self.code.attempt(
            Vec::new(),
            Expr::machine("purely", [Expr::Closure(Vec::new(), vec![call])]),
        );
    }
}
