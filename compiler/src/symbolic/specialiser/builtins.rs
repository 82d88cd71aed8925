//! Built-ins in specialised code. The commonest modes of a few are done in line.

use ferrolog_core::builtin::{Builtin, Implementation, Property};

use super::{Site, Specialiser};
use crate::analyse::Hindrance;
use crate::analyse::builtins::{is_generator, is_plain_effect, may_bind, runs_in_specialised_code};
use crate::ir::{BuiltinCode, Local, Method, Primitive, Symbol};
use crate::prolog::{Intrinsic, Name, Term, Var};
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
    pub fn builtin(&mut self, builtin: &'static Builtin, site: Site<'_>) -> Flow {
        let arguments = site.goal.arguments.as_slice();
        if let Some((name, arguments, access)) = self.code.program.named_fact(site.goal) {
            if let [_, body @ Term::Var(_)] = &site.goal.arguments[..] {
                let is_in_head = |it: Var| {
                    arguments
                        .iter()
                        .any(|part| self.code.state.leaves_of(part).contains(&it))
                };
                // There are only facts, or the code bails.
                match self.code.state.fresh(body).filter(|&it| !is_in_head(it)) {
                    Some(fresh) => self.code.state.alias(fresh, Term::atom("true")),
                    None => {
                        return if self.is_general() {
                            self.pass_over(site)
                        } else {
                            Err(self.leave_before(
                                Hindrance::Builtin {
                                    name: builtin.name,
                                    arity: 2,
                                },
                                site,
                            ))
                        };
                    }
                }
            }
            return self.facts(&name, arguments, access, site);
        }
        match (Intrinsic::of(builtin), arguments) {
            (Some(Intrinsic::Guard), [cleanup]) => return self.guard(cleanup),
            (Some(Intrinsic::ExitGuard), [is_due]) => return self.exit_guard(is_due, site),
            _ => {}
        }
        if !runs_in_specialised_code(builtin) {
            return self.pass_over(site);
        }
        if let (Some(Intrinsic::Between), [low, high, value]) = (Intrinsic::of(builtin), arguments)
        {
            return self.between(low, high, value, site);
        }
        if is_generator(builtin) && !self.is_worth_a_loop(builtin, arguments) {
            return Err(self.code.bail());
        }
        if let Some(flow) = self.inline_effect(builtin, site) {
            return flow;
        }
        if self.code.allows(Optimisation::InlineBuiltins)
            && self.inline_builtin(builtin, arguments)?
        {
            self.code.count(Optimisation::InlineBuiltins);
            return Ok(());
        }
        self.call_builtin(builtin, site)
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
                code.check(
                    Vec::new(),
                    Expr::Builtin(BuiltinCode(builtin)).call_on_machine([word]),
                );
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
                if code.program.dialect.choices().has_empty_compounds {
                    code.check(
                        Vec::new(),
                        Expr::machine(Primitive::HasName, [word.clone()]),
                    );
                }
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
                code.attempt_or_bail(vec![found], Expr::machine(Primitive::NthArgument, both));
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
                if code.is_taken_for_ground(original) && !code.may_meet_changes() =>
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

    fn check_ground(&mut self, term: &Term) {
        for leaf in self.code.state.leaves_of(term).into_iter().map(Term::Var) {
            if self.code.is_taken_for_ground(&leaf) && self.code.state.known(&leaf) != Known::Int {
                let word = self.code.build(&leaf);
                self.code
                    .check(Vec::new(), Expr::machine(Primitive::Ground, [word]));
            }
        }
    }

    /// Notes that the runtime will look at all of a term. What was taken for ground may not be.
    fn note_seen(&mut self, term: &Term) {
        let state = &self.code.state;
        let may_hold_variables = |leaf: Var| {
            state
                .value(&leaf.into())
                .is_some_and(|it| it.known != Known::Int && it.number.is_none())
        };
        self.code.meets_variables |= state.leaves_of(term).into_iter().any(may_hold_variables);
    }

    /// The dereferenced word of a term that an effect takes.
    pub fn hand_over(&mut self, term: &Term) -> Expr {
        self.note_seen(term);
        let word = self.code.build(term);
        match self.code.state.known(term) {
            Known::Nothing => self.code.compute(
                &self.code.hint_for(term),
                Expr::machine(Primitive::Deref, [word]),
            ),
            _ => word,
        }
    }

    /// Builds the arguments of something that may bind their fresh variables, and returns those too,
    /// and whether it can reach any other variable.
    pub fn pass_to_runtime(&mut self, arguments: &[Term]) -> (Vec<Expr>, Vec<Term>, bool) {
        let met_variables = std::mem::take(&mut self.code.meets_variables);
        arguments.iter().for_each(|it| self.note_seen(it));
        let (code, reaches_others) = (&self.code, self.code.meets_variables);
        let leaves = arguments
            .iter()
            .flat_map(|argument| code.state.leaves_of(argument));
        let fresh = leaves
            .map(Term::Var)
            .filter(|leaf| code.state.fresh(leaf).is_some())
            .collect();
        let words = self.code.build_all(arguments);
        // Variables made for results are not the caller's.
        self.code.meets_variables = met_variables || reaches_others;
        (words, fresh, reaches_others)
    }

    /// Takes the variables that the runtime has been given for bound to results like this.
    pub fn note_results(&mut self, results: &[Term], guess: AbstractTerm) {
        for result in results {
            self.code
                .state
                .value_mut(result)
                .into_iter()
                .for_each(|value| value.guess = guess);
        }
    }

    /// The guess for what a built-in binds its fresh arguments to.
    fn result_of(&self, builtin: &Builtin, arguments: &[Term]) -> AbstractTerm {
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
        match builtin.implementation {
            _ if !may_bind(builtin) => guess.opened(),
            Implementation::Effect(_) if !builtin.has(Property::MakesVariables) => code.unknown,
            _ if has_variable_data => guess.opened(),
            _ if builtin.has(Property::MakesVariables) => guess.opened().enclosed(),
            _ => guess,
        }
    }

    fn call_builtin(&mut self, builtin: &'static Builtin, site: Site<'_>) -> Flow {
        if is_plain_effect(builtin) {
            self.employ(Optimisation::Effects)?;
            self.summary.is_stateful = true;
        }
        let guess = self.result_of(builtin, &site.goal.arguments);
        let matches_fetched = self.code.matches_fetched(builtin, &site.goal.arguments);
        let (words, results, reaches_others) = self.pass_to_runtime(&site.goal.arguments);
        self.note_results(&results, guess);
        self.code.meets_variables |= guess.is_open() && !results.is_empty();
        let mark = if is_generator(builtin) {
            self.generator(builtin, words, site)?
        } else {
            let mark = self.code.mark();
            let call = self.code.builtin_call(builtin, words);
            self.call_runtime(Vec::new(), call);
            mark
        };
        self.code.begin_stretch(site.next(), None);
        if is_generator(builtin) {
            self.code.poll();
        }
        if may_bind(builtin) && (reaches_others || matches_fetched) {
            self.code.check(
                Vec::new(),
                Expr::machine(Primitive::QuietSince, [mark.into()]),
            );
        }
        Ok(())
    }

    /// Ends the stretch with a call of the runtime, which may bind before it fails.
    pub fn call_runtime(&mut self, results: Vec<Local>, call: Expr) {
        self.code.note_call();
        self.code.note_binding();
        self.code.call(
            results,
            call.method(Method::Reviewed, [Expr::MACHINE]),
            None,
        );
    }
}
