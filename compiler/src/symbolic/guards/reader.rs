//! Reading what a branch's first goals demand of the values that exist before it.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use ferrolog_loader::Assignment;

use crate::analyse::builtins::expanded_comparison;
use crate::prolog::{Comparator, Form, Goal, Key, Kind, Name, Term, TypeTest, Var};
use crate::settings::Optimisation;
use crate::symbolic::executor::{Executor, Tier};

/// Shapes are followed this deep; they can be cyclic.
const DEEPEST_OPERAND: usize = 12;

/// A value, or a part of one.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path {
    pub root: Var,
    pub steps: Vec<Step>,
}

/// From a compound term to one of its arguments.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    pub name: Name,
    pub arity: usize,
    pub index: usize,
}

/// The keys that a term must have, unless it is unbound.
pub struct Wanted {
    pub keys: Rc<BTreeSet<Key>>,
    /// The branch may have woken a goal before it looks.
    pub is_late: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum Operand {
    Path(Path),
    Free(Var),
    Atomic(Term),
    Compound(Name, Vec<Operand>),
}

/// Something that holds once a goal has succeeded.
#[derive(Clone)]
pub enum Fact {
    Never,
    Keys(Path, Rc<BTreeSet<Key>>),
    Type(Path, TypeTest),
    Compare(Comparator, Operand, Operand),
    Order(Comparator, Operand, Operand),
}

pub struct Guard<F> {
    /// The whole branch. In specialised code, what binds has moved behind what only tests.
    pub goals: Vec<Goal<F>>,
    /// What holds before anything is bound, each with the number of goals that establish it.
    pub facts: Vec<(usize, Fact)>,
    pub keys: BTreeMap<Path, Wanted>,
    /// The values in the unifications that a test has moved before, which must wake no goal.
    pub overtaken: BTreeSet<Var>,
}

#[derive(Clone)]
struct Reader<'a, F> {
    code: &'a Executor<'a, F>,
    aliases: BTreeMap<Var, Operand>,
    facts: Vec<Fact>,
    may_bind: bool,
}

/// The two sides of `Left \= Right`.
fn negated_unification(goal: &Goal<impl Form>) -> Option<&[Term]> {
    let choice = goal.as_choice()?;
    let [tried, otherwise] = choice.branches.as_slice() else {
        return None;
    };
    let [unify, cut, fail] = tried.as_slice() else {
        return None;
    };
    let is_negation = otherwise.is_empty()
        && cut.cut_scope() == Some(choice.scope)
        && matches!(fail.kind, Kind::Fail);
    (is_negation && matches!(unify.kind, Kind::Unify)).then_some(&unify.arguments)
}

impl Path {
    fn whole(root: Var) -> Path {
        Path {
            root,
            steps: Vec::new(),
        }
    }

    fn part(&self, name: &Name, arity: usize, index: usize) -> Path {
        let mut part = self.clone();
        part.steps.push(Step {
            name: name.clone(),
            arity,
            index,
        });
        part
    }

    pub fn depth(&self) -> usize {
        self.steps.len()
    }
}

impl<F: Form> Guard<F> {
    /// In specialised code, a test moves before the unifications that bind nothing that it looks
    /// at. That is sound if those wake no goal, since an error bails, and so does a variable
    /// within a term that was taken for ground.
    pub fn read(code: &Executor<'_, F>, branch: &[Goal<F>]) -> Self {
        let mut reader = Reader {
            code,
            aliases: BTreeMap::new(),
            facts: Vec::new(),
            may_bind: false,
        };
        let keys = reader.clone().keys(branch);
        let mut branch = Vec::from_iter(branch);
        let may_hoist = code.tier == Tier::Specialised && code.allows(Optimisation::Hoisting);
        // Of two equal terms a variable names the first, and a change in place shows which.
        if may_hoist && code.predicate.assignment == Assignment::Never {
            let head = branch
                .iter()
                .take_while(|goal| goal.is_in_head && matches!(goal.kind, Kind::Unify))
                .count();
            branch[..head].sort_by_key(|goal| {
                let left = &goal.arguments[0];
                code.state.value(left).map_or((false, false), |_| {
                    (
                        !code.is_taken_for_bound(left),
                        !code.is_taken_for_ground(left),
                    )
                })
            });
        }
        let (mut goals, mut facts, mut binding) = (Vec::new(), Vec::new(), Vec::new());
        let (mut set_by_binding, mut overtaken, mut is_in_head) =
            (BTreeSet::new(), BTreeSet::new(), true);
        let mut rest = branch.as_slice();
        while let Some((&goal, later)) = rest.split_first() {
            let mut trial = reader.clone();
            is_in_head &= goal.is_in_head;
            let mut mentioned = BTreeSet::new();
            goal.visit_arguments(&mut |term| {
                reader.operand(term).add_unsettled(code, &mut mentioned)
            });
            let depends_on_binding = !binding.is_empty()
                && mentioned.iter().any(|variable| {
                    set_by_binding.contains(variable)
                        || code.state.value(&(*variable).into()).is_some()
                });
            if !depends_on_binding && trial.read(goal) && !trial.may_bind {
                goals.push(if binding.is_empty() {
                    goal.clone()
                } else {
                    goal.clone().made_by(Optimisation::Hoisting)
                });
                facts.extend(trial.facts.drain(..).map(|fact| (goals.len(), fact)));
                reader = trial;
                let is_value = |&it: &Var| !is_in_head && code.state.value(&it.into()).is_some();
                overtaken.extend(set_by_binding.iter().copied().filter(is_value));
            } else if matches!(goal.kind, Kind::Unify) && may_hoist {
                set_by_binding.extend(mentioned);
                binding.push(goal.clone());
            } else {
                break;
            }
            rest = later;
        }
        goals.extend(binding.into_iter().chain(rest.iter().copied().cloned()));
        Guard {
            goals,
            facts,
            keys,
            overtaken,
        }
    }

    /// Whether the branch cuts before it does anything but unify and test.
    pub fn commits(&self, scope: Var) -> bool {
        let is_shallow = |goal: &&Goal<F>| goal.is_test() || matches!(goal.kind, Kind::Unify);
        self.goals
            .iter()
            .find(|goal| !is_shallow(goal))
            .and_then(Goal::cut_scope)
            == Some(scope)
    }

    /// The value whose being unbound is all that the branch asks, before it cuts.
    pub fn screened(&self, scope: Var) -> Option<Var> {
        let [(_, Fact::Type(path, TypeTest::Var))] = self.facts.as_slice() else {
            return None;
        };
        (path.depth() == 0 && self.commits(scope)).then_some(path.root)
    }

    /// The facts that no change to a compound term can undo, provided that some values are atomic.
    pub fn lasting_facts(&self, tier: Tier) -> (Vec<(usize, Fact)>, BTreeSet<Var>) {
        let (mut facts, mut must_be_atomic) = (self.facts.clone(), BTreeSet::new());
        facts.retain(|(_, fact)| {
            let mut paths = Vec::new();
            match fact {
                Fact::Never => {}
                Fact::Keys(path, _) | Fact::Type(path, _) => paths.push(path),
                Fact::Compare(_, left, right) | Fact::Order(_, left, right) => {
                    [left, right]
                        .into_iter()
                        .for_each(|operand| operand.add_paths(&mut paths));
                }
            }
            let looks_inside = match fact {
                // Specialised code bails on an operand that is not a number.
                Fact::Compare(..) => tier == Tier::General,
                Fact::Order(_, left, right) => !left.is_word() && !right.is_word(),
                _ => false,
            };
            let lasts = paths.iter().all(|path| path.depth() == 0)
                && (!looks_inside || tier == Tier::General);
            must_be_atomic.extend(
                paths
                    .iter()
                    .filter(|_| lasts && looks_inside)
                    .map(|path| path.root),
            );
            lasts
        });
        (facts, must_be_atomic)
    }

    /// The facts before the first comparison, which may raise an error.
    fn facts_before_errors(&self) -> impl Iterator<Item = &Fact> {
        let facts = self.facts.iter().map(|(_, fact)| fact);
        facts.take_while(|fact| !matches!(fact, Fact::Compare(..)))
    }

    /// The type tests that a value meets before anything can raise an error.
    pub fn type_tests_of(&self, wanted: &Path) -> impl Iterator<Item = TypeTest> {
        self.facts_before_errors()
            .filter_map(move |fact| match fact {
                Fact::Type(path, test) if path == wanted => Some(*test),
                _ => None,
            })
    }

    /// The list that it takes a cell of, if it asks for nothing else.
    pub fn only_takes_cell(&self) -> Option<Var> {
        let [(_, Fact::Keys(list, keys))] = self.facts.as_slice() else {
            return None;
        };
        (list.depth() == 0 && keys.contains(&Key::Functor(Name::Cons, 2))).then_some(list.root)
    }

    /// What it makes of a list cell before anything can raise an error: `Some(None)` if it
    /// wants none, or the value that the head has to equal.
    pub fn wants_of_cell(&self, list: Var) -> Option<Option<Var>> {
        let head = Path::whole(list).part(&Name::Cons, 2, 0);
        self.facts_before_errors().find_map(|fact| match fact {
            Fact::Keys(path, keys)
                if *path == Path::whole(list) && !keys.contains(&Key::Functor(Name::Cons, 2)) =>
            {
                Some(None)
            }
            Fact::Order(Comparator::Equal, Operand::Path(left), Operand::Path(right)) => {
                let (_, other) = [(left, right), (right, left)]
                    .into_iter()
                    .find(|(one, other)| **one == head && other.depth() == 0)?;
                Some(Some(other.root))
            }
            _ => None,
        })
    }
}

impl Operand {
    /// Adds the variables in it that a unification could still change.
    fn add_unsettled(&self, code: &Executor<'_, impl Form>, variables: &mut BTreeSet<Var>) {
        match self {
            Operand::Path(Path { root, .. }) if code.is_taken_for_ground(&(*root).into()) => {}
            Operand::Path(Path { root: variable, .. }) | Operand::Free(variable) => {
                variables.extend([*variable])
            }
            Operand::Compound(_, parts) => parts
                .iter()
                .for_each(|part| part.add_unsettled(code, variables)),
            Operand::Atomic(_) => {}
        }
    }

    fn add_paths<'a>(&'a self, paths: &mut Vec<&'a Path>) {
        match self {
            Operand::Path(path) => paths.push(path),
            Operand::Compound(_, parts) => parts.iter().for_each(|part| part.add_paths(paths)),
            Operand::Free(_) | Operand::Atomic(_) => {}
        }
    }

    fn is_word(&self) -> bool {
        matches!(self, Operand::Atomic(term) if term.is_word())
    }

    fn any(&self, test: &impl Fn(&Operand) -> bool) -> bool {
        test(self)
            || matches!(self, Operand::Compound(_, parts) if parts.iter().any(|part| part.any(test)))
    }

    fn key(&self) -> Option<Key> {
        match self {
            Operand::Atomic(term) => term.key(),
            Operand::Compound(name, parts) => Some(Key::Functor(name.clone(), parts.len())),
            Operand::Path(_) | Operand::Free(_) => None,
        }
    }
}

impl<F: Form> Reader<'_, F> {
    fn keys(mut self, branch: &[Goal<F>]) -> BTreeMap<Path, Wanted> {
        let (mut found, mut is_in_head) = (BTreeMap::new(), true);
        for goal in branch {
            // The head of an inlined clause comes after the goals that its caller's has woken.
            is_in_head &= goal.is_in_head;
            let is_late = self.may_bind && !is_in_head;
            // A comparison may raise an error, so what comes after it cannot skip the branch.
            let may_raise =
                matches!(goal.kind, Kind::Compare(_)) || expanded_comparison(goal).is_some();
            if may_raise || !self.read(goal) {
                break;
            }
            for fact in self.facts.drain(..) {
                if let Fact::Keys(path, keys) = fact {
                    found.entry(path).or_insert(Wanted { keys, is_late });
                }
            }
        }
        found
    }

    fn operand(&self, term: &Term) -> Operand {
        self.operand_within(term, 0)
    }

    fn operand_within(&self, term: &Term, depth: usize) -> Operand {
        let state = &self.code.state;
        match if depth < DEEPEST_OPERAND {
            state.structure(term)
        } else {
            state.walk(term)
        } {
            &Term::Var(variable) if state.value(term).is_some() => {
                Operand::Path(Path::whole(variable))
            }
            &Term::Var(variable) => self.settled(Operand::Free(variable)),
            Term::Compound(name, parts) => Operand::Compound(
                name.clone(),
                parts
                    .iter()
                    .map(|part| self.operand_within(part, depth + 1))
                    .collect(),
            ),
            atomic => Operand::Atomic(atomic.clone()),
        }
    }

    /// The operand with what the guard has made of its free variables.
    fn settled(&self, operand: Operand) -> Operand {
        match operand {
            Operand::Free(variable) => self
                .aliases
                .get(&variable)
                .map_or(operand, |target| self.settled(target.clone())),
            Operand::Compound(name, parts) => Operand::Compound(
                name,
                parts.into_iter().map(|part| self.settled(part)).collect(),
            ),
            other => other,
        }
    }

    fn is_ground(&self, operand: &Operand) -> bool {
        let mut unsettled = BTreeSet::new();
        operand.add_unsettled(self.code, &mut unsettled);
        unsettled.is_empty()
    }

    fn holds_expression(&self, operand: &Operand) -> bool {
        operand.any(&|part| matches!(part, Operand::Path(path) if self.code.guess(&path.root.into()).is_expression))
    }

    fn is_bound(&self, Path { root, steps }: &Path) -> bool {
        let guess = steps
            .iter()
            .fold(self.code.guess(&(*root).into()), |guess, step| {
                guess.part_at(&step.name, step.index)
            });
        self.code.tier == Tier::Specialised && !guess.may_be_unbound()
    }

    /// Takes a goal in; false if it is not part of a guard.
    fn read(&mut self, goal: &Goal<impl Form>) -> bool {
        if let Some(test) = expanded_comparison(goal) {
            let is_ground = |term: &Term| self.is_ground(&self.operand(term));
            let is_plain =
                self.code.tier == Tier::Specialised && test.arguments.iter().all(is_ground);
            return is_plain && self.read(test);
        }
        let differing = negated_unification(goal);
        let operands: Vec<Operand> = differing
            .unwrap_or(&goal.arguments)
            .iter()
            .map(|term| self.operand(term))
            .collect();
        let is_free = |operand: &Operand| operand.any(&|part| matches!(part, Operand::Free(_)));
        let fact = match (&goal.kind, operands.as_slice()) {
            (Kind::Unify, [left, right]) => {
                self.unify(left.clone(), right.clone());
                return true;
            }
            (Kind::Fail, _) => Fact::Never,
            _ if operands.iter().any(is_free) => return false,
            (_, [left, right])
                if differing.is_some() && self.is_ground(left) && self.is_ground(right) =>
            {
                Fact::Order(Comparator::NotEqual, left.clone(), right.clone())
            }
            (&Kind::Compare(_), _)
                if goal
                    .arguments
                    .iter()
                    .any(crate::analyse::builtins::is_volatile) =>
            {
                return false;
            }
            // An expression may be changed in place.
            (&Kind::Compare(_), _)
                if self.code.predicate.assignment == Assignment::ForGood
                    && operands.iter().any(|it| self.holds_expression(it)) =>
            {
                return false;
            }
            (&Kind::Compare(comparator), [left, right]) => {
                Fact::Compare(comparator, left.clone(), right.clone())
            }
            (&Kind::Order(comparator), [left, right]) => {
                if let (Comparator::Equal, Operand::Path(path), Some(key)) =
                    (comparator, left, right.key())
                {
                    self.facts
                        .push(Fact::Keys(path.clone(), Rc::new([key].into())));
                }
                Fact::Order(comparator, left.clone(), right.clone())
            }
            (&Kind::Type(test), [Operand::Path(path)]) => Fact::Type(path.clone(), test),
            (Kind::Among(keys), [Operand::Path(path)]) => {
                // Like the unifications that it sums up, it says nothing of an unbound term.
                self.may_bind |= !self.is_bound(path);
                Fact::Keys(path.clone(), Rc::clone(keys))
            }
            _ => return goal.is_test(),
        };
        self.facts.push(fact);
        true
    }

    fn unify(&mut self, left: Operand, right: Operand) {
        match (self.settled(left), self.settled(right)) {
            (left, right) if left == right => {}
            (Operand::Free(variable), other) | (other, Operand::Free(variable)) => {
                if other.any(&|part| *part == Operand::Free(variable)) {
                    self.may_bind = true;
                } else {
                    self.aliases.insert(variable, other);
                }
            }
            (left @ Operand::Path(_), right @ Operand::Path(_)) => {
                self.may_bind |= !self.is_ground(&left) || !self.is_ground(&right);
                self.facts.push(Fact::Order(Comparator::Equal, left, right));
            }
            (Operand::Path(path), pattern) | (pattern, Operand::Path(path)) => {
                self.match_path(path, pattern)
            }
            (left, right) if left.key() != right.key() => self.facts.push(Fact::Never),
            (Operand::Compound(_, left), Operand::Compound(_, right)) => left
                .into_iter()
                .zip(right)
                .for_each(|(left, right)| self.unify(left, right)),
            _ => self.may_bind = true,
        }
    }

    fn match_path(&mut self, path: Path, pattern: Operand) {
        self.may_bind |= !self.is_bound(&path);
        self.facts.extend(
            pattern
                .key()
                .map(|key| Fact::Keys(path.clone(), Rc::new([key].into()))),
        );
        match pattern {
            Operand::Compound(name, parts) => {
                let arity = parts.len();
                for (index, part) in parts.into_iter().enumerate() {
                    self.unify(Operand::Path(path.part(&name, arity, index)), part);
                }
            }
            atomic => self
                .facts
                .push(Fact::Order(Comparator::Equal, Operand::Path(path), atomic)),
        }
    }
}
