//! Tabled programs over a few constants. Each query holds the answers that a naive bottom-up
//! fixpoint gives, and says so if it finds others.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::program::Program;
use crate::term::{Term, read_all};

/// What a query prints if its answers are not those of the fixpoint.
pub const CONTRADICTION: &str = "not_the_fixpoint";

const CONSTANTS: [&str; 8] = [
    "1",
    "2",
    "a",
    "b",
    "f(1)",
    "[a, b]",
    "2.5",
    "12345678901234567890",
];
const DOMAIN: usize = 4;
const VARIABLES: [&str; 3] = ["X", "Y", "Z"];
/// The relation with this number is the facts `r0/2`.
const EDGES: usize = 0;

/// `step` throws when the fuse has burnt down, which leaves tables unfinished.
const HELPERS: &str = "
    step :- flag(fuse, N, N - 1), ( N =:= 1 -> throw(blown) ; true ).
    spoil(Steps, Goal) :- flag(fuse, _, Steps), catch(( Goal, fail ; true ), blown, true), flag(fuse, _, 0).
    agrees(Goal, Expected) :-
        findall(Goal-Truth, ( call_delays(Goal, Delays), ( Delays == true -> Truth = true ; Truth = undefined ) ), Found),
        msort(Found, Sorted),
        ( msort(Expected, Sorted) -> true ; write(not_the_fixpoint(Sorted)), nl ).";

#[derive(Clone, Copy, PartialEq)]
enum Argument {
    Variable(usize),
    Constant(usize),
}

struct Literal {
    relation: usize,
    arguments: Vec<Argument>,
    is_negative: bool,
}

struct Rule {
    head: Literal,
    body: Vec<Literal>,
}

type Fact = (usize, Vec<usize>);
type Facts = BTreeSet<Fact>;

impl Literal {
    fn instance(&self, values: &[usize]) -> Fact {
        let value = |argument: &Argument| match *argument {
            Argument::Variable(number) => values[number],
            Argument::Constant(value) => value,
        };
        (self.relation, self.arguments.iter().map(value).collect())
    }
}

fn assignments() -> impl Iterator<Item = [usize; 3]> {
    (0..DOMAIN.pow(3)).map(|it| [it % DOMAIN, it / DOMAIN % DOMAIN, it / DOMAIN / DOMAIN])
}

/// The least model, with each negation judged by what is assumed.
fn least_model(rules: &[Rule], edges: &Facts, assumed: &Facts) -> Facts {
    let mut model = edges.clone();
    loop {
        let before = model.len();
        for (rule, values) in rules
            .iter()
            .flat_map(|rule| assignments().map(move |it| (rule, it)))
        {
            let holds = |literal: &Literal| match literal.is_negative {
                true => !assumed.contains(&literal.instance(&values)),
                false => model.contains(&literal.instance(&values)),
            };
            if rule.body.iter().all(holds) {
                model.insert(rule.head.instance(&values));
            }
        }
        if model.len() == before {
            return model;
        }
    }
}

/// What is true and what is not false, by the alternating fixpoint.
fn well_founded(rules: &[Rule], edges: &Facts) -> [Facts; 2] {
    let mut certain = Facts::new();
    loop {
        let possible = least_model(rules, edges, &certain);
        let next = least_model(rules, edges, &possible);
        if next == certain {
            return [certain, possible];
        }
        certain = next;
    }
}

struct Writer {
    random: Rng,
    constants: Vec<&'static str>,
    arities: Vec<usize>,
}

pub fn program(mut random: Rng) -> Program {
    let mut constants = CONSTANTS.to_vec();
    // The first four are words, which tables keep in a way of their own.
    if random.bool() {
        random.shuffle(&mut constants);
    }
    let arities = [
        vec![2],
        (0..random.usize(1..6))
            .map(|_| random.usize(0..4))
            .collect(),
    ]
    .concat();
    let mut writer = Writer {
        random,
        constants,
        arities,
    };
    let (mut text, mut queries) = (HELPERS.to_owned(), Vec::new());
    writer.add_relations(&mut text, &mut queries);
    writer.add_distances(&mut text, &mut queries);
    Program::new(
        read_all(&text),
        queries.iter().map(|it| Term::parse(it)).collect(),
    )
}

impl Writer {
    fn literal(&mut self, relation: usize, is_negative: bool) -> Literal {
        let argument = |_| match self.random.u8(..6) {
            0 => Argument::Constant(self.random.usize(..DOMAIN)),
            _ => Argument::Variable(self.random.usize(..VARIABLES.len())),
        };
        Literal {
            relation,
            arguments: (0..self.arities[relation]).map(argument).collect(),
            is_negative,
        }
    }

    fn rule(&mut self, relation: usize, negations: u8) -> Rule {
        let (head, length) = (self.literal(relation, false), self.random.usize(1..4));
        let literal = |_| {
            let relation = self.random.usize(..self.arities.len() + 1) % self.arities.len();
            let is_negative = relation != EDGES && self.random.u8(..100) < negations;
            self.literal(relation, is_negative)
        };
        Rule {
            head,
            body: (0..length).map(literal).collect(),
        }
    }

    fn goal(&self, relation: usize, arguments: &[Argument]) -> String {
        let text = |argument: &Argument| match *argument {
            Argument::Variable(number) => VARIABLES[number],
            Argument::Constant(value) => self.constants[value],
        };
        match arguments {
            [] => format!("r{relation}"),
            _ => format!(
                "r{relation}({})",
                Vec::from_iter(arguments.iter().map(text)).join(", ")
            ),
        }
    }

    fn fact(&self, (relation, values): &Fact) -> String {
        self.goal(
            *relation,
            &Vec::from_iter(values.iter().copied().map(Argument::Constant)),
        )
    }

    fn clause(&mut self, rule: &Rule) -> String {
        let (mut goals, mut bound) = (vec!["step".to_owned()], Vec::new());
        for (position, literal) in rule.body.iter().chain([&rule.head]).enumerate() {
            let is_head = position == rule.body.len();
            for argument in &literal.arguments {
                if let Argument::Variable(number) = *argument
                    && !bound.contains(&number)
                {
                    bound.push(number);
                    goals.extend(
                        (is_head || literal.is_negative)
                            .then(|| format!("element({})", VARIABLES[number])),
                    );
                }
            }
            let mut goal = self.goal(literal.relation, &literal.arguments);
            if literal.is_negative {
                goal = format!("tnot({goal})");
            }
            goals.extend((!is_head).then(|| match self.random.u8(..12) {
                0 => format!("catch({goal}, never, fail)"),
                1 => format!("through({goal})"),
                2 => format!("( {goal} ; fail )"),
                3 => format!("( element(_) -> {goal} ; fail )"),
                4 => format!("catch(( {goal}, step ), blown, throw(blown))"),
                _ => goal,
            }));
        }
        format!(
            "{} :- {}.\n",
            self.goal(rule.head.relation, &rule.head.arguments),
            goals.join(", ")
        )
    }

    fn edge(&mut self) -> Fact {
        (
            EDGES,
            vec![self.random.usize(..DOMAIN), self.random.usize(..DOMAIN)],
        )
    }

    fn add_relations(&mut self, text: &mut String, queries: &mut Vec<String>) {
        let (is_incremental, negations) = (self.random.bool(), [0, 15, 40][self.random.usize(..3)]);
        let declared = |indicator: String| match is_incremental {
            true => format!("as({indicator}, incremental)"),
            false => indicator,
        };
        *text += "\nthrough(Goal) :- call(Goal), step.\n";
        (0..DOMAIN).for_each(|value| *text += &format!("element({}).\n", self.constants[value]));
        if is_incremental {
            *text += &format!(":- dynamic({}).\n", declared("r0/2".into()));
        }
        let edges: Facts = (0..self.random.usize(1..9)).map(|_| self.edge()).collect();
        edges
            .iter()
            .for_each(|edge| *text += &format!("{}.\n", self.fact(edge)));
        let mut rules = Vec::new();
        for relation in 1..self.arities.len() {
            *text += &format!(
                ":- table({}).\n",
                declared(format!("r{relation}/{}", self.arities[relation]))
            );
            for _ in 0..self.random.usize(1..4) {
                let rule = self.rule(relation, negations);
                *text += &self.clause(&rule);
                rules.push(rule);
            }
        }
        queries.extend((0..3).map(|_| self.query(&rules, edges.clone(), is_incremental)));
    }

    /// Several calls, each of which finds the tables that the earlier ones left.
    fn query(&mut self, rules: &[Rule], mut edges: Facts, is_incremental: bool) -> String {
        let (mut goals, mut model) = (Vec::new(), well_founded(rules, &edges));
        for _ in 0..6 {
            let relation = self.random.usize(1..self.arities.len());
            let call = self.literal(relation, false);
            let goal = self.goal(relation, &call.arguments);
            match self.random.u8(..8) {
                0 | 1 => goals.push(format!("spoil({}, {goal})", self.random.u8(1..12))),
                2 => goals.push(format!("abolish_table_subgoals({goal})")),
                3 => goals.push(format!("\\+ \\+ ignore({goal})")),
                4 | 5 if is_incremental => {
                    let edge = self.edge();
                    let change = if edges.contains(&edge) {
                        "retract"
                    } else {
                        "assertz"
                    };
                    goals.push(format!("{change}({})", self.fact(&edge)));
                    edges = &edges ^ &Facts::from([edge]);
                    model = well_founded(rules, &edges);
                }
                _ => {}
            }
            let instances: Facts = assignments().map(|values| call.instance(&values)).collect();
            let answer = |fact| {
                format!(
                    "{}-{}",
                    self.fact(fact),
                    if model[0].contains(fact) {
                        "true"
                    } else {
                        "undefined"
                    }
                )
            };
            let answers: Vec<String> = instances.intersection(&model[1]).map(answer).collect();
            goals.push(format!("agrees({goal}, [{}])", answers.join(", ")));
        }
        format!("\\+ \\+ ({})", goals.join(", "))
    }

    /// Least distances, by a recursion on the left, on the right or on both sides.
    fn add_distances(&mut self, text: &mut String, queries: &mut Vec<String>) {
        const PLACES: usize = 6;
        let mut least = [[None::<u32>; PLACES]; PLACES];
        for _ in 0..self.random.usize(1..14) {
            let (from, to, length) = (
                self.random.usize(..PLACES),
                self.random.usize(..PLACES),
                self.random.u32(..20),
            );
            *text += &format!("road({from}, {to}, {length}).\n");
            least[from][to] = least[from][to].into_iter().chain([length]).min();
        }
        for via in 0..PLACES {
            for (from, to) in (0..PLACES * PLACES).map(|it| (it / PLACES, it % PLACES)) {
                let detour = least[from][via]
                    .zip(least[via][to])
                    .map(|(first, second)| first + second);
                least[from][to] = least[from][to].into_iter().chain(detour).min();
            }
        }
        let mode = ["min", "lattice(lesser/3)", "po(<)"][self.random.usize(..3)];
        let [left, right] =
            [["far", "road"], ["road", "far"], ["far", "far"]][self.random.usize(..3)];
        *text += &format!(
            "lesser(A, B, C) :- step, C is min(A, B).
             :- table(far(_, _, {mode})).
             far(X, Z, D) :- {left}(X, Y, A), step, {right}(Y, Z, B), D is A + B.
             far(X, Y, D) :- road(X, Y, D).\n"
        );
        let from = self.random.usize(..PLACES);
        let answer = |to: usize| Some(format!("far({from}, {to}, {})-true", least[from][to]?));
        let answers: Vec<String> = (0..PLACES).filter_map(answer).collect();
        let steps = self.random.u8(1..9);
        queries.push(format!(
            "spoil({steps}, far({from}, _, _)), agrees(far({from}, _, _), [{}])",
            answers.join(", ")
        ));
    }
}
