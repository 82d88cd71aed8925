//! Goals that hold no other goals: tests, calls, built-ins and side effects.

use super::{Flavour, Generator, Signature, Sort, compound, variables_in};

const COMPARISONS: [&str; 8] = ["<", "=<", ">", ">=", "=:=", "=\\=", "=\\=", ">="];
const TYPE_TESTS: [&str; 10] = [
    "var", "nonvar", "nonvar", "atom", "integer", "number", "atomic", "compound", "callable",
    "ground",
];

impl Generator {
    /// A sort that some variable in scope has, if possible.
    fn sort_in_scope(&mut self) -> Sort {
        let sorts = self.scope.variables.iter().map(|variable| variable.sort);
        let is_data = |sort: &Sort| !matches!(sort, Sort::Closure | Sort::Counter);
        let sorts: Vec<Sort> = sorts.filter(is_data).collect();
        self.pick_if_any(&sorts).unwrap_or(Sort::Number)
    }

    pub(super) fn test(&mut self) -> String {
        let (sort, left, right) = self.operands();
        match self.random.u32(..if sort == Sort::Number { 16 } else { 6 }) {
            0 | 1 => format!("{}({left})", self.pick(&TYPE_TESTS)),
            2..=4 => {
                let relation = self.pick(&["==", "\\==", "\\==", "\\=", "\\=", "="]);
                let right = self.owed(sort).unwrap_or(right);
                format!("{left} {relation} {right}")
            }
            5 => {
                let relation = self.pick(&["@<", "@>=", "@>", "@=<"]);
                format!("{}, {left} {relation} {right}", orderable(sort, &right))
            }
            6 | 7 => format!("{} {} {right}", self.expression(1), self.pick(&COMPARISONS)),
            _ => format!("{left} {} {right}", self.pick(&COMPARISONS)),
        }
    }

    /// Often those of the last test, so that the guards of neighbouring clauses bear on each other.
    fn operands(&mut self) -> (Sort, String, String) {
        if let Some((sort, left, right)) = self.last_operands.clone()
            && self.chance(45)
        {
            let is_in_scope = |name| self.scope.variables.iter().any(|it| it.name == name);
            if variables_in(&format!("{left} {right}"))
                .into_iter()
                .all(is_in_scope)
            {
                return if self.chance(25) {
                    (sort, right, left)
                } else {
                    (sort, left, right)
                };
            }
        }
        let sort = if self.chance(40) {
            Sort::Number
        } else {
            self.sort_in_scope()
        };
        let left = self.known(sort).unwrap_or_else(|| self.value(sort));
        let mut right = self.value(sort);
        if right == left && self.chance(95) {
            right = self.construction(sort);
        }
        self.last_operands.insert((sort, left, right)).clone()
    }

    /// Sometimes a result that has no value yet, which the caller may have aliased.
    fn owed(&mut self, sort: Sort) -> Option<String> {
        let mut pending = self.scope.pending.iter();
        let name = pending.find(|variable| variable.sort == sort)?.name.clone();
        self.chance(25).then_some(name)
    }

    pub(super) fn calculation(&mut self) -> String {
        let depth = self.random.u32(1..=2);
        let expression = self.expression(depth);
        format!("{} is {expression}", self.output(Sort::Number))
    }

    pub(super) fn unification(&mut self) -> String {
        let sort = self.data_sort();
        let value = self.value(sort);
        match self.random.u32(..4) {
            0 if sort != Sort::Number => format!("{value} = {}", self.pattern(sort)),
            1 => format!("{value} = {}", self.result(sort)),
            _ => format!("{} = {value}", self.result(sort)),
        }
    }

    /// Counts a goal's answers in, if the clause has room for them.
    pub(super) fn affords(&mut self, answers: u32) -> bool {
        let all = self.scope.answers.saturating_mul(answers);
        let fits = all <= self.scope.most_answers;
        if fits {
            self.scope.answers = all;
        }
        fits
    }

    pub(super) fn call(&mut self) -> Option<String> {
        let is_allowed = |callee: &&Signature| callee.is_pure || !self.is_pure;
        let callees: Vec<Signature> = self.predicates.iter().filter(is_allowed).cloned().collect();
        let last = callees.len().checked_sub(1)?;
        let callee = &callees[self.random.usize(..=last).max(self.random.usize(..=last))];
        let is_once = self.chance(25) || !self.affords(callee.answers);
        if is_once && self.chance(40) {
            return None;
        }
        let mut arguments = self.inputs(callee);
        arguments.extend(callee.outputs.iter().map(|&sort| self.output(sort)));
        let goal = if self.chance(10) {
            let extra = arguments.split_off(self.random.usize(..=arguments.len()));
            compound(
                "call",
                &[vec![compound(&callee.name, &arguments)], extra].concat(),
            )
        } else {
            compound(&callee.name, &arguments)
        };
        Some(if is_once {
            format!("once({goal})")
        } else {
            goal
        })
    }

    /// A call of a table, in any mode.
    pub(super) fn lookup(&mut self) -> Option<String> {
        let (name, columns, rows) = self.pick_if_any(&self.tables.clone())?;
        let key = self.random.usize(..=columns.len());
        let (mut goals, mut answers) = (Vec::new(), rows);
        let mut given = columns.get(key).map(|&sort| self.value(sort));
        if let Some(value) = &mut given {
            if self.chance(35) {
                let (test, maybe) = (self.test_apart(), self.fresh(columns[key]));
                goals.push(format!("( {test} -> {maybe} = {value} ; true )"));
                *value = maybe;
            } else {
                answers = 2;
            }
        }
        let argument = |(column, &sort): (usize, &Sort)| match given.clone() {
            Some(value) if column == key => value,
            _ => self.output(sort),
        };
        let arguments: Vec<String> = columns.iter().enumerate().map(argument).collect();
        let goal = compound(&name, &arguments);
        let is_once = self.chance(30) || !self.affords(answers);
        goals.push(if is_once {
            format!("once({goal})")
        } else {
            goal
        });
        Some(goals.join(", "))
    }

    /// A search gets only lists that are known to be short.
    pub(super) fn inputs(&mut self, callee: &Signature) -> Vec<String> {
        let input = |&sort: &Sort| match sort {
            Sort::List if callee.answers > 12 => self.short_list(),
            _ => self.value(sort),
        };
        callee.inputs.iter().map(input).collect()
    }

    pub(super) fn library_generator(&mut self) -> Option<String> {
        self.affords(4).then_some(())?;
        let list = self.value(Sort::List);
        Some(match self.random.u32(..8) {
            0 | 1 => format!("member({}, {list})", self.output(Sort::Number)),
            2 => {
                let (element, rest) = (self.output(Sort::Number), self.result(Sort::List));
                format!("select({element}, {list}, {rest})")
            }
            3 => {
                let (front, back) = (self.result(Sort::List), self.result(Sort::List));
                format!("append({front}, {back}, {list})")
            }
            4 if self.chance(20) => {
                let (position, element) = (self.fresh(Sort::Number), self.output(Sort::Number));
                format!("nth1({position}, {list}, {element})")
            }
            _ => {
                let (low, high) = (self.random.u32(..2), self.value(Sort::Counter));
                format!("between({low}, {high}, {})", self.output(Sort::Number))
            }
        })
    }

    pub(super) fn built_in(&mut self) -> String {
        let sort = self.pick(&[Sort::List, Sort::List, Sort::Bag]);
        let list = self.known(sort).unwrap_or_else(|| self.short_list());
        match self.random.u32(..12) {
            0 => format!("length({list}, {})", self.result(Sort::Number)),
            1 => format!("reverse({list}, {})", self.result(sort)),
            2 => {
                let name = self.pick(&["sort", "msort"]);
                format!("ground({list}), {name}({list}, {})", self.result(sort))
            }
            3 => format!("memberchk({}, {list})", self.output(Sort::Number)),
            4 => {
                let back = self.value(Sort::List);
                format!("append({list}, {back}, {})", self.output(Sort::Bag))
            }
            5 => {
                let node = self.value(Sort::Node);
                let (name, arity) = (self.result(Sort::Atom), self.output(Sort::Number));
                format!("functor({node}, {name}, {arity})")
            }
            6 => format!("functor({}, f, 2)", self.output(Sort::Node)),
            7 => {
                let (position, node) = (self.random.u32(1..=2), self.value(Sort::Node));
                format!("arg({position}, {node}, {})", self.output(Sort::Number))
            }
            8 => {
                let sort = self.sort_in_scope();
                format!("copy_term({}, {})", self.value(sort), self.output(sort))
            }
            9 => {
                let sort = self.sort_in_scope();
                let (left, right) = (self.value(sort), self.value(sort));
                let (guard, order) = (orderable(sort, &right), self.result(Sort::Atom));
                format!("{guard}, compare({order}, {left}, {right})")
            }
            10 => {
                let [first, second] = [Sort::Number; 2].map(|sort| self.value(sort));
                format!("{} =.. [f, {first}, {second}]", self.result(Sort::Node))
            }
            _ => {
                let number = self.expression(0);
                format!("{} is abs({number}) mod 4", self.fresh(Sort::Counter))
            }
        }
    }

    pub(super) fn higher_order(&mut self) -> Option<String> {
        self.affords(2).then_some(())?;
        let mut closure = self.value(Sort::Closure);
        let mut choice = String::new();
        if self.chance(35) {
            let (test, other) = (self.test_apart(), self.closure());
            let chosen = self.fresh(Sort::Closure);
            choice = format!("( {test} -> {chosen} = {closure} ; {chosen} = {other} ), ");
            closure = chosen;
        }
        let goal = match self.random.u32(..6) {
            0 | 1 if self.affords(2) => {
                let list = self.short_list();
                format!("maplist({closure}, {list}, {})", self.output(Sort::List))
            }
            2 | 3 if self.is_extended() => self.with_lambda(),
            _ => {
                let input = self.value(Sort::Number);
                format!("call({closure}, {input}, {})", self.output(Sort::Number))
            }
        };
        Some(choice + &goal)
    }

    /// A test whose variables stay out of scope.
    pub(super) fn test_apart(&mut self) -> String {
        let outside = self.scope.clone();
        let test = self.test();
        self.scope = outside;
        test
    }

    fn with_lambda(&mut self) -> String {
        let (list, start) = (self.value(Sort::List), self.value(Sort::Number));
        let free = match self.known(Sort::Number) {
            Some(name) if self.chance(30) => format!("{{{name}}}/"),
            _ => String::new(),
        };
        let outside = self.scope.clone();
        self.scope.pending.clear();
        let (kind, element) = (self.random.u32(..3), self.fresh(Sort::Number));
        let mut parameters = vec![element];
        parameters.extend((kind == 2).then(|| self.fresh(Sort::Number)));
        let body = if kind == 0 {
            self.test()
        } else {
            let expression = self.expression(2);
            let result = self.fresh(Sort::Number);
            parameters.push(result.clone());
            format!("{result} is {expression}")
        };
        self.scope = outside;
        let lambda = format!("{free}[{}]>>({body})", parameters.join(", "));
        match kind {
            0 => format!("include({lambda}, {list}, {})", self.output(Sort::List)),
            1 => format!("maplist({lambda}, {list}, {})", self.output(Sort::List)),
            _ => format!(
                "foldl({lambda}, {list}, {start}, {})",
                self.output(Sort::Number)
            ),
        }
    }

    pub(super) fn throw(&mut self) -> String {
        let (test, sort) = (self.test_apart(), self.sort_in_scope());
        let ball = self.known(sort).unwrap_or_else(|| "none".to_owned());
        format!(
            "( {test} -> true ; throw({}({ball})) )",
            self.pick(&["x", "y"])
        )
    }

    pub(super) fn effect(&mut self) -> String {
        let store = self.pick_if_any(&self.stores.clone());
        match (self.random.u32(..8), store) {
            (0, Some(store)) => {
                let fact = format!("{store}({}, {})", self.number(), self.number());
                let add = self.pick(&["asserta", "assertz"]);
                format!("( {fact} -> true ; {add}({fact}) )")
            }
            (1, Some(store)) => {
                let key = self.value(Sort::Number);
                let value = self.unused(Sort::Number).name;
                format!("( retract({store}({key}, {value})) -> true ; true )")
            }
            (2, _) if self.is_extended() => "garbage_collect".to_owned(),
            (3 | 4, _) if self.flavour == Flavour::Delays => {
                let variable = self.fresh(Sort::Number);
                self.delay(&variable)
            }
            (5, _) => format!("write('{} ')", self.random.lowercase()),
            _ => {
                let sort = self.sort_in_scope();
                format!("note({})", self.value(sort))
            }
        }
    }

    /// A goal that waits for a variable of the sort [`Sort::Number`].
    pub(super) fn delay(&mut self, variable: &str) -> String {
        let other = self.value(Sort::Number);
        match self.random.u32(..6) {
            0 | 1 => format!("dif({variable}, {other})"),
            2 => format!("freeze({variable}, {variable} \\== {other})"),
            3 => format!("freeze({variable}, {variable} = {other})"),
            4 => format!("freeze({variable}, ( true ; {variable} == 1 ))"),
            _ => format!("freeze({variable}, {variable} @> 0)"),
        }
    }
}

/// A test after which no comparison with the term meets two variables.
fn orderable(sort: Sort, term: &str) -> String {
    match sort {
        Sort::Number | Sort::Atom => format!("nonvar({term})"),
        _ => format!("ground({term})"),
    }
}
