//! Predicates: tables, plain clauses, recursions and searches.

use std::fmt::Write;

use super::{Generator, Scope, Signature, Sort, compound, conjunction};

/// More clauses than one switch selects from.
const MANY_CLAUSES: usize = 58;

impl Generator {
    pub(super) fn add_predicates(&mut self) {
        let table = self.table("facts".to_owned());
        self.predicates.push(table);
        let count = self.random.usize(5..=6);
        for position in 0..count {
            self.is_pure = !self.chance(if position + 1 == count { 60 } else { 6 });
            let name = format!("p{position}");
            let signature = match (position, self.random.u32(..100)) {
                (0, 0..=19) => self.table(name),
                (0 | 1, 65..=67) => self.many_clauses(name),
                (0 | 1, 68..) | (2, 0..=20) => self.selector(name),
                (0, 20..=64) | (1, 0..=20) => self.function(name),
                (2.., 21..=35) if !self.selectors.is_empty() => self.permuter(name),
                (_, 36..=64) => self.recursion(name),
                _ => {
                    let (inputs, outputs) = self.sorts();
                    self.plain(name, inputs, outputs)
                }
            };
            self.predicates.push(signature);
        }
        self.is_pure = true;
        let name = format!("p{count}");
        let last = if self.chance(50) {
            self.seeker(name)
        } else {
            self.reporter(name)
        };
        self.predicates.push(last);
    }

    fn sorts(&mut self) -> (Vec<Sort>, Vec<Sort>) {
        let count = if self.chance(10) { 4..=6 } else { 1..=2 };
        let mut inputs = self.several(count, Self::data_sort);
        if self.chance(8) {
            inputs[0] = Sort::Closure;
        }
        let outputs = self.pick(&[0, 1, 1, 1, 1, 1, 2, 2]);
        let output = |this: &mut Self| {
            if this.chance(12) {
                Sort::Bag
            } else {
                this.data_sort()
            }
        };
        (inputs, self.several(outputs..=outputs, output))
    }

    fn signature(
        &self,
        name: String,
        inputs: &[Sort],
        outputs: &[Sort],
        answers: u32,
    ) -> Signature {
        Signature {
            name,
            inputs: inputs.to_vec(),
            outputs: outputs.to_vec(),
            answers,
            is_pure: self.is_pure,
        }
    }

    pub(super) fn open_clause(&mut self, most_answers: u32) {
        self.variable_count = 0;
        self.scope = Scope {
            answers: 1,
            most_answers,
            ..Scope::default()
        };
    }

    fn add_clause(&mut self, name: &str, arguments: &[String], goals: &[String]) {
        self.clauses += &compound(name, arguments);
        if !goals.is_empty() {
            let _ = write!(self.clauses, " :-\n    {}", goals.join(",\n    "));
        }
        self.clauses += ".\n";
    }

    fn table(&mut self, name: String) -> Signature {
        let is_dynamic = self.chance(40);
        let mut sorts = vec![Sort::Number; 2];
        if is_dynamic {
            let _ = writeln!(self.clauses, ":- dynamic({name}/2).");
            self.stores.push(name.clone());
        } else if self.chance(60) {
            sorts = self.several(2..=3, Self::data_sort);
        }
        let openness = std::mem::take(&mut self.openness);
        let rows = self.pick(&[2, 3, 5, 8, 9, 12, 40]);
        let has_unique_key = sorts[0] == Sort::Number && (rows > 12 || self.chance(30));
        self.open_clause(1);
        for row in 0..rows {
            let mut cells: Vec<String> = sorts.iter().map(|&sort| self.value(sort)).collect();
            if has_unique_key {
                cells[0] = row.to_string();
            }
            self.add_clause(&name, &cells, &[]);
        }
        self.openness = openness;
        self.tables.push((name.clone(), sorts.clone(), rows));
        let given = usize::from(rows > 9 || (sorts[0] != Sort::List && self.chance(60)));
        let answers = if given == 0 { rows } else { 2 };
        self.signature(name, &sorts[..given], &sorts[given..], answers)
    }

    fn many_clauses(&mut self, name: String) -> Signature {
        for row in 0..MANY_CLAUSES {
            self.open_clause(1);
            let key = if self.chance(6) {
                self.fresh(Sort::Number)
            } else {
                (row * 7 % 13).to_string()
            };
            let goals = match self.random.u32(..12) {
                0 => vec!["!".to_owned()],
                1 => vec![self.test()],
                _ => Vec::new(),
            };
            let value = self.value(Sort::Number);
            self.add_clause(&name, &[key, value], &goals);
        }
        self.signature(name, &[Sort::Number], &[Sort::Number], 8)
    }

    /// Perhaps a test, perhaps with a cut.
    fn guard(&mut self, percent: u32) -> Vec<String> {
        let mut goals = Vec::new();
        if self.chance(percent) {
            goals.push(self.test());
            goals.extend(self.chance(35).then(|| "!".to_owned()));
        }
        goals
    }

    /// Finishes a clause that does not recurse, and returns its estimated answers.
    fn finish_clause(
        &mut self,
        signature: &Signature,
        mut head: Vec<String>,
        most_goals: usize,
    ) -> u32 {
        let named: Vec<_> = signature
            .outputs
            .iter()
            .map(|&sort| self.chance(60).then(|| self.unused(sort)))
            .collect();
        self.scope.pending = named.iter().flatten().cloned().collect();
        let mut goals = self.guard(40);
        goals.extend(self.goals(most_goals / 3..=most_goals, 2));
        goals.extend(self.settle());
        goals.extend(self.chance(12).then(|| "!".to_owned()));
        for (variable, &sort) in named.into_iter().zip(&signature.outputs) {
            head.push(variable.map_or_else(|| self.value(sort), |variable| variable.name));
        }
        self.add_clause(&signature.name, &head, &goals);
        self.scope.answers
    }

    fn parameters(&mut self, sorts: &[Sort]) -> Vec<String> {
        sorts.iter().map(|&sort| self.parameter(sort)).collect()
    }

    /// A predicate that closures can name.
    fn function(&mut self, name: String) -> Signature {
        let inputs = self.several(1..=2, |_| Sort::Number);
        self.plain(name, inputs, vec![Sort::Number])
    }

    fn plain(&mut self, name: String, inputs: Vec<Sort>, outputs: Vec<Sort>) -> Signature {
        let mut signature = self.signature(name, &inputs, &outputs, 0);
        let is_function = inputs.last() == Some(&Sort::Number) && outputs == [Sort::Number];
        let count = self.pick(&[1, 1, 1, 2, 2, 2, 3, 3, 7]);
        for _ in 0..count {
            self.open_clause(if is_function && self.predicates.len() < 4 {
                2
            } else {
                100
            });
            let mut head = self.parameters(&inputs);
            if count > 3 && inputs[0] != Sort::Closure && self.chance(80) {
                self.open_clause(2);
                head = [vec![self.pattern(inputs[0])], self.parameters(&inputs[1..])].concat();
            }
            let most_goals = [4, 3, 2].get(count - 1).copied().unwrap_or(1);
            signature.answers += self.finish_clause(&signature, head, most_goals);
        }
        signature
    }

    /// A recursion down a list or a counter, with its clauses in any order.
    fn recursion(&mut self, name: String) -> Signature {
        let (mut inputs, mut outputs) = self.sorts();
        inputs.truncate(if self.chance(40) { 0 } else { 5 });
        inputs.insert(0, self.pick(&[Sort::List, Sort::List, Sort::Counter]));
        if let Some(output) = outputs.first_mut().filter(|_| self.random.bool()) {
            *output = Sort::List;
        }
        let mut signature = self.signature(name, &inputs, &outputs, 1);
        let mut are_steps = self
            .pick(&[
                &[false, true][..],
                &[false, true, true],
                &[false, false, true],
            ])
            .to_vec();
        self.random.shuffle(&mut are_steps);
        let (mut ends, mut steps) = (0, 0);
        for is_step in are_steps {
            self.open_clause(2);
            if is_step {
                steps += self.step(&signature);
                continue;
            }
            let is_last_round = ends == 0 && self.chance(85);
            let first = match (inputs[0], is_last_round) {
                (Sort::List, true) => "[]".to_owned(),
                (_, true) => "0".to_owned(),
                (sort, false) => self.parameter(sort),
            };
            let head = [vec![first], self.parameters(&inputs[1..])].concat();
            ends += self.finish_clause(&signature, head, 1) * if is_last_round { 1 } else { 4 };
        }
        signature.answers = ends * steps.pow(4);
        signature
    }

    fn step(&mut self, signature: &Signature) -> u32 {
        let smaller = self.unused(signature.inputs[0]);
        let (first, element, mut goals) = if smaller.sort == Sort::List {
            let element = self.parameter(Sort::Number);
            (format!("[{element}|{}]", smaller.name), element, Vec::new())
        } else {
            let counter = self.fresh(Sort::Counter);
            let goals = vec![
                format!("{counter} > 0"),
                format!("{} is {counter} - 1", smaller.name),
            ];
            (counter.clone(), counter, goals)
        };
        let mut head = [vec![first], self.parameters(&signature.inputs[1..])].concat();
        goals.extend(self.guard(45));
        goals.extend(self.goals(0..=2, 1));
        let mut arguments = vec![smaller.name.clone()];
        self.scope.variables.push(smaller);
        arguments.extend(signature.inputs[1..].iter().map(|&sort| self.value(sort)));
        let mut wrappers = Vec::new();
        for &sort in &signature.outputs {
            let element = if self.chance(50) {
                element.clone()
            } else {
                self.value(Sort::Number)
            };
            let result = self.unused(sort);
            let is_wrapped = matches!(sort, Sort::List | Sort::Bag) && self.chance(75);
            wrappers.push(if is_wrapped {
                format!("[{element}|{}]", result.name)
            } else {
                result.name.clone()
            });
            arguments.push(result.name.clone());
            self.scope.pending.push(result);
        }
        let results = std::mem::take(&mut self.scope.pending);
        self.scope.variables.extend(results);
        goals.push(compound(&signature.name, &arguments));
        if self.chance(30) {
            goals.extend(self.goals(1..=2, 1));
            wrappers = signature
                .outputs
                .iter()
                .map(|&sort| self.value(sort))
                .collect();
        }
        goals.extend(self.chance(8).then(|| "!".to_owned()));
        head.extend(wrappers);
        self.add_clause(&signature.name, &head, &goals);
        self.scope.answers
    }

    /// Like `select/3`, with tests and cuts. The rest is always shorter than the list.
    fn selector(&mut self, name: String) -> Signature {
        let mut are_steps = self
            .pick(&[&[false, true][..], &[false, true], &[false, false, true]])
            .to_vec();
        if self.chance(20) {
            self.random.shuffle(&mut are_steps);
        }
        for is_step in are_steps {
            self.open_clause(2);
            let (bound, element) = (self.fresh(Sort::Number), self.fresh(Sort::Number));
            let tail = self.fresh(Sort::List);
            let mut goals = self.guard(35);
            let mut head = vec![format!("[{element}|{tail}]"), bound.clone()];
            if is_step {
                head.extend(["Taken".to_owned(), format!("[{element}|Rest]")]);
                goals.push(format!("{name}({tail}, {bound}, Taken, Rest)"));
            } else {
                if self.chance(30) {
                    goals.extend(self.goals(1..=1, 1));
                }
                head.extend([self.value(Sort::Number), tail]);
            }
            self.add_clause(&name, &head, &goals);
        }
        self.selectors.push(name.clone());
        self.signature(
            name,
            &[Sort::List, Sort::Number],
            &[Sort::Number, Sort::List],
            5,
        )
    }

    /// A deep search: it takes the elements of a list in every order that its tests allow.
    fn permuter(&mut self, name: String) -> Signature {
        self.open_clause(2);
        let selector = self.pick(&self.selectors.clone());
        let (list, previous) = (self.fresh(Sort::List), self.fresh(Sort::Number));
        let element = self.fresh(Sort::Number);
        let mut goals = vec![format!("{selector}({list}, {previous}, {element}, Rest)")];
        goals.extend(self.guard(40));
        goals.extend(self.goals(0..=1, 1));
        let (next, kept) = (self.value(Sort::Number), self.value(Sort::Number));
        goals.push(format!("{name}(Rest, {next}, Others)"));
        self.add_clause(&name, &["[]", "_", "[]"].map(String::from), &[]);
        let head = [list, previous, format!("[{kept}|Others]")];
        self.add_clause(&name, &head, &[conjunction(&goals)]);
        self.signature(name, &[Sort::List, Sort::Number], &[Sort::List], 24)
    }

    /// Takes an element from a list, and looks for another value in what is left.
    fn seeker(&mut self, name: String) -> Signature {
        self.open_clause(2);
        let (list, given) = (self.fresh(Sort::List), self.fresh(Sort::Number));
        let element = self.fresh(Sort::Number);
        let mut goals = vec![match self.pick_if_any(&self.selectors.clone()) {
            Some(own) if self.chance(60) => format!("{own}({list}, {given}, {element}, Rest)"),
            _ => format!("select({element}, {list}, Rest)"),
        }];
        goals.extend(self.guard(25));
        goals.push(match self.chance(60) {
            true => format!("Sought is {}", self.expression(1)),
            false => format!("Sought = {}", self.value(Sort::Number)),
        });
        let endings = [
            "select(Sought, Rest, Others)",
            "select(Sought, Rest, Others), !",
            "select(Sought, Rest, Others), member(Sought, Others)",
            "\\+ member(Sought, Rest), Others = Rest",
        ];
        goals.push(self.pick(&endings).to_owned());
        self.add_clause(&name, &[list, given, element, "Others".to_owned()], &goals);
        let inputs = [Sort::List, Sort::Number];
        self.signature(name, &inputs, &[Sort::Number, Sort::List], 8)
    }

    /// A recursion that is pure but for one case, which writes.
    fn reporter(&mut self, name: String) -> Signature {
        let inputs = [Sort::List, Sort::Number];
        let mut signature = self.signature(name.clone(), &inputs, &[Sort::Number], 16);
        self.open_clause(2);
        self.finish_clause(&signature, vec!["[]".to_owned(), "_".to_owned()], 1);
        let head = [format!("[{}|Rest]", self.number()), "N".into(), "R".into()];
        let mut goals = Vec::from_iter(self.chance(50).then(|| "!".to_owned()));
        goals.push(format!("write('{} ')", self.random.lowercase()));
        goals.push(self.pick(&["fail".to_owned(), format!("{name}(Rest, N, R)")]));
        self.add_clause(&name, &head, &goals);
        self.open_clause(2);
        self.step(&signature);
        signature.is_pure = false;
        signature
    }
}
