//! The built-ins that ask which predicates exist, and what they are like (ISO 8.8.2).

use std::collections::BTreeSet;

use ferrolog_machine::{
    Atom, Exit, Functor, MAX_PREDICATE_ARITY, Machine, Outcome, Procedure, Stop, Term, View,
    succeed_if,
};
use rustc_hash::FxHashSet;

use super::changes::split_clause;
use super::is_protected;
use super::linking::{is_defined, kept_meaning, meaning, resolve};
use super::sandbox::is_visible;
use super::table::{DATABASE, Kind, PredicateId};
use crate::answers::try_each;
use crate::arguments::expect_atom;
use crate::errors::{self, in_context};
use crate::hooks::{self, Meaning, Provider};
use crate::modules::{self, Indicator, is_library};
use crate::options::refuse_unanswered;
use crate::walks::Walks;

builtins! {
    /// Indicator is `Name/Arity` of a predicate that the program defines, in a module or imported there.
    control "current_predicate" => current_predicate(indicator as ':') [Protected, Safe];
    /// Head is the most general goal of a predicate called Name that the program defines.
    control "current_predicate" => current_head(name, head as ':') [Safe];
    /// The predicate of Head has Property, such as `dynamic`, `built_in` or `number_of_clauses(N)`.
    control "predicate_property" => predicate_property(head as ':', property);
    /// Goal is defined by clauses that may have bodies, which are read in Module.
    effect "$home_of_rules" => home_of_rules(goal as ':', module) [NeedsGeneralCode];
}

/// The predicates that the program's own modules define.
pub fn program_predicates(machine: &mut Machine) -> Vec<Procedure> {
    let mut found = (hooks::of(machine).loader.built_predicates)(machine);
    found.retain(|&procedure| is_defined(machine, procedure) != Some(false));
    let built: FxHashSet<Procedure> = found.iter().copied().collect();
    let others = machine.services[&DATABASE]
        .predicates
        .iter()
        .filter(|predicate| {
            matches!(predicate.kind, Kind::Static | Kind::Dynamic | Kind::Foreign)
                && !is_library(machine.atoms.text(predicate.module))
                && !built.contains(&predicate.procedure())
        });
    found.extend(others.map(|predicate| predicate.procedure()));
    found
}

/// The names under which modules import the program's predicates.
fn imported_predicates(machine: &mut Machine) -> Vec<Procedure> {
    let mut keys = BTreeSet::new();
    for (name, module) in &modules::of(machine).table {
        let own = module
            .imports
            .iter()
            .filter(|(_, home)| !is_library(&home.module));
        keys.extend(own.map(|(key, _)| Indicator::new(name, &key.name, key.arity)));
    }
    let mut found: Vec<Procedure> = keys.iter().map(|key| key.procedure(machine)).collect();
    found.retain(|&procedure| meaning(machine, procedure).is_imported);
    found
}

/// The program's predicates that fit a module, which may be unbound, a name and an arity.
fn matching(
    machine: &mut Machine,
    module: Term,
    name: Option<Atom>,
    arity: Option<u32>,
) -> Vec<Procedure> {
    if let (Some(module), Some(name), Some(arity)) = (module.as_atom(), name, arity) {
        let procedure = Procedure {
            module,
            functor: Functor::new(name, arity),
        };
        return Vec::from_iter(is_in_program(machine, procedure).then_some(procedure));
    }
    let mut found = program_predicates(machine);
    found.extend(imported_predicates(machine));
    found.retain(|it| {
        module.as_atom().is_none_or(|module| module == it.module)
            && name.is_none_or(|name| name == it.functor.name)
            && arity.is_none_or(|arity| arity == it.functor.arity)
            && is_visible(machine, *it)
    });
    found
}

fn is_in_program(machine: &mut Machine, procedure: Procedure) -> bool {
    let meaning = match machine.services[&DATABASE].entry_to_ask(procedure) {
        Some(id) => kept_meaning(machine, id),
        None => meaning(machine, procedure),
    };
    matches!(meaning.provider, Provider::Program) && is_visible(machine, procedure)
}

/// Splits off the innermost module, which may be unbound.
fn split_module(machine: &mut Machine, module: Term, term: Term) -> Outcome<(Term, Term)> {
    if machine.heap.functor(term) != Some(functor!(":", 2)) {
        return Ok((module, term));
    }
    let (module, term) = modules::strip(&machine.heap, atom!("user"), term);
    match machine.heap.as_compound(term, atom!(":")) {
        Some([module, plain]) if module.is_var() => Ok((module, plain)),
        Some([module, _]) => Ok((expect_atom(machine, module)?.term(), term)),
        None => Ok((module.term(), term)),
    }
}

/// A pattern, and the terms to unify it with in turn.
type Answers = (Term, Vec<Term>);

fn answer(machine: &mut Machine, caller: Functor, found: Outcome<Answers>) -> Exit {
    let (pattern, answers) = in_context(machine, caller, found)?;
    try_each(machine, pattern, &answers)
}

fn current_predicate(machine: &mut Machine, indicator: Term) -> Exit {
    let (module, plain) = modules::strip(&machine.heap, atom!("user"), indicator);
    if let Some([name, arity]) = machine.heap.as_compound(plain, atom!("/"))
        && let (Some(name), Some(Ok(arity))) = (name.as_atom(), arity.as_int().map(u8::try_from))
    {
        let functor = Functor::new(name, arity.into());
        succeed_if(is_in_program(machine, Procedure { module, functor }))?;
        return machine.proceed();
    }
    let found = matching_indicators(machine, indicator);
    answer(machine, functor!("current_predicate", 1), found)
}

fn matching_indicators(machine: &mut Machine, indicator: Term) -> Outcome<Answers> {
    let (module, plain) = split_module(machine, atom!("user").term(), indicator)?;
    let malformed =
        |machine: &mut Machine| errors::type_error(machine, atom!("predicate_indicator"), plain);
    let [name, count] = match machine.heap.as_compound(plain, atom!("/")) {
        Some(parts) => parts,
        None if plain.is_var() => [plain, plain],
        None if let Some([name, count]) = machine.heap.as_compound(plain, atom!("//"))
            && let Some(count @ 0..256) = count.as_int()
            && machine.program.dialect.choices().nonterminal_indicators =>
        {
            [name, Term::int(count + 2)]
        }
        None => return Err(malformed(machine)),
    };
    let (module, name) = split_module(machine, module, name)?;
    if !name.is_var() && name.as_atom().is_none() {
        return Err(malformed(machine));
    }
    let arity = match machine.heap.view(count) {
        View::Var => None,
        View::Int(..0) => {
            return Err(errors::domain_error(
                machine,
                atom!("not_less_than_zero"),
                count,
            ));
        }
        View::Int(arity) if arity <= MAX_PREDICATE_ARITY as i64 => Some(arity as u32),
        View::Int(_) | View::BigInt => return Err(Stop::Fail),
        _ => return Err(malformed(machine)),
    };
    let mut answers = Vec::new();
    for found in matching(machine, module, name.as_atom(), arity) {
        let indicator = errors::indicator(machine, found.functor);
        answers.push(machine.heap.new_cons(found.module.term(), indicator));
    }
    let wanted = match plain.is_var() {
        true => plain,
        false => machine.heap.new_compound(atom!("/"), &[name, count]),
    };
    Ok((machine.heap.new_cons(module, wanted), answers))
}

fn current_head(machine: &mut Machine, name: Term, head: Term) -> Exit {
    let (module, head) = split_module(machine, atom!("user").term(), head)?;
    let found = match machine.heap.functor(head) {
        Some(functor) => matching(machine, module, Some(functor.name), Some(functor.arity)),
        None => matching(machine, module, name.as_atom(), None),
    };
    let row = |Procedure { module, functor }| {
        let head = machine.heap.new_skeleton(functor);
        machine
            .heap
            .new_list(&[module.term(), functor.name.term(), head])
    };
    let answers: Vec<Term> = found.into_iter().map(row).collect();
    let pattern = machine.heap.new_list(&[module, name, head]);
    try_each(machine, pattern, &answers)
}

fn predicate_property(machine: &mut Machine, head: Term, property: Term) -> Exit {
    let (module, plain) = modules::strip(&machine.heap, atom!("user"), head);
    if let Some(name) = property.as_atom()
        && let Some(functor) = machine
            .heap
            .functor(plain)
            .filter(|&it| it != functor!(":", 2))
    {
        let facts = Facts::of(machine, Procedure { module, functor });
        let facts =
            in_context(machine, functor!("predicate_property", 2), facts)?.ok_or(Stop::Fail)?;
        if let Some(holds) = facts.has_flag(machine, name) {
            succeed_if(holds)?;
            return machine.proceed();
        }
    }
    let found = matching_properties(machine, head, property);
    answer(machine, functor!("predicate_property", 2), found)
}

fn matching_properties(machine: &mut Machine, head: Term, property: Term) -> Outcome<Answers> {
    // The plain property `tabled` is answered.
    if property.is_compound() {
        let unanswered = ["size", "indexed", "tabled", "last_modified_generation"];
        refuse_unanswered(machine, "predicate_property", property, &unanswered)?;
    }
    let (module, head) = split_module(machine, atom!("user").term(), head)?;
    let procedures = match (module.as_atom(), machine.heap.functor(head)) {
        (Some(module), Some(functor)) => vec![Procedure { module, functor }],
        (None, Some(functor)) => matching(machine, module, Some(functor.name), Some(functor.arity)),
        _ if head.is_var() => {
            let mut found = matching(machine, module, None, None);
            if module == atom!("user").term() {
                let own: FxHashSet<Procedure> = found.iter().copied().collect();
                let public = hooks::of(machine)
                    .builtins()
                    .filter(|it| !it.name.starts_with('$'));
                let public =
                    public.map(|it| Functor::new(machine.atoms.intern(it.name), it.arity() as u32));
                found.extend(public.map(modules::in_user).filter(|it| !own.contains(it)));
            }
            found
        }
        _ if !machine.program.dialect.choices().property_checks_head => return Err(Stop::Fail),
        _ => return Err(errors::type_error(machine, atom!("callable"), head)),
    };
    let mut answers = Vec::new();
    for procedure in procedures {
        let general = machine.heap.new_skeleton(procedure.functor);
        for found in properties(machine, procedure, property)? {
            if machine.heap.unifiable(property, found) {
                answers.push(
                    machine
                        .heap
                        .new_list(&[procedure.module.term(), general, found]),
                );
            }
        }
    }
    Ok((machine.heap.new_list(&[module, head, property]), answers))
}

fn home_of_rules(machine: &mut Machine, goal: Term, home: Term) -> Outcome {
    let (procedure, _) = modules::expect_callable(machine, atom!("user"), goal)?;
    let facts = Facts::of(machine, procedure)?.ok_or(Stop::Fail)?;
    let may_have_rules = match facts.kind {
        Kind::Static | Kind::Dynamic => super::shared::counts(machine, facts.id).1 > 0,
        kind => kind == Kind::Compiled,
    };
    succeed_if(may_have_rules && !facts.is_built_in)?;
    let module = modules::shown(machine, facts.meaning.home.module);
    machine.unify(home, module.term())
}

fn is_control_construct(functor: Functor) -> bool {
    matches!(
        functor,
        functor!(",", 2)
            | functor!(";", 2)
            | functor!("->", 2)
            | functor!("*->", 2)
            | functor!("!", 0)
            | functor!("true", 0)
            | functor!("fail", 0)
            | functor!("call", 1)
            | functor!("catch", 3)
            | functor!("throw", 1)
    )
}

/// What the properties of a predicate follow from.
struct Facts {
    functor: Functor,
    id: PredicateId,
    kind: Kind,
    meaning: Meaning,
    is_user: bool,
    is_built_in: bool,
}

const FLAGS: [Atom; 22] = [
    atom!("dynamic"),
    atom!("static"),
    atom!("public"),
    atom!("private"),
    atom!("user"),
    atom!("built_in"),
    atom!("system"),
    atom!("iso"),
    atom!("control_construct"),
    atom!("native_code"),
    atom!("foreign"),
    atom!("multifile"),
    atom!("discontiguous"),
    atom!("transparent"),
    atom!("exported"),
    atom!("defined"),
    atom!("visible"),
    atom!("interpreted"),
    atom!("det"),
    atom!("ssu"),
    atom!("non_terminal"),
    atom!("thread_local"),
];

impl Facts {
    /// `None` if the name means nothing.
    fn of(machine: &mut Machine, asked: Procedure) -> Outcome<Option<Facts>> {
        let named = machine.services[&DATABASE].entry(asked);
        if matches!(kept_meaning(machine, named).provider, Provider::Nobody) {
            return Ok(None);
        }
        let id = resolve(machine, named)?;
        let (kind, meaning) = (
            machine.services[&DATABASE][id].kind,
            kept_meaning(machine, named),
        );
        let is_user = matches!(meaning.provider, Provider::Program);
        // GNU Prolog has no libraries: all that it supplies is built in.
        let is_built_in = !is_user
            && (kind == Kind::Builtin
                || is_protected(machine, asked.functor)
                || machine.program.dialect.choices().libraries_are_built_in);
        Ok((kind != Kind::Undefined).then_some(Facts {
            functor: asked.functor,
            id,
            kind,
            meaning,
            is_user,
            is_built_in,
        }))
    }

    /// Whether it has one of [`FLAGS`]; `None` for any other name.
    fn has_flag(&self, machine: &mut Machine, name: Atom) -> Option<bool> {
        let Facts {
            functor,
            kind,
            meaning,
            is_user,
            is_built_in,
            ..
        } = *self;
        let mut declared = || {
            let key = Indicator::of(machine, meaning.home);
            modules::of(machine)
                .declared(&key)
                .cloned()
                .unwrap_or_default()
        };
        Some(match name {
            atom!("dynamic") => kind == Kind::Dynamic || declared().is_called_dynamic,
            atom!("static") => !self.has_flag(machine, atom!("dynamic"))?,
            atom!("public") => declared().is_public || self.has_flag(machine, atom!("dynamic"))?,
            atom!("private") => !self.has_flag(machine, atom!("public"))?,
            atom!("user") => is_user,
            atom!("built_in") | atom!("system") => is_built_in,
            atom!("det") => declared().is_det,
            atom!("ssu") => declared().is_matching,
            atom!("non_terminal") => declared().is_nonterminal,
            atom!("thread_local") => machine.services[&DATABASE].locals.has(self.id),
            atom!("iso") => is_protected(machine, functor),
            atom!("control_construct") => is_control_construct(functor),
            atom!("native_code") => matches!(kind, Kind::Builtin | Kind::Compiled),
            // To SWI-Prolog, whatever has clauses.
            atom!("interpreted") => {
                !matches!(kind, Kind::Builtin | Kind::Foreign)
                    && !machine.program.dialect.choices().libraries_are_built_in
            }
            atom!("foreign") => kind == Kind::Foreign,
            atom!("multifile") => declared().is_multifile,
            atom!("discontiguous") => declared().is_discontiguous,
            atom!("transparent") => meaning.passing != modules::Passing::Nothing,
            atom!("exported") => {
                let key = Indicator::of(machine, meaning.home);
                let module = modules::of(machine).get(&key.module);
                module.is_some_and(|it| it.exports.contains(&key.signature()))
                    || !is_user && !is_built_in
            }
            atom!("defined") | atom!("visible") => true,
            _ => return None,
        })
    }
}

/// The properties of what a name means; those that take work, only if `wanted` may be one.
fn properties(machine: &mut Machine, asked: Procedure, wanted: Term) -> Outcome<Vec<Term>> {
    let Some(facts) = Facts::of(machine, asked)? else {
        return Ok(Vec::new());
    };
    let Facts {
        id,
        kind,
        meaning,
        is_built_in,
        ..
    } = facts;
    let holds = |&name: &Atom| !wanted.is_compound() && facts.has_flag(machine, name) == Some(true);
    let mut found: Vec<Term> = FLAGS.into_iter().filter(holds).map(Atom::term).collect();
    let mut values = Vec::new();
    let asks_for_count = matches!(
        machine.heap.functor(wanted),
        None | Some(functor!("number_of_clauses", 1) | functor!("number_of_rules", 1))
    );
    let counts = match kind {
        Kind::Compiled if !is_built_in && asks_for_count => {
            let clauses = (hooks::of(machine).loader.source_clauses)(machine, meaning.home)?;
            let is_rule =
                |clause: &&hooks::Named| split_clause(machine, clause.0)[1] != atom!("true").term();
            Some((clauses.len(), clauses.iter().filter(is_rule).count()))
        }
        Kind::Static | Kind::Dynamic if !is_built_in => Some(super::shared::counts(machine, id)),
        _ => None,
    };
    if let Some((clauses, rules)) = counts {
        values.push((atom!("number_of_clauses"), Term::count(clauses)));
        values.push((atom!("number_of_rules"), Term::count(rules)));
    }
    let home = match is_built_in {
        true => atom!("system"),
        false => modules::shown(machine, meaning.home.module),
    };
    values.push((atom!("implementation_module"), home.term()));
    if !is_built_in && home != asked.module {
        values.push((atom!("imported_from"), home.term()));
    }
    found.extend(
        values
            .into_iter()
            .map(|(name, value)| machine.heap.new_compound(name, &[value])),
    );
    if wanted.is_var() || !asks_for_count {
        found.extend((hooks::of(machine).loader.properties)(
            machine,
            meaning.home,
        ));
    }
    Ok(found)
}
