//! What calling a term, or storing it as a clause, does to the classes.

use std::collections::BTreeSet;

use ferrolog_core::hooks::Provider;
use ferrolog_core::modules::{Passing, USER};
use ferrolog_loader::reach::may_be_hook;
use ferrolog_loader::{Origin, Referent};

use super::classes::{CONS, Functor, Place, UNKNOWN};
use super::{Analysis, Context, SHARED};

/// A name that `=../2` or `functor/3` has handled is tried with each arity up to this one, and
/// with those of its predicates.
const WIDEST_RESHAPED: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Use {
    /// With further arguments.
    Called,
    /// As a clause.
    Stored,
    /// As a clause to take out.
    Retracted,
    /// As the body of a grammar rule, on one class of lists.
    Parsed,
    /// As the parameters of a lambda, given its body and then its arguments.
    Bound,
}

#[derive(Clone, Copy)]
pub struct Site<'a> {
    /// Unless the term may be read in any.
    pub module: Option<&'a str>,
    pub context: Context,
}

impl Site<'_> {
    /// Whether a library has written the goal, and was not given it.
    pub fn is_of_library(self) -> bool {
        self.context != SHARED && self.module.is_some()
    }
}

#[derive(Clone)]
pub struct Demand<'a> {
    pub term: Place,
    purpose: Use,
    given: Vec<Place>,
    site: Site<'a>,
}

impl<'a> Analysis<'a> {
    pub(super) fn demand(&mut self, term: Place, purpose: Use, given: Vec<Place>, site: Site<'a>) {
        let mut demand = Demand {
            term,
            purpose,
            given,
            site,
        };
        if self.written.contains_key(&term) {
            return self.agenda.push(demand);
        }
        demand.site.module = None;
        let given = demand.given.iter().map(|&it| self.classes.find(it));
        let question = (self.classes.find(term), purpose, given.collect());
        if self.asked.insert(question) {
            self.standing.push((demand, BTreeSet::new()));
        }
    }

    /// Meets the demands on classes for the functors that have joined them; true if any have.
    pub(super) fn meet_standing(&mut self) -> Option<bool> {
        let mut has_news = false;
        for index in 0..self.standing.len() {
            let demand = self.standing[index].0.clone();
            for (functor, arguments) in self.functors(demand.term)? {
                if self.standing[index].1.insert(functor) {
                    has_news = true;
                    let arguments = arguments.into_iter().map(|it| self.unwritten(it)).collect();
                    self.meet(&demand, functor.0, arguments)?;
                }
            }
        }
        Some(has_news)
    }

    fn functors(&mut self, term: Place) -> Option<Vec<(Functor<'a>, Vec<Place>)>> {
        let class = self.classes.class(term)?;
        if !class.is_reshaped {
            return Some(Vec::from_iter(class.functors.clone()));
        }
        let mut functors = BTreeSet::from_iter(class.functors.keys().copied());
        for (name, _) in functors.clone() {
            let statics = self.namesakes.get(name).into_iter().flatten().copied();
            let keys = statics.chain(self.loaded.dynamic.iter().filter(|it| &*it.name == name));
            let widest = keys.map(|it| it.arity).fold(WIDEST_RESHAPED, usize::max);
            functors.extend((0..=widest).map(|arity| (name, arity)));
        }
        let any = self.classes.any_argument(term);
        Some(
            functors
                .into_iter()
                .map(|it| (it, vec![any; it.1]))
                .collect(),
        )
    }

    /// A place that stands for the whole of a class, and not for one term that is written there.
    fn unwritten(&mut self, place: Place) -> Place {
        let other = self.classes.new_place();
        self.classes.unify(place, other);
        other
    }

    /// Makes a use of one functor.
    pub(super) fn meet(
        &mut self,
        demand: &Demand<'a>,
        name: &'a str,
        arguments: Vec<Place>,
    ) -> Option<()> {
        let (purpose, given, site) = (demand.purpose, demand.given.clone(), demand.site);
        match (purpose, name, &arguments[..]) {
            (Use::Called | Use::Stored | Use::Retracted | Use::Parsed, ":", &[module, term]) => {
                let module = self.written.get(&module).map(|it| it.0);
                self.demand(term, purpose, given, Site { module, ..site });
            }
            (Use::Called, "|", _) => self.call(";", &[arguments, given].concat(), site)?,
            (Use::Called, ..) => self.call(name, &[arguments, given].concat(), site)?,
            (Use::Stored, ":-", &[head, body]) => {
                self.demand(head, purpose, given, site);
                self.demand(body, Use::Called, Vec::new(), site);
            }
            (Use::Retracted, ":-", &[head, body]) => {
                self.demand(head, purpose, given, site);
                self.classes.unify(body, UNKNOWN);
            }
            (Use::Stored, "=>" | "-->", _) => return None,
            (Use::Stored | Use::Retracted, ..) => self.store(name, arguments)?,
            (Use::Parsed, "," | ";" | "|" | "->" | "*->", [_, _]) | (Use::Parsed, "\\+", [_]) => {
                for part in arguments {
                    self.demand(part, purpose, given.clone(), site);
                }
            }
            (Use::Parsed, "{}", &[goal]) => self.demand(goal, Use::Called, Vec::new(), site),
            (Use::Parsed, CONS, [_, _]) => self.classes.unify(demand.term, given[0]),
            (Use::Parsed, ..) => self.call(name, &[&*arguments, &given, &given].concat(), site)?,
            (Use::Bound, "/", &[_, parameters]) => self.demand(parameters, purpose, given, site),
            (Use::Bound, CONS, &[parameter, rest]) if given.len() > 1 => {
                self.classes.unify(parameter, given[1]);
                self.demand(rest, purpose, [&given[..1], &given[2..]].concat(), site);
            }
            (Use::Bound, "[]", []) => self.demand(given[0], Use::Called, given[1..].to_vec(), site),
            (Use::Bound, ..) => {}
        }
        Some(())
    }

    fn store(&mut self, name: &'a str, arguments: Vec<Place>) -> Option<()> {
        let arity = arguments.len();
        let is_declared =
            || (self.loaded.dynamic.iter()).any(|it| &*it.name == name && it.arity == arity);
        let provider = self.loaded.namespace.lookup(USER, name, arity).provider;
        // Calls of a library's predicate do not look in the database. The start's goals have this head.
        if matches!(provider, Provider::Library | Provider::Builtin(_))
            && arity > 0
            && !is_declared()
        {
            return None;
        }
        if may_be_hook(name) {
            self.share_with_database(name, vec![UNKNOWN; arity]);
        }
        self.share_with_database(name, arguments);
        Some(())
    }

    pub(super) fn share_with_database(&mut self, name: &'a str, arguments: Vec<Place>) {
        let head = self.classes.new_term(name, arguments);
        self.classes.unify(head, self.database);
    }

    fn call(&mut self, name: &'a str, arguments: &[Place], site: Site<'a>) -> Option<()> {
        let (namespace, arity) = (&self.loaded.namespace, arguments.len());
        let referents = match site.module {
            Some(module) => vec![namespace.lookup(module, name, arity)],
            None => self.meanings((name, arity)),
        };
        for referent in referents {
            self.call_referent(&referent, (name, arguments), site)?;
        }
        Some(())
    }

    fn meanings(&mut self, (name, arity): Functor<'a>) -> Vec<Referent> {
        let referents = self.meanings.entry((name, arity)).or_insert_with(|| {
            let homes = self.namesakes.get(name).into_iter().flatten();
            let modules = homes.map(|it| &*it.module);
            let mut all: Vec<Referent> = (modules.chain(self.user_modules.iter().copied()))
                .map(|module| self.loaded.namespace.lookup(module, name, arity))
                .collect();
            all.sort_by(|one, other| one.key.cmp(&other.key));
            all.dedup_by(|one, other| one.key == other.key);
            all
        });
        referents.clone()
    }

    fn call_referent(
        &mut self,
        referent: &Referent,
        (name, arguments): (&'a str, &[Place]),
        site: Site<'a>,
    ) -> Option<()> {
        let loaded = self.loaded;
        if let Provider::Builtin(builtin) = referent.provider {
            return self.builtin(builtin, arguments, site);
        }
        let source = loaded.predicates.get_key_value(&referent.key);
        let is_of_library = matches!(referent.provider, Provider::Library);
        if is_of_library && self.library_shortcut(&referent.key.name, arguments, site) {
            return Some(());
        }
        if let Passing::Qualified(mask) | Passing::OutsideUser(mask) = referent.passing {
            for (position, &argument) in arguments.iter().enumerate() {
                if mask.checked_shr(position as u32).unwrap_or(0) & 1 == 1 {
                    self.allow_qualifier(argument);
                }
            }
        }
        match source {
            Some((key, _)) => {
                let parameters = self.parameters(key, site.context);
                self.unify_all(arguments, &parameters);
            }
            None if is_of_library => {
                self.unseen_call(&referent.meta, arguments, site);
                return Some(());
            }
            None => {}
        }
        let is_users = source.is_some_and(|it| it.1.origin == Origin::User);
        if source.is_none() || is_users && loaded.open.contains(&referent.key) {
            let home = loaded.dynamic.get(&referent.key).or(source.map(|it| it.0));
            self.share_with_database(home.map_or(name, |it| &it.name), arguments.to_vec());
        }
        Some(())
    }

    /// Lets a term also stand behind `Module:`.
    pub(super) fn allow_qualifier(&mut self, term: Place) {
        let [module, plain] = self.classes.arguments(term, ":");
        self.classes.unify(module, UNKNOWN);
        self.classes.unify(plain, term);
    }
}
