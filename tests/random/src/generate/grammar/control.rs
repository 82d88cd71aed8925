//! Bodies: sequences of goals, and the constructs that hold more of them.

use std::ops::RangeInclusive;

use super::{Generator, Scope, Sort, Variable, conjunction, variables_in};

impl Generator {
    pub(super) fn goals(&mut self, count: RangeInclusive<usize>, depth: u32) -> Vec<String> {
        self.several(count, |this| this.goal(depth))
    }

    fn goal(&mut self, depth: u32) -> String {
        loop {
            let goal = match self.random.u32(..100) {
                0..=8 => Some(self.test()),
                9..=17 => Some(self.calculation()),
                18..=22 => Some(self.unification()),
                23..=36 => self.call(),
                37..=41 => self.lookup(),
                42..=48 => self.library_generator(),
                49..=52 => Some(self.built_in()),
                53..=58 => self.higher_order(),
                59..=64 => Some("!".to_owned()),
                65 => Some(self.throw()),
                66..=79 if depth > 0 => Some(self.choice(depth - 1)),
                80..=82 if depth > 0 => Some(self.enclosure(depth - 1)),
                83..=88 if depth > 0 => Some(self.all_solutions(depth - 1)),
                89..=91 if depth > 0 && !self.is_pure => Some(self.catch(depth - 1)),
                92.. if !self.is_pure => Some(self.effect()),
                _ => None,
            };
            if let Some(goal) = goal {
                return goal;
            }
        }
    }

    /// Goals that give what the branch still owes. Only a list must have a value.
    pub(super) fn settle(&mut self) -> Vec<String> {
        let mut goals = Vec::new();
        for Variable { name, sort } in std::mem::take(&mut self.scope.pending) {
            if sort == Sort::Number && self.chance(30) {
                goals.push(format!("{name} is {}", self.expression(1)));
            } else if matches!(sort, Sort::List | Sort::Bag) || !self.chance(self.openness) {
                goals.push(format!("{name} = {}", self.value(sort)));
            }
            self.scope.variables.push(Variable { name, sort });
        }
        goals
    }

    /// Writes branches that each give the same results, which are in scope afterwards.
    fn branches(
        &mut self,
        count: usize,
        mut write: impl FnMut(&mut Self, usize) -> String,
    ) -> Vec<String> {
        let mut results = self.several(0..=1, |this| {
            let sort = this.data_sort();
            this.unused(sort)
        });
        if self.chance(60) {
            results.append(&mut self.scope.pending);
        }
        let outside = self.scope.clone();
        let mut answers = 0;
        let branch = |index| {
            self.scope = Scope {
                pending: results.clone(),
                ..outside.clone()
            };
            let text = write(self, index);
            answers = self.scope.answers.max(answers);
            text
        };
        let texts = (0..count).map(branch).collect();
        self.scope = Scope { answers, ..outside };
        self.scope.variables.extend(results);
        texts
    }

    fn branch(&mut self, depth: u32) -> String {
        let mut goals = self.goals(0..=2, depth);
        goals.extend(self.settle());
        match self.random.u32(..25) {
            0 => goals.push("fail".to_owned()),
            1 | 2 => goals.push("!".to_owned()),
            _ => {}
        }
        conjunction(&goals)
    }

    fn choice(&mut self, depth: u32) -> String {
        let count = self.pick(&[2, 2, 2, 2, 3]);
        let is_disjunction = self.chance(45) && self.affords(2);
        let branches = self.branches(count, |this, index| {
            let is_plain = if index + 1 == count { 92 } else { 0 };
            if this.chance(if is_disjunction { 85 } else { is_plain }) {
                return this.branch(depth);
            }
            let answers = this.scope.answers;
            let mut condition = Vec::new();
            if this.chance(45) {
                condition = this.goals(1..=2, depth);
            }
            if condition.is_empty() || this.chance(50) {
                condition.push(this.test());
            }
            let is_soft = !this.is_pure && this.chance(35);
            if !is_soft {
                this.scope.answers = answers;
            }
            let arrow = if is_soft { "*->" } else { "->" };
            format!("{} {arrow} {}", conjunction(&condition), this.branch(depth))
        });
        format!("( {} )", branches.join(" ; "))
    }

    fn enclosure(&mut self, depth: u32) -> String {
        let outside = self.scope.clone();
        let kind = self.random.u32(..7);
        let goals = conjunction(&self.goals(1..=2, depth));
        let goal = match kind {
            0 => return format!("once(({goals}))"),
            1 => return format!("call(({goals}))"),
            2 => {
                let goal = self.unused(Sort::Closure).name;
                return format!("{goal} = ({goals}), call({goal})");
            }
            3 => format!("\\+ \\+ ({goals})"),
            4 => format!("forall(({goals}), ({}))", self.test()),
            _ => format!("\\+ ({goals}, {})", self.test()),
        };
        self.scope = outside;
        goal
    }

    fn catch(&mut self, depth: u32) -> String {
        let [ball, context] = [Sort::Node; 2].map(|sort| self.unused(sort).name);
        let catchers = [
            format!("x({ball})"),
            format!("y({ball})"),
            format!("error({ball}, {context})"),
            ball,
        ];
        let catcher = self.pick(&catchers);
        let parts = self.branches(2, |this, index| {
            let thrower = (index == 0 && this.chance(50)).then(|| this.throw());
            let branch = this.branch(depth);
            conjunction(&[branch].into_iter().chain(thrower).collect::<Vec<_>>())
        });
        format!("catch(({}), {catcher}, ({}))", parts[0], parts[1])
    }

    fn all_solutions(&mut self, depth: u32) -> String {
        let outside = self.scope.clone();
        self.scope.pending.clear();
        self.scope.most_answers *= 4;
        let first = match self.random.u32(..4) {
            0 | 1 => self.call(),
            2 => self.lookup(),
            _ => self.library_generator(),
        };
        let mut goals: Vec<String> = first.into_iter().collect();
        goals.extend(self.goals(0..=2, depth));
        let (template, witness) = (self.value(Sort::Number), self.value(Sort::Number));
        self.scope = outside;
        let goals = conjunction(&goals);
        match self.random.u32(..10) {
            kind @ 0..=2 => {
                // One variable may stay free; what gets sorted is bound.
                let goals = format!("{goals}, nonvar({template}), nonvar({witness})");
                let mut quantified = variables_in(&goals);
                if kind == 0 && self.affords(3) {
                    quantified.remove(witness.as_str());
                }
                let quantified = Vec::from_iter(quantified).join(", ");
                let (name, bag) = (self.pick(&["bagof", "setof"]), self.result(Sort::Bag));
                format!("{name}({template}, [{quantified}]^({goals}), {bag})")
            }
            3..=6 if self.is_extended() => {
                let operation = match self
                    .pick(&["count", "count", "count", "sum", "sum", "sum", "sum", "max"])
                {
                    "count" => "count".to_owned(),
                    name => format!("{name}({template})"),
                };
                let guard = if operation.starts_with("max") {
                    format!(", number({template})")
                } else {
                    String::new()
                };
                let total = self.output(Sort::Number);
                format!("aggregate_all({operation}, ({goals}{guard}), {total})")
            }
            _ => format!("findall({template}, ({goals}), {})", self.output(Sort::Bag)),
        }
    }
}
